//! Standard output, and memory to build it in.

use std::io;

use memmap2::MmapMut;

/// Standard output, where each `write_all` is one system call and no failure is hidden.
#[cfg(unix)]
pub type Stdout = super::pipe::Widening;

/// Standard output. The Windows console needs the standard library's conversion.
#[cfg(not(unix))]
pub type Stdout = io::Stdout;

#[cfg(unix)]
pub fn stdout() -> io::Result<Stdout> {
    Ok(Stdout::new(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?.into()))
}

#[cfg(not(unix))]
pub fn stdout() -> io::Result<Stdout> {
    Ok(io::stdout())
}

/// A 2 MiB buffer. As one huge page it costs less than the faults of a hundred small ones.
pub fn huge_page() -> io::Result<MmapMut> {
    let buffer = MmapMut::map_anon(2 << 20)?;
    #[cfg(target_os = "linux")]
    let _only_a_hint = buffer.advise(memmap2::Advice::HugePage);
    Ok(buffer)
}
