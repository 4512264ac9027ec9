//! The fight that the benchmarks share, as a file and as a bare loop.

use std::hint::black_box;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// A level 40 player with a rune scimitar and lobsters farms a moss giant for an hour.
pub const FARM: &str = r#"(time_limit: 3600, teams: [
    (members: [(name: "Player", attack_interval: 2.4, food: [(heals: 110)], auto_eat: (tier: 3),
        rules: MelvorPlayer(style: Slash, bonuses: (stab: 7, slash: 45, block: 7, melee_strength: 44),
            levels: (hitpoints: 40, attack: 40, strength: 40, defence: 40, ranged: 40, magic: 40)))]),
    (members: [(name: "Giant", attack_interval: 3, respawn: 3,
        rules: MelvorMonster(levels: (hitpoints: 60, attack: 50, strength: 50, defence: 50),
            bonuses: (stab: 33, melee_strength: 50, melee_defence: 30)))]),
])"#;
const HOUR_MS: i64 = 3_600_000;

/// That one fight with its numbers written in, and nothing else. Returns the attacks in it.
pub fn bare_farm(seed: u64) -> i64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut player, mut giant, mut attacks, mut eaten) = (400_i64, 600_i64, 0, 0);
    let (mut player_at, mut giant_at, mut regeneration_at) = (2_400, 3_000, 10_000);
    loop {
        let now = player_at.min(giant_at).min(regeneration_at);
        if now > HOUR_MS || player <= 0 {
            black_box(eaten);
            return attacks;
        }
        if now == regeneration_at {
            (player, regeneration_at) = ((player + 4).min(400), now + 10_000);
        }
        if now == player_at {
            (attacks, player_at) = (attacks + 1, now + 2_400);
            if rng.random::<f64>() < 0.4815 {
                giant -= rng.random_range(1..=111);
            }
        }
        if now == giant_at {
            (attacks, giant_at) = (attacks + 1, now + 3_000);
            if rng.random::<f64>() < 0.7260 {
                player -= rng.random_range(1..=124);
                if (1..=160).contains(&player) {
                    let pieces = (320 - player + 109) / 110;
                    (player, eaten) = ((player + pieces * 110).min(400), eaten + pieces);
                }
            }
        }
        if giant <= 0 {
            (giant, player_at, giant_at) = (600, now + 3_000 + 2_400, now + 3_000 + 3_000);
        }
    }
}
