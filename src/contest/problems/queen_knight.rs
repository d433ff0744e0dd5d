//! "Positions - Queen & Knight": draw where a queen and a knight can move.

use crate::board::attacks::{knight_attacks, slider_attacks};
use crate::board::square::Square;
use crate::problems::error::{CaseError, Fault};
use crate::problems::problem::{Problem, Scene};

/// The problem.
pub const PROBLEM: Problem = Problem {
    name: "queen-knight",
    about: "Positions - Queen & Knight: draw where a queen and a knight can move",
    fields: &["the queen's row", "the queen's column", "the knight's row", "the knight's column"],
    per_line: 2,
    most_cases: None,
    check,
    answer,
    scene,
    samples: &[&[2, 3, 4, 8], &[3, 2, 4, 8]],
    any_letter_case: false,
    time_limit: None,
};

fn check(numbers: &[u8]) -> Result<(), CaseError> {
    match *numbers {
        [queen_row, queen_column, row, column] if (row, column) == (queen_row, queen_column) => {
            let message =
                format!("the knight is on {row} {column} with the queen; each piece needs its own square");
            Err(Fault::SharedSquare.saying(message))
        }
        _ => Ok(()),
    }
}

fn pieces(case: &[u8]) -> (Square, Square) {
    (Square::at_row(case[0], case[1]), Square::at_row(case[2], case[3]))
}

fn answer(case: &[u8]) -> String {
    let (queen, knight) = pieces(case);
    // The queen's line goes on past the knight, so the board counts as empty.
    let queen_moves = slider_attacks(queen.bit(), queen.bit(), u64::MAX);
    let knight_moves = knight_attacks(knight.bit());
    let mut drawing = String::new();
    for row in 1..=8 {
        for column in 1..=8 {
            let square = Square::at_row(row, column);
            drawing.push(match (queen_moves & square.bit() != 0, knight_moves & square.bit() != 0) {
                _ if square == queen => 'Q',
                _ if square == knight => 'K',
                (true, true) => 'x',
                (true, false) => 'q',
                (false, true) => 'k',
                (false, false) => '0',
            });
            drawing.push(if column < 8 { ' ' } else { '\n' });
        }
    }
    drawing
}

fn scene(case: &[u8]) -> Scene {
    let (queen, knight) = pieces(case);
    let caption = "row 1 is on top; both pieces always show, and the queen's line goes on past the knight";
    Scene { pieces: vec![(queen, b'Q'), (knight, b'N')], marked: 0, caption: caption.to_owned() }
}
