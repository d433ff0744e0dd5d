//! `matelane scan`: files of positions in, selected rows with their answers out.
//!
//! For each file, [`layout`] finds its shape and a [`Plan`](plan::Plan) says what to read and
//! write. Threads then take blocks of it through [`read`], the analyser and [`mod@write`].

mod dealer;
pub mod error;
pub mod job;
pub mod kind;
pub mod layout;
mod plan;
mod read;
pub mod run;
mod worker;
mod write;
