//! Characters that cannot be seen or that pass for others: drawing and naming them.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthChar;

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

/// Such as "a no-break space (U+00A0)", for a character that is invisible or passes for another.
pub fn name(c: char) -> Option<String> {
    if !is_invisible(c) && passes_for(c).is_none() {
        return None;
    }
    let name = match c {
        '\0' => "a null character",
        '\x08' => "a backspace",
        '\n' => "a line break",
        '\r' => "a carriage return",
        '\x1b' => "an escape character",
        '\u{A0}' | '\u{202F}' => "a no-break space",
        '\u{AD}' => "a soft hyphen",
        '\u{200B}' => "a zero-width space",
        '\u{200C}' | '\u{200D}' | '\u{2060}' => "a zero-width joiner",
        '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
            "a text direction mark"
        }
        '\u{FEFF}' => "a byte order mark",
        '‘' | '’' => "a curly apostrophe",
        '“' | '”' | '„' => "a curly quote",
        '–' => "an en dash",
        '—' => "an em dash",
        '−' => "a mathematical minus sign",
        '×' => "a multiplication sign",
        '…' => "a one-character ellipsis",
        'ﬀ'..='ﬆ' => "a pair of letters joined into one character",
        '\u{391}'..='\u{3C9}' => "a Greek letter",
        '\u{400}'..='\u{52F}' => "a Cyrillic letter",
        '\u{FF01}'..='\u{FF5E}' => "a full-width character",
        _ if c.is_control() => "a control character",
        _ if c.is_whitespace() => "a special kind of space",
        _ if is_invisible(c) => "an invisible character",
        _ => "a look-alike character",
    };
    Some(format!("{name} (U+{:04X})", u32::from(c)))
}
