//! Full chess on an array of letters. It answers any position, however it came about.

pub type Square = (i32, i32);

const AROUND: [Square; 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const KNIGHT: [Square; 8] = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

#[derive(Clone, Default)]
pub struct Position {
    /// FEN letters by rank and file, or 0.
    pub board: [[u8; 8]; 8],
    pub black_to_move: bool,
    /// The rooks that may castle.
    pub castling: Vec<Square>,
    pub en_passant: Option<Square>,
    pub chess960: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Special {
    None,
    EnPassant,
    Castling,
    Promotion(u8),
}

pub struct Move {
    pub uci: String,
    pub special: Special,
    pub from: Square,
    /// Where the piece ends up, or for castling, the rook.
    pub lands: Square,
    pub after: Position,
}

pub fn name((file, rank): Square) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}

pub fn squares() -> impl Iterator<Item = Square> {
    (0..64).map(|index| (index % 8, index / 8))
}

impl Position {
    /// `None` off the board.
    pub fn at(&self, (file, rank): Square) -> Option<u8> {
        self.board.get(rank as usize)?.get(file as usize).copied()
    }

    pub fn set(&mut self, (file, rank): Square, letter: u8) {
        self.board[rank as usize][file as usize] = letter;
    }

    fn owns(&self, square: Square, black: bool) -> bool {
        self.at(square).is_some_and(|letter| letter != 0 && letter.is_ascii_lowercase() == black)
    }

    pub fn king(&self, black: bool) -> Square {
        squares().find(|&square| self.at(square) == Some(if black { b'k' } else { b'K' })).unwrap()
    }

    /// The squares that the piece on `from` attacks.
    fn attacks(&self, from: Square) -> impl Iterator<Item = Square> {
        let letter = self.at(from).unwrap();
        let (steps, range): (&[Square], usize) = match letter {
            b'P' => (&[(1, 1), (-1, 1)], 1),
            b'p' => (&[(1, -1), (-1, -1)], 1),
            b'N' | b'n' => (&KNIGHT, 1),
            b'K' | b'k' => (&AROUND, 1),
            b'R' | b'r' => (&AROUND[..4], 7),
            b'B' | b'b' => (&AROUND[4..], 7),
            _ => (&AROUND, 7),
        };
        steps.iter().flat_map(move |step| {
            let next = move |&at: &Square| {
                (at == from || self.at(at) == Some(0)).then_some((at.0 + step.0, at.1 + step.1))
            };
            std::iter::successors(Some(from), next).skip(1).take(range).filter(|&to| self.at(to).is_some())
        })
    }

    /// The pieces that give check to a side's king.
    pub fn checkers(&self, black: bool) -> Vec<Square> {
        let king = self.king(black);
        squares().filter(|&from| self.owns(from, !black) && self.attacks(from).any(|to| to == king)).collect()
    }

    /// Every move of the pieces, whether or not it leaves the king in check.
    pub fn candidate_moves(&self) -> Vec<Move> {
        let (black, mut moves) = (self.black_to_move, Vec::new());
        let (ahead, second_rank, last_rank) = if black { (-1, 6, 0) } else { (1, 1, 7) };
        for from in squares().filter(|&from| self.owns(from, black)) {
            let mut targets: Vec<_> = self.attacks(from).filter(|&to| !self.owns(to, black)).collect();
            let is_pawn = self.at(from).unwrap().eq_ignore_ascii_case(&b'p');
            if is_pawn {
                targets.retain(|&to| self.owns(to, !black) || Some(to) == self.en_passant);
                let pushes =
                    (1..=1 + i32::from(from.1 == second_rank)).map(|steps| (from.0, from.1 + steps * ahead));
                targets.extend(pushes.take_while(|&to| self.at(to) == Some(0)));
            }
            for to in targets {
                let specials = match is_pawn {
                    true if to.1 == last_rank => b"qrbn".map(Special::Promotion).to_vec(),
                    true if Some(to) == self.en_passant => vec![Special::EnPassant],
                    _ => vec![Special::None],
                };
                moves.extend(specials.into_iter().map(|special| self.play(from, to, special)));
            }
        }
        moves.extend(
            self.castling
                .iter()
                .filter(|&&rook| self.owns(rook, black))
                .filter_map(|&rook| self.castle(rook)),
        );
        moves
    }

    /// Sorted by their UCI text.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = self.candidate_moves();
        moves.retain(|tried| tried.after.checkers(self.black_to_move).is_empty());
        moves.sort_by(|left, right| left.uci.cmp(&right.uci));
        moves
    }

    /// The same pieces with the other side to move, after a move that touches two `squares`.
    fn passed(&self, squares: [Square; 2]) -> Self {
        let king = self.king(self.black_to_move);
        let lasts = |rook: &Square| {
            !(squares.contains(rook) || squares[0] == king && self.owns(*rook, self.black_to_move))
        };
        let castling = self.castling.iter().copied().filter(lasts).collect();
        Self { black_to_move: !self.black_to_move, castling, en_passant: None, ..*self }
    }

    fn play(&self, from: Square, to: Square, special: Special) -> Move {
        let (mut after, mut letter, mut uci) =
            (self.passed([from, to]), self.at(from).unwrap(), name(from) + &name(to));
        if letter.eq_ignore_ascii_case(&b'p') && (from.1 - to.1).abs() == 2 {
            after.en_passant = Some((from.0, (from.1 + to.1) / 2));
        }
        match special {
            Special::EnPassant => after.set((to.0, from.1), 0),
            Special::Promotion(piece) => {
                letter = if self.black_to_move { piece } else { piece.to_ascii_uppercase() };
                uci.push(char::from(piece));
            }
            Special::None | Special::Castling => {}
        }
        after.set(from, 0);
        after.set(to, letter);
        Move { uci, special, from, lands: to, after }
    }

    fn castle(&self, rook: Square) -> Option<Move> {
        let king = self.king(self.black_to_move);
        let [king_to, rook_to] = (if rook.0 < king.0 { [2, 3] } else { [6, 5] }).map(|file| (file, king.1));
        let path =
            |from: Square, to: Square| (from.0.min(to.0)..=from.0.max(to.0)).map(move |file| (file, from.1));
        let clear = |square| square == king || square == rook || self.at(square) == Some(0);
        let safe =
            |square| self.play(king, square, Special::None).after.checkers(self.black_to_move).is_empty();
        if !path(king, king_to).chain(path(rook, rook_to)).all(clear) || !path(king, king_to).all(safe) {
            return None;
        }
        let mut after = self.passed([king, rook]);
        after.set(king, 0);
        after.set(rook, 0);
        after.set(king_to, self.at(king)?);
        after.set(rook_to, self.at(rook)?);
        let uci = name(king) + &name(if self.chess960 { rook } else { king_to });
        Some(Move { uci, special: Special::Castling, from: king, lands: rook_to, after })
    }

    pub fn is_checkmate(&self) -> bool {
        !self.checkers(self.black_to_move).is_empty() && self.legal_moves().is_empty()
    }

    /// With each empty square as `1`, which is the board's longest spelling.
    pub fn long_fen(&self) -> String {
        let letter = |&letter: &u8| char::from(if letter == 0 { b'1' } else { letter });
        let ranks: Vec<String> =
            self.board.iter().rev().map(|rank| rank.iter().map(letter).collect()).collect();
        let right = |&(file, rank): &Square| {
            let letter = if self.chess960 { b'A' + file as u8 } else { b"QK"[usize::from(file > 0)] };
            char::from(if rank == 0 { letter } else { letter.to_ascii_lowercase() })
        };
        let rights =
            if self.castling.is_empty() { "-".to_owned() } else { self.castling.iter().map(right).collect() };
        let (side, en_passant) =
            (if self.black_to_move { 'b' } else { 'w' }, self.en_passant.map_or("-".to_owned(), name));
        format!("{} {side} {rights} {en_passant} 0 1", ranks.join("/"))
    }

    pub fn fen(&self) -> String {
        (2..=8).rev().fold(self.long_fen(), |fen, run| fen.replace(&"1".repeat(run), &run.to_string()))
    }
}
