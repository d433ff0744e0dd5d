//! Zip archives, whose members are files of their own.

use std::io;

use flate2::read::DeflateDecoder;
use rawzip::{
    CompressionMethod, ErrorKind, FileReader, RECOMMENDED_BUFFER_SIZE, ReaderAt, ZipArchive, ZipLocator,
};

use crate::io::input::{Input, Memory, Stream};

pub struct Zip<'a>(ZipArchive<Box<dyn ReaderAt + Sync + 'a>>);

impl ReaderAt for Memory<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        Ok(self.copy_from(usize::try_from(offset).unwrap_or(usize::MAX), buffer))
    }
}

/// Whether a file that has this `start` is a zip archive, even an empty one.
pub fn is_zip(start: &[u8]) -> bool {
    matches!(start, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
}

impl<'a> Zip<'a> {
    /// The list of members comes last, so a stream is first copied to a temporary file.
    pub fn open(input: Input<'a>) -> io::Result<Self> {
        let (size, file): (_, Box<dyn ReaderAt + Sync>) = match input {
            Input::Memory(memory) => (memory.ahead().len() as u64, Box::new(memory)),
            Input::Stream(mut stream) => {
                let mut copy = tempfile::tempfile()?;
                (io::copy(&mut stream, &mut copy)?, Box::new(FileReader::from(copy)))
            }
        };
        let archive = ZipLocator::new().locate_in_reader(file, &mut vec![0; RECOMMENDED_BUFFER_SIZE], size);
        archive.map(Self).map_err(|(_, error)| io_error(error))
    }

    /// Gives `visit` the name and the contents of each file, until it fails. The contents are
    /// `None` if they are encrypted, or packed by a method that we lack.
    pub fn each_member<E>(
        &self,
        mut visit: impl FnMut(&[u8], Option<Input>) -> Result<(), E>,
    ) -> io::Result<Result<(), E>> {
        let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
        let (mut entries, mut count) = (self.0.entries(&mut buffer), 0);
        while let Some(entry) = entries.next_entry().map_err(io_error)? {
            count += 1;
            let path = entry.file_path();
            let name = path.as_ref();
            // The Finder adds files that it hides again when it unpacks them.
            if entry.is_dir() || name.starts_with(b"__MACOSX/") || name.ends_with(b".DS_Store") {
                continue;
            }
            let member = self.0.get_entry(entry.wayfinder()).map_err(io_error)?;
            let contents: Option<Stream> = match entry.compression_method() {
                _ if entry.flags().is_encrypted() => None,
                CompressionMethod::STORE => Some(Box::new(member.reader())),
                CompressionMethod::DEFLATE => Some(Box::new(DeflateDecoder::new(member.reader()))),
                CompressionMethod::ZSTD => Some(Box::new(zstd::Decoder::new(member.reader())?)),
                _ => None,
            };
            let checked = contents.map(|contents| Input::stream(member.verifying_reader(contents)));
            if let Err(error) = visit(name, checked) {
                return Ok(Err(error));
            }
        }
        if count < self.0.entries_hint() {
            return Err(io::Error::other("its list of members is damaged"));
        }
        Ok(Ok(()))
    }
}

fn io_error(error: rawzip::Error) -> io::Error {
    match error.into_kind() {
        ErrorKind::IO(error) => error,
        ErrorKind::Eof | ErrorKind::MissingEndOfCentralDirectory => io::ErrorKind::UnexpectedEof.into(),
        other => io::Error::other(other.to_string()),
    }
}
