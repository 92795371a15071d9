//! `turnmark run`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, panic};

use anyhow::{Context, Result, anyhow, bail};
use clap::ValueEnum;

use super::engine::Engine;
use super::format::{Format, Marked};
use super::progress::Progress;
use super::watch::watch;
use super::{Exit, print, warn};
use crate::mark::Work;
use crate::outcome::{Audience, Marks, View, Visibility};
use crate::process::Policy;
use crate::report::text::full_name;
use crate::report::{classroom50, explanation, wording};
use crate::submission::{Note, Submission, TooBig};
use crate::suite::{Case, Question, Suite};

/// Mark one submission
#[derive(clap::Args)]
#[command(after_help = "Examples:
  turnmark run                          the suite and the work are both in this folder
  turnmark run --watch                  the same, again at every save
  turnmark run suite/ work.zip          mark a folder, a file or a zip
  turnmark run suite/ --only shop       just the cases whose name holds \"shop\"
  turnmark run tests/ -- ./a.out        a folder of .in and .out files, against any command")]
pub struct Run {
    /// A suite's folder, one question file, or a folder of NAME.in and NAME.out files
    #[arg(default_value = ".")]
    suite: PathBuf,
    /// The work to mark: a folder, a file or a zip [default: .]
    submission: Option<PathBuf>,
    /// Run this command in place of the suite's `program` or `run`
    #[arg(last = true)]
    command: Vec<String>,
    /// Mark the suite's reference solution
    #[arg(long, conflicts_with_all = ["submission", "command"])]
    reference: bool,
    /// Run only the cases whose QUESTION/NAME holds this text
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Whose view of hidden and private cases to give; ed and gradescope always get the student's
    #[arg(long, default_value = "student")]
    audience: Reader,
    /// How to write the result
    #[arg(long, default_value = "text")]
    format: Format,
    /// Write the result here, not to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Mark again each time a file is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    engine: Engine,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Reader {
    Student,
    Staff,
}

impl Run {
    pub(super) fn execute(&self) -> Result<Exit> {
        if self.watch {
            watch(
                &[&self.suite, self.submission()],
                || self.mark(),
                |marked| self.deliver(marked),
            );
        }
        let marked = panic::catch_unwind(|| self.mark());
        self.deliver(marked.unwrap_or_else(|_| Err(anyhow!("turnmark itself went wrong"))))
    }

    fn deliver(&self, marked: Result<Marked>) -> Result<Exit> {
        let mut marked = marked.or_else(|error| self.format.despite(error))?;
        if self.format == Format::Text {
            super::pictures::save(&mut marked.view);
        }
        let text = self.format.render(&marked, &|name| self.rerun(name))?;
        match &self.output {
            Some(path) => fs::write(path, explanation::plain(&text))
                .with_context(|| format!("cannot write {}", path.display()))?,
            None => print(&text)?,
        }
        if let (Format::Classroom50, Some(result)) = (self.format, &self.output) {
            let page = result.with_file_name(classroom50::RELEASE_BODY);
            fs::write(&page, classroom50::release_body(&marked.view))
                .with_context(|| format!("cannot write {}", page.display()))?;
        }
        let exit = self.format.exit(&marked.view);
        // A script that keeps the report for later still shows why it got this status.
        let is_on_screen = self.format == Format::Text && self.output.is_none();
        if matches!(exit, Exit::Trouble) && !is_on_screen {
            let unmarked = marked.view.cases().find(|case| case.is_error());
            unmarked.and_then(wording::message).inspect(|why| warn(why));
        }
        Ok(exit)
    }

