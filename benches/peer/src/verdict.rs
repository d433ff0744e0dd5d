//! One position, as a careful user of cozy-chess would answer it.

use cozy_chess::*;

pub struct Verdict {
    pub in_check: bool,
    pub legal_moves: usize,
}

/// Adds the mates in one to `mates`, if that is given.
pub fn judge(fen: &str, mates: Option<&mut Vec<String>>) -> Option<Verdict> {
    let board = Board::from_fen(fen, false).ok()?;
    let mut legal_moves = 0;
    let Some(mates) = mates else {
        board.generate_moves(|moves| {
            legal_moves += moves.len();
            false
        });
        return Some(Verdict { in_check: !board.checkers().is_empty(), legal_moves });
    };

    // Only moves that might give check are played.
    let us = board.side_to_move();
    let (king, occupied) = (board.king(!us), board.occupied());
    let (straight, diagonal) = (get_rook_moves(king, occupied), get_bishop_moves(king, occupied));
    let queens = board.pieces(Piece::Queen);
    let snipers = board.colors(us)
        & (get_rook_rays(king) & (board.pieces(Piece::Rook) | queens)
            | get_bishop_rays(king) & (board.pieces(Piece::Bishop) | queens));
    let screens = snipers
        .iter()
        .map(|sniper| get_between_rays(sniper, king) & occupied)
        .filter(|between| between.len() == 1)
        .fold(BitBoard::EMPTY, |all, between| all | between);
    let en_passant = board.en_passant().map_or(BitBoard::EMPTY, |file| file.bitboard());
    board.generate_moves(|mut moves| {
        legal_moves += moves.len();
        if !screens.has(moves.from) {
            moves.to &= match moves.piece {
                Piece::Pawn => {
                    get_pawn_attacks(king, !us) | Rank::Eighth.relative_to(us).bitboard() | en_passant
                }
                Piece::Knight => get_knight_moves(king),
                Piece::Bishop => diagonal,
                Piece::Rook => straight,
                Piece::Queen => straight | diagonal,
                Piece::King => board.colors(us),
            };
        }
        for candidate in moves {
            let mut child = board.clone();
            child.play_unchecked(candidate);
            if !child.checkers().is_empty() && !child.generate_moves(|_| true) {
                mates.push(util::display_uci_move(&board, candidate).to_string());
            }
        }
        false
    });
    Some(Verdict { in_check: !board.checkers().is_empty(), legal_moves })
}
