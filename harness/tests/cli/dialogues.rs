//! Dialogues. Every test runs both ways: seeing the program read, and the portable way.

use crate::desk::Desk;

#[track_caller]
fn both_ways(
    settings: &str,
    dialogue: &str,
    (file, source): (&str, &str),
    verdict: &str,
    words: &[&str],
) {
    let desk = Desk::with_case(
        &format!("{settings}\ndialogue = '''\n{dialogue}'''"),
        file,
        source,
    );
    desk.expect(verdict, words);
    desk.env("TURNMARK_PORTABLE", "1").expect(verdict, words);
}

const AREA: &str = "Rows: <<3>>\nColumns: <<4>>\n12\n";

#[test]
fn python_is_answered_when_it_asks() {
    both_ways(
        "",
        AREA,
        (
            "main.py",
            "print(int(input('Rows: ')) * int(input('Columns: ')))",
        ),
        "passed",
        &[],
    );
}

#[test]
fn java_may_use_two_scanners() {
    let source = r#"public class Main { public static void main(String[] a) {
        System.out.print("Rows: "); int rows = new java.util.Scanner(System.in).nextInt();
        System.out.print("Columns: "); System.out.println(rows * new java.util.Scanner(System.in).nextInt()); } }"#;
    both_ways("", AREA, ("Main.java", source), "passed", &[]);
}

#[test]
fn a_pause_is_not_a_request_for_input() {
    let source =
        "import time\nprint('Thinking', flush=True)\ntime.sleep(1.3)\nprint('Hi', input('Name: '))";
    both_ways(
        "",
        "Thinking\nName: <<Ann>>\nHi Ann\n",
        ("main.py", source),
        "passed",
        &[],
    );
}

#[test]
fn a_prompt_after_the_read_is_named() {
    let source = "name = input()\nprint('Name:')\nprint('Hi', name)";
    both_ways(
        "",
        "Name:\n<<Ann>>\nHi Ann\n",
        ("main.py", source),
        "wrong_output",
        &["before showing \"Name:\""],
    );
}

#[test]
fn a_prompt_on_the_wrong_line_is_named() {
    both_ways(
        "",
        "Name:\n<<Ann>>\n",
        ("main.py", "input('Name: ')"),
        "wrong_output",
        &["line"],
    );
}

#[test]
fn one_input_too_many_or_too_few() {
    both_ways(
        "",
        "Name: <<Ann>>\n",
        ("main.py", "input('Name: '); input()"),
        "wants_more_input",
        &["1 input"],
    );
    both_ways(
        "",
        "Again? <<no>>\n",
        ("main.py", "print('Again? ', end='')"),
        "ended_early",
        &["\"no\" after \"Again?\""],
    );
}

#[test]
fn a_mismatch_does_not_stop_the_typing() {
    both_ways(
        "",
        AREA,
        ("main.py", "input('Ros: '); input('Columns: '); [][0]"),
        "crashed",
        &["IndexError"],
    );
}

#[test]
fn a_long_line_and_the_end_of_input() {
    let source = "import sys; print(len(sys.stdin.read()), repr(sys.stdin.read()))";
    both_ways(
        "",
        &format!("<<{}>>\n<<EOF>>\n9001 ''\n", "é".repeat(9000)),
        ("main.py", source),
        "passed",
        &[],
    );
}

#[test]
fn typed_text_is_verbatim_and_markers_can_change() {
    let source = ("main.py", "print(repr(input('<<>> ')))");
    both_ways(
        "marker = ['{{', '}}']",
        "<<>> {{ a\tb }}\n' a\\tb '\n",
        source,
        "passed",
        &[],
    );
}

#[test]
fn a_turn_of_dots_accepts_anything() {
    both_ways(
        "compare = 'exact'",
        "...\n<<1>>\nok\n",
        ("main.py", "input('any\\nthing'); print('ok')"),
        "passed",
        &[],
    );
}

#[cfg(unix)]
mod other_programs {
    use super::*;

