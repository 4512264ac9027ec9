//! The bodies that stand on two legs and can hold a weapon.

use bevy::prelude::*;

use super::rig::{Gait, Joint, Rig};
use super::sketch::{INK, Sketch, lit, rgb, shaded};
use super::{BONE, Colors, GOLD, LEATHER, STEEL};

const SKIN: Srgba = rgb(0xf0c39b);
const HAIR: Srgba = rgb(0x5a3724);
const CLOTH: Srgba = rgb(0x464058);

pub fn humanoid(Colors { main, accent }: Colors) -> Rig {
    let mut rig = upright(162.0);
    let cloak = "!-6,100 -34,96 -42,56 !-56,22 -36,14 !-24,22 !0,40";
    rig.part(Joint::Tail, [-12, 96]).solid(cloak, accent);
    off_arm(&mut rig, main, SKIN);
    legs(&mut rig, CLOTH, LEATHER);
    rig.part(Joint::Torso, [0, 44])
        .solid("!-27,32 0,27 !27,32 21,62 27,94 0,103 -27,94 -21,62", main)
        .line("18,94 6,74 -16,58", 7.0, lit(main))
        .solid("= -23,49 23,49 22,59 -22,59", LEATHER)
        .ball([7, 54], [6, 6], GOLD);
    rig.part(Joint::Head, [2, 98])
        .solid("-28,104 -30,152 36,154 39,116 30,96 0,94", SKIN)
        .solid(
            "!-20,104 -36,120 !-33,142 !-42,152 !-25,153 -10,168 24,164 !44,148 !33,147 !37,134 \
             24,138 !17,145 8,134 !-7,133 !-9,117 -16,116",
            HAIR,
        )
        .ball([-13, 119], [6, 7], SKIN)
        .line("16,106 21,104 26,106", 2.2, shaded(shaded(SKIN)));
    eyes(&mut rig, [11, 28], 121, INK);
    arm(&mut rig, main, SKIN);
    rig
}

pub fn knight(Colors { main, accent }: Colors) -> Rig {
    let mut rig = upright(176.0);
    rig.part(Joint::Tail, [-12, 96]).solid("!-6,100 -34,96 -40,56 !-54,18 -34,10 !0,30", shaded(main));
    legs(&mut rig, shaded(STEEL), STEEL);
    rig.part(Joint::Torso, [0, 44])
        .solid("!-27,36 0,30 !27,36 23,62 29,94 0,103 -29,94 -23,62", STEEL)
        .solid("= -13,94 20,94 18,56 22,26 4,19 -14,26 -11,56", main)
        .solid("= -24,49 24,49 24,58 -24,58", LEATHER)
        .ball([4, 53], [5, 5], GOLD);
    rig.part(Joint::Head, [2, 98])
        .solid("!8,152 8,184 -30,186 -52,160 !-54,130 -40,148 -22,160 !-6,152", accent)
        .solid("!-27,100 -33,140 -14,160 22,160 38,138 !37,100 8,91", STEEL)
        .patch("= -4,130 37,130 37,118 27,118 26,101 18,100 17,118 -4,120", INK)
        .line("-29,135 2,139 35,136", 4.5, GOLD)
        .dot([-15, 121], [4, 4], shaded(STEEL));
    rig.part(Joint::Eyes, [20, 124]).dot([11, 124], [3, 3], BONE).dot([29, 124], [3, 3], BONE);
    rig.part(Joint::OffArm, [14, 86])
        .solid("!16,88 36,94 !56,88 58,50 !36,30 14,50", STEEL)
        .patch("!22,83 36,87 !50,83 52,54 !36,38 20,54", main)
        .patch("= 36,81 45,65 36,47 27,65", accent);
    arm(&mut rig, STEEL, shaded(STEEL)).ball([-15, 88], [15, 12], STEEL);
    rig
}

