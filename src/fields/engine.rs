//! Runs a plan on one batch after another.

use std::cell::RefCell;
use std::sync::Arc;

use super::column::Column;
use super::error::RunError;
use super::facts::{Facts, Stages};
use super::plan::Plan;
use super::seen::Seen;
use super::select::{pass_early, select};
use super::source::Source;
use crate::position::{Analyser, Answers, Batch, PositionError, Status};
use crate::rules::boards::BACK_RANKS;
use crate::rules::castling;
use crate::search::crew::Crew;
use crate::search::searcher::Searcher;

/// The selected rows of a batch, with their fields.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Results {
    /// For each row here, the batch's row that it is, or is a ply of.
    pub rows: Vec<u32>,
    /// One for each of the query's fields.
    pub columns: Vec<Column>,
    /// The batch's invalid rows, selected or not.
    pub invalid: Vec<u32>,
    /// Why the first [few](Self::MOST_CAUSES) of those are.
    pub causes: Vec<String>,
    /// The first row that [needs to be told its rules](PositionError::needs_rules), if any does.
    /// The results end before it.
    pub undecided: Option<(usize, PositionError)>,
    /// The first cell that starts like a number and failed a test of order for being none, as `1,500` is.
    pub not_a_number: Option<Vec<u8>>,
}

impl Results {
    /// How many causes are given.
    pub const MOST_CAUSES: usize = 5;
}

/// Answers batches on the calling thread, and keeps its memory from one to the next. A deep search
/// also uses the cores that its [`Crew`] has idle. A few thousand rows to a batch are fastest.
pub struct Engine {
    plan: Plan,
    analyser: Analyser,
    searcher: Searcher,
    crew: Arc<Crew>,
    seen: Seen,
}

impl Engine {
    /// An engine with a crew of its own, on all cores.
    pub fn new(plan: Plan) -> Self {
        Self::with_crew(plan, Arc::default())
    }

    /// An engine that shares a `crew`.
    pub fn with_crew(plan: Plan, crew: Arc<Crew>) -> Self {
        let (analyser, searcher) =
            (Analyser::new(plan.options), Searcher::new(plan.options.backend, Arc::clone(&crew)));
        Self { plan, analyser, searcher, crew, seen: Seen::default() }
    }

    /// Selects and answers the rows of a `batch`.
    pub fn run(&mut self, batch: &Batch) -> Result<Results, RunError> {
        self.run_with(batch, &())
    }

    /// The same, for rows that come from a `source` with more to say.
    pub fn run_with(&mut self, batch: &Batch, source: &dyn Source) -> Result<Results, RunError> {
        let Self { plan, analyser, searcher, crew, seen } = self;
        let _shift = crew.start_shift();
        let mut not_a_number = None;
        let kept = (!plan.early_steps.is_empty())
            .then(|| pass_early(&plan.early_steps, batch.len(), source, &mut not_a_number));
        let subset = kept.as_deref().map(|kept| batch.subset(kept));
        let batch = subset.as_ref().unwrap_or(batch);
        let answers = if plan.each_ply { analyser.analyse_each_ply(batch) } else { analyser.analyse(batch) };

        let undecided = first_undecided(answers, plan.needs_rules);
        // No ply of that row is answered.
        let end = undecided.map_or(answers.statuses().len(), |(row, _)| {
            row - if plan.each_ply { answers.row_and_ply(row).1 as usize } else { 0 }
        });
        let (settings, searcher, rows) = (plan.settings, RefCell::new(searcher), (0..end as u32).collect());
        let mut facts = Facts {
            settings,
            encoding: plan.encoding.as_ref(),
            batch,
            answers,
            source,
            kept: kept.as_deref(),
            rows,
            searcher,
            done: Stages::default(),
        };
        for step in &plan.steps {
            select(&mut facts, step, seen)?;
        }

        let invalid = answers.errors().iter().map(|&(row, _)| row).take_while(|&row| row < end);
        let results = Results {
            columns: plan.outputs.iter().map(|term| term.column(&facts)).collect(),
            rows: match plan.each_ply || kept.is_some() {
                true => facts.rows.iter().map(|&row| facts.source_row(row as usize) as u32).collect(),
                false => facts.rows.clone(),
            },
            causes: invalid.clone().take(Results::MOST_CAUSES).filter_map(|row| facts.cause(row)).collect(),
            invalid: invalid.map(|row| facts.source_row(row) as u32).collect(),
            undecided: undecided.map(|(row, error)| (facts.source_row(row), error)),
            not_a_number,
        };
        if crew.is_stopped() {
            Err(RunError::Stopped)
        } else {
            facts.done.failure.get().map_or(Ok(results), Err)
        }
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Engine").field("plan", &self.plan).finish_non_exhaustive()
    }
}

/// The first answer that depends on whether its position is Chess960.
fn first_undecided(answers: &Answers, all_rights_count: bool) -> Option<(usize, PositionError)> {
    let ambiguous = answers.errors().iter().find(|error| error.1.needs_rules()).copied();
    let has_doubtful_right = |&row: &usize| {
        let boards = answers.boards(row);
        let is_doubtful = || castling::doubtful(&boards) | castling::doubtful(&boards.flipped()) != 0;
        boards.rights & BACK_RANKS != 0 && answers.statuses()[row] != Status::Invalid && is_doubtful()
    };
    let before =
        if all_rights_count { ambiguous.map_or(answers.statuses().len(), |error| error.0) } else { 0 };
    (0..before).find(has_doubtful_right).map(|row| (row, PositionError::DoubtfulRight)).or(ambiguous)
}
