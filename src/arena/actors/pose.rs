//! Animation: from what a fighter is doing to how its joints are turned. Pure functions of time.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use crate::arena::art::rig::{Gait, Joint, Pose};

/// A way of attacking, with a pose to wind up into and a pose to strike with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AttackMove {
    #[default]
    Swing,
    Thrust,
    Punch,
    Kick,
    Throw,
    Shoot,
    Loose,
    Cast,
    Bite,
    Breathe,
}

/// A short move that interrupts a fighter's stance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Strike(AttackMove),
    Flinch,
    Dodge,
    Guard,
    Eat,
}

impl Gesture {
    pub fn seconds(self) -> f32 {
        match self {
            Gesture::Flinch => 0.3,
            Gesture::Strike(AttackMove::Breathe | AttackMove::Throw) | Gesture::Eat => 0.7,
            Gesture::Strike(_) | Gesture::Dodge | Gesture::Guard => 0.48,
        }
    }
}

/// What a fighter is doing between gestures.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stance {
    #[default]
    Idle,
    /// How far the attack timer has run, from 0 to 1.
    WindingUp(AttackMove, f32),
    Stunned,
    Asleep,
    Fallen,
    Cheering,
}

/// A pose, and what the figure does as a whole.
#[derive(Clone, Copy, Debug, Default)]
pub struct Posture {
    pub pose: Pose,
    /// Forward and up from where it stands.
    pub shift: Vec2,
    /// Wider and lower above 0, thinner and taller below.
    pub squash: f32,
}

