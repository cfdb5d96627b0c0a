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

use naqbu_looks::{Budget, Frame, Pointer};
use naqbu_records::{Millis, Preferences};
use naqbu_render::Scene;
use naqbu_ui::input::KeyLayout;
use naqbu_ui::legend::Legend;
use naqbu_ui::screen_layout::ScreenLayout;
use naqbu_ui::target::Target;

pub(crate) use self::buttons::legend;
pub(crate) use self::messages::look_words;
use self::notices::MapArea;
pub(crate) use self::notices::advice;
use crate::play::{Mode, Play};
use crate::world::World;

/// What one frame of the play screen depends on besides the game.
#[derive(Clone, Copy)]
pub(crate) struct HudFrame {
    pub now: Millis,
    pub settings: Preferences,
    pub budget: Budget,
    pub keys: KeyLayout,
    pub credits: credits::CreditStatus,
    pub layout: ScreenLayout,
    /// Holds back advice that the player could not act on yet.
    pub hides_advice: bool,
}

impl HudFrame {
    pub(crate) fn frame(self, pointer: Pointer) -> Frame {
        Frame {
            now: self.now,
            viewport: self.layout.viewport(),
            zoom: self.layout.zoom,
            style: style_of(self.settings),
            budget: self.budget,
            pointer,
        }
    }
}

/// The player's own run, with `legend` on the button row.
pub(crate) fn draw_play(play: &mut Play, scene: &mut Scene, legend: &Legend, hud: HudFrame) {
    let (pointer, layout) = (play.pointer(), hud.layout);
    draw_world(&mut play.world, scene, pointer, hud);
    messages::draw_for(play, scene, layout.messages(), hud);
    let (game, frame) = (&play.world.game, &hud.frame(pointer));
    match play.mode {
        Mode::Walking => notices::draw_advice(play, scene, MapArea::of(&play.world, frame), hud),
        Mode::Wheel(pointed) => wheel::draw(game, pointed, scene, layout.viewport()),
        _ => {}
    }
    status::draw(game, play.saving.is_failing(), scene);
    layout.pad().into_iter().for_each(|areas| pad::draw(play, scene, areas));
    legend.draw(scene, layout.buttons(), hud.keys);
    play.world.looks.grade(&play.world.game, frame, scene);
}

/// The bot's run, with its `label` along the bottom.
pub(crate) fn draw_bot_run(world: &mut World, scene: &mut Scene, label: &str, hud: HudFrame) {
    draw_world(world, scene, Pointer::None, hud);
    messages::draw(world, scene, hud.layout.messages(), hud);
    status::draw(&world.game, false, scene);
    notices::draw_demo_banner(&world.game, label, scene, hud);
    world.looks.grade(&world.game, &hud.frame(Pointer::None), scene);
}

fn draw_world(world: &mut World, scene: &mut Scene, pointer: Pointer, hud: HudFrame) {
    let frame = &hud.frame(pointer);
    world.looks.paint(&world.game, frame, scene);
    scene.regions.add(hud.layout.viewport(), Target::Map.into());
    if hud.layout.is_upright() {
        strip::draw(&world.game, scene, hud.layout.panel());
    } else if hud.layout.panel().column >= 0 {
        panel::draw(&world.game, scene, hud);
    }
    if hud.layout.wings > 0 {
        let mut rooms = scene.wings.areas();
        for (room, keys) in rooms.iter_mut().zip(hud.layout.pad().into_iter().flatten()) {
            room.rows = keys.row;
        }
        crate::site::draw_wings(&world.game, world.goal(), scene, rooms);
    }
    let map = MapArea::of(world, frame);
    notices::draw_upgrade(world, scene, map, hud);
    notices::draw_label(world, scene, map, hud);
}

/// The part of a player's settings that the looks obey.
pub(crate) fn style_of(preferences: Preferences) -> naqbu_looks::Style {
    let Preferences { reduced_motion, clean_display, .. } = preferences;
    naqbu_looks::Style { reduced_motion, clean_display }
}
