//! Taking a case through the stages of marking, in order.

use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::answers::{TestOutcome, Values};
use super::build::{Wanted, build, build_tests};
use super::context::Context;
use super::find::Start;
use super::locate::{locate, locate_source};
use super::machine::Machine;
use super::observation::Observation;
use super::parallel::in_parallel;
use super::player::Player;
use super::score::score;
use super::script::Script;
use super::work::Work;
use super::{
    canary, checker, diagnose, in_order, judge, regardless, reports, run, source, together,
};
use crate::language::{Framework, Language};
use crate::outcome::{
    Audience, Cause, Excuse, Failure, Finding, Memo, Outcome, Passing, StepFault, SuiteResult,
    TestFault,
};
use crate::process::{Runner, Silent, Status, Typist};
use crate::suite::{Case, Exchange, Kind, Question, RunCase, Suite, Test, Trial};

/// It is used from many threads.
pub struct Marker {
    pub machine: Machine,
    canaries: Memo<Language, Passing>,
}

impl Marker {
    pub fn new(runner: Runner, cold: bool) -> Self {
        Self {
            machine: Machine::new(runner, cold),
            canaries: Memo::default(),
        }
    }

    /// Marks the cases that `wanted` chooses, `jobs` at a time, calling `done` after each. Failures are diagnosed
    /// as far as `audience` may see them.
    pub fn suite(
        &self,
        suite: &Suite,
        work: &Work,
        audience: Option<Audience>,
        wanted: impl Fn(&Question, &Case) -> bool + Sync,
        jobs: usize,
        done: impl Fn() + Sync,
    ) -> SuiteResult {
        let mut cases: Vec<_> = suite.cases().enumerate().collect();
        // In this order, one resident can serve them all.
        cases.sort_by_key(|(_, (_, case))| case.visibility);
        let mut placed = in_parallel(&cases, jobs, |&(place, (question, case))| {
            let outcome = wanted(question, case).then(|| self.outcome(work, &case.trial));
            (place, outcome.inspect(|_| done()))
        });
        placed.sort_by_key(|(place, _)| *place);
        let mut outcomes: Vec<_> = placed.into_iter().map(|(_, outcome)| outcome).collect();
        if let Some(audience) = audience {
            self.diagnose_all(suite, work, &mut outcomes, audience, jobs);
        }
        SuiteResult {
            isolation: self.machine.runner.isolation().clone(),
            notes: work.submission.notes_in_words(),
            ..score(suite, outcomes)
        }
    }

    /// What comes of one case, with no diagnosis.
    pub fn outcome(&self, work: &Work, trial: &Trial) -> Outcome {
        let context = self.context(work, trial);
        let outcome = match &trial.kind {
            _ if is_in_another_language(context) => Ok(Finding::Excused(Excuse::Code).into()),
            Kind::Rules(rules) => source::check(context, rules).map(Outcome::from),
            Kind::Run(case) => self.run_case(context, case),
            Kind::Test(test) => self.test(context, test).map(|()| Finding::Passed.into()),
        };
        outcome.unwrap_or_else(|failure| Finding::Failed(the_suites_if_so(work, failure)).into())
    }

    /// As [`Self::outcome`], for a caller that wants only to know whether it passes.
    pub fn trial(&self, work: &Work, trial: &Trial) -> Passing {
        match self.outcome(work, trial).finding {
            Finding::Failed(failure) => Err(failure),
            Finding::Passed | Finding::Excused(_) => Ok(()),
        }
    }

    /// Diagnoses one failure for each cause. `outcomes` has a place for each of the suite's cases.
    pub fn diagnose_all(
        &self,
        suite: &Suite,
        work: &Work,
        outcomes: &mut [Option<Outcome>],
        audience: Audience,
        jobs: usize,
    ) {
        let cases: Vec<_> = suite.cases().map(|(_, case)| case).collect();
        let chosen = diagnose::chosen(suite, outcomes, audience);
        let diagnosed = in_parallel(&chosen, jobs, |&place| {
            let outcome = outcomes[place].clone()?;
            Some(self.diagnosed(work, &cases[place].trial, outcome))
        });
        for (place, outcome) in chosen.into_iter().zip(diagnosed) {
            outcomes[place] = outcome;
        }
    }

