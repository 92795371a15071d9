//! The generated file: the student's code, then one function that does the steps in turn.

use std::collections::BTreeSet;

use anyhow::Result;
use serde_json::json;

use super::arguments::string;
use super::errors::line_marker;
use super::interface::{Interface, Refusal};
use super::records::{Record, describe, records};
use super::step::{Step, Writer, names};
use crate::language::c::compiler::Driver;
use crate::language::c::facts::Dialect;
use crate::language::c::library::{c_header, cpp_header};
use crate::language::c::runtime::{ANSWERS_HEADER, Part, SHAPES_HEADER, VALUES_HEADER};
use crate::language::c::sources::Project;
use crate::language::job::words;
use crate::outcome::Request;

/// C would otherwise call a function that does not exist, or pass a number for a pointer.
const STRICT_CALLS: &str = "#pragma GCC diagnostic error \"-Wimplicit-function-declaration\"
#pragma GCC diagnostic error \"-Wint-conversion\"";
const OUR_LINES: &str = "\n#line 1 \"turnmark\"\n";

pub struct Script<'a> {
    dialect: &'a Dialect,
    interface: &'a Interface,
    requests: &'a [Request],
    after_main: bool,
    steps: Vec<Step>,
    /// The answer to the request after the last of `steps`.
    refusal: Option<Refusal>,
    /// The steps that reach a private field.
    private: BTreeSet<usize>,
    records: Vec<Record>,
    /// It leaves out structs and `operator<<`, which may be what does not compile or link.
    is_simplified: bool,
}

impl<'a> Script<'a> {
    pub fn new(
        project: Project<'a>,
        interface: &'a Interface,
        requests: &'a [Request],
        after_main: bool,
    ) -> Result<Self> {
        let dialect = project.dialect;
        let mut writer = Writer {
            dialect,
            interface,
            object: None,
        };
        let mut steps = Vec::new();
        let mut refusal = None;
        for (index, request) in requests.iter().enumerate() {
            // A `do` may have declared what a later step names.
            let is_after_code = requests[..index].iter().any(Request::is_code);
            refusal = interface
                .refusal(request, dialect)
                .filter(|_| !is_after_code);
            if refusal.is_some() {
                break;
            }
            steps.push(writer.write(index, request)?);
        }
        Ok(Self {
            dialect,
            interface,
            requests,
            after_main,
            steps,
            refusal,
            private: BTreeSet::new(),
            records: if dialect.is_c() {
                records(project, &interface.entry)
            } else {
                Vec::new()
            },
            is_simplified: false,
        })
    }

    /// How many steps it does.
    pub fn length(&self) -> usize {
        self.steps.len()
    }

    pub fn stop_at(&mut self, step: usize, refusal: Refusal) {
        self.steps.truncate(step);
        self.refusal = Some(refusal);
    }

    /// False if that changes nothing.
    pub fn reach_private(&mut self, steps: impl Iterator<Item = usize>) -> bool {
        let before = self.private.len();
        self.private.extend(steps);
        self.private.len() > before
    }

    /// False if that changes nothing.
    pub fn simplify(&mut self) -> bool {
        self.records.clear();
        !std::mem::replace(&mut self.is_simplified, true)
    }

    pub fn driver(&self) -> Driver {
        let mut driver = Driver {
            name: format!(".turnmark-steps.{}", self.dialect.facts.extensions[0]),
            source: String::new(),
            flags: Vec::new(),
            parts: vec![Part::ANSWERS, Part::SPARE_MAIN],
        };
        let student = format!("#include \"{}\"\n", self.interface.entry);
        let run = format!(
            "turnmark_run(turnmark_steps, {})",
            u8::from(self.after_main)
        );
        let headers = self.headers();
        let outside = self.outside();
        if self.dialect.is_c() {
            let (records, body) = (describe(&self.records), self.c_body());
            driver.parts.push(Part::SHAPES);
            // The library's headers come late, so that they cannot clash with a name that is only the student's.
            driver.source = format!(
                "{ANSWERS_HEADER}{SHAPES_HEADER}{student}{headers}{records}{STRICT_CALLS}{outside}{OUR_LINES}\
                 static void turnmark_steps(void) {{ turnmark_start(); {body} }}\n\
                 __attribute__((constructor)) static void turnmark_main(void) {{ {run}; }}\n"
            );
            return driver;
        }
        let body = self.cpp_body();
        driver.source = format!(
            "{ANSWERS_HEADER}{VALUES_HEADER}{headers}{student}{outside}{OUR_LINES}\
             static void turnmark_steps() {{ turnmark::start(); {body} }}\n\
             static const bool turnmark_main = ({run}, true);\n"
        );
        driver.flags = words(&["-w"]);
        driver
            .flags
            .extend((!self.private.is_empty()).then(|| "-fno-access-control".into()));
        driver.flags.extend(
            self.is_simplified
                .then(|| "-DTURNMARK_SHOWS_NOTHING".into()),
        );
        driver
    }

