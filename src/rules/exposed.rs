//! Whether the move just played has left its own king in check. Replay asks it of every ply.

use super::boards::Boards;
use crate::board::bitboard::FILES;
use crate::lanes::arithmetic::Arithmetic;

// The rays and jumps from a1 that go up the board, running on round its edge. Reversed, they are
// those from h8 that go down.
const NORTH: u64 = FILES[0] << 8;
const EAST: u64 = 0xfe;
const NORTH_EAST: u64 = 0x8040_2010_0804_0200;
const NORTH_WEST: u64 = 0x0002_0408_1020_4080;
const EAST_JUMPS: u64 = 1 << 10 | 1 << 17;
const WEST_JUMPS: u64 = 1 << 6 | 1 << 15;

impl<L: Arithmetic> Boards<L> {
    /// Not zero where one of our pieces attacks their king.
    ///
    /// Only the nearest piece on each ray matters. Going up the board that is the lowest bit. Going
    /// down it is the highest, which is a slider if the sliders make a larger number than the others.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn can_take_the_king(&self) -> L {
        let (king, occupied) = (self.their_king(), self.occupied());
        let (straight, diagonal) = (self.straight & self.ours, self.diagonal & self.ours);
        let number = king.below_lowest().count_bits();
        let file = L::splat(FILES[0]).shift_left_by(number & 7);
        // What has run round the edge is on the wrong side of the king.
        let west = file.minus(L::splat(FILES[0]));
        let (west, east) = (occupied & west, occupied & !(west | file));

        let [north, along, north_east, north_west, east_jumps, west_jumps] = eight!(ray => {
            let squares = [NORTH, EAST, NORTH_EAST, NORTH_WEST, EAST_JUMPS, WEST_JUMPS][ray];
            let up = L::splat(squares).shift_left_by(number) & [occupied, east, east, west, east, west][ray];
            let down = L::splat(squares.reverse_bits()).shift_right_by(number ^ 63);
            (up, down & [occupied, west, west, east, west, east][ray])
        }; 0 1 2 3 4 5);
        let above = (north.0.lowest() | along.0.lowest()) & straight
            | (north_east.0.lowest() | north_west.0.lowest()) & diagonal;
        let below = (shortfall(north.1, straight) | shortfall(along.1, straight))
            | (shortfall(north_east.1, diagonal) | shortfall(north_west.1, diagonal));

        let jumps = east_jumps.0 | east_jumps.1 | west_jumps.0 | west_jumps.1;
        let pawns = king >> 7 & east | king >> 9 & west;
        let steps =
            pawns | (king << 1 | king << 9) & east | (king >> 1 | king << 7) & west | king << 8 | king >> 8;
        above | below >> 63 | (jumps & self.knights | pawns & self.pawns | steps & self.kings) & self.ours
    }
}

/// Has its top bit set where the highest of some `pieces`, which are below h8, is among the `sliders`.
#[inline(always)]
fn shortfall<L: Arithmetic>(pieces: L, sliders: L) -> L {
    (pieces & !sliders).minus(pieces & sliders)
}
