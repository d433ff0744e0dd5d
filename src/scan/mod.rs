//! `matelane scan`: files of positions in, selected rows with their answers out.
//!
//! For each of an input's `files`, `layout` finds its `format` and a `plan` says what to read and
//! write. Threads then take blocks of it through `read`, the analyser and `write`.

pub mod error;
pub mod field;
mod files;
mod format;
pub mod job;
pub mod kind;
mod late;
mod layout;
pub mod note;
mod plan;
mod read;
pub mod run;
mod syntax;
mod worker;
mod write;
