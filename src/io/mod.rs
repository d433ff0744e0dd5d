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
