//! Finding a suite's files, reading them in order, and sharing out the marks.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::case::{Place, Reader};
use super::diagnostic::Source;
use super::file::{QuestionFile, Settings, SuiteFile};
use super::{Diagnostic, Manual, Question, Reference, Suite, plain};
use crate::outcome::Marks;

/// The folder of a suite whose files students start from.
pub const STARTER: &str = "starter";
const FORMAT: u32 = 1;
/// Other tools' files, which may lie beside a suite in a student's own project.
const NOT_QUESTIONS: [&str; 6] = [
    "suite",
    "cargo",
    "pyproject",
    "ruff",
    "rustfmt",
    "rust-toolchain",
];

impl Suite {
    /// `path` is a suite's folder, one question file, or a plain folder of `.in` files.
    pub fn load(path: &Path) -> Result<Self, Diagnostic> {
        Self::load_with(path, Source::read)
    }

    /// The one question in `file`, as it would be if the file held `text`.
    pub fn load_draft(file: &Path, text: &str) -> Result<Self, Diagnostic> {
        Self::load_with(file, |path| Ok(Source::draft(path, text)))
    }

    fn load_with(
        path: &Path,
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
        let suite_file = entries.iter().find(|entry| {
            entry
                .file_name()
                .is_some_and(|name| name.eq_ignore_ascii_case("suite.toml"))
        });
        let question_files: Vec<&Path> = match is_one_question {
            true => vec![path],
            false => entries
                .iter()
                .map(PathBuf::as_path)
                .filter(|entry| is_question(entry))
                .collect(),
        };
        if suite_file.is_none()
            && !is_one_question
            && (question_files.is_empty() || plain::has_inputs(&entries))
        {
            return plain::load(given_folder, folder);
        }

        let source = suite_file.map_or_else(|| Ok(Source::default()), |file| Source::read(file))?;
        let file = read_suite_file(&source)?;
        let mut own_paths: Vec<_> = entries
            .iter()
            .filter(|entry| is_question(entry))
            .chain(suite_file)
            .cloned()
            .collect();
        own_paths.extend(["samples", STARTER].map(|name| folder.join(name)));
        let mut reader = Reader {
            folder: &folder,
            suite: &source,
            own_paths,
            support: HashMap::new(),
        };
        let (mut questions, mut withheld) = (Vec::<Question>::new(), Marks::default());
        for path in question_files {
            let source = read_question_file(path)?;
            let (question, left_out) = read_question(&source, &file, &mut reader)?;
            if questions.iter().any(|other| other.id == question.id) {
                return Err(
                    source.fault("id", format!("two questions have the id `{}`", question.id))
                );
            }
            withheld = withheld + left_out;
            questions.push(question);
        }
        if questions.is_empty() {
            let title = format!("{} has no questions", given_folder.display());
            return Err(Diagnostic::new(title)
                .advise("each other *.toml file beside suite.toml is a question"));
        }

        let mut own_paths = reader.own_paths;
        let reference = file.reference.map(|table| Reference {
            build: table.build.map(|argv| argv.0),
            path: folder.join(table.path),
        });
        own_paths.extend(reference.iter().map(|reference| reference.path.clone()));
        own_paths.sort();
        own_paths.dedup();
        Ok(Self {
            title: file.title.unwrap_or_else(|| name_of(&folder)),
            release: file.release.map(|moment| moment.0),
            manual: file
                .manual
                .into_iter()
                .map(|table| Manual {
                    name: table.name,
                    marks: table.marks.0,
                })
                .collect(),
            own_paths: own_paths
                .iter()
                .filter_map(|path| path.canonicalize().ok())
                .collect(),
            reference,
            questions,
            withheld,
            folder,
        })
    }
}

/// Whether a SUITE argument names just one question.
pub fn is_question_file(path: &Path) -> bool {
    path.is_file() && !path.ends_with("suite.toml")
}

