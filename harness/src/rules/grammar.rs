//! What source rules and mutants need to know of one language.

use tree_sitter::{Node, Parser, Tree};

use super::facts::{Facts, Use};
use super::reader::{Descend, Reader};
use crate::outcome::{Construct, ImportVerb};

pub struct Grammar {
    pub syntax: fn() -> tree_sitter::Language,
    /// Notes the facts at one node.
    pub visit: fn(&mut Reader, Node) -> Descend,
    /// The constructs that a reserved word of the same name opens.
    pub keywords: &'static [Construct],
    /// Its other constructs, which `visit` notes.
    pub shapes: &'static [Construct],
    pub import_verb: ImportVerb,
    /// Whether `allow_imports` need not list this path.
    pub is_free_import: fn(&Facts, &str) -> bool,
    /// First parts of a path that are the library's, even where the student has a folder of that name.
    pub library_roots: &'static [&'static str],
    pub reach: Reach,
    /// Whether what stands before the dot is certainly not the student's. It is given the receiver, and its class if declared.
    pub is_foreign_receiver: fn(&Facts, &Use, Receiver) -> bool,
    /// For mutants: a statement that does nothing, and conditions that always and never hold.
    pub nothing: &'static str,
    pub conditions: [&'static str; 2],
}

/// What a bare name, with no dot before it, can call besides what its own file defines or imports.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// The functions of modules from which everything is imported.
    Imports,
    /// Methods and classes.
    Members,
    /// The functions of every file.
    AllFunctions,
}

#[derive(Clone, Copy)]
pub struct Receiver<'a> {
    pub written: &'a str,
    /// Its declared type, or else as it is written.
    pub class: &'a str,
}

impl Grammar {
    pub fn parse(&self, source: &str) -> Tree {
        let mut parser = Parser::new();
        parser
            .set_language(&(self.syntax)())
            .expect("the grammars are built with the parser");
        parser
            .parse(source, None)
            .expect("nothing cancels the parser")
    }

    pub fn has(&self, construct: Construct) -> bool {
        construct == Construct::Recursion
            || self.keywords.contains(&construct)
            || self.shapes.contains(&construct)
    }
}

/// For languages in which a module is a value: the receiver is one that the file imports.
pub fn is_imported_receiver(facts: &Facts, used: &Use, receiver: Receiver) -> bool {
    let key = (used.scope.file, receiver.written.to_owned());
    let mut imports = facts.imports.iter();
    facts.aliases.contains_key(&key) || imports.any(|import| import.shown == receiver.written)
}
