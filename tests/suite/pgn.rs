//! Untidy PGN reads back as it was written, however the work is shared out.

use fastrand::Rng;
use matelane::Backend;
use matelane::fields::Query;
use matelane::io::Input;
use matelane::scan::{Job, Run};

use crate::accounting::Trickle;
use crate::fields::query;
use crate::games;
use crate::movetext::movetext;
use crate::positions::played_fen;

/// A game, written together with what it means.
struct Written {
    /// With the blank lines and comments after it.
    text: String,
    /// Its `Site` as a cell of CSV.
    site: &'static str,
    /// Each position. An invalid game ends with `None`.
    fens: Vec<Option<String>>,
    has_result: bool,
}

/// A game that may follow one which `has_ended` with a result or not.
fn game(random: &mut Rng, has_ended: bool) -> Written {
    const SITES: [(&str, &str); 7] = [
        ("", ""),
        ("[Site \"here\"]", "here"),
        ("[Site \"a \\\"b\\\" \\\\\"]", "\"a \"\"b\"\" \\\""),
        ("[Site \"The \"Club\" {1-0\"]", "\"The \"\"Club\"\" {1-0\""),
        ("[ site  \"=1+1\" ]", "'=1+1"),
        ("[Site bare]", "bare"),
        ("[Site \"C:\\\"]\n", "C:\\"),
    ];
    const COMMENTS: [&str; 5] =
        ["", "", "{see\n[Event \"quoted\"]\n\n[%clk 0:00:01] 1-0\n}", "{\n1. d4\n}", "(\n1. d4 * )"];
    let has_tags = !has_ended || random.usize(..5) > 0;
    let chess960 = has_tags && random.usize(..4) == 0;
    let mut played = games::playout(random, chess960);
    played.truncate(random.usize(if has_tags { 1 } else { 2 }..40));
    let mut fens = Vec::from_iter(played.iter().map(|(board, _)| Some(played_fen(board, chess960))));

    let (mut text, (site_tag, site)) =
        (String::new(), SITES[random.usize(..if has_tags { SITES.len() } else { 1 })]);
    if has_tags {
        text += "[Event \"e\"]\n[Round \"r\"]\n";
        let start = format!("[FEN \"{}\"]\n[Variant \"Chess 960\"]", games::fen(&played[0].0, true));
        let mut tags = [site_tag, "[White \"w\"]", if chess960 { &start } else { "[Variant \"Standard\"]" }];
        random.shuffle(&mut tags);
        for tag in tags {
            text += tag;
            text += ["\n", "\n", "\n", " ", "\n\n", "\n% note\n"][random.usize(..6)];
        }
        text += COMMENTS[random.usize(..COMMENTS.len())];
    }
    let moves = movetext(random, &played, chess960);
    let (open, closed) = (moves.trim_end_matches(|sign| "01/2-½–.5*".contains(sign)), moves.as_str());
    let flaw = random.usize(..if has_tags && open.ends_with([' ', '\n', '}']) { 12 } else { 1 });
    match flaw {
        1..=3 => {
            text += &[open, ["Qa1a1 e4", "{cut", "(e4 {}"][flaw - 1]].concat();
            fens.push(None);
        }
        _ if has_tags => text += closed,
        // A file with no tags is known by its first number.
        _ => text += &format!("1. {}", closed.trim_start_matches(['1', '.', ' '])),
    }
    let has_result = !(1..=3).contains(&flaw)
        && closed.ends_with(['0', '1', '2', '½', '5', '*'])
        && !closed.ends_with("$1");
    text += ["\n", "\n\n", "\n\n\n", " \n; round {\n", "\n\n\u{feff}"]
        [random.usize(..if flaw == 2 { 3 } else { 5 })];
    Written { text, site, fens, has_result }
}

/// Scans with some block size, thread count, backend and kind of input.
fn scan(text: &str, random: &mut Rng, query: Query) -> String {
    let job = Job {
        query: Query { backend: random.choice(Vec::from_iter(Backend::available())).unwrap(), ..query },
        threads: random.usize(1..5).try_into().ok(),
        block_size: [random.usize(1..300), random.usize(300..3000), 1 << 17][random.usize(..3)],
        ..Job::default()
    };
    let bytes = text.as_bytes();
    let input =
        if random.bool() { Input::memory(bytes) } else { Input::stream(Trickle(bytes, random.fork())) };
    let mut output = Vec::new();
    Run::new(&job, &mut output, &()).scan("", input).unwrap_or_else(|error| panic!("{error}: {text}"));
    String::from_utf8(output).unwrap()
}

#[test]
fn random_files_read_back_at_any_block_size_and_thread_count() {
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let end = ["\n", "\r\n", "\r"][random.usize(..3)];
        let top = ["", "{\nA collection.\n}\n\n", "% exported\n"][random.usize(..3)].replace('\n', end);
        let (mut text, mut written) = (top.clone(), Vec::<Written>::new());
        let (mut lasts, mut plies) = ("game,line,Site,ply,fen\n".to_owned(), "game,ply,fen\n".to_owned());
        for number in 1..random.usize(2..25) {
            let mut game = game(&mut random, written.last().is_none_or(|last| last.has_result));
            game.text = game.text.replace("\r\n", "\n").replace('\n', end);
            let cells = |(ply, fen): (usize, &Option<String>)| {
                fen.as_ref().map_or(",".into(), |fen| format!("{ply},{fen}"))
            };
            let positions = Vec::from_iter(game.fens.iter().enumerate().map(cells));
            lasts += &format!(
                "{number},{},{},{}\n",
                text.matches(end).count() + 1,
                game.site,
                positions.last().unwrap()
            );
            plies.extend(positions.iter().map(|cells| format!("{number},{cells}\n")));
            text += &game.text;
            written.push(game);
        }
        assert_eq!(scan(&text, &mut random, query("game,line,Site,ply,fen")), lasts, "{seed}: {text}");
        let each_ply = Query { each_ply: true, ..query("game,ply,fen") };
        assert_eq!(scan(&text, &mut random, each_ply), plies, "{seed}: {text}");

        let long = Query { each_ply: true, tests: vec!["ply=20".parse().unwrap()], ..Query::default() };
        let kept = written.iter().filter(|game| game.fens.get(20).is_some_and(Option::is_some));
        assert_eq!(scan(&text, &mut random, long), kept.fold(top, |text, game| text + &game.text), "{seed}");
    }
}
