//! yukicoder No. 3595, "A Queen": does a queen in the corner reach a square in one move?

use crate::board::attacks::slider_attacks;
use crate::board::square::Square;
use crate::problems::error::{CaseError, Fault};
use crate::problems::problem::{Problem, Scene};

/// The problem.
pub const PROBLEM: Problem = Problem {
    name: "queen",
    about: "yukicoder No. 3595: does a queen in the corner reach a square in one move?",
    fields: &["the board's size N", "the row h", "the column w"],
    per_line: 3,
    most_cases: None,
    check,
    answer,
    scene,
    samples: &[&[5, 1, 4], &[8, 3, 5], &[8, 8, 8]],
    any_letter_case: false,
    time_limit: None,
};

const QUEEN: Square = Square::at_row(1, 1);

fn check(numbers: &[u8]) -> Result<(), CaseError> {
    match *numbers {
        [1] => Err(Fault::OutOfRange.saying("the board's size N is 1; it runs from 2 to 8")),
        [size, .., last] if last > size => {
            let field = PROBLEM.fields[numbers.len() - 1];
            Err(Fault::OutOfRange
                .saying(format!("{field} is {last}; on this board it runs from 1 to {size}")))
        }
        [_, 1, 1] => {
            Err(Fault::SharedSquare.saying("the target 1 1 is the queen's square; expected another"))
        }
        _ => Ok(()),
    }
}

fn target(case: &[u8]) -> Square {
    Square::at_row(case[1], case[2])
}

/// The board's size changes nothing: the way from the corner to the target stays on it.
fn reaches(case: &[u8]) -> bool {
    slider_attacks(QUEEN.bit(), QUEEN.bit(), u64::MAX) & target(case).bit() != 0
}

fn answer(case: &[u8]) -> String {
    String::from(if reaches(case) { "Yes\n" } else { "No\n" })
}

fn scene(case: &[u8]) -> Scene {
    let verb = if reaches(case) { "reaches" } else { "does not reach" };
    let caption = format!("the queen {verb} row {}, column {} (row 1 is on top)", case[1], case[2]);
    Scene { pieces: vec![(QUEEN, b'Q')], marked: target(case).bit(), caption }
}
