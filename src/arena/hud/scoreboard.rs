//! Who is winning: a bar for each team along the top of the arena, and a banner once the fight is over.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{self, Align2, FontId, Painter, Rect, Stroke, pos2, vec2};

use super::outlined_text::{INK, OutlinedText, PAPER, TIMER, TROUGH};
use crate::arena::actors::{Actor, Roster, shortened};
use crate::arena::camera::CameraView;
use crate::arena::fight_view::FightView;
use crate::arena::looks::Symbol;
use crate::rules::units::Hitpoints;
use crate::sim::{FighterView, Outcome, Presence};

const CARD_HEIGHT: f32 = 34.0;
/// With less room than the first for each team, there are no cards.
const CARD_WIDTHS: (f32, f32) = (110.0, 340.0);
const GAP: f32 = 8.0;
const LONGEST_NAME: usize = 24;

/// How a team fares.
#[derive(Debug, Default, PartialEq)]
struct Score {
    hitpoints: Hitpoints,
    max_hitpoints: Hitpoints,
    standing: usize,
    /// In waves that have not come. They count as unhurt.
    waiting: usize,
    members: usize,
}

impl Score {
    fn of<'a>(team: impl Iterator<Item = (&'a Actor, &'a FighterView)>) -> Self {
        let mut score = Self::default();
        for (actor, view) in team.filter(|(_, view)| view.presence != Presence::Absent) {
            let is_waiting = view.presence == Presence::Waiting;
            let hitpoints = if is_waiting { view.max_hitpoints } else { actor.shown_hitpoints(view) };
            score.hitpoints += hitpoints;
            score.max_hitpoints += view.max_hitpoints;
            score.standing += usize::from(!is_waiting && hitpoints > 0);
            score.waiting += usize::from(is_waiting);
            score.members += 1;
        }
        score
    }

    fn share(&self) -> f32 {
        self.hitpoints as f32 / self.max_hitpoints.max(1) as f32
    }

    fn headcount(&self) -> String {
        match self {
            Self { members: 0 | 1, .. } => format!("{}%", (self.share() * 100.0).ceil()),
            Self { waiting: 0, standing, members, .. } => format!("{standing} of {members}"),
            Self { waiting, standing, .. } => format!("{standing} + {waiting} in reserve"),
        }
    }
}

fn card_width(fight: &FightView) -> Option<f32> {
    let room = (fight.rect.width() - GAP) / fight.teams.len() as f32 - GAP;
    let fits = !fight.teams.is_empty() && room >= CARD_WIDTHS.0 && fight.rect.height() > 5.0 * CARD_HEIGHT;
    fits.then_some(room.min(CARD_WIDTHS.1))
}

/// Tells the camera which part of the arena the cards leave to the fighters.
pub fn leave_room(fight: Res<FightView>, mut camera: ResMut<CameraView>) {
    if fight.has_room() {
        camera.view = room_below(&fight);
    }
}

pub fn room_below(fight: &FightView) -> Rect {
    fight.rect.with_min_y(fight.rect.top() + card_width(fight).map_or(0.0, |_| CARD_HEIGHT))
}

pub fn paint(painter: &Painter, fight: &FightView, roster: &Roster) {
    if let Some(width) = card_width(fight) {
        let left = fight.rect.center().x - ((width + GAP) * fight.teams.len() as f32 - GAP) / 2.0;
        for (team, name) in fight.teams.iter().enumerate() {
            let members = roster.actors.iter().zip(&fight.fighters);
            let score = Score::of(members.filter(|(actor, _)| usize::from(actor.id.team) == team));
            let corner = pos2(left + (width + GAP) * team as f32, fight.rect.top() + GAP).round();
            let card = Rect::from_min_size(corner, vec2(width, CARD_HEIGHT));
            paint_card(painter, card, name, Symbol::of_team(team), &score);
        }
    }
    // The blow that ends the fight is seen first.
    if let Some(outcome) = fight.outcome.filter(|_| roster.actors.iter().all(|it| it.events_in_flight == 0)) {
        paint_outcome(painter, fight, outcome);
    }
}

fn paint_card(painter: &Painter, card: Rect, name: &str, symbol: Symbol, score: &Score) {
    painter.rect_filled(card, 6.0, INK.gamma_multiply(0.96));
    symbol.paint(painter, card.left_center() + vec2(16.0, 0.0), 9.0);
    let bar = Rect::from_min_max(card.left_bottom() + vec2(32.0, -12.0), card.max - vec2(9.0, 6.0));
    painter.rect_filled(bar, 2.0, TROUGH);
    painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * score.share()), 2.0, symbol.color());

    let (baseline, faint) = (bar.top() - 3.0, PAPER.gamma_multiply(0.65));
    let corner = pos2(bar.right(), baseline);
    let count =
        painter.text(corner, Align2::RIGHT_BOTTOM, score.headcount(), FontId::proportional(11.0), faint);
    let color = if score.hitpoints > 0 { PAPER } else { faint };
    let mut job =
        egui::text::LayoutJob::simple_singleline(name.to_owned(), FontId::proportional(13.0), color);
    job.wrap = egui::text::TextWrapping::truncate_at_width((count.left() - bar.left() - 4.0).max(0.0));
    let galley = painter.layout_job(job);
    painter.galley(pos2(bar.left(), baseline - galley.size().y), galley, color);
}

fn paint_outcome(painter: &Painter, fight: &FightView, outcome: Outcome) {
    let (words, symbol) = match outcome {
        Outcome::Draw => ("Draw".to_owned(), None),
        Outcome::Timeout => ("Out of time".to_owned(), None),
        Outcome::Win(team) => {
            let name = fight.teams.get(team).map_or("", String::as_str);
            (format!("Victory: {}", shortened(name, LONGEST_NAME)), Some(Symbol::of_team(team)))
        }
    };
    let text = OutlinedText::new(painter, words, 24.0, PAPER);
    let hint = painter.layout_no_wrap(
        fight.end_hint.clone(),
        FontId::proportional(12.0),
        PAPER.gamma_multiply(0.65),
    );
    let size = vec2((text.size().x + 96.0).max(hint.size().x + 32.0), 64.0);
    let banner = Align2::CENTER_BOTTOM.anchor_size(fight.rect.center_bottom() - vec2(0.0, 16.0), size);
    let edge = Stroke::new(2.0, symbol.map_or(TIMER, Symbol::color));
    painter.rect(banner, 10.0, INK.gamma_multiply(0.92), edge, egui::StrokeKind::Inside);
    let area = text.paint(painter, Align2::CENTER_TOP, banner.center_top() + vec2(0.0, 9.0), 1.0);
    painter.galley(banner.center_bottom() - vec2(hint.size().x / 2.0, 23.0), hint, PAPER);
    if let Some(symbol) = symbol {
        symbol.paint(painter, area.left_center() - vec2(22.0, 0.0), 10.0);
        symbol.paint(painter, area.right_center() + vec2(22.0, 0.0), 10.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_counts_reserves_as_unhurt_and_leaves_out_the_absent() {
        let view = |presence, hitpoints| FighterView {
            presence,
            hitpoints,
            max_hitpoints: 100,
            ..Default::default()
        };
        let dead = Presence::Dead { since: Default::default() };
        let team = [
            view(Presence::Standing, 50),
            view(dead, 0),
            view(Presence::Waiting, 0),
            view(Presence::Absent, 0),
        ];
        let actor = Actor::default();
        let score = Score::of(team.iter().map(|view| (&actor, view)));
        assert_eq!((score.share(), score.headcount().as_str()), (0.5, "1 + 1 in reserve"));
    }
}
