//! CodeChef CHECKMATE: can two black rooks mate a lone white king in one move?

use crate::board::bitboard::{FILES, RANKS};
use crate::board::square::Square;
use crate::lanes::scalar::ONES;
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

/// The three pieces along one axis, with a case in each byte. A piece's bitboard is the product
/// of its file and its rank, so a bit for its line in one byte says all that the axis knows.
#[derive(Clone, Copy)]
struct Axis<L> {
    king: L,
    rooks: [L; 2],
}

impl<L: Lanes> Axis<L> {
    #[inline(always)]
    fn load(coordinates: [&[u8]; 3]) -> Self {
        let [king, first, second] = eight!(piece => {
            (L::load_bytes(coordinates[piece]).minus(L::splat(ONES)) & (7 * ONES)).numbered_bits()
        }; 0 1 2);
        Self { king, rooks: [first, second] }
    }

    /// A bit for each case whose king is on an edge, with a rook on the only line beside it.
    #[inline(always)]
    fn fenced(self) -> u64 {
        let way_out = (self.king & ONES) << 1 | (self.king & (0x80 * ONES)) >> 1;
        !(way_out & (self.rooks[0] | self.rooks[1])).zero_bytes()
    }

    /// A bit for each case whose rooks are out of the king's reach, and out of each other's way.
    #[inline(always)]
    fn clear(self) -> u64 {
        let beside = self.king << 1 & !ONES | self.king >> 1 & !(0x80 * ONES);
        (beside & (self.rooks[0] | self.rooks[1]) | self.rooks[0] & self.rooks[1]).zero_bytes()
    }
}

/// Eight cases in each lane.
pub(crate) struct Boards<L> {
    files: Axis<L>,
    ranks: Axis<L>,
}

impl<L: Lanes> Boards<L> {
    /// The cases at the front of six columns of coordinates, as numbers or as ASCII digits.
    #[inline(always)]
    pub(crate) fn load([king_x, king_y, x1, y1, x2, y2]: [&[u8]; 6]) -> Self {
        Self { files: Axis::load([king_x, x1, x2]), ranks: Axis::load([king_y, y1, y2]) }
    }

    /// A bit for each case where the king is not in check, and the rooks have a square each.
    #[inline(always)]
    pub(crate) fn legal(&self) -> u64 {
        let (Axis { king: file, rooks: [a, b] }, Axis { king: rank, rooks: [c, d] }) =
            (self.files, self.ranks);
        (file & (a | b) | rank & (c | d)).zero_bytes() & ((a & b).zero_bytes() | (c & d).zero_bytes())
    }

    /// A bit for each case with a mate in one.
    ///
    /// A rook checks by moving onto the king's rank, say. The king can then step along its own file,
    /// unless the board ends on one side and the other rook fences off the other. It can take a
    /// rook on a file beside it, and if both rooks share a file, the fence blocks the check.
    #[inline(always)]
    pub(crate) fn mates(&self) -> u64 {
        self.ranks.fenced() & self.files.clear() | self.files.fenced() & self.ranks.clear()
    }
}

pub(crate) fn has_mate(case: &[u8]) -> bool {
    let [a, b, c, d, e, f] = eight!(field => [case[field]; 8]; 0 1 2 3 4 5);
    Boards::<u64>::load([&a, &b, &c, &d, &e, &f]).mates() != 0
}

fn answer(case: &[u8]) -> String {
    String::from(if has_mate(case) { "YES\n" } else { "NO\n" })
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

/// Plays out each check, to name the mates or the king's escapes.
fn scene(case: &[u8]) -> Scene {
    let [king, first, second] = [0, 2, 4].map(|at| Square::new(case[at] - 1, case[at + 1] - 1));
    let checks_by = |from: Square, guard| {
        let targets = [Square::new(from.file(), king.rank()), Square::new(king.file(), from.rank())];
        targets.map(|to| Check { from, to, guard })
    };
    let mut checks = [checks_by(first, second), checks_by(second, first)].concat();
    checks.retain(|check| check.path() & check.guard.bit() == 0);

    let mates: Vec<_> = checks.iter().filter(|check| check.flights(king) == 0).collect();
    let caption = if mates.is_empty() {
        let escape = |check: &Check| format!("{}+ {}", check.name(&checks), check.escape(king));
        let escapes: Vec<_> = checks.iter().map(escape).collect();
        format!("no mate, as the king escapes every check: {}", escapes.join(", "))
    } else {
        let names: Vec<_> = mates.iter().map(|mate| mate.name(&checks) + "#").collect();
        format!("mate by {}", names.join(" or "))
    };
    Scene {
        pieces: vec![(king, b'K'), (first, b'r'), (second, b'r')],
        marked: mates.iter().fold(0, |marked, mate| marked | mate.to.bit()),
        caption,
    }
}

/// The king cannot hide behind itself, and the other rook attacks whatever it hides, so nothing blocks.
fn rook_attacks(rook: Square) -> u64 {
    FILES[usize::from(rook.file())] ^ RANKS[usize::from(rook.rank())]
}

/// A rook's move onto one of the king's lines. No other move gives check.
#[derive(Clone, Copy)]
struct Check {
    from: Square,
    to: Square,
    /// The other rook.
    guard: Square,
}

impl Check {
    /// The squares that the rook passes over.
    fn path(&self) -> u64 {
        let (from, to) = (self.from.bit(), self.to.bit());
        (from.max(to) - 2 * from.min(to)) & rook_attacks(self.from) & rook_attacks(self.to)
    }

    /// The squares where the `king` can then go.
    fn flights(&self, king: Square) -> u64 {
        let near = |lines: [u64; 8], at: u8| {
            (0..8).filter(|&it| at.abs_diff(it) < 2).map(|it| lines[usize::from(it)]).sum::<u64>()
        };
        let zone = near(FILES, king.file()) & near(RANKS, king.rank());
        zone & !rook_attacks(self.to) & !rook_attacks(self.guard)
    }

    /// Such as `Rg1`, or `R2c4` where another of the `checks` goes to the same square.
    fn name(&self, checks: &[Self]) -> String {
        let from = self.from.to_string();
        let mover = match checks.iter().filter(|other| other.to == self.to).count() {
            1 => "",
            _ if self.from.file() == self.to.file() => &from[1..],
            _ => &from[..1],
        };
        format!("R{mover}{}", self.to)
    }

    /// The `king`'s reply: the capture of a rook if there is one, or else a step.
    fn escape(&self, king: Square) -> String {
        match self.flights(king) & (self.to.bit() | self.guard.bit()) {
            0 => format!("K{}", Square::first(self.flights(king))),
            loose => format!("Kx{}", Square::first(loose)),
        }
    }
}
