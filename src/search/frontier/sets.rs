//! A chunk's moves, as a set of target squares for each position and direction.
//!
//! Of checks or captures, nearly all the sets are empty. Storing them where they fall and then picking out the others
//! takes half the time of packing each vector.

use std::ops::Range;

use super::queue::{Queue, tag};
use crate::board::attacks::{JUMPS, LINES, union};
use crate::lanes::arithmetic::{Arithmetic, Row, lane_mask};
use crate::lanes::bytes::window_mut;
use crate::rules::chunk::{CHUNK, PerPosition};

/// The lines, then the jumps.
const DIRECTIONS: usize = 16;

static TAGS: [[u64; 8]; 2] = [eight!(line => tag(LINES[line], 0)), eight!(jump => tag(JUMPS[jump], 0))];

pub struct Sets {
    /// For each eight positions and each direction, their targets.
    targets: [[Row; DIRECTIONS]; CHUNK / 8],
    /// For each position, a bit for each direction that has any.
    filled: PerPosition,
    /// The numbers of those bits, end to end.
    listed: [u32; CHUNK * DIRECTIONS + 64],
}

impl Default for Sets {
    fn default() -> Self {
        Self { targets: Default::default(), filled: Default::default(), listed: [0; _] }
    }
}

impl Sets {
    /// Stores the sets of the positions from `at` in the chunk whose bits are set in `lanes`.
    #[inline(always)]
    pub fn store<L: Arithmetic>(&mut self, at: usize, lanes: u64, by_line: [L; 8], jumps: [L; 8]) {
        let (targets, lane) = (&mut self.targets[at / 8], at % 8 / L::COUNT * L::COUNT);
        let [lines, jumps] = eight!(half => union(eight!(way => {
            let (set, direction) = ([by_line, jumps][half][way], 8 * half + way);
            set.store(&mut targets[direction].0[lane..]);
            set.where_set() & (1 << direction)
        })); 0 1);
        self.filled.store(at, (lines | jumps) & lane_mask::<L>(lanes));
    }

    #[inline(always)]
    pub fn drain_into<L: Arithmetic>(&mut self, queue: &mut Queue, rows: Range<usize>) {
        let mut count = 0;
        self.filled.0[rows.len()..].fill(0);
        for (word, [a, b, c, d]) in self.filled.0.as_chunks().0[..rows.len().div_ceil(4)].iter().enumerate() {
            let bits = a | b << 16 | c << 32 | d << 48;
            count += L::list_bits::<8>(bits, 64 * word as u32, window_mut(&mut self.listed, count));
        }
        queue.extend(self.listed[..count].iter().map(|&bit| {
            let (at, direction) = (bit as usize / DIRECTIONS % CHUNK, bit as usize % DIRECTIONS);
            (
                (rows.start + at) as u64 | TAGS.as_flattened()[direction],
                self.targets[at / 8][direction].0[at % 8],
            )
        }));
    }
}
