//! Varying all that a trial is given before it starts: arguments, piped input, calls and draws.

use fastrand::Rng;

use super::Ground;
use super::neighbours::{self, Known, leaves};
use super::piped::Layout;
use crate::outcome::Value;
use crate::suite::{Exchange, Trial};

/// Enough for the longest walk, with some to spare.
const LEAST_DRAWS: usize = 48;
const ROUND_DRAWS: [f64; 6] = [0.0, 0.25, 0.5, 0.5, 0.75, 0.999];

pub fn varied(ground: Ground<'_>, rng: &mut Rng) -> Trial {
    let mut trial = ground.case.trial.clone();
    for _ in 0..rng.u8(1..=3) {
        vary_args(&mut trial, ground, rng);
        vary_calls(&mut trial, ground, rng);
        if let Exchange::Pipes { stdin, .. } = &mut trial.exchange {
            let new = layout(ground).vary(
                stdin,
                &ground.also("stdin").cloned().collect::<Vec<_>>(),
                rng,
            );
            if ground.allows_all("stdin", new.lines(), stdin.lines()) {
                *stdin = new;
            }
        }
    }
    // A case that never reaches a draw need not script any, but a new session may well get there.
    if trial.random.is_none() && trial.seed.is_none() {
        trial.random = ground.siblings().find_map(|other| other.random.clone());
        trial.seed = ground
            .siblings()
            .find_map(|other| other.seed)
            .filter(|_| trial.random.is_none());
    }
    if let Some(draws) = &mut trial.random {
        let known: Vec<f64> = ground
            .siblings()
            .flat_map(|trial| trial.random.iter().flatten().copied())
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
pub fn given(trial: &Trial) -> Vec<String> {
    let mut given = trial.args.clone();
    given.extend(trial.steps.iter().map(crate::mark::written));
    match &trial.exchange {
        Exchange::Pipes { stdin, .. } => given.extend(stdin.lines().map(str::to_owned)),
        Exchange::Dialogue(turns) => {
            given.extend(turns.iter().filter_map(|turn| {
                Some(turn.typed.as_ref()?.line().unwrap_or_default().to_owned())
            }))
        }
    }
    given
}

pub fn layout(ground: Ground<'_>) -> Layout {
    Layout::of(ground.siblings().filter_map(|trial| match &trial.exchange {
        Exchange::Pipes { stdin, .. } => Some(stdin.as_str()),
        Exchange::Dialogue(_) => None,
    }))
}

/// Words are only ever exchanged: most are options or the names of files.
fn vary_args(trial: &mut Trial, ground: Ground<'_>, rng: &mut Rng) {
    let Some(index) = rng.choice(0..trial.args.len()) else {
        return;
    };
    let alike = ground
        .siblings()
        .filter(|other| other.args.len() == trial.args.len() && other.files == trial.files);
    let texts: Vec<String> = alike
        .map(|other| &other.args[index])
        .chain(ground.also("args"))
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
    trial.args[index] = new
        .flatten()
        .filter(|new| ground.allows("args", new))
        .unwrap_or(known.clone());
}

/// The steps and their order stay: other orders may well be unpinned.
fn vary_calls(trial: &mut Trial, ground: Ground<'_>, rng: &mut Rng) {
    let with_args: Vec<_> = trial
        .steps
        .iter_mut()
        .filter(|step| !step.args.is_empty())
        .collect();
    let Some(step) = rng.choice(with_args) else {
        return;
    };
    let index = rng.usize(..step.args.len());
    let calls = ground.siblings().flat_map(|trial| &trial.steps);
    let calls =
        calls.filter(|other| other.name == step.name && other.args.len() == step.args.len());
    let also = ground
        .also(&step.name)
        .filter_map(|text| neighbours::like(&step.args[index], text));
    let values: Vec<Value> = calls
        .map(|other| other.args[index].clone())
        .chain(also)
        .collect();
    let texts: Vec<String> = values.iter().flat_map(leaves).collect();
    let start = rng
        .choice(&values)
        .filter(|_| rng.bool())
        .unwrap_or(&step.args[index])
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
    let is_allowed = leaves(&new)
        .iter()
        .all(|leaf| ground.allows(&step.name, leaf));
    step.args[index] = if is_allowed && rng.u8(..6) > 0 {
        new
    } else {
        start
    };
}
