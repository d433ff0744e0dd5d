//! Tools around the [`problems`](crate::problems), with the `judge` feature.
//!
//! | The command's | Here |
//! |---|---|
//! | `gen` | [`Generator`] |
//! | `verify` | [`Verifier`], and [`Supervisor`] for its handling of signals |
//! | `bundle` | [`bundle()`] |
//! | `checkmate --explain` | [`explain_checkmate`], and [`explain()`] for a case of any problem |

mod bundle;
mod cases;
mod explain;
mod generate;
mod verify;

pub use bundle::bundle;
pub use explain::{explain, explain_checkmate};
pub use generate::{GenerateError, Generator};
pub use verify::{Report, Supervisor, Verdict, Verifier, VerifyError};
