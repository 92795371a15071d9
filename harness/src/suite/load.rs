//! Finding a suite's files, and reading them in order.

use std::path::{Path, PathBuf};

use super::diagnostic::{Diagnostic, Source};
use super::model::{Question, Reference, Suite};
use super::paths::{
    SAMPLES, STARTER, is_question, is_question_file, is_suite_file, listing, name_of, real_paths,
};
use super::reader::{Blanks, Reader};
use super::redaction::Redactions;
use super::secrecy::{self, Written};
use super::{plain, question, suite_file};
use crate::outcome::Marks;

impl Suite {
    /// `path` is a suite's folder, one question file, or a plain folder of `.in` files.
    pub fn load(path: &Path) -> Result<Self, Diagnostic> {
        Self::load_with(path, Blanks::Refused, Source::read)
    }

    /// As [`Self::load`], but a step may still lack the value that `record` will give it.
    pub fn load_unrecorded(path: &Path) -> Result<Self, Diagnostic> {
        Self::load_with(path, Blanks::Accepted, Source::read)
    }

    /// The one question in `file`, as it would be if the file held `text`.
    pub fn load_draft(file: &Path, text: &str) -> Result<Self, Diagnostic> {
        Self::load_with(file, Blanks::Accepted, |path| Ok(Source::draft(path, text)))
    }

    fn load_with(
        path: &Path,
        blanks: Blanks,
        read_question_file: impl Fn(&Path) -> Result<Source, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let is_one_question = is_question_file(path);
        let parent = path
            .parent()
            .filter(|parent| *parent != Path::new(""))
            .unwrap_or(Path::new("."));
        let given_folder = if path.is_file() { parent } else { path };
        let entries = listing(given_folder)?;
        let folder = std::path::absolute(given_folder)
            .map_err(|error| Diagnostic::new(error.to_string()))?;
        let suite_path = entries.iter().find(|entry| is_suite_file(entry));
        let all_questions: Vec<&Path> = entries
            .iter()
            .map(PathBuf::as_path)
            .filter(|entry| is_question(entry))
            .collect();
        let is_plain = !is_one_question
            && match suite_path {
                Some(_) => all_questions.is_empty() && plain::has_inputs(&entries),
                None => all_questions.is_empty() || plain::has_inputs(&entries),
            };

        let source = suite_path.map_or_else(|| Ok(Source::default()), |file| Source::read(file))?;
        let file = suite_file::read(&source)?;
        let reference = file.reference.clone().map(|table| Reference {
            build: table.build.map(|argv| argv.0),
            path: folder.join(table.path),
        });
        let built_reference = reference.iter().find(|reference| reference.build.is_some());
        let mut reader = Reader::new(
            &folder,
            built_reference.map(|reference| reference.path.clone()),
            blanks,
        );
        let mut questions: Vec<Question> = Vec::new();
        let mut withheld = Marks::default();
        let mut redactions = Redactions::default();
        if is_plain {
            questions.push(plain::read(given_folder, &file, &source, &mut reader)?);
        } else {
            reader
                .own_paths
                .extend(all_questions.iter().map(|path| path.to_path_buf()));
            let chosen = if is_one_question {
                &[path][..]
            } else {
                &all_questions
            };
            let mut all: Vec<Written> = Vec::new();
            for path in chosen {
                let written = read_question_file(path)?;
                let read = question::read(&written, &file, &source, &mut reader)?;
                let id = &read.question.id;
                if all.iter().any(|other| other.question.id == *id) {
                    return Err(written.fault("id", format!("two questions have the id `{id}`")));
                }
                withheld = withheld + read.withheld;
                all.push(Written {
                    question: read.question,
                    source: written,
                });
            }
            if is_one_question && secrecy::could_leak(&all[0].question) {
                let others = all_questions
                    .iter()
                    .filter(|other| other.file_name() != path.file_name());
                // A mistake in another question does not stop this one from running.
                all.extend(others.filter_map(|other| {
                    let written = Source::read(other).ok()?;
                    let read = question::read(&written, &file, &source, &mut reader).ok()?;
                    Some(Written {
                        question: read.question,
                        source: written,
                    })
                }));
            }
            redactions = secrecy::redactions(&all)?;
            for Written { mut question, .. } in all.into_iter().take(chosen.len()) {
                secrecy::apply(&redactions, &mut question);
                questions.push(question);
            }
        }
        if questions.is_empty() {
            let title = format!("{} has no questions", given_folder.display());
            return Err(Diagnostic::new(title)
                .advise("each other *.toml file beside suite.toml is a question"));
        }

        let mut own_paths = reader.own_paths;
        own_paths.extend(suite_path.cloned());
        own_paths.extend(reference.iter().map(|reference| reference.path.clone()));
        if !is_plain || suite_path.is_some() {
            own_paths.extend([SAMPLES, STARTER].map(|name| folder.join(name)));
        }
        own_paths.sort();
        own_paths.dedup();
        Ok(Self {
            manual: suite_file::manual(&file, &source)?,
            late: suite_file::late(&file, &source)?,
            title: file.title.unwrap_or_else(|| name_of(&folder)),
            release: file.release.map(|moment| moment.0.timestamp()),
            due: file.due.map(|moment| moment.0),
            own_paths: real_paths(&own_paths),
            reference,
            questions,
            withheld,
            redactions,
            folder,
        })
    }
}
