//! The classes that a build made, and which of them starts the program.

use crate::outcome::{Cause, File, Files, Missing, Passing, stem};

/// Where a build puts its classes.
pub const CLASSES: &str = ".classes";

pub struct Class {
    /// With its package.
    pub name: String,
    has_main: bool,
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
pub fn main_class<'a>(classes: &'a [Class], file: &str) -> Passing<&'a str> {
    let wanted = stem(file);
    let own = named(classes, file).filter(|class| {
        class.has_main && class.name.to_lowercase().ends_with(&wanted.to_lowercase())
    });
    let with_main = classes.iter().filter(|class| class.has_main);
    let all: Vec<&str> = with_main.map(|class| class.name.as_str()).collect();
    let missing = match (own, &all[..]) {
        (Some(class), _) => return Ok(&class.name),
        (None, [only]) => return Ok(only),
        (None, []) => Missing::Main {
            signature: "public static void main(String[] args)".into(),
        },
        (None, _) => Missing::SeveralMains {
            wanted: wanted.to_owned(),
            owners: all.into_iter().map(str::to_owned).collect(),
        },
    };
    Err(Cause::Missing(missing).into())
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
