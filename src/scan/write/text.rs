//! Output that is built from many short pieces.

/// Like a `Vec<u8>`, but all its room is initialised, so a short piece can be copied whole and
/// counted in part, which beats a call to `memcpy`.
#[derive(Default)]
pub struct Text {
    room: Vec<u8>,
    len: usize,
}

impl Text {
    pub fn as_bytes(&self) -> &[u8] {
        &self.room[..self.len]
    }

    pub fn capacity(&self) -> usize {
        self.room.len()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    /// Adds the first `len` bytes of `piece`, which are fewer than all, and then `last`.
    #[inline(always)]
    pub fn put<const N: usize>(&mut self, piece: &[u8; N], len: usize, last: u8) {
        let room = self.reserve(N);
        room.copy_from_slice(piece);
        room[len % N] = last;
        self.len += len + 1;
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
        self.reserve(bytes.len()).copy_from_slice(bytes);
        self.len += bytes.len();
    }

    #[inline(always)]
    fn reserve(&mut self, more: usize) -> &mut [u8] {
        // By value, so that the fields of a local `Text` can stay in registers.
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

impl std::io::Write for Text {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
