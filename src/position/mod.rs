//! Full chess: the status, legal moves and mates in one of any position.
//!
//! Push FENs into a [`Batch`], and an [`Analyser`] gives columns of [`Answers`].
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
mod boards;
mod chunk;
mod count;
mod error;
mod fen;
mod mates;
mod notation;
mod replay;
mod rules;

#[cfg(feature = "cli")]
pub(crate) use {answers::MateLists, fen::text::position_in, notation::next_move};

pub use analyser::{Analyser, Options, Rules};
pub use answers::{Answers, Status};
pub use batch::Batch;
pub use error::{Colour, PositionError};
pub use fen::find::Fit;
pub use notation::{Move, Piece};
