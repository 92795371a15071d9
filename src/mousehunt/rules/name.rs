//! Which names Larry can pronounce.

pub fn is_valid_name(name: &str) -> bool {
    is_valid_length(name) && is_valid_start(name) && is_one_word(name)
}

pub fn is_valid_length(name: &str) -> bool {
    (1..=9).contains(&length(name))
}

pub fn is_valid_start(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
}

pub fn is_one_word(name: &str) -> bool {
    !name.is_empty() && !name.contains(' ')
}

/// Counts characters, where `str::len` would count bytes.
pub fn length(name: &str) -> usize {
    name.chars().count()
}

/// The name that a player goes by in the game.
pub fn or_default(name: &str) -> &str {
    if is_valid_name(name) { name } else { "Bob" }
}

pub type Check = fn(&str) -> bool;

/// The check that the assignment calls `function`.
pub fn check_called(function: &str) -> Option<Check> {
    match function {
        "is_valid_length" => Some(is_valid_length),
        "is_valid_start" => Some(is_valid_start),
        "is_one_word" => Some(is_one_word),
        "is_valid_name" => Some(is_valid_name),
        _ => None,
    }
}
