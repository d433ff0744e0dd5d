//! A list for each of many positions.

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
        self.items.resize(items.len(), T::default());
        if items.is_empty() {
            return;
        }
        items.iter().for_each(|&(list, _)| self.starts[list as usize] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for &(list, item) in items.iter().rev() {
            self.starts[list as usize] -= 1;
            self.items[self.starts[list as usize] as usize] = item;
        }
    }
}

impl<T: Ord> Lists<T> {
    /// Sorts each list, given the `items` that they were [grouped](Self::group) from. Most lists have none.
    pub fn sort_each(&mut self, items: &[(u32, T)]) {
        for (list, item) in items {
            let [start, end] = [*list, list + 1].map(|list| self.starts[list as usize] as usize);
            if end - start > 1 && self.items[start] == *item {
                self.items[start..end].sort_unstable();
            }
        }
    }
}

/// Keeps the `rows` that pass, given their place and themselves. Which do cannot be predicted, so this
/// takes no branch.
#[inline(always)]
pub fn keep(rows: &mut Vec<u32>, mut passes: impl FnMut(usize, usize) -> bool) {
    let mut kept = 0;
    for index in 0..rows.len() {
        rows[kept] = rows[index];
        kept += usize::from(passes(index, rows[index] as usize));
    }
    rows.truncate(kept);
}
