//! A board as a picture that needs no font of chess symbols and no other file.

use super::diagram::Diagram;
use super::piece::{Colour, Piece};
use super::square::Square;

const SQUARE: i32 = 48;
const MARGIN: i32 = 22;
const LINE: i32 = 18;

/// So many characters of a caption fit under the board.
const LINE_LENGTH: usize = 52;

/// Each of [`Piece::ALL`] in a square of 48: its parts from back to front, and the lines drawn on them.
const SHAPES: [(&[&str], &str); 6] = [
    (
        &[
            "M14 42v-2q0-2 3-3c3-3 4-7 4-11h6c0 4 1 8 4 11q3 1 3 3v2z",
            "M24 12a5.5 5.5 0 0 1 0 11 5.5 5.5 0 0 1 0-11z",
            "M19.5 22.5h9a1.7 1.7 0 0 1 0 3.5h-9a1.7 1.7 0 0 1 0-3.5z",
        ],
        "",
    ),
    (
        &["M15 37c0-6 7-8 8-14-3 2-5 1-7 3l-2 2c-3 1-6-1-5-4l6-10 3-3V6l4 3 2-3 2 4c9 2 12 13 9 27z", BASE],
        "M18.5 15.5l-.6 1M12 24.5l-.2.3M27 14c4 3 5.5 10 4.5 19",
    ),
    (
        &[
            "M16 37q4-2 4-6h8q0 4 4 6z",
            "M24 10c6 5 12 13 5 20H19c-7-7-1-15 5-20z",
            "M24 5.5a2.4 2.4 0 0 1 0 4.8 2.4 2.4 0 0 1 0-4.8z",
            "M18 29h12a1.5 1.5 0 0 1 0 3H18a1.5 1.5 0 0 1 0-3z",
            BASE,
        ],
        "M27 17l-4 6",
    ),
    (
        &["M14 37l2.5-4 1-13-4.5-3V9h5v3.5h3.5V9h5v3.5H30V9h5v8l-4.5 3 1 13 2.5 4z", BASE],
        "M19.5 20h9M18.5 33h11",
    ),
    (
        &[
            "M15 37c0-7-4-12-7-21l8 8 0-13 5.5 11L24 9l2.5 13L32 11l0 13 8-8c-3 9-7 14-7 21z",
            "M7.5 12a2 2 0 0 1 0 4 2 2 0 0 1 0-4zM15.5 7.5a2 2 0 0 1 0 4 2 2 0 0 1 0-4zM24 5.5a2 2 0 0 1 0 4 2 2 0 0 1 0-4zM32.5 7.5a2 2 0 0 1 0 4 2 2 0 0 1 0-4zM40.5 12a2 2 0 0 1 0 4 2 2 0 0 1 0-4z",
            BASE,
        ],
        "M16.5 32q7.5-2 15 0",
    ),
    (
        &[
            "M22.3 20v-8H18.5V8.5h3.8V5h3.4v3.5h3.8V12h-3.8v8z",
            "M15 37c0-6-6-7-6-13 0-7 10-9 15-3 5-6 15-4 15 3 0 6-6 7-6 13z",
            BASE,
        ],
        "M24 23v8M16.5 32q7.5-2 15 0",
    ),
];

const BASE: &str = "M11 42v-2a3 3 0 0 1 3-3h20a3 3 0 0 1 3 3v2z";

impl Diagram {
    /// The board with its arrows, and the lines of a `caption` below it.
    pub fn svg(&self, caption: &[String]) -> String {
        let lines: Vec<_> = caption.iter().flat_map(|line| wrapped(line)).collect();
        let (side, board) = (8 * SQUARE + 2 * MARGIN, 8 * SQUARE);
        let height = side + LINE * lines.len() as i32 + if lines.is_empty() { 0 } else { LINE / 2 };
        let mut parts = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{height}" viewBox="0 0 {side} {height}" font-family="sans-serif" font-size="13" stroke-linejoin="round" stroke-linecap="round">"#
            ),
            format!(r##"<rect width="{side}" height="{height}" fill="#faf8f4"/>"##),
        ];
        for square in (0..64).map(|number| Square::first(1 << number)) {
            let ((x, y), is_dark) = (self.corner(square), (square.file() + square.rank()).is_multiple_of(2));
            let fill = if is_dark { "#b48a62" } else { "#eedbb8" };
            parts
                .push(format!(r#"<rect x="{x}" y="{y}" width="{SQUARE}" height="{SQUARE}" fill="{fill}"/>"#));
        }
        for square in (0..8).map(|line| Square::new(line, line)) {
            let ((x, y), [file, rank]) = (self.corner(square), square.name().map(char::from));
            for (x, y, name) in
                [(x + SQUARE / 2, MARGIN + board + 15, file), (MARGIN / 2, y + SQUARE / 2 + 5, rank)]
            {
                parts.push(format!(
                    r##"<text x="{x}" y="{y}" text-anchor="middle" fill="#666">{name}</text>"##
                ));
            }
        }
        let pieces = self.pieces.iter();
        parts.extend(
            pieces.filter_map(|&(square, letter)| {
                Some(figure(self.corner(square), Piece::from_letter(letter)?))
            }),
        );
        parts.extend(self.arrows.iter().map(|&(from, to)| arrow(self.corner(from), self.corner(to))));
        for (line, row) in lines.iter().zip(1..) {
            let text = line.replace('&', "&amp;").replace('<', "&lt;");
            parts.push(format!(
                r##"<text x="{MARGIN}" y="{}" fill="#222">{text}</text>"##,
                side + row * LINE - 4
            ));
        }
        parts.join("\n") + "\n</svg>\n"
    }

    /// The top left corner of a square.
    fn corner(&self, square: Square) -> (i32, i32) {
        let (column, row) = if self.flipped {
            (7 - square.file(), square.rank())
        } else {
            (square.file(), 7 - square.rank())
        };
        (MARGIN + SQUARE * i32::from(column), MARGIN + SQUARE * i32::from(row))
    }
}

/// A piece on the square with this corner.
fn figure((x, y): (i32, i32), (colour, piece): (Colour, Piece)) -> String {
    let (parts, lines) = SHAPES[piece as usize];
    let (fill, ink) = if colour == Colour::White { ("#fff", "#1c1c1c") } else { ("#383838", "#d8d8d8") };
    let parts = String::from_iter(parts.iter().map(|part| format!(r#"<path d="{part}"/>"#)));
    format!(
        r##"<g transform="translate({x} {y})" fill="{fill}" stroke="#1c1c1c" stroke-width="1.5">{parts}<path d="{lines}" fill="none" stroke="{ink}"/></g>"##
    )
}

/// An arrow between the middles of two squares, given by their corners.
fn arrow(from: (i32, i32), to: (i32, i32)) -> String {
    // It is drawn along the x axis and turned by a matrix, since an angle would need the maths library.
    let (across, down) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
    let length = (across * across + down * down).sqrt().max(1.0);
    let (cos, sin, x, y, neck) =
        (across / length, down / length, from.0 + SQUARE / 2, from.1 + SQUARE / 2, length - 20.0);
    format!(
        r##"<path class="arrow" transform="matrix({cos:.4} {sin:.4} {:.4} {cos:.4} {x} {y})" d="M14-4H{neck:.1}v-8l20 12-20 12v-8H14z" fill="#15803d" opacity="0.8"/>"##,
        -sin
    )
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive(' ') {
        if lines[lines.len() - 1].len() + word.len() > LINE_LENGTH {
            lines.push(String::new());
        }
        lines.last_mut().into_iter().for_each(|line| line.push_str(word));
    }
    lines
}
