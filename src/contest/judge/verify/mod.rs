//! Runs someone's solution on every legal input, and finds a small one that it fails.

mod compare;
mod error;
mod family;
mod process;
mod report;
mod shrink;
mod supervisor;
mod verifier;

pub use compare::Verdict;
pub use error::VerifyError;
pub use report::Report;
pub use supervisor::Supervisor;
pub use verifier::Verifier;
