//! Bytes in and out, and the threads that work on them.

#[cfg(feature = "scan")]
pub(crate) mod archive;
#[cfg(feature = "scan")]
pub(crate) mod blocks;
pub(crate) mod buffer;
pub(crate) mod digits;
#[cfg(feature = "scan")]
pub(crate) mod frames;
#[cfg(feature = "scan")]
pub(crate) mod input;
pub(crate) mod ordered;
#[cfg(feature = "scan")]
pub(crate) mod output;
#[cfg(feature = "scan")]
pub(crate) mod pipe;
pub(crate) mod text;
pub(crate) mod threads;
pub(crate) mod turns;
#[cfg(feature = "scan")]
pub(crate) mod zip;

#[cfg(feature = "scan")]
pub use input::{Input, Memory};
#[cfg(feature = "scan")]
pub use output::{Stdout, stdout};
#[cfg(feature = "scan")]
pub use pipe::Widening;
pub use text::{printable, printable_name};
pub use threads::thread_count;
