//! Steps as code: one method in which they stand in order, so that each sees the variables of those before.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::anyhow;
use tree_sitter::Node;

use super::build::Javac;
use super::classes::{self, Class};
use super::driver;
use super::errors::{self, JavacError};
use super::grammar::GRAMMAR;
use super::outline::{Outline, is_word, tokens};
use crate::outcome::{
    Cause, Evidence, Failure, File, Files, Passing, Request, StepFault, StepName, clip,
};
use crate::rules::reader::parts;

pub const CLASS: &str = "Steps$";
const CATCH: &str = "} catch (java.lang.Throwable error$) { steps$.raised(error$); }";

/// What the steps can see.
pub struct Setting<'a> {
    pub entry: &'a Outline,
    /// The class whose static members need no class's name before them.
    pub program: &'a str,
    pub classes: &'a [Class],
}

/// A step that is code, in its parts.
#[derive(Default)]
struct Code {
    imports: String,
    statements: String,
    /// The variables that its statements declare for later steps, each with the end of its declaration.
    declared: Vec<(String, usize)>,
}

/// A piece of the script. Each starts on a line of its own, so an error's line leads back to its step.
struct Piece {
    step: usize,
    text: String,
}

/// The classes of the script. `made` holds those of the program.
pub fn compile(
    javac: Javac,
    setting: &Setting,
    requests: &[Request],
    mut made: Files,
) -> Passing<Vec<Class>> {
    let pieces = pieces(setting, requests);
    let source: String = pieces
        .iter()
        .map(|piece| piece.text.clone() + "\n")
        .collect();
    made.insert(format!("{CLASS}.java"), File::new(source));
    let libraries = [&[driver::install(javac.job)?], javac.libraries].concat();
    let compiled = Javac {
        libraries: &libraries,
        ..javac
    }
    .compile(made)?;
    if let Some(script) = &compiled.made {
        return Ok(classes::read(script)?);
    }
    let errors = errors::read(&compiled.messages);
    let steps_by_line: Vec<usize> = (pieces.iter())
        .flat_map(|piece| piece.text.split('\n').map(|_| piece.step))
        .collect();
    let placed = errors
        .iter()
        .filter_map(|error| Some((*steps_by_line.get(error.line - 1)?, error)));
    match placed.min_by_key(|(step, _)| *step) {
        Some((step, error)) => Err(failure(&requests[step], error)),
        None => Err(anyhow!(
            "the steps could not be compiled: {}",
            clip(&compiled.messages)
        )
        .into()),
    }
}

fn failure(request: &Request, error: &JavacError) -> Box<Failure> {
    let details = error.details();
    let is_telling = error.symbol().is_none() && !details.is_empty() && !details.contains("Steps");
    let evidence = Evidence {
        insights: error.insights(),
        excerpt: is_telling.then_some(details),
        ..Evidence::default()
    };
    let cause = Cause::Step {
        step: StepName::of_code(request.subject()),
        fault: StepFault::DoesNotCompile {
            error: clip(&error.summary),
        },
    };
    Failure::new(cause, evidence)
}

fn pieces(setting: &Setting, requests: &[Request]) -> Vec<Piece> {
    let code = |request: &Request| {
        if request.is_code() {
            request.subject().to_owned()
        } else {
            String::new()
        }
    };
    let written: Vec<String> = requests.iter().map(code).collect();
    let variables: HashSet<String> = written.iter().flat_map(|code| variables(code)).collect();
    let codes: Vec<Code> = (written.iter())
        .map(|code| Code::read(&setting.qualified(code, &variables)))
        .collect();

    let piece = |step, text| Piece { step, text };
    let mut pieces = vec![piece(0, setting.heading(&written.join("\n")))];
    pieces.extend(
        (0..)
            .zip(&codes)
            .map(|(step, code)| piece(step, code.imports.clone())),
    );
    let opening = "public static void run(turnmark.Steps steps$) throws java.lang.Throwable {";
    pieces.push(piece(0, format!("public class {CLASS} {{ {opening}")));
    for (step, (request, code)) in requests.iter().zip(&codes).enumerate() {
        let text = match request {
            Request::Do { .. } => {
                // What later steps use cannot be inside a `try`. If that part throws, the case has failed anyway.
                let kept = code
                    .declared
                    .iter()
                    .filter(|(name, _)| is_used(name, &codes[step + 1..]));
                let end = kept.map(|(_, end)| *end).max().unwrap_or_default();
                let (lasting, rest) = code.statements.split_at(end);
                // Without the `if`, a step that ends in `throw` would make what follows unreachable.
                format!("{lasting} try {{ if (true) {{ {rest} }} steps$.done(); {CATCH}")
            }
            Request::Eval { .. } => {
                let expression = code.statements.trim_end_matches([';', ' ', '\n']);
                format!("try {{ steps$.gave({expression}\n); {CATCH}")
            }
            _ => "if (!steps$.reflect()) return;".into(),
        };
        pieces.push(piece(step, text));
    }
    pieces.push(piece(requests.len() - 1, "} }".into()));
    pieces
}

