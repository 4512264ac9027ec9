//! A small picture of a combatant for the panels, made from the same triangles as its figure.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, ColorImage, Painter, TextureHandle, TextureOptions};

use super::appearance::{Appearance, BodyLook};
use crate::arena::art::sketch::Sketch;

const LARGEST_SIDE: f32 = 256.0;
/// Samples across a pixel, to smooth the edges.
const FINENESS: usize = 3;
/// Dragging a colour makes a new portrait every frame.
const MOST_KEPT: usize = 512;

impl Appearance {
    /// Paints the drawn figure, as large as fits in `rect`.
    pub fn paint_portrait(&self, painter: &Painter, rect: egui::Rect) {
        if !painter.clip_rect().intersects(rect) {
            return;
        }
        let square = egui::Rect::from_center_size(rect.center(), egui::Vec2::splat(rect.size().min_elem()));
        let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        // Drawn at the size shown, since a texture that is shrunk sparkles.
        let side = (square.width() * painter.pixels_per_point()).round().clamp(1.0, LARGEST_SIDE) as usize;
        painter.image(texture(painter.ctx(), self.body_look, side).id(), square, whole, Color32::WHITE);
    }
}

fn texture(ctx: &egui::Context, body_look: BodyLook, side: usize) -> TextureHandle {
    type Kept = HashMap<(BodyLook, usize), TextureHandle>;
    let id = egui::Id::new("portraits");
    let kept = ctx.data_mut(|data| data.get_temp_mut_or_default::<Kept>(id).get(&(body_look, side)).cloned());
    kept.unwrap_or_else(|| {
        let texture = ctx.load_texture(
            "portrait",
            rasterize(&body_look.rig().flattened(), side),
            TextureOptions::LINEAR,
        );
        ctx.data_mut(|data| {
            let kept = data.get_temp_mut_or_default::<Kept>(id);
            if kept.len() >= MOST_KEPT {
                kept.clear();
            }
            kept.insert((body_look, side), texture.clone());
        });
        texture
    })
}

fn rasterize(sketch: &Sketch, side: usize) -> ColorImage {
    let fine = side * FINENESS;
    let bounds = sketch.vertices.iter().fold(Rect::EMPTY, |bounds, (point, _)| bounds.union_point(*point));
    let scale = vec2(1.0, -1.0) * fine as f32 / bounds.size().max_element();
    let mut samples = vec![Vec4::ZERO; fine * fine];
    for triangle in &sketch.triangles {
        let corners = triangle.map(|index| sketch.vertices[index as usize]);
        let [a, b, c] = corners.map(|(point, _)| (point - bounds.center()) * scale + fine as f32 / 2.0);
        let color = corners.iter().map(|(_, color)| color.to_vec4()).sum::<Vec4>() / 3.0;
        let (from, to) =
            (a.min(b).min(c).as_uvec2(), a.max(b).max(c).as_uvec2().min(UVec2::splat(fine as u32 - 1)));
        for (x, y) in (from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| (x, y))) {
            let point = uvec2(x, y).as_vec2() + 0.5;
            let turns = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(point - from));
            if turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0) {
                let sample = &mut samples[y as usize * fine + x as usize];
                *sample = sample.lerp(color.with_w(1.0), color.w);
            }
        }
    }
    let pixel = |index: usize| {
        let corner = (index / side * fine + index % side) * FINENESS;
        let block = (0..FINENESS * FINENESS).map(|at| samples[corner + at / FINENESS * fine + at % FINENESS]);
        let mean = block.sum::<Vec4>() / (FINENESS * FINENESS) as f32;
        egui::Rgba::from_rgba_premultiplied(mean.x, mean.y, mean.z, mean.w).into()
    };
    ColorImage::new([side; 2], (0..side * side).map(pixel).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_portrait_is_upright_and_clear_around_the_figure() {
        let mut sketch = Sketch::default();
        sketch.patch("= -10,0 10,0 0,20", Srgba::RED);
        let image = rasterize(&sketch, 96);
        assert_eq!((image[(10, 91)], image[(10, 5)]), (Color32::RED, Color32::TRANSPARENT));
    }
}
