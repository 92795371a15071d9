//! Finding JUnit and its usual companions: in the suite's `classpath`, or where Debian and Maven keep them.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, anyhow, ensure};

const DEBIAN: &str = "/usr/share/java";

pub struct Library {
    name: &'static str,
    /// The driver's class that runs its tests.
    pub engine: Option<&'static str>,
    debian_package: &'static str,
    debian_jars: &'static [&'static str],
    /// The folders of its jars in Maven's repository. The first decides the version.
    maven_jars: &'static [&'static str],
    /// The beginnings of the names of jars that bring it, or show that the suite brings it whole.
    brought_by: &'static [&'static str],
}

pub static JUNIT_5: Library = Library {
    name: "JUnit 5",
    engine: Some("Junit5"),
    debian_package: "junit5",
    debian_jars: &[
        "junit-jupiter-api",
        "junit-jupiter-engine",
        "junit-jupiter-params",
        "junit-platform-commons",
        "junit-platform-engine",
        "junit-platform-launcher",
        "opentest4j",
        "apiguardian-api",
        "univocity-parsers",
    ],
    maven_jars: &[
        "org/junit/jupiter/junit-jupiter-engine",
        "org/junit/jupiter/junit-jupiter-api",
        "org/junit/jupiter/junit-jupiter-params",
        "org/junit/platform/junit-platform-commons",
        "org/junit/platform/junit-platform-engine",
        "org/junit/platform/junit-platform-launcher",
        "org/opentest4j/opentest4j",
        "org/apiguardian/apiguardian-api",
    ],
    brought_by: &[
        "junit-platform-console-standalone",
        "junit-platform-launcher",
    ],
};
pub static JUNIT_4: Library = Library {
    name: "JUnit 4",
    engine: Some("Junit4"),
    debian_package: "junit4",
    debian_jars: &["junit4", "hamcrest"],
    maven_jars: &["junit/junit", "org/hamcrest/hamcrest-core"],
    // Its own jar is of no use without Hamcrest's, so that is always looked for too.
    brought_by: &["junit-platform-console-standalone", "junit-4", "junit4"],
};
pub static HAMCREST: Library = Library {
    name: "Hamcrest",
    engine: None,
    debian_package: "libhamcrest-java",
    debian_jars: &["hamcrest"],
    maven_jars: &["org/hamcrest/hamcrest"],
    brought_by: &["junit-platform-console-standalone", "hamcrest"],
};
pub static ASSERTJ: Library = Library {
    name: "AssertJ",
    engine: None,
    debian_package: "libassertj-core-java",
    debian_jars: &["assertj-core"],
    maven_jars: &["org/assertj/assertj-core"],
    brought_by: &["assertj"],
};

/// The versions of JUnit that this machine has.
pub fn versions() -> Result<String> {
    let installed = [&JUNIT_4, &JUNIT_5]
        .into_iter()
        .filter(|library| library.on_this_machine().is_ok());
    let found: Vec<_> = installed.map(|library| library.name).collect();
    ensure!(!found.is_empty(), JUNIT_5.absence());
    Ok(found.join(" and "))
}

/// Whether the jar is one of these libraries, which keep nothing from one test for the next.
pub fn is_stateless(jar: &Path) -> bool {
    let known = [
        "junit",
        "opentest4j",
        "apiguardian",
        "univocity",
        "hamcrest",
        "assertj-core",
    ];
    is_among(jar, &known)
}

impl Library {
    /// The jars that `classpath` still needs for it.
    pub fn beyond(&self, classpath: &[PathBuf]) -> Result<Vec<PathBuf>> {
        if classpath.iter().any(|jar| is_among(jar, self.brought_by)) {
            return Ok(Vec::new());
        }
        self.on_this_machine()
    }

    fn on_this_machine(&self) -> Result<Vec<PathBuf>> {
        let in_debian = |name| Path::new(DEBIAN).join(format!("{name}.jar"));
        let debian: Vec<_> = self.debian_jars.iter().map(in_debian).collect();
        if debian.iter().all(|jar| jar.exists()) {
            return Ok(debian);
        }
        let repository = env::home_dir().map(|home| home.join(".m2/repository"));
        let maven = repository.and_then(|repository| self.in_maven(&repository));
        maven.ok_or_else(|| anyhow!(self.absence()))
    }

    /// The newest version of which every part is there. JUnit 5.N goes with its platform's 1.N.
    fn in_maven(&self, repository: &Path) -> Option<Vec<PathBuf>> {
        let versions = newest_first(&repository.join(self.maven_jars[0]));
        versions.iter().find_map(|version| {
            let find = |artifact: &&str| {
                let folder = repository.join(artifact);
                let choices =
                    if artifact.starts_with("org/junit/") || *artifact == self.maven_jars[0] {
                        vec![version.clone(), version.replacen("5.", "1.", 1)]
                    } else {
                        newest_first(&folder)
                    };
                let name = artifact.rsplit('/').next()?;
                let jar =
                    |choice: String| folder.join(&choice).join(format!("{name}-{choice}.jar"));
                choices.into_iter().map(jar).find(|jar| jar.exists())
            };
            self.maven_jars.iter().map(find).collect()
        })
    }

    fn absence(&self) -> String {
        format!(
            "{} is needed, but was not found. Install it with `apt install {}`, or list its jars in the suite's `classpath`",
            self.name, self.debian_package
        )
    }
}

fn is_among(jar: &Path, beginnings: &[&str]) -> bool {
    let name = jar.file_name().unwrap_or_default().to_string_lossy();
    beginnings.iter().any(|start| name.starts_with(start))
}

fn newest_first(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut versions: Vec<String> = entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    versions.sort_by_key(|version| {
        let numbers = version.split('.').map(|part| part.parse().unwrap_or(0));
        std::cmp::Reverse(numbers.collect::<Vec<u32>>())
    });
    versions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maven_gives_the_newest_version_that_is_whole() {
        let repository = tempfile::tempdir().unwrap();
        let add = |artifact: &str, version: &str| {
            let folder = repository.path().join(artifact).join(version);
            fs::create_dir_all(&folder).unwrap();
            let name = artifact.rsplit('/').next().unwrap();
            fs::write(folder.join(format!("{name}-{version}.jar")), "").unwrap();
        };
        add(JUNIT_5.maven_jars[0], "5.12.0");
        assert_eq!(JUNIT_5.in_maven(repository.path()), None);
        for artifact in JUNIT_5.maven_jars {
            let major = if artifact.contains("jupiter") { 5 } else { 1 };
            add(artifact, &format!("{major}.9.3"));
            add(artifact, &format!("{major}.10.2"));
        }
        let jars = JUNIT_5.in_maven(repository.path()).unwrap();
        assert!(
            jars.iter()
                .all(|jar| jar.to_string_lossy().ends_with(".10.2.jar"))
        );
    }
}
