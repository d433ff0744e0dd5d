//! Names that may first occur anywhere in a run, and so may also be misspelt.

use super::error::ScanError;
use super::format::Address;
use super::layout::Layout;
use super::note::Note;
use super::read::Request;
use crate::fields::Field;

/// A name gets a note if so many rows lack it.
const PATIENCE: u64 = 4000;

/// Every column that the run has asked for.
#[derive(Default)]
pub struct Sought(Vec<Name>);

struct Name {
    name: String,
    /// The error that it comes to, until some row has it.
    unknown: Option<ScanError>,
}

impl Sought {
    /// Starts on a `file`.
    pub fn begin(&mut self, request: &Request, layout: &Layout, file: &str) {
        for column in request.columns().filter(|_| !layout.is_empty) {
            let is_late = column.address == Address::Late;
            match self.find(&column.name) {
                Some(_) if is_late => {}
                Some(known) => known.unknown = None,
                None => {
                    let may_be_a_field =
                        request.cells.contains(column) && Field::named(&column.name).is_none();
                    let unknown = is_late
                        .then(|| ScanError::from(layout.unknown(&column.name, may_be_a_field)).in_file(file));
                    self.0.push(Name { name: column.name.clone(), unknown });
                }
            }
        }
    }

    /// Takes in a block that has these `rows` of the run, and for each slot the `first_with` it.
    pub fn see(
        &mut self,
        request: &Request,
        rows: std::ops::Range<u64>,
        first_with: &[Option<usize>],
    ) -> Vec<Note> {
        let mut notes = Vec::new();
        for (column, first) in request.columns().zip(first_with).filter(|(it, _)| it.address == Address::Late)
        {
            let Some(Name { name, unknown: unknown @ Some(_) }) = self.find(&column.name) else { continue };
            let lacking = first.map_or(rows.end, |first| rows.start + first as u64);
            if (rows.start + 1..=lacking).contains(&PATIENCE) {
                notes.push(Note::Lacking { name: name.clone(), rows: PATIENCE });
            }
            unknown.take_if(|_| first.is_some());
        }
        notes
    }

    /// The error for a name that no row has had.
    pub fn never_seen(&mut self) -> Option<ScanError> {
        self.0.iter_mut().find_map(|name| name.unknown.take())
    }

    fn find(&mut self, name: &str) -> Option<&mut Name> {
        self.0.iter_mut().find(|known| known.name.eq_ignore_ascii_case(name))
    }
}
