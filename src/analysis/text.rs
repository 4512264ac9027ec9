//! Figures as people read them, the same in the terminal and the window.

pub(crate) use crate::content::wording::grouped;

/// A fraction as a percentage, with as many decimals as keep it apart from 0 and 100.
pub fn percent(fraction: f64) -> String {
    const FINEST: f64 = 1e-9;
    let from_end = fraction.min(1.0 - fraction);
    if from_end <= 0.0 {
        return format!("{:.0}%", fraction * 100.0);
    }
    if from_end < FINEST {
        return if fraction < 0.5 { "under 0.0000001%" } else { "over 99.9999999%" }.to_owned();
    }
    let decimals = (-(from_end * 100.0).log10()).ceil().max(1.0) as usize;
    format!("{:.decimals$}%", fraction * 100.0)
}

/// An uncertain fraction as a percentage. At 0 or 1, which would pass for certain, it is the far end of its interval.
pub fn percent_within(fraction: f64, [low, high]: [f64; 2]) -> String {
    let bound =
        |side, end| format!("{side} {}", percent(end).trim_start_matches(|it: char| !it.is_numeric()));
    match fraction {
        ..=0.0 if high > 0.0 => bound("under", high),
        1.0.. if low < 1.0 => bound("over", low),
        _ => percent(fraction),
    }
}

/// A line for each thing that the files say they leave out.
pub fn incomplete_lines(notes: &[String]) -> Vec<String> {
    notes.iter().map(|note| format!("Incomplete: {note}")).collect()
}

/// An amount to about three figures, or whole and grouped from 100 up.
pub fn amount(amount: f64) -> String {
    let size = amount.abs();
    let sign = if amount < 0.0 { "-" } else { "" };
    if size >= 100.0 || size == 0.0 {
        return format!("{sign}{}", grouped(size.round() as u64));
    }
    let decimals = if size >= 10.0 { 1 } else { (1.0 - size.log10()).ceil().clamp(2.0, 9.0) as usize };
    format!("{amount:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A time in the largest units that suit it: `42.5 s`, `12 min 30 s`, `8 h`.
pub fn time(seconds: f64) -> String {
    let (whole, large, small) = match seconds {
        ..120.0 => return format!("{} s", amount(seconds)),
        ..7_200.0 => (seconds.round() as u64, "min", "s"),
        _ => ((seconds / 60.0).round() as u64, "h", "min"),
    };
    match whole % 60 {
        0 => format!("{} {large}", grouped(whole / 60)),
        rest => format!("{} {large} {rest} {small}", grouped(whole / 60)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_chance_is_never_rounded_to_none_or_all() {
        let shown = [0.0, 1e-12, 0.000_04, 0.5, 0.999_96, 1.0].map(percent);
        assert_eq!(shown, ["0%", "under 0.0000001%", "0.004%", "50.0%", "99.996%", "100%"]);
    }

    #[test]
    fn only_what_is_certain_is_0_or_100() {
        let figures = [(0.0, [0.0, 0.004]), (0.0, [0.0, 1e-17]), (1.0, [0.996, 1.0]), (1.0, [1.0, 1.0])];
        let shown = figures.map(|(fraction, interval)| percent_within(fraction, interval));
        assert_eq!(shown, ["under 0.4%", "under 0.0000001%", "over 99.6%", "100%"]);
    }

    #[test]
    fn amounts_and_times_keep_the_figures_that_matter() {
        assert_eq!(
            [0.0, 0.00123, 5.0, -12.34, 1_234_567.8].map(amount),
            ["0", "0.0012", "5", "-12.3", "1,234,568"]
        );
        assert_eq!([2.4, 600.0, 750.0, 28_800.0].map(time), ["2.4 s", "10 min", "12 min 30 s", "8 h"]);
    }
}
