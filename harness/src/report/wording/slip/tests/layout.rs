//! Slips among lines, in each mode.

use super::{mismatch, mode, never_says, says, says_in, sentence};
use crate::compare::{self, Context};
use crate::report::wording::slip::text;
use crate::suite::{Comparison, Mode};

#[test]
fn lines_missing_extra_and_out_of_place() {
    says(&[
        ("one\ntwo\nthree", "one\nthree", "`two` is missing"),
        ("one\nthree", "one\ntwo\nthree", "`two` should not"),
        ("one\n\ntwo", "one\ntwo", "1 more blank line"),
        ("one\ntwo", "one\n\ntwo", "Remove 1 blank line"),
        (
            "one\ntwo\nthree",
            "one\nthree\ntwo",
            "wrong order: `two` should come here",
        ),
        ("one\ntwo", "onetwo", "line break is missing"),
        ("1\n2\n3", "1 2 3", "3 lines are run together"),
        (
            "Sum: 5\nMean: 2.5",
            "Sum: 5Mean: 2.0",
            "line break is missing",
        ),
        ("Total: 5", "Total:\n5", "should be one line"),
        ("***\n***", "*\n*\n*\n*\n*\n*", "3 lines should be one line"),
        ("one\ntwo\nthree", "one\n", "stops 2 lines too soon"),
        ("one", "", "Nothing was printed"),
        ("6", "Enter a number:\n6", "No prompt is wanted"),
        ("6", "Enter a number:\n7", "No prompt is wanted"),
        ("Total: 6", "DEBUG n=3\nTotal: 6", "debugging"),
        ("Hello", "Hello\nNone", "returns nothing"),
        ("Hello\nBye", "Hello\nHello\nBye", "too many times"),
        ("Total: 6", "Total: 6\nThanks!", "nothing should follow"),
    ]);
}

#[test]
fn loops() {
    says(&[
        ("1\n2\n3\n4", "1\n2\n3", "`4` should come next. If a loop"),
        ("1\n2\n3\nGo!", "1\n2\nGo!", "`3` is missing. If a loop"),
        ("1\n2\n3", "0\n1\n2\n3", "runs too often"),
        ("*\n**\n***", "*\n**\n***\n****", "runs too often"),
        (
            "Day 1\nDay 2\nDay 3",
            "Day 0\nDay 1\nDay 2",
            "1 too small each time",
        ),
        ("*\n**\n***", "\n*\n**", "first round prints nothing"),
        ("Min: 1\nMax: 9", "Min: 9\nMax: 1", "are swapped"),
        ("Hello, Ann!", "Hello, Ann\n!", "own newline"),
        (
            "Sum: 6",
            "Sum: 1\nSum: 3\nSum: 6",
            "move it to after the loop",
        ),
        (
            "Sum: 6\nSum: 4\nSum: 9",
            "Sum: 6\nSum: 10\nSum: 19",
            "includes the previous result, `6`",
        ),
        ("24\n6", "24\n144", "includes the previous result, `24`"),
        (
            "Word: tac\nWord: god",
            "Word: tac\nWord: tacgod",
            "includes the previous result, `tac`",
        ),
        ("  #\n ##\n###", "###\n ##\n  #", "reverse order"),
        ("#\n##\n###", "###\n##\n#", "reverse order"),
        (
            "1 2 3\n4 5 6",
            "1 4\n2 5\n3 6",
            "Rows and columns are swapped",
        ),
        (
            "####\n####",
            "##\n##\n##\n##",
            "Rows and columns are swapped",
        ),
        (
            "*****\n*****",
            "****\n****",
            "`*` 4 times in a row, but it should be there 5 times",
        ),
        (
            "* * *\n* * *",
            "* * * *\n* * * *",
            "`*` 4 times in a row, but it should be there 3 times",
        ),
    ]);
    let later_round = Context {
        before_input: true,
        earlier: &["Numbers: ", "Total: 15\nNumbers: "],
    };
    says_in(
        &mode(Mode::Lines),
        &later_round,
        &[(
            "Total: 4\nNumbers: ",
            "Total: 19\nNumbers: ",
            "previous result",
        )],
    );
}

