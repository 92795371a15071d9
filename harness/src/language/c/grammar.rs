//! The facts in a C file.

use tree_sitter::Node;

use crate::outcome::{Construct, ImportVerb};
use crate::rules::facts::Binding;
use crate::rules::reader::{Descend, Reader, read};
use crate::rules::{Grammar, Reach, is_imported_receiver};

pub static GRAMMAR: Grammar = Grammar {
    syntax: || tree_sitter_c::LANGUAGE.into(),
    visit,
    keywords: &[
        Construct::For,
        Construct::While,
        Construct::If,
        Construct::Break,
        Construct::Continue,
        Construct::Goto,
        Construct::Switch,
    ],
    shapes: &[],
    import_verb: ImportVerb::Include,
    is_free_import: |_, _| false,
    library_roots: &[],
    reach: Reach::AllFunctions,
    is_foreign_receiver: is_imported_receiver,
    nothing: ";",
    conditions: ["(1)", "(0)"],
};

fn visit(reader: &mut Reader, node: Node) -> Descend {
    // The parser leaves a macro's body as plain text.
    if node.kind() == "preproc_arg"
        && matches!(reader.role(1).0, "preproc_def" | "preproc_function_def")
    {
        let (body, start) = (format!("{};", reader.text(node)), reader.position(node));
        read(reader.facts, &body, start, visit_code);
    }
    visit_code(reader, node)
}

fn visit_code(reader: &mut Reader, node: Node) -> Descend {
    let (parent, field) = reader.role(1);
    let condition = || {
        reader
            .above(1)
            .and_then(|block| reader.name_of(block, "condition"))
    };
    if parent == "preproc_if" && field != "alternative" && condition().as_deref() == Some("0") {
        return false;
    }
    match node.kind() {
        "preproc_include" => include(reader, node),
        "function_definition" => {
            let inner = |node: &Node<'_>| node.kind() == "function_declarator";
            let mut declarators =
                std::iter::successors(Some(node), |node| node.child_by_field_name("declarator"));
            if let Some(name) = declarators
                .find(inner)
                .and_then(|found| reader.name_of(found, "declarator"))
            {
                reader.enter_function(name, None);
            }
        }
        "identifier" => {
            reader.keyword(node);
            match (parent, field) {
                // A prototype neither defines a function nor uses it.
                ("function_declarator", _) => {}
                ("preproc_def" | "preproc_function_def", "name") => {
                    reader.bind(reader.name(node), Binding::Callable)
                }
                (_, "declarator") | ("preproc_params", _) | ("enumerator", "name") => {
                    reader.bind(reader.name(node), Binding::Variable);
                }
                _ => reader.note_use(node, None, None),
            }
        }
        _ => reader.keyword(node),
    }
    true
}

fn include(reader: &mut Reader, directive: Node) {
    let Some(written) = reader.name_of(directive, "path") else {
        return;
    };
    let header = written.trim_matches(['<', '>', '"']);
    let stem = header
        .rsplit('/')
        .next()
        .and_then(|file| file.split('.').next())
        .unwrap_or_default();
    if !(written.starts_with('"') && reader.facts.is_own(stem)) {
        reader.import(
            (header != written).then(|| header.into()),
            header.into(),
            directive,
        );
    }
}
