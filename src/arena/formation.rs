//! Where fighters enter: each team in ranks, the teams around a circle and facing its middle.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

/// From the middle of the floor to a front rank, at the least.
const NEAREST_FRONT: f32 = 150.0;
const ELBOW_ROOM: f32 = 2.8;
/// Neighbours in a rank stand one behind the other in the picture, so they get more room.
const DEPTH: f32 = 1.25;
/// A ring of more teams than this would be vast and empty.
const MOST_IN_A_RING: usize = 8;

/// How many a team starts with, and the girth of its broadest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Squad {
    pub count: usize,
    pub girth: f32,
}

impl Squad {
    fn abreast(self) -> usize {
        ((self.count as f32 * 1.4).sqrt().round() as usize).max(self.count.min(3)).max(1)
    }

    fn spacing(self) -> f32 {
        self.girth * ELBOW_ROOM
    }
}

/// The place of the `nth` member of `team`.
pub fn spot(squads: &[Squad], team: usize, nth: usize) -> Vec2 {
    if squads.len() > MOST_IN_A_RING {
        return in_a_spiral(squads, team, nth);
    }
    let squad = squads[team];
    let widest =
        squads.iter().map(|squad| squad.abreast() as f32 * squad.spacing() * DEPTH).fold(0.0, f32::max);
    // Each team keeps to its own slice of the circle.
    let clearance = if squads.len() > 2 { widest / 2.0 / (PI / squads.len() as f32).tan() } else { 0.0 };
    let (rank, file) = ((nth / squad.abreast()) as f32, (nth % squad.abreast()) as f32);
    let aside = file - (squad.abreast() - 1) as f32 / 2.0;
    // A slanted rank lets the figures behind be seen.
    let slant = if squad.abreast() > 3 { file % 2.0 * 0.4 } else { file * 0.6 };
    let back = clearance.max(NEAREST_FRONT) + squad.girth + (rank + slant) * squad.spacing();
    let outward = Vec2::from_angle(PI + TAU * team as f32 / squads.len() as f32);
    outward.rotate(vec2(back, -outward.x.signum() * aside * squad.spacing() * DEPTH))
}

/// Packs everyone evenly, as a sunflower packs its seeds.
fn in_a_spiral(squads: &[Squad], team: usize, nth: usize) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let seed = (squads[..team].iter().map(|squad| squad.count).sum::<usize>() + nth) as f32;
    let spacing = squads.iter().map(|squad| squad.spacing()).fold(0.0, f32::max);
    Vec2::from_angle(seed * GOLDEN_ANGLE) * (seed + 0.5).sqrt() * spacing * 0.7
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nobody_enters_on_top_of_another() {
        for teams in 1..=10 {
            let squads: Vec<_> = (0..teams)
                .map(|team| Squad { count: 1 + 9 * team, girth: 140.0 / (1 + team % 3) as f32 })
                .collect();
            let members = squads
                .iter()
                .enumerate()
                .flat_map(|(team, squad)| (0..squad.count).map(move |nth| (team, nth)));
            let discs: Vec<_> =
                members.map(|(team, nth)| (spot(&squads, team, nth), squads[team].girth)).collect();
            for (index, &(at, girth)) in discs.iter().enumerate() {
                assert!(
                    discs[..index].iter().all(|&(other, its)| at.distance(other) >= girth + its),
                    "{teams} teams"
                );
            }
        }
    }
}
