//! Varying all that a trial is given before it starts: arguments, piped input, calls and draws.

use fastrand::Rng;

use super::Basis;
use super::neighbours::{self, Known, leaves};
use super::piped::Layout;
use crate::author::run_trial::RunTrial;
use crate::outcome::{File, Value};
use crate::suite::Exchange;

/// Enough for the longest walk, with some to spare.
const LEAST_DRAWS: usize = 48;
const ROUND_DRAWS: [f64; 6] = [0.0, 0.25, 0.5, 0.5, 0.75, 0.999];

pub fn varied(basis: Basis<'_>, rng: &mut Rng) -> RunTrial {
    let mut trial = basis.trial.clone();
    for _ in 0..rng.u8(1..=3) {
        vary_args(&mut trial, basis, rng);
        vary_calls(&mut trial, basis, rng);
        if let Exchange::Pipes { stdin, .. } = &mut trial.run.exchange {
            let old = stdin.text();
            let new =
                layout(basis).vary(&old, &basis.also("stdin").cloned().collect::<Vec<_>>(), rng);
            if basis.allows_all("stdin", new.lines(), old.lines()) {
                *stdin = File::new(new);
            }
        }
    }
    // A case that never reaches a draw need not script any, but a new session may well get there.
    if trial.setup.random.is_none() && trial.setup.seed.is_none() {
        trial.setup.random = basis
            .siblings()
            .find_map(|other| other.setup.random.clone());
        trial.setup.seed = basis
            .siblings()
            .find_map(|other| other.setup.seed)
            .filter(|_| trial.setup.random.is_none());
    }
    if let Some(draws) = &mut trial.setup.random {
        let known: Vec<f64> = basis
            .siblings()
            .flat_map(|trial| trial.setup.random.iter().flatten().copied())
            .collect();
        let kept = rng.usize(..=draws.len());
        draws.resize(draws.len().max(LEAST_DRAWS), 0.0);
        for draw in &mut draws[kept..] {
            let any = f64::from(rng.u8(..100)) / 100.0;
            *draw = *[rng.choice(&known), rng.choice(&ROUND_DRAWS), None][rng.usize(..3)]
                .unwrap_or(&any);
        }
    }
    trial
}

/// What a trial is given, input by input. Trials with the same are the same.
pub fn given(trial: &RunTrial) -> Vec<String> {
    let mut given = trial.run.args.clone();
    let steps = trial.run.steps().iter();
    given.extend(
        steps.map(|step| crate::mark::written(&step.request, crate::outcome::Spelling::NEUTRAL)),
    );
    match &trial.run.exchange {
        Exchange::Player(_) => {}
        Exchange::Pipes { stdin, .. } => given.extend(stdin.text().lines().map(str::to_owned)),
        Exchange::Dialogue(turns) => {
            given.extend(turns.iter().filter_map(|turn| {
                Some(turn.typed.as_ref()?.line().unwrap_or_default().to_owned())
            }))
        }
    }
    given
}

pub fn layout(basis: Basis<'_>) -> Layout {
    Layout::of(basis.siblings().filter_map(RunTrial::stdin))
}

/// Words are only ever exchanged: most are options or the names of files.
fn vary_args(trial: &mut RunTrial, basis: Basis<'_>, rng: &mut Rng) {
    let Some(index) = rng.choice(0..trial.run.args.len()) else {
        return;
    };
    let alike = basis.siblings().filter(|other| {
        other.run.args.len() == trial.run.args.len() && other.setup.files == trial.setup.files
    });
    let texts: Vec<String> = alike
        .map(|other| &other.run.args[index])
        .chain(basis.also("args"))
        .cloned()
        .collect();
    let Some(known) = rng.choice(&texts) else {
        return;
    };
    let is_number = known.parse::<f64>().is_ok() && rng.u8(..4) > 0;
    let new = is_number.then(|| {
        neighbours::renumbered(
            known,
            Known {
                texts: &texts,
                shown: "",
                signed: false,
            },
            rng,
        )
    });
    trial.run.args[index] = new
        .flatten()
        .filter(|new| basis.allows("args", new))
        .unwrap_or(known.clone());
}

/// The steps and their order stay: other orders may well be unpinned.
fn vary_calls(trial: &mut RunTrial, basis: Basis<'_>, rng: &mut Rng) {
    let with_args: Vec<_> = trial
        .run
        .steps_mut()
        .iter_mut()
        .map(|step| &mut step.request)
        .filter(|request| !request.args().is_empty())
        .collect();
    let Some(request) = rng.choice(with_args) else {
        return;
    };
    let name = request.subject().to_owned();
    let args = request.args_mut();
    let index = rng.usize(..args.len());
    let calls = basis
        .siblings()
        .flat_map(|trial| trial.run.steps())
        .map(|step| &step.request)
        .filter(|call| call.subject() == name && call.args().len() == args.len());
    let also = basis
        .also(&name)
        .filter_map(|text| neighbours::like(&args[index], text));
    let values: Vec<Value> = calls
        .map(|call| call.args()[index].clone())
        .chain(also)
        .collect();
    let texts: Vec<String> = values.iter().flat_map(leaves).collect();
    let start = rng
        .choice(&values)
        .filter(|_| rng.bool())
        .unwrap_or(&args[index])
        .clone();
    let new = neighbours::value(
        &start,
        Known {
            texts: &texts,
            shown: "",
            signed: false,
        },
        true,
        rng,
    );
    let is_allowed = leaves(&new).iter().all(|leaf| basis.allows(&name, leaf));
    args[index] = if is_allowed && rng.u8(..6) > 0 {
        new
    } else {
        start
    };
}
