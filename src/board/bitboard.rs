//! A bitboard is a set of squares in a `u64`: bit 0 is a1, bit 7 is h1 and bit 63 is h8.

pub const FILES: [u64; 8] = eight!(file => 0x0101_0101_0101_0101 << file);
pub const RANKS: [u64; 8] = eight!(rank => 0xff << (8 * rank));
