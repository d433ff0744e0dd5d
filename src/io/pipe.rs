//! Pipes.

use std::fs::File;
use std::io::{self, Read, Write};

/// A stream is long once it has filled a pipe of Linux's usual size four times over.
const LONG: usize = 256 << 10;

/// A file that, if it is a pipe, is widened once its stream has proved long.
///
/// At 64 KiB, the two ends spend more time waking each other than copying. But wide pipes count
/// against a quota, past which all of the user's new pipes are made small.
pub struct Widening {
    file: File,
    passed: usize,
}

impl Widening {
    /// Wraps any file, whether it is a pipe or not.
    pub fn new(file: File) -> Self {
        Self { file, passed: 0 }
    }

    fn count(&mut self, bytes: usize) {
        if self.passed < LONG {
            self.passed += bytes;
            if self.passed >= LONG {
                widen(&self.file);
            }
        }
    }
}

impl Read for Widening {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer).inspect(|&count| self.count(count))
    }
}

impl Write for Widening {
    /// Counts first, so that a judge's whole output fits in one call.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.count(bytes.len());
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "the system boundary")]
fn widen(file: &File) {
    const SIZE: libc::c_int = 1 << 20;
    let descriptor = std::os::fd::AsRawFd::as_raw_fd(file);
    // SAFETY: the descriptor is open, and these commands take and give plain numbers.
    unsafe {
        if (0..SIZE).contains(&libc::fcntl(descriptor, libc::F_GETPIPE_SZ)) {
            libc::fcntl(descriptor, libc::F_SETPIPE_SZ, SIZE);
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn widen(_file: &File) {}
