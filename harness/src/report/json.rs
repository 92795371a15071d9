//! `--format json`. Fields are only ever added.

use serde_json::{Value, json};

use crate::outcome::{CaseView, Marks, Seen, View};

pub fn render(view: &View) -> String {
    format!("{:#}\n", document(view))
}

pub fn document(view: &View) -> Value {
    let questions = view.questions.iter().map(|question| {
        json!({
            "id": question.id,
            "title": question.title,
            "score": question.score.map(Marks::to_number),
            "max_score": question.max_score.to_number(),
            "cases": question.cases.iter().map(case).collect::<Vec<_>>(),
        })
    });
    json!({
        "version": 1,
        "suite": view.suite,
        "score": view.score.map(Marks::to_number),
        "max_score": view.max_score.to_number(),
        "withheld_marks": view.withheld.to_number(),
        "isolation": view.isolation,
        "notes": view.notes,
        "questions": questions.collect::<Vec<_>>(),
    })
}

fn case(case: &CaseView) -> Value {
    let (verdict, details) = match &case.seen {
        Seen::Passed { .. } => (json!("passed"), None),
        Seen::Explained { verdict, failure } => (json!(verdict), Some(failure)),
        Seen::HiddenFailure => (json!("failed"), None),
        Seen::HiddenError => (json!("error"), None),
    };
    let mut fields = json!({
        "name": case.name,
        "visibility": case.visibility,
        "verdict": verdict,
        "score": case.score.map(Marks::to_number),
        "max_score": case.max_score.to_number(),
        "message": case.message().unwrap_or_default(),
    });
    if let Some(hint) = &case.hint {
        fields["hint"] = json!(hint);
    }
    if let Some(details) = details {
        fields["details"] = json!(details);
    }
    if let Some(sheet) = &case.sheet {
        fields["sheet"] = json!(sheet);
    }
    fields
}
