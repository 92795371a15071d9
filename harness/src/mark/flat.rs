//! A trial as one flat record, which is how the stages of marking read it.

use anyhow::{Result, bail};

use crate::outcome::{Files, Limits, Request, Turn, Value};
use crate::suite::{self, Calls, Checker, Comparison, Content, Exit, Kind, Launch, Rules, Scene};

#[derive(Clone, Debug, Default)]
pub struct Trial {
    pub launch: Launch,
    pub limits: Limits,
    pub args: Vec<String>,
    pub exit: Exit,
    pub exchange: Exchange,
    pub comparison: Comparison,
    pub files: Files,
    pub support: Files,
    pub expect_files: Vec<(String, String)>,
    pub steps: Vec<Step>,
    pub gallery: bool,
    pub main: bool,
    pub random: Option<Vec<f64>>,
    pub seed: Option<u32>,
    pub checker: Option<Checker>,
    pub rules: Option<Rules>,
    pub runs: bool,
}

#[derive(Clone, Debug)]
pub enum Exchange {
    Dialogue(Vec<Turn>),
    Pipes {
        stdin: String,
        stdout: Option<String>,
        stderr: Option<String>,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Step {
    pub action: Action,
    pub name: String,
    pub args: Vec<Value>,
    pub expectation: Option<Expectation>,
    pub private: Option<bool>,
    pub stdout: Option<String>,
    pub comparison: Comparison,
    pub scene: Option<Scene>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Action {
    #[default]
    Call,
    New,
    Get,
}

#[derive(Clone, Debug)]
pub enum Expectation {
    Returns(Value),
    Raises(String),
}

impl Default for Exchange {
    fn default() -> Self {
        Self::Pipes {
            stdin: String::new(),
            stdout: None,
            stderr: None,
        }
    }
}

impl Trial {
    pub fn draws(&self) -> bool {
        self.steps.iter().any(|step| step.scene.is_some())
    }

    pub fn of_setup(setup: &suite::Setup) -> Self {
        Self {
            launch: setup.launch.clone(),
            limits: setup.limits,
            files: setup.files.clone(),
            support: setup.support.clone(),
            random: setup.random.clone(),
            seed: setup.seed,
            ..Self::default()
        }
    }

    pub fn of(trial: &suite::Trial) -> Result<Self> {
        let mut flat = Self::of_setup(&trial.setup);
        let run = match &trial.kind {
            Kind::Rules(rules) => {
                return Ok(Self {
                    rules: Some(rules.clone()),
                    ..flat
                });
            }
            Kind::Test(_) => bail!("`test` is not supported"),
            Kind::Run(run) => run.clone(),
        };
        match &run.calls {
            Calls::WholeProgram => {}
            Calls::Steps { main, steps } => {
                flat.main = *main;
                flat.steps = steps.iter().map(Step::of).collect::<Result<_>>()?;
            }
            Calls::Scenes {
                main,
                scenes,
                gallery,
            } => {
                flat.main = *main;
                flat.gallery = *gallery;
                for scene in scenes {
                    let call = scene.call.as_ref().map(Step::asking).unwrap_or_default();
                    flat.steps.push(Step {
                        scene: Some(scene.clone()),
                        ..call
                    });
                }
            }
        }
        let text = |content: Content| match content {
            Content::Text(text) => Ok(text),
            Content::Bytes(_) => bail!("comparing bytes is not supported"),
        };
        let files = run
            .expect_files
            .into_iter()
            .map(|file| Ok((file.name, text(file.content)?)));
        Ok(Self {
            expect_files: files.collect::<Result<_>>()?,
            exchange: match run.exchange {
                suite::Exchange::Dialogue(turns) => Exchange::Dialogue(turns),
                suite::Exchange::Player(_) => bail!("`player` is not supported"),
                suite::Exchange::Pipes {
                    stdin,
                    stdout,
                    stderr,
                } => Exchange::Pipes {
                    stdin: String::from_utf8(stdin.bytes.to_vec())?,
                    stdout: stdout.map(text).transpose()?,
                    stderr,
                },
            },
            args: run.args,
            exit: run.exit,
            comparison: run.comparison,
            checker: run.checker,
            rules: run.rules,
            runs: true,
            ..flat
        })
    }
}

impl Step {
    pub fn asking(request: &Request) -> Self {
        Self {
            action: match request {
                Request::Call { .. } => Action::Call,
                Request::New { .. } => Action::New,
                _ => Action::Get,
            },
            name: request.subject().to_owned(),
            args: request.args().to_vec(),
            ..Self::default()
        }
    }

    fn of(step: &suite::Step) -> Result<Self> {
        if step.request.is_code()
            || matches!(step.request, Request::Set { .. })
            || step.shows.is_some()
            || step.type_name.is_some()
        {
            bail!("steps as code are not supported");
        }
        Ok(Self {
            expectation: step
                .expectation
                .clone()
                .map(|expectation| match expectation {
                    suite::Expectation::Returns(value) => Expectation::Returns(value),
                    suite::Expectation::Raises { name, .. } => Expectation::Raises(name),
                }),
            private: step.private,
            stdout: step.stdout.clone(),
            comparison: step.comparison.clone(),
            ..Self::asking(&step.request)
        })
    }
}