/// Whether a later step uses this variable, rather than declare another of its name.
fn is_used(name: &str, later: &[Code]) -> bool {
    let mentions = |code: &&Code| tokens(&code.statements).any(|token| token.as_str() == name);
    let next = later.iter().find(mentions);
    next.is_some_and(|code| code.declared.iter().all(|(declared, _)| declared != name))
}

impl Setting<'_> {
    /// The program's package, and imports for the usual library and for the student's classes in other packages.
    fn heading(&self, code: &str) -> String {
        let mut heading = match self.entry.package.as_str() {
            "" => String::new(),
            package => format!("package {package}; "),
        };
        heading += "import java.util.*; import java.io.*;";
        let outline = Outline::read("", code);
        let is_beside = |name| {
            self.classes
                .iter()
                .any(|class| class.name == self.entry.qualified(name))
        };
        let mut seen = HashSet::new();
        for class in self
            .classes
            .iter()
            .filter(|class| !class.name.contains('$'))
        {
            let name = class.simple_name();
            if outline.words.contains(name)
                && name != class.name
                && !is_beside(name)
                && seen.insert(name)
            {
                heading += &format!(" import {};", class.name);
            }
        }
        heading
    }

    /// Puts the program's class before its static members and inner classes. The default package cannot be imported from.
    fn qualified(&self, code: &str, variables: &HashSet<String>) -> String {
        let program = self.classes.iter().find(|class| class.name == self.program);
        let inner = |name: &str| {
            let mut own = self
                .classes
                .iter()
                .filter(|class| class.is_from(self.entry));
            own.find(|class| class.name.contains('$') && class.simple_name() == name)
        };
        let tokens: Vec<_> = tokens(code).collect();
        let mut qualified = code.to_owned();
        for (index, token) in tokens.iter().enumerate().rev() {
            let name = token.as_str();
            let is_call = tokens
                .get(index + 1)
                .is_some_and(|next| next.as_str() == "(");
            let before = &code[..token.start()].trim_end();
            if before.ends_with('.')
                || before.ends_with("::")
                || (variables.contains(name) && !is_call)
            {
                continue;
            }
            if program.is_some_and(|program| program.code.declares_static(name)) {
                qualified.insert_str(
                    token.start(),
                    &format!("{}.", self.program.replace('$', ".")),
                );
            } else if let Some(inner) = inner(name).filter(|_| is_word(name)) {
                qualified.replace_range(token.range(), &inner.name.replace('$', "."));
            }
        }
        qualified
    }
}

impl Code {
    fn read(written: &str) -> Self {
        // The last semicolon may be left out.
        let mut code = Self {
            statements: format!("{written}\n;"),
            ..Self::default()
        };
        let tree = GRAMMAR.parse(&code.statements);
        let mut imports: Vec<Range<usize>> = Vec::new();
        for statement in parts(tree.root_node()) {
            if statement.kind() == "import_declaration" {
                imports.push(statement.byte_range());
            }
            let mut named = parts(statement);
            named.retain(|part| part.kind() == "variable_declarator");
            named.extend(Some(statement).filter(|_| statement.kind().ends_with("_declaration")));
            for name in named
                .iter()
                .filter_map(|part| part.child_by_field_name("name"))
            {
                code.declared.push((
                    code.statements[name.byte_range()].to_owned(),
                    statement.end_byte(),
                ));
            }
        }
        for range in imports {
            code.imports += &code.statements[range.clone()];
            code.statements
                .replace_range(range.clone(), &" ".repeat(range.len()));
        }
        // A statement that follows a `throw`, even an empty one, does not compile.
        if tokens(written)
            .last()
            .is_some_and(|last| last.as_str() == ";")
        {
            code.statements.pop();
        }
        code
    }
}

/// Every variable and parameter that the code declares, at any depth.
fn variables(code: &str) -> Vec<String> {
    let source = format!("{code}\n;");
    let tree = GRAMMAR.parse(&source);
    let mut names = Vec::new();
    let mut pending: Vec<Node> = vec![tree.root_node()];
    while let Some(node) = pending.pop() {
        let declared = match node.kind() {
            "variable_declarator" | "formal_parameter" | "enhanced_for_statement" => {
                node.child_by_field_name("name").into_iter().collect()
            }
            "lambda_expression" => node.child_by_field_name("parameters").into_iter().collect(),
            "inferred_parameters" => parts(node),
            _ => Vec::new(),
        };
        names.extend(
            declared
                .iter()
                .map(|name| source[name.byte_range()].to_owned()),
        );
        pending.extend(parts(node));
    }
    names
}
