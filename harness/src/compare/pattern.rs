//! `compare = "pattern"`: lines with the wildcards `[..]`, `...` and `[new]`.

use std::collections::HashSet;

use super::likeness::Likeness;
use super::lines::{TRAILING, Texts, is_blank};
use crate::suite::Mode;

/// One line of the expected text.
#[derive(Clone, Debug, PartialEq)]
pub enum Want {
    Line(String),
    /// The literal pieces around each `[..]`.
    Pieces(Vec<String>),
    AnyLines,
    NewLine,
}

pub struct Pattern<'a> {
    pub wants: Vec<Want>,
    /// Under `extract`, `[new]` looks at the raw text, and this says that it found nothing there.
    pub lacks_new_line: bool,
    likeness: Likeness,
    old_lines: HashSet<&'a str>,
}

/// How far the best attempt at matching came.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stuck {
    pub want: usize,
    pub line: usize,
}

pub fn matches(texts: &Texts) -> bool {
    // Nobody can say whether text that is left open ends with a prompt or with a newline.
    let last = texts
        .expected
        .trim_ascii_end()
        .rsplit('\n')
        .next()
        .unwrap_or_default();
    if texts.ending_counts && matches!(Want::parse(last), Want::AnyLines | Want::NewLine) {
        return matches(&Texts {
            ending_counts: false,
            ..texts.clone()
        });
    }
    let pattern = Pattern::new(texts);
    !pattern.lacks_new_line && pattern.stuck(texts).is_none()
}

impl<'a> Pattern<'a> {
    /// In any other mode, every line is literal.
    pub fn new(texts: &Texts<'a>) -> Self {
        let parse = |line: &str| {
            if texts.mode == Mode::Pattern {
                Want::parse(line)
            } else {
                Want::Line(line.into())
            }
        };
        let wants: Vec<_> = texts.lines(texts.expected).map(parse).collect();
        let wants_new = wants.contains(&Want::NewLine);
        let old_lines = if wants_new {
            old_lines(texts)
        } else {
            HashSet::new()
        };
        let mut pattern = Self {
            wants,
            lacks_new_line: false,
            likeness: texts.likeness,
            old_lines,
        };
        if wants_new && texts.extract.is_some() {
            pattern.lacks_new_line = !texts
                .raw
                .lines()
                .any(|line| pattern.fits(&Want::NewLine, line));
            pattern.wants.retain(|want| *want != Want::NewLine);
        }
        pattern
    }

    pub fn fits(&self, want: &Want, line: &str) -> bool {
        match want {
            Want::Line(text) => self.likeness.same(text, line),
            Want::Pieces(pieces) => pieces_fit(pieces, line, self.likeness),
            Want::AnyLines => true,
            Want::NewLine => !line.trim().is_empty() && !self.old_lines.contains(line.trim()),
        }
    }

    pub fn stuck(&self, texts: &Texts) -> Option<Stuck> {
        // Final blank lines that do not count may as well be there.
        let needs_no_line = |want: &Want| !texts.ending_counts && self.fits(want, "");
        let wants: Vec<_> = self
            .wants
            .iter()
            .map(|want| (*want != Want::AnyLines).then_some(want))
            .collect();
        walk(
            &wants,
            texts.lines(&texts.actual),
            |want, line| self.fits(want, line),
            needs_no_line,
        )
    }
}

impl Want {
    fn parse(line: &str) -> Self {
        let literal = |text: &str| text.replace("[...]", "...");
        match line.trim_ascii() {
            "..." => Self::AnyLines,
            "[new]" => Self::NewLine,
            _ if line.contains("[..]") => Self::Pieces(line.split("[..]").map(literal).collect()),
            _ => Self::Line(literal(line)),
        }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Line(text) => text.clone(),
            Self::Pieces(pieces) => pieces.join("[..]"),
            Self::AnyLines => "...".into(),
            Self::NewLine => "[new]".into(),
        }
    }
}

/// What earlier turns printed. A prompt that first shared its line with a greeting is old when it comes back alone.
fn old_lines<'a>(texts: &Texts<'a>) -> HashSet<&'a str> {
    let prompt_of = |turn: &'a str| {
        turn.lines()
            .rfind(|line| !is_blank(line))
            .unwrap_or_default()
            .trim()
    };
    let earlier = texts.context.earlier;
    let mut old: HashSet<_> = earlier
        .iter()
        .flat_map(|turn| turn.lines())
        .map(str::trim)
        .collect();
    let prompt = prompt_of(texts.raw);
    let mut openings = earlier
        .iter()
        .filter_map(|turn| prompt_of(turn).strip_suffix(prompt));
    if texts.context.before_input
        && openings.any(|opening| !opening.ends_with(char::is_alphanumeric))
    {
        old.insert(prompt);
    }
    old
}

fn pieces_fit(pieces: &[String], line: &str, likeness: Likeness) -> bool {
    // `Name: [..]` must match `Name: `, whose trailing space is gone by now.
    let mut padded = std::borrow::Cow::Borrowed(line);
    let last_text = pieces
        .iter()
        .rposition(|piece| !is_blank(piece))
        .unwrap_or(0);
    for piece in &pieces[last_text..] {
        let spaces = &piece[piece.trim_end_matches(TRAILING).len()..];
        if !spaces.is_empty() {
            padded.to_mut().push_str(spaces);
        }
    }
    if pieces_fit_literally(pieces, &padded, likeness).is_some() {
        return true;
    }
    likeness.tolerance.is_some() && {
        let atoms = pieces
            .iter()
            .flat_map(|piece| std::iter::once(None).chain(likeness.atoms(piece).map(Some)));
        let wants: Vec<_> = atoms.skip(1).collect();
        walk(
            &wants,
            likeness.atoms(&padded),
            |want, atom| likeness.same_atom(want, atom),
            |_| false,
        )
        .is_none()
    }
}

fn pieces_fit_literally(pieces: &[String], line: &str, likeness: Likeness) -> Option<()> {
    let [first, middle @ .., last] = pieces else {
        return None;
    };
    let line = likeness.folded(line);
    let mut rest = line
        .strip_prefix(&*likeness.folded(first))?
        .strip_suffix(&*likeness.folded(last))?;
    for piece in middle {
        rest = rest.split_once(&*likeness.folded(piece))?.1;
    }
    Some(())
}

/// Matches `wants`, where `None` is any run of items. Only the latest run is ever retried, so the time is at most
/// the product of the two lengths.
fn walk<W: Copy, I: Iterator + Clone>(
    wants: &[Option<W>],
    mut items: I,
    fits: impl Fn(W, I::Item) -> bool,
    needs_no_item: impl Fn(W) -> bool,
) -> Option<Stuck> {
    let (mut here, mut furthest) = (Stuck::default(), Stuck::default());
    let mut retry = None;
    loop {
        if here.want > furthest.want {
            furthest = here;
        }
        let want = wants.get(here.want).copied();
        if let Some(None) = want {
            here.want += 1;
            if here.want == wants.len() {
                return None;
            }
            retry = Some((here, items.clone()));
            continue;
        }
        let Some(item) = items.next() else {
            return (!wants[here.want..]
                .iter()
                .flatten()
                .all(|&want| needs_no_item(want)))
            .then_some(furthest);
        };
        if want.flatten().is_some_and(|want| fits(want, item)) {
            here = Stuck {
                want: here.want + 1,
                line: here.line + 1,
            };
        } else if let Some((start, rest)) = &mut retry {
            rest.next();
            start.line += 1;
            (here, items) = (*start, rest.clone());
        } else {
            return Some(furthest);
        }
    }
}
