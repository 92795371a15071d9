//! `memcheck`.

use super::Marked;
use crate::desk::Desk;

const FAULTS: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char *kept;
int main(int count, char **words) {
    int numbers[3] = {0}, i = count + 1;
    char *text = malloc(4);
    switch (*words[1]) {
    case 'l': text = malloc(20); break;
    case 'o': strcpy(text, "four"); break;
    case 'a': numbers[i] = 1; break;
    case 'u': free(text); return *text;
    case 'd': free(text); break;
    case 'k': kept = malloc(9); break;
    case 'n': free(text); return *kept;
    }
    free(text);
    puts("ok");
}"#;

#[test]
fn each_fault_names_its_line() {
    let names = [
        "right", "leak", "overrun", "array", "use", "double", "kept", "null",
    ];
    let cases =
        names.map(|name| format!("{{ name = '{name}', args = ['{name}'], stdout = 'ok' }}"));
    let question = format!("memcheck = true\ncase = [{}]", cases.join(", "));
    let marked = Marked::file(&question, "main.c", FAULTS);
    marked
        .expect("right", "passed", &[])
        .expect("kept", "passed", &[])
        .expect("leak", "memory_error", &["4 bytes", "main.c, line 7"])
        .expect(
            "overrun",
            "memory_error",
            &["line 10", "allocated at line 7", "`strcpy`"],
        )
        .expect("array", "memory_error", &["line 11", "`numbers`"])
        .expect("use", "memory_error", &["line 12", "already freed"])
        .expect(
            "double",
            "memory_error",
            &["line 17", "first freed at line 13"],
        )
        .expect("null", "crashed", &["line 15", "`kept` is `NULL`"]);
    assert_eq!(marked.variables("array"), ["i = 3"]);
}

#[test]
fn steps_leak_only_what_the_student_loses() {
    let source = "#include <stdlib.h>\n#include <string.h>
        struct box { char *label; };
        char *copy(const char *text) { return strdup(text); }
        struct box *make(void) { struct box *box = malloc(sizeof *box);
            box->label = copy(\"abc\"); return box; }
        void drop(struct box *box) { free(box); }";
    let question = "memcheck = true\ncase = [
        { name = 'returned', steps = [{ call = 'copy', args = ['a'], returns = 'a' }] },
        { name = 'wrong', steps = [{ do = 'drop(make());' }] },
    ]";
    Marked::file(question, "box.c", source)
        .expect("wrong", "memory_error", &["4 bytes", "box.c, line 4"])
        .expect_the_rest_to_pass();
}

#[test]
fn it_is_never_skipped_in_silence() {
    let question = "memcheck = true\nbuild = ['cc', 'main.c', '-o', 'main']\ncase = [
        { name = 'built', program = 'main', args = ['leak'], stdout = 'ok' },
        { name = 'commanded', run = ['./main', 'leak'], stdout = 'ok' },
    ]";
    let desk = Desk::new()
        .file("suite/q.toml", question)
        .file("work/main.c", FAULTS);
    Marked::of(&desk)
        .expect("built", "memory_error", &[])
        .expect("commanded", "error", &["leave `run` out"]);
}
