//! Which files are compiled, and with what options.

use super::Marked;
use crate::desk::Desk;

const TWICE: &str = "#include \"twice.h\"\nint twice(int n) { return 2 * n; }";
const APP: &str =
    "#include <stdio.h>\n#include \"twice.h\"\nint main(void) { printf(\"%d\", twice(3)); }";

fn project(question: &str) -> Desk {
    Desk::new()
        .file("suite/q.toml", question)
        .file("work/include/twice.h", "int twice(int n);")
        .file("work/src/twice.c", TWICE)
        .file("work/src/app.c", APP)
}

#[test]
fn a_project_is_built_from_what_its_main_uses() {
    let desk = project(
        "case = [
            { name = 'unnamed', stdout = '6' },
            { name = 'target', program = 'calc', stdout = '6' },
            { name = 'library', program = 'twice', stdout = '6' },
            { name = 'wrong question', program = 'other', stdout = '6' },
        ]",
    )
    .file("work/Makefile", "calc: src/app.c src/twice.c")
    .file("work/src/twice copy.c", TWICE.replace("2 *", "3 *"))
    .file("work/src/broken.c", "int half(int n) { return n / }");
    Marked::of(&desk)
        .expect("wrong question", "missing_program", &[])
        .expect_the_rest_to_pass();
}

#[test]
fn an_error_in_a_file_that_is_used_is_named() {
    let desk = project("case = [{ name = 'a', stdout = '6' }]");
    desk.write("work/src/twice.c", "\nint twice(int n { return 2 * n; }");
    desk.expect("build_failed", &["src/twice.c, line 2"]);
    desk.write("work/src/twice.c", "int thrice(int n) { return 3 * n; }");
    desk.expect(
        "build_failed",
        &["src/app.c, line 3", "`twice` is used but never defined"],
    );
}

#[test]
fn old_habits_compile_unless_the_course_forbids_them() {
    let question = "case = [{ name = 'plain', stdout = '255' },
        { name = 'through run', program = 'main', run = ['sh', '-c', './main | cat'], stdout = '255' },
        { name = 'wrong', build_flags = ['-Wall', '-Werror'], stdout = '255' }]";
    let source = "#include <stdio.h>\nvoid main() { if (later()) return; printf(\"%d\\n\", 255); }\nlater() { return 0; }";
    Marked::file(question, "main.c", source)
        .expect("wrong", "build_failed", &["line 2"])
        .expect_the_rest_to_pass();
}

#[test]
fn void_main_keeps_the_status_that_it_gives_to_exit() {
    Desk::with_case(
        "exit = 3",
        "main.c",
        "#include <stdlib.h>\nvoid main(void) { exit(3); }",
    )
    .expect("passed", &[]);
}

#[test]
fn a_file_with_no_main_is_told_so() {
    Desk::with_case("stdout = '1'", "main.c", "int mian(void) { return 0; }")
        .expect("missing_program", &["int main(void)"]);
}

#[test]
fn the_error_is_not_taken_from_a_functions_name() {
    let source = "void print_error(void) {\n    missing++;\n}\nint main(void) { print_error(); }";
    Desk::with_case("stdout = '1'", "main.c", source)
        .expect("build_failed", &["line 2", "undeclared"]);
}

#[test]
fn what_was_handed_in_ready_built_is_made_again() {
    let makefile = "prog: main.o\n\tcc main.o -o prog\n";
    let source = |word| format!("#include <stdio.h>\nint main(void) {{ puts(\"{word}\"); }}");
    let desk = Desk::with_case(
        "build = ['make']\nrun = ['./prog']\nstdout = 'new'",
        "main.c",
        &source("old"),
    )
    .file("work/Makefile", makefile);
    let made = std::process::Command::new("make")
        .current_dir(desk.path("work"))
        .output();
    assert!(made.unwrap().status.success());
    desk.write("work/main.c", source("new"));
    desk.expect("passed", &[]);
}

#[test]
fn a_seed_overrules_srand_and_gives_the_same_numbers_everywhere() {
    let source = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>
        int main(void) { srand(time(NULL)); printf(\"%d\\n\", rand()); srand(9); printf(\"%d\\n\", rand()); }";
    let question = "case = [{ name = 'one', seed = 1, stdout = \"1804289383\\n846930886\" },
        { name = 'another', seed = 42, stdout = \"71876166\\n708592740\" }]";
    Marked::file(question, "main.c", source).expect_the_rest_to_pass();
    Desk::with_case(
        "seed = 1\nstdout = '1'",
        "main.c++",
        "#include <random>\nint main() { std::mt19937 dice; }",
    )
    .expect("error", &["std::mt19937"]);
}

#[test]
fn a_plain_inline_function_links_as_it_does_with_an_optimiser() {
    let source = "inline int twice(int n) { return 2 * n; }\nint main(void) { return twice(3); }";
    Desk::with_case("exit = 6", "main.c", source).expect("passed", &[]);
}
