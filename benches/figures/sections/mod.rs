//! The races, by the part of the page that they fill.

mod checkmate;
mod features;
mod files;
pub mod peers;
mod python;

use crate::workshop::Workshop;

/// Gives a section's Markdown, unless the options lack what it needs.
type Measure = fn(&Workshop) -> Option<String>;

pub const ALL: [(&str, Measure); 7] = [
    // First, so that an interpreter that lacks a package stops the run at once.
    ("python", python::measure),
    ("positions", |workshop| Some(peers::positions(workshop))),
    ("searches", |workshop| Some(peers::searches(workshop))),
    ("games", |workshop| Some(peers::games(workshop))),
    ("checkmate", |workshop| Some(checkmate::measure(workshop))),
    ("features", |workshop| Some(features::measure(workshop))),
    ("files", |workshop| Some(files::measure(workshop))),
];
