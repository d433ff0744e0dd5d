//! Lines whose EPD operations are read as columns.

use super::request::{POSITION, Request};
use super::rows::{Rows, Values};
use crate::scan::format::Address;
use crate::scan::syntax::epd::operations;

/// Reads the lines in `rows.places`.
pub fn read(rows: &mut Rows, request: &Request, block: &[u8]) {
    let (mut values, mut unquoted) = (Values::new(request), Vec::new());
    for row in 0..rows.places.len() {
        let line = &block[rows.places[row].clone()];
        values.clear();
        values.set(POSITION, Some(line));
        for (name, operands) in operations(line) {
            for (slot, column) in request.columns().enumerate() {
                let wanted = column.name.as_bytes();
                let fits =
                    name == wanted || column.address == Address::Late && name.eq_ignore_ascii_case(wanted);
                if fits && values.get(slot).is_none() {
                    unquoted.clear();
                    unquoted.extend(operands.iter().filter(|&&byte| byte != b'"'));
                    values.set(slot, Some(&unquoted));
                }
            }
        }
        rows.add_keyed(request, None, &values);
    }
}
