//! The races of `scan`.

use std::process::Command;

use cozy_chess::Board;
use cozy_chess::util::display_uci_move;
use matelane::Backend;
use matelane::position::{Analyser, Batch, Options};

use crate::games;
use crate::race::{Process, Races, Ratio, Runner};
use crate::workshop::{MATELANE, Workshop, output, peer, utf16};

pub const WITH_MATES: &str = "scan: status, legal moves and mates";
pub const WITHOUT_MATES: &str = "scan: status and legal moves";
pub const USUAL_SIZE: usize = 1_000_000;

const FIELDS: &str = "--fields status,legal_moves,mate_in_1";

/// `count` lines, made of `fens` over and over.
fn repeated(fens: &[String], count: usize) -> String {
    assert!(!fens.is_empty(), "the positions lack a kind that a race needs");
    fens.iter().cycle().take(count).flat_map(|fen| [fen, "\n"]).collect()
}

/// The cells of a row like those of the Lichess puzzle database, or none if the game is over.
fn puzzle(fen: &str) -> Option<Vec<String>> {
    let mut board = Board::from_fen(fen, false).unwrap();
    let mut next_move = || {
        let chosen = fastrand::choice(games::legal_moves(&board))?;
        let name = display_uci_move(&board, chosen).to_string();
        board.play(chosen);
        Some(name)
    };
    let moves: Vec<_> = (0..2 * fastrand::usize(1..4)).map_while(|_| next_move()).collect();
    let id: String = (0..5).map(|_| fastrand::alphanumeric()).collect();
    let themes = ["advantage", "endgame", "fork", "middlegame", "sacrifice", "short"][fastrand::usize(..4)..]
        .join(" ");
    let numbers = [3000, 100, 100, 20_000].map(|most| fastrand::u32(..most).to_string());
    let url = format!("https://example.org/{id}{id}#{}", fastrand::u8(..99));
    (!moves.is_empty()).then(|| {
        [&[id, fen.to_owned(), moves.join(" ")][..], &numbers, &[themes, url, String::new()]].concat()
    })
}

const PUZZLE_COLUMNS: &str =
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";

