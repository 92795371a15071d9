//! The fixed facts about JavaScript.

use super::grammar::GRAMMAR;
use crate::language::support::Facts;
use crate::outcome::Spelling;

pub static FACTS: Facts = Facts {
    key: "javascript",
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    headers: &[],
    products: &[],
    commands: &["node", "nodejs"],
    companions: &[],
    launcher: Some("node"),
    install: "Node.js 18 or later, from nodejs.org or with `apt install nodejs`",
    packages: &["nodejs"],
    // Each version warns of different things, and a dialogue would show the warning.
    environment: &[("NODE_NO_WARNINGS", "1")],
    is_compiled: false,
    starts_beside_entry: true,
    takes_draws: true,
    spelling: Spelling {
        nothing: "undefined",
        truth: "true",
        falsehood: "false",
    },
    show: |expression| format!("console.log({expression});"),
    grammar: Some(&GRAMMAR),
    echo: "process.stdin.once('data', (line) => { console.log(String(line).trim()); process.exit(0); });",
    idle: |_| String::new(),
};
