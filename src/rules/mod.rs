//! How the pieces move, for a position in each lane. One lane is a [`Position`](position::Position).

pub mod boards;
pub mod castling;
pub mod chess_move;
pub mod chunk;
pub mod en_passant;
pub mod error;
mod exposed;
pub mod flaws;
pub mod mated;
pub mod moves;
pub mod play;
pub mod position;
pub mod sight;
pub mod status;
pub mod threats;