pub fn run(workshop: &Workshop, races: &mut Races, file: Option<&str>) {
    fastrand::seed(1);
    let mut random = fastrand::Rng::with_seed(1);
    let played = std::iter::repeat_with(|| games::playout(&mut random, false)).flatten();
    let fens: Vec<_> = match file {
        Some(file) => std::fs::read_to_string(file).unwrap().lines().map(str::to_owned).collect(),
        None => played.take(100_000).map(|(board, _)| games::fen(&board, false)).collect(),
    };
    let plain = |count: usize| workshop.file(&format!("{count}.fen"), || repeated(&fens, count).into());
    let (peer, sizes) = (peer(), [1, USUAL_SIZE, 10 * USUAL_SIZE]);
    let cozy_chess =
        |job: &str, count| Process::new(&peer, job, "/dev/null").argument(&plain(count)).compared();
    let scan = |arguments: &str, input: &str| Process::new(MATELANE, &format!("scan {arguments}"), input);

    for (title, job, fields) in
        [(WITH_MATES, "mate", FIELDS), (WITHOUT_MATES, "status", "--fields status,legal_moves")]
    {
        races.table(title, Ratio::Speed, &sizes, "row", |count, field| {
            field.add("cozy-chess", cozy_chess(job, count));
            for backend in Backend::available() {
                let arguments = format!("{fields} --threads 1 --backend {backend}");
                field.add(&format!("`{backend}`, one thread"), scan(&arguments, &plain(count)).compared());
            }
            field.add("all cores", scan(fields, &plain(count)).compared());
            let (text, mut batch) = (repeated(&fens, count), Batch::default());
            let rows: Vec<_> = text.lines().map(str::to_owned).collect();
            let mut analyser = Analyser::new(Options { mates: job == "mate", ..Options::default() });
            let call = move || {
                for some in rows.chunks(2048) {
                    batch.clear();
                    some.iter().for_each(|fen| batch.push(fen));
                    assert!(analyser.analyse(&batch).errors().is_empty());
                }
            };
            field.add("library, one thread", Runner::Call(Box::new(call)));
        });
    }

    races.table(
        "scan through files and pipes, with mates, on all cores",
        Ratio::Speed,
        &sizes,
        "row",
        |count, field| {
            let scanner = scan(FIELDS, &plain(count)).compared();
            field.add("cozy-chess", cozy_chess("mate", count));
            field.add("from a pipe", scanner.clone().piped_in());
            field.add("to a file", scanner.clone().saved_to(workshop.path("output")));
            field.add("to a pipe", scanner.clone().piped_out());
            field.add("from a pipe to a pipe", scanner.piped_in().piped_out());
        },
    );
    workshop.sweep();

    let puzzles: Vec<_> = fens.iter().filter_map(|fen| puzzle(fen)).collect();
    let table = |name: &str, count, header: &str, row: &dyn Fn(&Vec<String>) -> String| {
        workshop.file(&format!("{count}.{name}"), || {
            (header.to_owned() + &repeated(&puzzles.iter().map(row).collect::<Vec<_>>(), count)).into()
        })
    };
    let csv = |count| table("csv", count, &format!("{PUZZLE_COLUMNS}\n"), &|cells| cells.join(","));
    let sizes = [USUAL_SIZE / 10, USUAL_SIZE];

    races.table(
        "scan of other layouts, with mates, on one thread",
        Ratio::Speed,
        &sizes,
        "row",
        |count, field| {
            let quoted = table("quoted", count, &format!("{PUZZLE_COLUMNS}\n"), &|cells| {
                format!("\"{}\"", cells.join("\",\""))
            });
            let pairs = |cells: &Vec<String>| {
                PUZZLE_COLUMNS
                    .split(',')
                    .zip(cells)
                    .map(|pair| format!("{:?}: {:?}", pair.0, pair.1))
                    .collect::<Vec<_>>()
            };
            let json = table("jsonl", count, "", &|cells| format!("{{{}}}", pairs(cells).join(", ")));
            field.add("cozy-chess, on bare FENs", cozy_chess("mate", count));
            for (label, arguments, input) in [
                ("bare FENs, default output", "", plain(count)),
                ("puzzle CSV", "", csv(count)),
                ("puzzle CSV, `--play Moves:1`", "--play Moves:1", csv(count)),
                ("puzzle CSV, `--play Moves`", "--play Moves", csv(count)),
                ("puzzle CSV, `--only mate-in-1`", "--only mate-in-1", csv(count)),
                ("puzzle CSV, every cell quoted", "", quoted),
                ("puzzle JSON Lines", "", json),
            ] {
                field.add(label, scan(&format!("--threads 1 {arguments}"), &input));
            }
        },
    );

    races.table("scan of archives of the puzzle CSV", Ratio::Time, &sizes, "row", |count, field| {
        let packed = |tool: &str| {
            workshop.file(&format!("{count}.{tool}"), || output(Command::new(tool).args(["-c", &csv(count)])))
        };
        field.add("`zstd -dc`", Process::new("zstd", "-dc", &packed("zstd")));
        field.add("`gzip -dc`", Process::new("gzip", "-dc", &packed("gzip")));
        field.add("plain, one thread", scan("--threads 1", &csv(count)).compared());
        field.add("zstd, all cores", scan("", &packed("zstd")).compared());
        field.add("gzip, all cores", scan("", &packed("gzip")).compared());
    });

    races.table(
        "scan of other positions and fields, on one thread",
        Ratio::Time,
        &sizes,
        "row",
        |count, field| {
            let one = |arguments: &str, input: &str| scan(&format!("--threads 1 {arguments}"), input);
            let made = |name: &str, fens: &[String]| {
                workshop.file(&format!("{count}.{name}"), || repeated(fens, count).into())
            };
            let respelt = |name: &str, spell: &dyn Fn(&String) -> String| {
                made(name, &fens.iter().map(spell).collect::<Vec<_>>())
            };
            let only = |kind: &str| {
                let rows = output(Command::new(MATELANE).args(["scan", "--only", kind, &plain(count)]));
                made(kind, &String::from_utf8(rows).unwrap().lines().map(str::to_owned).collect::<Vec<_>>())
            };
            let first_words = |fen: &String, words| fen.split(' ').take(words).collect::<Vec<_>>().join(" ");
            field.add("status, legal moves and mates", one(FIELDS, &plain(count)).compared());
            field.add("CRLF", one(FIELDS, &respelt("crlf", &|fen| format!("{fen}\r"))).compared());
            field.add(
                "EPD with operations",
                one(FIELDS, &respelt("epd", &|fen| first_words(fen, 4) + " c9 \"1-0\";")).compared(),
            );
            field.add("EPD with operations, default output", one("", &respelt("epd", &String::clone)));
            field.add("board and side alone", one(FIELDS, &respelt("short", &|fen| first_words(fen, 2))));
            field.add(
                "every space doubled",
                one(FIELDS, &respelt("doubled", &|fen| fen.replace(' ', "  "))).compared(),
            );
            field.add(
                "UTF-16",
                one(FIELDS, &workshop.file(&format!("{count}.utf16"), || utf16(&repeated(&fens, count))))
                    .compared(),
            );
            field.add("all in check", one(FIELDS, &only("check")));
            field.add("all with mates", one(FIELDS, &only("mate-in-1")));
            field.add("all with mates, in SAN", one("--fields mate_in_1_san", &only("mate-in-1")));
            let broken = |fen: &String| {
                [fen.clone(), fen.clone(), fen.replacen('k', "x", 1), fen.replacen('k', "K", 1)]
                    [fastrand::usize(..4)]
                .clone()
            };
            field.add("half invalid", one(FIELDS, &respelt("broken", &broken)).failing());
            field.add(
                "half invalid, `--fields line,error`",
                one("--fields line,error", &respelt("broken", &broken)).failing(),
            );
            for arguments in ["--summary", "--drop check", "--fields played_fen"] {
                field.add(&format!("`{arguments}`"), one(arguments, &plain(count)));
            }
        },
    );
}
