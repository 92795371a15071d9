//! Where a class's report keeps what is bulky, such as code, sessions and pictures. Each thing is written out once,
//! in compressed blocks that the page opens only on demand, so neither we nor the browser hold them all.

use std::collections::HashMap;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::document::drawn;

/// The bytes of JSON after which a block is closed.
const BLOCK: usize = 256 * 1024;

pub struct Store<'a> {
    file: &'a mut dyn Write,
    numbers: HashMap<[u8; 32], usize>,
    /// A line of JSON for each thing in the open block.
    block: String,
    /// The number of the first thing in it.
    first: usize,
}

impl<'a> Store<'a> {
    pub fn new(file: &'a mut dyn Write) -> Self {
        Self {
            file,
            numbers: HashMap::new(),
            block: String::new(),
            first: 0,
        }
    }

    /// Gives the number, counting from 0, by which `class/stored.js` finds it.
    pub fn put(&mut self, thing: Value) -> io::Result<usize> {
        let next = self.numbers.len();
        let number = *self
            .numbers
            .entry(Sha256::digest(thing.to_string()).into())
            .or_insert(next);
        if number == next {
            self.block += &format!("{}\n", drawn(thing));
        }
        if self.block.len() >= BLOCK {
            self.close_block()?;
        }
        Ok(number)
    }

    /// Gives the file back, for the rest of the page.
    pub fn close(mut self) -> io::Result<&'a mut dyn Write> {
        self.close_block()?;
        Ok(self.file)
    }

    fn close_block(&mut self) -> io::Result<()> {
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        packer.write_all(std::mem::take(&mut self.block).as_bytes())?;
        let packed = BASE64_STANDARD.encode(packer.finish()?);
        let first = std::mem::replace(&mut self.first, self.numbers.len());
        writeln!(
            self.file,
            "<script type=\"application/gzip\" data-first=\"{first}\">{packed}</script>"
        )
    }
}
