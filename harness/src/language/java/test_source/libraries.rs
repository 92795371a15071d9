//! The jars that a project's tests need: its own, Debian's, and those that Maven has fetched.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::code;
use crate::language::crash::regex;
use crate::language::java::facts::FACTS;
use crate::language::java::grammar::GRAMMAR;
use crate::language::test_source::{Parsed, Recipe, Requirements, TestSetting};
use crate::outcome::{Files, extension, stem};

const SYSTEM_JARS: &str = "/usr/share/java";

/// A library that Debian and Ubuntu have.
struct Library {
    /// How its classes' names start.
    prefix: &'static str,
    package: &'static str,
    /// Its own jar, then those that it needs.
    jars: &'static [&'static str],
}

const LIBRARIES: [Library; 5] = [
    Library {
        prefix: "org.assertj.",
        package: "libassertj-core-java",
        jars: &["assertj-core"],
    },
    Library {
        prefix: "org.hamcrest.",
        package: "libhamcrest-java",
        jars: &["hamcrest"],
    },
    Library {
        prefix: "org.mockito.",
        package: "libmockito-java",
        jars: &[
            "mockito-core",
            "byte-buddy",
            "byte-buddy-agent",
            "objenesis",
        ],
    },
    Library {
        prefix: "com.google.gson.",
        package: "libgoogle-gson-java",
        jars: &["gson"],
    },
    Library {
        prefix: "org.apache.commons.lang3.",
        package: "libcommons-lang3-java",
        jars: &["commons-lang3"],
    },
];

static GRADLE_DEPENDENCY: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"(?im)^\s*(?:test)?(?:implementation|compile|api)\s*\(?\s*["']([\w.-]+):([\w.-]+)(?::([^"']+))?["']"#,
    )
});

struct Dependency {
    group: String,
    artifact: String,
    version: String,
}

pub fn recipe(project: &Files, given: &Files) -> Recipe {
    let mut recipe = Recipe::default();
    // JUnit is found by its runner, and a second version would only clash with that.
    let is_for_running =
        |name: &str| stem(name).starts_with("junit") || name.contains("testrunner/");
    let jars = project
        .keys()
        .filter(|name| extension(name) == "jar" && !is_for_running(name));
    recipe.classpath.extend(jars.cloned());

    let sources: Vec<_> = Parsed::all(&GRAMMAR, project, |name| FACTS.is_source(name)).collect();
    let headers: Vec<&str> = sources
        .iter()
        .flat_map(|(_, parsed)| code::headers(parsed))
        .collect();
    for library in &LIBRARIES {
        let is_used = headers.iter().any(|header| header.contains(library.prefix));
        if !is_used || has_jar(&recipe, library.jars[0]) {
            continue;
        }
        // Maven's copy is the version that the tests were written for.
        let wanted = dependencies(project)
            .into_iter()
            .find(|one| one.artifact == library.jars[0]);
        match wanted
            .and_then(|one| one.fetched())
            .filter(|_| library.jars.len() == 1)
        {
            Some(jar) => recipe.classpath.push(jar),
            None => {
                let paths = library
                    .jars
                    .iter()
                    .map(|jar| format!("{SYSTEM_JARS}/{jar}.jar"));
                recipe.classpath.extend(paths);
                recipe.notes.push(format!(
                    "Wherever you mark, run `apt install {}` first, or put your own jar in `classpath`.",
                    library.package
                ));
            }
        }
    }
    for dependency in dependencies(project) {
        let Dependency {
            group, artifact, ..
        } = &dependency;
        let is_known = LIBRARIES
            .iter()
            .any(|library| library.prefix.starts_with(group));
        if group.contains("junit") || is_known || has_jar(&recipe, artifact) {
            continue;
        }
        match dependency.fetched() {
            Some(jar) => recipe.classpath.push(jar),
            None => recipe.notes.push(format!(
                "The project depends on {group}:{artifact}, which is not here. If the tests use it, add its jar to `classpath`."
            )),
        }
    }
    if given
        .values()
        .any(|file| file.text().contains("/autograder/"))
    {
        recipe.notes.push(
            "The tests name Gradescope's folder /autograder. Make those paths relative.".into(),
        );
    }
    recipe
}

pub fn requirements(setting: &TestSetting) -> Requirements {
    let is_listed = |library: &&Library| {
        setting.classpath.iter().any(|jar| {
            let name = jar.file_name().unwrap_or_default().to_string_lossy();
            jar.starts_with(SYSTEM_JARS) && name.starts_with(library.jars[0])
        })
    };
    let libraries = LIBRARIES
        .iter()
        .filter(is_listed)
        .map(|library| library.package);
    let junit = ["junit4", "junit5"]
        .into_iter()
        .filter(|_| !setting.runners.is_empty());
    Requirements {
        packages: junit
            .chain(libraries)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect(),
        commands: Vec::new(),
    }
}

fn has_jar(recipe: &Recipe, artifact: &str) -> bool {
    recipe
        .classpath
        .iter()
        .any(|jar| stem(jar).starts_with(artifact))
}

fn dependencies(project: &Files) -> Vec<Dependency> {
    let text = |name: &str| {
        project
            .get(name)
            .map(|file| file.text())
            .unwrap_or_default()
    };
    let scripts = text("build.gradle") + text("build.gradle.kts");
    let mut all: Vec<Dependency> = GRADLE_DEPENDENCY
        .captures_iter(&scripts)
        .map(|found| Dependency {
            group: found[1].into(),
            artifact: found[2].into(),
            version: found.get(3).map_or("", |version| version.as_str()).into(),
        })
        .collect();
    let pom = text("pom.xml");
    let Ok(document) = roxmltree::Document::parse(&pom) else {
        return all;
    };
    let lists = document
        .root_element()
        .children()
        .filter(|node| node.has_tag_name("dependencies"));
    for listed in lists
        .flat_map(|list| list.children())
        .filter(|node| node.is_element())
    {
        let part = |name: &str| {
            let found = listed.children().find(|node| node.has_tag_name(name));
            found
                .and_then(|node| node.text())
                .unwrap_or_default()
                .trim()
                .to_owned()
        };
        all.push(Dependency {
            group: part("groupId"),
            artifact: part("artifactId"),
            version: part("version"),
        });
    }
    all
}

impl Dependency {
    /// Its jar in the user's Maven repository.
    fn fetched(&self) -> Option<String> {
        let Self {
            group,
            artifact,
            version,
        } = self;
        let folder = Path::new(".m2/repository").join(group.replace('.', "/"));
        let jar = folder.join(format!("{artifact}/{version}/{artifact}-{version}.jar"));
        let jar = std::env::home_dir()?.join(jar);
        jar.is_file().then(|| jar.to_string_lossy().into_owned())
    }
}
