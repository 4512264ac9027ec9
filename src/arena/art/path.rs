//! Outlines: the short notation that the art is written in, and the geometry done on it.
//!
//! A path is a list of `x,y` points. The curve bends towards each point without touching it, unless
//! the point is marked `!` as a corner. A path that starts with `=` is all corners.

use std::f32::consts::TAU;

use bevy::math::{Vec2, vec2};

const STEPS_PER_BEND: usize = 5;

/// The points of a closed shape, anticlockwise.
pub fn closed(path: &str) -> Vec<Vec2> {
    anticlockwise(flatten(&parse(path)))
}

/// The points of a line, which starts and ends exactly where it is told to.
pub fn open(path: &str) -> Vec<Vec2> {
    let mut knots = parse(path);
    let last = knots.len().saturating_sub(1);
    for (index, knot) in knots.iter_mut().enumerate() {
        knot.corner |= index == 0 || index == last;
    }
    flatten(&knots)
}

pub fn ellipse(centre: Vec2, radii: Vec2) -> Vec<Vec2> {
    let sides = (radii.max_element().max(0.0).sqrt() * 5.0).clamp(8.0, 96.0) as usize;
    (0..sides).map(|side| centre + Vec2::from_angle(TAU * side as f32 / sides as f32) * radii).collect()
}

/// The outline of a tube around `spine`, with round ends, whose width runs from `from` to `to`.
pub fn tube(spine: &[Vec2], from: f32, to: f32) -> Vec<Vec2> {
    let Some(last) = spine.len().checked_sub(1).filter(|&last| last > 0) else { return Vec::new() };
    let side = |index: usize| {
        let along = (spine[(index + 1).min(last)] - spine[index.saturating_sub(1)]).normalize_or_zero();
        along.perp() * (from + (to - from) * index as f32 / last as f32) / 2.0
    };
    let cap = |index: usize, start: Vec2| {
        (1..6).map(move |step| spine[index] + Vec2::from_angle(TAU * step as f32 / 12.0).rotate(start))
    };
    let right = (0..=last).map(|index| spine[index] - side(index));
    let left = (0..=last).rev().map(|index| spine[index] + side(index));
    right.chain(cap(last, -side(last))).chain(left).chain(cap(0, side(0))).collect()
}

/// Positive for an anticlockwise shape.
pub fn area(shape: &[Vec2]) -> f32 {
    edges(shape).map(|(from, to)| from.perp_dot(to)).sum::<f32>() / 2.0
}

pub fn perimeter(shape: &[Vec2]) -> f32 {
    edges(shape).map(|(from, to)| from.distance(to)).sum()
}

/// The mean of the outward normals on both sides of a point: the sharper the corner, the shorter.
pub fn normal(shape: &[Vec2], index: usize) -> Vec2 {
    let count = shape.len();
    let before = (shape[index] - shape[(index + count - 1) % count]).normalize_or_zero();
    let after = (shape[(index + 1) % count] - shape[index]).normalize_or_zero();
    -(before + after).perp() / 2.0
}

/// Cuts an anticlockwise shape into triangles, by clipping ears.
pub fn triangulate(shape: &[Vec2]) -> Vec<[usize; 3]> {
    let mut left: Vec<usize> = (0..shape.len()).collect();
    let mut triangles = Vec::new();
    while left.len() >= 3 {
        let count = left.len();
        let corner = |at: usize| [left[(at + count - 1) % count], left[at], left[(at + 1) % count]];
        let is_ear = |&at: &usize| {
            let triangle = corner(at).map(|index| shape[index]);
            area(&triangle) >= 0.0
                && !left.iter().any(|other| !corner(at).contains(other) && covers(triangle, shape[*other]))
        };
        // Only a shape that crosses itself has no ear; any cut keeps it drawable.
        let ear = (0..count).find(is_ear).unwrap_or(0);
        triangles.push(corner(ear));
        left.remove(ear);
    }
    triangles
}

fn covers(triangle: [Vec2; 3], point: Vec2) -> bool {
    edges(&triangle).all(|(from, to)| (to - from).perp_dot(point - from) >= 0.0)
}

fn edges(shape: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    shape.iter().copied().zip(shape.iter().copied().cycle().skip(1))
}

fn anticlockwise(mut shape: Vec<Vec2>) -> Vec<Vec2> {
    if area(&shape) < 0.0 {
        shape.reverse();
    }
    shape
}

#[derive(Clone, Copy)]
struct Knot {
    at: Vec2,
    corner: bool,
}

fn parse(path: &str) -> Vec<Knot> {
    let all_corners = path.starts_with('=');
    let knot = |word: &str| {
        let (x, y) = word.trim_start_matches('!').split_once(',')?;
        Some(Knot {
            at: vec2(x.parse().ok()?, y.parse().ok()?),
            corner: all_corners || word.starts_with('!'),
        })
    };
    let words = path.trim_start_matches('=').split_whitespace();
    let knots: Vec<Knot> = words.clone().filter_map(knot).collect();
    debug_assert_eq!(knots.len(), words.count(), "a mistyped point in {path:?}");
    knots
}

fn flatten(knots: &[Knot]) -> Vec<Vec2> {
    let mut points = Vec::new();
    for (index, knot) in knots.iter().enumerate() {
        if knot.corner {
            points.push(knot.at);
            continue;
        }
        let end = |offset: usize| {
            let neighbour = knots[(index + offset) % knots.len()];
            if neighbour.corner { neighbour.at } else { neighbour.at.midpoint(knot.at) }
        };
        let (from, to) = (end(knots.len() - 1), end(1));
        points.extend((0..STEPS_PER_BEND).map(|step| {
            let t = (step as f32 + 0.5) / STEPS_PER_BEND as f32;
            from.lerp(knot.at, t).lerp(knot.at.lerp(to, t), t)
        }));
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_triangles_of_a_concave_shape_cover_it_exactly_once() {
        // A 30 by 20 block with a 10 by 10 notch, written clockwise.
        let shape = closed("= 0,0 0,20 10,20 10,10 20,10 20,20 30,20 30,0");
        let covered: f32 = triangulate(&shape).iter().map(|t| area(&t.map(|index| shape[index])).abs()).sum();
        assert_eq!(covered, 500.0);
    }

    #[test]
    fn a_line_keeps_its_ends_and_cuts_its_bends() {
        let line = open("0,0 10,10 20,0");
        assert_eq!((line[0], line[line.len() - 1]), (Vec2::ZERO, vec2(20.0, 0.0)));
        assert!(line.iter().all(|point| point.y <= 5.0));
    }
}
