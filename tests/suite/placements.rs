//! Seeded positions, from pieces placed at random.

use fastrand::Rng;

use crate::reference::chess::{Position, Square};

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
