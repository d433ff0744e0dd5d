//! Move lists, perft and forced mates.

use super::*;

fn spelt(position: &Position, moves: &[Move]) -> String {
    let [uci, san] = [false, true].map(|san| {
        moves
            .iter()
            .map(|each| if san { position.san(each) } else { each.uci.clone() })
            .collect::<Vec<_>>()
            .join(" ")
    });
    format!("{uci},{san}")
}

#[test]
fn move_lists_match_the_reference() {
    assert_placements(query("legal_uci,legal_san"), 1000, 64, |position| {
        spelt(position, &position.legal_moves())
    });
}

#[test]
fn perft_matches_the_reference() {
    for (depth, count) in [(0, 10), (1, 200), (2, 500), (3, 40)] {
        assert_placements(Query { perft: Some(depth), ..query("perft") }, count, 16, |position| {
            position.perft(depth).to_string()
        });
    }
}

/// Perft skips the moves that change no reply, which takes many positions to put to the test.
#[test]
fn two_plies_count_as_many_as_playing_every_move() {
    let mut random = Rng::with_seed(12);
    let mut fens: Vec<_> = (0..10_000).map(|_| placement(&mut random, true).fen()).collect();
    fens.extend(
        (0..60).flat_map(|_| games::playout(&mut random, true)).map(|(board, _)| games::fen(&board, true)),
    );
    let found =
        answers(&Query { perft: Some(2), rules: Rules::Chess960, ..query("perft") }, &fens.iter().collect());
    let mut analyser = Analyser::new(Options { rules: Rules::Chess960, mates: false, ..Options::default() });
    for (fen, found) in fens.iter().zip(found) {
        let position = matelane::position::Position::from_text(fen, Rules::Chess960).unwrap();
        let mut children = Batch::default();
        position.legal_moves().iter().for_each(|played| children.push_with_moves(fen, played.to_string()));
        let replies = analyser.analyse(&children).legal_moves().iter().map(|&count| u32::from(count));
        assert_eq!(found, replies.sum::<u32>().to_string(), "{fen}");
    }
}

#[test]
fn perft_gives_the_well_known_counts() {
    for (fen, depth, count) in [
        ("startpos", 5, 4_865_609),
        (KIWIPETE, 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf -", 4, 326_672),
    ] {
        assert_eq!(answers_to(&Query { perft: Some(depth), ..query("perft") }, &[fen]), [count.to_string()]);
    }
}

#[test]
fn mates_in_two_match_the_reference() {
    let query =
        Query { mate: Some(2), ..query("mate_in,mate_moves,mate_moves_san,mate_line,is_unique_mate") };
    let found = assert_placements(query, 250, 14, |position| match position.mate(2) {
        Some((length, keys)) => {
            format!(
                "{length},{},{},{}",
                spelt(position, &keys),
                position.mate_line(length).join(" "),
                keys.len() == 1
            )
        }
        None => ",,,,false".to_owned(),
    });
    assert!(found.iter().filter(|row| row.starts_with('2')).count() > 10);
}

/// The reference is too slow for so many, so this solver moves on cozy-chess's board.
#[test]
fn mates_in_three_and_four_match_a_naive_solver() {
    fn is_lost(board: &Board, moves: u8) -> bool {
        let replies = legal_moves(board);
        if replies.is_empty() {
            return !board.checkers().is_empty();
        }
        moves > 0
            && replies
                .iter()
                .all(|&reply| (1..=moves).any(|moves| keys(&after(board, reply), moves).next().is_some()))
    }
    fn keys(board: &Board, moves: u8) -> impl Iterator<Item = cozy_chess::Move> {
        legal_moves(board).into_iter().filter(move |&key| is_lost(&after(board, key), moves - 1))
    }
    fn after(board: &Board, played: cozy_chess::Move) -> Board {
        let mut after = board.clone();
        after.play_unchecked(played);
        after
    }
    for (most, count, most_pieces) in [(3, 150, 12), (4, 40, 7)] {
        let mut random = Rng::with_seed(11);
        let placements = std::iter::repeat_with(|| placement(&mut random, true))
            .filter(|position| (5..=most_pieces).contains(&pieces(position)));
        let boards: Vec<_> = placements
            .filter_map(|position| Board::from_fen(&position.fen(), true).ok())
            .take(count)
            .collect();
        let query = Query { mate: Some(most), rules: Rules::Chess960, ..query("mate_in,mate_moves") };
        let found = answers(&query, &boards.iter().map(|board| format!("{board:#}")).collect());
        for (board, found) in boards.iter().zip(&found) {
            let shortest = (1..=most).find_map(|length| {
                let keys: BTreeSet<_> = keys(board, length).map(|key| key.to_string()).collect();
                (!keys.is_empty()).then(|| format!("{length},{}", Vec::from_iter(keys).join(" ")))
            });
            assert_eq!(*found, shortest.unwrap_or(",".to_owned()), "{board:#}");
        }
        assert!(found.iter().any(|row| row.starts_with(&most.to_string())), "{most}");
    }
}

#[test]
fn rare_moves_count_for_both_sides_and_stalemate_is_no_mate() {
    let query = Query { mate: Some(2), ..query("mate_in,mate_moves_san") };
    for (fen, expected) in [
        // A queen would stalemate.
        ("8/k1P5/2K5/8/8/8/8/8 w - -", "2,c8=R"),
        ("8/8/8/8/8/8/7R/k3K2R w K -", "1,O-O#"),
        // Black can castle out of the threat only in the second.
        ("r3k3/p1p5/Q3K3/8/8/8/8/8 w - -", "2,Qa1"),
        ("r3k3/p1p5/Q3K3/8/8/8/8/8 w q -", ","),
    ] {
        assert_eq!(answers_to(&query, &[fen]), [expected], "{fen}");
    }
}

#[test]
fn a_lone_king_is_answered_at_any_depth() {
    let query = Query { mate: Some(20), ..query("status,mate_in") };
    assert_eq!(answers_to(&query, &["k7/8/2K5/8/8/8/8/8 w", "k7/8/2K5/8/8/8/8/1Q6 b"]), ["normal,"; 2]);
}

#[test]
fn a_deep_search_gives_the_same_on_any_number_of_threads_and_can_be_stopped() {
    let query = Query { mate: Some(5), perft: Some(5), ..query("mate_in,mate_moves,mate_line,perft") };
    let batch: Batch =
        ["8/8/8/8/8/2K5/7R/k7 b", "8/8/1k6/8/3K4/8/2Q5/8 w", "7k/8/5K2/8/8/8/8/6BN w"].into_iter().collect();
    let run = |crew: Crew| Engine::with_crew(Plan::new(&query).unwrap(), Arc::new(crew)).run(&batch);
    let alone = run(Crew::new(NonZeroUsize::new(1))).unwrap();
    assert!(alone.columns[0].has(1));
    assert_eq!(run(Crew::new(NonZeroUsize::new(5))), Ok(alone));

    let crew = Arc::new(Crew::default());
    let endless = Plan::new(&Query { perft: Some(20), ..self::query("perft") }).unwrap();
    std::thread::scope(|scope| {
        let search = scope
            .spawn(|| Engine::with_crew(endless, Arc::clone(&crew)).run(&[KIWIPETE].into_iter().collect()));
        while crew.searched() < 100_000 {
            std::thread::yield_now();
        }
        crew.stop();
        assert_eq!(search.join().unwrap(), Err(RunError::Stopped));
    });
}
