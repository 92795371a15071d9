//! Finding the one student whom an id or a name means, however a spreadsheet has treated it.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

/// Said when a name is not found, and the file that it came from could be why.
pub const NOT_UTF_8: &str = "The file's encoding is not UTF-8, so names with accents cannot be read: save it as \"CSV UTF-8\"";

/// Ids or names, each standing for a number.
pub struct Index {
    /// The spellings to try, strictest first.
    spellings: &'static [fn(&str) -> String],
    owners: HashMap<(usize, String), BTreeSet<usize>>,
}

impl Index {
    pub fn of_ids<'a>(ids: impl Iterator<Item = (usize, &'a str)>) -> Self {
        Self::new(&[str::to_owned, loose_id], ids)
    }

    pub fn of_names<'a>(names: impl Iterator<Item = (usize, &'a str)>) -> Self {
        Self::new(&[loose_name], names)
    }

    /// `None` if it means nobody, or could mean several.
    pub fn find(&self, text: &str) -> Option<usize> {
        let mut spellings = self.spellings.iter().enumerate();
        let owners = spellings.find_map(|(level, spell)| self.owners.get(&(level, spell(text))))?;
        owners.first().copied().filter(|_| owners.len() == 1)
    }

    fn new<'a>(
        spellings: &'static [fn(&str) -> String],
        texts: impl Iterator<Item = (usize, &'a str)>,
    ) -> Self {
        let mut owners: HashMap<_, BTreeSet<_>> = HashMap::new();
        for (owner, text) in texts {
            let spelt = spellings.iter().map(|spell| spell(text)).enumerate();
            for key in spelt.filter(|(_, spelt)| !spelt.is_empty()) {
                owners.entry(key).or_default().insert(owner);
            }
        }
        Self { spellings, owners }
    }
}

/// Spreadsheets drop leading zeros and add `.0`, and people guard against that with `'` or `="…"`.
fn loose_id(id: &str) -> String {
    let id = id
        .trim_start_matches(['\'', '=', '"'])
        .trim_end_matches('"')
        .trim();
    let digits = id.strip_suffix(".0").unwrap_or(id);
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        format!("0{}", digits.trim_start_matches('0'))
    } else {
        id.nfc().collect::<String>().to_lowercase()
    }
}

/// "Doe, Jane" is "Jane Doe".
pub fn loose_name(name: &str) -> String {
    let name = name.split_once(',').map_or_else(
        || name.to_owned(),
        |(last, first)| format!("{first} {last}"),
    );
    // Without its unreadable letters, a name could be someone else's.
    name.nfc()
        .filter(|letter| letter.is_alphanumeric() || *letter == char::REPLACEMENT_CHARACTER)
        .collect::<String>()
        .to_lowercase()
}
