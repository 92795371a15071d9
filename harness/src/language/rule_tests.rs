//! Each rule, in each language, on code that breaks it and on code that only seems to.

use crate::outcome::{Failure, Location};
use crate::rules::{Rules, Source, check};

const PYTHON: &str = "file.py";
const JAVA: &str = "file.java";
const C: &str = "file.c";

fn run(file: &str, source: &str, rules: &Rules) -> Option<Box<Failure>> {
    let source = match file {
        JAVA if !source.contains("class ") => format!("class A {{ {source} }}"),
        _ => source.into(),
    };
    run_all(&[Source::new(file, &source)], rules)
}

fn run_all(sources: &[Source], rules: &Rules) -> Option<Box<Failure>> {
    let grammar = super::of(&sources[0].file)
        .unwrap()
        .facts()
        .grammar
        .unwrap();
    check(grammar, sources, &["name".into(), "java".into()], rules).err()
}

/// Rows of a name, a source that uses it, and one that does not.
#[track_caller]
fn forbids(grammar: &str, rows: &[(&str, &str, &str)]) {
    for &(name, guilty, innocent) in rows {
        let rules = Rules {
            forbid: vec![name.into()],
            ..Rules::default()
        };
        assert!(
            run(grammar, guilty, &rules).is_some(),
            "{name} is in {guilty:?}"
        );
        assert_eq!(
            run(grammar, innocent, &rules),
            None,
            "{name} is not in {innocent:?}"
        );
    }
}

#[test]
fn python_constructs() {
    let rows = [
        (
            "for",
            "print(f'{[x for x in y]}')",
            "# for x in y\nprint('for x in y', f'for {x}')",
        ),
        (
            "for",
            "def f(:\n  for x in y print(x",
            "def f(:\n  # for\n  print('for'",
        ),
        ("in", "a not in b", "for a in b: [c for c in a]"),
        ("in", "if a in b: pass", "inside = 1"),
        (
            "if",
            "a = 1 if b else 2",
            "if __name__ == '__main__':\n  pass",
        ),
        ("lambda", "f = lambda: 1", "lambda_ = 1"),
        ("global", "def f():\n  global a", "globals()"),
        ("comprehension", "sum(x for x in y)", "for x in y: pass"),
        ("switch", "match a:\n  case 1: pass", "match = switch = 1"),
        (
            "recursion",
            "def a(): b()\ndef b(): a()",
            "def a(): b(); b()\ndef b(): pass\na()",
        ),
        (
            "recursion",
            "class A:\n  def f(self): self.f()",
            "class A:\n  def pop(self): self.items.pop(); pop()",
        ),
    ];
    forbids(PYTHON, &rows);
}

#[test]
fn python_functions() {
    let rows = [
        (
            "sorted",
            "order = sorted",
            "def sorted(a): pass\nsorted([])",
        ),
        ("sorted", "ｓorted(a)", "f(sorted=True)"),
        ("sum", "sum = sum(a)", "sum = 0\nsum += 1\nprint(sum)"),
        (
            "max",
            "def f(max): pass\ndef g(a): return max(a)",
            "def f(max): return max",
        ),
        (
            "sort",
            "def sort(a): a.sort()",
            "class A:\n  def sort(self): pass\nA().sort()",
        ),
        (
            "count",
            "'a'.count('b')",
            "self.count = 0\nprint(self.count)",
        ),
        ("list", "list('ab')", "def f(a: list) -> list[int]: pass"),
        (
            "math.sqrt",
            "from math import sqrt as root\nroot(2)",
            "import cmath\ncmath.sqrt(2)",
        ),
        ("math.sqrt", "from math import *\nsqrt(2)", "sqrt(2)"),
    ];
    forbids(PYTHON, &rows);
}

#[test]
fn java_and_c() {
    let java = [
        (
            "for",
            "void f() { for (int a : b) {} }",
            "/* for */ String s = \"for (;;)\";",
        ),
        (
            "while",
            "void f() { do {} while (a); }",
            "void f() { for (;;) {} }",
        ),
        (
            "lambda",
            "Runnable r = () -> {};",
            "double lambda; Object in = System.in;",
        ),
        (
            "Math.max",
            "int max(int a) { return Math.max(a, 0); }",
            "int max(int a) { return max(a); }",
        ),
        (
            "Math.max",
            "import static java.lang.Math.*; class A { int a = max(1, 2); }",
            "int max = 1, b = max;",
        ),
        (
            "sort",
            "void sort(List<A> a) { a.sort(null); }",
            "void sort(A a) { a.sort(a); sort(a); }",
        ),
        ("sort", "Object o = Arrays::sort;", "int sort;"),
        (
            "ArrayList",
            "Object o = new ArrayList<>();",
            "class ArrayList { Object o = new ArrayList(); }",
        ),
        (
            "recursion",
            "A next; int size() { return next.size(); }",
            "List<A> a; int size() { return a.size(); }",
        ),
        (
            "recursion",
            "int f(int n) { return f(n - 1); }",
            "int f() { return f(1); } int f(int n) { return n; }",
        ),
    ];
    forbids(JAVA, &java);
    let c = [
        (
            "for",
            "#define LOOP(n) for (int i = 0; i < n; i++)\n",
            "#define A \"for\" // for\n#if 0\nfor(;;);\n#endif\n",
        ),
        (
            "goto",
            "void f() { a: goto a; }",
            "int class, try; /* goto */",
        ),
        (
            "strlen",
            "int strlen(char *); int f() { return strlen(\"\"); }",
            "int strlen() {} int f() { strlen(); }",
        ),
        (
            "recursion",
            "char *f(int n) { return f(n); }",
            "int g(); int f() { return g(); }",
        ),
    ];
    forbids(C, &c);
}