    pub fn diagnosed(&self, work: &Work, trial: &Trial, mut outcome: Outcome) -> Outcome {
        if let Finding::Failed(failure) = &mut outcome.finding {
            let diagnosis = diagnose::inquire(self.context(work, trial), failure);
            diagnose::apply(diagnosis.unwrap_or_default(), failure);
        }
        outcome
    }

    /// Builds if need be and runs, with `typist` at the terminal if the trial has one. Every step's value is kept.
    pub fn observe(
        &self,
        work: &Work,
        trial: &Trial,
        typist: &mut dyn Typist,
    ) -> Passing<Observation> {
        observe(self.context(work, trial), typist, Values::All)
    }

    /// Judges a run, asking the case's checker at its turn.
    pub fn judge(&self, trial: &Trial, seen: &Observation) -> Passing {
        let Some(case) = trial.run_case() else {
            return Err(anyhow!("only a run of the program can be judged from a session").into());
        };
        let consult = || checker::consult(&self.machine.toolchains, &trial.setup, case, seen);
        judge::before_checker(trial, case, seen)
            .and_then(|()| consult().map_err(|failure| judge::at_end(failure, seen)))
            .and_then(|()| judge::after_checker(trial, case, seen))
            .map_err(|failure| judge::explained(failure, trial, case, seen))
    }

    /// The parts of the names of all the tests in the file of a framework's test, as the framework itself finds them.
    pub fn tests_beside(&self, work: &Work, trial: &Trial) -> Passing<Vec<Vec<String>>> {
        let context = self.context(work, trial);
        let built = build_tests(context, locate(context)?, Wanted::Listing)?;
        let seen = run::observe(context, &built, &mut Silent, Values::Checked)?;
        judge::listing(trial, &seen)?;
        let tests = seen
            .answers
            .steps
            .into_iter()
            .filter_map(|answer| answer.test);
        Ok(tests
            .filter(|test| test.outcome == TestOutcome::Found)
            .map(|test| test.within)
            .collect())
    }

    /// The tests in the report of a trial's command that none of `named` stands for.
    pub fn reported_besides(
        &self,
        work: &Work,
        trial: &Trial,
        named: &[&str],
    ) -> Passing<Vec<String>> {
        let Kind::Test(Test::Reported { format, report, .. }) = &trial.kind else {
            return Ok(Vec::new());
        };
        let seen = observe(self.context(work, trial), &mut Silent, Values::Checked)?;
        Ok(reports::besides(
            *format,
            &seen.report(report.is_some()),
            named,
        ))
    }

    /// Builds and runs a small dialogue, once.
    pub fn try_toolchain(&self, language: Language) -> Passing {
        self.canaries.get(language, |_| {
            let trial = canary::trial();
            self.judge(
                &trial,
                &self.observe(&canary::work(language), &trial, &mut Script::new(&trial))?,
            )
        })
    }

    /// A framework's version on this machine, or what to install.
    pub fn try_framework(&self, framework: &dyn Framework) -> Result<String> {
        framework.find(&self.context(&Work::default(), &Trial::default()))
    }

    /// What tells this machine's toolchain for the trial from another. Empty where the trial needs none.
    pub fn toolchain_version(&self, work: &Work, trial: &Trial) -> String {
        let toolchains = &self.machine.toolchains;
        let launch = &trial.setup.launch;
        let commands = [
            launch.build.as_ref(),
            work.command.as_ref().or(launch.run.as_ref()),
        ];
        let named = commands
            .into_iter()
            .flatten()
            .map(|argv| toolchains.command(&argv[0]));
        let own =
            language_of(self.context(work, trial)).map(|language| toolchains.language(language));
        let versions: Vec<_> = named
            .chain(own)
            .flatten()
            .map(|tool| tool.version().to_owned())
            .collect();
        versions.join("; ")
    }

