//! Ways to fill a column for the selected rows.

use std::marker::PhantomData;

use super::Facts;
use crate::fields::column::{Filled, Texts};
use crate::io::buffer::Buffer;
use crate::lanes::Kernel;
use crate::lanes::arithmetic::{Arithmetic, Row, each_bit};
use crate::rules::boards::Boards;
use crate::search::lists::Lists;

/// Something that a position alone decides, worked out in lanes.
pub trait Formula {
    /// Must be `#[inline(always)]`.
    fn of<L: Arithmetic>(boards: &Boards<L>) -> L;
}

impl Facts<'_> {
    /// Whether all rows are selected and valid, as they nearly always are. A loop over them can then
    /// be vectorised.
    #[inline(always)]
    fn is_whole(&self) -> bool {
        self.rows.len() == self.answers.statuses().len() && self.answers.errors().is_empty()
    }

    /// A kind, which no invalid row is of.
    #[inline(always)]
    pub fn flags(&self, holds: impl Fn(usize) -> bool) -> Vec<bool> {
        match self.is_whole() {
            true => (0..self.rows.len()).map(holds).collect(),
            false => {
                self.rows.iter().map(|&row| self.is_valid(row as usize) && holds(row as usize)).collect()
            }
        }
    }

    /// What a stage has `found` for each row. It is missing where the row is invalid.
    #[inline(always)]
    pub fn copied<F: Copy, T>(&self, found: &[F], convert: impl Fn(F) -> T) -> Filled<Vec<T>> {
        match self.is_whole() {
            true => {
                Filled { values: found.iter().map(|&found| convert(found)).collect(), present: Vec::new() }
            }
            false => Filled {
                values: self.rows.iter().map(|&row| convert(found[row as usize])).collect(),
                present: self.presence(),
            },
        }
    }

    /// Which rows are valid, or nothing if all are.
    pub fn presence(&self) -> Vec<bool> {
        if self.answers.errors().is_empty() { Vec::new() } else { self.flags(|_| true) }
    }

    /// A value for each valid row.
    #[inline(always)]
    pub fn values<T: Default + Clone>(&self, value: impl Fn(usize) -> T) -> Filled<Vec<T>> {
        self.some_values(|row| Some(value(row)))
    }

    /// A value for some of the valid rows.
    #[inline(always)]
    pub fn some_values<T: Default + Clone>(&self, value: impl Fn(usize) -> Option<T>) -> Filled<Vec<T>> {
        Filled::values(&self.rows, |row| if self.is_valid(row) { value(row) } else { None })
    }

    /// A text of about `usual` bytes for each valid row.
    #[inline(always)]
    pub fn texts(&self, usual: usize, mut write: impl FnMut(usize, &mut Buffer)) -> Filled<Texts> {
        Filled::texts(
            &self.rows,
            usual,
            #[inline(always)]
            |row, text| {
                let is_valid = self.is_valid(row);
                if is_valid {
                    write(row, text);
                }
                is_valid
            },
        )
    }

    /// A copy of some text for any row that has it, valid or not.
    #[inline(always)]
    pub fn copies<T: AsRef<[u8]>>(&self, usual: usize, copy: impl Fn(usize) -> Option<T>) -> Filled<Texts> {
        Filled::texts(&self.rows, usual, |row, text| {
            copy(row).map(|copy| text.extend(copy.as_ref())).is_some()
        })
    }

    /// For each valid row, those of some `names` whose `bits` it sets.
    pub fn names(&self, names: &[&str], bits: &[u64]) -> Filled<Texts> {
        self.texts(2, |row, text| {
            for name in each_bit(bits[row]).map(|bit| names[bit]) {
                text.extend(name.as_bytes());
                text.push(b' ');
            }
        })
    }

    /// A list for every row, which is empty unless it is selected and valid.
    pub fn lists<T, I: IntoIterator<Item = T>>(&self, mut list: impl FnMut(usize) -> I) -> Lists<T> {
        let mut lists = Lists { starts: vec![0], items: Vec::new() };
        for row in self.rows.iter().map(|&row| row as usize).filter(|&row| self.is_valid(row)) {
            lists.starts.resize(row + 1, lists.items.len() as u32);
            lists.items.extend(list(row));
        }
        lists.starts.resize(self.answers.statuses().len() + 1, lists.items.len() as u32);
        lists
    }

    /// A formula's value for every row that is selected and valid.
    pub fn formula<F: Formula>(&self) -> Vec<u64> {
        self.search(|_| true, |_, positions| self.settings.backend.run(Apply::<F>(positions, PhantomData)))
    }
}

struct Apply<'a, F>(&'a [Row], PhantomData<F>);

impl<F: Formula> Kernel for Apply<'_, F> {
    type Output = Vec<u64>;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> Vec<u64> {
        let mut values = vec![0; self.0.len().next_multiple_of(L::COUNT)];
        for at in (0..self.0.len()).step_by(L::COUNT) {
            F::of(&Boards::<L>::from_rows(self.0, at)).store(&mut values[at..]);
        }
        values.truncate(self.0.len());
        values
    }
}
