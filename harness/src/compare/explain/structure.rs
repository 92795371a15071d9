//! Which line is at fault: one that is changed, missing, extra, out of order, joined or split.

use super::{extra_line, fill, gist, missing_line, no_new_line, slip};
use crate::compare::Mismatch;
use crate::compare::align::{Edit, GAP, Sketch, Step, align};
use crate::compare::draw::{first, quote};
use crate::compare::lines::{Texts, is_blank};
use crate::compare::pattern::{Pattern, Stuck, Want};

/// How many lines of each side are lined up. A bound on size, unlike one on time, explains alike on any machine.
const WINDOW: usize = 150;
/// How many lines are searched for what follows a `...`.
const SEARCH: usize = 1000;

pub fn explain(texts: &Texts, pattern: &Pattern, stuck: Stuck) -> Mismatch {
    let (from, length) = window(texts, pattern, stuck);
    let wants = &pattern.wants[from.want..pattern.wants.len().min(from.want + WINDOW)];
    let lines: Vec<_> = texts
        .lines(&texts.actual)
        .skip(from.line)
        .take(length)
        .collect();
    let steps = line_up(pattern, wants, &lines);
    let fallback = Step {
        edit: Edit::Missing,
        expected: stuck.want - from.want,
        actual: lines.len(),
    };
    let first_fault = steps.iter().position(Step::is_fault).unwrap_or(steps.len());
    // A blank line that is missing along with the text after it is the lesser fault.
    let lacks = |step: &Step, blank| {
        step.edit == Edit::Missing && is_blank(&wants[step.expected].text()) == blank
    };
    let fault = match &steps[first_fault..] {
        [blank, text, ..] if lacks(blank, true) && lacks(text, false) => *text,
        rest => rest.first().copied().unwrap_or(fallback),
    };
    let (want, line) = (wants.get(fault.expected), lines.get(fault.actual).copied());
    let wanted = want
        .filter(|want| !matches!(want, Want::AnyLines | Want::NewLine))
        .map(Want::text);
    let wanted = wanted.as_deref();
    let beside = line.filter(|line| Some(*line) != wanted);
    let special = || {
        let broken = line_break(
            &wants[fault.expected.min(wants.len())..],
            &lines[fault.actual..],
        );
        broken.or_else(|| misplaced(pattern, wants, &lines, &steps, fault))
    };
    let at = Stuck {
        want: from.want + fault.expected,
        line: from.line + fault.actual,
    };
    let mismatch = match (fault.edit, want, line) {
        (Edit::Changed | Edit::Missing, Some(Want::NewLine), _) => no_new_line(),
        (Edit::Missing, Some(want), _) if follows_free_line(texts, pattern, at) => {
            let message = format!(
                "A line is missing before {}. That line may say anything.",
                quote(&want.text())
            );
            Mismatch::new(
                message,
                format!("leave out a line before {}", gist(&want.text())),
            )
        }
        _ if let Some(mismatch) = special() => mismatch.showing(wanted, beside),
        (Edit::Changed, Some(Want::Pieces(pieces)), Some(line)) => {
            fill::slip_in_pieces(pieces, line, texts.likeness)
        }
        (Edit::Changed, Some(Want::Line(text)), Some(line)) => slip(text, line, texts.likeness),
        (Edit::Extra, _, Some(line)) => {
            extra_line(line).showing_whole(wanted.filter(|text| *text != line), Some(line))
        }
        (_, None, _) => Mismatch::new(
            "The output goes on after it should have ended.",
            "print too much",
        ),
        (.., None) if fault.expected + 1 < wants.len() && !wants.contains(&Want::AnyLines) => {
            let next = wants[fault.expected..]
                .iter()
                .map(Want::text)
                .find(|text| !is_blank(text))
                .unwrap_or_default();
            let what = if texts.context.before_input {
                "The program waits for input"
            } else {
                "The output stops"
            };
            let message = format!("{what} too soon: {} should come next.", quote(&next));
            Mismatch::new(message, format!("stop printing before {}", gist(&next)))
                .showing(wanted, None)
        }
        (_, Some(want @ Want::Pieces(_)), _) => {
            let form = want.text();
            let message = format!(
                "No line here has the form {}, where `[..]` stands for any text.",
                quote(&form)
            );
            Mismatch {
                message,
                ..missing_line(&form)
            }
            .showing_whole(wanted, beside)
        }
        _ => missing_line(wanted.unwrap_or_default()).showing_whole(wanted, beside),
    };
    mismatch.at(at.line)
}

