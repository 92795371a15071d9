//! Steps in C.

use super::Marked;

const LIBRARY: &str = r#"#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef struct { int x; float y; } Point;
struct node { char name[4]; struct node *next; };
int calls; char grade = 'F'; int table[2][2];
static int twice(int n) { calls++; return 2 * n; }
bool is_vowel(char c) { return strchr("aeiou", c); }
char *shout(char *text) { for (char *c = text; *c; c++) *c -= 32; return text; }
double mean(const double items[], int n) { return n ? items[0] / n + mean(items + 1, n - 1) * (n - 1) / n : 0; }
int corner(int rows, int columns, int grid[rows][columns]) { return grid[rows - 1][columns - 1]; }
size_t longest(char **words) { return strlen(words[1]); }
Point moved(Point point) { point.x++; return point; }
void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }
struct node *push(struct node *next, const char *name) {
    struct node *node = malloc(sizeof *node); strcpy(node->name, name); node->next = next; return node; }
void write(int n) { printf("%d\n", n); }
int ask(void) { int n; printf("Number: "); scanf("%d", &n); return n; }
int first(int *items) {
    return items[0]; }
int promised(void);
int main(void) { calls = 7; puts("main"); }
"#;

#[test]
fn values_of_every_kind_go_in_and_come_out() {
    let question = r#"program = "lib"
[[case]]
name = "calls"
steps = [
  { call = "twice", args = [21], returns = 42, type = "int" },
  { call = "is_vowel", args = ["e"], returns = true },
  { call = "shout", args = ["a"], returns = "A" },
  { call = "mean", args = [[1, 2], 2], returns = 1.5 },
  { call = "mean", args = [[], 0], returns = 0 },
  { call = "corner", args = [2, 2, [[1, 2], [3, 4]]], returns = 4 },
  { call = "longest", args = [["a", "abc"]], returns = 3 },
  { call = "moved", args = [{ x = 1, y = 0.1 }], returns = { x = 2, y = 0.1 }, type = "Point" },
  { call = "write", args = [5], stdout = "5" },
  { get = "calls", returns = 1 },
  { set = "grade", value = "B" },
  { get = "grade", returns = "B" },
  { set = "table", value = [[1, 2], [3, 4]] },
  { get = "table", returns = [[1, 2], [3, 4]], type = "int[2][2]" },
]
[[case]]
name = "code"
steps = [
  { do = "int xs[] = {2, 1}; swap(xs, xs + 1); // in place" },
  { eval = "xs", returns = [1, 2] },
  { do = "int down(const void *a, const void *b) { return *(int *) b - *(int *) a; }\nqsort(xs, 2, sizeof *xs, down);" },
  { eval = "xs[0] + fabs(-0.5)", shows = "2.5" },
  { do = 'struct node *list = push(push(NULL, "b"), "a");' },
  { eval = "list->next->next", shows = "NULL" },
  { eval = "list->next->name", returns = "b" },
  { do = "list->next->next = list; static int huge[3000000];" },
  { eval = "list" },
  { eval = "huge" },
  { eval = "-1ULL", shows = "18446744073709551615" },
]
[[case]]
name = "after main"
main = true
stdout = "main"
steps = [{ get = "calls", returns = 7 }]
[[case]]
name = "dialogue"
dialogue = "Number: <<4>>\n"
steps = [{ call = "ask", returns = 4, stdout = "Number:" }]
"#;
    Marked::file(question, "lib.c", LIBRARY).expect_the_rest_to_pass();
}

#[test]
fn a_step_that_cannot_be_done_costs_only_its_case() {
    let question = r#"program = "lib"
case = [
  { name = "right", steps = [{ call = "twice", args = [1], returns = 2 }] },
  { name = "wrong name", steps = [{ call = "twise", args = [1], returns = 2 }] },
  { name = "wrong, the library's", steps = [{ call = "abs", args = [-1], returns = 1 }] },
  { name = "wrong count", steps = [{ call = "twice", args = [1, 2], returns = 2 }] },
  { name = "wrong code", steps = [{ do = "int n = 1;" }, { eval = "is_vowl(n)", returns = 2 }] },
  { name = "wrong field", steps = [{ do = "Point p = {0};" }, { eval = "p.z", returns = 2 }] },
  { name = "wrong promise", steps = [{ eval = "promised()", returns = 2 }] },
  { name = "wrong pointer", steps = [{ do = "int n = 1;" }, { eval = "first(NULL)", returns = 2 }] },
  { name = "wrong text", steps = [{ do = "write(1);" }, { call = "write", args = [2], stdout = "3" }] },
  { name = "wrong circle", steps = [{ do = 'struct node n = {"a", &n};' }, { eval = "n", returns = 1 }] },
  { name = "wrong exit", steps = [{ do = "exit(0);" }] },
]"#;
    let marked = Marked::file(question, "lib.c", LIBRARY);
    marked
        .expect(
            "wrong name",
            "wrong_value",
            &["no function named `twise`", "`twice`"],
        )
        .expect(
            "wrong, the library's",
            "wrong_value",
            &["no function named `abs`"],
        )
        .expect("wrong count", "wrong_value", &["`twice(int n)`"])
        .expect(
            "wrong code",
            "build_failed",
            &["nothing called `is_vowl`", "`is_vowel`"],
        )
        .expect("wrong field", "build_failed", &["nothing called `z`"])
        .expect("wrong promise", "build_failed", &["never defines it"])
        .expect(
            "wrong pointer",
            "crashed",
            &["lib.c, line 21", "`items` is `NULL`"],
        )
        .expect("wrong text", "wrong_output", &["lib.c, line 18"])
        .expect("wrong circle", "wrong_value", &[])
        .expect("wrong exit", "wrong_value", &["ended during"])
        .expect_the_rest_to_pass();
    assert_eq!(marked.variables("wrong text"), ["n = 2"]);
    assert!(
        marked
            .0
            .iter()
            .all(|case| !case.to_string().contains("turnmark"))
    );
    assert!(
        marked
            .case("wrong pointer")
            .to_string()
            .contains("first(NULL);")
    );
}

#[test]
fn the_courses_warnings_apply_to_the_students_code_alone() {
    let question = "build_flags = ['-std=c89', '-pedantic', '-Wall', '-Werror']
        case = [{ name = 'a', steps = [{ do = 'int unused;' }, { call = 'one', returns = 1 }] }]";
    Marked::file(question, "lib.c", "int one(void) { return 1; }\n").expect_the_rest_to_pass();
    Marked::file(
        question,
        "lib.c",
        "int one(void) {\nint spare; return 1; }\n",
    )
    .expect("a", "build_failed", &["lib.c, line 2"]);
}

#[test]
fn an_operator_that_is_only_declared_is_named_without_our_own_code() {
    let source = "struct Box { bool operator==(const Box &) const; };";
    let case = "steps = [{ do = 'Box a, b;' }, { eval = 'a == b', returns = true }]";
    crate::desk::Desk::with_case(case, "main.cpp", source).expect(
        "build_failed",
        &["declares `operator==` but never defines it"],
    );
}
