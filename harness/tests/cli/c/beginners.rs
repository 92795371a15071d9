//! The first message for each program of `beginners.toml`.

use serde::Deserialize;

use super::Marked;
use crate::desk::Desk;

const HEADERS: &str = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";
/// Fewer than the failures that are diagnosed for one submission.
const AT_ONCE: usize = 10;

#[derive(Deserialize)]
struct Programs {
    program: Vec<Program>,
}

#[derive(Deserialize)]
struct Program {
    name: String,
    case: toml::Table,
    source: String,
    says: Vec<String>,
    #[serde(default)]
    avoids: Vec<String>,
    line: u64,
}

#[test]
fn the_first_message_says_what_to_change_and_where() {
    let programs: Programs = toml::from_str(include_str!("beginners.toml")).unwrap();
    for group in programs.program.chunks(AT_ONCE) {
        let desk = Desk::new();
        for Program {
            name, case, source, ..
        } in group
        {
            let mut case = case.clone();
            case.insert("name".into(), name.as_str().into());
            let question = format!("program = '{name}'\ncase = [{}]", toml::Value::Table(case));
            desk.write(&format!("suite/{name}.toml"), question);
            desk.write(&format!("work/{name}.c"), format!("{HEADERS}{source}"));
        }
        let marked = Marked::of(&desk);
        for program in group {
            let case = marked.case(&program.name);
            let message = case["message"].as_str().unwrap();
            assert!(
                program.says.iter().all(|words| message.contains(words)),
                "{case:#}"
            );
            assert!(
                !program.avoids.iter().any(|words| message.contains(words)),
                "{case:#}"
            );
            assert_eq!(
                case["details"]["location"]["line"], program.line,
                "{case:#}"
            );
        }
    }
}

#[test]
fn a_name_that_standard_c_leaves_free_may_be_used() {
    let source = "#include <stdio.h>\n#include <math.h>\nint y1 = 7;\n\
        int getline(char line[], int most) { return most; }\n\
        int main(void) { printf(\"%d\", getline(0, y1)); }";
    Desk::with_case("stdout = '7'", "main.c", source).expect("passed", &[]);
}
