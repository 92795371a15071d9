//! Kattis problem packages with the default validator, in the legacy format and in that of 2025-09.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use toml::{Table, Value};
use yaml_rust2::{Yaml, YamlLoader};

use super::{Imported, table, text_of};
use crate::language;
use crate::outcome::File;
use crate::suite::{has_extension, listing};

const DEEPEST: usize = 8;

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
    limits(package, &problem["limits"], imported);
    reference(package, imported)?;

    let general = words(&problem["validator_flags"]);
    let flags = group_flags(&package.join("data"))?.unwrap_or_default();
    for name in ["sample", "secret"]
        .into_iter()
        .filter(|name| package.join("data").join(name).is_dir())
    {
        Group {
            package,
            general: &general,
            name: name.into(),
            flags: flags.clone(),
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
    flags: Vec<String>,
}

impl Group<'_> {
    fn read(mut self, imported: &mut Imported) -> Result<()> {
        ensure!(
            self.name.matches('/').count() < DEEPEST,
            "the groups are over {DEEPEST} deep"
        );
        let folder = self.package.join("data").join(&self.name);
        self.flags = group_flags(&folder)?.unwrap_or(self.flags);
        let group_arguments = words(&yaml(&folder.join("test_group.yaml"))?["args"]);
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
                    flags: self.flags.clone(),
                    ..self
                }
                .read(imported)?;
            } else if has_extension(&path, "in") {
                match self.case(&path, &group_arguments, imported) {
                    Ok(case) => cases.push(case),
                    Err(why) => imported.note(format!("A case was left out: {why:#}.")),
                }
            }
        }
        let mut settings = self.comparison(&self.flags, imported)?;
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

    fn case(
        &self,
        input: &Path,
        group_arguments: &[String],
        imported: &mut Imported,
    ) -> Result<Table> {
        let name = input.file_stem().unwrap_or_default().to_string_lossy();
        let own = yaml(&input.with_extension("yaml"))?;
        let mut case = table([("name", name.as_ref().into())]);
        if !own["output_validator_args"].is_badvalue() {
            case.extend(self.comparison(&words(&own["output_validator_args"]), imported)?);
        }
        let arguments = if own["args"].is_badvalue() {
            group_arguments.to_vec()
        } else {
            words(&own["args"])
        };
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

fn limits(package: &Path, stated: &Yaml, imported: &mut Imported) {
    let number = |key: &str| words(&stated[key]).first()?.parse::<f64>().ok();
    let (memory, output) = (
        number("memory").unwrap_or(2048.0),
        number("output").unwrap_or(8.0).min(64.0),
    );
    let mut limits = table([
        ("memory", format!("{memory}MB").into()),
        ("output", format!("{output}MB").into()),
    ]);
    match number("time_limit").or_else(|| {
        text_of(&package.join(".timelimit"))
            .ok()?
            .trim()
            .parse()
            .ok()
    }) {
        Some(seconds) => limits.extend([("cpu".into(), format!("{seconds}s").into())]),
        None => imported.note("The package states no time limit, so the default of 2 s applies."),
    }
    imported.settings.insert("limits".into(), limits.into());
}

/// The first accepted solution that is a single file in a language that we know.
fn reference(package: &Path, imported: &mut Imported) -> Result<()> {
    let accepted = listing(&package.join("submissions/accepted")).unwrap_or_default();
    let Some(path) = accepted
        .iter()
        .find(|path| path.is_file() && language::of(&path.to_string_lossy()).is_some())
    else {
        return Ok(());
    };
    let own_name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = match (
        imported.settings.get("program").and_then(Value::as_str),
        path.extension(),
    ) {
        (Some(program), Some(extension)) => format!("{program}.{}", extension.to_string_lossy()),
        _ => own_name.to_string(),
    };
    imported
        .files
        .insert(format!("reference/{name}"), File::new(std::fs::read(path)?));
    imported.settings.insert(
        "reference".into(),
        table([("path", "reference".into())]).into(),
    );
    imported.note(format!(
        "The accepted {own_name} is the reference. Any other submission was left out."
    ));
    Ok(())
}

fn group_flags(folder: &Path) -> Result<Option<Vec<String>>> {
    for (file, key) in [
        ("test_group.yaml", "output_validator_args"),
        ("testdata.yaml", "output_validator_flags"),
    ] {
        let flags = &yaml(&folder.join(file))?[key];
        if !flags.is_badvalue() {
            return Ok(Some(words(flags)));
        }
    }
    Ok(None)
}

/// A file that is missing says nothing.
fn yaml(path: &Path) -> Result<Yaml> {
    let text = if path.is_file() {
        text_of(path)?
    } else {
        String::new()
    };
    let documents = YamlLoader::load_from_str(&text)
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

/// A list, or a string of words.
fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => {
            text.split_whitespace().map(str::to_owned).collect()
        }
        Yaml::Integer(number) => vec![number.to_string()],
        Yaml::Array(items) => items
            .iter()
            .map(|item| item.as_str().map_or(words(item).concat(), str::to_owned))
            .collect(),
        _ => Vec::new(),
    }
}
