//! Playing each row's moves before it is answered.

use std::ops::Range;

use crate::board::bitboard::RANKS;
use crate::lanes::Kernel;
use crate::lanes::arithmetic::{Arithmetic, each_bit};
use crate::position::answers::Answers;
use crate::position::batch::Batch;
use crate::position::boards::{BLACK_TO_MOVE, Boards};
use crate::position::chunk::{Chunk, vectors};
use crate::position::count::ambiguous;
use crate::position::error::PositionError;
use crate::position::notation::{Move, next_move};
use crate::position::rules::castling::{C1, G1};
use crate::position::rules::moves::Moves;
use crate::position::rules::threats::Threats;

/// What a row's moves do to its counters.
#[derive(Clone, Copy, Debug, Default)]
pub struct Played {
    pub moves: u32,
    /// How many had been played at the last capture or pawn move, or 0 if there was none.
    pub clock_reset: u32,
}

pub struct Replay<'a> {
    pub batch: &'a Batch<'a>,
    pub rows: Range<usize>,
    pub chunk: &'a mut Chunk,
    pub answers: &'a mut Answers,
}

impl Kernel for Replay<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        let Self { batch, rows, chunk, answers } = self;
        for at in vectors::<L>(rows.len()) {
            let first = rows.start + at;
            let own = |row| answers.unusual(row)?.moves.clone().map(|moves| &batch.text(row)[moves]);
            let mut texts = eight!(lane => match first + lane {
                row if lane < L::COUNT => [own(row).unwrap_or_default(), batch.moves(row)],
                _ => [&[][..]; 2],
            });
            for number in 1.. {
                let next = Next::take(&mut texts);
                if next.lanes == 0 {
                    break;
                }
                let boards = chunk.load::<L>(at);
                let (from, to, promotion) = next.on(&boards);
                let threats = Threats::new(&boards);
                let moves = Moves::all(&boards, &threats);

                // A position that has a fault of its own stays as it is, for the count to refuse.
                let faulty = boards.unplayable(&boards.checks()) | ambiguous(&boards, &moves);
                let promotes = (to & RANKS[7]).where_set() & (from & boards.pawns).where_set();
                let reaches = (Moves::of(&boards, &threats, from).targets() & to).where_set();
                let legal = reaches & promotes.equals(promotion.where_set()) & lane_mask::<L>(!faulty);
                chunk.store(at, &boards.play(from, to, promotion).flipped().or_else(legal, &boards));

                let resets_clock = (from & boards.pawns | to & boards.theirs()).set_lanes();
                for lane in each_bit(next.lanes) {
                    if legal.set_lanes() >> lane & 1 == 1 {
                        let played = &mut answers.played[first + lane];
                        played.moves = number;
                        played.clock_reset =
                            played.clock_reset.max(number * (resets_clock >> lane & 1) as u32);
                        continue;
                    }
                    texts[lane] = [&[]; 2];
                    if faulty >> lane & 1 == 0 {
                        let unreadable = next.squares[0][lane] == 0;
                        let error =
                            if unreadable { PositionError::MoveSyntax } else { PositionError::IllegalMove };
                        answers.errors.push((first + lane, error(number)));
                        chunk.refuse(at + lane);
                    }
                }
            }
        }
    }
}

/// The next move of each lane.
struct Next {
    /// A bit for each lane that has one.
    lanes: u64,
    /// From and to, as White sees them. Empty where the move cannot be read.
    squares: [[u64; 8]; 2],
    promotions: [u64; 8],
}

impl Next {
    #[inline(always)]
    fn take(texts: &mut [[&[u8]; 2]; 8]) -> Self {
        let mut next = Self { lanes: 0, squares: [[0; 8]; 2], promotions: [0; 8] };
        for (lane, text) in texts.iter_mut().enumerate() {
            let Some(word) = text.iter_mut().find_map(next_move) else { continue };
            next.lanes |= 1 << lane;
            if let Some(parsed) = Move::from_uci(word) {
                (next.squares[0][lane], next.squares[1][lane]) = (parsed.from().bit(), parsed.to().bit());
                next.promotions[lane] = parsed.promotion_code();
            }
        }
        next
    }

    /// From, to and promotion, as [`Boards::play`] takes them.
    #[inline(always)]
    fn on<L: Arithmetic>(&self, boards: &Boards<L>) -> (L, L, L) {
        let black = (boards.notes & BLACK_TO_MOVE).where_set();
        let [from, to] = eight!(end => {
            let square = L::load(&self.squares[end]);
            black.select(square.reverse_bytes(), square)
        }; 0 1);

        // A king that strides to c1 or g1 is castling, with the rook on that side.
        let king = from & boards.our_king() & RANKS[0];
        let strides = (to & (C1 | G1) & !(king << 1 | king >> 1)).where_set() & king.where_set();
        let side = to.where_is(C1).select(king.below_lowest(), !king.below_lowest());
        let rook = boards.rights & RANKS[0] & side;
        (from, (strides & (to & boards.rights).where_empty()).select(rook, to), L::load(&self.promotions))
    }
}

/// A mask from a bit for each lane.
#[inline(always)]
fn lane_mask<L: Arithmetic>(bits: u64) -> L {
    (L::load(&eight!(lane => 1 << lane)) & bits).where_set()
}
