//! Steps as they would be written in code.

use crate::compare;
use crate::outcome::{Failure, Given, GivenAs, Member, Request, Spelling, StepName, clip, head};
use crate::suite::Step;

/// A script is shown whole, so that it can be run, up to this many lines.
const MOST_SCRIPT_LINES: usize = 60;

pub fn written(request: &Request, spelling: Spelling) -> String {
    match request {
        Request::Call { name, args } | Request::New { class: name, args } => {
            let args: Vec<_> = args
                .iter()
                .map(|value| compare::show(value, spelling))
                .collect();
            format!("{name}({})", args.join(", "))
        }
        Request::Get { name } => name.clone(),
        Request::Set { name, value } => format!("{name} = {}", compare::show(value, spelling)),
        Request::Do { code } | Request::Eval { code } => code.trim().to_owned(),
    }
}

pub fn step_name(request: &Request, spelling: Spelling) -> StepName {
    let written = written(request, spelling);
    let mut lines = written.lines();
    let first = clip(lines.next().unwrap_or_default());
    let written = if lines.next().is_some() {
        format!("{first} …")
    } else {
        first
    };
    let member = match request {
        Request::Call { .. } => Member::Function,
        Request::New { .. } => Member::Class,
        Request::Get { .. } | Request::Set { .. } => Member::Variable,
        Request::Do { .. } | Request::Eval { .. } => Member::Code,
    };
    let name = if member == Member::Code {
        written.clone()
    } else {
        request.subject().to_owned()
    };
    StepName {
        written,
        name,
        member,
    }
}

/// Adds the steps that led up to the one at `index`. `show` writes an expression as a statement that prints it.
pub fn after_earlier(
    mut failure: Box<Failure>,
    steps: &[Step],
    index: usize,
    spelling: Spelling,
    show: Option<fn(&str) -> String>,
) -> Box<Failure> {
    let requests: Vec<_> = steps[..=index].iter().map(|step| &step.request).collect();
    let is_script = requests.iter().any(|request| request.is_code());
    let given = match show {
        Some(show) if is_script && (index > 0 || written(requests[0], spelling).contains('\n')) => {
            script(&requests, spelling, show)
        }
        _ => since_the_object(&requests[..index], spelling),
    };
    failure.evidence.given.extend(given);
    failure
}

fn script(requests: &[&Request], spelling: Spelling, show: fn(&str) -> String) -> Option<Given> {
    let statements = requests.iter().map(|request| match request {
        Request::Eval { .. } | Request::Get { .. } | Request::Call { .. } => {
            show(&written(request, spelling))
        }
        _ => written(request, spelling),
    });
    let script = statements.collect::<Vec<_>>().join("\n");
    let text = if script.lines().count() <= MOST_SCRIPT_LINES {
        script
    } else {
        head(&script)
    };
    Some(Given {
        source: GivenAs::Code,
        text,
    })
}

/// The steps that made or changed what the next one uses.
fn since_the_object(earlier: &[&Request], spelling: Spelling) -> Option<Given> {
    let made = earlier
        .iter()
        .rposition(|request| matches!(request, Request::New { .. }));
    let start = made.or_else(|| {
        earlier
            .iter()
            .position(|request| matches!(request, Request::Set { .. }))
    })?;
    let changes = earlier[start..]
        .iter()
        .filter(|request| !matches!(request, Request::Get { .. }));
    let lines: Vec<_> = changes.map(|request| written(request, spelling)).collect();
    Some(Given {
        source: GivenAs::EarlierSteps,
        text: head(&lines.join("\n")),
    })
}
