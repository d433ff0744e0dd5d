//! How a model numbers moves, and from which side it sees the board.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use super::catalogue::nearest;
use super::error::QueryError;
use crate::board::attacks::{king_zone, knight_attacks, slider_attacks};
use crate::board::bitboard::RANKS;
use crate::board::piece::Piece::{self, Bishop, Knight, Queen, Rook};
use crate::board::square::Square;
use crate::lanes::arithmetic::each_bit;
use crate::rules::boards::{Boards, CHESS960};
use crate::rules::chess_move::{Move, PROMOTIONS};

/// How positions and moves become a model's numbers.
#[derive(Clone, Debug)]
pub struct Encoding {
    /// What gives each move its index.
    pub vocabulary: Arc<Vocabulary>,
    /// Whether a position with Black to move is seen from Black's side: with the ranks mirrored
    /// and the colours swapped, in moves too.
    pub flip: bool,
}

impl Encoding {
    /// The names that parse as an encoding. The first is the default.
    pub const NAMES: [&str; 3] = ["searchless", "lc0", "from-to"];

    /// The index of a legal move, or else the move as the vocabulary would have to list it.
    #[inline(always)]
    pub(super) fn index(&self, boards: &Boards<u64>, mut played: Move) -> Result<u32, Move> {
        let is_kings_stride = || {
            (boards.unflip(boards.our_king()) == played.from().bit())
                & (played.from().file().abs_diff(played.to().file()) == 2)
        };
        if self.vocabulary.king_takes_rook && is_kings_stride() {
            let as_chess960 = Boards { flags: boards.flags | CHESS960, ..*boards };
            played = as_chess960.name_move(boards.move_bits(played.0.into()));
        }
        if self.flip {
            played = Move(played.0 ^ boards.rank_flip() as u16);
        }
        self.vocabulary.indices[place(played)].checked_sub(1).ok_or(played)
    }
}

impl Default for Encoding {
    fn default() -> Self {
        NAMED[0].clone()
    }
}

impl FromStr for Encoding {
    type Err = QueryError;

    fn from_str(name: &str) -> Result<Self, QueryError> {
        let found = Self::NAMES.iter().position(|&known| known == name);
        found.map(|index| Self::clone(&NAMED[index])).ok_or_else(|| QueryError::Unknown {
            sort: "vocabulary",
            name: name.to_owned(),
            nearest: nearest(name, Self::NAMES.into_iter()),
        })
    }
}

static NAMED: [LazyLock<Encoding>; 3] = [
    LazyLock::new(|| named(searchless(), false, false)),
    LazyLock::new(|| named(lc0(), true, true)),
    LazyLock::new(|| named(from_to(), false, false)),
];

fn named(moves: Vec<Option<Move>>, flip: bool, king_takes_rook: bool) -> Encoding {
    let vocabulary = Vocabulary::new(moves).expect("no move is listed twice");
    Encoding { vocabulary: Arc::new(Vocabulary { king_takes_rook, ..vocabulary }), flip }
}

/// A list of moves, in which a move's place is its index. A promotion that it lacks takes the index
/// of the plain move.
pub struct Vocabulary {
    moves: Vec<Option<Move>>,
    /// At each move's [`place`], one more than its index, or 0.
    indices: Vec<u32>,
    /// Whether castling is written so whatever the rules.
    king_takes_rook: bool,
}

impl Vocabulary {
    /// A model's own `moves`, with `None` for gaps. None may be there twice.
    pub fn new(moves: Vec<Option<Move>>) -> Result<Self, QueryError> {
        let mut indices = vec![0; (1 + PROMOTIONS.len()) * SQUARE_PAIRS];
        for (number, listed) in (1..).zip(&moves).filter_map(|(number, &listed)| Some((number, listed?))) {
            if std::mem::replace(&mut indices[place(listed)], number) != 0 {
                return Err(QueryError::ListedTwice(listed));
            }
        }
        let (plain, promoting) = indices.split_at_mut(SQUARE_PAIRS);
        for (index, plain) in promoting.iter_mut().zip(plain.iter().cycle()).filter(|pair| *pair.0 == 0) {
            *index = *plain;
        }
        Ok(Self { moves, indices, king_takes_rook: false })
    }

    /// The move at each index.
    pub fn moves(&self) -> &[Option<Move>] {
        &self.moves
    }
}

impl fmt::Debug for Vocabulary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a vocabulary of {} moves", self.moves.len())
    }
}

const SQUARE_PAIRS: usize = 64 * 64;

/// The plain moves come first, so that they stay in the cache together.
#[inline]
fn place(played: Move) -> usize {
    usize::from(played.0 & 7) * SQUARE_PAIRS + usize::from(played.0 >> 3)
}

/// The order of DeepMind's searchless_chess.
fn searchless() -> Vec<Option<Move>> {
    let plain = squares(u64::MAX)
        .flat_map(|from| moves(from, queen_targets(from)).chain(moves(from, knight_attacks(from.bit()))));
    let promoting = [(1, 0), (6, 7)].into_iter().flat_map(|(rank, last)| {
        squares(RANKS[rank]).flat_map(move |from| {
            let ahead = Square::new(from.file(), last).bit();
            moves(from, ahead).chain(moves(from, king_zone(from.bit()) & RANKS[usize::from(last)] & !ahead))
        })
    });
    plain.chain(promotions(promoting, &[Queen, Rook, Bishop, Knight])).map(Some).collect()
}

/// The order of Leela's policy.
fn lc0() -> Vec<Option<Move>> {
    let plain =
        squares(u64::MAX).flat_map(|from| moves(from, queen_targets(from) | knight_attacks(from.bit())));
    let promoting = squares(RANKS[6]).flat_map(|from| moves(from, king_zone(from.bit()) & RANKS[7]));
    plain.chain(promotions(promoting, &[Queen, Rook, Bishop])).map(Some).collect()
}

fn from_to() -> Vec<Option<Move>> {
    let pairs = squares(u64::MAX).flat_map(|from| moves(from, u64::MAX));
    pairs.map(|pair| (pair.from() != pair.to()).then_some(pair)).collect()
}

fn squares(bitboard: u64) -> impl Iterator<Item = Square> {
    each_bit(bitboard).map(|bit| Square::first(1 << bit))
}

fn moves(from: Square, targets: u64) -> impl Iterator<Item = Move> {
    squares(targets).map(move |to| Move::new(from, to, None))
}

fn promotions(steps: impl Iterator<Item = Move>, pieces: &[Piece]) -> impl Iterator<Item = Move> {
    steps
        .flat_map(move |step| pieces.iter().map(move |&piece| Move::new(step.from(), step.to(), Some(piece))))
}

fn queen_targets(from: Square) -> u64 {
    slider_attacks(from.bit(), from.bit(), !from.bit())
}
