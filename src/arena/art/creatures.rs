//! The bodies that fight with tooth and claw.

use bevy::prelude::*;

use super::rig::{Gait, Joint, Rig};
use super::sketch::{INK, Sketch, lit, rgb, shaded};
use super::{BONE, Colors, GOLD};

const MAW: Srgba = rgb(0x5c1626);
const AMBER: Srgba = rgb(0xffe066);

pub fn dragon(Colors { main, accent }: Colors) -> Rig {
    let mut rig = Rig::new(Gait::Winged, 222.0, 104.0, vec2(128.0, 152.0));
    let far = shaded(main);
    rig.part(Joint::OffWing, [8, 104])
        .solid("!14,100 !30,186 !-18,236 -20,204 !-62,200 -40,160 !-20,100", shaded(accent))
        .limb("= 14,104 30,186 -18,236", [11, 4], far);
    rig.part(Joint::Tail, [-50, 68])
        .solid("= -70,78 -86,92 -90,72 -106,80 -108,62 -124,74 -126,56", accent)
        .limb("-46,70 -92,42 -140,50 -152,92", [46, 8], main)
        .solid("!-152,84 !-170,90 -166,108 !-154,124 -140,108 !-135,92", accent);
    dragon_legs(rig.part(Joint::OffLeg, [10, 190]), 18, far);
    rig.part(Joint::Head, [36, 90])
        .solid("= 26,108 12,124 32,126 20,146 40,146 32,166 54,164", accent)
        .limb("32,86 60,112 52,146 70,166", [52, 32], main)
        .line("58,88 74,114 70,142", 10.0, lit(accent))
        .solid("!74,188 62,204 !52,222 78,210 !90,190", shaded(BONE))
        .patch("= 76,160 122,158 116,146 78,142", MAW);
    rig.part(Joint::Torso, [0, 60])
        .solid("-72,66 -52,108 8,112 52,112 70,66 34,30 -44,30", main)
        .patch("!-30,38 10,50 42,66 !57,96 68,64 34,34", lit(accent))
        .line("22,38 18,50", 2.0, accent)
        .line("42,47 34,59", 2.0, accent)
        .line("57,63 46,70", 2.0, accent);
    dragon_legs(rig.part(Joint::Leg, [-10, 190]), 0, main);
    rig.part(Joint::Jaw, [74, 156])
        .solid("= 104,152 108,162 112,152 116,161 121,152", BONE)
        .solid("66,160 !126,153 124,140 90,135 64,142", main);
    rig.part(Joint::Head, [36, 90])
        .solid("= 112,157 117,145 122,157", BONE)
        .solid("46,166 56,196 90,196 104,180 134,182 140,160 !128,154 !84,153 56,146", main)
        .solid("!58,178 38,186 !20,210 50,202 !72,190", BONE)
        .dot([127, 171], [3, 2], INK);
    glare(rig.part(Joint::Eyes, [88, 176]), [88, 176], AMBER);
    rig.part(Joint::Wing, [-4, 100])
        .solid("!0,98 !-8,186 !-84,222 -76,188 !-126,170 -96,152 !-112,118 -72,122 !-44,94", accent)
        .line("-8,186 -70,184 -123,170", 3.5, far)
        .line("-8,186 -62,160 -109,120", 3.5, far)
        .limb("= 0,98 -8,186 -84,222", [15, 4], main)
        .solid("= -13,190 2,204 -2,184", BONE);
    rig
}

/// A fore and a hind leg, which swing together from a pivot far above them and so seem to stride.
fn dragon_legs(legs: &mut Sketch, shift: i16, color: Srgba) {
    let mut pair = Sketch::default();
    pair.limb("26,62 20,34 30,12", [28, 18], color)
        .solid("!18,0 !50,0 48,16 20,20", color)
        .solid("= 45,0 58,0 47,10", BONE)
        .limb("-40,40 -56,24 -48,10", [24, 17], color)
        .ball([-40, 56], [25, 27], color)
        .solid("!-60,0 !-26,0 -28,16 -58,20", color)
        .solid("= -31,0 -18,0 -29,10", BONE);
    legs.stamp(&pair, bevy::math::Affine2::from_translation(vec2(shift.into(), 0.0)), Srgba::WHITE);
}

