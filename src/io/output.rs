//! Standard output.

use std::io;

/// Standard output, where each `write_all` is one system call and no failure is hidden.
#[cfg(unix)]
pub type Stdout = super::pipe::Widening;

/// Standard output. The Windows console needs the standard library's conversion.
#[cfg(not(unix))]
pub type Stdout = io::Stdout;

/// Opens standard output.
#[cfg(unix)]
pub fn stdout() -> io::Result<Stdout> {
    Ok(Stdout::new(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?.into()))
}

/// Opens standard output.
#[cfg(not(unix))]
pub fn stdout() -> io::Result<Stdout> {
    Ok(io::stdout())
}
