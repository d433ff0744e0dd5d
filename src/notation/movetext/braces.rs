//! Which bytes of a movetext are in comments, 64 at a time.
//!
//! Taking the mask of `{` from the mask of `}` borrows from each opening brace up to its partner:
//!
//! ```text
//! text     e4 {good} e5 {even
//! inside      #####     #####     and the borrow goes on into the next block
//! ```

use crate::lanes::bytes::Bytes;

/// Whether the text so far ends in a comment.
#[derive(Clone, Copy, Default)]
pub struct Braces {
    pub is_open: bool,
}

pub struct Comments {
    /// With each opening brace, and without the closing ones.
    pub inside: u64,
    pub closes: u64,
    /// The braces that are out of turn. All after the first of them is junk.
    pub unruly: u64,
}

impl Braces {
    #[inline(always)]
    pub fn next<L: Bytes>(&mut self, block: &[u8; 64], wanted: u64) -> Comments {
        let opens = L::find(block, [(b'{', b'{')]) & wanted;
        let closes = L::find(block, [(b'}', b'}')]) & wanted;
        let (inside, borrows) = closes.overflowing_sub(opens);
        let (inside, still_borrows) = inside.overflowing_sub(self.is_open.into());
        self.is_open = borrows | still_borrows;
        Comments { inside, closes, unruly: opens & !inside | closes & inside }
    }
}
