//! Explaining a miss of a regular expression by its fixed text, since a beginner cannot read the expression.

use regex_syntax::hir::Hir;

use super::outline::{self, letter_in_either_case, may_span_lines};
use super::{ending, fill, single, structure};
use crate::compare::draw::brief;
use crate::compare::likeness::Likeness;
use crate::compare::lines::{TRAILING, Texts};
use crate::compare::mismatch::Finding;
use crate::compare::pattern::{Pattern, Want};
use crate::compare::regular::{compile, matches};
use crate::outcome::slip::TextFault;
use crate::suite::Mode;

/// How many final newlines are tried, in case only their number is wrong.
const MOST_NEWLINES: usize = 2;

pub fn explain(texts: &Texts) -> Finding {
    let Ok(tree) = regex_syntax::parse(texts.expected) else {
        return TextFault::Unexpected.into();
    };
    let lines = outline::lines_of(&tree);
    let ignore_case = texts.likeness.ignore_case
        || lines
            .iter()
            .flatten()
            .any(|part| letter_in_either_case(part).is_some());
    let likeness = Likeness {
        ignore_case,
        tolerance: None,
    };
    let pattern = Pattern::of(outline::outline(&lines), likeness);
    let fixed: Vec<_> = pattern.wants.iter().map(Want::text).collect();
    let body = Texts {
        expected: &fixed.join("\n"),
        likeness,
        ..texts.without_ending_counted()
    };
    match pattern.stuck(&body) {
        Some(stuck) => structure::explain(&body, &pattern, stuck),
        None => wrong_ending(texts).unwrap_or_else(|| first_misfit(texts, &lines, likeness)),
    }
}

fn wrong_ending(texts: &Texts) -> Option<Finding> {
    let body = texts.without_ending(&texts.actual);
    let newlines = texts.actual[body.len()..].matches('\n').count();
    let mended = (0..=MOST_NEWLINES)
        .filter(|&count| count != newlines)
        .map(|count| format!("{body}{}", "\n".repeat(count)))
        .filter(|text| {
            matches(&Texts {
                actual: text.into(),
                ..texts.clone()
            })
        })
        .min_by_key(|text| (text.len() - body.len()).abs_diff(newlines))?;
    Some(ending::explain(&Texts {
        expected: &mended,
        mode: Mode::Lines,
        ..texts.clone()
    }))
}

/// The fixed text is all there, so the fault is on the first line that the expression cannot get past.
fn first_misfit(texts: &Texts, lines: &[Vec<Hir>], likeness: Likeness) -> Finding {
    let actual = texts.actual.replace("\r\n", "\n");
    let sources: Vec<_> = lines
        .iter()
        .map(|parts| format!("(?:{})", Hir::concat(parts.clone())))
        .collect();
    let reach = |count: usize| {
        Some(
            compile(&sources[..count].join("\n"), r"(?:\n|\z)", texts)?
                .find(&actual)?
                .end(),
        )
    };
    let counts: Vec<_> = (1..=lines.len()).collect();
    let good = counts.partition_point(|&count| reach(count).is_some());
    let end = if good == 0 {
        0
    } else {
        reach(good).unwrap_or_default()
    };
    let (done, rest) = actual.split_at(end);
    let finding = match (lines.get(good), rest.lines().next()) {
        (Some(parts), Some(_)) if parts.first().is_some_and(may_span_lines) => {
            anywhere(parts, rest, likeness).unwrap_or_else(|| TextFault::Unexpected.into())
        }
        (Some(parts), Some(line)) => {
            let accepts = |text: &str| {
                compile(&sources[good], r"\z", texts).is_some_and(|regex| regex.is_match(text))
            };
            let trimmed = line.trim_end_matches(TRAILING);
            let respaced = [trimmed.to_owned(), format!("{trimmed} ")]
                .into_iter()
                .find(|text| accepts(text));
            match respaced {
                Some(text) if text != line => single::explain(&text, line, likeness),
                Some(_) => TextFault::Unexpected.into(),
                None => misfit(parts, line, likeness),
            }
        }
        _ => TextFault::Unexpected.into(),
    };
    finding.at(done.matches('\n').count())
}

/// For an expression that opens with any lines.
fn anywhere(parts: &[Hir], text: &str, likeness: Likeness) -> Option<Finding> {
    let want = outline::want(outline::pieces(parts));
    let pattern = Pattern::of(Vec::new(), likeness);
    let is_there = text
        .lines()
        .any(|line| pattern.fits(&want, line.trim_end_matches(TRAILING)));
    (!is_there).then(|| {
        TextFault::NothingFound {
            wanted: want.form(),
        }
        .into()
    })
}

fn misfit(parts: &[Hir], line: &str, likeness: Likeness) -> Finding {
    let want = outline::want(outline::pieces(parts));
    let fits = Pattern::of(Vec::new(), likeness).fits(&want, line.trim_end_matches(TRAILING));
    let fault = match &want {
        Want::Pieces(pieces) if !fits => return fill::explain(pieces, line, likeness),
        Want::Pieces(_) => TextFault::WrongGap {
            form: want.form(),
            line: brief(line),
        },
        _ => TextFault::Unexpected,
    };
    Finding::from(fault).showing_whole(Some(&want.text()), Some(line))
}
