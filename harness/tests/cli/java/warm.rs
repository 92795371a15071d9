//! A warm JVM changes nothing but the time taken.

use serde_json::Value;

use super::examples::{check, lay_out, read};
use crate::desk::Desk;

#[test]
fn results_are_the_same_warm_and_cold() {
    let examples = read(include_str!("probes.toml"));
    let desk = lay_out(&examples);
    let warm = desk.result(&["--jobs=1"]);
    check(&examples, &warm);
    assert_eq!(warm, desk.result(&["--cold"]));
}

/// Each case fails by printing its process's id. The path is put together so that it does not keep the program cold.
#[test]
fn a_jvm_serves_all_the_cases_of_one_student_and_no_other() {
    let source = r#"public class Main { public static void main(String[] args) throws Exception {
        String folder = "/pro";
        System.out.println(new java.io.File(folder + "c/self").getCanonicalFile().getName() + "th"); } }"#;
    let case =
        |name: &str| format!("[[case]]\nname = '{name}'\nvisibility = '{name}'\nstdout = 'none'\n");
    let desk = Desk::new()
        .file(
            "suite/q.toml",
            ["hidden", "public", "private"].map(case).concat(),
        )
        .file("class/a/Main.java", source)
        .file("class/b/Main.java", format!("{source} // another"));
    desk.turnmark(&["grade", "suite", "class", "--out=out", "--jobs=1"])
        .assert()
        .success();
    let id = regex::Regex::new(r"(\d+)th").unwrap();
    let ids = |student: &str| {
        let record: Value =
            serde_json::from_str(&desk.read(&format!("out/results/{student}.json"))).unwrap();
        let text = record.to_string();
        let found = id.captures_iter(&text).map(|found| found[1].to_owned());
        found.collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!([ids("a").len(), ids("b").len()], [1, 1]);
    assert_ne!(ids("a"), ids("b"));
}
