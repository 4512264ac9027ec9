//! Small symbols. Whatever has a colour in the arena also has one of these, so that shape alone is
//! enough to tell things apart.

use std::sync::LazyLock;

use bevy::prelude::*;

use super::path;
use super::sketch::{INK, Sketch};

/// Every glyph fits in a circle of about this radius.
pub const GLYPH_RADIUS: f32 = 10.0;

macro_rules! glyphs {
    ($($name:ident: $outline:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Glyph { $($name),* }

        const OUTLINES: &[&str] = &[$($outline),*];
    };
}

glyphs! {
    Circle: "-9,-4 -9,4 -4,9 4,9 9,4 9,-4 4,-9 -4,-9",
    Diamond: "= 0,11 -10,0 0,-11 10,0",
    Triangle: "= 0,11 -11,-8 11,-8",
    Square: "= -8,-8 8,-8 8,8 -8,8",
    Wedge: "= 0,-11 11,8 -11,8",
    Hexagon: "= 10,0 5,9 -5,9 -10,0 -5,-9 5,-9",
    Star: "= 0,11 -3,4 -11,3 -5,-2 -7,-10 0,-6 7,-10 5,-2 11,3 3,4",
    Cross: "= 0,4 -6,10 -10,6 -4,0 -10,-6 -6,-10 0,-4 6,-10 10,-6 4,0 10,6 6,10",
    Plus: "= -3,3 -9,3 -9,-3 -3,-3 -3,-9 3,-9 3,-3 9,-3 9,3 3,3 3,9 -3,9",
    Blade: "= 10,10 4,9 -4,0 -7,3 -9,1 -6,-3 -10,-7 -7,-10 -3,-6 1,-9 3,-7 0,-4 9,4",
    Arrow: "= 11,0 2,8 2,2 -5,2 -8,6 -11,6 -8,0 -11,-6 -8,-6 -5,-2 2,-2 2,-8",
    Flame: "!1,12 -1,6 !-3,1 !-6,5 -10,-3 -5,-10 5,-10 10,-2 6,5",
    Snowflake: "= 0,11 -2,3 -10,6 -4,0 -10,-6 -2,-3 0,-11 2,-3 10,-6 4,0 10,6 2,3",
    Bolt: "= 5,12 -7,-2 -1,-2 -5,-12 8,3 1,3",
    Flask: "!-4,11 !-3,3 -11,-6 -7,-10 7,-10 11,-6 !3,3 !4,11",
    Drop: "!0,12 -8,0 -7,-10 7,-10 8,0",
    Leaf: "!10,10 -6,9 -9,-1 !-6,-5 !-11,-9 !-9,-11 !-5,-7 2,-9 9,-3",
    Peaks: "= -11,-8 11,-8 5,4 2,0 -3,10",
    Hourglass: "= -8,10 -2,0 -8,-10 8,-10 2,0 8,10",
    Sparkle: "!0,12 -2,2 !-12,0 -2,-2 !0,-12 2,-2 !12,0 2,2",
    Crescent: "!4,10 -7,10 -11,0 -7,-10 4,-11 !10,-4 0,-5 -3,4",
    Wave: "!-11,-8 !11,-8 !11,-2 2,-3 1,3 !8,5 2,12 -8,6",
    Gust: "= -11,8 6,8 11,4 -2,4 -2,2 9,2 9,-2 -2,-2 -2,-4 5,-4 0,-8 -11,-8 -6,0",
    Shield: "!-9,8 !0,11 !9,8 9,-5 !0,-11 -9,-5",
    Rebound: "!-11,4 !-3,-2 !-3,2 5,2 5,-5 !-5,-6 !-5,-10 11,-10 11,6 !-3,6 !-3,11",
    Heart: "!0,-10 12,2 8,11 2,9 !0,4 -2,9 -8,11 -12,2",
    Snore: "= -8,9 -8,5 1,5 -8,-5 -8,-9 8,-9 8,-5 -1,-5 8,5 8,9",
    Skull: "!-5,-10 !-5,-5 -11,-3 -9,10 9,10 11,-3 !5,-5 !5,-10 !2,-10 !2,-6 !-2,-6 !-2,-10",
    Up: "= -4,-10 -4,0 -10,0 0,11 10,0 4,0 4,-10",
    Down: "= -4,10 -4,0 -10,0 0,-11 10,0 4,0 4,10",
    Cracked: "= -9,8 -1,11 -3,4 2,0 -1,-5 5,1 1,5 3,10 9,8 8,-4 0,-11 -8,-4",
    Drumstick: "!-2,-5 10,-3 12,8 3,12 -5,7 !-5,-2 !-8,-5 !-11,-5 !-11,-8 !-8,-8 !-8,-11 !-5,-11 !-5,-8",
}

/// A glyph's outline, and its white drawings, ready to be tinted.
pub struct Drawn {
    pub outline: Vec<Vec2>,
    pub plain: Sketch,
    pub outlined: Sketch,
}

impl Glyph {
    pub fn drawn(self) -> &'static Drawn {
        static DRAWN: LazyLock<Vec<Drawn>> = LazyLock::new(|| OUTLINES.iter().copied().map(draw).collect());
        &DRAWN[self as usize]
    }
}

fn draw(outline: &str) -> Drawn {
    let outline = path::closed(outline);
    let (mut plain, mut outlined) = (Sketch::default(), Sketch::default());
    plain.fill(&outline, Srgba::WHITE);
    outlined.stroke(&outline, 3.2, INK).fill(&outline, Srgba::WHITE);
    Drawn { outline, plain, outlined }
}
