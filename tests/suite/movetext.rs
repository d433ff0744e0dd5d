//! Moves in every spelling, replayed on every backend and by a single `Position`.

use cozy_chess::util::{display_san_move, display_uci_move};
use cozy_chess::{Board, Move, Piece};
use fastrand::Rng;
use matelane::fields::Query;
use matelane::position::{Analyser, Batch, MoveError, Position, PositionError, Rules};

use crate::fields::{answers, query};
use crate::games;
use crate::positions::played_fen;

/// One of the ways to write a move.
pub fn spelling(random: &mut Rng, board: &Board, played: Move, chess960: bool) -> String {
    let san = display_san_move(board, played).to_string();
    let piece = board.piece_on(played.from).unwrap();
    let letter = if piece == Piece::Pawn { String::new() } else { piece.to_string().to_uppercase() };
    let uci = if chess960 || random.bool() {
        played.to_string()
    } else {
        display_uci_move(board, played).to_string()
    };
    let word = match random.u8(..9) {
        0 => uci,
        1 if !uci.starts_with('b') => uci.to_uppercase(),
        _ if san.starts_with('O') => {
            san.replace('O', ["O", "0", "o"][random.usize(..3)]).replace('-', ["-", "–"][random.usize(..2)])
        }
        2 => format!("{letter}{}-{}", &uci[..2], uci[2..4].to_owned() + &uci[4..].to_uppercase()),
        3 => san.replace(['x', '+', '#', '='], ""),
        4 if !san.starts_with('B') => san.to_lowercase(),
        5 => "KQRBN"
            .chars()
            .zip("♔♛♖♝♘".chars())
            .fold(san, |san, (letter, figurine)| san.replace(letter, &figurine.to_string())),
        6 if piece == Piece::Pawn && san.contains('x') && board.piece_on(played.to).is_none() => {
            san + [" e.p.", "e.p."][random.usize(..2)]
        }
        _ => san,
    };
    word + ["", "", "", "", "!", "?!"][random.usize(..6)]
}

/// A game's moves with all that may stand between them. Half are orderly, for the fast reader.
pub fn movetext(random: &mut Rng, game: &[(Board, Option<Move>)], chess960: bool) -> String {
    const BETWEEN: [&str; 12] = [
        " ",
        " ",
        "\r\n",
        " { [%clk 0:01:00] } ",
        " $14 ",
        " {e4 (\n\n[x] 1-0} ",
        "{}",
        "$1 +- ",
        " (1... c5 (2. c3 {:)} d5) -- ) ",
        " ; e4 {\n",
        "\n% e4 (\n",
        " {a {b} } ",
    ];
    let (orderly, mut text) = (random.bool(), String::new());
    for (ply, (board, played)) in game[..game.len() - 1].iter().enumerate() {
        let (number, dots) = (ply / 2 + 1, if ply % 2 == 0 { "." } else { "..." });
        text +=
            &[format!("{number}{dots} "), format!("{number}{dots}"), format!("{number}. .. "), String::new()]
                [random.usize(..4)];
        text += &if orderly {
            display_san_move(board, played.unwrap()).to_string()
        } else {
            spelling(random, board, played.unwrap(), chess960)
        };
        text += BETWEEN[random.usize(..if orderly { 6 } else { BETWEEN.len() })];
    }
    text + ["1-0", "0-1", "1/2-1/2", "½–½", "0.5-0.5", "*", ""][random.usize(..7)]
}

#[test]
fn random_games_in_every_spelling_read_back() {
    for (chess960, rules) in [(false, Rules::Auto), (true, Rules::Chess960)] {
        let (mut random, mut batch, mut plies, mut ends) =
            (Rng::with_seed(9), Batch::default(), Vec::new(), Vec::new());
        for number in 1..=200 {
            let mut game = games::playout(&mut random, chess960);
            game.truncate(random.usize(1..200));
            batch.push_with_moves(games::fen(&game[0].0, chess960), movetext(&mut random, &game, chess960));
            for (ply, (board, played)) in game.iter().enumerate() {
                let san = played
                    .filter(|_| ply + 1 < game.len())
                    .map(|played| display_san_move(board, played).to_string());
                plies.push(format!(
                    "{number},{ply},{},{}",
                    played_fen(board, chess960),
                    san.unwrap_or_default()
                ));
            }
            ends.push(format!("{},{}", game.len() - 1, played_fen(&game[game.len() - 1].0, chess960)));
        }
        let found = answers(&Query { rules, each_ply: true, ..query("game,ply,fen,move_san") }, &batch);
        found.iter().zip(&plies).for_each(|(found, wanted)| assert_eq!(found, wanted));
        assert_eq!(found.len(), plies.len());
        assert_eq!(answers(&Query { rules, ..query("ply,played_fen") }, &batch), ends);
    }
}

#[test]
fn a_position_lists_reads_plays_and_prints_as_cozy_chess_does() {
    let mut random = Rng::with_seed(10);
    for chess960 in [false, true].repeat(15) {
        let game = games::playout(&mut random, chess960);
        let mut position: Position = games::fen(&game[0].0, chess960).parse().unwrap();
        for (board, played) in &game {
            assert_eq!(position.to_string(), played_fen(board, chess960));
            assert_eq!(position.to_string().parse(), Ok(position));
            let mut wanted: Vec<_> = games::legal_moves(board)
                .into_iter()
                .map(|each| display_san_move(board, each).to_string())
                .collect();
            let mut listed: Vec<_> =
                position.legal_moves().into_iter().map(|each| position.san(each).unwrap()).collect();
            wanted.sort();
            listed.sort();
            assert_eq!(listed, wanted);
            let Some(played) = *played else { break };
            position = position
                .play(position.parse_move(spelling(&mut random, board, played, chess960)).unwrap())
                .unwrap();
        }
    }
}

