//! Counts and mates in one, as a careful user of cozy-chess would find them.

use cozy_chess::*;

/// Calls `found` with each mate in one, until it returns true. Gives the number of legal moves seen.
///
/// Only moves that might give check are played.
#[inline(always)]
pub fn each_mate(board: &Board, mut found: impl FnMut(Move) -> bool) -> usize {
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
    let mut legal_moves = 0;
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
        moves.into_iter().any(|candidate| {
            let child = after(board, candidate);
            !child.checkers().is_empty() && !child.generate_moves(|_| true) && found(candidate)
        })
    });
    legal_moves
}

#[inline(always)]
pub fn after(board: &Board, played: Move) -> Board {
    let mut child = board.clone();
    child.play_unchecked(played);
    child
}

#[inline(always)]
pub fn count(board: &Board) -> usize {
    let mut moves = 0;
    board.generate_moves(|set| {
        moves += set.len();
        false
    });
    moves
}

/// Counts the last moves in bulk, and has no hash table.
pub fn perft(board: &Board, depth: u32) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        nodes += match depth {
            1 => moves.len() as u64,
            _ => moves.into_iter().map(|next| perft(&after(board, next), depth - 1)).sum(),
        };
        false
    });
    nodes
}
