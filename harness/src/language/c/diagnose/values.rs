//! The values of the variables on a line, as a beginner would write them.

use tree_sitter::Node;

use super::debug_info::Type;
use super::memory::{Memory, Object};
use crate::language::c::syntax::{Parsed, outwards, within};
use crate::outcome::{Variable, bytes_as_text};

const MOST_VARIABLES: usize = 8;
const MOST_ITEMS: u64 = 10;
const LONGEST_STRING: usize = 60;
/// What GCC and Clang put in each byte of a variable that was given no value.
const FILLERS: [u8; 2] = [0xFE, 0xAA];
/// How far a count or a sum that began as the filler is taken to stray from it.
const DRIFT: u64 = 100_000;

#[derive(Clone)]
pub struct Held {
    pub expression: String,
    pub shown: String,
    pub state: State,
    /// The line on which its variable is declared.
    pub declared_at: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Ordinary,
    Unset,
    UnsetPointer,
    /// It has been added to, from no starting value.
    Drifted,
    /// A string runs into memory that was given no value.
    Unterminated,
    Null,
    EndsInLineBreak,
}

struct Shown {
    text: String,
    state: State,
}

impl From<&Held> for Variable {
    fn from(held: &Held) -> Self {
        Self {
            name: held.expression.clone(),
            value: held.shown.clone(),
        }
    }
}

/// The variables, items and fields that `nodes` read.
pub fn held<'a>(
    memory: Memory,
    parsed: &Parsed,
    nodes: impl Iterator<Item = Node<'a>>,
) -> Vec<Held> {
    let mut all: Vec<Held> = Vec::new();
    for node in nodes.filter(|node| is_read(parsed, *node)) {
        let expression = parsed.text(node);
        let Some(object) = memory.find(parsed, node) else {
            continue;
        };
        // Of `a[i].x`, the whole says more than `a` does, unless the whole cannot be reached.
        let whole = node
            .parent()
            .filter(|parent| parent.child_by_field_name("argument") == Some(node));
        let is_container = matches!(memory.type_of(object), Some(Type::Array { .. }));
        let is_passed_through = whole.is_some_and(|whole| {
            whole.kind() != "pointer_expression"
                && (is_container
                    || memory
                        .find(parsed, whole)
                        .is_some_and(|whole| show(memory, whole, 1).is_some()))
        });
        if is_passed_through || all.iter().any(|known| known.expression == expression) {
            continue;
        }
        let root = within(node).find(|inner| inner.kind() == "identifier");
        let variable =
            root.and_then(|root| memory.info.variable(parsed.text(root), memory.frame.code));
        all.extend(show(memory, object, 2).map(|Shown { text, state }| Held {
            expression: expression.to_owned(),
            shown: text,
            state,
            declared_at: variable.map(|variable| variable.declared_at),
        }));
    }
    all.truncate(MOST_VARIABLES);
    all
}

/// What a line only declares, assigns to or takes the address of has no value that matters yet.
fn is_read(parsed: &Parsed, node: Node) -> bool {
    let is_place = matches!(
        node.kind(),
        "identifier" | "subscript_expression" | "field_expression" | "pointer_expression"
    );
    let Some(parent) = node.parent().filter(|_| is_place) else {
        return false;
    };
    let is = |field| parent.child_by_field_name(field) == Some(node);
    let operator = parsed.field(parent, "operator");
    !(is("declarator")
        || parent.kind() == "declaration"
        || (parent.kind() == "assignment_expression" && operator == "=" && is("left"))
        || (parent.kind() == "pointer_expression" && operator == "&")
        || outwards(node).any(|outer| outer.kind() == "sizeof_expression"))
}

