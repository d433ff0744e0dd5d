//! The same questions on each crate's board.

use shakmaty::{CastlingMode, Position};

use crate::cozy;

pub trait Board: Sized {
    fn read(fen: &str) -> Option<Self>;
    fn in_check(&self) -> bool;
    fn count(&self) -> usize;
    /// Adds the mates in one, and counts the legal moves on the way.
    fn mates(&self, mates: &mut Vec<String>) -> usize;
    fn perft(&self, depth: u32) -> u64;
}

impl Board for cozy_chess::Board {
    fn read(fen: &str) -> Option<Self> {
        Self::from_fen(fen, false).ok()
    }

    fn in_check(&self) -> bool {
        !self.checkers().is_empty()
    }

    fn count(&self) -> usize {
        cozy::count(self)
    }

    fn mates(&self, mates: &mut Vec<String>) -> usize {
        cozy::each_mate(self, |mate| {
            mates.push(cozy_chess::util::display_uci_move(self, mate).to_string());
            false
        })
    }

    fn perft(&self, depth: u32) -> u64 {
        cozy::perft(self, depth)
    }
}

impl Board for shakmaty::Chess {
    fn read(fen: &str) -> Option<Self> {
        shakmaty::fen::Fen::from_ascii(fen.as_bytes()).ok()?.into_position(CastlingMode::Standard).ok()
    }

    fn in_check(&self) -> bool {
        self.is_check()
    }

    fn count(&self) -> usize {
        self.legal_moves().len()
    }

    fn mates(&self, mates: &mut Vec<String>) -> usize {
        let moves = self.legal_moves();
        for &next in &moves {
            let mut child = self.clone();
            child.play_unchecked(next);
            if child.is_checkmate() {
                mates.push(next.to_uci(CastlingMode::Standard).to_string());
            }
        }
        moves.len()
    }

    fn perft(&self, depth: u32) -> u64 {
        shakmaty::perft(self, depth)
    }
}

impl Board for chess::Board {
    fn read(fen: &str) -> Option<Self> {
        fen.parse().ok()
    }

    fn in_check(&self) -> bool {
        *self.checkers() != chess::EMPTY
    }

    fn count(&self) -> usize {
        chess::MoveGen::new_legal(self).len()
    }

    fn mates(&self, mates: &mut Vec<String>) -> usize {
        let moves = chess::MoveGen::new_legal(self);
        let count = moves.len();
        for next in moves {
            let child = self.make_move_new(next);
            if child.in_check() && child.count() == 0 {
                mates.push(next.to_string());
            }
        }
        count
    }

    fn perft(&self, depth: u32) -> u64 {
        chess::MoveGen::movegen_perft_test(self, depth as usize) as u64
    }
}
