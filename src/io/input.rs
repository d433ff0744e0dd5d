//! A file or standard input: mapped where the system allows, and otherwise read as it comes.

#![allow(unsafe_code, reason = "the system boundary")]

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use memmap2::{Mmap, MmapOptions};

/// Up to this size, mapping all pages at once is cheaper than their faults. Beyond it, threads
/// share the faults.
const POPULATE_UP_TO: u64 = 8 << 20;

const RELEASE_STEP: usize = 4 << 20;

pub enum Input {
    Mapped(Mapped),
    Stream(Stream),
}

impl Input {
    /// Opens a file, or standard input for `None`.
    pub fn open(path: Option<&Path>) -> io::Result<Self> {
        let file = path.map_or_else(stdin, File::open)?;
        super::pipe::widen(&file);
        Ok(map(&file).map_or(Self::Stream(Stream { file, ended: false }), Self::Mapped))
    }

    pub fn reader(&mut self) -> Box<dyn Read + Send + '_> {
        match self {
            Self::Mapped(file) => Box::new(&*file),
            Self::Stream(stream) => Box::new(stream),
        }
    }
}

/// A mapped file, and how far it has been read.
pub struct Mapped {
    map: Mmap,
    position: AtomicUsize,
}

impl Mapped {
    /// The bytes not yet read.
    pub fn ahead(&self) -> &[u8] {
        &self.map[self.position.load(Relaxed)..]
    }

    pub fn fraction_read(&self) -> f64 {
        self.position.load(Relaxed) as f64 / self.map.len() as f64
    }

    /// Moves on, and gives back the pages well behind, so that memory does not grow with the file.
    pub fn advance(&self, bytes: usize) {
        let before = self.position.fetch_add(bytes, Relaxed);
        for _step in (before / RELEASE_STEP).max(1)..(before + bytes) / RELEASE_STEP {
            // SAFETY: the map is of a file and is never written, so a page that is touched again
            // comes back the same.
            #[cfg(unix)]
            let _only_a_hint = unsafe {
                self.map.unchecked_advise_range(
                    memmap2::UncheckedAdvice::DontNeed,
                    (_step - 1) * RELEASE_STEP,
                    RELEASE_STEP,
                )
            };
        }
    }
}

impl Read for &Mapped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.ahead().read(buffer).inspect(|&count| self.advance(count))
    }
}

/// Maps a regular file from where it stands. Those in `/proc` claim to be empty, and are read.
fn map(mut file: &File) -> Option<Mapped> {
    let size = file.metadata().ok().filter(|metadata| metadata.is_file())?.len();
    let start = file.stream_position().ok().filter(|&start| start < size)?;
    let mut options = MmapOptions::new();
    options.offset(start).len(usize::try_from(size - start).ok()?);
    if size - start <= POPULATE_UP_TO {
        options.populate();
    }
    // SAFETY: the map is only read. As the manual says, the file must not change meanwhile.
    let map = unsafe { options.map(file) }.ok()?;
    Some(Mapped { map, position: AtomicUsize::new(0) })
}

#[cfg(unix)]
fn stdin() -> io::Result<File> {
    Ok(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?.into())
}

#[cfg(windows)]
fn stdin() -> io::Result<File> {
    Ok(std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned()?.into())
}

/// A file that stays ended: a terminal would otherwise wait for a second Ctrl-D.
pub struct Stream {
    file: File,
    ended: bool,
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ended || buffer.is_empty() {
            return Ok(0);
        }
        let count = self.file.read(buffer)?;
        self.ended = count == 0;
        Ok(count)
    }
}