#[test]
fn a_coincidence_is_not_called_a_cause() {
    never_says(&[
        ("#\n##\n###", "###\n###\n###", "line break"),
        ("yes\nno\nyes\nno", "no\nyes\nno\nyes", "missing"),
        ("#\n##\n###", "#\n###\n#####", "previous result"),
        ("1\n2", "1\n3", "previous result"),
        ("yes\nno\nyes\nno", "no\nyes\nyes\nno", "order"),
        ("Enter n:\n6", "Enter n:\nEnter n again:\n6", "No prompt"),
        ("1\n2\nFizz\n4", "1\n2\nFizz\n3\n4", "loop"),
        ("2\n3\n5\n7", "2\n3\n7", "loop"),
        ("FizzBuzz\n16", "Fizz\nBuzz\nFizzBuzz\n16", "one line"),
        ("Fizz\n4\nBuzz", "3\n4\nBuzz", "should not be here"),
    ]);
}

#[test]
fn other_modes() {
    let piped = Context::default();
    says_in(
        &mode(Mode::Words),
        &piped,
        &[
            ("a b c d e", "a\nb d\ne", "`c` is missing after `b`"),
            ("1 2 3", "1\n7\n8", "`7` should be `2`"),
            ("1 2 3", "1 2", "`3` should come next"),
            ("Total: 5", "Total 5", "`Total` should be `Total:`"),
            ("6", "Enter a number: 6", "no prompt"),
        ],
    );
    says_in(
        &mode(Mode::Unordered),
        &piped,
        &[
            ("pear\napple", "apple\nPear", "capital"),
            ("a", "a\na", "many"),
        ],
    );
    says_in(
        &mode(Mode::Exact),
        &piped,
        &[
            ("done\n", "done \n", "space at the end of the line"),
            ("done\n", "done", "newline at the end"),
            ("done\n", "done\r\n", "carriage return"),
            ("done\n", "done\n\n", "Remove 1 blank line"),
        ],
    );
    says_in(
        &mode(Mode::Lines),
        &Context {
            before_input: true,
            earlier: &[],
        },
        &[
            ("a\nName: ", "a\nName:\n", "same line"),
            ("Name:\n", "Name: ", "next line"),
            ("Name:\n", "", "first"),
        ],
    );
}

#[test]
fn patterns_and_regexes_are_explained_without_their_syntax() {
    let patterns = [
        (
            "...\nYou have [..] gold.\n...",
            "Shop\nMenu\nYou have 5 Gold.\nBye",
            "`Gold` should be `gold`",
        ),
        (
            "...\nMenu\n1. Buy\n...\nBye",
            "Menu\nx\nMenu\n1. buy\ny\nBye",
            "`buy`",
        ),
        (
            "Hi [..]!",
            "Hi Bob.",
            "`.` at the end of the line should be `!`",
        ),
        ("Hi [..]!", "Good day", "form `Hi …!`"),
        (
            "Shall we continue [..] hunt?",
            "Shall we continue hunting?",
            "form",
        ),
        (
            "...\n[..] 355,[..] 230\n...",
            "Your gold is now: 7",
            "`… 355,… 230`",
        ),
        ("...\n[..]Total: 5[..]\n...", "a\nb\nc", "`Total: 5`"),
        (
            "[..]\n[..]\nPress Enter",
            "A story.\nPress Enter",
            "A line is missing before `Press Enter`",
        ),
        ("a\n[..]", "a\nb\nc", "`c` should not"),
        ("...\n\nGo on?", "a\nb", "`Go on?` is missing"),
        ("...\nTotal\n...", "a\nb\n", "`Total` is missing"),
        ("a\n[new]\n", "a\n", "message was expected"),
    ];
    let regexes = [
        (r"Made by \w+\nBye\n", "Made by Ann\n\nBye\n", "blank line"),
        (
            r"Total: \d+\.\d\d\n",
            "total: 5.00\n",
            "`total` should be `Total`",
        ),
        (r"Hi\nAge: \d+\nBye", "Hi\nAge: ten\nBye", "`Age: ten`"),
        ("a+\n\\d+\nc", "aa\nx\nc", "`x`"),
        (
            r"(?s:.*)(?:Sum is \d+)(?s:.*)",
            "Hello\nThe total is 5\n",
            "`Sum is`",
        ),
        (r"(?i)hello \w+\nbye", "HELLO Ann\n\nBye", "blank line"),
        (r"Roll:\s+[1-6]", "Roll: 7", "Roll: 7"),
        (r"(\d+\n)+Done", "1\n2\nx\nDone", "not what the task"),
        (r"Total:\s+5", "Total: 6", "`6` should be `5`"),
        (r"a\d\nb", "a1 \nb", "space at the end"),
        (r"\d+\n", "1\n\n\n", "blank line"),
        (r"yes|no", "maybe", "`maybe`"),
    ];
    for (kind, rows) in [(Mode::Pattern, &patterns[..]), (Mode::Regex, &regexes)] {
        says_in(&mode(kind), &Context::default(), rows);
        for (expected, actual, _) in rows {
            let found = mismatch(expected, actual, &mode(kind), &Context::default());
            let shown = found.difference.and_then(|difference| difference.expected);
            let read = text(&found.slip).sentence.replace(r"`\n`", "") + &shown.unwrap_or_default();
            for syntax in ["[..]", "[new]", "...", "\\", "(?", "regular expression"] {
                assert!(!read.contains(syntax), "{read}");
            }
        }
    }
}

