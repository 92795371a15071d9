//! A case with `test`: one test of a framework, or of the report that a command makes.

use super::comparison::Comparison;
use super::diagnostic::Diagnostic;
use super::file::Settings;
use super::origin::Origin;
use super::paths::inner_name;
use super::reader::Reader;
use super::trial::{ReportFormat, Test};
use crate::language;

/// The keys of a case that runs the program itself, or reads its source.
const OTHER_CHECKS: [&str; 18] = [
    "dialogue",
    "stdin",
    "stdin_file",
    "stdout",
    "stdout_file",
    "stderr",
    "stderr_file",
    "expect_files",
    "steps",
    "scenes",
    "gallery",
    "forbid",
    "require",
    "allow_imports",
    "checker",
    "player",
    "exit",
    "main",
];

pub(super) fn refuse_other_checks(origin: Origin<'_>) -> Result<(), Diagnostic> {
    match origin.first_of(&OTHER_CHECKS) {
        Some(key) => Err(origin
            .fault(key, format!("a case with `test` cannot have `{key}`"))
            .advise("the test alone decides its case; check anything else in a case of its own")),
        None => Ok(()),
    }
}

pub(super) fn read(
    written: &str,
    settings: &Settings,
    comparison: Comparison,
    origin: Origin<'_>,
    reader: &Reader<'_>,
) -> Result<Test, Diagnostic> {
    let Some(runner) = &settings.runner else {
        return Err(origin.fault("test", "`test` needs a `runner`").advise(
            "set `runner` to the test's framework, or to \"tap\", \"xml\" or \"unity\" for the report of a `run` command",
        ));
    };
    if written.trim().is_empty() {
        return Err(origin.fault("test", "`test` cannot be empty"));
    }
    if let Some(format) = report_format(runner) {
        if settings.run.is_none() {
            let title =
                format!("runner = \"{runner}\" needs `run`, the command that runs the tests");
            return Err(origin.setting_fault("runner", title));
        }
        let report = settings.report.as_deref().map(inner_name).transpose();
        return Ok(Test::Reported {
            format,
            name: written.to_owned(),
            report: report.map_err(|why| origin.setting_fault("report", why))?,
            args: settings.args.clone().unwrap_or_default(),
        });
    }
    let Some((language, _)) = language::framework(runner) else {
        let built_in = language::frameworks().map(|(_, framework)| framework.name());
        let names: Vec<_> = built_in.chain(["tap", "xml", "unity"]).collect();
        return Err(origin
            .setting_fault("runner", format!("there is no runner `{runner}`"))
            .advise(format!(
                "the runners are `{}`; the last three read the report of any `run` command",
                names.join("`, `")
            )));
    };
    if let Some(key) = origin.first_of(&["report", "args"]) {
        let title =
            format!("a test has `{key}` only with the runners \"tap\", \"xml\" and \"unity\"");
        return Err(origin.fault(key, title));
    }

    let mut within = parts(written);
    let path = within.remove(0).replace('\\', "/");
    if within.iter().any(String::is_empty) {
        return Err(origin.fault("test", "a name is missing after `::`"));
    }
    let file = inner_name(&path).map_err(|_| {
        origin.fault(
            "test",
            format!("a test's file must be inside the suite's folder, and `{path}` is not"),
        )
    })?;
    if !reader.is_file(&file) {
        return Err(origin
            .fault("test", format!("the suite has no file {file}"))
            .advise("`test` is FILE::NAME or FILE::CLASS::NAME, where FILE is a path from the suite's folder"));
    }
    if !language.facts().is_source(&file) {
        let title = format!("`{runner}` is for {language}, so it does not run {file}");
        return Err(origin.setting_fault("runner", title));
    }
    Ok(Test::Framework {
        runner: runner.clone(),
        file,
        within,
        comparison,
    })
}

fn report_format(runner: &str) -> Option<ReportFormat> {
    match runner.to_lowercase().as_str() {
        "tap" => Some(ReportFormat::Tap),
        "xml" => Some(ReportFormat::Xml),
        "unity" => Some(ReportFormat::Unity),
        _ => None,
    }
}

/// Splits at `::`. The last name may end in `[parameters]`, which can hold anything.
fn parts(written: &str) -> Vec<String> {
    let Some((file, mut rest)) = written.split_once("::") else {
        return vec![written.to_owned()];
    };
    let mut parts = vec![file.to_owned()];
    while let Some((name, after)) = rest
        .split_once("::")
        .filter(|(name, _)| !name.contains('['))
    {
        parts.push(name.to_owned());
        rest = after;
    }
    parts.push(rest.to_owned());
    parts
}

#[cfg(test)]
mod tests {
    #[test]
    fn parameters_are_not_split() {
        assert_eq!(super::parts("t.py"), ["t.py"]);
        assert_eq!(
            super::parts("a[1]/t.py::Hosts::test_parses[::1-a]::b]"),
            ["a[1]/t.py", "Hosts", "test_parses[::1-a]::b]"]
        );
    }
}
