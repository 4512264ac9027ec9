//! The combat triangle. It changes only the player's damage and the player's damage reduction.

use crate::rules::attack_type::AttackType;
use crate::rules::base::Edge;
use crate::rules::rulings::{GameMode, Rulings};

const fn edge(damage: f64, reduction: f64) -> Edge {
    Edge { damage, reduction }
}

const AHEAD: Edge = edge(1.10, 1.25);

/// Rows are the player's type and columns the enemy's: melee, ranged, magic.
const STANDARD: [[Edge; 3]; 3] = [
    [Edge::EVEN, AHEAD, edge(0.85, 0.75)],
    [edge(0.85, 0.95), Edge::EVEN, AHEAD],
    [AHEAD, edge(0.85, 0.85), Edge::EVEN],
];
const HARDCORE: [[Edge; 3]; 3] = [
    [Edge::EVEN, AHEAD, edge(0.75, 0.50)],
    [edge(0.75, 0.75), Edge::EVEN, AHEAD],
    [AHEAD, edge(0.75, 0.75), Edge::EVEN],
];

pub(super) fn triangle(player: AttackType, enemy: AttackType, rulings: &Rulings) -> Edge {
    let table = if rulings.game_mode == GameMode::Standard { &STANDARD } else { &HARDCORE };
    let row = &table[player as usize];
    // Reversed, a player meets each of the other two types as it would have met the third.
    let reversed = rulings.reversed_triangle && player != enemy;
    row[if reversed { 3 - player as usize - enemy as usize } else { enemy as usize }]
}

#[cfg(test)]
mod tests {
    use super::AttackType::*;
    use super::*;

    #[test]
    fn the_abyssal_realm_reverses_who_is_ahead() {
        let reversed = Rulings { reversed_triangle: true, ..Rulings::default() };
        for (winner, loser) in [(Melee, Ranged), (Ranged, Magic), (Magic, Melee)] {
            assert_eq!(triangle(winner, loser, &Rulings::default()), edge(1.10, 1.25));
            assert_eq!(triangle(loser, winner, &reversed), edge(1.10, 1.25));
            assert_eq!(triangle(winner, loser, &reversed).damage, 0.85);
            assert_eq!(triangle(winner, winner, &reversed), Edge::EVEN);
        }
    }
}
