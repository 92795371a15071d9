//! Reading a class file, and changing it in ways that move no instruction.

use std::borrow::Cow;
use std::ops::Range;

pub const POP: u8 = 0x57;
pub const GET_STATIC: u8 = 0xb2;
pub const INVOKE_VIRTUAL: u8 = 0xb6;
pub const INVOKE_STATIC: u8 = 0xb8;
pub const NEW: u8 = 0xbb;
pub const MONITOR_ENTER: u8 = 0xc2;

const METHOD_TAG: u8 = 10;
const FIRST_WITH_INSTANCE_MAIN: u16 = 69;

/// A place in the constant pool.
pub type Index = u16;

pub struct ClassFile {
    /// The magic number and the version.
    head: Vec<u8>,
    pool: Vec<Constant>,
    /// All that follows the pool.
    body: Vec<u8>,
    members: Vec<Member>,
    /// Where in the body its source file is named.
    source_file: Option<usize>,
}

enum Constant {
    Text(Vec<u8>),
    Class(Index),
    Reference {
        tag: u8,
        owner: Index,
        signature: Index,
    },
    Signature {
        name: Index,
        descriptor: Index,
    },
    /// With its tag. It is empty for a place that holds nothing.
    Other(Vec<u8>),
}

/// A field or a method that the class declares.
struct Member {
    access: u16,
    name: Index,
    descriptor: Index,
    /// Where its instructions are in the body.
    code: Range<usize>,
}

/// A field or a method that the class uses.
pub struct Reference<'a> {
    pub index: Index,
    pub owner: Cow<'a, str>,
    pub name: Cow<'a, str>,
    pub descriptor: Cow<'a, str>,
}

#[derive(Clone, Copy)]
pub struct Instruction {
    pub opcode: u8,
    /// Its next two bytes, which for some is a place in the pool.
    pub operand: Index,
    /// The opcode that follows it.
    pub next: u8,
    position: usize,
}

