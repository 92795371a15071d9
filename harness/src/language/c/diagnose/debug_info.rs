//! What a compiled program says of itself in DWARF: the line of each address, its variables and their types.

use std::collections::HashMap;
use std::ops::Range;

use gimli::{AttributeValue, EndianSlice, LittleEndian, Operation};
use object::{Object, ObjectSection};

use crate::language::c::sources::normalised;

type Bytes<'a> = EndianSlice<'a, LittleEndian>;
type Unit<'a> = gimli::UnitRef<'a, Bytes<'a>>;
type Entry<'a> = gimli::DebuggingInformationEntry<Bytes<'a>>;

/// DWARF's number for the register that points into the current frame.
const FRAME_POINTER: u16 = if cfg!(target_arch = "x86_64") { 6 } else { 29 };

#[derive(Default)]
pub struct DebugInfo {
    lines: Vec<Line>,
    variables: Vec<Variable>,
    pub types: HashMap<TypeId, Type>,
}

pub struct Line {
    code: Range<u64>,
    pub file: String,
    pub number: usize,
}

pub struct Variable {
    pub name: String,
    pub kind: TypeId,
    pub declared_at: usize,
    pub base: Base,
    pub offset: i64,
    /// That place holds only its address, as for an array whose length is a variable.
    pub is_indirect: bool,
    /// The code of its block, or else of its file.
    scope: Vec<Range<u64>>,
    depth: isize,
}

/// What a variable's offset counts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    Program,
    TopOfFrame,
    FramePointer,
}

/// An entry's offset in the section.
pub type TypeId = usize;

pub enum Type {
    Number {
        encoding: gimli::DwAte,
        size: u64,
    },
    Enumeration {
        size: u64,
        names: Vec<(i64, String)>,
    },
    Pointer(Option<TypeId>),
    Reference(TypeId),
    /// A `typedef`, or a type with `const` or `volatile`.
    Alias(TypeId),
    Array {
        item: TypeId,
        lengths: Vec<Option<u64>>,
    },
    Record {
        size: u64,
        fields: Vec<Field>,
    },
}

pub struct Field {
    pub name: String,
    pub offset: u64,
    pub kind: TypeId,
}

/// An entry whose children are being read.
#[derive(Clone)]
struct Parent {
    id: TypeId,
    scope: Vec<Range<u64>>,
    frame_base: Option<Base>,
}

impl DebugInfo {
    pub fn read(executable: &[u8]) -> Option<Self> {
        let file = object::File::parse(executable).ok()?;
        let dwarf = gimli::Dwarf::load(|id| {
            let section = file.section_by_name(id.name());
            let bytes = section.map_or(Ok(&[][..]), |section| section.data());
            bytes.map(|bytes| Bytes::new(bytes, LittleEndian))
        });
        let dwarf = dwarf.ok()?;
        let mut info = Self::default();
        let mut headers = dwarf.units();
        while let Some(header) = headers.next().ok()? {
            let unit = dwarf.unit(header).ok()?;
            info.read_lines(unit.unit_ref(&dwarf));
            info.read_entries(unit.unit_ref(&dwarf)).ok()?;
        }
        info.lines.sort_by_key(|line| line.code.start);
        Some(info)
    }

    pub fn line(&self, address: u64) -> Option<&Line> {
        let after = self
            .lines
            .partition_point(|line| line.code.start <= address);
        self.lines[..after]
            .last()
            .filter(|line| line.code.contains(&address))
    }

    /// What a name means in the code at `address`.
    pub fn variable(&self, name: &str, address: u64) -> Option<&Variable> {
        let line = self.line(address)?.number;
        let is_visible = |variable: &&Variable| {
            variable.depth == 1 || (variable.is_in_scope(address) && variable.declared_at <= line)
        };
        let namesakes = self
            .variables
            .iter()
            .filter(|variable| variable.name == name);
        namesakes
            .filter(is_visible)
            .max_by_key(|variable| (variable.depth, variable.is_in_scope(address)))
    }