pub fn beast(Colors { main, accent }: Colors) -> Rig {
    let mut rig = Rig::new(Gait::Crouched, 132.0, 78.0, vec2(92.0, 76.0));
    let far = shaded(main);
    rig.part(Joint::Tail, [-52, 70])
        .solid("!-48,78 -72,84 -84,108 !-110,118 !-104,104 !-112,98 -96,62 !-52,58", main)
        .patch("!-89,105 !-106,114 !-101,103 !-108,97 !-101,84", accent);
    rig.part(Joint::OffLeg, [0, 130])
        .limb("38,54 44,28 42,8", [20, 13], far)
        .ball([47, 6], [12, 6], far)
        .limb("= -26,54 -34,26 -26,8", [22, 12], far)
        .ball([-21, 6], [12, 6], far);
    rig.part(Joint::Torso, [0, 56])
        .solid("-66,56 -56,88 -10,84 36,104 58,60 30,30 -10,44 -50,38", main)
        .solid("= 40,104 22,110 22,101 4,103 8,94 -8,91 4,82 -2,70 12,68 12,52 24,54 34,34 56,62", accent);
    rig.part(Joint::Leg, [0, 130])
        .limb("22,56 18,28 22,8", [22, 14], main)
        .ball([27, 6], [13, 7], main)
        .limb("= -42,60 -56,28 -50,8", [32, 12], main)
        .ball([-45, 6], [13, 7], main);
    rig.part(Joint::Jaw, [56, 76])
        .patch("= 56,80 90,78 88,68 56,66", MAW)
        .solid("50,78 !94,72 90,60 54,58", accent);
    rig.part(Joint::Head, [38, 80])
        .solid("= 54,108 66,134 74,104", far)
        .solid("= 82,77 86,65 90,77", BONE)
        .solid("!24,72 !32,80 !22,88 36,114 68,114 78,96 102,94 102,76 !66,74 46,62", main)
        .solid("= 34,102 38,136 58,110", main)
        .patch("= 40,110 41,124 50,112", MAW)
        .ball([99, 90], [6, 5], INK);
    glare(rig.part(Joint::Eyes, [64, 96]), [64, 96], AMBER);
    rig
}

pub fn blob(Colors { main, accent }: Colors) -> Rig {
    let mut rig = Rig::new(Gait::Oozing, 104.0, 60.0, vec2(30.0, 32.0));
    rig.part(Joint::Torso, [0, 0])
        .solid("-66,-2 0,-4 66,-2 54,26 48,72 14,92 !-4,108 -12,90 -48,70 -52,26", main)
        .dot([-24, 26], [9, 8], accent)
        .dot([-32, 48], [5, 5], accent)
        .dot([-8, 14], [4, 4], accent)
        .line("-24,70 -16,79 -6,82", 6.0, lit(lit(main)))
        .solid("!6,35 24,31 !42,36 36,16 14,16", MAW)
        .patch("= 12,33 19,32 16,25", BONE)
        .patch("= 30,32 37,34 34,26", BONE);
    let eyes = rig.part(Joint::Eyes, [22, 54]);
    for x in [10, 34] {
        eyes.ball([x, 54], [10, 12], Srgba::WHITE).dot([x + 3, 53], [4, 6], INK);
    }
    rig
}

pub fn serpent(Colors { main, accent }: Colors) -> Rig {
    let mut rig = Rig::new(Gait::Oozing, 132.0, 60.0, vec2(62.0, 98.0));
    rig.part(Joint::Tail, [-30, 16]).limb("-26,16 -62,8 -78,28 -70,52", [28, 6], main);
    rig.part(Joint::Head, [14, 24]).limb("14,22 40,50 -6,76 18,108", [36, 28], main).line(
        "33,34 36,52 14,76 20,92",
        8.0,
        accent,
    );
    rig.part(Joint::Torso, [0, 0])
        .limb("-30,17 -4,14 24,18", [33, 36], main)
        .line("-34,7 -4,3 28,8", 6.0, accent)
        .patch("= -30,22 -23,29 -16,22 -23,16", shaded(main))
        .patch("= -8,22 -1,29 6,22 -1,16", shaded(main))
        .patch("= 14,24 21,31 28,24 21,18", shaded(main));
    rig.part(Joint::Jaw, [22, 102])
        .patch("= 22,106 58,104 56,94 22,92", MAW)
        .solid("16,104 !62,97 58,86 20,86", accent);
    rig.part(Joint::Head, [14, 24])
        .solid("= 50,103 54,86 59,103", BONE)
        .solid("-4,104 4,134 42,132 70,116 !66,102 !30,101 10,92", main)
        .dot([60, 113], [2, 2], INK);
    glare(rig.part(Joint::Eyes, [34, 116]), [34, 116], AMBER);
    rig
}

