//! The tests that unittest and pytest would collect, and the functions and constants around them.

use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use super::decorators::{self, Decorator};
use super::literal::{self, last_name};
use super::{needs, parameters};
use crate::language::crash::regex;
use crate::language::python::facts::FACTS;
use crate::language::python::grammar::GRAMMAR;
use crate::language::test_source::{
    Class, Classes, Definition, FoundTest, Outline, Parsed, PieceKind, children,
};
use crate::outcome::{Files, stem};

/// Classes and `if`s are looked into no deeper.
const DEEPEST: usize = 16;

/// Names that a framework looks for by itself.
static HOOK: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?i)^(?:__|pytest|collect_ignore|load_tests$|(?:async)?(?:set_?up|tear_?down)|(?:run|runTest|id|shortDescription|maxDiff|longMessage|failureException)$)",
    )
});
/// Ways of adding to the names of tests from afar.
static FAR_PARAMETERS: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"\bparams\s*=|pytest_generate_tests|pytest_make_parametrize_id|(?s:pytestmark.*parametrize)",
    )
});

/// What is known of a file until the classes of all the files have been read.
struct Module<'f> {
    file: &'f str,
    functions: Vec<Definition>,
    imports_pytest: bool,
}

struct Walk<'a> {
    outline: &'a mut Outline,
    classes: &'a mut Classes,
    file: &'a str,
    parsed: &'a Parsed,
    /// The student's code may use the functions of any other file.
    is_test_code: bool,
}

/// What one module or class holds.
#[derive(Default)]
struct Block {
    tests: Vec<Definition>,
    classes: Vec<usize>,
    is_abstract: bool,
}

#[derive(Clone, Copy)]
struct Level {
    depth: usize,
    in_class: bool,
    has_far_parameters: bool,
}

pub fn read(files: &Files) -> Outline {
    let mut outline = Outline::default();
    outline.filler = "pass";
    let mut classes = Classes::default();
    let sources: Vec<_> = Parsed::all(&GRAMMAR, files, |name| FACTS.is_source(name)).collect();
    let is_test_code = |file: &str| stem(file).to_lowercase().contains("test");
    let top = Level {
        depth: 0,
        in_class: false,
        has_far_parameters: sources
            .iter()
            .any(|(file, parsed)| is_test_code(file) && FAR_PARAMETERS.is_match(&parsed.source)),
    };
    let mut modules = Vec::new();
    for (file, parsed) in &sources {
        outline.add_file(file, parsed, |node| own_call(parsed, node));
        let packages = needs::packages(parsed);
        let imports = |package: &str| packages.iter().any(|other| other == package);
        let mut walk = Walk {
            outline: &mut outline,
            classes: &mut classes,
            file,
            parsed,
            is_test_code: is_test_code(file) || imports("unittest") || imports("pytest"),
        };
        let mut block = Block::default();
        walk.block(parsed.root(), top, &mut block);
        modules.push(Module {
            file,
            functions: block.tests,
            imports_pytest: imports("pytest"),
        });
    }
    for module in modules {
        let mut tests = collect(&module, &classes, &outline);
        // A file's classes and functions may alternate.
        tests.sort_by_key(|test| outline.pieces[test.pieces[0]].bytes.start);
        outline.tests.extend(tests);
    }
    outline
}

fn collect(module: &Module, classes: &Classes, outline: &Outline) -> Vec<FoundTest> {
    let is_test_case = |class: &Class| {
        let lineage = classes.lineage(class);
        let mut bases = lineage.iter().flat_map(|class| &class.bases);
        let is_ours = |base: &String| lineage[1..].iter().any(|class| class.name == *base);
        bases.any(|base| base == "TestCase" || (base.ends_with("TestCase") && !is_ours(base)))
    };
    let own = classes.0.iter().filter(|class| class.file == module.file);
    let own: Vec<&Class> = own.filter(|class| class.is_outermost).collect();
    let cases: Vec<&Class> = own
        .iter()
        .copied()
        .filter(|class| is_test_case(class))
        .collect();
    let is_for_unittest = !cases.is_empty() && !module.imports_pytest;
    let is_mixin = |class: &Class| {
        let mut inherited = cases.iter().flat_map(|case| classes.lineage(case));
        is_for_unittest && inherited.any(|base| base.piece == class.piece)
    };
    let runs = |class: &Class| {
        !class.is_abstract
            && (is_test_case(class) || (class.name.starts_with("Test") && !is_mixin(class)))
    };
    let place = |within| FoundTest {
        file: module.file.to_owned(),
        within,
        ..FoundTest::default()
    };

    let mut tests = Classes::loose(&module.functions, &place(Vec::new()));
    // Among unittest's classes, a function such as `test_all(values)` is a helper.
    tests.retain(|test| !is_for_unittest || !outline.is_called(test));
    let mut needs_pytest = !is_for_unittest || !tests.is_empty();
    for class in own.iter().filter(|class| runs(class)) {
        let runs_inner = |inner: &Class| !is_test_case(class) && runs(inner);
        let own = classes.tests(class, place(vec![class.name.clone()]), &runs_inner);
        needs_pytest |= !is_test_case(class) && !own.is_empty();
        tests.extend(own);
    }
    for test in &mut tests {
        test.runner = if needs_pytest { "pytest" } else { "unittest" };
    }
    tests
}

