//! Large input on several threads.
//!
//! Where a case starts depends on every word before it, so a thread in the middle of the text has
//! to guess. The first thread alone decides: when it gets there, it adopts the work of a thread
//! that guessed right and redoes any other. Answers and errors are therefore those of one thread.

use std::thread;

use crate::checkmate::answers::Answers;
use crate::checkmate::kernels::Feed;
use crate::checkmate::parse::{Parser, Progress};
use crate::checkmate::stream::Stream;
use crate::io::threads::spawn;
use crate::lanes::arithmetic::Arithmetic;
use crate::lanes::{Backend, Kernel};
use crate::problems::error::CaseError;
use crate::problems::reader::is_space;

/// Less text than this is read before a thread has started.
pub const SMALLEST_SHARE: usize = 2 << 20;

pub fn feed(
    stream: &mut Stream<Answers>,
    text: &[u8],
    backend: Backend,
    threads: usize,
) -> Result<(), CaseError> {
    let feed_up_to =
        |stream: &mut Stream<_>, end| backend.run(Feed(stream, &text[stream.offset as usize..end]));
    let first = word_starts(text, 0).nth(1).unwrap_or(text.len());
    feed_up_to(stream, first)?;

    // If the cases are all of one length, as they nearly always are, each share starts with one.
    let body = text.len() - first;
    let cases = stream.reader.cases_ahead().clamp(1, body as u64 / 12 + 1) as usize;
    let case_length = ((body + cases / 2) / cases).max(1);
    let share = body / threads / case_length * case_length;

    thread::scope(|scope| {
        let guessers: Vec<_> = (1..threads)
            .filter_map(|index| {
                let end = if index + 1 < threads { first + (index + 1) * share } else { text.len() };
                let guess = Guess { text: &text[..end], from: first + index * share };
                spawn(scope, index, move || backend.run(guess))
            })
            .collect();
        feed_up_to(stream, first + share)?;
        for guesser in guessers {
            if let Some((start, progress, answers)) = guesser.join().expect("the parser does not panic") {
                feed_up_to(stream, start)?;
                if stream.reader.cases_ahead() >= progress.cases {
                    stream.skip(progress);
                    stream.sink.append(&answers);
                }
            }
        }
        feed_up_to(stream, text.len())
    })
}

fn word_starts(text: &[u8], from: usize) -> impl Iterator<Item = usize> {
    (from..text.len()).filter(|&at| !is_space(text[at]) && (at == 0 || is_space(text[at - 1])))
}

/// Reads `text` from the first word after `from` that legal cases follow. A wrong word almost
/// always puts some king of the first chunk in check.
struct Guess<'a> {
    text: &'a [u8],
    from: usize,
}

impl Kernel for Guess<'_> {
    type Output = Option<(usize, Progress, Answers)>;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> Self::Output {
        let (mut parser, mut answers) = (Parser::new(), Answers::default());
        answers.reserve((self.text.len() - self.from) / 12);
        for start in word_starts(self.text, self.from).take(6) {
            let progress = parser.read::<L>(&self.text[start..], u64::MAX, &mut answers);
            if progress.cases > 0 {
                return Some((start, progress, answers));
            }
        }
        None
    }
}
