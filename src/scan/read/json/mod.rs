//! Rows that are JSON objects. All of each is checked, and only the wanted values are decoded.

mod walk;
mod wanted;

use std::borrow::Cow;

use jiter::{JiterError, JiterErrorType, JsonErrorType};

use self::walk::Walk;
use self::wanted::Wanted;
use super::request::Request;
use super::rows::{RowError, Rows};
use crate::lanes::Kernel;
use crate::lanes::arithmetic::Arithmetic;
use crate::scan::syntax::json::without_lone_surrogates;

/// Reads the objects in `rows.places`.
pub struct Read<'a> {
    pub rows: &'a mut Rows,
    pub request: &'a Request,
    pub block: &'a [u8],
}

impl Kernel for Read<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Arithmetic>(self) {
        let Self { rows, request, block } = self;
        let wanted = Wanted::of(request);
        let mut walk = Walk::new(request, &wanted);
        for row in 0..rows.places.len() {
            let place = rows.places[row].clone();
            let is_alike = walk.follow::<L>(block, place.clone()).is_some();
            let error = if is_alike { None } else { any_row(&mut walk, &block[place]) };
            rows.clashes.extend(walk.clash.then_some(row));
            rows.add_keyed(request, error, &walk.values);
        }
    }
}

#[inline(never)]
fn any_row(walk: &mut Walk, object: &[u8]) -> Option<RowError> {
    let error = walk.row(object).err()?;
    match without_lone_surrogates(object) {
        Cow::Owned(mended) => walk.row(&mended).err().map(row_error),
        Cow::Borrowed(_) => Some(row_error(error)),
    }
}

fn row_error(error: JiterError) -> RowError {
    match error.error_type {
        JiterErrorType::JsonError(JsonErrorType::RecursionLimitExceeded) => RowError::DeepJson,
        JiterErrorType::JsonError(JsonErrorType::NumberOutOfRange) => RowError::LongNumber,
        JiterErrorType::JsonError(cause) => RowError::Json { cause, byte: error.index + 1 },
        JiterErrorType::WrongType { .. } => RowError::NoObject,
    }
}
