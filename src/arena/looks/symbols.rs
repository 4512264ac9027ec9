//! The colour and the symbol of each team and each kind of damage, for the arena and the panels alike.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Painter, Pos2};

use crate::arena::art::glyph::{GLYPH_RADIUS, Glyph};
use crate::arena::art::sketch::{INK, rgb};
use crate::content::model::StatusKind;
use crate::rules::attack_type::AttackType;
use crate::sim::{Names, Swing};

/// A colour, with a shape that says the same thing to someone who cannot see the colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Symbol {
    pub(in crate::arena) color: Srgba,
    pub(in crate::arena) glyph: Glyph,
}

/// After Okabe and Ito's palette for colour-blind readers, lightened for a dark background.
const TEAMS: [Symbol; 8] = [
    Symbol::new(0x56b4e9, Glyph::Circle),
    Symbol::new(0xf59a23, Glyph::Diamond),
    Symbol::new(0x2fc49a, Glyph::Triangle),
    Symbol::new(0xe08cc0, Glyph::Square),
    Symbol::new(0xf0e442, Glyph::Star),
    Symbol::new(0x8c9cff, Glyph::Hexagon),
    Symbol::new(0xf06a4a, Glyph::Wedge),
    Symbol::new(0xdddddd, Glyph::Cross),
];

const ELEMENTS: [(&[&str], Symbol); 15] = [
    (&["", "physical", "melee", "unarmed", "saber", "normal"], Symbol::PHYSICAL),
    (&["ranged", "projectile"], Symbol::RANGED),
    (&["blaster", "laser", "energy", "plasma"], Symbol::new(0xff6f7d, Glyph::Hexagon)),
    (&["fire", "flame", "burn", "heat"], Symbol::FIRE),
    (&["ice", "frost", "cold", "frostburn"], Symbol::ICE),
    (&["electric", "lightning", "shock", "storm"], Symbol::new(0xffe94d, Glyph::Bolt)),
    (&["poison", "acid", "venom", "toxic"], Symbol::POISON),
    (&["nature", "plant"], Symbol::new(0x5fd68a, Glyph::Leaf)),
    (&["earth", "stone", "rock"], Symbol::new(0xc9925a, Glyph::Peaks)),
    (&["sand", "time"], Symbol::new(0xf2d08a, Glyph::Hourglass)),
    (&["magic", "arcane", "holy", "light"], Symbol::MAGIC),
    (&["shadow", "dark", "twilight", "void", "nether"], Symbol::TWILIGHT),
    (&["water"], Symbol::new(0x58a8ff, Glyph::Wave)),
    (&["air", "wind"], Symbol::new(0xcdeee6, Glyph::Gust)),
    (&["blood", "bleed"], Symbol::BLOOD),
];

impl Symbol {
    pub(in crate::arena) const PHYSICAL: Self = Self::new(0xfff6e8, Glyph::Blade);
    const RANGED: Self = Self::new(0xe6d3a0, Glyph::Arrow);
    pub(in crate::arena) const FIRE: Self = Self::new(0xff8a2e, Glyph::Flame);
    pub(in crate::arena) const ICE: Self = Self::new(0x9fe4ff, Glyph::Snowflake);
    pub(in crate::arena) const POISON: Self = Self::new(0xb4e63c, Glyph::Flask);
    pub(in crate::arena) const MAGIC: Self = Self::new(0xd79bff, Glyph::Sparkle);
    pub(in crate::arena) const TWILIGHT: Self = Self::new(0xa678ff, Glyph::Crescent);
    pub(in crate::arena) const BLOOD: Self = Self::new(0xff5a64, Glyph::Drop);
    pub(in crate::arena) const HEALING: Self = Self::new(0x7df0a0, Glyph::Plus);
    pub(in crate::arena) const LIFESTEAL: Self = Self::new(0xff8fae, Glyph::Heart);
    pub(in crate::arena) const FOOD: Self = Self::new(0xf0b070, Glyph::Drumstick);
    pub(in crate::arena) const REFLECT: Self = Self::new(0x8ff5ee, Glyph::Rebound);
    pub(in crate::arena) const GUARD: Self = Self::new(0xbcd4f5, Glyph::Shield);
    pub(in crate::arena) const DODGE: Self = Self::new(0xdfe6f0, Glyph::Gust);
    pub(in crate::arena) const STUN: Self = Self::new(0xffdd55, Glyph::Star);
    pub(in crate::arena) const SPECIAL: Self = Self::new(0xffd24a, Glyph::Sparkle);
    pub(in crate::arena) const SUMMON: Self = Self::new(0x8fe8c8, Glyph::Diamond);
    pub(in crate::arena) const FAILURE: Self = Self::new(0xc4c0cc, Glyph::Cross);
    pub(in crate::arena) const LOOT: Self = Self::new(0xf2c14e, Glyph::Circle);
    pub(in crate::arena) const DEATH: Self = Self::new(0xe8e2cc, Glyph::Skull);
    pub(in crate::arena) const EDIT: Self = Self::new(0xffffff, Glyph::Wedge);
    pub(in crate::arena) const WEAR: Self = Self::new(0xe0a878, Glyph::Cracked);

    pub(in crate::arena) const fn new(color: u32, glyph: Glyph) -> Self {
        Self { color: rgb(color), glyph }
    }

