//! Where each case is written, for an instructor who has to mend it.

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::diagnostic::read_text;
use super::model::{Question, Suite};

#[derive(Deserialize)]
struct Tables {
    case: Vec<Spanned<IgnoredAny>>,
}

/// For each case of the suite, such as "shop.toml, line 12". A case of a plain folder has only its name.
pub fn places(suite: &Suite) -> Vec<String> {
    suite.questions.iter().flat_map(places_in).collect()
}

fn places_in(question: &Question) -> Vec<String> {
    let file = question.file.file_name().unwrap_or_default().display();
    let text = read_text(&question.file).unwrap_or_default();
    let tables = toml::from_str::<Tables>(&text).map_or(Vec::new(), |tables| tables.case);
    let cases = question.cases.iter().enumerate();
    cases
        .map(|(index, case)| match tables.get(index) {
            Some(table) => {
                let line = text[..table.span().start].matches('\n').count() + 1;
                format!("{file}, line {line}")
            }
            None => format!("the files of {}", case.name),
        })
        .collect()
}
