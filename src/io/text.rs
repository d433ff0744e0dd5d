//! Text encodings.

use std::io::Read;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

#[cfg(feature = "scan")]
pub const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

/// Whether `bytes` must go through [`decoded`] before they are parsed.
pub fn has_byte_order_mark(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_some()
}

/// Drops a byte-order mark, and turns the UTF-16 that one announces into UTF-8. Other bytes pass.
pub fn decoded(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// Users' text, made safe to show on one line of a terminal.
pub fn printable(text: &[u8]) -> String {
    let mut shown = String::new();
    for character in String::from_utf8_lossy(text).chars() {
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

/// A file's or a program's name, made [`printable`].
pub fn printable_name(name: impl AsRef<std::ffi::OsStr>) -> String {
    printable(name.as_ref().as_encoded_bytes())
}
