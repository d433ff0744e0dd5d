//! Compressed input.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

use crate::io::frames::Frames;
use crate::io::input::{Input, Stream};

/// The contents of `input` if it is zstd or gzip, and otherwise `input` itself. zstd may take so
/// many `threads`.
pub fn unpacked(input: Input, threads: usize) -> io::Result<Input> {
    let (start, input) = input.peek()?;
    Ok(match start[..] {
        // Parallel compressors start with a skippable frame.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            Input::stream(Frames::new(input.into_stream(), threads)?)
        }
        [0x1f, 0x8b, ..] => {
            Input::stream(Gzip(Some(GzDecoder::new(BufReader::with_capacity(32 << 10, input.into_stream())))))
        }
        _ => input,
    })
}

/// Whether zstd has refused a frame for the size of its window. It says so only in words.
pub fn is_window_too_long(error: &io::Error) -> bool {
    error.to_string().contains("too much memory")
}

/// Member after member of a gzip file, which tapes and block devices pad with zeros.
struct Gzip<'a>(Option<GzDecoder<BufReader<Stream<'a>>>>);

impl Read for Gzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let more = skip_zeros(member.get_mut())?;
            self.0 = self.0.take().filter(|_| more).map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}

/// Whether anything follows them.
fn skip_zeros(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let ahead = input.fill_buf()?;
        match ahead.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!ahead.is_empty()),
            zeros => input.consume(zeros),
        }
    }
}
