//! What GCC, Clang and their linkers say when a build fails.

use std::sync::LazyLock;

use regex::Regex;

use super::library::{c_header, cpp_header};
use crate::language::crash::regex;
use crate::language::meanings::Meanings;

/// An error's pattern, and what it means. The first that fits is taken, and `$1` is its first group.
const MEANINGS: [(&str, &str); 34] = [
    (
        r"expected (?:.* or )?';' before '\)'|extraneous '\)' before ';'",
        "Look for a `)` too many on this line, or for a `for` that lacks one of its two `;`.",
    ),
    (
        r"expected (?:.* or )?';' (?:before|after|at end)|expected '=', ',', ';'|expected ';', identifier or",
        "Look for a missing `;` at the end of this line or of the line above.",
    ),
    (
        r"expected (?:declaration or statement|'\}') at end of input|^expected '\}'$|function.definition is not allowed here",
        "A `{` is never closed, so a `}` is missing at or before this line. Indenting each block shows where.",
    ),
    (
        r"expected (?:identifier or '\('|unqualified-id) before '\{'",
        "A block starts outside any function. Remove the `;` after the heading of the function, if it has one.",
    ),
    (
        r"expected (?:identifier or '\('|unqualified-id|declaration) before '(?:\}|return|if|else|for|while)'|extraneous closing brace",
        "This is outside any function. Look above it for a `}` too many, or a missing `{`.",
    ),
    (
        r"^expected '([)\]])'",
        "Check that each bracket on this line has its `$1`, and that nothing is missing between two values, such as a comma.",
    ),
    (
        r"'else' without a previous 'if'|expected '\}' before 'else'",
        "An `else` must come straight after its `if` and one statement or block. Look for a `;` after the condition of the `if`, or for missing braces.",
    ),
    (
        r#"missing terminating (["']) character"#,
        "A quotation is opened with `$1` and is not closed on the same line.",
    ),
    (
        r"stray '\\[0-9]+' in program|extended character|non-ASCII characters are not allowed|unexpected character <U",
        "This line has a character that is not part of the language, such as a curly quotation mark or a dash from a document. Type the line again.",
    ),
    (
        r"(conio|windows|process|dos)\.h'?:? (?:No such file|file not found)",
        "`$1.h` exists only on Windows. Remove that `#include`, and the calls that need it, such as `getch()` or `clrscr()`.",
    ),
    (
        r"No such file or directory|file not found",
        "Check the spelling and the capital letters of that name. If the file is your own, hand it in too.",
    ),
    (
        r"(?:undefined reference to|[Uu]ndefined symbol:?) '?(\w+_s|getch|getche|clrscr|strrev|strlwr|strupr|itoa|stricmp|strcmpi)\b",
        "`$1` is not in the standard library here, though some compilers for Windows have it. Use a standard function, or write your own.",
    ),
    (
        r"undefined reference to '?vtable for (\w+)",
        "A virtual function of `$1` is declared but has no body.",
    ),
    (
        r"(?:undefined reference to|[Uu]ndefined symbol:?) '?([\w:~]+)",
        "`$1` is used but never defined. Check its spelling and its capital letters, and that its body is in a file that you handed in.",
    ),
    (
        r"multiple definition of '([\w:]+)",
        "`$1` is defined in more than one file, or in a header that several include. Define it in one source file, and only declare it in the header (a variable with `extern`).",
    ),
    (
        r"conflicting types for '(\w+)'",
        "`$1` is declared twice in different ways. Make its prototype match its definition, and put the prototype above the first call. If the library has a `$1` too, choose another name.",
    ),
    (
        r"(?:redefinition|redeclaration|conflicting declaration) (?:of )?'([^']+)'",
        "`$1` is declared twice. To give a variable a new value, leave out its type. A header that is included twice needs an `#ifndef` guard.",
    ),
    (
        r"too (few|many) arguments to function",
        "This call has too $1 arguments. Give one for each parameter in the function's heading.",
    ),
    (
        r"lvalue required as left operand of assignment|expression is not assignable",
        "Only a variable can stand on the left of `=`. To compare two values, write `==`.",
    ),
    (
        r"assignment to expression with array type|array type .* is not assignable|invalid array assignment",
        "An array cannot be given a value with `=`. Copy a string with `strcpy`, and any other array item by item.",
    ),
    (
        r"invalid operands.*(?:binary %|operator%)",
        "`%` works only on whole numbers. Use `int` variables, or `fmod` from `math.h`.",
    ),
    (
        r"invalid operands.*(?:binary \^|operator\^)",
        "`^` does not raise to a power. Multiply, or use `pow` from `math.h`.",
    ),
    (
        r"invalid operands to binary & \(have 'char \*'",
        "A comma may be missing before the `&`.",
    ),
    (
        r"subscripted value is n",
        "`[ ]` follows something that is not an array. Check how it is declared, and its number of dimensions.",
    ),
    (
        r"array subscript is not an integer",
        "What stands between `[` and `]` must be a whole number, not a `float` or a `double`.",
    ),
    (
        r"variable-sized object may not be initialized",
        "An array whose size is a variable cannot be filled with `= {...}`. Set its items in a loop.",
    ),
    (
        r"is a pointer; did you mean to use '->'|maybe you meant to use '->'",
        "Reach a field through a pointer with `->`, not with `.`.",
    ),
    (
        r"invalid type argument of '->'|is not a pointer; did you mean to use '\.'",
        "`->` is for pointers. Reach a field of a struct itself with `.`.",
    ),
    (
        r"(?:has no member named|no member named) '(\w+)'",
        "That type has nothing called `$1`. Compare the spelling with its definition.",
    ),
    (
        r"called object (?:type )?.*is not a function|cannot be used as a function",
        "A bracket straight after a value is read as a call. To multiply, write `*`. A variable must not have the name of a function that you call.",
    ),
    (
        r"void value not ignored",
        "This uses the result of a `void` function, which returns nothing. Give the function a return type, or call it by itself.",
    ),
    (r"'(?:::)?main' must return 'int'", "Write `int main()`."),
    (
        r"(?:break|continue)'? statement not (?:with)?in",
        "This is not inside a loop. Look for a `;` straight after the heading of the loop, or for missing braces.",
    ),
    (
        r"\[-Werror",
        "This course treats the compiler's warnings as errors.",
    ),
];

