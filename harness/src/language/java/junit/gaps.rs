//! Compiling tests against code that lacks something. Each part of them that does not compile becomes a *gap*, which
//! fails only the tests that reach it. Every line keeps its number.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::anyhow;
use tree_sitter::Node;

use super::super::build::Javac;
use super::super::errors::{self, JavacError};
use super::super::grammar::GRAMMAR;
use super::super::outline::Outline;
use crate::language::job::Compiled;
use crate::outcome::{File, Files, Passing};
use crate::rules::reader::parts;

/// A field that is removed breaks its users in the next round, and javac itself reports in phases.
const MOST_ROUNDS: usize = 8;
/// Packages that no student writes.
const LIBRARIES: [&str; 9] = [
    "org.junit",
    "org.mockito",
    "org.powermock",
    "org.apache",
    "net.jqwik",
    "com.google",
    "com.github.stefanbirkner",
    "com.gradescope",
    "fi.helsinki.cs.tmc",
];

pub enum Built {
    /// The classes, and the error behind each gap by its number.
    Runnable { made: Files, gaps: Vec<JavacError> },
    /// No test can do without the part that has this error.
    Broken(JavacError),
}

/// The suite's files, as far as they have been cut.
struct Cutting {
    texts: Files,
    gaps: Vec<JavacError>,
    /// Why each name is no longer declared.
    removed: HashMap<String, JavacError>,
}

struct Cut {
    range: Range<usize>,
    replacement: String,
}

/// `compiled` is what came of `sources` as they are.
pub fn build(javac: Javac, sources: &[&Outline], mut compiled: Compiled) -> Passing<Built> {
    let job = javac.job;
    let mut cutting = Cutting {
        texts: job.files.clone(),
        gaps: Vec::new(),
        removed: HashMap::new(),
    };
    let mut rounds = 0;
    loop {
        if let Some(made) = compiled.made {
            return Ok(Built::Runnable {
                made,
                gaps: cutting.gaps,
            });
        }
        let (in_tests, own): (Vec<_>, Vec<_>) = (errors::read(&compiled.messages).into_iter())
            .partition(|error| job.options.supplied.contains(&error.file));
        if !own.is_empty() {
            let messages: String = own.iter().map(|error| error.text.as_str()).collect();
            return Err(errors::failure(&messages, job.files));
        }
        let Some(first) = in_tests.first() else {
            return Err(anyhow!(
                "the tests could not be compiled: {}",
                compiled.messages.trim()
            )
            .into());
        };
        in_tests.iter().try_for_each(blame_the_suite)?;
        rounds += 1;
        if rounds > MOST_ROUNDS {
            return Ok(Built::Broken(cutting.root_of(first)));
        }
        for source in sources {
            let errors = in_tests.iter().filter(|error| error.file == source.file);
            if let Err(vital) = cutting.cut(source, errors) {
                return Ok(Built::Broken(vital));
            }
        }
        compiled = javac.compile_sources(sources, &cutting.texts)?;
    }
}

/// Fails on an error that no student's code could mend.
fn blame_the_suite(error: &JavacError) -> anyhow::Result<()> {
    let JavacError {
        file,
        line,
        summary,
        ..
    } = error;
    let package = summary.strip_prefix("package ").unwrap_or_default();
    if LIBRARIES.iter().any(|library| package.starts_with(library)) {
        return Err(anyhow!(
            "{file} needs a library: {summary}. List its jar in the suite's `classpath`"
        ));
    }
    let is_syntax = summary.ends_with(" expected")
        || [
            "illegal start",
            "reached end of file",
            "not supported in",
            "preview feature",
        ]
        .iter()
        .any(|words| summary.contains(words));
    if is_syntax {
        return Err(anyhow!(
            "{file}, line {line}, does not compile with this JDK: {summary}"
        ));
    }
    Ok(())
}

