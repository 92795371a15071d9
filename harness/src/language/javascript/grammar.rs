//! The facts in a JavaScript file.

use tree_sitter::Node;

use crate::outcome::{Construct, ImportVerb};
use crate::rules::facts::{Binding, Facts, Use};
use crate::rules::reader::{Descend, Reader, parts};
use crate::rules::{Grammar, Reach, Receiver, is_imported_receiver};

pub static GRAMMAR: Grammar = Grammar {
    syntax: || tree_sitter_javascript::LANGUAGE.into(),
    visit,
    keywords: &[
        Construct::For,
        Construct::While,
        Construct::In,
        Construct::If,
        Construct::Class,
        Construct::Try,
        Construct::Break,
        Construct::Continue,
        Construct::Switch,
    ],
    shapes: &[Construct::Lambda],
    import_verb: ImportVerb::Import,
    is_free_import: |_, path| path.starts_with('.'),
    library_roots: &[],
    reach: Reach::Imports,
    is_foreign_receiver,
    nothing: ";",
    conditions: ["(true)", "(false)"],
};

/// A module, or one of the language's own objects, such as `Math`.
fn is_foreign_receiver(facts: &Facts, used: &Use, receiver: Receiver) -> bool {
    is_imported_receiver(facts, used, receiver)
        || receiver.written == "console"
        || (receiver.written.starts_with(char::is_uppercase) && !receiver.written.contains('('))
}

fn visit(reader: &mut Reader, node: Node) -> Descend {
    match node.kind() {
        "import_statement" | "export_statement" => {
            if let Some(source) = node.child_by_field_name("source") {
                import(reader, node, Some(source));
                return false;
            }
        }
        "call_expression" => {
            let function = reader.name_of(node, "function").unwrap_or_default();
            if matches!(&*function, "require" | "import") {
                let arguments = node.child_by_field_name("arguments").map(parts);
                let first = arguments.and_then(|list| list.first().copied());
                import(reader, node, first);
            }
        }
        "function_declaration" | "generator_function_declaration" | "method_definition" => {
            reader.enter_function(reader.name_of(node, "name").unwrap_or_default(), None);
        }
        "function_expression" | "arrow_function" => function_value(reader, node),
        "class_declaration" => reader.enter_class(node),
        "in" if reader.role(1).0 == "for_in_statement" => {}
        "property_identifier" | "private_property_identifier" => property(reader, node),
        "identifier" | "shorthand_property_identifier_pattern" => {
            reader.keyword(node);
            identifier(reader, node);
        }
        _ => reader.keyword(node),
    }
    true
}

/// A function that is given a name is a function like any other. One that is not is a lambda.
fn function_value(reader: &mut Reader, node: Node) {
    let holder = reader
        .above(1)
        .filter(|parent| parent.kind() == "variable_declarator");
    let name = holder
        .and_then(|holder| reader.name_of(holder, "name"))
        .or_else(|| reader.name_of(node, "name"));
    if name.is_none() || node.kind() == "arrow_function" {
        reader.construct(Construct::Lambda, node);
    }
    if let Some(name) = name {
        reader.enter_function(name, None);
    }
}

fn identifier(reader: &mut Reader, node: Node) {
    let name = reader.name(node);
    match reader.role(1) {
        ("function_declaration" | "generator_function_declaration", "name")
        | ("function_expression" | "class_declaration", "name") => {}
        // Any variable may hold a function, and it hides the language's own of that name.
        ("variable_declarator", "name")
        | ("arrow_function" | "catch_clause", "parameter")
        | ("assignment_pattern" | "for_in_statement", "left")
        | ("formal_parameters" | "rest_pattern" | "array_pattern", _) => {
            reader.bind(name, Binding::Callable);
        }
        ("object_pattern", _) => match taken_from(reader) {
            Some(object) => {
                let key = (reader.start.file, name.clone());
                reader.facts.aliases.insert(key, format!("{object}.{name}"));
            }
            None => reader.bind(name, Binding::Callable),
        },
        _ => reader.note_use(node, None, None),
    }
}

/// The `Math` of `const { max } = Math`, or the `fs` of `const { open } = require("fs")`.
fn taken_from(reader: &Reader) -> Option<String> {
    let value = reader.above(2)?.child_by_field_name("value")?;
    if value.kind() == "identifier" {
        return Some(reader.name(value));
    }
    let arguments = value.child_by_field_name("arguments")?;
    module_name(reader, *parts(arguments).first()?).filter(|module| !module.starts_with('.'))
}

fn property(reader: &mut Reader, node: Node) {
    match reader.role(1) {
        ("member_expression", _) if reader.role(2) != ("assignment_expression", "left") => {
            let member = reader.above(1);
            let receiver = member.and_then(|member| reader.name_of(member, "object"));
            reader.note_use(node, receiver, None);
        }
        _ => {
            let name = reader.name(node);
            reader.facts.fields.insert(name);
        }
    }
}

fn import(reader: &mut Reader, node: Node, source: Option<Node>) {
    let module = source.and_then(|source| module_name(reader, source));
    if let Some(own) = module.clone().filter(|module| module.starts_with('.')) {
        reader.facts.wildcards.insert((reader.start.file, own));
    }
    let shown = module.clone().unwrap_or_else(|| "require".into());
    // `fs` then covers `fs/promises`, as a package covers its parts in other languages.
    reader.import(module.map(|module| module.replace('/', ".")), shown, node);
}

fn module_name(reader: &Reader, literal: Node) -> Option<String> {
    let name = reader.name(literal);
    let name = name.trim_matches(['"', '\'', '`']);
    let is_fixed = matches!(literal.kind(), "string" | "template_string") && !name.contains("${");
    is_fixed.then(|| name.trim_start_matches("node:").to_owned())
}
