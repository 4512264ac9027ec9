//! `fightlab` without a command: the window, or the terminal where there can be none.

use clap::Args;

use super::run::print_fight;
use crate::cli::arguments::Changes;
use crate::cli::failure::Failure;
use crate::cli::output::{Output, note};
use crate::content::{Loaded, Scenario, link};
use crate::rules::units::Millis;
use crate::sim::{Detail, Plan};
use crate::workbench::catalogue;

#[derive(Args)]
pub struct WatchCommand {
    /// One scenario or share link, or two or more combatants; each a path or a bundled name
    #[arg(value_name = "FIGHT")]
    names: Vec<String>,
    /// Which fight of the seed to play, as `sim` numbers them [default: 0, or a replay's own]
    #[arg(long = "fight", value_name = "N")]
    number: Option<u64>,
    #[command(flatten)]
    changes: Changes,
}

impl WatchCommand {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let (mut loaded, playhead) = match &self.names[..] {
            [] => (catalogue::opening_fight()?, Millis::ZERO),
            [name] if link::is_link(name) => {
                let shared = link::decode(name)?;
                let playhead = shared.value.playhead;
                (shared.map(|shared| shared.scenario), playhead)
            }
            names => (crate::content::load_fight(names)?, Millis::ZERO),
        };
        self.changes.apply(&mut loaded.value)?;
        loaded.value.fight = self.number.unwrap_or(loaded.value.fight);
        // A fight that cannot be played is bad input, with or without a display.
        Plan::new(&loaded.value)?;
        let scenario = loaded.value.clone();
        open_window(loaded, playhead).or_else(|reason| {
            note(format_args!("No window: {reason}. The fight plays in the terminal instead."));
            print_fight(&scenario, Detail::Events, out)
        })
    }
}

#[cfg(feature = "gui")]
fn open_window(fight: Loaded<Scenario>, playhead: Millis) -> Result<(), impl std::fmt::Display> {
    crate::window::open_at(Some(fight), playhead)
}

#[cfg(not(feature = "gui"))]
fn open_window(_: Loaded<Scenario>, _: Millis) -> Result<(), impl std::fmt::Display> {
    Err("this build is without the `gui` feature")
}
