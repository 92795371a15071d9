//! Building and starting Java programs.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::{Tool, embedded, folder_and_name, of, stem};
use crate::outcome::{Failure, File, Files, MB};
use crate::suite::Language;

/// Where a build puts its classes.
pub const CLASSES: &str = ".classes";
/// The memory limit bounds the heap. This much more is the JVM's own.
pub const OVERHEAD: u64 = 256 * MB;
/// A quick start, the same threads on any machine, and no file in /tmp.
const JVM: [&str; 3] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:ActiveProcessorCount=2",
];
const FOR_PROGRAMS: [&str; 10] = [
    // G1 starts from a ready-made heap, and most runs end before compiling to machine code would pay.
    "-XX:+UseG1GC",
    "-XX:CompileThresholdScaling=20",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Dsun.stdout.encoding=UTF-8",
    "-Dsun.stderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
];

static PUBLIC_CLASS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)(?:^|;)\s*public\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+(\w+)")
        .expect("a valid regex")
});

pub struct Class {
    /// With its package.
    pub name: String,
    has_main: bool,
}

pub fn driver() -> Files {
    embedded(&[
        ("Driver.java", include_str!("drivers/java/Driver.java")),
        (
            "Arguments.java",
            include_str!("drivers/java/Arguments.java"),
        ),
        (
            "JsonReader.java",
            include_str!("drivers/java/JsonReader.java"),
        ),
        (
            "JsonWriter.java",
            include_str!("drivers/java/JsonWriter.java"),
        ),
        ("Keyboard.java", include_str!("drivers/java/Keyboard.java")),
        ("Printed.java", include_str!("drivers/java/Printed.java")),
    ])
}

/// The files as javac wants them: in UTF-8 with no byte-order mark, and named as their public class is.
pub fn tidy(files: &Files) -> Files {
    let tidied = files.iter().map(|(name, file)| {
        if of(name) != Some(Language::Java) {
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

pub fn build_command(tool: &Tool, files: &Files) -> Vec<String> {
    // Eclipse adds a module-info.java that means nothing to a beginner's program.
    let sources = files
        .keys()
        .filter(|name| of(name) == Some(Language::Java) && stem(name) != "module-info");
    let options = [
        "-J-Duser.language=en",
        "-J-Xmx1g",
        "-encoding",
        "UTF-8",
        "-proc:none",
        "-nowarn",
        "-cp",
        CLASSES,
        "-d",
        CLASSES,
    ];
    let jvm = JVM
        .iter()
        .chain(&["-XX:+UseSerialGC"])
        .map(|option| format!("-J{option}"));
    [tool.path()]
        .into_iter()
        .chain(jvm)
        .chain(options.map(str::to_owned))
        .chain(sources.map(|name| format!("./{name}")))
        .collect()
}

/// Up to the class to run.
pub fn run_command(tool: &Tool, driver: Option<&Path>, heap: u64, temporary: &Path) -> Vec<String> {
    let separator = if cfg!(windows) { ';' } else { ':' };
    let path = driver.map_or(String::new(), |driver| {
        format!("{}{separator}", driver.join(CLASSES).display())
    }) + CLASSES;
    let own = [
        format!("-Xmx{}m", (heap / MB).max(8)),
        format!("-Djava.io.tmpdir={}", temporary.display()),
        "-cp".into(),
        path,
    ];
    [tool.beside("java")]
        .into_iter()
        .chain(JVM.into_iter().chain(FOR_PROGRAMS).map(str::to_owned))
        .chain(own)
        .collect()
}

pub fn classes(files: &Files) -> Vec<Class> {
    let class = |(name, file): (&String, &File)| {
        let name = name
            .strip_prefix(CLASSES)?
            .strip_prefix('/')?
            .strip_suffix(".class")?
            .replace('/', ".");
        Some(Class {
            name,
            has_main: has_main(&file.bytes).unwrap_or(false),
        })
    };
    files.iter().filter_map(class).collect()
}

/// The class that the program's file is named for, or else the first.
pub fn named<'a>(classes: &'a [Class], file: &str) -> Option<&'a Class> {
    let is_named = |class: &&Class| {
        class
            .name
            .rsplit('.')
            .next()
            .is_some_and(|name| name.eq_ignore_ascii_case(stem(file)))
    };
    classes.iter().find(is_named).or(classes.first())
}

/// The class of `file` if it has a `main`, or else the only class that has.
pub fn main_class<'a>(classes: &'a [Class], file: &str) -> Result<&'a str, Box<Failure>> {
    let own = named(classes, file).filter(|class| {
        class.has_main
            && class
                .name
                .to_lowercase()
                .ends_with(&stem(file).to_lowercase())
    });
    let all: Vec<&str> = classes
        .iter()
        .filter(|class| class.has_main)
        .map(|class| class.name.as_str())
        .collect();
    match (own, &all[..]) {
        (Some(class), _) => Ok(&class.name),
        (None, [only]) => Ok(only),
        (None, []) => Err(Failure::new(
            "No class has a `public static void main(String[] args)` method, so there is nothing to run.",
            "have no `main` method",
        )
        .into()),
        (None, _) => Err(Failure::new(
            format!(
                "More than one class has a `main` method: {}. Keep just one, or put it in {}.",
                all.join(", "),
                stem(file)
            ),
            "have more than one `main` method",
        )
        .into()),
    }
}

/// Reads a class file as far as its methods.
fn has_main(bytes: &[u8]) -> Option<bool> {
    let mut rest = bytes.get(8..)?;
    let mut take = |length: usize| rest.split_off(..length);
    let number = |bytes: &[u8]| {
        bytes
            .iter()
            .fold(0, |number, byte| number << 8 | usize::from(*byte))
    };

    // From Java 25, `main` needs to be neither public nor static, nor to take arguments.
    let is_relaxed = number(&bytes[6..8]) >= 69;
    let count = number(take(2)?);
    let mut texts: Vec<&[u8]> = vec![b""];
    while texts.len() < count {
        let tag = take(1)?[0];
        let length = match tag {
            1 => number(take(2)?),
            5 | 6 => 8,
            7 | 8 | 16 | 19 | 20 => 2,
            15 => 3,
            _ => 4,
        };
        texts.push(take(length)?);
        // A long or a double takes two places.
        texts.extend(matches!(tag, 5 | 6).then_some(&b""[..]));
    }
    let interfaces = number(&take(8)?[6..]);
    take(2 * interfaces)?;
    for _fields_then_methods in 0..2 {
        for _ in 0..number(take(2)?) {
            let [access, name, kind, attributes] =
                [take(2)?, take(2)?, take(2)?, take(2)?].map(number);
            const PUBLIC_STATIC: usize = 0x9;
            let takes_arguments = *texts.get(kind)? == b"([Ljava/lang/String;)V";
            let is_classic = takes_arguments && access & PUBLIC_STATIC == PUBLIC_STATIC;
            if *texts.get(name)? == b"main"
                && (is_classic || (is_relaxed && (takes_arguments || texts[kind] == b"()V")))
            {
                return Some(true);
            }
            for _ in 0..attributes {
                let length = number(&take(6)?[2..]);
                take(length)?;
            }
        }
    }
    Some(false)
}
