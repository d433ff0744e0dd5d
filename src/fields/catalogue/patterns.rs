//! The mates that have names.

use crate::board::bitboard::RANKS;
use crate::board::piece::Piece::{Bishop, Knight, Pawn, Queen, Rook};
use crate::board::square::Square;
use crate::fields::field::{Field, Fill, Stage};
use crate::lanes::arithmetic::{Arithmetic, each_bit};
use crate::position::Status;
use crate::rules::boards::Boards;
use crate::rules::mated::Mated;

pub const FIELDS: &[Field] = &[Field {
    name: "pattern",
    about: "The names that fit a position that is checkmate, such as `smothered`.",
    needs: &[Stage::Spelling],
    fill: Fill::Sets(&NAMES, |facts| {
        let mut bits = vec![0; facts.answers.statuses().len()];
        for row in
            facts.rows.iter().map(|&row| row as usize).filter(|&row| facts.status(row) == Status::Checkmate)
        {
            bits[row] = fitting(&facts.answers.boards(row));
        }
        bits
    }),
}];

const NAMES: [&str; PATTERNS.len()] = {
    let (mut names, mut index) = ([""; _], 0);
    while index < names.len() {
        names[index] = PATTERNS[index].0;
        index += 1;
    }
    names
};

/// A bit for each pattern that fits some view of the board.
fn fitting(boards: &Boards<u64>) -> u64 {
    let views = Mated::views(boards);
    PATTERNS.iter().enumerate().map(|(bit, (_, fits))| u64::from(views.iter().any(fits)) << bit).sum()
}

const ANYWHERE: u64 = u64::MAX;

type Pattern = (&'static str, fn(&Mated) -> bool);

/// In alphabetical order. A square is so many steps to the king's right, and so many ahead.
const PATTERNS: [Pattern; 19] = [
    ("anastasia", |it| {
        let on_a_side =
            it.on_edge() && it.at(0, 1) & RANKS[usize::from(Square::first(it.boards.our_king()).rank())] != 0;
        let in_the_open = it.at(-1, 0) != 0 && it.checkers & it.line((1, 0), (1, 0)) != 0;
        on_a_side && in_the_open && it.is_blocked(it.at(0, 1)) && it.enemy(Knight) & it.at(0, 3) != 0
    }),
    ("arabian", |it| {
        it.in_corner() && it.is_checked_by(Rook, it.around()) && it.enemy(Knight) & it.at(2, 2) != 0
    }),
    ("back-rank", |it| {
        let in_front = it.around() & RANKS[1];
        it.boards.our_king() & RANKS[0] != 0
            && it.checkers & RANKS[0] != 0
            && it.is_blocked(in_front)
            && it.attackers(in_front) == 0
    }),
    ("balestra", |it| {
        it.on_edge()
            && it.is_checked_by(Bishop, it.line((-1, 1), (-1, 1)))
            && it.enemy(Queen) & it.at(1, 2) != 0
    }),
    ("blind-swine", |it| {
        it.on_edge() && it.is_checked_by(Rook, it.at(0, 1)) && it.enemy(Rook) & it.at(1, 1) != 0
    }),
    ("boden", |it| bishops_cross(it) == Some(true)),
    ("corner", |it| it.is_checked_by(Knight, ANYWHERE) && is_shut_in(it, it.enemy(Rook) | it.enemy(Queen))),
    ("double-bishop", |it| bishops_cross(it) == Some(false)),
    ("dovetail", |it| {
        let (queen, off_the_edge) = (it.at(1, 1), it.around().count_ones() == 8);
        let is_closed = |square: u64| match it.attackers(square) {
            0 => true,
            attackers => attackers == queen && square & it.boards.occupied() == 0,
        };
        off_the_edge
            && it.is_checked_by(Queen, queen)
            && each_bit(it.around() ^ queen).all(|bit| is_closed(1 << bit))
    }),
    ("epaulette", |it| {
        it.is_checked_by(Queen, it.at(0, 2)) && it.is_blocked(it.at(-1, 0)) && it.is_blocked(it.at(1, 0))
    }),
    ("hook", |it| {
        let knights =
            it.attackers(it.checkers & it.enemy(Rook) & it.around()) & it.enemy(Knight) & it.around();
        it.attackers(knights) & it.enemy(Pawn) != 0
    }),
    ("kill-box", |it| it.is_checked_by(Rook, it.at(1, 0)) && it.guards(Queen) & it.at(-1, 2) != 0),
    ("morphy", |it| it.is_checked_by(Bishop, ANYWHERE) && is_shut_in(it, it.enemy(Rook))),
    ("opera", |it| it.on_edge() && it.is_checked_by(Rook, it.at(1, 0)) && it.guards(Bishop) != 0),
    ("pillsbury", |it| {
        let is_left_to_a_bishop = |flight: u64| {
            let attackers = it.attackers(flight);
            attackers != 0 && attackers & !it.enemy(Bishop) == 0
        };
        // The rook's own line runs on through the king.
        let beside = it.around() & !(it.at(0, 1) | it.at(0, -1) | it.boards.ours);
        it.around().count_ones() < 8
            && it.is_checked_by(Rook, it.line((0, 2), (0, 1)))
            && each_bit(beside).any(|bit| is_left_to_a_bishop(1 << bit))
    }),
    ("smothered", |it| it.is_checked_by(Knight, ANYWHERE) && it.is_blocked(it.around())),
    ("swallowstail", |it| {
        it.is_checked_by(Queen, it.at(0, 1)) && it.is_blocked(it.at(-1, -1)) && it.is_blocked(it.at(1, -1))
    }),
    ("triangle", |it| it.is_checked_by(Queen, it.at(1, 1)) && it.guards(Rook) & it.at(-1, 1) != 0),
    ("vukovic", |it| {
        it.on_edge() && it.is_checked_by(Rook, it.at(0, 1)) && it.enemy(Knight) & it.at(0, 2) != 0
    }),
];

/// Whether the king is in a corner, and one of these `pieces` holds the next file or rank to its end.
fn is_shut_in(it: &Mated, pieces: u64) -> bool {
    let way_out = it.at(1, 0);
    it.in_corner() && !it.is_blocked(way_out) && it.attackers(way_out) & pieces & it.line((1, 1), (0, 1)) != 0
}

/// If bishops alone mate, whether the two on the lowest squares stand on opposite sides of the king.
fn bishops_cross(it: &Mated) -> Option<bool> {
    let (bishops, king) = (it.boards.unflip(it.enemy(Bishop)), it.boards.our_king());
    let [first, second, king_file] =
        [bishops, bishops.without_lowest(), king].map(|square| Square::first(square).file());
    let alone = bishops.count_ones() >= 2 && it.attackers(it.around() | king) & !it.enemy(Bishop) == 0;
    alone.then_some((first < king_file) == (second > king_file))
}
