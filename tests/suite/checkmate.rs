//! CHECKMATE in bulk, on every backend.

use std::io::Read;
use std::num::NonZeroUsize;
use std::sync::LazyLock;

use fastrand::Rng;
use matelane::Backend;
use matelane::checkmate::{Answers, Columns, ColumnsError, Solver};
use matelane::problems::checkmate::PROBLEM;
use matelane::problems::{Fault, InputError, ReadError};
use sha2::{Digest, Sha256};

use crate::reference::rooks::{self, input, output};

pub static LEGAL: LazyLock<Vec<[u8; 6]>> = LazyLock::new(rooks::legal_cases);

/// The SHA-256 of python-chess's answers to all legal cases, in ascending order.
pub const DIGEST: &str = "dc4df29352fb44dad10cd68e7dedc241deb3b82d1b7c8a234601ab1d49ccdfc6";

pub fn digest(text: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(text))
}

fn solvers() -> impl Iterator<Item = Solver> {
    Backend::available().map(|backend| Solver { backend, threads: None })
}

fn text(answers: Answers) -> String {
    let mut text = Vec::new();
    answers.write_to(&mut text).unwrap();
    assert_eq!(answers.len(), answers.iter().count());
    String::from_utf8(text).unwrap()
}

/// About half are mates.
pub fn draw(random: &mut Rng, count: usize) -> Vec<[u8; 6]> {
    static MATES: LazyLock<Vec<[u8; 6]>> =
        LazyLock::new(|| LEGAL.iter().copied().filter(|&case| rooks::mates(case)).collect());
    (0..count)
        .map(|_| *(if random.bool() { random.choice(&*MATES) } else { random.choice(&*LEGAL) }).unwrap())
        .collect()
}

fn respaced(random: &mut Rng, clean: &[u8]) -> Vec<u8> {
    let gaps: [&[u8]; 8] = [b" ", b"\n", b"\r\n", b"\t", b"\n\n", b"  \r\n", b"\x0b\x0c", &[b' '; 70]];
    clean
        .iter()
        .flat_map(
            |byte| if byte.is_ascii_digit() { std::slice::from_ref(byte) } else { gaps[random.usize(..8)] },
        )
        .copied()
        .collect()
}

/// Delivers its text in pieces of random size.
struct Trickle<'a>(&'a [u8], Rng, usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = self.1.usize(1..=self.2).min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

/// The outcome, which must be the same through every door.
fn solve(input: &[u8]) -> Result<String, InputError> {
    let expected = PROBLEM.solve(input);
    for solver in solvers() {
        assert_eq!(solver.solve(input).map(text), expected, "{solver:?}");
        assert_eq!(
            solver.parse(input).map(|cases| text(solver.evaluate(cases.columns()).unwrap())),
            expected,
            "{solver:?}"
        );
        for most in [1, 100, 50_000] {
            let trickled =
                solver.solve_reader(Trickle(input, Rng::with_seed(0), most)).map_err(|error| match error {
                    ReadError::Input(error) => error,
                    ReadError::Io(error) => panic!("{error}"),
                });
            assert_eq!(trickled.map(text), expected, "{solver:?}, pieces up to {most}");
        }
    }
    expected
}

#[test]
fn every_backend_matches_the_reference_on_every_legal_case() {
    let expected = output(&LEGAL);
    assert_eq!(
        (LEGAL.len(), expected.matches("YES").count(), digest(&expected).as_str()),
        (150_528, 9360, DIGEST)
    );
    assert!(solve(&input(&LEGAL)).unwrap() == expected);
}

#[test]
fn every_backend_matches_the_reference_at_every_tail_length() {
    let cases = draw(&mut Rng::with_seed(1), 1100);
    for count in (0..=130).chain(1015..=1100) {
        assert_eq!(solve(&input(&cases[..count])).unwrap(), output(&cases[..count]), "{count}");
    }
}

