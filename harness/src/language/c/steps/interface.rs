//! What the student's code offers to the steps.

use std::collections::HashSet;

use serde_json::json;
use tree_sitter::Node;

use crate::language::c::facts::Dialect;
use crate::language::c::library::{c_header, cpp_header};
use crate::language::c::outline::Outline;
use crate::language::c::sources::Project;
use crate::language::c::syntax::{
    Parsed, declarators, declared_name, enclosing_function, function_part, outwards, within,
};
use crate::outcome::Request;
use crate::rules::reader::parts;

pub struct Interface {
    pub entry: String,
    /// The functions, classes, fields and global variables that it declares.
    names: Vec<String>,
    /// Every name that appears in it.
    pub mentioned: HashSet<String>,
    /// The functions and variables that it gives other files.
    pub defined: HashSet<String>,
    /// The global variables and fields that are one `char`.
    pub characters: HashSet<String>,
    functions: Vec<Function>,
}

/// The answer to a step that cannot be done.
pub struct Refusal {
    pub key: &'static str,
    pub value: serde_json::Value,
}

pub struct Function {
    name: String,
    /// Such as `area(int width, int height)`.
    heading: String,
    pub parameters: Vec<Parameter>,
    /// How many arguments it needs, and whether it takes any number more.
    fewest: usize,
    is_variadic: bool,
    has_body: bool,
    is_template: bool,
}

/// A parameter's declaration, cut where a variable of a fitting type would have its name.
pub struct Parameter {
    pub name: String,
    pub before: String,
    pub after: String,
    pub passing: Passing,
}

#[derive(PartialEq)]
pub enum Passing {
    Value,
    Reference,
    /// A pointer to its first item, with the length that it was declared to have, if any.
    Array {
        length: String,
    },
}

impl Interface {
    pub fn of(project: Project, used: &[String]) -> Self {
        let mut interface = Self {
            entry: used[0].clone(),
            names: Vec::new(),
            mentioned: HashSet::new(),
            defined: HashSet::new(),
            characters: HashSet::new(),
            functions: Vec::new(),
        };
        for file in used {
            let parsed = project.parse(file);
            interface.defined.extend(Outline::of(&parsed).defined);
            let text = project.files[file].text();
            let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
            interface.mentioned.extend(words.map(str::to_owned));
            for node in within(parsed.root()) {
                interface.note(&parsed, node);
            }
        }
        interface.names.sort();
        interface.names.dedup();
        interface
    }

    /// The one function that a request with so many arguments can mean.
    pub fn callee(&self, name: &str, given: usize) -> Option<&Function> {
        let mut fitting: Vec<_> = self
            .named(name)
            .filter(|function| function.takes(given))
            .collect();
        if fitting.iter().any(|function| function.has_body) {
            fitting.retain(|function| function.has_body);
        }
        match fitting[..] {
            [only] if !only.is_template => Some(only),
            _ => None,
        }
    }

    /// What the compiler would let pass: the library's function in place of the student's, and in C spare arguments.
    pub fn refusal(&self, request: &Request, dialect: &Dialect) -> Option<Refusal> {
        let Request::Call { name, .. } = request else {
            return None;
        };
        if !dialect.is_c() {
            let is_the_librarys = c_header(name).or(cpp_header(name)).is_some();
            return (is_the_librarys && !self.mentioned.contains(name)).then(|| self.missing(name));
        }
        if !self.mentioned.contains(name) {
            return Some(self.missing(name));
        }
        self.other_parameters(request)
    }

    pub fn missing(&self, name: &str) -> Refusal {
        Refusal::new(
            "missing",
            json!(self.names_besides(name).collect::<Vec<_>>()),
        )
    }

    pub fn misspelling_of(&self, name: &str) -> Option<&str> {
        let plain = |name: &str| name.to_lowercase().replace('_', "");
        let distance = |other: &&str| strsim::osa_distance(&plain(name), &plain(other));
        let nearest = self.names_besides(name).min_by_key(distance);
        nearest.filter(|other| distance(other) <= name.len() / 4)
    }

    fn names_besides(&self, name: &str) -> impl Iterator<Item = &str> {
        let names = self.names.iter().map(String::as_str);
        names.filter(move |other| *other != name)
    }

