//! Which tests a class has, counting those that it inherits and those of the classes within it.

use super::outline::FoundTest;

/// Classes within classes go no deeper. It also stops one that inherits from the class around it.
const DEEPEST: usize = 8;

/// The classes of all the files that are read together.
#[derive(Default)]
pub struct Classes(pub Vec<Class>);

#[derive(Default)]
pub struct Class {
    pub file: String,
    pub name: String,
    pub piece: usize,
    /// Without their packages.
    pub bases: Vec<String>,
    pub tests: Vec<Definition>,
    /// The places of the classes that it holds.
    pub inner: Vec<usize>,
    pub is_outermost: bool,
    /// Its tests run only in the classes that inherit them.
    pub is_abstract: bool,
    pub is_skipped: bool,
    /// What it asks, for all of its tests, that a case has no key for.
    pub not_carried_over: Vec<&'static str>,
}

/// A test as it is written.
pub struct Definition {
    pub name: String,
    pub piece: usize,
    /// All but its place and its pieces.
    pub details: FoundTest,
    /// One for each set of its parameters, where their names are certain.
    pub variants: Vec<Variant>,
    /// It runs the test that it overrides.
    pub calls_overridden: bool,
}

#[derive(Clone, Default)]
pub struct Variant {
    pub id: String,
    /// The pieces that hold its parameters.
    pub rows: Vec<usize>,
}

impl Classes {
    /// The class, then those that it inherits from, nearest first. A base in the same file beats any other of its name.
    pub fn lineage<'a>(&'a self, class: &'a Class) -> Vec<&'a Class> {
        let mut lineage: Vec<&Class> = Vec::new();
        let mut pending = vec![class];
        while let Some(class) = pending.pop() {
            if lineage.iter().any(|known| known.piece == class.piece) {
                continue;
            }
            lineage.push(class);
            pending.extend(class.bases.iter().rev().filter_map(|base| {
                let others = self.0.iter().filter(|other| other.piece != class.piece);
                let namesakes = others.filter(|other| other.name == *base);
                namesakes.min_by_key(|other| other.file != class.file)
            }));
        }
        lineage
    }

    /// The tests of `class`, whose file, path and runner are those of `place`. `runs` chooses among inner classes.
    pub fn tests(
        &self,
        class: &Class,
        mut place: FoundTest,
        runs: &dyn Fn(&Class) -> bool,
    ) -> Vec<FoundTest> {
        let lineage = self.lineage(class);
        place.is_skipped |= class.is_skipped;
        place.not_carried_over.extend(&class.not_carried_over);
        place.pieces.extend(lineage.iter().map(|class| class.piece));
        let blocks: Vec<_> = lineage.iter().map(|class| &class.tests[..]).collect();
        let mut tests = tests_in(&blocks, &place);
        let inner = lineage.iter().flat_map(|class| &class.inner);
        for class in inner.map(|&index| &self.0[index]) {
            if runs(class) && place.within.len() < DEEPEST {
                let mut place = place.clone();
                place.within.push(class.name.clone());
                tests.extend(self.tests(class, place, runs));
            }
        }
        tests
    }

    /// The tests that stand in no class.
    pub fn loose(definitions: &[Definition], place: &FoundTest) -> Vec<FoundTest> {
        tests_in(&[definitions], place)
    }
}

/// A definition in one block overrides those of its name in the later blocks.
fn tests_in(blocks: &[&[Definition]], place: &FoundTest) -> Vec<FoundTest> {
    let mut names: Vec<&str> = Vec::new();
    let mut tests = Vec::new();
    for name in blocks.iter().copied().flatten().map(|test| &test.name) {
        if names.contains(&name.as_str()) {
            continue;
        }
        names.push(name);
        let mut used: Vec<&Definition> = Vec::new();
        for block in blocks {
            if used.last().is_none_or(|last| last.calls_overridden) {
                used.extend(block.iter().rev().filter(|test| test.name == *name));
            }
        }
        let mut test = FoundTest {
            file: place.file.clone(),
            runner: place.runner,
            within: place.within.clone(),
            pieces: place.pieces.clone(),
            ..used[0].details.clone()
        };
        test.is_skipped |= place.is_skipped;
        test.not_carried_over.extend(&place.not_carried_over);
        test.pieces.extend(used.iter().map(|used| used.piece));
        tests.extend(used[0].variants.iter().map(|variant| {
            let mut test = test.clone();
            test.within.push(format!("{name}[{}]", variant.id));
            test.pieces.extend(&variant.rows);
            test
        }));
        if used[0].variants.is_empty() {
            test.within.push(name.clone());
            tests.push(test);
        }
    }
    tests
}
