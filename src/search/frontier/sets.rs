//! A chunk's moves, as a set of target squares for each position and direction.
//!
//! Of checks or captures, nearly all the sets are empty. Storing them where they fall and then picking out the others
//! takes half the time of packing each vector.

use std::ops::Range;

use super::queue::{Queue, tag};
use crate::board::attacks::{JUMPS, LINES};
use crate::lanes::arithmetic::{Arithmetic, Row, list_bits};
use crate::lanes::bytes::window_mut;
use crate::rules::chunk::CHUNK;

/// The lines, then the jumps.
const DIRECTIONS: usize = 16;

static TAGS: [[u64; 8]; 2] = [eight!(line => tag(LINES[line], 0)), eight!(jump => tag(JUMPS[jump], 0))];

pub struct Sets {
    /// For each eight positions and each direction, their targets.
    targets: [[Row; DIRECTIONS]; CHUNK / 8],
    /// A bit for each of those sets that is not empty.
    filled: [[u8; DIRECTIONS]; CHUNK / 8],
    /// The numbers of those bits.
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
        let (targets, filled, lane) =
            (&mut self.targets[at / 8], &mut self.filled[at / 8], at % 8 / L::COUNT * L::COUNT);
        eight!(half => eight!(way => {
            let (set, direction) = ([by_line, jumps][half][way], 8 * half + way);
            set.store(&mut targets[direction].0[lane..]);
            let earlier = if lane > 0 { filled[direction] } else { 0 };
            filled[direction] = earlier | ((set.set_lanes() & lanes) << lane) as u8;
        }); 0 1);
    }

    #[inline(always)]
    pub fn drain_into(&mut self, queue: &mut Queue, rows: Range<usize>) {
        let mut count = 0;
        for (word, bits) in
            self.filled[..rows.len().div_ceil(8)].as_flattened().as_chunks().0.iter().enumerate()
        {
            count += list_bits::<8>(
                u64::from_le_bytes(*bits),
                64 * word as u32,
                window_mut(&mut self.listed, count),
            );
        }
        queue.extend(self.listed[..count].iter().map(|&bit| {
            let (eight, direction, lane) =
                (bit as usize / 128 % (CHUNK / 8), bit as usize / 8 % DIRECTIONS, bit as usize % 8);
            (
                (rows.start + 8 * eight + lane) as u64 | TAGS.as_flattened()[direction],
                self.targets[eight][direction].0[lane],
            )
        }));
    }
}
