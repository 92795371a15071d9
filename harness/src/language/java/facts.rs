//! The fixed facts about Java.

use super::grammar::GRAMMAR;
use crate::language::support::Facts;
use crate::outcome::Spelling;

pub static FACTS: Facts = Facts {
    key: "java",
    name: "Java",
    extensions: &["java"],
    headers: &[],
    products: &["class"],
    commands: &["javac"],
    companions: &["java"],
    launcher: Some("java"),
    install: "a JDK, version 11 or later, from adoptium.net or with `apt install default-jdk`",
    packages: &["openjdk-17-jdk-headless"],
    environment: &[],
    is_compiled: true,
    starts_beside_entry: false,
    takes_draws: true,
    spelling: Spelling::NEUTRAL,
    show: |expression| format!("System.out.println({expression});"),
    grammar: Some(&GRAMMAR),
    echo: "class Main { public static void main(String[] a) throws Exception { System.out.println((char) System.in.read()); } }",
    idle: |name| format!("class {name} {{ public static void main(String[] args) {{}} }}"),
};
