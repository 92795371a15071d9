//! All that is said about one case: its cause, and then what else was found.

use super::cause::{located, words};
use super::conduct::signal_alone;
use super::place::place;
use crate::outcome::{CaseView, Cause, Excuse, Failure, GivenAs, Insight, Seen};

/// A few sentences on the outcome; `None` for an ordinary pass.
pub fn message(case: &CaseView) -> Option<String> {
    Some(match &case.seen {
        Seen::Passed { excuse } => match (*excuse)? {
            Excuse::Rules => {
                "Source rules are skipped: the reference is in another language.".into()
            }
            Excuse::Code => {
                "This case is skipped: the reference is in another language than its code.".into()
            }
        },
        Seen::Explained(failure) => sentence(failure),
        Seen::HiddenFailure => match &case.fails_with {
            Some(other) => format!(
                "This case is hidden. Mend what fails {}/{} first, since that stops this one too.",
                other.question, other.case
            ),
            None => "This case is hidden, so its details are not shown.".into(),
        },
        Seen::HiddenError => {
            "This case could not be marked. That is not your fault: tell your instructor.".into()
        }
    })
}

pub fn sentence(failure: &Failure) -> String {
    let location = failure.evidence.location.as_ref();
    let insights = &failure.evidence.insights;
    let has_advice = insights
        .iter()
        .any(|found| matches!(found, Insight::Advice(_)));
    let cause = match &failure.cause {
        Cause::Signal(signal) if has_advice => signal_alone(*signal, location),
        Cause::Text { stream, slip } if has_advice => {
            let (stream, slip) = (stream.clone(), slip.without_guess());
            located(&Cause::Text { stream, slip }, location)
        }
        _ => located(&failure.cause, location),
    };
    let mut sentences = Vec::new();
    sentences.extend(insights.iter().filter_map(|found| insight(found, failure)));
    if !failure.credit.is_zero() {
        sentences.push(format!(
            "It still earns {:.0}% of its marks.",
            failure.credit.to_f64() * 100.0
        ));
    }
    // A quotation of several lines has no full stop to set it apart from what follows.
    let gap = if cause.sentence.contains('\n') {
        "\n"
    } else {
        " "
    };
    if sentences.is_empty() {
        return cause.sentence;
    }
    format!("{}{gap}{}", cause.sentence, sentences.join(" "))
}

/// The same for every failure of one cause, whichever case or student it comes from.
pub fn heading(failure: &Failure) -> String {
    words(&failure.cause.shared()).heading
}

pub fn given_label(source: &GivenAs) -> String {
    match source {
        GivenAs::Arguments => "Arguments".into(),
        GivenAs::Input => "Input".into(),
        GivenAs::File(name) => format!("File {name}"),
        GivenAs::Draws => "The random draws are fixed, as if random() gave these in turn".into(),
        GivenAs::EarlierSteps => "Earlier steps".into(),
        GivenAs::Code => "To see it for yourself, run this with your code".into(),
        GivenAs::TestLine { file, line } => format!("The test, at {file}, line {line}"),
        GivenAs::Subtest => "It failed with".into(),
        GivenAs::Recorded(label) => label.clone(),
    }
}

/// What the statement at a failure's location printed. Nothing printed the text that is missing.
fn printed(cause: &Cause) -> &'static str {
    match cause {
        Cause::Text { slip, .. } if slip.lacks_lines() => "What came next",
        Cause::Text { slip, .. } if slip.lacks_end_of_line() => "The text before it",
        _ => "That",
    }
}

fn insight(insight: &Insight, failure: &Failure) -> Option<String> {
    let location = failure.evidence.location.as_ref();
    Some(match insight {
        Insight::Advice(sentences) | Insight::Trail(sentences) => sentences.clone(),
        Insight::During(step) => format!("That was during `{step}`."),
        Insight::PrintedHere => format!("{} was printed at {}.", printed(&failure.cause), place(location?)),
        Insight::StoppedHere => format!("It was at {} when it was stopped.", place(location?)),
        Insight::LoopingHere => format!("It was going round the loop at {}.", place(location?)),
        Insight::RecursingHere => format!("The function at {} was still calling itself.", place(location?)),
        Insight::SleepingHere => format!("Most of that time went on the sleep at {}.", place(location?)),
        Insight::ReadingHere => format!("It is waiting at {}.", place(location?)),
        Insight::ReturnedHere => format!("That was returned at {}.", place(location?)),
        Insight::NeverReturned => format!("The function at {} reached its end without a `return`.", place(location?)),
        Insight::RaisedHere => format!("Your code had raised an exception at {}.", place(location?)),
        Insight::ReadPastEnd => "It had read to the end of its input. A loop that waits for a certain character or value must also stop when the input ends (EOF).".into(),
        Insight::ExitStatus(status) => format!("It also ended with exit status {status}, so it may have stopped at an error."),
    })
}
