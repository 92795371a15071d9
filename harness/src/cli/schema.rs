//! `turnmark schema`.

use anyhow::Result;
use clap::ValueEnum;
use schemars::Schema as JsonSchema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::Value;

use super::{Exit, print};
use crate::suite::SamplesFile;
use crate::suite::file::{QuestionFile, SuiteFile};

/// Print a JSON Schema, with which an editor completes and checks a suite's keys
#[derive(clap::Args)]
#[command(after_help = "Examples:
  turnmark schema > question.json       then open a question with the line  #:schema ./question.json
  turnmark schema suite > suite.json")]
pub struct Schema {
    /// The kind of file to describe
    #[arg(default_value = "question")]
    file: Kind,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Question,
    Suite,
    Samples,
}

impl Schema {
    pub(super) fn execute(&self) -> Result<Exit> {
        // Draft 7 is the newest that every TOML editor reads.
        let generator = SchemaSettings::draft07()
            .with_transform(RecursiveTransform(without_null))
            .into_generator();
        let schema = match self.file {
            Kind::Question => generator.into_root_schema_for::<QuestionFile>(),
            Kind::Suite => generator.into_root_schema_for::<SuiteFile>(),
            Kind::Samples => generator.into_root_schema_for::<SamplesFile>(),
        };
        print(&format!("{:#}\n", schema.as_value()))?;
        Ok(Exit::Passed)
    }
}

/// TOML has no null, so editors should not offer one.
fn without_null(schema: &mut JsonSchema) {
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|kind| kind != "null");
        if let [only] = &types[..] {
            let only = only.clone();
            schema.insert("type".into(), only);
        }
    }
    if let Some(Value::Array(choices)) = schema.get_mut("anyOf") {
        choices.retain(|choice| choice["type"] != "null");
    }
}
