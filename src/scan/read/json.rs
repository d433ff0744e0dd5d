//! Rows of JSON Lines. `jiter` checks all of each, and decodes only the values that are wanted.

use std::ops::Range;

use jiter::{Jiter, JiterErrorType, JiterResult, Peek};

use super::{Fault, Rows};
use crate::scan::plan::Plan;

/// The keys that lead to wanted values, as a tree. Each such value is a column.
#[derive(Default)]
pub struct Wanted {
    key: String,
    column: Option<usize>,
    /// Whether this is a name that the output adds, so that a row which has it needs another.
    reserved: bool,
    members: Vec<Wanted>,
}

/// The wanted keys of a file, and each column's dotted name.
#[derive(Default)]
pub struct Columns {
    root: Wanted,
    names: Vec<String>,
}

impl Columns {
    /// The column for the value at `path`.
    pub fn column(&mut self, path: &[String]) -> usize {
        *self.root.descend(path).column.get_or_insert_with(|| {
            self.names.push(path.join("."));
            self.names.len() - 1
        })
    }

    pub fn reserve(&mut self, key: &str) {
        self.root.descend(&[key.to_owned()]).reserved = true;
    }
}

impl Wanted {
    fn descend(&mut self, path: &[String]) -> &mut Self {
        let [key, below @ ..] = path else { return self };
        let index = self.members.iter().position(|member| member.key == *key).unwrap_or_else(|| {
            self.members.push(Self { key: key.clone(), ..Self::default() });
            self.members.len() - 1
        });
        self.members[index].descend(below)
    }

    /// `key` is as written. Decoding is slow, so it is tried only if the row has `escapes`.
    #[inline(always)]
    fn member(&self, key: &[u8], escapes: bool) -> Option<&Self> {
        if escapes && key.contains(&b'\\') {
            return self.member_with_escapes(key);
        }
        // Keys are short, so a loop beats a call to `memcmp`.
        self.members
            .iter()
            .find(|member| member.key.len() == key.len() && member.key.bytes().eq(key.iter().copied()))
    }

    #[cold]
    fn member_with_escapes(&self, key: &[u8]) -> Option<&Self> {
        self.member(Jiter::new(&[b"\"", key, b"\""].concat()).next_str().ok()?.as_bytes(), false)
    }
}

/// One row's wanted values.
struct Values {
    text: Vec<u8>,
    places: Vec<Option<Range<usize>>>,
    clash: bool,
    /// Whether the row has a backslash anywhere.
    escapes: bool,
}

pub(super) fn read(rows: &mut Rows, plan: &Plan, columns: &Columns, block: &[u8]) {
    let mut values =
        Values { text: Vec::new(), places: vec![None; columns.names.len()], clash: false, escapes: false };
    for row in 0..rows.places.len() {
        values.text.clear();
        values.places.fill(None);
        let line = &block[rows.places[row].clone()];
        values.escapes = memchr::memchr(b'\\', line).is_some();
        let mut parser = Jiter::new(line).with_allow_inf_nan();
        let fault = match values.object(&mut parser, &columns.root).and_then(|()| parser.finish()) {
            Err(error) => Some(Fault::Json(match error.error_type {
                JiterErrorType::JsonError(cause) => format!("{cause} at byte {}", error.index + 1),
                JiterErrorType::WrongType { .. } => "it does not start with {".to_owned(),
            })),
            Ok(()) => {
                let mut needed = [plan.position].into_iter().chain(plan.play.map(|play| play.0));
                needed
                    .find(|&column| values.places[column].is_none())
                    .map(|column| Fault::NoKey(columns.names[column].clone()))
            }
        };
        rows.clashes.extend(std::mem::take(&mut values.clash).then_some(row));
        rows.add(plan, fault, |column| {
            values.places[column].clone().map_or(&[], |place| &values.text[place])
        });
    }
}

impl Values {
    fn object(&mut self, parser: &mut Jiter, wanted: &Wanted) -> JiterResult<()> {
        let mut next = parser.next_object_bytes()?.map(|key| wanted.member(key, self.escapes));
        while let Some(member) = next {
            self.value(parser, member)?;
            next = parser.next_key_bytes()?.map(|key| wanted.member(key, self.escapes));
        }
        Ok(())
    }

    #[inline(always)]
    fn value(&mut self, parser: &mut Jiter, wanted: Option<&Wanted>) -> JiterResult<()> {
        let next = parser.peek()?;
        match wanted {
            Some(wanted) => self.wanted_value(parser, next, wanted),
            // The general skip keeps a stack, which a string does not need.
            None if next == Peek::String => parser.known_bytes().map(drop),
            None => parser.known_skip(next),
        }
    }

    fn wanted_value(&mut self, parser: &mut Jiter, next: Peek, wanted: &Wanted) -> JiterResult<()> {
        self.clash |= wanted.reserved;
        let start = parser.current_index();
        match next {
            Peek::Object => self.object(parser, wanted)?,
            Peek::Array => {
                let (mut item, mut index) = (parser.known_array()?, 0u64);
                while item.is_some() {
                    self.value(parser, wanted.member(itoa::Buffer::new().format(index).as_bytes(), false))?;
                    (item, index) = (parser.array_step()?, index + 1);
                }
            }
            _ => self.value(parser, None)?,
        }
        if let Some(column) = wanted.column {
            let (from, written) = (self.text.len(), parser.slice_to_current(start));
            match written {
                [b'"', text @ .., b'"'] if !self.escapes => self.text.extend_from_slice(text),
                // A string that is not UTF-8 keeps its escapes.
                [b'"', text @ .., b'"'] => {
                    self.text.extend(Jiter::new(written).next_str().map_or(text, str::as_bytes))
                }
                b"null" => {}
                _ => self.text.extend_from_slice(written),
            }
            self.places[column] = (written != b"null").then_some(from..self.text.len());
        }
        Ok(())
    }
}

/// The keys at the top of a row that is known to be an object.
pub fn top_keys(row: &[u8]) -> Vec<String> {
    let (mut parser, mut keys) = (Jiter::new(row).with_allow_inf_nan(), Vec::new());
    let mut next = parser.next_object().ok().flatten().map(str::to_owned);
    while let Some(key) = next {
        keys.push(key);
        next = parser.next_skip().and_then(|()| parser.next_key()).ok().flatten().map(str::to_owned);
    }
    keys
}
