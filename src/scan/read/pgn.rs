//! Rows that are games. Their moves and their FEN stay in the block, and only wanted tags are copied.

use super::request::{POSITION, Request};
use super::rows::{RowError, Rows};
use crate::position::Start;
use crate::scan::format::Address;
use crate::scan::syntax::pgn::{Beyond, Games, tag};
use crate::scan::syntax::splitter::count_lines;

/// What finds the tags of a `request`: one for each slot, and then `Variant`.
pub fn games_for(request: &Request) -> Games {
    Games::new(request.columns().map(|column| column.name.clone()).chain(["Variant".to_owned()]).collect())
}

pub fn read(rows: &mut Rows, request: &Request, games: &mut Games, block: &[u8]) {
    games.split(request.backend, block, Beyond::Nothing, block.len());
    rows.lines = count_lines(request.backend, block);
    for (row, game) in games.found.iter().enumerate() {
        let (variant, values) = games.values(row).split_last().expect("Variant is always wanted");
        for (first, value) in rows.first_with.iter_mut().zip(values) {
            *first = first.or(value.as_ref().map(|_| row));
        }
        let text = |slot: usize| &block[values[slot].clone().unwrap_or_default()];
        (1..request.moves_slot()).for_each(|slot| rows.add_cell(&tag::unescaped(text(slot))));

        let moves = match &request.moves {
            None => Ok(game.moves.clone()),
            Some(moves) => {
                values[request.moves_slot()].clone().ok_or_else(|| RowError::NoKey(moves.column.name.clone()))
            }
        };
        let usual = request.position.address == Address::Start || text(POSITION).trim_ascii().is_empty();
        let start = is_chess960(&block[variant.clone().unwrap_or_default()])
            .map(|chess960| Start { usual, chess960 });
        let read = match start {
            _ if game.has_open_tag => Err(RowError::OpenTag),
            _ if game.moves.start == game.place.start && starts_late(&block[game.moves.clone()]) => {
                Err(RowError::LateStart)
            }
            start => {
                start.and_then(|start| Ok((start, values[POSITION].clone().unwrap_or_default(), moves?)))
            }
        };
        rows.add_game(game.place.clone(), read);
    }
}

/// What a `Variant` tag says, if it names a game that we play.
fn is_chess960(variant: &[u8]) -> Result<bool, RowError> {
    const STANDARD: [&str; 5] = ["", "standard", "fromposition", "normal", "chess"];
    const CHESS960: [&str; 11] = [
        "chess960",
        "960",
        "fischerandom",
        "fischerrandom",
        "fischerandomchess",
        "fischerrandomchess",
        "frc",
        "dfrc",
        "wildfr",
        "freestyle",
        "freestylechess",
    ];
    let letters = || variant.iter().filter(|byte| !b" -_/?".contains(byte)).map(u8::to_ascii_lowercase);
    let is_among = |names: &[&str]| names.iter().any(|name| letters().eq(name.bytes()));
    match () {
        _ if is_among(&STANDARD) => Ok(false),
        _ if is_among(&CHESS960) => Ok(true),
        _ => Err(RowError::Variant(variant[..variant.len().min(40)].to_vec())),
    }
}

/// Whether a `movetext` starts with the number of some later move than the first.
fn starts_late(movetext: &[u8]) -> bool {
    let digits = movetext.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0 && movetext.get(digits) == Some(&b'.') && &movetext[..digits] != b"1"
}
