//! A regular file, mapped into memory.

#![allow(unsafe_code, reason = "the system boundary")]

use std::fs::{File, Metadata};
use std::io::{Seek, SeekFrom};
use std::ops::Range;

use memmap2::{Mmap, MmapOptions};

use super::shrinking;

/// Up to this size, mapping all pages at once is cheaper than their faults. Beyond it, threads
/// share the faults.
const POPULATE_UP_TO: u64 = 8 << 20;

/// The command ends with a message if the file shrinks before this is dropped.
pub struct Mapped {
    map: Mmap,
    file: File,
    size: u64,
}

impl Mapped {
    /// Maps a file from where it stands, or gives it back. Those in `/proc` claim to be empty.
    pub fn new(mut file: File, metadata: &Metadata, name: &str) -> Result<Self, File> {
        let size = if metadata.is_file() { metadata.len() } else { 0 };
        let Some(start) = file.stream_position().ok().filter(|&start| start < size) else { return Err(file) };
        let Ok(length) = usize::try_from(size - start) else { return Err(file) };
        let mut options = MmapOptions::new();
        options.offset(start).len(length);
        if size - start <= POPULATE_UP_TO {
            options.populate();
        }
        // SAFETY: the map is only read, and touching a page that is gone ends the process. As the
        // manual says, the file must not be rewritten meanwhile.
        let Ok(map) = (unsafe { options.map(&file) }) else { return Err(file) };
        // Whoever shares standard input must find it read.
        if file.seek(SeekFrom::Start(size)).is_err() {
            return Err(file);
        }
        shrinking::watch(name);
        Ok(Self { map, file, size })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.map
    }

    /// Gives back pages, given bytes that have just been `read`, so that memory does not grow with the
    /// file: those well behind them, and their own if they are a long row's.
    #[cfg(unix)]
    pub fn release(&self, read: Range<usize>) {
        const STEP: usize = 4 << 20;
        let behind = ((read.start / STEP).max(1)..read.end / STEP).map(|step| (step - 1) * STEP..step * STEP);
        for pages in behind.chain((read.len() > STEP / 16).then_some(read)) {
            // SAFETY: the map is of a file and is never written, so a page that is touched again
            // comes back the same.
            let _only_a_hint = unsafe {
                self.map.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, pages.start, pages.len())
            };
        }
    }

    #[cfg(not(unix))]
    pub fn release(&self, _read: Range<usize>) {}
}

impl Drop for Mapped {
    /// What a file loses within its last page reads as zeros, and raises no signal.
    fn drop(&mut self) {
        if self.file.metadata().is_ok_and(|now| now.len() < self.size) {
            shrinking::report();
        }
    }
}
