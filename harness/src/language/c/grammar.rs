//! The facts in a file of C or C++.

use tree_sitter::Node;

use super::syntax::{declarators, declared_name, function_part};
use crate::outcome::{Construct, ImportVerb};
use crate::rules::facts::Binding;
use crate::rules::reader::{Descend, Reader, parts, read};
use crate::rules::{Grammar, Reach, is_imported_receiver};

pub static C_GRAMMAR: Grammar = Grammar {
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

pub static CPP_GRAMMAR: Grammar = Grammar {
    syntax: || tree_sitter_cpp::LANGUAGE.into(),
    keywords: &[
        Construct::For,
        Construct::While,
        Construct::If,
        Construct::Break,
        Construct::Continue,
        Construct::Goto,
        Construct::Switch,
        Construct::Try,
        Construct::Class,
    ],
    shapes: &[Construct::Lambda],
    library_roots: &["std"],
    is_foreign_receiver: |facts, _, receiver| {
        receiver.written == "std"
            || (receiver.class != receiver.written && !facts.classes.contains(receiver.class))
    },
    ..C_GRAMMAR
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
        "function_definition" => define(reader, node),
        "lambda_expression" => reader.construct(Construct::Lambda, node),
        "class_specifier" | "struct_specifier" if node.child_by_field_name("body").is_some() => {
            reader.enter_class(node);
        }
        "declaration" | "parameter_declaration" | "field_declaration" => note_types(reader, node),
        "field_identifier" if parent == "field_expression" && reader.is_before_bracket(node) => {
            let object = reader
                .above(1)
                .and_then(|access| reader.name_of(access, "argument"));
            reader.note_use(node, object, arity(reader));
        }
        // A type such as `vector` can be forbidden as a function is.
        "type_identifier" if parent == "template_type" => {
            reader.note_use(node, scope(reader, 2), None)
        }
        "identifier" if is_in_declarator(reader) => {}
        "identifier" => {
            reader.keyword(node);
            match (parent, field) {
                ("preproc_def" | "preproc_function_def", "name") => {
                    reader.bind(reader.name(node), Binding::Callable)
                }
                (_, "declarator")
                | ("preproc_params" | "reference_declarator", _)
                | ("enumerator", "name") => {
                    reader.bind(reader.name(node), Binding::Variable);
                }
                _ => reader.note_use(node, scope(reader, 1), arity(reader)),
            }
        }
        _ => reader.keyword(node),
    }
    true
}

fn define(reader: &mut Reader, definition: Node) {
    let Some(function) = definition
        .child_by_field_name("declarator")
        .and_then(function_part)
    else {
        return;
    };
    let written = reader.name_of(function, "declarator").unwrap_or_default();
    let mut names = written.rsplit("::").map(str::to_owned);
    reader.enter_function(
        names.next().unwrap_or_default(),
        fixed_arity(reader, function),
    );
    if let (Some(class), Some(entered)) = (names.next(), reader.facts.functions.last_mut()) {
        entered.class = Some(class);
    }
}

/// The number of a C++ function's parameters, which tells overloads apart, unless some may be left out.
fn fixed_arity(reader: &Reader, function: Node) -> Option<usize> {
    let list = function.child_by_field_name("parameters")?;
    let is_fixed = !reader.text(list).contains(['=', '.']) && reader.name(list) != "(void)";
    (is_fixed && reader.facts.grammar.has(Construct::Class)).then(|| parts(list).len())
}

/// The number of arguments, if the current name is the one that is called.
fn arity(reader: &Reader) -> Option<usize> {
    let is_qualified = matches!(
        reader.role(1),
        ("qualified_identifier", "name") | ("field_expression", "field")
    );
    let levels = 1 + usize::from(is_qualified);
    let call = reader
        .above(levels)
        .filter(|_| reader.role(levels) == ("call_expression", "function"))?;
    Some(parts(call.child_by_field_name("arguments")?).len())
}

/// What stands before `::`, if the ancestor that is `levels` up has that.
fn scope(reader: &Reader, levels: usize) -> Option<String> {
    let qualified = reader
        .above(levels)
        .filter(|node| node.kind() == "qualified_identifier")?;
    reader.name_of(qualified, "scope")
}

/// The name in a function's prototype or heading is no use of that function.
fn is_in_declarator(reader: &Reader) -> bool {
    let mut roles = (1..).map(|levels| reader.role(levels).0);
    roles.find(|kind| *kind != "qualified_identifier") == Some("function_declarator")
}

fn note_types(reader: &mut Reader, declaration: Node) {
    let Some(class) = reader
        .name_of(declaration, "type")
        .filter(|class| class != "auto")
    else {
        return;
    };
    for name in declarators(declaration)
        .into_iter()
        .filter_map(declared_name)
    {
        let key = (reader.scope().file, reader.name(name));
        let bare = class.split('<').next().unwrap_or_default();
        // What a smart pointer leads to is not known.
        if !bare.ends_with("_ptr") {
            reader.facts.types.insert(key, bare.to_owned());
        }
    }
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
