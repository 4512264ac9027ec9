//! What a biped holds. Each weapon is drawn about its grip, then tilted to how it is carried.

use bevy::math::Affine2;
use bevy::prelude::*;

use super::sketch::{Sketch, lit, rgb, shaded, vivid};
use super::{BONE, GOLD, LEATHER, STEEL};
use crate::content::model::HeldWeapon;

const WOOD: Srgba = rgb(0x9a6a3c);
const GUNMETAL: Srgba = rgb(0x4a5062);

/// The weapon as it is carried, with its grip at the origin. `energy` colours whatever glows.
pub fn draw(weapon: HeldWeapon, energy: Srgba) -> Sketch {
    let mut upright = Sketch::default();
    let it = &mut upright;
    let tilt: f32 = match weapon {
        HeldWeapon::Unarmed => 0.0,
        HeldWeapon::Sword => {
            it.solid("= -7,14 7,14 7,80 0,96 -7,80", lit(STEEL)).line("0,20 0,76", 2.0, shaded(STEEL));
            hilt(it, "-15,13 15,13");
            -48.0
        }
        HeldWeapon::Dagger => {
            it.solid("!-6,12 !6,12 8,36 !0,54 -6,36", lit(STEEL));
            hilt(it, "-10,12 10,12");
            -66.0
        }
        HeldWeapon::Axe => {
            it.limb("0,-18 0,84", [8, 8], WOOD)
                .solid("!-9,76 !6,76 18,78 !28,90 44,66 !28,40 18,56 !6,58 !-9,60", STEEL);
            -44.0
        }
        HeldWeapon::Club => {
            it.solid("= -12,62 -25,70 -12,74", BONE)
                .solid("= 12,52 26,56 13,64", BONE)
                .solid("= 12,76 25,85 9,87", BONE)
                .limb("0,-14 -2,36 0,80", [10, 30], WOOD)
                .line("-4,56 -2,76", 2.0, shaded(shaded(WOOD)));
            -58.0
        }
        HeldWeapon::Spear => {
            it.limb("0,-50 0,90", [7, 7], WOOD).solid("!0,82 13,94 !0,126 -13,94", lit(STEEL));
            it.limb("-5,82 5,82", [7, 7], energy);
            -68.0
        }
        HeldWeapon::Staff => {
            it.limb("0,-52 -2,30 0,78", [7, 8], WOOD)
                .limb("-12,94 -12,74 12,74 12,94", [6, 6], GOLD)
                .glow(vec2(0.0, 94.0), Vec2::splat(32.0), energy.with_alpha(0.5))
                .ball([0, 94], [11, 12], lit(energy));
            -30.0
        }
        HeldWeapon::Saber => {
            it.line("0,18 0,104", 25.0, vivid(energy).with_alpha(0.2))
                .line("0,18 0,104", 13.0, vivid(energy))
                .line("0,18 0,104", 5.0, Srgba::WHITE)
                .limb("0,-13 0,14", [9, 10], STEEL);
            -48.0
        }
        HeldWeapon::Bow => {
            it.line("-14,52 -14,-52", 1.8, BONE).limb("-15,54 -4,44 14,0 -4,-44 -15,-54", [8, 8], WOOD);
            upright = upright.moved(Affine2::from_translation(vec2(8.0, 0.0)));
            -14.0
        }
        HeldWeapon::Blaster => {
            it.solid("= -5,8 7,8 4,-12 -7,-12", GUNMETAL)
                .limb("36,13 64,13", [8, 8], shaded(STEEL))
                .solid("= -24,2 -8,6 42,5 46,20 -8,22 -24,18", GUNMETAL)
                .limb("8,26 24,26", [7, 7], GUNMETAL)
                .solid("= 60,7 69,7 69,19 60,19", GUNMETAL)
                .line("14,13 34,13", 4.0, lit(energy));
            -10.0
        }
    };
    upright.moved(Affine2::from_angle(tilt.to_radians()))
}

fn hilt(sketch: &mut Sketch, guard: &str) {
    sketch.limb("0,-12 0,12", [7, 7], LEATHER).limb(guard, [7, 7], GOLD).ball([0, -14], [5, 5], GOLD);
}
