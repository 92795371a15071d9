//! The TOML files, key for key. The comments here are also what editors show, through the schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::comparison::{Mode, Tolerance};
use super::dialogue::MARKER;
use super::drawing::SceneTable;
use super::scalars::{
    Amount, Argv, Draw, Duration, ExitStatus, Flags, Grace, Moment, Pattern, Percentage,
    SignedAmount, Size,
};
use super::steps::StepTable;
use crate::language::Language;
use crate::outcome::Visibility;

/// Adds the settings to a table. `flatten` would do that too, but it loses positions and accepts unknown keys.
macro_rules! with_settings {
    ($(#[$about:meta])* $name:ident { $($(#[$note:meta])* $field:ident: $kind:ty,)* }) => {
        with_settings! { @add $(#[$about])* $name { $($(#[$note])* $field: $kind,)* } {
            /// The name of the student's file, without its extension.
            program: String,
            /// The only language accepted from students.
            language: Language,
            /// A command that builds the submission, in place of the language's own.
            build: Argv,
            /// Further flags for the language's own compiler.
            build_flags: Flags,
            /// Jars that the program and its tests need. A `*` is any text within a name.
            classpath: Vec<String>,
            /// A command that starts the program, in place of `program`.
            run: Argv,
            /// Arguments for the program.
            args: Vec<String>,
            /// The expected exit status: a number (0 by default), "nonzero" or "any".
            exit: ExitStatus,
            /// How text is compared.
            compare: Mode,
            /// A regex applied to each line of output. Only its matches are compared; "" turns it off.
            extract: Pattern,
            /// Whether letter case is forgiven.
            ignore_case: bool,
            /// How far a number may be from the expected one.
            tolerance: Tolerance,
            /// A command that judges the run: it reads JSON and prints {"passed", "message"}.
            checker: Argv,
            /// A command that holds the dialogue: it reads what is shown, and prints what to type or its ruling.
            player: Argv,
            /// What runs a case's `test`: a test framework, or the format of the report that `run` makes.
            runner: String,
            /// The file to which `run` writes its report on the tests, if not standard output.
            report: String,
            /// The delimiters of typed input in a dialogue.
            marker: [String; 2],
            /// Files laid over the student's before the run, as name = text.
            files: BTreeMap<String, String>,
            /// Files or folders of the suite, laid over the student's before the build and the run.
            support: Vec<String>,
            /// Further paths that an isolated program may read.
            allow_read: Vec<String>,
            /// What one run may use.
            limits: LimitsTable,
            /// How much of a case students see.
            visibility: Visibility,
            /// A case's share of its question's marks. 0 reports the case without counting it.
            weight: Amount,
            /// Shown when a case fails.
            hint: String,
            /// Whether the file is run as a program before `steps`.
            main: bool,
            /// The draws in [0, 1) that the program gets, in order.
            random: Vec<Draw>,
            /// A seed for the program's random numbers.
            seed: u32,
            /// Whether the program's sleeps return at once.
            skip_sleep: bool,
            /// Whether a leak or an invalid access to memory fails the case.
            memcheck: bool,
        } }
    };
    (@add $(#[$about:meta])* $name:ident { $($(#[$note:meta])* $field:ident: $kind:ty,)* }
        { $($(#[$setting_note:meta])* $setting:ident: $setting_kind:ty,)* }) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($(#[$note])* pub $field: $kind,)*
            $($(#[$setting_note])* pub $setting: Option<$setting_kind>,)*
        }

        impl From<&$name> for Settings {
            fn from(table: &$name) -> Self {
                Self { $($setting: table.$setting.clone(),)* }
            }
        }
    };
}

with_settings! {
    /// The keys that may stand in a suite, a question or a case.
    Settings {}
}

with_settings! {
    /// `suite.toml`: what the questions have in common.
    SuiteFile {
        /// The version of this format.
        #[expect(dead_code, reason = "it is checked before the other keys are read")]
        format: Option<u32>,
        /// The assignment's name.
        title: Option<String>,
        /// When students start to see private cases, as hidden ones. It needs a UTC offset.
        release: Option<Moment>,
        /// When the work is due. It needs a UTC offset.
        due: Option<Moment>,
        /// What handing in after `due` costs.
        late: Option<LateTable>,
        /// The model solution.
        reference: Option<ReferenceTable>,
        /// The parts that a person marks.
        #[serde(default)]
        manual: Vec<ManualTable>,
        /// Narrows or widens the new inputs of every question. Each key is part of a prompt, or a function's name.
        #[serde(default)]
        explore: BTreeMap<String, ExploreTable>,
    }
}

with_settings! {
    /// A question: any other `*.toml` beside `suite.toml`.
    QuestionFile {
        /// Its name in results; by default, the file's stem.
        id: Option<String>,
        /// Its name for people.
        title: Option<String>,
        /// Shared among the cases by weight; by default, one mark for each case that counts.
        marks: Option<Amount>,
        /// Whether each case earns its share, or the marks need all of them.
        scoring: Option<Scoring>,
        /// The total weight of the cases left out of this copy. `turnmark bundle` writes it.
        withheld_weight: Option<Amount>,
        /// Narrows or widens this question's new inputs. Each key is part of a prompt, or a function's name.
        #[serde(default)]
        explore: BTreeMap<String, ExploreTable>,
        /// The cases.
        #[serde(default)]
        case: Vec<CaseTable>,
    }
}

with_settings! {
    /// One case.
    CaseTable {
        /// Unique within the question.
        name: String,
        /// The session as a terminal shows it, with typed input as <<text>> at the end of a line.
        dialogue: Option<String>,
        /// Piped to the program.
        stdin: Option<String>,
        /// A file that holds `stdin`.
        stdin_file: Option<String>,
        /// The expected standard output.
        stdout: Option<String>,
        /// A file that holds `stdout`.
        stdout_file: Option<String>,
        /// The expected standard error.
        stderr: Option<String>,
        /// A file that holds `stderr`.
        stderr_file: Option<String>,
        /// Files that the run must leave, as name = text or name = { file = "PATH" }.
        expect_files: Option<BTreeMap<String, ExpectedFileTable>>,
        /// The test that `runner` runs, such as "tests/test_bank.py::TestBank::test_overdraw".
        test: Option<String>,
        /// The cases of this question that must pass for this one to earn anything.
        needs: Option<Vec<String>>,
        /// Calls and variables to check.
        steps: Option<Vec<StepTable>>,
        /// Drawings to check.
        scenes: Option<Vec<SceneTable>>,
        /// Whether the class report shows each student's `scenes`, for a person to judge.
        gallery: Option<bool>,
        /// Constructs or functions that the source must not use.
        forbid: Option<Vec<String>>,
        /// Constructs or functions that the source must use.
        require: Option<Vec<String>>,
        /// The only modules that the source may import, besides the student's own.
        allow_imports: Option<Vec<String>>,
        /// false keeps `turnmark explore` and `record --generate` from varying this case.
        explore: Option<bool>,
    }
}

/// How a question's marks are earned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scoring {
    /// Each case that passes earns its share.
    #[default]
    Each,
    /// The question earns nothing unless every case that counts passes.
    All,
}

/// What a file must hold: this text, or the very bytes of one of the suite's files.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = r#"expected the file's text, or { file = "PATH" } to compare it byte for byte"#
)]
pub enum ExpectedFileTable {
    Text(String),
    Bytes {
        /// The suite's file that holds the expected bytes.
        file: String,
    },
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LateTable {
    /// What each day begun costs, as a percentage of the marks available, such as "5%".
    pub per_day: Percentage,
    /// Work that is later than this many days earns nothing.
    pub days: Option<u32>,
    /// How long after `due` the first day begins, such as "10m".
    pub grace: Option<Grace>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RubricTable {
    /// What a tutor chooses, and the student reads.
    pub name: String,
    /// What it adds, or takes off if it is negative.
    pub marks: SignedAmount,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LimitsTable {
    /// CPU time, such as "2s" or "500ms".
    pub cpu: Option<Duration>,
    /// Time on the clock, not counting time spent waiting for a CPU.
    pub wall: Option<Duration>,
    /// Memory in use, such as "256MB".
    pub memory: Option<Size>,
    /// How large the stack may grow, such as "64MB".
    pub stack: Option<Size>,
    /// Standard output and error together.
    pub output: Option<Size>,
    /// Files written.
    pub disk: Option<Size>,
    /// Processes and threads alive at once.
    pub processes: Option<std::num::NonZeroU16>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReferenceTable {
    /// A command to run first, in the suite's folder.
    pub build: Option<Argv>,
    /// The folder in which `program` is found, as in a submission.
    pub path: String,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ManualTable {
    /// The heading of its column.
    pub name: String,
    /// What it is worth.
    pub marks: Amount,
    /// The items that a tutor chooses from.
    #[serde(default)]
    pub rubric: Vec<RubricTable>,
}

/// What `turnmark explore` and `record --generate` may type at one prompt, or pass to one function.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExploreTable {
    /// Inputs to try besides those that the cases suggest.
    #[serde(default)]
    pub also: Vec<String>,
    /// A regex that a new input must match, as in '^[1-9]$'.
    pub only: Option<Pattern>,
}

impl Settings {
    pub(super) fn marker(&self) -> [String; 2] {
        self.marker.clone().unwrap_or(MARKER.map(str::to_owned))
    }

    /// These settings, with `outer` filling the gaps. Tables merge key by key.
    pub(super) fn within(self, outer: &Self) -> Self {
        let outer = outer.clone();
        Self {
            run: self.run.or(outer.run),
            program: self.program.or(outer.program),
            language: self.language.or(outer.language),
            build: self.build.or(outer.build),
            args: self.args.or(outer.args),
            exit: self.exit.or(outer.exit),
            compare: self.compare.or(outer.compare),
            extract: self.extract.or(outer.extract),
            ignore_case: self.ignore_case.or(outer.ignore_case),
            checker: self.checker.or(outer.checker),
            marker: self.marker.or(outer.marker),
            support: self.support.or(outer.support),
            allow_read: self.allow_read.or(outer.allow_read),
            visibility: self.visibility.or(outer.visibility),
            weight: self.weight.or(outer.weight),
            hint: self.hint.or(outer.hint),
            main: self.main.or(outer.main),
            random: self.random.or(outer.random),
            seed: self.seed.or(outer.seed),
            build_flags: self.build_flags.or(outer.build_flags),
            classpath: self.classpath.or(outer.classpath),
            player: self.player.or(outer.player),
            runner: self.runner.or(outer.runner),
            report: self.report.or(outer.report),
            skip_sleep: self.skip_sleep.or(outer.skip_sleep),
            memcheck: self.memcheck.or(outer.memcheck),
            files: merge(self.files, outer.files, |near, far| {
                far.into_iter().chain(near).collect()
            }),
            tolerance: merge(self.tolerance, outer.tolerance, |near, far| Tolerance {
                absolute: near.absolute.or(far.absolute),
                relative: near.relative.or(far.relative),
            }),
            limits: merge(self.limits, outer.limits, |near, far| LimitsTable {
                cpu: near.cpu.or(far.cpu),
                wall: near.wall.or(far.wall),
                memory: near.memory.or(far.memory),
                stack: near.stack.or(far.stack),
                output: near.output.or(far.output),
                disk: near.disk.or(far.disk),
                processes: near.processes.or(far.processes),
            }),
        }
    }
}

fn merge<T>(near: Option<T>, far: Option<T>, both: impl FnOnce(T, T) -> T) -> Option<T> {
    match (near, far) {
        (Some(near), Some(far)) => Some(both(near, far)),
        (near, far) => near.or(far),
    }
}
