//! Starts a program: for a person, or for a case that reaches inside it as `docs/protocol.md` describes.

use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, fs};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::console::Console;
use crate::{Result, Stop};

/// What a binary does when it is run, and what it answers to each step.
pub trait Program {
    /// The names that steps may use.
    const NAMES: &[&str] = &[];

    fn main(&mut self, console: &mut Console) -> Result;

    fn answer(&mut self, _step: &Step, _console: &mut Console) -> Result<Reply> {
        Ok(Reply::missing(Self::NAMES))
    }
}

/// Runs the steps in `TURNMARK_STEPS` or, when there are none, the program's `main`.
pub fn run(mut program: impl Program) -> ExitCode {
    let console = &mut Console::default();
    let outcome = match env::var_os("TURNMARK_STEPS") {
        Some(path) => {
            Script::read(path.as_ref()).and_then(|script| script.follow(&mut program, console))
        }
        None => program.main(console),
    };
    let complaint = match outcome {
        Ok(()) | Err(Stop::PlayerLeft) => return ExitCode::SUCCESS,
        Err(Stop::Fault(reason)) => reason,
        Err(Stop::OutOfDraws) => match report(&json!({ "event": "out_of_draws" })) {
            Ok(()) => return ExitCode::FAILURE,
            Err(_) => "TURNMARK_RANDOM: every draw has been used".to_owned(),
        },
    };
    // If standard error is closed too, the exit status is all that is left to say.
    let _ = writeln!(io::stderr(), "error: {complaint}");
    ExitCode::from(2)
}

#[derive(Deserialize)]
pub struct Step {
    new: Option<String>,
    call: Option<String>,
    get: Option<String>,
    set: Option<String>,
    #[serde(default)]
    value: Value,
    #[serde(default)]
    args: Vec<Value>,
}

#[derive(Clone, Copy)]
pub enum Action<'a> {
    New(&'a str),
    Call(&'a str),
    Get(&'a str),
    Set(&'a str),
}

impl Step {
    pub fn action(&self) -> Result<Action<'_>> {
        match (&self.new, &self.call, &self.get, &self.set) {
            (Some(class), None, None, None) => Ok(Action::New(class)),
            (None, Some(function), None, None) => Ok(Action::Call(function)),
            (None, None, Some(variable), None) => Ok(Action::Get(variable)),
            (None, None, None, Some(variable)) => Ok(Action::Set(variable)),
            _ => Err(Stop::fault(
                "TURNMARK_STEPS",
                "a step needs exactly one of new, call, get and set",
            )),
        }
    }

    /// Stores the value of a `set` step in `variable`, if it is of that type.
    pub fn assign<T: DeserializeOwned>(&self, variable: &mut T) -> Reply {
        match serde_json::from_value(self.value.clone()) {
            Ok(value) => {
                *variable = value;
                Reply::value(())
            }
            Err(error) => Reply::raised("TypeError", &error.to_string()),
        }
    }

    /// Gives `function` the arguments as a tuple (`[(); 0]` for none), or replies with `signature` if they do not fit.
    pub fn apply<Args: DeserializeOwned, Returned: Into<Value>>(
        &self,
        signature: &str,
        function: impl FnOnce(Args) -> Result<Returned>,
    ) -> Result<Reply> {
        match serde_json::from_value(self.args.clone().into()) {
            Ok(args) => function(args).map(Reply::value),
            Err(_) => Ok(Reply(json!({ "signatures": [signature] }))),
        }
    }
}

/// One line of the results.
pub struct Reply(Value);

impl Reply {
    pub fn value(value: impl Into<Value>) -> Self {
        Self(json!({ "value": value.into() }))
    }

    pub fn missing(names_that_exist: &[&str]) -> Self {
        Self(json!({ "missing": names_that_exist }))
    }

    pub fn raised(kind: &str, message: &str) -> Self {
        Self(json!({ "raised": { "type": kind, "message": message } }))
    }

    /// Adds a field, such as `private`, beside the result.
    pub fn with(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.0[field] = value.into();
        self
    }
}

#[derive(Deserialize)]
struct Script {
    #[serde(default)]
    main: bool,
    steps: Vec<Step>,
}

impl Script {
    fn read(path: &std::path::Path) -> Result<Self> {
        let text = fs::read(path).map_err(|error| Stop::fault("TURNMARK_STEPS", error))?;
        serde_json::from_slice(&text).map_err(|error| Stop::fault("TURNMARK_STEPS", error))
    }

    fn follow(&self, program: &mut impl Program, console: &mut Console) -> Result {
        if self.main {
            program.main(console)?;
        }
        report(&json!({ "event": "loaded" }))?;
        for step in &self.steps {
            let (reply, printed) = console.record(|console| program.answer(step, console));
            report(&reply?.with("printed", printed).0)?;
        }
        Ok(())
    }
}

fn report(line: &Value) -> Result {
    let path = env::var_os("TURNMARK_RESULTS")
        .ok_or_else(|| Stop::fault("TURNMARK_RESULTS", "not set"))?;
    let results = fs::File::options().create(true).append(true).open(path);
    results
        .and_then(|mut results| results.write_all(format!("{line}\n").as_bytes()))
        .map_err(|error| Stop::fault("TURNMARK_RESULTS", error))
}
