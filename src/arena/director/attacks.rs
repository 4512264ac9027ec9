//! The attacker's half of an attack: the swing, the shot or the breath.

use super::Director;
use crate::arena::art::sketch::vivid;
use crate::arena::effects::{Effect, Kind};
use crate::arena::missiles::{FLIGHT_SECONDS, Shot};
use crate::arena::motion;
use crate::arena::palette::Emblem;
use crate::arena::pose::{Gesture, Style};
use crate::content::model::HeldWeapon;
use crate::rules::mud::SaberMove;
use crate::sim::{Flair, Origin, Swing, Who};

const SWING_SECONDS: f32 = 0.07;
const LONGEST_LUNGE: f32 = 170.0;

impl Director<'_, '_> {
    /// Starts an attack, and returns the seconds until it makes contact.
    pub(super) fn attack(&mut self, attacker: Who, target: Who, swing: &Swing, flair: Flair) -> f32 {
        if self.clock.hurried && self.actor(attacker).action.is_some() {
            return 0.0;
        }
        let mut emblem = Emblem::of_swing(swing, &self.stage.names);
        let [actor, victim] = [attacker, target].map(|who| &self.cast.actors[who.index()]);
        let (aim, offset, reach) =
            (victim.chest(), victim.ground - actor.ground, actor.girth() + victim.girth());
        if swing.origin == Origin::Summon {
            self.launch(Shot::Orb(Emblem::SUMMON), actor.familiar(), aim);
            return FLIGHT_SECONDS;
        }
        let style = match flair.saber_move {
            Some(SaberMove::Throw) => Style::Throw,
            Some(SaberMove::Kick) => Style::Kick,
            _ => actor.style(swing),
        };
        let blade =
            actor.figure.as_ref().map_or(emblem.color, |it| vivid(it.appearance.costume.colors().accent));
        if actor.weapon == HeldWeapon::Saber && style == Style::Swing {
            emblem.color = blade;
        }
        self.announce(attacker, swing, flair);

        let crowded = self.cast.is_crowded();
        let actor = self.actor(attacker);
        actor.action = Some((Gesture::Strike(style), 0.0));
        actor.facing = offset.x.signum();
        let (chest, muzzle, scale, gap) =
            (actor.chest(), actor.muzzle(), actor.size, offset.length() - reach);
        let in_melee = motion::firing_range(style).is_none();
        if in_melee && !crowded {
            actor.shove += offset.normalize_or_zero() * motion::dash((gap - 70.0).clamp(0.0, LONGEST_LUNGE));
        }
        let mut play = |kind, from| self.effects.play(Effect { kind, from, to: aim, emblem, scale });
        if in_melee && gap > LONGEST_LUNGE {
            // The rules have no distance, so a blow can cross a crowd. A streak shows whose it is.
            play(Kind::Stab, chest);
        }
        match style {
            Style::Swing => play(Kind::Slash, chest),
            Style::Thrust | Style::Punch | Style::Kick => play(Kind::Stab, chest),
            Style::Bite => play(Kind::Claws, chest),
            Style::Breathe => play(Kind::Breath, muzzle),
            Style::Shoot | Style::Cast => play(Kind::Flash, muzzle),
            Style::Loose | Style::Throw => {}
        }
        match style {
            Style::Shoot => self.launch(Shot::Bolt(emblem), muzzle, aim),
            Style::Cast => self.launch(Shot::Orb(emblem), muzzle, aim),
            Style::Loose => self.launch(Shot::Arrow, muzzle, aim),
            Style::Throw => self.launch(Shot::thrown_saber(blade), muzzle, aim),
            _ => {}
        }
        if in_melee { SWING_SECONDS } else { FLIGHT_SECONDS }
    }

    /// Names a special or a saber move over whoever makes it.
    fn announce(&mut self, attacker: Who, swing: &Swing, flair: Flair) {
        let (words, emblem) = match flair.saber_move {
            _ if swing.hit_number > 1 => return,
            Some(SaberMove::Flurry { .. }) => ("Flurry", Emblem::SPECIAL),
            Some(SaberMove::Throw) => ("Saber throw", Emblem::SPECIAL),
            Some(SaberMove::Kick) => ("Kick", Emblem::SPECIAL),
            Some(SaberMove::Double) => ("Double", Emblem::SPECIAL),
            Some(SaberMove::Block { .. }) => ("Saber block", Emblem::GUARD),
            _ if swing.origin == Origin::Special => (&self.stage.names[swing.name], Emblem::SPECIAL),
            Some(SaberMove::Glancing) | None => return,
        };
        self.say(attacker, words.to_owned(), emblem);
        self.play(if emblem == Emblem::GUARD { Kind::Block } else { Kind::Flourish }, attacker, None, emblem);
    }
}
