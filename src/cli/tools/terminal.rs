//! A tool's findings in the terminal: its verdict, its chart in characters, its table and its notes.

use std::io;

use crate::analysis::text::amount;
use crate::analysis::tools::Findings;
use crate::analysis::tools::chart::{Chart, CurveChart, Drawing, HeatMap, Mark, share_of};
use crate::cli::output::{Output, Verbosity};
use crate::content::wording::grouped;

const CURVE_WIDTH: usize = 64;
const CURVE_HEIGHT: usize = 13;
const BAR_WIDTH: f64 = 32.0;
/// A wider heat map has shades in place of figures.
const MOST_COLUMNS_OF_FIGURES: usize = 16;
const SHADES: [char; 5] = ['·', '░', '▒', '▓', '█'];
const MOST_NOTES: usize = 7;
/// The empty line and the heading above a chart or a table.
const HEAD: usize = 2;

/// A curve always has room. Bars and heat maps say what their table does, so they give way to it.
pub fn print(findings: &Findings, verbosity: Verbosity, out: &mut Output) -> io::Result<()> {
    findings.verdict.iter().chain([&findings.headline]).try_for_each(|line| out.line(line))?;
    let notes = findings.notes.len().min(verbosity.most(MOST_NOTES));
    // Less an empty line, and one to say what is left out.
    let room = |out: &Output| out.room(verbosity).saturating_sub(notes + 2);
    let (mut left_out, mut is_curve) = (Vec::new(), false);
    if let Some(chart) = &findings.chart {
        let (rows, foot) = match &chart.drawing {
            Drawing::Curve(_) => (0, 0),
            Drawing::Bars(bars) => (bars.len(), 0),
            Drawing::Heat(heat) => (heat.down.labels.len(), 2),
        };
        is_curve = matches!(chart.drawing, Drawing::Curve(_));
        if is_curve || findings.rows.is_empty() || rows + foot + findings.rows.len() + 2 * HEAD <= room(out) {
            let most = room(out).saturating_sub(HEAD + foot);
            out.heading(format_args!(" {}", chart.quantity))?;
            print_chart(chart, most, out)?;
            left_out.extend((rows > most).then(|| format!("all {rows} rows of the chart")));
        } else {
            left_out.push("the chart".to_owned());
        }
    }
    if !findings.rows.is_empty() {
        let (count, most) = (findings.rows.len(), room(out).saturating_sub(HEAD));
        // A curve's rows are thinned, and a ranking keeps its best.
        let is_shown =
            |&(place, _): &(usize, _)| if is_curve { is_kept(place, count, most) } else { place < most };
        let rows = findings.rows.iter().enumerate().filter(is_shown);
        let rows = rows.map(|(_, row)| row.cells.iter().map(|it| it.text.clone()).collect::<Vec<_>>());
        let header: Vec<_> = findings.header.iter().map(String::as_str).collect();
        out.line("")?;
        if header.is_empty() { out.columns(rows) } else { out.table(&header, rows) }?;
        left_out.extend((count > most).then(|| format!("all {count} rows")));
    }
    if notes + left_out.len() > 0 {
        out.line("")?;
    }
    out.some_lines(&findings.notes, notes)?;
    if left_out.is_empty() {
        Ok(())
    } else {
        out.line(format_args!("--verbose has {}.", left_out.join(" and ")))
    }
}

/// Whether a row is among at most `most` of `count` that are evenly spaced, with the first and the last.
fn is_kept(place: usize, count: usize, most: usize) -> bool {
    place + 1 == count || place.is_multiple_of((count - 1).div_ceil(most.max(2) - 1).max(1))
}

/// A heat map is thinned to `most` rows.
fn print_chart(chart: &Chart, most: usize, out: &mut Output) -> io::Result<()> {
    let span = chart.span();
    match &chart.drawing {
        Drawing::Curve(curve) => curve_lines(curve, span).into_iter().try_for_each(|line| out.line(line)),
        Drawing::Bars(bars) => out.columns(bars.iter().map(|(name, mark)| [name.clone(), bar(mark, span)])),
        Drawing::Heat(heat) => print_heat(heat, span, most, out),
    }
}

/// Dots for the figures over a shaded band for their intervals, and a broken line at the goal.
fn curve_lines(curve: &CurveChart, span: [f64; 2]) -> Vec<String> {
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
    format!("{}{drawn} {}", " ".repeat(zero.min(end)), mark.label())
}

fn print_heat(heat: &HeatMap, span: [f64; 2], most: usize, out: &mut Output) -> io::Result<()> {
    let (across, down) = (&heat.across, &heat.down);
    let rows = heat.rows().enumerate().filter(|&(place, _)| is_kept(place, down.labels.len(), most));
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
        let rows = rows.map(|(place, (label, cells))| {
            [name(place, label)].into_iter().chain(cells.iter().map(figure)).collect()
        });
        out.table(&header.iter().map(String::as_str).collect::<Vec<_>>(), rows)?;
        return out.line(format_args!(" Across: {}", across.title));
    }
    out.columns(rows.map(|(place, (label, cells))| {
        [name(place, label), cells.iter().flat_map(|cell| [cell.as_ref().map_or(' ', shade); 2]).collect()]
    }))?;
    let ([low, high], shades) = (span.map(amount), String::from_iter(SHADES));
    let (first, last) = (&across.labels[0], &across.labels[across.labels.len() - 1]);
    out.line(format_args!(
        " Down: {}. Across: {}, {first} to {last}. {low} {shades} {high}",
        down.title, across.title
    ))
}
