//! What the source files do, in terms that are the same for every language.

use std::collections::{HashMap, HashSet};

use super::Grammar;
use crate::outcome::{Construct, RuleFault};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub file: usize,
    /// From 0.
    pub row: usize,
}

/// A rule that is broken, and where.
pub(super) struct Breach {
    pub position: Position,
    pub fault: RuleFault,
}

/// Where a name is bound or used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scope {
    pub file: usize,
    /// An index into [`Facts::functions`].
    pub function: Option<usize>,
}

pub struct Function {
    pub name: String,
    /// Set for a method.
    pub class: Option<String>,
    /// Set where the number of parameters tells overloads apart.
    pub arity: Option<usize>,
    pub within: Scope,
}

/// A name that is called or referred to.
pub struct Use {
    pub name: String,
    /// What stands before the dot.
    pub receiver: Option<String>,
    pub called: bool,
    pub arity: Option<usize>,
    pub scope: Scope,
    pub position: Position,
}

pub struct Import {
    /// `None` where it is only known when the program runs.
    pub path: Option<String>,
    /// What the student would call it.
    pub shown: String,
    pub position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    /// It does not excuse a call: `sum = sum(prices)` calls the library.
    Variable,
    Callable,
}

pub struct Facts<'a> {
    pub grammar: &'static Grammar,
    pub own_modules: &'a [String],
    pub constructs: HashMap<Construct, Position>,
    /// Where each reserved word and operator first stands.
    pub tokens: HashMap<String, Position>,
    pub functions: Vec<Function>,
    pub classes: HashSet<String>,
    pub packages: HashSet<String>,
    pub bindings: HashMap<(Scope, String), Binding>,
    /// The attributes that the student assigns to.
    pub fields: HashSet<String>,
    /// The declared type of each variable, by file.
    pub types: HashMap<(usize, String), String>,
    pub uses: Vec<Use>,
    pub imports: Vec<Import>,
    /// The full path of each imported name, by file.
    pub aliases: HashMap<(usize, String), String>,
    /// What each file imports everything from.
    pub wildcards: HashSet<(usize, String)>,
}

impl<'a> Facts<'a> {
    pub fn new(grammar: &'static Grammar, own_modules: &'a [String]) -> Self {
        Self {
            grammar,
            own_modules,
            constructs: HashMap::new(),
            tokens: HashMap::new(),
            functions: Vec::new(),
            classes: HashSet::new(),
            packages: HashSet::new(),
            bindings: HashMap::new(),
            fields: HashSet::new(),
            types: HashMap::new(),
            uses: Vec::new(),
            imports: Vec::new(),
            aliases: HashMap::new(),
            wildcards: HashSet::new(),
        }
    }

    pub fn first(&self, construct: Construct) -> Option<Position> {
        self.constructs.get(&construct).copied()
    }

    /// Whether a dotted path leads into the student's own code.
    pub fn is_own(&self, path: &str) -> bool {
        let root = path.split('.').next().unwrap_or_default();
        let is_library = self.grammar.library_roots.contains(&root);
        let in_package = || {
            path.match_indices('.')
                .any(|(end, _)| self.packages.contains(&path[..end]))
        };
        !is_library
            && (root.is_empty() || self.own_modules.iter().any(|own| own == root) || in_package())
    }

    /// The dotted path of a use, with an imported name written out.
    pub fn path(&self, used: &Use) -> String {
        let written = used
            .receiver
            .as_ref()
            .map_or(used.name.clone(), |receiver| {
                format!("{receiver}.{}", used.name)
            });
        let (root, rest) = written.split_at(written.find('.').unwrap_or(written.len()));
        self.aliases
            .get(&(used.scope.file, root.into()))
            .map_or(written.clone(), |full| format!("{full}{rest}"))
    }

    /// A scope and those around it, from the inside out.
    pub fn outwards(&self, scope: Scope) -> impl Iterator<Item = Scope> {
        std::iter::successors(Some(scope), |scope| {
            Some(self.functions[scope.function?].within)
        })
    }
}
