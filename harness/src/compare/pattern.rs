//! `compare = "pattern"`: lines with the wildcards `[..]`, `...`, `[new]` and `[again]`.

use std::collections::HashSet;

use super::draw::brief;
use super::likeness::Likeness;
use super::lines::{TRAILING, Texts, is_blank};
use super::walk::{Stuck, walk};
use crate::outcome::slip::Form;
use crate::suite::{AGAIN, Mode, NEW};

const MOST_PIECES_SHOWN: usize = 12;

/// One line of the expected text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

pub fn matches(texts: &Texts) -> bool {
    // Nobody can say whether text that is left open ends with a prompt or with a newline.
    let last = texts
        .expected
        .trim_ascii_end()
        .rsplit('\n')
        .next()
        .unwrap_or_default();
    if texts.ending_counts && matches!(Want::parse(last), Want::AnyLines | Want::NewLine) {
        return matches(&texts.without_ending_counted());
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

    pub fn of(wants: Vec<Want>, likeness: Likeness) -> Self {
        Self {
            wants,
            lacks_new_line: false,
            likeness,
            old_lines: HashSet::new(),
        }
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
            NEW | AGAIN => Self::NewLine,
            _ if line.contains("[..]") => Self::Pieces(line.split("[..]").map(literal).collect()),
            _ => Self::Line(literal(line)),
        }
    }

    pub fn literal(&self) -> Option<&str> {
        match self {
            Self::Line(text) => Some(text),
            _ => None,
        }
    }

    /// Whether this stands for one line that can be shown.
    pub fn has_text(&self) -> bool {
        matches!(self, Self::Line(_) | Self::Pieces(_))
    }

    pub fn is_blank(&self) -> bool {
        self.literal().is_some_and(is_blank)
    }

    /// Whether this is a line that may say anything.
    pub fn is_free(&self) -> bool {
        matches!(self, Self::Pieces(pieces) if pieces.iter().all(String::is_empty))
    }

    /// As a student is shown it, with no wildcard's own spelling.
    pub fn form(&self) -> Form {
        let pieces = match self {
            Self::Line(text) => vec![brief(text)],
            Self::Pieces(pieces) => pieces
                .iter()
                .take(MOST_PIECES_SHOWN)
                .map(|piece| brief(piece))
                .collect(),
            Self::AnyLines | Self::NewLine => vec![String::new(); 2],
        };
        Form { pieces }
    }

    pub fn text(&self) -> String {
        self.literal()
            .map_or_else(|| self.form().text(), str::to_owned)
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