    fn context<'a>(&'a self, work: &'a Work, trial: &'a Trial) -> Context<'a> {
        Context {
            machine: &self.machine,
            work,
            trial,
        }
    }

    fn run_case(&self, context: Context, case: &RunCase) -> Passing<Outcome> {
        let seen = play(context, case).map_err(|failure| self.blame(context, failure))?;
        let mut judged = self.judge(context.trial, &seen);
        if matches!(seen.run.status, Status::Exited(1..) | Status::Signalled(_)) {
            judged = judged.map_err(|failure| self.blame(context, failure));
        }
        let finding = match (judged, &case.rules) {
            (Ok(()), Some(rules)) => source::check(context, rules)?,
            (judged, _) => judged.into(),
        };
        Ok(Outcome {
            finding,
            gallery: judge::gallery(case, &seen),
            asleep: seen.run.asleep,
        })
    }

    fn test(&self, context: Context, test: &Test) -> Passing {
        let observe = || observe(context, &mut Silent, Values::Checked).map(Arc::new);
        let seen = match test {
            Test::Framework { .. } => {
                together::observe(context).map_or_else(observe, |seen| Ok(Arc::new(seen)))
            }
            Test::Reported { report, args, .. } => {
                let shared = serde_json::json!([context.trial.setup, report, args]).to_string();
                context.work.shared_runs.get(shared, |_| observe())
            }
        };
        let seen = match seen {
            Err(refusal) if regardless::passes(context, test, &refusal) => return Ok(()),
            seen => seen.map_err(|failure| self.blame(context, failure))?,
        };
        match judge::test(context.trial, test, &seen) {
            Err(alone) if in_order::passes(context, test, &alone) => Ok(()),
            judged => judged,
        }
    }

    /// Makes a failed build or run our own fault if a right program would have failed too.
    fn blame(&self, context: Context, failure: Box<Failure>) -> Box<Failure> {
        let launch = &context.trial.setup.launch;
        let is_standard =
            context.work.command.is_none() && launch.run.is_none() && launch.allow_read.is_empty();
        let language = (is_standard && canary::is_suspect(&failure)).then(|| language_of(context));
        match language.flatten() {
            Some(language) => match self.try_toolchain(language) {
                Ok(()) => failure,
                Err(trouble) => canary::broken(language, trouble),
            },
            None => failure,
        }
    }
}

fn observe(context: Context, typist: &mut dyn Typist, values: Values) -> Passing<Observation> {
    run::observe(context, &build(context, locate(context)?)?, typist, values)
}

fn play(context: Context, case: &RunCase) -> Passing<Observation> {
    let Exchange::Player(command) = &case.exchange else {
        return observe(context, &mut Script::new(context.trial), Values::Checked);
    };
    let mut player = Player::new(&context.machine.toolchains, command);
    let mut seen = observe(context, &mut player, Values::Checked)?;
    seen.played = player.conclude(&seen.run);
    Ok(seen)
}

fn language_of(context: Context) -> Option<Language> {
    match locate_source(context).ok()?.start {
        Start::Source(source) => Some(source.language),
        Start::Command { .. } | Start::Executable(_) => None,
    }
}

/// Whether the case is code in one language, and the reference is in another or is ready-built.
fn is_in_another_language(context: Context) -> bool {
    if !context.work.is_reference {
        return false;
    }
    let wanted = match &context.trial.kind {
        Kind::Test(Test::Framework { runner, .. }) => {
            crate::language::framework(runner).map(|(language, _)| language)
        }
        Kind::Run(case) if case.steps().iter().any(|step| step.request.is_code()) => {
            context.trial.setup.launch.language
        }
        _ => return false,
    };
    match locate_source(context).map(|located| located.start) {
        Ok(Start::Source(source)) => wanted.is_some_and(|wanted| wanted != source.language),
        Ok(Start::Executable(_)) => true,
        Ok(Start::Command { .. }) | Err(_) => false,
    }
}

/// Code of the suite's that does not compile against the reference is the suite's own mistake.
fn the_suites_if_so(work: &Work, mut failure: Box<Failure>) -> Box<Failure> {
    let why = match &failure.cause {
        Cause::Step {
            step,
            fault: StepFault::DoesNotCompile { error },
        } if work.is_reference => {
            format!(
                "the step `{}` does not compile against the reference: {error}",
                step.written
            )
        }
        Cause::Test {
            name,
            fault: TestFault::DoesNotCompile { error },
        } if work.is_reference => {
            format!("the test {name} does not compile against the reference: {error}")
        }
        _ => return failure,
    };
    Failure::new(
        Cause::Unmarked { why },
        std::mem::take(&mut failure.evidence),
    )
}
