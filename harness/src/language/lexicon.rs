//! Just enough of each language's spelling to colour its code for a reader. No mark depends on it.

use serde::Serialize;

use super::registry::LANGUAGES;

#[derive(Serialize)]
pub struct Lexicon {
    /// With spaces between them.
    keywords: &'static str,
    line_comment: &'static str,
    block_comment: Option<[&'static str; 2]>,
    /// Those that may hold several lines.
    long_quotes: &'static [&'static str],
    quotes: &'static [&'static str],
}

const BRACES: Lexicon = Lexicon {
    keywords: "",
    line_comment: "//",
    block_comment: Some(["/*", "*/"]),
    long_quotes: &[],
    quotes: &["\"", "'"],
};

/// `None` for a file that is not code in a built-in language.
pub fn lexicon(file: &str) -> Option<Lexicon> {
    let language = LANGUAGES
        .iter()
        .find(|language| language.facts().is_code(file))?;
    Some(match language.facts().key {
        "python" => Lexicon {
            keywords: "False None True and as assert async await break class continue def del \
                elif else except finally for from global if import in is lambda nonlocal not or \
                pass raise return try while with yield",
            line_comment: "#",
            block_comment: None,
            long_quotes: &["\"\"\"", "'''"],
            quotes: &["\"", "'"],
        },
        "java" => Lexicon {
            keywords: "abstract assert boolean break byte case catch char class continue default \
                do double else enum extends false final finally float for if implements import \
                instanceof int interface long new null package private protected public record \
                return short static super switch this throw throws true try var void while",
            long_quotes: &["\"\"\""],
            ..BRACES
        },
        "javascript" => Lexicon {
            keywords: "async await break case catch class const continue default delete do else \
                export extends false finally for function if import in instanceof let new null \
                of return static super switch this throw true try typeof undefined var while yield",
            long_quotes: &["`"],
            ..BRACES
        },
        "rust" => Lexicon {
            keywords: "as break const continue dyn else enum false fn for if impl in let loop \
                match mod move mut pub ref return self static struct trait true type unsafe use \
                where while",
            long_quotes: &["\""],
            // A single quote also starts a lifetime.
            quotes: &[],
            ..BRACES
        },
        // C and C++ share their headers.
        _ => Lexicon {
            keywords: "#define #else #endif #if #ifdef #ifndef #include NULL auto bool break case \
                catch char class const continue default delete do double else enum extern false \
                float for goto if int long namespace new nullptr private protected public return \
                short signed sizeof static struct switch template this throw true try typedef \
                typename union unsigned using virtual void while",
            ..BRACES
        },
    })
}
