//! The same positions in other layouts, in archives and through pipes.

use std::path::Path;
use std::process::Command;

use cozy_chess::Board;
use cozy_chess::util::display_uci_move;

use super::peers::{MATES, heat};
use crate::games;
use crate::inputs::{self, utf16};
use crate::page::{grouped, milliseconds, rounded, table};
use crate::race::Race;
use crate::workshop::{Workshop, output};

const ROWS: usize = 500_000;

const COLUMNS: &str =
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";

/// A row like those of the Lichess puzzle database, or none if the game is over.
fn puzzle(fen: &str) -> Option<String> {
    let mut board = Board::from_fen(fen, false).unwrap();
    let mut next_move = || {
        let chosen = fastrand::choice(games::legal_moves(&board))?;
        let name = display_uci_move(&board, chosen).to_string();
        board.play(chosen);
        Some(name)
    };
    let moves = Vec::from_iter((0..2 * fastrand::usize(1..4)).map_while(|_| next_move())).join(" ");
    let id: String = (0..5).map(|_| fastrand::alphanumeric()).collect();
    let themes = ["advantage", "endgame", "fork", "middlegame", "sacrifice", "short"][fastrand::usize(..4)..]
        .join(" ");
    let numbers = [3000, 100, 100, 20_000].map(|most| fastrand::u32(..most).to_string()).join(",");
    let url = format!("https://example.org/{id}{id}#{}", fastrand::u8(..99));
    (!moves.is_empty()).then(|| format!("{id},{fen},{moves},{numbers},{themes},{url},"))
}

fn json(row: &str) -> String {
    let pairs = COLUMNS.split(',').zip(row.split(',')).map(|(key, cell)| format!("{key:?}: {cell:?}"));
    format!("{{{}}}", Vec::from_iter(pairs).join(", "))
}

pub fn measure(workshop: &Workshop) -> String {
    let (rows, positions) = (workshop.scaled(ROWS), inputs::positions::puzzles(workshop));
    let puzzles = inputs::Corpus::new("CSV", positions.items.iter().filter_map(|fen| puzzle(fen)));
    let fens = puzzles.respelt("FENs", |row| row.split(',').nth(1).unwrap().to_owned());
    let file = |corpus: inputs::Corpus| corpus.file(workshop, rows);
    let with_header =
        |corpus: &inputs::Corpus| workshop.file(corpus.name, || format!("{COLUMNS}\n{}", corpus.text(rows)));
    let (bare, csv) = (fens.file(workshop, rows), with_header(&puzzles));
    let quoted = with_header(&puzzles.respelt("quoted", |row| format!("\"{}\"", row.replace(',', "\",\""))));
    let packed = |tool: &str| workshop.file(tool, || output(Command::new(tool).arg("-c").arg(&csv)));
    let scan = |options: &str, input: &Path| workshop.matelane(&format!("scan --threads 1 {options}"), input);
    let same = |input: &Path| scan(MATES.options, input);

    let (peer, mut race) = (heat(workshop, &MATES, &fens).0, Race::new("Files"));
    race.add(&format!("{peer}, on bare FENs"), workshop.peer(&format!("{peer} {}", MATES.peer), &bare));
    race.add("Bare FENs", same(&bare));
    race.add("Bare FENs, from a pipe to a pipe", same(&bare).between_pipes());
    race.add("Bare FENs, to a file", same(&bare).saved_to(workshop.path("output")));
    race.add("Bare FENs in UTF-16", same(&workshop.file("UTF-16", || utf16(&fens.text(rows)))));
    race.add(
        "Bare FENs, every space doubled",
        same(&file(fens.respelt("doubled", |fen| fen.replace(' ', "  ")))),
    );
    let invalid = file(inputs::positions::half_invalid(&fens));
    race.beside(
        "Bare FENs, half invalid, `--fields line,error`",
        scan("--fields line,error", &invalid).failing(),
    );
    race.add("Puzzle CSV", same(&csv));
    race.beside("Puzzle CSV, printed back with the answers", scan("", &csv));
    race.beside("Puzzle CSV, `--play Moves:1`", scan(&format!("{} --play Moves:1", MATES.options), &csv));
    race.beside("Puzzle CSV, `--move Moves --fields verdict`", scan("--move Moves --fields verdict", &csv));
    race.add("Puzzle CSV, every cell quoted", same(&quoted));
    race.add("Puzzle CSV in zstd", same(&packed("zstd")));
    race.add("Puzzle CSV in gzip", same(&packed("gzip")));
    let objects = puzzles.respelt("JSON", json);
    let array = workshop.file("array", || format!("[{}]", objects.text(rows).trim_end().replace('\n', ", ")));
    race.add("Puzzle JSON Lines", same(&file(objects)));
    race.add("Puzzle JSON, as one array", same(&array));

    let times = race.run(workshop).0;
    let lines = times
        .iter()
        .map(|(label, time)| vec![label.clone(), milliseconds(*time), rounded(times[0].1 / time)]);
    table(&[&format!("{} rows", grouped(rows)), "ms", "Times as fast"], lines)
}
