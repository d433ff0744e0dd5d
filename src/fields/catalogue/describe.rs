//! What stands on the board, and whether a game can have put it there.

use crate::board::piece::{Colour, Piece};
use crate::fields::facts::Formula;
use crate::fields::field::{Field, Fill, Stage};
use crate::lanes::arithmetic::Arithmetic;
use crate::position::Status;
use crate::rules::boards::Boards;
use crate::rules::flaws;

pub const FIELDS: &[Field] = &[
    Field {
        name: "turn",
        about: "`w` or `b`.",
        needs: &[Stage::Boards],
        fill: Fill::Names(&["w", "b"], |facts| facts.values(|row| facts.answers.boards(row).turn() as u8)),
    },
    Field {
        name: "pieces",
        about: "How many there are, kings included.",
        needs: &[Stage::Boards],
        fill: Fill::Integers(|facts| facts.copied(&facts.formula::<Pieces>(), |count| count as i64)),
    },
    Field {
        name: "material",
        about: "As tablebases name it, White first: `KRPvKR`.",
        needs: &[Stage::Spelling],
        fill: Fill::Texts(|facts| {
            let counts = facts.formula::<Material>();
            facts.texts(24, |row, text| {
                let white_is_ours = facts.answers.boards(row).turn() == Colour::White;
                for (counts, end) in [
                    (counts[row].rotate_left(32 * u32::from(!white_is_ours)), b"v" as &[u8]),
                    (counts[row].rotate_left(32 * u32::from(white_is_ours)), b""),
                ] {
                    text.push(Piece::King.letter(Colour::White));
                    for piece in Piece::ALL[..5].iter().rev() {
                        text.write_with::<64>(|room| {
                            room.fill(piece.letter(Colour::White));
                            (counts >> (6 * *piece as u32) & 63) as usize
                        });
                    }
                    text.extend(end);
                }
            })
        }),
    },
    Field {
        name: "capture_gain",
        about: "The most that the side to move wins by a capture or promotion and the exchange on that square, or 0.",
        needs: &[Stage::Exchanges],
        fill: Fill::Integers(|facts| facts.copied(facts.capture_gains(), i64::from)),
    },
    Field {
        name: "flaws",
        about: "Why no game could reach it: `castling`, `check`, `en-passant` or `material`.",
        needs: &[Stage::Rights],
        fill: Fill::Sets(&flaws::NAMES, |facts| facts.formula::<Flaws>()),
    },
    Field {
        name: "is_quiet",
        about: "`normal`, with no mate in one and a `capture_gain` of 0.",
        needs: &[Stage::MatesInOne, Stage::Exchanges],
        fill: Fill::Flags(|facts| {
            let is_calm =
                |row| (facts.status(row) == Status::Normal) & facts.answers.mates.get(row).is_empty();
            let gains = facts.search(is_calm, |searcher, positions| searcher.capture_gains(positions, 1));
            facts.flags(|row| is_calm(row) & (gains[row] == 0))
        }),
    },
    Field {
        name: "is_insufficient_material",
        about: "Neither side has the pieces to mate: one knight at most, or only bishops on one colour.",
        needs: &[Stage::Boards],
        fill: Fill::Flags(|facts| {
            let enough = facts.formula::<EnoughToMate>();
            facts.flags(|row| enough[row] == 0)
        }),
    },
    Field {
        name: "is_impossible",
        about: "It has `flaws`. It is still answered.",
        needs: &[Stage::Rights],
        fill: Fill::Flags(|facts| {
            let found = facts.formula::<Flaws>();
            facts.flags(|row| found[row] != 0)
        }),
    },
    Field {
        name: "is_duplicate",
        about: "It has the same `epd` as an earlier row of the run that passed all tests.",
        needs: &[Stage::Duplicates],
        fill: Fill::Flags(|facts| facts.flags(|row| facts.done.duplicates[row])),
    },
];

struct Pieces;

impl Formula for Pieces {
    #[inline(always)]
    fn of<L: Arithmetic>(boards: &Boards<L>) -> L {
        boards.occupied().count_bits()
    }
}

/// Six bits for the number of each piece but the king: ours in the low half, and theirs in the high.
struct Material;

impl Formula for Material {
    #[inline(always)]
    fn of<L: Arithmetic>(boards: &Boards<L>) -> L {
        let mut counts = L::splat(0);
        eight!(piece => {
            let pieces = boards.all(Piece::ALL[piece]);
            let both = (pieces & boards.ours).count_bits() | (pieces & !boards.ours).count_bits() << 32;
            counts = counts | both << (6 * piece as u32);
        }; 0 1 2 3 4);
        counts
    }
}

struct EnoughToMate;

impl Formula for EnoughToMate {
    #[inline(always)]
    fn of<L: Arithmetic>(boards: &Boards<L>) -> L {
        let (bishops, minors) = (boards.diagonal, boards.diagonal | boards.knights);
        let on_both_colours = (bishops & flaws::DARK).where_set() & bishops & !flaws::DARK;
        boards.pawns
            | boards.straight
            | on_both_colours
            | boards.knights & minors.without_lowest().where_set()
    }
}

struct Flaws;

impl Formula for Flaws {
    #[inline(always)]
    fn of<L: Arithmetic>(boards: &Boards<L>) -> L {
        flaws::of(boards)
    }
}
