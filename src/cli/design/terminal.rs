//! A tool's findings in the terminal: its chart in characters, its table and its notes.

use std::io;

use crate::analysis::design::Digest;
use crate::analysis::design::chart::{Chart, Curve, Drawing, Heat, Mark, share_of};
use crate::analysis::text::amount;
use crate::cli::Output;
use crate::content::wording::grouped;

const CURVE_WIDTH: usize = 64;
const CURVE_HEIGHT: usize = 13;
const BAR_WIDTH: f64 = 32.0;
/// A wider heat map has shades in place of figures.
const MOST_COLUMNS_OF_FIGURES: usize = 16;
const SHADES: [char; 5] = ['·', '░', '▒', '▓', '█'];

pub fn print(digest: &Digest, out: &mut Output) -> io::Result<()> {
    out.line(&digest.headline)?;
    if let Some(chart) = &digest.chart {
        out.heading(format_args!(" {}", chart.quantity))?;
        print_chart(chart, out)?;
    }
    if !digest.rows.is_empty() {
        let header: Vec<_> = digest.header.iter().map(String::as_str).collect();
        let rows =
            digest.rows.iter().map(|row| row.entries.iter().map(|it| it.text.clone()).collect::<Vec<_>>());
        out.line("")?;
        if header.is_empty() { out.columns(rows) } else { out.table(&header, rows) }?;
    }
    if !digest.notes.is_empty() {
        out.line("")?;
    }
    digest.notes.iter().try_for_each(|note| out.line(note))
}

fn print_chart(chart: &Chart, out: &mut Output) -> io::Result<()> {
    let span = chart.span();
    match &chart.drawing {
        Drawing::Curve(curve) => curve_lines(curve, span).into_iter().try_for_each(|line| out.line(line)),
        Drawing::Bars(bars) => out.columns(bars.iter().map(|(name, mark)| [name.clone(), bar(mark, span)])),
        Drawing::Heat(heat) => print_heat(heat, span, out),
    }
}

/// Dots for the figures over a shaded band for their intervals, and a broken line at the goal.
fn curve_lines(curve: &Curve, span: [f64; 2]) -> Vec<String> {
    let reach = curve.reach();
    let column_of = |place| (share_of(place, reach) * (CURVE_WIDTH - 1) as f64).round() as usize;
    let row_of = |figure| ((1.0 - share_of(figure, span)) * (CURVE_HEIGHT - 1) as f64).round() as usize;
    let mut grid = [[' '; CURVE_WIDTH]; CURVE_HEIGHT];
    curve.goal.into_iter().for_each(|goal| grid[row_of(goal)].fill('╌'));
    for (place, mark) in &curve.points {
        let [bottom, top] = mark.figure.ci.map(row_of);
        grid[top..=bottom].iter_mut().for_each(|row| row[column_of(*place)] = '░');
    }
    let is_answer = |place| curve.answer == Some(place);
    let (answers, others): (Vec<_>, Vec<_>) = curve.points.iter().partition(|point| is_answer(point.0));
    for (place, mark) in others.into_iter().chain(answers) {
        grid[row_of(mark.figure.value)][column_of(*place)] = if is_answer(*place) { '◆' } else { '•' };
    }
    let label = |row: usize| match row % 4 {
        0 => amount(span[1] - (span[1] - span[0]) * row as f64 / (CURVE_HEIGHT - 1) as f64),
        _ => String::new(),
    };
    let margin = (0..CURVE_HEIGHT).map(|row| label(row).len()).max().unwrap_or(0) + 1;
    let line = |(row, cells): (usize, &[char; CURVE_WIDTH])| {
        format!("{:>margin$} │{}", label(row), String::from_iter(cells).trim_end())
    };
    let [left, right] = reach.map(grouped);
    let between = CURVE_WIDTH.saturating_sub(left.len() + right.len());
    let axis = format!("{:margin$} └{}", "", "─".repeat(CURVE_WIDTH));
    let ends = format!("{:margin$}  {left}{:^between$}{right}", "", format!(" {} ", curve.axis));
    grid.iter().enumerate().map(line).chain([axis, ends]).collect()
}

/// A bar from 0, which is inside the span if some figures are below it.
fn bar(mark: &Mark, span: [f64; 2]) -> String {
    let [zero, end] = [0.0, mark.figure.value].map(|it| (share_of(it, span) * BAR_WIDTH).round() as usize);
    let drawn = if zero == end { "▏".to_owned() } else { "█".repeat(zero.abs_diff(end)) };
    format!("{}{drawn} {}", " ".repeat(zero.min(end)), amount(mark.figure.value))
}

fn print_heat(heat: &Heat, span: [f64; 2], out: &mut Output) -> io::Result<()> {
    let (across, down) = (&heat.across, &heat.down);
    // Where rows and columns are the same names, the columns go by their rows' numbers.
    let is_square = across.labels == down.labels && across.labels.iter().any(|it| it.parse::<f64>().is_err());
    let name = |place: usize, label: &String| {
        if is_square { format!("{} {label}", place + 1) } else { label.clone() }
    };
    let shade = |mark: &Mark| SHADES[(share_of(mark.figure.value, span) * 4.0).round() as usize];
    if across.labels.len() <= MOST_COLUMNS_OF_FIGURES {
        let columns = across.labels.iter().enumerate();
        let columns =
            columns.map(|(place, label)| if is_square { (place + 1).to_string() } else { label.clone() });
        let header: Vec<_> = [down.title.clone()].into_iter().chain(columns).collect();
        let figure = |cell: &Option<Mark>| {
            cell.as_ref().map_or("-".to_owned(), |mark| format!("{}{}", mark.brief(span), shade(mark)))
        };
        let rows = heat.rows().enumerate().map(|(place, (label, cells))| {
            [name(place, label)].into_iter().chain(cells.iter().map(figure)).collect()
        });
        out.table(&header.iter().map(String::as_str).collect::<Vec<_>>(), rows)?;
        return out.line(format_args!(" Across: {}", across.title));
    }
    out.columns(heat.rows().enumerate().map(|(place, (label, cells))| {
        [name(place, label), cells.iter().flat_map(|cell| [cell.as_ref().map_or(' ', shade); 2]).collect()]
    }))?;
    let ([low, high], shades) = (span.map(amount), String::from_iter(SHADES));
    let (first, last) = (&across.labels[0], &across.labels[across.labels.len() - 1]);
    out.line(format_args!(
        " Down: {}. Across: {}, {first} to {last}. {low} {shades} {high}",
        down.title, across.title
    ))
}
