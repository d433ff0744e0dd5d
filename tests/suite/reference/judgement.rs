//! What can be said of a position by trying everything.

use super::chess::{Move, Position, Special, Square, name, squares};

/// In the order in which pieces recapture, with their values.
const PIECES: [(u8, i32); 6] = [(b'P', 1), (b'N', 3), (b'B', 3), (b'R', 5), (b'Q', 9), (b'K', 0)];

impl Position {
    fn kind(&self, square: Square) -> u8 {
        self.at(square).unwrap().to_ascii_uppercase()
    }

    fn count(&self, letter: u8) -> usize {
        self.board.as_flattened().iter().filter(|&&other| other == letter).count()
    }

    pub fn perft(&self, depth: u8) -> u64 {
        if depth == 0 { 1 } else { self.legal_moves().iter().map(|next| next.after.perft(depth - 1)).sum() }
    }

    pub fn san(&self, played: &Move) -> String {
        let (kind, from) = (self.kind(played.from), name(played.from));
        let takes =
            if self.kind(played.lands) != 0 || played.special == Special::EnPassant { "x" } else { "" };
        let is_rival = |other: &Move| {
            other.lands == played.lands && other.from != played.from && self.kind(other.from) == kind
        };
        let rivals: Vec<_> =
            self.legal_moves().into_iter().filter(is_rival).map(|other| other.from).collect();
        let origin = match kind {
            b'P' => &from[..takes.len()],
            _ if rivals.is_empty() => "",
            _ if rivals.iter().all(|rival| rival.0 != played.from.0) => &from[..1],
            _ if rivals.iter().all(|rival| rival.1 != played.from.1) => &from[1..],
            _ => &from,
        };
        let letter = if kind == b'P' { String::new() } else { char::from(kind).to_string() };
        let text = format!("{letter}{origin}{takes}{}", name(played.lands));
        let text = match played.special {
            Special::Castling => if played.lands.0 == 3 { "O-O-O" } else { "O-O" }.to_owned(),
            Special::Promotion(piece) => format!("{text}={}", char::from(piece.to_ascii_uppercase())),
            _ => text,
        };
        let checks = !played.after.checkers(!self.black_to_move).is_empty();
        text + ["", "+", "#"][usize::from(checks) + usize::from(played.after.is_checkmate())]
    }

    fn is_lost(&self, moves: u8) -> bool {
        if moves == 0 {
            return self.is_checkmate();
        }
        let replies = self.legal_moves();
        self.is_checkmate()
            || !replies.is_empty() && replies.iter().all(|reply| reply.after.mate(moves).is_some())
    }

    /// The length of the shortest mate in at `most` so many moves, and its keys.
    pub fn mate(&self, most: u8) -> Option<(u8, Vec<Move>)> {
        let keys = |length: u8| {
            self.legal_moves().into_iter().filter(|key| key.after.is_lost(length - 1)).collect::<Vec<_>>()
        };
        (1..=most).map(|length| (length, keys(length))).find(|(_, keys)| !keys.is_empty())
    }

    pub fn mate_line(&self, most: u8) -> Vec<String> {
        let Some((length, keys)) = self.mate(most) else { return Vec::new() };
        let replies = keys[0].after.legal_moves();
        let longest = replies.iter().rev().max_by_key(|reply| reply.after.mate(length - 1).unwrap().0);
        let rest = longest.map(|reply| [vec![reply.uci.clone()], reply.after.mate_line(length - 1)].concat());
        [vec![keys[0].uci.clone()], rest.unwrap_or_default()].concat()
    }

    /// What a move wins, once both sides have recaptured for as long as it pays.
    fn exchange(&self, played: &Move) -> i32 {
        let value = |letter: u8| PIECES.iter().find(|piece| piece.0 == letter).map_or(0, |piece| piece.1);
        let won = value(self.kind(played.lands))
            + match played.special {
                Special::EnPassant => 1,
                Special::Promotion(piece) => value(piece.to_ascii_uppercase()) - 1,
                _ => 0,
            };
        let after = &played.after;
        let recaptures = after.legal_moves().into_iter().filter(|reply| {
            reply.lands == played.lands && matches!(reply.special, Special::None | Special::Promotion(b'q'))
        });
        let least = recaptures.min_by_key(|&Move { from: (file, rank), .. }| {
            let order = PIECES.iter().position(|piece| piece.0 == after.kind((file, rank)));
            (order, if after.black_to_move { 7 - rank } else { rank }, file)
        });
        won - least.map_or(0, |reply| after.exchange(&reply).max(0))
    }

    pub fn capture_gain(&self) -> i32 {
        let wins_something = |tried: &Move| match tried.special {
            Special::None => self.kind(tried.lands) != 0,
            other => other != Special::Castling,
        };
        self.legal_moves()
            .into_iter()
            .filter(wins_something)
            .map(|tried| self.exchange(&tried))
            .fold(0, i32::max)
    }

    pub fn material(&self) -> String {
        let side = |letters: &str| -> String {
            letters
                .bytes()
                .map(|letter| char::from(letter).to_uppercase().to_string().repeat(self.count(letter)))
                .collect()
        };
        side("KQRBNP") + "v" + &side("kqrbnp")
    }

    pub fn is_insufficient(&self) -> bool {
        let others: Vec<_> = squares().filter(|&square| ![0, b'K'].contains(&self.kind(square))).collect();
        let bishops_on = |colour| {
            others.iter().all(|&square| self.kind(square) == b'B' && (square.0 + square.1) % 2 == colour)
        };
        bishops_on(0) || bishops_on(1) || others.len() == 1 && self.kind(others[0]) == b'N'
    }

    pub fn has_too_much_material(&self) -> bool {
        [b"PNRQB", b"pnrqb"].into_iter().any(|&[pawn, knight, rook, queen, bishop]| {
            let bishops = |colour| {
                squares().filter(|&at| self.at(at) == Some(bishop) && (at.0 + at.1) % 2 == colour).count()
            };
            let counts = [
                (self.count(knight), 2),
                (self.count(rook), 2),
                (self.count(queen), 1),
                (bishops(0), 1),
                (bishops(1), 1),
            ];
            self.count(pawn) + counts.iter().map(|(count, usual)| count.saturating_sub(*usual)).sum::<usize>()
                > 8
        })
    }

    pub fn has_impossible_check(&self) -> bool {
        let (black, checkers) = (self.black_to_move, self.checkers(self.black_to_move));
        if let Some((file, rank)) = self.en_passant {
            let (mut before, ahead) = (self.clone(), if black { 1 } else { -1 });
            before.set((file, rank - ahead), self.at((file, rank + ahead)).unwrap());
            before.set((file, rank + ahead), 0);
            let was_in_check = before.checkers(black).iter().any(|&checker| checker != (file, rank - ahead));
            return checkers.len() > 1
                || was_in_check && checkers.iter().any(|&checker| checker != (file, rank + ahead));
        }
        let king = self.king(black);
        match checkers[..] {
            [] | [_] => false,
            [first, second] => {
                let in_line =
                    (first.0 - king.0) * (second.1 - king.1) == (first.1 - king.1) * (second.0 - king.0);
                in_line || [first, second].iter().all(|&checker| b"PN".contains(&self.kind(checker)))
            }
            _ => true,
        }
    }
}
