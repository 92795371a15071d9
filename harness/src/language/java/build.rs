//! Compiling with javac.

use std::sync::LazyLock;

use regex::Regex;

use super::classes::CLASSES;
use super::facts::FACTS;
use crate::language::job::{Compile, Workshop, words};
use crate::outcome::{File, Files, Passing, folder_and_name, stem};

/// A quick start, the same threads on any machine, and no file in /tmp.
pub const JVM: [&str; 3] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:ActiveProcessorCount=2",
];

static PUBLIC_CLASS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)(?:^|;)\s*public\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+(\w+)")
        .expect("a valid regex")
});

/// The classes of all the sources in `files`.
pub fn compile(workshop: &dyn Workshop, files: &Files, flags: &[String]) -> Passing<Files> {
    let files = tidy(files);
    let mut argv = vec![workshop.tool(FACTS.key)?.path()];
    let for_javac = ["-XX:+UseSerialGC", "-Duser.language=en", "-Xmx1g"];
    argv.extend(
        JVM.iter()
            .chain(&for_javac)
            .map(|option| format!("-J{option}")),
    );
    argv.extend(words(&[
        "-encoding",
        "UTF-8",
        "-proc:none",
        "-nowarn",
        "-cp",
        CLASSES,
        "-d",
        CLASSES,
    ]));
    argv.extend_from_slice(flags);
    // Eclipse adds a module-info.java that means nothing to a beginner's program.
    let sources = files
        .keys()
        .filter(|name| FACTS.is_source(name) && stem(name) != "module-info");
    argv.extend(sources.map(|name| format!("./{name}")));
    let compile = Compile {
        argv,
        files: files.clone(),
        ..Compile::default()
    };
    workshop.compile(compile)?.or_failure(&files)
}

/// The files as javac wants them: in UTF-8 with no byte-order mark, and named as their public class is.
fn tidy(files: &Files) -> Files {
    let tidied = files.iter().map(|(name, file)| {
        if !FACTS.is_source(name) {
            return (name.clone(), file.clone());
        }
        let text = file.text();
        let bare = stem(name).split(['-', ' ', '(']).next().unwrap_or_default();
        let class = PUBLIC_CLASS
            .captures(&text)
            .map(|found| found[1].to_owned())
            .filter(|class| class.eq_ignore_ascii_case(bare));
        let proper = class.map(|class| format!("{}{class}.java", folder_and_name(name).0));
        (
            proper
                .filter(|proper| !files.contains_key(proper))
                .unwrap_or_else(|| name.clone()),
            File::new(&*text),
        )
    });
    tidied.collect()
}
