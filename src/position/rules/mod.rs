//! How the pieces move, for a position in each lane.

pub mod castling;
pub mod en_passant;
pub mod moves;
pub mod play;
pub mod threats;
