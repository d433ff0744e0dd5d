//! The second stage: playing each row's moves, with every one checked.
//!
//! Each row of a chunk gets a lane, and all take a ply at a time. As games end, the last ones move
//! into their lanes, so the vectors stay full.

mod game;
mod in_play;

use std::ops::Range;

use super::answers::{Answers, Played};
use super::batch::Batch;
use crate::lanes::Kernel;
use crate::lanes::arithmetic::{Arithmetic, Row, each_bit, first_lanes};
use crate::rules::boards::{Boards, FALSE_EN_PASSANT, FALSE_RIGHT};
use crate::rules::chess_move::Move;
use crate::rules::chunk::{Chunk, Marks, vectors};
use game::Game;
pub use in_play::InPlay;

/// The row of a place among the answers that a bad move has left unused.
const UNUSED: u32 = u32::MAX;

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
        let (first_answer, mut idle) = (self.answers.played.len(), Marks::default());
        self.lanes.reader.truncate(0);
        for at in vectors::<L>(self.rows.len()) {
            let boards = self.chunk.load::<L>(at);
            let unplayable = boards.unplayable(&boards.checks());
            self.lanes
                .start(at, &Boards { flags: boards.flags & !(FALSE_RIGHT | FALSE_EN_PASSANT), ..boards });
            for lane in each_bit(first_lanes::<L>(self.rows.len() - at)) {
                let game = self.enter(at + lane, unplayable >> lane & 1 == 0);
                idle.add(at + lane, (game.plies == 0).into());
                self.lanes.add(game);
            }
        }
        idle.iter_back().for_each(|lane| self.lanes.remove(lane, 0));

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
    /// Reads the moves of the row `at` a place in the chunk, and makes room for its answers.
    #[inline(always)]
    fn enter(&mut self, at: usize, playable: bool) -> Game {
        let (row, batch, reader) = (self.rows.start + at, self.batch, &mut self.lanes.reader);
        let (first_move, first_answer) = (reader.moves().len(), self.answers.played.len());
        let backend = self.answers.options.0;
        let range = batch.moves.ranges.get(row).cloned().unwrap_or_default();
        let mut game = Game { row, first_move, first_answer, end: range.len() as u32, ..Game::default() };
        if playable {
            if let Some(moves) = self.answers.placing(row).and_then(|placing| placing.moves.clone()) {
                reader.read(backend, batch.text(row), moves);
                game.own_plies = (reader.moves().len() - first_move) as u32;
            }
            let is_read = match batch.plies {
                Some(plies) => reader.read_first(&batch.moves.text[range.clone()], plies as usize),
                None => range.is_empty(),
            };
            match (is_read, batch.is_pgn) {
                (true, _) => {}
                (_, true) => reader.read(backend, &batch.moves.text, range),
                (_, false) => reader.read_cell(backend, &batch.moves.text, range),
            }
            if let Err(error) = game.cut(&reader.moves()[first_move..], batch.plies, self.each_ply) {
                self.answers.errors.push((row, error));
                self.chunk.refuse(at);
            }
        }

        let Answers { played, positions, .. } = self.answers;
        if self.each_ply {
            played.extend((0..game.plies + 1).map(|ply| game.played(reader.moves(), ply)));
            if positions.len() < played.len() {
                positions.resize(played.len(), Row::default());
            }
            positions[first_answer] = self.chunk.load::<u64>(at).row();
        } else {
            played.push(game.played(reader.moves(), game.plies));
        }
        game
    }

    /// Plays each game's move with this number.
    #[inline(always)]
    fn step<L: Arithmetic>(&mut self, ply: u32) {
        let (unclear, mut over) = self.lanes.play::<L>(ply, self.each_ply);
        let errors_before = self.answers.errors.len();
        for lane in unclear.iter() {
            if let Err(error) = self.lanes.resolve(lane, ply) {
                self.answers.errors.push((self.lanes.games[lane].row, error));
                over.add(lane, 1);
            }
        }
        if self.each_ply {
            self.record_all::<L>(ply);
        }
        for lane in over.iter_back() {
            let game = &self.lanes.games[lane];
            if !self.each_ply {
                self.chunk.store(game.row - self.rows.start, &self.lanes.boards(ply).load::<u64>(lane));
                self.answers.played[game.first_answer].clock_reset = self.lanes.clock_reset(lane, ply);
            }
            if self.answers.errors.len() > errors_before && self.lanes.has_failed(lane, ply) {
                self.break_off(lane, ply);
            }
            self.lanes.remove(lane, ply);
        }
    }

    /// Adds each game's position after this `ply` to the answers.
    #[inline(always)]
    fn record_all<L: Arithmetic>(&mut self, ply: u32) {
        let (lanes, mut rows) = (&*self.lanes, [Row::default(); 8]);
        let (positions, played) = (&mut self.answers.positions[..], &mut self.answers.played[..]);
        for (at, games) in vectors::<L>(lanes.games.len()).zip(lanes.games.chunks(L::COUNT)) {
            L::store_rows(lanes.boards(ply).load::<L>(at).words(), &mut rows);
            for ((game, lane), row) in games.iter().zip(at..).zip(&rows) {
                let answer = game.first_answer + ply as usize;
                positions[answer] = *row;
                played[answer].clock_reset = lanes.clock_reset(lane, ply);
                played[answer - 1].next = Some(Move(lanes.move_code(lane)));
            }
        }
    }

    /// Puts right the answers of a game whose move with this number was bad.
    #[cold]
    fn break_off(&mut self, lane: usize, ply: u32) {
        let game = &self.lanes.games[lane];
        let played = &mut self.answers.played[game.first_answer..];
        if self.each_ply {
            played[ply as usize - 1].next = None;
            played[ply as usize + 1..=game.plies as usize].fill(Played { row: UNUSED, ..Played::default() });
        } else {
            played[0] = game.played(self.lanes.reader.moves(), ply);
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
            kept += usize::from(played[answer].row != UNUSED);
        }
        played.truncate(kept);
    }
}
