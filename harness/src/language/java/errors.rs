//! Reading javac's errors, and saying what the common ones mean.

use std::sync::LazyLock;

use regex::Regex;

use crate::language::compiler::compile_failure;
use crate::language::crash::regex;
use crate::language::meanings::Meanings;
use crate::outcome::{Cause, Failure, Files, Insight, clip};

/// An error's summary, as a regex, and what to tell a beginner. The first that matches is used.
const ADVICE: [(&str, &str); 41] = [
    (
        r"^';' expected",
        "A statement must end with a semicolon. Look at the end of this line.",
    ),
    (
        r"^'(\)|\])' (or ',' )?expected",
        "A bracket on this line is not closed, or a `+` or a comma is missing before the `^`.",
    ),
    (
        r"^reached end of file while parsing",
        "A closing brace `}` is missing. Indent your code to see which `{` has no partner.",
    ),
    (
        r"^class, interface, (or enum|enum, or record) expected",
        "This line is outside every class. There may be a `}` too many before it.",
    ),
    (
        r"^unclosed string literal",
        "A string on this line has no closing quotation mark.",
    ),
    (
        r"^unclosed character literal",
        "Single quotes hold one character. Put text in double quotes.",
    ),
    (
        r"^illegal character: '\\u201[89cd]'",
        "This line has a curly quotation mark, as a word processor makes. Type a straight one in its place.",
    ),
    (
        r"^'else' without 'if'",
        "Look for a `;` straight after the condition of the `if`, or for several statements under it with no braces.",
    ),
    (
        r"^invalid method declaration; return type required",
        "A method needs a return type, or `void`. A constructor must have exactly its class's name.",
    ),
    (
        r"^cannot find symbol: (class|variable) (Scanner|Random|ArrayList|List|Arrays|HashMap|Map|HashSet|Set|LinkedList|Collections)\b",
        "Add `import java.util.$2;` at the top of the file.",
    ),
    (
        r"^cannot find symbol: class (File|FileReader|FileWriter|BufferedReader|InputStreamReader|PrintWriter|IOException|FileNotFoundException)\b",
        "Add `import java.io.$1;` at the top of the file.",
    ),
    (
        r"^cannot find symbol: class string\b",
        "Write `String`, with a capital S.",
    ),
    (
        r"^package system does not exist",
        "Write `System`, with a capital S.",
    ),
    (
        r"^cannot find symbol: variable length \(in String\)",
        "A string's length is a method: write `length()`.",
    ),
    (
        r"^cannot find symbol: method (length|size)\(\) \(in .*\[\]\)",
        "An array's length is written `length`, with no brackets.",
    ),
    (
        r"^cannot find symbol: (variable length|method length\(\)) \(in (Array)?List",
        "A list's length is written `size()`.",
    ),
    (
        r"^cannot find symbol: method (\S+\)) \(in (.*)\)$",
        "`$2` has no method `$1`. Check its spelling, its capital letters and its parameters.",
    ),
    (
        r"^cannot find symbol: method (\S+\))",
        "There is no method `$1` here. Check its spelling, its capital letters and its parameters.",
    ),
    (
        r"^cannot find symbol: variable (\S+) \(in (.*)\)$",
        "`$2` has no field `$1`. Check its spelling. If it is a method, it needs brackets.",
    ),
    (
        r"^cannot find symbol: variable (\S+)",
        "Nothing named `$1` is declared here. Check its spelling. A variable exists only inside the braces or the loop in which it is declared.",
    ),
    (
        r"^cannot find symbol: class (\S+)",
        "There is no class `$1` here. Check its spelling, that you handed it in, and its package or import.",
    ),
    (
        r"^variable (\S+) might not have been initialized",
        "Give `$1` a value where you declare it: some path reaches this line without giving it one.",
    ),
    (
        r"^variable (\S+) is already defined",
        "`$1` is declared twice. To give it a new value, leave out the type.",
    ),
    (
        r"^package ([A-Z]\w*) does not exist",
        "There is no class `$1` here. Check its spelling, that you handed it in, and its package or import.",
    ),
    (
        r"^type (\S+) does not take parameters",
        "`$1` is used as a generic type here, so it needs a type parameter, as in `class $1<T>`.",
    ),
    (
        r"^duplicate class: (\S+)",
        "`$1` is declared in two files. If it came with the exercise, leave it in its own file and delete your copy.",
    ),
    (
        r"^missing return statement",
        "Some path through this method reaches its end with no `return`.",
    ),
    (
        r"^unreachable statement",
        "This line can never run: it follows a `return`, a `break` or a loop that does not end.",
    ),
    (
        r"^incompatible types: possible lossy conversion from (\w+) to (\w+)",
        "A value of type `$1` may not fit in `$2`. Change the variable's type, or convert the value with `($2)`.",
    ),
    (
        r"^incompatible types: (int|double|char|String) cannot be converted to boolean",
        "A condition must be true or false. To compare, write `==` or `equals`; one `=` assigns.",
    ),
    (
        r"^incompatible types: String cannot be converted to (int|double)",
        "This is text where a number is needed. `Integer.parseInt` and `Double.parseDouble` convert it.",
    ),
    (
        r"^incompatible types: unexpected return value",
        "This method is declared `void`. To return a value, give the method that value's type.",
    ),
    (
        r"^incompatible types: (\S+) cannot be converted to (\S+)",
        "This gives a value of type `$1` where `$2` is needed.",
    ),
    (
        r"^'void' type not allowed here",
        "This uses the result of a method that is declared `void`. That method must return a value.",
    ),
    (
        r"^non-static (method|variable) (\w+)(\S*) cannot be referenced from a static context",
        "`$2` belongs to an object, and there is none here. Make it `static`, or use it through an object.",
    ),
    (
        r"^unreported exception (\w+)",
        "Catch it with `try` and `catch`, or add `throws $1` to this method.",
    ),
    (
        r"^(method|constructor) (\w+) in \w+ \S+ cannot be applied to given types",
        "The arguments do not match the parameters of `$2`. Compare `required` with `found`.",
    ),
    (
        r"^(\S+) is not abstract and does not override abstract method (\S+)",
        "`$1` needs a public method `$2`, with exactly that name and those parameters.",
    ),
    (
        r"^(\S+) has private access in (\S+)",
        "`$1` is private, so only code inside `$2` can use it.",
    ),
    (
        r"^(int|double|char|boolean|long) cannot be dereferenced",
        "A value of type `$1` has no methods. Compare it with `==`.",
    ),
    (
        r"^array required, but (String|(Array)?List\S*) found",
        "Square brackets are for arrays. Use `charAt` on a string, and `get` on a list.",
    ),
];

