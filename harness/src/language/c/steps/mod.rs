//! A case's steps become code that includes the student's file. A step that does not compile is answered as such.

mod arguments;
mod errors;
mod interface;
mod records;
mod script;
mod step;

use anyhow::anyhow;

use super::compiler::Compiler;
use super::flags::Purpose;
use super::messages;
use crate::language::job::Compiled;
use crate::outcome::{Passing, Request, head};
use errors::StepError;
use interface::{Interface, Refusal};
use script::Script;

pub fn compile(compiler: Compiler, after_main: bool, requests: &[Request]) -> Passing<Compiled> {
    let program = &compiler.job.program;
    // Code that is wrong in itself fails every case alike, and is held to the course's warnings.
    if compiler.purpose == Purpose::Marking {
        let entry = compiler.project().with_inclusions(&program.entry);
        let checked = compiler.check(&entry)?;
        if checked.made.is_none() {
            return Ok(checked);
        }
    }
    let names: Vec<_> = requests.iter().flat_map(step::names).collect();
    let used = compiler.project().used_by(&program.entry, &names);
    let interface = Interface::of(compiler.project(), &used);
    let mut script = Script::new(compiler.project(), &interface, requests, after_main)?;
    // Each turn takes something out of the script, so this ends.
    loop {
        let compiled = compiler.link(&used, Some(&script.driver()))?;
        if compiled.made.is_some() {
            return Ok(compiled);
        }
        if mend(&mut script, &interface, requests, &compiled.messages) {
            continue;
        }
        let is_theirs = !messages::undefined(&compiled.messages).is_empty()
            || compiled.messages.contains("multiple definition")
            || compiler.check(&used)?.made.is_none();
        if is_theirs {
            return Ok(compiled);
        }
        let said = head(&compiled.messages);
        return Err(anyhow!(
            "turnmark's code for the steps does not compile with this program: {said}"
        )
        .into());
    }
}

/// Changes the script so that what the compiler `said` no longer applies. False if the fault is not in the script.
fn mend(script: &mut Script, interface: &Interface, requests: &[Request], said: &str) -> bool {
    let requests = &requests[..script.length()];
    let errors = errors::of_steps(said, requests);
    let (private, others): (Vec<_>, Vec<_>) = errors.iter().partition(|error| {
        error.is_about_access()
            && matches!(
                requests[error.step],
                Request::Get { .. } | Request::Set { .. }
            )
    });
    if let Some(error) = others.first() {
        let refusal = refusal(&requests[error.step], error, interface);
        script.stop_at(error.step, refusal);
        return true;
    }
    script.reach_private(private.iter().map(|error| error.step)) || script.simplify()
}

fn refusal(request: &Request, error: &StepError, interface: &Interface) -> Refusal {
    let Some(absent) = &error.absent else {
        let other_parameters = interface.other_parameters(request);
        return other_parameters.unwrap_or_else(|| Refusal::uncompiled(&error.text));
    };
    if !request.is_code()
        && request.subject().rsplit("::").next() == Some(absent)
        && !error.is_from_linker
    {
        return interface.missing(absent);
    }
    let near = interface.misspelling_of(absent);
    let instead = near.map_or(String::new(), |near| format!(", though it has `{near}`"));
    Refusal::uncompiled(&if error.is_from_linker {
        format!("it declares `{absent}` but never defines it{instead}")
    } else {
        format!("it has nothing called `{absent}` that the step can reach{instead}")
    })
}
