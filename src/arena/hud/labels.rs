//! The writing over the arena: name plates with health bars and attack timers, damage numbers and respawn
//! countdowns. egui paints it, so it stays sharp and the same size at any zoom.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use bevy::prelude::{InRef, Res, ResMut, Time};
use bevy_egui::egui::{
    self, Align2, Color32, FontId, LayerId, Order, Painter, Pos2, Rect, Stroke, pos2, vec2,
};

use super::outlined_text::{INK, OutlinedText, PAPER, TIMER, TROUGH};
use super::scoreboard;
use crate::arena::actors::{Actor, ActorState, Message, Roster, compact, shortened, smooth};
use crate::arena::camera::CameraView;
use crate::arena::fight_view::{FightView, Selection};
use crate::arena::looks::Symbol;
use crate::rules::mud;
use crate::sim::{FighterView, Presence};

const PLATE: egui::Vec2 = vec2(114.0, 40.0);
/// In a crowd, for healing, for damage and for a critical hit.
const NUMBER_SIZES: [f32; 4] = [13.0, 21.0, 27.0, 36.0];
const LONGEST_NAME: usize = 20;
const MOST_BADGES: usize = 5;
/// In a crowd, only this many numbers are shown at once.
const MOST_NUMBERS: usize = 36;
/// Zoomed in this far, even a crowd has room for name plates.
const CLOSE_UP: f32 = 1.1;
/// From this far, bars would hide a crowd, so only the hurt have one.
const FAR_OFF: f32 = 0.3;

pub fn paint_labels(
    InRef(ctx): InRef<egui::Context>,
    (fight, camera, time): (Res<FightView>, Res<CameraView>, Res<Time>),
    selection: Res<Selection>,
    mut roster: ResMut<Roster>,
) {
    if !fight.rect.is_positive() || roster.actors.len() != fight.fighters.len() {
        return;
    }
    let painter =
        Painter::new(ctx.clone(), LayerId::new(Order::Background, egui::Id::new("arena")), fight.rect);
    // A glyph is missing from the frame that first uses it, which is just when a number should strike.
    for size in NUMBER_SIZES {
        OutlinedText::new(&painter, "0123456789+!".into(), size, PAPER);
    }
    let roomy = !roster.is_crowded() || camera.zoom > CLOSE_UP;
    let mut plates: Vec<(usize, Rect)> = Vec::new();
    let mut tops = Vec::new();
    let singled_out = [selection.0, roster.hovered];
    for index in roster.back_to_front().into_iter().rev() {
        let (actor, view) = (&mut roster.actors[index], &fight.fighters[index]);
        let crown = camera.on_screen(actor.crown()) - vec2(0.0, 6.0);
        if !fight.rect.expand(PLATE.x).contains(crown) {
            continue;
        }
        let detailed = roomy || singled_out.contains(&Some(actor.id));
        let labels = FighterLabels { painter: &painter, actor, view, fight: &fight };
        let top = if actor.state == ActorState::Fallen {
            labels.countdown(crown, detailed)
        } else if detailed {
            let wanted = Align2::CENTER_BOTTOM.anchor_size(crown, PLATE);
            let shift = clearance(wanted, plates.iter().map(|&(_, plate)| plate));
            actor.plate_shift += (shift - actor.plate_shift) * (time.delta_secs() * 10.0).min(1.0);
            plates.push((index, wanted.translate(shift)));
            wanted.center_top() + actor.plate_shift
        } else if camera.zoom < FAR_OFF && actor.health(view) >= 1.0 {
            crown
        } else {
            labels.bar(crown, (actor.girth() * camera.zoom * 1.3).clamp(12.0, 56.0))
        };
        tops.push((index, top, detailed));
    }
    for &(index, top, _) in tops.iter().rev().filter(|it| plates.iter().any(|plate| plate.0 == it.0)) {
        let (actor, view) = (&roster.actors[index], &fight.fighters[index]);
        FighterLabels { painter: &painter, actor, view, fight: &fight }
            .plate(top, selection.0 == Some(actor.id));
    }
    let (mut numbers, ceiling) = (0, scoreboard::room_below(&fight).top());
    for (index, top, detailed) in tops {
        if detailed || numbers < MOST_NUMBERS {
            numbers += paint_damage_numbers(&painter, &roster.actors[index], top, ceiling, detailed);
        }
    }
    scoreboard::paint(&painter, &fight, &roster);
    paint_notices(&painter, &roster, &camera);
}

