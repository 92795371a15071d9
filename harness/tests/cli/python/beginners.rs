//! The first message about a typical beginner's bug says what to change, or where.
#![cfg(target_os = "linux")]

use serde::Deserialize;

use super::marked::{cases, says, variables};
use crate::desk::Desk;

#[derive(Deserialize)]
struct Programs {
    program: Vec<Program>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Program {
    bug: String,
    case: String,
    says: String,
    line: Option<u64>,
    shows: Option<String>,
    source: String,
}

#[test]
fn each_is_told_what_to_change_or_where() {
    let programs: Programs = toml::from_str(include_str!("beginners.toml")).unwrap();
    let desk = Desk::new();
    for (index, program) in programs.program.iter().enumerate() {
        let Program { bug, case, .. } = program;
        let question = format!("program = 'p{index}'\n[[case]]\nname = {bug:?}\n{case}");
        // Only so many of one submission's failures are diagnosed.
        let suite = index / 10;
        desk.write(&format!("{suite}/{index:02}.toml"), question);
        desk.write(&format!("work/p{index}.py"), &program.source);
    }
    let mut marked = Vec::new();
    for suite in 0..programs.program.len().div_ceil(10) {
        std::fs::rename(desk.path(&suite.to_string()), desk.path("suite")).unwrap();
        marked.extend(cases(&desk, &[]));
        std::fs::remove_dir_all(desk.path("suite")).unwrap();
    }
    assert_eq!(marked.len(), programs.program.len());
    for (program, case) in programs.program.iter().zip(&marked) {
        says(case, &program.says);
        let line = case["details"]["location"]["line"].as_u64();
        assert_eq!(line, program.line, "{case:#}");
        let shown = program.shows.as_deref().unwrap_or_default();
        assert!(variables(case).contains(shown), "{case:#}");
    }
}
