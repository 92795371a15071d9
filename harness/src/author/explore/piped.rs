//! New piped input that keeps the layout of the known ones: a count stays true, and a closing line stays last.

use fastrand::Rng;

use super::neighbours::{self, Known};

/// Counts are looked for in this many lines from the top.
const HEADER: usize = 3;

pub struct Layout {
    samples: Vec<Vec<String>>,
    counts: Vec<Count>,
}

/// A number that, in every sample, says how much follows it.
#[derive(Clone, Copy)]
struct Count {
    row: usize,
    column: usize,
    /// Of the lines below it, or else of the words in the next line.
    of_lines: bool,
}

impl Layout {
    pub fn of<'a>(samples: impl Iterator<Item = &'a str>) -> Self {
        let samples: Vec<_> = samples
            .map(lines)
            .filter(|lines| !lines.is_empty())
            .collect();
        let sources = (0..HEADER).flat_map(|row| (0..HEADER).map(move |column| (row, column)));
        let mut counts: Vec<_> = sources
            .flat_map(|(row, column)| {
                [true, false].map(|of_lines| Count {
                    row,
                    column,
                    of_lines,
                })
            })
            .collect();
        counts.retain(|count| samples.iter().all(|lines| count.holds(lines)));
        counts.retain(|count| samples.iter().any(|lines| count.measure(lines) > 0));
        Self { samples, counts }
    }

    pub fn vary(&self, stdin: &str, also: &[String], rng: &mut Rng) -> String {
        let mut lines = lines(stdin);
        let Some(row) = rng.choice(0..lines.len() - usize::from(self.is_closed(&lines))) else {
            return stdin.into();
        };
        let texts: Vec<String> = if self.repeats(&lines, row) {
            self.samples
                .iter()
                .flat_map(|sample| sample.iter().skip(self.first_repeated()))
                .cloned()
                .collect()
        } else {
            self.samples
                .iter()
                .filter_map(|sample| sample.get(row).cloned())
                .collect()
        };
        let known = Known {
            texts: &texts,
            shown: "",
            signed: false,
        };
        let mut words: Vec<&str> = lines[row].split_whitespace().collect();
        let index = rng.usize(..words.len().max(1));
        match rng.u8(..8) {
            0 if self.repeats(&lines, row) => lines.insert(row, lines[row].clone()),
            1 if self.repeats(&lines, row) => drop(lines.remove(row)),
            0..=2 if self.is_list(&lines, row) && !words.is_empty() => {
                let word = words[index];
                words.splice(index..=index, vec![word; 2 * rng.usize(..2)]);
                lines[row] = words.join(" ");
            }
            3 => {
                let alike = texts
                    .iter()
                    .filter(|text| outline(text) == outline(&lines[row]));
                lines[row] = rng
                    .choice(alike.chain(also).collect::<Vec<_>>())
                    .unwrap_or(&lines[row])
                    .clone();
            }
            _ => {
                let has_words = texts.iter().any(|text| outline(text).contains(&false));
                let is_prose =
                    has_words && texts.iter().filter(|text| **text == lines[row]).count() <= 1;
                let prose = |rng: &mut Rng| {
                    is_prose.then(|| neighbours::free_text(&lines[row], known, rng))
                };
                lines[row] = neighbours::renumbered(&lines[row], known, rng)
                    .or_else(|| prose(rng))
                    .unwrap_or(lines[row].clone());
            }
        }
        self.text(lines)
    }

    pub fn simpler(&self, stdin: &str) -> Vec<String> {
        let lines = lines(stdin);
        let end = lines.len() - usize::from(self.is_closed(&lines));
        let start = (0..end)
            .find(|&row| self.repeats(&lines, row))
            .unwrap_or(end);
        let bodies = neighbours::without_runs(&lines[start..end]).into_iter();
        let mut simpler: Vec<_> = bodies
            .map(|body| [&lines[..start], &body, &lines[end..]].concat())
            .collect();
        let numbered: Vec<(usize, String)> = lines[..end].iter().cloned().enumerate().collect();
        let changed = neighbours::each_replaced(&numbered, |(row, line)| {
            let words: Vec<&str> = line
                .split_whitespace()
                .filter(|_| self.is_list(&lines, *row))
                .collect();
            let mut others: Vec<_> = neighbours::without_runs(&words)
                .iter()
                .map(|words| words.join(" "))
                .collect();
            others.extend(neighbours::smaller_numbers(line));
            if outline(line).iter().all(|is_number| !is_number)
                && !self.samples.iter().flatten().any(|known| known == line)
            {
                others.extend(neighbours::shorter_texts(line));
            }
            others.into_iter().map(|other| (*row, other)).collect()
        });
        let whole = |start: Vec<(usize, String)>| {
            start
                .into_iter()
                .map(|(_, line)| line)
                .chain(lines[end..].to_vec())
        };
        simpler.extend(changed.into_iter().map(|start| whole(start).collect()));
        simpler.into_iter().map(|lines| self.text(lines)).collect()
    }

    fn text(&self, mut lines: Vec<String>) -> String {
        for count in &self.counts {
            let measure = count.measure(&lines).to_string();
            let Some(line) = lines.get_mut(count.row) else {
                continue;
            };
            let words = line.split_whitespace().enumerate();
            *line = words
                .map(|(column, word)| {
                    if column == count.column {
                        &measure
                    } else {
                        word
                    }
                })
                .collect::<Vec<_>>()
                .join(" ");
        }
        lines.iter().flat_map(|line| [line, "\n"]).collect()
    }

    /// Whether the last line is the one with which every sample ends.
    fn is_closed(&self, lines: &[String]) -> bool {
        lines.len() > 1
            && self.samples.len() > 1
            && self
                .samples
                .iter()
                .all(|sample| sample.last() == lines.last())
    }

    fn first_repeated(&self) -> usize {
        self.counts
            .iter()
            .find(|count| count.of_lines)
            .map_or(0, |count| count.row + 1)
    }

    /// Whether the line is one of a run of like lines, whose length differs between samples or is counted.
    fn repeats(&self, lines: &[String], row: usize) -> bool {
        let varies = self
            .samples
            .iter()
            .any(|sample| sample.len() != self.samples[0].len());
        let body = &lines
            [self.first_repeated().min(row)..lines.len() - usize::from(self.is_closed(lines))];
        let kinds = |line: &String| outline(line).first().copied();
        let are_alike = body.iter().all(|line| kinds(line) == kinds(&lines[row]));
        row >= self.first_repeated() && (self.first_repeated() > 0 || (varies && are_alike))
    }

    /// Whether the line's number of words differs between samples or is counted, and no table needs it to stay.
    fn is_list(&self, lines: &[String], row: usize) -> bool {
        let lengths: Vec<_> = self
            .samples
            .iter()
            .filter_map(|sample| Some(outline(sample.get(row)?).len()))
            .collect();
        let is_counted = self
            .counts
            .iter()
            .any(|count| !count.of_lines && count.row + 1 == row);
        let is_numeric = outline(&lines[row]).iter().all(|is_number| *is_number);
        !self.repeats(lines, row)
            && (is_counted || (is_numeric && lengths.iter().any(|length| *length != lengths[0])))
    }
}

impl Count {
    fn measure(self, lines: &[String]) -> usize {
        if self.of_lines {
            lines.len().saturating_sub(self.row + 1)
        } else {
            lines
                .get(self.row + 1)
                .map_or(0, |line| outline(line).len())
        }
    }

    fn holds(self, lines: &[String]) -> bool {
        let word = lines
            .get(self.row)
            .and_then(|line| line.split_whitespace().nth(self.column));
        word.and_then(|word| word.parse().ok()) == Some(self.measure(lines))
    }
}

fn lines(text: &str) -> Vec<String> {
    text.lines().map(str::to_owned).collect()
}

/// For each word, whether it is a number.
fn outline(line: &str) -> Vec<bool> {
    line.split_whitespace()
        .map(|word| word.parse::<f64>().is_ok())
        .collect()
}