#[test]
fn every_backend_refuses_every_illegal_case() {
    let all = (0..1u32 << 18).map(|code| [0, 3, 6, 9, 12, 15].map(|shift| (code >> shift & 7) as u8 + 1));
    for case in all.filter(|&case| !rooks::is_legal(case)) {
        let text = input(&[case]);
        for solver in solvers() {
            assert!(
                matches!(solver.solve(&text).unwrap_err().fault, Fault::SharedSquare | Fault::KingInCheck),
                "{case:?}"
            );
        }
    }
}

#[test]
fn white_space_changes_no_answer() {
    let mut random = Rng::with_seed(2);
    for count in [1, 2, 9, 70, 500, 3000] {
        let cases = draw(&mut random, count);
        let spaced = respaced(&mut random, &[b"\n", &input(&cases)[..]].concat());
        assert_eq!(solve(&spaced).unwrap(), output(&cases));
        assert_eq!(solve(spaced.trim_ascii()).unwrap(), output(&cases));
    }
}

#[test]
fn encodings_and_padded_numbers_change_no_answer() {
    let cases = draw(&mut Rng::with_seed(3), 1500);
    let clean = String::from_utf8(input(&cases)).unwrap();
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let [little, big] =
        [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| marked.encode_utf16().flat_map(bytes).collect());
    let (zeros, signs) = (clean.replace(" 3", " 03"), clean.replacen(" 7", " +7", 1));
    for form in [little, big, marked.into_bytes(), zeros.into_bytes(), signs.into_bytes()] {
        assert_eq!(solve(&form).unwrap(), output(&cases));
    }
}

#[test]
fn signs_and_zeros_are_taken_only_before_a_digit_wherever_the_word_lies() {
    let long = [15, 16, 30, 38, 39].map(|zeros| "0".repeat(zeros) + "3");
    let short =
        ["03", "+3", "+003", "0", "00", "+", "+0", "++3", "0+3", "3+", "30", "033", "303", "09", "-3", "0x3"];
    for word in short.into_iter().chain(long.iter().map(String::as_str)) {
        let legal = word.len() < 40 && word.parse() == Ok(3u8);
        for indent in 0..64 {
            let text = format!("3\n{:indent$}01 +1 8 02 7 {word}\n1 8 08 2 8 3\n+01 1 8 2 7 03\n", "");
            assert_eq!(solve(text.as_bytes()).ok().as_deref(), legal.then_some("YES\nNO\nYES\n"), "{text}");
        }
    }
    assert!(solve(b"1 1 1 8 2 7 03 +04 \n").unwrap_err().message.starts_with("found \"+04\" after"));
}

#[test]
fn each_error_gives_its_line_its_case_and_what_was_expected() {
    for (input, message) in [
        ("", "line 1: the input is empty; expected the number of cases"),
        ("two", "line 1: the number of cases is \"two\"; expected a whole number"),
        ("-1", "line 1: the number of cases is -1; counts run from 0 to 18446744073709551615"),
        ("1\n1 1\n9 2\n7 3", "line 3 (case 1): the first rook's x is 9; coordinates run from 1 to 8"),
        ("1\n1 11\n", "line 2 (case 1): the king's y is 11; coordinates run from 1 to 8"),
        (
            "1\n1 1\n8 2\n7 \x1b",
            "line 4 (case 1): the second rook's y is \"\\u{1b}\"; expected a whole number",
        ),
        (
            "1\n1 1\n8 2\n8 2\n",
            "line 4 (case 1): the second rook is on 8 2 with the first rook; each piece needs its own square",
        ),
        (
            "1\n1 1\n1 5\n8 2\n",
            "line 3 (case 1): the first rook on 1 5 attacks the king on 1 1; the king must not start in check",
        ),
        (
            "999999999999\n1 1\n8 2\n7 3",
            "line 4 (case 2): the input ends before the king's x, with 1 of its 999999999999 cases read",
        ),
        ("1\n1 1\n8 2\n7 3\n\n5\n", "line 6: found \"5\" after the last case; expected the end of the input"),
    ] {
        assert_eq!(solve(input.as_bytes()).unwrap_err().to_string(), message);
    }
}

#[test]
fn an_endless_word_is_refused() {
    assert!(Solver::default().solve_reader(std::io::repeat(b'0')).is_err());
}

