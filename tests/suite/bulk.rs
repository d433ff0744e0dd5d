//! Many rows on many threads, against one engine with them all in one batch.

use std::num::NonZeroUsize;
use std::sync::Arc;

use fastrand::Rng;
use matelane::fields::{Crew, Engine, Plan, Query, Results, RunError};
use matelane::position::Rules;

use crate::fields::query;
use crate::placements::placement;

fn lines(results: Results) -> Vec<String> {
    let line = |row| results.columns.iter().map(|column| column.text(row)).collect::<Vec<_>>().join(",");
    (0..results.rows.len()).map(line).collect()
}

#[test]
fn slices_keep_their_order_their_numbers_and_their_duplicates_on_any_number_of_threads() {
    let mut random = Rng::with_seed(5);
    let distinct: Vec<_> = (0..6000).map(|_| placement(&mut random, false).fen()).collect();
    let fens: Vec<_> = (0..20_000).map(|_| &distinct[random.usize(..distinct.len())]).collect();
    let plan = Plan::new(&Query { rules: Rules::Standard, ..query("game,status,is_duplicate") }).unwrap();
    let expected = lines(Engine::new(plan.clone()).run(&fens.iter().collect()).unwrap());
    for threads in [1, 2, 5] {
        let crew = Arc::new(Crew::new(NonZeroUsize::new(threads)));
        let slices = plan.run_all(&fens[..], &crew, |_| |results: Result<_, _>| results.map(lines)).unwrap();
        assert!(slices.len() > 5 && slices.concat() == expected, "{threads} threads");
    }
}

#[test]
fn the_first_slice_to_fail_is_the_one_reported() {
    let (plan, fens) = (Plan::new(&query("status")).unwrap(), ["startpos"; 50_000]);
    let first_failure = |threads| {
        plan.run_all(&fens[..], &Arc::new(Crew::new(NonZeroUsize::new(threads))), |rows| {
            move |_: Result<Results, RunError>| if rows.end > 20_000 { Err(rows) } else { Ok(()) }
        })
    };
    assert!(first_failure(1).unwrap_err().contains(&20_000));
    assert_eq!(first_failure(4), first_failure(1));
}
