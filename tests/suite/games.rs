//! Seeded positions: from games played at random, and from pieces placed at random.

use cozy_chess::{Board, Move, Piece};
use fastrand::Rng;

use crate::reference::chess::{Position, Square};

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

/// A position that can be played from, set up for castling, en passant and promotion far more
/// often than games are. It may have extra material or an impossible check.
pub fn placement(random: &mut Rng, chess960: bool) -> Position {
    loop {
        let position = scatter(random, chess960);
        if position.checkers(!position.black_to_move).is_empty() {
            return position;
        }
    }
}

fn scatter(random: &mut Rng, chess960: bool) -> Position {
    let black = random.bool();
    let mut position = Position { black_to_move: black, chess960, ..Position::default() };
    // Pieces are placed as the mover sees the board, with capitals for the mover's.
    let real = |(file, rank): Square| (file, if black { 7 - rank } else { rank });
    let mut taken = Vec::new();
    let mut place = |position: &mut Position, square: Square, letter: u8| {
        let fits = position.at(square).is_some() && !taken.contains(&square);
        if fits {
            taken.push(square);
            position.set(real(square), if black && letter != 0 { letter ^ 0x20 } else { letter });
        }
        fits
    };
    let anywhere = |random: &mut Rng| (random.i32(0..8), random.i32(0..8));

    if random.u8(..3) == 0 {
        let king = if chess960 { random.i32(1..7) } else { 4 };
        place(&mut position, (king, 0), b'K');
        for file in if chess960 { [random.i32(0..king), random.i32(king + 1..8)] } else { [0, 7] } {
            if random.u8(..4) > 0 && place(&mut position, (file, 0), b'R') {
                position.castling.push(real((file, 0)));
            }
        }
        if random.u8(..8) == 0 {
            place(&mut position, (0, 0), b'r');
        }
    } else {
        place(&mut position, anywhere(random), b'K');
    }
    if random.u8(..3) == 0 {
        let file = random.i32(0..8);
        if [(4, b'p'), (5, 0), (6, 0)]
            .into_iter()
            .all(|(rank, letter)| place(&mut position, (file, rank), letter))
        {
            position.en_passant = Some(real((file, 5)));
            place(&mut position, (file + [-1, 1][random.usize(..2)], 4), b'P');
        }
    }
    let near_the_edge =
        |random: &mut Rng| (random.i32(0..8), [0, 7, 7, 6, random.i32(0..8)][random.usize(..5)]);
    if random.u8(..4) == 0 && place(&mut position, (7, 4), b'k') {
        // A double step gives check, perhaps beside a pawn that can take it.
        place(&mut position, (6, 1), b'P');
        place(&mut position, ([5, 7][random.usize(..2)], 3), b'p');
    } else {
        while !place(&mut position, near_the_edge(random), b'k') {}
    }
    if random.u8(..3) == 0 {
        place(&mut position, (random.i32(0..8), 6), b'P');
    }
    let most = [4, 10, 16, 40][random.usize(..4)];
    for _ in 0..random.u8(..most) {
        let (square, letter) = (anywhere(random), b"QQRRBBNNPPqrbnpp"[random.usize(..16)]);
        if !letter.eq_ignore_ascii_case(&b'p') || (1..7).contains(&square.1) {
            place(&mut position, square, letter);
        }
    }
    position
}
