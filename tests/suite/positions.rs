//! The rules of chess on every backend, against cozy-chess and the naive reference.

use std::collections::BTreeMap;

use cozy_chess::util::{display_san_move, display_uci_move};
use cozy_chess::{Board, Piece};
use fastrand::Rng;
use matelane::Backend;
use matelane::fields::Query;
use matelane::position::{Analyser, Answers, Batch, Options, PositionError, Rules, Status};

use crate::fields::{answers, query};
use crate::games::{self, legal_moves};
use crate::placements::placement;
use crate::reference::chess::{Move, Position, Special, name};

/// `status,legal_moves,mate_in_1`
pub fn verdict(answers: &Answers, row: usize) -> String {
    let mates: Vec<_> = answers.mates(row).iter().map(ToString::to_string).collect();
    format!("{},{},{}", answers.statuses()[row], answers.legal_moves()[row], mates.join(" "))
}

fn expected(in_check: bool, moves: usize, mut mates: Vec<String>) -> String {
    mates.sort();
    let status =
        [["normal", "stalemate"], ["check", "checkmate"]][usize::from(in_check)][usize::from(moves == 0)];
    format!("{status},{moves},{}", mates.join(" "))
}

fn uci(board: &Board, played: cozy_chess::Move, chess960: bool) -> String {
    if chess960 { played.to_string() } else { display_uci_move(board, played).to_string() }
}

/// The verdict, and the mates in SAN.
fn by_cozy_chess(board: &Board, chess960: bool) -> (String, Vec<String>) {
    let moves = legal_moves(board);
    let mut mates: Vec<_> = (moves.iter().copied())
        .filter(|&tried| {
            let mut after = board.clone();
            after.play(tried);
            !after.checkers().is_empty() && legal_moves(&after).is_empty()
        })
        .map(|mate| (uci(board, mate, chess960), display_san_move(board, mate).to_string()))
        .collect();
    mates.sort();
    let (names, san) = mates.into_iter().unzip();
    (expected(!board.checkers().is_empty(), moves.len(), names), san)
}

/// Checks each FEN's verdict, and its mates in SAN where they are given.
fn assert_every_backend_gives(rows: &[(String, String, Option<Vec<String>>)], rules: Rules) {
    let mut batch = Batch::default();
    rows.iter().for_each(|row| batch.push(&row.0));
    for backend in Backend::available() {
        let mut analyser = Analyser::new(Options { backend, rules, ..Options::default() });
        let answers = analyser.analyse(&batch);
        for (row, (fen, wanted, san)) in rows.iter().enumerate() {
            assert_eq!(&verdict(answers, row), wanted, "{fen} on {backend}");
            if let Some(san) = san {
                assert_eq!(&answers.mates_in_san(row).collect::<Vec<_>>(), san, "{fen} on {backend}");
            }
        }
        let mut without_mates = Analyser::new(Options { backend, rules, mates: false, fens: false });
        let counts = without_mates.analyse(&batch);
        assert!(counts.statuses() == answers.statuses() && counts.legal_moves() == answers.legal_moves());
    }
}

const VARIANTS: [(bool, Rules); 2] = [(false, Rules::Standard), (true, Rules::Chess960)];

#[test]
fn every_backend_agrees_with_cozy_chess_on_playouts() {
    for (chess960, rules) in VARIANTS {
        let mut random = Rng::with_seed(1);
        let boards = (0..200).flat_map(|_| games::playout(&mut random, chess960));
        let rows: Vec<_> = boards
            .map(|(board, _)| {
                let (verdict, san) = by_cozy_chess(&board, chess960);
                (games::fen(&board, chess960), verdict, Some(san))
            })
            .collect();
        assert_every_backend_gives(&rows, rules);
        assert_every_backend_gives(&rows, Rules::Auto);
    }
}

