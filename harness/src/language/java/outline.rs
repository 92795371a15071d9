//! What a source file declares and mentions. It is read from words alone, so that it works on code that does not compile.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::{Match, Regex};

use crate::language::crash::regex;
use crate::outcome::stem;

const DECLARES: [&str; 4] = ["class", "interface", "enum", "record"];

#[derive(Default)]
pub struct Outline {
    pub file: String,
    /// Empty for the default package.
    pub package: String,
    /// The types at its top level.
    pub types: Vec<String>,
    pub public_type: Option<String>,
    pub inner_types: HashSet<String>,
    /// Each ends in a name or in `*`.
    pub imports: Vec<String>,
    /// Every word outside comments and literals.
    pub words: HashSet<String>,
    /// The string literals that could be a class's name, without a package.
    pub quoted: HashSet<String>,
    pub has_main: bool,
    /// From Java 25, methods may stand outside any class.
    pub is_compact: bool,
}

/// Words, literals and single signs, without comments.
pub fn tokens(source: &str) -> impl Iterator<Item = Match<'_>> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r#"//[^\r\n]*|/\*(?s:.*?)\*/|"""(?s:\\.|.)*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[0-9A-Za-z_$[:^ascii:]]+|[[:punct:]]"#,
        )
    });
    let is_comment = |text: &str| text.starts_with("//") || text.starts_with("/*");
    let all = TOKEN.find_iter(source);
    all.filter(move |token| !is_comment(token.as_str()))
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(|first: char| first.is_alphabetic() || first == '_' || first == '$')
}

impl Outline {
    pub fn read(file: &str, source: &str) -> Self {
        let tokens: Vec<&str> = tokens(source).map(|token| token.as_str()).collect();
        let mut outline = Self {
            file: file.to_owned(),
            ..Self::default()
        };
        let mut depth = 0_usize;
        let mut is_public = false;
        for (index, &token) in tokens.iter().enumerate() {
            let before = tokens[..index].last().copied().unwrap_or_default();
            let after = &tokens[index + 1..];
            match token {
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                "package" if depth == 0 => outline.package = dotted(after),
                "import" if depth == 0 => outline.imports.push(dotted(after)),
                "public" if depth == 0 => is_public = true,
                "main" if before == "void" && after.first() == Some(&"(") => {
                    outline.has_main = true;
                    outline.is_compact |= depth == 0;
                }
                _ if before != "." => {
                    if let Some(name) = declared(token, after) {
                        outline.declare(name, depth, is_public);
                        is_public = false;
                    }
                }
                _ => {}
            }
            outline.mention(token);
        }
        if outline.is_compact {
            outline.inner_types.extend(outline.types.drain(..));
            outline.public_type = None;
        }
        // It is compact, or too broken to say. Either way it stands for the class that it is named for.
        if outline.types.is_empty() {
            outline.types.push(stem(file).to_owned());
        }
        outline
    }

    /// The name of one of its types, with the package.
    pub fn qualified(&self, name: &str) -> String {
        match self.package.as_str() {
            "" => name.to_owned(),
            package => format!("{package}.{name}"),
        }
    }

    /// The type that the file is named for, or else its public one, or else its first.
    pub fn chief_type(&self) -> &str {
        let mut types = self.types.iter();
        let named = types.find(|name| name.eq_ignore_ascii_case(stem(&self.file)));
        named
            .or(self.public_type.as_ref())
            .unwrap_or(&self.types[0])
    }

    pub fn imports_from(&self, start: &str) -> bool {
        self.imports.iter().any(|path| path.starts_with(start))
    }

    fn declare(&mut self, name: &str, depth: usize, is_public: bool) {
        if depth > 0 {
            self.inner_types.insert(name.to_owned());
            return;
        }
        self.types.push(name.to_owned());
        if is_public {
            self.public_type.get_or_insert_with(|| name.to_owned());
        }
    }

    fn mention(&mut self, token: &str) {
        if is_word(token) {
            self.words.insert(token.to_owned());
        } else if token.starts_with('"') && !token.contains(' ') {
            let last = token.trim_matches('"').rsplit('.').next();
            self.quoted.extend(last.map(str::to_owned));
        }
    }
}

/// The name of the type that `keyword` begins to declare, if it does.
fn declared<'a>(keyword: &str, after: &[&'a str]) -> Option<&'a str> {
    let [name, next, ..] = after else {
        return None;
    };
    // `record` can be an ordinary name too.
    let is_declaration =
        DECLARES.contains(&keyword) && (keyword != "record" || matches!(*next, "(" | "<"));
    (is_declaration && is_word(name)).then_some(name)
}

/// The dotted path with which `tokens` begin.
fn dotted(tokens: &[&str]) -> String {
    let tokens = tokens.strip_prefix(&["static"]).unwrap_or(tokens);
    let dots = tokens.iter().skip(1).step_by(2);
    let length = 2 * dots.take_while(|token| **token == ".").count() + 1;
    tokens[..length.min(tokens.len())].concat()
}
