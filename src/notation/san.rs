//! Writing moves in standard algebraic notation.

use super::spelt::Spelt;
use crate::board::bitboard::{FILES, RANKS};
use crate::board::piece::{Colour, Piece};
use crate::lanes::arithmetic::{Arithmetic, Row, each_bit};
use crate::lanes::{Backend, Kernel};
use crate::rules::boards::Boards;
use crate::rules::chess_move::Move;
use crate::rules::moves::Moves;
use crate::rules::play::MoveBits;
use crate::rules::sight::Lines;
use crate::rules::threats::Threats;

/// Spells legal `moves`, each of the position at its index, onto the end of `spelt`.
pub fn spell_all(backend: Backend, positions: &[Row], moves: &[(u32, Move)], spelt: &mut Vec<Spelt>) {
    backend.run(Spell { positions, moves, spelt });
}

/// A legal move's text.
pub fn spell(boards: &Boards<u64>, played: Move) -> Spelt {
    let mut spelt = Vec::new();
    spell_all(Backend::default(), &[boards.row()], &[(0, played)], &mut spelt);
    spelt[0]
}

struct Spell<'a> {
    positions: &'a [Row],
    moves: &'a [(u32, Move)],
    spelt: &'a mut Vec<Spelt>,
}

impl Kernel for Spell<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        for some in self.moves.chunks(L::COUNT) {
            let padded = eight!(lane => some[lane.min(some.len() - 1)]);
            let boards =
                Boards::from_words(L::load_rows(self.positions, &padded.map(|entry| entry.0.into())));
            let bits = boards.move_bits(L::load(&padded.map(|entry| entry.1.0.into())));

            let differs = eight!(kind => {
                let pieces = [boards.knights, boards.diagonal, boards.straight, boards.kings][kind];
                pieces ^ (pieces & bits.from).where_set()
            }; 0 1 2 3);
            let twins = boards.ours & !bits.from & !(differs[0] | differs[1] | differs[2] | differs[3]);
            let rivals = twins & boards.pieces_attacking(bits.to, &Lines::through(bits.to));

            let after = boards.play(bits).flipped();
            let (checks, mut mates) = (after.checkers().set_lanes(), 0);
            if checks != 0 {
                mates = checks & Moves::all(&after, &Threats::new(&after)).targets().zero_lanes();
            }

            let [from, to, rivals] = [bits.from.to_array(), bits.to.to_array(), rivals.to_array()];
            for (lane, &(index, played)) in some.iter().enumerate() {
                let bits = MoveBits { from: from[lane], to: to[lane], promotion: 0 };
                let text =
                    without_check(&Boards::of(&self.positions[index as usize]), played, bits, rivals[lane]);
                self.spelt
                    .push(text.with([0, b'+', b'#'][((checks >> lane & 1) + (mates >> lane & 1)) as usize]));
            }
        }
    }
}

/// The `rivals` are the other pieces of the mover's kind that attack its target.
#[inline]
fn without_check(boards: &Boards<u64>, played: Move, bits: MoveBits<u64>, rivals: u64) -> Spelt {
    if played == Move::PASS {
        return Spelt::new(b"--");
    } else if bits.to & boards.ours != 0 {
        return if bits.to < bits.from { Spelt::new(b"O-O-O") } else { Spelt::new(b"O-O") };
    }
    let only_if = |holds: bool, character: u8| u8::from(holds) * character;
    let (piece, [file, rank]) = (boards.piece_on(bits.from), played.from().name());
    let (is_pawn, takes) = (piece == Piece::Pawn, boards.takes(bits) != 0);
    let mut text =
        Spelt::default().with(if is_pawn { only_if(takes, file) } else { piece.letter(Colour::White) });
    if rivals != 0 {
        // A pinned piece is no rival.
        let can_go = |&from: &u64| boards.play(MoveBits { from, ..bits }).checkers() == 0;
        let rivals = boards.unflip(each_bit(rivals).map(|bit| 1 << bit).filter(can_go).sum());
        let shares_file = rivals & FILES[usize::from(played.from().file())] != 0;
        let shares_rank = rivals & RANKS[usize::from(played.from().rank())] != 0;
        text = text
            .with(only_if(rivals != 0 && (!shares_file || shares_rank), file))
            .with(only_if(shares_file, rank));
    }
    text = text.with(only_if(takes, b'x')).with_square(played.to());
    played.promotion().map_or(text, |piece| text.with(b'=').with(piece.letter(Colour::White)))
}
