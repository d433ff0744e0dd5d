//! From a failed run to a short input that fails.

use std::mem::discriminant;
use std::time::{Duration, Instant};

use super::compare::{Judge, Rejection, Trial};
use super::error::VerifyError;
use crate::judge::cases::Case;

/// After this long, the shortest input so far will do.
const PATIENCE: Duration = Duration::from_secs(30);

/// The smallest input found that fails as a run did.
#[derive(Clone, Debug)]
pub struct Counterexample {
    /// How many cases were run.
    pub tried: usize,
    /// As first seen, with its counts.
    pub rejection: Rejection,
    pub example: Trial<Case>,
    /// Whether the example failed when it was run again.
    pub confirmed: bool,
}

struct Search<'a, 'j> {
    judge: &'j Judge<'j>,
    rejection: Rejection,
    /// The shortest input known to fail.
    best: Trial<&'a Case>,
    confirmed: bool,
    deadline: Instant,
}

impl Judge<'_> {
    /// `None` if the trial passed.
    pub fn narrow(&self, trial: Trial<&Case>) -> Result<Option<Counterexample>, VerifyError> {
        let Some(rejection) = trial.rejection else { return Ok(None) };
        let tried = trial.cases.len();
        let deadline = Instant::now() + PATIENCE;
        let mut search = Search { judge: self, rejection, best: trial, confirmed: false, deadline };
        // Each step of a search for a hang would take the whole time limit.
        if rejection != Rejection::TimeLimit {
            search.shorten()?;
        }
        let confirmed = search.confirmed || rejection == Rejection::TimeLimit;
        let Trial { cases, run, rejection: shown } = search.best;
        let example = Trial { cases: cases.into_iter().cloned().collect(), run, rejection: shown };
        Ok(Some(Counterexample { tried, rejection, example, confirmed }))
    }
}

impl<'a> Search<'a, '_> {
    fn shorten(&mut self) -> Result<(), VerifyError> {
        let cases = self.best.cases.clone();
        let end = match self.rejection {
            Rejection::Answers { first, .. } => first + 1,
            _ => self.least(cases.len(), |count| &cases[..count])?,
        };
        if self.fails(&cases[end - 1..end])? || !self.fails(&cases[..end])? {
            return Ok(());
        }
        // The last case fails only after others: find the nearest that matters, then drop the rest.
        let length = self.least(end, |count| &cases[end - count..end])?;
        if length > 2 && !self.fails(&[cases[end - length], cases[end - 1]])? {
            self.drop_stretches()?;
        }
        Ok(())
    }

    /// The least count up to `most` for which `choose` gives failing cases, by bisection.
    fn least<'c>(
        &mut self,
        most: usize,
        choose: impl Fn(usize) -> &'c [&'a Case],
    ) -> Result<usize, VerifyError>
    where
        'a: 'c,
    {
        let (mut passing, mut failing) = (0, most);
        while failing - passing > 1 {
            // Short inputs come first: they run fastest, and most mistakes show in them.
            let count = passing.midpoint(failing).min(2 * passing + 1);
            if self.fails(choose(count))? { failing = count } else { passing = count }
        }
        Ok(failing)
    }

    /// Drops ever shorter stretches of cases while the rest still fail.
    fn drop_stretches(&mut self) -> Result<(), VerifyError> {
        let mut stretch = self.best.cases.len() / 2;
        // A mistake that needs its input long would otherwise cost a run for each case.
        while stretch > 0 && self.best.cases.len() <= 16 * stretch {
            let mut start = 0;
            while start + stretch < self.best.cases.len() {
                let rest = [&self.best.cases[..start], &self.best.cases[start + stretch..]].concat();
                if !self.fails(&rest)? {
                    start += stretch;
                }
            }
            stretch /= 2;
        }
        Ok(())
    }

    fn fails(&mut self, cases: &[&'a Case]) -> Result<bool, VerifyError> {
        if self.confirmed && Instant::now() > self.deadline {
            return Ok(false);
        }
        let trial = self.judge.run(cases.to_vec())?;
        let fails = trial
            .rejection
            .is_some_and(|rejection| discriminant(&rejection) == discriminant(&self.rejection));
        if fails && cases.len() <= self.best.cases.len() {
            (self.best, self.confirmed) = (trial, true);
        }
        Ok(fails)
    }
}
