//! `--format json`. Fields are only ever added.

use serde_json::{Value, json};

use super::wording;
use crate::outcome::{CaseView, Failure, Marks, Seen, View};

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
        Seen::Explained(failure) => (json!(failure.verdict), Some(details(failure))),
        Seen::HiddenFailure => (json!("failed"), None),
        Seen::HiddenError => (json!("error"), None),
    };
    let mut fields = json!({
        "name": case.name,
        "visibility": case.visibility,
        "verdict": verdict,
        "score": case.score.map(Marks::to_number),
        "max_score": case.max_score.to_number(),
        "message": wording::message(case).unwrap_or_default(),
    });
    if let Some(hint) = &case.hint {
        fields["hint"] = json!(hint);
    }
    if let Some(details) = details {
        fields["details"] = details;
    }
    if let Some(gallery) = &case.gallery {
        fields["sheet"] = json!(gallery);
    }
    fields
}

/// A failure's `details`.
pub fn details(failure: &Failure) -> Value {
    let evidence = &failure.evidence;
    let given = evidence
        .given
        .iter()
        .map(|given| [wording::given_label(&given.source), given.text.clone()]);
    let mut details = json!({
        "kind": failure.cause.kind(),
        "message": wording::sentence(failure),
        "cause": wording::heading(failure),
        "given": given.collect::<Vec<_>>(),
        "session": evidence.session,
        "earlier_lines": evidence.earlier_lines,
        "difference": evidence.difference,
        "location": evidence.location,
        "variables": evidence.variables,
        "excerpt": evidence.excerpt,
        "picture": evidence.picture,
    });
    if let Value::Object(fields) = &mut details {
        fields.retain(|_, value| {
            !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty())
        });
    }
    details
}
