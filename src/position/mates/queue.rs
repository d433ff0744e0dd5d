//! Moves of many positions, packed side by side.

use crate::board::attacks::Step;
use crate::lanes::arithmetic::{Arithmetic, Row, first_lanes};
use crate::position::boards::Boards;

/// An entry is some moves of one position in one direction: their target squares, and a tag. A
/// tag holds the position's row in its low 32 bits, and above them what [`tag`] gives.
#[derive(Default)]
pub struct Queue {
    tags: Vec<u64>,
    targets: Vec<u64>,
    len: usize,
}

/// The part of a tag that says how the pieces move.
pub const fn tag(step: Step, promotion: u64) -> u64 {
    ((-step.offset()).rem_euclid(64) as u64) << 32 | promotion << 40
}

/// An entry in each lane, with its position and the first of its moves.
pub struct Entries<L> {
    /// A bit for each lane that has an entry. The others have stale ones, which do no harm.
    pub lanes: u64,
    pub tags: L,
    pub targets: L,
    pub boards: Boards<L>,
    pub from: L,
    pub to: L,
    pub promotion: L,
}

impl Queue {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Makes room for so many more entries, and for a vector that starts at the last.
    #[inline(always)]
    pub fn reserve(&mut self, entries: usize) {
        if self.tags.len() < self.len + entries + 8 {
            self.tags.resize(2 * (self.len + entries + 8), 0);
            self.targets.resize(self.tags.len(), 0);
        }
    }

    /// Empties the queue and gives its length. Each old entry can be loaded until a new one takes its place.
    pub fn restart(&mut self) -> usize {
        self.tags[self.len..][..8].fill(0);
        std::mem::take(&mut self.len)
    }

    /// Adds, for each of up to eight vectors of tags and targets, the `lanes` that have a target.
    #[inline(always)]
    pub fn push<L: Arithmetic, const N: usize>(&mut self, lanes: u64, entries: [(L, L); N]) {
        let (all_tags, all_targets) =
            (&mut self.tags[self.len..][..N * L::COUNT], &mut self.targets[self.len..][..N * L::COUNT]);
        let mut added = 0;
        eight!(index => if let Some(&(tags, targets)) = entries.get(index) {
            let kept = lanes & targets.set_lanes();
            tags.store_some(kept, &mut all_tags[added..]);
            targets.store_some(kept, &mut all_targets[added..]);
            added += kept.count_ones() as usize;
        });
        self.len += added;
    }

    /// Adds entries one by one, as tags and targets.
    #[inline(always)]
    pub fn extend(&mut self, entries: impl ExactSizeIterator<Item = (u64, u64)>) {
        let (start, count) = (self.len, entries.len());
        self.reserve(count);
        for ((tag, targets), entry) in
            self.tags[start..].iter_mut().zip(&mut self.targets[start..]).zip(entries)
        {
            (*tag, *targets) = entry;
        }
        self.len += count;
    }

    /// The entries from `at`, of `count`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn load<L: Arithmetic>(&self, at: usize, count: usize, positions: &[Row]) -> Entries<L> {
        let (tags, targets) = (L::load(&self.tags[at..]), L::load(&self.targets[at..]));
        let boards = Boards::from_words(L::load_rows(positions, &self.tags[at..]));
        let to = targets.lowest();
        let from = nearest_piece(to, tags >> 32, boards.occupied());
        Entries {
            lanes: first_lanes::<L>(count - at),
            tags,
            targets,
            boards,
            from,
            to,
            promotion: tags >> 40,
        }
    }
}

/// The first piece that steps of `back` bits from `square` meet. It is the mover, so it comes
/// before the board's edge.
#[inline(always)]
fn nearest_piece<L: Arithmetic>(square: L, back: L, occupied: L) -> L {
    let one = !occupied;
    let two = one & one.rotate_left_by(back);
    let four = two & two.rotate_left_by(back << 1);
    let reach = square | one & square.rotate_left_by(back);
    let reach = reach | two & reach.rotate_left_by(back << 1);
    (reach | four & reach.rotate_left_by(back << 2)).rotate_left_by(back) & occupied
}
