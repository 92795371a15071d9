//! Words for a framework's test that did not pass.

use super::slip;
use super::words::{Words, full_stop};
use crate::outcome::TestFault;

pub(super) fn words(name: &str, fault: &TestFault) -> Words {
    let saying = |said: &str| match said.trim().trim_end_matches('.') {
        "" => ".".to_owned(),
        said if said.contains('\n') => format!(":\n{said}"),
        said => format!(": {said}{}", full_stop(said)),
    };
    let note = |message: &Option<String>| {
        let said = message.as_deref().map(saying);
        said.map_or(String::new(), |said| format!(" The test says{said}"))
    };
    match fault {
        TestFault::Value {
            slip: wrong,
            message,
        } => {
            let words = slip::value(wrong);
            Words::of(
                format!("The test `{name}` got {}{}", words.sentence, note(message)),
                format!("{} in the test `{name}`", words.heading),
            )
        }
        TestFault::Unequal {
            expected,
            actual,
            message,
        } if expected == actual => Words::of(
            format!(
                "The test `{name}` got {actual}. That looks like the expected value, but does not count as equal to it.{}",
                note(message)
            ),
            format!("fail the test `{name}`"),
        ),
        TestFault::Unequal {
            expected,
            actual,
            message,
        } => Words::of(
            format!(
                "The test `{name}` got {actual}, but {expected} was expected.{}",
                note(message)
            ),
            format!("fail the test `{name}`"),
        ),
        TestFault::Lacks {
            name: wanted,
            nearest,
        } => {
            let advice = nearest
                .as_ref()
                .map_or("Check its spelling.".into(), |near| {
                    format!("It has `{near}`: the name must match exactly.")
                });
            Words::of(
                format!(
                    "The test `{name}` needs `{wanted}`, which your code does not have. {advice}"
                ),
                format!("have no `{wanted}`"),
            )
        }
        TestFault::Assertion { message } => Words::of(
            format!("The test `{name}` failed{}", saying(message)),
            format!("fail the test `{name}`"),
        ),
        TestFault::Error { message } => Words::of(
            format!("The test `{name}` crashed{}", saying(message)),
            format!("crash in the test `{name}`"),
        ),
        TestFault::DoesNotCompile { error } => Words::of(
            format!(
                "The test `{name}` does not compile with your code{}",
                saying(error)
            ),
            format!("lack what a test needs: `{error}`"),
        ),
        TestFault::Skipped { reason } => Words::of(
            format!(
                "The test `{name}` was skipped, so it has not passed{}",
                saying(reason)
            ),
            "have a test skipped",
        ),
        TestFault::Exits => Words::of(
            format!(
                "Your code ended the whole program before the test `{name}` had finished. Look for a call to exit."
            ),
            "end the program inside a test",
        ),
        TestFault::NeverReported => Words::of(
            format!(
                "The test `{name}` never reported a result, so it has not passed. The run may have ended before it got there."
            ),
            "have a test that never reports",
        ),
    }
}
