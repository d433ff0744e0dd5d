//! A query with its names looked up, and its tests in the order of their cost.

use super::catalogue::Kind;
use super::column::{Column, FLAGS, Values};
use super::error::{QueryError, Setting};
use super::facts::{Facts, Settings};
use super::field::{Field, Fill, Stage, Type};
use super::query::Query;
use super::test::{Number, Operand, Operator, Test};
use super::vocabulary::Encoding;
use crate::position::Options;

/// What a name stands for.
#[derive(Clone, Copy, Debug)]
pub enum Term {
    Field(&'static Field),
    /// One of the input's.
    Column(usize),
}

/// One step of selection.
#[derive(Clone, Debug)]
pub enum Step {
    Compare(Term, Operator, Term),
    CompareWith(Term, Operator, String),
    /// Keeps the rows that are of any of these kinds, or for false those that are of none.
    AnyOf(Vec<Kind>, bool),
    /// Notes each position, and so finds the duplicates.
    See,
}

/// A checked [`Query`], ready for an [`Engine`](super::Engine).
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) settings: Settings,
    pub(super) encoding: Option<Encoding>,
    pub(super) options: Options,
    pub(super) each_ply: bool,
    /// Whether a doubtful castling right could change an answer.
    pub(super) needs_rules: bool,
    /// The tests of the input's own columns. A row that fails one is not even read.
    pub(super) early_steps: Vec<Step>,
    pub(super) steps: Vec<Step>,
    pub(super) outputs: Vec<Term>,
}

impl Plan {
    /// A plan for rows that have no columns of their own.
    pub fn new(query: &Query) -> Result<Self, QueryError> {
        Self::with_columns(query, |_| false, |name| Err(QueryError::unknown_field(name)))
    }

    /// A plan for rows with columns, of which `column` gives the number that their
    /// [`Source`](super::Source) knows each by.
    ///
    /// A name that the input `has` means its column, so that a new field never changes an old
    /// query. But `fen`, and a name with the [prefix](Field::PREFIX), always mean the field.
    pub fn with_columns<E: From<QueryError>>(
        query: &Query,
        mut has: impl FnMut(&str) -> bool,
        mut column: impl FnMut(&str) -> Result<usize, E>,
    ) -> Result<Self, E> {
        let move_column = query.move_column.as_deref().map(|name| column(name.trim())).transpose()?;
        let mut look_up = |name: &str| match Field::named(name.trim()) {
            Some(field) if field.name != name.trim() || field.name == "fen" || !has(field.name) => {
                Ok(Term::Field(field))
            }
            _ => column(name.trim()).map(Term::Column),
        };
        let outputs = query.fields.iter().map(|name| look_up(name)).collect::<Result<Vec<_>, E>>()?;
        let mut steps = Vec::new();
        for test in &query.tests {
            let mut tested = |name| match look_up(name)? {
                Term::Field(field) if field.value_type() == Type::Tensor => {
                    Err(E::from(test.error("cannot compare a tensor")))
                }
                term => Ok(term),
            };
            steps.push(match (tested(&test.name)?, &test.value) {
                (left, Operand::Name(name)) => Step::Compare(left, test.operator, tested(name)?),
                (left, Operand::Literal(value)) => {
                    Step::CompareWith(left, test.operator, fitting(left, test, value)?)
                }
            });
        }
        let (early_steps, mut steps): (Vec<_>, Vec<_>) =
            steps.into_iter().partition(|step| step.fields().is_empty());
        let tests = steps.len();
        steps.extend(query.drop.iter().map(|&kind| Step::AnyOf(vec![kind], false)));
        steps.extend((!query.only.is_empty()).then(|| Step::AnyOf(query.only.clone(), true)));

        let fields: Vec<_> =
            steps.iter().flat_map(Step::fields).chain(outputs.iter().filter_map(Term::field)).collect();
        check(query, &fields)?;
        let needs = |stage| fields.iter().any(|field| field.needs.contains(&stage));
        let cost = |step: &Step| step.fields().iter().flat_map(|field| field.needs).max().copied();
        if needs(Stage::Duplicates) {
            // A duplicate repeats a row that passed the tests, whatever its kinds.
            steps[..tests].sort_by_key(cost);
            let before = steps[..tests].partition_point(|step| cost(step) < Some(Stage::Duplicates));
            steps[before..].sort_by_key(|step| cost(step).filter(|&stage| stage != Stage::Duplicates));
            steps.insert(before, Step::See);
        } else {
            steps.sort_by_key(cost);
        }

        let Query { backend, rules, mate, perft, each_ply, games, .. } = *query;
        let follows_moves = each_ply || games;
        let looks_far = (needs(Stage::Keys) || needs(Stage::ForcedMate)) && mate > Some(1)
            || needs(Stage::Perft) && perft > Some(1);
        Ok(Self {
            settings: Settings { backend, mate, perft, move_column, follows_moves },
            encoding: query.encoding.clone(),
            options: Options {
                backend,
                rules,
                mates: needs(Stage::MatesInOne) || needs(Stage::Keys) && mate.is_none(),
                fens: follows_moves || fields.iter().any(|field| !field.needs.is_empty()),
            },
            each_ply,
            needs_rules: looks_far || needs(Stage::Rights),
            early_steps,
            steps,
            outputs,
        })
    }

