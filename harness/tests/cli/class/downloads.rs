//! What `grade` takes in: each LMS's download, and submissions that are odd, unclear or hostile.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use crate::classroom::{RIGHT, SQUARES, classroom, zipped};

/// Marks the zip, then the same files unpacked, which must need nothing run again. Gives the first record's text.
#[track_caller]
fn marks(files: &[(&str, &[u8])], totals: &[&str]) -> String {
    let desk = classroom().file("class.zip", zipped(files));
    desk.grade("class.zip", &[]).success();
    assert_eq!(desk.totals(), totals);
    files
        .iter()
        .for_each(|(name, contents)| desk.write(&format!("class/{name}"), contents));
    desk.grade("class", &[])
        .success()
        .stdout(contains("Ran 0 cases"));
    assert_eq!(desk.totals(), totals);
    desk.read(&format!(
        "out/results/{}.json",
        totals[0].split(' ').next().unwrap()
    ))
}

#[test]
fn canvas() {
    let inner = zipped(&[("Lab/Main.PY", RIGHT), ("__MACOSX/Lab/._Main.PY", "\0")]);
    let files = [
        ("sampleone_LATE_4711_90001_main-1.py", RIGHT.as_bytes()),
        ("sampleone_LATE_4711_90002_1_notes.txt", b""),
        ("team_1_4712_90003_main.py", SQUARES.as_bytes()),
        ("échantillon_4713_90004_work.zip", &inner),
        ("anon_aB3xZ_90005_main.py", RIGHT.as_bytes()),
    ];
    let record = marks(
        &files,
        &[
            "4711 marked 5",
            "4712 marked 2.5",
            "4713 marked 5",
            "anon_aB3xZ marked 5",
        ],
    );
    assert!(
        record.contains("handed in late") && record.contains("Read main-1.py as main.py"),
        "{record}"
    );
}

