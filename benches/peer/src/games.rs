//! PGN read by pgn-reader, with every move checked and played on shakmaty's board or cozy-chess's.

use std::fs::File;
use std::io::Write;
use std::ops::ControlFlow;

use cozy_chess as cozy;
use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::san::San;
use shakmaty::{Chess, Position};

use crate::Outcome;
use crate::boards::Board;
use crate::text::{push_moves, push_number, status};

pub trait Game: Board + Clone + Default {
    fn play(&mut self, san: San) -> Option<()>;
}

impl Game for Chess {
    fn play(&mut self, san: San) -> Option<()> {
        san.to_move(self).ok().map(|next| self.play_unchecked(next))
    }
}

impl Game for cozy::Board {
    fn play(&mut self, san: San) -> Option<()> {
        let us = self.side_to_move();
        let piece = |role: shakmaty::Role| cozy::Piece::index(role as usize - 1);
        let next = match san {
            San::Normal { role, file, rank, to, promotion, .. } => {
                let (to, promotion) = (cozy::Square::index(to as usize), promotion.map(piece));
                let mut movers = self.colored_pieces(us, piece(role));
                let file = file.map(|file| cozy::File::index(file as usize));
                if let Some(file) = file.or((role == shakmaty::Role::Pawn).then(|| to.file())) {
                    movers &= file.bitboard();
                }
                if let Some(rank) = rank {
                    movers &= cozy::Rank::index(rank as usize).bitboard();
                }
                let mut legal = movers
                    .into_iter()
                    .map(|from| cozy::Move { from, to, promotion })
                    .filter(|&m| self.is_legal(m));
                legal.next().filter(|_| legal.next().is_none())?
            }
            San::Castle(side) => {
                let (rights, from) = (self.castle_rights(us), self.king(us));
                let rook = if side.is_king_side() { rights.short } else { rights.long }?;
                Some(cozy::Move { from, to: cozy::Square::new(rook, from.rank()), promotion: None })
                    .filter(|&castle| self.is_legal(castle))?
            }
            _ => return None,
        };
        self.play_unchecked(next);
        Some(())
    }
}

#[derive(Default)]
struct Replay<G> {
    start: G,
    find_mates: bool,
    games: u64,
    mates: Vec<String>,
    text: Vec<u8>,
}

impl<G: Game> Visitor for Replay<G> {
    type Tags = ();
    type Movetext = (G, u64);
    type Output = Result<(), u64>;

    fn begin_tags(&mut self) -> ControlFlow<Self::Output> {
        self.games += 1;
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<Self::Output, (G, u64)> {
        ControlFlow::Continue((self.start.clone(), 0))
    }

    fn san(&mut self, (board, ply): &mut (G, u64), next: SanPlus) -> ControlFlow<Self::Output> {
        if board.play(next.san).is_none() {
            return ControlFlow::Break(Err(self.games));
        }
        *ply += 1;
        if self.find_mates {
            board.mates(&mut self.mates);
        }
        if !self.mates.is_empty() {
            for number in [self.games, *ply] {
                push_number(&mut self.text, number);
                self.text.push(b',');
            }
            push_moves(&mut self.text, &mut self.mates);
            self.text.push(b'\n');
        }
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, (board, ply): (G, u64)) -> Self::Output {
        if !self.find_mates {
            push_number(&mut self.text, ply);
            self.text.push(b',');
            self.text.extend_from_slice(status(board.in_check(), board.count() > 0));
            self.text.push(b'\n');
        }
        Ok(())
    }
}

/// Prints how each game ends, or else each of its positions that has a mate in one.
pub fn replay<G: Game>(find_mates: bool, input: File, out: &mut impl Write) -> Outcome {
    let (mut reader, mut replay) = (Reader::new(input), Replay::<G> { find_mates, ..Replay::default() });
    writeln!(out, "{}", if find_mates { "game,ply,mate_in_1" } else { "ply,status" })?;
    while let Some(outcome) = reader.read_game(&mut replay)? {
        outcome.map_err(|game| format!("game {game} has an illegal move"))?;
        out.write_all(&replay.text)?;
        replay.text.clear();
    }
    Ok(())
}
