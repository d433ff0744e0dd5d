//! Tests, kinds and duplicates, and queries that are wrong.

use super::*;

fn selected(tests: &[&str], only: &[&str], drop: &[&str], fens: &[&str]) -> String {
    let kinds = |names: &[&str]| names.iter().map(|name| name.parse::<Kind>().unwrap()).collect();
    let tests = tests.iter().map(|test| test.parse().unwrap()).collect();
    answers_to(&Query { tests, only: kinds(only), drop: kinds(drop), ..query("game") }, fens).join(" ")
}

#[test]
fn numbers_compare_as_numbers_and_unequal_is_the_opposite_of_equal() {
    let fens = [
        "k7/8/8/8/8/8/8/K7 w - - 0 1 9",
        "k7/8/8/8/8/8/8/K6R w - - 0 1 10.0",
        "k7/8/8/8/8/8/8/K7 w - - 0 1 ten",
        "8/8",
    ];
    for (test, rows) in [
        ("rest<10", "1"),
        ("rest >= 1e1", "2"),
        ("rest=10", "2"),
        ("rest!=10", "1 3 4"),
        ("rest>a", "3"),
        ("rest<z", "3"),
        ("rest=", "4"),
        ("rest~0.", "2"),
        ("rest=='ten'", "3"),
        ("pieces<@legal_moves", "1 2 3"),
        ("legal_moves!=3", "2 4"),
        ("legal_uci~h1h8", "2"),
        ("status=Invalid", "4"),
        ("is_insufficient_material=true", "1 3"),
    ] {
        assert_eq!(selected(&[test], &[], &[], &fens), rows, "{test}");
    }
}

#[test]
fn a_duplicate_repeats_the_epd_of_a_row_that_passed_the_tests() {
    let fens = [
        "4k3/8/8/3p4/8/8/8/4K2R w K - 0 1 skip",
        "4k3/8/8/3p4/8/8/8/4K2R w K d6 5 9",
        "4k3/8/8/3p4/8/8/8/4K2R w HA -",
        "4k3/8/8/3p4/8/8/8/4K2R w - -",
        "4k3/8/8/3p4/8/8/8/4K2R b - -",
        "4k2r/8/8/8/3P4/8/8/4K3 b - -",
        "8/8",
        "8/8",
    ];
    assert_eq!(selected(&[], &["duplicate"], &[], &fens), "2 3");
    assert_eq!(selected(&["is_duplicate=true", "rest!=skip"], &[], &[], &fens), "3");
    assert_eq!(selected(&["rest!=skip"], &["normal"], &["duplicate"], &fens), "2 4 5 6");
}

#[test]
fn a_test_spares_the_rows_that_it_drops_a_costly_field() {
    let crew = Arc::new(Crew::default());
    let tests = ["perft>0", "pieces<4"].map(|test| test.parse().unwrap()).into();
    let plan = Plan::new(&Query { perft: Some(3), tests, ..query("perft") }).unwrap();
    let results = Engine::with_crew(plan, Arc::clone(&crew))
        .run(&[KIWIPETE, "k7/8/8/8/8/8/8/K7 w"].into_iter().collect());
    assert_eq!(results.unwrap().columns[0].text(0), "54");
    // Kiwipete alone has 48 children.
    assert!((3..48).contains(&crew.searched()));
}

#[test]
fn a_wrong_query_says_what_is_wrong() {
    let error = |query: Query| Plan::new(&query).unwrap_err();
    assert_eq!(error(query("peices")).to_string(), "there is no field \"peices\"; did you mean pieces?");
    assert_eq!(
        "quite".parse::<Kind>().unwrap_err().to_string(),
        "there is no kind \"quite\"; did you mean quiet?"
    );
    for (field, setting) in
        [("mate_line", Setting::Mate), ("perft", Setting::Perft), ("verdict", Setting::Move)]
    {
        assert_eq!(error(query(field)), QueryError::Needs { name: field.to_owned(), setting });
    }
    assert!(matches!(
        error(Query { mate: Some(21), ..query("status") }),
        QueryError::OutOfRange { most: 20, .. }
    ));
    assert_eq!(error(Query { games: true, ..query("is_duplicate") }), QueryError::DuplicateGames);
    for test in [
        "pieces",
        ">3",
        "pieces=>3",
        "pieces>",
        "pieces!3",
        "pieces>many",
        "status=mate",
        "pieces>3 and pieces<9",
    ] {
        let planned =
            test.parse().and_then(|test| Plan::new(&Query { tests: vec![test], ..query("status") }));
        assert!(matches!(planned, Err(QueryError::Test { .. })), "{test}");
    }
}
