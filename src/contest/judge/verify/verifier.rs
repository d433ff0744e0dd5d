//! Which inputs a solution is run on.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use fastrand::Rng;

use super::compare::{Judge, Rejection};
use super::error::VerifyError;
use super::process::Solution;
use super::report::Report;
use super::shrink::Counterexample;
use crate::io::threads::{spawn, thread_count};
use crate::judge::cases::{self, Case, Sampler};
use crate::problems::Problem;

/// Tests a program on every legal input of a problem.
///
/// Each run ends with its process group. Signals, and processes that leave the group, are left to
/// the caller, who may install a [`Supervisor`](crate::judge::Supervisor).
///
/// ```
/// # #[cfg(unix)] {
/// use matelane::judge::{Verdict, Verifier};
/// use matelane::problems::queen::PROBLEM;
///
/// let report = Verifier::new("echo").arguments(["Yes"]).verify(&PROBLEM)?;
/// assert_eq!(report.verdict(), Verdict::WrongAnswer);
/// assert_eq!(report.failing_input().unwrap(), b"3 2 3\n");
/// assert!(report.to_string().starts_with("WA: 112 of 196 cases are wrong"));
/// # }
/// # Ok::<(), matelane::judge::VerifyError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Verifier {
    /// The program, and then its arguments.
    command: Vec<OsString>,
    time_limit: Duration,
    threads: Option<NonZeroUsize>,
}

impl Verifier {
    /// For a `program` that is run without a shell. A bare name is looked up in `PATH`.
    pub fn new(program: impl Into<OsString>) -> Self {
        Self { command: vec![program.into()], time_limit: Duration::from_secs(10), threads: None }
    }

    /// Adds arguments for the program.
    #[must_use]
    pub fn arguments(mut self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.command.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// Ends a run after this long, rather than 10 seconds.
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// The most runs at once, or `None` for one a core.
    #[must_use]
    pub fn threads(self, threads: Option<NonZeroUsize>) -> Self {
        Self { threads, ..self }
    }

    /// Runs the tests, and narrows a failure down to a short input.
    pub fn verify(&self, problem: &Problem) -> Result<Report, VerifyError> {
        self.verify_with_progress(problem, |_, _| {})
    }

    /// Like [`verify`](Self::verify). Where each case takes a run, `progress` hears how many have
    /// started, and out of how many.
    pub fn verify_with_progress(
        &self,
        problem: &Problem,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<Report, VerifyError> {
        let (legal, samples) = (cases::legal(problem), cases::samples(problem));
        let judge = Judge { problem, solution: &Solution::new(self.command.clone(), self.time_limit) };
        let counterexample = match problem.most_cases {
            Some(most) => judge.many_a_run(&legal, &samples[0], most)?,
            None => judge.one_a_run(&legal, thread_count(self.threads), &progress)?,
        };
        Ok(Report::new(&judge, legal.len(), counterexample))
    }
}

impl Judge<'_> {
    fn many_a_run(
        &self,
        legal: &[Case],
        sample: &[Case],
        most: usize,
    ) -> Result<Option<Counterexample>, VerifyError> {
        // The sample shows a crash or a hang soonest. Its wrong answers wait for the full count.
        let sample = self.run(sample.iter().collect())?;
        if sample.rejection.is_some_and(Rejection::is_fatal) {
            return self.narrow(sample);
        }
        let mut sampler = Sampler::new(legal, Some(0));
        let mut shuffled: Vec<_> = legal.iter().collect();
        shuffled.resize_with(most.max(legal.len()), || &legal[sampler.draw()]);
        Rng::with_seed(0).shuffle(&mut shuffled);
        let ascending: Vec<_> = legal.iter().collect();
        for cases in ascending.chunks(most).chain(shuffled.chunks(most)).chain([&ascending[..1]]) {
            if let Some(counterexample) = self.narrow(self.run(cases.to_vec())?)? {
                return Ok(Some(counterexample));
            }
        }
        self.narrow(sample)
    }

    fn one_a_run(
        &self,
        legal: &[Case],
        threads: usize,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Option<Counterexample>, VerifyError> {
        let (next, stop) = (AtomicUsize::new(0), AtomicBool::new(false));
        let work = || {
            let mut failed = Vec::new();
            while !stop.load(Relaxed) {
                let index = next.fetch_add(1, Relaxed);
                let Some(case) = legal.get(index) else { break };
                progress(index, legal.len());
                let mut trial = self.run(vec![case]).inspect_err(|_| stop.store(true, Relaxed))?;
                if let Some(rejection) = trial.rejection {
                    stop.fetch_or(rejection.is_fatal(), Relaxed);
                    // Only a first failure can be shown, so the others' output is not kept.
                    if !failed.is_empty() && !rejection.is_fatal() {
                        (trial.run.stdout, trial.run.stderr) = Default::default();
                    }
                    failed.push((index, rejection, trial));
                }
            }
            Ok::<_, VerifyError>(failed)
        };
        let failed = thread::scope(|scope| {
            let helpers: Vec<_> =
                (1..threads.min(legal.len())).filter_map(|index| spawn(scope, index, work)).collect();
            let mut failed = work()?;
            for helper in helpers {
                failed.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic))?);
            }
            Ok::<_, VerifyError>(failed)
        })?;
        let wrong = failed.len();
        let first = failed.into_iter().min_by_key(|(index, rejection, _)| (!rejection.is_fatal(), *index));
        let Some((_, rejection, trial)) = first else { return Ok(None) };
        let rejection = if rejection.is_fatal() { rejection } else { Rejection::Answers { wrong, first: 0 } };
        Ok(self.narrow(trial)?.map(|counterexample| Counterexample {
            tried: legal.len(),
            rejection,
            ..counterexample
        }))
    }
}
