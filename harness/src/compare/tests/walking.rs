//! Wildcards are matched rightly, and in one pass.

use std::cell::Cell;

use proptest::prelude::*;

use crate::compare::walk::walk;

/// A want is a set of digits, as bits.
fn fits(want: u8, item: u8) -> bool {
    want >> item & 1 == 1
}

fn by_trying_everything(wants: &[Option<u8>], items: &[u8]) -> bool {
    match (wants, items) {
        ([], _) => items.is_empty(),
        ([None, rest @ ..], _) => {
            (0..=items.len()).any(|taken| by_trying_everything(rest, &items[taken..]))
        }
        ([Some(want), rest @ ..], [item, others @ ..]) => {
            fits(*want, *item) && by_trying_everything(rest, others)
        }
        (_, []) => false,
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn it_agrees_with_trying_everything(
        wants in prop::collection::vec(prop::option::weighted(0.7, 1..8_u8), 0..7),
        items in prop::collection::vec(0..3_u8, 0..9),
    ) {
        let stuck = walk(&wants, items.iter().copied(), fits, |_| false);
        prop_assert_eq!(stuck.is_none(), by_trying_everything(&wants, &items));
    }
}

#[test]
fn a_stretch_of_any_length_must_be_there_whole() {
    for length in [1, 63, 64, 65, 128, 129] {
        let wants = [vec![None], vec![Some(0b1); length]].concat();
        for zeros in [length - 1, length, length + 1, 3 * length] {
            let items = [vec![0; length], vec![1], vec![0; zeros]].concat();
            assert_eq!(
                walk(&wants, items.into_iter(), fits, |_| false).is_none(),
                zeros >= length
            );
        }
    }
}

#[test]
fn many_wants_that_nearly_fit_everywhere_cost_a_few_tests_for_each_item() {
    let stretch = [Some(0b011), Some(0b101)].repeat(1000);
    let wants = [&[None], &stretch[..], &[Some(0b100), None]].concat();
    let tests = Cell::new(0);
    let counting = |want, item| {
        tests.set(tests.get() + 1);
        fits(want, item)
    };
    assert!(walk(&wants, std::iter::repeat_n(0, 10_000), counting, |_| false).is_some());
    assert!(tests.get() <= 3 * 10_000);
}
