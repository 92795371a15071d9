//! Describing a C program's structs, so that a step's value can be one.

use std::fmt::Write;

use tree_sitter::Node;

use crate::language::c::outline::top_level;
use crate::language::c::sources::Project;
use crate::language::c::syntax::{Parsed, declarators, declared_name, within};
use crate::rules::reader::parts;

pub struct Record {
    /// As a declaration would spell its type.
    name: String,
    fields: Vec<String>,
}

/// The structs that `entry` and its headers define.
pub fn records(project: Project, entry: &str) -> Vec<Record> {
    let mut records = Vec::new();
    for file in project.with_inclusions(entry) {
        let parsed = project.parse(&file);
        let items = top_level(&parsed).into_iter();
        records.extend(items.filter_map(|item| Record::of(&parsed, item)));
    }
    records
}

/// The code that `runtime/shapes.h` asks for.
pub fn describe(records: &[Record]) -> String {
    let mut choices = String::new();
    let mut fields = String::new();
    for (index, Record { name, fields: own }) in records.iter().enumerate() {
        let _ = write!(choices, " TURNMARK_IF_RECORD({name}, {index})");
        for field in own {
            let _ = writeln!(fields, "TURNMARK_FIELD({name}, {index}, {field})");
        }
    }
    format!("#define TURNMARK_RECORDS{choices}\nstatic void turnmark_start(void) {{\n{fields}}}\n")
}

impl Record {
    fn of(parsed: &Parsed, item: Node) -> Option<Self> {
        let specifier = item.child_by_field_name("type").unwrap_or(item);
        let body = specifier
            .child_by_field_name("body")
            .filter(|_| specifier.kind() == "struct_specifier")?;
        let mut aliases = declarators(item).into_iter();
        let name = match aliases.find(|alias| alias.kind() == "type_identifier") {
            Some(alias) => parsed.text(alias).to_owned(),
            None => format!(
                "struct {}",
                parsed.text(specifier.child_by_field_name("name")?)
            ),
        };
        let declarations = parts(body).into_iter().filter(|field| has_a_size(*field));
        let names = declarations.flat_map(declarators).filter_map(declared_name);
        let fields = names.map(|name| parsed.text(name).to_owned()).collect();
        Some(Self { name, fields })
    }
}

/// `sizeof` refuses a bit-field, and an array with no length.
fn has_a_size(field: Node) -> bool {
    !within(field).any(|part| {
        part.kind() == "bitfield_clause"
            || (part.kind() == "array_declarator" && part.child_by_field_name("size").is_none())
    })
}
