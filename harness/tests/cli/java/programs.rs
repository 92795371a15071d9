//! Finding, building, driving and explaining Java programs.

use super::examples::{check, lay_out, read};

#[test]
fn programs_are_found_driven_and_given_draws() {
    let tables = [
        include_str!("layouts.toml"),
        include_str!("steps.toml"),
        include_str!("draws.toml"),
    ];
    let examples = read(&tables.concat());
    check(&examples, &lay_out(&examples).result(&["--jobs=1"]));
}

#[test]
fn beginners_are_told_what_to_change_or_where() {
    // Only so many of a submission's failures are diagnosed.
    let tables = [
        include_str!("beginners-running.toml"),
        include_str!("beginners-compiling.toml"),
        include_str!("beginners-logic.toml"),
    ];
    for examples in tables.map(read) {
        check(&examples, &lay_out(&examples).result(&["--jobs=1"]));
    }
}

#[cfg(unix)]
#[test]
fn the_console_works_where_reads_cannot_be_seen() {
    let source = r#"class Main { public static void main(String[] args) {
        java.io.Console console = System.console();
        console.printf("Hello, %s%n", console.readLine("Name: ")); } }"#;
    crate::desk::Desk::with_case(
        "dialogue = '''\nName: <<Ann>>\nHello, Ann\n'''",
        "Main.java",
        source,
    )
    .env("TURNMARK_PORTABLE", "1")
    .expect("passed", &[]);
}

#[cfg(target_os = "linux")]
#[test]
fn compact_source_files_work_in_java_25() {
    let Some(javac) = crate::host::fetched("jdk25", "javac") else {
        return;
    };
    let path = format!("{}:/usr/bin:/bin", javac.parent().unwrap().display());
    let examples = read(include_str!("java-25.toml"));
    check(
        &examples,
        &lay_out(&examples).env("PATH", &path).result(&["--jobs=1"]),
    );
}
