//! Every field and kind, each defined once. Help, the manual, selection and every output follow.

mod describe;
mod mates;
mod moves;
mod patterns;
mod rows;
mod status;
mod tensors;

use std::fmt;
use std::str::FromStr;

use super::error::QueryError;
use super::field::Field;

const TOPICS: [&[Field]; 7] = [
    status::FIELDS,
    moves::FIELDS,
    mates::FIELDS,
    patterns::FIELDS,
    describe::FIELDS,
    rows::FIELDS,
    tensors::FIELDS,
];

impl Field {
    /// What sets a field's name apart from an input column's.
    pub const PREFIX: &str = "matelane_";

    /// Every field, with an `is_` one for each [`Kind`].
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        TOPICS.into_iter().flatten()
    }

    /// The field with this `name`, which may have the [prefix](Self::PREFIX).
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.strip_prefix(Self::PREFIX).unwrap_or(name);
        Self::all().find(|field| field.name == name)
    }

    /// The kind that this field tells, if it is one of the `is_` fields.
    pub fn kind(&'static self) -> Option<Kind> {
        self.name.starts_with("is_").then_some(Kind(self))
    }
}

/// A kind of row, to select or count. It parses and prints as its name: the field `is_mate_in_1`
/// is the kind `mate-in-1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind(&'static Field);

impl Kind {
    /// Every kind.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Field::all().filter_map(Field::kind)
    }

    /// The field that says whether a row is of this kind.
    pub fn field(self) -> &'static Field {
        self.0
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0.name["is_".len()..].replace('_', "-"))
    }
}

impl FromStr for Kind {
    type Err = QueryError;

    fn from_str(name: &str) -> Result<Self, QueryError> {
        let found = Field::named(&format!("is_{}", name.trim().replace('-', "_"))).and_then(Field::kind);
        found.ok_or_else(|| QueryError::Unknown {
            sort: "kind",
            name: name.to_owned(),
            nearest: nearest(name, Self::all().map(|kind| kind.to_string())),
        })
    }
}

impl QueryError {
    /// For a `name` that is no field's, with the nearest that are.
    pub fn unknown_field(name: &str) -> Self {
        Self::Unknown {
            sort: "field",
            name: name.to_owned(),
            nearest: nearest(name, Field::all().map(Field::name)),
        }
    }
}

/// Up to three of some `names` that a `wrong` one may have been meant for, the likeliest first.
pub fn nearest(wrong: &str, names: impl Iterator<Item: AsRef<str>>) -> Vec<String> {
    let likeness = |name: &str| strsim::jaro_winkler(&wrong.to_lowercase(), &name.to_lowercase());
    let short = names.filter(|name| name.as_ref().len() <= 80 && wrong.len() <= 80);
    let mut alike: Vec<_> =
        short.map(|name| (likeness(name.as_ref()), name)).filter(|pair| pair.0 > 0.8).collect();
    alike.sort_by(|left, right| right.0.total_cmp(&left.0));
    alike.iter().take(3).map(|pair| pair.1.as_ref().to_owned()).collect()
}
