//! A walk over one JSON row after another.
//!
//! A file's rows nearly always differ only in their values. So once `jiter` has checked a row, the
//! next ones are compared with it between the values, and only those are parsed.

use std::ops::Range;

use jiter::{Jiter, JiterResult, Peek};

use super::wanted::Wanted;
use crate::lanes::bytes::Bytes;
use crate::scan::read::request::Request;
use crate::scan::read::rows::Values;
use crate::scan::syntax::json::{parser, unescaped};

pub struct Walk<'a> {
    pub values: Values,
    /// Whether the row has a reserved key.
    pub clash: bool,
    wanted: &'a Wanted,
    /// False if the row surely has no backslash.
    escapes: bool,
    shape: Shape<'a>,
}

/// A right row, and where the values at its top are. It is empty if no row is known.
#[derive(Default)]
struct Shape<'a> {
    /// With room after its `length`, for a vector to be loaded from anywhere in it.
    text: Vec<u8>,
    length: usize,
    values: Vec<(Range<usize>, Option<&'a Wanted>)>,
}

impl<'a> Walk<'a> {
    pub fn new(request: &Request, wanted: &'a Wanted) -> Self {
        Self { values: Values::new(request), clash: false, wanted, escapes: false, shape: Shape::default() }
    }

    /// Reads the row at a `place` in a `block`, if it is right and has the shape of the one before.
    #[inline(always)]
    pub fn follow<L: Bytes>(&mut self, block: &[u8], place: Range<usize>) -> Option<()> {
        self.values.clear();
        self.clash = false;
        let (mut at, mut known) = (place.start, 0);
        for index in 0..self.shape.values.len() {
            let (value, wanted) = self.shape.values[index].clone();
            at += same_start::<L>(block.get(at..)?, &self.shape.text[known..], value.start - known)?;
            at += match (plain_length::<L>(&block[at..]), wanted) {
                (Some(length), None) => length,
                (Some(length), Some(wanted)) => {
                    self.escapes = false;
                    self.keep(&block[at..at + length], wanted);
                    length
                }
                (None, _) => self.any_value(block.get(at..place.end)?, wanted)?,
            };
            known = value.end;
        }
        at += same_start::<L>(&block[at..], &self.shape.text[known..], self.shape.length - known)?;
        (known > 0 && at == place.end).then_some(())
    }

    /// Reads the value that starts a `text`, and gives its length.
    #[inline(never)]
    fn any_value(&mut self, text: &[u8], wanted: Option<&Wanted>) -> Option<usize> {
        let mut parser = parser(text);
        self.escapes = true;
        self.value(&mut parser, wanted).ok().map(|()| parser.current_index())
    }

    /// Reads any row, and learns its shape.
    pub fn row(&mut self, object: &[u8]) -> JiterResult<()> {
        self.values.clear();
        (self.clash, self.escapes) = (false, memchr::memchr(b'\\', object).is_some());
        let (mut parser, wanted, mut values) =
            (parser(object), self.wanted, std::mem::take(&mut self.shape.values));
        values.clear();
        self.object(&mut parser, wanted, |place, member| values.push((place, member)))?;
        parser.finish()?;
        (self.shape.values, self.shape.length) = (values, object.len());
        object.clone_into(&mut self.shape.text);
        self.shape.text.extend([0; 64]);
        Ok(())
    }

    fn object<'w>(
        &mut self,
        parser: &mut Jiter,
        wanted: &'w Wanted,
        mut each_value: impl FnMut(Range<usize>, Option<&'w Wanted>),
    ) -> JiterResult<()> {
        let mut next = parser.next_object_bytes()?.map(|key| wanted.member(key, self.escapes));
        while let Some(member) = next {
            let start = parser.peek().map(|_| parser.current_index())?;
            self.value(parser, member)?;
            each_value(start..parser.current_index(), member);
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
        let start = parser.current_index();
        match next {
            Peek::Object if !wanted.members.is_empty() => self.object(parser, wanted, |_, _| ())?,
            Peek::Array if !wanted.members.is_empty() => {
                let (mut item, mut index) = (parser.known_array()?, 0u64);
                while item.is_some() {
                    self.value(parser, wanted.member(itoa::Buffer::new().format(index).as_bytes(), false))?;
                    (item, index) = (parser.array_step()?, index + 1);
                }
            }
            _ => self.value(parser, None)?,
        }
        self.keep(parser.slice_to_current(start), wanted);
        Ok(())
    }

    #[inline(always)]
    fn keep(&mut self, written: &[u8], wanted: &Wanted) {
        self.clash |= wanted.reserved;
        for &slot in &wanted.slots {
            match written {
                [b'"', text @ .., b'"'] if !self.escapes => self.values.set(slot, Some(text)),
                [b'"', text @ .., b'"'] => self.values.set(slot, Some(&unescaped(text))),
                b"null" => self.values.set(slot, None),
                _ => self.values.set(slot, Some(written)),
            }
        }
    }
}

/// The `length`, if two texts are the same so far and go on for a vector more.
#[inline(always)]
fn same_start<L: Bytes>(text: &[u8], other: &[u8], length: usize) -> Option<usize> {
    let (mut at, width) = (0, 8 * L::COUNT);
    loop {
        let differences =
            L::load_bytes(text.get(at..at + width)?) ^ L::load_bytes(other.get(at..at + width)?);
        let same = differences.zero_bytes().trailing_ones() as usize;
        if at + same >= length {
            return Some(length);
        }
        at += (same == width).then_some(width)?;
    }
}

/// The length of the value that starts a `text`, if it is a string without escapes or a short, whole number.
#[inline(always)]
fn plain_length<L: Bytes>(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    match text.first()? {
        b'"' => loop {
            let stops = L::find(text[at..].first_chunk()?, [(0, 0x1f), (b'"', b'"'), (b'\\', b'\\')]);
            if stops != 0 {
                at += stops.trailing_zeros() as usize;
                return (text[at] == b'"').then_some(at + 1);
            }
            at += 64;
        },
        b'1'..=b'9' => {
            let digits = L::find(text.first_chunk()?, [(b'0', b'9')]).trailing_ones() as usize;
            matches!(text.get(digits), Some(b',' | b'}')).then_some(digits)
        }
        _ => None,
    }
}
