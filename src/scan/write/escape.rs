//! Users' text in a cell of ours.

use crate::io::buffer::Buffer;

/// Writes `content` as it is, quoted if it has to be.
pub fn write(content: &[u8], delimiter: u8, text: &mut Buffer) {
    write_with("", content, delimiter, text);
}

/// Writes `content` so that a spreadsheet takes it for no formula: with an apostrophe in front if
/// it starts like one. Numbers are left alone.
pub fn write_text(content: &[u8], delimiter: u8, text: &mut Buffer) {
    let formula =
        matches!(content.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', ..]) && !is_numbers(content);
    write_with(if formula { "'" } else { "" }, content, delimiter, text);
}

/// Whether `content` is only numbers, however they are spelt or parted, and lone dashes such as a pass.
fn is_numbers(content: &[u8]) -> bool {
    let is_number = |word: &str| {
        let digits = word.strip_prefix(['+', '-']).unwrap_or(word).trim_end_matches('%');
        let is_grouped = digits.bytes().all(|byte| byte.is_ascii_digit() || b".'_".contains(&byte));
        matches!(word, "-" | "--")
            || !digits.is_empty() && is_grouped
            || word.parse::<f64>().is_ok_and(f64::is_finite)
    };
    let parts = |letter: char| letter.is_whitespace() || matches!(letter, ',' | ';' | '|');
    str::from_utf8(content).is_ok_and(|text| text.split(parts).filter(|word| !word.is_empty()).all(is_number))
}

/// A quick look at a cell's `first` byte, which spares nearly all the full one.
#[inline(always)]
pub fn may_start_a_formula(first: &u8) -> bool {
    // FENs start with letters and digits alike, so a branch between them would be mispredicted.
    const STARTS: u128 = 1 << b'=' | 1 << b'+' | 1 << b'-' | 1 << b'@' | ((2 << b' ') - 1);
    STARTS.unbounded_shr((*first).into()) & 1 == 1
}

pub fn needs_quotes(content: &[u8], delimiter: u8) -> bool {
    memchr::memchr3(delimiter, b'"', b'\n', content).or_else(|| memchr::memchr(b'\r', content)).is_some()
}

fn write_with(prefix: &str, content: &[u8], delimiter: u8, text: &mut Buffer) {
    let quote: &[u8] = if needs_quotes(content, delimiter) { b"\"" } else { b"" };
    text.extend(quote);
    text.extend(prefix.as_bytes());
    for part in content.split_inclusive(|&byte| byte == b'"') {
        text.extend(part);
        text.extend(if part.ends_with(b"\"") { quote } else { b"" });
    }
    text.extend(quote);
}