    /// The symbol of the team at this place in the scenario. No two of the first 64 are alike.
    pub fn of_team(team: usize) -> Self {
        let count = TEAMS.len();
        Self { color: TEAMS[team % count].color, glyph: TEAMS[(team % count + team / count) % count].glyph }
    }

    /// The symbol of an element. Elements are free names, so an unknown one gets a look from its letters.
    pub fn of_element(name: &str) -> Self {
        const SPARE: [Glyph; 6] =
            [Glyph::Diamond, Glyph::Triangle, Glyph::Square, Glyph::Cross, Glyph::Circle, Glyph::Wedge];
        let known = ELEMENTS.iter().find(|(names, _)| names.iter().any(|it| it.eq_ignore_ascii_case(name)));
        known.map(|&(_, symbol)| symbol).unwrap_or_else(|| {
            let hash = name_hash(name);
            Self {
                color: Hsla::hsl((hash % 360) as f32, 0.85, 0.72).into(),
                glyph: SPARE[hash as usize / 360 % 6],
            }
        })
    }

    /// The symbol of an attack: its element's, or without one its type's.
    pub fn of_swing(swing: &Swing, names: &Names) -> Self {
        match (swing.element, swing.attack_type) {
            (Some(element), _) => Self::of_element(&names[element]),
            (None, AttackType::Melee) => Self::PHYSICAL,
            (None, AttackType::Ranged) => Self::RANGED,
            (None, AttackType::Magic) => Self::MAGIC,
        }
    }

    pub fn of_status(kind: StatusKind) -> Self {
        match kind {
            StatusKind::Buff => Self::new(0x9df0b4, Glyph::Up),
            StatusKind::Debuff => Self::new(0xf0a09a, Glyph::Down),
            StatusKind::Curse => Self::new(0xc88cf0, Glyph::Cross),
            StatusKind::Affliction => Self::new(0xb48ac8, Glyph::Heart),
            StatusKind::Stun => Self::STUN,
            StatusKind::Freeze => Self::new(0x9fe4ff, Glyph::Hexagon),
            StatusKind::Crystallize => Self::new(0xf5b4e8, Glyph::Diamond),
            StatusKind::Sleep => Self::new(0xc4ccff, Glyph::Snore),
            StatusKind::Slow => Self::new(0x8fb8e8, Glyph::Hourglass),
            StatusKind::Frostburn => Self::ICE,
            StatusKind::Burn => Self::FIRE,
            StatusKind::Poison => Self::POISON,
            StatusKind::DeadlyPoison => Self::new(0x5fd0a0, Glyph::Skull),
            StatusKind::Bleed => Self::BLOOD,
            StatusKind::TwilightRealm => Self::TWILIGHT,
            StatusKind::Drain => Self::new(0xe070d0, Glyph::Wedge),
        }
    }

    pub fn color(self) -> Color32 {
        color32(self.color)
    }

    /// Paints the symbol in its colour.
    pub fn paint(self, painter: &Painter, centre: Pos2, radius: f32) {
        self.paint_faded(painter, centre, radius, 1.0);
    }

    pub(in crate::arena) fn paint_faded(self, painter: &Painter, centre: Pos2, radius: f32, opacity: f32) {
        let mesh = self.mesh(centre, radius, opacity);
        // egui does not smooth a mesh's edge, so a line goes over it.
        let edge = egui::Stroke::new(1.0, color32(INK).gamma_multiply(opacity));
        let outline = egui::Shape::closed_line(mesh.vertices.iter().map(|it| it.pos).collect(), edge);
        painter.extend([mesh.into(), outline]);
    }

    /// The symbol without its outline, which is most of the cost of painting it.
    pub(in crate::arena) fn mesh(self, centre: Pos2, radius: f32, opacity: f32) -> egui::Mesh {
        let drawn = self.glyph.drawn();
        let place = |point: &Vec2| centre + egui::vec2(point.x, -point.y) * radius / GLYPH_RADIUS;
        let mut mesh = egui::Mesh::default();
        let color = self.color().gamma_multiply(opacity);
        drawn.outline.iter().for_each(|point| mesh.colored_vertex(place(point), color));
        mesh.indices.extend(drawn.plain.triangles.as_flattened());
        mesh
    }
}

pub(in crate::arena) fn color32(color: Srgba) -> Color32 {
    let [red, green, blue, alpha] = color.to_u8_array();
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// The same on every platform, and blind to case.
pub(in crate::arena) fn name_hash(name: &str) -> u32 {
    name.bytes()
        .fold(7, |hash: u32, byte| hash.wrapping_mul(131).wrapping_add(byte.to_ascii_lowercase().into()))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn eight_teams_differ_by_shape_alone() {
        assert_eq!((0..8).map(|team| Symbol::of_team(team).glyph).collect::<HashSet<_>>().len(), 8);
    }

    #[test]
    fn the_elements_of_the_rule_sets_differ_by_shape_alone() {
        let names = "Melee Ranged Magic Blaster Earth Fire Ice Nature Poison Sand Electric";
        let shapes: HashSet<_> = names.split(' ').map(|name| Symbol::of_element(name).glyph).collect();
        assert_eq!(shapes.len(), names.split(' ').count());
    }

    #[test]
    fn an_element_looks_the_same_in_any_case() {
        assert_eq!(Symbol::of_element("FIRE"), Symbol::FIRE);
        assert_eq!(Symbol::of_element("Psychic"), Symbol::of_element("pSYCHIC"));
    }
}
