//! What changes when a person is watching.

use std::io::{IsTerminal, stdin, stdout};

use matelane::Style;

use super::error::tell;

pub fn diagram_style() -> Style {
    let set = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    if !stdout().is_terminal() || set("TERM").is_some_and(|name| name == "dumb") {
        Style::Ascii
    } else if set("NO_COLOR").is_some() {
        Style::Symbols
    } else {
        Style::Colour
    }
}

/// Says why nothing seems to happen, when the input is being typed.
pub fn prompt_if_typing() {
    if stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        tell(&format!("Reading from the terminal; end the input with {end}."));
    }
}