impl Cutting {
    /// Gives the first error that is in a part which cannot be cut.
    fn cut<'a>(
        &mut self,
        source: &Outline,
        errors: impl Iterator<Item = &'a JavacError>,
    ) -> Result<(), JavacError> {
        let mut text = self.texts[&source.file].text().into_owned();
        let tree = GRAMMAR.parse(&text);
        let mut cuts: Vec<Cut> = Vec::new();
        for error in errors {
            let at = offset(&text, error);
            if cuts.iter().any(|cut| cut.range.contains(&at)) {
                continue;
            }
            let root = self.root_of(error);
            let Some(cut) = member_at(tree.root_node(), at)
                .and_then(|member| self.cut_for(member, at, source, &text, &root))
            else {
                return Err(root);
            };
            cuts.retain(|inner| !cut.range.contains(&inner.range.start));
            cuts.push(cut);
        }
        cuts.sort_by_key(|cut| cut.range.start);
        for Cut { range, replacement } in cuts.into_iter().rev() {
            let breaks = "\n".repeat(text[range.clone()].matches('\n').count());
            text.replace_range(range, &(replacement + &breaks));
        }
        self.texts.insert(source.file.clone(), File::new(text));
        Ok(())
    }

    fn cut_for(
        &mut self,
        member: Node,
        at: usize,
        source: &Outline,
        text: &str,
        error: &JavacError,
    ) -> Option<Cut> {
        let gap = format!("{{ throw turnmark.Tests.gap({}); }}", self.gaps.len());
        self.gaps.push(error.clone());
        let has_code = matches!(
            member.kind(),
            "method_declaration" | "constructor_declaration"
        );
        let body = member.child_by_field_name("body").filter(|_| has_code);
        if let Some(body) = body.filter(|body| body.byte_range().contains(&at)) {
            return Some(Cut {
                range: body.byte_range(),
                replacement: gap,
            });
        }
        let annotations = annotations(member, text);
        let names = names(member, text);
        let name = names.first().copied().unwrap_or_default();
        let is_test = annotations
            .iter()
            .any(|name| name.ends_with("Test") || name.starts_with("Test"));
        let is_needed_by_junit = annotations
            .iter()
            .any(|name| !["Override", "SuppressWarnings"].contains(name));
        let replacement = match member.kind() {
            "method_declaration" if is_test && source.imports_from("org.junit.jupiter") => {
                format!("@org.junit.jupiter.api.Test void {name}() {gap}")
            }
            "method_declaration" if is_test => {
                format!("@org.junit.Test public void {name}() {gap}")
            }
            "method_declaration" if name.starts_with("test") => {
                format!("public void {name}() {gap}")
            }
            "static_initializer" | "block" | "constructor_declaration" => return None,
            _ if is_needed_by_junit
                || name == "setUp"
                || text[member.byte_range()].contains("@Test") =>
            {
                return None;
            }
            _ if name == source.chief_type() => return None,
            _ => String::new(),
        };
        self.removed
            .extend(names.iter().map(|name| ((*name).to_owned(), error.clone())));
        Some(Cut {
            range: member.byte_range(),
            replacement,
        })
    }

    /// The error that is behind this one, if this is only about something that was removed.
    fn root_of(&self, error: &JavacError) -> JavacError {
        // `box.lid.open()` is reported as a package `box`.
        let package = error
            .summary
            .strip_prefix("package ")
            .and_then(|rest| rest.split([' ', '.']).next());
        let earlier = error
            .symbol()
            .or(package)
            .and_then(|name| self.removed.get(name));
        earlier.unwrap_or(error).clone()
    }
}

fn offset(text: &str, error: &JavacError) -> usize {
    let start: usize = text
        .split_inclusive('\n')
        .take(error.line - 1)
        .map(str::len)
        .sum();
    start
        + text[start..]
            .chars()
            .take(error.column)
            .map(char::len_utf8)
            .sum::<usize>()
}

/// The import, or the innermost class or member of a named class, that holds the byte at `at`.
fn member_at(container: Node, at: usize) -> Option<Node> {
    let member = parts(container)
        .into_iter()
        .find(|part| part.byte_range().contains(&at))?;
    let body = member
        .child_by_field_name("body")
        .filter(|body| body.kind() == "class_body");
    body.and_then(|body| member_at(body, at)).or(Some(member))
}

/// The names that a member declares.
fn names<'a>(member: Node, text: &'a str) -> Vec<&'a str> {
    let mut named = parts(member);
    named.retain(|part| part.kind() == "variable_declarator");
    named.push(member);
    let names = named
        .iter()
        .filter_map(|part| part.child_by_field_name("name"));
    names.map(|name| &text[name.byte_range()]).collect()
}

/// Without their packages.
fn annotations<'a>(member: Node, text: &'a str) -> Vec<&'a str> {
    let modifiers = parts(member)
        .into_iter()
        .filter(|part| part.kind() == "modifiers");
    let names = modifiers
        .flat_map(parts)
        .filter_map(|annotation| annotation.child_by_field_name("name"));
    names
        .filter_map(|name| text[name.byte_range()].rsplit('.').next())
        .collect()
}
