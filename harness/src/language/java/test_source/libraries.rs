//! The jars that a project's tests need: its own, Debian's, and those that Maven has fetched.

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
    /// The runner finds it without being told.
    is_built_in: bool,
}

const LIBRARIES: [Library; 5] = [
    Library {
        prefix: "org.assertj.",
        package: "libassertj-core-java",
        jars: &["assertj-core"],
        is_built_in: true,
    },
    Library {
        prefix: "org.hamcrest.",
        package: "libhamcrest-java",
        jars: &["hamcrest"],
        is_built_in: true,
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
        is_built_in: false,
    },
    Library {
        prefix: "com.google.gson.",
        package: "libgoogle-gson-java",
        jars: &["gson"],
        is_built_in: false,
    },
    Library {
        prefix: "org.apache.commons.lang3.",
        package: "libcommons-lang3-java",
        jars: &["commons-lang3"],
        is_built_in: false,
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

    let headers = headers_of(project);
    for library in &LIBRARIES {
        let is_used = headers.contains(library.prefix);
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
                recipe
                    .classpath
                    .extend(paths.filter(|_| !library.is_built_in));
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
    let headers = headers_of(&setting.support);
    let is_needed = |library: &&Library| {
        let mut jars = setting.classpath.iter();
        let listed = jars.find(|jar| stem(&jar.to_string_lossy()).starts_with(library.jars[0]));
        match listed {
            Some(jar) => jar.starts_with(SYSTEM_JARS),
            None => library.is_built_in && headers.contains(library.prefix),
        }
    };
    let libraries = LIBRARIES
        .iter()
        .filter(is_needed)
        .map(|library| library.package);
    let junit = ["junit4", "junit5"]
        .into_iter()
        .filter(|_| !setting.runners.is_empty());
    Requirements {
        packages: junit.chain(libraries).collect(),
        commands: Vec::new(),
    }
}

/// All their `package` and `import` lines.
fn headers_of(files: &Files) -> String {
    let sources = Parsed::all(&GRAMMAR, files, |name| FACTS.is_source(name));
    sources
        .map(|(_, parsed)| code::headers(&parsed).collect::<String>())
        .collect()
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
