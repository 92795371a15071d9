//! Giving files back their names. Canvas renames a resubmitted `q1.py` to `q1-1.py`, later to `q1-UUID.py`, and browsers
//! to `q1 (1).py`. These endings stack, and a name such as `day-1.txt` may also have one by right.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::mend::is_source;
use super::note::Note;
use crate::outcome::Files;

static COPY_ENDING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(.+?)(?:-[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}|-\d{1,3}| ?\(\d{1,3}\))$")
        .expect("the pattern is valid")
});

/// What the suite and the download tell of the files' true names.
pub(super) struct Expected<'a> {
    pub programs: &'a [&'a str],
    pub words: &'a [&'a str],
    pub may_be_numbered: bool,
}

/// The reason to believe that a name is the true one, weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// The LMS numbers files, and nothing speaks for the number.
    Numbered,
    /// The submission's code, or a command of the suite, uses the name.
    Mentioned,
    Program,
}

struct Copy {
    file: String,
    evidence: Evidence,
}

/// A path in its parts: `data/`, `day-1` and `.tar.gz`.
#[derive(Clone, Copy)]
struct Name<'a> {
    folder: &'a str,
    stem: &'a str,
    extension: &'a str,
}

pub(super) fn restore_names(files: &mut Files, expected: &Expected, notes: &mut Vec<Note>) {
    for (name, copies) in copies_by_name(files, expected) {
        let first = files[&copies[0].file].clone();
        let evidence = copies[0].evidence;
        let rivals = copies.iter().map(|copy| &copy.file).chain([&name]);
        let are_alike = rivals
            .filter_map(|rival| files.get(rival))
            .all(|rival| rival.bytes == first.bytes);
        // Beside a helper of the right name, a numbered one is a backup, unless the LMS made the number.
        let is_unclear = match evidence {
            Evidence::Numbered => false,
            Evidence::Mentioned => expected.may_be_numbered || !files.contains_key(&name),
            Evidence::Program => true,
        };
        let is_folder = files
            .keys()
            .any(|other| other.starts_with(&format!("{name}/")));
        for Copy { file, .. } in copies.into_iter().filter(|_| !is_folder) {
            let name = name.clone();
            if !are_alike {
                notes.extend(is_unclear.then_some(Note::RivalCopy { copy: file, name }));
            } else if evidence == Evidence::Numbered && !is_source(&name) {
                if files.insert(name.clone(), first.clone()).is_none() {
                    notes.push(Note::AlsoNamed { file, name });
                }
            } else {
                files.remove(&file);
                files.insert(name.clone(), first.clone());
                notes.push(Note::Renamed {
                    from: file,
                    to: name,
                });
            }
        }
    }
}

/// The files that seem to be copies, under their true names.
fn copies_by_name(files: &Files, expected: &Expected) -> BTreeMap<String, Vec<Copy>> {
    let mut copies: BTreeMap<String, Vec<Copy>> = BTreeMap::new();
    let mut code = None;
    for file in files.keys() {
        let names: Vec<_> = std::iter::successors(Some(Name::of(file)), Name::shortened).collect();
        let [_, .., shortest] = names[..] else {
            continue;
        };
        let code = code.get_or_insert_with(|| code_of(files, expected));
        let is_program = |name: &&Name| {
            let mut programs = expected.programs.iter();
            is_source(&name.path())
                && programs.any(|program| name.stem.eq_ignore_ascii_case(program))
        };
        let found = if let Some(name) = names.iter().find(is_program) {
            Some((*name, Evidence::Program))
        } else if let Some(name) = names.iter().find(|name| name.is_mentioned_in(code)) {
            Some((*name, Evidence::Mentioned))
        } else {
            (expected.may_be_numbered && shortest.folder.is_empty())
                .then_some((shortest, Evidence::Numbered))
        };
        if let Some((name, evidence)) = found.filter(|(name, _)| name.path() != *file) {
            let file = file.clone();
            copies
                .entry(name.path())
                .or_default()
                .push(Copy { file, evidence });
        }
    }
    copies
}

