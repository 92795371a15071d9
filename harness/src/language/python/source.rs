//! A student's file as the interpreter should be given it, however it was saved.

use std::sync::LazyLock;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use regex::bytes::Regex;

use super::notebook;
use crate::outcome::{File, extension};

/// `None` if it needs no change.
pub fn readable(name: &str, file: &File) -> Option<File> {
    if extension(name) == "ipynb" {
        return Some(File::new(notebook::code(name, &file.text())));
    }
    in_utf8(&file.bytes).map(|text| File {
        executable: file.executable,
        ..File::new(text)
    })
}

/// Whether Python refuses a stray byte in a comment depends on its version, and on how the file is loaded.
fn in_utf8(bytes: &[u8]) -> Option<String> {
    static DECLARED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\A(?:.*\n)?[ \t]*#.*coding[:=][ \t]*([-\w.]+)").expect("a valid regex")
    });
    if str::from_utf8(bytes).is_ok() {
        return None;
    }
    if let Some((encoding, _)) = Encoding::for_bom(bytes).filter(|(encoding, _)| *encoding != UTF_8)
    {
        return Some(encoding.decode(bytes).0.into_owned());
    }
    let declared = DECLARED.captures(bytes);
    if declared.is_some_and(|found| !found[1].to_ascii_lowercase().starts_with(b"utf")) {
        return None;
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
    }
    Some(text)
}
