//! Characters that cannot be seen or that pass for others: telling and drawing them.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthChar;

use crate::outcome::stray_byte;

/// One line made safe for a terminal. Ordinary text, spaces and tabs are untouched.
pub fn visible(text: &str) -> String {
    let mut drawn = String::with_capacity(text.len());
    for c in text.chars() {
        if is_invisible(c) {
            drawn.push_str(&code(c))
        } else {
            drawn.push(c)
        }
    }
    drawn
}

pub fn code(c: char) -> String {
    match c {
        _ if let Some(byte) = stray_byte(c) => format!("‹0x{byte:02X}›"),
        '\n' => "↵".into(),
        '\r' => "‹CR›".into(),
        '\x1b' => "‹ESC›".into(),
        _ => format!("‹U+{:04X}›", u32::from(c)),
    }
}

pub fn is_invisible(c: char) -> bool {
    match c {
        ' '..='~' | '\t' => false,
        // Blank or ignorable, though they have a width or count as marks.
        '\u{AD}'
        | '\u{34F}'
        | '\u{115F}'
        | '\u{17B4}'
        | '\u{17B5}'
        | '\u{180B}'..='\u{180F}'
        | '\u{2800}' => true,
        '\u{1160}'
        | '\u{3164}'
        | '\u{FE00}'..='\u{FE0F}'
        | '\u{FFA0}'
        | '\u{FFF0}'..='\u{FFFC}' => true,
        '\u{E000}'..='\u{F8FF}'
        | '\u{FFFE}'
        | '\u{FFFF}'
        | '\u{13430}'..='\u{1343F}'
        | '\u{E0000}'.. => true,
        _ if c.is_control() || c.is_whitespace() => true,
        _ => c.width() == Some(0) && !is_combining_mark(c) && !c.is_alphabetic(),
    }
}

/// The keyboard character for which `c` is easily taken.
pub fn passes_for(c: char) -> Option<char> {
    const FOREIGN: &str = "АВЕКМНОРСТХУІЈЅаеорсухіјѕԁһԛԝΑΒΕΖΗΙΚΜΝΟΡΤΥΧονιρı";
    const LATIN: &str = "ABEKMHOPCTXYIJSaeopcyxijsdhqwABEZHIKMNOPTYXovipi";
    match c {
        _ if c.is_ascii() => None,
        '‘' | '’' | '‚' | '′' | '´' | 'ʼ' => Some('\''),
        '“' | '”' | '„' | '″' => Some('"'),
        '\u{2010}'..='\u{2015}' | '−' => Some('-'),
        '×' => Some('x'),
        '∗' => Some('*'),
        '⁄' | '∕' => Some('/'),
        '│' | '∣' => Some('|'),
        _ if c.is_whitespace() => Some(' '),
        _ => {
            let plain = std::iter::once(c).nfkc().next().filter(char::is_ascii);
            plain.or_else(|| {
                FOREIGN
                    .chars()
                    .zip(LATIN.chars())
                    .find(|pair| pair.0 == c)
                    .map(|pair| pair.1)
            })
        }
    }
}
