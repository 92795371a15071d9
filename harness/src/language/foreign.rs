//! Languages that are not built in, so that a program in one can be called what it is.

use crate::outcome::extension;

pub fn foreign_language(file: &str) -> Option<&'static str> {
    Some(match extension(file) {
        "asm" | "s" => "assembly language",
        "clj" => "Clojure",
        "cs" => "C#",
        "dart" => "Dart",
        "erl" => "Erlang",
        "ex" | "exs" => "Elixir",
        "f90" | "f95" => "Fortran",
        "fs" => "F#",
        "go" => "Go",
        "hs" => "Haskell",
        "jl" => "Julia",
        "kt" => "Kotlin",
        "lisp" => "Lisp",
        "lua" => "Lua",
        "m" => "MATLAB or Objective-C",
        "ml" => "OCaml",
        "pas" => "Pascal",
        "php" => "PHP",
        "pl" => "Perl or Prolog",
        "r" | "R" => "R",
        "rb" => "Ruby",
        "rkt" => "Racket",
        "scala" => "Scala",
        "scm" => "Scheme",
        "sh" => "a shell's language",
        "sql" => "SQL",
        "swift" => "Swift",
        "ts" => "TypeScript",
        "vb" => "Visual Basic",
        "zig" => "Zig",
        _ => return None,
    })
}
