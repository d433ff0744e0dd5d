//! The library and the real binary, against references that share no code with them.

#[cfg(feature = "cli")]
mod accounting;
mod bulk;
mod checkmate;
#[cfg(feature = "cli")]
mod command;
mod fen;
mod fields;
mod games;
#[cfg(feature = "judge")]
mod judge;
mod movetext;
#[cfg(unix)]
mod page_edge;
mod patterns;
#[cfg(feature = "cli")]
mod pgn;
mod placements;
mod positions;
mod problems;
mod reference;
#[cfg(feature = "scan")]
mod rows;
mod tensors;

/// The text of a file in `data/`.
fn data(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/data/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
