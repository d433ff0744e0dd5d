//! [`Answers`] to and from iterators, which submissions do without.

use std::ops::Range;

use crate::checkmate::answers::Answers;

/// The iterator of [`Answers::iter`].
#[derive(Clone, Debug)]
pub struct AnswersIter<'a> {
    answers: &'a Answers,
    cases: Range<usize>,
}

impl Answers {
    /// Each case's answer, in order.
    pub fn iter(&self) -> AnswersIter<'_> {
        AnswersIter { answers: self, cases: 0..self.len() }
    }
}

impl Iterator for AnswersIter<'_> {
    type Item = bool;

    #[inline]
    fn next(&mut self) -> Option<bool> {
        self.answers.get(self.cases.next()?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.cases.size_hint()
    }
}

impl ExactSizeIterator for AnswersIter<'_> {}

impl<'a> IntoIterator for &'a Answers {
    type Item = bool;
    type IntoIter = AnswersIter<'a>;

    fn into_iter(self) -> AnswersIter<'a> {
        self.iter()
    }
}

impl FromIterator<bool> for Answers {
    fn from_iter<I: IntoIterator<Item = bool>>(mates: I) -> Self {
        let mut answers = Self::default();
        mates.into_iter().for_each(|mate| answers.extend(&[mate.into()], 1));
        answers
    }
}