/// The way that a plate must go to be clear of the others: a little aside if that will do, or else up.
fn clearance(wanted: Rect, others: impl Iterator<Item = Rect> + Clone) -> egui::Vec2 {
    const FURTHEST: egui::Vec2 = vec2(PLATE.x * 0.45, PLATE.y * 2.0);
    let obstacle = |shift| others.clone().find(|it| it.shrink(0.5).intersects(wanted.translate(shift)));
    let aside = obstacle(egui::Vec2::ZERO).map_or(0.0, |other| match wanted.center().x < other.center().x {
        true => other.left() - wanted.right(),
        false => other.right() - wanted.left(),
    });
    if aside.abs() <= FURTHEST.x && obstacle(vec2(aside, 0.0)).is_none() {
        return vec2(aside, 0.0);
    }
    let mut up = egui::Vec2::ZERO;
    while let Some(other) = obstacle(up) {
        up.y = other.top() - wanted.bottom();
        if -up.y > FURTHEST.y {
            return egui::Vec2::ZERO;
        }
    }
    up
}

/// Paints what stands over one fighter.
struct FighterLabels<'a> {
    painter: &'a Painter,
    actor: &'a Actor,
    view: &'a FighterView,
    fight: &'a FightView,
}

impl FighterLabels<'_> {
    fn plate(&self, top: Pos2, selected: bool) {
        let Self { painter, actor, view, .. } = *self;
        let team = actor.team();
        let frame = Rect::from_min_size(top + vec2(-PLATE.x / 2.0 + 17.0, 18.0), vec2(PLATE.x - 24.0, 22.0));
        painter.rect_filled(frame, 4.0, INK);
        if selected {
            painter.rect_stroke(frame, 4.0, Stroke::new(1.5, PAPER), egui::StrokeKind::Outside);
        }
        let bar = Rect::from_min_size(frame.min + vec2(5.0, 2.0), vec2(frame.width() - 7.0, 14.0));
        self.meters(bar, 3.0);
        let hitpoints = compact(actor.shown_hitpoints(view));
        OutlinedText::new(painter, hitpoints, 12.0, PAPER).paint(
            painter,
            Align2::CENTER_CENTER,
            bar.center(),
            1.0,
        );
        let name = OutlinedText::new(painter, shortened(&view.name, LONGEST_NAME), 14.0, PAPER);
        name.paint(painter, Align2::CENTER_TOP, top, 1.0);
        painter.circle_filled(frame.left_center() - vec2(5.0, 0.0), 11.0, INK);
        team.paint(painter, frame.left_center() - vec2(5.0, 0.0), 8.0);
        for (place, badge) in badges(view).take(MOST_BADGES).enumerate() {
            let centre = frame.right_center() + vec2(9.0 + 17.0 * place as f32, 0.0);
            painter.circle_filled(centre, 9.0, INK);
            badge.paint(painter, centre, 7.0);
        }
    }

    /// A plate cut down to its meters, for a crowd. Returns its top.
    fn bar(&self, crown: Pos2, width: f32) -> Pos2 {
        let Self { painter, actor, view, .. } = *self;
        let bar = Align2::CENTER_BOTTOM.anchor_size(crown, vec2(width, 3.0));
        let (radius, badge) = ((width * 0.2).clamp(2.5, 3.5), badges(view).next());
        let ends = [-1.0, 1.0].map(|side: f32| bar.center() + vec2(side * (width / 2.0 + radius + 1.0), 1.0));
        let backing = |end| Rect::from_center_size(end, egui::Vec2::splat(2.0 * radius + 1.0));
        let mut mesh = egui::Mesh::default();
        mesh.add_colored_rect(bar.expand(1.0).with_max_y(bar.bottom() + 3.0), INK);
        for (symbol, end) in std::iter::once(actor.team()).chain(badge).zip(ends) {
            mesh.add_colored_rect(backing(end), INK);
            mesh.append(symbol.mesh(end, radius, 1.0));
        }
        painter.add(mesh);
        self.meters(bar, 1.0);
        bar.center_top()
    }

    /// Health, with what was just lost and any barrier, and under it the attack timer.
    fn meters(&self, bar: Rect, timer_height: f32) {
        let Self { painter, actor, view, fight } = *self;
        // One mesh, since a crowd has a thousand of these.
        let mut mesh = egui::Mesh::default();
        let mut fill = |rect: Rect, share: f32, color| {
            mesh.add_colored_rect(rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0)), color);
        };
        let (health, color) = (actor.health(view), actor.team().color());
        fill(bar, 1.0, TROUGH);
        fill(bar, actor.recent_health, PAPER);
        fill(bar, health, color);
        fill(bar.with_min_y(bar.bottom() - bar.height() * 0.35), health, Color32::from_black_alpha(50));
        let barrier = view.barrier as f32 / view.max_barrier.max(1) as f32;
        fill(bar.with_max_y(bar.top() + bar.height() * 0.35), barrier, Symbol::GUARD.color());
        let timer = Rect::from_min_size(bar.left_bottom() + vec2(0.0, 1.0), vec2(bar.width(), timer_height));
        let windup = view.windup.filter(|_| fight.outcome.is_none());
        fill(timer, windup.map_or(0.0, |span| fight.progress(span)), TIMER);
        painter.add(mesh);
    }

    /// A dial over the fallen that fills until they come back. Returns its top.
    fn countdown(&self, crown: Pos2, detailed: bool) -> Pos2 {
        let Self { painter, actor, view, fight } = *self;
        let Presence::Respawning { since, at } = view.presence else { return crown };
        let radius = if detailed { 18.0 } else { 6.0 };
        let (centre, progress) = (crown - vec2(0.0, radius), fight.progress((since, at)));
        painter.circle_filled(centre, radius, INK);
        let arc = (0..=24).map(|step| egui::Vec2::angled(TAU * (progress * step as f32 / 24.0 - 0.25)));
        let stroke = Stroke::new(3.0, actor.team().color());
        painter.line(arc.map(|spoke| centre + spoke * (radius - 3.0)).collect(), stroke);
        if detailed {
            let left = (at - fight.playhead).seconds().max(0.0);
            let text = if left < 10.0 { format!("{left:.1}") } else { compact(left.ceil() as i64) };
            painter.text(centre, Align2::CENTER_CENTER, text, FontId::proportional(13.0), PAPER);
        }
        centre - vec2(0.0, radius)
    }
}