pub fn mage(Colors { main, accent }: Colors) -> Rig {
    let mut rig = upright(196.0);
    off_arm(&mut rig, main, SKIN);
    legs(&mut rig, CLOTH, LEATHER);
    rig.part(Joint::Torso, [0, 44])
        .solid("!-36,13 0,6 !34,13 22,60 26,94 0,103 -26,94 -22,60", main)
        .line("-31,19 0,13 30,19", 5.0, accent)
        .solid("= -23,50 23,50 22,58 -22,58", accent);
    rig.part(Joint::Head, [2, 98])
        .ball([-14, 118], [17, 24], BONE)
        .ball([7, 122], [28, 26], SKIN)
        .solid("!-10,116 6,106 !22,112 !36,112 38,88 !22,66 -6,84", BONE)
        .ball([24, 113], [6, 5], SKIN)
        .solid("!-24,142 -16,172 !-18,184 !-40,180 -22,204 10,198 20,166 !32,142", main)
        .solid("= -23,146 31,146 26,157 -20,157", accent)
        .solid("!-46,134 -20,152 30,152 !54,136 4,132", main);
    eyes(&mut rig, [12, 28], 124, INK);
    arm(&mut rig, main, SKIN);
    rig
}

pub fn soldier(Colors { main, accent }: Colors) -> Rig {
    let mut rig = upright(164.0);
    off_arm(&mut rig, CLOTH, main);
    legs(&mut rig, CLOTH, main);
    rig.part(Joint::Torso, [0, 44])
        .line("-36,92 -39,134", 2.5, INK)
        .solid("-44,54 -45,98 -30,100 -14,98 -14,54 -30,52", shaded(main))
        .solid("!-22,36 0,31 !23,36 21,62 25,94 0,103 -25,94 -21,62", CLOTH)
        .solid("!-22,64 4,56 !25,64 30,94 0,103 -28,94", main)
        .solid("= -24,41 25,41 24,52 -23,52", shaded(main))
        .solid("= 6,37 18,37 18,52 6,52", accent);
    rig.part(Joint::Head, [2, 98])
        .solid("!-28,102 -34,142 -12,161 24,160 40,138 38,104 26,93 0,96", main)
        .line("-14,149 6,157 26,149", 6.0, accent)
        .solid("!-2,134 !40,134 41,118 !34,113 10,112 -2,120", rgb(0x232838))
        .ball([-16, 121], [8, 9], accent)
        .line("20,100 20,106", 2.5, INK)
        .line("27,101 27,106", 2.5, INK);
    rig.part(Joint::Eyes, [20, 125]).line("8,126 33,126", 5.0, lit(accent));
    arm(&mut rig, CLOTH, main).ball([-15, 88], [14, 11], accent);
    rig
}

pub fn droid(Colors { main, accent }: Colors) -> Rig {
    let mut rig = upright(172.0);
    let strut = rgb(0x565c6b);
    rig.part(Joint::OffArm, [14, 86]).limb("16,86 34,72 38,58", [8, 7], strut).ball([38, 55], [8, 8], main);
    rig.part(Joint::OffLeg, [12, 46])
        .limb("= 12,46 19,26 12,8", [9, 8], strut)
        .ball([19, 26], [7, 7], shaded(main))
        .solid("= 2,0 32,0 26,12 5,12", shaded(main));
    rig.part(Joint::Leg, [-11, 46])
        .limb("= -11,46 -5,26 -13,8", [9, 8], strut)
        .ball([-5, 26], [7, 7], main)
        .solid("= -24,0 6,0 0,12 -21,12", main);
    rig.part(Joint::Torso, [0, 46])
        .limb("1,46 1,108", [13, 11], strut)
        .solid("= -15,38 17,38 20,50 -18,50", main)
        .solid("= -18,57 20,57 29,86 23,97 -22,97 -28,86", main)
        .ball([11, 79], [8, 8], accent)
        .dot([12, 80], [3, 3], Srgba::WHITE);
    rig.part(Joint::Head, [2, 102])
        .line("-14,146 -19,168", 3.0, INK)
        .ball([-19, 170], [5, 5], accent)
        .solid("= -26,112 -19,105 32,105 38,112 38,140 28,151 -16,151 -26,141", main)
        .solid("= -2,119 38,119 38,139 -2,139", rgb(0x1c2030))
        .ball([-16, 128], [7, 9], strut)
        .line("10,112 28,112", 2.5, strut);
    rig.part(Joint::Eyes, [20, 129]).dot([11, 129], [5, 6], lit(accent)).dot([28, 129], [5, 6], lit(accent));
    rig.part(Joint::Arm, SHOULDER).limb(ARM, [9, 8], strut).ball([-14, 87], [11, 11], main).ball(
        HAND,
        [8, 8],
        main,
    );
    grip(&mut rig, HAND);
    rig
}

