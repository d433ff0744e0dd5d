//! One-file submissions, put together from the crate's own sources.
//!
//! The files named here use only the standard library, import by full `crate::` paths, and keep to
//! what Rust 1.63 and edition 2024 both accept.

use crate::problems::{self, Problem, UnknownProblemError, checkmate};

/// A file's folder, module name and text.
type Source<'a> = (&'a str, &'a str, &'a str);

/// The files of folders that lie at `$root`, seen from here.
macro_rules! sources {
    ($root:literal: $($folder:ident / $module:ident),*) => {
        &[$((
            stringify!($folder),
            stringify!($module),
            include_str!(concat!($root, stringify!($folder), "/", stringify!($module), ".rs")),
        )),*]
    };
}

const COMMON: [&[Source]; 2] = [
    sources!("../../": lanes / vector, lanes / bytes, lanes / scalar, board / bitboard, board / square),
    sources!("../": problems / error, problems / problem, problems / reader),
];
const ONE_CASE: &[&[Source]] = &[sources!("../../": board / attacks)];
const IN_BULK: &[&[Source]] = &[
    sources!("../../": lanes / avx2),
    sources!("../": checkmate / answers, checkmate / parse, checkmate / stream),
];

/// A complete Rust program that solves `problem`, which must be one of [`problems::ALL`].
///
/// ```
/// let program = matelane::judge::bundle(&matelane::problems::queen::PROBLEM)?;
/// assert!(program.contains("fn main()"));
/// # Ok::<(), matelane::problems::UnknownProblemError>(())
/// ```
pub fn bundle(problem: &Problem) -> Result<String, UnknownProblemError> {
    let (module, source) = problems::SOURCES[problems::index_of(problem.name)?];
    let (main, extra) = if problem.name == checkmate::PROBLEM.name {
        (include_str!("submission/in_bulk.rs"), IN_BULK)
    } else {
        (include_str!("submission/one_case.rs"), ONE_CASE)
    };
    let sources = [&COMMON, extra, &[&[("problems", module, source)]]].concat().concat();

    let mut program = format!(
        "// {}\n// Put together by matelane {} (MIT licence) from its own sources.\n\n\
         #![allow(dead_code, unused_macros)]\n\nuse problems::{module}::PROBLEM;\n{main}",
        problem.about,
        env!("CARGO_PKG_VERSION"),
    );
    for folder in ["lanes", "board", "problems", "checkmate"] {
        let files: String = sources.iter().filter(|source| source.0 == folder).map(inline_module).collect();
        if !files.is_empty() {
            let macros = if folder == "lanes" { "#[macro_use]\n" } else { "" };
            program += &format!("\n{macros}mod {folder} {{\n{files}\n}} // {folder}\n");
        }
    }
    // Tabs leave room under a judge's size limit, which a checkout's CRLF would take.
    Ok(program.replace("    ", "\t").replace("\r\n", "\n"))
}

fn inline_module(&(_, module, text): &Source) -> String {
    let attribute = match module {
        "vector" => "#[macro_use]\n",
        "avx2" => "#[cfg(target_arch = \"x86_64\")]\n",
        _ => "",
    };
    format!("\n{attribute}pub mod {module} {{\n{text}}} // {module}\n")
}
