//! A Jupyter notebook as a program: its code cells in order, without magics.

use serde::Deserialize;

use crate::outcome::CELL_MARK;

/// The magics that run the Python after them. Any other is left out, with all that it applies to.
const RUN_PYTHON: [&str; 4] = ["time", "timeit", "capture", "prun"];

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    #[serde(default)]
    source: Option<Lines>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Lines {
    Joined(String),
    Apart(Vec<String>),
}

/// Each cell follows a line that starts with [`CELL_MARK`], and keeps the number of each of its own lines.
pub fn code(name: &str, json: &str) -> String {
    let Ok(notebook) = serde_json::from_str::<Notebook>(json) else {
        let why = format!("{name} is damaged or is not a notebook. Save it again from Jupyter");
        return format!("raise SyntaxError({})\n", serde_json::Value::from(why));
    };
    let cells = notebook.cells.into_iter();
    let mut code = String::new();
    for (index, cell) in cells.filter(|cell| cell.cell_type == "code").enumerate() {
        let source = match cell.source {
            Some(Lines::Joined(source)) => source,
            Some(Lines::Apart(lines)) => lines.concat(),
            None => String::new(),
        };
        code += &format!("{CELL_MARK}{}\n{}", index + 1, without_magics(&source));
    }
    code
}

fn without_magics(cell: &str) -> String {
    let first = cell.lines().find(|line| !line.trim().is_empty());
    let first = first.unwrap_or_default();
    let magic = first.trim_start().strip_prefix("%%");
    if magic.is_some_and(|magic| after_python_magic(magic).is_none()) {
        return String::new();
    }
    // Jupyter forgives a cell that is indented as a whole.
    let margin = indent_of(first);
    let mut scanner = Scanner::default();
    let mut code = String::new();
    for line in cell.lines() {
        let line = line.strip_prefix(margin).unwrap_or(line);
        let plain = scanner.is_between_statements().then(|| as_python(line));
        let plain = plain.flatten();
        let line = plain.as_deref().unwrap_or(line);
        scanner.pass(line);
        code += line;
        code.push('\n');
    }
    code
}

/// What stands for a line that only Jupyter understands.
fn as_python(line: &str) -> Option<String> {
    let (indent, text) = (indent_of(line), line.trim());
    let is_name = |word: &str| {
        word.chars()
            .all(|c| c.is_alphanumeric() || "._".contains(c))
    };
    let statement = if let Some(magic) = text.strip_prefix('%') {
        after_python_magic(magic).filter(|rest| !rest.is_empty() && !rest.starts_with('-'))
    } else if text.starts_with(['!', '?'])
        || (text.ends_with('?') && is_name(text.trim_end_matches('?')))
    {
        None
    } else {
        let (target, value) = text.split_once('=')?;
        let is_magic = is_name(target.trim()) && value.trim_start().starts_with(['!', '%']);
        return is_magic.then(|| format!("{indent}{target}= None"));
    };
    Some(format!("{indent}{}", statement.unwrap_or("pass")))
}

fn after_python_magic(magic: &str) -> Option<&str> {
    let (name, rest) = magic.split_once(' ').unwrap_or((magic, ""));
    RUN_PYTHON.contains(&name.trim_end()).then(|| rest.trim())
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

/// Follows brackets and strings, inside which a line may start with `%` or `!=`.
#[derive(Default)]
struct Scanner {
    depth: usize,
    quote: Option<&'static str>,
    is_continued: bool,
}

impl Scanner {
    fn is_between_statements(&self) -> bool {
        self.depth == 0 && self.quote.is_none() && !self.is_continued
    }

    fn pass(&mut self, line: &str) {
        let mut rest = line.as_bytes();
        self.is_continued = false;
        while let Some(&byte) = rest.first() {
            let starts = |quote: &&str| rest.starts_with(quote.as_bytes());
            let mut length = 1;
            match (self.quote, byte) {
                (_, b'\\') => {
                    self.is_continued = rest.len() == 1;
                    length = rest.len().min(2);
                }
                (Some(quote), _) if starts(&quote) => {
                    self.quote = None;
                    length = quote.len();
                }
                (Some(_), _) => {}
                (None, b'#') => break,
                (None, b'(' | b'[' | b'{') => self.depth += 1,
                (None, b')' | b']' | b'}') => self.depth = self.depth.saturating_sub(1),
                (None, _) => {
                    self.quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(starts);
                    length = self.quote.map_or(1, str::len);
                }
            }
            rest = &rest[length..];
        }
        self.quote = self
            .quote
            .filter(|quote| quote.len() == 3 || self.is_continued);
    }
}
