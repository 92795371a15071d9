//! What a suite pins and what it leaves free, learnt by laying its cases over what the reference printed for them.
//!
//! Cases often skip what another case pins, so a thing is free only if no case pins it. That is learnt twice: for
//! each line, and for each passage, which is the text between one prompt and the next.

use std::collections::{BTreeMap, BTreeSet};

use super::pattern::{self, ANY_LINES, ANY_TEXT};
use super::{Output, prompt};
use crate::compare;
use crate::suite::{Mode, accepts_anything};

#[derive(Default)]
pub struct Strictness {
    /// By [`way_of_comparing`]: what one `extract` or tolerance pins says nothing about another.
    lessons: BTreeMap<String, Lessons>,
}

#[derive(Default)]
struct Lessons {
    /// By [`keys`], the strictest way in which any case states a line.
    lines: BTreeMap<String, Form>,
    /// `None` for a passage that every case skips.
    passages: BTreeMap<(String, String), Option<Passage>>,
}

struct Passage {
    lines: BTreeSet<String>,
    /// Where every case allows more lines.
    open: Gaps,
    may_be_empty: bool,
}

/// Whether a text allows more lines at its start, in its middle and at its end.
#[derive(Clone, Copy, Default)]
struct Gaps {
    start: bool,
    middle: bool,
    end: bool,
}

/// From the loosest to the strictest.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    /// Seen only in passages that were skipped whole.
    Skipped,
    AnyLines,
    /// A line with `[..]`, after the length of its fixed text.
    Pattern(usize, String),
    Literal,
}

impl Strictness {
    pub fn learn(&mut self, expected: &str, output: &Output<'_>) {
        let lessons = self.lessons.entry(way_of_comparing(output)).or_default();
        let text = compare::compared(output.shown, &output.how);
        let lines = pattern::lines(&text, output);
        let (forms, open) = forms(expected, &lines, output);
        let keys = keys(&lines);
        for (key, form) in keys.iter().zip(forms) {
            let known = lessons.lines.entry(key.clone()).or_insert(Form::Skipped);
            *known = form.max(known.clone());
        }
        let passage = lessons.passages.entry(passage_of(output)).or_default();
        if !accepts_anything(expected) {
            let passage = passage.get_or_insert(Passage {
                lines: BTreeSet::new(),
                open,
                may_be_empty: false,
            });
            passage.may_be_empty |= lines.is_empty();
            passage.lines.extend(keys);
            passage.open = Gaps {
                start: passage.open.start && open.start,
                middle: passage.open.middle && open.middle,
                end: passage.open.end && open.end,
            };
        }
    }

    /// What a new case may expect in place of `output`. `None` if it must accept anything.
    pub fn expected(&self, output: &Output<'_>) -> Option<String> {
        let lessons = self.lessons.get(&way_of_comparing(output))?;
        let passage = match lessons.passages.get(&passage_of(output)) {
            Some(known) => Some(known.as_ref()?),
            None => None,
        };
        let text = compare::compared(output.shown, &output.how);
        let lines = pattern::lines(&text, output);
        // Where `extract` finds nothing, nothing is required, and that is not the same as requiring nothing.
        if lines.is_empty()
            && output.how.extract.is_some()
            && !passage.is_some_and(|passage| passage.may_be_empty)
        {
            return None;
        }
        let is_worded = |key: &String| lessons.lines.get(key) == Some(&Form::Literal);
        let asker = if output.context.before_input {
            prompt(output.shown)
        } else {
            output.after.clone()
        };
        if passage.is_none() && !is_worded(&asker) && !keys(&lines).iter().any(is_worded) {
            return None;
        }

        let Gaps { start, middle, end } = passage.map(|passage| passage.open).unwrap_or_default();
        let gap = |is_open: bool| is_open.then(|| ANY_LINES.to_owned());
        let mut wants = Vec::from_iter(gap(start));
        for (index, (line, key)) in lines.iter().zip(keys(&lines)).enumerate() {
            wants.extend(gap(middle && index > 0));
            wants.push(match (lessons.lines.get(&key), passage) {
                (Some(Form::Skipped), None) => ANY_LINES.to_owned(),
                (None | Some(Form::Skipped), _) => lessons.unknown(line, passage, output),
                (Some(form), _) => form.for_line(line, output).unwrap_or(ANY_TEXT.to_owned()),
            });
        }
        wants.extend(gap(end));
        match output.how.mode {
            _ if lines
                .iter()
                .map(|line| pattern::literal(line))
                .eq(wants.iter().cloned()) =>
            {
                Some(output.literal())
            }
            Mode::Pattern => Some(pattern::join(wants, output)),
            _ => None,
        }
    }
}