    fn mark(&self) -> Result<Marked> {
        let suite = Suite::load(&self.suite)?;
        let audience = match self.audience {
            _ if self.format.hides_private_cases() => Audience::Student { released: true },
            Reader::Staff => Audience::Staff,
            Reader::Student => suite.students(),
        };
        let released = suite.students().knows_of(Visibility::Private);
        // This is read before any of the student's code has run.
        let lateness = self.format.lateness(&suite, self.submission());
        let is_chosen = self.chooser(&suite, audience);
        let mut chosen = HashSet::new();
        for question in &suite.questions {
            let named =
                |case: &Case| audience.knows_of(case.visibility) && is_chosen(question, case);
            let names = question.with_what_they_need(named).into_iter();
            chosen.extend(names.map(|name| full_name(&question.id, name)));
        }
        let wanted = |question: &Question, case: &Case| {
            audience.knows_of(case.visibility)
                && chosen.contains(&full_name(&question.id, &case.name))
        };
        let count = suite
            .cases()
            .filter(|(question, case)| wanted(question, case))
            .count();
        match (count, &self.only) {
            (0, Some(text)) => bail!("no case has \"{text}\" in its name"),
            (0, None) => {
                bail!("there is no case to run: the suite has none that students may see yet")
            }
            _ => {}
        }

        let work = self.work(&suite)?;
        let secrets = [Some(self.submission()), self.output.as_deref()];
        let marker = self.engine.marker(
            &suite,
            &secrets.into_iter().flatten().collect::<Vec<_>>(),
            Policy::Auto,
        )?;
        let progress = Progress::new(count, "cases");
        let mut result = marker.suite(
            &suite,
            &work,
            Some(audience),
            wanted,
            self.engine.jobs(),
            || progress.advance(),
        );
        let skipped = suite
            .cases()
            .filter(|(question, case)| !wanted(question, case))
            .map(|(_, case)| case.worth);
        // With --only, what is withheld would let a student guess at the names of private cases.
        result.withheld = if self.only.is_none() {
            result.withheld + skipped.sum()
        } else {
            Marks::default()
        };
        Ok(Marked {
            view: View::new(&result, audience),
            released,
            lateness,
        })
    }

    /// A case's whole name chooses just that case, even if it is part of another's.
    fn chooser(
        &self,
        suite: &Suite,
        audience: Audience,
    ) -> impl Fn(&Question, &Case) -> bool + use<> {
        let text = self.only.clone().unwrap_or_default();
        let mut known = suite
            .cases()
            .filter(|(_, case)| audience.knows_of(case.visibility));
        let is_whole = !text.is_empty()
            && known.any(|(question, case)| full_name(&question.id, &case.name) == text);
        move |question, case| {
            let name = || full_name(&question.id, &case.name);
            text.is_empty()
                || if is_whole {
                    name() == text
                } else {
                    name().to_lowercase().contains(&text.to_lowercase())
                }
        }
    }

    fn submission(&self) -> &Path {
        self.submission.as_deref().unwrap_or(Path::new("."))
    }

    fn work(&self, suite: &Suite) -> Result<Work> {
        if self.reference {
            return Work::reference(suite);
        }
        let mut left_out = suite.own_paths.clone();
        left_out.extend(
            [Some(&suite.folder), self.output.as_ref()]
                .into_iter()
                .flatten()
                .flat_map(|path| path.canonicalize()),
        );
        let submission = match Submission::read(self.submission(), &left_out) {
            // With a command, the current folder may be anything at all.
            Err(error)
                if error.is::<TooBig>()
                    && self.submission.is_none()
                    && !self.command.is_empty() =>
            {
                Submission {
                    notes: vec![Note::TooLargeToCopy],
                    ..Submission::default()
                }
            }
            other => other?,
        };
        Ok(match self.command.is_empty() {
            true => Work::student(suite, submission),
            false => Work::with_command(suite, submission, self.command.clone()),
        })
    }

    fn rerun(&self, name: &str) -> String {
        let paths = [
            Some(&self.suite).filter(|suite| *suite != Path::new(".") || self.submission.is_some()),
            self.submission.as_ref(),
        ];
        let mut words = vec!["turnmark".to_owned(), "run".to_owned()];
        words.extend(
            paths
                .into_iter()
                .flatten()
                .map(|path| path.to_string_lossy().into_owned()),
        );
        words.extend(self.reference.then(|| "--reference".to_owned()));
        words.extend((self.audience == Reader::Staff).then(|| "--audience=staff".to_owned()));
        words.extend(if name.starts_with('-') {
            vec![format!("--only={name}")]
        } else {
            vec!["--only".into(), name.into()]
        });
        words.extend((!self.command.is_empty()).then(|| "--".to_owned()));
        words
            .iter()
            .chain(&self.command)
            .map(|word| for_shell(word))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// Double quotes where they are enough, because every shell reads those, Windows's too.
fn for_shell(word: &str) -> String {
    match () {
        () if !word.is_empty()
            && word
                .chars()
                .all(|letter| letter.is_alphanumeric() || "-_./=:+".contains(letter)) =>
        {
            word.to_owned()
        }
        () if cfg!(windows) || !word.contains(['"', '$', '`', '\\', '!']) => {
            format!("\"{}\"", word.replace('"', "\\\""))
        }
        () => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
