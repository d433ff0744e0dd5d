//! The three ways to get an answer: a process, a call in Rust and a call in Python.

mod library;
mod process;
mod python;

pub use library::{Call, on_games, on_positions};
pub use process::Process;
pub use python::Python;

pub trait Runner {
    /// How long one run takes.
    fn seconds(&mut self) -> f64;

    /// The answers of one run, as the command prints them.
    fn printed(&mut self) -> Vec<u8>;
}

impl Runner for Box<dyn Runner + '_> {
    fn seconds(&mut self) -> f64 {
        (**self).seconds()
    }

    fn printed(&mut self) -> Vec<u8> {
        (**self).printed()
    }
}
