//! A test of one field or column, such as `pieces>6`.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::column::{Column, Values};
use super::error::QueryError;

/// `NAME OP VALUE`. The name is a field's or an input column's. The operator is `=`, `!=`, `<`,
/// `<=`, `>`, `>=`, or `~` for "contains". The value is a number, text, or `@NAME`.
///
/// Two numbers compare as numbers, and two texts by their bytes. An empty cell, and one that is
/// text against a number, fails every test of order. `!=` is always the opposite of `=`. To those two,
/// a value in quotes is text even if it looks like a number, as the id `00e12` does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    pub(super) name: String,
    pub(super) operator: Operator,
    pub(super) value: Operand,
    written: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operand {
    Literal(String),
    Name(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Equal,
    Unequal,
    SameText,
    OtherText,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Contains,
}

/// The longer of two that start alike comes first.
const OPERATORS: [(&str, Operator); 8] = [
    ("==", Operator::Equal),
    ("=", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<=", Operator::AtMost),
    ("<", Operator::Less),
    (">=", Operator::AtLeast),
    (">", Operator::Greater),
    ("~", Operator::Contains),
];

impl Test {
    pub(super) fn error(&self, problem: impl Into<String>) -> QueryError {
        QueryError::Test { test: self.written.clone(), problem: problem.into() }
    }
}

impl FromStr for Test {
    type Err = QueryError;

    fn from_str(text: &str) -> Result<Self, QueryError> {
        let error = |problem: &str| QueryError::Test { test: text.to_owned(), problem: problem.to_owned() };
        let (name, rest) = text.split_at(text.find(['=', '!', '<', '>', '~']).unwrap_or(text.len()));
        let found =
            OPERATORS.iter().find_map(|&(sign, operator)| Some((operator, rest.strip_prefix(sign)?.trim())));
        let (operator, value) = found
            .filter(|&(operator, value)| {
                operator == Operator::Contains || !value.starts_with(['=', '<', '>', '~'])
            })
            .ok_or_else(|| error("needs one of = != < <= > >= ~, as in pieces>6"))?;
        if name.trim().is_empty() {
            return Err(error("needs a name first, as in pieces>6"));
        } else if value.is_empty() && !matches!(operator, Operator::Equal | Operator::Unequal) {
            return Err(error("needs a value, as in pieces>6"));
        }
        let quoted = ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote));
        // `Elo>2000 and Elo<2200` would be a test of text, which no number passes.
        if quoted.is_none() && value.contains(['<', '>', '=']) && value.contains([' ', ',', '&', '|']) {
            return Err(error("looks like several; give each alone, or put quotes round its value"));
        }
        let operator = match (operator, quoted) {
            (Operator::Equal, Some(_)) => Operator::SameText,
            (Operator::Unequal, Some(_)) => Operator::OtherText,
            _ => operator,
        };
        let value = match value.strip_prefix('@') {
            Some(other) => Operand::Name(other.trim().to_owned()),
            None => Operand::Literal(quoted.unwrap_or(value).to_owned()),
        };
        Ok(Self { name: name.trim().to_owned(), operator, value, written: text.to_owned() })
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.written)
    }
}

/// Whole numbers stay exact, since a perft or a 64-bit key may pass what a float can hold.
#[derive(Clone, Copy)]
pub enum Number {
    Whole(i128),
    Any(f64),
}

impl Number {
    #[inline]
    pub fn parse(text: &[u8], decimal_commas: bool) -> Option<Self> {
        let text = str::from_utf8(text.trim_ascii()).ok()?;
        let any = || {
            let number = if decimal_commas { text.replace(',', ".").parse() } else { text.parse() };
            number.ok().filter(|number: &f64| number.is_finite()).map(Self::Any)
        };
        text.parse().ok().map(Self::Whole).or_else(any)
    }

    #[inline]
    pub fn in_column(column: &Column, row: usize, decimal_commas: bool) -> Option<Self> {
        match &column.values {
            _ if !column.has(row) => None,
            Values::Integers(numbers) => Some(Self::Whole(numbers[row].into())),
            Values::Decimals(numbers) => Some(Self::Any(numbers[row])),
            Values::Texts(texts) => Self::parse(texts.get(row), decimal_commas),
            _ => None,
        }
    }

    #[inline]
    fn compare(self, other: Self) -> Option<Ordering> {
        let float = |number| match number {
            Self::Whole(whole) => whole as f64,
            Self::Any(any) => any,
        };
        match (self, other) {
            (Self::Whole(left), Self::Whole(right)) => Some(left.cmp(&right)),
            _ => float(self).partial_cmp(&float(other)),
        }
    }
}

impl Operator {
    pub fn is_of_order(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::Greater | Self::AtLeast)
    }

    /// Whether it holds between two cells, which are these `numbers` if any, and these `texts`.
    #[inline(always)]
    pub fn holds<T: AsRef<[u8]>>(self, numbers: [Option<Number>; 2], texts: impl FnOnce() -> [T; 2]) -> bool {
        let order = match (self, numbers) {
            (Self::Contains, _) => {
                let [left, right] = texts();
                return memchr::memmem::find(left.as_ref(), right.as_ref()).is_some();
            }
            (Self::SameText | Self::OtherText, _) | (_, [None, None]) => {
                let [left, right] = texts();
                let (left, right) = (left.as_ref(), right.as_ref());
                Some(left.cmp(right)).filter(|_| !self.is_of_order() || !left.is_empty() && !right.is_empty())
            }
            (_, [Some(left), Some(right)]) => left.compare(right),
            _ => None,
        };
        match self {
            Self::Unequal | Self::OtherText => order != Some(Ordering::Equal),
            Self::Less => order.is_some_and(Ordering::is_lt),
            Self::AtMost => order.is_some_and(Ordering::is_le),
            Self::Greater => order.is_some_and(Ordering::is_gt),
            Self::AtLeast => order.is_some_and(Ordering::is_ge),
            Self::Equal | Self::SameText | Self::Contains => order == Some(Ordering::Equal),
        }
    }
}
