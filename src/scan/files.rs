//! The texts in an input: itself, or the members of a zip archive.

use super::error::{Foreign, ScanError};
use crate::io::blocks::Blocks;
use crate::io::input::Input;
use crate::io::text::printable;
use crate::io::zip::{Zip, is_zip};

pub enum Files<'a> {
    /// It can be read only once.
    One(Option<Input<'a>>),
    Zip(Zip<'a>),
}

impl<'a> Files<'a> {
    pub fn of(input: Input<'a>) -> Result<Self, ScanError> {
        let (start, input) = input.peek().map_err(ScanError::reading)?;
        if is_zip(&start) {
            Zip::open(input).map(Self::Zip).map_err(ScanError::reading)
        } else {
            Ok(Self::One(Some(input)))
        }
    }

    /// Gives `visit` the name and the text of each. A member is named `ARCHIVE:MEMBER`.
    pub fn each(
        &mut self,
        name: &str,
        threads: usize,
        mut visit: impl FnMut(&str, Blocks) -> Result<(), ScanError>,
    ) -> Result<(), ScanError> {
        let mut open =
            |name: &str, input: Input| visit(name, Blocks::new(input, threads).map_err(ScanError::reading)?);
        let zip = match self {
            Self::One(input) => return input.take().map_or(Ok(()), |input| open(name, input)),
            Self::Zip(zip) => zip,
        };
        // Excel's and LibreOffice's files are zip archives too.
        let refuse_spreadsheet = |member: &[u8], _: Option<Input>| {
            if member.starts_with(b"xl/") || member == b"content.xml" {
                Err(Foreign::Spreadsheet)
            } else {
                Ok(())
            }
        };
        zip.each_member(refuse_spreadsheet).map_err(ScanError::reading)??;
        let open_member = |member: &[u8], contents: Option<Input>| {
            let name = format!("{name}:{}", printable(member));
            let contents = contents.ok_or(Foreign::ZipMethod.into());
            contents.and_then(|input| open(&name, input)).map_err(|error| error.in_file(&name))
        };
        zip.each_member(open_member).map_err(ScanError::reading)?
    }
}