/// All the text that may name a file. A file with no extension may be a makefile or a script.
fn code_of(files: &Files, expected: &Expected) -> String {
    let is_code = |name: &str| is_source(name) || Name::of(name).extension.is_empty();
    let texts = files
        .iter()
        .filter(|(name, file)| is_code(name) && !file.bytes.contains(&0))
        .map(|(_, file)| file.text());
    let words = expected.words.iter().map(|word| Cow::from(*word));
    texts.chain(words).collect::<Vec<_>>().join("\n")
}

impl<'a> Name<'a> {
    fn of(path: &'a str) -> Self {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let dot = name
            .rfind(".tar.")
            .or(name.rfind('.'))
            .unwrap_or(name.len());
        let (stem, extension) = name.split_at(dot);
        Self {
            folder,
            stem,
            extension,
        }
    }

    fn path(&self) -> String {
        [self.folder, self.stem, self.extension].concat()
    }

    /// Without the last of its endings.
    fn shortened(&self) -> Option<Self> {
        let stem = COPY_ENDING.captures(self.stem)?.get(1)?.as_str();
        Some(Self { stem, ..*self })
    }

    fn is_mentioned_in(&self, code: &str) -> bool {
        if has_word(code, &[self.stem, self.extension].concat()) {
            return true;
        }
        if is_source(&self.path()) {
            // Imports and classes name a file without its extension, which a name with an ending cannot be.
            return self.shortened().is_none() && has_word(code, self.stem);
        }
        // A program may put the name together, as in "day-" + n + ".txt".
        self.shortened().is_some_and(|short| {
            code.match_indices(&format!("{}-", short.stem))
                .any(|(at, start)| {
                    code[..at].ends_with(['"', '\'', '/', '`'])
                        && !code[at + start.len()..].starts_with(char::is_alphanumeric)
                })
        })
    }
}

fn has_word(text: &str, word: &str) -> bool {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(is_letter) && !text[at + word.len()..].starts_with(is_letter)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::outcome::File;

    /// The names afterwards, with `?` on a copy that has a rival.
    fn restored(given: &[(&str, &str)], may_be_numbered: bool) -> String {
        let file = |(name, text): &(&str, &str)| ((*name).to_owned(), File::new(text));
        let mut files: Files = given.iter().map(file).collect();
        let expected = Expected {
            programs: &["main", "lab-1"],
            words: &[],
            may_be_numbered,
        };
        let mut notes = Vec::new();
        restore_names(&mut files, &expected, &mut notes);
        let has_rival = |name: &String| {
            notes
                .iter()
                .any(|note| matches!(note, Note::RivalCopy { copy, .. } if copy == name))
        };
        let shown = |name: &String| format!("{name}{}", if has_rival(name) { "?" } else { "" });
        files.keys().map(shown).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn endings_go_until_a_name_is_one_that_is_used() {
        let files = [
            (
                "main (1)-2.py",
                "import tools; open(f'day-{n}.txt'); open('map.csv')",
            ),
            ("lab-1-1.py", ""),
            ("tools-0a1b2c3d-1111-4222-8333-444455556666.py", ""),
            ("day-1-1.txt", "one"),
            ("day-2.txt", "two"),
            ("map-3.csv", ""),
        ];
        for may_be_numbered in [false, true] {
            assert_eq!(
                restored(&files, may_be_numbered),
                "day-1.txt day-2.txt lab-1.py main.py map.csv tools.py"
            );
        }
    }

    #[test]
    fn a_name_that_nothing_uses_changes_only_where_the_lms_numbers_files() {
        let files = [
            ("list-1.h", ""),
            ("Makefile-2", ""),
            ("a-1.txt", "1"),
            ("a-2.txt", "2"),
        ];
        assert_eq!(
            restored(&files, false),
            "Makefile-2 a-1.txt a-2.txt list-1.h"
        );
        assert_eq!(
            restored(&files, true),
            "Makefile Makefile-2 a-1.txt a-2.txt list.h"
        );
    }

    #[test]
    fn differing_copies_are_not_chosen_between() {
        assert_eq!(
            restored(&[("main.py", "1"), ("main-1.py", "2")], false),
            "main-1.py? main.py"
        );
        let helpers = [("main.py", "import a"), ("a.py", "1"), ("a-1.py", "2")];
        assert_eq!(restored(&helpers, false), "a-1.py a.py main.py");
        assert_eq!(restored(&helpers, true), "a-1.py? a.py main.py");
    }
}
