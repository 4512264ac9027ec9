//! The pointer: click to select, drag a fighter to move it, drag the floor to pan, scroll to zoom.

use bevy::prelude::*;
use bevy_egui::egui::{self, CursorIcon, Order, PointerButton, Pos2};

use super::actors::{ActorState, Roster};
use super::art::TILT;
use super::camera::CameraView;
use super::fight_view::{FightView, Selection};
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
    fight: Res<FightView>,
    (mut press, mut selection): (Local<Option<Press>>, ResMut<Selection>),
    (mut roster, mut camera): (ResMut<Roster>, ResMut<CameraView>),
) {
    camera.screen = ctx.viewport_rect();
    let is_open = |at: Pos2| {
        let uncovered = ctx.layer_id_at(at).is_none_or(|layer| layer.order == Order::Background);
        // A panel's edge can be grabbed from just outside it.
        let inside = fight.rect.shrink(ctx.global_style().interaction.resize_grab_radius_side).contains(at);
        inside && uncovered && !fight.pointer_taken
    };
    // Events are taken in order, since a slow frame can hold a whole drag.
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            egui::Event::PointerButton { pos, button, pressed: true, .. } if is_open(pos) => {
                let at = camera.in_world(pos);
                let under = pick(&roster, at)
                    .filter(|_| button == PointerButton::Primary)
                    .map(|it| &roster.actors[it]);
                selection.set_if_neq(Selection(under.map(|actor| actor.id).or(selection.0)));
                let held = under.map(|actor| (actor.id, actor.feet() - at));
                *press = Some(Press { button, origin: pos, last: pos, dragged: false, held });
            }
            egui::Event::PointerMoved(pos) => {
                if let Some(press) = &mut *press {
                    press.drag(pos, &mut roster, &mut camera);
                }
            }
            egui::Event::PointerButton { button, pressed: false, .. } => {
                let released = press.take_if(|press| press.button == button);
                let on_bare_floor = released.is_some_and(|press| !press.dragged && press.held.is_none());
                if on_bare_floor && ctx.input(|input| input.pointer.button_double_clicked(button)) {
                    camera.frame_the_fight();
                }
            }
            _ => {}
        }
    }
    if !ctx.input(|input| input.pointer.any_down()) {
        *press = None;
    }
    if press.is_none() {
        roster.carried = None;
    }

    let hover = ctx.pointer_hover_pos().filter(|&at| is_open(at));
    roster.hovered =
        hover.and_then(|at| pick(&roster, camera.in_world(at))).map(|index| roster.actors[index].id);
    let zoom =
        ctx.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / SCROLL_TO_DOUBLE).exp2());
    if let Some(at) = hover.filter(|_| zoom != 1.0) {
        camera.zoom_about(at, zoom);
    }
    if press.is_some_and(|press| press.dragged) {
        ctx.set_cursor_icon(CursorIcon::Grabbing);
    } else if roster.hovered.is_some() {
        ctx.set_cursor_icon(CursorIcon::PointingHand);
    }
}

impl Press {
    fn drag(&mut self, to: Pos2, roster: &mut Roster, camera: &mut CameraView) {
        self.dragged |= self.origin.distance(to) > CLICK_SLOP;
        if !self.dragged {
            return;
        }
        match self.held {
            Some((id, to_feet)) => {
                let index =
                    roster.actors.iter().position(|it| it.id == id && it.state == ActorState::Standing);
                roster.carried =
                    index.map(|index| (index, (camera.in_world(to) + to_feet) / vec2(1.0, TILT)));
            }
            None => camera.pan(to - self.last),
        }
        self.last = to;
    }
}

/// Where on the screen each fighter that is visible can be clicked, by its place in the roster.
pub fn whereabouts(world: &World) -> Vec<(usize, egui::Rect)> {
    let camera = world.resource::<CameraView>();
    let on_screen = |it: Rect| egui::Rect::from_two_pos(camera.on_screen(it.min), camera.on_screen(it.max));
    world.resource::<Roster>().visible().map(|(index, actor)| (index, on_screen(actor.bounds()))).collect()
}

/// The actor at a point of the picture. Where several overlap, it is the one whose body is nearest,
/// so that a fighter half hidden behind another can still be picked.
fn pick(roster: &Roster, at: Vec2) -> Option<usize> {
    let under = roster.visible().filter(|(_, actor)| actor.bounds().contains(at));
    let distances = under.map(|(index, actor)| (index, actor.bounds().center().distance(at)));
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}
