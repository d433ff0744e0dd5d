//! Games in PGN.

use std::iter::repeat_with;

use cozy_chess::util::display_san_move;
use cozy_chess::{Board, Move};
use fastrand::Rng;

use super::{Corpus, unpacked};
use crate::games;
use crate::workshop::Workshop;

const SHORT: usize = 4;
const LONG: usize = 1000;

const TAGS: &str = "[Event \"Random\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"-\"]\n\
                    [White \"White\"]\n[Black \"Black\"]\n[Result \"*\"]";

fn written(tags: &str, moves: impl Iterator<Item = String>) -> String {
    format!("{tags}\n\n{}*\n", moves.map(|text| text + " ").collect::<String>())
}

/// A move with its number, which Black's needs only after a comment.
fn numbered((ply, san): (usize, impl AsRef<str>), after_comment: bool) -> String {
    match (ply / 2 + 1, ply % 2, san.as_ref()) {
        (number, 0, san) => format!("{number}. {san}"),
        (number, _, san) if after_comment => format!("{number}... {san}"),
        (.., san) => san.to_owned(),
    }
}

fn bare(tags: &str, sans: impl Iterator<Item = impl AsRef<str>>) -> String {
    written(tags, sans.enumerate().map(|ply| numbered(ply, false)))
}

/// Every third move has a glyph, a remark and a variation, and the others an evaluation.
fn annotated(tags: &str, sans: &[&str]) -> String {
    let notes = sans.iter().enumerate().map(|(ply, san)| {
        let (played, eval) = (numbered((ply, san), true), fastrand::f32() * 4.0 - 2.0);
        if fastrand::usize(..3) > 0 {
            return format!("{played} {{ [%eval {eval:.2}] }}");
        }
        let line = sans.iter().enumerate().skip(ply + 1).take(5).map(|ply| numbered(ply, false) + " ");
        format!(
            "{played} $6 {{ Inaccuracy ({eval:.2}). {san} was best. }} ( {played} {})",
            String::from_iter(line)
        )
    });
    written(tags, notes)
}

/// A game's tags, and the moves of its main line.
fn parts(game: &str) -> (&str, Vec<&str>) {
    let (tags, movetext) = game.split_once("\n\n").expect("a blank line follows the tags");
    let words = movetext.split(['{', '}']).step_by(2).flat_map(str::split_whitespace);
    (tags, words.filter(|word| word.starts_with(char::is_alphabetic)).collect())
}

/// Captures are avoided, so that the board stays full.
fn long_game(random: &mut Rng) -> String {
    let mut board = Board::default();
    let sans = (0..LONG).map_while(|_| {
        let (moves, is_capture) = (games::legal_moves(&board), |next: &Move| board.occupied().has(next.to));
        let chosen = (0..3).filter_map(|_| random.choice(&moves).copied()).min_by_key(is_capture)?;
        let san = display_san_move(&board, chosen).to_string();
        board.play(chosen);
        Some(san)
    });
    bare(TAGS, sans)
}

fn game_with_clocks(random: &mut Rng) -> String {
    let plies = games::playout(random, false).into_iter().take(random.usize(20..120));
    let sans = plies.filter_map(|(board, next)| Some(display_san_move(&board, next?).to_string()));
    let clock = |ply| format!("{} {{ [%clk 0:04:{}] }}", numbered(ply, true), random.u8(10..60));
    written(TAGS, sans.enumerate().map(clock))
}

pub fn with_clocks(workshop: &Workshop) -> Corpus {
    let (text, mut random) = (workshop.options.games.as_deref().map(unpacked), Rng::with_seed(1));
    let games: Vec<_> = match text {
        Some(text) => {
            text.split("[Event ").skip(1).map(|game| format!("[Event {}\n", game.trim_end())).collect()
        }
        None => repeat_with(|| game_with_clocks(&mut random)).take(workshop.scaled(1000)).collect(),
    };
    Corpus::new("with clocks", games)
}

pub fn all(workshop: &Workshop) -> [Corpus; 5] {
    let (games, mut random) = (with_clocks(workshop), Rng::with_seed(1));
    let rewritten = |name, write: fn(&str, &[&str]) -> String| {
        games.respelt(name, |game| {
            let (tags, sans) = parts(game);
            write(tags, &sans)
        })
    };
    [
        rewritten("bare", |tags, sans| bare(tags, sans.iter())),
        rewritten("annotated", annotated),
        rewritten("very short", |tags, sans| bare(tags, sans.iter().take(SHORT))),
        Corpus::new("very long", repeat_with(|| long_game(&mut random)).take(workshop.scaled(200))),
        games,
    ]
}
