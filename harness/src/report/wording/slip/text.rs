//! What is wrong with a text, in words.

use super::line::line;
use super::phrases::{
    Medium, capitalised, counted, line_of, out_by, quote, quote_form, quote_or, words,
};
use crate::outcome::slip::{ExtraLook, Form, Moment, TextFault, TextSlip};
use crate::report::wording::Words;

pub fn text(slip: &TextSlip) -> Words {
    let mut words = fault(&slip.fault);
    if let Some(number) = slip.line_number {
        words.sentence = format!("At line {number}: {}", words.sentence);
    }
    if slip.extracted {
        words.sentence += " Only some parts of the output are compared in this case.";
    }
    words
}

const DISORDER: &str = "print the right lines in the wrong order";

fn fault(fault: &TextFault) -> Words {
    match fault {
        TextFault::Line(fault) => line(fault, Medium::Line),
        TextFault::WrongForm { form } => words(
            format!("This line should have the form {}.", quote_form(form)),
            format!("print something else in place of {}", the_line(form)),
        ),
        TextFault::WrongGap { form, line } if form.is_free() => words(
            format!(
                "The line {} is not an answer that the task allows here.",
                quote(line)
            ),
            "print an answer that is not allowed",
        ),
        TextFault::WrongGap { form, line } => words(
            format!(
                "The line {} has the form {}, but what it has in place of … is not what the task asks for.",
                quote(line),
                quote(&form.text())
            ),
            format!("print something else in place of {}", the_line(form)),
        ),
        TextFault::Unexpected => words(
            "From here on, the output is not what the task describes. Compare it with the task's examples.",
            "print text that does not have the expected form",
        ),
        TextFault::NothingPrinted { moment } => nothing_printed(*moment),
        TextFault::StopsShort {
            next,
            missing,
            moment,
            in_series,
        } => in_loop(stops_short(next, *missing, *moment), *in_series),
        TextFault::NothingFound { wanted } => words(
            format!(
                "Nothing printed here looks like {}: it is missing, or is spaced or spelt differently.",
                quote_form(wanted)
            ),
            "print nothing that looks like the answer",
        ),
        TextFault::NoNewMessage => words(
            "A message was expected here, in any words, but nothing was printed that had not been printed before.",
            "print no new message where one is expected",
        ),
        TextFault::MissingLines {
            first,
            count,
            in_series,
        } => in_loop(
            words(
                match count {
                    1 => format!("{} is missing.", capitalised(&line_of(first))),
                    _ => format!(
                        "{count} lines are missing here, starting with {}.",
                        line_of(first)
                    ),
                },
                format!("leave out {}", the_line(first)),
            ),
            *in_series,
        ),
        TextFault::MissingFreeLine { before } => words(
            format!(
                "A line is missing before {}. That line may say anything.",
                quote_form(before)
            ),
            format!("leave out a line before {}", the_line(before)),
        ),
        TextFault::MissingBlankLines { count } => words(
            format!("Print {} here.", counted(*count, "more blank line")),
            "leave out a blank line",
        ),
        TextFault::ExtraLines { first, count, look } => extra_lines(first, *count, *look),
        TextFault::ExtraBlankLines {
            in_series: true, ..
        } => words(
            "This line should not be blank. If a loop prints these lines, its first round prints nothing: check where it starts and stops.",
            "print an extra blank line",
        ),
        TextFault::ExtraBlankLines { count, .. } => words(
            format!(
                "Remove {} here. Look for an empty print, or one `\\n` too many.",
                counted(*count, "blank line")
            ),
            "print an extra blank line",
        ),
        TextFault::OutOfOrder { next } => words(
            format!(
                "The lines are in the wrong order: {} should come here.",
                quote_form(next)
            ),
            DISORDER,
        ),
        TextFault::UpsideDown { count } => words(
            format!(
                "These {count} lines are right, but in reverse order: the last should come first."
            ),
            DISORDER,
        ),
        TextFault::Transposed => words(
            "Rows and columns are swapped: each row that you print should be a column. Check the order of the \
             two loops, and of the two indexes.",
            "swap rows and columns",
        ),
        TextFault::Shifted { count, by } => words(
            format!(
                "In {count} lines from here, a number is {} each time. If a loop counts them, check where it \
                 starts and stops.",
                out_by(*by)
            ),
            format!(
                "count from too {} a number",
                if *by > 0 { "high" } else { "low" }
            ),
        ),
        TextFault::SwappedNumbers {
            lines: [one, other],
        } => words(
            format!(
                "The numbers in {} and {} are swapped: each belongs in the other line.",
                quote(one),
                quote(other)
            ),
            "swap the numbers of two lines",
        ),
        TextFault::CarriedOver {
            expected,
            actual,
            carried,
        } => words(
            format!(
                "{} should be {}: it still includes the previous result, {}. Reset the variable that collects \
                 it at the start of each round.",
                quote(actual),
                quote(expected),
                quote(carried)
            ),
            "carry a result over from one round to the next",
        ),
        TextFault::MissingLineBreak { after, lines } => words(
            format!(
                "A line break is missing: {lines} lines are run together. Start a new line after {}{}.",
                quote(after),
                if *lines > 2 {
                    ", and after each of the others"
                } else {
                    ""
                }
            ),
            "leave out a line break",
        ),
        TextFault::ExtraLineBreak {
            after,
            lines,
            mid_sentence,
        } => words(
            format!(
                "These {lines} lines should be one line. Do not start a new line after {}{}.",
                quote(after),
                if *lines > 2 {
                    ", or between the other parts"
                } else if *mid_sentence {
                    ". If that text ends with a line of input, remove the input's own newline"
                } else {
                    ""
                }
            ),
            "break one line into several",
        ),
        TextFault::NewlineAfterPrompt { prompt } => words(
            format!(
                "The input should be typed on the same line as {}. Print that prompt without a newline.",
                quote(prompt)
            ),
            "start a new line after a prompt, where the input belongs on the same line",
        ),
        TextFault::NoNewlineAfterPrompt { prompt } => words(
            format!(
                "The input should be typed on the next line, below {}. End that prompt with a newline.",
                quote(prompt)
            ),
            "wait on the prompt's line, where the input belongs on the next line",
        ),
        TextFault::MissingFinalNewline => words(
            "The newline at the end of the last line is missing.",
            "leave out the final newline",
        ),
        TextFault::ExtraFinalNewline => words(
            "The last line should not end with a newline.",
            "print a final newline that is not wanted",
        ),
        TextFault::WrongByte {
            offset,
            expected,
            actual,
        } => words(
            wrong_byte(*offset, *expected, *actual),
            "write the wrong bytes",
        ),
    }
}