#[test]
fn moodle() {
    let files = [
        (
            "Sample One_31_assignsubmission_file/main.py",
            RIGHT.as_bytes(),
        ),
        (
            "Sample One_31_assignsubmission_onlinetext/onlinetext.html",
            b"hello",
        ),
        (
            "s2_Sample Two_32_assignsubmission_file_/src/main.py",
            SQUARES.as_bytes(),
        ),
        (
            "Participant_33_assignsubmission_file_main.py",
            RIGHT.as_bytes(),
        ),
    ];
    assert!(
        marks(&files, &["31 marked 5", "32 marked 2.5", "33 marked 5"])
            .contains(r#""name":"Sample One""#)
    );
}

#[test]
fn blackboard() {
    let receipt = "Name: Sample One (s_one)\r\nFiles:\r\n\tOriginal filename: main.py\r\n\
        \tFilename: Lab_1_s_one_attempt_2027-03-02-10-00-00_ma69n.py\r\n";
    let files = [
        (
            "Lab_1_s_one_attempt_2027-03-01-10-00-00_main.py",
            SQUARES.as_bytes(),
        ),
        (
            "Lab_1_s_one_attempt_2027-03-02-10-00-00_ma69n.py",
            RIGHT.as_bytes(),
        ),
        (
            "Lab_1_s_one_attempt_2027-03-02-10-00-00.txt",
            receipt.as_bytes(),
        ),
        (
            "Lab_1_two_attempt_2027-03-01-11-00-00_main.py",
            SQUARES.as_bytes(),
        ),
        (
            "Lab_1_two_attempt_2027-03-01-12-00-00.txt",
            b"Comments: sorry it is wrong",
        ),
    ];
    assert!(marks(&files, &["s_one marked 5", "two marked 2.5"]).contains("Of 2 attempts"));
}

#[test]
fn brightspace() {
    let files = [
        (
            "101-62 - Sample A - 14 September 2023 0901/main.py",
            RIGHT.as_bytes(),
        ),
        (
            "101-62 - Sample A - 30 August 2023 1100/main.py",
            SQUARES.as_bytes(),
        ),
        (
            "102-62 - Sample B-C - Sep 3, 2023 901 AM - main.py",
            RIGHT.as_bytes(),
        ),
        (
            "102-62 - Sample B-C - Sep 3, 2023 101 PM - main.py",
            SQUARES.as_bytes(),
        ),
        ("index.html", b""),
    ];
    assert!(marks(&files, &["101 marked 5", "102 marked 2.5"]).contains("Of 2 attempts"));
    let desk = classroom()
        .file("class/1-62 - Unordered - 03-04-2023 0901/main.py", RIGHT)
        .file("class/1-62 - Unordered - 04-03-2023 0901/main.py", SQUARES)
        .file("class/2-62 - Report last - 3 May 2023 0901/main.py", RIGHT)
        .file("class/2-62 - Report last - 4 May 2023 0901/report.pdf", "");
    desk.grade("class", &[])
        .code(1)
        .stdout(contains("no telling which"));
    assert_eq!(desk.totals(), ["1 error", "2 error"]);
}

#[test]
fn a_cut_zip_is_not_read_as_the_zip_inside_it() {
    let mut whole = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in [
        ("starter.zip", zipped(&[("main.py", SQUARES)])),
        ("main.py", RIGHT.repeat(50).into()),
    ] {
        whole.start_file(name, stored).unwrap();
        std::io::Write::write_all(&mut whole, &bytes).unwrap();
    }
    let whole = whole.finish().unwrap().into_inner();
    let desk = classroom().file("class/s1.zip", &whole[..whole.len() - 600]);
    desk.grade("class", &[]).code(1).stdout(contains("cut off"));
    desk.grade("class/s1.zip", &[])
        .code(2)
        .stderr(contains("cut off"));
}

#[test]
fn gradescope() {
    let list = "---\nsubmission_1:\n  :submitters:\n  - :name: Sample One\n    :sid: '00123'\n  - :name: Sample Two\n    \
        :sid:\n    :email: two@example.edu\n  :history:\n  - :submitters:\n    - :name: Sample Gone\n      :sid: '9'\n";
    let files = [
        (
            "assignment_7_export/submission_metadata.yml",
            list.as_bytes(),
        ),
        ("assignment_7_export/submission_1/main.py", RIGHT.as_bytes()),
        (
            "assignment_7_export/submission_2/main.py",
            SQUARES.as_bytes(),
        ),
    ];
    marks(
        &files,
        &[
            "00123 marked 5",
            "submission_2 marked 2.5",
            "two@example.edu marked 5",
        ],
    );
}

#[test]
fn a_folder_a_file_or_a_zip_each() {
    let environment: Vec<_> = (0..2100)
        .map(|number| format!("env/lib/{number}"))
        .collect();
    let mut inner: Vec<_> = environment.iter().map(|name| (name.as_str(), "")).collect();
    inner.extend([("env/pyvenv.cfg", ""), ("main.py", RIGHT)]);
    let nested = zipped(&[("inner.zip", zipped(&inner))]);
    let files = [
        ("a.py", RIGHT.as_bytes()),
        ("b/work/main.py", SQUARES.as_bytes()),
        ("c.ZIP", &nested),
        ("list.csv", b""),
    ];
    assert!(
        marks(&files, &["a marked 5", "b marked 2.5", "c marked 5"])
            .contains("Read a.py as main.py")
    );
}

#[test]
fn a_zipped_class_folder_and_classroom_clones() {
    let desk = classroom().file(
        "all.zip",
        zipped(&[("lab/a/main.py", RIGHT), ("lab/b/main.py", SQUARES)]),
    );
    desk.grade("all.zip", &[]).success();
    assert_eq!(desk.totals(), ["a marked 5", "b marked 2.5"]);
    desk.write("lab-1-submissions/lab-1-some-login/main.py", RIGHT);
    desk.grade("lab-1-submissions", &[])
        .success()
        .stdout(contains("not in this download\n  a\n  b\n"));
    assert_eq!(desk.totals(), ["some-login marked 5"]);
}

#[test]
fn what_is_unclear_goes_to_a_person_and_is_no_zero() {
    let desk = classroom()
        .file(
            "class/bomb.zip",
            zipped(&[("main.py", vec![b'#'; 33 << 20])]),
        )
        .file("class/copies/main.py", SQUARES)
        .file("class/copies/main (1).py", RIGHT)
        .file("class/cut.zip", &zipped(&[("main.py", RIGHT)])[..40])
        .file("class/empty/.DS_Store", "")
        .file("class/escapes.zip", zipped(&[("../../main.py", RIGHT)]))
        .file("class/fine/main.py", RIGHT)
        .file("class/misnamed/lab.py", RIGHT)
        .file("class/rar.rar", "Rar!")
        .file("class/tie/draft/main.py", SQUARES)
        .file("class/tie/final/main.py", RIGHT)
        .file("class/twice/main.py", RIGHT)
        .file("class/twice.py", SQUARES)
        .file("class/unnamed/first.py", RIGHT)
        .file("class/unnamed/second.py", SQUARES)
        .file("class/zero/main.py", "print(0)");
    let mut run = desk.grade("class", &[]).code(1);
    for words in [
        "over 32 MB",
        "another copy",
        "not a zip",
        "leads outside",
        "only zips",
        "draft/main.py",
        "more than one sub",
        "unnamed: The program",
    ] {
        run = run.stdout(contains(words));
    }
    let expected = "bomb error; copies error; cut error; empty missing; escapes error; fine marked 5; misnamed marked 5; \
        rar error; tie error; twice error; unnamed error; zero marked 0";
    assert_eq!(desk.totals().join("; "), expected);
    assert!(!desk.read("out/feedback/tie.txt").contains("0/5"));
}

#[cfg(target_os = "linux")]
#[test]
fn links_are_not_followed_and_nobody_reads_a_classmate() {
    let desk = classroom().file("class/fine/main.py", RIGHT);
    desk.write(
        "class/peeks/main.py",
        format!("exec(open({:?}).read())", desk.path("class/fine/main.py")),
    );
    fs::create_dir(desk.path("class/inner")).unwrap();
    std::os::unix::fs::symlink("../fine/main.py", desk.path("class/inner/main.py")).unwrap();
    std::os::unix::fs::symlink("fine", desk.path("class/outer")).unwrap();
    desk.turnmark(&["grade", "suite", "class", "--out=out"])
        .assert()
        .code(1)
        .stdout(contains("it is a link"));
    assert_eq!(
        desk.totals(),
        [
            "fine marked 5",
            "inner error",
            "outer error",
            "peeks marked 0"
        ]
    );
}

#[test]
fn any_id_is_safe_as_a_file_name_and_as_a_cell() {
    let ids = ["00123", "=1+1", "Twin", "twin", "nul", "a\u{1b}[2Jb"];
    let names = ids.map(|id| format!("{id}/main.py"));
    let desk = classroom().file(
        "class.zip",
        zipped(&names.each_ref().map(|name| (name.as_str(), RIGHT))),
    );
    desk.grade("class.zip", &[])
        .success()
        .stdout(contains("\u{1b}").not());
    let students: Vec<_> = desk
        .totals()
        .iter()
        .map(|row| row.replace(" marked 5", ""))
        .collect();
    assert_eq!(
        students,
        ["00123", "'=1+1", "a‹ESC›[2Jb", "nul", "Twin", "twin"]
    );
    let names = fs::read_dir(desk.path("out/results"))
        .unwrap()
        .map(|file| file.unwrap().file_name().to_ascii_lowercase());
    assert_eq!(
        names.collect::<std::collections::HashSet<_>>().len(),
        ids.len()
    );
}

#[test]
fn wrong_calls_change_nothing() {
    let desk = classroom()
        .file("none/notes.txt", "")
        .file("out/a/main.py", RIGHT);
    desk.grade("none", &[])
        .code(2)
        .stderr(contains("there are no submissions"));
    desk.grade("none/notes.txt", &[])
        .code(2)
        .stderr(contains("neither a folder nor a whole zip"));
    desk.grade("out", &[])
        .code(2)
        .stderr(contains("among the submissions"));
    desk.grade("out/a", &["--shard=0/2"])
        .code(2)
        .stderr(contains("I is from 1 to N"));
    let written = fs::read_dir(desk.path("out"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    assert_eq!(
        written.filter(|name| name != ".lock").collect::<Vec<_>>(),
        ["a"]
    );
}
