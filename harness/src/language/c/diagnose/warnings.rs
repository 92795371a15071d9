//! The compiler's warnings that mean a bug, in plain words.

use std::iter::successors;
use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use super::bug::{Bug, Certainty};
use super::formats;
use super::lab::{Lab, Scene};
use crate::language::c::library::c_header;
use crate::language::c::messages::with_plain_quotes;
use crate::language::c::sources::normalised;
use crate::language::c::syntax::{
    Parsed, declared_name, enclosing_function, outwards, quoted, unbracketed, within,
};
use crate::language::crash::regex;
use crate::outcome::Location;

use Certainty::{Likely, Sure};

/// A warning's pattern and what it means, in which `$1` is the pattern's first group.
const MEANINGS: [(&str, Certainty, &str); 18] = [
    (
        r"comparison with string literal|comparison against a string literal|comparison between two arrays",
        Sure,
        "`==` and `!=` compare where two strings are stored, not their text. Use `strcmp(a, b) == 0`, or single quotes for one character.",
    ),
    (
        r"comparison between pointer and integer",
        Sure,
        "a string or a pointer is compared with a character or a number. One character is written in single quotes, as `'a'`, and a string is compared with `strcmp`.",
    ),
    (
        r"comparisons like 'X<=Y<=Z'|chained comparison",
        Sure,
        "two comparisons are chained, which does not work as it does in mathematics. Write `a < x && x < b`.",
    ),
    (
        r"empty body in an '(if|else)'|(if) statement has empty body",
        Sure,
        "a `;` straight after the `$1$2` ends it, so what follows always runs. Remove that `;`.",
    ),
    (
        r"multi-character character constant|character constant too long",
        Sure,
        "single quotes hold only one character. Text goes in double quotes, and a line break is written `'\\n'`.",
    ),
    (
        r"returns address of local variable|address of (?:local variable|stack memory).* returned|reference to (?:local variable|stack memory).* returned",
        Sure,
        "the function returns the address of one of its own variables, which no longer exists once it returns. Allocate the memory, or let the caller pass it in.",
    ),
    (
        r"'?sizeof'? on array function parameter",
        Sure,
        "`sizeof` gives the size of a pointer, since an array is passed to a function as one. Pass its length as another parameter.",
    ),
    (
        r"integer absolute value function 'abs'",
        Sure,
        "`abs` drops the fraction, since it is for whole numbers. Use `fabs` from `math.h`.",
    ),
    (
        r"(?:assignment to|initialization of) 'char' from 'char \*'|conversion (?:assigning to|initializing) 'char' ",
        Sure,
        "a string in double quotes is stored in one `char`. Write one character in single quotes, or declare an array for a string.",
    ),
    (
        r"overflow in conversion from|integer overflow in expression|overflow in expression",
        Sure,
        "a value is too large for its type. Use a wider one, such as `long long`.",
    ),
    (
        r"unsigned expression in '>= 0' is always true",
        Sure,
        "an unsigned value is never below 0, so this condition is always true. Use `int`.",
    ),
    (
        r"this '(if|else|for|while)' clause does not guard",
        Likely,
        "the `$1` controls only the one statement after it, though more are indented under it. If they all belong to it, put braces around them.",
    ),
    (
        r"suggest explicit braces to avoid ambiguous 'else'|avoid dangling else",
        Likely,
        "an `else` belongs to the nearest `if`, however it is indented. Add braces to show which `if` you mean.",
    ),
    (
        r"statement may fall through|unannotated fall-through",
        Likely,
        "a `case` has no `break`, so the program goes on into the next one. Add `break;` unless you mean that.",
    ),
    (
        r"passing argument [0-9]+ of '(\w+)' makes pointer from integer",
        Sure,
        "`$1` needs an address or a string, but is given a plain value. Pass `&` and the variable, or the whole array.",
    ),
    (
        r"passing argument [0-9]+ of '(\w+)' makes integer from pointer",
        Sure,
        "`$1` needs one value, but is given an address or a whole array. Pass one item, and write one character in single quotes.",
    ),
    (
        r"operation on '(\w+)' may be undefined|unsequenced modifications? (?:and access )?to '(\w+)'",
        Likely,
        "`$1$2` is changed and used in one expression, and the order of the two is not defined. Change it in a statement of its own.",
    ),
    (
        r"the address of '(\w+)' will always evaluate as 'true'",
        Sure,
        "`$1` alone is always true. If it is a function, call it with brackets.",
    ),
];

pub struct Warning {
    location: Location,
    /// With plain quotes, and the option that turns it on.
    message: String,
}

/// Those that are about the student's own lines.
pub fn read(lab: Lab, messages: &str) -> Vec<Warning> {
    static WARNING: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?m)^([^:|\n]+):([0-9]+):[0-9]+: warning: (.*)"));
    const MOST: usize = 50;
    let warnings = WARNING.captures_iter(messages).filter_map(|found| {
        Some(Warning {
            location: lab.line(&normalised(&found[1]), found[2].parse().ok()?)?,
            message: with_plain_quotes(&found[3]),
        })
    });
    warnings.take(MOST).collect()
}

