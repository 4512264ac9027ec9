//! The pit that the fight takes place in: a paved floor, a wall with gates and banners, and a crowd.

use std::f32::consts::TAU;

use bevy::math::Affine2;
use bevy::prelude::*;

use super::sketch::{INK, Sketch, lit, rgb, scatter, shaded};
use super::{GOLD, TILT, path};

/// The dark beyond the stands.
pub const NIGHT: Srgba = rgb(0x14121c);
const WALL_HEIGHT: f32 = 132.0;
const PAVING: Srgba = rgb(0x9a8468);
const MORTAR: Srgba = rgb(0x7d6955);
const SAND: Srgba = rgb(0xb59c76);
const MASONRY: Srgba = rgb(0x595166);
const FIRELIGHT: Srgba = rgb(0xffa447);
const BAY_WIDTH: f32 = 170.0;

/// The whole pit, for a floor of this radius.
pub fn draw(radius: f32) -> Sketch {
    let mut sketch = Sketch::default();
    stands(&mut sketch, radius);
    wall(&mut sketch, radius);
    floor(&mut sketch, radius);
    for (bay, angle) in bays(radius, 0.5) {
        furnish_bay(&mut sketch, radius, bay, angle);
    }
    for (_, angle) in bays(radius, 0.0) {
        pillar(&mut sketch, on_circle(radius, angle));
    }
    sketch
}

/// Where the flames of the wall's torches burn.
pub fn torches(radius: f32) -> impl Iterator<Item = Vec2> {
    bays(radius, 0.0).map(move |(_, angle)| on_circle(radius, angle) + Vec2::Y * 104.0)
}

fn on_circle(radius: f32, angle: f32) -> Vec2 {
    Vec2::from_angle(angle) * vec2(radius, radius * TILT)
}

/// The near side is cut away, so that it hides nobody.
fn raised(radius: f32, angle: f32, height: f32) -> Vec2 {
    let far = ((angle.sin() + 0.35) / 0.75).clamp(0.0, 1.0);
    on_circle(radius, angle) + Vec2::Y * height * far * far * (3.0 - 2.0 * far)
}

/// The bays of the far wall, counted from the middle one, at `shift` of the way across each.
fn bays(radius: f32, shift: f32) -> impl Iterator<Item = (i32, f32)> {
    let width = BAY_WIDTH / radius;
    let most = (TAU / 4.0 / width) as i32;
    let all = (-most..=most).map(move |bay| (bay, TAU / 4.0 + (bay as f32 + shift - 0.5) * width));
    all.filter(|(_, angle)| angle.sin() > 0.42)
}

fn around(from: f32, to: f32, steps: u32) -> impl DoubleEndedIterator<Item = f32> {
    (0..=steps).map(move |step| from + (to - from) * step as f32 / steps as f32)
}

fn stands(sketch: &mut Sketch, radius: f32) {
    const CLOTHES: [u32; 6] = [0xa05a52, 0x5a7aa0, 0xa8935a, 0x6a9070, 0x8a6a9c, 0xa8a098];
    for tier in (0..4_u32).rev() {
        let (inner, height) = (radius + 30.0 + 58.0 * tier as f32, WALL_HEIGHT + 12.0 * tier as f32);
        let dim = |color: Srgba| color.mix(&NIGHT, 0.46 + 0.13 * tier as f32);
        let bench =
            around(0.0, TAU, 128).map(|at| [inner - 8.0, inner + 58.0].map(|r| raised(r, at, height)));
        sketch.ribbon(bench, [dim(shaded(shaded(MASONRY))), dim(MASONRY)]);
        let seats = (inner * TAU / 40.0) as u32;
        for (seat, angle) in (0..seats).zip(around(0.0, TAU, seats)) {
            let chance = |salt: u32| scatter(tier * 8 + salt, seat);
            if chance(0) < 0.25 || angle.sin() < 0.3 {
                continue;
            }
            let at = raised(inner + 4.0, angle, height) + vec2(chance(1) * 12.0, chance(2) * 7.0);
            let clothes = rgb(CLOTHES[(chance(3) * CLOTHES.len() as f32) as usize]);
            let skin = rgb(0xe0b590).mix(&rgb(0x7a5238), chance(4));
            sketch.disc(at + Vec2::Y * 4.0, vec2(14.0, 16.0), dim(clothes));
            sketch.disc(at + Vec2::Y * 25.0, Vec2::splat(9.0), dim(skin));
        }
    }
}

fn wall(sketch: &mut Sketch, radius: f32) {
    const COURSES: u32 = 4;
    let face =
        around(0.0, TAU, 128).map(|at| [0.0, WALL_HEIGHT].map(|height| raised(radius - 2.0, at, height)));
    sketch.ribbon(face, [rgb(0x2a2534); 2]);
    let blocks = (radius * TAU / 62.0) as u32;
    let (span, gap) = (TAU / blocks as f32, 1.5 / radius);
    for (course, block) in (0..COURSES).flat_map(|course| (0..blocks).map(move |block| (course, block))) {
        let start = (block as f32 + course as f32 / 2.0) * span;
        let heights = [0.04, 0.96].map(|edge| (course as f32 + edge) * WALL_HEIGHT / COURSES as f32);
        let tone = MASONRY.mix(&NIGHT, 0.42 - 0.09 * course as f32 + 0.16 * scatter(course, block));
        let rungs =
            around(start + gap, start + span - gap, 2).map(|at| heights.map(|h| raised(radius, at, h)));
        sketch.ribbon(rungs, [tone.mix(&NIGHT, 0.12), tone]);
    }
    let coping =
        around(0.0, TAU, 128).map(|at| [radius - 3.0, radius + 28.0].map(|r| raised(r, at, WALL_HEIGHT)));
    sketch.ribbon(coping, [rgb(0x7a7088), MASONRY]);
}

