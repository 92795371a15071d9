//! From a located program to a plan for starting it, compiled if it needs that.

use std::env;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::context::Context;
use super::find::{Located, Source, Start};
use super::locate::within;
use crate::language::{self, Job, Language, Options, Plan, Task};
use crate::outcome::{Failure, Files, Passing, Request, folder_and_name, stem};
use crate::suite::{Calls, Exchange, Kind, Test};

/// A submission that is ready to run one case.
pub(super) struct Built {
    pub located: Arc<Located>,
    pub plan: Plan,
    /// Why the program that the suite's `run` may use could not be compiled.
    pub unbuilt: Option<Box<Failure>>,
    requests: Vec<Request>,
    wanted: Wanted,
}

/// What a framework is asked to do with the file of a case's test.
pub(super) enum Wanted {
    OwnTest,
    /// To name its tests, and run none.
    Listing,
    /// To answer each of these as if it had run alone.
    Batch(Vec<Vec<String>>),
    AllInOrder,
}

pub(super) fn build(context: Context, located: Arc<Located>) -> Passing<Built> {
    Built::new(context, located).prepared(context)
}

/// For a case that is a framework's test.
pub(super) fn build_tests(
    context: Context,
    located: Arc<Located>,
    wanted: Wanted,
) -> Passing<Built> {
    let built = Built {
        wanted,
        ..Built::new(context, located)
    };
    built.prepared(context)
}

impl Built {
    fn new(context: Context, located: Arc<Located>) -> Self {
        let steps = context.trial.steps().iter();
        Self {
            located,
            plan: Plan {
                limits: context.trial.setup.limits,
                ..Plan::default()
            },
            unbuilt: None,
            requests: steps.map(|step| step.request.clone()).collect(),
            wanted: Wanted::OwnTest,
        }
    }

    fn prepared(mut self, context: Context) -> Passing<Self> {
        let located = self.located.clone();
        require_source_to_check(context, &located.start)?;
        match &located.start {
            Start::Source(source) => {
                self.plan = source.language.prepare(&self.job(&context, source))?
            }
            Start::Executable(file) => {
                require_own_draws(context, &located.files)?;
                self.plan.argv = vec![format!("./{}", &file[self.folder().len()..])];
            }
            Start::Command { argv, uses } => {
                require_own_draws(context, &located.files)?;
                self.plan.argv.clone_from(argv);
                if let Some(source) = uses {
                    self.export(context, source);
                }
            }
        }
        Ok(self)
    }

    /// Compiles the program for the suite's `run`, which finds an executable as `./PROGRAM`.
    fn export(&mut self, context: Context, source: &Source) {
        let job = Job {
            task: Task::Program,
            ..self.job(&context, source)
        };
        let mut own = match source.language.prepare(&job) {
            Ok(own) => own,
            Err(failure) => return self.unbuilt = Some(failure),
        };
        if let Some(executable) = own.executable.and_then(|file| own.made.remove(&file)) {
            let name = stem(source.program.name.as_deref().unwrap_or_default());
            own.made
                .insert(format!("{name}{}", env::consts::EXE_SUFFIX), executable);
        }
        self.plan.made = own.made;
        self.plan.variables = own.exported;
        self.plan.readable = own.readable;
        self.plan.limits = own.limits;
    }

    pub fn source(&self) -> Option<&Source> {
        match &self.located.start {
            Start::Source(source) => Some(source),
            Start::Command { .. } | Start::Executable(_) => None,
        }
    }

    pub fn language(&self) -> Option<Language> {
        self.source().map(|source| source.language)
    }

    /// The working folder within the submission: empty, or ending in `/`.
    pub fn folder(&self) -> &str {
        match &self.located.start {
            Start::Source(source) => &source.program.folder,
            Start::Executable(file) if !self.located.supplied.contains(file) => {
                folder_and_name(file).0
            }
            Start::Executable(_) | Start::Command { .. } => "",
        }
    }