/// The reference's verdict. Counts the rare things that the position shows.
fn by_reference(position: &Position, seen: &mut BTreeMap<String, usize>) -> String {
    let mut note = |kind: &str, holds: bool| *seen.entry(kind.to_owned()).or_default() += usize::from(holds);
    let (moves, checkers) = (position.legal_moves(), position.checkers(position.black_to_move).len());
    let candidates = position.candidate_moves();
    let has = |moves: &[Move], special| moves.iter().any(|tried| tried.special == special);
    let king = name(position.king(position.black_to_move));
    let not_the_kings = |moves: &[Move]| moves.iter().filter(|tried| !tried.uci.starts_with(&king)).count();
    note("pin", checkers == 0 && not_the_kings(&moves) < not_the_kings(&candidates));
    note("double check", checkers == 2);
    note("impossible check", checkers > 2);
    note("checkmate", checkers > 0 && moves.is_empty());
    note("stalemate", checkers == 0 && moves.is_empty());
    note("castling", has(&moves, Special::Castling));
    note("en passant out of check", checkers > 0 && has(&moves, Special::EnPassant));
    note(
        "pinned en passant",
        checkers == 0 && has(&candidates, Special::EnPassant) && !has(&moves, Special::EnPassant),
    );
    if position.chess960 {
        note(
            "castling rook as a shield",
            has(&candidates, Special::Castling) && !has(&moves, Special::Castling),
        );
    }

    let mates: Vec<_> = moves.iter().filter(|tried| tried.after.is_checkmate()).collect();
    let mate_by = |special| mates.iter().any(|mate| mate.special == special);
    note("mate by castling", mate_by(Special::Castling));
    note("mate by en passant", mate_by(Special::EnPassant));
    for piece in *b"qrbn" {
        note(&format!("mate by promotion to {}", char::from(piece)), mate_by(Special::Promotion(piece)));
    }
    note(
        "discovered mate",
        mates.iter().any(|mate| !mate.after.checkers(!position.black_to_move).contains(&mate.lands)),
    );
    let saved_by_en_passant = |tried: &Move| {
        tried.after.en_passant.is_some()
            && Position { en_passant: None, ..tried.after.clone() }.is_checkmate()
            && !tried.after.is_checkmate()
    };
    note("mate but for en passant", moves.iter().any(saved_by_en_passant));
    expected(checkers > 0, moves.len(), mates.iter().map(|mate| mate.uci.clone()).collect())
}

fn check_placements(chess960: bool, rules: Rules) {
    let (mut random, mut seen, mut rows) = (Rng::with_seed(2), BTreeMap::new(), Vec::new());
    for index in 0..40_000 {
        let position = placement(&mut random, chess960);
        let (fen, verdict) = (position.fen(), by_reference(&position, &mut seen));
        let cozy = Board::from_fen(&fen, chess960).ok().map(|board| by_cozy_chess(&board, chess960));
        *seen.entry(format!("cozy-chess takes it: {}", cozy.is_some())).or_default() += 1;
        assert!(cozy.as_ref().is_none_or(|cozy| cozy.0 == verdict), "the references differ on {fen}");
        rows.push((if index % 8 == 0 { position.long_fen() } else { fen }, verdict, cozy.map(|cozy| cozy.1)));
    }
    assert!(seen.len() == 18 + usize::from(chess960) && seen.values().all(|&count| count > 0), "{seen:#?}");
    assert_every_backend_gives(&rows, rules);
}

#[test]
fn every_backend_agrees_with_both_references_on_standard_placements() {
    check_placements(false, Rules::Standard);
}

#[test]
fn every_backend_agrees_with_both_references_on_chess960_placements() {
    check_placements(true, Rules::Chess960);
}

#[test]
fn every_pitfall_is_avoided() {
    let table = String::from_utf8(crate::data("positions/pitfalls.tsv")).unwrap();
    assert_eq!(table.lines().count(), 21);
    for line in table.lines().skip(1) {
        let [fen, rules, status, moves, mates, _] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let wanted = format!("{status},{},{mates}", if moves.is_empty() { "0" } else { moves });
        let rules = if rules == "chess960" { Rules::Chess960 } else { Rules::Standard };
        assert_every_backend_gives(&[(fen.to_owned(), wanted, None)], rules);
    }
}

