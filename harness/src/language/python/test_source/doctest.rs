//! Doctests: each docstring's session, with what each of its examples must show, print or raise.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use super::literal::{self, last_name};
use crate::language::crash::regex;
use crate::language::python::facts::FACTS;
use crate::language::python::grammar::GRAMMAR;
use crate::language::syntax::within;
use crate::language::test_source::{Answer, Example, Parsed, Session, children};
use crate::outcome::stem;

static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| regex(r#"(?m)\s*#\s*doctest:([^\n'"]*)$"#));
/// The options that `testmod` or `testfile` is given for the whole file.
static FILE_OPTION: LazyLock<Regex> = LazyLock::new(|| regex(r"doctest\.([A-Z_]{4,})"));

/// An example as it is written, without its prompts and its margin.
struct Written {
    code: String,
    output: Vec<String>,
}

/// What is known of the whole file.
struct Setting<'a> {
    options: Vec<&'a str>,
    /// The functions that print, or say that they will, and those that call them.
    printers: BTreeSet<&'a str>,
}

/// A file that is not Python is one session.
pub fn sessions(file: &str, source: &str) -> Vec<Session> {
    let is_module = FACTS.is_source(file);
    let parsed = Parsed::new(&GRAMMAR, if is_module { source } else { "" });
    let options = FILE_OPTION.captures_iter(&parsed.source);
    let setting = Setting {
        options: options.map(|found| found.extract::<1>().1[0]).collect(),
        printers: printers(&parsed),
    };
    let owners = within(parsed.root()).filter(|node| {
        matches!(
            node.kind(),
            "module" | "class_definition" | "function_definition"
        )
    });
    let mut texts: Vec<(String, String)> = owners
        .filter_map(|owner| {
            Some((
                name_of(&parsed, owner)?,
                literal::docstring(&parsed, owner)?,
            ))
        })
        .collect();
    texts.extend((!is_module).then(|| (String::new(), source.to_owned())));
    let sessions = texts.into_iter().map(|(name, text)| {
        let name = if name.is_empty() {
            stem(file).into()
        } else {
            name
        };
        session(name, &text, &setting)
    });
    sessions
        .filter(|session| !session.examples.is_empty())
        .collect()
}

/// With the classes around it. `None` within a function, where doctest does not look.
fn name_of(parsed: &Parsed, owner: Node) -> Option<String> {
    let mut parts = vec![parsed.field(owner, "name")];
    for outer in std::iter::successors(owner.parent(), Node::parent) {
        match outer.kind() {
            "function_definition" => return None,
            "class_definition" => parts.insert(0, parsed.field(outer, "name")),
            _ => {}
        }
    }
    Some(parts.join("."))
}

fn printers(parsed: &Parsed) -> BTreeSet<&str> {
    let functions: Vec<Node> = within(parsed.root())
        .filter(|node| matches!(node.kind(), "function_definition" | "class_definition"))
        .collect();
    let mut printers = BTreeSet::from(["write", "input"]);
    loop {
        let before = printers.len();
        for function in &functions {
            let docstring = literal::docstring(parsed, *function).unwrap_or_default();
            let prose = docstring
                .split(">>>")
                .next()
                .unwrap_or_default()
                .to_lowercase();
            if prose.contains("print") || may_print(parsed, *function, &printers) {
                printers.insert(parsed.field(*function, "name"));
            }
        }
        if printers.len() == before {
            return printers;
        }
    }
}

fn may_print(parsed: &Parsed, node: Node, printers: &BTreeSet<&str>) -> bool {
    within(node).any(|node| {
        let name = parsed.text(node);
        node.kind() == "identifier" && (printers.contains(name) || name.contains("print"))
    })
}

