//! Which of an object's values are read.

use crate::scan::format::Address;
use crate::scan::read::request::Request;
use crate::scan::syntax::json::unescaped;

/// The keys that lead to wanted values, as a tree.
#[derive(Default)]
pub struct Wanted {
    key: String,
    any_case: bool,
    /// The slots that take this value.
    pub slots: Vec<usize>,
    pub reserved: bool,
    pub members: Vec<Wanted>,
}

impl Wanted {
    pub fn of(request: &Request) -> Self {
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
    pub fn member(&self, key: &[u8], escapes: bool) -> Option<&Self> {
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