pub fn spider(Colors { main, accent }: Colors) -> Rig {
    let mut rig = Rig::new(Gait::Crouched, 108.0, 76.0, vec2(56.0, 34.0));
    let far = rig.part(Joint::OffLeg, [8, 110]);
    for leg in ["= 16,48 62,84 88,4", "= 12,48 34,88 52,6", "= 0,48 -24,80 -44,6", "= 0,48 -56,74 -92,6"] {
        far.limb(leg, [10, 4], shaded(shaded(main)));
    }
    rig.part(Joint::Tail, [-4, 50])
        .ball([-38, 66], [43, 37], main)
        .patch("= -58,88 -28,94 -38,76 -22,62 -54,56 -45,74", accent);
    rig.part(Joint::Jaw, [36, 38])
        .solid("!32,34 32,18 !44,10 42,22 !44,34", BONE)
        .solid("!48,36 52,22 !62,16 60,28 !58,40", BONE);
    rig.part(Joint::Head, [8, 46]).ball([28, 50], [31, 25], main);
    let eyes = rig.part(Joint::Eyes, [42, 54]);
    for (at, size) in [([35, 52], 7), ([51, 53], 6), ([31, 65], 4), ([44, 66], 4)] {
        eyes.dot(at, [size + 1; 2], INK).dot(at, [size - 1; 2], lit(accent));
    }
    let near = rig.part(Joint::Leg, [8, 110]);
    for leg in ["= 2,38 -44,56 -72,0", "= 6,36 -16,52 -26,-2", "= 12,34 8,50 6,-2", "= 18,32 24,36 30,-2"] {
        near.limb(leg, [11, 4], shaded(main));
    }
    rig
}

pub fn bird(Colors { main, accent }: Colors) -> Rig {
    let mut rig = Rig::new(Gait::Crouched, 136.0, 56.0, vec2(60.0, 96.0));
    rig.part(Joint::Tail, [-28, 58])
        .solid("!-24,70 -44,100 !-66,104 !-58,86 !-78,82 !-62,68 !-74,56 -50,44 !-26,46", accent);
    rig.part(Joint::OffLeg, [10, 36]).limb("= 10,36 12,4 28,3", [8, 6], shaded(GOLD));
    rig.part(Joint::Leg, [-8, 36]).limb("= -8,36 -10,4 8,3", [8, 6], GOLD);
    rig.part(Joint::Torso, [0, 40]).solid("-48,64 -20,82 20,96 46,66 30,24 -26,24", main);
    rig.part(Joint::Jaw, [40, 98]).solid("= 38,100 60,96 40,88", shaded(GOLD));
    rig.part(Joint::Head, [16, 76])
        .solid("!6,116 -4,134 !12,128 16,144 !24,128 38,136 !34,116", accent)
        .solid("!0,76 -4,116 22,128 48,114 !42,76 !32,80 !24,70 !14,79", main)
        .solid("!40,111 60,110 !68,94 !40,97", GOLD);
    glare(rig.part(Joint::Eyes, [28, 107]), [28, 107], Srgba::WHITE);
    rig.part(Joint::Wing, [10, 66])
        .solid("20,74 -14,76 !-44,60 !-30,54 !-36,44 !-20,44 !-20,35 16,40", shaded(main));
    rig
}

/// One fierce eye, seen from the side.
fn glare(eyes: &mut Sketch, [x, y]: [i16; 2], iris: Srgba) {
    eyes.dot([x, y], [9, 8], INK).dot([x, y], [7, 6], iris).dot([x + 2, y], [2, 5], INK);
    let [x, y] = [f32::from(x), f32::from(y)];
    eyes.fill(&super::path::tube(&[vec2(x - 10.0, y + 10.0), vec2(x + 11.0, y + 4.0)], 5.0, 4.0), INK);
}
