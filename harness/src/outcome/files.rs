//! A tree of files held in memory: a submission, what a case lays over it, or what a build made.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use sha2::{Digest, Sha256};

/// By relative path, with `/` between folders. Cloning shares the contents.
pub type Files = BTreeMap<String, File>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub bytes: Arc<[u8]>,
    pub executable: bool,
}

impl File {
    pub fn new(bytes: impl AsRef<[u8]>) -> Self {
        Self {
            bytes: bytes.as_ref().into(),
            executable: false,
        }
    }

    pub fn text(&self) -> Cow<'_, str> {
        decode(&self.bytes)
    }
}

/// A file is written as its hash, so that serialising a case or a submission gives its fingerprint.
impl Serialize for File {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (Sha256::digest(&self.bytes).as_slice(), self.executable).serialize(serializer)
    }
}

/// The text of a file that a person saved: UTF-8, or whatever its byte-order mark says.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// With `\n` for the line ends of Windows, and of a file in which every line ends in a lone CR.
pub fn with_plain_line_ends(text: &str) -> String {
    let ending = if text.contains('\n') { "\r\n" } else { "\r" };
    text.replace(ending, "\n")
}

/// Splits `src/main.txt` into `src/` and `main.txt`.
pub fn folder_and_name(file: &str) -> (&str, &str) {
    file.split_at(file.rfind('/').map_or(0, |slash| slash + 1))
}

/// A file's name without its folder and its extension.
pub fn stem(file: &str) -> &str {
    let name = folder_and_name(file).1;
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn extension(file: &str) -> &str {
    let name = folder_and_name(file).1;
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}