#[test]
fn imports() {
    let allowed = ["math", "os.path", "java.util.Scanner", "stdio.h"].map(String::from);
    let refuses = |grammar, source: &str| {
        run(
            grammar,
            source,
            &Rules {
                allow_imports: Some(allowed.to_vec()),
                ..Rules::default()
            },
        )
    };
    let python = [
        "import math, sys",
        "import mathx",
        "from os import *",
        "__import__('sys')",
        "__import__(a)",
    ];
    let more = [
        "def f():\n  import a.b as math",
        "importlib.import_module('re')",
        "def f(:\nimport sys\n",
    ];
    for source in python.into_iter().chain(more) {
        assert!(refuses(PYTHON, source).is_some(), "{source}");
    }
    let fine = "from __future__ import annotations\nimport math as m, name\nfrom os import path\nfrom . import a\n";
    assert_eq!(
        refuses(PYTHON, &format!("{fine}__import__('math')\n'import sys'")),
        None
    );
    assert!(refuses(JAVA, "import java.util.*; class A {}").is_some());
    assert!(refuses(JAVA, "Object o = new java.io.File(\"\");").is_some());
    let fine = "package a.b; import a.b.C; import java.lang.Math; class A { java.util.Scanner s; }";
    assert_eq!(refuses(JAVA, fine), None);
    assert!(refuses(C, "#include \"string.h\"\n").is_some());
    assert_eq!(
        refuses(C, "#include <stdio.h>\n#include \"name.h\"\n"),
        None
    );
}

#[test]
fn any_file_meets_a_requirement() {
    let files = [
        "def area(): pass",
        "if ('__main__' == __name__):\n  print(1)",
    ]
    .map(|code| Source::new(PYTHON, code));
    let lacks = |name: &str| {
        run_all(
            &files,
            &Rules {
                require: vec![name.into()],
                ..Rules::default()
            },
        )
        .is_some()
    };
    assert_eq!(
        ["area", "print", "main_guard", "goto"].map(lacks),
        [false; 4]
    );
    assert_eq!(["input", "class", "recursion", "if"].map(lacks), [true; 4]);
}

#[test]
fn points_at_the_earliest_line_as_it_was_saved() {
    let rules = Rules {
        forbid: vec!["for".into(), "while".into()],
        ..Rules::default()
    };
    let failure = run(
        PYTHON,
        "\u{FEFF}a = 1\r\nwhile a:\r\n  for b in c: pass\r\n",
        &rules,
    )
    .unwrap();
    assert_eq!(
        failure.evidence.location,
        Some(Location {
            file: PYTHON.into(),
            cell: None,
            line: 2,
            source: "while a:".into()
        })
    );
}

#[test]
fn deep_nesting_hides_nothing() {
    let source = format!("a = {}sorted(b){}", "[".repeat(20_000), "]".repeat(20_000));
    assert!(
        run(
            PYTHON,
            &source,
            &Rules {
                forbid: vec!["sorted".into()],
                ..Rules::default()
            }
        )
        .is_some()
    );
}

#[test]
fn reserved_words_and_operators_are_judged() {
    forbids(
        JAVA,
        &[
            (
                "instanceof",
                "boolean f(Object o) { return o instanceof A; }",
                "String s = \"instanceof\";",
            ),
            (
                "extends",
                "class B extends A {}",
                "class B { /* extends */ }",
            ),
            ("double", "double d;", "float doubled;"),
        ],
    );
    forbids(
        PYTHON,
        &[
            ("del", "del a[0]", "delay = 1"),
            ("**", "a = b ** 2", "a = b * 2"),
            ("assert", "assert a", "# assert"),
        ],
    );
    forbids(
        C,
        &[
            ("sizeof", "int n = sizeof(int);", "int size;"),
            ("struct", "struct a { int b; };", "int structure;"),
        ],
    );
    let rules = Rules {
        require: vec!["extends".into()],
        ..Rules::default()
    };
    assert!(run(JAVA, "class B extends A {}", &rules).is_none());
    assert!(run(JAVA, "class B {}", &rules).is_some());
}
