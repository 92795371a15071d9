//! The classes that a build made.

use anyhow::{Context, Result};

use super::class_file::ClassFile;
use super::outline::Outline;
use crate::outcome::{File, Files};

/// Where a build puts its classes.
pub const CLASSES: &str = ".classes";

pub struct Class {
    /// With its package, as in `shop.Cart$Line`.
    pub name: String,
    pub code: ClassFile,
}

pub fn read(made: &Files) -> Result<Vec<Class>> {
    let mut classes = Vec::new();
    for (path, file) in made {
        let inner = path.strip_prefix(CLASSES);
        let Some(name) = inner.and_then(|path| path[1..].strip_suffix(".class")) else {
            continue;
        };
        classes.push(Class {
            name: name.replace('/', "."),
            code: ClassFile::read(&file.bytes).with_context(|| format!("cannot read {path}"))?,
        });
    }
    Ok(classes)
}

pub fn write(classes: &[Class]) -> Result<Files> {
    let file = |class: &Class| {
        let path = format!("{CLASSES}/{}.class", class.name.replace('.', "/"));
        let bytes = class.code.write();
        let bytes = bytes.with_context(|| format!("the class {} is too large", class.name))?;
        Ok((path, File::new(bytes)))
    };
    classes.iter().map(file).collect()
}

impl Class {
    pub fn simple_name(&self) -> &str {
        self.name.rsplit(['.', '$']).next().unwrap_or_default()
    }

    pub fn is_from(&self, source: &Outline) -> bool {
        is_from(&self.name, source)
    }
}

/// Whether the class of this name is declared, at any depth, in `source`.
pub fn is_from(class: &str, source: &Outline) -> bool {
    source.types.iter().any(|name| {
        let rest = class.strip_prefix(&source.qualified(name));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('$'))
    })
}
