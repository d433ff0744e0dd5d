//! Every line of an untidy file is accounted for, however the work is shared out.

use std::collections::HashSet;
use std::io::Read;

use fastrand::Rng;
use matelane::Backend;
use matelane::fields::Query;
use matelane::io::Input;
use matelane::scan::{ErrorKind, Job, Listener, Note, Run, ScanError};

const POSITIONS: [(&str, &str); 3] = [
    ("k7/8/8/8/8/8/8/K7 w - - 0 1", "normal"),
    ("7k/5Q2/6K1/8/8/8/8/8 b - -", "stalemate"),
    ("k7/8/8/8/8/8/8/8 w - -", "invalid"),
];

/// A file, written together with what it means.
#[derive(Default)]
struct Untidy {
    text: String,
    end: &'static str,
    /// Each row's line, status and text.
    rows: Vec<(usize, &'static str, String)>,
    titles: usize,
    /// Whether it has stray quotes that pair up, so that the scan may stop.
    may_be_ambiguous: bool,
}

impl Untidy {
    fn new(random: &mut Rng) -> Self {
        Self { end: random.choice(["\n", "\r\n", "\r"]).unwrap(), ..Self::default() }
    }

    fn line(&mut self, text: &str) {
        self.text += &(text.replace('\n', self.end) + self.end);
    }

    fn row(&mut self, status: &'static str, text: &str) {
        let line = self.text.matches(self.end).count() + 1;
        self.rows.push((line, status, text.replace('\n', self.end) + self.end));
        self.line(text);
    }

    fn no_row(&mut self, random: &mut Rng) {
        let commented_out = format!("#{}", POSITIONS[0].0);
        let lines = ["", "  ", "# a \"comment", "#,\"open", "\u{feff}", "```", "```csv", &commented_out];
        self.line(random.choice(lines).unwrap());
    }
}

fn table(random: &mut Rng) -> Untidy {
    let mut file = Untidy::new(random);
    let delimiter = random.choice([",", "\t", ";"]).unwrap();
    let (header, has_header) = (["id", "fen", "note"].join(delimiter), random.bool());
    (file.titles, file.may_be_ambiguous) = (random.usize(..3), random.usize(..4) == 0);
    (0..file.titles).for_each(|_| file.line("My positions"));
    if has_header {
        file.line(&header);
    }
    let quoted = format!("\"a{delimiter} \"\"b\"\"\"");
    let notes = [
        "plain",
        "",
        "\"\"",
        "\"open",
        "5\" tall",
        "\"half\" way",
        "\"two\nlines\"",
        "\"a\n\n# b\"",
        &quoted,
    ];
    for id in 0..random.usize(1..60) {
        let (fen, status) = random.choice(POSITIONS).unwrap();
        let note = if file.may_be_ambiguous && random.usize(..8) == 0 {
            "5\""
        } else {
            random.choice(notes).unwrap()
        };
        // Without a header, most of the first rows must have the table's width.
        match if has_header && id > 0 || id > 8 { random.usize(..14) } else { 13 } {
            0 => file.row("invalid", &format!("{id}{delimiter}{fen}")),
            1 => file.row("invalid", &format!("{id}{delimiter}{fen}{delimiter}a{delimiter}b")),
            2 => file.row("invalid", &format!("#+{id}{delimiter}None{delimiter}x")),
            3 => file.row("invalid", &format!("junk {id}")),
            4 => file.row(status, &format!("#{id}{delimiter}\"{fen}\"{delimiter}x")),
            5 => file.no_row(random),
            6 => file.line(&delimiter.repeat(2)),
            7 if has_header => file.line(&format!("{}{header}", random.choice(["", "\u{feff}"]).unwrap())),
            8 => {
                file.text.push('\u{feff}');
                file.row(status, &format!("{id}{delimiter}{fen}{delimiter}{note}"));
            }
            _ => file.row(status, &format!("{id}{delimiter}{fen}{delimiter}{note}")),
        }
    }
    file
}

fn json_lines(random: &mut Rng) -> Untidy {
    let mut file = Untidy::new(random);
    if random.bool() {
        file.row("invalid", "\"id\":-1}");
    }
    for id in 0..random.usize(1..60) {
        let (fen, status) = random.choice(POSITIONS).unwrap();
        let note = random.choice(["a", "\\\"", "\\ud83d", "}\\n{"]).unwrap();
        let object = format!("{{\"id\":{id},\"fen\":\"{fen}\",\"note\":\"{note}\"}}");
        match if id > 0 { random.usize(..8) } else { 7 } {
            0 => file.row("invalid", &object[..object.len() - 2]),
            1 => file.row("invalid", &format!("{{\"id\":{id}}}")),
            2 => file.no_row(random),
            3 => {
                file.text.push('\u{feff}');
                file.row(status, &object);
            }
            _ => file.row(status, &object),
        }
    }
    file
}

fn json_array(random: &mut Rng) -> Untidy {
    let mut file = Untidy::new(random);
    file.text.push('[');
    for id in 0..random.usize(1..40) {
        let (fen, status) = random.choice(POSITIONS).unwrap();
        let gap = random.choice(["", file.end]).unwrap();
        let object =
            |gap| format!("{{{gap}\"id\":[{id}],{gap}\"fen\":\"{fen}\",\"note\":\"],\\\"}}\"{gap}}}");
        file.text += &format!("{}{gap}", if id > 0 { "," } else { "" });
        file.rows.push((file.text.matches(file.end).count() + 1, status, object("") + "\n"));
        file.text += &object(gap);
    }
    file.line("]");
    file
}

/// A pipe that gives a few bytes at a time.
pub struct Trickle<'a>(pub &'a [u8], pub Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = buffer.len().min(self.1.usize(1..100));
        self.0.read(&mut buffer[..most])
    }
}

