//! Rules read the files that a program uses, and no others.

use super::Marked;
use crate::desk::Desk;

#[test]
fn helpers_and_headers_count_but_other_programs_do_not() {
    let question = "program = 'main'\ncase = [
        { name = 'wrong in a helper', forbid = ['qsort'] },
        { name = 'wrong in a header', forbid = ['while'] },
        { name = 'elsewhere', forbid = ['goto', 'for'] },
    ]";
    let desk = Desk::new()
        .file("suite/q.toml", question)
        .file(
            "work/main.c",
            "#include \"sort.h\"\nint main(void) { int spare = 0; order(&spare); }",
        )
        .file(
            "work/sort.h",
            "void order(int *);\nstatic void idle(void) { while (0); }",
        )
        .file(
            "work/sort.c",
            "#include <stdlib.h>\nvoid order(int *items) { qsort(items, 0, 4, 0); }",
        )
        .file("work/unused.c", "int spare(void) { for (;0;); }")
        .file("work/other.c", "int main(void) { end: goto end; }");
    Marked::of(&desk)
        .expect("wrong in a helper", "rule_broken", &["sort.c, line 2"])
        .expect_the_rest_to_pass();
}

#[test]
fn cpp_has_rules_too() {
    let question = "program = 'main'\ncase = [
        { name = 'wrong call', forbid = ['sort'] },
        { name = 'wrong type', forbid = ['vector'] },
        { name = 'wrong method', forbid = ['push_back'] },
        { name = 'wrong header', allow_imports = ['vector'] },
        { name = 'own names', forbid = ['size', 'lambda', 'try', 'recursion'] },
        { name = 'required', require = ['class', 'for', 'Pile', 'add'] },
    ]";
    let header = "#include <vector>\nclass Pile { std::vector<int> items; public:
        void add(int item); void add(int one, int two) { add(one); add(two); } int size() { return 0; } };";
    let members = "#include <algorithm>\n#include \"pile.hpp\"
        void Pile::add(int item) { items.push_back(item); std::sort(items.begin(), items.end()); }";
    let desk = Desk::new()
        .file("suite/q.toml", question)
        .file("work/main.cpp", "#include \"pile.hpp\"\nint main() { Pile pile; for (int n : {1}) pile.add(n); return pile.size(); }")
        .file("work/pile.hpp", header)
        .file("work/members.cpp", members);
    Marked::of(&desk)
        .expect("wrong call", "rule_broken", &["members.cpp, line 3"])
        .expect_the_rest_to_pass();
}
