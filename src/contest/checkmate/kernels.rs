//! A [`Stream`]'s work, for a backend to run. Submissions choose their instructions themselves.

use std::io::Read;
use std::marker::PhantomData;

use crate::checkmate::parse::Sink;
use crate::checkmate::stream::{Stream, read_all};
use crate::io::text::decoded;
use crate::lanes::Kernel;
use crate::lanes::arithmetic::Arithmetic;
use crate::problems::{CaseError, ReadError};

/// The next piece of a stream's input.
pub struct Feed<'a, S>(pub &'a mut Stream<S>, pub &'a [u8]);

impl<S: Sink> Kernel for Feed<'_, S> {
    type Output = Result<(), CaseError>;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> Self::Output {
        self.0.feed::<L>(self.1)
    }
}

/// A whole input, into a sink `S`.
pub struct ReadAll<'a, S>(pub &'a mut dyn Read, pub PhantomData<S>);

impl<S: Sink> Kernel for ReadAll<'_, S> {
    type Output = Result<S, ReadError>;

    #[inline(always)]
    fn run<L: Arithmetic>(self) -> Self::Output {
        read_all::<L, S, ReadError>(decoded(self.0))
    }
}
