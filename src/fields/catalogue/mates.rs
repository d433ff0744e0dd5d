//! Mates in one, and forced mates.

use crate::fields::field::{Field, Fill, Stage};

pub const FIELDS: &[Field] = &[
    Field {
        name: "mate_in_1",
        about: "Every move that mates.",
        needs: &[Stage::MatesInOne],
        fill: Fill::Lists(|facts| facts.uci(&facts.answers.mates)),
    },
    Field {
        name: "mate_in_1_san",
        about: "The same in SAN.",
        needs: &[Stage::MatesInOne, Stage::Spelling],
        fill: Fill::Lists(|facts| facts.san(&facts.answers.mates)),
    },
    Field {
        name: "mate_in",
        about: "The length of the shortest forced mate. Empty proves that there is none in N moves.",
        needs: &[Stage::ForcedMate],
        fill: Fill::Integers(|facts| {
            facts.some_values(|row| Some(facts.mates()[row].length.into()).filter(|&length| length > 0))
        }),
    },
    Field {
        name: "mate_moves",
        about: "Every first move that mates in exactly that many.",
        needs: &[Stage::ForcedMate],
        fill: Fill::Lists(|facts| facts.uci(facts.keys())),
    },
    Field {
        name: "mate_moves_san",
        about: "The same in SAN.",
        needs: &[Stage::ForcedMate],
        fill: Fill::Lists(|facts| facts.san(facts.keys())),
    },
    Field {
        name: "mate_line",
        about: "One whole solution: the first of `mate_moves`, then the defence that lasts longest, the first among equals, and so on.",
        needs: &[Stage::ForcedMate],
        fill: Fill::Lists(|facts| {
            let (mates, positions) = (facts.mates(), &facts.answers.positions);
            facts.uci(&facts.lists(|row| facts.searcher.borrow_mut().mate_line(&positions[row], &mates[row])))
        }),
    },
    Field {
        name: "is_mate_in_1",
        about: "At least one move mates.",
        needs: &[Stage::MatesInOne],
        fill: Fill::Flags(|facts| facts.flags(|row| !facts.answers.mates.get(row).is_empty())),
    },
    Field {
        name: "is_unique_mate",
        about: "Exactly one move mates. In a search for forced mates, `mate_moves` has one move.",
        needs: &[Stage::Keys],
        fill: Fill::Flags(|facts| {
            let keys = facts.keys();
            facts.flags(|row| keys.get(row).len() == 1)
        }),
    },
    Field {
        name: "is_forced_mate",
        about: "There is a `mate_in`.",
        needs: &[Stage::ForcedMate],
        fill: Fill::Flags(|facts| facts.flags(|row| facts.mates()[row].length > 0)),
    },
];