fn session(name: String, text: &str, setting: &Setting) -> Session {
    let mut session = Session {
        name,
        examples: Vec::new(),
        not_carried_over: Vec::new(),
    };
    let written = split(text);
    let uses_last_value = written.iter().any(|example| {
        let parsed = Parsed::new(&GRAMMAR, &example.code);
        !example.code.contains("for ") && literal::count_uses(&parsed, "_") > 0
    });
    for Written { code, output } in written {
        let mut options: BTreeSet<&str> = setting.options.iter().copied().collect();
        let directives = DIRECTIVE
            .captures_iter(&code)
            .map(|found| found.extract::<1>().1[0]);
        for word in directives.flat_map(|words| words.split([',', ' '])) {
            options.extend(word.strip_prefix('+'));
            options.retain(|option| word.strip_prefix('-') != Some(option));
        }
        let mut take = |option| options.remove(option);
        let has_ellipses = take("ELLIPSIS");
        let ignores_spacing = take("NORMALIZE_WHITESPACE");
        let ignores_detail = take("IGNORE_EXCEPTION_DETAIL");
        let parsed = Parsed::new(&GRAMMAR, &DIRECTIVE.replace_all(&code, ""));
        if take("SKIP") || children(parsed.root()).is_empty() {
            continue;
        }
        options.retain(|option| !option.starts_with("REPORT"));
        session
            .not_carried_over
            .extend(options.into_iter().map(str::to_owned));
        let mut code = parsed.source.trim_end().to_owned();
        let text = output.join("\n");
        let answer = match (raised(&output, ignores_detail), expression(&parsed)) {
            (Some(raised), _) => raised,
            (None, None) if output.is_empty() => Answer::Silence,
            (None, Some(_)) if output.is_empty() => Answer::Nothing,
            (None, None) => {
                code = as_at_the_prompt(&code, &parsed);
                Answer::Prints(text + "\n")
            }
            (None, Some(value)) if last_name(parsed.field(value, "function")) == "print" => {
                Answer::Prints(text + "\n")
            }
            (None, Some(value))
                if uses_last_value
                    || output.len() > 1
                    || !is_value(&text)
                    || may_print(&parsed, value, &setting.printers) =>
            {
                code = format!(
                    "_ = {}\nif _ is not None: print(repr(_))",
                    parsed.text(value)
                );
                Answer::Prints(text + "\n")
            }
            (None, Some(_)) => Answer::Shows(text),
        };
        session.examples.push(Example {
            code,
            answer,
            has_ellipses,
            ignores_spacing,
        });
    }
    session
}

/// The prompt shows the value of each expression in a loop too, which only the interpreter can do for us.
fn as_at_the_prompt(code: &str, parsed: &Parsed) -> String {
    let shows_values = within(parsed.root()).any(|node| {
        let value = node
            .named_child(0)
            .filter(|_| node.kind() == "expression_statement");
        value.is_some_and(|value| {
            !value.kind().ends_with("assignment") && parsed.field(value, "function") != "print"
        })
    });
    if shows_values {
        let quoted = serde_json::Value::from(format!("{code}\n"));
        format!("exec(compile({quoted}, '<example>', 'single'))")
    } else {
        code.to_owned()
    }
}

fn split(text: &str) -> Vec<Written> {
    let mut examples = Vec::new();
    let mut lines = text.lines().peekable();
    let after = |line: &str, prompt: &str| {
        let rest = line.trim_start().strip_prefix(prompt)?;
        rest.strip_prefix(' ')
            .or(rest.is_empty().then_some(""))
            .map(str::to_owned)
    };
    while let Some(line) = lines.next() {
        let Some(mut code) = after(line, ">>>") else {
            continue;
        };
        let margin = &line[..line.len() - line.trim_start().len()];
        while let Some(more) = lines.peek().and_then(|line| after(line, "...")) {
            code = format!("{code}\n{more}");
            lines.next();
        }
        let is_output = |line: &&str| {
            !line.trim().is_empty()
                && after(line, ">>>").is_none()
                && !line.trim().starts_with("```")
        };
        let mut output = Vec::new();
        while let Some(line) = lines.next_if(is_output) {
            let line = line.strip_prefix(margin).unwrap_or(line.trim_start());
            output.push(
                if line.trim() == "<BLANKLINE>" {
                    ""
                } else {
                    line
                }
                .to_owned(),
            );
        }
        examples.push(Written { code, output });
    }
    examples
}

fn raised(output: &[String], ignores_detail: bool) -> Option<Answer> {
    let (_, rest) = output
        .split_first()
        .filter(|(first, _)| first.starts_with("Traceback ("))?;
    let start = rest
        .iter()
        .position(|line| line.starts_with(char::is_alphanumeric))?;
    let text = rest[start..].join("\n");
    let (name, message) = text.split_once(':').unwrap_or((&text, ""));
    Some(Answer::Raises {
        name: last_name(name).to_owned(),
        message: (!ignores_detail).then(|| message.trim_start().to_owned()),
    })
}

/// The code's only statement, if that is an expression.
fn expression(parsed: &Parsed) -> Option<Node<'_>> {
    let [statement] = children(parsed.root())[..] else {
        return None;
    };
    let first = statement.named_child(0)?;
    let is_expression =
        statement.kind() == "expression_statement" && !first.kind().ends_with("assignment");
    let whole = if children(statement).len() == 1 {
        first
    } else {
        statement
    };
    is_expression.then_some(whole)
}

/// Whether this is how `repr` shows things, rather than words that were printed.
fn is_value(output: &str) -> bool {
    let parsed = Parsed::new(&GRAMMAR, output);
    let is_expression = !parsed.root().has_error()
        && expression(&parsed).is_some_and(|value| !matches!(value.kind(), "identifier" | "none"));
    is_expression || (output.starts_with('<') && output.ends_with('>'))
}
