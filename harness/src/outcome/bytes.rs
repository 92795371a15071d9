//! Bytes that are not UTF-8, carried inside text so that different bytes stay different.

/// A stray byte is the private-use character that lies its own value above this one.
const BASE: u32 = 0x10_FE00;

/// `bytes` as text, with a stand-in character for each byte that is not part of a UTF-8 character.
pub fn bytes_as_text(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        push_valid(&mut text, chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(stand_in));
    }
    text
}

/// The byte that this character stands for, if it stands for one.
pub fn stray_byte(character: char) -> Option<u8> {
    let byte = u8::try_from(u32::from(character).checked_sub(BASE)?).ok()?;
    (!byte.is_ascii()).then_some(byte)
}

/// The bytes from which `bytes_as_text` made this text.
pub fn text_as_bytes(text: &str) -> Vec<u8> {
    if text.is_ascii() {
        return text.into();
    }
    let mut bytes = Vec::with_capacity(text.len());
    for character in text.chars() {
        match stray_byte(character) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    bytes
}

fn push_valid(text: &mut String, valid: &str) {
    if valid.is_ascii() {
        return text.push_str(valid);
    }
    for character in valid.chars() {
        // A real character that looks like a stand-in is spelt out, or it would equal the one byte.
        if stray_byte(character).is_some() {
            text.extend(character.encode_utf8(&mut [0; 4]).bytes().map(stand_in));
        } else {
            text.push(character);
        }
    }
}

fn stand_in(byte: u8) -> char {
    char::from_u32(BASE + u32::from(byte)).expect("the whole range holds characters")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_as_it_is_and_stray_bytes_stay_apart() {
        assert_eq!(bytes_as_text("café \u{fffd}".as_bytes()), "café \u{fffd}");
        assert_eq!(bytes_as_text(b"a\xe9\xff"), "a\u{10fee9}\u{10feff}");
        assert_eq!(stray_byte('\u{10fee9}'), Some(0xe9));
        assert_eq!(stray_byte('é'), None);
    }

    #[test]
    fn any_bytes_come_back_unchanged() {
        let pieces: [&[u8]; 8] = [
            b"a",
            b"\xff",
            b"\xc3",
            b"\xa9",
            b"\xf4\x8f",
            b"\xbb\xa9",
            "\u{10fee9}".as_bytes(),
            "\u{10fe41}".as_bytes(),
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let bytes: Vec<u8> = (0..random.usize(..8))
                .flat_map(|_| pieces[random.usize(..pieces.len())])
                .copied()
                .collect();
            assert_eq!(text_as_bytes(&bytes_as_text(&bytes)), bytes);
        }
    }
}