struct Cursor<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl ClassFile {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let mut cursor = Cursor { bytes, position: 0 };
        let head = cursor.take(8)?.to_vec();
        let pool = cursor.pool()?;
        let body = &bytes[cursor.position..];
        let mut class = Self {
            head,
            pool,
            body: body.to_vec(),
            members: Vec::new(),
            source_file: None,
        };
        class.read_body(Cursor {
            bytes: body,
            position: 6,
        })?;
        Some(class)
    }

    /// `None` if the pool has grown past what the format allows.
    pub fn write(&self) -> Option<Vec<u8>> {
        let mut bytes = self.head.clone();
        bytes.extend(u16::try_from(self.pool.len()).ok()?.to_be_bytes());
        for constant in &self.pool {
            let (tag, numbers, rest): (_, _, &[u8]) = match constant {
                Constant::Text(text) => (Some(1), vec![u16::try_from(text.len()).ok()?], text),
                Constant::Class(name) => (Some(7), vec![*name], &[]),
                Constant::Reference {
                    tag,
                    owner,
                    signature,
                } => (Some(*tag), vec![*owner, *signature], &[]),
                Constant::Signature { name, descriptor } => {
                    (Some(12), vec![*name, *descriptor], &[])
                }
                Constant::Other(whole) => (None, Vec::new(), whole),
            };
            bytes.extend(tag);
            bytes.extend(numbers.into_iter().flat_map(u16::to_be_bytes));
            bytes.extend(rest);
        }
        bytes.extend(&self.body);
        Some(bytes)
    }

    pub fn has_main(&self) -> bool {
        const PUBLIC_STATIC: u16 = 0x9;
        const PRIVATE: u16 = 0x2;
        let is_relaxed = number(&self.head, 6) >= FIRST_WITH_INSTANCE_MAIN;
        let mut mains = (self.members.iter()).filter(|member| self.text(member.name) == "main");
        mains.any(|main| {
            let descriptor = self.text(main.descriptor);
            let takes_arguments = descriptor == "([Ljava/lang/String;)V";
            if is_relaxed {
                (takes_arguments || descriptor == "()V") && main.access & PRIVATE == 0
            } else {
                takes_arguments && main.access & PUBLIC_STATIC == PUBLIC_STATIC
            }
        })
    }

    pub fn declares(&self, name: &str) -> bool {
        (self.members.iter()).any(|member| self.text(member.name) == name)
    }

    pub fn declares_static(&self, name: &str) -> bool {
        const STATIC: u16 = 0x8;
        (self.members.iter())
            .any(|member| member.access & STATIC != 0 && self.text(member.name) == name)
    }

    /// Every name, signature and string literal.
    pub fn texts(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.pool.iter().filter_map(|constant| match constant {
            Constant::Text(text) => Some(String::from_utf8_lossy(text)),
            _ => None,
        })
    }

    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        (0..).zip(&self.pool).filter_map(|(index, constant)| {
            let Constant::Reference {
                owner, signature, ..
            } = constant
            else {
                return None;
            };
            let Constant::Signature { name, descriptor } =
                self.pool.get(usize::from(*signature))?
            else {
                return None;
            };
            Some(Reference {
                index,
                owner: self.text(*owner),
                name: self.text(*name),
                descriptor: self.text(*descriptor),
            })
        })
    }

    pub fn instructions(&self) -> Vec<Instruction> {
        let mut instructions = Vec::new();
        for member in &self.members {
            let code = &self.body[member.code.clone()];
            let mut offset = 0;
            while let Some(&opcode) = code.get(offset) {
                let end = offset + length(code, offset);
                instructions.push(Instruction {
                    opcode,
                    operand: number(code, offset + 1),
                    next: code.get(end).copied().unwrap_or_default(),
                    position: member.code.start + offset,
                });
                offset = end;
            }
        }
        instructions
    }

    /// A text, or the name of a class.
    pub fn text(&self, index: Index) -> Cow<'_, str> {
        match self.pool.get(usize::from(index)) {
            Some(Constant::Text(text)) => String::from_utf8_lossy(text),
            Some(Constant::Class(name)) => self.text(*name),
            _ => Cow::default(),
        }
    }

    /// Replaces each text for which `change` gives another.
    pub fn change_texts(&mut self, change: impl Fn(&str) -> Option<String>) {
        for constant in &mut self.pool {
            if let Constant::Text(text) = constant
                && let Some(changed) = str::from_utf8(text).ok().and_then(&change)
            {
                *text = changed.into_bytes();
            }
        }
    }

    /// The name may be a string literal too, so the text is left alone, and the attribute pointed at another.
    pub fn change_source_file(&mut self, to: &str) {
        let name = self.add(Constant::Text(to.into()));
        if let Some(position) = self.source_file {
            self.body[position..][..2].copy_from_slice(&name.to_be_bytes());
        }
    }

    /// Makes a reference mean the member of the same name in another class.
    pub fn change_owner(&mut self, reference: Index, class: Index) {
        if let Constant::Reference { owner, .. } = &mut self.pool[usize::from(reference)] {
            *owner = class;
        }
    }

    pub fn change_superclass(&mut self, from: &str, to: Index) {
        if self.text(number(&self.body, 4)) == from {
            self.body[4..6].copy_from_slice(&to.to_be_bytes());
        }
    }

    /// Both instructions must be three bytes long.
    pub fn replace(&mut self, old: Instruction, opcode: u8, operand: Index) {
        let [high, low] = operand.to_be_bytes();
        self.body[old.position..][..3].copy_from_slice(&[opcode, high, low]);
    }

    pub fn add_class(&mut self, name: &str) -> Index {
        let name = self.add(Constant::Text(name.into()));
        self.add(Constant::Class(name))
    }

    pub fn add_method(&mut self, owner: &str, name: &str, descriptor: &str) -> Index {
        let owner = self.add_class(owner);
        let name = self.add(Constant::Text(name.into()));
        let descriptor = self.add(Constant::Text(descriptor.into()));
        let signature = self.add(Constant::Signature { name, descriptor });
        self.add(Constant::Reference {
            tag: METHOD_TAG,
            owner,
            signature,
        })
    }

    /// `write` refuses a pool that has overflowed.
    fn add(&mut self, constant: Constant) -> Index {
        self.pool.push(constant);
        Index::try_from(self.pool.len() - 1).unwrap_or_default()
    }

    fn read_body(&mut self, mut cursor: Cursor) -> Option<()> {
        let interfaces = cursor.number()?;
        cursor.take(2 * usize::from(interfaces))?;
        for _fields_then_methods in 0..2 {
            for _ in 0..cursor.number()? {
                let mut member = Member {
                    access: cursor.number()?,
                    name: cursor.number()?,
                    descriptor: cursor.number()?,
                    code: 0..0,
                };
                for _attribute in 0..cursor.number()? {
                    let is_code = self.text(cursor.number()?) == "Code";
                    let start = cursor.position + 12;
                    let contents = cursor.contents()?;
                    if is_code {
                        member.code = start..start + usize::try_from(signed(contents, 4)).ok()?;
                    }
                }
                self.members.push(member);
            }
        }
        for _attribute in 0..cursor.number()? {
            if self.text(cursor.number()?) == "SourceFile" {
                self.source_file = Some(cursor.position + 4);
            }
            cursor.contents()?;
        }
        Some(())
    }
}

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.position += length;
        self.bytes.get(self.position - length..self.position)
    }

    fn number(&mut self) -> Option<u16> {
        Some(number(self.take(2)?, 0))
    }

    /// Those of an attribute, which follow their length.
    fn contents(&mut self) -> Option<&'a [u8]> {
        let length = signed(self.take(4)?, 0);
        self.take(usize::try_from(length).ok()?)
    }

    fn pool(&mut self) -> Option<Vec<Constant>> {
        let count = usize::from(self.number()?);
        let mut pool = vec![Constant::Other(Vec::new())];
        while pool.len() < count {
            let tag = self.take(1)?[0];
            let mut other = |length| Some(Constant::Other([&[tag], self.take(length)?].concat()));
            pool.push(match tag {
                5 | 6 => other(8)?,
                8 | 16 | 19 | 20 => other(2)?,
                15 => other(3)?,
                3 | 4 | 17 | 18 => other(4)?,
                1 => {
                    let length = self.number()?;
                    Constant::Text(self.take(length.into())?.to_vec())
                }
                7 => Constant::Class(self.number()?),
                9..=11 => Constant::Reference {
                    tag,
                    owner: self.number()?,
                    signature: self.number()?,
                },
                12 => Constant::Signature {
                    name: self.number()?,
                    descriptor: self.number()?,
                },
                _ => return None,
            });
            // A long or a double takes two places.
            pool.extend(matches!(tag, 5 | 6).then(|| Constant::Other(Vec::new())));
        }
        Some(pool)
    }
}

