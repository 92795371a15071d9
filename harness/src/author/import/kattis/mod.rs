//! Kattis problem packages with the default validator, in the legacy format and in that of 2025-09.

mod package;
mod yaml;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use toml::{Table, Value};

use self::yaml::{stated, words, yaml};
use super::{Imported, table, text_of};
use crate::outcome::File;
use crate::suite::{has_extension, listing};

const DEEPEST: usize = 8;
/// Keys of problem.yaml that affect judging and have no counterpart, and what follows from leaving each out.
const UNUSED_PROBLEM_KEYS: [(&str, &str); 2] = [
    ("constants", "write its values wherever a file has {{NAME}}"),
    ("languages", "set `language` to allow only one"),
];

pub fn is_package(folder: &Path) -> bool {
    ["problem.yaml", "data/sample", "data/secret"]
        .iter()
        .any(|name| folder.join(name).exists())
}

pub fn read(package: &Path, imported: &mut Imported) -> Result<()> {
    let problem = yaml(&package.join("problem.yaml"))?;
    let kinds = [words(&problem["validation"]), words(&problem["type"])].concat();
    let has_validator = package.join("output_validator").is_dir();
    let own_judging = ["custom", "interactive", "multi-pass", "submit-answer"];
    ensure!(
        !has_validator
            && !kinds
                .iter()
                .any(|kind| own_judging.contains(&kind.as_str())),
        "this problem has its own validator, and comparing text in its place would fail right answers. \
         Write its cases with a `checker`"
    );
    if let Some(name) = problem["name"].as_str().or(problem["name"]["en"].as_str()) {
        imported.settings.insert("title".into(), name.into());
    }
    package::limits(package, &problem["limits"], imported);
    let reference = package::reference(package, imported)?;
    package::included_files(package, reference.as_deref(), imported)?;
    for (key, advice) in UNUSED_PROBLEM_KEYS {
        if !problem[key].is_badvalue() {
            imported.note(format!("The problem's `{key}` was left out: {advice}."));
        }
    }

    let general = words(&problem["validator_flags"]);
    let inherited = Inherited::default().within(&package.join("data"))?;
    for name in ["sample", "secret"]
        .into_iter()
        .filter(|name| package.join("data").join(name).is_dir())
    {
        Group {
            package,
            general: &general,
            name: name.into(),
            inherited: inherited.clone(),
        }
        .read(imported)?;
    }
    imported
        .note("Each case is worth one mark. Kattis's all-or-nothing verdict and group scores were not carried over.");
    imported.note("The statement and the input validators were left out.");
    Ok(())
}

struct Group<'a> {
    package: &'a Path,
    /// The problem's own validator flags, which apply besides the group's.
    general: &'a [String],
    /// Its path below `data`.
    name: String,
    inherited: Inherited,
}

/// What a folder of `data` hands down to the cases and groups within it.
#[derive(Clone, Default)]
struct Inherited {
    /// For the validator.
    flags: Vec<String>,
    /// For the program.
    arguments: Vec<String>,
}

impl Inherited {
    fn within(self, folder: &Path) -> Result<Self> {
        let modern = yaml(&folder.join("test_group.yaml"))?;
        let legacy = yaml(&folder.join("testdata.yaml"))?;
        Ok(Self {
            flags: stated(&modern["output_validator_args"])
                .or(stated(&legacy["output_validator_flags"]))
                .unwrap_or(self.flags),
            arguments: stated(&modern["args"]).unwrap_or(self.arguments),
        })
    }
}

