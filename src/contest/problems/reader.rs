//! Reads any problem's numbers a byte at a time, and says what is wrong with them.

use crate::problems::error::{CaseError, Fault, InputError};
use crate::problems::problem::Problem;

/// ASCII white space, as inclusive ranges.
pub const SPACES: [(u8, u8); 2] = [(b'\t', b'\r'), (b' ', b' ')];

/// A longer word is refused at once, so that endless junk does not keep us reading.
const LONGEST_WORD: usize = 40;

pub fn is_space(byte: u8) -> bool {
    SPACES.iter().any(|&(first, last)| first <= byte && byte <= last)
}

/// A case's numbers, and zeros after them.
pub type Case = [u8; 8];

pub struct Reader<'a> {
    problem: &'a Problem,
    /// How many cases the input holds, once that is known.
    expected: Option<u64>,
    /// How many have been read.
    cases: u64,
    word: Vec<u8>,
    case: Case,
    /// How many of its numbers have been read.
    filled: usize,
}

impl<'a> Reader<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let expected = if problem.most_cases.is_some() { None } else { Some(1) };
        Self { problem, expected, cases: 0, word: Vec::new(), case: [0; 8], filled: 0 }
    }

    /// How many cases are still to come, if the next word starts one; otherwise 0.
    pub fn cases_ahead(&self) -> u64 {
        let between_cases = self.word.is_empty() && self.filled == 0;
        self.expected.filter(|_| between_cases).map_or(0, |expected| expected - self.cases)
    }

    /// Accounts for whole cases that a faster parser has read.
    pub fn skip(&mut self, cases: u64) {
        self.cases += cases;
    }

    /// Reads a byte. Gives the case that it completes, if any.
    #[inline]
    pub fn push(&mut self, byte: u8) -> Result<Option<Case>, CaseError> {
        if !is_space(byte) && self.word.len() <= LONGEST_WORD {
            self.word.push(byte);
            return Ok(None);
        }
        if !self.word.is_empty() {
            self.take_word()?;
            self.word.clear();
        }
        if self.filled < self.problem.fields.len() {
            return Ok(None);
        }
        self.cases += 1;
        self.filled = 0;
        Ok(Some(self.case))
    }

    /// Ends the input. Gives the last case, if no white space has completed it.
    pub fn finish(&mut self) -> Result<Option<Case>, CaseError> {
        let last = self.push(b' ')?;
        if self.expected == Some(self.cases) {
            return Ok(last);
        }
        let next = self.next_field();
        let nothing_read = self.problem.most_cases.is_none() && self.filled == 0;
        Err(match self.expected {
            Some(count) if self.problem.most_cases.is_some() => {
                let message =
                    format!("the input ends before {next}, with {} of its {count} cases read", self.cases);
                Fault::Truncated.saying(message)
            }
            Some(_) if !nothing_read => Fault::Truncated.saying(format!("the input ends before {next}")),
            _ => Fault::Empty.saying(format!("the input is empty; expected {next}")),
        })
    }

    #[inline]
    fn take_word(&mut self) -> Result<(), CaseError> {
        let digits = self.word.strip_prefix(b"+").unwrap_or(&self.word);
        let add =
            |sum: u64, &digit: &u8| sum.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into());
        let number = digits.iter().try_fold(0, add).filter(|_| (1..LONGEST_WORD).contains(&digits.len()));
        match (self.expected, number) {
            (None, Some(count)) => self.expected = Some(count),
            (Some(count), Some(number @ 1..=8)) if self.cases < count => {
                self.case[self.filled] = number as u8;
                (self.problem.check)(&self.case[..=self.filled])?;
                self.filled += 1;
            }
            _ => return Err(self.error_in_word()),
        }
        Ok(())
    }

    #[cold]
    fn error_in_word(&self) -> CaseError {
        let (word, field) = (String::from_utf8_lossy(&self.word), self.next_field());
        // Escapes show look-alikes of ASCII, such as a no-break space, for what they are.
        let (shown, digits) = (word.escape_default(), word.strip_prefix(['+', '-']).unwrap_or(&word));
        if self.expected == Some(self.cases) {
            Fault::Trailing
                .saying(format!("found \"{shown}\" after the last case; expected the end of the input"))
        } else if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            Fault::NotANumber.saying(format!("{field} is \"{shown}\"; expected a whole number"))
        } else if self.expected.is_none() {
            Fault::OutOfRange.saying(format!("{field} is {word}; counts run from 0 to {}", u64::MAX))
        } else {
            out_of_range(field, &word)
        }
    }

    fn next_field(&self) -> &'static str {
        self.expected.map_or("the number of cases", |_| self.problem.fields[self.filled])
    }

    /// Places the `error` that this reader has just given. Lines are counted only once there is one.
    pub fn locate(&self, CaseError { fault, message }: CaseError, line: u64) -> InputError {
        let in_a_case = self.problem.most_cases.is_some() && self.expected > Some(self.cases);
        InputError { line, case: in_a_case.then_some(self.cases + 1), fault, message }
    }
}

pub fn out_of_range(field: &str, number: &str) -> CaseError {
    Fault::OutOfRange.saying(format!("{field} is {number}; coordinates run from 1 to 8"))
}

/// Reads all of `input` and answers it case by case. Fails with what `E` makes of either error.
pub fn answer_all<E>(problem: &Problem, input: impl std::io::BufRead) -> Result<String, E>
where
    E: From<InputError> + From<std::io::Error>,
{
    let (mut reader, mut output, mut line) = (Reader::new(problem), String::new(), 1);
    let answer = |case: Case| (problem.answer)(&case[..problem.fields.len()]);
    for byte in input.bytes() {
        let byte = byte?;
        output.extend(reader.push(byte).map_err(|error| reader.locate(error, line))?.map(answer));
        line += u64::from(byte == b'\n');
    }
    output.extend(reader.finish().map_err(|error| reader.locate(error, line))?.map(answer));
    Ok(output)
}
