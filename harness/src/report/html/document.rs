//! The HTML around a page's data: its head, its styles and its scripts.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::{Value, json};

use super::assets::Assets;
use crate::compare::visible;

pub fn opening(title: &str, assets: &Assets) -> String {
    let title = visible(title).replace('&', "&amp;").replace('<', "&lt;");
    include_str!("page.html")
        .replace("/* styles */", &assets.styles.concat())
        .replace("<!-- title -->", &title)
}

/// The scripts are modules that import each other by name. An import map holds them all within the one file.
pub fn closing(data: &impl Serialize, assets: &Assets) -> String {
    let modules = assets.scripts.iter().copied().flatten().map(|script| {
        let encoded = BASE64_STANDARD.encode(script.source);
        (
            script.name,
            format!("data:text/javascript;base64,{encoded}"),
        )
    });
    let import_map = json!({ "imports": modules.collect::<BTreeMap<_, _>>() });
    // With no `<`, nothing in the data can end its element.
    let data = serde_json::to_string(data)
        .expect("the data has only text for keys")
        .replace('<', "\\u003c");
    format!(
        "<script type=\"application/json\" id=\"data\">{data}</script>\n\
         <script type=\"importmap\">{import_map}</script>\n\
         <script type=\"module\">import \"{}\";</script>\n",
        assets.entry
    )
}

/// With every invisible character drawn, so that none can hide or reorder the text around it.
pub fn drawn(value: Value) -> Value {
    match value {
        Value::String(text) => {
            let lines = text
                .split('\n')
                .map(|line| visible(line.strip_suffix('\r').unwrap_or(line)));
            lines.collect::<Vec<_>>().join("\n").into()
        }
        Value::Array(items) => items.into_iter().map(drawn).collect(),
        Value::Object(fields) => fields
            .into_iter()
            .map(|(name, value)| (name, drawn(value)))
            .collect(),
        other => other,
    }
}
