//! The names of a file's tags.
//!
//! Games list their tags in much the same order, so each name remembers which came after it. A line
//! is then mostly one comparison with what is expected, and a search for its end.

use std::collections::HashMap;
use std::ops::Range;

use crate::lanes::arithmetic::Arithmetic;
use crate::scan::syntax::expected::Expected;
use crate::scan::syntax::lookahead::Lookahead;

/// Beyond so many names, all are forgotten between two blocks.
const MOST_NAMES: usize = 1000;

/// Stands before a game's first tag.
const TOP: usize = 0;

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
    /// `[Name "`
    opening: Expected<32>,
    /// The name that came after it last time.
    next: usize,
    /// The last game that had it.
    game: u64,
    /// Which of the wanted names it is.
    slots: Box<[usize]>,
}

impl Name {
    fn new(name: &[u8], wanted: &[String]) -> Self {
        Self {
            opening: Expected::new(&if name.is_empty() { Vec::new() } else { [b"[", name, b" \""].concat() }),
            next: TOP,
            game: 0,
            slots: (0..wanted.len())
                .filter(|&slot| name.eq_ignore_ascii_case(wanted[slot].as_bytes()))
                .collect(),
        }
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
        if self.known.len() > MOST_NAMES || self.known.iter().any(|name| name.opening.length > MOST_NAMES) {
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
        let (mut number, mut ends) = (self.known[self.last].next, Lookahead::<72>::new());
        loop {
            let name = &mut self.known[number];
            let Some(value) = name.opening.after(text, at).filter(|_| name.game != self.game) else { break };
            let end = ends.find::<L, _>(text, at, [(b']', b']'), (b'\n', b'\r')]);
            let Some(end) = end.filter(|&end| end > value) else { break };
            let next = match text[end - 2..] {
                [b'\\', ..] => break,
                [_, b'"', b']', b'\n', ..] => end + 2,
                [_, b'"', b']', b'\r', b'\n', ..] => end + 3,
                _ => break,
            };
            name.note(self.game, value..end - 1, values);
            (at, self.last, number) = (next, number, name.next);
        }
        at
    }
}
