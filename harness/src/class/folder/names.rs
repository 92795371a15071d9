//! Names for students' files that every file system takes.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::class::hash::hash;

const LONGEST_NAME: usize = 48;

/// An id is its own file name wherever every file system allows. Otherwise it gains `~` and part of its hash.
pub(super) fn file_names(ids: &[&str]) -> HashMap<String, String> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    ids.iter()
        .for_each(|id| *counts.entry(folded(id)).or_default() += 1);
    let name = |id: &str| {
        let is_safe = |(index, letter): (usize, char)| {
            letter.is_alphanumeric() || index > 0 && "-_.@+, ".contains(letter)
        };
        let letters = id.chars().enumerate().take(LONGEST_NAME);
        let safe: String = letters
            .map(|letter| if is_safe(letter) { letter.1 } else { '_' })
            .collect();
        // The name is also that of a folder, which Windows does not let end so.
        let ends_well = !id.is_empty() && !id.ends_with(['.', ' ']);
        if safe == id && ends_well && counts[&folded(id)] == 1 && !is_device(id) {
            safe
        } else {
            format!("{}~{}", safe.replace('.', "_"), &hash(&id)[..12])
        }
    };
    ids.iter().map(|id| ((*id).to_owned(), name(id))).collect()
}

/// As macOS and Windows compare names.
pub(super) fn folded(name: &str) -> String {
    name.nfc().collect::<String>().to_uppercase().to_lowercase()
}

/// Windows keeps these names for itself.
fn is_device(name: &str) -> bool {
    let stem = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_lowercase();
    ["con", "prn", "aux", "nul"].contains(&stem.as_str())
        || stem
            .strip_suffix(char::is_numeric)
            .is_some_and(|word| ["com", "lpt"].contains(&word))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn file_names_are_safe_and_differ(ids in prop::collection::btree_set("[aAé_./\\\\~: -]{0,3}|nul|NUL\\.a|a{60}[ab]", 1..30)) {
            let names = file_names(&ids.iter().map(String::as_str).collect::<Vec<_>>());
            prop_assert_eq!(names.values().map(|name| folded(name)).collect::<HashSet<_>>().len(), ids.len());
            for name in names.values() {
                prop_assert!(!name.contains(['/', '\\', ':']) && !name.starts_with(['.', '-']) && !is_device(name), "{}", name);
            }
        }
    }
}