/// An expected line as a heading names it.
fn the_line(form: &Form) -> String {
    match form.text().as_str() {
        "" => "a line".into(),
        text => format!("the line {}", quote(text)),
    }
}

fn in_loop(mut words: Words, in_series: bool) -> Words {
    if in_series {
        words.sentence += " If a loop prints these lines, check where it starts and stops.";
    }
    words
}

fn nothing_printed(moment: Moment) -> Words {
    match moment {
        Moment::BeforeInput => words(
            "The program waits for input here without printing anything first. Print before you read.",
            "read input before printing what should come first",
        ),
        Moment::AfterLastInput => words(
            "Nothing was printed after the last input.",
            "print nothing after the last input",
        ),
        Moment::WholeRun => words(
            "Nothing was printed at all. Check that the code that prints is reached.",
            "print nothing",
        ),
    }
}

fn stops_short(next: &Form, missing: usize, moment: Moment) -> Words {
    let what = match moment {
        Moment::BeforeInput => "The program waits for input",
        Moment::AfterLastInput | Moment::WholeRun => "The output stops",
    };
    let extent = match missing {
        0 => "too soon".into(),
        _ => format!("{} too soon", counted(missing, "line")),
    };
    words(
        format!(
            "{what} {extent}: {} should come next.",
            if next.has_gaps() {
                line_of(next)
            } else {
                quote_form(next)
            }
        ),
        format!("stop printing before {}", quote_or(&next.text(), "the end")),
    )
}

fn extra_lines(first: &str, count: usize, look: ExtraLook) -> Words {
    let subject = match count {
        1 => format!("The line {}", quote(first)),
        _ => format!("{count} lines, starting with {},", quote(first)),
    };
    let named = match first {
        "" => "an extra line".into(),
        _ => format!("the extra line {}", quote(first)),
    };
    let (advice, heading) = match look {
        ExtraLook::Prompt => (
            " No prompt is wanted here: read the input without asking for it.",
            "print a prompt that is not wanted".into(),
        ),
        ExtraLook::Debugging => (
            " Remove what you print for debugging.",
            "leave in their debugging output".into(),
        ),
        ExtraLook::NoValue => (
            " It usually comes from printing the result of a function that returns nothing: call that function \
             without printing its result.",
            format!("print {named}"),
        ),
        ExtraLook::Repeat => (
            " It is printed too many times: look for a second print, or one that is inside a loop.",
            format!("repeat {}", quote_or(first, "a line")),
        ),
        ExtraLook::FurtherRound => (
            " If a loop prints these lines, it runs too often: check where it starts and stops.",
            "print too many lines of one kind".into(),
        ),
        ExtraLook::Unfinished => (
            " Only one line of this kind is wanted. If the print is inside a loop, move it to after the loop; otherwise remove it.",
            "print a result before it is finished".into(),
        ),
        ExtraLook::AfterTheEnd => (
            " All that comes before is right, and nothing should follow it: remove that print, or check the condition that leads to it.",
            format!("print {named}"),
        ),
        ExtraLook::Other => (
            " Remove that print, or check the condition that leads to it.",
            format!("print {named}"),
        ),
    };
    words(format!("{subject} should not be here.{advice}"), heading)
}

fn wrong_byte(offset: usize, expected: Option<u8>, actual: Option<u8>) -> String {
    let right = counted(offset, "byte");
    match (expected, actual) {
        (Some(expected), Some(actual)) => format!(
            "The byte at offset {offset} (counting from 0) is 0x{actual:02X}, but it should be 0x{expected:02X}."
        ),
        (Some(expected), None) => {
            format!("It ends too soon, after {right}: 0x{expected:02X} should come next.")
        }
        (None, _) => format!("It should end after {right}, but it goes on."),
    }
}