    /// The field that fills each column of the results, or `None` for one of the input's.
    pub fn outputs(&self) -> impl Iterator<Item = Option<&'static Field>> {
        self.outputs.iter().map(Term::field)
    }

    /// Whether the field with this `name` is filled, for the results or for a test.
    pub fn uses(&self, name: &str) -> bool {
        self.steps
            .iter()
            .flat_map(Step::fields)
            .chain(self.outputs().flatten())
            .any(|field| field.name == name)
    }

    /// By what factor its batches should be smaller than usual, so that each is soon answered and
    /// its results are small.
    pub fn weight(&self) -> usize {
        let needs = |stage| Field::all().any(|field| field.needs.contains(&stage) && self.uses(field.name));
        let mate = self.settings.mate.filter(|_| needs(Stage::Keys) || needs(Stage::ForcedMate));
        match mate.max(self.settings.perft.filter(|_| needs(Stage::Perft))).unwrap_or(0) {
            ..=2 if !needs(Stage::LegalMoves) => 1,
            ..=3 => 4,
            4 => 32,
            5 => 128,
            _ => usize::MAX,
        }
    }
}

impl Term {
    /// Its values for the rows that are still selected.
    pub(super) fn column(self, facts: &Facts) -> Column {
        match self {
            Self::Field(field) => field.column(facts),
            Self::Column(column) => facts
                .copies(8, |row| facts.source.cell(facts.source_row(row), column))
                .into_column(Values::Texts),
        }
    }

    fn field(&self) -> Option<&'static Field> {
        if let Self::Field(field) = *self { Some(field) } else { None }
    }
}

impl Step {
    fn fields(&self) -> Vec<&'static Field> {
        match self {
            Self::Compare(left, _, right) => [left, right].into_iter().filter_map(Term::field).collect(),
            Self::CompareWith(left, ..) => left.field().into_iter().collect(),
            Self::AnyOf(kinds, _) => kinds.iter().map(|kind| kind.field()).collect(),
            Self::See => Vec::new(),
        }
    }
}

/// The `value` of a `test`, unless no value of the field could ever be compared with it.
fn fitting(left: Term, test: &Test, value: &str) -> Result<String, QueryError> {
    let Some(field) = left.field().filter(|_| !value.is_empty()) else { return Ok(value.to_owned()) };
    let is_part = test.operator == Operator::Contains;
    let (names, has_several) = match field.fill {
        Fill::Integers(_) | Fill::Decimals(_)
            if !is_part && Number::parse(value.as_bytes(), false).is_none() =>
        {
            return Err(test.error("needs a number, or @NAME"));
        }
        Fill::Flags(_) => (&FLAGS[..], false),
        Fill::Names(names, _) => (names, false),
        Fill::Sets(names, _) => (names, true),
        _ => return Ok(value.to_owned()),
    };
    let value = value.to_ascii_lowercase();
    let is_known = |word: &str| names.iter().any(|name| *name == word || is_part && name.contains(word));
    let fits = if has_several { value.split(' ').all(is_known) } else { is_known(&value) };
    (fits && !test.operator.is_of_order())
        .then_some(value)
        .ok_or_else(|| test.error(format!("needs =, != or ~ and one of {}", names.join(", "))))
}

/// Refuses a query whose settings are out of range, or lack what its `fields` need.
fn check(query: &Query, fields: &[&'static Field]) -> Result<(), QueryError> {
    for (setting, depth, least) in [(Setting::Mate, query.mate, 1), (Setting::Perft, query.perft, 0)] {
        if depth.is_some_and(|depth| !(least..=Query::DEEPEST).contains(&depth)) {
            return Err(QueryError::OutOfRange { setting, least, most: Query::DEEPEST });
        }
    }
    for field in fields {
        let is_set = |setting| match setting {
            Setting::Mate => query.mate.is_some(),
            Setting::Perft => query.perft.is_some(),
            Setting::Move => query.each_ply || query.move_column.is_some(),
            Setting::Encoding => query.encoding.is_some(),
        };
        if let Some(setting) = field.settings().find(|&setting| !is_set(setting)) {
            let name = field.kind().map_or(field.name.to_owned(), |kind| kind.to_string());
            return Err(QueryError::Needs { name, setting });
        } else if field.needs.contains(&Stage::Duplicates) && query.games && !query.each_ply {
            return Err(QueryError::DuplicateGames);
        }
    }
    Ok(())
}