    /// The variables that are on the stack for the code at `address`.
    pub fn locals(&self, address: u64) -> impl Iterator<Item = &Variable> {
        let all = self.variables.iter();
        all.filter(move |variable| variable.base != Base::Program && variable.is_in_scope(address))
    }

    fn read_lines(&mut self, unit: Unit) -> Option<()> {
        let folder = unit.comp_dir?.to_string_lossy();
        let text = |value| Some(unit.attr_string(value).ok()?.to_string_lossy());
        let mut rows = unit.line_program.clone()?.rows();
        let mut open: Option<Line> = None;
        while let Some((header, row)) = rows.next_row().ok()? {
            if let Some(mut line) = open.take().filter(|line| line.code.start < row.address()) {
                line.code.end = row.address();
                self.lines.push(line);
            }
            if let Some((file, number)) = row
                .file(header)
                .zip(row.line())
                .filter(|_| !row.end_sequence())
            {
                let directory = file.directory(header).and_then(text).unwrap_or_default();
                let path = format!("{directory}/{}", text(file.path_name())?);
                open = Some(Line {
                    code: row.address()..row.address(),
                    file: normalised(path.rsplit(&*folder).next()?),
                    number: usize::try_from(number.get()).ok()?,
                });
            }
        }
        Some(())
    }

    fn read_entries(&mut self, unit: Unit) -> gimli::Result<()> {
        let mut parents: Vec<Parent> = Vec::new();
        let mut entries = unit.entries();
        while let Some(entry) = entries.next_dfs()? {
            parents.truncate(entry.depth().unsigned_abs());
            let id = entry.offset().to_unit_section_offset(&unit.header).0;
            self.types
                .extend(read_type(unit, entry).map(|kind| (id, kind)));
            if let Some(parent) = parents.last() {
                self.add_to_type(unit, entry, parent.id);
                self.variables.extend(read_variable(unit, entry, parent));
            }
            if entry.has_children() {
                let mut scope = Vec::new();
                let mut ranges = unit.die_ranges(entry)?;
                while let Some(range) = ranges.next()? {
                    scope.push(range.begin..range.end);
                }
                let inherited = parents.last().and_then(|parent| parent.frame_base);
                let frame_base = match operations(unit, entry, gimli::DW_AT_frame_base)[..] {
                    [Operation::CallFrameCFA] => Some(Base::TopOfFrame),
                    [Operation::Register { register }] if register.0 == FRAME_POINTER => {
                        Some(Base::FramePointer)
                    }
                    _ => inherited,
                };
                parents.push(Parent {
                    id,
                    scope,
                    frame_base,
                });
            }
        }
        Ok(())
    }

    fn add_to_type<'a>(&mut self, unit: Unit<'a>, entry: &Entry<'a>, owner: TypeId) -> Option<()> {
        match (self.types.get_mut(&owner)?, entry.tag()) {
            (Type::Array { lengths, .. }, gimli::DW_TAG_subrange_type) => {
                let from_bound =
                    number(entry, gimli::DW_AT_upper_bound).and_then(|last| last.checked_add(1));
                lengths.push(number(entry, gimli::DW_AT_count).or(from_bound));
            }
            (Type::Record { fields, .. }, gimli::DW_TAG_member)
                if !entry.has_attr(gimli::DW_AT_bit_size) =>
            {
                fields.push(Field {
                    name: name(unit, entry)?,
                    offset: number(entry, gimli::DW_AT_data_member_location)?,
                    kind: type_of(unit, entry)?,
                });
            }
            (Type::Enumeration { names, .. }, gimli::DW_TAG_enumerator) => {
                let value = number(entry, gimli::DW_AT_const_value)?;
                names.push((value.cast_signed(), name(unit, entry)?));
            }
            _ => {}
        }
        Some(())
    }
}

impl Variable {
    fn is_in_scope(&self, address: u64) -> bool {
        self.scope.iter().any(|range| range.contains(&address))
    }
}

