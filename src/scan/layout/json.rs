//! Detecting JSON Lines, and the keys of its rows.

use jiter::{Jiter, JiterResult, Peek};

use super::{Head, Layout, SAMPLE, Shape, Undecided, board, foreign};
use crate::scan::read::lines;

// Keys beyond these bounds cannot be named, which keeps one strange row from taking all memory.
const DEEPEST: usize = 16;
const LONGEST_KEY: usize = 256;
const MOST_KEYS: usize = 2000;

/// The keys from the top of a row down to a value. An array's keys are its indices.
pub type Path = Vec<String>;

#[derive(Debug, Default)]
pub struct Keys {
    /// Every path in the first rows, in order of appearance, repeats included.
    pub paths: Vec<Path>,
    /// The paths outside arrays that lead to positions.
    pub positions: Vec<Path>,
}

/// `None` if no line with a board is a JSON object.
pub(super) fn detect(head: &Head) -> Result<Option<Layout>, Undecided> {
    let sample: Vec<_> = head.lines_with_boards(false).take(SAMPLE).collect();
    head.sampled(sample.len())?;
    let (mut paths, mut boards, mut objects) = (Vec::new(), Vec::new(), 0);
    for line in &sample {
        let mut walk = Walk {
            parser: Jiter::new(&head.text[line.clone()]).with_allow_inf_nan(),
            path: Vec::new(),
            found: Vec::new(),
        };
        if matches!(walk.parser.peek(), Ok(Peek::Object))
            && walk.value(false).and_then(|()| walk.parser.finish()).is_ok()
        {
            objects += 1;
            boards.extend(walk.found.iter().filter(|found| found.1 > 0).cloned());
            paths.extend(walk.found.into_iter().map(|found| found.0));
        }
    }
    if objects == 0 {
        return Ok(None);
    }
    let positions = board::strongest(boards.into_iter());
    if positions.is_empty() && sample.len() == 1 {
        return Err(foreign::json_document().into());
    }
    // An object without a board is a row too, and will be told so.
    let is_object =
        |line: &std::ops::Range<usize>| head.text[line.clone()].trim_ascii_start().starts_with(b"{");
    let start = lines::each(head.text).find(is_object).map_or(0, |line| line.start).min(sample[0].start);
    Ok(Some(Layout { shape: Shape::Json(Keys { paths, positions }), start }))
}

struct Walk<'a> {
    parser: Jiter<'a>,
    path: Path,
    /// Each path, with the [strength](board::strength) of the board there.
    found: Vec<(Path, u8)>,
}

impl Walk<'_> {
    fn value(&mut self, in_array: bool) -> JiterResult<()> {
        let next = self.parser.peek()?;
        match next {
            Peek::Object if self.path.len() < DEEPEST => {
                let mut key = self.parser.known_object()?.map(str::to_owned);
                while let Some(name) = key {
                    self.member(name, in_array)?;
                    key = self.parser.next_key()?.map(str::to_owned);
                }
            }
            Peek::Array if self.path.len() < DEEPEST => {
                let (mut item, mut index) = (self.parser.known_array()?, 0);
                while let Some(next) = item {
                    // The first few items show what the others are like.
                    if index < 8 && self.found.len() < MOST_KEYS / 2 {
                        self.member(index.to_string(), true)?
                    } else {
                        self.parser.known_skip(next)?
                    }
                    (item, index) = (self.parser.array_step()?, index + 1);
                }
            }
            Peek::String if !in_array => {
                let strength = board::strength(self.parser.known_bytes()?);
                self.found.last_mut().into_iter().for_each(|found| found.1 = strength);
            }
            _ => self.parser.known_skip(next)?,
        }
        Ok(())
    }

    fn member(&mut self, key: String, in_array: bool) -> JiterResult<()> {
        if key.len() > LONGEST_KEY || self.found.len() >= MOST_KEYS {
            return self.parser.next_skip();
        }
        self.path.push(key);
        self.found.push((self.path.clone(), 0));
        self.value(in_array)?;
        self.path.pop();
        Ok(())
    }
}
