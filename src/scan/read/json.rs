//! Rows that are JSON objects. `jiter` checks all of each, and decodes only the values that are wanted.

use std::borrow::Cow;

use jiter::{Jiter, JiterError, JiterErrorType, JiterResult, JsonErrorType, Peek};

use super::request::Request;
use super::rows::{RowError, Rows, Values};
use crate::scan::format::Address;
use crate::scan::syntax::json::{parser, unescaped, without_lone_surrogates};

/// Reads the objects in `rows.places`.
pub fn read(rows: &mut Rows, request: &Request, block: &[u8]) {
    let (wanted, mut walk) =
        (Wanted::of(request), Walk { values: Values::new(request), clash: false, escapes: false });
    for row in 0..rows.places.len() {
        let object = &block[rows.places[row].clone()];
        let error = walk.row(object, &wanted).err().and_then(|error| match without_lone_surrogates(object) {
            Cow::Owned(mended) => walk.row(&mended, &wanted).err(),
            Cow::Borrowed(_) => Some(error),
        });
        rows.clashes.extend(walk.clash.then_some(row));
        rows.add_keyed(request, error.map(row_error), &walk.values);
    }
}

fn row_error(error: JiterError) -> RowError {
    match error.error_type {
        JiterErrorType::JsonError(JsonErrorType::RecursionLimitExceeded) => RowError::DeepJson,
        JiterErrorType::JsonError(JsonErrorType::NumberOutOfRange) => RowError::LongNumber,
        JiterErrorType::JsonError(cause) => RowError::Json { cause, byte: error.index + 1 },
        JiterErrorType::WrongType { .. } => RowError::NoObject,
    }
}

/// The keys that lead to wanted values, as a tree.
#[derive(Default)]
struct Wanted {
    key: String,
    any_case: bool,
    /// The slots that take this value.
    slots: Vec<usize>,
    reserved: bool,
    members: Vec<Wanted>,
}

impl Wanted {
    fn of(request: &Request) -> Self {
        let mut root = Self::default();
        // Keys that are known to the letter go first, so that a late name cannot stand in for one.
        for (slot, column) in request.columns().enumerate() {
            if let Address::Key(path) = &column.address {
                path.iter().fold(&mut root, |node, key| node.add(key, false)).slots.push(slot);
            }
        }
        request.reserved.iter().for_each(|key| root.add(key, false).reserved = true);
        for (slot, column) in request.columns().enumerate().filter(|(_, it)| it.address == Address::Late) {
            column.name.split('.').fold(&mut root, |node, key| node.add(key, true)).slots.push(slot);
            // A key may have dots of its own.
            if column.name.contains('.') {
                root.add(&column.name, true).slots.push(slot);
            }
        }
        root
    }

    fn add(&mut self, key: &str, any_case: bool) -> &mut Self {
        let same = |member: &Self| member.key == key || any_case && member.key.eq_ignore_ascii_case(key);
        let index = self.members.iter().position(same).unwrap_or_else(|| {
            self.members.push(Self { key: key.to_owned(), any_case, ..Self::default() });
            self.members.len() - 1
        });
        &mut self.members[index]
    }

    /// `key` is as written. Decoding is slow, so it is tried only if the row has `escapes`.
    #[inline(always)]
    fn member(&self, key: &[u8], escapes: bool) -> Option<&Self> {
        if escapes && key.contains(&b'\\') {
            return self.member_with_escapes(key);
        }
        // Keys are short, so a loop beats a call to `memcmp`.
        self.members.iter().find(|member| {
            member.key.len() == key.len()
                && (member.key.bytes().eq(key.iter().copied())
                    || member.any_case && key.eq_ignore_ascii_case(member.key.as_bytes()))
        })
    }

    #[cold]
    fn member_with_escapes(&self, key: &[u8]) -> Option<&Self> {
        self.member(&unescaped(key), false)
    }
}

/// A walk over one row after another.
struct Walk {
    values: Values,
    /// Whether the row has a reserved key.
    clash: bool,
    /// Whether the row has a backslash anywhere.
    escapes: bool,
}

impl Walk {
    fn row(&mut self, object: &[u8], wanted: &Wanted) -> JiterResult<()> {
        self.values.clear();
        (self.clash, self.escapes) = (false, memchr::memchr(b'\\', object).is_some());
        let mut parser = parser(object);
        self.object(&mut parser, wanted).and_then(|()| parser.finish())
    }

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
            Peek::Object if !wanted.members.is_empty() => self.object(parser, wanted)?,
            Peek::Array if !wanted.members.is_empty() => {
                let (mut item, mut index) = (parser.known_array()?, 0u64);
                while item.is_some() {
                    self.value(parser, wanted.member(itoa::Buffer::new().format(index).as_bytes(), false))?;
                    (item, index) = (parser.array_step()?, index + 1);
                }
            }
            _ => self.value(parser, None)?,
        }
        for &slot in &wanted.slots {
            match parser.slice_to_current(start) {
                [b'"', text @ .., b'"'] if !self.escapes => self.values.set(slot, Some(text)),
                [b'"', text @ .., b'"'] => self.values.set(slot, Some(&unescaped(text))),
                b"null" => self.values.set(slot, None),
                written => self.values.set(slot, Some(written)),
            }
        }
        Ok(())
    }
}
