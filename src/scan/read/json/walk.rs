//! A walk over the JSON rows of a block.
//!
//! A file's rows nearly always differ only in their values. So once `jiter` has checked a row, the
//! next ones are compared with it between the values, and only those are parsed.

use std::ops::Range;

use jiter::{Jiter, JiterResult, Peek};

use super::wanted::Wanted;
use crate::lanes::bytes::Bytes;
use crate::scan::read::request::Request;
use crate::scan::read::rows::Values;
use crate::scan::syntax::expected::Expected;
use crate::scan::syntax::json::{parser, unescaped};
use crate::scan::syntax::lookahead::Lookahead;

/// A row with so many members is not remembered, since each takes far more room than its text.
const TOO_MANY_MEMBERS: usize = 1000;

pub struct Walk<'a> {
    pub values: Values,
    /// Whether the row has a reserved key.
    pub clash: bool,
    wanted: &'a Wanted,
    /// False if the row surely has no backslash.
    escapes: bool,
    /// The members of an earlier row that was right: the text before each value, and who wants that.
    members: Vec<(Expected<64>, Option<&'a Wanted>)>,
    /// The text after its last value.
    closing: Expected<16>,
    /// How many rows have not been like it.
    unlike_rows: usize,
    string_ends: Lookahead<512>,
}

impl<'a> Walk<'a> {
    pub fn new(request: &Request, wanted: &'a Wanted) -> Self {
        Self {
            values: Values::new(request),
            clash: false,
            wanted,
            escapes: false,
            members: Vec::new(),
            closing: Expected::new(b""),
            unlike_rows: 0,
            string_ends: Lookahead::new(),
        }
    }

    /// Reads the row at a `place` in a `block`, if it is right and differs from the expected one only in its values.
    #[inline(always)]
    pub fn follow<L: Bytes>(&mut self, block: &[u8], place: Range<usize>) -> Option<()> {
        self.values.clear();
        self.clash = false;
        let mut at = place.start;
        for index in 0..self.members.len() {
            let wanted = self.members[index].1;
            at = self.members[index].0.after(block, at)?;
            at = match (self.plain_end::<L>(block, at), wanted) {
                (Some(end), None) => end,
                (Some(end), Some(wanted)) if wanted.members.is_empty() => {
                    self.escapes = false;
                    self.keep(&block[at..end], wanted);
                    end
                }
                _ => at + self.any_value(block.get(at..place.end)?, wanted)?,
            };
        }
        (self.closing.after(block, at)? == place.end).then_some(())
    }

    /// The end of the value `at` a place, if it is `null`, a short whole number, or strings without escapes.
    #[inline(always)]
    fn plain_end<L: Bytes>(&mut self, block: &[u8], mut at: usize) -> Option<usize> {
        match block[at..] {
            [b'"', ..] => self.string_end::<L>(block, at),
            [b'1'..=b'9', ..] => {
                at += L::find(block[at..].first_chunk()?, [(b'0', b'9')]).trailing_ones() as usize;
                matches!(block.get(at), Some(b',' | b'}')).then_some(at)
            }
            [b'n', b'u', b'l', b'l', ..] => Some(at + 4),
            [b'[', b'"', ..] => loop {
                at = self.string_end::<L>(block, at + 1)?;
                match block[at..] {
                    [b']', ..] => return Some(at + 1),
                    [b',', b'"', ..] => {}
                    [b',', b' ', b'"', ..] => at += 1,
                    _ => return None,
                }
            },
            _ => None,
        }
    }

    #[inline(always)]
    fn string_end<L: Bytes>(&mut self, block: &[u8], quote: usize) -> Option<usize> {
        let end =
            self.string_ends.find::<L, _>(block, quote + 1, [(0, 0x1f), (b'"', b'"'), (b'\\', b'\\')])?;
        (block[end] == b'"').then_some(end + 1)
    }

    /// Reads the value that starts a `text`, and gives its length.
    #[inline(never)]
    fn any_value(&mut self, text: &[u8], wanted: Option<&Wanted>) -> Option<usize> {
        let mut parser = parser(text);
        self.escapes = true;
        self.value(&mut parser, wanted).ok().map(|()| parser.current_index())
    }

    /// Reads any row. Now and then the next ones are expected to be like it: doing so each time would
    /// slow a file whose rows all differ.
    pub fn row(&mut self, object: &[u8]) -> JiterResult<()> {
        self.values.clear();
        (self.clash, self.escapes) = (false, memchr::memchr(b'\\', object).is_some());
        let room = if self.unlike_rows.is_multiple_of(16) { TOO_MANY_MEMBERS } else { 0 };
        self.unlike_rows += 1;
        let (mut parser, mut members, mut end) = (parser(object), Vec::new(), 0);
        self.object(&mut parser, self.wanted, |value, wanted| {
            if members.len() < room {
                members.push((Expected::new(&object[end..value.start]), wanted));
            }
            end = value.end;
        })?;
        parser.finish()?;
        if members.len() < room {
            (self.members, self.closing) = (members, Expected::new(&object[end..]));
        }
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
