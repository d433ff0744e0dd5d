//! A `FILE` argument.

use std::path::Path;

use super::failure::Failure;
use super::terminal::prompt_if_typing;
use crate::io::input::Input;
use crate::io::text::printable_name;

/// Opens `file`, or standard input for none or `-`. Gives its name for messages too.
pub fn open(file: Option<&Path>) -> Result<(String, Input), Failure> {
    let path = file.filter(|path| path.as_os_str() != "-");
    let name = path.map_or_else(|| "stdin".to_owned(), printable_name);
    let input = Input::open(path).map_err(|error| Failure::reading(&name, error.into()))?;
    if path.is_none() && matches!(input, Input::Stream(_)) {
        prompt_if_typing();
    }
    Ok((name, input))
}