fn read_suite_file(source: &Source) -> Result<SuiteFile, Diagnostic> {
    // A later format may have keys that we do not know, so its number is read first.
    let table: toml::Table = source.parse()?;
    if table
        .get("format")
        .and_then(toml::Value::as_integer)
        .is_some_and(|format| format != i64::from(FORMAT))
    {
        return Err(source
            .fault(
                "format",
                format!("this turnmark reads format {FORMAT} only"),
            )
            .advise("install a newer turnmark"));
    }
    if table.contains_key("case") {
        return Err(source
            .fault("case", "suite.toml holds no cases")
            .advise("move them to a question file beside it, such as 1.toml"));
    }
    let file: SuiteFile = source.parse()?;
    let mut names = HashSet::new();
    match file
        .manual
        .iter()
        .position(|part| !names.insert(part.name.to_lowercase()))
    {
        Some(index) => Err(source.fault(
            &format!("manual.{index}.name"),
            "two manual parts have this name",
        )),
        None => Ok(file),
    }
}

/// Also gives the worth of the cases that were left out of this copy.
fn read_question(
    source: &Source,
    suite: &SuiteFile,
    reader: &mut Reader<'_>,
) -> Result<(Question, Marks), Diagnostic> {
    let file: QuestionFile = source.parse()?;
    let withheld_weight = file.withheld_weight.map(|weight| weight.0);
    if file.case.is_empty() && withheld_weight.is_none() {
        return Err(source
            .fault("", "this question has no case")
            .advise("add a [[case]] with a `name` and a `dialogue` or `stdout`"));
    }
    let settings = Settings::from(&file).within(&Settings::from(suite));
    let (mut cases, mut names) = (Vec::new(), HashSet::new());
    for (index, table) in file.case.iter().enumerate() {
        let place = Place {
            question: source,
            index,
        };
        if table.name.trim().is_empty() {
            return Err(place.fault("name", "a case needs a name"));
        }
        if !names.insert(&table.name) {
            return Err(place.fault(
                "name",
                format!("two cases of this question are named \"{}\"", table.name),
            ));
        }
        cases.push(reader.case(table, &settings, place)?);
    }

    let withheld_weight = withheld_weight.unwrap_or_default();
    let total_weight = withheld_weight + cases.iter().map(|case| case.weight).sum();
    let counted = Marks::whole(cases.iter().filter(|case| !case.weight.is_zero()).count());
    let marks = file.marks.map_or(counted, |marks| marks.0);
    if total_weight.is_zero() && !marks.is_zero() {
        return Err(source.fault(
            "marks",
            "nobody can earn these marks, because every case has weight 0",
        ));
    }
    for case in &mut cases {
        case.worth = marks.share(case.weight, total_weight);
    }
    let id = file.id.unwrap_or_else(|| {
        source
            .path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    });
    let explore = suite
        .explore
        .clone()
        .into_iter()
        .chain(file.explore)
        .collect();
    Ok((
        Question {
            id,
            title: file.title,
            file: source.path.clone(),
            cases,
            explore,
        },
        marks.share(withheld_weight, total_weight),
    ))
}

fn is_question(path: &Path) -> bool {
    let stem = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    has_extension(path, "toml") && !NOT_QUESTIONS.contains(&stem.as_str())
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub(super) fn name_of(folder: &Path) -> String {
    folder
        .canonicalize()
        .unwrap_or_default()
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// A folder's entries, bar hidden ones, with `2` before `10`.
pub fn listing(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let entries = fs::read_dir(folder).map_err(|error| {
        Diagnostic::new(format!(
            "cannot read the suite {}: {error}",
            folder.display()
        ))
    })?;
    let visible = entries
        .flatten()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut paths: Vec<_> = visible.map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| {
        (
            natural_key(&path.file_stem().unwrap_or_default().to_string_lossy()),
            path.clone(),
        )
    });
    Ok(paths)
}

fn natural_key(name: &str) -> Vec<Vec<u8>> {
    let name = name.to_lowercase();
    let runs = name
        .as_bytes()
        .chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    let padding = |run: &[u8]| {
        if run[0].is_ascii_digit() {
            40_usize.saturating_sub(run.len())
        } else {
            0
        }
    };
    runs.map(|run| [&vec![b'0'; padding(run)], run].concat())
        .collect()
}
