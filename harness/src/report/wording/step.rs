//! Words for a step that went wrong.

use super::slip;
use super::words::{Words, counted};
use crate::compare::visible;
use crate::outcome::{Member, StepFault, StepName, size_in_words};

pub(super) fn words(step: &StepName, fault: &StepFault) -> Words {
    let (call, name) = match step.member {
        Member::WholeProgram => ("the drawing".into(), "the drawing".into()),
        _ => (format!("`{}`", step.written), format!("`{}`", step.name)),
    };
    match fault {
        StepFault::NotFound { nearest } => not_found(step, nearest.as_deref()),
        StepFault::OtherParameters { given, yours } => Words::of(
            format!(
                "This case calls {call}, with {}, but yours has other parameters: `{}`.",
                counted(*given, "argument"),
                yours.join("` or `")
            ),
            format!("give {name} the wrong parameters"),
        ),
        StepFault::DoesNotCompile { error } => Words::of(
            format!("This case runs {call}, which does not compile with your code: {error}."),
            format!("lack what a step needs: `{error}`"),
        ),
        StepFault::InputOnLoad => Words::of(
            format!(
                "Your file asked for input as soon as it was loaded, so {name} was never called."
            ),
            "ask for input as their file loads",
        ),
        StepFault::ReadsInput => Words::of(
            format!(
                "{call} asked for input, but nothing is typed in this case. The function is given its values as arguments: use its parameters instead of reading them."
            ),
            format!("read input in {name} instead of using its parameters"),
        ),
        StepFault::Exits => Words::of(
            format!(
                "Your program ended during {call}: that ended the whole program instead of returning."
            ),
            format!("exit inside {name}"),
        ),
        StepFault::EndsWhileLoading => Words::of(
            format!(
                "Your program ended while it was being loaded, so {call} was never reached. Look for a call to exit."
            ),
            "end the program while it loads",
        ),
        StepFault::Unanswered => Words::of(
            format!(
                "The program ended without answering the step {call} in the file $TURNMARK_RESULTS."
            ),
            "do not answer the steps",
        ),
        StepFault::Unreadable { most } => Words::of(
            format!(
                "The result of {call} could not be read: it is larger than {}, too deeply nested, or not JSON.",
                size_in_words(*most)
            ),
            "give a result that cannot be read",
        ),
        StepFault::NotPrivate => Words::of(
            format!("{name} must be private, but other classes can reach it."),
            format!("leave {name} open to other classes"),
        ),
        StepFault::Private => Words::of(
            format!("{name} must not be private."),
            format!("make {name} private"),
        ),
        StepFault::DoesNotRaise {
            exception,
            returned,
        } => {
            let instead = returned
                .as_ref()
                .map_or("did not".into(), |value| format!("returned {value}"));
            Words::of(
                format!("{call} should raise {exception}, but it {instead}."),
                format!("do not raise `{exception}` in {name}"),
            )
        }
        StepFault::WrongMessage { exception } => Words::of(
            format!("{call} raised {exception}, as it should, but with another message."),
            format!("give `{exception}` the wrong message in {name}"),
        ),
        StepFault::WrongType { wanted, actual } => Words::of(
            format!(
                "{call} should be of the type `{wanted}`, but its type is `{}`.",
                visible(actual)
            ),
            format!("give a `{}` for a `{wanted}` in {name}", visible(actual)),
        ),
        StepFault::ShownOtherwise => Words::of(
            format!("{call}, shown as text, is not what this case expects."),
            format!("show {name} wrongly"),
        ),
        StepFault::PrintsInstead => Words::of(
            format!(
                "{call} printed its answer instead of returning it. Use `return`, so that the caller gets the value."
            ),
            format!("print the answer of {name} instead of returning it"),
        ),
        StepFault::ReturnsInstead => Words::of(
            format!("{call} returned the text instead of printing it."),
            format!("return the text of {name} instead of printing it"),
        ),
        StepFault::Value(wrong) => {
            let verb = match step.member {
                Member::Variable => "holds",
                Member::Code => "gave",
                _ => "returned",
            };
            let words = slip::value(wrong);
            Words::of(
                format!("{call} {verb} {}", words.sentence),
                format!("{} in {name}", words.heading),
            )
        }
    }
}

fn not_found(step: &StepName, nearest: Option<&str>) -> Words {
    let kind = match step.member {
        Member::Class => "class",
        Member::Variable => "variable",
        _ => "function",
    };
    let advice = match nearest {
        Some(near) => format!("It has `{}`: the name must match exactly.", visible(near)),
        None if step.member == Member::Variable => {
            "Check its spelling, and that it is not inside a function.".into()
        }
        None => "Check its spelling.".into(),
    };
    let name = &step.name;
    Words::of(
        format!("Your code has no {kind} named `{name}`. {advice}"),
        format!("have no {kind} `{name}`"),
    )
}
