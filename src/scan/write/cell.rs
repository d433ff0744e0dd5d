//! Users' text in a cell of ours.

/// Writes `content` as it is, quoted if it has to be.
pub fn write(content: &[u8], delimiter: u8, text: &mut Vec<u8>) {
    write_with("", content, delimiter, text);
}

/// Writes `content` so that a spreadsheet takes it for no formula: with an apostrophe in front if
/// it starts like one. A number is left alone.
pub fn write_text(content: &[u8], delimiter: u8, text: &mut Vec<u8>) {
    let is_number =
        || str::from_utf8(content).is_ok_and(|number| number.parse::<f64>().is_ok_and(f64::is_finite));
    let formula = matches!(content.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', ..]) && !is_number();
    write_with(if formula { "'" } else { "" }, content, delimiter, text);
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
