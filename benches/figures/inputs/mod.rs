//! What the races run on: files that the reader names, or else seeded random games.

pub mod pgn;
pub mod positions;

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::workshop::{Workshop, output};

/// Rows or games, without their last line end.
pub struct Corpus {
    pub name: &'static str,
    pub items: Vec<String>,
}

impl Corpus {
    pub fn new(name: &'static str, items: impl IntoIterator<Item = String>) -> Self {
        let items = Vec::from_iter(items);
        assert!(!items.is_empty(), "the input has nothing for {name}");
        Self { name, items }
    }

    pub fn respelt(&self, name: &'static str, spell: impl Fn(&str) -> String) -> Self {
        Self::new(name, self.items.iter().map(|item| spell(item)))
    }

    /// The items, cut or repeated until there are `count`.
    pub fn text(&self, count: usize) -> String {
        self.items.iter().cycle().take(count).flat_map(|item| [item, "\n"]).collect()
    }

    pub fn file(&self, workshop: &Workshop, count: usize) -> PathBuf {
        workshop.file(&format!("{count} {}", self.name), || self.text(count))
    }
}

fn unpacked(path: &Path) -> String {
    String::from_utf8(output(Command::new("gzip").arg("-dcf").arg(path))).unwrap()
}

/// `text` as PowerShell's `>` saves it.
pub fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}
