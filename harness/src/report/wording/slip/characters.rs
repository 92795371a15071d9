//! The names of characters that cannot be seen, or that pass for others.

/// Such as "a no-break space (U+00A0)". A character with no name of its own is called `otherwise`.
pub fn name(text: &str, otherwise: &str) -> String {
    let c = text.chars().next().unwrap_or_default();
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
        _ => otherwise,
    };
    format!("{name} (U+{:04X})", u32::from(c))
}