#[derive(Default)]
struct Titles(std::sync::Mutex<usize>);

impl Listener for Titles {
    fn note(&self, _: &str, note: Note) {
        let Note::Title { lines, .. } = note else { panic!("{note}") };
        *self.0.lock().unwrap() += lines;
    }
}

/// Scans with some block size, thread count, backend and kind of input.
fn scan(file: &Untidy, random: &mut Rng, query: Query) -> (String, Result<(), ScanError>) {
    let mut job = Job {
        query: Query { backend: random.choice(Vec::from_iter(Backend::available())).unwrap(), ..query },
        threads: random.usize(1..5).try_into().ok(),
        ..Job::default()
    };
    if random.usize(..4) > 0 {
        job.block_size = random.usize(1..300);
    }
    let bytes = file.text.as_bytes();
    let input =
        if random.bool() { Input::memory(bytes) } else { Input::stream(Trickle(bytes, random.fork())) };
    let (mut output, titles) = (Vec::new(), Titles::default());
    let outcome = Run::new(&job, &mut output, &titles).scan("", input);
    assert_eq!(*titles.0.lock().unwrap(), file.titles, "{}", file.text);
    (String::from_utf8(output).unwrap(), outcome)
}

/// False if the scan stops at a quote, as it may.
fn is_accounted_for(file: &Untidy, random: &mut Rng) -> bool {
    let fields = ["line", "game", "status", "is_duplicate"].map(String::from).into();
    let (listed, outcome) = scan(file, random, Query { fields, ..Query::default() });
    let stop = outcome.err().map(|error| {
        assert!(
            matches!(error.kind, ErrorKind::AmbiguousQuote) && file.may_be_ambiguous,
            "{error}: {}",
            file.text
        );
        error.line.unwrap() as usize
    });
    let rows = file.rows.iter().take_while(|row| stop.is_none_or(|stop| row.0 < stop));
    let mut seen = HashSet::new();
    let expected = rows.zip(1..).map(|((line, status, _), number)| {
        format!("{line},{number},{status},{}\n", *status != "invalid" && !seen.insert(status))
    });
    assert_eq!(
        listed,
        format!("line,game,status,is_duplicate\n{}", String::from_iter(expected)),
        "{}",
        file.text
    );
    if stop.is_some() {
        return false;
    }

    let name = random.choice(["normal", "invalid"]).unwrap();
    let kinds = vec![name.parse().unwrap()];
    for (keeps, only, drop) in [(true, kinds.clone(), vec![]), (false, vec![], kinds)] {
        let (printed, outcome) = scan(file, random, Query { only, drop, ..Query::default() });
        outcome.unwrap();
        let is_kept = |row: &&(usize, &str, String)| (row.1 == name) == keeps;
        let expected = if file.text.starts_with('[') {
            file.rows.iter().filter(is_kept).map(|row| row.2.as_str()).collect()
        } else {
            let mut lines = Vec::from_iter(file.text.split_inclusive(file.end));
            for (line, _, text) in file.rows.iter().filter(|row| !is_kept(row)) {
                lines[line - 1..][..text.matches(file.end).count()].fill("");
            }
            lines.concat()
        };
        assert_eq!(printed, expected);
    }
    true
}

#[test]
fn every_line_is_accounted_for_at_any_block_size_and_thread_count() {
    let mut stopped = 0;
    for seed in 0..1200 {
        let mut random = Rng::with_seed(seed);
        let file = [table, table, json_lines, json_array][seed as usize % 4](&mut random);
        stopped += usize::from(!is_accounted_for(&file, &mut random));
    }
    assert!((1..150).contains(&stopped), "{stopped}");
}
