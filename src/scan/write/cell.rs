//! Users' text in a cell of ours.

/// Writes `content` as it is, quoted if it has to be.
pub fn write(content: &[u8], delimiter: u8, text: &mut Vec<u8>) {
    write_with("", content, delimiter, text);
}

/// Writes `content` so that a spreadsheet takes it for no formula: with an apostrophe in front if
/// it starts like one. Numbers are left alone.
pub fn write_text(content: &[u8], delimiter: u8, text: &mut Vec<u8>) {
    let formula =
        matches!(content.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', ..]) && !is_numbers(content);
    write_with(if formula { "'" } else { "" }, content, delimiter, text);
}

/// Whether `content` is only numbers, however they are spelt or parted, and lone dashes.
fn is_numbers(content: &[u8]) -> bool {
    let is_number = |word: &str| {
        let digits = word.strip_prefix(['+', '-']).unwrap_or(word).trim_end_matches('%');
        let is_grouped = digits.bytes().all(|byte| byte.is_ascii_digit() || b".'_".contains(&byte));
        word == "-" || !digits.is_empty() && is_grouped || word.parse::<f64>().is_ok_and(f64::is_finite)
    };
    let parts = |letter: char| letter.is_whitespace() || matches!(letter, ',' | ';' | '|');
    str::from_utf8(content).is_ok_and(|text| text.split(parts).filter(|word| !word.is_empty()).all(is_number))
}

fn write_with(prefix: &str, content: &[u8], delimiter: u8, text: &mut Vec<u8>) {
    // With no early exit, the compiler vectorises this.
    let special = |byte: u8| (byte == delimiter) | (byte == b'"') | (byte == b'\n') | (byte == b'\r');
    if !content.iter().fold(false, |found, &byte| found | special(byte)) {
        text.extend_from_slice(prefix.as_bytes());
        return text.extend_from_slice(content);
    }
    text.push(b'"');
    text.extend_from_slice(prefix.as_bytes());
    let start = text.len();
    text.resize(start + 2 * content.len(), 0);
    let (_, _, written) = csv_core::quote(content, &mut text[start..], b'"', b'\\', true);
    text.truncate(start + written);
    text.push(b'"');
}