    /// The library's headers that the steps need.
    fn headers(&self) -> String {
        let is_cpp = !self.dialect.is_c();
        let requests = &self.requests[..self.length()];
        let code = requests.iter().filter(|request| request.is_code());
        let mut headers = BTreeSet::new();
        for name in code.flat_map(names) {
            let header = c_header(&name).or(cpp_header(&name).filter(|_| is_cpp));
            let has_own_truth =
                header == Some("stdbool.h") && self.interface.mentioned.contains(&name);
            headers.extend(
                header.filter(|_| !has_own_truth && !self.interface.defined.contains(&name)),
            );
        }
        let has_vector = self
            .steps
            .iter()
            .any(|step| step.statements.contains("std::vector"));
        headers.extend(has_vector.then_some("vector"));
        headers
            .iter()
            .map(|header| format!("#include <{header}>\n"))
            .collect()
    }

    fn outside(&self) -> String {
        let steps = self.steps.iter().enumerate();
        steps
            .map(|(index, step)| line_marker(index) + &step.outside)
            .collect()
    }

    /// Each step opens a block, so that a later one may declare a name again.
    fn c_body(&self) -> String {
        let steps: String = (0..self.length())
            .map(|index| format!("{{ {} ", self.answered(index)))
            .collect();
        steps + &self.refused() + &"}".repeat(self.length())
    }

    /// It is written from the last step back, since what a step declares must outlast those after it.
    fn cpp_body(&self) -> String {
        const RAISED: &str = "turnmark::raised(); turnmark_end();";
        let mut rest = self.refused();
        let mut needed = BTreeSet::new();
        for (index, step) in self.steps.iter().enumerate().rev() {
            let answered = self.answered(index);
            rest = if step.declared.is_empty() {
                format!("try {{ {answered} }} catch (...) {{ {RAISED} }} {rest}")
            } else if step
                .declared
                .iter()
                .any(|name| needed.contains(name.as_str()))
            {
                format!("try {{ {answered} {{ {rest} }} }} catch (...) {{ {RAISED} }}")
            } else {
                // The steps go on even if its constructor throws.
                let go_on = format!("turnmark_after_{index}");
                format!(
                    "auto {go_on} = [&] {{ {rest} }}; try {{ {answered} {go_on}(); }} catch (...) {{ {RAISED} {go_on}(); }}"
                )
            };
            needed.extend(
                step.statements
                    .split(|c: char| !c.is_alphanumeric() && c != '_'),
            );
        }
        rest
    }

    fn answered(&self, index: usize) -> String {
        let privacy = if self.private.contains(&index) {
            answer("private", &json!(true))
        } else {
            String::new()
        };
        let (marker, code) = (line_marker(index), &self.steps[index].statements);
        format!("turnmark_begin();{marker}{code}\n{privacy} turnmark_end();{OUR_LINES}")
    }

    fn refused(&self) -> String {
        self.refusal.as_ref().map_or(String::new(), |refusal| {
            format!(
                "turnmark_begin(); {} turnmark_end();",
                answer(refusal.key, &refusal.value)
            )
        })
    }
}

fn answer(key: &str, value: &serde_json::Value) -> String {
    format!(
        "turnmark_key(\"{key}\"); turnmark_json({});",
        string(&value.to_string())
    )
}
