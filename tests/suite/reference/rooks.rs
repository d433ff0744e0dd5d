//! CHECKMATE, by playing every rook move and every reply of the king.

type Square = (i8, i8);

/// The squares that a rook reaches, up to and with a `blocker`.
fn reach(rook: Square, blocker: Square) -> impl Iterator<Item = Square> {
    [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().flat_map(move |(east, north)| {
        let next = move |&(x, y): &Square| {
            Some((x + east, y + north)).filter(|&to| (x, y) != blocker && on_board(to))
        };
        std::iter::successors(Some(rook), next).skip(1)
    })
}

fn on_board((x, y): Square) -> bool {
    (1..=8).contains(&x) && (1..=8).contains(&y)
}

/// Whether a king on `square` is attacked, having taken any rook there.
fn attacked(square: Square, [a, b]: [Square; 2]) -> bool {
    reach(a, b).chain(reach(b, a)).any(|reached| reached == square)
}

fn pieces(case: [u8; 6]) -> [Square; 3] {
    [0, 2, 4].map(|at| (case[at] as i8, case[at + 1] as i8))
}

/// The squares where a rook mates.
pub fn mating_squares(case: [u8; 6]) -> impl Iterator<Item = Square> {
    let [king, a, b] = pieces(case);
    [(a, b), (b, a)].into_iter().flat_map(move |(mover, other)| {
        reach(mover, other).filter(move |&to| {
            let around = (-1..=1).flat_map(|east| (-1..=1).map(move |north| (king.0 + east, king.1 + north)));
            to != other
                && around.filter(|&square| on_board(square)).all(|square| attacked(square, [to, other]))
        })
    })
}

pub fn mates(case: [u8; 6]) -> bool {
    mating_squares(case).next().is_some()
}

pub fn is_legal(case: [u8; 6]) -> bool {
    let [king, a, b] = pieces(case);
    [king, a, b].into_iter().all(on_board) && king != a && king != b && a != b && !attacked(king, [a, b])
}

/// In ascending order.
pub fn legal_cases() -> Vec<[u8; 6]> {
    let all = (0..1u32 << 18).map(|code| [15, 12, 9, 6, 3, 0].map(|shift| (code >> shift & 7) as u8 + 1));
    all.filter(|&case| is_legal(case)).collect()
}

/// The judge's input.
pub fn input(cases: &[[u8; 6]]) -> Vec<u8> {
    let mut text = format!("{}\n", cases.len()).into_bytes();
    text.extend(
        cases.as_flattened().chunks(2).flat_map(|pair| [b'0' + pair[0], b' ', b'0' + pair[1], b'\n']),
    );
    text
}

/// The judge's output.
pub fn output(cases: &[[u8; 6]]) -> String {
    cases.iter().map(|&case| if mates(case) { "YES\n" } else { "NO\n" }).collect()
}
