//! What the probe wrote down. `runtime/probe.h` has the format.

#[derive(Default)]
pub struct Snapshot {
    /// Where the program was loaded. The addresses of code below count from here.
    pub base: u64,
    pub stop: Option<Stop>,
    /// How many calls were in progress, up to the probe's limit.
    pub depth: u64,
    /// The innermost first.
    pub frames: Vec<Frame>,
    pub notes: Vec<Note>,
    pub visited: Vec<u64>,
    memory: Vec<Piece>,
}

#[derive(Clone, Copy)]
pub enum Stop {
    /// Which value after a format gave the wrong text, from 1; or 0.
    Printed {
        value: u64,
    },
    Reading,
    /// The first and last code that its outermost running function had lately run.
    Looping {
        first: u64,
        last: u64,
    },
    Signal {
        number: u64,
        address: u64,
    },
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub code: u64,
    pub top: u64,
    pub pointer: u64,
}

pub struct Note {
    pub kind: NoteKind,
    pub code: u64,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NoteKind {
    /// A read that takes any character began at the line break which an earlier `scanf` had left.
    LeftOver,
    /// A `scanf` met a character that its format does not allow.
    Unmatched,
    Ended,
    /// A `scanf` of a whole number stopped at a decimal point.
    Fraction,
    /// The last read was a `%s`, and its line had more words.
    FirstWord,
    /// `strcmp` was given two strings that differ only by a final line break.
    LineBreak,
}

struct Piece {
    start: u64,
    bytes: Vec<u8>,
}

impl Snapshot {
    /// The program could have written anything in that file, so a line that makes no sense is passed over.
    pub fn parse(findings: &str) -> Self {
        let mut snapshot = Self::default();
        for line in findings.lines() {
            snapshot.add(&line.split(' ').collect::<Vec<_>>());
        }
        snapshot
    }

    /// As much as was kept of the memory from `address` on.
    pub fn memory(&self, address: u64) -> &[u8] {
        let rests = self.memory.iter().filter_map(|piece| {
            piece
                .bytes
                .get(usize::try_from(address.checked_sub(piece.start)?).ok()?..)
        });
        rests.max_by_key(|rest| rest.len()).unwrap_or_default()
    }

    fn add(&mut self, words: &[&str]) -> Option<()> {
        let number = |word: &str| u64::from_str_radix(word, 16).ok();
        let base = self.base;
        let code = |word: &str| number(word)?.checked_sub(base);
        match *words {
            ["base", address] => self.base = number(address)?,
            ["depth", count] => self.depth = number(count)?,
            ["visited", place] => self.visited.push(code(place)?),
            ["stop", "printed", value, _] => {
                self.stop = Some(Stop::Printed {
                    value: number(value)?,
                })
            }
            ["stop", "reading", ..] => self.stop = Some(Stop::Reading),
            ["stop", "looping", first, last] => {
                self.stop = Some(Stop::Looping {
                    first: code(first)?,
                    last: code(last)?,
                });
            }
            ["stop", "signal", signal, address] => {
                self.stop = Some(Stop::Signal {
                    number: number(signal)?,
                    address: number(address)?,
                });
            }
            ["frame", place, top, pointer] => self.frames.push(Frame {
                code: code(place)?,
                top: number(top)?,
                pointer: number(pointer)?,
            }),
            ["memory", start, digits] => self.memory.push(Piece {
                start: number(start)?,
                bytes: bytes(digits)?,
            }),
            ["note", kind, place, digits] => self.notes.push(Note {
                kind: NoteKind::named(kind)?,
                code: code(place)?,
                text: String::from_utf8_lossy(&bytes(digits)?).into_owned(),
            }),
            _ => {}
        }
        Some(())
    }
}

impl NoteKind {
    fn named(word: &str) -> Option<Self> {
        Some(match word {
            "left_over" => Self::LeftOver,
            "unmatched" => Self::Unmatched,
            "ended" => Self::Ended,
            "fraction" => Self::Fraction,
            "first_word" => Self::FirstWord,
            "line_break" => Self::LineBreak,
            _ => return None,
        })
    }
}

fn bytes(digits: &str) -> Option<Vec<u8>> {
    let starts = (0..digits.len()).step_by(2);
    starts
        .map(|start| u8::from_str_radix(digits.get(start..start + 2)?, 16).ok())
        .collect()
}
