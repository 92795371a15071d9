//! What holds for any two texts.

use proptest::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::*;
use crate::compare::characters::{is_invisible, passes_for};
use crate::compare::pairing::first_unpaired;
use crate::compare::{matches, text, visible};

const PARTS: [&str; 32] = [
    "a",
    "A",
    "а",
    "b",
    " ",
    " ",
    "\n",
    "\n",
    "\n",
    "\t",
    "\r",
    "1",
    "2.5",
    "-",
    ".",
    "#",
    "é",
    "e\u{301}",
    "\u{a0}",
    "\u{200b}",
    "·",
    "→",
    "↵",
    "‹U+00A0›",
    "\x1b",
    "İ",
    "猫",
    "\u{fffd}",
    "[..]",
    "\n...\n",
    "\n[new]\n",
    "word",
];

fn any_text(most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(&PARTS[..]), 0..most)
        .prop_map(|parts| parts.concat())
}

/// Two texts that differ in one place, some too long to show whole.
fn near_texts() -> impl Strategy<Value = (String, String)> {
    (
        any_text(6),
        prop::sample::select(&[0, 0, 0, 120][..]),
        any_text(4),
        any_text(4),
        any_text(6),
    )
        .prop_map(|(head, filler, a, b, tail)| {
            [a, b]
                .map(|middle| format!("{head}{}{middle}{tail}", "x".repeat(filler)))
                .into()
        })
}

fn any_comparison() -> impl Strategy<Value = Comparison> {
    let modes = &[
        Mode::Lines,
        Mode::Exact,
        Mode::Words,
        Mode::Unordered,
        Mode::Pattern,
    ][..];
    (
        prop::sample::select(modes),
        any::<[bool; 2]>(),
        prop::bool::weighted(0.05),
    )
        .prop_map(|(kind, flags, extract)| {
            let how = if flags[0] {
                within(0.5, kind)
            } else {
                mode(kind)
            };
            Comparison {
                ignore_case: flags[1],
                extract: extract.then(|| "[a-z0-9 ]+".parse().unwrap()),
                ..how
            }
        })
}

/// What an eye can tell of a line on a screen.
fn appearance(line: &str) -> String {
    let seen = line.nfc().map(|c| {
        if c == '\t' {
            ' '
        } else {
            passes_for(c).unwrap_or(c)
        }
    });
    seen.filter(|&c| !is_invisible(c))
        .collect::<String>()
        .trim_end()
        .into()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn expected_and_actual_never_look_the_same((expected, actual) in near_texts(), how in any_comparison(), before_input: bool) {
        let context = Context { before_input, earlier: &["a\nb"] };
        let found = text(&expected, &actual, &how, &context);
        prop_assert_eq!(found.is_ok(), matches(&expected, &actual, &how, &context));
        let Err(found) = found else { return Ok(()) };
        prop_assert!(found.line <= actual.split('\n').count());
        prop_assert!(actual.is_char_boundary(found.offset));
        let Some(difference) = found.difference else { return Ok(()) };
        let [wanted, printed] = [difference.expected, difference.actual].map(Option::unwrap_or_default);
        prop_assert_ne!(appearance(&wanted), appearance(&printed));
        prop_assert_eq!(&visible(&printed), &printed);
        prop_assert!(wanted.chars().take(difference.start).eq(printed.chars().take(difference.start)));
        prop_assert!(difference.start + difference.actual_length <= printed.chars().count());
    }

    #[test]
    fn each_mode_accepts_what_a_stricter_one_does((expected, actual) in near_texts()) {
        let [exact, lines, words, unordered] =
            [Mode::Exact, Mode::Lines, Mode::Words, Mode::Unordered].map(|kind| matches(&expected, &actual, &mode(kind), &LAST));
        prop_assert_eq!(exact, expected == actual);
        prop_assert!((!exact || lines) && (!lines || (words && unordered)));
    }

    #[test]
    fn a_pattern_accepts_any_filling(parts in prop::collection::vec(("[ab ]{0,3}", "[ab ]{0,3}", 0..3), 0..8)) {
        let (mut expected, mut actual) = (String::new(), String::new());
        for (literal, filling, kind) in parts {
            let (wildcard, filled) = match kind {
                0 => ("[..]", filling),
                1 => ("\n...\n", format!("\n{}", filling.replace(' ', "\n").trim_end_matches(['a', 'b']))),
                _ => ("\n", " \r\n".into()),
            };
            expected.extend([&literal, wildcard]);
            actual.extend([literal, filled]);
        }
        prop_assert!(matches(&expected, &actual, &mode(Mode::Pattern), &LAST), "{expected:?} {actual:?}");
    }

    #[test]
    fn the_edge_of_a_tolerance_is_inside(thousandths in -9_000_000..9_000_000, allowed in 1..500) {
        let decimal = |thousandths: i32| format!("{:.3}", f64::from(thousandths) / 1000.0);
        let how = within(f64::from(allowed) / 1000.0, Mode::Lines);
        prop_assert!(matches(&decimal(thousandths), &decimal(thousandths + allowed), &how, &LAST));
        prop_assert!(!matches(&decimal(thousandths), &decimal(thousandths - allowed - 1), &how, &LAST));
    }

    #[test]
    fn unordered_lines_match_whenever_they_can_be_paired(rows in prop::array::uniform4(prop::array::uniform4(0..3))) {
        let [expected, actual] = [0, 2].map(|at| rows.map(|row| format!("{} {}", row[at], row[at + 1])));
        let how = within(1.0, Mode::Unordered);
        let can_pair = first_unpaired(4, |a, b| matches(&expected[a], &actual[b], &within(1.0, Mode::Lines), &LAST)).is_none();
        prop_assert_eq!(matches(&expected.join("\n"), &actual.join("\n"), &how, &LAST), can_pair);
    }

    #[test]
    fn pairing_agrees_with_halls_theorem(fits in any::<[[bool; 5]; 5]>()) {
        let partners = |group: u32| (0..5).filter(|&b| (0..5).any(|a| group >> a & 1 == 1 && fits[a][b])).count();
        let possible = (0..32_u32).all(|group| partners(group) >= group.count_ones() as usize);
        prop_assert_eq!(first_unpaired(5, |a, b| fits[a][b]).is_none(), possible);
    }
}
