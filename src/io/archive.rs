//! Compressed input.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

pub type Reader<'a> = Box<dyn Read + Send + 'a>;

enum Format {
    Zstd,
    Gzip,
}

fn format(start: &[u8]) -> Option<Format> {
    match start {
        // Parallel compressors start with a skippable frame.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Format::Zstd),
        [0x1f, 0x8b, ..] => Some(Format::Gzip),
        _ => None,
    }
}

pub fn is_archive(start: &[u8]) -> bool {
    format(start).is_some()
}

/// The contents of `input` if it is zstd or gzip, and otherwise `input` itself.
pub fn unpacked(input: Reader) -> io::Result<Reader> {
    let (start, input) = peek(input)?;
    Ok(match format(&start) {
        Some(Format::Zstd) => Box::new(zstd::Decoder::new(input)?),
        Some(Format::Gzip) => Box::new(MultiGzDecoder::new(input)),
        None => input,
    })
}

/// The first four bytes of `input`, and a reader that still gives them.
pub fn peek(mut input: Reader) -> io::Result<(Vec<u8>, Reader)> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}
