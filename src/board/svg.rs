//! A board as a picture that needs no font of chess symbols and no other file.

use super::diagram::Diagram;
use super::piece::{Colour, Piece};
use super::square::Square;

const SQUARE: i32 = 48;
const MARGIN: i32 = 22;
const LINE: i32 = 18;

/// So many characters of a caption fit under the board.
const LINE_LENGTH: usize = 52;

/// The outline of each of [`Piece::ALL`], in a square of 48. All stand on the same base.
const SHAPES: [&str; 6] = [
    "M17 37c3-4 4-8 4-12h-3v-3h3a6 6 0 1 1 6 0h3v3h-3c0 4 1 8 4 12z",
    "M16 37c0-6 6-8 7-14l-5 2-4 3-4-3 3-6 5-7 1-5 4 3c10 1 13 13 11 27zM19 16.5h1",
    "M17 37l3-7c-7-5-3-13 3-18a2.5 2.5 0 1 1 2 0c6 5 10 13 3 18l3 7zM20 30h8M28 17l-4 6",
    "M16 37l2-18-4-3V9h5v4h2.5V9h5v4H29V9h5v7l-4 3 2 18zM18 19h12",
    "M15 37L9 15l8 9 1-13 4 11 2-14 2 14 4-11 1 13 8-9-6 22zM14 32h20",
    "M16 37c-9-12-3-21 6-16v-7h-4v-4h4V6h4v4h4v4h-4v7c9-5 15 4 6 16zM24 23v9M14 32h20",
];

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
        for (square, (colour, piece)) in
            self.pieces.iter().filter_map(|&(square, letter)| Some((square, Piece::from_letter(letter)?)))
        {
            let ((x, y), shape) = (self.corner(square), SHAPES[piece as usize]);
            let (fill, stroke) = if colour == Colour::White { ("#fff", "#222") } else { ("#3a3a3a", "#000") };
            parts.push(format!(r#"<path transform="translate({x} {y})" d="{shape}M12 37h24v5H12z" fill="{fill}" stroke="{stroke}" stroke-width="1.5"/>"#));
        }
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
