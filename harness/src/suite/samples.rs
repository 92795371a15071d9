//! `samples/*.toml`: submissions with known outcomes, most of them small edits of a right one.

use std::path::PathBuf;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::diagnostic::{Diagnostic, Source};
use super::model::Suite;
use super::paths::{SAMPLES, has_extension, inner_name, listing};
use crate::outcome::{File, Files};

pub struct Sample {
    pub name: String,
    pub folder: PathBuf,
    /// The ids of exactly the questions in which it loses marks; none for a right sample.
    pub fails: Vec<String>,
    edits: Vec<Edit>,
    source: Arc<Source>,
    index: usize,
}

/// A file of samples, in the suite's `samples` folder.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SamplesFile {
    /// The folder that this file's samples start from.
    path: Option<String>,
    /// The samples.
    sample: Vec<SampleTable>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SampleTable {
    /// The habit or mistake that it shows.
    name: String,
    /// The folder that it starts from, if not the file's.
    path: Option<String>,
    /// The ids of exactly the questions in which it loses marks. A right sample has none.
    #[serde(default)]
    fails: Vec<String>,
    /// Changes to the folder's files, made in order.
    #[serde(default)]
    edits: Vec<Edit>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Edit {
    /// The file to change.
    file: String,
    /// Text that occurs in it exactly once.
    find: Option<String>,
    /// What takes the place of `find`.
    replace: Option<String>,
    /// The whole of a new file.
    text: Option<String>,
    /// A new path for the file.
    move_to: Option<String>,
}

pub fn samples(suite: &Suite) -> Result<Vec<Sample>, Diagnostic> {
    let folder = suite.folder.join(SAMPLES);
    let entries = if folder.is_dir() {
        listing(&folder)?
    } else {
        Vec::new()
    };
    let mut samples = Vec::new();
    for path in entries.iter().filter(|path| has_extension(path, "toml")) {
        let source = Arc::new(Source::read(path)?);
        let file: SamplesFile = source.parse()?;
        for (index, table) in file.sample.into_iter().enumerate() {
            let fault =
                |key: &str, title: String| source.fault(&format!("sample.{index}.{key}"), title);
            let start = table
                .path
                .or(file.path.clone())
                .ok_or_else(|| fault("name", "this sample has no `path`".into()))?;
            if let Some(id) = table
                .fails
                .iter()
                .find(|id| suite.questions.iter().all(|question| question.id != **id))
            {
                let ids: Vec<_> = suite
                    .questions
                    .iter()
                    .map(|question| question.id.as_str())
                    .collect();
                return Err(fault("fails", format!("there is no question `{id}`"))
                    .advise(format!("the ids are {}", ids.join(", "))));
            }
            samples.push(Sample {
                name: table.name,
                folder: folder.join(start),
                fails: table.fails,
                edits: table.edits,
                source: source.clone(),
                index,
            });
        }
    }
    Ok(samples)
}

impl Sample {
    /// Turns the files of its folder into the sample.
    pub fn edit(&self, files: &mut Files) -> Result<(), Diagnostic> {
        self.edits.iter().enumerate().try_for_each(|(index, edit)| {
            edit.apply(files).map_err(|why| {
                self.source
                    .fault(&format!("sample.{}.edits.{index}", self.index), why)
            })
        })
    }
}

impl Edit {
    fn apply(&self, files: &mut Files) -> Result<(), String> {
        let name = inner_name(&self.file)?;
        let old = files
            .remove(&name)
            .ok_or_else(|| format!("the sample has no file {name}"));
        let (name, new) = match (&self.find, &self.replace, &self.text, &self.move_to) {
            (Some(find), Some(replace), None, None) => {
                let old = old?;
                let text = old.text().replace("\r\n", "\n");
                match text.matches(find.as_str()).count() {
                    1 => (
                        name,
                        File {
                            executable: old.executable,
                            ..File::new(text.replace(find, replace))
                        },
                    ),
                    count => {
                        return Err(format!(
                            "`find` must occur once in {name}, but occurs {count} times"
                        ));
                    }
                }
            }
            (None, None, Some(text), None) => (name, File::new(text)),
            (None, None, None, Some(target)) => (inner_name(target)?, old?),
            _ => return Err("an edit has `find` with `replace`, or `text`, or `move_to`".into()),
        };
        files.insert(name, new);
        Ok(())
    }
}
