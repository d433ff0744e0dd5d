//! A `FILE` argument: mapped where the system allows, and otherwise read as it comes.

mod mapped;
mod shrinking;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use matelane::io::{Widening, printable_name};

use self::mapped::Mapped;
use super::error::CommandError as Failure;
use super::terminal::prompt_if_typing;

pub enum Source {
    Mapped(Mapped),
    Stream(Stream),
}

impl Source {
    pub fn reader(&mut self) -> Box<dyn Read + Send + '_> {
        match self {
            Self::Mapped(file) => Box::new(file.bytes()),
            Self::Stream(stream) => Box::new(stream),
        }
    }
}

/// Opens `file`, or standard input for none or `-`. Gives its name for messages too.
pub fn open(file: Option<&Path>) -> Result<(String, Source), Failure> {
    let path = file.filter(|path| path.as_os_str() != "-");
    let name = path.map_or_else(|| "stdin".to_owned(), printable_name);
    let unreadable = |error: io::Error| Failure::reading(&name, error.into());
    let file = path.map_or_else(|| duplicate(io::stdin()), File::open).map_err(unreadable)?;
    let metadata = file.metadata().map_err(unreadable)?;
    if metadata.is_file() && is_the_output(&metadata) {
        return Err(Failure::usage(format!(
            "{name}: the input is also the output\n  help: write to another file, and rename it afterwards"
        )));
    }
    let source = Mapped::new(file, &metadata, &name).map(Source::Mapped).unwrap_or_else(|file| {
        if path.is_none() {
            prompt_if_typing();
        }
        Source::Stream(Stream { file: Widening::new(file), ended: false })
    });
    Ok((name, source))
}

#[cfg(unix)]
fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

#[cfg(windows)]
fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    Ok(stream.as_handle().try_clone_to_owned()?.into())
}

#[cfg(unix)]
fn is_the_output(input: &std::fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    let output = duplicate(io::stdout()).and_then(|output| output.metadata());
    output.is_ok_and(|output| (output.dev(), output.ino()) == (input.dev(), input.ino()))
}

/// Windows' shells do not let others open a file that they redirect to.
#[cfg(not(unix))]
fn is_the_output(_input: &std::fs::Metadata) -> bool {
    false
}

/// A file that stays ended: a terminal would otherwise wait for a second Ctrl-D.
pub struct Stream {
    file: Widening,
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
