//! Seeded positions, from games played at random.

use cozy_chess::{Board, Move, Piece};
use fastrand::Rng;

pub fn legal_moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.generate_moves(|of_a_piece| {
        moves.extend(of_a_piece);
        false
    });
    moves
}

/// Each position of a game with the move played there. Pawn moves, captures and castling are
/// favoured, so that the board opens up and pawns promote.
pub fn playout(random: &mut Rng, chess960: bool) -> Vec<(Board, Option<Move>)> {
    let mut board = if chess960 { Board::chess960_startpos(random.u32(..960)) } else { Board::startpos() };
    let mut game = Vec::new();
    while game.len() < 160 && board.halfmove_clock() < 90 {
        let moves = legal_moves(&board);
        let lively =
            |tried: &Move| board.piece_on(tried.from) == Some(Piece::Pawn) || board.occupied().has(tried.to);
        let chosen = (0..2).filter_map(|_| random.choice(&moves).copied()).max_by_key(lively);
        game.push((board.clone(), chosen));
        let Some(chosen) = chosen else { break };
        board.play(chosen);
    }
    game
}

pub fn fen(board: &Board, chess960: bool) -> String {
    if chess960 { format!("{board:#}") } else { board.to_string() }
}
