//! Times runners against each other, interleaved.

use std::ops::Index;
use std::time::{Duration, Instant};

use crate::runners::Runner;
use crate::workshop::Workshop;

const LEAST_ROUNDS: usize = 5;

pub struct Race<'a> {
    title: String,
    entries: Vec<Entry<'a>>,
    least_time: Duration,
}

struct Entry<'a> {
    label: String,
    runner: Box<dyn Runner + 'a>,
    compared: bool,
    times: Vec<f64>,
}

impl<'a> Race<'a> {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), entries: Vec::new(), least_time: Duration::from_millis(200) }
    }

    /// Goes on for so many seconds, if the least rounds take less.
    pub fn lasting(self, seconds: u64) -> Self {
        Self { least_time: Duration::from_secs(seconds), ..self }
    }

    /// Enters a runner that must print what the others print.
    pub fn add(&mut self, label: &str, runner: impl Runner + 'a) {
        self.entries.push(Entry {
            label: label.into(),
            runner: Box::new(runner),
            compared: true,
            times: vec![],
        });
    }

    /// Enters a runner with another job.
    pub fn beside(&mut self, label: &str, runner: impl Runner + 'a) {
        self.add(label, runner);
        self.entries.last_mut().unwrap().compared = false;
    }

    fn check(&mut self) {
        let compared = self.entries.iter_mut().filter(|entry| entry.compared);
        let mut outputs = compared.map(|entry| (&entry.label, entry.runner.printed()));
        let Some((first, expected)) = outputs.next() else { return };
        for (label, output) in outputs {
            assert!(output == expected, "{}: {label} and {first} differ", self.title);
        }
    }

    /// Also logs the times, of which the page keeps only some.
    pub fn run(mut self, workshop: &Workshop) -> Times {
        self.check();
        let (start, mut order) = (Instant::now(), Vec::from_iter(0..self.entries.len()));
        // Its own generator, so that the inputs do not depend on the number of rounds.
        let mut random = fastrand::Rng::with_seed(1);
        for round in 1.. {
            random.shuffle(&mut order);
            for &index in &order {
                let entry = &mut self.entries[index];
                entry.times.push(entry.runner.seconds());
            }
            if workshop.options.tiny || round >= LEAST_ROUNDS && start.elapsed() >= self.least_time {
                break;
            }
        }
        let median = |mut entry: Entry| {
            entry.times.sort_by(f64::total_cmp);
            (entry.label, entry.times[entry.times.len() / 2])
        };
        let medians: Vec<_> = self.entries.into_iter().map(median).collect();
        let log: Vec<_> = medians.iter().map(|(label, time)| format!("{label} {:.3}", time * 1e3)).collect();
        eprintln!("{}, in ms: {}", self.title, log.join("; "));
        Times(medians)
    }
}

/// Each runner's label and median time in seconds.
pub struct Times(pub Vec<(String, f64)>);

impl Times {
    pub fn get(&self, label: &str) -> Option<&f64> {
        self.0.iter().find(|entry| entry.0 == label).map(|entry| &entry.1)
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|entry| &*entry.0)
    }
}

impl Index<&str> for Times {
    type Output = f64;

    fn index(&self, label: &str) -> &f64 {
        self.get(label).unwrap_or_else(|| panic!("{label} did not run"))
    }
}