/// Its statuses, and a cracked shield if its gear is in a bad way.
fn badges(view: &FighterView) -> impl Iterator<Item = Symbol> {
    let wear = view.gear.iter().map(|gear| gear.stage).max().and_then(|worst| match worst {
        mud::Stage::Failing | mud::Stage::Broken => {
            Some(Symbol { color: Symbol::BLOOD.color, ..Symbol::WEAR })
        }
        mud::Stage::Worn | mud::Stage::Battered => Some(Symbol::WEAR),
        mud::Stage::New | mud::Stage::Perfect | mud::Stage::SlightlyWorn => None,
    });
    view.statuses.iter().map(|status| Symbol::of_status(status.kind)).chain(wear)
}

/// Stacks an actor's numbers over `top`, newest lowest and up to `ceiling`, and returns how many there were.
fn paint_damage_numbers(painter: &Painter, actor: &Actor, top: Pos2, ceiling: f32, detailed: bool) -> usize {
    let [crowd, healing, damage, critical] = NUMBER_SIZES;
    let (mut floor, mut painted) = (top.y, 0);
    for number in actor.numbers.0.iter().rev() {
        let size = match number.message {
            Message::Words(_) if !detailed => continue,
            _ if !detailed && (painted > 0 || number.age > 0.6) => break,
            _ if !detailed => crowd,
            Message::Words(_) => 17.0,
            Message::Healing(_) | Message::Deaths(_) => healing,
            Message::Damage(_) => damage,
            Message::Critical(_) => critical,
        };
        let opacity = smooth((1.0 - number.age) / 0.3);
        let risen = (top.y - size * 1.3 * number.age.sqrt()).max(ceiling + size * 1.3);
        let bottom = if painted == 0 { risen } else { floor.min(risen) };
        if bottom - size < ceiling {
            break;
        }
        let text = OutlinedText::new(painter, number.message.text(), size, number.symbol.color());
        let area = text.paint(painter, Align2::CENTER_BOTTOM, pos2(top.x + size * 0.4, bottom), opacity);
        number.symbol.paint_faded(painter, area.left_center() - vec2(size * 0.5, 0.0), size * 0.4, opacity);
        (floor, painted) = (bottom - size, painted + 1);
    }
    painted
}

/// Pictures that cannot be shown, and the way back from a pan or a zoom.
fn paint_notices(painter: &Painter, roster: &Roster, camera: &CameraView) {
    let image_errors: BTreeSet<&str> =
        roster.actors.iter().filter_map(|actor| actor.figure.as_ref()?.image_error.as_deref()).collect();
    let hint = camera.is_aimed_by_hand().then_some("Double-click the floor to frame the fight");
    let mut corner = painter.clip_rect().left_bottom() + vec2(14.0, -12.0);
    for notice in hint.into_iter().chain(image_errors.into_iter().take(3)) {
        let galley = painter.layout_no_wrap(shortened(notice, 140), FontId::proportional(12.0), PAPER);
        let area = Align2::LEFT_BOTTOM.anchor_size(corner, galley.size());
        painter.rect_filled(area.expand2(vec2(7.0, 4.0)), 5.0, INK.gamma_multiply(0.85));
        painter.galley(area.min, galley, PAPER);
        corner.y = area.top() - 11.0;
    }
}
