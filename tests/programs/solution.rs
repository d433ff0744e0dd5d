//! A contestant's CHECKMATE solution, with the mistake that its argument names.

use std::io::{BufWriter, Read, Write, stdin, stdout};

fn main() {
    let mistake = std::env::args().nth(1).unwrap_or_default();
    let mut text = String::new();
    stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    let (mut output, mut found_before) = (BufWriter::new(stdout()), false);
    for (index, case) in numbers.chunks(6).enumerate() {
        // The king is on an edge; `along` runs along it, and `across` away from it.
        let on_edge = |along: usize, across: usize| {
            let next_line = if case[across] == 1 { 2 } else { 7 };
            let safe =
                |rook: usize| (case[rook + along] - case[along]).abs() > 1 || mistake == "king-cannot-take";
            let guarded = case[2 + across] == next_line || case[4 + across] == next_line;
            [1, 8].contains(&case[across])
                && guarded
                && case[2 + along] != case[4 + along]
                && safe(2)
                && safe(4)
        };
        let corner = [1, 8].contains(&case[0]) && [1, 8].contains(&case[1]);
        let mut mate = on_edge(0, 1) || on_edge(1, 0);
        match mistake.as_str() {
            "one-edge" if corner => mate = on_edge(0, 1),
            "stalemate" if corner => mate |= (case[2] - case[0]).abs() == 1 || (case[5] - case[1]).abs() == 1,
            "silent" if case[0] == 3 && case[3] == 5 => continue,
            "stateful" => mate |= std::mem::replace(&mut found_before, mate),
            "crash" if case[..4] == [2, 2, 5, 6] => panic!("no such square"),
            "small-array" if index == 155_000 => std::process::exit(3),
            _ => {}
        }
        let answer = if mate { "YES" } else { "NO" };
        match mistake.as_str() {
            "sloppy" => write!(output, "{}{} \t", if index > 0 { "\r\n" } else { "" }, answer.to_lowercase()),
            "run-together" => write!(output, "{answer} "),
            "extra" => writeln!(output, "{answer}\n{answer}"),
            _ => writeln!(output, "{answer}"),
        }
        .unwrap();
    }
}
