//! Small things that fly, fall or float, each drawn about its centre and pointing right.

use std::sync::LazyLock;

use super::sketch::{INK, Sketch, lit, rgb, shaded};
use super::{BONE, GOLD, STEEL};

pub static GHOST: LazyLock<Sketch> = LazyLock::new(|| {
    drawn(|it| {
        it.patch("!-19,-22 !-10,-14 !-3,-24 !5,-14 !13,-24 !19,-16 22,26 -22,26", rgb(0xe8f0ff))
            .dot([-7, 7], [4, 5], INK)
            .dot([7, 7], [4, 5], INK)
            .dot([0, -5], [2, 3], INK)
    })
});

pub static COIN: LazyLock<Sketch> =
    LazyLock::new(|| drawn(|it| it.ball([0, 0], [9, 9], GOLD).line("0,-3 0,3", 2.5, shaded(GOLD))));

pub static SHARD: LazyLock<Sketch> = LazyLock::new(|| drawn(|it| it.solid("= -9,-6 11,-4 3,3 -3,10", STEEL)));

pub static ARROW: LazyLock<Sketch> = LazyLock::new(|| {
    drawn(|it| {
        it.limb("-34,0 26,0", [7, 7], BONE)
            .solid("= 22,-7 40,0 22,7", lit(STEEL))
            .solid("= -20,0 -29,9 -44,9 -37,0 -44,-9 -29,-9", rgb(0xe8503f))
    })
});

fn drawn(draw: impl FnOnce(&mut Sketch) -> &mut Sketch) -> Sketch {
    let mut sketch = Sketch::default();
    draw(&mut sketch);
    sketch
}
