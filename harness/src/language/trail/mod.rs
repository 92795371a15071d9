//! Following wrong output back through the source, to the loop, condition or assignment that decided it.
//!
//! These sentences state what the code does, and leave the student to judge it. So they hold when no bug is known.

mod branches;
pub mod code;
mod loops;
mod origins;
mod setters;
mod sign;
mod silence;
mod wanted;

use tree_sitter::Node;

use super::syntax::{first_line, last_line};
use crate::outcome::slip::{Moment, TextFault};
use crate::outcome::{Cause, Failure, GivenAs, Input, Stream, Variable};
use code::{Code, Guard, only};
use sign::Sign;

pub struct Trail<'a> {
    pub sentences: String,
    /// The conditions that it names whose variables are worth showing.
    pub tests: Vec<Node<'a>>,
}

/// The statement that printed the first wrong text.
pub struct Printer<'a, 'b> {
    pub statement: Node<'a>,
    /// The part of it that may have given that text as a value.
    pub value: Option<Node<'a>>,
    /// Whether it is known to have.
    pub is_value_to_blame: bool,
    /// What the variables within a node held as it ran, as far as that is known.
    pub look: &'b dyn Fn(Node) -> Vec<Variable>,
}

impl From<String> for Trail<'_> {
    fn from(sentences: String) -> Self {
        Self {
            sentences,
            tests: Vec::new(),
        }
    }
}

/// Of several on the line, the only one whose strings fit what was printed.
pub fn printing_statement<'a>(code: Code<'a>, failure: &Failure, line: usize) -> Option<Node<'a>> {
    let on_line = || {
        code.printing_statements()
            .filter(move |node| (first_line(*node)..=last_line(*node)).contains(&line))
    };
    only(on_line()).or_else(|| {
        let difference = failure.evidence.difference.as_ref()?;
        only(on_line().filter(|statement| wanted::is_written_in(code, *statement, difference)))
    })
}

pub fn from_printer<'a>(
    code: Code<'a>,
    failure: &Failure,
    printer: &Printer<'a, '_>,
) -> Option<Trail<'a>> {
    let statement = printer.statement;
    let of_value = || {
        let value = printer.value?;
        origins::of(code, value, &(printer.look)(value)).map(Trail::from)
    };
    let of_branch = || {
        taken(
            code,
            printer,
            &branches::leading_to(statement),
            "That line ran because",
        )
        .or_else(|| {
            branches::switched(code, statement).map(|(sentences, subject)| Trail {
                sentences,
                tests: vec![subject],
            })
        })
    };
    match sign_of(failure)? {
        Sign::Plain => None,
        Sign::Characters => of_value().filter(|_| printer.is_value_to_blame || !wanted::has_words(code, statement)),
        Sign::Rounds => loops::around(code, statement).or_else(|| loops::before(code, statement)).map(Trail::from),
        Sign::Spacing => loops::around(code, statement)
            .filter(|_| loops::is_alone(code, statement) && printer.value.is_none())
            .map(Trail::from),
        Sign::ShortSeries => loops::before(code, statement).or_else(|| loops::around(code, statement)).map(Trail::from),
        Sign::Absent => not_taken(code, failure, printer),
        Sign::Surplus => surplus(code, printer),
        Sign::Order => of_branch(),
        Sign::Value => of_value().or_else(of_branch).or_else(|| formula(code, printer)),
        Sign::Direction => loops::outermost(code, statement).map(Trail::from),
        Sign::Words => not_taken(code, failure, printer).or_else(|| {
            let difference = failure.evidence.difference.as_ref()?;
            let is_written = wanted::is_written_in(code, statement, difference);
            let is_bare = difference.actual.as_ref().is_some_and(|line| !line.contains(char::is_alphabetic));
            // With no such word anywhere, no condition or value could have given it.
            match wanted::unknown_word(code, difference, &input(failure)) {
                Some(word) if is_bare || (is_written && of_branch().is_some()) => Some(
                    format!("No string in this file has `{word}`: change what this line prints, or add the case that prints it.").into(),
                ),
                _ if is_written => of_branch(),
                _ => of_value().or_else(of_branch),
            }
        }),
    }
}

/// For output that is missing, so that no statement printed anything wrong: the line of a condition, and why.
pub fn from_absence(code: Code, failure: &Failure) -> Option<(usize, String)> {
    let Cause::Text { slip, .. } = &failure.cause else {
        return None;
    };
    sign_of(failure).filter(|sign| *sign == Sign::Absent)?;
    let difference = failure.evidence.difference.as_ref();
    let wanted = difference.map(|difference| wanted::statements(code, difference));
    unreached(code, failure, &wanted.unwrap_or_default()).or_else(|| {
        let is_silent = matches!(
            slip.fault,
            TextFault::NothingPrinted {
                moment: Moment::WholeRun
            }
        );
        is_silent.then(|| silence::explain(code))?
    })
}