impl Walk<'_> {
    fn block(&mut self, node: Node, level: Level, block: &mut Block) {
        let deeper = Level {
            depth: level.depth + 1,
            ..level
        };
        for statement in children(node).into_iter().filter(|_| level.depth < DEEPEST) {
            let definition = statement.child_by_field_name("definition");
            let definition = definition.unwrap_or(statement);
            match definition.kind() {
                "function_definition" => self.function(statement, definition, level, block),
                "class_definition" => block
                    .classes
                    .push(self.class(statement, definition, deeper)),
                "expression_statement" => self.constant(statement, block),
                "if_statement" | "elif_clause" | "else_clause" | "try_statement" | "block" => {
                    self.block(statement, deeper, block);
                }
                _ => {}
            }
        }
    }

    fn function(&mut self, statement: Node, definition: Node, level: Level, block: &mut Block) {
        let name = self.parsed.field(definition, "name");
        let name_node = definition.child_by_field_name("name");
        let decorators = decorators::of(self.parsed, statement);
        let is_named = |wanted: &str| {
            let mut paths = decorators.iter().map(|decorator| decorator.path);
            paths.any(|path| last_name(path) == wanted)
        };
        block.is_abstract |= is_named("abstractmethod");
        if !name.starts_with("test") || is_named("fixture") {
            if decorators
                .iter()
                .all(|decorator| self.is_passive(decorator))
            {
                self.helper(statement, name_node);
            }
            return;
        }
        let variants = if level.has_far_parameters {
            Vec::new()
        } else {
            parameters::variants(self.outline, self.file, self.parsed, &decorators)
        };
        let body = self.parsed.field(definition, "body");
        block.tests.push(Definition {
            name: name.to_owned(),
            piece: self
                .outline
                .add_piece(self.file, PieceKind::Test, statement, name_node),
            details: decorators::details(self.parsed, definition, &decorators),
            variants,
            calls_overridden: body.contains(&format!(".{name}(")),
        });
    }

    /// Returns its place among the classes.
    fn class(&mut self, statement: Node, definition: Node, level: Level) -> usize {
        let parsed = self.parsed;
        let decorators = decorators::of(parsed, statement);
        let mut paths = decorators.iter().map(|decorator| decorator.path);
        let inside = Level {
            in_class: true,
            has_far_parameters: level.has_far_parameters
                || paths.any(|path| last_name(path) == "parametrize"),
            ..level
        };
        let mut block = Block::default();
        if let Some(body) = definition.child_by_field_name("body") {
            self.block(body, inside, &mut block);
        }
        let bases = definition.child_by_field_name("superclasses");
        let bases = bases.map(children).unwrap_or_default().into_iter();
        let details = decorators::details(parsed, definition, &decorators);
        let name = definition.child_by_field_name("name");
        self.classes.0.push(Class {
            file: self.file.to_owned(),
            name: parsed.field(definition, "name").to_owned(),
            piece: self
                .outline
                .add_piece(self.file, PieceKind::Class, statement, name),
            bases: bases
                .map(|base| last_name(parsed.text(base)).into())
                .collect(),
            tests: block.tests,
            inner: block.classes,
            is_outermost: !level.in_class,
            is_abstract: block.is_abstract,
            is_skipped: details.is_skipped,
            not_carried_over: details.not_carried_over,
        });
        self.classes.0.len() - 1
    }

    fn constant(&mut self, statement: Node, block: &mut Block) {
        let Some((name, value)) = literal::assignment(statement) else {
            return;
        };
        block.is_abstract |= self.parsed.text(name) == "__test__" && value.kind() == "false";
        let mut beside = [statement.prev_sibling(), statement.next_sibling()]
            .into_iter()
            .flatten();
        if beside.all(|other| other.kind() != ";") {
            self.helper(statement, Some(name));
        }
    }

    fn helper(&mut self, statement: Node, name: Option<Node>) {
        let is_hook = name.is_none_or(|name| HOOK.is_match(self.parsed.text(name)));
        if self.is_test_code && !is_hook {
            self.outline
                .add_piece(self.file, PieceKind::Helper, statement, name);
        }
    }

    /// Whether what it decorates is still used only by its name.
    fn is_passive(&self, decorator: &Decorator) -> bool {
        let has =
            |keyword| literal::keyword_argument(self.parsed, decorator.node, keyword).is_some();
        match last_name(decorator.path) {
            "fixture" => !has("autouse") && !has("name"),
            other => matches!(other, "staticmethod" | "classmethod" | "property"),
        }
    }
}

/// The name in `name()` or `self.name()`.
fn own_call<'t>(parsed: &Parsed, node: Node<'t>) -> Option<Node<'t>> {
    let called = node.child_by_field_name("function")?;
    let name = called.child_by_field_name("attribute").unwrap_or(called);
    let is_own = matches!(parsed.field(called, "object"), "" | "self" | "cls");
    // These run a file's tests only when it is started by hand.
    let mut around = std::iter::successors(node.parent(), Node::parent);
    let is_guarded = around.any(|outer| parsed.field(outer, "condition").contains("__main__"));
    (is_own && name.kind() == "identifier" && !is_guarded).then_some(name)
}