    pub fn job<'a>(&'a self, context: &'a Context, source: &'a Source) -> Job<'a> {
        let setup = &context.trial.setup;
        let machine = context.machine;
        let at_terminal = context
            .trial
            .run_case()
            .is_some_and(|run| !matches!(run.exchange, Exchange::Pipes { .. }));
        Job {
            workshop: context,
            program: &source.program,
            files: &self.located.files,
            task: self.task(&context.trial.kind),
            options: Options {
                limits: setup.limits,
                build_flags: &setup.launch.build_flags,
                classpath: &setup.launch.classpath,
                supplied: &self.located.supplied,
                memcheck: setup.memcheck,
                skip_sleep: setup.skip_sleep,
                has_draws: setup.random.is_some(),
                has_seed: setup.seed.is_some(),
                should_announce: at_terminal && !machine.runner.sees_reads(),
                may_be_warm: machine.may_be_warm(),
                batch: match &self.wanted {
                    Wanted::Batch(members) => members,
                    _ => &[],
                },
                runs_all_in_order: matches!(self.wanted, Wanted::AllInOrder),
            },
        }
    }

    /// All that the working folder holds when `plan` starts.
    pub fn files(&self, context: Context, plan: &Plan) -> Files {
        let mut files = self.located.files.clone();
        files.extend(plan.made.clone());
        files.extend(within(self.folder(), &context.given()));
        for (name, file) in as_in_the_project(context, self.folder()) {
            files.entry(name).or_insert(file);
        }
        files
    }

    fn task<'a>(&'a self, kind: &'a Kind) -> Task<'a> {
        match kind {
            Kind::Run(run) => match run.calls {
                Calls::WholeProgram => Task::Program,
                Calls::Steps { main, .. } => Task::Steps {
                    main,
                    requests: &self.requests,
                },
                Calls::Scenes { .. } => Task::Scenes,
            },
            Kind::Test(Test::Framework { runner, file, .. })
                if matches!(self.wanted, Wanted::Listing) =>
            {
                Task::ListTests { runner, file }
            }
            Kind::Test(Test::Framework {
                runner,
                file,
                within,
                ..
            }) => Task::Test {
                runner,
                file,
                within,
            },
            Kind::Test(Test::Reported { .. }) | Kind::Rules(_) => Task::Program,
        }
    }
}

/// An IDE starts a program in the project's folder, so a path such as `src/words.txt` works there. Where the code
/// names a folder that was unwrapped, or that the program starts inside, the files are found that way too.
fn as_in_the_project(context: Context, folder: &str) -> Files {
    let submission = &context.work.submission;
    let path = format!("{}/{folder}", submission.wrapping);
    let path = path.trim_start_matches('/');
    let starts = path.match_indices('/').map(|(slash, _)| slash + 1);
    let mut copies = Files::new();
    for outer in [0].into_iter().chain(starts).map(|start| &path[start..]) {
        let Some(first) = outer.split('/').next().filter(|first| !first.is_empty()) else {
            continue;
        };
        let spellings = ["\"", "'", "./"].map(|before| format!("{before}{first}"));
        let is_named = submission.files.iter().any(|(name, file)| {
            language::is_code(name)
                && spellings
                    .iter()
                    .any(|spelling| file.text().contains(spelling))
        });
        let own = submission.files.iter().filter(|_| is_named);
        for (name, file) in own {
            if let Some(inner) = name.strip_prefix(folder) {
                copies.insert(format!("{folder}{outer}{inner}"), file.clone());
            }
        }
    }
    // A file with the folder's name leaves no room for the folder.
    copies.retain(|name, _| {
        name.match_indices('/')
            .all(|(end, _)| !submission.files.contains_key(&name[..end]))
    });
    copies
}

/// A case must not pass merely because nothing looked at its memory.
fn require_source_to_check(context: Context, start: &Start) -> Result<()> {
    let is_excused = match start {
        Start::Source(_) => true,
        Start::Executable(_) => context.work.is_reference,
        Start::Command { .. } => false,
    };
    if context.trial.setup.memcheck && !is_excused {
        bail!(
            "`memcheck` needs turnmark to compile and start the program. Name its source with `program`, and leave `run` out"
        );
    }
    Ok(())
}

/// A case that would pass or fail by luck is not run: a program with no driver must take its draws by itself.
fn require_own_draws(context: Context, files: &Files) -> Result<()> {
    // A ready-built reference, or a command from elsewhere, is the instructor's word that it does.
    if context.work.is_reference || !context.work.readable.is_empty() {
        return Ok(());
    }
    let setup = &context.trial.setup;
    let given = context.given();
    let reads = |variable| {
        files
            .values()
            .chain(given.values())
            .any(|file| file.text().contains(variable))
    };
    if setup.random.is_some() && !reads("TURNMARK_RANDOM") {
        bail!(
            "turnmark cannot script the random draws of this program, unless it reads TURNMARK_RANDOM itself"
        );
    }
    if setup.seed.is_some() && !reads("TURNMARK_SEED") {
        bail!(
            "turnmark cannot seed the random numbers of this program, unless it reads TURNMARK_SEED itself"
        );
    }
    Ok(())
}
