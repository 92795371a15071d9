//! No input, and no loss of input or output, makes a reference panic.

use std::process::{Command, Stdio};

use predicates::str::contains;

use crate::{path_of, typing};

const PLAYABLE: [&str; 7] = ["q1", "q2", "q4", "train", "shop", "game", "landville"];

#[test]
fn random_answers_end_quietly_wherever_the_input_ends() {
    let answers: Vec<&[u8]> =
        b"|1|2|3|1|2|5|10|-1|yes|no|skip|left|stop hunt|cheddar 3|\xff\xfe|\0|9223372036854775807"
            .split(|byte| *byte == b'|')
            .collect();
    let mut generator = fastrand::Rng::with_seed(1);
    for program in PLAYABLE {
        for length in 0..30 {
            let lines: Vec<_> = (0..length)
                .map(|_| answers[generator.usize(..answers.len())])
                .collect();
            typing(program, lines.join(&b'\n'))
                .env("TURNMARK_SEED", "1")
                .assert()
                .success()
                .stderr("");
        }
    }
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    for program in PLAYABLE {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(path_of(program))
            .stdin(Stdio::null())
            .stdout(writer)
            .output()
            .unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{program}: {output:?}"
        );
    }
}

#[test]
fn an_overlong_line_is_refused() {
    typing("q2", vec![b'a'; (1 << 20) + 1])
        .assert()
        .code(2)
        .stderr(contains("longer than 1 MiB"));
}

#[test]
fn a_windows_line_ending_is_not_part_of_the_name() {
    typing("q2", "Ann\r\n")
        .assert()
        .stdout(contains("a length of 3 "));
}

#[test]
fn quantities_beyond_64_bits_keep_their_sign() {
    let huge = "9".repeat(40);
    typing("shop", format!("1\ncheddar {huge}\n"))
        .assert()
        .stdout(contains("Insufficient gold."));
    typing("shop", format!("1\ncheddar {}\n", i64::MAX))
        .assert()
        .stdout(contains("Insufficient gold."));
    typing("shop", format!("1\ncheddar -{huge}\n"))
        .assert()
        .stdout(contains("Must purchase a positive"));
}
