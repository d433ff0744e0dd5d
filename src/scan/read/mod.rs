//! From a file's text to rows.
//!
//! [`Pieces`] cuts the text into blocks. On any thread, a [`Reader`] then makes [`Rows`] of a
//! block, as a [`Request`] asks.

mod epd;
mod json;
mod pgn;
mod pieces;
mod request;
mod rows;
mod stops;
mod table;

use super::format::Format;
use super::syntax::pgn::Games;
use super::syntax::splitter::Splitter;
use super::syntax::{self, lines};
pub use pieces::{Piece, Pieces};
pub use request::{Moves, Request};
pub use rows::Rows;

pub struct Reader<'a> {
    request: &'a Request,
    splitter: Splitter,
    games: Games,
    rows: Rows,
}

impl<'a> Reader<'a> {
    pub fn new(request: &'a Request) -> Self {
        Self { request, splitter: Splitter::default(), games: pgn::games_for(request), rows: Rows::default() }
    }

    pub fn read(&mut self, block: &[u8]) -> &mut Rows {
        let Self { request, splitter, games, rows } = self;
        rows.clear(request, block);
        match &request.format {
            Format::Lines => {
                rows.lines = splitter.split(request.backend, block, &mut rows.places);
                if request.columns().nth(1).is_some() {
                    epd::read(rows, request, block);
                }
            }
            Format::Table(table) => request.backend.run(table::Read::new(rows, request, table, block)),
            Format::JsonLines => {
                rows.lines = splitter.split(request.backend, block, &mut rows.places);
                request.backend.run(json::Read { rows, request, block });
            }
            Format::JsonArray => {
                rows.lines = lines::count(block);
                rows.places.extend(syntax::json::items(block));
                request.backend.run(json::Read { rows, request, block });
            }
            Format::Pgn => pgn::read(rows, request, games, block),
        }
        if let Some((row, kind)) = stops::first(rows, request, block) {
            rows.stop_before(row, kind);
        }
        rows
    }
}