#[test]
fn a_deep_fault_gives_its_line_number() {
    let expected: String = (1..=5000).map(|n| format!("item {n}\n")).collect();
    let actual = expected.replace("item 4021\n", "Item 4021\n");
    for kind in [
        Mode::Lines,
        Mode::Exact,
        Mode::Words,
        Mode::Unordered,
        Mode::Pattern,
    ] {
        let sentence = sentence(&expected, &actual, &mode(kind), &Context::default());
        assert!(
            sentence.starts_with("At line 4021: "),
            "{kind:?}: {sentence}"
        );
    }
}

#[test]
fn the_offset_lies_in_what_the_faulty_statement_printed() {
    let extracting = Comparison {
        extract: Some(r"\d+".parse().unwrap()),
        ..mode(Mode::Lines)
    };
    let rows = [
        (
            mode(Mode::Lines),
            "a\nSum: 6\nb",
            "a\r\nSum: 5\r\nb",
            "5\r\nb",
        ),
        (mode(Mode::Lines), "a\nb", "a\nextra\nb", "extra\nb"),
        (mode(Mode::Lines), "Hi there!\nb", "Hi there\nb", "e\nb"),
        (mode(Mode::Lines), "one\ntwo", "onetwo", "etwo"),
        (mode(Mode::Lines), "a\nb", "a\n", ""),
        (mode(Mode::Lines), "Total: 25", "Total: 21", "1"),
        (mode(Mode::Words), "a b c", "a\n b   x", "x"),
        (
            mode(Mode::Regex),
            r"Hi\nAge: \d+",
            "Hi\nAge: ten",
            "Age: ten",
        ),
        (extracting, "1\n2", "x 1\ny 3 z", "3 z"),
    ];
    for (how, expected, actual, rest) in rows {
        let found = mismatch(expected, actual, &how, &Context::default());
        assert_eq!(&actual[found.offset..], rest);
        assert_eq!(actual[..found.offset].matches('\n').count(), found.line);
    }
}

#[test]
fn bytes_are_shown_in_hex() {
    assert_eq!(compare::bytes(b"\xc8", b"\xc8"), Ok(()));
    let found = compare::bytes(b"RIFF\x00\xc8", b"RIFF\x00\xff").unwrap_err();
    assert!(
        text(&found.slip)
            .sentence
            .contains("offset 5 (counting from 0) is 0xFF, but it should be 0xC8")
    );
    assert_eq!(found.difference.unwrap().actual.unwrap(), "49 46 46 00 FF");
    assert!(
        compare::bytes(b"ab", b"a")
            .unwrap_err()
            .slip
            .is_missing_text()
    );
}
