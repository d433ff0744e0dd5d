//! Every question that can be asked of a row, and typed columns of answers.
//!
//! A [`Query`] names [fields](Field::all) and selects rows, as the command's options do. Its
//! [`Plan`] says which stages those need, and an [`Engine`] runs it on one batch after another.
//!
//! ```
//! use matelane::fields::{Engine, Plan, Query};
//! use matelane::position::Batch;
//!
//! let query = Query {
//!     fields: ["material", "mate_in", "mate_moves_san"].map(String::from).into(),
//!     only: vec!["forced-mate".parse()?],
//!     tests: vec!["pieces<6".parse()?],
//!     mate: Some(2),
//!     ..Query::default()
//! };
//! let batch: Batch = ["startpos", "k7/8/2K5/8/8/8/8/1R6 w"].into_iter().collect();
//! let results = Engine::new(Plan::new(&query)?).run(&batch)?;
//! assert_eq!(results.rows, [1]);
//! assert!(results.columns.iter().map(|column| column.text(0)).eq(["KRvK", "2", "Kc7"]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bulk;
mod catalogue;
mod column;
mod engine;
mod error;
mod facts;
mod field;
mod plan;
mod query;
mod seen;
mod select;
mod source;
mod study;
mod tensors;
mod test;
mod vocabulary;

pub use bulk::Rows;
pub use catalogue::Kind;
#[cfg(feature = "scan")]
pub(crate) use catalogue::nearest;
#[cfg(feature = "scan")]
pub(crate) use column::FLAGS;
pub use column::{Column, Texts, Values};
pub use engine::{Engine, Results};
pub use error::{QueryError, RunError, Setting};
pub use field::{Field, Type};
pub use plan::Plan;
pub use query::Query;
pub use seen::Seen;
pub use source::Source;
pub use study::{Study, StudyError};
pub use tensors::Tensors;
pub use test::Test;
pub use vocabulary::{Encoding, Vocabulary};

pub use crate::search::crew::Crew;
