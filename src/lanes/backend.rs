//! The run-time choice of instruction set.

use std::fmt;
use std::str::FromStr;

use crate::lanes::arithmetic::Arithmetic;
use crate::lanes::portable::Portable;
#[cfg(target_arch = "x86_64")]
use crate::lanes::{avx2, avx512};

/// Work that is written once and compiled for every backend.
pub(crate) trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`, with all that it calls, to get the backend's instructions.
    fn run<L: Arithmetic>(self) -> Self::Output;
}

/// An instruction set that this processor has. Every backend gives the same answers.
///
/// ```
/// use matelane::Backend;
///
/// let portable: Backend = "portable".parse()?;
/// assert!(Backend::available().any(|backend| backend == portable));
/// assert_eq!(Backend::available().next(), Some(Backend::default()));
/// # Ok::<(), matelane::BackendError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Set);

/// Private, so that a [`Backend`] is proof that its instructions were detected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    Avx512,
    Avx2,
    Portable,
    Scalar,
}

impl Set {
    const BEST_FIRST: [Self; 4] = [Self::Avx512, Self::Avx2, Self::Portable, Self::Scalar];

    fn detect(self) -> Option<Backend> {
        let present = match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => avx512::detected(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::detected(),
            other => matches!(other, Self::Portable | Self::Scalar),
        };
        present.then_some(Backend(self))
    }
}

impl Backend {
    /// The name of every backend, whether this processor has it or not.
    pub const NAMES: [&str; 4] = ["avx512", "avx2", "portable", "scalar"];

    /// The backends that this processor has, best first.
    pub fn available() -> impl Iterator<Item = Self> {
        Set::BEST_FIRST.into_iter().filter_map(Set::detect)
    }

    /// The name that [`str::parse`] takes.
    pub fn name(self) -> &'static str {
        Self::NAMES[self.0 as usize]
    }

    /// A few words on what it runs on.
    pub fn description(self) -> &'static str {
        match self.0 {
            Set::Avx512 => "512-bit vectors, with byte permutes",
            Set::Avx2 => "256-bit vectors",
            Set::Portable => "the vectors that every processor of this kind has",
            Set::Scalar => "one board at a time",
        }
    }

    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            // SAFETY: only `Set::detect` makes a backend, and it found these instructions.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe {
                avx512::run(
                    #[inline(always)]
                    move || kernel.run::<avx512::Avx512>(),
                )
            },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe {
                avx2::run(
                    #[inline(always)]
                    move || kernel.run::<avx2::Avx2>(),
                )
            },
            Set::Portable => run_plain::<Portable, K>(kernel),
            _ => run_plain::<u64, K>(kernel),
        }
    }
}

/// Kept out of line, so that no backend pays for another's stack frame.
#[inline(never)]
fn run_plain<L: Arithmetic, K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<L>()
}

impl Default for Backend {
    /// The best that this processor has.
    fn default() -> Self {
        Self::available().next().unwrap_or(Self(Set::Scalar))
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Backend {
    type Err = BackendError;

    fn from_str(name: &str) -> Result<Self, BackendError> {
        let known = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        let index = known.ok_or_else(|| BackendError::Unknown(name.to_owned()))?;
        Set::BEST_FIRST[index].detect().ok_or(BackendError::Unsupported(Self::NAMES[index]))
    }
}

/// Why a name gives no [`Backend`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BackendError {
    /// No backend has this name.
    Unknown(String),
    /// This processor lacks the backend's instructions.
    Unsupported(&'static str),
}

impl fmt::Display for BackendError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unknown(name) => write!(f, "there is no backend {name:?}")?,
            Self::Unsupported(name) => write!(f, "this processor lacks {name}")?,
        }
        let names: Vec<_> = Backend::available().map(Backend::name).collect();
        write!(f, "; choose among {}", names.join(", "))
    }
}

impl std::error::Error for BackendError {}
