//! Finding and building programs.

use predicates::str::contains;

use crate::desk::Desk;

const PRINTS_ONE: &str = "stdout = '1'";

#[test]
fn the_shallowest_program_is_found_in_any_letter_case() {
    Desk::with_case(PRINTS_ONE, "Main.PY", "print(1)")
        .file("work/old/main.py", "print(2)")
        .expect("passed", &[]);
    Desk::with_case(PRINTS_ONE, "a/main.py", "")
        .file("work/b/main.py", "")
        .expect("missing_program", &["a/main.py", "b/main.py"]);
}

#[test]
fn a_missing_program_names_what_is_there() {
    Desk::with_case(PRINTS_ONE, "mian.py", "").expect("missing_program", &["mian.py"]);
    Desk::with_case(PRINTS_ONE, "main.py.txt", "").expect("missing_program", &["main.py.txt"]);
    Desk::with_case("language = 'python'\nstdout = '1'", "main.c", "")
        .expect("missing_program", &["only Python"]);
}

#[test]
fn a_program_runs_in_its_own_folder() {
    let desk = Desk::with_case(
        "stdout = 'ab'\nfiles = { b = 'b' }",
        "src/main.py",
        "print(open('a').read() + open('b').read())",
    );
    desk.file("work/src/a", "a")
        .file("work/notes.txt", "")
        .expect("passed", &[]);
}

#[test]
fn a_zip_of_data_is_left_for_the_program() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file("numbers.csv", zip::write::SimpleFileOptions::default())
        .unwrap();
    let desk = Desk::with_case(
        PRINTS_ONE,
        "main.py",
        "import zipfile; print(len(zipfile.ZipFile('data.zip').namelist()))",
    );
    desk.file("work/data.zip", zip.finish().unwrap().into_inner())
        .expect("passed", &[]);
}

