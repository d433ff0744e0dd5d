//! The thorough reader: the parts of a movetext's main line, one by one.

use std::ops::Range;

use memchr::{memchr, memchr2};

use crate::notation::written::Written;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// A move, its number, a sign such as `+-`, or something unreadable.
    Word(Range<usize>),
    /// The text between braces.
    Comment(Range<usize>),
    Result,
    /// A comment or a variation that runs to the end of the text.
    Unclosed,
}

/// Steps over variations, NAGs and comments that end with their line.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a [u8],
    /// How far the text has been read.
    pub at: usize,
}

/// Whether a byte makes the text after it something other than moves, or ends such text.
pub const fn changes_the_subject(byte: u8) -> bool {
    matches!(byte, b'{' | b'}' | b'(' | b')' | b';' | b'%')
}

/// How many bytes at the start of `text` part two words, if any.
#[inline]
const fn gap(text: &[u8]) -> Option<usize> {
    match text {
        [..=b' ' | b'.' | b',' | b'"' | b'\'' | b'`' | b'[' | b']' | b'}', ..] => Some(1),
        // A no-break space, an ellipsis and a byte-order mark.
        [0xc2, 0xa0, ..] => Some(2),
        [0xe2, 0x80, 0xa6, ..] | [0xef, 0xbb, 0xbf, ..] => Some(3),
        _ => None,
    }
}

/// How long the result is that `text` starts with, if any.
pub fn result(text: &[u8]) -> Option<usize> {
    const SCORES: [(&str, &str); 5] = [("1", "0"), ("0", "1"), ("1/2", "1/2"), ("½", "½"), ("0.5", "0.5")];
    SCORES.iter().find_map(|(white, black)| {
        let rest = match text.strip_prefix(white.as_bytes())? {
            [b'-' | b':', rest @ ..] | [0xe2, 0x80, 0x90..=0x95, rest @ ..] => {
                rest.strip_prefix(black.as_bytes())?
            }
            _ => return None,
        };
        (!rest.first().is_some_and(u8::is_ascii_alphanumeric)).then_some(text.len() - rest.len())
    })
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0 }
    }

    /// Each move of the main line, readable or not, with where it is written.
    pub fn moves(self) -> impl Iterator<Item = (Written, Range<usize>)> {
        let text = self.text;
        self.filter_map(|token| match token {
            Token::Word(word) => Some((Written::parse(&text[word.clone()]), word)),
            _ => None,
        })
        .filter(|(written, _)| *written != Written::NOTHING)
    }

    /// [`Written::NOTHING`] if there is none.
    pub fn first_move(self) -> Written {
        self.moves().next().map_or(Written::NOTHING, |(written, _)| written)
    }

    /// Steps over the comment that starts here, if one does. `Some(None)` if it is never closed.
    #[inline]
    fn comment(&mut self) -> Option<Option<Range<usize>>> {
        let (start, rest) = (self.at + 1, &self.text[self.at + 1..]);
        let starts_a_line = || matches!(self.text[..self.at], [] | [.., b'\n' | b'\r']);
        let length = match self.text[self.at] {
            b'{' => memchr(b'}', rest),
            byte if byte == b';' || byte == b'%' && starts_a_line() => {
                Some(memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()))
            }
            _ => return None,
        };
        self.at = length.map_or(self.text.len(), |length| start + length);
        Some(length.map(|length| start..start + length))
    }

    /// Steps over the variation that starts here. False if it is never closed.
    fn variation(&mut self) -> bool {
        let mut depth = 0usize;
        while let Some(offset) = self.text[self.at..].iter().position(|&byte| changes_the_subject(byte)) {
            self.at += offset;
            if self.comment().is_some() {
                continue;
            }
            depth = depth + usize::from(self.text[self.at] == b'(') - usize::from(self.text[self.at] == b')');
            self.at += 1;
            if depth == 0 {
                return true;
            }
        }
        self.at = self.text.len();
        false
    }

    #[inline]
    fn word(&mut self) -> Range<usize> {
        /// The bytes that a word may end before.
        static ENDS: [bool; 256] = {
            let (mut table, mut byte) = ([false; 256], 0);
            while byte < 256 {
                let is_gap = gap(&[byte as u8]).is_some() || matches!(byte, 0xc2 | 0xe2 | 0xef);
                table[byte] = is_gap || changes_the_subject(byte as u8) || matches!(byte as u8, b'$' | b'*');
                byte += 1;
            }
            table
        };
        let (start, text) = (self.at, self.text);
        let ends = |&at: &usize| {
            ENDS[usize::from(text[at])]
                && (text[at].is_ascii() || gap(&text[at..]).is_some())
                && !text[at - 1..].starts_with(b"e.p")
        };
        self.at = (start + 1..text.len()).find(ends).unwrap_or(text.len());
        start..self.at
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        loop {
            let rest = &self.text[self.at..];
            let digits = |from: usize| rest[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            self.at += match *rest.first()? {
                b'A'..=b'Z' | b'a'..=b'z' => return Some(Token::Word(self.word())),
                _ if gap(rest).is_some() => gap(rest)?,
                b'$' => 1 + digits(1),
                b'1'..=b'9' if rest.get(digits(0)) == Some(&b'.') => digits(0) + 1,
                b'(' if self.variation() => 0,
                b'(' => return Some(Token::Unclosed),
                first => {
                    if let Some(comment) = self.comment() {
                        return Some(comment.map_or(Token::Unclosed, Token::Comment));
                    }
                    let Some(length) = result(rest).or((first == b'*').then_some(1)) else {
                        return Some(Token::Word(self.word()));
                    };
                    self.at += length;
                    return Some(Token::Result);
                }
            };
        }
    }
}
