//! One case's failure as text: the session, the difference, the cause. It is coloured; `plain` takes the colour out.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::wording;
use crate::compare::visible;
use crate::outcome::slip::Grid;
use crate::outcome::{CaseView, Difference, Evidence, Input, Location, Variable};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const RED: Style = AnsiColor::Red.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
const TYPED: Style = AnsiColor::Cyan.on_default().bold();
const WIDTH: usize = 76;
pub const NOT_FINAL: &str =
    "Some cases could not be marked, so this is not a final mark. Tell your instructor.";

/// For media that take no colour.
pub fn plain(coloured: &str) -> String {
    anstream::adapter::strip_str(coloured).to_string()
}

/// Paragraphs with no indent and no final newline. Empty for a case that passed.
pub fn explain(case: &CaseView) -> String {
    let message = wording::message(case).filter(|_| !case.passed());
    let mut paragraphs: Vec<String> = message.as_deref().map(wrap).into_iter().collect();
    if let Some(failure) = case.failure() {
        paragraphs.extend(evidence(&failure.evidence));
    }
    paragraphs.extend(hint(case));
    paragraphs.join("\n\n")
}

/// At most `most` characters, and a sign if there were more.
pub fn clip(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

pub fn hint(case: &CaseView) -> Option<String> {
    case.hint
        .as_ref()
        .map(|hint| wrap(&format!("Hint: {hint}")))
}

/// Prose, made safe and folded between words.
pub fn wrap(text: &str) -> String {
    let mut lines = Vec::new();
    for paragraph in text.trim_end().lines() {
        let mut line = String::new();
        for word in visible(paragraph).split_inclusive(' ') {
            if !line.is_empty() && line.width() + word.trim_end().width() > WIDTH {
                lines.push(std::mem::take(&mut line).trim_end().to_owned());
            }
            line += word;
        }
        lines.push(line);
    }
    lines.join("\n")
}

fn evidence(evidence: &Evidence) -> Vec<String> {
    let mut paragraphs: Vec<_> = evidence
        .given
        .iter()
        .map(|given| {
            format!(
                "{DIM}{}:{DIM:#}\n{}",
                visible(&wording::given_label(&given.source)),
                quoted(&given.text)
            )
        })
        .collect();
    let shown: Vec<_> = session(evidence)
        .into_iter()
        .chain(evidence.difference.as_ref().map(difference))
        .collect();
    paragraphs.extend((!shown.is_empty()).then(|| shown.join("\n")));
    paragraphs.extend(
        evidence
            .difference
            .iter()
            .flat_map(|difference| &difference.grid)
            .map(grid),
    );
    let excerpt = evidence.excerpt.as_deref();
    if let Some(location) = &evidence.location {
        // A traceback or a compiler's message usually quotes the line already.
        let is_quoted = excerpt.is_some_and(|excerpt| excerpt.contains(location.source.trim()));
        if !is_quoted || !evidence.variables.is_empty() {
            paragraphs.push(blamed_line(location, &evidence.variables));
        }
    }
    paragraphs
        .extend(excerpt.map(|excerpt| format!("{DIM}Error messages:{DIM:#}\n{}", quoted(excerpt))));
    let saved = evidence.picture.iter().flat_map(|picture| &picture.file);
    paragraphs.extend(saved.map(|file| {
        format!(
            "{DIM}To see it, open this in a browser:{DIM:#}\n  {}",
            visible(file)
        )
    }));
    paragraphs
}

fn blamed_line(location: &Location, variables: &[Variable]) -> String {
    let place = visible(&wording::place(location));
    let mut lines = vec![format!("{DIM}{place}:{DIM:#}"), quoted(&location.source)];
    lines.extend((!variables.is_empty()).then(|| format!("{DIM}Its variables held:{DIM:#}")));
    lines.extend(
        variables
            .iter()
            .map(|variable| quoted(&format!("{} = {}", variable.name, variable.value))),
    );
    lines.join("\n")
}

fn session(evidence: &Evidence) -> Option<String> {
    let has_input = evidence.session.iter().any(|turn| turn.typed.is_some());
    let title = if has_input {
        "The session so far, with what was typed in «»:"
    } else {
        "The output so far:"
    };
    if !has_input && is_in_grid(evidence) {
        return None;
    }
    let mut text = String::new();
    for turn in &evidence.session {
        text += &turn
            .shown
            .split('\n')
            .map(|line| visible(line.strip_suffix('\r').unwrap_or(line)))
            .collect::<Vec<_>>()
            .join("\n");
        match &turn.typed {
            Some(Input::Line(line)) => text += &format!("{TYPED}«{}»{TYPED:#}\n", visible(line)),
            Some(Input::End) => text += &format!("{TYPED}«» (the end of input){TYPED:#}\n"),
            None => {}
        }
    }
    // The session lines up with the two sides of the difference below it.
    let margin = if evidence.difference.is_some() {
        "         "
    } else {
        "  "
    };
    let earlier = (evidence.earlier_lines > 0)
        .then(|| format!("{DIM}({} earlier lines){DIM:#}", evidence.earlier_lines));
    let lines: Vec<_> = earlier
        .as_deref()
        .into_iter()
        .chain(text.lines())
        .map(|line| format!("{margin}{DIM}│{DIM:#} {line}"))
        .collect();
    (!lines.is_empty()).then(|| format!("{DIM}{title}{DIM:#}\n{}", lines.join("\n")))
}

/// Whether the grid shows all the output so far anyway.
fn is_in_grid(evidence: &Evidence) -> bool {
    let shown = evidence.session.iter().flat_map(|turn| turn.shown.lines());
    let mut grids = evidence
        .difference
        .iter()
        .flat_map(|difference| &difference.grid);
    grids.any(|grid| {
        let mut rows = grid.actual.iter().map(|row| row.trim_end());
        shown
            .clone()
            .all(|line| rows.any(|row| row == line.trim_end()))
    })
}

fn difference(difference: &Difference) -> String {
    let side = |label: &str, text: &Option<String>, length: usize, colour: Style| match text {
        Some(text) if text.is_empty() => {
            format!("{colour}{label:>8}{colour:#} {DIM}│{DIM:#}   {DIM}(an empty line){DIM:#}")
        }
        Some(text) => {
            let [same, fault, rest] = split(text, difference.start, length);
            let marked = colour.bold().underline();
            format!(
                "{colour}{label:>8}{colour:#} {DIM}│{DIM:#} {same}{marked}{fault}{marked:#}{rest}"
            )
        }
        None => format!("{colour}{label:>8}{colour:#} {DIM}│ (nothing more){DIM:#}"),
    };
    let mut lines = vec![
        side(
            "expected",
            &difference.expected,
            difference.expected_length,
            GREEN,
        ),
        side("yours", &difference.actual, difference.actual_length, RED),
    ];
    if let (Some(_), Some(actual)) = (&difference.expected, &difference.actual) {
        let [same, fault, _] = split(actual, difference.start, difference.actual_length);
        lines.push(format!(
            "{:indent$}{RED}{}{RED:#}",
            "",
            "^".repeat(fault.width().max(1)),
            indent = 11 + same.width()
        ));
    }
    lines.join("\n")
}

/// The expected rows beside the program's, with a mark after each row that differs.
fn grid(grid: &Grid) -> String {
    let width = |rows: &[String], title: &str| {
        rows.iter()
            .map(|row| row.width())
            .fold(title.width(), usize::max)
    };
    let (left, right) = (
        width(&grid.expected, "expected"),
        width(&grid.actual, "yours"),
    );
    let cell = |rows: &[String], index: usize, width: usize| match rows.get(index) {
        Some(row) => format!("{DIM}│{DIM:#} {row}{}", " ".repeat(width - row.width())),
        None => " ".repeat(width + 2),
    };
    let mut lines = vec![format!(
        "    {GREEN}{:left$}{GREEN:#}     {RED}yours{RED:#}",
        "expected"
    )];
    for index in 0..grid.expected.len().max(grid.actual.len()) {
        let mark = if grid.wrong_rows.contains(&index) {
            format!("  {RED}<{RED:#}")
        } else {
            String::new()
        };
        let row = format!(
            "  {}   {}{mark}",
            cell(&grid.expected, index, left),
            cell(&grid.actual, index, right)
        );
        lines.push(row.trim_end().into());
    }
    lines.join("\n")
}

/// Splits at counts of characters.
pub fn split(text: &str, start: usize, length: usize) -> [&str; 3] {
    let at = |count| {
        text.char_indices()
            .nth(count)
            .map_or(text.len(), |(index, _)| index)
    };
    [
        &text[..at(start)],
        &text[at(start)..at(start + length)],
        &text[at(start + length)..],
    ]
}

fn quoted(text: &str) -> String {
    text.split('\n')
        .map(|line| format!("  {DIM}│{DIM:#} {}", visible(line)))
        .collect::<Vec<_>>()
        .join("\n")
}