/// Degrees for some joints, and a step forward.
struct Keyframe(&'static [(Joint, f32)], f32);

impl AttackMove {
    fn keys(self) -> [Keyframe; 2] {
        use Joint::*;
        match self {
            AttackMove::Swing => [
                Keyframe(&[(Arm, 165.0), (Held, -62.0), (Torso, 11.0), (Head, -9.0)], -10.0),
                Keyframe(&[(Arm, 12.0), (Held, -66.0), (Torso, -17.0), (Leg, -26.0), (OffLeg, 22.0)], 42.0),
            ],
            AttackMove::Thrust => [
                Keyframe(&[(Arm, -62.0), (Held, 42.0), (Torso, 9.0)], -14.0),
                Keyframe(&[(Arm, 48.0), (Held, -52.0), (Torso, -16.0), (Leg, -28.0), (OffLeg, 24.0)], 46.0),
            ],
            AttackMove::Punch => [
                Keyframe(&[(Arm, -75.0), (OffArm, 35.0), (Torso, 12.0), (Jaw, -10.0)], -12.0),
                Keyframe(&[(Arm, 70.0), (OffArm, -45.0), (Torso, -20.0), (Leg, -26.0), (OffLeg, 20.0)], 58.0),
            ],
            AttackMove::Kick => [
                Keyframe(&[(Leg, -40.0), (Torso, -6.0)], -8.0),
                Keyframe(&[(Leg, 105.0), (Torso, 26.0), (Arm, 90.0), (OffArm, 50.0)], 74.0),
            ],
            AttackMove::Throw => [
                Keyframe(&[(Arm, 165.0), (Held, -62.0), (Torso, 11.0)], -10.0),
                Keyframe(&[(Arm, 58.0), (Torso, -13.0), (Leg, -22.0), (OffLeg, 18.0)], 10.0),
            ],
            AttackMove::Shoot => [
                Keyframe(&[(Arm, 32.0), (Held, -22.0), (OffArm, 28.0), (Head, -4.0)], 0.0),
                Keyframe(&[(Arm, 36.0), (Held, -20.0), (OffArm, 32.0), (Torso, 7.0)], -13.0),
            ],
            AttackMove::Loose => [
                Keyframe(&[(Arm, 42.0), (Held, -30.0), (OffArm, 30.0), (Torso, 9.0)], -6.0),
                Keyframe(&[(Arm, 44.0), (Held, -28.0), (Torso, -4.0)], 8.0),
            ],
            AttackMove::Cast => [
                Keyframe(&[(Arm, 62.0), (Held, -58.0), (OffArm, 75.0), (Torso, 8.0), (Head, 6.0)], -6.0),
                Keyframe(&[(Arm, 44.0), (Held, -70.0), (OffArm, 40.0), (Torso, -12.0), (Leg, -18.0)], 16.0),
            ],
            AttackMove::Bite => [
                Keyframe(&[(Head, 15.0), (Jaw, -32.0), (Torso, 7.0), (Tail, -16.0), (Wing, -14.0)], -20.0),
                Keyframe(&[(Head, -24.0), (Torso, -6.0), (Tail, 14.0), (Wing, 24.0), (OffWing, 16.0)], 56.0),
            ],
            AttackMove::Breathe => [
                Keyframe(&[(Head, 24.0), (Jaw, -10.0), (Torso, 8.0), (Wing, -16.0), (OffWing, -20.0)], -12.0),
                Keyframe(&[(Head, -10.0), (Jaw, -36.0), (Torso, -3.0), (Wing, 26.0), (OffWing, 14.0)], 10.0),
            ],
        }
    }
}

impl Posture {
    /// Breathing on the spot, blended with walking by `pace`, from 0 to 1.
    pub fn at_ease(gait: Gait, seconds: f32, stride: f32, pace: f32) -> Self {
        let mut it = Self::default();
        let (breath, step) = ((seconds * 2.6).sin(), stride.sin() * pace);
        it.pose.sway.y = breath * 1.4 - 1.0;
        it.pose.eyes_shut = seconds.rem_euclid(4.3) < 0.1;
        it.turn(&[(Joint::Arm, 3.0), (Joint::OffArm, -3.0), (Joint::Head, -1.5)], breath);
        it.turn(
            &[(Joint::Tail, 6.0), (Joint::Wing, 7.0), (Joint::OffWing, -6.0)],
            (seconds * 2.6 - 1.0).sin(),
        );
        let swing = match gait {
            Gait::Upright => 32.0,
            Gait::Crouched => 9.0,
            Gait::Winged => 6.0,
            Gait::Oozing => 0.0,
        };
        it.turn(
            &[(Joint::Leg, swing), (Joint::OffLeg, -swing), (Joint::Arm, -9.0), (Joint::OffArm, 14.0)],
            step,
        );
        it.turn(&[(Joint::Torso, -swing / 7.0), (Joint::Tail, -12.0)], pace);
        it.shift.y = stride.cos().abs() * pace * 6.0;
        if gait == Gait::Oozing {
            it.squash = breath * 0.04 + step * 0.12;
        }
        it
    }

    /// `weight` lets a strike take over from the wind-up that has already begun again.
    pub fn hold(&mut self, stance: Stance, gait: Gait, seconds: f32, weight: f32) {
        use Joint::*;
        match stance {
            Stance::Idle => {}
            Stance::WindingUp(style, progress) => {
                // An aim is taken early and held; a blow is drawn back late.
                let (start, end) = if style == AttackMove::Shoot { (0.0, 0.4) } else { (0.35, 0.97) };
                let drawn = smooth((progress - start) / (end - start)) * weight;
                self.key(&style.keys()[0], drawn);
                self.squash += drawn * if gait == Gait::Oozing { 0.2 } else { 0.03 };
            }
            Stance::Stunned => {
                self.turn(&[(Torso, 7.0), (Head, -10.0)], (seconds * 6.0).sin());
                self.turn(&[(Arm, -28.0), (Held, -25.0), (OffArm, -30.0), (Jaw, -16.0), (Wing, 30.0)], 1.0);
            }
            Stance::Asleep => {
                self.turn(&[(Torso, -7.0), (Head, -19.0), (Arm, -26.0), (Held, -24.0), (Wing, 42.0)], 1.0);
                self.turn(&[(OffArm, -30.0), (OffWing, 46.0)], 1.0);
                self.squash += 0.06;
                self.pose.eyes_shut = true;
            }
            Stance::Fallen => self.collapse(gait, weight),
            Stance::Cheering => {
                self.turn(&[(Arm, 72.0), (Held, -52.0), (OffArm, 95.0), (Head, 10.0), (Jaw, -24.0)], 1.0);
                self.turn(&[(Wing, 20.0), (OffWing, -18.0), (Arm, 10.0)], (seconds * 9.0).sin());
                self.shift.y += (seconds * 4.5).sin().abs() * 16.0;
            }
        }
    }

    /// Adds a gesture that is `progress` of the way through.
    pub fn perform(&mut self, gesture: Gesture, progress: f32) {
        use Joint::*;
        const SNAP: f32 = 0.16;
        let onset = smooth(progress / SNAP);
        let weight = onset * smooth((1.0 - progress) / 0.5);
        match gesture {
            Gesture::Strike(style) => {
                let [ready, struck] = style.keys();
                self.key(&ready, 1.0 - onset);
                self.key(&struck, weight);
            }
            Gesture::Flinch => {
                self.key(
                    &Keyframe(&[(Torso, 11.0), (Head, 12.0), (Jaw, -14.0), (OffArm, 24.0)], -6.0),
                    weight,
                );
                self.squash += weight * 0.07;
                self.pose.eyes_shut = true;
            }
            Gesture::Dodge => {
                self.key(
                    &Keyframe(&[(Torso, 17.0), (OffLeg, 14.0), (Wing, -28.0), (OffWing, -26.0)], -62.0),
                    weight,
                );
                self.shift.y += ((progress * 1.6).min(1.0) * PI).sin() * 30.0;
            }
            Gesture::Guard => {
                self.key(
                    &Keyframe(&[(OffArm, 38.0), (Head, -12.0), (Wing, -62.0), (OffWing, -48.0)], -8.0),
                    weight,
                );
                self.squash += weight * 0.08;
            }
            Gesture::Eat => {
                let chew = (progress * 3.0 * TAU).sin();
                self.key(&Keyframe(&[(OffArm, 85.0), (Head, -7.0), (Jaw, -12.0)], 0.0), weight);
                self.turn(&[(Head, 5.0), (Jaw, 12.0)], chew * weight);
            }
        }
    }

    fn collapse(&mut self, gait: Gait, weight: f32) {
        use Joint::*;
        *self = Self::default();
        self.pose.eyes_shut = true;
        match gait {
            Gait::Upright => self.turn(&[(Arm, -40.0), (Held, -70.0), (OffArm, -40.0), (Tail, 30.0)], weight),
            Gait::Crouched => self.turn(&[(Leg, 4.0), (OffLeg, -5.0), (Jaw, -24.0), (Head, 8.0)], weight),
            Gait::Winged => {
                self.turn(
                    &[(Head, -72.0), (Wing, 62.0), (OffWing, 72.0), (Tail, 12.0), (Jaw, -10.0)],
                    weight,
                );
                self.pose.sway.y = -26.0 * weight;
                self.squash = 0.12 * weight;
            }
            Gait::Oozing => self.squash = 0.55 * weight,
        }
    }

    fn key(&mut self, Keyframe(turns, step): &Keyframe, weight: f32) {
        self.turn(turns, weight);
        self.shift.x += step * weight;
    }

    fn turn(&mut self, turns: &[(Joint, f32)], weight: f32) {
        for &(joint, degrees) in turns {
            self.pose.turns[joint] += degrees * weight;
        }
    }
}

/// Eases from 0 to 1 as `t` does, and stays there outside.
pub fn smooth(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arm_at(progress: f32) -> f32 {
        let mut posture = Posture::default();
        posture.hold(Stance::WindingUp(AttackMove::Swing, progress), Gait::Upright, 0.0, 1.0);
        posture.pose.turns[Joint::Arm]
    }

    #[test]
    fn the_arm_rises_with_the_attack_timer() {
        assert_eq!(arm_at(0.0), 0.0);
        assert!(arm_at(0.5) > 0.0 && arm_at(0.75) > arm_at(0.5) && arm_at(1.0) > arm_at(0.75));
    }

    #[test]
    fn a_strike_starts_where_the_wind_up_ended_and_ends_at_rest() {
        let struck = |progress| {
            let mut posture = Posture::default();
            posture.perform(Gesture::Strike(AttackMove::Swing), progress);
            posture.pose.turns[Joint::Arm]
        };
        assert_eq!((struck(0.0), struck(1.0)), (arm_at(1.0), 0.0));
    }
}
