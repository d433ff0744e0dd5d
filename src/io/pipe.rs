//! Pipes.

use std::fs::File;

/// If `file` is a pipe, asks for one that holds a judge's whole output.
///
/// At Linux's usual 64 KiB, the two ends spend more time waking each other than copying.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "the system boundary")]
pub fn widen(file: &File) {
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
pub fn widen(_file: &File) {}
