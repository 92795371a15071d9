//! Saving the pictures of failures, since a terminal can only name them.

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use crate::outcome::{Seen, View};

/// Saves those that the view shows. The marks matter more than a picture, so one that cannot be saved goes unnamed.
pub fn save(view: &mut View) {
    for case in view
        .questions
        .iter_mut()
        .flat_map(|question| &mut question.cases)
    {
        if let Seen::Explained(failure) = &mut case.seen
            && let Some(picture) = &mut failure.evidence.picture
        {
            picture.file = write(&picture.svg)
                .ok()
                .map(|path| path.display().to_string());
        }
    }
}

/// The name follows from the picture, so running again adds no file. Renaming into place never follows a link; if
/// another user holds the name, the file keeps its random one.
fn write(svg: &str) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new()
        .prefix("turnmark-")
        .suffix(".svg")
        .tempfile()?;
    file.write_all(svg.as_bytes())?;
    let hash: String = Sha256::digest(svg)
        .iter()
        .take(6)
        .map(|byte| format!("{byte:02x}"))
        .collect();
    let path = env::temp_dir().join(format!("turnmark-{hash}.svg"));
    match file.persist(&path) {
        Ok(_) => Ok(path),
        Err(refused) => Ok(refused.file.keep()?.1),
    }
}
