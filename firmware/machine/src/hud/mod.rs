//! Everything around and over the map while a hero is on it.

mod buttons;
pub(crate) mod credits;
mod messages;
mod notices;
mod pad;
mod panel;
mod status;
mod strip;
mod wheel;
pub(crate) mod zoomed;

use naqbu_looks::{Budget, Frame, Pointer};
use naqbu_records::{Millis, Preferences};
use naqbu_render::Scene;

use crate::play::{Mode, Play};
use crate::setup::KeyLayout;
use crate::ui::legend::Legend;
use crate::ui::plan::Plan;
use crate::ui::target::Target;
use crate::world::World;

pub(crate) use self::buttons::legend;
pub(crate) use self::messages::look_words;
use self::notices::Clearing;
pub(crate) use self::notices::advice;

/// What one frame of the play screen depends on besides the game.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub now: Millis,
    pub settings: Preferences,
    pub budget: Budget,
    pub keys: KeyLayout,
    pub credits: credits::Credits,
    pub plan: Plan,
    /// Holds back advice that the player could not act on yet.
    pub is_hushed: bool,
    /// Labels and advice are then left to [`zoomed::draw`].
    pub is_zoomed: bool,
}

impl Moment {
    fn frame(self, pointer: Pointer) -> Frame {
        Frame {
            now: self.now,
            viewport: self.plan.viewport(),
            style: style_of(self.settings),
            budget: self.budget,
            pointer,
        }
    }
}

/// The player's own run, with `legend` on the button row.
pub(crate) fn draw_play(play: &mut Play, scene: &mut Scene, legend: &Legend, moment: Moment) {
    let pointer = match play.mode {
        Mode::Look(cursor) => Pointer::Look(cursor),
        Mode::Aim(_, target) => Pointer::Aim { target },
        Mode::Walking | Mode::Wheel(_) => Pointer::None,
    };
    let plan = moment.plan;
    draw_world(&mut play.world, scene, pointer, moment);
    messages::draw_for(play, scene, plan.messages(), moment);
    let game = &play.world.game;
    match play.mode {
        Mode::Walking if !moment.is_zoomed => {
            notices::draw_advice(play, scene, Clearing::of(&play.world), moment)
        }
        Mode::Wheel(pointed) => wheel::draw(game, pointed, scene, plan.viewport()),
        _ => {}
    }
    status::draw(game, play.saving == crate::play::Saving::Failing, scene);
    plan.pad().into_iter().for_each(|areas| pad::draw(play, scene, areas));
    legend.draw(scene, plan.buttons(), moment.keys);
    play.world.looks.grade(&play.world.game, &moment.frame(pointer), scene);
}

/// The bot's run, with its `billing` along the bottom.
pub(crate) fn draw_show(world: &mut World, scene: &mut Scene, billing: &str, moment: Moment) {
    draw_world(world, scene, Pointer::None, moment);
    messages::draw(world, scene, moment.plan.messages(), moment);
    status::draw(&world.game, false, scene);
    notices::draw_billing(&world.game, billing, scene, moment);
    world.looks.grade(&world.game, &moment.frame(Pointer::None), scene);
}

fn draw_world(world: &mut World, scene: &mut Scene, pointer: Pointer, moment: Moment) {
    world.looks.paint(&world.game, &moment.frame(pointer), scene);
    scene.regions.add(moment.plan.viewport(), Target::Map.into());
    if moment.plan.is_upright() {
        strip::draw(&world.game, scene, moment.plan.panel());
    } else {
        panel::draw(&world.game, scene, moment);
    }
    if moment.plan.wings > 0 {
        let mut rooms = scene.wings.areas();
        for (room, keys) in rooms.iter_mut().zip(moment.plan.pad().into_iter().flatten()) {
            room.rows = keys.row;
        }
        crate::site::draw_wings(&world.game, world.goal(), scene, rooms);
    }
    notices::draw_upgrade(world, scene, moment);
    if !moment.is_zoomed {
        notices::draw_label(world, scene, Clearing::of(world), moment);
    }
}

/// The part of a player's settings that the looks obey.
pub(crate) fn style_of(preferences: Preferences) -> naqbu_looks::Style {
    let Preferences { reduced_motion, clean_display, .. } = preferences;
    naqbu_looks::Style { reduced_motion, clean_display }
}
