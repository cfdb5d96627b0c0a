//! How one screen becomes the next. A transition changes a finished scene, so nothing else needs
//! to know that one is playing.

mod era;
mod floors;
mod geometry;
mod morph;
mod old_overlays;
mod opening;
mod road;
mod screens;
mod snapshot;
#[cfg(test)]
mod tests;
mod wipe;

use naqbu_records::Millis;
use naqbu_render::{Area, Scene};
use naqbu_rules::Place;

use crate::maths::{WHOLE, ramp};
use era::ArrivalMotion::{self, Calm, Full};
use era::EraArrival;
use geometry::TransitionArea;
use snapshot::OldScreen;
use wipe::Wipe;

/// Where the hero has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArrivalView {
    /// The town or the floor.
    pub place: Place,
    /// The part of the map's grid that is painted.
    pub viewport: Area,
    /// The hero's place on it, as (column, row).
    pub hero: (i16, i16),
}

/// A way from one screen to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transition {
    /// Down a stair: the old floor's letters regroup as the new, differently on each.
    Descend(ArrivalView),
    /// After a recall, the letters come in along a spiral.
    Recall(ArrivalView),
    /// Up a stair, or back into a saved run: the era's own arrival, if it has one.
    Return(ArrivalView),
    /// The era's own arrival, with nothing flying or flickering.
    Calm(ArrivalView),
    /// A reading screen opens.
    TabletOpen,
    /// A reading screen turns to another page.
    TabletPage,
    /// A reading screen closes.
    TabletClose,
    /// The last screen's letters become the tombstone.
    Tombstone,
    /// The last screen's letters become Eridu, for a new hero.
    Town,
    /// The map's letters drift upward, and the winner's page follows them in.
    Victory,
    /// The title settles out of a sheet of script, which falls away.
    Opening,
}

impl Transition {
    /// How long it hides any of the new screen. The road may lie over the map for longer.
    pub const fn duration(self) -> Millis {
        Millis(match self {
            Self::Descend(_) => 1200,
            Self::Recall(_) => 2800,
            Self::Return(arrival) | Self::Calm(arrival) => match EraArrival::of(arrival.place) {
                Some(era) => era.duration().0,
                None => 0,
            },
            Self::TabletOpen => 220,
            Self::TabletPage => 160,
            Self::TabletClose => 120,
            Self::Tombstone => 1600,
            Self::Town => 1100,
            Self::Victory => 2400,
            Self::Opening => 2500,
        })
    }

    /// What plays instead under reduced motion; `None` is a cut.
    pub const fn calmed(self) -> Option<Self> {
        match self {
            Self::Descend(view) | Self::Recall(view) | Self::Return(view) => Some(Self::Calm(view)),
            Self::Calm(_) | Self::TabletOpen | Self::TabletPage | Self::TabletClose => Some(self),
            Self::Tombstone | Self::Town | Self::Victory | Self::Opening => None,
        }
    }

    /// The road that it draws, with when that starts.
    fn road(self) -> Option<(ArrivalView, Millis, ArrivalMotion)> {
        let road = match self {
            Self::Descend(arrival) => (arrival, road::AFTER_STAIRS, Full),
            Self::Return(arrival) => (arrival, Millis(0), Full),
            Self::Calm(arrival) => (arrival, Millis(0), Calm),
            _ => return None,
        };
        (EraArrival::of(road.0.place) == Some(EraArrival::Road)).then_some(road)
    }
}

/// The transition that is playing, and the screen that it left.
#[derive(Clone, Debug, Default)]
pub struct Transitions {
    playing: Option<(Transition, Millis)>,
    old: OldScreen,
}

impl Transitions {
    /// Replaces whatever was playing. `last_shown` is the screen being left.
    pub fn start(&mut self, transition: Transition, last_shown: &Scene, now: Millis) {
        match transition {
            Transition::Descend(_) | Transition::Recall(_) => self.old.take_map(last_shown),
            _ => self.old.take(last_shown),
        }
        self.playing = Some((transition, now));
    }

    /// Cuts to the new screen.
    pub fn skip(&mut self) {
        self.playing = None;
    }

    /// Whether [`apply`](Self::apply) would still change a scene. A still road lies until it is
    /// skipped or the hero moves.
    pub fn is_running(&self, now: Millis) -> bool {
        self.playing.is_some_and(|(transition, start)| match transition.road() {
            Some((_, _, Calm)) => true,
            Some((_, delay, Full)) => now - start < delay + EraArrival::Road.duration(),
            None => now - start < transition.duration(),
        })
    }

    /// Turns the new screen, fully composed, into this moment of the transition.
    pub fn apply(&mut self, scene: &mut Scene, now: Millis) {
        let Some((transition, start)) = self.playing.filter(|_| self.is_running(now)) else {
            return;
        };
        let age = now - start;
        if age < transition.duration() {
            let progress = (age.0 * WHOLE as u64 / transition.duration().0) as i32;
            if matches!(
                transition,
                Transition::Descend(_) | Transition::Recall(_) | Transition::Town
            ) {
                self.old.move_onto(&scene.projection);
            }
            self.play(transition, scene, progress);
        }
        if let Some((arrival, delay, motion)) = transition.road().filter(|road| age >= road.1) {
            if scene.map.letters().iter().any(|letter| geometry::is_hero(letter, arrival.hero)) {
                road::draw(scene, arrival, age - delay, motion);
            } else if age >= transition.duration() {
                self.skip();
            }
        }
    }

    fn play(&self, transition: Transition, scene: &mut Scene, progress: i32) {
        let on_map = |view: ArrivalView| TransitionArea::new(view.viewport, view.hero, progress);
        let old = &self.old;
        match transition {
            Transition::Descend(view) => {
                morph::play(scene, old, &on_map(view), floors::descent(view.place));
            }
            Transition::Recall(view) => morph::play(scene, old, &on_map(view), &floors::RECALL),
            Transition::Return(view) => era::play(scene, view.place, &on_map(view), Full),
            Transition::Calm(view) => era::play(scene, view.place, &on_map(view), Calm),
            Transition::TabletOpen => wipe::wipe(scene, old, Wipe::Down, progress),
            Transition::TabletPage => wipe::wipe(scene, old, Wipe::Across, progress),
            Transition::TabletClose => wipe::wipe(scene, old, Wipe::Up, progress),
            Transition::Tombstone => screens::play(scene, old, &screens::TOMBSTONE, progress),
            Transition::Town => screens::play(scene, old, &screens::TOWN, progress),
            Transition::Victory => screens::victory(scene, old, progress),
            Transition::Opening => opening::play(scene, progress),
        }
        if matches!(transition, Transition::Tombstone | Transition::Victory) {
            old.overlays.draw(scene, |_, _| ramp(progress, 0, WHOLE / 4));
        }
    }
}
