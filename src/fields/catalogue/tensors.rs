//! Positions and moves as a model's numbers.

use crate::board::bitboard::RANKS;
use crate::board::piece::{Colour, Piece};
use crate::fields::column::Filled;
use crate::fields::error::RunError;
use crate::fields::facts::Facts;
use crate::fields::field::{Field, Fill, Stage};
use crate::fields::tensors::{Packed, spread};
use crate::fields::vocabulary::Encoding;
use crate::rules::boards::Boards;
use crate::rules::chess_move::Move;

const PLANES: usize = 18;

pub const FIELDS: &[Field] = &[
    Field {
        name: "squares",
        about: "64 values, a1 to h8: 0 for empty, 1 to 6 for White's `PNBRQK`, and 7 to 12 for Black's.",
        needs: &[Stage::Encoding],
        fill: Fill::Tensors(|_| vec![64], |facts| Packed::Bytes(each_position(facts, [0; 64], squares))),
    },
    Field {
        name: "planes",
        about: "18 by rank by file, from a1. Planes 0 to 11 are those twelve pieces. 12 is all ones if White is to move, and 13 to 16 for the rights `K`, `Q`, `k` and `q`. 17 marks the en passant square where the capture is legal.",
        needs: &[Stage::Encoding, Stage::Rights],
        fill: Fill::Tensors(
            |_| vec![PLANES, 8, 8],
            |facts| Packed::Bitboards(each_position(facts, [0; PLANES], planes)),
        ),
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

/// What `encode` makes of each selected row's position, and of whether that is to be flipped.
#[inline(always)]
fn each_position<T: Copy, const N: usize>(
    facts: &Facts,
    nothing: [T; N],
    encode: impl Fn(&Boards<u64>, bool) -> [T; N],
) -> Vec<T> {
    let flip = encoding(facts).flip;
    let encoded = facts.rows.iter().map(|&row| match facts.is_valid(row as usize) {
        true => encode(&facts.answers.boards(row as usize), flip),
        false => nothing,
    });
    Vec::from_iter(encoded).into_flattened()
}

/// The position with `ours` for the side that is shown as White.
#[inline(always)]
fn as_shown(boards: &Boards<u64>, flip: bool) -> Boards<u64> {
    // Whose turn it is cannot be predicted.
    std::hint::select_unpredictable(flip | (boards.turn() == Colour::White), *boards, boards.flipped())
}

/// A bitboard for each side's six pieces.
#[inline(always)]
fn pieces(shown: &Boards<u64>) -> [u64; 12] {
    std::array::from_fn(|at| shown.all(Piece::ALL[at % 6]) & if at < 6 { shown.ours } else { !shown.ours })
}

#[inline(always)]
fn squares(boards: &Boards<u64>, flip: bool) -> [u8; 64] {
    let (pieces, mut ranks) = (pieces(&as_shown(boards, flip)), [0; 8]);
    // Each binary digit of the numbers 1 to 12 is set on the squares of some pieces.
    for digit in 0..4 {
        let set = (1..=12).fold(0, |set, number| set | (pieces[number - 1] * (number as u64 >> digit & 1)));
        ranks.iter_mut().zip(spread(set)).for_each(|(rank, ones)| *rank |= ones << digit);
    }
    bytemuck::cast(ranks.map(u64::to_le))
}

#[inline(always)]
fn planes(boards: &Boards<u64>, flip: bool) -> [u64; PLANES] {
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
