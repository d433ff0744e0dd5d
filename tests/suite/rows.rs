//! The fast readers of JSON and of quoted cells, on rows that are nearly alike.

use fastrand::Rng;
use matelane::Backend;
use matelane::fields::Query;
use matelane::io::Input;
use matelane::scan::{Job, Quotes, Report, Run};
use serde_json::{Value, json};

const FEN: &str = "k7/8/8/8/8/8/8/K7 w - -";

/// Each row's status and its column `x`, which all backends must agree on.
fn read(text: &str) -> Vec<Value> {
    let outputs = Vec::from_iter(Backend::available().map(|backend| {
        let query = Query { fields: vec!["status".into(), "x".into()], backend, ..Query::default() };
        let job = Job { query, report: Report::JsonLines, quotes: Quotes::Csv, ..Job::default() };
        let mut output = Vec::new();
        Run::new(&job, &mut output, &()).scan("", Input::memory(text.as_bytes())).unwrap();
        String::from_utf8(output).unwrap()
    }));
    assert!(outputs.iter().all(|output| *output == outputs[0]));
    outputs[0].lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Of any length up to a few blocks, with the `odd` characters now and then.
fn words(random: &mut Rng, odd: &str) -> String {
    let (odd, length) = (Vec::from_iter(odd.chars()), [4, 70, 200][random.usize(..3)]);
    (0..random.usize(..length))
        .map(|_| if random.usize(..40) == 0 { odd[random.usize(..odd.len())] } else { 'a' })
        .collect()
}

/// With one of these `signs` put in, or put in place of a character.
fn damaged(random: &mut Rng, row: &str, signs: &str) -> String {
    let at = random.usize(1..row.len());
    let sign =
        random.choice(signs.as_bytes()).map(|&sign| char::from(sign)).filter(|_| random.usize(..4) > 0);
    format!("{}{}{}", &row[..at], String::from_iter(sign), &row[at + random.usize(..2)..])
}

fn object(random: &mut Rng) -> String {
    let mut text = || json!(words(random, "\"\\{}[],\t"));
    let values =
        [text(), json!([text(), text()]), json!({"x": text()}), json!(120), json!(-1.5), json!(null)];
    format!("{{\"id\": {}, \"x\": {}, \"fen\": \"{FEN}\"}}", values[random.usize(..6)], values[0])
}

#[test]
fn a_json_row_is_read_as_serde_json_reads_it_whatever_the_row_before() {
    let random = &mut Rng::with_seed(1);
    let rows = Vec::from_iter((0..20_000).map(|index| match object(random) {
        row if index > 8 && random.bool() => damaged(random, &row, "\"\\{}[],:0 \t"),
        row => row,
    }));
    let found = read(&rows.join("\n"));
    assert_eq!(found.len(), rows.len());
    let mut broken = 0;
    for (row, found) in rows.iter().zip(found) {
        match serde_json::from_str::<Value>(row) {
            Ok(object) if object["fen"] == FEN && object["x"].is_string() => {
                assert_eq!(found, json!({"status": "normal", "x": object["x"]}), "{row}");
            }
            Ok(_) => {}
            Err(_) => {
                assert_eq!(found["status"], "invalid", "{row}");
                broken += 1;
            }
        }
    }
    assert!(broken > 2000);
}

#[test]
fn a_row_too_wide_to_remember_is_read_whole() {
    let row = |x| format!("{{\"fen\":\"{FEN}\",{}\"x\":{x}}}\n", "\"\":1,".repeat(999));
    let found = read(&String::from_iter((1..=3).map(row)));
    assert!(found.iter().map(|row| &row["x"]).eq(["1", "2", "3"]));
}

#[test]
fn an_array_has_the_rows_that_lines_have() {
    let random = &mut Rng::with_seed(2);
    let rows = Vec::from_iter((0..5000).map(|_| object(random)));
    assert_eq!(read(&format!("[{}]", rows.join(","))), read(&rows.join("\n")));
}

/// A byte-order mark sends a line to the reader that goes cell by cell.
#[test]
fn quotes_mean_the_same_to_both_readers_of_a_table() {
    let random = &mut Rng::with_seed(3);
    let rows = Vec::from_iter((0..20_000).map(|index| {
        let cells = [words(random, ", "), FEN.to_owned(), words(random, ", ")];
        let row = cells
            .map(|cell| if cell.contains(',') || random.bool() { format!("\"{cell}\"") } else { cell })
            .join(",");
        if index > 8 && random.bool() { damaged(random, &row, "\"\", ") } else { row }
    }));
    let [plain, marked] = ["\n", "\n\u{feff}"].map(|end| {
        let found = read(&format!("id,fen,x{end}{}", rows.join(end)));
        Vec::from_iter(found.iter().map(|row| row.to_string().replace('\u{feff}', "")))
    });
    assert!(plain.len() > 19_000 && plain.len() == marked.len());
    plain.iter().zip(marked).for_each(|(plain, marked)| assert_eq!(*plain, marked));
}
