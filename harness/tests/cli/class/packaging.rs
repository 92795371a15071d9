//! Right work keeps full marks under every harmless change of packaging. Each student is a seeded random mix of them.

use fastrand::Rng;

use crate::classroom::{QUESTION, classroom, zipped};

type Tree = Vec<(String, Vec<u8>)>;

struct Sample {
    /// The keys that say how it is run.
    launch: &'static str,
    files: &'static [(&'static str, &'static str)],
    /// What an earlier build of other source may have left beside it.
    stale: &'static [(&'static str, &'static str)],
}

#[test]
fn python_with_a_module_and_data() {
    let sample = Sample {
        launch: "program = \"main\"",
        files: &[
            (
                "main.py",
                "import tools\nprint(tools.scale(int(input())))\n",
            ),
            (
                "tools.py",
                "def scale(n):\n    return n * int(open('factor.txt').read())\n",
            ),
            ("factor.txt", "2\n"),
        ],
        stale: &[
            ("__pycache__/tools.cpython-311.pyc", "stale"),
            ("tools.pyc", "stale"),
        ],
    };
    for (seed, entry) in [canvas, moodle, blackboard, plain].into_iter().enumerate() {
        keeps_full_marks(&sample, entry, 25, seed);
    }
}

#[cfg(unix)]
#[test]
fn c_with_a_header_and_with_make() {
    let files = &[
        (
            "main.c",
            "#include <stdio.h>\n#include \"tools.h\"\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", scale(n)); }\n",
        ),
        ("tools.h", "int scale(int n);\n"),
        ("tools.c", "int scale(int n) { return 2 * n; }\n"),
        ("Makefile", "main: main.o tools.o\n"),
    ];
    let stale = &[
        ("main", "\x7fELF stale"),
        ("tools.o", "\x7fELF stale"),
        ("a.out", "\x7fELF stale"),
    ];
    for launch in [
        "program = \"main\"",
        "build = [\"make\"]\nrun = [\"./main\"]",
    ] {
        keeps_full_marks(
            &Sample {
                launch,
                files,
                stale,
            },
            canvas,
            10,
            launch.len(),
        );
    }
}

#[test]
fn java_with_two_classes() {
    let main = "public class Main { public static void main(String[] a) {\n\
        System.out.println(Tools.scale(new java.util.Scanner(System.in).nextInt())); } }\n";
    let files = vec![
        ("Main.java", main),
        (
            "Tools.java",
            "public class Tools { static int scale(int n) { return 2 * n; } }\n",
        ),
    ];
    let sample = Sample {
        launch: "program = \"Main\"",
        files: files.leak(),
        stale: &[("Tools.class", "stale"), ("bin/Main.class", "stale")],
    };
    keeps_full_marks(&sample, canvas, 5, 0);
}

/// `entry` names a student's file in the download.
fn keeps_full_marks(
    sample: &Sample,
    entry: fn(&mut Rng, usize, &str) -> String,
    students: usize,
    seed: usize,
) {
    let chance = &mut Rng::with_seed(seed as u64);
    let mut download = Tree::new();
    for student in 100..100 + students {
        let uploads = packaged(sample, chance).into_iter();
        download.extend(uploads.map(|(name, bytes)| (entry(chance, student, &name), bytes)));
    }
    let desk = classroom()
        .file(
            "suite/q.toml",
            QUESTION.replace("program = \"main\"", sample.launch),
        )
        .file("class.zip", zip(&download));
    let run = desk.grade("class.zip", &[]);
    let full: Vec<_> = (100..100 + students)
        .map(|student| format!("{student} marked 5"))
        .collect();
    assert_eq!(
        desk.totals(),
        full,
        "seed {seed}: {}",
        String::from_utf8_lossy(&run.get_output().stdout)
    );
}

/// The files that a student uploads, none of them in a folder.
fn packaged(sample: &Sample, chance: &mut Rng) -> Tree {
    let line_end = ["\n", "\r\n"][chance.usize(..2)];
    let saved = |(name, text): &(&str, &str)| {
        let line_end = if name.contains('.') { line_end } else { "\n" };
        (
            (*name).to_owned(),
            text.replace('\n', line_end).into_bytes(),
        )
    };
    let mut files: Tree = sample.files.iter().map(saved).collect();
    let strays = [
        ("README.md", "# Lab"),
        ("report.pdf", "%PDF"),
        (".DS_Store", "\0"),
        (".git/HEAD", "ref"),
        ("notes-1.txt", ""),
        (
            "cmake-build-debug/CMakeFiles/CMakeCCompilerId.c",
            "int main() {}",
        ),
    ];
    files.extend(
        strays
            .iter()
            .chain(sample.stale)
            .filter(|_| chance.bool())
            .map(saved),
    );
    if chance.bool() {
        files.retain(|(name, _)| !name.contains('/'));
        return files;
    }
    for _ in 0..chance.usize(1..3) {
        let wrapping = ["", "Lab 1/", "src/", "Übung (2)/final/"][chance.usize(..4)];
        files
            .iter_mut()
            .for_each(|(name, _)| name.insert_str(0, wrapping));
        files.extend(
            chance
                .bool()
                .then(|| (format!("__MACOSX/{wrapping}._main"), vec![0])),
        );
        files = vec![(
            ["work.zip", "Lab 1.ZIP"][chance.usize(..2)].into(),
            zip(&files),
        )];
    }
    files.extend(chance.bool().then(|| ("cover.pdf".into(), Vec::new())));
    files
}

fn zip(files: &Tree) -> Vec<u8> {
    zipped(
        &files
            .iter()
            .map(|(name, bytes)| (name.as_str(), bytes))
            .collect::<Vec<_>>(),
    )
}

fn canvas(chance: &mut Rng, student: usize, name: &str) -> String {
    let endings = [
        "",
        "-1",
        "-7",
        "-2-1",
        " (1)-2",
        "-0a1b2c3d-1111-4222-8333-444455556666",
    ];
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    format!(
        "sample_{student}_{}_{stem}{}{extension}",
        chance.u32(1000..),
        endings[chance.usize(..endings.len())]
    )
}

fn moodle(_: &mut Rng, student: usize, name: &str) -> String {
    format!(
        "Sample_{student}_assignsubmission_file{}{name}",
        ["/", "_/", "_"][student % 3]
    )
}

fn blackboard(_: &mut Rng, student: usize, name: &str) -> String {
    format!("Lab 1_{student}_attempt_2027-03-01-10-00-00_{name}")
}

fn plain(_: &mut Rng, student: usize, name: &str) -> String {
    format!("{student}/{name}")
}
