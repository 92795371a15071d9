//! A regular expression as lines of fixed text with gaps. Whatever the expression accepts, its outline does too.

use regex_syntax::hir::{Class, Hir, HirKind};

use crate::compare::likeness::fold;
use crate::compare::lines::TRAILING;
use crate::compare::pattern::Want;

/// The parts of the expression between the newlines that it always matches.
pub fn lines_of(tree: &Hir) -> Vec<Vec<Hir>> {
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
pub fn outline(lines: &[Vec<Hir>]) -> Vec<Want> {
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

pub fn want(mut pieces: Vec<String>) -> Want {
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

/// The fixed text around each part that can vary.
pub fn pieces(parts: &[Hir]) -> Vec<String> {
    parts
        .split(|part| fixed_text(part).is_none())
        .map(|fixed| fixed.iter().filter_map(fixed_text).collect())
        .collect()
}

fn fixed_text(part: &Hir) -> Option<String> {
    match part.kind() {
        HirKind::Literal(literal) => Some(String::from_utf8_lossy(&literal.0).into_owned()),
        HirKind::Empty | HirKind::Look(_) => Some(String::new()),
        _ => letter_in_either_case(part).map(String::from),
    }
}

pub fn letter_in_either_case(part: &Hir) -> Option<char> {
    let HirKind::Class(Class::Unicode(class)) = part.kind() else {
        return None;
    };
    let mut letters = class
        .iter()
        .flat_map(|range| range.start()..=range.end())
        .map(fold);
    letters
        .next()
        .filter(|&letter| letters.all(|other| other == letter))
}

pub fn may_span_lines(part: &Hir) -> bool {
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
