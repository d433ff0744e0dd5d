//! Looking ahead. The [`frontier`] takes positions to their children, and all else is built on it.

pub mod checks;
pub mod crew;
mod defence;
mod exchange;
pub mod frontier;
mod idle;
pub mod legal;
pub mod lists;
pub mod mates;
mod perft;
pub mod searcher;
pub mod sieve;
