//! The games that have lanes, and one ply of them all.

use super::game::Game;
use crate::lanes::arithmetic::{Arithmetic, first_lanes};
use crate::notation::movetext::reader::{Listed, Reader, UNCLOSED};
use crate::rules::boards::{Boards, REFUSED};
use crate::rules::castling;
use crate::rules::chunk::{CHUNK, Chunk, Marks, PerPosition, vectors};
use crate::rules::error::PositionError;
use crate::rules::play::MoveBits;

/// The memory that replay keeps from one chunk to the next.
#[derive(Default)]
pub struct InPlay {
    pub(super) reader: Reader,
    /// By their lanes.
    pub(super) games: Vec<Game>,
    /// The positions after an even ply and after an odd one.
    boards: [Chunk; 2],
    /// Each game's `first_move` and `plies`, as columns.
    first_moves: PerPosition,
    plies: PerPosition,
    /// How many plies have been played since the start, a capture or a pawn move.
    clocks: PerPosition,
    /// The next move: its word, and the squares that it may leave and reach.
    written: PerPosition,
    origins: PerPosition,
    targets: PerPosition,
    /// Not zero where the lanes could not play the last move.
    doubts: PerPosition,
    move_codes: PerPosition,
}

impl InPlay {
    /// Sets up the lanes from `at` on.
    #[inline(always)]
    pub(super) fn start<L: Arithmetic>(&mut self, at: usize, boards: &Boards<L>) {
        self.boards[0].store(at, boards);
        self.clocks.store(at, L::splat(0));
    }

    /// Gives a `game` the next lane.
    #[inline(always)]
    pub(super) fn add(&mut self, game: Game) {
        let lane = self.games.len();
        (self.first_moves.0[lane], self.plies.0[lane]) = (game.first_move as u64, game.plies.into());
        (self.written.0[lane], self.origins.0[lane]) = fetch(self.reader.moves(), game.first_move as u64);
        self.games.push(game);
    }

    /// Ends the game in a `lane`, which the last game then takes.
    #[inline(always)]
    pub(super) fn remove(&mut self, lane: usize, ply: u32) {
        self.games.swap_remove(lane);
        let (last, boards) = (self.games.len() % CHUNK, &mut self.boards[ply as usize % 2]);
        if lane < last {
            boards.store(lane, &boards.load::<u64>(last));
            for column in [
                &mut self.first_moves,
                &mut self.plies,
                &mut self.clocks,
                &mut self.written,
                &mut self.origins,
            ] {
                column.0[lane] = column.0[last];
            }
        }
    }

    /// The positions after the `ply` at hand.
    #[inline(always)]
    pub(super) fn boards(&self, ply: u32) -> &Chunk {
        &self.boards[ply as usize % 2]
    }

    /// The ply of a game's last capture or pawn move, or 0.
    #[inline(always)]
    pub(super) fn clock_reset(&self, lane: usize, ply: u32) -> u32 {
        ply - self.clocks.0[lane % CHUNK] as u32
    }

    #[inline(always)]
    pub(super) fn move_code(&self, lane: usize) -> u16 {
        self.move_codes.0[lane % CHUNK] as u16
    }

    pub(super) fn has_failed(&self, lane: usize, ply: u32) -> bool {
        self.boards(ply).load::<u64>(lane).flags == REFUSED
    }

    /// Plays each game's move with this number. Gives the lanes that are left to
    /// [`resolve`](Self::resolve), and those whose games have no more moves.
    ///
    /// One loop for it all would need far more registers than there are.
    #[inline(always)]
    pub(super) fn play<L: Arithmetic>(&mut self, ply: u32, names_moves: bool) -> (Marks, Marks) {
        let Self {
            reader,
            games,
            boards: [even, odd],
            first_moves,
            plies,
            clocks,
            written,
            origins,
            targets,
            doubts,
            move_codes,
        } = self;
        let ((before, after), count) =
            (if ply % 2 == 1 { (&*even, odd) } else { (&*odd, even) }, games.len());

        // The origins narrow to the pieces that fit.
        for at in vectors::<L>(count) {
            let MoveBits { from, to, .. } = before.load::<L>(at).fitting(written.load(at), origins.load(at));
            origins.store(at, from);
            targets.store(at, to);
        }

        for at in vectors::<L>(count) {
            let boards = before.load::<L>(at);
            let (bits, unclear) = boards.only_move(written.load(at), origins.load(at), targets.load(at));
            doubts.store(at, unclear);
            let resets = boards.resets_clock(bits).where_set() & unclear.where_empty();
            clocks.store(at, clocks.load::<L>(at).plus(L::splat(1)) & !resets);
            if names_moves {
                move_codes.store(at, boards.move_codes(bits));
            }
            after.store(at, &boards.play(bits).flipped());
        }

        let (mut unclear, mut over, moves) =
            (Marks::default(), Marks::default(), &reader.moves()[ply as usize..]);
        for at in vectors::<L>(count) {
            let lanes = first_lanes::<L>(count - at);
            unclear.add(
                at,
                (after.load::<L>(at).can_take_the_king() | doubts.load::<L>(at)).set_lanes() & lanes,
            );
            // The scalar units are idle here, so this comes nearly free.
            for lane in at..at + L::COUNT {
                (written.0[lane], origins.0[lane]) = fetch(moves, first_moves.0[lane]);
            }
            over.add(at, (plies.load::<L>(at) ^ u64::from(ply)).zero_lanes() & lanes);
        }
        (unclear, over)
    }

    /// Plays a move that the lanes could not, or refuses its game.
    #[inline(never)]
    pub(super) fn resolve(&mut self, lane: usize, ply: u32) -> Result<(), PositionError> {
        let now = ply as usize % 2;
        let (boards, written) = (
            self.boards[1 - now].load::<u64>(lane),
            self.reader.moves()[self.games[lane].first_move + ply as usize - 1].written,
        );
        let error = match written.resolve(&boards) {
            _ if written == UNCLOSED => PositionError::Unclosed(ply - 1),
            Err(error) => error.numbered(ply),
            Ok(bits) if bits.to & castling::doubtful(&boards) != 0 => PositionError::AmbiguousCastling,
            Ok(bits) => {
                self.boards[now].store(lane, &boards.play(bits).flipped());
                self.move_codes.0[lane] = boards.name_move(bits).0.into();
                if boards.resets_clock(bits) != 0 {
                    self.clocks.0[lane] = 0;
                }
                return Ok(());
            }
        };
        self.boards[now].refuse(lane);
        Err(error)
    }
}

/// One of the `moves` as it is written, and its origins. A game that is over gets junk.
#[inline(always)]
fn fetch(moves: &[Listed], index: u64) -> (u64, u64) {
    moves.get(index as usize).map_or((0, 0), |next| (next.written.0.into(), next.written.origins()))
}