pub fn undead(Colors { main, accent }: Colors) -> Rig {
    let mut rig = upright(162.0);
    let rags = "!-4,100 -32,96 -38,60 !-52,26 !-39,34 !-34,16 !-25,32 !-14,22 !6,60";
    rig.part(Joint::Tail, [-12, 96]).solid(rags, rgb(0x40344f));
    let far = shaded(main);
    rig.part(Joint::OffArm, [14, 86]).limb("16,88 30,72 42,72", [8, 7], far).ball([45, 72], [7, 6], far);
    rig.part(Joint::OffLeg, [12, 46]).limb("= 11,46 17,26 13,6", [9, 7], far).limb("11,4 27,4", [9, 7], far);
    rig.part(Joint::Leg, [-10, 46]).limb("= -9,46 -7,26 -13,6", [9, 7], main).limb("-15,4 1,4", [9, 7], main);
    rig.part(Joint::Torso, [0, 46])
        .limb("0,46 -3,70 2,102", [9, 9], main)
        .solid("!-19,52 0,47 !20,52 18,36 0,33 -18,36", main)
        .solid("-24,96 0,101 26,96 27,70 !16,59 !6,66 !-8,59 -24,68", main)
        .line("-16,86 -6,82 2,85", 3.0, INK)
        .line("-15,75 -6,71 2,75", 3.0, INK)
        .line("10,85 16,83 23,86", 3.0, INK)
        .line("10,75 15,72 22,75", 3.0, INK);
    rig.part(Joint::Jaw, [0, 108]).solid("!-4,110 -2,94 18,91 32,94 !32,106", main);
    rig.part(Joint::Head, [2, 100])
        .solid("-28,112 -30,150 6,162 40,150 40,116 !33,112 !33,103 !2,103 !0,109", main)
        .dot([8, 127], [9, 10], INK)
        .dot([29, 127], [7, 9], INK)
        .patch("= 17,112 23,112 20,119", INK)
        .line("11,103 11,108", 2.0, INK)
        .line("19,103 19,108", 2.0, INK)
        .line("26,103 26,108", 2.0, INK)
        .line("= -8,156 -5,147 -11,142", 2.0, INK);
    rig.part(Joint::Eyes, [20, 127]).dot([10, 126], [4, 4], accent).dot([30, 126], [3, 4], accent);
    rig.part(Joint::Arm, SHOULDER).limb(ARM, [9, 7], main).ball(HAND, [7, 7], main);
    grip(&mut rig, HAND);
    rig
}

