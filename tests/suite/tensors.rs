//! Vocabularies and tensors. The Python tests compare many more with python-chess.

use std::sync::Arc;

use matelane::Backend;
use matelane::fields::{Encoding, Engine, Plan, Query, QueryError, RunError, Setting, Values, Vocabulary};
use sha2::{Digest, Sha256};

use crate::fields::query;

fn tensor(field: &str, encoding: &Encoding, backend: Backend, fen: &str) -> Result<Vec<u8>, RunError> {
    let plan = Plan::new(&Query { encoding: Some(encoding.clone()), backend, ..query(field) }).unwrap();
    match Engine::new(plan).run(&[fen].into_iter().collect())?.columns.remove(0).values {
        Values::Tensors(tensors) => Ok(tensors.into_bytes()),
        other => panic!("{other:?} is no tensor"),
    }
}

#[test]
fn the_named_vocabularies_are_those_of_their_models() {
    for (name, size, digest) in [("searchless", 1968, "467a89204a9f8554"), ("lc0", 1858, "c4c47aca96e21399")]
    {
        let encoding: Encoding = name.parse().unwrap();
        let moves: Vec<_> = encoding.vocabulary.moves().iter().flatten().map(ToString::to_string).collect();
        assert_eq!(moves.len(), size);
        assert!(format!("{:x}", Sha256::digest(moves.join(" "))).starts_with(digest), "{name}");
    }
}

#[test]
fn leela_sees_black_from_its_side_castles_onto_the_rook_and_has_no_knight_promotion() {
    let encoding: Encoding = "lc0".parse().unwrap();
    for backend in Backend::available() {
        let mask = tensor("legal_mask", &encoding, backend, "4k2r/7p/7P/8/8/8/p7/4K3 b k -").unwrap();
        let marked = encoding.vocabulary.moves().iter().flatten().zip(mask).filter(|pair| pair.1 == 1);
        let moves: Vec<_> = marked.map(|pair| pair.0.to_string()).collect();
        assert_eq!(moves.join(" "), "e1d1 e1f1 e1h1 e1d2 e1e2 e1f2 h1f1 h1g1 a7a8 a7a8q a7a8r a7a8b");
    }
}

#[test]
fn a_legal_move_that_has_no_index_ends_the_run() {
    let moves = ["a1a2", "a1b1"].map(|uci| uci.parse().ok()).into();
    let encoding = Encoding { vocabulary: Arc::new(Vocabulary::new(moves).unwrap()), flip: false };
    assert_eq!(
        tensor("legal_mask", &encoding, Backend::default(), "7k/8/8/8/8/8/8/K7 w"),
        Err(RunError::NoIndex { row: 0, lacking: "a1b2".parse().unwrap() })
    );
}

#[test]
fn a_tensor_needs_an_encoding_and_cannot_be_tested() {
    let needs = QueryError::Needs { name: "planes".into(), setting: Setting::Encoding };
    assert_eq!(Plan::new(&Query { encoding: None, ..query("planes") }).unwrap_err(), needs);
    for test in ["squares=1", "status=@planes"] {
        let tested = Plan::new(&Query { tests: vec![test.parse().unwrap()], ..query("status") });
        assert!(tested.unwrap_err().to_string().ends_with("cannot compare a tensor"));
    }
}
