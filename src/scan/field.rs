//! The fields that a row can be asked for.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Status,
    LegalMoves,
    Mates,
    MatesInSan,
    Fen,
    PlayedFen,
    Rest,
    File,
    Line,
    Error,
    /// One of the plan's printed columns.
    Column(usize),
}

const NAMES: [(&str, Field); 10] = [
    ("status", Field::Status),
    ("legal_moves", Field::LegalMoves),
    ("mate_in_1", Field::Mates),
    ("mate_in_1_san", Field::MatesInSan),
    ("fen", Field::Fen),
    ("played_fen", Field::PlayedFen),
    ("rest", Field::Rest),
    ("file", Field::File),
    ("line", Field::Line),
    ("error", Field::Error),
];

impl Field {
    /// What sets a field's name apart from an input column's.
    pub const PREFIX: &str = "matelane_";

    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().map(|known| known.0)
    }

    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|known| known.0 == name).map(|known| known.1)
    }

    pub fn name(self) -> &'static str {
        NAMES.iter().find(|known| known.1 == self).map_or("", |known| known.0)
    }

    /// This field's name, prefixed until it differs from all that are `taken`. Letter case is
    /// ignored, as databases ignore it.
    pub fn name_beside<I: Iterator<Item: AsRef<str>>>(self, taken: impl Fn() -> I) -> String {
        let mut name = self.name().to_owned();
        while taken().any(|other| other.as_ref().eq_ignore_ascii_case(&name)) {
            name.insert_str(0, Self::PREFIX);
        }
        name
    }
}
