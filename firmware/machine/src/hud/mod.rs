//! Everything around and over the map while a hero is on it.

pub(crate) mod bars;
mod buttons;
mod close;
pub(crate) mod credits;
mod list;
mod map_area;
mod messages;
mod notices;
pub(crate) mod pad;
mod panel;
mod status;
mod strip;
mod unique;
mod wheel;

use naqbu_looks::{Budget, Frame, Pointer};
use naqbu_records::{Millis, Preferences};
use naqbu_render::Scene;
use naqbu_ui::input::KeyLayout;
use naqbu_ui::legend::Legend;
use naqbu_ui::screen_layout::ScreenLayout;
use naqbu_ui::target::Target;

pub(crate) use self::buttons::legend;
pub(crate) use self::close::draw_health_bar;
use self::map_area::MapArea;
pub(crate) use self::messages::look_words;
pub(crate) use self::notices::{advice, draw_demo_banner};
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
    /// The credits have just changed.
    pub announces_credits: bool,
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
    let (world, game) = (&play.world, &play.world.game);
    let mut unplaced = unique::Uniques::new();
    if let Mode::Wheel(pointed) = play.mode {
        wheel::draw(game, pointed, scene, layout);
    } else {
        let mut map = MapArea::of(world, &hud.frame(pointer));
        unplaced = unique::draw_bars(game, scene, &mut map);
        if play.mode == Mode::Walking {
            notices::draw_advice(play, scene, &mut map, hud);
        }
        notices::draw_moments(world, scene, &mut map, hud);
    }
    if hud.announces_credits {
        status::draw_with_credits(game, play.saving.is_failing(), &hud.credits.line(), scene);
    } else {
        status::draw(game, play.saving.is_failing(), &unplaced, scene);
    }
    layout.pad().into_iter().for_each(|areas| pad::draw(play, scene, areas));
    legend.draw(scene, layout.buttons(), hud.keys);
    grade(world, scene, pointer, hud);
}

/// The bot's run, with its `label` along the bottom.
pub(crate) fn draw_bot_run(world: &mut World, scene: &mut Scene, label: &str, hud: HudFrame) {
    draw_world(world, scene, Pointer::None, hud);
    messages::draw(world, scene, hud.layout.messages(), hud);
    let mut map = MapArea::of(world, &hud.frame(Pointer::None));
    let unplaced = unique::draw_bars(&world.game, scene, &mut map);
    notices::draw_moments(world, scene, &mut map, hud);
    status::draw(&world.game, false, &unplaced, scene);
    notices::draw_demo_banner(&world.game, label, scene, hud.layout.buttons(), hud);
    grade(world, scene, Pointer::None, hud);
}

fn draw_world(world: &mut World, scene: &mut Scene, pointer: Pointer, hud: HudFrame) {
    let frame = &hud.frame(pointer);
    world.looks.paint(&world.game, frame, scene);
    scene.regions.add(hud.layout.viewport(), Target::Map.into());
    if hud.layout.is_close() {
        return close::draw(world, scene, hud);
    }
    if hud.layout.is_upright() {
        strip::draw(&world.game, scene, hud.layout.panel());
    } else {
        panel::draw(&world.game, scene, hud);
    }
    if hud.layout.wings > 0 {
        let mut rooms = scene.wings.areas();
        for (room, keys) in rooms.iter_mut().zip(hud.layout.pad().into_iter().flatten()) {
            room.rows = keys.row;
        }
        crate::site::draw_wings(&world.game, world.goal(), scene, rooms);
    }
}

fn grade(world: &World, scene: &mut Scene, pointer: Pointer, hud: HudFrame) {
    world.looks.grade(&world.game, &hud.frame(pointer), scene);
    if hud.layout.is_close() {
        close::match_wings(scene, hud.layout);
    }
}

/// The part of a player's settings that the looks obey.
pub(crate) fn style_of(preferences: Preferences) -> naqbu_looks::Style {
    let Preferences { reduced_motion, clean_display, .. } = preferences;
    naqbu_looks::Style { reduced_motion, clean_display }
}
