//! Cutting the tests that are not public out of a suite's files, with whatever only they use.
//!
//! First all that may belong to such a test is taken out. Then whatever the rest still names is put back, until
//! nothing changes.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use super::blank;
use super::outline::{FoundTest, Outline, Piece, PieceKind, TestName, Text};
use super::reader::TestReader;
use crate::outcome::{File, Files};

pub struct Secrets<'a> {
    /// The files of all the cases.
    pub files: &'a Files,
    /// Those that a public case is given.
    pub shown: &'a BTreeSet<&'a str>,
    pub public: &'a [TestName<'a>],
    pub secret: &'a [TestName<'a>],
}

/// A secret test whose source a public case could still read.
pub struct Exposure {
    /// Its place in [`Secrets::secret`].
    pub index: usize,
    pub leak: Leak,
}

pub enum Leak {
    /// The source does not define it, so there is no telling what to cut.
    NotFound {
        nearest: Option<String>,
    },
    RunByPublicCase,
    CalledByPublicTest,
    /// Its parameters cannot be told from a public case's.
    SharedParameters,
}

/// Each file that changes, as public cases may see it. `None` is a file of which they see nothing.
pub fn withhold(
    reader: &dyn TestReader,
    secrets: &Secrets,
) -> Result<BTreeMap<String, Option<File>>, Exposure> {
    let outline = reader.outline(secrets.files);
    let mut cut = Cut::of_suspects(&outline, secrets);
    cut.add_helpers();
    let suspects = cut.pieces.clone();
    cut.restore_what_is_named(secrets.shown);
    for (index, name) in secrets.secret.iter().enumerate() {
        if let Some(leak) = cut.leak(*name, secrets, &suspects) {
            return Err(Exposure { index, leak });
        }
    }
    let changed: BTreeSet<&String> = cut.cut_pieces().map(|piece| &piece.file).collect();
    let version = |file: &String| (file.clone(), cut.apply(file, &secrets.files[file]));
    Ok(changed.into_iter().map(version).collect())
}

struct Cut<'a> {
    outline: &'a Outline,
    pieces: BTreeSet<usize>,
}

/// A name, where a file has it.
struct Mention<'a> {
    file: &'a str,
    at: usize,
    name: &'a str,
}

impl<'a> Cut<'a> {
    fn of_suspects(outline: &'a Outline, secrets: &Secrets) -> Self {
        let pieces_of = |names: &[TestName]| -> BTreeSet<usize> {
            let tests = names.iter().flat_map(|name| outline.named(*name));
            tests.flat_map(|test| test.pieces.clone()).collect()
        };
        let needed = pieces_of(secrets.public);
        let mut pieces = pieces_of(secrets.secret);
        let mut touched: BTreeSet<&str> = secrets.secret.iter().map(|name| name.file).collect();
        touched.extend(pieces.iter().map(|&index| &*outline.pieces[index].file));
        // A public test that the source does not show could be made from any part of its file.
        let unread = secrets.public.iter();
        let unread = unread.filter(|name| outline.named(**name).is_empty());
        let unread: BTreeSet<&str> = unread.map(|name| name.file).collect();
        for (index, piece) in outline.pieces.iter().enumerate() {
            let file = piece.file.as_str();
            let is_suspect = match piece.kind {
                PieceKind::File => {
                    let is_public = secrets.public.iter().any(|name| name.file == file);
                    !secrets.shown.contains(file) || (touched.contains(file) && !is_public)
                }
                // So is a test that no case names yet, since it may be meant to be hidden.
                PieceKind::Test | PieceKind::Row { .. } => {
                    pieces.contains(&index) || (touched.contains(file) && !unread.contains(file))
                }
                PieceKind::Class => pieces.contains(&index) && !unread.contains(file),
                PieceKind::Helper => false,
            };
            if is_suspect && !needed.contains(&index) {
                pieces.insert(index);
            } else {
                pieces.remove(&index);
            }
        }
        Self { outline, pieces }
    }

    fn add_helpers(&mut self) {
        loop {
            let named = self.mentions(|text| &text.words, Side::Cut);
            let named: HashSet<&str> = named.iter().map(|mention| mention.name).collect();
            let before = self.pieces.len();
            let pieces = self.outline.pieces.iter().enumerate();
            let helpers = pieces.filter(|(_, piece)| {
                piece.kind == PieceKind::Helper && named.contains(piece.name.as_str())
            });
            self.pieces.extend(helpers.map(|(index, _)| index));
            if self.pieces.len() == before {
                return;
            }
        }
    }