/// `levels` is how many arrays and structs may be opened.
fn show(memory: Memory, object: Object, levels: usize) -> Option<Shown> {
    let is_text = || {
        memory
            .item(object, 0)
            .is_some_and(|item| is_character(memory, item))
    };
    match memory.type_of(object)? {
        Type::Number { encoding, size } => number(memory, object, *encoding, *size),
        Type::Enumeration { size, names } => {
            let value = memory.integer(object);
            match names.iter().find(|(known, _)| Some(*known) == value) {
                Some((_, name)) => Some(ordinary(name.clone())),
                None => number(memory, object, gimli::DW_ATE_signed, *size),
            }
        }
        Type::Pointer(_) => match memory.bits(object)? {
            0 => Some(Shown {
                text: "NULL".into(),
                state: State::Null,
            }),
            bits if is_filler(bits, 8) => Some(Shown {
                state: State::UnsetPointer,
                ..unset()
            }),
            bits if is_text() => string(memory.snapshot.memory(bits)),
            _ => None,
        },
        Type::Array { .. } if is_text() => {
            let bytes = memory.snapshot.memory(object.address);
            let length = memory
                .length(object)
                .and_then(|length| usize::try_from(length).ok());
            string(
                length
                    .and_then(|length| bytes.get(..length))
                    .unwrap_or(bytes),
            )
        }
        Type::Array { .. } => {
            let (length, levels) = (memory.length(object)?, levels.checked_sub(1)?);
            let items = (0..length.min(MOST_ITEMS))
                .map(|index| show(memory, memory.item(object, index)?, levels));
            let mut texts: Vec<_> = items
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .map(brief)
                .collect();
            texts.extend((length > MOST_ITEMS).then(|| "...".into()));
            Some(ordinary(format!("{{{}}}", texts.join(", "))))
        }
        Type::Record { fields, .. } => {
            let levels = levels.checked_sub(1)?;
            // The fields of the library's own classes start with an underscore.
            let own = fields.iter().filter(|field| !field.name.starts_with('_'));
            let texts: Vec<_> = own
                .take(MOST_VARIABLES)
                .filter_map(|field| {
                    let value = show(memory, memory.field(object, &field.name)?, levels)?;
                    Some(format!(".{} = {}", field.name, brief(value)))
                })
                .collect();
            (!texts.is_empty()).then(|| ordinary(format!("{{{}}}", texts.join(", "))))
        }
        Type::Reference(_) | Type::Alias(_) => None,
    }
}

fn number(memory: Memory, object: Object, encoding: gimli::DwAte, size: u64) -> Option<Shown> {
    let bits = memory.bits(object)?;
    // In one unsigned byte, the filler is as likely as any other value.
    if is_filler(bits, size) && encoding != gimli::DW_ATE_unsigned_char {
        return Some(unset());
    }
    let text = match (encoding, size) {
        (gimli::DW_ATE_float, 4) => format!("{:?}", f32::from_bits(u32::try_from(bits).ok()?)),
        (gimli::DW_ATE_float, _) => format!("{:?}", f64::from_bits(bits)),
        (gimli::DW_ATE_boolean, _) => (bits != 0).to_string(),
        (gimli::DW_ATE_unsigned, _) => bits.to_string(),
        (gimli::DW_ATE_signed_char, _) => match u8::try_from(bits).ok()? {
            0 => "'\\0'".into(),
            byte @ (b' '..=b'~' | b'\n' | b'\t' | b'\r') => format!("{:?}", char::from(byte)),
            byte => byte.cast_signed().to_string(),
        },
        _ => memory.integer(object)?.to_string(),
    };
    let has_drifted = size >= 4
        && encoding != gimli::DW_ATE_float
        && fillers(size).any(|filler| filler.abs_diff(bits) < DRIFT);
    Some(if has_drifted {
        Shown {
            text: format!("{text} (it had no starting value)"),
            state: State::Drifted,
        }
    } else {
        ordinary(text)
    })
}

fn string(bytes: &[u8]) -> Option<Shown> {
    let is_filled =
        |place: usize| bytes[place] == FILLERS[0] || bytes[place..].starts_with(&[FILLERS[1]; 2]);
    let end = (0..bytes.len()).find(|&place| bytes[place] == 0 || is_filled(place));
    let text = &bytes[..end.unwrap_or(bytes.len())];
    let more = if end.is_none() || text.len() > LONGEST_STRING {
        "..."
    } else {
        ""
    };
    let literal = format!(
        "{:?}{more}",
        bytes_as_text(&text[..text.len().min(LONGEST_STRING)])
    );
    Some(match end {
        None if text.is_empty() => return None,
        Some(0) if is_filled(0) => unset(),
        Some(end) if is_filled(end) => Shown {
            text: format!("{literal}, with no '\\0' after it"),
            state: State::Unterminated,
        },
        Some(_) if text.ends_with(b"\n") => Shown {
            text: literal,
            state: State::EndsInLineBreak,
        },
        _ => ordinary(literal),
    })
}

fn is_character(memory: Memory, object: Object) -> bool {
    matches!(
        memory.type_of(object),
        Some(Type::Number {
            encoding: gimli::DW_ATE_signed_char,
            ..
        })
    )
}

fn is_filler(bits: u64, size: u64) -> bool {
    fillers(size).any(|filler| filler == bits)
}

fn fillers(size: u64) -> impl Iterator<Item = u64> {
    FILLERS
        .into_iter()
        .map(move |byte| u64::from_le_bytes([byte; 8]) >> (64 - 8 * size))
}

/// As one of many.
fn brief(shown: Shown) -> String {
    if matches!(shown.state, State::Unset | State::UnsetPointer) {
        "(no value)".into()
    } else {
        shown.text
    }
}

fn ordinary(text: String) -> Shown {
    Shown {
        text,
        state: State::Ordinary,
    }
}

fn unset() -> Shown {
    Shown {
        text: "(never given a value)".into(),
        state: State::Unset,
    }
}
