//! Positions and moves as a model's numbers.

use crate::board::bitboard::RANKS;
use crate::board::piece::{Colour, Piece};
use crate::fields::column::Filled;
use crate::fields::error::RunError;
use crate::fields::facts::Facts;
use crate::fields::field::{Field, Fill, Stage};
use crate::fields::tensors::Packed;
use crate::fields::vocabulary::Encoding;
use crate::lanes::Kernel;
use crate::lanes::arithmetic::{Arithmetic, Row};
use crate::lanes::scalar::ONES;
use crate::rules::boards::{BLACK_TO_MOVE, Boards};
use crate::rules::chess_move::Move;

const PLANES: usize = 18;

pub const FIELDS: &[Field] = &[
    Field {
        name: "squares",
        about: "64 values, a1 to h8: 0 for empty, 1 to 6 for White's `PNBRQK`, and 7 to 12 for Black's.",
        needs: &[Stage::Encoding],
        fill: Fill::Tensors(|_| vec![64], squares),
    },
    Field {
        name: "planes",
        about: "18 by rank by file, from a1. Planes 0 to 11 are those twelve pieces. 12 is all ones if White is to move, and 13 to 16 for the rights `K`, `Q`, `k` and `q`. 17 marks the en passant square where the capture is legal.",
        needs: &[Stage::Encoding, Stage::Rights],
        fill: Fill::Tensors(|_| vec![PLANES, 8, 8], planes),
    },
    Field {
        name: "legal_mask",
        about: "1 at the index of each legal move.",
        needs: &[Stage::Encoding, Stage::LegalMoves],
        fill: Fill::Tensors(|encoding| vec![encoding.vocabulary.moves().len()], legal_mask),
    },
    Field {
        name: "move_index",
        about: "The index of the row's move. Empty unless it is legal and no pass.",
        needs: &[Stage::Encoding, Stage::Move],
        fill: Fill::Integers(move_index),
    },
];

fn encoding<'a>(facts: &Facts<'a>) -> &'a Encoding {
    facts.encoding.expect("the plan has checked it")
}

fn squares(facts: &Facts) -> Packed {
    let flip = encoding(facts).flip;
    let mut all =
        facts.search(|_| true, |_, positions| facts.settings.backend.run(Squares { positions, flip }));
    if facts.rows.len() < all.len() {
        all = facts.rows.iter().map(|&row| all[row as usize]).collect();
    }
    Packed::Bytes(all.into_flattened().into_flattened())
}

struct Squares<'a> {
    positions: &'a [Row],
    flip: bool,
}

impl Kernel for Squares<'_> {
    type Output = Vec<[[u8; 8]; 8]>;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> Self::Output {
        let (mut all, mut rows) = (Vec::with_capacity(self.positions.len() + 8), [Row::default(); 8]);
        for at in (0..self.positions.len()).step_by(L::COUNT) {
            let pieces = pieces(&as_shown(&Boards::<L>::from_rows(self.positions, at), self.flip));
            // Each binary digit of the numbers 1 to 12 is set on the squares of some pieces.
            let mut digits = [L::splat(0); 4];
            for (number, squares) in (1..).zip(pieces) {
                digits =
                    eight!(digit => digits[digit] | squares & ((number >> digit & 1) * u64::MAX); 0 1 2 3);
            }
            // A word with one digit's rank in each byte turns into the numbers of two ranks.
            let pairs = eight!(rank => {
                let [a, b, c, d] = eight!(digit => (digits[digit] >> (8 * rank as u32) & 0xff_0000_00ff) << (8 * digit as u32); 0 1 2 3);
                (a | b | c | d).transpose_bits()
            }; 0 1 2 3);
            L::store_rows(eight!(rank => pairs[rank % 4] >> (rank as u32 & 4) & (0x0f * ONES)), &mut rows);
            all.extend(rows[..L::COUNT].iter().map(|row| row.0.map(u64::to_le_bytes)));
        }
        all.truncate(self.positions.len());
        all
    }
}

/// The position with `ours` for the side that is shown as White.
#[inline(always)]
fn as_shown<L: Arithmetic>(boards: &Boards<L>, flip: bool) -> Boards<L> {
    let stays = (boards.flags & if flip { 0 } else { BLACK_TO_MOVE }).where_empty();
    let (words, flipped) = (boards.words(), boards.flipped().words());
    Boards::from_words(eight!(word => stays.select(words[word], flipped[word])))
}

/// A bitboard for each side's six pieces.
#[inline(always)]
fn pieces<L: Arithmetic>(shown: &Boards<L>) -> [L; 12] {
    eight!(at => shown.all(Piece::ALL[at % 6]) & if at < 6 { shown.ours } else { !shown.ours }; 0 1 2 3 4 5 6 7 8 9 10 11)
}

fn planes(facts: &Facts) -> Packed {
    let flip = encoding(facts).flip;
    let encoded = facts.rows.iter().map(|&row| match facts.is_valid(row as usize) {
        true => planes_of(&facts.answers.boards(row as usize), flip),
        false => [0; PLANES],
    });
    Packed::Bitboards(Vec::from_iter(encoded).into_flattened())
}

#[inline(always)]
fn planes_of(boards: &Boards<u64>, flip: bool) -> [u64; PLANES] {
    let (shown, mut planes) = (as_shown(&boards.canonical(), flip), [0; PLANES]);
    let all_if = |holds: bool| u64::from(holds).wrapping_neg();
    let rights = |king: u64, rank: u64| {
        let (rooks, west) = (shown.rights & rank, king - 1);
        [all_if(rooks & !west != 0), all_if(rooks & west != 0)]
    };
    planes[..12].copy_from_slice(&pieces(&shown));
    planes[12] = all_if(boards.turn() == Colour::White);
    planes[13..15].copy_from_slice(&rights(shown.our_king(), RANKS[0]));
    planes[15..17].copy_from_slice(&rights(shown.their_king(), RANKS[7]));
    planes[17] = shown.rights & (RANKS[2] | RANKS[5]);
    planes
}

fn legal_mask(facts: &Facts) -> Packed {
    let (encoding, moves) = (encoding(facts), facts.legal_moves());
    let (size, mut ones) = (encoding.vocabulary.moves().len(), Vec::with_capacity(moves.items.len()));
    for (place, &row) in facts.rows.iter().enumerate() {
        let (row, boards) = (row as usize, facts.answers.boards(row as usize));
        let index =
            |&legal| encoding.index(&boards, legal).unwrap_or_else(|lacking| refuse(facts, row, lacking));
        ones.extend(moves.get(row).iter().map(index).map(|index| place * size + index as usize));
    }
    Packed::Ones(ones, size * facts.rows.len())
}

fn move_index(facts: &Facts) -> Filled<Vec<i64>> {
    let encoding = encoding(facts);
    facts.some_values(|row| {
        let played = facts.own_move(row).filter(|&played| played != Move::PASS)?;
        let index = encoding.index(&facts.answers.boards(row), played);
        Some(index.unwrap_or_else(|lacking| refuse(facts, row, lacking)).into())
    })
}

/// Ends the run for a move that has no index, unless an earlier one does. Gives a stand-in.
#[cold]
fn refuse(facts: &Facts, row: usize, lacking: Move) -> u32 {
    let failure = &facts.done.failure;
    failure.set(failure.get().or(Some(RunError::NoIndex { row: facts.source_row(row), lacking })));
    0
}