pub fn brute(Colors { main, accent }: Colors) -> Rig {
    let mut rig = Rig::new(Gait::Upright, 186.0, 76.0, vec2(62.0, 126.0));
    let far = shaded(main);
    rig.part(Joint::OffArm, [30, 124]).limb("30,124 62,96 62,62", [30, 24], far).ball(
        [63, 54],
        [17, 16],
        far,
    );
    rig.part(Joint::OffLeg, [20, 52])
        .limb("20,52 27,30 24,14", [30, 24], far)
        .solid("!8,0 !50,0 50,16 28,22 8,18", far);
    rig.part(Joint::Leg, [-20, 52])
        .limb("-20,52 -20,30 -26,14", [32, 25], main)
        .solid("!-42,0 !2,0 2,16 -20,22 -42,18", main);
    rig.part(Joint::Torso, [0, 52])
        .solid("-42,42 -50,90 -62,140 -16,172 40,152 48,108 58,70 36,40", main)
        .patch("2,60 -4,96 24,116 42,100 50,72 34,54", lit(main))
        .dot([28, 72], [2, 3], far)
        .dot([-26, 152], [6, 4], far)
        .dot([-10, 157], [4, 3], far)
        .solid("!-45,62 0,50 !48,58 !42,34 !28,40 !16,22 !0,38 !-18,28 !-28,40 !-44,34", accent);
    rig.part(Joint::Head, [22, 132])
        .solid("= 14,170 8,190 22,180 26,195 34,180 44,187 44,168", accent)
        .solid("!12,156 !-16,166 -6,142 !12,140", main)
        .solid("4,128 4,172 36,180 64,168 66,128 36,118", main);
    rig.part(Joint::Eyes, [44, 152])
        .dot([35, 152], [6, 5], rgb(0xffe27a))
        .dot([56, 152], [5, 5], rgb(0xffe27a))
        .dot([37, 152], [2, 3], INK)
        .dot([57, 152], [2, 3], INK)
        .line("27,160 42,155", 4.0, INK)
        .line("51,155 63,160", 4.0, INK);
    rig.part(Joint::Jaw, [16, 132])
        .solid("!12,134 40,130 !71,134 72,112 40,106 12,114", main)
        .solid("!24,131 22,140 !27,148 !33,131", BONE)
        .solid("!60,132 !68,148 72,140 !69,132", BONE)
        .ball([49, 141], [8, 7], main);
    rig.part(Joint::Arm, [-26, 124]).limb("-26,124 -34,84 4,72", [36, 25], main).ball(
        [10, 72],
        [17, 16],
        main,
    );
    grip(&mut rig, [10, 72]);
    rig
}

const SHOULDER: [i16; 2] = [-14, 86];
const HAND: [i16; 2] = [13, 62];
const ARM: &str = "-14,86 -10,64 10,62";

fn upright(height: f32) -> Rig {
    Rig::new(Gait::Upright, height, 56.0, vec2(28.0, 106.0))
}

fn legs(rig: &mut Rig, trousers: Srgba, boots: Srgba) {
    rig.part(Joint::OffLeg, [11, 44])
        .limb("11,44 13,14", [19, 15], shaded(trousers))
        .solid("!3,0 !32,0 32,12 !22,14 !22,22 !4,22", shaded(boots));
    rig.part(Joint::Leg, [-11, 44])
        .limb("-11,44 -13,14", [19, 15], trousers)
        .solid("!-23,0 !6,0 6,12 !-4,14 !-4,22 !-22,22", boots);
}

fn off_arm(rig: &mut Rig, sleeve: Srgba, hand: Srgba) {
    rig.part(Joint::OffArm, [14, 86]).limb("16,86 28,72 34,68", [16, 14], shaded(sleeve)).ball(
        [38, 66],
        [8, 8],
        hand,
    );
}

fn arm(rig: &mut Rig, sleeve: Srgba, hand: Srgba) -> &mut Sketch {
    grip(rig, HAND);
    rig.part(Joint::Arm, SHOULDER).limb(ARM, [18, 15], sleeve).ball(HAND, [9, 9], hand)
}

fn grip(rig: &mut Rig, [x, y]: [i16; 2]) {
    rig.frame.pivots[Joint::Held] = vec2(x.into(), y.into());
}

fn eyes(rig: &mut Rig, across: [i16; 2], y: i16, color: Srgba) {
    let eyes = rig.part(Joint::Eyes, [across[0], y]);
    for x in across {
        eyes.dot([x, y], [4, 6], color).dot([x + 1, y + 2], [1, 2], Srgba::WHITE);
    }
}
