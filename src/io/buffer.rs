//! Text that is built from many short pieces.

#![cfg_attr(not(feature = "scan"), allow(dead_code, reason = "files need more of it than columns"))]

use std::io::{self, Write};

use crate::lanes::bytes::{window, window_mut};

/// Like a `Vec<u8>`, but all its room is initialised, so a short piece can be copied whole and
/// counted in part, which beats a call to `memcpy`.
#[derive(Clone, Debug, Default)]
pub struct Buffer {
    room: Vec<u8>,
    len: usize,
}

impl Buffer {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { room: vec![0; capacity], len: 0 }
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.room[..self.len]
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.room.truncate(self.len);
        self.room
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn capacity(&self) -> usize {
        self.room.len()
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    /// Lets `write` fill the front of `N` bytes of room, and adds as many as it says.
    #[inline(always)]
    pub fn write_with<const N: usize>(&mut self, write: impl FnOnce(&mut [u8; N]) -> usize) {
        self.len += write(self.reserve(N).try_into().expect("the room is N long"));
    }

    /// Adds the first `len` bytes of `piece`, which are fewer than all, and then `last`.
    #[inline(always)]
    pub fn put<const N: usize>(&mut self, piece: &[u8; N], len: usize, last: u8) {
        self.write_with(|room| {
            *room = *piece;
            room[len % N] = last;
            len + 1
        });
    }

    #[inline(always)]
    pub fn push(&mut self, byte: u8) {
        self.put(&[0], 0, byte);
    }

    #[inline(always)]
    pub fn replace_last(&mut self, byte: u8) {
        self.room[self.len - 1] = byte;
    }

    #[inline(always)]
    pub fn extend(&mut self, bytes: &[u8]) {
        copy_front(bytes, bytes.len(), self.reserve(bytes.len()));
        self.len += bytes.len();
    }

    /// Adds the first `len` bytes of `text`, and then `last`.
    #[inline(always)]
    pub fn put_front(&mut self, text: &[u8], len: usize, last: u8) {
        // Nearly always the text is short and the room is there, which takes fewer checks to tell.
        let room = self.room.get_mut(self.len..).and_then(<[u8]>::first_chunk_mut::<32>);
        if let (..32, Some(front), Some(room)) = (len, text.first_chunk(), room) {
            *room = *front;
            room[len] = last;
        } else {
            let room = self.reserve(len + 32);
            copy_front(text, len, room);
            room[len] = last;
        }
        self.len += len + 1;
    }

    #[inline(always)]
    fn reserve(&mut self, more: usize) -> &mut [u8] {
        // By value, so that the fields of a local `Buffer` can stay in registers.
        #[cold]
        fn grown(mut room: Vec<u8>, least: usize) -> Vec<u8> {
            room.resize(least + least / 4 + 4096, 0);
            room
        }
        let place = self.len..self.len + more;
        while self.room.get(place.clone()).is_none() {
            self.room = grown(std::mem::take(&mut self.room), place.end);
        }
        &mut self.room[place]
    }
}

/// Copies the first `len` bytes of `text` to the front of `room`, and perhaps more. A cell and a FEN
/// each take one path whatever their length, which `memcpy` would branch on.
#[inline(always)]
pub fn copy_front(text: &[u8], len: usize, room: &mut [u8]) {
    match (len, text.first_chunk::<32>(), room.first_chunk_mut::<32>()) {
        (..=32, Some(front), Some(room)) => *room = *front,
        (0, ..) => {}
        (33..=96, ..) => {
            for start in [0, 32.min(len - 32), len - 32] {
                *window_mut::<_, 32>(room, start) = *window(text, start);
            }
        }
        _ => room[..len].copy_from_slice(&text[..len]),
    }
}

impl Write for Buffer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
