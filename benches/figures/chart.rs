//! The headline races as bars, in SVG.

use crate::race::{Races, grouped, rounded};
use crate::{checkmate, scan};

const LABELS: f64 = 250.0;
const BARS: f64 = 400.0;
const ROW: usize = 20;

pub fn draw(races: &Races) -> String {
    let headlines = [
        (checkmate::HEADLINE, checkmate::JUDGE_SIZE, "cases"),
        (scan::WITH_MATES, scan::USUAL_SIZE, "rows"),
        (scan::WITHOUT_MATES, scan::USUAL_SIZE, "rows"),
    ];
    let (mut shapes, mut y) = (String::new(), 0);
    for (title, size, unit) in headlines {
        let times = &races.results.iter().find(|race| race.0 == title && race.1 == size).unwrap().2;
        let longest = times.iter().map(|entry| entry.1).fold(0.0, f64::max);
        y += 3 * ROW / 2;
        shapes += &format!(
            "<text x='10' y='{y}' font-weight='bold'>{title}, {} {unit} (shorter is faster)</text>\n",
            grouped(size)
        );
        for (label, time) in times {
            y += ROW;
            let (label, width) = (label.replace('`', ""), (BARS * time / longest).max(1.0));
            let colour = if ["floor", "table", "typical", "cozy-chess"].contains(&label.as_str()) {
                "#9a9a9a"
            } else {
                "#2f7d4f"
            };
            shapes += &format!(
                "<text x='{}' y='{y}' text-anchor='end'>{label}</text>\
                 <rect x='{LABELS}' y='{}' width='{width:.1}' height='14' fill='{colour}'/>\
                 <text x='{:.1}' y='{y}'>{} ms</text>\n",
                LABELS - 8.0,
                y - 12,
                LABELS + width + 6.0,
                rounded(time * 1e3),
            );
        }
    }
    let size = format!("width='{}' height='{}'", LABELS + BARS + 80.0, y + ROW);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' {size} font-family='sans-serif' font-size='13'>\n<rect {size} fill='white'/>\n{shapes}</svg>\n"
    )
}
