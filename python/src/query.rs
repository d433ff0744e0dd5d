//! A call's fields and options, checked.

use std::num::NonZeroUsize;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use clap::ValueEnum;
use matelane::Backend;
use matelane::fields::{self, Encoding, Field, QueryError, Vocabulary};
use matelane::io::thread_count;
use matelane::position::{Move, Rules};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PySet, PyString};

use crate::column::written;
use crate::errors::{self, bad_value};

/// What to ask of some rows. It can be used for any number of calls.
#[pyclass(frozen, module = "matelane._native")]
pub struct Query {
    /// With no fields if none were named, and with no word of the input.
    pub asked: fields::Query,
    pub plies: Option<u32>,
    pub threads: NonZeroUsize,
}

#[pymethods]
impl Query {
    #[new]
    #[pyo3(signature = (
        fields=None, *, only=None, drop=None, r#where=None, mate=None, perft=None, each_ply=false,
        plies=None, rules="auto", vocabulary=None, flip=None, threads=None, backend=None,
    ))]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        fields: Option<&Bound<PyAny>>,
        only: Option<&Bound<PyAny>>,
        drop: Option<&Bound<PyAny>>,
        r#where: Option<&Bound<PyAny>>,
        mate: Option<i64>,
        perft: Option<i64>,
        each_ply: bool,
        plies: Option<i64>,
        rules: &str,
        vocabulary: Option<&Bound<PyAny>>,
        flip: Option<bool>,
        threads: Option<i64>,
        backend: Option<String>,
    ) -> PyResult<Self> {
        // Finding this out reads files, and takes longer than a small call.
        static CORES: LazyLock<usize> = LazyLock::new(|| thread_count(None));
        // The plan refuses what is out of range.
        let depth = |depth: i64| u8::try_from(depth).unwrap_or(u8::MAX);
        let encoding = vocabulary.map_or_else(|| Ok(Encoding::default()), encoding)?;
        let backend =
            backend.or_else(|| std::env::var("MATELANE_BACKEND").ok()).filter(|name| !name.is_empty());
        let asked = fields::Query {
            fields: names(fields)?,
            only: parsed(names(only)?)?,
            drop: parsed(names(drop)?)?,
            tests: parsed(strings(r#where)?)?,
            mate: mate.map(depth),
            perft: perft.map(depth),
            each_ply,
            rules: <Rules as ValueEnum>::from_str(rules, false)
                .map_err(|_| bad_value("rules must be \"auto\", \"standard\" or \"chess960\""))?,
            encoding: Some(Encoding { flip: flip.unwrap_or(encoding.flip), ..encoding }),
            backend: backend.map_or(Ok(Backend::default()), |name| name.parse()).map_err(bad_value)?,
            ..fields::Query::default()
        };
        if fields.is_some() && asked.fields.is_empty() {
            return Err(bad_value("name at least one field, or pass None for the usual ones"));
        }
        let threads = threads.map_or(*CORES, |threads| threads.try_into().unwrap_or(0));
        Ok(Self {
            asked,
            plies: plies
                .map(u32::try_from)
                .transpose()
                .map_err(|_| bad_value("plies must be a count of moves"))?,
            threads: NonZeroUsize::new(threads).ok_or_else(|| bad_value("threads must be 1 or more"))?,
        })
    }
}

impl Query {
    /// The whole query, for rows that may have a column of moves to judge. Of the usual fields,
    /// it has those that are `knowable`.
    pub fn whole(&self, move_column: Option<String>, knowable: impl Fn(&str) -> bool) -> fields::Query {
        let mut query = fields::Query { move_column, ..self.asked.clone() };
        if query.fields.is_empty() {
            let usual = query.usual_fields().into_iter().filter(|name| knowable(name));
            query.fields = usual.map(|name| [Field::PREFIX, name].concat()).collect();
        }
        query
    }

    /// What to call the columns of a `whole` query. Our own choice of fields needs no prefix.
    pub fn headings<'a>(&self, whole: &'a fields::Query) -> impl Iterator<Item = &'a str> + use<'a> {
        let prefix = if self.asked.fields.is_empty() { Field::PREFIX.len() } else { 0 };
        whole.fields.iter().map(move |name| name[prefix..].trim())
    }

    /// Refuses the options that a caller with one answer for each row has no use for.
    pub fn check_row_for_row(&self) -> PyResult<()> {
        match self.asked.selects() || self.asked.each_ply {
            true => Err(bad_value(
                "each row gets one answer here, so only, drop, where and each_ply do not apply",
            )),
            false => Ok(()),
        }
    }

    pub fn check_plies(&self, has_play: bool) -> PyResult<()> {
        match self.plies {
            Some(_) if !has_play => Err(bad_value("plies needs a column of moves; pass play=COLUMN")),
            _ => Ok(()),
        }
    }

    /// Whether a row or two are sure to be answered in a moment.
    pub fn is_shallow(&self) -> bool {
        self.asked.mate.max(self.asked.perft) <= Some(2)
    }
}

