//! Finding what an expression of the source refers to, in a snapshot of the program's memory.

use tree_sitter::Node;

use super::debug_info::{Base, DebugInfo, Type, TypeId};
use super::snapshot::{Frame, Snapshot};
use crate::language::c::syntax::{Parsed, index_of, unbracketed};

/// How far an expression, or a chain of types, is followed.
const DEEPEST: usize = 12;
const POINTER_SIZE: u64 = 8;

/// The memory as one call in progress sees it.
#[derive(Clone, Copy)]
pub struct Memory<'a> {
    pub info: &'a DebugInfo,
    pub snapshot: &'a Snapshot,
    pub frame: Frame,
}

/// Something with an address and a type.
#[derive(Clone, Copy)]
pub struct Object {
    pub address: u64,
    kind: TypeId,
    /// How many of an array's dimensions have been indexed.
    indexed: usize,
}

impl<'a> Memory<'a> {
    /// `None` for an expression that has a side effect, or that leaves its array.
    pub fn find(self, parsed: &Parsed, expression: Node) -> Option<Object> {
        self.find_within(parsed, expression, DEEPEST)
    }

    /// Its type, past any `typedef`.
    pub fn type_of(self, object: Object) -> Option<&'a Type> {
        let types = &self.info.types;
        let chain = std::iter::successors(types.get(&object.kind), |kind| match kind {
            Type::Alias(inner) => types.get(inner),
            _ => None,
        });
        chain.take(DEEPEST).last()
    }

    pub fn size(self, object: Object) -> Option<u64> {
        let mut count = 1u64;
        let mut object = object;
        for _ in 0..DEEPEST {
            match self.type_of(object)? {
                Type::Number { size, .. }
                | Type::Enumeration { size, .. }
                | Type::Record { size, .. } => {
                    return count.checked_mul(*size);
                }
                Type::Pointer(_) | Type::Reference(_) => return count.checked_mul(POINTER_SIZE),
                Type::Array { item, lengths } => {
                    for length in lengths.get(object.indexed..)? {
                        count = count.checked_mul((*length)?)?;
                    }
                    object = Object::at(0, *item);
                }
                Type::Alias(_) => break,
            }
        }
        None
    }

    /// The number of an array's items, if that is fixed.
    pub fn length(self, object: Object) -> Option<u64> {
        match self.type_of(object)? {
            Type::Array { lengths, .. } => *lengths.get(object.indexed)?,
            _ => None,
        }
    }

    /// An item of an array, or of what a pointer points to.
    pub fn item(self, object: Object, index: u64) -> Option<Object> {
        let mut first = match self.type_of(object)? {
            Type::Array { .. } if self.length(object).is_some_and(|length| index >= length) => {
                return None;
            }
            Type::Array { lengths, .. } if object.indexed + 1 < lengths.len() => Object {
                indexed: object.indexed + 1,
                ..object
            },
            Type::Array { item, .. } => Object::at(object.address, *item),
            Type::Pointer(target) => Object::at(self.bits(object)?, (*target)?),
            _ => return None,
        };
        if index > 0 {
            first.address = first
                .address
                .checked_add(index.checked_mul(self.size(first)?)?)?;
        }
        Some(first)
    }

    pub fn field(self, object: Object, name: &str) -> Option<Object> {
        let Type::Record { fields, .. } = self.type_of(object)? else {
            return None;
        };
        let field = fields.iter().find(|field| field.name == name)?;
        Some(Object::at(
            object.address.checked_add(field.offset)?,
            field.kind,
        ))
    }

    /// The bytes of something no larger than a pointer, as one number.
    pub fn bits(self, object: Object) -> Option<u64> {
        self.word(object.address, self.size(object)?)
    }

    pub fn integer(self, object: Object) -> Option<i64> {
        let bits = self.bits(object)?;
        let spare = 64 - 8 * self.size(object)?;
        match self.type_of(object)? {
            Type::Number {
                encoding: gimli::DW_ATE_float,
                ..
            } => None,
            Type::Number {
                encoding: gimli::DW_ATE_signed | gimli::DW_ATE_signed_char,
                ..
            }
            | Type::Enumeration { .. } => Some((bits << spare).cast_signed() >> spare),
            Type::Number { .. } => Some(bits.cast_signed()),
            _ => None,
        }
    }

    fn word(self, address: u64, size: u64) -> Option<u64> {
        let size = usize::try_from(size)
            .ok()
            .filter(|size| (1..=8).contains(size))?;
        let mut bytes = [0; 8];
        bytes[..size].copy_from_slice(self.snapshot.memory(address).get(..size)?);
        Some(u64::from_le_bytes(bytes))
    }

    fn variable(self, name: &str) -> Option<Object> {
        let variable = self.info.variable(name, self.frame.code)?;
        let base = match variable.base {
            Base::Program => self.snapshot.base,
            Base::TopOfFrame => self.frame.top,
            Base::FramePointer => self.frame.pointer,
        };
        let mut address = base.checked_add_signed(variable.offset)?;
        if variable.is_indirect {
            address = self.word(address, POINTER_SIZE)?;
        }
        let object = Object::at(address, variable.kind);
        match self.type_of(object)? {
            Type::Reference(target) => Some(Object::at(self.bits(object)?, *target)),
            _ => Some(object),
        }
    }

    fn find_within(self, parsed: &Parsed, node: Node, room: usize) -> Option<Object> {
        let node = unbracketed(node);
        let room = room.checked_sub(1)?;
        let argument = || self.find_within(parsed, node.child_by_field_name("argument")?, room);
        match (node.kind(), parsed.field(node, "operator")) {
            ("identifier" | "this", _) => {
                let name = parsed.text(node);
                let as_member = || self.field(self.item(self.variable("this")?, 0)?, name);
                self.variable(name).or_else(as_member)
            }
            ("subscript_expression", _) => {
                let index = self.evaluate(parsed, index_of(node)?, room)?;
                self.item(argument()?, u64::try_from(index).ok()?)
            }
            ("pointer_expression", "*") => self.item(argument()?, 0),
            ("field_expression", ".") => self.field(argument()?, parsed.field(node, "field")),
            ("field_expression", "->") => {
                self.field(self.item(argument()?, 0)?, parsed.field(node, "field"))
            }
            _ => None,
        }
    }

    fn evaluate(self, parsed: &Parsed, node: Node, room: usize) -> Option<i64> {
        let node = unbracketed(node);
        let room = room.checked_sub(1)?;
        let side = |field| self.evaluate(parsed, node.child_by_field_name(field)?, room);
        match (node.kind(), parsed.field(node, "operator")) {
            ("number_literal", _) => parsed.text(node).parse().ok(),
            ("binary_expression", "+") => side("left")?.checked_add(side("right")?),
            ("binary_expression", "-") => side("left")?.checked_sub(side("right")?),
            ("binary_expression", "*") => side("left")?.checked_mul(side("right")?),
            ("binary_expression", "/") => side("left")?.checked_div(side("right")?),
            _ => self.integer(self.find_within(parsed, node, room)?),
        }
    }
}

impl Object {
    pub fn at(address: u64, kind: TypeId) -> Self {
        Self {
            address,
            kind,
            indexed: 0,
        }
    }
}
