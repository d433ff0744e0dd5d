//! A position's legal moves, and a row's own move.

use crate::fields::column::{Filled, Texts};
use crate::fields::facts::{Facts, Verdict};
use crate::fields::field::{Field, Fill, Stage};
use crate::notation::spelt::Spelt;
use crate::notation::uci;

pub const FIELDS: &[Field] = &[
    Field {
        name: "legal_moves",
        about: "How many legal moves there are, with each promotion piece counted. It can pass 255.",
        needs: &[],
        fill: Fill::Integers(|facts| facts.copied(facts.answers.legal_moves(), i64::from)),
    },
    Field {
        name: "legal_uci",
        about: "Every legal move.",
        needs: &[Stage::LegalMoves],
        fill: Fill::Lists(|facts| facts.uci(facts.legal_moves())),
    },
    Field {
        name: "legal_san",
        about: "The same in SAN, with `+` and `#`, and disambiguated no more than it must be.",
        needs: &[Stage::LegalMoves],
        fill: Fill::Lists(|facts| facts.san(facts.legal_moves())),
    },
    Field {
        name: "perft",
        about: "How many sequences of exactly N legal moves there are.",
        needs: &[Stage::Perft],
        fill: Fill::Integers(|facts| facts.copied(facts.perft(), |count| count as i64)),
    },
    Field {
        name: "is_only_move",
        about: "Exactly one move is legal.",
        needs: &[],
        fill: Fill::Flags(|facts| facts.flags(|row| facts.answers.legal_moves()[row] == 1)),
    },
    Field {
        name: "move",
        about: "The row's move in UCI. Empty unless it is legal.",
        needs: &[Stage::Move],
        fill: Fill::Texts(|facts| own_moves(facts, |row| facts.own_move(row).map(uci::spell))),
    },
    Field {
        name: "move_san",
        about: "The same in SAN.",
        needs: &[Stage::Move, Stage::Spelling],
        fill: Fill::Texts(|facts| {
            let valid = facts.rows.iter().filter(|&&row| facts.is_valid(row as usize));
            let moves: Vec<_> = valid.filter_map(|&row| Some((row, facts.own_move(row as usize)?))).collect();
            let mut spelt = facts.in_san(&moves).into_iter();
            own_moves(facts, |row| facts.own_move(row).and_then(|_| spelt.next()))
        }),
    },
    Field {
        name: "verdict",
        about: "`mate` if the row's move mates or is one of `mate_moves`; else `legal`, `illegal`, `ambiguous` or `unreadable`.",
        needs: &[Stage::Move, Stage::Keys],
        fill: Fill::Names(&Verdict::NAMES, |facts| {
            facts.some_values(|row| facts.verdict(row).map(|verdict| verdict as u8))
        }),
    },
    Field {
        name: "is_capture",
        about: "The row's move takes a piece.",
        needs: &[Stage::Move],
        fill: Fill::Flags(|facts| {
            facts.flags(|row| {
                let boards = facts.answers.boards(row);
                facts.own_move(row).is_some_and(|played| boards.takes(boards.move_bits(played.0.into())) != 0)
            })
        }),
    },
    Field {
        name: "is_missed_mate",
        about: "The row's move is legal and has not the verdict `mate`, though another move has.",
        needs: &[Stage::Move, Stage::Keys],
        fill: Fill::Flags(|facts| {
            facts.flags(|row| !facts.keys().get(row).is_empty() && facts.verdict(row) == Some(Verdict::Legal))
        }),
    },
];

fn own_moves(facts: &Facts, mut spell: impl FnMut(usize) -> Option<Spelt>) -> Filled<Texts> {
    Filled::texts(&facts.rows, 5, |row, text| {
        let word = if facts.is_valid(row) { spell(row) } else { None };
        word.map(|word| {
            text.write_with(|room| {
                *room = word.bytes();
                word.len()
            })
        })
        .is_some()
    })
}