/// One string, or any number.
fn strings(given: Option<&Bound<PyAny>>) -> PyResult<Vec<String>> {
    match given {
        None => Ok(Vec::new()),
        Some(one) if one.is_instance_of::<PyString>() => Ok(vec![one.extract()?]),
        Some(many) => many.try_iter()?.map(|each| each?.extract()).collect(),
    }
}

/// The same, where one string may list several with commas, as on the command line.
fn names(given: Option<&Bound<PyAny>>) -> PyResult<Vec<String>> {
    match given.and_then(|given| given.cast::<PyString>().ok()) {
        Some(listed) => Ok(listed.to_str()?.split(',').map(str::to_owned).collect()),
        None => strings(given),
    }
}

fn parsed<T: FromStr<Err = QueryError>>(texts: Vec<String>) -> PyResult<Vec<T>> {
    texts.iter().map(|text| text.parse().map_err(errors::of_query)).collect()
}

/// From a name, or from a model's own list.
fn encoding(given: &Bound<PyAny>) -> PyResult<Encoding> {
    if let Ok(name) = given.cast::<PyString>() {
        let unknown = |error| bad_value(format!("{error} (the names are {})", Encoding::NAMES.join(", ")));
        return name.to_str()?.parse().map_err(unknown);
    } else if given.cast::<PyMapping>().is_ok() || given.is_instance_of::<PySet>() {
        // Its order need not be that of the model's indices.
        return Err(PyTypeError::new_err("a vocabulary is a name, or a list with the move at each index"));
    }
    let moves = given.try_iter()?.enumerate().map(|(index, entry)| {
        let entry = entry?;
        let unreadable =
            |_| bad_value(format!("entry {index} of the vocabulary is neither UCI nor None: {entry:?}"));
        written(&entry)?
            .map(|text| String::from_utf8_lossy(&text).parse::<Move>())
            .transpose()
            .map_err(unreadable)
    });
    let vocabulary = Vocabulary::new(moves.collect::<PyResult<_>>()?).map_err(errors::of_query)?;
    Ok(Encoding { vocabulary: Arc::new(vocabulary), flip: false })
}

/// The moves of the vocabulary with this name, in UCI, with None for gaps.
#[pyfunction]
pub fn vocabulary(name: &Bound<PyAny>) -> PyResult<Vec<Option<String>>> {
    Ok(encoding(name)?.vocabulary.moves().iter().map(|entry| entry.map(|it| it.to_string())).collect())
}

/// Each field's name and description, and the keywords that it depends on.
#[pyfunction]
pub fn catalogue() -> Vec<(&'static str, &'static str, Vec<&'static str>)> {
    Field::all()
        .map(|field| (field.name(), field.about(), field.settings().map(errors::keyword).collect()))
        .collect()
}