impl Warning {
    /// `scene` is where the failure showed.
    pub fn bug(&self, lab: Lab, scene: Option<&Scene>) -> Option<Bug> {
        static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
            MEANINGS
                .iter()
                .map(|(pattern, ..)| regex(pattern))
                .collect()
        });
        let location = self.location.clone();
        let parsed = lab.project().parse(&location.file);
        if self.message.contains("[-Wformat") {
            let seen = scene
                .filter(|scene| scene.location == location)
                .map_or(&[][..], |scene| &scene.variables);
            let advice = formats::explain(&self.message, &parsed, location.line, seen)?;
            return Some(Bug::sure(location, advice));
        }
        let listed =
            PATTERNS
                .iter()
                .zip(MEANINGS)
                .find_map(|(pattern, (_, certainty, meaning))| {
                    let mut advice = String::new();
                    pattern
                        .captures(&self.message)?
                        .expand(meaning, &mut advice);
                    Some(Bug {
                        certainty,
                        ..Bug::sure(location.clone(), advice)
                    })
                });
        listed.or_else(|| self.depending_on_the_code(&parsed))
    }

    /// The variable that it says is used with no value. The compiler often only suspects that.
    pub fn unset_variable(&self) -> Option<Bug> {
        static UNSET: LazyLock<Regex> =
            LazyLock::new(|| regex(r"'([^']+)' (?:is|may be) (?:used )?uninitialized"));
        let name = &UNSET.captures(&self.message)?[1];
        let advice = format!(
            "`{name}` is used before it has been given a value. Give it a starting value where it is declared."
        );
        Some(Bug::sure(self.location.clone(), advice))
    }

    /// The warnings that right programs often get too.
    fn depending_on_the_code(&self, parsed: &Parsed) -> Option<Bug> {
        let says = |signs: &[&str]| signs.iter().any(|sign| self.message.contains(sign));
        let location = self.location.clone();
        let mut nodes = parsed.on_line(location.line);
        if says(&[
            "assignment used as truth value",
            "result of an assignment as a condition",
        ]) {
            // `while (c = getchar())` and `while (*to++ = *from++)` are meant.
            let mut conditions =
                nodes.filter_map(|node| Some(unbracketed(node.child_by_field_name("condition")?)));
            let value = conditions.find_map(|condition| condition.child_by_field_name("right"))?;
            if let Some(advice) = stores_a_comparison(parsed, value) {
                return Some(Bug::sure(location, advice));
            }
            let is_meant = matches!(
                value.kind(),
                "call_expression"
                    | "pointer_expression"
                    | "subscript_expression"
                    | "field_expression"
            ) && !location.source.contains("if");
            let advice = "the condition has `=`, which stores a value. To compare, write `==`.";
            return (!is_meant).then(|| Bug::sure(location, advice));
        }
        if says(&[
            "statement with no effect",
            "statement has no effect",
            "comparison result unused",
            "expression result unused",
        ]) {
            // `for (i; i < n; i++)` is harmless.
            let statement = nodes.find(|node| {
                node.kind() == "expression_statement" && !location.source.starts_with("for")
            })?;
            statement
                .named_child(0)
                .filter(|inner| inner.kind() != "identifier")?;
            return Some(Bug::sure(
                location,
                "a value is worked out and then thrown away. To keep it, store it with `=`.",
            ));
        }
        if says(&["implicit declaration of function"]) {
            let name = self
                .message
                .split('\'')
                .nth(1)
                .filter(|name| matches!(*name, "atof" | "strtod" | "atol" | "strtok"))?;
            let advice = format!(
                "`{name}` gives a wrong result without `#include <{}>`. Add that at the top.",
                c_header(name)?
            );
            return Some(Bug::sure(location, advice));
        }
        if says(&[
            "control reaches end of non-void",
            "does not return a value",
            "no return statement",
        ]) {
            return self.missing_return(parsed);
        }
        None
    }

    fn missing_return(&self, parsed: &Parsed) -> Option<Bug> {
        let row = self.location.line - 1;
        let end = within(parsed.root())
            .filter(|node| node.kind() == "}" && node.start_position().row == row)
            .last()?;
        let function = enclosing_function(end)?;
        let name = parsed.text(declared_name(function.child_by_field_name("declarator")?)?);
        let is_used = within(parsed.root()).any(|call| {
            parsed.field(call, "function") == name
                && outwards(call)
                    .nth(1)
                    .is_some_and(|parent| parent.kind() != "expression_statement")
        });
        // A chain of `if`s that all return may well cover every input.
        let body = function.child_by_field_name("body")?;
        let returns = within(body)
            .filter(|node| node.kind() == "return_statement")
            .count();
        let drops_own_result = within(body).any(|node| {
            node.kind() == "expression_statement"
                && node
                    .named_child(0)
                    .is_some_and(|call| parsed.field(call, "function") == name)
        });
        let advice = format!(
            "`{name}` can reach its end without a `return`, and its result is then garbage. Return a value on every path."
        );
        (is_used && (returns <= 1 || drops_own_result))
            .then(|| Bug::likely(self.location.clone(), advice))
    }
}

/// `c = getchar() != EOF`, where `value` is all that follows the `=`.
fn stores_a_comparison(parsed: &Parsed, value: Node) -> Option<String> {
    let mut leftmost = successors(Some(value), |node| node.child_by_field_name("left"));
    let comparison = leftmost.find(|node| {
        matches!(
            parsed.field(*node, "operator"),
            "==" | "!=" | "<" | ">" | "<=" | ">="
        ) && node
            .child_by_field_name("left")
            .is_some_and(|left| left.kind() == "call_expression")
    })?;
    let name = parsed.field(value.parent()?, "left");
    let [call, sign, other] =
        ["left", "operator", "right"].map(|field| parsed.field(comparison, field));
    Some(format!(
        "`{name}` is given the result of the comparison, 0 or 1, since `{sign}` is done before `=`. Add brackets: {}.",
        quoted(&format!("({name} = {call}) {sign} {other}"))
    ))
}
