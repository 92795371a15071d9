//! Properties of matching one drawing against others.

use proptest::prelude::*;

use super::geometry::{outline, strokes};
use super::matching::{shared, unmatched};
use crate::outcome::{Drawing, Point, Shape, ShapeKind};

fn drawing(kind: ShapeKind, paths: &[Vec<Point>]) -> Drawing {
    let shapes = paths.iter().map(|points| Shape {
        kind,
        points: points.clone(),
        ..Shape::default()
    });
    Drawing {
        shapes: shapes.collect(),
        ..Drawing::default()
    }
}

fn paths() -> impl Strategy<Value = Vec<Vec<Point>>> {
    prop::collection::vec(
        prop::collection::vec([-100.0..100.0, -100.0..100.0], 2..6),
        1..6,
    )
}

fn moved(paths: &[Vec<Point>], by: Point) -> Vec<Vec<Point>> {
    paths
        .iter()
        .map(|path| path.iter().map(|[x, y]| [x + by[0], y + by[1]]).collect())
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn order_direction_and_a_small_error_do_not_count(
        paths in paths(), by in [-500.0..500.0, -500.0..500.0], error in [-0.99..0.99, -0.99..0.99],
    ) {
        let mut again = moved(&moved(&paths, by), error);
        again.reverse();
        again.iter_mut().for_each(|path| path.reverse());
        let left = unmatched(&drawing(ShapeKind::Line, &again), &[&drawing(ShapeKind::Line, &paths)], by, 1.0);
        prop_assert_eq!((left.extra.len(), left.missing.len()), (0, 0));
    }

    #[test]
    fn a_larger_error_counts(paths in paths(), error in 1.2..50.0) {
        let [one, other] = [&paths, &moved(&paths, [error, 0.0])].map(|paths| drawing(ShapeKind::Line, paths));
        let left = unmatched(&other, &[&one], [0.0; 2], 1.0);
        prop_assert!(!left.extra.is_empty() && !left.missing.is_empty());
    }

    #[test]
    fn a_line_between_two_parts_is_all_that_is_extra(left in paths(), right in paths(), random: bool) {
        let right = moved(&right, [750.0, 0.0]);
        let stray = [left[0][0], right[0][0]];
        let whole = drawing(ShapeKind::Line, &[&left[..], &right, &[stray.to_vec()]].concat());
        let [left, right] = [left, right].map(|paths| Drawing { random, ..drawing(ShapeKind::Line, &paths) });
        let found = unmatched(&whole, &[&left, &right], [0.0; 2], 1.0);
        prop_assert_eq!(found.extra.iter().map(|stroke| stroke.ends).collect::<Vec<_>>(), [stray]);
        prop_assert!(found.missing.is_empty());
    }

    #[test]
    fn sharing_is_mutual(common in paths(), one in paths(), other in paths()) {
        let share = common.len() as f64 / (common.len() + one.len() + other.len()) as f64;
        let [one, other] = [one, other].map(|own| drawing(ShapeKind::Fill, &[&own[..], &common].concat()));
        prop_assert_eq!([shared(&one, &other, 1.0).0, shared(&other, &one, 1.0).0], [share; 2]);
    }
}

#[test]
fn the_way_to_a_fill_and_back_is_not_part_of_it() {
    let triangle = vec![
        [0.0, 0.0],
        [50.0, 50.0],
        [60.0, 50.0],
        [60.0, 60.0],
        [50.0, 50.0],
    ];
    let filled = drawing(ShapeKind::Fill, &[triangle]);
    assert_eq!(
        (strokes(&filled).len(), outline(&filled).unwrap().low),
        (3, [50.0, 50.0])
    );
}
