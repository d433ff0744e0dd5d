//! Naive solutions that walk the board square by square.

pub mod chess;
pub mod judgement;
pub mod queens;
pub mod rooks;
