//! What a capture wins once both sides have recaptured for as long as it pays.
//!
//! Either side may stop, so each capture narrows a window around the result. In `Qxd5 exd5`, the
//! queen wins 1 if Black stops, and -8 if White then does: with nothing better to take back than a
//! pawn, that ends it.

use super::frontier::Choice;
use super::frontier::queue::Children;
use super::searcher::Searcher;
use crate::board::attacks::{SOUTH_EAST, SOUTH_WEST};
use crate::board::bitboard::RANKS;
use crate::board::piece::Piece;
use crate::lanes::Kernel;
use crate::lanes::arithmetic::{Arithmetic, Row, first_lanes, lane_mask};
use crate::rules::boards::{BACK_RANKS, Boards};
use crate::rules::chess_move::promotion_code;
use crate::rules::chunk::{CHUNK, vectors};
use crate::rules::moves::{MoveSets, Moves};
use crate::rules::play::MoveBits;
use crate::rules::sight::Lines;
use crate::rules::threats::Threats;

/// For each of [`Piece::ALL`] but the king.
const VALUES: [u64; 5] = [1, 3, 3, 5, 9];

impl Searcher {
    /// For each position, the most that a capture or promotion wins, from 0 up to `enough`. A low
    /// `enough` ends most exchanges early.
    pub fn capture_gains(&mut self, positions: &[Row], enough: u8) -> Vec<u8> {
        let (backend, mut gains, mut open) = (self.backend, vec![0; positions.len()], Open::default());
        self.sieve.frontier.each_step::<Captures>(backend, positions, |children| {
            backend.run(Exchange { positions, children, enough, open: &mut open, gains: &mut gains });
        });
        gains
    }
}

struct Captures;

impl Choice for Captures {
    #[inline(always)]
    fn choose<L: Arithmetic>(boards: &Boards<L>, _: &Threats<L>, moves: &Moves<L>) -> MoveSets<L> {
        let (all, theirs) = (moves.sets(boards), boards.theirs());
        let mut lines = eight!(line => all.lines[line] & theirs);
        // En passant is the one capture of an empty square.
        (lines[4], lines[6]) = (lines[4] | moves.pawns[1] & RANKS[5], lines[6] | moves.pawns[2] & RANKS[5]);
        MoveSets { lines, jumps: eight!(jump => all.jumps[jump] & theirs), ..all }
    }
}

/// An exchange in each lane, just after a capture. The numbers are signed, and all are as the side
/// that has made it sees them. So are the boards.
#[derive(Clone, Copy)]
struct State<L> {
    boards: Boards<L>,
    square: L,
    /// What that side has won so far.
    balance: L,
    /// The result is at least this: it could have stopped there.
    least: L,
    /// The result is at most this, since the other side could.
    most: L,
    /// The position's index, and in the top bit whether that side is the one that did not start.
    owner: L,
}

/// The exchanges that are not over, packed in columns.
struct Open {
    columns: [[u64; CHUNK + 8]; 11],
    len: usize,
}

impl Default for Open {
    fn default() -> Self {
        Self { columns: [[0; _]; _], len: 0 }
    }
}

impl Open {
    #[inline(always)]
    fn load<L: Arithmetic>(&self, at: usize) -> State<L> {
        let words = eight!(word => if word < 6 { L::load(&self.columns[word][at..]) } else { L::splat(0) });
        let [square, balance, least, most, owner] =
            eight!(word => L::load(&self.columns[6 + word][at..]); 0 1 2 3 4);
        State { boards: Boards::from_words(words), square, balance, least, most, owner }
    }

    /// Keeps those of the `lanes` that a recapture could still change, and notes the others' results.
    #[inline(always)]
    fn keep_or_end<L: Arithmetic>(
        &mut self,
        state: &State<L>,
        lanes: u64,
        no_recapture: L,
        gains: &mut [u8],
    ) {
        let State { boards, square, balance, least, most, owner } = *state;
        let at_stake =
            value(&boards, square).plus((square & BACK_RANKS).where_set() & (VALUES[4] - VALUES[0]));
        let matters =
            less(least, most) & less(balance.minus(at_stake), most) & (square & boards.kings).where_empty();
        let open = (matters & !no_recapture).set_lanes() & lanes;

        let words = boards.words();
        eight!(word => words[word].store_some(open, &mut self.columns[word][self.len..]); 0 1 2 3 4 5);
        eight!(word => [square, balance, least, most, owner][word].store_some(open, &mut self.columns[6 + word][self.len..]); 0 1 2 3 4);
        self.len += open.count_ones() as usize;

        let result = less(least, most).select(most, least);
        let result = (owner >> 63).where_set().select(negated(result), result);
        let (results, owners) = ((result & lane_mask::<L>(lanes & !open)).to_array(), owner.to_array());
        for (&result, &owner) in results[..L::COUNT].iter().zip(&owners) {
            gains[owner as u32 as usize] = gains[owner as u32 as usize].max(result as u8);
        }
    }
}

