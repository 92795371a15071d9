//! Taking pieces out of a file so that every line which stays keeps its number.

use std::ops::Range;

use super::outline::{Piece, PieceKind, Text};
use super::syntax::editable;
use crate::outcome::File;

/// `filler` is put in a block that would be left empty.
pub fn without(file: &File, text: &Text, mut pieces: Vec<&Piece>, filler: &str) -> File {
    let bytes = editable(file);
    pieces.sort_by_key(|piece| piece.bytes.start);
    let mut left = Vec::new();
    let mut done = 0;
    for piece in &pieces {
        if piece.bytes.start < done {
            continue;
        }
        let around = with_comments(text, &piece.bytes);
        let start = around.start.max(done);
        let comments = &bytes[start..piece.bytes.start];
        let stand_in = stand_in(piece, &pieces, filler);
        left.extend(&bytes[done..start]);
        if stand_in.is_empty() {
            while left.pop_if(|byte| is_space(byte)).is_some() {}
            left.extend(line_ends(comments));
        } else {
            left.extend(line_ends(comments));
            let indent = comments.iter().rev().take_while(|byte| is_space(byte));
            left.extend(&comments[comments.len() - indent.count()..]);
            left.extend(stand_in.as_bytes());
        }
        left.extend(line_ends(&bytes[piece.bytes.start..around.end]));
        done = around.end;
    }
    left.extend(&bytes[done..]);
    File {
        bytes: left.into(),
        executable: file.executable,
    }
}

/// `pieces` are all that its file loses, in order.
fn stand_in<'a>(piece: &'a Piece, pieces: &[&Piece], filler: &'a str) -> &'a str {
    if let PieceKind::Row { stand_in } = &piece.kind {
        return stand_in;
    }
    let mut beside = pieces.iter().filter(|other| other.block == piece.block);
    let empties_block = beside.clone().count() == piece.block_length;
    if empties_block
        && beside
            .next()
            .is_some_and(|first| first.bytes == piece.bytes)
    {
        filler
    } else {
        ""
    }
}

/// With the comments above it, and the one that ends its last line. The first line may say how the file is encoded.
fn with_comments(text: &Text, bytes: &Range<usize>) -> Range<usize> {
    let source = &text.source;
    let mut around = bytes.clone();
    let above = text.comments.iter().rev();
    for comment in above.skip_while(|comment| comment.end > bytes.start) {
        let line_so_far = source[..comment.start].rsplit_once('\n');
        let opens_line = line_so_far.is_some_and(|(_, indent)| indent.trim().is_empty());
        if !opens_line || !source[comment.end..around.start].trim().is_empty() {
            break;
        }
        around.start = comment.start;
    }
    let mut comments = text.comments.iter();
    if let Some(next) = comments.find(|comment| comment.start >= bytes.end)
        && source[bytes.end..next.start]
            .trim_matches([' ', '\t'])
            .is_empty()
    {
        around.end = next.end;
    }
    around
}

fn line_ends(bytes: &[u8]) -> impl Iterator<Item = &u8> {
    bytes.iter().filter(|byte| b"\r\n".contains(byte))
}

fn is_space(byte: &u8) -> bool {
    b" \t".contains(byte)
}
