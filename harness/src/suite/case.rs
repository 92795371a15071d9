//! One `[[case]]` table, with the settings around it, to a `Case` of the right kind.

use super::diagnostic::Diagnostic;
use super::exit::Exit;
use super::file::{CaseTable, Settings};
use super::model::Case;
use super::origin::Origin;
use super::paths::test_files;
use super::reader::{Blanks, Reader};
use super::steps::Step;
use super::trial::{Kind, Test, Trial};
use super::{expected_output, run_case, setup, test_case};
use crate::outcome::Marks;
use crate::rules::Rules;

pub(super) fn read(
    table: &CaseTable,
    outer: &Settings,
    origin: Origin<'_>,
    reader: &mut Reader<'_>,
) -> Result<Case, Diagnostic> {
    let settings = Settings::from(table).within(outer);
    Ok(Case {
        name: table.name.clone(),
        trial: trial(table, &settings, origin, reader)?,
        visibility: settings.visibility.unwrap_or_default(),
        weight: settings.weight.map_or(Marks::whole(1), |weight| weight.0),
        worth: Marks::default(),
        needs: table.needs.clone().unwrap_or_default(),
        marker: settings.marker(),
        explore: table.explore.unwrap_or(true),
        hint: settings.hint,
    })
}

fn trial(
    table: &CaseTable,
    settings: &Settings,
    origin: Origin<'_>,
    reader: &mut Reader<'_>,
) -> Result<Trial, Diagnostic> {
    let comparison =
        setup::comparison(settings).map_err(|why| origin.setting_fault("tolerance", why))?;
    let mut setup = setup::read(settings, origin, reader)?;
    let visibility = settings.visibility.unwrap_or_default();
    if let Some(written) = &table.test {
        test_case::refuse_other_checks(origin)?;
        let test = test_case::read(written, settings, comparison, origin, reader)?;
        if let Test::Framework { file, .. } = &test {
            for name in test_files(reader.folder(), file) {
                let laid = reader.support(&name);
                setup
                    .support
                    .extend(laid.map_err(|why| origin.fault("test", why))?);
            }
        }
        let kind = Kind::Test(test);
        return Ok(Trial {
            setup,
            kind,
            visibility,
        });
    }
    if let Some(key) = origin.first_of(&["runner", "report"]) {
        return Err(origin.fault(
            key,
            format!("`{key}` goes with `test`, and this case has none"),
        ));
    }

    let run = run_case::read(table, settings, comparison, rules(table), origin, reader)?;
    expected_output::check_regexes(&run, origin)?;
    if settings
        .limits
        .is_some_and(|limits| limits.output.is_some())
    {
        expected_output::check_fits(&run, setup.limits.output, &table.name, origin)?;
    } else {
        setup.limits.output = setup.limits.output.max(expected_output::room_for(&run));
    }
    // What a case of source rules merely inherits does not make it run.
    let stated = if run.rules.is_some() {
        &Settings::from(table)
    } else {
        settings
    };
    let checks_the_ending =
        stated.exit.is_some_and(|exit| exit.0 != Exit::Any) || stated.memcheck == Some(true);
    let awaits_recording =
        reader.blanks == Blanks::Accepted && run.steps().iter().any(Step::is_blank);
    let kind = if checks_the_ending || awaits_recording || run_case::checks_something(&run) {
        Kind::Run(Box::new(run))
    } else {
        Kind::Rules(run.rules.ok_or_else(|| asserts_nothing(table, origin))?)
    };
    Ok(Trial {
        setup,
        kind,
        visibility,
    })
}

fn rules(table: &CaseTable) -> Option<Rules> {
    let rules = Rules {
        forbid: table.forbid.clone().unwrap_or_default(),
        require: table.require.clone().unwrap_or_default(),
        allow_imports: table.allow_imports.clone(),
    };
    let is_empty =
        rules.forbid.is_empty() && rules.require.is_empty() && rules.allow_imports.is_none();
    (!is_empty).then_some(rules)
}

fn asserts_nothing(table: &CaseTable, origin: Origin<'_>) -> Diagnostic {
    origin
        .fault("name", format!("the case \"{}\" asserts nothing", table.name))
        .advise(
            "give it a `dialogue`, `stdout`, `stderr`, `exit`, `expect_files`, `checker`, `player`, `test`, \
             a source rule, or a step with `returns`; `turnmark record` fills in what an `eval` gives",
        )
}
