//! The facts in a Java file.

use tree_sitter::Node;

use crate::outcome::{Construct, ImportVerb};
use crate::rules::reader::{Descend, Reader, parts};
use crate::rules::{Grammar, Reach};

pub static GRAMMAR: Grammar = Grammar {
    syntax: || tree_sitter_java::LANGUAGE.into(),
    visit,
    keywords: &[
        Construct::For,
        Construct::While,
        Construct::If,
        Construct::Class,
        Construct::Try,
        Construct::Break,
        Construct::Continue,
        Construct::Switch,
    ],
    shapes: &[Construct::Lambda],
    import_verb: ImportVerb::Import,
    is_free_import: |facts, path| facts.is_own(path) || is_in_java_lang(path),
    // A folder named `java`, as in `src/main/java`, does not make the library the student's.
    library_roots: &["java", "javax"],
    reach: Reach::Members,
    is_foreign_receiver: |_, _, receiver| {
        let is_class =
            receiver.class.starts_with(char::is_uppercase) || receiver.class.starts_with("java.");
        is_class && !receiver.class.contains(['(', '['])
    },
    nothing: ";",
    conditions: ["(true)", "(false)"],
};

/// Every file has these without asking; `java.lang.reflect` is another package.
fn is_in_java_lang(path: &str) -> bool {
    path.strip_prefix("java.lang.")
        .is_some_and(|rest| !rest.starts_with(char::is_lowercase))
}

fn visit(reader: &mut Reader, node: Node) -> Descend {
    match node.kind() {
        "package_declaration" => {
            let package = parts(node).last().map(|name| reader.name(*name));
            reader.facts.packages.extend(package);
            return node.has_error();
        }
        "import_declaration" => {
            import(reader, node);
            return node.has_error();
        }
        "class_declaration"
        | "interface_declaration"
        | "enum_declaration"
        | "record_declaration" => {
            reader.enter_class(node);
        }
        "method_declaration" => {
            let parameters = node
                .child_by_field_name("parameters")
                .map(parts)
                .unwrap_or_default();
            let is_fixed = parameters
                .iter()
                .all(|parameter| parameter.kind() != "spread_parameter");
            let name = reader.name_of(node, "name").unwrap_or_default();
            reader.enter_function(name, is_fixed.then_some(parameters.len()));
        }
        "lambda_expression" => reader.construct(Construct::Lambda, node),
        "class" if reader.role(1).0 == "class_literal" => {}
        // A class that is written out in full needs no import.
        "scoped_type_identifier" | "field_access" => {
            let path = reader.name(node);
            let is_class = path
                .rsplit('.')
                .next()
                .is_some_and(|last| last.starts_with(char::is_uppercase));
            if is_class && (path.starts_with("java.") || path.starts_with("javax.")) {
                reader.import(Some(path.clone()), path, node);
            }
        }
        "identifier" | "type_identifier" => {
            reader.keyword(node);
            identifier(reader, node);
        }
        _ => reader.keyword(node),
    }
    true
}

fn identifier(reader: &mut Reader, node: Node) {
    let Some(parent) = reader.above(1) else {
        return;
    };
    match reader.role(1) {
        ("method_invocation", "name") => {
            let arity = parent
                .child_by_field_name("arguments")
                .map(|arguments| parts(arguments).len());
            reader.note_use(node, reader.name_of(parent, "object"), arity);
        }
        ("method_reference", _) if node.end_byte() == parent.end_byte() => {
            reader.note_use(
                node,
                parent.child(0).map(|receiver| reader.name(receiver)),
                None,
            );
        }
        ("variable_declarator" | "formal_parameter" | "enhanced_for_statement", "name") => {
            let declaration = if parent.kind() == "variable_declarator" {
                reader.above(2)
            } else {
                Some(parent)
            };
            if let Some(declared) =
                declaration.and_then(|declaration| reader.name_of(declaration, "type"))
            {
                let class = declared.split('<').next().unwrap_or_default().into();
                reader
                    .facts
                    .types
                    .insert((reader.start.file, reader.name(node)), class);
            }
        }
        ("object_creation_expression", "type") => reader.note_use(node, None, Some(0)),
        ("generic_type", _) if reader.role(2).0 == "object_creation_expression" => {
            reader.note_use(node, None, Some(0))
        }
        ("ERROR", _) if reader.is_before_bracket(node) => {
            let dot = node.prev_sibling().filter(|before| before.kind() == ".");
            reader.note_use(
                node,
                dot.and_then(|dot| dot.prev_sibling())
                    .map(|receiver| reader.name(receiver)),
                None,
            );
        }
        _ => {}
    }
}

fn import(reader: &mut Reader, declaration: Node) {
    // The grammar does not know `import module`, and reads it as an error.
    let written: Vec<&str> = reader
        .text(declaration)
        .trim_end_matches(';')
        .split_whitespace()
        .collect();
    if let ["import", "module", module] = written[..] {
        return reader.import(Some(module.into()), format!("module {module}"), declaration);
    }
    let pieces = parts(declaration);
    let Some(path) = pieces.first().map(|path| reader.name(*path)) else {
        return;
    };
    let file = reader.start.file;
    let full = if pieces.iter().any(|piece| piece.kind() == "asterisk") {
        reader.facts.wildcards.insert((file, path.clone()));
        format!("{path}.*")
    } else {
        reader.facts.aliases.insert(
            (file, path.rsplit('.').next().unwrap_or_default().into()),
            path.clone(),
        );
        path
    };
    reader.import(Some(full.clone()), full, declaration);
}
