//! The names of a file's tags.
//!
//! Games list their tags in much the same order, so each name remembers which came after it. A line
//! is then mostly one comparison with what is expected, and a search for its end.

use std::collections::HashMap;
use std::ops::Range;

use crate::lanes::arithmetic::Arithmetic;
use crate::lanes::bytes::window;

/// Beyond so many names, all are forgotten between two blocks.
const MOST_NAMES: usize = 1000;

/// Stands before a game's first tag.
const TOP: usize = 0;

/// The most bytes of `[Name "` that are compared at once.
const OPENING: usize = 24;

pub struct Names {
    wanted: Vec<String>,
    numbers: HashMap<Box<[u8]>, usize>,
    /// By their numbers.
    known: Vec<Name>,
    /// The number of the game at hand, and of its last tag's name.
    game: u64,
    last: usize,
}

struct Name {
    /// `[Name "`, and a mask of its bytes. Nothing matches one that is too long.
    opening: [[u64; 2]; OPENING / 8],
    length: usize,
    /// The name that came after it last time.
    next: usize,
    /// The last game that had it.
    game: u64,
    /// Which of the wanted names it is.
    slots: Box<[usize]>,
}

impl Name {
    fn new(name: &[u8], wanted: &[String]) -> Self {
        let written = [b"[", name, b" \""].concat();
        let word = |at: usize| {
            let part = || (at..at + 8).map(|at| written.get(at)).rev();
            let (bytes, mask) = (part().map(|it| *it.unwrap_or(&0)), part().map(|it| it.map_or(0, |_| 0xff)));
            let joined = |word: u64, byte: u8| word << 8 | u64::from(byte);
            [bytes.fold(0, joined), mask.fold(0, joined)]
        };
        let fits = !name.is_empty() && written.len() <= OPENING;
        Self {
            opening: std::array::from_fn(|index| if fits { word(8 * index) } else { [1, 0] }),
            length: written.len(),
            next: TOP,
            game: 0,
            slots: (0..wanted.len())
                .filter(|&slot| name.eq_ignore_ascii_case(wanted[slot].as_bytes()))
                .collect(),
        }
    }

    #[inline(always)]
    fn opens(&self, line: &[u8; 64]) -> bool {
        let differences = eight!(index => {
            u64::from_le_bytes(*window(line, 8 * index)) & self.opening[index][1] ^ self.opening[index][0]
        }; 0 1 2);
        differences[0] | differences[1] | differences[2] == 0
    }

    #[inline(always)]
    fn note(&mut self, game: u64, value: Range<usize>, values: &mut [Option<Range<usize>>]) {
        self.game = game;
        for &slot in &self.slots {
            values[slot].get_or_insert(value.clone());
        }
    }
}

impl Names {
    pub fn new(wanted: Vec<String>) -> Self {
        Self { wanted, numbers: HashMap::new(), known: vec![Name::new(b"", &[])], game: 0, last: TOP }
    }

    pub fn wanted(&self) -> usize {
        self.wanted.len()
    }

    pub fn all(&self) -> impl Iterator<Item = &[u8]> {
        let mut names = Vec::from_iter(&self.numbers);
        names.sort_by_key(|(_, number)| **number);
        names.into_iter().map(|(name, _)| &**name)
    }

    pub fn forget_if_many(&mut self) {
        if self.known.len() > MOST_NAMES || self.known.iter().any(|name| name.length > MOST_NAMES) {
            *self = Self::new(std::mem::take(&mut self.wanted));
        }
    }

    #[inline(always)]
    pub fn start_game(&mut self) {
        (self.game, self.last) = (self.game + 1, TOP);
    }

    /// Takes in a tag. False if the game has had one with this `name`.
    pub fn add(&mut self, name: &[u8], value: Range<usize>, values: &mut [Option<Range<usize>>]) -> bool {
        let number = self.numbers.get(name).copied().unwrap_or_else(|| {
            self.numbers.insert(name.into(), self.known.len());
            self.known.push(Name::new(name, &self.wanted));
            self.known.len() - 1
        });
        if self.known[number].game == self.game {
            return false;
        }
        self.known[number].note(self.game, value, values);
        self.known[std::mem::replace(&mut self.last, number)].next = number;
        true
    }

    /// Takes in the tags from `at` on while each is a plain line with the name expected. Gives their end.
    #[inline(always)]
    pub fn read_as_expected<L: Arithmetic>(
        &mut self,
        text: &[u8],
        mut at: usize,
        values: &mut [Option<Range<usize>>],
    ) -> usize {
        let mut number = self.known[self.last].next;
        while let Some(ahead) = text[at..].first_chunk::<68>() {
            let (line, name) = (window(ahead, 0), &mut self.known[number]);
            L::prefetch(line, 2048);
            let end = L::find(line, [(b']', b']'), (b'\n', b'\r')]).trailing_zeros() as usize;
            if !name.opens(line) || name.game == self.game || !(name.length + 1..64).contains(&end) {
                break;
            }
            let length = match ahead[end - 2..] {
                [b'\\', ..] => break,
                [_, b'"', b']', b'\n', ..] => end + 2,
                [_, b'"', b']', b'\r', b'\n', ..] => end + 3,
                _ => break,
            };
            name.note(self.game, at + name.length..at + end - 1, values);
            (at, self.last, number) = (at + length, number, name.next);
        }
        at
    }
}