impl Lessons {
    /// A line that no case has shown is as free as the freest of its neighbours that it could be one of.
    fn unknown(&self, line: &str, passage: Option<&Passage>, output: &Output<'_>) -> String {
        let neighbours = passage
            .iter()
            .flat_map(|passage| &passage.lines)
            .filter_map(|key| self.lines.get(key));
        let forms: BTreeSet<&Form> = neighbours.collect();
        forms
            .into_iter()
            .find_map(|form| form.for_line(line, output))
            .unwrap_or_else(|| pattern::literal(line))
    }
}

impl Form {
    fn of(want: &str) -> Self {
        match want.trim() {
            // Whether a line is new depends on each program's own wording.
            ANY_LINES | "[new]" | "[again]" => Self::AnyLines,
            _ if want.contains(ANY_TEXT) => {
                Self::Pattern(want.replace(ANY_TEXT, "").len(), want.to_owned())
            }
            _ => Self::Literal,
        }
    }

    fn for_line(&self, line: &str, output: &Output<'_>) -> Option<String> {
        match self {
            Self::Skipped | Self::AnyLines => Some(ANY_LINES.to_owned()),
            Self::Pattern(_, want) => pattern::refit(want, line, &output.how),
            Self::Literal => Some(pattern::literal(line)),
        }
    }
}

/// How `expected` states each of the lines, and where it is open.
fn forms(expected: &str, lines: &[&str], output: &Output<'_>) -> (Vec<Form>, Gaps) {
    let all = |form: Form| vec![form; lines.len()];
    if accepts_anything(expected) {
        return (
            all(Form::Skipped),
            Gaps {
                start: true,
                middle: true,
                end: true,
            },
        );
    }
    let wants = pattern::lines(expected, output);
    if output.how.mode != Mode::Pattern || wants.iter().all(|want| Form::of(want) == Form::Literal)
    {
        return (all(Form::Literal), Gaps::default());
    }
    let is_open = |part: Option<&[&str]>| {
        part.unwrap_or_default()
            .iter()
            .any(|want| Form::of(want) == Form::AnyLines)
    };
    let last = wants.len() - 1;
    let open = Gaps {
        start: is_open(wants.get(..1)),
        middle: is_open(wants.get(1..last)),
        end: is_open(wants.get(last..)),
    };
    let Some(pairs) = pattern::align(&wants, lines, &output.how) else {
        return (all(Form::AnyLines), open);
    };
    let printed = pairs.into_iter().filter(|(_, line)| line.is_some());
    (
        printed
            .map(|(want, _)| want.map_or(Form::AnyLines, Form::of))
            .collect(),
        open,
    )
}

/// What each line is known by: its shape or, if it is blank, that of the text beside it.
fn keys(lines: &[&str]) -> Vec<String> {
    let is_text = |line: &&&str| !line.trim().is_empty();
    let key = |index: usize| match lines[index..].iter().find(is_text) {
        Some(line) if is_text(&&lines[index]) => pattern::shape(line),
        Some(next) => format!("\n{}", pattern::shape(next)),
        None => format!(
            "{}\n",
            pattern::shape(lines.iter().rfind(is_text).unwrap_or(&""))
        ),
    };
    (0..lines.len()).map(key).collect()
}

fn passage_of(output: &Output<'_>) -> (String, String) {
    (
        output.after.clone(),
        if output.context.before_input {
            prompt(output.shown)
        } else {
            "\n".to_owned()
        },
    )
}

fn way_of_comparing(output: &Output<'_>) -> String {
    let mut how = output.how.clone();
    how.mode = if how.mode == Mode::Pattern {
        Mode::Lines
    } else {
        how.mode
    };
    format!("{how:?}")
}
