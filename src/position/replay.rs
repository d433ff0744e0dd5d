//! The second stage: playing each row's moves, with every one checked.
//!
//! Each row of a chunk gets a lane, and all take a ply at a time. As games end, the last ones move
//! into their lanes, so the vectors stay full.

use std::ops::Range;

use super::answers::{Answers, Played};
use super::batch::Batch;
use crate::lanes::Kernel;
use crate::lanes::arithmetic::{Arithmetic, Row, each_bit, first_lanes};
use crate::notation::movetext::reader::{Listed, Reader, UNCLOSED};
use crate::notation::written::Written;
use crate::rules::boards::{Boards, FALSE_EN_PASSANT, FALSE_RIGHT, REFUSED};
use crate::rules::castling;
use crate::rules::chess_move::Move;
use crate::rules::chunk::{CHUNK, Chunk, Marks, PerPosition, vectors};
use crate::rules::error::PositionError;

/// The most plies whose positions are all answered. The rules end a game before 18,000.
pub const MOST_PLIES: u32 = 20_000;

/// A row whose moves are being played.
#[derive(Clone, Copy, Default)]
struct Game {
    row: usize,
    /// Its moves among the reader's.
    first_move: usize,
    plies: u32,
    /// How many of them stand in the position's own text.
    own_plies: u32,
    /// Where the text after its last move ends.
    end: u32,
    /// Its first position among the answers.
    first_answer: usize,
}

/// The memory that replay keeps from one chunk to the next.
#[derive(Default)]
pub struct InPlay {
    reader: Reader,
    games: Vec<Game>,
    /// The positions before an odd ply and before an even one.
    boards: [Chunk; 2],
    written: PerPosition,
    clock_resets: PerPosition,
    move_codes: PerPosition,
}

/// Leaves each row's last position in the chunk, or for `each_ply` adds them all to the answers.
/// Errors are listed by the batch's rows.
pub struct Replay<'a> {
    pub batch: &'a Batch<'a>,
    pub rows: Range<usize>,
    pub each_ply: bool,
    pub chunk: &'a mut Chunk,
    pub lanes: &'a mut InPlay,
    pub answers: &'a mut Answers,
}

impl Kernel for Replay<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(mut self) {
        let first_answer = self.answers.played.len();
        self.lanes.reader.truncate(0);
        for at in vectors::<L>(self.rows.len()) {
            let boards = self.chunk.load::<L>(at);
            let unplayable = boards.unplayable(&boards.checks());
            for lane in each_bit(first_lanes::<L>(self.rows.len() - at)) {
                self.enter::<L>(at + lane, unplayable >> lane & 1 == 0);
            }
        }
        let mut ply = 0;
        while !self.lanes.games.is_empty() {
            ply += 1;
            self.step::<L>(ply);
        }
        if self.each_ply {
            self.close_gaps(first_answer);
        }
    }
}

