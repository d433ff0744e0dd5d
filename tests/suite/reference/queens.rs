//! Every legal input of the two queen problems, with its output.

fn on_a_line((row, column): (i32, i32), (to_row, to_column): (i32, i32)) -> bool {
    let ways =
        (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right))).filter(|&way| way != (0, 0));
    ways.into_iter().any(|(down, right)| {
        (1..8).any(|steps| (row + steps * down, column + steps * right) == (to_row, to_column))
    })
}

fn squares(size: i32) -> impl Iterator<Item = (i32, i32)> {
    (1..=size).flat_map(move |row| (1..=size).map(move |column| (row, column)))
}

pub fn queen() -> Vec<(String, String)> {
    let cases = (2..=8).flat_map(|size| squares(size).skip(1).map(move |target| (size, target)));
    let answer = |target| if on_a_line((1, 1), target) { "Yes\n" } else { "No\n" };
    cases
        .map(|(size, target)| (format!("{size} {} {}\n", target.0, target.1), answer(target).to_owned()))
        .collect()
}

pub fn queen_knight() -> Vec<(String, String)> {
    let pairs = squares(8).flat_map(|queen| squares(8).map(move |knight| (queen, knight)));
    let case = |(queen, knight): ((i32, i32), (i32, i32))| {
        let cell = |square: (i32, i32)| {
            let jump = ((square.0 - knight.0) * (square.1 - knight.1)).abs() == 2;
            let moves = ['0', 'q', 'k', 'x'][usize::from(on_a_line(queen, square)) + 2 * usize::from(jump)];
            let symbol = [(queen, 'Q'), (knight, 'K')]
                .iter()
                .find(|piece| piece.0 == square)
                .map_or(moves, |piece| piece.1);
            [symbol, if square.1 == 8 { '\n' } else { ' ' }]
        };
        (format!("{} {}\n{} {}\n", queen.0, queen.1, knight.0, knight.1), squares(8).flat_map(cell).collect())
    };
    pairs.filter(|(queen, knight)| queen != knight).map(case).collect()
}
