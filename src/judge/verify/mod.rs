//! Runs someone's solution on every legal input, and finds a small one that it fails.

mod compare;
mod error;
mod family;
mod process;
mod report;
mod shrink;
mod supervisor;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use fastrand::Rng;

use crate::io::threads::spawn;
use crate::judge::cases::{self, Case};
use crate::judge::generate::Dealer;
use crate::problems::Problem;
use compare::{Mistake, Trial};
pub use error::VerifyError;
pub use process::Solution;
pub use report::Report;
pub use supervisor::Supervisor;

/// A failed run, and the smallest input found that fails the same way.
pub struct Failure<'a> {
    /// How many cases were run.
    tried: usize,
    /// The failure as first seen, with its counts.
    mistake: Mistake,
    example: Trial<'a>,
    /// Whether the example failed when it was run again.
    confirmed: bool,
}

struct Judge<'a> {
    problem: &'a Problem,
    solution: &'a Solution,
}

/// Tests `solution`, on up to `threads` runs at once. `progress` hears of each run out of how many.
pub fn verify(
    problem: &Problem,
    solution: &Solution,
    threads: usize,
    progress: &(dyn Fn(usize, usize) + Sync),
    report: &Report,
) -> Result<(bool, String), VerifyError> {
    let (legal, samples) = (cases::legal(problem), cases::samples(problem));
    let judge = Judge { problem, solution };
    let failure = match problem.most_cases {
        Some(most) => judge.many_a_run(&legal, &samples[0], most)?,
        None => judge.one_a_run(&legal, threads, progress)?,
    };
    Ok((failure.is_none(), report.write(problem, legal.len(), failure.as_ref(), solution)))
}

impl Judge<'_> {
    fn many_a_run<'a>(
        &self,
        legal: &'a [Case],
        sample: &'a [Case],
        most: usize,
    ) -> Result<Option<Failure<'a>>, VerifyError> {
        // The sample shows a crash or a hang soonest. Its wrong answers wait for the full count.
        let sample = self.run(sample.iter().collect())?;
        if sample.mistake.is_some_and(Mistake::is_fatal) {
            return self.narrow(sample);
        }
        let mut dealer = Dealer::new(legal, Some(0));
        let mut shuffled: Vec<_> = legal.iter().collect();
        shuffled.resize_with(most.max(legal.len()), || dealer.draw());
        Rng::with_seed(0).shuffle(&mut shuffled);
        let ascending: Vec<_> = legal.iter().collect();
        for cases in ascending.chunks(most).chain(shuffled.chunks(most)).chain([&ascending[..1]]) {
            if let Some(failure) = self.narrow(self.run(cases.to_vec())?)? {
                return Ok(Some(failure));
            }
        }
        self.narrow(sample)
    }

    fn one_a_run<'a>(
        &self,
        legal: &'a [Case],
        threads: usize,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Option<Failure<'a>>, VerifyError> {
        let (next, stop) = (AtomicUsize::new(0), AtomicBool::new(false));
        let work = || {
            let mut failed = Vec::new();
            while !stop.load(Relaxed) {
                let index = next.fetch_add(1, Relaxed);
                let Some(case) = legal.get(index) else { break };
                progress(index, legal.len());
                let mut trial = self.run(vec![case]).inspect_err(|_| stop.store(true, Relaxed))?;
                if let Some(mistake) = trial.mistake {
                    stop.fetch_or(mistake.is_fatal(), Relaxed);
                    // Only a first failure can be shown, so the others' output is not kept.
                    if !failed.is_empty() && !mistake.is_fatal() {
                        (trial.run.stdout, trial.run.stderr) = Default::default();
                    }
                    failed.push((index, mistake, trial));
                }
            }
            Ok::<_, VerifyError>(failed)
        };
        let failed = thread::scope(|scope| {
            let helpers: Vec<_> =
                (1..threads.min(legal.len())).filter_map(|index| spawn(scope, index, work)).collect();
            let mut failed = work()?;
            for helper in helpers {
                failed.extend(helper.join().expect("a run does not panic")?);
            }
            Ok::<_, VerifyError>(failed)
        })?;
        let wrong = failed.len();
        let first = failed.into_iter().min_by_key(|(index, mistake, _)| (!mistake.is_fatal(), *index));
        let Some((_, mistake, trial)) = first else { return Ok(None) };
        let mistake = if mistake.is_fatal() { mistake } else { Mistake::Answers { wrong, first: 0 } };
        Ok(self.narrow(trial)?.map(|failure| Failure { tried: legal.len(), mistake, ..failure }))
    }
}
