//! The case for one of a framework's tests, as `import` and `record` write it.

use toml::Table;

use super::pack::number;
use crate::language::FoundTest;
use crate::outcome::{Marks, Visibility};

/// What `test` must say to name it.
pub fn id(test: &FoundTest) -> String {
    let parts = [&test.file].into_iter().chain(&test.within);
    parts.map(String::as_str).collect::<Vec<_>>().join("::")
}

/// Students see the name of a hidden case, so that has no parameters in it. `is_ambiguous` adds the test's classes.
pub fn name(test: &FoundTest, is_public: bool, is_ambiguous: bool) -> String {
    let own = test.within.last().unwrap_or(&test.file);
    let (function, parameters) = own.split_at(own.find('[').unwrap_or(own.len()));
    let classes = test
        .within
        .split_last()
        .map_or(&[][..], |(_, classes)| classes);
    let title = test
        .title
        .as_deref()
        .filter(|title| !title.trim().is_empty());
    let mut name = title.unwrap_or(function).to_owned();
    if is_ambiguous && !classes.is_empty() {
        name = format!("{}: {name}", classes.join("."));
    }
    if is_public {
        name += parameters;
    }
    match &test.number {
        Some(number) => format!("{number} {name}"),
        None => name,
    }
}

/// All but `name`.
pub fn keys(test: &FoundTest) -> Table {
    let mut keys = Table::from_iter([("test".into(), id(test).into())]);
    let weight = test.weight.filter(|weight| *weight != Marks::whole(1));
    keys.extend(weight.map(|weight| ("weight".into(), number(weight))));
    let visibility = match test.visibility {
        Some(Visibility::Hidden) => Some("hidden"),
        Some(Visibility::Private) => Some("private"),
        Some(Visibility::Public) | None => None,
    };
    keys.extend(visibility.map(|visibility| ("visibility".into(), visibility.into())));
    keys.extend(test.hint.clone().map(|hint| ("hint".into(), hint.into())));
    keys
}
