//! Moves of many positions, packed side by side.

use crate::board::attacks::Step;
use crate::lanes::arithmetic::{Arithmetic, Row, first_lanes};
use crate::lanes::{Backend, Kernel};
use crate::rules::boards::Boards;
use crate::rules::chess_move::Move;
use crate::rules::chunk::{CHUNK, Chunk, PerPosition, vectors};
use crate::rules::moves::{back, mover};
use crate::rules::play::MoveBits;

/// An entry is some moves of one position in one direction: their target squares, and a tag. A
/// tag holds the position's index in its low 32 bits, and above them what [`tag`] gives.
#[derive(Default)]
pub struct Queue {
    tags: Vec<u64>,
    targets: Vec<u64>,
    len: usize,
}

/// The part of a tag that says how the pieces move.
pub const fn tag(step: Step, promotion: u64) -> u64 {
    back(step) << 32 | promotion << 40
}

/// The move of a `parent` that has these `tags` and goes `to` one square.
#[inline(always)]
pub fn tagged_move<L: Arithmetic>(parent: &Boards<L>, tags: L, to: L) -> MoveBits<L> {
    MoveBits { from: mover(to, tags >> 32, parent.occupied()), to, promotion: tags >> 40 }
}

/// The index of a tag's position, and its move `to` a square.
#[inline]
pub fn name_move(parents: &[Row], tag: u64, to: u64) -> (u32, Move) {
    let parent = Boards::of(&parents[tag as u32 as usize]);
    (tag as u32, parent.name_move(tagged_move(&parent, tag, to)))
}

/// Positions one move on. Past `len` the columns hold junk that does no harm.
#[derive(Default)]
pub struct Children {
    /// Still as the side that has moved sees them.
    pub boards: Chunk,
    pub tags: PerPosition,
    pub to: PerPosition,
    pub len: usize,
}

impl Children {
    /// Each child's parent.
    #[inline(always)]
    pub fn parents(&self) -> impl Iterator<Item = usize> {
        self.tags.0[..self.len].iter().map(|&tag| tag as u32 as usize)
    }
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

    /// Plays one move from each of the last entries, as many as a chunk holds.
    pub fn step(&mut self, backend: Backend, parents: &[Row], children: &mut Children) {
        backend.run(Play { queue: self, parents, children });
    }
}

struct Play<'a> {
    queue: &'a mut Queue,
    parents: &'a [Row],
    children: &'a mut Children,
}

impl Kernel for Play<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        let Self { queue, parents, children } = self;
        // A stale tag might point past the parents.
        queue.tags[queue.len..][..8].fill(0);
        children.len = queue.len.min(CHUNK);
        queue.len -= children.len;
        let first = queue.len;
        for at in vectors::<L>(children.len) {
            let (tags, targets) = (L::load(&queue.tags[first + at..]), L::load(&queue.targets[first + at..]));
            let parent = Boards::from_words(L::load_rows(parents, &queue.tags[first + at..]));
            // An entry with more moves goes back, to a place that has been read.
            queue.push(first_lanes::<L>(children.len - at), [(tags, targets.without_lowest())]);
            children.boards.store(at, &parent.play(tagged_move(&parent, tags, targets.lowest())));
            children.tags.store(at, tags);
            children.to.store(at, targets.lowest());
        }
    }
}
