//! All that is particular to a language. Each has a folder here, and a line in the registry.

mod c;
mod compiler;
mod crash;
mod diagnosis;
mod foreign;
mod framework;
mod habits;
mod java;
mod javascript;
mod job;
mod lexicon;
mod meanings;
mod python;
mod registry;
mod review;
#[cfg(test)]
mod rule_tests;
mod rust;
mod support;
mod syntax;
mod test_source;
mod tool;
mod toolchains;
mod trail;

pub use crash::{Exception, Meaning, Reading};
pub use diagnosis::{Diagnosis, Inquiry, Trace};
pub use foreign::foreign_language;
pub use framework::{Expectations, Framework};
pub use job::{Compile, Compiled, Job, Options, Plan, Program, TEMPORARY, Task, Workshop};
pub use lexicon::lexicon;
pub use registry::{
    LANGUAGES, Language, environment, framework, frameworks, is_code, is_product, of,
};
pub use test_source::{
    Answer, Example, Exposure, FoundTest, Leak, Recipe, Requirements, Role, Secrets, Session,
    TestName, TestReader, TestSetting, withhold,
};
pub use tool::Tool;
pub use toolchains::Toolchains;
