//! Pictures of a board, for people.

use std::fmt::Write;

use crate::board::piece::Piece;
use crate::board::square::Square;

/// How a picture is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// FEN letters and dots.
    Ascii,
    /// Chess symbols and dots.
    Symbols,
    /// Chess symbols on coloured squares.
    Colour,
}

/// A board to draw.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagram {
    /// Pieces by their FEN letters.
    pub pieces: Vec<(Square, u8)>,
    /// Squares to point out: bit 0 is a1, bit 7 is h1 and bit 63 is h8.
    pub marked: u64,
    /// Moves to point out in a [picture](Self::svg).
    pub arrows: Vec<(Square, Square)>,
    /// Whether the board is seen from Black's side.
    pub flipped: bool,
}

impl Diagram {
    /// The board as text, each line indented and ended.
    pub fn draw(&self, style: Style) -> String {
        let mut text = String::new();
        let (files, ranks) = (0..8)
            .map(|step| if self.flipped { (7 - step, step) } else { (step, 7 - step) })
            .unzip::<u8, u8, Vec<_>, Vec<_>>();
        for rank in ranks {
            text.push_str("  ");
            text.push(char::from(b'1' + rank));
            if style == Style::Colour {
                text.push(' ');
            }
            for &file in &files {
                self.draw_square(Square::new(file, rank), style, &mut text);
            }
            text.push_str(if style == Style::Colour { "\x1b[0m\n" } else { "\n" });
        }
        let gap = if style == Style::Colour { "  " } else { " " };
        let names = files.iter().map(|&file| format!("{gap}{}", char::from(b'a' + file)));
        text + "   " + &String::from_iter(names) + "\n"
    }

    fn draw_square(&self, square: Square, style: Style, text: &mut String) {
        let letter = self.pieces.iter().find(|piece| piece.0 == square).map(|piece| piece.1);
        let marked = self.marked & square.bit() != 0;
        let blank = if marked { '*' } else { '.' };
        match style {
            Style::Ascii => text.extend([' ', letter.map_or(blank, char::from)]),
            Style::Symbols => text.extend([' ', letter.map_or(blank, symbol)]),
            Style::Colour => {
                let dark = (square.file() + square.rank()).is_multiple_of(2);
                let paper = [[180, 137], [107, 71]][usize::from(marked)][usize::from(dark)];
                let ink = if letter.is_some_and(|letter| letter.is_ascii_uppercase()) { 231 } else { 16 };
                // Solid symbols show their ink best, so both sides use them.
                let shape = letter.map_or(' ', |letter| symbol(letter.to_ascii_lowercase()));
                write!(text, "\x1b[48;5;{paper};38;5;{ink}m {shape} ").expect("a string takes any text");
            }
        }
    }
}

fn symbol(letter: u8) -> char {
    Piece::from_letter(letter).map_or('?', |(colour, piece)| piece.symbol(colour))
}
