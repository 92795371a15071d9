//! Naming the words that differ, and no others.

use super::{gist, slip};
use crate::compare::Mismatch;
use crate::compare::align::{Edit, Sketch, Step, align};
use crate::compare::draw::quote;
use crate::compare::likeness::{Likeness, fold};
use crate::compare::lines::Texts;

const MOST_WORDS: usize = 400;
/// How many words are shown from the first wrong one, in `words` mode.
const SHOWN_WORDS: usize = 8;

/// The first run of words in a line that differ.
pub fn explain(expected: &str, actual: &str, likeness: Likeness) -> Mismatch {
    let words = |text| {
        str::split_ascii_whitespace(text)
            .take(MOST_WORDS)
            .collect::<Vec<_>>()
    };
    let (wanted, found) = (words(expected), words(actual));
    let steps = line_up(&wanted, &found, likeness);
    let run = || {
        steps
            .iter()
            .skip_while(|step| !step.is_fault())
            .take_while(|step| step.is_fault())
    };
    let left: Vec<_> = run()
        .filter(|step| step.edit != Edit::Extra)
        .map(|step| wanted[step.expected])
        .collect();
    let right: Vec<_> = run()
        .filter(|step| step.edit != Edit::Missing)
        .map(|step| found[step.actual])
        .collect();
    let (left, right) = (left.join(" "), right.join(" "));
    let shared = steps.iter().filter(|step| !step.is_fault()).count();
    let unrelated = 3 * shared < wanted.len()
        && wanted.len() > 2
        && Sketch::of(expected).similarity(&Sketch::of(actual)) < 50;
    if unrelated || left == right {
        let message = format!("This line should be {}.", quote(expected));
        return Mismatch::new(
            message,
            format!("print something else in place of {}", gist(expected)),
        );
    }
    if right.is_empty() {
        return Mismatch::new(
            format!("{} is missing here.", quote(&left)),
            format!("leave out {}", gist(&left)),
        );
    }
    if left.is_empty() {
        let message = format!("{} should not be here.", quote(&right));
        return Mismatch::new(message, format!("print an extra {}", gist(&right)));
    }
    // Punctuation that both share is not part of the slip.
    let (mut left, mut right) = (&*left, &*right);
    while let Some(mark) = left
        .chars()
        .next_back()
        .filter(|&c| c.is_ascii_punctuation() && right.ends_with(c))
    {
        if left.len() == 1 || right.len() == 1 {
            break;
        }
        (left, right) = (
            &left[..left.len() - mark.len_utf8()],
            &right[..right.len() - mark.len_utf8()],
        );
    }
    if left.chars().map(fold).eq(right.chars().map(fold)) {
        return wrong_case(left, right);
    }
    let letters = left.chars().filter(|c| c.is_alphabetic()).count();
    let is_typo = letters >= 3 && strsim::osa_distance(left, right) <= 1 + letters / 6;
    replaced(
        if is_typo {
            "Check the spelling"
        } else {
            "The text is different"
        },
        left,
        right,
    )
}

pub fn wrong_case(expected: &str, actual: &str) -> Mismatch {
    replaced(
        "Check the capital letters (upper and lower case)",
        expected,
        actual,
    )
}

/// `compare = "words"`: shows a few words from the first wrong one, with the two before it.
pub fn first_wrong_word(texts: &Texts) -> Mismatch {
    let (expected, actual) = (
        texts.expected.split_ascii_whitespace(),
        texts.actual.split_ascii_whitespace(),
    );
    let good = expected
        .clone()
        .zip(actual.clone())
        .take_while(|(a, b)| texts.likeness.same(a, b))
        .count();
    let lead: Vec<_> = actual
        .clone()
        .take(good)
        .skip(good.saturating_sub(2))
        .collect();
    let mut wanted: Vec<_> = expected.skip(good).take(SHOWN_WORDS).collect();
    let mut found: Vec<_> = actual.skip(good).take(SHOWN_WORDS).collect();
    // End both sides at a word that they share, so that the cut itself is no difference.
    if let Some(step) = line_up(&wanted, &found, texts.likeness)
        .iter()
        .find(|step| !step.is_fault() && step.expected + step.actual > 0)
    {
        wanted.truncate(step.expected + 1);
        found.truncate(step.actual + 1);
    }
    let mut words_so_far = 0;
    let line = texts.actual.lines().take_while(|line| {
        words_so_far += line.split_ascii_whitespace().count();
        words_so_far <= good
    });
    let phrase = |words: &[&str]| [&lead[..], words].concat().join(" ");
    slip(&phrase(&wanted), &phrase(&found), texts.likeness).at(line.count())
}

fn replaced(heading: &str, expected: &str, actual: &str) -> Mismatch {
    let (wanted, found) = (quote(expected), quote(actual));
    let message = format!("{heading}: {found} should be {wanted}.");
    Mismatch::new(
        message,
        format!("print {found} where the case wants {wanted}"),
    )
}

fn line_up(wanted: &[&str], found: &[&str], likeness: Likeness) -> Vec<Step> {
    let price = |a: usize, b: usize| {
        if likeness.same(wanted[a], found[b]) {
            0
        } else {
            15
        }
    };
    align((wanted.len(), found.len()), |_| false, price)
}