/// Where to start lining up, and how many lines to take. Matching may have latched on to the wrong line after any
/// `...`, so everything from the first one is looked at again, if it is small enough.
fn window(texts: &Texts, pattern: &Pattern, stuck: Stuck) -> (Stuck, usize) {
    let Some(open) = pattern.wants[..stuck.want]
        .iter()
        .position(|want| *want == Want::AnyLines)
    else {
        return (stuck, WINDOW);
    };
    if pattern.wants.len() - open <= WINDOW
        && texts.lines(&texts.actual).nth(open + SEARCH).is_none()
    {
        return (
            Stuck {
                want: open,
                line: open,
            },
            SEARCH,
        );
    }
    if pattern.wants[stuck.want - 1] == Want::AnyLines {
        return (
            Stuck {
                want: stuck.want - 1,
                ..stuck
            },
            SEARCH,
        );
    }
    (stuck, WINDOW)
}

fn line_up(pattern: &Pattern, wants: &[Want], lines: &[&str]) -> Vec<Step> {
    let sketch = |text: &str| (!is_blank(text)).then(|| Sketch::of(text));
    let wanted: Vec<_> = wants
        .iter()
        .map(|want| sketch(&want.text().replace("[..]", "")))
        .collect();
    let found: Vec<_> = lines.iter().map(|line| sketch(line)).collect();
    let price = |want: usize, line: usize| match (&wanted[want], &found[line]) {
        _ if pattern.fits(&wants[want], lines[line]) => 0,
        (Some(a), Some(b)) => 17 - 15 * a.similarity(b) / 100,
        (None, None) => 2,
        _ => 2 * GAP + 1,
    };
    align(
        (wants.len(), lines.len()),
        |want| wants[want] == Want::AnyLines,
        price,
    )
}

/// Whether the line that seems to be missing is there, but was taken by a lone `[..]` before it.
fn follows_free_line(texts: &Texts, pattern: &Pattern, at: Stuck) -> bool {
    let [.., free, want] = &pattern.wants[..=at.want] else {
        return false;
    };
    let taken = at
        .line
        .checked_sub(1)
        .and_then(|line| texts.lines(&texts.actual).nth(line));
    free.text() == "[..]"
        && want.text() != "[..]"
        && taken.is_some_and(|line| pattern.fits(want, line))
}

/// Two lines run together, or one broken in two.
fn line_break(wants: &[Want], lines: &[&str]) -> Option<Mismatch> {
    let squeeze = |text: &str| first(text, 500).replace([' ', '\t'], "");
    let joins = |whole: &str, start: &str, next: &str| {
        !is_blank(start)
            && !is_blank(next)
            && squeeze(whole).starts_with(&(squeeze(start) + &squeeze(next)))
    };
    match (wants, lines) {
        ([Want::Line(start), Want::Line(next), ..], [line, ..]) if joins(line, start, next) => {
            Some(Mismatch::new(
                format!(
                    "A line break is missing: a new line should start after {}.",
                    quote(start)
                ),
                format!("leave out the line break after {}", gist(start)),
            ))
        }
        ([Want::Line(whole), ..], [start, next, ..]) if joins(whole, start, next) => {
            Some(Mismatch::new(
                format!(
                    "There is an extra line break: {} should stay on the same line as {}.",
                    quote(next),
                    quote(start)
                ),
                format!("break the line after {}", gist(start)),
            ))
        }
        _ => None,
    }
}

/// Lines that are all there, but not in their places.
fn misplaced(
    pattern: &Pattern,
    wants: &[Want],
    lines: &[&str],
    steps: &[Step],
    fault: Step,
) -> Option<Mismatch> {
    let with = |edits: [Edit; 2]| steps.iter().filter(move |step| edits.contains(&step.edit));
    let mut spare: Vec<_> = with([Edit::Changed, Edit::Extra])
        .map(|step| lines[step.actual])
        .collect();
    let mut absorbed = steps
        .iter()
        .filter(|step| step.edit == Edit::Absorbed)
        .map(|step| lines[step.actual]);
    let unmet: Vec<_> = with([Edit::Changed, Edit::Missing])
        .map(|step| &wants[step.expected])
        .collect();
    let next = wants
        .get(fault.expected)
        .filter(|want| matches!(want, Want::Line(_) | Want::Pieces(_)))?;
    if unmet.iter().all(|want| is_blank(&want.text())) {
        return None;
    }
    let mut take = |want| {
        spare
            .iter()
            .position(|line| pattern.fits(want, line))
            .map(|index| spare.swap_remove(index))
    };
    if unmet.iter().all(|want| take(want).is_some()) && spare.is_empty() {
        let message = format!(
            "The right lines are in the wrong order: {} should come here.",
            quote(&next.text())
        );
        return Some(Mismatch::new(
            message,
            "print the right lines in the wrong order",
        ));
    }
    let text = next.text();
    (fault.edit == Edit::Missing
        && !is_blank(&text)
        && absorbed.any(|line| pattern.fits(next, line)))
    .then(|| {
        let message = format!(
            "The line {} is printed, but not in the right order: it should come here.",
            quote(&text)
        );
        Mismatch::new(message, format!("print {} in the wrong place", gist(&text)))
    })
}
