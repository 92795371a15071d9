//! Which answers go with which prompt, learnt from the sessions of the suite's cases.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::author::expect;
use crate::outcome::{Input, Turn};

static QUOTED: LazyLock<Regex> = LazyLock::new(|| regex(r#"\B["'`]([^"'`]{1,20})["'`]\B"#));
static MENU_ITEM: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?m)(?:^|[ \[(])([0-9]{1,2})(?:[.):\]]| -) *\p{L}"));
static ENTER: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i)\b(press|hit) \W?(enter|return)\b"));
const YES_OR_NO: [[&str; 2]; 2] = [["yes", "no"], ["y", "n"]];

/// By program, and then by prompt.
#[derive(Default)]
pub struct Prompts(BTreeMap<Option<String>, BTreeMap<String, Prompt>>);

pub struct Prompt {
    /// What the cases type here, and what the prompt itself offers.
    pub answers: Vec<Input>,
    pub kind: PromptKind,
    /// The answer after which a case ended soonest, and how many more inputs that took.
    pub way_out: (usize, Input),
    /// Whether, in every case, the answer before gave the number of words in this one.
    pub is_counted: bool,
}

/// How much the cases show to be pinned at a prompt, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PromptKind {
    /// Every case takes one of the choices on offer, so nothing else is tried.
    Choice,
    /// Some case types what was not on offer.
    Command,
    /// The program repeats the answer, as it would a name.
    FreeText,
}

impl Prompts {
    /// `turns` are what the reference showed for one case.
    pub fn learn(&mut self, program: Option<&String>, turns: &[Turn]) {
        let prompts = self.0.entry(program.cloned()).or_default();
        for (index, (name, pair)) in names(turns).into_iter().zip(turns.windows(2)).enumerate() {
            let Some(typed) = &pair[0].typed else {
                continue;
            };
            let way_out = (turns.len() - index - 2, typed.clone());
            let new = Prompt {
                answers: Vec::new(),
                kind: PromptKind::Choice,
                way_out: way_out.clone(),
                is_counted: true,
            };
            let prompt = prompts.entry(name).or_insert(new);
            if way_out.0 < prompt.way_out.0 {
                prompt.way_out = way_out;
            }
            let before = index
                .checked_sub(1)
                .and_then(|before| turns[before].typed.as_ref());
            prompt.is_counted &= matches!(typed, Input::Line(line) if before.and_then(count) == Some(line.split_whitespace().count()));
            let mut offered = offered(&pair[0].shown);
            if let Input::Line(line) = typed {
                let is_question = expect::prompt(&pair[0].shown).contains(['?', '/']);
                let pairs = YES_OR_NO
                    .iter()
                    .filter(|words| is_question && words.contains(&line.as_str()));
                offered.extend(pairs.flatten().map(|word| (*word).to_owned()));
                if !line.is_empty() && !offered.contains(line) {
                    prompt.kind = prompt.kind.max(kind(line, &pair[0].shown, &pair[1].shown));
                }
            }
            prompt
                .answers
                .extend(offered.into_iter().map(Input::Line).chain([typed.clone()]));
            prompt.answers.sort();
            prompt.answers.dedup();
        }
    }

    /// As this program's cases know it, or else another's, or else the one that is most like it.
    pub fn find(&self, program: Option<&String>, name: &str) -> Option<&Prompt> {
        let all = || {
            self.0
                .get(&program.cloned())
                .into_iter()
                .chain(self.0.values())
        };
        all().find_map(|prompts| prompts.get(name)).or_else(|| {
            let alike = all()
                .flatten()
                .map(|(known, prompt)| (strsim::normalized_levenshtein(known, name), prompt));
            alike
                .filter(|(likeness, _)| *likeness > 0.5)
                .reduce(|a, b| if b.0 > a.0 { b } else { a })
                .map(|best| best.1)
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.0.values().flat_map(BTreeMap::keys)
    }
}

impl Prompt {
    /// `answer`, with as many words as the answer before has promised.
    pub fn kept_true(&self, answer: Input, before: Option<&Input>) -> Input {
        let texts = self.texts();
        let is_list =
            self.is_counted && texts.iter().any(|text| text.split_whitespace().count() > 1);
        match (&answer, before.and_then(count).filter(|_| is_list)) {
            (Input::Line(line), Some(count)) => {
                let words = [line]
                    .into_iter()
                    .chain(&texts)
                    .flat_map(|text| text.split_whitespace());
                Input::Line(words.cycle().take(count).collect::<Vec<_>>().join(" "))
            }
            _ => answer,
        }
    }

    pub fn texts(&self) -> Vec<String> {
        self.answers
            .iter()
            .filter_map(Input::line)
            .map(str::to_owned)
            .collect()
    }
}

/// The name of a turn's prompt. Reads with no prompt are told apart by counting on from the last one, for a while.
pub fn name(previous: &str, shown: &str) -> String {
    match expect::prompt(shown) {
        prompt if !prompt.is_empty() => prompt,
        _ if previous.ends_with("\n\n\n\n") => previous.to_owned(),
        _ => format!("{previous}\n"),
    }
}

pub fn names(turns: &[Turn]) -> Vec<String> {
    let next = |previous: &mut String, turn: &Turn| {
        *previous = name(previous, &turn.shown);
        Some(previous.clone())
    };
    turns.iter().scan(String::new(), next).collect()
}

/// The numbers of a menu, the words that the prompt quotes, and Enter if it asks for that.
pub fn offered(shown: &str) -> Vec<String> {
    let line = shown
        .lines()
        .rfind(|line| !line.trim().is_empty())
        .unwrap_or_default();
    let found = |regex: &Regex, text| {
        regex
            .captures_iter(text)
            .map(|found| found[1].to_owned())
            .collect::<Vec<_>>()
    };
    let mut offered = Some(found(&MENU_ITEM, shown))
        .filter(|items| items.len() > 1)
        .unwrap_or_default();
    offered.extend(
        found(&QUOTED, line)
            .into_iter()
            .filter(|word| !ENTER.is_match(&format!("press {word}"))),
    );
    offered.extend(ENTER.is_match(line).then(String::new));
    offered
}

fn count(answer: &Input) -> Option<usize> {
    answer.line()?.trim().parse::<u16>().ok().map(usize::from)
}

fn kind(answer: &str, before: &str, after: &str) -> PromptKind {
    let is_in = |text: &str| {
        text.split(|c: char| !c.is_alphanumeric())
            .any(|word| word.eq_ignore_ascii_case(answer))
    };
    match answer.contains(char::is_alphabetic) {
        true if is_in(before) => PromptKind::Choice,
        true if answer.len() > 2 && after.contains(answer) && !before.contains(answer) => {
            PromptKind::FreeText
        }
        _ => PromptKind::Command,
    }
}

fn regex(source: &str) -> Regex {
    Regex::new(source).expect("it is valid")
}
