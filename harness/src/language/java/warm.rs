//! Whether a case may run in a JVM that has run others.
//!
//! A fresh class loader renews the program's own state, but not the library's. So code is admitted only if every field and
//! method that it names is known to leave the library as it was, and to act as it does in a new JVM.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::class_file::{ClassFile, MONITOR_ENTER, Reference};
use super::classes::Class;
use crate::language::crash::regex;

/// Every class directly in one of these is admitted, unless it is listed below.
const PACKAGES: [&str; 15] = [
    "java/io",
    "java/lang/runtime",
    "java/math",
    "java/nio/charset",
    "java/nio/file",
    "java/text",
    "java/time",
    "java/time/format",
    "java/time/temporal",
    "java/util",
    "java/util/concurrent/atomic",
    "java/util/function",
    "java/util/random",
    "java/util/regex",
    "java/util/stream",
];
const REFUSED_CLASSES: [&str; 14] = [
    "Console",
    "FileDescriptor",
    "FileSystem",
    "FileSystems",
    "IdentityHashMap",
    "ObjectInputFilter$Config",
    "ObjectInputStream",
    "PipedInputStream",
    "PipedReader",
    "ResourceBundle",
    "ServiceLoader",
    "StreamSupport",
    "Timer",
    "WeakHashMap",
];
const REFUSED_MEMBERS: [&str; 8] = [
    "deleteOnExit",
    "getStackTrace",
    "intern",
    "parallel",
    "parallelStream",
    "setDefault",
    "setIn",
    "newWatchService",
];
/// The classes of java.lang whose hash codes depend on their values alone.
const VALUES: [&str; 9] = [
    "Boolean",
    "Byte",
    "Character",
    "Double",
    "Float",
    "Integer",
    "Long",
    "Short",
    "String",
];
/// The other classes of java.lang that are admitted whole, besides its exceptions.
const IN_JAVA_LANG: [&str; 16] = [
    "Appendable",
    "AssertionError",
    "AutoCloseable",
    "CharSequence",
    "Comparable",
    "Enum",
    "Iterable",
    "Math",
    "Number",
    "Object",
    "Record",
    "Runnable",
    "StrictMath",
    "StringBuffer",
    "StringBuilder",
    "Throwable",
];
const SINGLE_MEMBERS: [(&str, &[&str]); 9] = [
    (
        "java/lang/Class",
        &[
            "desiredAssertionStatus",
            "getName",
            "getSimpleName",
            "isInstance",
            "cast",
        ],
    ),
    ("java/lang/IO", &["print", "println"]),
    (
        "java/lang/System",
        &[
            "in",
            "out",
            "err",
            "arraycopy",
            "currentTimeMillis",
            "exit",
            "lineSeparator",
            "nanoTime",
        ],
    ),
    ("java/lang/Thread", &["sleep", "currentThread", "interrupt"]),
    (
        "java/lang/invoke/LambdaMetafactory",
        &["metafactory", "altMetafactory"],
    ),
    (
        "java/util/concurrent/ThreadLocalRandom",
        &[
            "current",
            "nextInt",
            "nextLong",
            "nextDouble",
            "nextBoolean",
        ],
    ),
    (
        "java/util/concurrent/TimeUnit",
        &["sleep", "SECONDS", "MILLISECONDS"],
    ),
    ("java/util/Locale", &["US", "UK", "ENGLISH", "ROOT"]),
    (
        "java/security/SecureRandom",
        &["<init>", "nextInt", "nextDouble", "nextBoolean"],
    ),
];
/// The suite's code is trusted with these too. The streams that it replaces are renewed for each case.
const FOR_THE_SUITE: [&str; 11] = [
    "turnmark/",
    "org/junit/",
    "junit/framework/",
    "org/opentest4j/",
    "org/hamcrest/",
    "org/assertj/",
    "java/lang/reflect/",
    "java/lang/Class.",
    "java/lang/System.setIn",
    "java/lang/System.setOut",
    "java/lang/System.setErr",
];

