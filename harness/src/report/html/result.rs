//! `--format html`: one submission's result.

use serde_json::{Value, json};

use super::assets::RESULT;
use super::case::{losses, outcome};
use super::document::{closing, drawn, opening};
use crate::outcome::{CaseView, Marks, QuestionView, View};

pub fn render(view: &View) -> String {
    let data = drawn(json!({
        "suite": view.suite,
        "score": view.score.map(Marks::to_f64),
        "worth": view.max_score.to_f64(),
        "withheld": view.withheld.to_f64(),
        "notes": view.notes,
        "questions": view.questions.iter().map(question).collect::<Value>(),
        "losses": losses(view),
    }));
    opening(&view.suite, &RESULT) + &closing(&data, &RESULT)
}

fn question(question: &QuestionView) -> Value {
    json!({
        "id": question.id,
        "title": question.title,
        "score": question.score.map(Marks::to_f64),
        "worth": question.max_score.to_f64(),
        "isAllOrNothing": question.is_all_or_nothing,
        "cases": question.cases.iter().map(case).collect::<Value>(),
    })
}

fn case(case: &CaseView) -> Value {
    json!({
        "name": case.name,
        "visibility": case.visibility,
        "score": case.score.map(Marks::to_f64),
        "worth": case.max_score.to_f64(),
        "outcome": outcome(case),
    })
}