#[test]
fn an_analyser_answers_batches_of_every_length_in_turn() {
    let mut random = Rng::with_seed(3);
    let positions: Vec<_> = (0..300).map(|_| placement(&mut random, false)).collect();
    let rows: Vec<_> = positions
        .iter()
        .map(|position| (position.fen(), by_reference(position, &mut BTreeMap::new())))
        .collect();
    for backend in Backend::available() {
        let (mut analyser, mut batch) =
            (Analyser::new(Options { backend, ..Options::default() }), Batch::default());
        for length in (0..300).map(|step| step * 7 % 300) {
            let rows = &rows[300 - length..];
            batch.clear();
            rows.iter().for_each(|row| batch.push(&row.0));
            let answers = analyser.analyse(&batch);
            assert_eq!(answers.statuses().len(), length);
            assert!(
                rows.iter().enumerate().all(|(row, wanted)| verdict(answers, row) == wanted.1),
                "{length} on {backend}"
            );
        }
    }
}

/// cozy-chess names the en passant square after every double step. We do where it can be taken.
pub fn played_fen(board: &Board, chess960: bool) -> String {
    let is_en_passant = |tried: &cozy_chess::Move| {
        board.piece_on(tried.from) == Some(Piece::Pawn)
            && tried.from.file() != tried.to.file()
            && !board.occupied().has(tried.to)
    };
    let mut fields: Vec<_> = games::fen(board, chess960).split(' ').map(str::to_owned).collect();
    if !legal_moves(board).iter().any(is_en_passant) {
        fields[3] = "-".to_owned();
    }
    fields.join(" ")
}

#[test]
fn played_moves_reach_the_position_that_cozy_chess_reaches() {
    for (chess960, rules) in VARIANTS {
        let (mut random, mut batch, mut ends) = (Rng::with_seed(4), Batch::default(), Vec::new());
        for game in (0..100)
            .map(|_| games::playout(&mut Rng::with_seed(random.u64(..)), chess960))
            .collect::<Vec<_>>()
        {
            for start in 0..game.len() {
                let end = (start + random.usize(..12)).min(game.len() - 1);
                let spell = |(board, played): &(Board, Option<_>)| {
                    uci(board, played.unwrap(), chess960 || random.bool())
                };
                let moves: Vec<_> = game[start..end].iter().map(spell).collect();
                batch.push_with_moves(games::fen(&game[start].0, chess960), moves.join(" "));
                ends.push((played_fen(&game[end].0, chess960), by_cozy_chess(&game[end].0, chess960).0));
            }
        }
        for backend in Backend::available() {
            let mut analyser = Analyser::new(Options { backend, rules, ..Options::default() });
            let answers = analyser.analyse(&batch);
            for (row, end) in ends.iter().enumerate() {
                assert_eq!(
                    &(answers.played_fen(&batch, row).unwrap(), verdict(answers, row)),
                    end,
                    "row {row} on {backend}"
                );
            }
        }
    }
}

#[test]
fn a_move_is_played_exactly_when_it_is_legal() {
    let (mut random, mut batch, mut errors) = (Rng::with_seed(5), Batch::default(), Vec::new());
    for _ in 0..1500 {
        let position = placement(&mut random, true);
        let (fen, moves) = (position.fen(), position.legal_moves());
        let mut tries: Vec<_> = position.candidate_moves().into_iter().map(|tried| tried.uci).collect();
        for tried in tries.clone() {
            // The same piece to any square off the first ranks, and a promotion added or left out.
            tries.push(format!("{}{}", &tried[..2], name((random.i32(0..8), random.i32(1..7)))));
            tries.push(if tried.len() == 5 { tried[..4].to_owned() } else { tried + "q" });
        }
        for tried in tries {
            batch.push_with_moves(&fen, &tried);
            errors.push(match moves.iter().filter(|known| known.uci.starts_with(&tried)).count() {
                0 => Some(PositionError::IllegalMove(1)),
                1 => None,
                _ => Some(PositionError::AmbiguousMove(1)),
            });
        }
    }
    for backend in Backend::available() {
        let mut analyser =
            Analyser::new(Options { backend, rules: Rules::Chess960, mates: false, fens: false });
        let answers = analyser.analyse(&batch);
        for (row, &error) in errors.iter().enumerate() {
            let (fen, tried) = (batch.text(row).escape_ascii(), batch.moves(row).escape_ascii());
            assert_eq!(answers.error(row), error, "{tried} in {fen} on {backend}");
        }
    }
}