#[test]
fn java_finds_its_main_class_however_it_was_saved() {
    let start = "\u{feff}package week; public class Start { static final long BIG = 1L << 40;
        public static void main(String[] a) { System.out.printf(\"café %.1f%n\", Main.half()); } }";
    Desk::with_case(
        "stdout = 'café 0.5'",
        "src/week/main.java",
        "package week; public class Main { static double half() { return 0.5; } }",
    )
    .file("work/src/week/Start.java", start)
    .file("work/src/module-info.java", "module week {}")
    .expect("passed", &[]);
}

#[test]
fn java_faults_name_their_line() {
    let crash =
        "public class Main {\npublic static void main(String[] a) {\nInteger.parseInt(\"x\"); } }";
    Desk::with_case(PRINTS_ONE, "Main.java", crash)
        .expect("crashed", &["Main.java, line 3", "NumberFormatException"]);
    Desk::with_case(PRINTS_ONE, "Main.java", "class Main {\nint x = 1 }")
        .expect("build_failed", &["Main.java, line 2"]);
}

#[test]
fn a_missing_toolchain_is_our_error() {
    let desk = Desk::with_case(PRINTS_ONE, "Main.java", "class Main {}").env("PATH", "");
    desk.expect("error", &["Install a JDK"]);
    desk.turnmark(&["run", "suite", "work"]).assert().code(2);
    desk.turnmark(&["doctor"])
        .assert()
        .stdout(contains("Install a JDK"));
}

#[cfg(unix)]
mod compiled {
    use super::*;

    #[test]
    fn c_links_its_companions_but_not_other_programs() {
        Desk::with_case(
            PRINTS_ONE,
            "main.c",
            "#include <stdio.h>\nint one(void);\nint main(void) { printf(\"%d\", one()); }",
        )
        .file(
            "work/one.c",
            "#include <math.h>\nint one(void) { volatile double x = 1; return sqrt(x); }",
        )
        .file("work/other.c", "int main(void) { this does not compile }")
        .expect("passed", &[]);
    }

    #[test]
    fn a_segmentation_fault_names_its_line_even_after_the_right_output() {
        let source = "#include <stdio.h>\nint main(void) { puts(\"1\"); fflush(stdout);\nint *p = 0; return *p; }";
        Desk::with_case("stdout = '1'\nexit = 'any'", "main.c", source)
            .expect("crashed", &["segmentation", "main.c, line 3"]);
    }

    #[test]
    fn a_crash_names_its_line_in_whichever_job_it_runs() {
        let cases: String = (0..6)
            .map(|number| format!("[[case]]\nname = '{number}'\nstdout = '1'\n"))
            .collect();
        let desk = Desk::new()
            .file("suite/q.toml", cases)
            .file("work/main.c", "int main(void) {\nreturn *(int *)0; }");
        for case in desk.result(&["--jobs=3"])["questions"][0]["cases"]
            .as_array()
            .unwrap()
        {
            assert!(
                case["message"].as_str().unwrap().contains("main.c, line 2"),
                "{case:#}"
            );
        }
    }

    #[test]
    fn an_unset_variable_never_passes_by_luck() {
        for (kind, format) in [
            ("int", "%d"),
            ("long", "%ld"),
            ("float", "%.0f"),
            ("double", "%g"),
        ] {
            let source = format!(
                "#include <stdio.h>\nint main(void) {{ {kind} sum; printf(\"{format}\", sum + 1); }}"
            );
            Desk::with_case(PRINTS_ONE, "main.c", &source)
                .expect("wrong_output", &["never given a value"]);
        }
    }

    #[test]
    fn an_older_compiler_still_builds() {
        let script = "#!/bin/sh\nfor word; do case $word in -ftrivial*) echo \"cc: error: unrecognized $word\"; exit 1; esac; done
exec /usr/bin/cc \"$@\"";
        let desk = Desk::with_case(
            PRINTS_ONE,
            "main.c",
            "#include <stdio.h>\nint main(void) { puts(\"1\"); }",
        );
        desk.write("old/bin/cc", script);
        std::fs::set_permissions(
            desk.path("old/bin/cc"),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
        let path = format!("{}:/usr/bin:/bin", desk.path("old/bin").display());
        desk.env("PATH", &path).expect("passed", &[]);
    }

    #[test]
    fn a_missing_semicolon_is_looked_for_in_the_line_above() {
        Desk::with_case(
            PRINTS_ONE,
            "main.c",
            "int main(void) { int n = 1\nreturn n; }",
        )
        .expect("build_failed", &["line 2", "the line above"]);
    }

    #[test]
    fn a_failed_assertion_names_its_line() {
        Desk::with_case(
            PRINTS_ONE,
            "main.c",
            "#include <assert.h>\nint main(void) { assert(0); }",
        )
        .expect("crashed", &["main.c, line 2"]);
    }

    #[test]
    fn cpp_and_rust_faults_are_explained() {
        let cpp = "#include <vector>\nint main() { return std::vector<int>().at(0); }";
        Desk::with_case(PRINTS_ONE, "main.cpp", cpp).expect("crashed", &["out_of_range"]);
        Desk::with_case(PRINTS_ONE, "main.rs", "fn main() {\nNone::<u8>.unwrap(); }")
            .expect("crashed", &["main.rs, line 2"]);
        Desk::with_case(PRINTS_ONE, "main.rs", "fn main() {\nlet x: u8 = \"\"; }")
            .expect("build_failed", &["main.rs, line 2"]);
    }

    #[test]
    fn a_broken_compiler_is_our_error() {
        let desk = Desk::with_case(PRINTS_ONE, "main.c", "int main(void) {}")
            .file("bin/cc", "#!/bin/sh\necho no cc1; exit 1");
        std::fs::set_permissions(
            desk.path("bin/cc"),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
        let path = desk.path("bin").display().to_string();
        desk.env("PATH", &path)
            .expect("error", &["C does not work on this machine"]);
    }

    #[test]
    fn a_build_failure_is_told_once() {
        let desk = Desk::with_case(
            "stdout = '1'\n[[case]]\nname = 'second'\nstdout = '2'",
            "main.c",
            "int main(void) { return 0 }",
        );
        desk.turnmark(&["run", "suite", "work"])
            .assert()
            .code(1)
            .stdout(contains("The first error").count(1));
    }

    #[test]
    fn any_language_joins_through_build_and_run() {
        let source = "#include <stdio.h>\nint main(void) { puts(WORD); }";
        let build = "stdout = '1'\nbuild = ['cc', '-DWORD=\"1\"', 'main.c', '-o', 'main']\n";
        Desk::with_case(&format!("{build}run = ['./main']"), "main.c", source)
            .expect("passed", &[]);
        Desk::with_case(build, "main.c", source).expect("passed", &[]);
        Desk::with_case(
            "stdout = '1'\nrun = ['./go.sh']",
            "go.sh",
            "#!/usr/bin/env sh\necho 1",
        )
        .expect("passed", &[]);
        Desk::with_case("stdout = '1'\nrun = ['./gone']", "go.sh", "")
            .expect("missing_program", &["./gone"]);
        Desk::with_case("stdout = '1'\nrun = ['no-such-interpreter']", "go.sh", "")
            .expect("error", &["Install"]);
    }

    #[test]
    fn a_command_beats_the_suite_and_may_lie_outside_the_submission() {
        let desk =
            Desk::with_case(PRINTS_ONE, "main.py", "print(2)").file("elsewhere/one.py", "print(1)");
        desk.turnmark(&["run", "suite", "work", "--", "python3", "elsewhere/one.py"])
            .assert()
            .success();
    }

    #[test]
    fn doctor_tries_every_language() {
        let found =
            predicates::str::is_match("(?s)✓ Python.*✓ Java.*✓ C:.*✓ C\\+\\+.*✓ Rust").unwrap();
        Desk::new()
            .turnmark(&["doctor"])
            .assert()
            .success()
            .stdout(found);
    }
}