/// `is_the_suites` tells the suite's classes from the student's.
pub fn admits(classes: &[Class], is_the_suites: impl Fn(&Class) -> bool) -> bool {
    let own: HashSet<String> = classes
        .iter()
        .map(|class| class.name.replace('.', "/"))
        .collect();
    let is_admitted = |class: &Class| {
        let is_trusted = is_the_suites(class);
        let is_allowed = |used: Reference| {
            let path = format!("{}.{}", used.owner, used.name);
            if is_trusted && FOR_THE_SUITE.iter().any(|start| path.starts_with(start)) {
                return true;
            }
            let is_own = own.contains(&*used.owner) || used.owner.starts_with('[');
            !REFUSED_MEMBERS.contains(&&*used.name)
                && (is_own || is_harmless(&used))
                && (is_trusted || !asks_for_identity(&used))
        };
        class.code.references().all(is_allowed) && !reaches_past_its_case(&class.code)
    };
    // The case's loader asks the JVM's own first, which must not have a class of the same name.
    let is_shadowed = |name: &String| FOR_THE_SUITE.iter().any(|start| name.starts_with(start));
    classes.iter().all(is_admitted) && !own.iter().any(is_shadowed) && !hashes_objects(classes)
}

/// Whether a run's output may differ from a new JVM's: it shows an object's address or a frame of ours, or it ran out of room.
pub fn may_show(output: &str) -> bool {
    static SIGN: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"@[0-9a-f]{4,8}(?-u:\b)|at turnmark\.|OutOfMemoryError|StackOverflowError")
    });
    SIGN.is_match(output)
}

fn is_harmless(used: &Reference) -> bool {
    if let Some((_, members)) = SINGLE_MEMBERS
        .iter()
        .find(|(owner, _)| used.owner == *owner)
    {
        return members.contains(&&*used.name);
    }
    let (package, class) = used.owner.rsplit_once('/').unwrap_or_default();
    if package == "java/lang" {
        VALUES.contains(&class) || IN_JAVA_LANG.contains(&class) || class.ends_with("Exception")
    } else {
        PACKAGES.contains(&package) && !REFUSED_CLASSES.contains(&class)
    }
}

fn reaches_past_its_case(class: &ClassFile) -> bool {
    let is_telling = |text: &str| {
        ["/dev/", "/proc/"]
            .iter()
            .any(|folder| text.starts_with(folder))
            || [
                "/Error",
                "/OutOfMemoryError",
                "/StackOverflowError",
                "/VirtualMachineError",
            ]
            .iter()
            .any(|error| text.strip_prefix("java/lang") == Some(error))
    };
    // A thread that waits in `exit` would keep its locks.
    let locks =
        (class.instructions().iter()).any(|instruction| instruction.opcode == MONITOR_ENTER);
    locks || class.declares("finalize") || class.texts().any(|text| is_telling(&text))
}

/// An object's own hash code depends on all that the JVM has done before.
fn asks_for_identity(used: &Reference) -> bool {
    let is_value =
        (used.owner.strip_prefix("java/lang/")).is_some_and(|class| VALUES.contains(&class));
    used.name == "hashCode" && !is_value && used.owner != "java/util/Objects"
}

/// Whether the order of a hash table may follow such codes: the program has one, and not all are declared with plain keys.
fn hashes_objects(classes: &[Class]) -> bool {
    static KEY: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"java/util/(?:Hash)?(?:Map|Set|table)<(?:Ljava/lang/([A-Za-z]+);|Ljava/util/Map\$Entry|(.))",
        )
    });
    let has_table = |class: &Class| {
        class.code.references().any(|used| {
            let collects = matches!(&*used.name, "toSet" | "toMap" | "groupingBy");
            used.owner.starts_with("java/util/Hash") || collects
        })
    };
    let keys_are_plain = |class: &Class| {
        let mut keys = Vec::new();
        for text in class.code.texts().filter(|text| text.contains('<')) {
            keys.extend(KEY.captures_iter(&text).map(|key| {
                key.get(2).is_none()
                    && key
                        .get(1)
                        .is_none_or(|name| VALUES.contains(&name.as_str()))
            }));
        }
        !keys.is_empty() && !keys.contains(&false)
    };
    classes
        .iter()
        .any(|class| has_table(class) && !keys_are_plain(class))
}