impl Replay<'_> {
    /// Reads the moves of the row `at` a place in the chunk, and gives it a lane if it has any.
    #[inline(always)]
    fn enter<L: Arithmetic>(&mut self, at: usize, playable: bool) {
        let (row, batch, reader) = (self.rows.start + at, self.batch, &mut self.lanes.reader);
        let (first_move, first_answer) = (reader.moves().len(), self.answers.played.len());
        let mut game =
            Game { row, first_move, first_answer, end: batch.moves(row).len() as u32, ..Game::default() };
        if playable {
            if let Some(moves) = self.answers.placing(row).and_then(|placing| placing.moves.clone()) {
                reader.read::<u64>(batch.text(row), moves);
                game.own_plies = (reader.moves().len() - first_move) as u32;
            }
            if let Some(moves) = batch.moves.ranges.get(row) {
                reader.read::<L>(&batch.moves.text, moves.clone());
            }
            if let Err(error) = game.cut(&reader.moves()[first_move..], batch.plies, self.each_ply) {
                self.answers.errors.push((row, error));
                self.chunk.refuse(at);
            }
        }

        let start = self.chunk.load::<u64>(at);
        self.answers.played.push(Played { row: row as u32, ..Played::default() });
        if self.each_ply {
            // A bad move leaves the places after it as they are, with no row.
            let end = first_answer + 1 + game.plies as usize;
            self.answers.played.resize(end, Played { row: u32::MAX, ..Played::default() });
            if self.answers.positions.len() < end {
                self.answers.positions.resize(end, Row::default());
            }
            self.answers.positions[first_answer] = start.row();
        }
        if game.plies > 0 {
            let lane = self.lanes.games.len();
            self.lanes.boards[0]
                .store(lane, &Boards { flags: start.flags & !(FALSE_RIGHT | FALSE_EN_PASSANT), ..start });
            self.lanes.clock_resets.0[lane] = 0;
            self.lanes.games.push(game);
        }
    }

    /// Plays each game's move with this number.
    #[inline(always)]
    fn step<L: Arithmetic>(&mut self, ply: u32) {
        let InPlay { reader, games, boards: [even, odd], written, clock_resets, move_codes } = self.lanes;
        let (before, after) = if ply % 2 == 1 { (&*even, odd) } else { (&*odd, even) };
        // The top bit says that the move is its game's last.
        for (written, game) in written.0.iter_mut().zip(&*games) {
            let next = reader.moves()[game.first_move + ply as usize - 1];
            *written = u64::from(next.written.0) | u64::from(game.plies == ply) << 63;
        }

        let (mut unclear, mut over) = (Marks::default(), Marks::default());
        for at in vectors::<L>(games.len()) {
            let (boards, written, lanes) =
                (before.load::<L>(at), written.load::<L>(at), first_lanes::<L>(games.len() - at));
            let (bits, played, junk) = boards.play_written(written);
            after.store(at, &played.flipped());
            let resets = boards.resets_clock(bits).where_set() & lane_mask::<L>(!junk);
            clock_resets.store(at, resets.select(L::splat(ply.into()), clock_resets.load(at)));
            if self.each_ply {
                move_codes.store(at, boards.move_codes(bits));
            }
            unclear.add(at, junk & lanes);
            over.add(at, (written >> 63).set_lanes() & lanes);
        }
        for lane in unclear.iter() {
            over.add(lane, u64::from(!self.resolve(lane, ply)));
        }

        if self.each_ply {
            self.record_all::<L>(ply);
        }
        for lane in over.iter_back() {
            self.leave(lane, ply);
        }
    }

    /// Plays a move that the lanes could not. False if it is an error.
    #[inline(never)]
    fn resolve(&mut self, lane: usize, ply: u32) -> bool {
        let (lanes, now) = (&mut *self.lanes, ply as usize % 2);
        let (boards, written) =
            (lanes.boards[1 - now].load::<u64>(lane), Written(lanes.written.0[lane] as u32));
        let error = match written.resolve(&boards) {
            _ if written == UNCLOSED => PositionError::Unclosed(ply - 1),
            Err(error) => error.numbered(ply),
            Ok(bits) if bits.to & castling::doubtful(&boards) != 0 => PositionError::AmbiguousCastling,
            Ok(bits) => {
                lanes.boards[now].store(lane, &boards.play(bits).flipped());
                lanes.move_codes.0[lane] = boards.name_move(bits).0.into();
                if boards.resets_clock(bits) != 0 {
                    lanes.clock_resets.0[lane] = ply.into();
                }
                return true;
            }
        };
        lanes.boards[now].refuse(lane);
        self.answers.errors.push((lanes.games[lane].row, error));
        false
    }

    /// Adds each game's position after this `ply` to the answers.
    #[inline(always)]
    fn record_all<L: Arithmetic>(&mut self, ply: u32) {
        let (lanes, mut rows) = (&*self.lanes, [Row::default(); 8]);
        for at in vectors::<L>(lanes.games.len()) {
            L::store_rows(lanes.boards[ply as usize % 2].load::<L>(at).words(), &mut rows);
            for ((game, lane), row) in lanes.games[at..].iter().zip(at..at + L::COUNT).zip(&rows) {
                let answer = game.first_answer + ply as usize;
                self.answers.positions[answer] = *row;
                self.answers.played[answer] = lanes.played(lane, ply);
                let legal = Boards::of(row).flags != REFUSED;
                self.answers.played[answer - 1].next = legal.then_some(Move(lanes.move_codes.0[lane] as u16));
            }
        }
    }

    /// Ends the game in a `lane`, which the last game then takes.
    #[inline(always)]
    fn leave(&mut self, lane: usize, ply: u32) {
        let (lanes, now) = (&mut *self.lanes, ply as usize % 2);
        if !self.each_ply {
            let game = &lanes.games[lane];
            self.chunk.store(game.row - self.rows.start, &lanes.boards[now].load::<u64>(lane));
            self.answers.played[game.first_answer] = lanes.played(lane, ply);
        }
        lanes.games.swap_remove(lane);
        let last = lanes.games.len() % CHUNK;
        if lane < last {
            let moved = lanes.boards[now].load::<u64>(last);
            lanes.boards[now].store(lane, &moved);
            lanes.clock_resets.0[lane] = lanes.clock_resets.0[last];
        }
    }

    /// Drops the places that were kept for the positions after a bad move.
    fn close_gaps(&mut self, first_answer: usize) {
        let Answers { played, positions, errors, .. } = self.answers;
        if errors.last().is_none_or(|&(row, _)| row < self.rows.start) {
            return;
        }
        let mut kept = first_answer;
        for answer in first_answer..played.len() {
            (played[kept], positions[kept]) = (played[answer], positions[answer]);
            kept += usize::from(played[answer].row != u32::MAX);
        }
        played.truncate(kept);
    }
}

impl Game {
    /// Decides how many of its `moves` are played: its own, and then those `wanted` or all.
    #[inline(always)]
    fn cut(&mut self, moves: &[Listed], wanted: Option<u32>, each_ply: bool) -> Result<(), PositionError> {
        let found = moves.len() as u32 - self.own_plies;
        let ends_badly =
            moves.last().is_some_and(|last| matches!(last.written, Written::UNREADABLE | UNCLOSED));
        let plies = self.own_plies
            + match wanted {
                Some(wanted) if found < wanted && !ends_badly => {
                    return Err(PositionError::FewMoves { found, wanted });
                }
                _ => found.min(wanted.unwrap_or(found)),
            };
        if each_ply && plies > MOST_PLIES {
            return Err(PositionError::ManyMoves(MOST_PLIES));
        }
        self.plies = plies;
        self.end = moves.get(plies as usize).map_or(self.end, |next| next.place);
        Ok(())
    }
}

impl InPlay {
    /// How the game in a `lane` has got to this `ply`.
    #[inline(always)]
    fn played(&self, lane: usize, ply: u32) -> Played {
        let game = &self.games[lane];
        let place = |ply: u32| self.reader.moves()[game.first_move + ply as usize - 1].place;
        let end = if ply < game.plies { place(ply + 1) } else { game.end };
        let last_move = if ply > game.own_plies { [place(ply), end] } else { [0; 2] };
        Played {
            row: game.row as u32,
            plies: ply,
            clock_reset: self.clock_resets.0[lane] as u32,
            last_move,
            next: None,
        }
    }
}

/// A mask from a bit for each lane.
#[inline(always)]
fn lane_mask<L: Arithmetic>(bits: u64) -> L {
    (L::load(&eight!(lane => 1 << lane)) & bits).where_set()
}
