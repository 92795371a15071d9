//! The facts in a Python file.

use tree_sitter::Node;

use crate::outcome::{Construct, ImportVerb};
use crate::rules::facts::Binding;
use crate::rules::reader::{Descend, Reader, parts};
use crate::rules::{Grammar, Reach, is_imported_receiver};

pub static GRAMMAR: Grammar = Grammar {
    syntax: || tree_sitter_python::LANGUAGE.into(),
    visit,
    keywords: &[
        Construct::For,
        Construct::While,
        Construct::In,
        Construct::If,
        Construct::Lambda,
        Construct::Global,
        Construct::Class,
        Construct::Try,
        Construct::Break,
        Construct::Continue,
    ],
    shapes: &[
        Construct::MainGuard,
        Construct::Comprehension,
        Construct::Switch,
    ],
    import_verb: ImportVerb::Import,
    is_free_import: |facts, path| facts.is_own(path),
    library_roots: &[],
    reach: Reach::Imports,
    is_foreign_receiver: is_imported_receiver,
    nothing: "pass",
    conditions: ["True", "False"],
};

fn visit(reader: &mut Reader, node: Node) -> Descend {
    match node.kind() {
        "import_statement" | "import_from_statement" => {
            import(reader, node);
            return node.has_error();
        }
        // An annotation such as `list[int]` uses nothing.
        "type" => return node.has_error(),
        "function_definition" => {
            reader.enter_function(reader.name_of(node, "name").unwrap_or_default(), None)
        }
        "class_definition" => reader.enter_class(node),
        "list_comprehension"
        | "set_comprehension"
        | "dictionary_comprehension"
        | "generator_expression" => {
            reader.construct(Construct::Comprehension, node);
        }
        "match_statement" => reader.construct(Construct::Switch, node),
        "if" if reader
            .above(1)
            .is_some_and(|statement| is_main_guard(reader, statement)) =>
        {
            reader.construct(Construct::MainGuard, node);
        }
        "in" if matches!(reader.role(1).0, "for_statement" | "for_in_clause") => {}
        "not in" => reader.construct(Construct::In, node),
        "import" | "from" if reader.role(1).0 == "ERROR" => broken_import(reader, node),
        "identifier" => {
            reader.keyword(node);
            identifier(reader, node);
        }
        _ => reader.keyword(node),
    }
    true
}

fn identifier(reader: &mut Reader, node: Node) {
    let name = reader.name(node);
    if matches!(&*name, "__import__" | "import_module") {
        dynamic_import(reader, node);
    }
    let assigns_lambda = || {
        let value = reader
            .above(1)
            .and_then(|assignment| assignment.child_by_field_name("right"));
        value.is_some_and(|value| value.kind() == "lambda")
    };
    match reader.role(1) {
        ("function_definition" | "class_definition" | "keyword_argument", "name")
        | ("global_statement", _) => {}
        ("attribute", "attribute") if reader.role(2) == ("assignment", "left") => {
            reader.facts.fields.insert(name);
        }
        ("attribute", "attribute") => {
            let receiver = reader
                .above(1)
                .and_then(|attribute| reader.name_of(attribute, "object"));
            reader.note_use(node, receiver, None);
        }
        ("parameters" | "lambda_parameters" | "typed_parameter", _)
        | ("default_parameter" | "typed_default_parameter", "name") => {
            reader.bind(name, Binding::Callable)
        }
        ("assignment", "left") if assigns_lambda() => reader.bind(name, Binding::Callable),
        ("assignment" | "augmented_assignment" | "for_statement" | "for_in_clause", "left")
        | ("named_expression", "name")
        | ("pattern_list" | "tuple_pattern" | "list_pattern" | "as_pattern_target", _)
        | ("list_splat_pattern" | "dictionary_splat_pattern", _) => {
            reader.facts.fields.insert(name.clone());
            reader.bind(name, Binding::Variable);
        }
        _ => reader.note_use(node, None, None),
    }
}

fn is_main_guard(reader: &Reader, statement: Node) -> bool {
    let Some(condition) = reader.name_of(statement, "condition") else {
        return false;
    };
    let condition = condition.replace(['(', ')', '"', '\''], "");
    reader.scope().function.is_none()
        && matches!(&*condition, "__name__==__main__" | "__main__==__name__")
}

fn import(reader: &mut Reader, statement: Node) {
    let (file, module) = (reader.start.file, reader.name_of(statement, "module_name"));
    for item in parts(statement)
        .into_iter()
        .skip(usize::from(module.is_some()))
    {
        let name = reader
            .name_of(item, "name")
            .unwrap_or_else(|| reader.name(item));
        let path = module
            .as_ref()
            .map_or(name.clone(), |module| format!("{module}.{name}"));
        reader.import(
            Some(path.clone()),
            module.clone().unwrap_or(name.clone()),
            item,
        );
        if let Some(module) = module.clone().filter(|_| name == "*") {
            reader.facts.wildcards.insert((file, module));
        } else if let Some(alias) = reader
            .name_of(item, "alias")
            .or(module.as_ref().map(|_| name))
        {
            reader.facts.aliases.insert((file, alias), path);
        }
    }
}

fn broken_import(reader: &mut Reader, keyword: Node) {
    let opens_line = keyword
        .prev_sibling()
        .is_none_or(|before| before.end_position().row < keyword.start_position().row);
    if opens_line
        && let Some(module) = keyword
            .next_named_sibling()
            .map(|module| reader.name(module))
    {
        reader.import(Some(module.clone()), module, keyword);
    }
}

fn dynamic_import(reader: &mut Reader, name: Node) {
    let call = reader.above(if reader.role(1).0 == "attribute" {
        2
    } else {
        1
    });
    let arguments = call.and_then(|call| call.child_by_field_name("arguments"));
    let literal = arguments
        .and_then(|list| parts(list).first().copied())
        .filter(|first| first.kind() == "string");
    let module = literal.map(parts).and_then(|pieces| match pieces[..] {
        [_, content, _] if content.kind() == "string_content" => Some(reader.name(content)),
        _ => None,
    });
    reader.import(
        module.clone(),
        module.unwrap_or_else(|| reader.name(name)),
        name,
    );
}
