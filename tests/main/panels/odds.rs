//! The odds panel.

use super::*;

/// Each kills with one hit, at even chances. Quick swings twice as often, and wins 5 fights in 7.
const COINS: &str = r#"(teams: [
    (members: [(name: "Quick", hitpoints: 10, attack_interval: 1, rules: Plain(damage: 10, hit_chance: 50))]),
    (members: [(name: "Slow", hitpoints: 10, attack_interval: 2, rules: Plain(damage: 10, hit_chance: 50))]),
])"#;

impl Desk {
    /// Gives the odds all the time that they want.
    fn work_out_odds(&mut self) {
        while self.bench().forecast_is_stale() || self.bench().forecast().is_sharpening() {
            self.bench_mut().advance_forecast(&|| false);
        }
        self.settle();
    }
}

#[test]
fn the_odds_follow_an_edit_and_say_how_far_it_moved_them() {
    let mut desk = Desk::on(COINS);
    desk.work_out_odds();
    ["Exact", "71.4%", "Quick can die"].into_iter().for_each(|text| desk.assert_shows(text));

    desk.type_number("Attack interval", "2");
    ["Stale", "71.4%"].into_iter().for_each(|text| desk.assert_shows(text));

    desk.work_out_odds();
    ["33.3%", "-38.1"].into_iter().for_each(|text| desk.assert_shows(text));
    assert!(!desk.shows("Stale") && !desk.shows("71.4%"));
}

#[test]
fn a_click_plays_the_first_lost_fight() {
    let mut desk = Desk::on(COINS);
    desk.work_out_odds();
    desk.click("First lost");
    assert_eq!(desk.bench().playback.curves().outcome, Some(fightlab::sim::Outcome::Win(1)));
    assert!(desk.bench().playback.playing);
}

#[test]
fn the_other_tabs_give_each_verdict_and_the_selected_fighters_swing() {
    let mut desk = Desk::duel();
    desk.work_out_odds();
    desk.click("Survival tab");
    for text in ["Ogre cannot die", "sure to be dead by 20 s", "Wall can die", "20 × attack 10: dead at 20 s"]
    {
        desk.assert_shows(text);
    }
    desk.click("Swing tab");
    desk.assert_shows("10 off Wall on average");
}