/// The length of the instruction at `offset`, from chapter 6 of the JVM's specification.
fn length(code: &[u8], offset: usize) -> usize {
    const INCREMENT: u8 = 0x84;
    // A switch's table starts at a multiple of four.
    let table = (offset + 4) / 4 * 4;
    let entry = |index: usize| i64::from(signed(code, table + 4 * index));
    let with_table =
        |entries: i64| table - offset + 4 * usize::try_from(entries).unwrap_or_default();
    match code[offset] {
        0x10 | 0x12 | 0x15..=0x19 | 0x36..=0x3a | 0xa9 | 0xbc => 2,
        0x11 | 0x13 | 0x14 | INCREMENT | 0x99..=0xa8 | 0xb2..=0xb8 => 3,
        0xbb | 0xbd | 0xc0 | 0xc1 | 0xc6 | 0xc7 => 3,
        0xc5 => 4,
        0xb9 | 0xba | 0xc8 | 0xc9 => 5,
        0xc4 if code.get(offset + 1) == Some(&INCREMENT) => 6,
        0xc4 => 4,
        0xaa => with_table(3 + entry(2) - entry(1) + 1),
        0xab => with_table(2 + 2 * entry(1)),
        _ => 1,
    }
}

fn number(bytes: &[u8], at: usize) -> u16 {
    let found = bytes.get(at..).and_then(<[u8]>::first_chunk);
    found.map_or(0, |pair| u16::from_be_bytes(*pair))
}

fn signed(bytes: &[u8], at: usize) -> i32 {
    let found = bytes.get(at..).and_then(<[u8]>::first_chunk);
    found.map_or(0, |four| i32::from_be_bytes(*four))
}
