//! Reading a failed program's source for a bad habit, or else for the trail of its wrong output.

use tree_sitter::Node;

use super::diagnosis::Diagnosis;
use super::habits::Check;
use super::job::{Job, Task};
use super::syntax::{Parsed, first_line};
use super::trail::code::{Code, Shapes, identifiers, only};
use super::trail::{self, Printer};
use crate::outcome::slip::{LineFault, TextFault};
use crate::outcome::{CELL_MARK, Cause, Failure, Insight, Location, Variable, Verdict};
use crate::rules::Grammar;

pub struct Review {
    pub grammar: &'static Grammar,
    pub shapes: &'static Shapes,
    pub habits: &'static [Check],
}

impl Review {
    /// `nearby` are the variables of the conditions around the diagnosed line.
    pub fn add_to(
        &self,
        diagnosis: &mut Diagnosis,
        job: &Job,
        failure: &Failure,
        nearby: &[Variable],
    ) {
        let file = diagnosis
            .location
            .as_ref()
            .map_or(&job.program.entry, |place| &place.file)
            .clone();
        let source = job
            .files
            .get(&file)
            .map(|file| file.text())
            .unwrap_or_default();
        let is_explained = diagnosis
            .insights
            .iter()
            .any(|found| matches!(found, Insight::Advice(_)));
        // A notebook's lines are counted by cell.
        if is_explained || source.starts_with(CELL_MARK) || job.options.supplied.contains(&file) {
            return;
        }
        let parsed = Parsed::new(self.grammar, &source);
        let Some(code) = Code::new(&parsed, self.shapes) else {
            return;
        };
        // Where single functions are tested, most of the file has no part in a failure.
        let runs_whole = matches!(job.task, Task::Program);
        if runs_whole
            && may_be_logic(failure)
            && let Some((line, advice)) = self.habit(code)
        {
            let known = diagnosis.location.as_ref().map(|place| place.line);
            let place = match known {
                Some(known) if known == line => "There".into(),
                Some(_) => format!("At line {line}"),
                None => format!("At {file}, line {line}"),
            };
            diagnosis
                .insights
                .push(Insight::Advice(format!("{place}, {advice}")));
            diagnosis.location = diagnosis
                .location
                .take()
                .or_else(|| Location::among(job.files, &file, line));
        } else if diagnosis.insights.contains(&Insight::PrintedHere) {
            follow(code, diagnosis, failure, nearby);
        } else if runs_whole
            && diagnosis.location.is_none()
            && let Some((line, sentences)) = trail::from_absence(code, failure)
                .or_else(|| trail::from_short_series(code, failure))
        {
            diagnosis.location = Location::among(job.files, &file, line);
            diagnosis.insights.push(Insight::Trail(sentences));
        }
    }

    fn habit(&self, code: Code) -> Option<(usize, String)> {
        code.nodes().find_map(|node| {
            let advice = self
                .habits
                .iter()
                .find_map(|check| check(code.parsed, node))?;
            Some((first_line(node), advice))
        })
    }
}

/// A crash or a slip of spelling has its own cause, whatever else is wrong with the program.
fn may_be_logic(failure: &Failure) -> bool {
    match &failure.cause {
        Cause::Text { .. } => trail::questions_the_logic(failure),
        cause => cause.reached_the_check() && failure.verdict != Verdict::Crashed,
    }
}

fn follow(
    code: Code,
    diagnosis: &mut Diagnosis,
    failure: &Failure,
    nearby: &[Variable],
) -> Option<()> {
    let statement = trail::printing_statement(code, failure, diagnosis.location.as_ref()?.line)?;
    let known: Vec<_> = diagnosis.variables.iter().chain(nearby).cloned().collect();
    let look = |node: Node| -> Vec<Variable> {
        let is_named = |variable: &&Variable| code.parsed.mentions(node, &variable.name);
        known.iter().filter(is_named).cloned().collect()
    };
    let arguments = statement.named_child(0)?.child_by_field_name("arguments");
    let arguments = arguments.filter(|arguments| identifiers(*arguments).next().is_some());
    let holds_the_wrong_number = |name: &Node| {
        let number = |text: &str| text.parse::<f64>().ok();
        let held = look(*name).first().and_then(|held| number(&held.value));
        held.is_some() && held == wrong_text(failure).and_then(number)
    };
    let culprit =
        arguments.and_then(|arguments| only(identifiers(arguments).filter(holds_the_wrong_number)));
    let value = culprit.or(arguments);
    let trail = trail::from_printer(
        code,
        failure,
        &Printer {
            statement,
            value,
            is_value_to_blame: false,
            look: &look,
        },
    )?;
    for variable in trail.tests.into_iter().flat_map(look) {
        if !diagnosis.variables.contains(&variable) {
            diagnosis.variables.push(variable);
        }
    }
    diagnosis.insights.push(Insight::Trail(trail.sentences));
    Some(())
}

fn wrong_text(failure: &Failure) -> Option<&str> {
    let Cause::Text { slip, .. } = &failure.cause else {
        return None;
    };
    match &slip.fault {
        TextFault::Line(LineFault::Changes { first, .. }) => Some(&first.actual),
        _ => None,
    }
}
