//! Figures as Markdown, and their places in `docs/performance.md`.

use std::fs;

use crate::chart;
use crate::workshop::in_project;

/// Replaces what stands between a section's two comments, and redraws the chart.
pub fn rewrite(section: &str, figures: &str) {
    let (path, opening) = (in_project("docs/performance.md"), format!("<!-- figures: {section} -->\n"));
    let page = fs::read_to_string(&path).unwrap();
    let (before, rest) = page.split_once(&opening).unwrap_or_else(|| panic!("the page lacks {opening}"));
    let after = &rest[rest.find("<!-- end -->").expect("each section has an end")..];
    let page = format!("{before}{opening}\n{figures}\n{after}");
    fs::write(path.with_extension("svg"), chart::draw(&page)).unwrap();
    fs::write(path, page).unwrap();
}

/// Columns that hold only figures are set to the right.
pub fn table(head: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows = Vec::from_iter(rows);
    let is_figure = |cell: &str| cell.chars().next().is_none_or(|first| first.is_ascii_digit());
    let rule = |column: usize| if rows.iter().all(|row| is_figure(&row[column])) { "--:|" } else { "---|" };
    let head: Vec<_> = head.iter().map(AsRef::as_ref).collect();
    let body: String = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    format!("| {} |\n|{}\n{body}", head.join(" | "), (0..head.len()).map(rule).collect::<String>())
}

/// To two digits, or to the unit: runs differ by more than a third would tell.
pub fn rounded(number: f64) -> String {
    let decimals = [9.95, 0.995, 0.0995, 0.00995].iter().filter(|&&bound| number < bound).count();
    if decimals == 0 { grouped(number.round() as usize) } else { format!("{number:.decimals$}") }
}

pub fn milliseconds(seconds: f64) -> String {
    rounded(seconds * 1e3)
}

pub fn grouped(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

/// One figure on several inputs, each with its name.
pub struct Spread<'a>(Vec<(&'a str, f64)>);

impl<'a> FromIterator<(&'a str, f64)> for Spread<'a> {
    fn from_iter<I: IntoIterator<Item = (&'a str, f64)>>(figures: I) -> Self {
        let mut figures = Vec::from_iter(figures);
        figures.sort_by(|one, other| one.1.total_cmp(&other.1));
        Self(figures)
    }
}

impl Spread<'_> {
    /// From the least to the most. Empty if there are none.
    pub fn range(&self) -> String {
        let mut ends =
            Vec::from_iter(self.0.first().into_iter().chain(self.0.last()).map(|end| rounded(end.1)));
        ends.dedup();
        ends.join("–")
    }

    /// The inputs at the two ends.
    pub fn ends(&self) -> [String; 2] {
        [0, self.0.len() - 1].map(|end| self.0[end].0.to_owned())
    }
}