fn read_type<'a>(unit: Unit<'a>, entry: &Entry<'a>) -> Option<Type> {
    let size = number(entry, gimli::DW_AT_byte_size);
    Some(match entry.tag() {
        gimli::DW_TAG_base_type => match entry.attr_value(gimli::DW_AT_encoding)? {
            AttributeValue::Encoding(encoding) => Type::Number {
                encoding,
                size: size?,
            },
            _ => return None,
        },
        gimli::DW_TAG_enumeration_type => Type::Enumeration {
            size: size?,
            names: Vec::new(),
        },
        gimli::DW_TAG_pointer_type => Type::Pointer(type_of(unit, entry)),
        gimli::DW_TAG_reference_type => Type::Reference(type_of(unit, entry)?),
        gimli::DW_TAG_typedef | gimli::DW_TAG_const_type | gimli::DW_TAG_volatile_type => {
            Type::Alias(type_of(unit, entry)?)
        }
        gimli::DW_TAG_array_type => Type::Array {
            item: type_of(unit, entry)?,
            lengths: Vec::new(),
        },
        gimli::DW_TAG_structure_type | gimli::DW_TAG_class_type => Type::Record {
            size: size?,
            fields: Vec::new(),
        },
        _ => return None,
    })
}

/// Only a variable that stays in one place in memory is read, as all do in code that is not optimised.
fn read_variable<'a>(unit: Unit<'a>, entry: &Entry<'a>, parent: &Parent) -> Option<Variable> {
    if !matches!(
        entry.tag(),
        gimli::DW_TAG_variable | gimli::DW_TAG_formal_parameter
    ) {
        return None;
    }
    let place = operations(unit, entry, gimli::DW_AT_location);
    let (base, offset) = match *place.first()? {
        Operation::FrameOffset { offset } => (parent.frame_base?, offset),
        Operation::RegisterOffset {
            register, offset, ..
        } if register.0 == FRAME_POINTER => (Base::FramePointer, offset),
        Operation::Address { address } => (Base::Program, address.cast_signed()),
        Operation::AddressIndex { index } => {
            (Base::Program, unit.address(index).ok()?.cast_signed())
        }
        _ => return None,
    };
    let is_indirect = match place[1..] {
        [] => false,
        [Operation::Deref { .. }] => true,
        _ => return None,
    };
    // A definition leaves its name and type to an earlier declaration.
    let earlier = [gimli::DW_AT_specification, gimli::DW_AT_abstract_origin]
        .map(|link| entry.attr_value(link));
    let declaration = match earlier.into_iter().flatten().next() {
        Some(AttributeValue::UnitRef(offset)) => unit.entry(offset).ok()?,
        _ => entry.clone(),
    };
    Some(Variable {
        name: name(unit, &declaration)?,
        kind: type_of(unit, entry).or(type_of(unit, &declaration))?,
        declared_at: usize::try_from(number(&declaration, gimli::DW_AT_decl_line).unwrap_or(0))
            .ok()?,
        base,
        offset,
        is_indirect,
        scope: parent.scope.clone(),
        depth: entry.depth(),
    })
}

fn operations<'a>(
    unit: Unit<'a>,
    entry: &Entry<'a>,
    attribute: gimli::DwAt,
) -> Vec<Operation<Bytes<'a>>> {
    let Some(expression) = entry
        .attr_value(attribute)
        .and_then(|value| value.exprloc_value())
    else {
        return Vec::new();
    };
    let mut operations = expression.operations(unit.encoding());
    std::iter::from_fn(|| operations.next().ok()?).collect()
}

fn name<'a>(unit: Unit<'a>, entry: &Entry<'a>) -> Option<String> {
    let name = unit
        .attr_string(entry.attr_value(gimli::DW_AT_name)?)
        .ok()?;
    Some(name.to_string_lossy().into_owned())
}

fn number(entry: &Entry, attribute: gimli::DwAt) -> Option<u64> {
    entry.attr_value(attribute)?.udata_value()
}

fn type_of(unit: Unit, entry: &Entry) -> Option<TypeId> {
    match entry.attr_value(gimli::DW_AT_type)? {
        AttributeValue::UnitRef(offset) => Some(offset.to_unit_section_offset(&unit.header).0),
        _ => None,
    }
}
