//! zstd archives, whose frames can be unpacked apart from each other.
//!
//! The reading thread streams the first frame itself, so an archive of one frame is never held in
//! memory. Once an archive has proved long, its next whole frames are read ahead and go to helpers.

use std::collections::VecDeque;
use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use zstd::stream::raw::{Decoder, Operation};
use zstd::zstd_safe::find_frame_compressed_size;

use crate::io::input::Stream;

/// So much is read or unpacked at a time.
const STEP: usize = 128 << 10;

/// Fewer packed bytes than these are not worth a thread.
const LEAST_SHARE: usize = 256 << 10;

/// A longer frame than this is streamed.
const LONGEST_FRAME: usize = 12 << 20;

/// A helper unpacks this far ahead of the reader: just over one of the frames that Lichess writes.
const FURTHEST_AHEAD: usize = 33 << 20;

/// More helpers than these would outrun the one thread that reads their text.
const MOST_HELPERS: usize = 8;

/// Buffers whose text has been read.
type Spare = Arc<Mutex<Vec<Vec<u8>>>>;

pub struct Frames<'a> {
    input: Stream<'a>,
    /// What has been read, of which all from `at` on is still to be unpacked.
    packed: Vec<u8>,
    at: usize,
    /// How the input has ended, if it has.
    end: Option<io::Result<()>>,
    own: Decoder<'static>,
    /// How many packed bytes `own` has taken, and whether they end in the middle of a frame.
    streamed: usize,
    in_frame: bool,
    most_helpers: usize,
    /// In the order of their frames.
    helpers: VecDeque<Helper>,
    idle: Vec<Decoder<'static>>,
    /// What is being read of the first helper's text.
    text: Cursor<Vec<u8>>,
    spare: Spare,
}

struct Helper {
    texts: Receiver<io::Result<Vec<u8>>>,
    thread: JoinHandle<Decoder<'static>>,
}

impl<'a> Frames<'a> {
    /// With one thread there are no helpers.
    pub fn new(input: Stream<'a>, threads: usize) -> io::Result<Self> {
        Ok(Self {
            input,
            packed: Vec::new(),
            at: 0,
            end: None,
            own: Decoder::new()?,
            streamed: 0,
            in_frame: false,
            most_helpers: if threads > 1 { threads.min(MOST_HELPERS) } else { 0 },
            helpers: VecDeque::new(),
            idle: Vec::new(),
            text: Cursor::default(),
            spare: Spare::default(),
        })
    }

    /// Adds what one read gives. False at the end of the input.
    fn fill(&mut self) -> bool {
        if self.end.is_some() {
            return false;
        }
        self.packed.drain(..std::mem::take(&mut self.at));
        let length = self.packed.len();
        self.packed.resize(length + STEP, 0);
        let read = self.input.read(&mut self.packed[length..]);
        self.packed.truncate(length + read.as_ref().unwrap_or(&0));
        self.end = match read {
            Ok(0) => Some(Ok(())),
            Err(error) if error.kind() != io::ErrorKind::Interrupted => Some(Err(error)),
            _ => None,
        };
        true
    }

    /// The length of the next few whole frames. One that is long, damaged or cut short is left out.
    fn next_share(&mut self) -> usize {
        let mut length = 0;
        while length < LEAST_SHARE {
            let rest = &self.packed[self.at + length..];
            match find_frame_compressed_size(rest) {
                Ok(frame @ 1..) => length += frame,
                _ if rest.len() < LONGEST_FRAME && self.fill() => {}
                _ => break,
            }
        }
        length
    }

    fn start_helpers(&mut self) -> io::Result<()> {
        while self.helpers.len() < self.most_helpers
            && let length @ 1.. = self.next_share()
        {
            let mut decoder = self.idle.pop().map_or_else(Decoder::new, Ok)?;
            let (share, spare) = (self.packed[self.at..][..length].to_vec(), Arc::clone(&self.spare));
            let (sender, texts) = sync_channel(FURTHEST_AHEAD / STEP);
            let work = move || {
                if let Err(error) = unpack(&mut decoder, &share, &sender, &spare) {
                    let _unless_the_reader_has_gone = sender.send(Err(error));
                }
                decoder
            };
            match thread::Builder::new().spawn(work) {
                Ok(thread) => {
                    self.helpers.push_back(Helper { texts, thread });
                    self.at += length;
                }
                Err(_) => self.most_helpers = self.helpers.len(),
            }
        }
        Ok(())
    }

    /// Moves on to the first helper's next text, or else to the next helper.
    fn receive(&mut self) -> io::Result<()> {
        if let Some(text) = self.helpers.front().and_then(|first| first.texts.recv().ok()) {
            let read = std::mem::replace(&mut self.text, Cursor::new(text?)).into_inner();
            self.spare.lock().unwrap_or_else(PoisonError::into_inner).push(read);
        } else if let Some(done) = self.helpers.pop_front() {
            self.idle.push(done.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            self.start_helpers()?;
        }
        Ok(())
    }
}

impl Read for Frames<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !buffer.is_empty() {
            if let count @ 1.. = self.text.read(buffer)? {
                return Ok(count);
            }
            if self.helpers.is_empty() && !self.in_frame && self.streamed >= LEAST_SHARE {
                self.start_helpers()?;
            }
            if !self.helpers.is_empty() {
                self.receive()?;
                continue;
            }
            if self.in_frame || self.at < self.packed.len() {
                let step = self.own.run_on_buffers(&self.packed[self.at..], buffer)?;
                (self.at, self.streamed) =
                    (self.at + step.bytes_read, self.streamed.saturating_add(step.bytes_read));
                self.in_frame = step.remaining > 0;
                if step.bytes_written > 0 {
                    return Ok(step.bytes_written);
                }
            }
            if self.at == self.packed.len() && !self.fill() {
                self.end.replace(Ok(())).transpose()?;
                return if self.in_frame { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(0) };
            }
        }
        Ok(0)
    }
}

impl Drop for Frames<'_> {
    fn drop(&mut self) {
        for Helper { texts, thread } in self.helpers.drain(..) {
            drop(texts);
            let _whatever_became_of_it = thread.join();
        }
    }
}

/// Sends the text of some whole `frames`, until the reader has gone.
fn unpack(
    decoder: &mut Decoder,
    mut frames: &[u8],
    texts: &SyncSender<io::Result<Vec<u8>>>,
    spare: &Spare,
) -> io::Result<()> {
    let mut in_frame = false;
    while in_frame || !frames.is_empty() {
        let mut text = spare.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default();
        text.resize(STEP, 0);
        let step = decoder.run_on_buffers(frames, &mut text)?;
        if step.bytes_read + step.bytes_written == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        (frames, in_frame) = (&frames[step.bytes_read..], step.remaining > 0);
        text.truncate(step.bytes_written);
        if texts.send(Ok(text)).is_err() {
            break;
        }
    }
    Ok(())
}
