//! Columns of moves and of positions, as text.

use super::Facts;
use crate::fields::column::{Filled, Texts};
use crate::lanes::Kernel;
use crate::lanes::arithmetic::Arithmetic;
use crate::lanes::bytes::window_mut;
use crate::notation::fen::write;
use crate::notation::spelt::Spelt;
use crate::notation::{san, uci};
use crate::position::Move;
use crate::search::lists::Lists;

impl Facts<'_> {
    /// Each row's list of `moves`, in UCI.
    pub fn uci(&self, moves: &Lists<Move>) -> Filled<Texts> {
        self.spelt(moves, |moves| self.joined(moves, moves.items.iter().map(|&each| uci::spell_legal(each))))
    }

    /// Each row's list of legal `moves`, in SAN.
    pub fn san(&self, moves: &Lists<Move>) -> Filled<Texts> {
        self.spelt(moves, |moves| {
            let mut owned = Vec::with_capacity(moves.items.len());
            for &row in &self.rows {
                owned.extend(moves.get(row as usize).iter().map(|&each| (row, each)));
            }
            self.joined(moves, self.in_san(&owned).into_iter())
        })
    }

    /// Some rows' legal moves.
    pub fn in_san(&self, moves: &[(u32, Move)]) -> Vec<Spelt> {
        san::spell_all(self.settings.backend, &self.answers.positions, moves)
    }

    /// Gives `spell` the `moves` of the selected rows alone.
    fn spelt(&self, moves: &Lists<Move>, spell: impl FnOnce(&Lists<Move>) -> Filled<Texts>) -> Filled<Texts> {
        if self.rows.len() == self.answers.statuses().len() {
            spell(moves)
        } else {
            spell(&self.lists(|row| moves.get(row).iter().copied()))
        }
    }

    /// The `words` for all the items of some `lists`. One loop over them all has no branch on a
    /// list's length.
    #[inline(always)]
    fn joined(&self, lists: &Lists<Move>, words: impl Iterator<Item = Spelt>) -> Filled<Texts> {
        let (mut bytes, mut ends, mut length) =
            (vec![0; 8 * lists.items.len()], vec![0; lists.items.len() + 1], 0);
        for (word, end) in words.zip(&mut ends[1..]) {
            let room: &mut [u8; 8] = window_mut(&mut bytes, length);
            *room = word.bytes();
            room[word.len()] = b' ';
            length += word.len() + 1;
            *end = length;
        }
        bytes.truncate(length);
        let (mut offsets, starts, ends) = (vec![0; self.rows.len() + 1], &lists.starts[1..], &ends[..]);
        if length > 0 {
            for (offset, &row) in offsets[1..].iter_mut().zip(&self.rows) {
                *offset = ends[starts[row as usize] as usize];
            }
        }
        Filled { values: Texts { bytes, offsets }, present: self.presence() }
    }

    /// Each row's position, with all six fields or as EPD.
    pub fn fens(&self, with_counters: bool) -> Filled<Texts> {
        self.settings.backend.run(Fens { facts: self, with_counters })
    }
}

struct Fens<'a, 'b> {
    facts: &'a Facts<'b>,
    with_counters: bool,
}

impl Kernel for Fens<'_, '_> {
    type Output = Filled<Texts>;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> Filled<Texts> {
        let Facts { answers, batch, .. } = *self.facts;
        // A game's first counters are read once for all its plies.
        let mut first = None;
        self.facts.texts(
            64,
            #[inline(always)]
            |row, text| {
                let source = answers.row_and_ply(row).0;
                let counters = self.with_counters.then(|| {
                    first.take_if(|(known, _)| *known != source);
                    answers.counters(
                        row,
                        first.get_or_insert_with(|| (source, answers.first_counters(batch, source))).1,
                    )
                });
                text.write_with(
                    #[inline(always)]
                    |room| write::fen::<L>(&answers.boards(row), counters, room),
                );
            },
        )
    }
}