#[derive(Clone)]
pub struct JavacError {
    pub file: String,
    pub line: usize,
    /// In characters, from 0.
    pub column: usize,
    /// Its first line, with the name that could not be found.
    pub summary: String,
    /// All that javac printed for it.
    pub text: String,
}

pub fn read(messages: &str) -> Vec<JavacError> {
    static HEADING: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?m)^(?:\.[/\\])?(.+\.java):([0-9]+): error: ([^\r\n]*)"));
    let headings: Vec<_> = HEADING.captures_iter(messages).collect();
    let starts = headings.iter().map(|heading| heading.get_match().start());
    let ends = starts.skip(1).chain([messages.len()]);
    let errors = headings.iter().zip(ends).map(|(heading, end)| {
        let text = &messages[heading.get_match().start()..end];
        let caret = text.lines().find(|line| line.trim() == "^");
        JavacError {
            file: heading[1].replace('\\', "/"),
            line: heading[2].parse().unwrap_or_default(),
            column: caret.and_then(|line| line.find('^')).unwrap_or_default(),
            summary: summary(&heading[3], text),
            text: text.to_owned(),
        }
    });
    errors.collect()
}

/// Why the student's `files` do not compile.
pub fn failure(messages: &str, files: &Files) -> Box<Failure> {
    let mut failure = compile_failure(messages, files);
    if let Some(first) = read(messages).first() {
        failure.evidence.insights = first.insights();
        failure.cause = Cause::CompileError {
            error: clip(&first.summary),
        };
    }
    failure
}

pub fn advice(summary: &str) -> Option<String> {
    static TABLE: LazyLock<Meanings> = LazyLock::new(|| Meanings::new(&ADVICE));
    TABLE.of(summary)
}

impl JavacError {
    pub fn insights(&self) -> Vec<Insight> {
        advice(&self.summary)
            .map(Insight::Advice)
            .into_iter()
            .collect()
    }

    /// The name that could not be found.
    pub fn symbol(&self) -> Option<&str> {
        detail(&self.text, "symbol:")?.split([' ', '(']).nth(1)
    }

    /// What javac says below the line that it quotes.
    pub fn details(&self) -> String {
        let below = self.text.lines().skip(3);
        let indented: Vec<_> = below.filter(|line| line.starts_with("  ")).collect();
        indented.join("\n")
    }
}

fn summary(heading: &str, text: &str) -> String {
    let heading = heading.trim_end_matches([';', '.']);
    let Some(symbol) = detail(text, "symbol:") else {
        return heading.to_owned();
    };
    // A class is also the location of what is merely written inside it, so it counts only before a dot.
    let quoted = text.lines().nth(1).unwrap_or_default();
    let column = text.lines().nth(2).and_then(|line| line.find('^'));
    let is_after_dot = column.and_then(|column| quoted.chars().nth(column)) == Some('.');
    match detail(text, "location:").filter(|_| is_after_dot) {
        Some(location) => {
            let owner = location.rsplit(' ').next().unwrap_or_default();
            format!("{heading}: {symbol} (in {owner})")
        }
        None => format!("{heading}: {symbol}"),
    }
}

fn detail<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let mut below = text.lines().skip(3);
    below.find_map(|line| Some(line.trim().strip_prefix(label)?.trim()))
}