fn floor(sketch: &mut Sketch, radius: f32) {
    let radii = |radius: f32| vec2(radius, radius * TILT);
    sketch.disc(Vec2::ZERO, radii(radius), MORTAR);
    let rings = (radius / 84.0).round().min(24.0) as u32;
    let depth = radius / rings as f32;
    for ring in 1..rings {
        let edges = [ring as f32 * depth + 2.5, (ring + 1) as f32 * depth - 2.5];
        let stones = 5 * ring + 4;
        let (span, gap) = (TAU / stones as f32, 1.8 / edges[0]);
        for stone in 0..stones {
            let start = (stone as f32 + scatter(ring, 999)) * span;
            let tone =
                PAVING.mix(&MORTAR, 0.55 * scatter(ring, stone)).mix(&SAND, 0.3 * scatter(stone, ring));
            let rungs = around(start + gap, start + span - gap, 6).map(|at| edges.map(|r| on_circle(r, at)));
            sketch.ribbon(rungs, [tone; 2]);
        }
    }
    sketch.disc(Vec2::ZERO, radii(depth - 2.5), PAVING);
    let rays = around(0.0, TAU, 16).zip([0.86, 0.3, 0.6, 0.3].into_iter().cycle()).take(16);
    sketch.fill(&rays.map(|(at, reach)| on_circle(depth * reach, at)).collect::<Vec<_>>(), MORTAR);

    let spot = |seed: u32, index: u32| {
        on_circle((radius - 40.0) * scatter(seed, index).sqrt(), TAU * scatter(seed + 1, index))
    };
    for drift in 0..rings * 4 {
        let at = spot(40, drift) * (1.0 - 130.0 / radius);
        sketch.glow(at, radii(80.0 + 90.0 * scatter(42, drift)), SAND.with_alpha(0.5));
    }
    for pebble in 0..rings * 12 {
        let (at, size) = (spot(50, pebble), vec2(1.0, 0.65) * (2.0 + 4.0 * scatter(52, pebble).powi(3)));
        sketch.disc(at - vec2(1.0, 1.5), size, shaded(MORTAR)).disc(at, size, SAND);
    }
    let dusk = rgb(0x1e1830);
    sketch.halo(Vec2::ZERO, radii(radius), 0.35, [dusk.with_alpha(0.0), dusk.with_alpha(0.62)]);
    sketch.halo(Vec2::ZERO, radii(radius), 1.0 - 46.0 / radius, [dusk.with_alpha(0.0), dusk.with_alpha(0.6)]);
}

fn furnish_bay(sketch: &mut Sketch, radius: f32, bay: i32, angle: f32) {
    let mut prop = Sketch::default();
    if bay % 2 == 0 {
        prop.solid("!-50,0 !-50,60 -46,116 46,116 !50,60 !50,0", MASONRY)
            .patch("!-38,0 !-38,58 -35,102 35,102 !38,58 !38,0", rgb(0x0e0c14));
        for bar in ["-24,2 -24,88", "-8,2 -8,98", "8,2 8,98", "24,2 24,88", "-36,30 36,30", "-36,64 36,64"] {
            prop.line(bar, 3.5, rgb(0x3b3546));
        }
    } else {
        prop.solid("= -24,126 -24,50 0,34 24,50 24,126", rgb(0x6e2f3c))
            .patch("= 0,104 -12,84 0,64 12,84", shaded(shaded(GOLD)))
            .limb("-30,126 30,126", [7, 7], shaded(shaded(GOLD)));
    }
    // Sheared to lie flat on the curve of the wall.
    let along = vec2(angle.sin(), -angle.cos() * TILT);
    sketch.stamp(&prop, Affine2::from_cols(along, Vec2::Y, on_circle(radius, angle)), rgb(0xd8d4e0));
}

fn pillar(sketch: &mut Sketch, foot: Vec2) {
    let mut prop = Sketch::default();
    prop.glow(vec2(0.0, -24.0), vec2(110.0, 46.0), FIRELIGHT.with_alpha(0.1))
        .solid("= -14,0 14,0 14,140 -14,140", MASONRY)
        .solid("= -19,-7 19,-7 18,12 -18,12", MASONRY)
        .solid("= -18,134 18,134 20,150 -20,150", lit(MASONRY).mix(&MASONRY, 0.6))
        .glow(vec2(0.0, 106.0), Vec2::splat(74.0), FIRELIGHT.with_alpha(0.16))
        .fill(&path::closed("= -10,98 -3,88 -2,70 2,70 3,88 10,98"), INK);
    sketch.stamp(&prop, Affine2::from_translation(foot), Srgba::WHITE);
}
