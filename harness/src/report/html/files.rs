//! A student's files, as far as a class's report can hold them. The rest are in `work/`.

use std::io;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::store::Store;
use crate::language;
use crate::outcome::{File, Files, extension};

const LONGEST_CODE: usize = 200_000;
const LONGEST_OTHER_TEXT: usize = 20_000;
const MOST_FOR_A_STUDENT: usize = 500_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ListedFile<'a> {
    name: &'a str,
    is_code: bool,
    /// Its number in the store. `None` if it is not text, or is too long.
    contents: Option<usize>,
}

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: CellSource,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum CellSource {
    Whole(String),
    Lines(Vec<String>),
}

/// Code comes first, and so has first call on the room.
pub fn store_files<'a>(files: &'a Files, store: &mut Store) -> io::Result<Vec<ListedFile<'a>>> {
    let mut files: Vec<_> = files.iter().collect();
    files.sort_by_key(|(name, _)| !language::is_code(name));
    let mut room = MOST_FOR_A_STUDENT;
    let mut listed = Vec::new();
    for (name, file) in files {
        let is_code = language::is_code(name);
        let longest = if is_code {
            LONGEST_CODE
        } else {
            LONGEST_OTHER_TEXT
        };
        let cells = code_cells(name, file);
        let is_notebook = cells.is_some();
        let texts = cells.unwrap_or_else(|| vec![plain_text(file)]);
        let length: usize = texts.iter().map(String::len).sum();
        let mut contents = None;
        if length <= longest.min(room) && !texts.iter().any(|text| text.contains('\0')) {
            room -= length;
            contents = Some(store.put(json!({
                "texts": texts,
                "isNotebook": is_notebook,
                "lexicon": language::lexicon(name),
            }))?);
        }
        listed.push(ListedFile {
            name,
            is_code,
            contents,
        });
    }
    Ok(listed)
}

fn plain_text(file: &File) -> String {
    file.text().replace("\r\n", "\n").replace('\r', "\n")
}

/// A notebook's outputs and prose are left out. `None` for any other file.
fn code_cells(name: &str, file: &File) -> Option<Vec<String>> {
    if extension(name) != "ipynb" {
        return None;
    }
    let notebook: Notebook = serde_json::from_str(&file.text()).ok()?;
    let cells = notebook.cells.into_iter();
    let code = cells.filter(|cell| cell.cell_type == "code");
    let text = |cell: Cell| match cell.source {
        CellSource::Whole(text) => text,
        CellSource::Lines(lines) => lines.concat(),
    };
    Some(code.map(text).collect())
}