fn play(fen: &str, moves: &str, rules: Rules) -> Result<String, PositionError> {
    let mut batch = Batch::default();
    batch.push_with_moves(fen, moves);
    let mut analyser = Analyser::new(Options { rules, ..Options::default() });
    let answers = analyser.analyse(&batch);
    assert_eq!(answers.errors().len(), usize::from(answers.statuses()[0] == Status::Invalid));
    answers.played_fen(&batch, 0).ok_or_else(|| answers.error(0).unwrap())
}

#[test]
fn a_move_that_cannot_be_played_is_named_by_its_number() {
    let fen = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
    assert_eq!(play(fen, "a1a2 e8e7 a2b3", Rules::Auto), Err(PositionError::IllegalMove(3)));
    assert_eq!(play(fen, "a1a2 Ke9", Rules::Auto), Err(PositionError::MoveSyntax(2)));
    assert_eq!(play(fen, "e1c1", Rules::Auto), Err(PositionError::IllegalMove(1)));
    assert_eq!(play(fen, "e8e7", Rules::Auto), Err(PositionError::IllegalMove(1)));
    assert!(matches!(
        play("R3k3/8/8/8/8/8/8/4K3 w", "a8a1", Rules::Auto),
        Err(PositionError::OpponentInCheck(_))
    ));
}

#[test]
fn chess960_castling_may_name_the_kings_destination() {
    let fen = "k7/8/8/8/8/8/8/1K5R w H - 3 9";
    assert_eq!(play(fen, "b1g1", Rules::Auto).unwrap(), "k7/8/8/8/8/8/8/5RK1 b - - 4 9");
    assert_eq!(play(fen, "b1h1", Rules::Auto), play(fen, "b1g1", Rules::Auto));
}

#[test]
fn a_right_is_written_as_a_file_once_another_rook_is_further_out() {
    assert_eq!(
        play("k7/8/8/8/8/8/7R/2K2R2 w K", "h2h1", Rules::Chess960).unwrap(),
        "k7/8/8/8/8/8/8/2K2R1R b F - 1 1"
    );
}

#[test]
fn auto_does_not_guess_where_only_chess960_can_castle() {
    let (open, blocked) = ("k7/8/8/8/8/8/8/5K1R w K - 0 1", "k7/8/8/8/8/8/8/5KNR w K - 0 1");
    assert_eq!(play(open, "", Rules::Auto), Err(PositionError::AmbiguousCastling));
    assert_eq!(play(open, "", Rules::Chess960).unwrap(), open);
    assert_eq!(play(open, "", Rules::Standard).unwrap(), open.replace(" K ", " - "));
    assert_eq!(play(blocked, "", Rules::Auto).unwrap(), blocked);
    assert_eq!(play(blocked, "h1h2", Rules::Auto).unwrap(), "k7/8/8/8/8/8/7R/5KN1 b - - 1 1");
    assert_eq!(play(blocked, "g1f3 a8a7", Rules::Auto), Err(PositionError::AmbiguousCastling));
    assert_eq!(play(blocked, "g1f3 a8a7 O-O", Rules::Auto), Err(PositionError::AmbiguousCastling));
}

#[test]
fn every_backend_runs_on_a_small_stack() {
    let rows = [("6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - -".to_owned(), "normal,20,d1d8".to_owned(), None)];
    let work = move || {
        assert_every_backend_gives(&rows, Rules::Auto);
        assert!(play(&rows[0].0, "d1d8", Rules::Auto).is_ok());
        let fields = query("legal_san,perft,mate_line,capture_gain,flaws,material,played_fen,move_san");
        let query = Query { mate: Some(3), perft: Some(3), each_ply: true, ..fields };
        assert_eq!(answers(&query, &["k7/8/2K5/8/8/8/8/1R6 w moves Kc7"].into_iter().collect()).len(), 2);
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}
