//! Writing moves in standard algebraic notation.

use super::spelt::Spelt;
use crate::board::piece::{Colour, Piece};
use crate::lanes::arithmetic::{Arithmetic, Row, first_lanes};
use crate::lanes::{Backend, Kernel};
use crate::rules::boards::Boards;
use crate::rules::chess_move::{Move, PROMOTIONS};
use crate::rules::chunk::numbered;
use crate::rules::moves::Moves;
use crate::rules::play::MoveBits;
use crate::rules::sight::Lines;
use crate::rules::threats::Threats;

/// Spells legal `moves`, each of the position at its index.
pub fn spell_all(backend: Backend, positions: &[Row], moves: &[(u32, Move)]) -> Vec<Spelt> {
    backend.run(Spell { positions, moves })
}

/// A legal move's text.
pub fn spell(boards: &Boards<u64>, played: Move) -> Spelt {
    spell_all(Backend::default(), &[boards.row()], &[(0, played)])[0]
}

struct Spell<'a> {
    positions: &'a [Row],
    moves: &'a [(u32, Move)],
}

impl Kernel for Spell<'_> {
    type Output = Vec<Spelt>;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> Vec<Spelt> {
        let count = self.moves.len();
        let (mut words, mut checks, mut found) = (vec![0; count + 8], vec![0; count + 8], 0);
        for at in (0..count).step_by(L::COUNT) {
            let (boards, codes) = self.load::<L>(eight!(lane => (at + lane).min(count - 1) as u64));
            let bits = boards.move_bits(codes);
            without_check(&boards, codes, bits).store(&mut words[at..]);
            let checking = boards.play(bits).can_take_the_king().set_lanes() & first_lanes::<L>(count - at);
            numbered::<L>(at).store_some(checking, &mut checks[found..]);
            found += checking.count_ones() as usize;
        }

        // Few moves check, so those are gathered before any is tried for a mate.
        let mut spelt: Vec<_> = words.into_iter().take(count).map(Spelt).collect();
        for some in checks[..found].chunks(L::COUNT) {
            let (boards, codes) = self.load::<L>(eight!(lane => some[lane.min(some.len() - 1)]));
            let after = boards.play(boards.move_bits(codes)).flipped();
            let mates = Moves::all(&after, &Threats::new(&after)).targets().zero_lanes();
            for (lane, &index) in some.iter().enumerate() {
                spelt[index as usize] =
                    spelt[index as usize].with(b"+#"[(mates >> lane & 1) as usize].into());
            }
        }
        spelt
    }
}

impl Spell<'_> {
    /// The positions and the codes of the moves with these `indices`.
    #[inline(always)]
    fn load<L: Arithmetic>(&self, indices: [u64; 8]) -> (Boards<L>, L) {
        let moves = eight!(lane => self.moves[indices[lane % L::COUNT] as usize]);
        let words = L::load_rows(self.positions, &eight!(lane => moves[lane].0.into()));
        (Boards::from_words(words), L::load(&eight!(lane => moves[lane].1.0.into())))
    }
}

/// A move's text in each lane, less any `+` or `#`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn without_check<L: Arithmetic>(boards: &Boards<L>, codes: L, bits: MoveBits<L>) -> L {
    let (mut letter, mut twins) = (L::splat(0), L::splat(0));
    for piece in [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen, Piece::King] {
        let moves = (boards.all(piece) & bits.from).where_set();
        letter = letter | moves & u64::from(piece.letter(Colour::White));
        twins = twins | moves & boards.all(piece);
    }
    let takes = boards.takes(bits).where_set();
    let (mut names_file, mut names_rank) = (takes & letter.where_empty(), L::splat(0));
    let rivals =
        twins & boards.ours & !bits.from & boards.pieces_attacking(bits.to, &Lines::through(bits.to));
    if rivals.any() {
        let (rivals, lines) = (able(boards, rivals, bits), Lines::through(bits.from));
        names_rank = (rivals & lines.file).where_set();
        names_file = names_file | rivals.where_set() & (!names_rank | (rivals & lines.rank).where_set());
    }

    let [file, rank, to_file, to_rank] =
        eight!(part => (codes >> (12 - 3 * part as u32) & 7).plus(L::splat(b"a1"[part % 2].into())); 0 1 2 3);
    let mut text = Spelt(L::splat(0))
        .with(letter)
        .with(file & names_file)
        .with(rank & names_rank)
        .with(takes & u64::from(b'x'))
        .with(to_file)
        .with(to_rank);
    let (castles, passes) = (bits.to & boards.ours, codes.where_empty());
    if !(bits.promotion | castles | passes).any() {
        return text.0;
    }
    let [b, n, q, r] = PROMOTIONS.map(|piece| piece.letter(Colour::White));
    let new_piece =
        L::splat(u64::from_le_bytes([0, b, n, q, r, 0, 0, 0])).shift_right_by(bits.promotion << 3);
    text = text.with(bits.promotion.where_set() & u64::from(b'=')).with(new_piece & 0xff);
    let long = (castles & bits.from.below_lowest()).where_set();
    let castling = long.select(L::splat(Spelt::new(b"O-O-O").0), L::splat(Spelt::new(b"O-O").0));
    passes.select(L::splat(Spelt::new(b"--").0), castles.where_set().select(castling, text.0))
}

/// Those of some `rivals` that could make the same move. A pinned piece cannot.
#[inline(always)]
fn able<L: Arithmetic>(boards: &Boards<L>, mut rivals: L, bits: MoveBits<L>) -> L {
    let mut able = L::splat(0);
    while rivals.any() {
        let from = rivals.lowest();
        able = able | from & boards.play(MoveBits { from, ..bits }).checkers().where_empty();
        rivals = rivals ^ from;
    }
    able
}