    /// The answer to a request whose function exists, but never with that number of parameters.
    pub fn other_parameters(&self, request: &Request) -> Option<Refusal> {
        let (Request::Call { name, args } | Request::New { class: name, args }) = request else {
            return None;
        };
        if self.named(name).any(|function| function.takes(args.len())) {
            return None;
        }
        let defined = self.named(name).filter(|function| function.has_body);
        let headings: Vec<_> = defined.map(|function| &function.heading).collect();
        (!headings.is_empty()).then(|| Refusal::new("signatures", json!(headings)))
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Function> {
        let last = name.rsplit("::").next();
        let functions = self.functions.iter();
        functions.filter(move |function| Some(function.name.as_str()) == last)
    }

    fn note(&mut self, parsed: &Parsed, node: Node) {
        let is_local = || node.parent().and_then(enclosing_function).is_some();
        match node.kind() {
            "class_specifier" | "struct_specifier"
                if node.child_by_field_name("body").is_some() =>
            {
                self.names.push(parsed.field(node, "name").to_owned());
            }
            "function_definition" | "declaration" | "field_declaration" if !is_local() => {
                for declarator in declarators(node) {
                    self.declare(parsed, node, declarator);
                }
            }
            _ => {}
        }
    }

    fn declare(&mut self, parsed: &Parsed, declaration: Node, declarator: Node) {
        let Some(written) = declared_name(declarator) else {
            return;
        };
        let name = parsed.text(written).rsplit("::").next().unwrap_or_default();
        self.names.push(name.to_owned());
        let is_plain = written
            .parent()
            .is_some_and(|parent| parent == declaration || parent.kind() == "init_declarator");
        if is_plain && parsed.field(declaration, "type") == "char" {
            self.characters.insert(name.to_owned());
        }
        let Some(list) =
            function_part(declarator).and_then(|part| part.child_by_field_name("parameters"))
        else {
            return;
        };
        let mut nodes = parts(list);
        nodes.retain(|node| node.kind() != "variadic_parameter" && parsed.text(*node) != "void");
        let spaced: Vec<_> = parsed.text(list).split_whitespace().collect();
        self.functions.push(Function {
            name: name.to_owned(),
            heading: format!("{name}{}", spaced.join(" ")),
            fewest: nodes
                .iter()
                .filter(|node| !node.kind().starts_with("optional"))
                .count(),
            parameters: nodes
                .into_iter()
                .map(|node| Parameter::of(parsed, node))
                .collect(),
            is_variadic: parsed.text(list).contains("..."),
            has_body: declaration.kind() == "function_definition",
            is_template: outwards(declaration).any(|outer| outer.kind() == "template_declaration"),
        });
    }
}

impl Refusal {
    fn new(key: &'static str, value: serde_json::Value) -> Self {
        Self { key, value }
    }

    pub fn uncompiled(error: &str) -> Self {
        Self::new("uncompiled", json!(error))
    }
}

impl Function {
    fn takes(&self, given: usize) -> bool {
        self.fewest <= given && (self.is_variadic || given <= self.parameters.len())
    }
}

impl Parameter {
    fn of(parsed: &Parsed, node: Node) -> Self {
        let text = parsed.text(node);
        let declarator = node.child_by_field_name("declarator");
        let name = declarator.and_then(declared_name);
        let holder = name.and_then(|name| name.parent());
        let passing = match holder.map(|holder| (holder, holder.kind())) {
            Some((holder, "pointer_declarator" | "array_declarator")) => Passing::Array {
                length: parsed.field(holder, "size").to_owned(),
            },
            Some((_, "reference_declarator")) => Passing::Reference,
            _ => Passing::Value,
        };
        let cut = if passing == Passing::Value {
            name
        } else {
            holder
        };
        let within_text = |byte: usize| byte - node.start_byte();
        let (before, after) = match (cut, declarator) {
            (Some(cut), Some(declarator)) => (
                &text[..within_text(cut.start_byte())],
                &text[within_text(cut.end_byte())..within_text(declarator.end_byte())],
            ),
            _ => (text, ""),
        };
        Self {
            name: name.map_or("", |name| parsed.text(name)).to_owned(),
            before: before.trim().to_owned(),
            after: after.to_owned(),
            passing,
        }
    }
}
