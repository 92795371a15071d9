//! The tests in some files, and the pieces of source that can be cut out of them.

use std::collections::BTreeMap;
use std::ops::Range;

use tree_sitter::Node;

use super::syntax::{Parsed, children};
use crate::language::syntax::within;
use crate::outcome::{Marks, Visibility, stem};

#[derive(Default)]
pub struct Outline {
    /// In the order of the source.
    pub tests: Vec<FoundTest>,
    pub(in crate::language) pieces: Vec<Piece>,
    pub(super) texts: BTreeMap<String, Text>,
    /// What must stand in a block that has lost all of its statements.
    pub(in crate::language) filler: &'static str,
}

#[derive(Clone, Debug, Default)]
pub struct FoundTest {
    pub file: String,
    /// The parts of a case's `test` after the file.
    pub within: Vec<String>,
    /// The simplest runner that can run all the tests of its file.
    pub runner: &'static str,
    /// What the test calls itself for people.
    pub title: Option<String>,
    pub number: Option<String>,
    pub weight: Option<Marks>,
    pub visibility: Option<Visibility>,
    /// What its author wants students to read in place of its failure.
    pub hint: Option<String>,
    /// Its source says never to run it.
    pub is_skipped: bool,
    /// It becomes tests of other names as its file is loaded.
    pub is_template: bool,
    /// What it asks for that a case has no key for.
    pub not_carried_over: Vec<&'static str>,
    /// Its definitions, its parameters, and the classes that it is in or inherits from.
    pub pieces: Vec<usize>,
}

/// What a case's `test` names: one test, or all those of a function, a class or a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TestName<'a> {
    pub file: &'a str,
    pub within: &'a [String],
}

pub struct Piece {
    pub file: String,
    pub name: String,
    pub kind: PieceKind,
    pub bytes: Range<usize>,
    /// Where its own name is written.
    name_at: Option<usize>,
    /// The block that it stands in, and how many things stand there.
    pub block: Range<usize>,
    pub block_length: usize,
}

#[derive(PartialEq, Eq)]
pub enum PieceKind {
    File,
    Class,
    Test,
    /// A function or a constant that nothing uses without naming it.
    Helper,
    /// One set of a test's parameters, and what must take its place to keep the names of the others.
    Row {
        stand_in: String,
    },
}

/// What a file says outside its pieces as well as in them.
#[derive(Default)]
pub(super) struct Text {
    pub source: String,
    /// The names in its code and its strings.
    pub words: Vec<Range<usize>>,
    /// The names of what its code calls that could be its own tests.
    pub calls: Vec<Range<usize>>,
    pub comments: Vec<Range<usize>>,
}

impl TestName<'_> {
    /// Whether a case with this name runs all of the test that is `within` the same file.
    pub fn covers(&self, within: &[String]) -> bool {
        let is_same = |(named, part): (&String, &String)| {
            let rest = part.strip_prefix(named);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('['))
        };
        self.within.len() <= within.len() && self.within.iter().zip(within).all(is_same)
    }
}

impl FoundTest {
    pub fn name(&self) -> TestName<'_> {
        TestName {
            file: &self.file,
            within: &self.within,
        }
    }

    pub fn is_public(&self) -> bool {
        self.visibility
            .is_none_or(|given| given == Visibility::Public)
    }

    /// Takes on a visibility as Gradescope spells it. What it does not plainly show is kept from students.
    pub(in crate::language) fn show_as_gradescope(&mut self, written: &str) {
        self.visibility = Some(if written.eq_ignore_ascii_case("visible") {
            Visibility::Public
        } else {
            Visibility::Private
        });
    }
}

impl Outline {
    /// The tests that a case with this name runs, wholly or with some of their parameters.
    pub fn named(&self, name: TestName) -> Vec<&FoundTest> {
        let own = || self.tests.iter().filter(|test| test.file == name.file);
        let overlaps = |name: TestName, test: &FoundTest| {
            name.covers(&test.within) || test.name().covers(name.within)
        };
        let exact: Vec<_> = own().filter(|test| overlaps(name, test)).collect();
        if !exact.is_empty() {
            return exact;
        }
        // Some runners let a name leave out the classes around a test, or add the one that is named as the file is.
        let within = match name.within {
            [class, rest @ ..] if class == stem(name.file) => rest,
            all => all,
        };
        let name = TestName { within, ..name };
        let is_meant = |test: &&FoundTest| {
            overlaps(name, test)
                || (0..test.within.len()).any(|start| name.covers(&test.within[start..]))
        };
        own().filter(is_meant).collect()
    }

    /// Whether the code of its own file calls it.
    pub(in crate::language) fn is_called(&self, test: &FoundTest) -> bool {
        let text = &self.texts[&test.file];
        let mut called = text.calls.iter().map(|name| &text.source[name.clone()]);
        called.any(|name| test.within.last().is_some_and(|own| own == name))
    }

    /// `called` gives the name in a call that could be of one of the file's own tests.
    pub(in crate::language) fn add_file(
        &mut self,
        file: &str,
        parsed: &Parsed,
        called: impl for<'t> Fn(Node<'t>) -> Option<Node<'t>>,
    ) {
        let mut text = Text {
            source: parsed.source.clone(),
            ..Text::default()
        };
        for node in within(parsed.root()) {
            text.calls
                .extend(called(node).map(|name| name.byte_range()));
            if node.kind().ends_with("comment") {
                text.comments.push(node.byte_range());
            } else if node.kind().ends_with("identifier") {
                text.words.push(node.byte_range());
            } else if node.kind().ends_with("string_fragment") || node.kind() == "string_content" {
                text.words
                    .extend(words(parsed.text(node), node.start_byte()));
            }
        }
        self.texts.insert(file.to_owned(), text);
        self.pieces.push(Piece {
            file: file.to_owned(),
            name: stem(file).to_owned(),
            kind: PieceKind::File,
            bytes: 0..parsed.source.len(),
            name_at: None,
            block: 0..0,
            block_length: 0,
        });
    }

    /// Adds `node`, which defines `name`, and returns its place among the pieces.
    pub(in crate::language) fn add_piece(
        &mut self,
        file: &str,
        kind: PieceKind,
        node: Node,
        name: Option<Node>,
    ) -> usize {
        let block = node.parent().unwrap_or(node);
        let comma = node.next_sibling().filter(|next| next.kind() == ",");
        let source = &self.texts[file].source;
        self.pieces.push(Piece {
            file: file.to_owned(),
            name: name.map_or("", |name| &source[name.byte_range()]).into(),
            bytes: node.start_byte()..comma.unwrap_or(node).end_byte(),
            name_at: name.map(|name| name.start_byte()),
            block: block.byte_range(),
            block_length: children(block).len(),
            kind,
        });
        self.pieces.len() - 1
    }
}

impl Piece {
    /// Where it is given a name that only its users have reason to repeat.
    pub(super) fn declaration(&self) -> Option<usize> {
        self.name_at.filter(|_| self.kind != PieceKind::Test)
    }
}

/// Where the words of `text` are, given that it starts at `offset`.
fn words(text: &str, offset: usize) -> impl Iterator<Item = Range<usize>> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let runs = text
        .as_bytes()
        .chunk_by(move |left, right| is_in_word(left) == is_in_word(right));
    let mut end = offset;
    runs.filter_map(move |run| {
        end += run.len();
        is_in_word(&run[0]).then_some(end - run.len()..end)
    })
}
