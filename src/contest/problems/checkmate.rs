//! CodeChef CHECKMATE: can two black rooks mate a lone white king in one move?

use crate::board::bitboard::{FILES, RANKS};
use crate::board::square::Square;
use crate::lanes::vector::Lanes;
use crate::problems::error::{CaseError, Fault};
use crate::problems::problem::{Problem, Scene};

/// The problem, one case at a time.
pub const PROBLEM: Problem = Problem {
    name: "checkmate",
    about: "CodeChef CHECKMATE: can two rooks mate a lone king in one move?",
    fields: &[
        "the king's x",
        "the king's y",
        "the first rook's x",
        "the first rook's y",
        "the second rook's x",
        "the second rook's y",
    ],
    per_line: 2,
    most_cases: Some(160_000),
    check,
    answer,
    scene,
    samples: &[&[1, 1, 8, 2, 7, 3], &[1, 8, 8, 2, 8, 3], &[1, 1, 8, 2, 2, 3], &[1, 1, 8, 8, 8, 2]],
    any_letter_case: true,
    time_limit: Some(0.5),
};

/// A piece, as the file and the rank that it stands on.
#[derive(Clone, Copy)]
struct Lines<L> {
    file: L,
    rank: L,
}

impl<L: Lanes> Lines<L> {
    #[inline(always)]
    fn at(x: &[u8], y: &[u8]) -> Self {
        Self { file: L::lookup_repeated(&FILE_AT, x), rank: L::lookup_byte_masks(&RANK_AT, y) }
    }

    #[inline(always)]
    fn square(self) -> L {
        self.file & self.rank
    }

    /// What a rook here attacks. The king cannot hide behind itself, and the other rook attacks
    /// whatever it hides, so nothing blocks.
    #[inline(always)]
    fn rook_attacks(self) -> L {
        self.file ^ self.rank
    }
}

// Indexed by a coordinate's low three bits, which its ASCII digit shares.
const FILE_AT: [u64; 8] = eight!(x => FILES[(x + 7) % 8]);
const RANK_AT: [u64; 8] = eight!(y => RANKS[(y + 7) % 8]);
const NEAR_FILE: [u64; 8] =
    eight!(x => FILE_AT[x] | (FILE_AT[x] << 1 & !FILES[0]) | (FILE_AT[x] >> 1 & !FILES[7]));
const NEAR_RANK: [u64; 8] = eight!(y => RANK_AT[y] | RANK_AT[y] << 8 | RANK_AT[y] >> 8);

/// A case in each lane.
pub(crate) struct Boards<L> {
    king: Lines<L>,
    /// The king's square and those around it.
    zone: L,
    rooks: [Lines<L>; 2],
}

/// A rook's move onto one of the king's lines. No other move gives check.
#[derive(Clone, Copy)]
struct Check<L> {
    from: Lines<L>,
    to: Lines<L>,
    /// The squares where the king can then go.
    flights: L,
    /// Not empty if the other rook is on the mover's line. It then stands in the way, or else it
    /// does not guard the line beside the king, which a mate needs.
    crowded: L,
}

impl<L: Lanes> Boards<L> {
    /// The cases at the front of six columns of coordinates.
    #[inline(always)]
    pub(crate) fn load([king_x, king_y, x1, y1, x2, y2]: [&[u8]; 6]) -> Self {
        Self {
            king: Lines::at(king_x, king_y),
            zone: L::lookup_repeated(&NEAR_FILE, king_x) & L::lookup_byte_masks(&NEAR_RANK, king_y),
            rooks: [Lines::at(x1, y1), Lines::at(x2, y2)],
        }
    }

    /// Not empty where pieces share a square or the king is in check.
    #[inline(always)]
    pub(crate) fn illegal(&self) -> L {
        let [first, second] = self.rooks;
        let checks =
            self.king.file & (first.file | second.file) | self.king.rank & (first.rank | second.rank);
        checks | first.square() & second.square()
    }

    /// A bit for each lane with a mate in one.
    #[inline(always)]
    pub(crate) fn mates(&self) -> u64 {
        let ([a, b], [c, d]) = (self.checks(0), self.checks(1));
        L::any_zero([a.ways_out(), b.ways_out(), c.ways_out(), d.ways_out()])
    }

