//! One fault is one group in a class, with a heading that makes sense alone.

use super::{mismatch, mode};
use crate::compare::Context;
use crate::report::wording::slip::text;
use crate::suite::Mode;

#[test]
fn one_fault_has_one_heading_whatever_the_case() {
    let rows = [
        (
            [
                ("Ann got a Brown one", "Ann got a brown one"),
                ("x\nBrown!", "x\nbrown!"),
            ],
            "print `brown` where the case wants `Brown`",
        ),
        (
            [("Gold: 5", "Gold: 6"), ("a\nGold: 70", "a\nGold: 31")],
            "print a wrong number after `Gold:`",
        ),
        ([("12", "15"), ("1 2 3", "0 1 2")], "print a wrong number"),
        (
            [
                ("a\nYou have 5 gold\nb", "a\nb"),
                ("You have -12 gold\nc", "c"),
            ],
            "leave out the line `You have … gold`",
        ),
        (
            [("Hi Ann!", "Hi Ann !"), ("Hi Bob!", "Hi Bob !")],
            "print an extra space before `!`",
        ),
        (
            [("0 0\n0 1", "0  0\n0  1"), ("8 1 1", "8  1  1")],
            "print an extra space",
        ),
        (
            [("2.50", "2.5"), ("0.33", "0.333333")],
            "write the number in the wrong format",
        ),
        (
            [("5", "Enter n: 5"), ("7", "Type a number: 7")],
            "print a prompt or label that is not wanted",
        ),
        (
            [("5", "Enter n:\n5"), ("7", "Type a number:\n7")],
            "print a prompt that is not wanted",
        ),
        ([("yes", "no"), ("no", "yes")], "print the opposite answer"),
        (
            [("1\n2\n3", "1\n2"), ("1\n2\n3\n4\n5", "1\n2\n3\n4")],
            "stop printing before the end",
        ),
        (
            [("1 2 3", "1 2"), ("4 5 6 7", "4 5 6")],
            "print too few or too many items",
        ),
    ];
    for (pairs, heading) in rows {
        let [one, other] = pairs.map(|(expected, actual)| {
            mismatch(expected, actual, &mode(Mode::Lines), &Context::default())
                .slip
                .shared()
        });
        assert_eq!(one, other);
        assert_eq!(one.shared(), one);
        assert_eq!(text(&one).heading, heading);
    }
}
