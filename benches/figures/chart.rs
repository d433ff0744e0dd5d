//! The ratios to the peers as bars, in SVG.
//!
//! They are read back from the page, so that the chart stays whole when one section is run.

use crate::sections::peers::HEAD;

const LABELS: f64 = 260.0;
const BARS: f64 = 420.0;
const BAR: f64 = 15.0;
const TOP: f64 = 66.0;

/// For the backends in their order. `scalar`, the last, is no processor's best and is left out.
const COLOURS: [&str; 3] = ["#1f6f4a", "#3b6ea8", "#9a6a1f"];

fn cells(line: &str) -> Vec<&str> {
    line.trim_matches('|').split('|').map(|cell| cell.trim().trim_matches('`')).collect()
}

/// The least and the most of a range.
fn ends(range: &str) -> [f64; 2] {
    let (least, most) = range.split_once('–').unwrap_or((range, range));
    [least, most].map(|end| end.replace(',', "").parse().unwrap())
}

pub fn draw(page: &str) -> String {
    let tables = page.split("\n\n").filter(|table| cells(table).starts_with(&HEAD));
    let mut jobs: Vec<(&str, Vec<(&str, &str)>)> = Vec::new();
    for table in tables {
        for row in table.lines().skip(2).map(cells) {
            let columns = cells(table).into_iter().zip(row.clone()).skip(HEAD.len());
            jobs.push((row[0], columns.take_while(|column| column.0 != "scalar").collect()));
        }
    }
    let ranges = jobs.iter().flat_map(|job| &job.1);
    let unit = BARS / ranges.map(|bar| ends(bar.1)[1]).fold(1.0, f64::max);

    let (mut shapes, mut y) = (String::new(), TOP);
    for (job, bars) in &jobs {
        let middle = y + BAR * bars.len() as f64 / 2.0 + 4.0;
        shapes += &format!("<text x='{}' y='{middle}' text-anchor='end'>{job}</text>\n", LABELS - 10.0);
        for ((backend, range), colour) in bars.iter().zip(COLOURS) {
            let [least, most] = ends(range).map(|ratio| ratio * unit);
            let bar = format!("<rect x='{LABELS}' y='{y}' height='{}'", BAR - 2.0);
            shapes += &format!(
                "<g fill='{colour}'>{bar} width='{most:.1}' opacity='0.35'/>{bar} width='{least:.1}'/>\
                 <text x='{:.1}' y='{}' font-size='12'>{range} {backend}</text></g>\n",
                LABELS + most.max(unit) + 6.0,
                y + 11.0,
            );
            y += BAR;
        }
        y += 12.0;
    }
    let (size, peer) = (format!("width='{}' height='{}'", LABELS + BARS + 120.0, y + 24.0), LABELS + unit);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' {size} font-family='sans-serif' font-size='13'>
<rect {size} fill='white'/>
<text x='14' y='24' font-size='15' font-weight='bold'>Times as fast as the fastest peer, on one thread</text>
<text x='14' y='44' fill='#555'>A bar is dark as far as its worst input, and light as far as its best.</text>
{shapes}<path d='M{peer:.1} {}V{y}' stroke='black' stroke-dasharray='3 3'/>
<text x='{peer:.1}' y='{}' text-anchor='middle' font-size='12'>the peer</text>
</svg>
",
        TOP - 6.0,
        y + 14.0,
    )
}