#[test]
fn damaged_input_is_answered_only_if_it_is_still_legal() {
    let (mut random, mut refused) = (Rng::with_seed(4), 0);
    for round in 0..300 {
        let clean = input(&draw(&mut random, if round % 10 == 0 { 2100 } else { 20 }));
        let mut damaged = if random.bool() { respaced(&mut random, &clean) } else { clean };
        let (at, byte) =
            (random.usize(..damaged.len()), [random.u8(..), random.u8(b'0'..=b'9'), b' '][random.usize(..3)]);
        match random.u8(..4) {
            0 => damaged.truncate(at),
            1 => damaged.insert(at, byte),
            _ => damaged[at] = byte,
        }
        let words = String::from_utf8_lossy(&damaged).into_owned();
        let numbers: Option<Vec<u16>> = words.split_whitespace().map(|word| word.parse().ok()).collect();
        let cases = numbers.and_then(|numbers| {
            let (&count, rest) = numbers.split_first()?;
            let cases: Vec<_> =
                rest.as_chunks::<6>().0.iter().map(|case| case.map(|number| number.min(9) as u8)).collect();
            (rest.len() == 6 * usize::from(count) && cases.iter().all(|&case| rooks::is_legal(case)))
                .then_some(cases)
        });
        refused += usize::from(cases.is_none());
        assert_eq!(solve(&damaged).ok(), cases.map(|cases| output(&cases)));
    }
    assert!((50..280).contains(&refused));
}

#[test]
fn threads_change_no_answer_and_no_error() {
    let mut random = Rng::with_seed(5);
    let clean = input(&draw(&mut random, 540_001));
    // Any three pieces of this case make a legal case, so a thread cannot tell that it guessed wrong.
    let mut misleading = input(&vec![[1, 1, 8, 2, 7, 3]; 540_001]);
    misleading.splice(3_000_007..3_000_007, *b"    ");
    let (mut stray, mut longer) = (clean.clone(), clean.clone());
    stray[5_000_000] = b'x';
    longer[0] = b'4';
    let uneven = [&respaced(&mut random, &clean[..600_007]), &clean[600_007..]].concat();
    for form in [&clean[..], &misleading, &stray, &longer, &uneven, &clean[..clean.len() - 20]] {
        let on = |threads| Solver { threads: NonZeroUsize::new(threads), ..Solver::default() }.solve(form);
        assert!(on(2) == on(1) && on(3) == on(1));
    }
}

#[test]
fn columns_are_checked() {
    for solver in solvers() {
        let mut x = vec![8; 200];
        let (ones, twos, sevens, threes) = (vec![1; 200], vec![2; 200], vec![7; 200], vec![3; 200]);
        let evaluate = |x: &[u8]| {
            solver.evaluate(Columns {
                king: [&ones, &ones],
                first_rook: [x, &twos],
                second_rook: [&sevens, &threes],
            })
        };
        assert_eq!(evaluate(&x[1..]), Err(ColumnsError::UnequalLengths));
        for (at, value, wanted) in
            [(199, 1, Fault::KingInCheck), (70, 16, Fault::OutOfRange), (3, 0, Fault::OutOfRange)]
        {
            x[at] = value;
            assert!(
                matches!(evaluate(&x), Err(ColumnsError::Case { index, fault, .. }) if (index, fault) == (at, wanted))
            );
        }
    }
}

#[test]
fn collected_answers_are_written_alike_through_any_buffer_that_is_large_enough() {
    let cases = draw(&mut Rng::with_seed(6), 300);
    let answers: Answers = cases.iter().map(|&case| rooks::mates(case)).collect();
    assert_eq!((answers.get(299), answers.get(300)), (Some(rooks::mates(cases[299])), None));
    for size in [255, 256, 257, 700, 5000] {
        let mut text = Vec::new();
        let written = answers.write_through(&mut vec![0; size], &mut text).map(|()| text);
        assert_eq!(written.ok(), (size >= 256).then(|| output(&cases).into_bytes()));
    }
}
