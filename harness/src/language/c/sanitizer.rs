//! Reading the reports of AddressSanitizer, LeakSanitizer and UndefinedBehaviorSanitizer.

use std::sync::LazyLock;

use regex::Regex;

use super::sources::normalised;
use crate::language::crash::regex;
use crate::language::job::Plan;
use crate::outcome::{Access, Files, Location, MB};

/// A crash stays a signal, a failed `malloc` gives `NULL`, and fresh memory holds the filler that reports know.
const COMMON_OPTIONS: &str = "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:allocator_may_return_null=1:\
    malloc_fill_byte=170:allow_addr2line=1:verify_asan_link_order=0:detect_odr_violation=0:color=never:\
    print_legend=0:quarantine_size_mb=64:abort_on_error=1";

/// A use of memory that AddressSanitizer stopped.
pub struct BadAccess {
    pub access: Access,
    pub location: Option<Location>,
    /// The array that was overrun, if it is a variable.
    pub array: Option<String>,
    /// The size in bytes of the block that was overrun, if it was allocated.
    pub block_size: Option<u64>,
    pub allocated: Option<Location>,
    pub freed: Option<Location>,
    /// The function of the library that made the access, such as `strcpy`.
    pub through: Option<String>,
}

pub struct Leak {
    pub bytes: u64,
    pub allocated: Option<Location>,
}

/// Sets a plan's options, and gives it the room and time that the sanitizer itself takes.
pub fn equip(plan: &mut Plan, options: &str) {
    let all = format!("{COMMON_OPTIONS}:{options}");
    plan.variables.push(("ASAN_OPTIONS".into(), all));
    plan.limits.memory = plan.limits.memory.saturating_mul(3) + 256 * MB;
    plan.limits.stack = plan.limits.stack.saturating_mul(4);
    plan.limits.cpu *= 3;
    plan.limits.wall *= 3;
    plan.limits.processes += 4;
}

pub fn bad_access(text: &str, files: &Files) -> Option<BadAccess> {
    static HEADING: LazyLock<Regex> =
        LazyLock::new(|| regex(r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)"));
    static ARRAY: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"'(\w+)'[^'\n]* <== Memory access|(?:after|right of) global variable '(\w+)'")
    });
    static BLOCK: LazyLock<Regex> = LazyLock::new(|| regex(r"([0-9]+)-byte region"));
    static LIBRARY: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"in (?:_*interceptor_|wrap_)?(?:__isoc\d+_)?v?((?:str|mem)[a-z]+|s?scanf|s?printf|f?gets|f?puts)\b",
        )
    });
    let heading = HEADING.captures(text)?;
    let report = &text[heading.get_match().start()..];
    let access = match &heading[1] {
        "heap-buffer-overflow" => Access::OutsideAllocation,
        "stack-buffer-overflow"
        | "stack-buffer-underflow"
        | "global-buffer-overflow"
        | "dynamic-stack-buffer-overflow" => Access::OutsideArray,
        "heap-use-after-free" => Access::AfterFree,
        "stack-use-after-return" | "stack-use-after-scope" => Access::AfterReturn,
        "double-free" => Access::DoubleFree,
        "free" | "bad-free" | "alloc-dealloc-mismatch" | "new-delete-type-mismatch" => {
            Access::BadFree
        }
        _ => Access::Other,
    };
    let stack_after = |title: &str| first_frame(paragraph(report.split_once(title)?.1), files);
    let first = |pattern: &Regex, text: &str| {
        let found = pattern.captures(text)?;
        Some(found.iter().skip(1).flatten().next()?.as_str().to_owned())
    };
    let frames = paragraph(report).lines();
    let library_frames: String = frames
        .take_while(|frame| first_frame(frame, files).is_none())
        .collect();
    Some(BadAccess {
        access,
        location: first_frame(paragraph(report), files),
        array: first(&ARRAY, report),
        block_size: first(&BLOCK, report).and_then(|size| size.parse().ok()),
        allocated: stack_after("allocated by thread"),
        freed: stack_after("freed by thread"),
        through: first(&LIBRARY, &library_frames),
    })
}

/// All that was lost, with the line that allocated the largest part to which nothing else that was lost points.
pub fn leak(text: &str, files: &Files) -> Option<Leak> {
    static PART: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(Direct|Indirect) leak of ([0-9]+) byte"));
    let mut parts = Vec::new();
    for found in PART.captures_iter(text) {
        let stack = paragraph(&text[found.get_match().end()..]);
        let leak = Leak {
            bytes: found[2].parse().ok()?,
            allocated: first_frame(stack, files),
        };
        parts.push((&found[1] == "Direct", leak));
    }
    let sizes = parts.iter().map(|(_, leak)| leak.bytes);
    let bytes = sizes.reduce(u64::saturating_add)?;
    let (_, chief) = parts.into_iter().max_by_key(|(is_direct, leak)| {
        let line = leak.allocated.as_ref().map(|location| location.line);
        (line.is_some(), *is_direct, leak.bytes, line)
    })?;
    Some(Leak { bytes, ..chief })
}

/// The first line of a report that names one of `files`. Its path is that of the folder in which it was built.
fn first_frame(stack: &str, files: &Files) -> Option<Location> {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"(?m)^.*?(?:/[0-9]+/work/| \./| in \S+ )([^/\n:][^\n:]*):([0-9]+)")
    });
    PLACE.captures_iter(stack).find_map(|found| {
        let path = normalised(&found[1]);
        Location::among(files, &path, found[2].parse().ok()?)
    })
}

fn paragraph(text: &str) -> &str {
    text.split("\n\n").next().unwrap_or_default()
}

impl BadAccess {
    /// What the report tells beyond the kind of access and its line.
    pub fn advice(&self) -> String {
        let origin = self.allocated.as_ref().map_or(String::new(), |allocated| {
            format!(" that was allocated at {}", self.place(allocated))
        });
        let is_about_text = self
            .through
            .as_ref()
            .is_some_and(|name| !name.starts_with("mem"));
        let remedy = match &self.through {
            Some(name) if is_about_text => format!(
                "That happened inside `{name}`. A string needs room for all its characters and a final `'\\0'`, and must end with one."
            ),
            _ => "An array of n items has the positions 0 to n - 1.".into(),
        };
        match (self.access, &self.freed) {
            (Access::OutsideAllocation, _) => {
                let size = self.block_size.unwrap_or_default();
                let unit = if size == 1 { "byte" } else { "bytes" };
                let sizing = if is_about_text {
                    ""
                } else {
                    " Check that the size is the number of items times the `sizeof` one item."
                };
                format!("The block{origin} has only {size} {unit}. {remedy}{sizing}")
            }
            (Access::OutsideArray, _) => match &self.array {
                Some(array) => format!("It reached beyond `{array}`. {remedy}"),
                None => remedy,
            },
            (Access::AfterFree, Some(freed)) => format!(
                "That memory was freed at {}. Take what you need from it before you free it.",
                self.place(freed)
            ),
            (Access::DoubleFree, Some(freed)) => {
                format!("It was first freed at {}.", self.place(freed))
            }
            (Access::AfterReturn, _) => {
                "A local variable lasts only until the end of its block, and so does a pointer to it.".into()
            }
            (Access::BadFree, _) => {
                "Free just the pointer that the allocation gave: `free` after `malloc`, `delete` after `new`, and `delete[]` after `new[]`.".into()
            }
            _ => String::new(),
        }
    }

    fn place(&self, other: &Location) -> String {
        match &self.location {
            Some(own) if own.file == other.file => format!("line {}", other.line),
            _ => format!("{}, line {}", other.file, other.line),
        }
    }
}
