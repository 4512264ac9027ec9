//! `fightlab` without a command: the window, or the terminal where there can be none.

use clap::Args;

use super::arguments::Changes;
use super::output::note;
use super::run::print_fight;
use super::{Failure, Output};
use crate::sim::Detail;

/// The bundled scenario that plays when none is named.
const FIRST_FIGHT: &str = "swamp_ambush";

#[derive(Args)]
pub(super) struct Watch {
    /// One scenario or share link, or two or more combatants; each a path or a bundled name
    #[arg(value_name = "FIGHT")]
    names: Vec<String>,
    /// Which fight of the seed to play, as `sim` numbers them [default: 0, or a replay's own]
    #[arg(long = "fight", value_name = "N")]
    number: Option<u64>,
    #[command(flatten)]
    changes: Changes,
}

impl Watch {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let names = if self.names.is_empty() { vec![FIRST_FIGHT.to_owned()] } else { self.names };
        let mut loaded = self.changes.load(&names)?;
        loaded.value.fight = self.number.unwrap_or(loaded.value.fight);
        note("This build has no window, so the fight plays in the terminal.");
        print_fight(&loaded.value, Detail::Events, out)
    }
}
