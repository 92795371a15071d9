//! Understanding a suite's `run` that does no more than start a Java program.

use super::facts::FACTS;
use super::project::Project;
use crate::language::support::Invocation;
use crate::outcome::{Files, extension, stem};

const CLASS_PATH: [&str; 3] = ["-cp", "-classpath", "--class-path"];
const PASSED_ON: [&str; 6] = ["-ea", "-enableassertions", "-da", "-D", "-Xss", "-Xmx"];

/// `java`, some options, then a class or a source file of the submission.
pub fn recognise(argv: &[String], files: &Files) -> Option<Invocation> {
    let (command, mut rest) = argv.split_first()?;
    if command != "java" {
        return None;
    }
    let mut options = Vec::new();
    while let Some((option, after)) = rest.split_first().filter(|(word, _)| word.starts_with('-')) {
        rest = after;
        if CLASS_PATH.contains(&option.as_str()) {
            // Folders hold what is built from the sources. With a jar, only the suite knows how to build.
            let path;
            (path, rest) = rest.split_first()?;
            if path.contains(".jar") || path.contains('*') {
                return None;
            }
        } else if PASSED_ON.iter().any(|start| option.starts_with(start)) {
            options.push(option.clone());
        } else {
            return None;
        }
    }
    let (start, args) = rest.split_first()?;
    let project = Project::read(files, &[]);
    let has_source = |class: &String| {
        let name = stem(class).split('$').next().unwrap_or_default();
        !project.entries(Some(name)).is_empty()
    };
    let mut classes = files.keys().filter(|name| extension(name) == "class");
    if !classes.all(has_source) {
        return None;
    }
    let entry = if FACTS.is_source(start) {
        project.file(start.trim_start_matches("./"))?
    } else {
        let class = start.rsplit(['.', '/']).next()?;
        let declaring = project.entries(Some(class)).into_iter();
        declaring.min_by_key(|found| (stem(&found.file) != class, found.file.len()))?
    };
    Some(Invocation {
        entry: entry.file.clone(),
        command: None,
        options,
        args: args.to_vec(),
    })
}
