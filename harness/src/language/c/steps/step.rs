//! One request as code.

use anyhow::{Result, ensure};
use tree_sitter::Node;

use super::arguments::{Style, arguments};
use super::interface::Interface;
use crate::language::c::facts::Dialect;
use crate::language::c::syntax::{Parsed, declarators, declared_name};
use crate::outcome::Request;
use crate::rules::reader::parts;

#[derive(Default)]
pub struct Step {
    /// What cannot stand inside a function: `#include`s and the definitions of functions.
    pub outside: String,
    pub statements: String,
    /// The variables and types that later steps can use.
    pub declared: Vec<String>,
}

pub struct Writer<'a> {
    pub dialect: &'a Dialect,
    pub interface: &'a Interface,
    /// The variable that holds what the latest `new` made.
    pub object: Option<String>,
}

/// The names that a request mentions.
pub fn names(request: &Request) -> Vec<String> {
    let words = request
        .subject()
        .split(|c: char| !c.is_alphanumeric() && c != '_');
    words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

impl Writer<'_> {
    pub fn write(&mut self, index: usize, request: &Request) -> Result<Step> {
        let dialect = self.dialect;
        let callee = self
            .interface
            .callee(request.subject(), request.args().len());
        let parameters = callee.map_or(&[][..], |function| &function.parameters);
        let given = arguments(
            dialect,
            request.args(),
            parameters,
            &format!("turnmark_{index}"),
        );
        let mut step = Step::default();
        let code = match request {
            Request::Do { code } => return Ok(self.statements(code)),
            Request::Eval { code } => self.sending(code.trim().trim_end_matches(';')),
            Request::Get { name } => self.sending(&self.member(name)),
            Request::Call { name, .. } => {
                self.sending(&format!("{}({})", self.member(name), given.list))
            }
            Request::Set { name, value } => {
                let is_character = self.interface.characters.contains(name);
                let receiver = if is_character { "char" } else { "" };
                self.assigning(
                    &self.member(name),
                    &Style { dialect, receiver }.literal(value),
                )
            }
            Request::New { class, args } => {
                ensure!(
                    !dialect.is_c(),
                    "C has no classes, so a step cannot use `new`. Make the struct with `do`"
                );
                let object = format!("turnmark_object_{index}");
                step.declared.push(object.clone());
                self.object = Some(object.clone());
                if args.is_empty() {
                    format!("{class} {object};")
                } else {
                    format!("{class} {object}({});", given.list)
                }
            }
        };
        step.statements = given.declarations + &code;
        Ok(step)
    }

    fn member(&self, name: &str) -> String {
        match &self.object {
            Some(object) => format!("{object}.{name}"),
            None => name.to_owned(),
        }
    }

    /// The line break ends any comment that the expression has.
    fn sending(&self, expression: &str) -> String {
        if self.dialect.is_c() {
            format!("TURNMARK_SEND({expression}\n)")
        } else {
            format!("({expression}\n), turnmark::Sender();")
        }
    }

    /// Copying lets C set an array or a struct too.
    fn assigning(&self, variable: &str, literal: &str) -> String {
        if !self.dialect.is_c() {
            return format!("{variable} = {literal};");
        }
        format!(
            "{{ __typeof__({variable}) turnmark_value = {literal}; \
             __builtin_memcpy(&{variable}, &turnmark_value, sizeof {variable}); }}"
        )
    }

    fn statements(&self, code: &str) -> Step {
        let code = format!("{code}\n;");
        let parsed = Parsed::new(self.dialect.grammar, &code);
        let mut step = Step::default();
        let mut start = 0;
        for item in parts(parsed.root()) {
            if belongs_outside(item) {
                step.statements += &code[start..item.start_byte()];
                step.outside += &format!("{}\n;\n", parsed.text(item));
                start = item.end_byte();
            } else if !item.kind().ends_with("_statement") {
                let names = declarators(item).into_iter().filter_map(declared_name);
                let mut names: Vec<_> = names.map(|name| parsed.text(name)).collect();
                // With no plain name, as in `auto [a, b] = ...` or `using std::swap`, any of its words may be one.
                if names.is_empty() {
                    names.extend(
                        parsed
                            .text(item)
                            .split(|c: char| !c.is_alphanumeric() && c != '_'),
                    );
                }
                step.declared.extend(names.into_iter().map(str::to_owned));
            }
        }
        step.statements += &code[start..];
        step
    }
}

fn belongs_outside(item: Node) -> bool {
    let is_definition = matches!(
        item.kind(),
        "function_definition"
            | "template_declaration"
            | "class_specifier"
            | "struct_specifier"
            | "type_definition"
    );
    item.kind() == "preproc_include" || (is_definition && !item.has_error())
}
