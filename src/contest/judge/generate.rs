//! Random inputs, and folders of tests.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::cases::{self, Case, Sampler};
use crate::io::text::printable_name;
use crate::problems::Problem;

/// Writes valid inputs for a problem. Each answer is drawn equally often, however rare it is.
///
/// ```
/// use matelane::judge::Generator;
/// use matelane::problems::checkmate::PROBLEM;
///
/// let mut input = Vec::new();
/// Generator::new(&PROBLEM, Some(1)).write_random(2, &mut input)?;
/// assert_eq!(input, b"2\n8 1\n1 2\n2 3\n1 8\n5 7\n8 4\n");
/// # Ok::<(), matelane::judge::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator<'a> {
    problem: &'a Problem,
    legal: Vec<Case>,
    sampler: Sampler,
}

impl<'a> Generator<'a> {
    /// A `seed` gives the same inputs every time, on every platform.
    pub fn new(problem: &'a Problem, seed: Option<u64>) -> Self {
        let legal = cases::legal(problem);
        Self { problem, sampler: Sampler::new(&legal, seed), legal }
    }

    /// The numbers of every legal case, in ascending order.
    pub fn legal_cases(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.legal.iter().map(|case| &case.numbers[..])
    }

    /// The numbers of a random case.
    pub fn draw(&mut self) -> &[u8] {
        &self.legal[self.sampler.draw()].numbers
    }

    /// Writes an input of `count` random cases.
    pub fn write_random(&mut self, count: u64, output: impl Write) -> Result<(), GenerateError> {
        self.check_count(count)?;
        let mut output = BufWriter::with_capacity(1 << 16, output);
        let mut write = || {
            output.write_all(cases::heading(self.problem, count).as_bytes())?;
            (0..count).try_for_each(|_| output.write_all(&self.legal[self.sampler.draw()].text))?;
            output.flush()
        };
        write().map_err(GenerateError::Output)
    }

    /// Writes an input of every legal case, in ascending order.
    pub fn write_every_case(&self, mut output: impl Write) -> Result<(), GenerateError> {
        self.check_count(self.legal.len() as u64)?;
        output.write_all(&cases::input(self.problem, &self.legal)).map_err(GenerateError::Output)
    }

    /// Writes the samples, and 20 random inputs of `count` cases, as `NAME.in` and `NAME.out`.
    ///
    /// If one of the files exists, it writes none: a new input beside an old answer would mislead.
    pub fn write_tests(&mut self, count: u64, folder: impl AsRef<Path>) -> Result<(), GenerateError> {
        self.check_count(count)?;
        if let Some(most) = self.problem.most_cases.filter(|&most| count > most as u64) {
            return Err(GenerateError::TooManyCases { most });
        }
        let (folder, mut files) = (folder.as_ref(), Vec::new());
        let mut add = |name: String, cases: Vec<&Case>| {
            files.push((folder.join(format!("{name}.in")), cases::input(self.problem, &cases)));
            files.push((folder.join(format!("{name}.out")), cases::output(&cases).into_bytes()));
        };
        for (sample, number) in cases::samples(self.problem).iter().zip(1..) {
            add(format!("sample-{number}"), sample.iter().collect());
        }
        for number in 1..=20 {
            add(
                format!("random-{number:02}"),
                (0..count).map(|_| &self.legal[self.sampler.draw()]).collect(),
            );
        }
        if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(GenerateError::Exists(taken.clone()));
        }
        fs::create_dir_all(folder).map_err(|cause| GenerateError::File { path: folder.to_owned(), cause })?;
        files.into_iter().try_for_each(|(path, contents)| {
            let written = File::create_new(&path).and_then(|mut file| file.write_all(&contents));
            written.map_err(|cause| GenerateError::File { path, cause })
        })
    }

    fn check_count(&self, count: u64) -> Result<(), GenerateError> {
        match (self.problem.most_cases, count) {
            (Some(_), _) | (None, 1) => Ok(()),
            _ => Err(GenerateError::OneCaseOnly { problem: self.problem.name }),
        }
    }
}

/// Why a [`Generator`] did not write what was asked.
#[derive(Debug)]
#[non_exhaustive]
pub enum GenerateError {
    /// An input of this problem has exactly one case.
    OneCaseOnly {
        /// Its name.
        problem: &'static str,
    },
    /// A test would be larger than the judge's.
    TooManyCases {
        /// The judge's limit.
        most: usize,
    },
    /// This file of a folder of tests exists, so none was written.
    Exists(PathBuf),
    /// A folder of tests, or a file in it, could not be written.
    File {
        /// Which one.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The writer failed.
    Output(io::Error),
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::OneCaseOnly { problem } => write!(f, "{problem} has one case to an input"),
            Self::TooManyCases { most } => write!(f, "a judge's tests have at most {most} cases"),
            Self::Exists(path) => write!(f, "{} exists, so nothing was written", printable_name(path)),
            Self::File { path, cause } => write!(f, "cannot write {}: {cause}", printable_name(path)),
            Self::Output(cause) => write!(f, "cannot write the output: {cause}"),
        }
    }
}

impl std::error::Error for GenerateError {}