/// For a series of lines that stops short, when no run has shown what printed them: the line of a loop, and why.
pub fn from_short_series(code: Code, failure: &Failure) -> Option<(usize, String)> {
    let sole = loops::sole(code).filter(|_| sign_of(failure) == Some(Sign::ShortSeries))?;
    let (heading, line) = code.heading(sole);
    Some((
        line,
        format!("The loop that prints is {heading}, at line {line}."),
    ))
}

/// Whether wrong output may come from what the program decides or computes, and not just from how it is written.
pub fn questions_the_logic(failure: &Failure) -> bool {
    sign_of(failure)
        .is_some_and(|sign| !matches!(sign, Sign::Plain | Sign::Characters | Sign::Spacing))
}

/// A value that is worked out where it is printed.
fn formula<'a>(code: Code, printer: &Printer) -> Option<Trail<'a>> {
    let value = printer
        .value
        .filter(|value| printer.is_value_to_blame && value.kind() == "binary_expression")?;
    Some(format!("The value comes from {}.", code.quote(value)).into())
}

fn sign_of(failure: &Failure) -> Option<Sign> {
    match &failure.cause {
        Cause::Text {
            stream: Stream::Output | Stream::Step(_),
            slip,
        } => Some(sign::of(&slip.fault)),
        _ => None,
    }
}

/// Why the statement that has the expected words did not print them.
fn not_taken<'a>(
    code: Code<'a>,
    failure: &Failure,
    printer: &Printer<'a, '_>,
) -> Option<Trail<'a>> {
    let wanted = wanted::statements(code, failure.evidence.difference.as_ref()?);
    let mut forks: Vec<_> = wanted
        .iter()
        .filter_map(|other| branches::fork(printer.statement, *other))
        .collect();
    forks.dedup();
    forks.reverse();
    let opening = match wanted[..] {
        _ if forks.is_empty() => {
            return unreached(code, failure, &wanted).map(|(_, sentences)| sentences.into());
        }
        [only] if first_line(only) != first_line(printer.statement) => {
            format!("It ran in place of line {} because", first_line(only))
        }
        _ => "That line ran because".into(),
    };
    taken(code, printer, &forks, &opening)
}

fn unreached(code: Code, failure: &Failure, wanted: &[Node]) -> Option<(usize, String)> {
    let (mut sentences, guards) = branches::unreached(code, wanted)?;
    let tie = branches::tie_in_input(&guards, &input(failure)).map(str::to_owned);
    let further = tie.or_else(|| behind(code, &guards));
    sentences.extend(further.map(|further| format!(" {further}")));
    Some((first_line(guards.first()?.test), sentences))
}

fn taken<'a>(
    code: Code<'a>,
    printer: &Printer,
    guards: &[Guard<'a>],
    opening: &str,
) -> Option<Trail<'a>> {
    guards.first()?;
    let tests: Vec<_> = guards.iter().map(|guard| guard.test).collect();
    let variables: Vec<_> = tests
        .iter()
        .flat_map(|test| (printer.look)(*test))
        .collect();
    let mut sentences = format!("{opening} {}.", branches::outcomes(code, guards));
    let further = behind(code, guards).or_else(|| branches::tie(code, guards, &variables));
    sentences.extend(further.map(|further| format!(" {further}")));
    Some(Trail { sentences, tests })
}

/// Where the values come from, if a single condition decided.
fn behind(code: Code, guards: &[Guard]) -> Option<String> {
    let [guard] = guards else { return None };
    origins::of_test(code, guard.test)
}

fn surplus<'a>(code: Code<'a>, printer: &Printer<'a, '_>) -> Option<Trail<'a>> {
    let guard = code::guards(printer.statement).first().copied();
    let mut trail = match loops::around(code, printer.statement) {
        Some(sentences) => Trail {
            sentences,
            tests: guard.iter().map(|guard| guard.test).collect(),
        },
        None => taken(code, printer, &[guard?], "That line ran because")?,
    };
    let more = guard.and_then(|guard| branches::missing_else(code, guard));
    trail.sentences.extend(more.map(|more| format!(" {more}")));
    Some(trail)
}

/// All that was piped or typed.
fn input(failure: &Failure) -> String {
    let evidence = &failure.evidence;
    let piped = evidence
        .given
        .iter()
        .filter(|given| given.source == GivenAs::Input);
    let typed = evidence
        .session
        .iter()
        .filter_map(|turn| match &turn.typed {
            Some(Input::Line(line)) => Some(line.as_str()),
            _ => None,
        });
    let lines: Vec<_> = piped
        .map(|given| given.text.as_str())
        .chain(typed)
        .collect();
    lines.join("\n")
}
