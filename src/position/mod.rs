//! Full chess: the status, legal moves and mates in one of any position.
//!
//! Push FENs into a [`Batch`], and an [`Analyser`] gives columns of [`Answers`]. For one
//! position at a time there is [`Position`], and for all other questions [`fields`](crate::fields).
//!
//! ```
//! use matelane::position::{Analyser, Batch, PositionError, Status};
//!
//! let mut batch = Batch::default();
//! // 8 . . . * . . k .     The rook mates on d8.
//! // 7 . . . . . p p p
//! // 1 . . . R . . K .
//! batch.push("6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1");
//! batch.push("7k/5Q2/6K1/8/8/8/8/8 b - -");
//! batch.push("8/8/8/8/8/8/8/K7 w");
//!
//! let mut analyser = Analyser::default();
//! let answers = analyser.analyse(&batch);
//! assert_eq!(answers.statuses(), [Status::Normal, Status::Stalemate, Status::Invalid]);
//! assert_eq!(answers.legal_moves(), [20, 0, 0]);
//! assert_eq!(answers.mates(0)[0].to_string(), "d1d8");
//! assert!(matches!(answers.error(2), Some(PositionError::Kings { count: 0, .. })));
//! ```

mod analyser;
mod answers;
mod batch;
mod count;
mod read;
mod replay;

pub use analyser::{Analyser, Options};
pub use answers::Answers;
pub use batch::{Batch, Start};

pub use crate::board::piece::{Colour, Piece};
pub use crate::notation::fen::find::Fit;
pub use crate::rules::castling::Rules;
pub use crate::rules::chess_move::Move;
pub use crate::rules::error::{MoveError, PositionError};
pub use crate::rules::position::Position;
pub use crate::rules::status::Status;
