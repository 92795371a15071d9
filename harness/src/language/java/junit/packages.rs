//! Telling a class that is in the wrong package from one that is missing. javac says the same of both.

use super::super::errors::JavacError;
use super::super::project::Project;

const LIBRARIES: [&str; 4] = ["java", "org.", "junit.", "fi.helsinki."];

pub fn advice(project: &Project, error: &JavacError) -> Option<String> {
    let test = project.file(&error.file)?;
    let absent = error.summary.strip_prefix("package ");
    let class = match absent.and_then(|rest| rest.strip_suffix(" does not exist")) {
        // The error is at an import, or else javac took the outer class of `Box.Lid` for a package.
        Some(package) => (test.imports.iter())
            .find_map(|path| path.strip_prefix(package)?.strip_prefix('.'))
            .unwrap_or(package),
        None => error.symbol()?,
    };
    let mut imports = test.imports.iter();
    let imported = imports.find_map(|path| path.strip_suffix(class)?.strip_suffix('.'));
    // With an import of a whole package of the course's, the class may belong there instead.
    let is_unclear = |path: &String| {
        path.ends_with(".*") && !LIBRARIES.iter().any(|start| path.starts_with(start))
    };
    if imported.is_none() && test.imports.iter().any(is_unclear) {
        return None;
    }
    let wanted = imported.unwrap_or(&test.package);
    let mut owners = project.outlines.iter().filter(|source| {
        !project.is_supplied(source) && source.types.iter().any(|name| name == class)
    });
    if owners.clone().any(|source| source.package == wanted) {
        return None;
    }
    let own = owners.next()?;
    Some(if wanted.is_empty() {
        format!(
            "The tests need `{class}` to be in no package. Delete the line `package {};` from {}.",
            own.package, own.file
        )
    } else {
        format!(
            "The tests need `{class}` to be in the package `{wanted}`. The first line of {} must be `package {wanted};`.",
            own.file
        )
    })
}
