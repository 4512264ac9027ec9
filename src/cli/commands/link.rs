//! `fightlab link`: a share link for a fight.

use clap::Args;

use crate::cli::arguments::{FightArgs, duration};
use crate::cli::failure::Failure;
use crate::cli::output::Output;
use crate::content::link;
use crate::rules::units::Millis;
use crate::sim::Plan;

/// Print a share link, which the browser version and every command open
#[derive(Args)]
#[command(
    after_help = "Example:\n  fightlab link knight my_troll.ron --seed 7 --at 12.5 --site https://example.org/fightlab/"
)]
pub struct LinkCommand {
    #[command(flatten)]
    fight: FightArgs,
    /// Which fight of the seed it shows [default: 0, or a replay's own]
    #[arg(long = "fight", value_name = "N")]
    number: Option<u64>,
    /// The moment at which it opens: seconds, or 15m, 8h
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "0")]
    at: Millis,
    /// The address of the page that opens it [default: $FIGHTLAB_SITE, or http://localhost:8000/]
    #[arg(long, value_name = "URL")]
    site: Option<String>,
}

impl LinkCommand {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let mut scenario = self.fight.load()?.value;
        scenario.fight = self.number.unwrap_or(scenario.fight);
        Plan::new(&scenario)?;
        let site = self.site.unwrap_or_else(link::default_site);
        Ok(out.line(link::url(&site, &scenario, self.at)?)?)
    }
}
