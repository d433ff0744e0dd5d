//! Positions and moves as text, in and out.

pub mod fen;
pub mod movetext;
mod position;
pub mod san;
pub mod spelt;
pub mod uci;
pub mod written;
