//! What every backend can do with its vector.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// Some `u64` values side by side, each operation applied to all of them.
///
/// A bare `u64` on the right of an operator stands for that value in every lane.
pub trait Lanes:
    Copy
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAnd<u64, Output = Self>
    + BitOr<u64, Output = Self>
    + BitXor<u64, Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// How many lanes there are: a divisor of eight.
    const COUNT: usize;

    /// One bit for each lane.
    const ALL: u64 = (1 << Self::COUNT) - 1;

    /// The same value in every lane.
    fn splat(value: u64) -> Self;

    /// Wrapping.
    fn minus(self, other: Self) -> Self;

    /// The first `8 * COUNT` bytes of a slice.
    fn load_bytes(bytes: &[u8]) -> Self;

    /// In each byte, the bit with that number, or zero for 8 to 63.
    fn numbered_bits(self) -> Self;

    /// One bit for each byte that holds zero.
    fn zero_bytes(self) -> u64;

    /// One bit for each lane that holds zero.
    fn zero_lanes(self) -> u64;

    /// One bit for each lane that does not hold zero.
    #[inline(always)]
    fn set_lanes(self) -> u64 {
        self.zero_lanes() ^ Self::ALL
    }
}

/// Gives a vector type the operators of [`Lanes`], from its own methods.
macro_rules! operators {
    ($vector:ty) => {
        operators!($vector, BitAnd, bitand, and);
        operators!($vector, BitOr, bitor, or);
        operators!($vector, BitXor, bitxor, xor);
        operators!($vector, Shl<u32>, shl, shift_left);
        operators!($vector, Shr<u32>, shr, shift_right);
        impl std::ops::Not for $vector {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ u64::MAX
            }
        }
    };
    ($vector:ty, $operator:ident<$right:ty>, $name:ident, $method:ident) => {
        impl std::ops::$operator<$right> for $vector {
            type Output = Self;
            #[inline(always)]
            fn $name(self, right: $right) -> Self {
                self.$method(right.into())
            }
        }
    };
    ($vector:ty, $operator:ident, $name:ident, $method:ident) => {
        operators!($vector, $operator<$vector>, $name, $method);
        operators!($vector, $operator<u64>, $name, $method);
    };
}

/// An array of `$value` for `$index` from 0 to 7, written out so that each index is a constant.
macro_rules! eight {
    ($index:ident => $value:expr) => {
        eight!($index => $value; 0 1 2 3 4 5 6 7)
    };
    ($index:ident => $value:expr; $($each:literal)*) => {
        [$({
            let $index: usize = $each;
            $value
        }),*]
    };
}