    const C: &str = r#"#include <stdio.h>
        int main(void) { int r, c; printf("Rows: "); scanf("%d", &r); printf("Columns: "); scanf("%d", &c); printf("%d\n", r * c); }"#;

    #[test]
    fn c_needs_no_flush() {
        both_ways("", AREA, ("main.c", C), "passed", &[]);
        both_ways(
            "",
            "Rows: <<3>>\nColumns: ",
            ("main.c", C),
            "wants_more_input",
            &[],
        );
        both_ways(
            "",
            &format!("{AREA}<<5>>\n"),
            ("main.c", C),
            "ended_early",
            &[],
        );
        both_ways(
            "",
            "Height: <<3>>\nColumns: <<4>>\n12\n",
            ("main.c", C),
            "wrong_output",
            &["Height"],
        );
    }

    #[test]
    fn rust_is_told_to_flush() {
        let source = r#"fn main() { print!("Name: "); std::io::stdin().read_line(&mut String::new()).unwrap(); println!("Hi"); }"#;
        both_ways(
            "",
            "Name: <<Ann>>\nHi\n",
            ("main.rs", source),
            "wrong_output",
            &["flush"],
        );
    }

    #[test]
    fn node_never_reads_descriptor_zero() {
        let source = "const lines = require('readline').createInterface({ input: process.stdin });
            process.stdout.write('Rows: ');
            lines.once('line', r => { process.stdout.write('Columns: '); lines.once('line', c => { console.log(`${r * c}`); lines.close(); }); });";
        both_ways(
            "run = ['node', 'main.js']",
            AREA,
            ("main.js", source),
            "passed",
            &[],
        );
    }

    #[test]
    fn a_child_reading_its_own_pipe_is_not_asking_us() {
        let source = "echo x | cat; printf 'Name: '; read name; echo \"$name\" | tr a-z A-Z";
        both_ways(
            "run = ['sh', 'main.sh']",
            "x\nName: <<ann>>\nANN\n",
            ("main.sh", source),
            "passed",
            &[],
        );
    }

    #[test]
    fn programs_that_we_did_not_write() {
        let none = ("empty", "");
        both_ways(
            "run = ['sort']",
            "<<b>>\n<<a>>\n<<EOF>>\na\nb\n",
            none,
            "passed",
            &[],
        );
        both_ways(
            "run = ['bc', '-q']",
            "<<6 * 7>>\n42\n<<quit>>\n",
            none,
            "passed",
            &[],
        );
        both_ways(
            "run = ['sqlite3']",
            "...\n<<select 6 * 7;>>\n42\nsqlite> <<.quit>>\n",
            none,
            "passed",
            &[],
        );
        both_ways(
            "run = ['python3', '-q', '-i']\ncompare = 'pattern'",
            "...\n>>> <<6 * 7>>\n42\n>>> <<exit()>>\n",
            none,
            "passed",
            &[],
        );
    }

    #[test]
    fn the_same_dialogue_gives_the_same_transcript_under_load() {
        let cases: String = (0..200)
            .map(|number| format!("[[case]]\nname = '{number}'\ndialogue = '''\n{AREA}'''\n"))
            .collect();
        for (file, source) in [
            ("work/main.c", C),
            (
                "work/main.py",
                "print(int(input('Rows: ')) * int(input('Columns: ')))",
            ),
        ] {
            let desk = Desk::new()
                .file("suite/q.toml", format!("compare = 'exact'\n{cases}"))
                .file(file, source);
            assert_eq!(desk.result(&["--jobs=8"])["score"], 200);
        }
    }
}

#[test]
fn a_message_in_free_words_may_be_required_again() {
    let case =
        "compare = 'pattern'\ndialogue = '''\n...<<0>>\n[new]\n...<<0>>\n[again]\n...<<1>>\n'''";
    let always = "while input('Size: ') == '0': print('No.')";
    Desk::with_case(case, "main.py", always).expect("passed", &[]);
    let once = "if input('Size: ') == '0': print('No.')\nwhile input('Size: ') == '0': pass";
    Desk::with_case(case, "main.py", once).expect("wrong_output", &["A message was expected"]);
}
