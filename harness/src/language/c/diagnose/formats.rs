//! The compiler's warnings about the formats of `printf` and `scanf`.

use std::sync::LazyLock;

use regex::Regex;

use super::values::Held;
use crate::language::c::syntax::{Parsed, first_line, last_line, quoted, within};
use crate::language::crash::regex;
use crate::rules::reader::parts;

/// The names of a type, the usual one first, and its conversions for `printf` and for `scanf`.
const CONVERSIONS: [(&[&str], &str, &str); 10] = [
    (&["int"], "%d", "%d"),
    (&["unsigned int"], "%u", "%u"),
    (&["short", "short int"], "%hd", "%hd"),
    (&["long", "long int"], "%ld", "%ld"),
    (&["long long", "long long int"], "%lld", "%lld"),
    (
        &["unsigned long long", "long long unsigned int"],
        "%llu",
        "%llu",
    ),
    (&["char"], "%c", "%c"),
    (&["float"], "%f", "%f"),
    (&["double"], "%f", "%lf"),
    (&["long double"], "%Lf", "%Lf"),
];

/// What a warning means, if it is a bug. `seen` are the values that its line is known to have had.
pub fn explain(message: &str, parsed: &Parsed, line: usize, seen: &[Held]) -> Option<String> {
    static MISMATCH: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"type '(?<wanted>[^']+)'.*but (?:the )?argument (?:(?<number>[0-9]+) )?has type '(?<given>[^']+)'(?: .aka '(?<real>[^']+)')?",
        )
    });
    let call = within(parsed.root()).find(|node| {
        let function = parsed.field(*node, "function");
        (function.ends_with("printf") || function.ends_with("scanf"))
            && (first_line(*node)..=last_line(*node)).contains(&line)
    })?;
    let function = parsed.field(call, "function");
    let is_reading = function.ends_with("scanf");
    let Some(found) = MISMATCH.captures(message) else {
        return miscounted(message, function, is_reading);
    };
    let arguments = parts(call.child_by_field_name("arguments")?);
    let number = found
        .name("number")
        .and_then(|number| number.as_str().parse::<usize>().ok());
    let argument = number
        .or((arguments.len() == 2).then_some(2))
        .and_then(|number| arguments.get(number.checked_sub(1)?));
    let mismatch = Mismatch {
        wanted: &found["wanted"],
        given: found
            .name("real")
            .map_or(&found["given"], |real| real.as_str())
            .trim_start_matches("const "),
        argument: argument.map(|argument| parsed.text(*argument)),
    };
    if is_reading {
        mismatch.in_reading()
    } else {
        mismatch.in_printing(seen)
    }
}

fn miscounted(message: &str, function: &str, is_reading: bool) -> Option<String> {
    let says = |signs: &[&str]| signs.iter().any(|sign| message.contains(sign));
    if says(&["expects a matching", "more '%' conversions"]) {
        Some(format!(
            "the format has more `%` conversions than `{function}` has values after it. Give one for each, and write `%%` for a percent sign."
        ))
    } else if says(&["too many arguments for format", "data argument not used"]) {
        Some(format!(
            "`{function}` is given more values than its format has conversions. Each value needs one, such as `%d`."
        ))
    } else if says(&[
        "spurious trailing",
        "unknown conversion",
        "invalid conversion",
        "incomplete format",
    ]) {
        let remedy = if is_reading {
            "It takes no precision: read with `%f` or `%lf`, never `%.2f`."
        } else {
            "To print a percent sign, write `%%`."
        };
        Some(format!(
            "the format has a `%` that `{function}` does not understand. {remedy}"
        ))
    } else {
        None
    }
}

struct Mismatch<'a> {
    wanted: &'a str,
    given: &'a str,
    argument: Option<&'a str>,
}

impl Mismatch<'_> {
    fn in_reading(&self) -> Option<String> {
        let Some(target) = self.given.strip_suffix(" *") else {
            // `&word` is the same address as `word`.
            if self.given.contains(['*', '[']) {
                return self.given.ends_with("**").then(|| {
                    format!(
                        "{} is already a pointer, so `scanf` must be given it with no `&`.",
                        self.name()
                    )
                });
            }
            let remedy = self.argument.map_or("Put `&` before it.".into(), |name| {
                format!("Write {}.", quoted(&format!("&{name}")))
            });
            return Some(format!(
                "`scanf` needs the address of {}, to store what it reads. {remedy}",
                self.name()
            ));
        };
        let (names, _, conversion) = CONVERSIONS
            .iter()
            .find(|(names, ..)| names.contains(&target))?;
        Some(format!(
            "{} is of type `{}`, but the format reads another type into it. Read it with `{conversion}`, or change its type.",
            self.name(),
            names[0]
        ))
    }

    fn in_printing(&self, seen: &[Held]) -> Option<String> {
        let name = self.name();
        if self
            .argument
            .is_some_and(|argument| argument.starts_with('&'))
            && !self.wanted.contains('*')
        {
            return Some(format!(
                "`printf` is given the address of {name}, not its value. Remove the `&`."
            ));
        }
        if self.given == "char *" && !self.wanted.contains('*') {
            return Some(format!(
                "{name} is a string, so print it with `%s`. One character is written in single quotes."
            ));
        }
        if self.wanted == "char *" && !self.given.contains(['*', '[']) {
            return Some(format!(
                "`%s` prints a string, but {name} is not one. Use `%c` for a character, or `%d` for a whole number."
            ));
        }
        if self.given.contains(['*', '[']) && !self.wanted.contains('*') {
            return Some(format!(
                "{name} is an array or a pointer, so its address is printed. Print one item, with `[ ]` or `*`."
            ));
        }
        let is_real = |kind: &str| kind.ends_with("double") || kind == "float";
        let is_too_large = |held: &Held| {
            held.shown
                .parse::<i128>()
                .is_ok_and(|value| i32::try_from(value).is_err())
        };
        // Between two kinds of whole number, only a large value comes out wrong.
        if !is_real(self.wanted) && !is_real(self.given) && !seen.iter().any(is_too_large) {
            return None;
        }
        let (names, conversion, _) = CONVERSIONS
            .iter()
            .find(|(names, ..)| names.contains(&self.given))?;
        Some(match (is_real(self.given), is_real(self.wanted)) {
            (true, false) => format!(
                "{name} is a floating-point number, but the format prints a whole number. Print it with `{conversion}`, or convert it with `(int)`."
            ),
            (false, true) => format!(
                "{name} is a whole number, but the format prints a floating-point one. Print it with `{conversion}`, or compute it as a `double`."
            ),
            _ => format!(
                "{name} is of type `{}`, so print it with `{conversion}`.",
                names[0]
            ),
        })
    }

    fn name(&self) -> String {
        self.argument
            .map_or("one of the values".into(), |argument| {
                quoted(argument.trim_start_matches('&'))
            })
    }
}
