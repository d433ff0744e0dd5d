//! Every legal move, in order.
//!
//! No child is wanted, so the frontier's sets skip its queue. Each lane takes its pieces in the
//! order of their names and picks each one's targets out of the sets, which leaves nothing to sort.

use crate::board::attacks::{knight_attacks, union};
use crate::board::bitboard::RANKS;
use crate::lanes::arithmetic::{Arithmetic, Row};
use crate::lanes::bytes::window_mut;
use crate::lanes::{Backend, Kernel};
use crate::rules::boards::{BLACK_TO_MOVE, Boards, CHESS960};
use crate::rules::castling;
use crate::rules::chess_move::{Move, PROMOTIONS};
use crate::rules::moves::{MoveSets, Moves, with_pawns};
use crate::rules::sight::Lines;
use crate::rules::threats::Threats;

/// The legal moves of each of the `positions`, sorted, and end to end.
pub fn legal_moves(backend: Backend, positions: &[Row]) -> Vec<Move> {
    backend.run(List(positions))
}

struct List<'a>(&'a [Row]);

impl Kernel for List<'_> {
    type Output = Vec<Move>;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> Vec<Move> {
        let (mut moves, mut pieces) = (Vec::with_capacity(32 * self.0.len()), [[Row::default(); 2]; 64]);
        // No position has so many moves.
        let (mut with_moves, mut listed) = ([(0, 0); 64], [Move::PASS; 1024]);
        for at in (0..self.0.len()).step_by(L::COUNT) {
            let boards = Boards::<L>::from_rows(self.0, at);
            let threats = Threats::new(&boards);
            let all = Moves::all(&boards, &threats);
            let sets = all.sets(&boards);
            let promoting = (sets.promotions[0] | sets.promotions[1] | sets.promotions[2]).set_lanes();
            let (black, mut count) = ((boards.flags & BLACK_TO_MOVE).where_set(), 0);

            // Many pawns are blocked, and need no turn.
            let [ahead, east, west] = all.pawns;
            let able = !boards.pawns | ahead >> 8 | ahead >> 16 | east >> 9 | west >> 7;
            let mut left = by_name(boards.ours & able, black);
            while left.any() {
                let name = left.below_lowest().count_bits();
                let number = (name >> 3 & 7 | (name & 7) << 3) ^ black & 56;
                let piece = (left.where_set() & 1).shift_left_by(number);
                (name << 9).store(&mut pieces[count][0].0);
                by_name(targets(&boards, &sets, threats.unpinned, piece, number), black)
                    .store(&mut pieces[count][1].0);
                (left, count) = (left.without_lowest(), count + 1);
            }

            for lane in 0..L::COUNT.min(self.0.len() - at) {
                let mut movers = 0;
                for [from, targets] in &pieces[..count] {
                    with_moves[movers % 64] = (from.0[lane] as u16, targets.0[lane]);
                    movers += usize::from(targets.0[lane] != 0);
                }
                let mut end = 0;
                for &(from, targets) in &with_moves[..movers] {
                    end += list(from, targets, window_mut(&mut listed, end));
                }
                if promoting >> lane & 1 == 0 {
                    moves.extend_from_slice(&listed[..end]);
                } else {
                    add_with_promotions(&Boards::of(&self.0[at + lane]), &listed[..end], &mut moves);
                }
            }
        }
        moves
    }
}

/// Where the `piece` on the square with this `number` goes, by the names that moves have.
///
/// A target in some direction is the move of the nearest piece behind it, so a piece's own are
/// those that it sees that way.
#[inline(always)]
fn targets<L: Arithmetic>(boards: &Boards<L>, sets: &MoveSets<L>, unpinned: L, piece: L, number: L) -> L {
    let (lines, below) = (with_pawns(sets.lines, sets.promotions), piece.below_lowest());
    let views = Lines::at(number).seen_from(piece, boards.occupied());
    let [a, b, c, d] =
        eight!(pair => views[pair] & below.select(lines[2 * pair + 1], lines[2 * pair]); 0 1 2 3);
    let all = (a | b | c | d) & piece.where_set()
        | knight_attacks(piece & boards.knights & unpinned) & union(sets.jumps);
    // In standard chess, castling is named by where the king goes.
    let rooks = all & boards.ours & (boards.flags & CHESS960).where_empty();
    all & !rooks | rooks << 2 & castling::C1 | rooks >> 1 & castling::G1
}

/// Some `squares` of the side to move, as White sees them, in the order of their names: a1, a2, and so on.
#[inline(always)]
fn by_name<L: Arithmetic>(squares: L, black: L) -> L {
    black.select(squares.reverse_bytes(), squares).transpose_bits()
}

/// Writes the moves of one piece to the front of `moves`, and junk after them. Gives their number.
#[inline(always)]
fn list(from: u16, mut targets: u64, moves: &mut [Move; 32]) -> usize {
    let count = targets.count_ones() as usize;
    // Eight at a time, whether there are so many or not, since a branch on each would be mispredicted.
    for some in moves.as_chunks_mut::<8>().0 {
        for each in some {
            *each = Move(from + 8 * targets.trailing_zeros() as u16);
            targets = targets.without_lowest();
        }
        if targets == 0 {
            break;
        }
    }
    count
}

#[cold]
fn add_with_promotions(boards: &Boards<u64>, listed: &[Move], moves: &mut Vec<Move>) {
    for &each in listed {
        if boards.unflip(each.from().bit()) & boards.pawns & RANKS[6] == 0 {
            moves.push(each);
        } else {
            moves.extend(PROMOTIONS.map(|piece| Move::new(each.from(), each.to(), Some(piece))));
        }
    }
}
