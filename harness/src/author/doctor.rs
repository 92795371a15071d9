//! Finding out what works on this machine by trying it.

use super::check::{Level, Remark};
use crate::language::{self, LANGUAGES, Language};
use crate::mark::Marker;
use crate::report::wording;

/// A remark on isolation, one on dialogues, and then one for each language and test framework, as each is made.
pub fn examine(marker: &Marker) -> impl Iterator<Item = Remark> {
    let typing = if marker.machine.runner.sees_reads() {
        Remark::new(
            Level::Fine,
            "dialogues: input is typed exactly when a program reads",
            Vec::new(),
        )
    } else {
        Remark::new(
            Level::Warning,
            "dialogues: exact for the languages that have a driver; other programs get input when their output fits",
            Vec::new(),
        )
    };
    [isolation(marker), typing]
        .into_iter()
        .chain(
            LANGUAGES
                .iter()
                .map(|language| toolchain(marker, *language)),
        )
        .chain(
            language::frameworks().map(|(_, framework)| match marker.try_framework(framework) {
                Ok(version) => Remark::new(
                    Level::Fine,
                    format!("{}: {version}", framework.name()),
                    Vec::new(),
                ),
                Err(error) => Remark::new(Level::Warning, format!("{error:#}"), Vec::new()),
            }),
        )
}

fn isolation(marker: &Marker) -> Remark {
    let isolation = marker.machine.runner.isolation();
    match (marker.machine.runner.shortfall(), isolation.landlock) {
        (None, Some(abi)) if isolation.namespaces => Remark::new(
            Level::Fine,
            format!("isolation: Landlock (ABI {abi}), seccomp, limits and namespaces"),
            Vec::new(),
        ),
        (None, Some(abi)) => Remark::new(
            Level::Fine,
            format!("isolation: Landlock (ABI {abi}), seccomp and limits"),
            vec![
                "This system refuses user namespaces, so a program can list other processes, though not reach them."
                    .into(),
            ],
        ),
        (why, _) => Remark::new(
            Level::Warning,
            format!("no isolation: {}", why.unwrap_or_default()),
            vec!["You can run your own code here. To mark other people's, use Linux 5.13 or later.".into()],
        ),
    }
}

fn toolchain(marker: &Marker, language: Language) -> Remark {
    let facts = language.facts();
    let tool = match marker.machine.toolchains.language(language) {
        Ok(tool) => tool,
        Err(error) => return Remark::new(Level::Warning, format!("{error:#}"), Vec::new()),
    };
    match marker.try_toolchain(language) {
        Ok(()) => Remark::new(
            Level::Fine,
            format!("{}: {}, at {}", facts.name, tool.version(), tool.path()),
            Vec::new(),
        ),
        Err(fault) => {
            let mut details = vec![wording::sentence(&fault)];
            details.extend(
                fault
                    .evidence
                    .excerpt
                    .iter()
                    .flat_map(|excerpt| excerpt.lines().take(4).map(str::to_owned)),
            );
            details.push(format!(
                "If it was refused a path, add that to `allow_read` in suite.toml. Otherwise install {}.",
                facts.install
            ));
            Remark::new(
                Level::Fault,
                format!(
                    "{}: {} does not work in the sandbox",
                    facts.name,
                    tool.path()
                ),
                details,
            )
        }
    }
}
