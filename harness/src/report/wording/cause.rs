//! One cause to its sentence and its heading.

use super::place::{at, place};
use super::words::{Words, counted, full_stop};
use super::{conduct, missing, rule, slip, step, test};
use crate::compare::visible;
use crate::outcome::{Cause, Input, Limits, Location, Stream, TextSlip, clip, size_in_words};

pub fn words(cause: &Cause) -> Words {
    located(cause, None)
}

/// `location` is the line of the student's that is to blame, if one is known.
pub(super) fn located(cause: &Cause, location: Option<&Location>) -> Words {
    match cause {
        Cause::Unmarked { why } => Words::of(
            format!("This could not be marked: {why}."),
            format!("could not be marked: {why}"),
        ),
        Cause::Recorded { message, heading } => Words::of(message, heading),
        Cause::Missing(what) => missing::words(what),
        Cause::CompileError { error } => Words::of(
            format!(
                "Your code does not compile. The first error is{}: {error}. Mend that one first; it may cause the others.",
                at(location)
            ),
            format!("have code that does not compile: {}", slip::quote(error)),
        ),
        Cause::SyntaxError { language, error } => Words::of(
            format!(
                "{language} cannot read your code{}, so none of that file ran. {error}{}",
                at(location),
                full_stop(error)
            ),
            format!(
                "have code that {language} cannot read: {}",
                slip::quote(error)
            ),
        ),
        Cause::CompilerStopped(limit) => {
            let what = conduct::limit(*limit, &Limits::TOOL).heading;
            Words::of(
                format!("The compiler was stopped: your code makes it {what}."),
                format!("make the compiler {what}"),
            )
        }
        Cause::BuildTooLarge { most } => Words::of(
            format!(
                "The built program takes more than {}.",
                size_in_words(*most)
            ),
            "build too large a program",
        ),
        Cause::Exceeded { limit, limits } => conduct::limit(*limit, limits),
        Cause::Exception {
            during,
            name,
            message,
        } => {
            let stated = if message.is_empty() {
                name.clone()
            } else {
                format!("{name}: {message}")
            };
            Words::of(
                format!(
                    "{} crashed{}, with {stated}{}",
                    subject(during.as_deref()),
                    at(location),
                    full_stop(&stated)
                ),
                format!("crash with `{name}`"),
            )
        }
        Cause::Signal(signal) => conduct::signal(*signal, location),
        Cause::Leak { bytes } => conduct::leak(*bytes, location),
        Cause::BadAccess(access) => conduct::bad_access(*access, location),
        Cause::Text { stream, slip } => text(stream, slip),
        Cause::LatePrompt { prompt } => Words::of(
            format!(
                "Your program waited for input before showing \"{}\"; that appeared only afterwards. Print the prompt before you read, and flush the output if the prompt does not end its line.",
                visible(prompt)
            ),
            "read before showing the prompt, or never flush it",
        ),
        Cause::EndedEarly {
            taken,
            given,
            next,
            prompt,
        } => ended_early(*taken, *given, next, prompt.as_deref()),
        Cause::WantsMoreInput { given } => Words::of(
            format!(
                "Your program is waiting for another input, but it should have finished: this case has {}. Look for an extra read, or a loop that does not stop.",
                counted(*given, "input")
            ),
            "ask for more input when they should end",
        ),
        Cause::FileNotWritten { name } => Words::of(
            format!(
                "Your program should write the file {name} in its working folder, but there is no such file."
            ),
            format!("do not write `{name}`"),
        ),
        Cause::Rejected { message } => {
            let message = message.as_deref().unwrap_or("The output was not accepted.");
            Words::of(
                message,
                format!(
                    "are told {}",
                    slip::quote(&clip(message.lines().next().unwrap_or_default()))
                ),
            )
        }
        Cause::WrongExit { status, wanted } => conduct::wrong_exit(*status, *wanted),
        Cause::OutOfDraws { given } => Words::of(
            format!(
                "Your program drew a random number once too often: this case needs only {given}. Draw only when the task calls for it, and keep the result in a variable if you need it twice. A shuffle draws many."
            ),
            "draw too many random numbers",
        ),
        Cause::Step { step, fault } => step::words(step, fault),
        Cause::Drawing(drawn) => slip::drawing(drawn),
        Cause::DrawsTooMuch { call } => Words::of(
            format!(
                "{} draws more than 200,000 points. Look for a loop that runs too often.",
                subject(call.as_deref())
            ),
            "draw too much",
        ),
        Cause::Test { name, fault } => test::words(name, fault),
        Cause::Rule(fault) => rule::words(fault, &location.map(place).unwrap_or_default()),
        Cause::Needs { case } => {
            let other = case
                .as_ref()
                .map_or("another case".into(), |name| format!("the case \"{name}\""));
            Words::of(
                format!("This case earns nothing until {other} passes."),
                format!("first need to pass {other}"),
            )
        }
    }
}

fn subject(call: Option<&str>) -> String {
    call.map_or("Your program".into(), |call| format!("`{call}`"))
}

fn text(stream: &Stream, slip: &TextSlip) -> Words {
    let mut words = slip::text(slip);
    let within = match stream {
        Stream::Output => String::new(),
        Stream::Errors => "On standard error: ".into(),
        Stream::File(name) => format!("In the file {name}: "),
        Stream::Step(step) => format!("In what `{step}` prints: "),
    };
    words.sentence.insert_str(0, &within);
    words
}

fn ended_early(taken: usize, given: usize, next: &Input, prompt: Option<&str>) -> Words {
    let after = prompt.map_or(String::new(), |line| {
        format!(" after \"{}\"", visible(line))
    });
    let next = match next {
        Input::Line(text) if text.is_empty() => "Enter".into(),
        Input::Line(text) => format!("\"{}\"", visible(text)),
        Input::End => "the end of input".into(),
    };
    Words::of(
        format!(
            "Your program ended too early: it read {taken} of the {}. It should have waited for {next}{after}.",
            counted(given, "input")
        ),
        format!("end without reading the input{after}"),
    )
}
