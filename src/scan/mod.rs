//! Files of positions in, and the selected rows with their answers out: all that `matelane scan` does.
//!
//! ```
//! use matelane::fields::Query;
//! use matelane::io::Input;
//! use matelane::scan::{Job, Run};
//!
//! let file = "id,fen\n1,7k/5Q2/6K1/8/8/8/8/8 b\n2,7k/5Q2/6K1/8/8/8/8/8 w\n";
//! let query = Query {
//!     fields: vec!["id".into(), "mate_in_1_san".into()],
//!     only: vec!["mate-in-1".parse()?],
//!     ..Query::default()
//! };
//! let (job, mut output) = (Job { query, ..Job::default() }, Vec::new());
//! let mut run = Run::new(&job, &mut output, &());
//! run.scan("puzzles.csv", Input::stream(file.as_bytes()))?;
//! assert_eq!(run.finish()?.selected, 1);
//! assert_eq!(output, b"id,mate_in_1_san\n2,Qe8# Qf8# Qg7# Qh7#\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For each of an input's files, `layout` finds its format and a `setup` says what to read and
//! write. Threads then take blocks of it through `read`, the [engine](crate::fields) and `write`.

mod error;
mod files;
mod format;
mod job;
mod late;
mod layout;
mod note;
mod read;
mod run;
mod setup;
mod syntax;
mod worker;
mod write;

pub use error::{ErrorKind, Foreign, Names, ScanError};
pub use job::{Job, Play, Report};
pub use note::{Listener, Note};
pub use run::Run;
pub use syntax::cells::Quotes;
pub use worker::Counts;
