//! The statements whose own strings are the expected text.

use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use super::code::Code;
use crate::language::crash::regex;
use crate::language::syntax::within;
use crate::outcome::Difference;

/// More statements than this are no help.
const MOST: usize = 8;

/// Those with the most words that the expected line has in a row and the printed one lacks.
pub fn statements<'a>(code: Code<'a>, difference: &Difference) -> Vec<Node<'a>> {
    let [expected, actual] = sides(difference);
    let mut fitting: Vec<_> = code
        .printing_statements()
        .map(|statement| (statement, phrases(code, statement)))
        .filter(|(_, phrases)| fit(phrases, &expected) && !fit(phrases, &actual))
        .map(|(statement, phrases)| (statement, phrases.concat().len()))
        .collect();
    let most = fitting.iter().map(|(_, words)| *words).max();
    fitting.retain(|(_, words)| Some(*words) == most);
    if fitting.len() > MOST {
        return Vec::new();
    }
    fitting
        .into_iter()
        .map(|(statement, _)| statement)
        .collect()
}

/// Whether the words that are wrong are written out in the statement, and are not a value.
pub fn is_written_in(code: Code, statement: Node, difference: &Difference) -> bool {
    let [expected, actual] = sides(difference);
    let phrases = phrases(code, statement);
    fit(&phrases, &actual) && !fit(&phrases, &expected)
}

pub fn has_words(code: Code, statement: Node) -> bool {
    !phrases(code, statement).is_empty()
}

/// A word of the expected line that neither the program nor its input could supply.
pub fn unknown_word(code: Code, difference: &Difference, input: &str) -> Option<String> {
    let [_, actual] = sides(difference);
    // The body of a macro is one unparsed node.
    let has_quotes = |node: &Node| node.child_count() == 0 && code.text(*node).contains('"');
    let strings = code
        .nodes()
        .filter(|node| node.kind() == code.shapes.string || has_quotes(node));
    let known: Vec<_> = strings
        .map(|string| code.text(string))
        .chain([input])
        .collect();
    let known = known.join(" ").to_lowercase();
    let mut expected = difference
        .expected
        .as_deref()?
        .split(|c: char| !c.is_alphabetic());
    let is_unknown =
        |word: &String| word.len() > 2 && !actual.contains(word) && !known.contains(word);
    expected
        .find(|word| is_unknown(&word.to_lowercase()))
        .map(str::to_owned)
}

fn sides(difference: &Difference) -> [Vec<String>; 2] {
    [&difference.expected, &difference.actual]
        .map(|side| words(side.as_deref().unwrap_or_default()))
}

/// The runs of words in a statement's strings, between the places where values go.
fn phrases(code: Code, statement: Node) -> Vec<Vec<String>> {
    static BREAK: LazyLock<Regex> =
        LazyLock::new(|| regex(r#"^\w+["']|%[-+ #0-9.*]*[hlL]*[a-zA-Z]|\{[^}]*\}|\\."#));
    within(statement)
        .filter(|node| node.kind() == code.shapes.string)
        .flat_map(|string| BREAK.split(code.text(string)))
        .map(words)
        .filter(|phrase| !phrase.is_empty())
        .collect()
}

fn fit(phrases: &[Vec<String>], line: &[String]) -> bool {
    let is_there = |phrase: &Vec<String>| line.windows(phrase.len()).any(|run| run == phrase);
    !phrases.is_empty() && phrases.iter().all(is_there)
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphabetic());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}
