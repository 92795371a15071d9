//! Cutting a text down to what a failure needs to show.

const MOST_LINES: usize = 16;
const LONGEST_LINE: usize = 200;

pub fn clip(line: &str) -> String {
    line.char_indices()
        .nth(LONGEST_LINE)
        .map_or_else(|| line.to_owned(), |(end, _)| format!("{}…", &line[..end]))
}

pub fn head(text: &str) -> String {
    keeping(text, MOST_LINES)
}

/// Both ends, since some tracebacks put the cause last and others put it first.
pub fn ends(text: &str) -> String {
    keeping(text.trim_end(), MOST_LINES / 2)
}

/// The `first` lines, and as many of the last as there is then room for.
fn keeping(text: &str, first: usize) -> String {
    let more = text.lines().count().saturating_sub(MOST_LINES);
    let mut kept: Vec<_> = text.lines().take(first).map(clip).collect();
    kept.extend((more > 0).then(|| format!("({more} more lines)")));
    kept.extend(text.lines().skip(first + more).map(clip));
    kept.join("\n")
}
