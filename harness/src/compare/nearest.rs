//! Did you mean: the existing name that is closest to a wanted one.

const LONGEST_NAME: usize = 200;

/// Forgives letter case, separators, a typo, and a word added, dropped or moved. The first of equals wins.
pub fn nearest<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = words(wanted);
    let names = names.into_iter().filter(|name| name.len() <= LONGEST_NAME);
    names
        .filter_map(|name| Some((distance(&wanted, &words(name))?, name)))
        .min_by_key(|near| near.0)
        .map(|near| near.1)
}

fn distance(wanted: &[String], name: &[String]) -> Option<usize> {
    let (a, b) = (wanted.concat(), name.concat());
    let edits = strsim::osa_distance(&a, &b);
    let is_typo = edits <= (a.chars().count().max(b.chars().count()) / 3).min(3);
    let (few, many) = if wanted.len() <= name.len() {
        (wanted, name)
    } else {
        (name, wanted)
    };
    let shares_words = few.concat().len() >= 3
        && 2 * few.len() >= many.len()
        && few.iter().all(|w| many.contains(w));
    (is_typo || shares_words).then_some(edits)
}

/// `is_one_word` and `isOneWord` give the same three.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
