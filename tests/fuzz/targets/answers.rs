//! What the FEN and move targets share.

use matelane::Backend;
use matelane::position::{Analyser, Batch, Options, PositionError, Rules};

/// A row's FEN after its moves, and all its other answers.
pub type Reading = Result<(String, String), PositionError>;

/// Each row's reading, which must be the same on every backend.
pub fn read(batch: &Batch, rules: Rules) -> Vec<Reading> {
    let mut readings = Backend::available().map(|backend| {
        let mut analyser = Analyser::new(Options { backend, rules, ..Options::default() });
        let answers = analyser.analyse(batch);
        let reading = |row| {
            let fen = answers.played_fen(batch, row).ok_or_else(|| answers.error(row).unwrap())?;
            let san: Vec<_> = answers.mates_in_san(row).collect();
            Ok((fen, format!("{} {} {san:?}", answers.statuses()[row], answers.legal_moves()[row])))
        };
        (0..batch.len()).map(reading).collect::<Vec<_>>()
    });
    let first = readings.next().unwrap();
    readings.for_each(|other| assert_eq!(other, first));
    first
}

/// The FEN that we write reads back as the same position.
pub fn assert_round_trips(readings: Vec<Reading>, rules: Rules) {
    let (valid, mut batch): (Vec<_>, _) =
        (readings.into_iter().filter(Result::is_ok).collect(), Batch::default());
    valid.iter().flatten().for_each(|reading| batch.push(&reading.0));
    assert_eq!(read(&batch, rules), valid);
}
