//! A figure as parts that turn about joints. Every figure stands on the origin and faces right.

use bevy::math::Affine2;
use bevy::prelude::*;

use super::sketch::Sketch;

/// Parents come before their children. `Off` limbs are on the far side of the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    Leg,
    OffLeg,
    Torso,
    Tail,
    Wing,
    OffWing,
    Head,
    Eyes,
    Jaw,
    Arm,
    OffArm,
    Held,
}

impl Joint {
    const ALL: [Joint; 12] = {
        use Joint::*;
        [Leg, OffLeg, Torso, Tail, Wing, OffWing, Head, Eyes, Jaw, Arm, OffArm, Held]
    };

    fn parent(self) -> Option<Joint> {
        match self {
            Joint::Leg | Joint::OffLeg | Joint::Torso => None,
            Joint::Eyes | Joint::Jaw => Some(Joint::Head),
            Joint::Held => Some(Joint::Arm),
            _ => Some(Joint::Torso),
        }
    }
}

/// A value for each joint.
#[derive(Clone, Copy, Debug, Default)]
pub struct PerJoint<T>([T; Joint::ALL.len()]);

impl<T> std::ops::Index<Joint> for PerJoint<T> {
    type Output = T;

    fn index(&self, joint: Joint) -> &T {
        &self.0[joint as usize]
    }
}

impl<T> std::ops::IndexMut<Joint> for PerJoint<T> {
    fn index_mut(&mut self, joint: Joint) -> &mut T {
        &mut self.0[joint as usize]
    }
}

/// How a body carries itself, which decides how it walks and how it falls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gait {
    #[default]
    Upright,
    Crouched,
    Winged,
    Oozing,
}

/// A figure's measurements, without its drawings.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    pub gait: Gait,
    pub height: f32,
    /// The radius of the ground that it keeps to itself.
    pub girth: f32,
    /// Where breath comes out and food goes in.
    pub mouth: Vec2,
    pub pivots: PerJoint<Vec2>,
}

/// A departure from the pose that a figure was drawn in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    /// Degrees, anticlockwise.
    pub turns: PerJoint<f32>,
    /// How far the torso has left the hips.
    pub sway: Vec2,
    pub eyes_shut: bool,
}

/// Where a joint's parts go: they are turned about the figure's origin, then moved.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placement {
    pub radians: f32,
    pub offset: Vec2,
    pub height_scale: f32,
}

impl Frame {
    pub fn place(&self, pose: &Pose) -> PerJoint<Placement> {
        let mut placed = PerJoint::<Placement>::default();
        let mut rotations = PerJoint([Vec2::X; Joint::ALL.len()]);
        for joint in Joint::ALL {
            let (parent, parent_rotation) =
                joint.parent().map_or((Placement::default(), Vec2::X), |at| (placed[at], rotations[at]));
            let sway = if joint == Joint::Torso { pose.sway } else { Vec2::ZERO };
            let height_scale = if joint == Joint::Eyes && pose.eyes_shut { 0.18 } else { 1.0 };
            let radians = parent.radians + pose.turns[joint].to_radians();
            rotations[joint] = Vec2::from_angle(radians);
            let pivot = self.pivots[joint];
            let target = parent.offset + parent_rotation.rotate(pivot) + sway;
            let offset = target - rotations[joint].rotate(pivot * vec2(1.0, height_scale));
            placed[joint] = Placement { radians, offset, height_scale };
        }
        placed
    }
}

/// A figure: its measurements, and its drawings from back to front.
#[derive(Clone, Default)]
pub struct Rig {
    pub frame: Frame,
    pub parts: Vec<(Joint, Sketch)>,
}

impl Rig {
    pub fn new(gait: Gait, height: f32, girth: f32, mouth: Vec2) -> Self {
        Self { frame: Frame { gait, height, girth, mouth, pivots: default() }, parts: Vec::new() }
    }

    /// Starts a part in front of the earlier ones.
    pub fn part(&mut self, joint: Joint, [x, y]: [i16; 2]) -> &mut Sketch {
        self.frame.pivots[joint] = vec2(x.into(), y.into());
        &mut self.parts.push_mut((joint, Sketch::default())).1
    }

    /// The whole figure as one drawing, at rest.
    pub fn flattened(&self) -> Sketch {
        let mut whole = Sketch::default();
        for (_, part) in &self.parts {
            whole.stamp(part, Affine2::IDENTITY, Srgba::WHITE);
        }
        whole
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weapon_stays_in_the_hand_when_the_arm_turns() {
        let mut rig = Rig::default();
        rig.part(Joint::Arm, [0, 100]);
        rig.part(Joint::Held, [30, 100]);
        let mut pose = Pose::default();
        pose.turns[Joint::Arm] = 90.0;
        pose.turns[Joint::Held] = -35.0;
        let held = rig.frame.place(&pose)[Joint::Held];
        let grip = held.offset + Vec2::from_angle(held.radians).rotate(vec2(30.0, 100.0));
        assert!(grip.abs_diff_eq(vec2(0.0, 130.0), 1e-3), "{grip}");
    }
}
