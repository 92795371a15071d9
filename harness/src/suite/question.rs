//! One question file to a `Question`: its cases, what they need of each other, and their shares of the marks.

use std::collections::{HashMap, HashSet};

use super::case;
use super::diagnostic::{Diagnostic, Source};
use super::file::{QuestionFile, Settings, SuiteFile};
use super::model::{Case, Question};
use super::origin::Origin;
use super::reader::Reader;
use crate::outcome::Marks;

pub(super) struct ReadQuestion {
    pub question: Question,
    /// The worth of the cases that were left out of this copy.
    pub withheld: Marks,
}

pub(super) fn read(
    source: &Source,
    suite: &SuiteFile,
    suite_source: &Source,
    reader: &mut Reader<'_>,
) -> Result<ReadQuestion, Diagnostic> {
    let file: QuestionFile = source.parse()?;
    if file.case.is_empty() && file.withheld_weight.is_none() {
        return Err(source
            .fault("", "this question has no case")
            .advise("add a [[case]] with a `name` and a `dialogue` or `stdout`"));
    }
    let settings = Settings::from(&file).within(&Settings::from(suite));
    let origin = |index| Origin {
        suite: suite_source,
        question: Some(source),
        index,
    };
    let mut cases = Vec::new();
    let mut names = HashSet::new();
    for (index, table) in file.case.iter().enumerate() {
        if table.name.trim().is_empty() {
            return Err(origin(index).fault("name", "a case needs a name"));
        }
        if !names.insert(&table.name) {
            let title = format!("two cases of this question are named \"{}\"", table.name);
            return Err(origin(index).fault("name", title));
        }
        cases.push(case::read(table, &settings, origin(index), reader)?);
    }
    check_needs(&cases, origin)?;

    let withheld_weight = file
        .withheld_weight
        .map_or(Marks::default(), |weight| weight.0);
    let total_weight = withheld_weight + cases.iter().map(|case| case.weight).sum();
    let counted = Marks::whole(cases.iter().filter(|case| !case.weight.is_zero()).count());
    let marks = file.marks.map_or(counted, |marks| marks.0);
    if total_weight.is_zero() && !marks.is_zero() {
        return Err(source.fault(
            "marks",
            "nobody can earn these marks, because every case has weight 0",
        ));
    }
    for case in &mut cases {
        case.worth = marks.share(case.weight, total_weight);
    }
    let stem = source.path.file_stem().unwrap_or_default();
    let question = Question {
        id: file
            .id
            .unwrap_or_else(|| stem.to_string_lossy().into_owned()),
        title: file.title,
        file: source.path.clone(),
        scoring: file.scoring.unwrap_or_default(),
        cases,
        explore: suite
            .explore
            .clone()
            .into_iter()
            .chain(file.explore)
            .collect(),
    };
    Ok(ReadQuestion {
        question,
        withheld: marks.share(withheld_weight, total_weight),
    })
}

fn check_needs<'a>(cases: &[Case], origin: impl Fn(usize) -> Origin<'a>) -> Result<(), Diagnostic> {
    let by_name: HashMap<&String, &Case> = cases.iter().map(|case| (&case.name, case)).collect();
    for (index, case) in cases.iter().enumerate() {
        let Some(unknown) = case
            .needs
            .iter()
            .position(|name| !by_name.contains_key(name))
        else {
            continue;
        };
        let wanted = &case.needs[unknown];
        let title = format!("this question has no case named \"{wanted}\"");
        let others = cases.iter().filter(|other| other.name != case.name);
        let nearest = others.min_by_key(|other| strsim::levenshtein(&other.name, wanted));
        let advice = nearest.map_or(String::new(), |case| format!(", such as \"{}\"", case.name));
        return Err(origin(index)
            .fault(&format!("needs.{unknown}"), title)
            .advise(format!(
                "`needs` names other cases of the same question{advice}"
            )));
    }
    for (index, case) in cases.iter().enumerate() {
        let mut reached = HashSet::new();
        let mut pending: Vec<&String> = case.needs.iter().collect();
        while let Some(name) = pending.pop() {
            if *name == case.name {
                let title = format!("the case \"{name}\" needs itself, so it could never pass");
                return Err(origin(index)
                    .fault("needs", title)
                    .advise("the `needs` of a question's cases must not form a circle"));
            }
            if reached.insert(name) {
                pending.extend(&by_name[name].needs);
            }
        }
    }
    Ok(())
}
