//! The names that pytest gives to the sets of a test's parameters, where they can be read off the source.

use std::collections::HashSet;

use tree_sitter::Node;

use super::decorators::Decorator;
use super::literal::{self, last_name};
use crate::language::test_source::{Outline, Parsed, PieceKind, Variant, children};

/// A test with more sets of parameters stays one case.
const MOST_VARIANTS: usize = 200;

struct Row<'t> {
    id: String,
    /// Its values, and its name if that is in a list of its own.
    nodes: Vec<Node<'t>>,
    /// Its name has its place in the list, so the rows before it must stay as many as they are.
    is_numbered: bool,
}

struct Table<'t> {
    width: usize,
    rows: Vec<Row<'t>>,
}

/// Empty unless every name is certain.
pub fn variants(
    outline: &mut Outline,
    file: &str,
    parsed: &Parsed,
    decorators: &[Decorator],
) -> Vec<Variant> {
    let innermost_first = decorators.iter().rev();
    let tables: Option<Vec<Table>> = innermost_first
        .filter(|decorator| last_name(decorator.path) == "parametrize")
        .map(|decorator| table(parsed, decorator))
        .collect();
    let tables = tables.unwrap_or_default();
    let sizes = tables.iter().map(|table| table.rows.len());
    if sizes.fold(1, usize::saturating_mul) > MOST_VARIANTS {
        return Vec::new();
    }
    let each = tables.into_iter().map(|table| add(outline, file, table));
    each.reduce(|earlier, later| {
        let pairs = earlier
            .iter()
            .flat_map(|first| later.iter().map(move |second| (first, second)));
        let joined = pairs.map(|(first, second)| Variant {
            id: format!("{}-{}", first.id, second.id),
            rows: [&first.rows[..], &second.rows].concat(),
        });
        joined.collect()
    })
    .unwrap_or_default()
}

fn add(outline: &mut Outline, file: &str, table: Table) -> Vec<Variant> {
    let stand_in = if table.rows.iter().any(|row| row.is_numbered) {
        let values = "None, ".repeat(table.width);
        format!("pytest.param({values}id=\"hidden\", marks=pytest.mark.skip),")
    } else {
        String::new()
    };
    let variant = |row: Row| {
        let pieces = row.nodes.into_iter().map(|node| {
            let stand_in = stand_in.clone();
            outline.add_piece(file, PieceKind::Row { stand_in }, node, None)
        });
        Variant {
            rows: pieces.collect(),
            id: row.id,
        }
    };
    table.rows.into_iter().map(variant).collect()
}

fn table<'t>(parsed: &'t Parsed, decorator: &Decorator<'t>) -> Option<Table<'t>> {
    let call = Some(decorator.node).filter(|_| decorator.path == "pytest.mark.parametrize")?;
    let written = literal::argument(parsed, call, 0, "argnames")?;
    let joined = literal::string(parsed, written);
    let names: Vec<String> = match &joined {
        Some(joined) => joined.split(',').map(|name| name.trim().into()).collect(),
        None => strings(parsed, &items(parsed, written)?)?,
    };
    let is_bare = joined.is_some() && names.len() == 1;
    let values = items(parsed, literal::argument(parsed, call, 1, "argvalues")?)?;
    let ids = match literal::argument(parsed, call, 3, "ids") {
        Some(ids) => Some(items(parsed, ids).filter(|ids| ids.len() == values.len())?),
        None => None,
    };
    if [&values]
        .into_iter()
        .chain(&ids)
        .any(|list| is_fragile(list))
    {
        return None;
    }
    let mut rows = Vec::new();
    for (place, node) in values.into_iter().enumerate() {
        let listed_id = ids.as_ref().map(|ids| ids[place]);
        let mut own_id = None;
        let values = if parsed.field(node, "function") == "pytest.param" {
            own_id = literal::keyword_argument(parsed, node, "id");
            let marks = literal::keyword_argument(parsed, node, "marks");
            marks.is_none().then(|| literal::positional(node))?
        } else if is_bare {
            vec![node]
        } else {
            matches!(node.kind(), "list" | "tuple").then(|| children(node))?
        };
        let mut row = Row {
            id: String::new(),
            nodes: [node].into_iter().chain(listed_id).collect(),
            is_numbered: false,
        };
        row.id = match own_id.or(listed_id) {
            Some(id) => literal::string(parsed, id)?,
            None if values.len() == names.len() => {
                row.is_numbered = values.iter().any(is_collection);
                let parts = values.iter().zip(&names).map(|(value, name)| {
                    let numbered = is_collection(value).then(|| format!("{name}{place}"));
                    numbered.or_else(|| scalar_id(parsed, *value))
                });
                parts.collect::<Option<Vec<_>>>()?.join("-")
            }
            None => return None,
        };
        rows.push(row);
    }
    // Each version of pytest has its own way with repeated names and with escapes.
    let mut seen = HashSet::new();
    let is_plain = |id: &str| {
        !id.is_empty()
            && id
                .bytes()
                .all(|byte| matches!(byte, b' '..=b'~') && byte != b'\\')
    };
    let is_certain = rows
        .iter()
        .all(|row| is_plain(&row.id) && seen.insert(row.id.clone()));
    (is_certain && !rows.is_empty()).then_some(Table {
        width: names.len(),
        rows,
    })
}

/// The items of a list that is written here, or that is named here and nowhere else.
fn items<'t>(parsed: &'t Parsed, written: Node<'t>) -> Option<Vec<Node<'t>>> {
    let list = literal::resolved(parsed, written);
    let is_own = list == written || literal::count_uses(parsed, parsed.text(written)) == 2;
    let items = children(list);
    let is_list = matches!(list.kind(), "list" | "tuple");
    let is_spread = items.iter().any(|item| item.kind() == "list_splat");
    (is_own && is_list && !is_spread).then_some(items)
}

/// A tuple whose last item has no comma would be a tuple no more if it lost all the others.
fn is_fragile(items: &[Node]) -> bool {
    let after = items.last().and_then(Node::next_sibling);
    after.is_some_and(|after| after.kind() == ")")
}

fn strings(parsed: &Parsed, nodes: &[Node]) -> Option<Vec<String>> {
    let each = nodes.iter().map(|node| literal::string(parsed, *node));
    each.collect()
}

fn is_collection(value: &Node) -> bool {
    matches!(value.kind(), "list" | "tuple" | "dictionary" | "set")
}

fn scalar_id(parsed: &Parsed, value: Node) -> Option<String> {
    let written = parsed.text(value);
    let is_as_shown = matches!(written, "True" | "False" | "None")
        || written
            .parse::<i128>()
            .is_ok_and(|number| number.to_string() == written)
        || written.parse::<f64>().is_ok_and(|number| {
            format!("{number:?}") == written && written.contains('.') && !written.contains('e')
        });
    let shown = is_as_shown.then(|| written.to_owned());
    shown.or_else(|| literal::string(parsed, value))
}
