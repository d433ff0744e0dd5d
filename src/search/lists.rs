//! A list for each of many positions.

use crate::lanes::arithmetic::Arithmetic;
use crate::lanes::bytes::window;
use crate::lanes::{Backend, Kernel};
use crate::rules::chess_move::Move;

/// The lists, end to end.
#[derive(Clone, Debug, Default)]
pub struct Lists<T> {
    /// Where each list starts, and where the last ends.
    pub starts: Vec<u32>,
    pub items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    #[inline]
    pub fn get(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }

    /// Makes `count` lists of some `items`, each of which names its list. Their order is kept.
    pub fn group(&mut self, count: usize, items: &[(u32, T)]) {
        // A counting sort: first where each list ends, then back to where it starts.
        self.starts.clear();
        self.starts.resize(count + 1, 0);
        items.iter().for_each(|&(list, _)| self.starts[list as usize] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.items.resize(items.len(), T::default());
        for &(list, item) in items.iter().rev() {
            self.starts[list as usize] -= 1;
            self.items[self.starts[list as usize] as usize] = item;
        }
    }
}

impl Lists<Move> {
    /// Like [`group`](Self::group), with each list sorted. No list may have a move twice.
    pub fn group_sorted(&mut self, backend: Backend, count: usize, moves: &[(u32, Move)]) {
        self.group(count, moves);
        backend.run(Sort(self));
    }
}

struct Sort<'a>(&'a mut Lists<Move>);

impl Kernel for Sort<'_> {
    type Output = ();

    /// A move's place is the number of smaller ones, which vectors count with no branch to mispredict.
    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        const AT_ONCE: usize = 32;
        let Lists { starts, items } = self.0;
        let unsorted: Vec<i16> = items.iter().map(|item| item.0 as i16).chain([0; AT_ONCE]).collect();
        for list in starts.windows(2).filter(|ends| ends[1] - ends[0] > 1) {
            let (start, end) = (list[0] as usize, list[1] as usize);
            for first in (start..end).step_by(AT_ONCE) {
                let (some, mut places) = (*window::<_, AT_ONCE>(&unsorted, first), [0u16; AT_ONCE]);
                for &other in &unsorted[start..end] {
                    places = std::array::from_fn(|index| places[index] + u16::from(some[index] > other));
                }
                for (&code, place) in unsorted[first..end].iter().zip(places) {
                    items[start + usize::from(place)] = Move(code as u16);
                }
            }
        }
    }
}
