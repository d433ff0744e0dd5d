//! Bytes in and out, and the threads that work on them.

#[cfg(feature = "cli")]
pub(crate) mod archive;
#[cfg(feature = "cli")]
pub(crate) mod blocks;
#[cfg(feature = "cli")]
pub(crate) mod input;
#[cfg(feature = "cli")]
pub(crate) mod ordered;
#[cfg(feature = "cli")]
pub(crate) mod output;
#[cfg(feature = "cli")]
pub(crate) mod pipe;
pub(crate) mod text;
pub(crate) mod threads;

#[cfg(feature = "cli")]
pub use input::{Input, Memory};
#[cfg(feature = "cli")]
pub use output::{Stdout, stdout};
#[cfg(feature = "cli")]
pub use pipe::Widening;
pub use text::{printable, printable_name};
pub use threads::thread_count;
#[cfg(feature = "cli")]
pub(crate) mod zip;
