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
pub struct TeamSize {
    pub count: usize,
    pub girth: f32,
}

impl TeamSize {
    fn abreast(self) -> usize {
        ((self.count as f32 * 1.4).sqrt().round() as usize).max(self.count.min(3)).max(1)
    }

    fn spacing(self) -> f32 {
        self.girth * ELBOW_ROOM
    }
}

/// The place of the `nth` member of `team`.
pub fn spot(team_sizes: &[TeamSize], team: usize, nth: usize) -> Vec2 {
    if team_sizes.len() > MOST_IN_A_RING {
        return in_a_spiral(team_sizes, team, nth);
    }
    let team_size = team_sizes[team];
    let widest = team_sizes
        .iter()
        .map(|team_size| team_size.abreast() as f32 * team_size.spacing() * DEPTH)
        .fold(0.0, f32::max);
    // Each team keeps to its own slice of the circle.
    let clearance =
        if team_sizes.len() > 2 { widest / 2.0 / (PI / team_sizes.len() as f32).tan() } else { 0.0 };
    let (rank, file) = ((nth / team_size.abreast()) as f32, (nth % team_size.abreast()) as f32);
    let aside = file - (team_size.abreast() - 1) as f32 / 2.0;
    // A slanted rank lets the figures behind be seen.
    let slant = if team_size.abreast() > 3 { file % 2.0 * 0.4 } else { file * 0.6 };
    let back = clearance.max(NEAREST_FRONT) + team_size.girth + (rank + slant) * team_size.spacing();
    let outward = Vec2::from_angle(PI + TAU * team as f32 / team_sizes.len() as f32);
    outward.rotate(vec2(back, -outward.x.signum() * aside * team_size.spacing() * DEPTH))
}

/// Packs everyone evenly, as a sunflower packs its seeds.
fn in_a_spiral(team_sizes: &[TeamSize], team: usize, nth: usize) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let seed = (team_sizes[..team].iter().map(|team_size| team_size.count).sum::<usize>() + nth) as f32;
    let spacing = team_sizes.iter().map(|team_size| team_size.spacing()).fold(0.0, f32::max);
    Vec2::from_angle(seed * GOLDEN_ANGLE) * (seed + 0.5).sqrt() * spacing * 0.7
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nobody_enters_on_top_of_another() {
        for teams in 1..=10 {
            let team_sizes: Vec<_> = (0..teams)
                .map(|team| TeamSize { count: 1 + 9 * team, girth: 140.0 / (1 + team % 3) as f32 })
                .collect();
            let members = team_sizes
                .iter()
                .enumerate()
                .flat_map(|(team, team_size)| (0..team_size.count).map(move |nth| (team, nth)));
            let discs: Vec<_> =
                members.map(|(team, nth)| (spot(&team_sizes, team, nth), team_sizes[team].girth)).collect();
            for (index, &(at, girth)) in discs.iter().enumerate() {
                assert!(
                    discs[..index].iter().all(|&(other, its)| at.distance(other) >= girth + its),
                    "{teams} teams"
                );
            }
        }
    }
}
