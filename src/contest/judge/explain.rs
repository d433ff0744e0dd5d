//! Cases drawn for people, with the reasons for their answers.

use std::io::{self, BufWriter, Write};

use crate::board::diagram::{Diagram, Style};
use crate::checkmate::Cases;
use crate::problems::checkmate::PROBLEM;
use crate::problems::{CaseError, Problem};

/// A case's board, with the reason for its answer below.
///
/// ```
/// use matelane::problems::checkmate::PROBLEM;
/// use matelane::{Style, judge};
///
/// let text = judge::explain(&PROBLEM, &[1, 1, 8, 2, 7, 3], Style::Ascii)?;
/// assert!(text.ends_with("  1 K . . . . . * .\n    a b c d e f g h\n  mate by Rg1#\n"));
/// # Ok::<(), matelane::problems::CaseError>(())
/// ```
pub fn explain(problem: &Problem, case: &[u8], style: Style) -> Result<String, CaseError> {
    problem.check_case(case).map(|()| picture(problem, case, style))
}

/// [`explain`], for a case that is known to be legal.
pub fn picture(problem: &Problem, case: &[u8], style: Style) -> String {
    let scene = (problem.scene)(case);
    format!(
        "{}  {}\n",
        Diagram { pieces: scene.pieces, marked: scene.marked, ..Diagram::default() }.draw(style),
        scene.caption
    )
}

/// Writes each CHECKMATE case's number, pieces and answer above what [`explain`] gives.
///
/// An illegal case is an error of kind [`InvalidInput`](io::ErrorKind::InvalidInput) that holds its [`CaseError`].
pub fn explain_checkmate(cases: &Cases, style: Style, output: impl Write) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, output);
    for (case, number) in cases.iter().zip(1u64..) {
        let board = explain(&PROBLEM, &case, style)
            .map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
        let [king_x, king_y, x1, y1, x2, y2] = case;
        let (gap, answer) = (if number > 1 { "\n" } else { "" }, (PROBLEM.answer)(&case));
        write!(
            output,
            "{gap}case {number}, king {king_x} {king_y}, rooks {x1} {y1} and {x2} {y2}: {answer}{board}"
        )?;
    }
    output.flush()
}