struct Exchange<'a> {
    positions: &'a [Row],
    children: &'a Children,
    enough: u8,
    open: &'a mut Open,
    gains: &'a mut [u8],
}

impl Kernel for Exchange<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        let (Self { positions, children, enough, open, gains }, zero) = (self, L::splat(0));
        for at in vectors::<L>(children.len) {
            let before = Boards::from_words(L::load_rows(positions, &children.tags.0[at..]));
            let (boards, square, tags) =
                (children.boards.load(at), children.to.load::<L>(at), children.tags.load::<L>(at));
            let promoted = (tags >> 40).where_set() & value(&boards, square).minus(L::splat(VALUES[0]));
            let balance = value(&before, before.theirs() & !boards.theirs()).plus(promoted);
            let most = smaller(balance, L::splat(enough.into()));
            let state = State { boards, square, balance, least: zero, most, owner: tags & 0xffff_ffff };
            open.keep_or_end(&state, first_lanes::<L>(children.len - at), zero, gains);
        }
        while open.len > 0 {
            let count = std::mem::take(&mut open.len);
            for at in vectors::<L>(count) {
                let (state, no_recapture) = recapture(&open.load::<L>(at));
                open.keep_or_end(&state, first_lanes::<L>(count - at), no_recapture, gains);
            }
        }
    }
}

/// Takes back with the least piece that legally can. Where none can, the mask is set and the
/// window is as it was.
#[cfg_attr(not(debug_assertions), inline(always))]
fn recapture<L: Arithmetic>(state: &State<L>) -> (State<L>, L) {
    let (boards, to) = (state.boards.flipped(), state.square.reverse_bytes());
    let pawns = (SOUTH_EAST.of(to) | SOUTH_WEST.of(to)) & boards.pawns;
    let mut able = (boards.pieces_attacking(to, &Lines::through(to)) | pawns) & boards.ours;
    let (after, promotes) = loop {
        let mut least = able;
        eight!(piece => {
            let of_this_kind = able & boards.all(Piece::ALL[piece]);
            least = of_this_kind.where_set().select(of_this_kind, least);
        }; 4 3 2 1 0);
        let from = least.lowest();
        let promotes = (to & RANKS[7]).where_set() & (from & boards.pawns).where_set();
        let after = boards.play(MoveBits { from, to, promotion: promotes & promotion_code(Piece::Queen) });
        let illegal = from & after.checkers().where_set();
        able = able & !illegal;
        if !(illegal.where_set() & able).any() {
            break (after, promotes);
        }
    };
    let none = able.where_empty();
    let balance = value(&boards, to).plus(promotes & (VALUES[4] - VALUES[0])).minus(state.balance);
    let next = State {
        boards: after,
        square: to,
        balance,
        least: none.select(state.least, negated(state.most)),
        most: none.select(state.most, smaller(negated(state.least), balance)),
        owner: state.owner ^ !none & (1 << 63),
    };
    (next, none)
}

/// The value of the piece on a `square`, or 0.
#[inline(always)]
fn value<L: Arithmetic>(boards: &Boards<L>, square: L) -> L {
    let values =
        eight!(piece => (boards.all(Piece::ALL[piece]) & square).where_set() & VALUES[piece]; 0 1 2 3 4);
    values[0] | values[1] | values[2] | values[3] | values[4]
}

/// A mask, for small signed numbers.
#[inline(always)]
fn less<L: Arithmetic>(left: L, right: L) -> L {
    negated(left.minus(right) >> 63)
}

#[inline(always)]
fn smaller<L: Arithmetic>(left: L, right: L) -> L {
    less(left, right).select(left, right)
}

#[inline(always)]
fn negated<L: Arithmetic>(number: L) -> L {
    L::splat(0).minus(number)
}
