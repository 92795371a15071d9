//! The line at which a failure showed, and the values there.

use super::Marked;
use crate::desk::Desk;

#[test]
fn every_way_of_printing_is_followed() {
    let source = r#"#include <stdio.h>
#include <unistd.h>
int main(void) {
    printf("%s\n", "a");
    puts("b");
    putchar('c');
    fputs("\nd\n", stdout);
    fwrite("e\n", 1, 2, stdout);
    fprintf(stderr, "not counted\n");
    fflush(stdout);
    write(1, "f\n", 2);
}"#;
    let desk = Desk::new().file("work/main.c", source);
    let lines = [("a", 4), ("b", 5), ("c", 6), ("d", 7), ("e", 8), ("f", 11)];
    for (letter, _) in lines {
        let expected = "a\nb\nc\nd\ne\nf\n".replace(letter, "x");
        desk.write(
            &format!("suite/{letter}.toml"),
            format!("case = [{{ name = '{letter}', stdout = {expected:?} }}]"),
        );
    }
    let marked = Marked::of(&desk);
    for (letter, line) in lines {
        marked.expect(
            letter,
            "wrong_output",
            &[&format!("printed at main.c, line {line}.")],
        );
    }
}

#[test]
fn a_line_shows_its_variables_of_every_kind() {
    let source = r#"#include <stdio.h>
#include <stdlib.h>
enum suit { CLUBS, HEARTS };
struct card { enum suit suit; char name[8]; struct card *next; };
double rate = 0.5;
static void show(struct card *hand, int grid[2][3], int n, const char *label) {
    int row[n];
    row[1] = -4;
    printf("%s %s %d %d %g %d\n", label, hand->next->name,
           grid[1][n - 1], row[1], rate, hand->suit);
}
int main(void) {
    struct card *last = malloc(sizeof *last), first = {HEARTS, "ace", last};
    *last = (struct card){CLUBS, "two", NULL};
    show(&first, (int[2][3]){{1, 2, 3}, {4, 5, 6}}, 3, "hand");
}"#;
    let question = "build_flags = ['-O2', '-std=c11']\ncase = [{ name = 'a', stdout = 'other' }]";
    let expected = [
        "label = \"hand\"",
        "hand->next->name = \"two\"",
        "grid[1][n - 1] = 6",
        "n = 3",
        "row[1] = -4",
        "rate = 0.5",
        "hand->suit = HEARTS",
    ];
    assert_eq!(
        Marked::file(question, "main.c", source).variables("a"),
        expected
    );
}

#[test]
fn a_dialogue_in_cpp_is_followed_through_cout() {
    let source = "#include <iostream>
int main() {
    std::ios::sync_with_stdio(false);
    int age;
    std::cout << \"Age: \";
    std::cin >> age;
    int next = age + 2;
    std::cout << next << std::endl;
}";
    let marked = Marked::file(
        "case = [{ name = 'a', dialogue = \"Age: <<20>>\\n21\" }]",
        "main.cpp",
        source,
    );
    marked.expect(
        "a",
        "wrong_output",
        &["main.cpp, line 8", "`next` is set at line 7"],
    );
    assert_eq!(marked.variables("a"), ["next = 22"]);
}

#[test]
fn a_sleeping_program_and_one_that_stops_short_are_placed() {
    let source = "#include <stdio.h>\n#include <unistd.h>\nint main(int count, char **words) {
        if (count > 1) sleep(5);
        for (int i = 1; i < 3; i++)
            printf(\"%d\\n\", i);
    }";
    let question =
        "case = [{ name = 'asleep', args = ['z'], limits = { wall = '300ms' }, stdout = '' },
        { name = 'short', stdout = \"1\\n2\\n3\" }]";
    Marked::file(question, "main.c", source)
        .expect("asleep", "timeout", &["main.c, line 4"])
        .expect(
            "short",
            "wrong_output",
            &["main.c, line 6", "`i < 3`, at line 5"],
        );
}

#[test]
fn the_suites_own_code_is_never_shown() {
    let main = "#include <stdio.h>\nint secret(int);\nint main(void) { int answer = 41; printf(\"%d\", secret(answer)); }";
    let desk = Desk::with_case(
        "support = ['main.c']\nstdout = '42'",
        "lib.c",
        "int secret(int n) { return n; }",
    )
    .file("suite/main.c", main);
    let case = Marked::of(&desk).case("only").to_string();
    assert!(
        case.contains("wrong_output") && !case.contains("main.c"),
        "{case}"
    );
}
