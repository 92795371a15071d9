//! A change to one of the instructor's files: shown first, then saved whole or not at all, in the file's own style.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use similar::TextDiff;

use crate::outcome::decode;

const BOM: &str = "\u{FEFF}";

pub struct Change {
    pub path: PathBuf,
    /// What the file should hold, with `\n` for line ends and no byte-order mark.
    pub text: String,
    original: Vec<u8>,
}

impl Change {
    /// No change yet.
    pub fn open(path: &Path) -> Result<Self> {
        let original = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self {
            path: path.to_owned(),
            text: plain(&original),
            original,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.text == plain(&self.original)
    }

    /// In the unified format, without the names of the files.
    pub fn diff(&self) -> String {
        let before = plain(&self.original);
        let diff = TextDiff::configure()
            .timeout(Duration::from_secs(2))
            .diff_lines(&before, &self.text);
        diff.unified_diff().to_string()
    }

    /// Fails if saving would lose something.
    pub fn ensure_safe(&self) -> Result<()> {
        let name = self.path.display();
        ensure!(
            fs::read(&self.path)? == self.original,
            "{name} has changed meanwhile, so nothing was written"
        );
        ensure!(
            !encoding_rs::UTF_8.decode(&self.original).2,
            "{name} is not UTF-8: save it again, with the encoding set to UTF-8"
        );
        Ok(())
    }

    pub fn save(&self) -> Result<()> {
        let has_bom = encoding_rs::Encoding::for_bom(&self.original).is_some();
        let line_end = if decode(&self.original).contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        };
        let text = [
            if has_bom { BOM } else { "" },
            &self.text.replace('\n', line_end),
        ]
        .concat();
        let replace = || {
            // Through a link, the file that it leads to is replaced, and the link stays.
            let path = self.path.canonicalize()?;
            let mut file =
                tempfile::NamedTempFile::new_in(path.parent().context("it is in no folder")?)?;
            file.write_all(text.as_bytes())?;
            file.as_file()
                .set_permissions(path.metadata()?.permissions())?;
            file.as_file().sync_all()?;
            anyhow::Ok(file.persist(path).map(drop)?)
        };
        replace().with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn plain(bytes: &[u8]) -> String {
    decode(bytes).replace("\r\n", "\n")
}