impl Group<'_> {
    fn read(mut self, imported: &mut Imported) -> Result<()> {
        ensure!(
            self.name.matches('/').count() < DEEPEST,
            "the groups are over {DEEPEST} deep"
        );
        let folder = self.package.join("data").join(&self.name);
        self.inherited = self.inherited.within(&folder)?;
        let mut cases = Vec::new();
        for path in listing(&folder)? {
            if path.is_dir() && !has_extension(&path, "files") {
                let name = format!(
                    "{}/{}",
                    self.name,
                    path.file_name().unwrap_or_default().to_string_lossy()
                );
                Group {
                    name,
                    inherited: self.inherited.clone(),
                    ..self
                }
                .read(imported)?;
            } else if has_extension(&path, "interaction") {
                imported.note("The .interaction files were left out.");
            } else if has_extension(&path, "in") {
                match self.case(&path, imported) {
                    Ok(case) => cases.push(case),
                    Err(why) => imported.note(format!("A case was left out: {why:#}.")),
                }
            }
        }
        let mut settings = self.comparison(&self.inherited.flags, imported)?;
        // A case could not turn off a question's tolerance, so if any has its own flags, every case states them.
        if cases.iter().any(|case| case.contains_key("compare")) {
            let shared = std::mem::take(&mut settings);
            cases
                .iter_mut()
                .filter(|case| !case.contains_key("compare"))
                .for_each(|case| case.extend(shared.clone()));
        }
        settings.extend(
            self.name
                .starts_with("secret")
                .then(|| ("visibility".into(), "hidden".into())),
        );
        let id = self.name.replace('/', "-");
        ensure!(
            !imported.files.contains_key(&format!("{id}.toml")),
            "two groups would both be named {id}"
        );
        imported.question(&id, settings, cases);
        Ok(())
    }

    fn case(&self, input: &Path, imported: &mut Imported) -> Result<Table> {
        let name = input.file_stem().unwrap_or_default().to_string_lossy();
        let own = yaml(&input.with_extension("yaml"))?;
        let mut case = table([("name", name.as_ref().into())]);
        if let Some(flags) = stated(&own["output_validator_args"]) {
            case.extend(self.comparison(&flags, imported)?);
        }
        let arguments = stated(&own["args"]).unwrap_or_else(|| self.inherited.arguments.clone());
        case.extend((!arguments.is_empty()).then(|| ("args".into(), arguments.into())));
        let hint = own["hint"]
            .as_str()
            .map(str::to_owned)
            .or_else(|| text_of(&input.with_extension("hint")).ok());
        case.extend(hint.map(|hint| ("hint".into(), hint.trim().into())));
        if input.with_extension("files").is_dir() {
            let files = listing(&input.with_extension("files"))?
                .into_iter()
                .map(|path| {
                    Ok((
                        path.file_name()
                            .unwrap_or_default()
                            .to_string_lossy()
                            .into_owned(),
                        text_of(&path)?.into(),
                    ))
                });
            case.insert("files".into(), files.collect::<Result<Table>>()?.into());
        }
        let texts = [text_of(input)?, text_of(&input.with_extension("ans"))?];
        for ((key, extension), text) in [("stdin_file", "in"), ("stdout_file", "ans")]
            .into_iter()
            .zip(texts)
        {
            let copy = format!("data/{}/{name}.{extension}", self.name);
            imported.files.insert(copy.clone(), File::new(text));
            case.insert(key.into(), copy.into());
        }
        Ok(case)
    }

    fn comparison(&self, flags: &[String], imported: &mut Imported) -> Result<Table> {
        let mut settings = table([("compare", "words".into()), ("ignore_case", true.into())]);
        let mut tolerance = Table::new();
        let mut flags = self.general.iter().chain(flags);
        while let Some(flag) = flags.next() {
            let bounds: &[&str] = match flag.as_str() {
                "case_sensitive" => {
                    settings["ignore_case"] = false.into();
                    continue;
                }
                "space_change_sensitive" => {
                    settings["compare"] = "exact".into();
                    continue;
                }
                "float_absolute_tolerance" => &["absolute"],
                "float_relative_tolerance" => &["relative"],
                "float_tolerance" => &["absolute", "relative"],
                other => bail!("`{other}` is not a flag of the default validator"),
            };
            let bound: f64 = flags
                .next()
                .and_then(|word| word.parse().ok())
                .context(format!("`{flag}` needs a number"))?;
            tolerance.extend(
                bounds
                    .iter()
                    .map(|key| ((*key).to_owned(), Value::from(bound))),
            );
            imported
                .note("The tolerance also covers numbers within words, such as x=0.5, which Kattis compares as text.");
        }
        settings.extend((!tolerance.is_empty()).then(|| ("tolerance".into(), tolerance.into())));
        Ok(settings)
    }
}