    fn restore_what_is_named(&mut self, shown: &BTreeSet<&str>) {
        let all = &self.outline.pieces;
        loop {
            let named = self.mentions(|text| &text.words, Side::Kept);
            let named: HashSet<&str> = named.iter().map(|mention| mention.name).collect();
            let calls = self.mentions(|text| &text.calls, Side::Kept);
            let is_called = |test: &Piece| {
                let is_unique = || all.iter().filter(|other| other.name == test.name).count() == 1;
                calls.iter().any(|call| {
                    call.name == test.name
                        && call.file == test.file
                        && (test.block.contains(&call.at) || is_unique())
                })
            };
            let before = self.pieces.len();
            self.pieces.retain(|&index| {
                let piece = &all[index];
                match piece.kind {
                    PieceKind::File if !shown.contains(piece.file.as_str()) => true,
                    PieceKind::Row { .. } => true,
                    PieceKind::Test => !is_called(piece),
                    _ => !named.contains(piece.name.as_str()),
                }
            });
            if self.pieces.len() == before {
                return;
            }
        }
    }

    fn mentions(&self, kind: fn(&Text) -> &[Range<usize>], side: Side) -> Vec<Mention<'a>> {
        let mut mentions = Vec::new();
        for (file, text) in &self.outline.texts {
            let mut sides = vec![Side::Kept; text.source.len()];
            for piece in self.cut_pieces().filter(|piece| piece.file == *file) {
                sides[piece.bytes.clone()].fill(Side::Cut);
            }
            let own = self.outline.pieces.iter();
            let own = own.filter(|piece| piece.file == *file);
            let declared: HashSet<usize> = own.filter_map(Piece::declaration).collect();
            let found = kind(text).iter().filter(|word| {
                sides.get(word.start) == Some(&side) && !declared.contains(&word.start)
            });
            mentions.extend(found.map(|word| Mention {
                file,
                at: word.start,
                name: &text.source[word.clone()],
            }));
        }
        mentions
    }

    fn leak(&self, name: TestName, secrets: &Secrets, suspects: &BTreeSet<usize>) -> Option<Leak> {
        // A test that is run twice, with different settings, is as public as its public case.
        if secrets.public.contains(&name) {
            return None;
        }
        let tests = self.outline.named(name);
        if tests.is_empty() {
            let nearest = self.nearest(name);
            return (!self.drops(name.file)).then_some(Leak::NotFound { nearest });
        }
        let sharers = |test: &FoundTest| -> Vec<&TestName> {
            let runs = |public: &&TestName| {
                let mut run = self.outline.named(**public).into_iter();
                run.any(|other| other.name() == test.name())
            };
            secrets.public.iter().filter(runs).collect()
        };
        let is_partly_public = |test: &&FoundTest| {
            let mut sharers = sharers(test).into_iter();
            sharers.any(|public| test.name().covers(public.within) && public.within != test.within)
        };
        let was_restored = |index: &usize| {
            self.outline.pieces[*index].kind == PieceKind::Test
                && suspects.contains(index)
                && !self.pieces.contains(index)
        };
        if tests.iter().any(is_partly_public) {
            Some(Leak::SharedParameters)
        } else if tests.iter().all(|test| !sharers(test).is_empty()) {
            Some(Leak::RunByPublicCase)
        } else {
            let mut pieces = tests.iter().flat_map(|test| &test.pieces);
            pieces.any(was_restored).then_some(Leak::CalledByPublicTest)
        }
    }

    fn nearest(&self, name: TestName) -> Option<String> {
        let wanted = name.within.join("::");
        let own = self.outline.tests.iter();
        own.filter(|test| test.file == name.file)
            .map(|test| test.within.join("::"))
            .min_by_key(|other| strsim::levenshtein(other, &wanted))
    }

    fn drops(&self, file: &str) -> bool {
        self.cut_pieces()
            .any(|piece| piece.kind == PieceKind::File && piece.file == file)
    }

    fn cut_pieces(&self) -> impl Iterator<Item = &'a Piece> {
        self.pieces.iter().map(|&index| &self.outline.pieces[index])
    }

    fn apply(&self, name: &str, file: &File) -> Option<File> {
        let own = self.cut_pieces().filter(|piece| piece.file == name);
        let text = &self.outline.texts[name];
        (!self.drops(name)).then(|| blank::without(file, text, own.collect(), self.outline.filler))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Kept,
    Cut,
}
