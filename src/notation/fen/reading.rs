//! All that one text says of a position.

use std::ops::Range;

use super::find::{Found, find};
use super::setup::Setup;
use super::text;
use crate::rules::error::PositionError;
use crate::rules::position::Counters;

/// Where a position and its moves stand in a text. The default is a FEN at the start, and no moves.
#[derive(Clone, Debug, Default)]
pub struct Placing {
    /// The position, unless the text starts with it as a FEN.
    pub found: Option<Found>,
    /// The moves that follow it, as in UCI's `position` command.
    pub moves: Option<Range<usize>>,
}

pub fn read(text: &[u8]) -> (Result<Setup<u64>, PositionError>, Placing) {
    let (setup, found) = match text::parse(text) {
        Ok(setup) => (Ok(setup), None),
        Err(error) => match find(text) {
            Ok(Some(found)) => match text::parse(&found.fen) {
                // What was found is the tail of a broken board, whose head must not be lost.
                Err(_) if starts_a_board(&text[..found.written.start], text) => (Err(error), None),
                setup => (setup, Some(found)),
            },
            Ok(None) => (Err(error), None),
            Err(error) => (Err(error), None),
        },
    };
    let placing = Placing { found, moves: None };
    match setup.and_then(|setup| Ok((setup, text::moves_after(text, placing.range(text).end)?))) {
        Ok((setup, moves)) => (Ok(setup), Placing { moves, ..placing }),
        Err(error) => (Err(error), placing),
    }
}

/// Whether a board begins in the `head` of `text`: only letters, digits and dashes come before a slash,
/// which is not so in a link or a sentence.
fn starts_a_board(head: &[u8], text: &[u8]) -> bool {
    let other = text.trim_ascii_start().iter().find(|&&byte| !byte.is_ascii_alphanumeric() && byte != b'-');
    !head.trim_ascii().is_empty() && other == Some(&b'/')
}

impl Placing {
    /// Where the position lies in `text`, with its counters and its moves.
    pub fn range(&self, text: &[u8]) -> Range<usize> {
        let position =
            self.found.as_ref().map_or_else(|| text::position_in(text), |found| found.written.clone());
        position.start..self.moves.as_ref().map_or(position.end, |moves| moves.end)
    }

    /// The counters before any moves.
    pub fn counters(&self, text: &[u8]) -> Counters {
        let of = |fen: &[u8]| text::counters(fen, text::fields_length(fen));
        // EPD's operations may hold them.
        self.found.as_ref().map_or_else(
            || of(text),
            |found| of(&[&found.fen[..], b";", &text[found.written.end..]].concat()),
        )
    }
}
