//! Vectors of `u64`, and the run-time choice among them. Nothing here knows chess.
//!
//! A kernel is written once, generic over these traits and always inlined, so that
//! [`Backend::run`] compiles it afresh for each instruction set. A closure in a kernel would be
//! compiled without those instructions unless it too were inlined, so none holds vector work.
//!
//! The largest pieces are inlined only without debug assertions. An unoptimised build keeps every
//! temporary on the stack, and one function of them all would overflow a thread's.

#![allow(unsafe_code, reason = "the vector backends")]

#[macro_use]
pub(crate) mod vector;
mod backend;
pub(crate) mod bytes;

#[cfg(target_arch = "x86_64")]
#[macro_use]
mod avx2;
pub(crate) mod arithmetic;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(crate) mod portable;
pub(crate) mod scalar;
#[cfg(test)]
mod tests;

pub(crate) use backend::Kernel;
pub use backend::{Backend, BackendError};