#[test]
fn a_word_is_played_only_if_exactly_one_legal_move_fits() {
    use MoveError::{Ambiguous, Illegal, Unreadable};
    // The knight on e2 is pinned.
    let position: Position = "4r1k1/P7/8/8/8/2n5/1P1BN3/R3K1N1 w Q -".parse().unwrap();
    for (word, expected) in [
        ("bxc3", Ok("b2c3")),
        ("Bxc3", Ok("d2c3")),
        ("BXC3", Err(Ambiguous)),
        ("be3", Ok("d2e3")),
        ("b2e3", Err(Illegal)),
        ("B2E3", Ok("d2e3")),
        ("Nxc3", Err(Illegal)),
        ("Nf3", Ok("g1f3")),
        ("a8", Err(Ambiguous)),
        ("a7a8", Err(Ambiguous)),
        ("a8n", Ok("a7a8n")),
        ("a8=K", Err(Unreadable)),
        ("b3=Q", Err(Illegal)),
        ("c3", Err(Illegal)),
        ("O-O-O", Err(Illegal)),
        ("O-O", Err(Illegal)),
        ("Z0", Ok("0000")),
        ("12... Kf2.", Ok("e1f2")),
        ("I play Kf2", Err(Unreadable)),
        ("", Err(Unreadable)),
    ] {
        assert_eq!(
            position.parse_move(word).map(|played| played.to_string()),
            expected.map(str::to_owned),
            "{word}"
        );
    }
}

#[test]
fn a_bad_move_ends_its_game_and_spares_the_others() {
    let mut batch = Batch::default();
    for moves in [
        "e4 e5 Ke3 Nc6 Nf3",
        "e4 f6 Qh5+ --",
        "e4 {cut",
        "d4 (e4",
        "Nf3 d5 d4 a6 Nd2 e5",
        "e4 Sf6 d4",
        "-- e5",
    ] {
        batch.push_with_moves("startpos", moves);
    }
    let errors = [
        "1,move 3 is illegal: Ke3",
        "2,move 4 is illegal: --",
        "3,a comment or variation after ply 1 is never closed",
        "4,a comment or variation after ply 1 is never closed",
        "5,move 5 is ambiguous: Nd2",
        "6,move 2 cannot be read as SAN or UCI: Sf6",
        "7,",
    ];
    assert_eq!(answers(&query("game,error"), &batch), errors);
    let plies = answers(&Query { each_ply: true, ..query("game,ply,move,verdict") }, &batch);
    assert_eq!(plies[..5], ["1,0,e2e4,legal", "1,1,e7e5,legal", "1,2,,illegal", "1,,,", "2,0,e2e4,legal"]);
    assert_eq!(
        plies[plies.len() - 5..],
        ["6,1,,unreadable", "6,,,", "7,0,0000,legal", "7,1,e7e5,legal", "7,2,,"]
    );
}

#[test]
fn a_clock_belongs_to_the_move_before_it_and_to_no_variation() {
    let mut batch = Batch::default();
    batch.push_with_moves(
        "startpos",
        "{[%clk 9:00:00]} e4 (d4 {[%clk 0:00:01]}) {[%eval -0.3]} {[%clk 1:02:03.4]} e5 Nf3 {[%clk 0:00:07]}",
    );
    assert_eq!(
        answers(&Query { each_ply: true, ..query("clock,eval") }, &batch),
        [",", "3723.4,-0.3", ",", "7,"]
    );
    batch.set_plies(Some(2));
    assert_eq!(answers(&query("ply,clock"), &batch), ["2,"]);
}

#[test]
fn a_clock_is_read_whole_or_not_at_all() {
    for (comment, expected) in [
        ("{ [%eval #3] [%clk 0:01:00] }", "60,#3"),
        ("{[%clk 0000000000000001:00]}", "60,"),
        ("{[%clk 1.50000000000000000000000001]}", "1.5,"),
        ("{[%clk 9:::::::::.9999]}", ","),
        ("{[%clk 99999999999999999999]}", ","),
        ("{[%clkx 1] [%clk 2]}", "2,"),
        ("{[%clk  0:00:05 ] [%eval 0.1 ]}", "5,0.1"),
        ("{[%clk ] [%eval]}", ","),
        ("{[%clk 1} {]}", ","),
        ("; [%clk 1]", "1,"),
        ("({[%clk 1]})", ","),
    ] {
        // The comment falls on each byte of a block, and after the last ones it is too long for the fast reader.
        for padding in 0..80 {
            let mut batch = Batch::default();
            batch.push_with_moves("startpos", format!("{:padding$}e4 {comment}{:padding$}", "", ""));
            assert_eq!(answers(&query("clock,eval"), &batch), [expected], "{comment}");
        }
    }
}

#[test]
fn variations_nest_to_any_depth_and_only_each_ply_limits_a_games_length() {
    let mut batch = Batch::default();
    batch.push_with_moves("startpos", format!("e4 {}{} e5", "(".repeat(500_000), ")".repeat(500_000)));
    batch.push_with_moves("startpos", "Nf3 Nf6 Ng1 Ng8 ".repeat(25_001));
    let mut analyser = Analyser::default();
    let answers = analyser.analyse(&batch);
    assert_eq!([answers.row_and_ply(0), answers.row_and_ply(1)], [(0, 2), (1, 100_004)]);
    assert_eq!(analyser.analyse_each_ply(&batch).errors(), [(3, PositionError::ManyMoves(20_000))]);
}