    /// One rook's checks: along its file to the king's rank, and along its rank to the king's file.
    #[inline(always)]
    fn checks(&self, rook: usize) -> [Check<L>; 2] {
        let (from, guard) = (self.rooks[rook], self.rooks[1 - rook]);
        let open = self.zone & !guard.rook_attacks();
        let on_rank = Lines { file: from.file, rank: self.king.rank };
        let on_file = Lines { file: self.king.file, rank: from.rank };
        [
            Check {
                from,
                to: on_rank,
                flights: open & !on_rank.rook_attacks(),
                crowded: from.file & guard.file,
            },
            Check {
                from,
                to: on_file,
                flights: open & !on_file.rook_attacks(),
                crowded: from.rank & guard.rank,
            },
        ]
    }
}

impl<L: Lanes> Check<L> {
    /// Empty if the check is mate.
    #[inline(always)]
    fn ways_out(self) -> L {
        self.flights | self.crowded
    }
}

impl Boards<u64> {
    pub(crate) fn of(case: &[u8]) -> Self {
        Self::load([case, &case[1..], &case[2..], &case[3..], &case[4..], &case[5..]])
    }
}

fn answer(case: &[u8]) -> String {
    String::from(if Boards::of(case).mates() == 1 { "YES\n" } else { "NO\n" })
}

fn check(numbers: &[u8]) -> Result<(), CaseError> {
    let (name, x, y) = match *numbers {
        [_, _, x, y] => ("first", x, y),
        [_, _, _, _, x, y] => ("second", x, y),
        _ => return Ok(()),
    };
    let (king_x, king_y) = (numbers[0], numbers[1]);
    let shared =
        |other| format!("the {name} rook is on {x} {y} with {other}; each piece needs its own square");
    if (x, y) == (king_x, king_y) {
        Err(Fault::SharedSquare.saying(shared("the king")))
    } else if numbers.len() == 6 && [x, y] == numbers[2..4] {
        Err(Fault::SharedSquare.saying(shared("the first rook")))
    } else if x == king_x || y == king_y {
        let found = format!("the {name} rook on {x} {y} attacks the king on {king_x} {king_y}");
        Err(Fault::KingInCheck.saying(found + "; the king must not start in check"))
    } else {
        Ok(())
    }
}

fn scene(case: &[u8]) -> Scene {
    let boards = Boards::of(case);
    let [first, second] = boards.rooks.map(Lines::square);
    let mut checks = [boards.checks(0), boards.checks(1)].concat();
    checks.retain(|check| check.path() & (first | second) == 0);

    let mates: Vec<_> = checks.iter().filter(|check| check.ways_out() == 0).collect();
    let caption = if mates.is_empty() {
        let escape =
            |check: &Check<u64>| format!("{}+ {}", check.name(&checks), check.escape(first | second));
        let escapes: Vec<_> = checks.iter().map(escape).collect();
        format!("no mate, as the king escapes every check: {}", escapes.join(", "))
    } else {
        let names: Vec<_> = mates.iter().map(|mate| mate.name(&checks) + "#").collect();
        format!("mate by {}", names.join(" or "))
    };
    let pieces = [(boards.king.square(), b'K'), (first, b'r'), (second, b'r')];
    Scene {
        pieces: pieces.map(|(square, letter)| (Square::first(square), letter)).to_vec(),
        marked: mates.iter().fold(0, |marked, mate| marked | mate.to.square()),
        caption,
    }
}

impl Check<u64> {
    /// The squares that the rook passes over, if the other is on its line.
    fn path(&self) -> u64 {
        let (from, to) = (self.from.square(), self.to.square());
        (from.max(to) - 2 * from.min(to)) & self.crowded
    }

    /// Such as `Rg1`, or `R2c4` where another of the `checks` goes to the same square.
    fn name(&self, checks: &[Self]) -> String {
        let rivals = checks.iter().filter(|other| other.to.square() == self.to.square()).count();
        let from = Square::first(self.from.square()).to_string();
        let mover = match rivals {
            1 => "",
            _ if self.from.file == self.to.file => &from[1..],
            _ => &from[..1],
        };
        format!("R{mover}{}", Square::first(self.to.square()))
    }

    /// The king's reply: the capture of one of the `rooks` if there is one, or else a step.
    fn escape(&self, rooks: u64) -> String {
        match self.flights & (rooks ^ self.from.square() ^ self.to.square()) {
            0 => format!("K{}", Square::first(self.flights)),
            loose => format!("Kx{}", Square::first(loose)),
        }
    }
}