/// For an error that says only what the compiler expected: the pattern of its line, and what that means.
const SLIPS: [(&str, &str); 7] = [
    (
        r"^for\s*\([^;]*(?:;[^;]*)?,[^;]*\)\s*\{?$",
        "The three parts of a `for` are parted by `;`, not by `,`, as in `for (i = 0; i < n; i++)`.",
    ),
    (
        r"^\}?\s*else\s*\(",
        "`else` takes no condition. Write `else if (...)`, or leave the condition out.",
    ),
    (
        r"^\}?\s*(elseif|elif)\b",
        "Write `else if` in place of `$1`.",
    ),
    (
        r"^(If|For|While|Switch|Else|Return)\b",
        "`$1` must be written in small letters.",
    ),
    (
        r"^(?:\}?\s*else\s+)?(if|while)\s*\([^()]*\)\s*(?:&&|\|\|)",
        "The whole condition of the `$1` needs one pair of brackets around it.",
    ),
    (
        r"^[^\x22]*[\w ]=([<>])",
        "Write `$1=`, with the `=` second.",
    ),
    (
        r"^(?:printf|scanf)\s*\(\x22[^\x22]*\x22\s*[&a-z_]",
        "A comma is missing after the closing quotation mark.",
    ),
];

/// What an error means, where its line shows that better than its words.
pub fn explain_by_line(error: &str, line: &str) -> Option<String> {
    static TABLE: LazyLock<Meanings> = LazyLock::new(|| Meanings::new(&SLIPS));
    let is_vague = error.contains("expected ");
    is_vague.then(|| TABLE.of(line))?
}

/// What an error means, for a beginner.
pub fn explain(error: &str) -> Option<String> {
    static TABLE: LazyLock<Meanings> = LazyLock::new(|| Meanings::new(&MEANINGS));
    let error = with_plain_quotes(error);
    unknown_name(&error)
        .map(explain_unknown)
        .or_else(|| TABLE.of(&error))
}

/// The name that an error says was never declared. Its quotes must be plain.
pub fn unknown_name(error: &str) -> Option<&str> {
    static UNKNOWN: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"'(\w+)' (?:undeclared|was not declared|does not name a type|is not a member of 'std')|(?:undeclared (?:identifier|function)|unknown type name|implicit declaration of function) '(\w+)'",
        )
    });
    let found = UNKNOWN.captures(error)?;
    Some(found.get(1).or(found.get(2))?.as_str())
}

fn explain_unknown(name: &str) -> String {
    match (c_header(name), cpp_header(name)) {
        (Some(header), _) => {
            format!("`{name}` needs `#include <{header}>` at the top of the file.")
        }
        (_, Some(header)) => format!(
            "If you mean the one in the C++ library, write `std::{name}`, with `#include <{header}>` at the top of the file."
        ),
        _ => format!(
            "Nothing called `{name}` is declared at this point. Check its spelling and its capital letters, and declare it before it is used. What is declared inside a loop or between braces exists only there."
        ),
    }
}

/// The names that the linker could not find, without their parameters.
pub fn undefined(messages: &str) -> Vec<String> {
    static UNDEFINED: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r#"(?m)(?:undefined reference to [`']|undefined symbol: )([^'(\[\n]+)|^ +"_?([^"(\n]+).*referenced from"#,
        )
    });
    let mut names: Vec<_> = UNDEFINED
        .captures_iter(messages)
        .filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str().to_owned()))
        .collect();
    names.dedup();
    names
}

/// Whether one of the program's own names is also declared in a header of the system.
pub fn clashes_with_library(messages: &str) -> bool {
    static CLASH: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?m)^/\S+\.h:[0-9:]+ note: previous (?:declaration|definition)"));
    CLASH.is_match(messages)
}

pub fn lacks_sanitizer(messages: &str) -> bool {
    static MISSING: LazyLock<Regex> =
        LazyLock::new(|| regex(r"cannot (?:find|open) [^\n]*(?:lasan|libasan|clang_rt\.asan)"));
    MISSING.is_match(messages)
}

/// Without the names of temporary files, which differ from run to run, and without remarks on our own options.
pub fn tidied(messages: &str) -> String {
    static TEMPORARY: LazyLock<Regex> = LazyLock::new(|| regex(r"/\S*/tmp/\S+\.o: ?"));
    let lines = messages.lines().filter(|line| {
        !line.contains("may have been intended to silence")
            && !line.contains("-Wunknown-warning-option")
    });
    lines
        .map(|line| TEMPORARY.replace_all(line, "").into_owned() + "\n")
        .collect()
}

pub fn with_plain_quotes(text: &str) -> String {
    text.replace(['‘', '’', '`'], "'")
}
