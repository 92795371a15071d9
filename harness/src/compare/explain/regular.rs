//! Explaining a miss of a regular expression by its fixed text, since a beginner cannot read the expression.

use regex_syntax::hir::{Hir, HirKind};

use super::structure;
use crate::compare::likeness::Likeness;
use crate::compare::lines::{TRAILING, Texts};
use crate::compare::mismatch::Finding;
use crate::compare::pattern::{Pattern, Want};
use crate::compare::regular::compile;
use crate::outcome::slip::TextFault;

/// Finding the line at fault costs a search for each line of the regex, so it is done within these sizes.
const MOST_LINES: usize = 60;
const MOST_BYTES: usize = 1 << 16;

pub fn explain(texts: &Texts) -> Finding {
    let Ok(tree) = regex_syntax::parse(texts.expected) else {
        return TextFault::Unexpected.into();
    };
    let lines = lines_of(&tree);
    let body = Texts {
        likeness: Likeness {
            tolerance: None,
            ..texts.likeness
        },
        ..texts.without_ending_counted()
    };
    // Whatever the regex accepts, its outline does too. So a fault in the outline is a real one.
    let outline = Pattern::of(outline(&lines), body.likeness);
    match outline.stuck(&body) {
        Some(stuck) => structure::explain(&body, &outline, stuck),
        None => first_misfit(texts, &lines),
    }
}

/// The parts of the expression between the newlines that it always matches.
fn lines_of(tree: &Hir) -> Vec<Vec<Hir>> {
    let mut lines = vec![Vec::new()];
    let mut pending = vec![tree];
    while let Some(part) = pending.pop() {
        match part.kind() {
            HirKind::Concat(parts) => pending.extend(parts.iter().rev()),
            HirKind::Capture(capture) => pending.push(&capture.sub),
            HirKind::Literal(literal) => {
                for (index, text) in literal.0.split(|byte| *byte == b'\n').enumerate() {
                    lines.extend((index > 0).then(Vec::new));
                    lines
                        .last_mut()
                        .into_iter()
                        .for_each(|line| line.push(Hir::literal(text)));
                }
            }
            _ => lines
                .last_mut()
                .into_iter()
                .for_each(|line| line.push(part.clone())),
        }
    }
    lines
}

/// The fixed text of each line, with a gap for all else.
fn outline(lines: &[Vec<Hir>]) -> Vec<Want> {
    let mut wants: Vec<_> = lines
        .iter()
        .flat_map(|line| outline_of_line(line))
        .collect();
    while wants.last().is_some_and(Want::is_blank) {
        wants.pop();
    }
    wants
}

fn outline_of_line(parts: &[Hir]) -> Vec<Want> {
    let stretches: Vec<_> = parts.split(may_span_lines).map(pieces).collect();
    if let [only] = &stretches[..] {
        return vec![want(only.clone())];
    }
    // Of text on both sides of a part that may hold newlines, nobody can say whether it shares a line. One will do.
    let length = |pieces: &Vec<String>| pieces.concat().trim().len();
    let Some(longest) = stretches
        .into_iter()
        .filter(|pieces| length(pieces) > 0)
        .max_by_key(length)
    else {
        return vec![Want::AnyLines];
    };
    let open = [vec![String::new()], longest, vec![String::new()]].concat();
    vec![Want::AnyLines, want(open), Want::AnyLines]
}

fn want(mut pieces: Vec<String>) -> Want {
    let mut place = 0;
    let count = pieces.len();
    // Gaps that touch are one gap.
    pieces.retain(|piece| {
        place += 1;
        !piece.is_empty() || place == 1 || place == count
    });
    if let Some(last) = pieces.last_mut() {
        last.truncate(last.trim_end_matches(TRAILING).len());
    }
    match &pieces[..] {
        [only] => Want::Line(only.clone()),
        _ => Want::Pieces(pieces),
    }
}

fn pieces(parts: &[Hir]) -> Vec<String> {
    let is_open = |part: &Hir| {
        !matches!(
            part.kind(),
            HirKind::Literal(_) | HirKind::Empty | HirKind::Look(_)
        )
    };
    let text = |part: &Hir| match part.kind() {
        HirKind::Literal(literal) => String::from_utf8_lossy(&literal.0).into_owned(),
        _ => String::new(),
    };
    parts
        .split(is_open)
        .map(|fixed| fixed.iter().map(text).collect())
        .collect()
}

fn may_span_lines(part: &Hir) -> bool {
    use regex_syntax::hir::Class;
    match part.kind() {
        HirKind::Literal(literal) => literal.0.contains(&b'\n'),
        HirKind::Class(Class::Unicode(class)) => class
            .iter()
            .any(|range| (range.start()..=range.end()).contains(&'\n')),
        HirKind::Class(Class::Bytes(class)) => class
            .iter()
            .any(|range| (range.start()..=range.end()).contains(&b'\n')),
        other => other.subs().iter().any(may_span_lines),
    }
}

/// The fixed text is all there, so the fault lies in a gap: on the first line that the regex cannot get past.
fn first_misfit(texts: &Texts, lines: &[Vec<Hir>]) -> Finding {
    let actual = texts.actual.replace("\r\n", "\n");
    let searches = if actual.len() <= MOST_BYTES {
        lines.len().min(MOST_LINES)
    } else {
        0
    };
    let (mut source, mut good_bytes) = (String::new(), 0);
    for (index, parts) in lines.iter().take(searches).enumerate() {
        source += &format!(
            "{}(?:{})",
            if index > 0 { "\n" } else { "" },
            Hir::concat(parts.clone())
        );
        if let Some(found) =
            compile(&source, r"(?:\n|\z)", texts).and_then(|regex| regex.find(&actual))
        {
            good_bytes = found.end();
            continue;
        }
        let number = actual[..good_bytes].matches('\n').count();
        let line = actual[good_bytes..].lines().next();
        let fault = match (&outline_of_line(parts)[..], line) {
            ([want], Some(line)) if want.has_text() => misfit(want, line),
            _ => TextFault::Unexpected,
        };
        return Finding {
            difference: None,
            ..Finding::from(fault)
        }
        .at(number + usize::from(line.is_some()));
    }
    Finding::from(TextFault::Unexpected).at(usize::MAX)
}

fn misfit(want: &Want, line: &str) -> TextFault {
    TextFault::WrongGap {
        form: want.form(),
        line: crate::compare::draw::brief(line),
    }
}
