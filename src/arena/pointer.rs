//! The pointer: click to select, drag a fighter to move it, drag the floor to pan, scroll to zoom.

use bevy::prelude::*;
use bevy_egui::egui::{self, CursorIcon, Order, PointerButton, Pos2};

use super::actor::Footing;
use super::art::TILT;
use super::camera::Lens;
use super::cast::Cast;
use super::stage::{Selection, Stage};
use crate::content::model::FighterId;

/// A press that has moved less than this many points is still a click.
const CLICK_SLOP: f32 = 5.0;
const SCROLL_TO_DOUBLE: f32 = 240.0;

/// A press that began in the arena. It may be dragged anywhere.
#[derive(Clone, Copy)]
pub struct Press {
    button: PointerButton,
    origin: Pos2,
    last: Pos2,
    dragged: bool,
    /// The fighter under it, and the way from the pointer to its feet.
    held: Option<(FighterId, Vec2)>,
}

pub fn follow_pointer(
    InRef(ctx): InRef<egui::Context>,
    stage: Res<Stage>,
    (mut press, mut selection): (Local<Option<Press>>, ResMut<Selection>),
    (mut cast, mut lens): (ResMut<Cast>, ResMut<Lens>),
) {
    lens.screen = ctx.viewport_rect();
    let is_open = |at: Pos2| {
        let uncovered = ctx.layer_id_at(at).is_none_or(|layer| layer.order == Order::Background);
        // A panel's edge can be grabbed from just outside it.
        let inside = stage.rect.shrink(ctx.global_style().interaction.resize_grab_radius_side).contains(at);
        inside && uncovered && !stage.pointer_taken
    };
    // Events are taken in order, since a slow frame can hold a whole drag.
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            egui::Event::PointerButton { pos, button, pressed: true, .. } if is_open(pos) => {
                let at = lens.in_world(pos);
                let under =
                    pick(&cast, at).filter(|_| button == PointerButton::Primary).map(|it| &cast.actors[it]);
                selection.set_if_neq(Selection(under.map(|actor| actor.id).or(selection.0)));
                let held = under.map(|actor| (actor.id, actor.feet() - at));
                *press = Some(Press { button, origin: pos, last: pos, dragged: false, held });
            }
            egui::Event::PointerMoved(pos) => {
                if let Some(press) = &mut *press {
                    press.drag(pos, &mut cast, &mut lens);
                }
            }
            egui::Event::PointerButton { button, pressed: false, .. } => {
                let released = press.take_if(|press| press.button == button);
                let on_bare_floor = released.is_some_and(|press| !press.dragged && press.held.is_none());
                if on_bare_floor && ctx.input(|input| input.pointer.button_double_clicked(button)) {
                    lens.frame_the_fight();
                }
            }
            _ => {}
        }
    }
    if !ctx.input(|input| input.pointer.any_down()) {
        *press = None;
    }
    if press.is_none() {
        cast.carried = None;
    }

    let hover = ctx.pointer_hover_pos().filter(|&at| is_open(at));
    cast.hovered = hover.and_then(|at| pick(&cast, lens.in_world(at))).map(|index| cast.actors[index].id);
    let zoom =
        ctx.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / SCROLL_TO_DOUBLE).exp2());
    if let Some(at) = hover.filter(|_| zoom != 1.0) {
        lens.zoom_about(at, zoom);
    }
    if press.is_some_and(|press| press.dragged) {
        ctx.set_cursor_icon(CursorIcon::Grabbing);
    } else if cast.hovered.is_some() {
        ctx.set_cursor_icon(CursorIcon::PointingHand);
    }
}

impl Press {
    fn drag(&mut self, to: Pos2, cast: &mut Cast, lens: &mut Lens) {
        self.dragged |= self.origin.distance(to) > CLICK_SLOP;
        if !self.dragged {
            return;
        }
        match self.held {
            Some((id, to_feet)) => {
                let index = cast.actors.iter().position(|it| it.id == id && it.footing == Footing::Standing);
                cast.carried = index.map(|index| (index, (lens.in_world(to) + to_feet) / vec2(1.0, TILT)));
            }
            None => lens.pan(to - self.last),
        }
        self.last = to;
    }
}

/// Where on the screen each fighter that is on stage can be clicked, by its place in the roster.
pub fn whereabouts(world: &World) -> Vec<(usize, egui::Rect)> {
    let lens = world.resource::<Lens>();
    let on_screen = |it: Rect| egui::Rect::from_two_pos(lens.on_screen(it.min), lens.on_screen(it.max));
    world.resource::<Cast>().on_stage().map(|(index, actor)| (index, on_screen(actor.bounds()))).collect()
}

/// The actor at a point of the picture. Where several overlap, it is the one whose body is nearest,
/// so that a fighter half hidden behind another can still be picked.
fn pick(cast: &Cast, at: Vec2) -> Option<usize> {
    let under = cast.on_stage().filter(|(_, actor)| actor.bounds().contains(at));
    let distances = under.map(|(index, actor)| (index, actor.bounds().center().distance(at)));
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}
