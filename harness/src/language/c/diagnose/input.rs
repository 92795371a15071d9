//! What the probe saw go wrong as the program read its input.

use tree_sitter::Node;

use super::bug::Bug;
use super::lab::{Lab, Sighting};
use super::snapshot::{Note, NoteKind};
use crate::language::c::syntax::{Parsed, enclosing_function, outwards, within};
use crate::rules::reader::parts;

const READERS: [&str; 7] = [
    "scanf", "fscanf", "fgets", "gets", "getchar", "getc", "fgetc",
];

/// The first that the program does not seem to allow for.
pub fn find(lab: Lab, sighting: &Sighting) -> Option<Bug> {
    sighting.snapshot.notes.iter().find_map(|note| {
        let location = lab.line_of_code(sighting, note.code)?;
        let parsed = lab.project().parse(&location.file);
        if note.kind == NoteKind::LineBreak {
            let advice = format!(
                "`strcmp` compares {:?} with the same text followed by a line break, so they differ. `fgets` keeps the line break: remove it with `text[strcspn(text, \"\\n\")] = '\\0';`.",
                note.text
            );
            return Some(Bug::sure(location, advice));
        }
        let call = parsed.on_line(location.line).find(|node| is_read(&parsed, *node))?;
        Some(Bug::sure(location, explain(note, &parsed, call)?))
    })
}

fn explain(note: &Note, parsed: &Parsed, call: Node) -> Option<String> {
    let function = parsed.field(call, "function");
    let is_unchecked = call.parent()?.kind() == "expression_statement";
    match note.kind {
        NoteKind::LeftOver if !means_to_skip(parsed, call) => {
            let remedy = if function.ends_with("scanf") {
                "Put a space at the start of the format, as in `\" %c\"`, to skip it."
            } else {
                "Read that line break first, with `getchar();`."
            };
            let flushing = if parsed.text(parsed.root()).contains("fflush(stdin)") {
                " `fflush(stdin)` does not remove it on this system."
            } else {
                ""
            };
            Some(format!("`{function}` gets the line break that an earlier `scanf` left behind, not the next thing that is typed. {remedy}{flushing}"))
        }
        NoteKind::Unmatched if is_unchecked => {
            let met = note.text.chars().next()?;
            Some(format!(
                "`{function}` met {met:?} in the input, which does not fit its format, so it stopped without storing all its values. The format must match the input: check its conversions and any commas or words in it. What does not fit stays unread."
            ))
        }
        NoteKind::Ended if is_unchecked && !is_followed_by_a_check(parsed, call) => {
            let failure = if function == "fgets" { "`NULL`" } else { "`EOF`" };
            Some(format!(
                "`{function}` is called after the input has ended, so it stores nothing. Read only what the task gives, or stop when it returns {failure}."
            ))
        }
        NoteKind::Fraction if is_unchecked => Some(format!(
            "`{function}` reads a whole number, but the input has a decimal point. Read it into a `double`, with `%lf`."
        )),
        NoteKind::FirstWord => Some("`%s` stops at the first space, so the rest of the line is never read. To read a whole line, use `fgets`.".into()),
        _ => None,
    }
}

fn is_read(parsed: &Parsed, node: Node) -> bool {
    READERS.contains(&parsed.field(node, "function"))
}

/// Whether a read is there to take the line break, or the program looks out for one.
fn means_to_skip(parsed: &Parsed, call: Node) -> bool {
    let (Some(target), Some(function)) = (target(parsed, call), enclosing_function(call)) else {
        return true;
    };
    let statement = outwards(call)
        .find(|outer| outer.kind().ends_with("statement") || outer.kind() == "declaration");
    let next = statement.and_then(|statement| statement.next_named_sibling());
    let is_read_again = next.is_some_and(|next| {
        next.kind() == "expression_statement"
            && within(next)
                .any(|node| is_read(parsed, node) && self::target(parsed, node) == Some(target))
    });
    let lines = parsed.text(function).lines();
    let mut uses = lines.filter(|line| {
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.any(|word| word == target) && !line.trim_start().starts_with("char")
    });
    let is_one_character = !parsed.field(call, "function").ends_with("gets");
    let is_unused = uses
        .clone()
        .all(|line| READERS.iter().any(|reader| line.contains(reader)));
    is_read_again
        || is_unused
        || (is_one_character && uses.any(|line| line.contains("'\\n'") || line.contains("isspace")))
}

/// The variable into which a read stores.
fn target<'a>(parsed: &'a Parsed, call: Node) -> Option<&'a str> {
    let arguments = parts(call.child_by_field_name("arguments")?);
    let parent = call.parent()?;
    let holder = match parsed.field(call, "function") {
        "scanf" => *arguments.get(1)?,
        "fscanf" => *arguments.get(2)?,
        "fgets" | "gets" => *arguments.first()?,
        _ if parent.kind() == "assignment_expression" => parent.child_by_field_name("left")?,
        _ => parent.child_by_field_name("declarator")?,
    };
    within(holder)
        .find(|node| node.kind() == "identifier")
        .map(|name| parsed.text(name))
}

/// As in `scanf(...); if (feof(stdin)) break;`, or a read just before `while (!feof(stdin))` asks again.
fn is_followed_by_a_check(parsed: &Parsed, call: Node) -> bool {
    let statement = call.parent();
    let next = statement.and_then(|statement| statement.next_named_sibling());
    let checked = next.or_else(|| statement?.parent()?.parent());
    checked.is_some_and(|checked| parsed.field(checked, "condition").contains("feof"))
}
