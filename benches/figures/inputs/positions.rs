//! Six-field FENs.

use std::iter::repeat_with;
use std::path::PathBuf;

use cozy_chess::{Board, BoardBuilder, Color, Piece, Square};
use fastrand::Rng;

use super::{Corpus, unpacked};
use crate::games;
use crate::workshop::Workshop;

/// Too many for the branch predictor to learn.
const DISTINCT: usize = 50_000;

/// The positions of random games that are `wanted`, without end.
pub fn played(wanted: impl Fn(&Board) -> bool) -> impl Iterator<Item = String> {
    let mut random = Rng::with_seed(1);
    let boards = repeat_with(move || games::playout(&mut random, false)).flatten();
    boards.filter(move |(board, _)| wanted(board)).map(|(board, _)| games::fen(&board, false))
}

fn corpus(
    workshop: &Workshop,
    name: &'static str,
    file: &Option<PathBuf>,
    like: fn(&Board) -> bool,
) -> Corpus {
    match file {
        Some(file) => Corpus::new(name, unpacked(file).lines().map(String::from)),
        None => Corpus::new(name, played(like).take(workshop.scaled(DISTINCT))),
    }
}

pub fn puzzles(workshop: &Workshop) -> Corpus {
    corpus(workshop, "puzzles", &workshop.options.puzzles, |board| board.fullmove_number() > 10)
}

pub fn all(workshop: &Workshop) -> [Corpus; 4] {
    let (options, mut random) = (&workshop.options, Rng::with_seed(1));
    [
        corpus(workshop, "openings", &options.openings, |board| (3..7).contains(&board.fullmove_number())),
        puzzles(workshop),
        corpus(workshop, "endgames", &options.endgames, |board| board.occupied().len() <= 14),
        Corpus::new("queens", repeat_with(|| queens(&mut random)).take(workshop.scaled(DISTINCT))),
    ]
}

/// Two kings, not in check, with nine queens each: the most that every peer accepts.
fn queens(random: &mut Rng) -> String {
    let mut board: Board = "k7/8/8/8/8/8/8/7K w - - 0 1".parse().unwrap();
    for (piece, colour) in [Piece::King]
        .into_iter()
        .chain([Piece::Queen; 9])
        .flat_map(|piece| Color::ALL.map(|colour| (piece, colour)))
    {
        let placed = |square: Square| {
            let mut builder = BoardBuilder::from_board(&board);
            if piece == Piece::King {
                *builder.square_mut(board.king(colour)) = None;
            }
            let is_free = builder.square_mut(square).replace((piece, colour)).is_none();
            let built = builder.build().ok().filter(|built| is_free && built.checkers().is_empty())?;
            // cozy-chess lets kings touch.
            let reach = cozy_chess::get_king_moves(built.king(colour));
            (!reach.has(built.king(!colour))).then_some(built)
        };
        board = repeat_with(|| Square::index(random.usize(..64))).find_map(placed).unwrap();
    }
    board.to_string()
}

/// A quarter of the rows are no FEN, and a quarter have no black king.
pub fn half_invalid(fens: &Corpus) -> Corpus {
    fens.respelt("half invalid", |fen| fen.replacen('k', ["k", "k", "x", "K"][fastrand::usize(..4)], 1))
}
