//! Figures that could mislead: their intervals, the time that they count, and how the commands show them.

mod coverage;
mod screen;
mod terms;
mod weights;

use serde_json::Value;

use crate::program::{Desk, FIGHTLAB};

/// Hero deals 10 a second. In the farm a kill takes 5 s and the next Rat 3 s, which is 450 kills an hour, but Hero
/// falls with his second kill. One fight in 200 of the stalemate never ends, so its mean is 12.95 s and not 10.
const FILES: [(&str, &str); 4] = [
    ("hero", "(name: 'Hero', hitpoints: 100, attack_interval: 1, rules: Plain(damage: 10))"),
    ("dummy", "(name: 'Dummy', hitpoints: 1000, attack_interval: 2, rules: Plain(damage: 0))"),
    (
        "farm",
        "(time_limit: 28800, teams: [(members: ['hero']),
            (members: [(from: 'hero', name: 'Rat', hitpoints: 50, respawn: 3)])])",
    ),
    (
        "stalemate",
        "(expect: [(duration: (8, 12))], teams: [(members: [(from: 'hero', rules: Plain(hit_chance: 50))]),
            (members: [(from: 'dummy', hitpoints: 50, triggers: [(when: FightStart, chance: 0.5,
                effects: [(effect: Status(name: 'Shell', kind: Buff, modifiers: (dodge_chance: 100)))])])])])",
    ),
];

/// A folder with those files, in which commands are given as one line.
struct Lab(Desk);

impl Lab {
    fn new() -> Self {
        FILES.into_iter().fold(Self(Desk::new()), |lab, (name, text)| lab.with(name, text))
    }

    fn with(self, name: &str, text: &str) -> Self {
        self.0.write(&format!("{name}.ron"), text.replace('\'', "\""));
        self
    }

    /// What a command prints, whether or not its goal is met.
    #[track_caller]
    fn text(&self, line: &str) -> String {
        let output = self.0.command(FIGHTLAB).args(line.split_whitespace()).output().unwrap();
        assert!(
            matches!(output.status.code(), Some(0 | 1)),
            "{line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    #[track_caller]
    fn assert_says(&self, line: &str, words: &str) {
        let text = self.text(line);
        assert!(text.contains(words), "`{line}` does not say `{words}`:\n{text}");
    }
}

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}
