//! A session as a picture, and as words.

use naqbu_records::{Millis, Switch};
use naqbu_render::Scene;
use naqbu_ui::legend::Legend;

use super::Session;
use super::time_limit::time_to_pay;
use crate::controls::Press;
use crate::hud::{self, HudFrame, credits};
use crate::play::Ending;
use crate::player::{Player, press_cue};
use crate::screen_words::ScreenWords;
use crate::screens::ending::{self, Standing};
use crate::screens::play_on;
use crate::shared::Shared;

impl Session {
    pub(crate) fn draw(
        &mut self,
        scene: &mut Scene,
        hud: HudFrame,
        player: &Player,
        shared: &Shared,
    ) {
        let legend =
            player.legend(Some(&self.play), shared).unwrap_or_else(|| self.legend(player, shared));
        let press = shared.controls.presses.shown(shared.now);
        let legend = legend.pressing(press.and_then(|(press, _)| press.button()));
        let is_covered = player.is_covered(Some(&self.play), shared);
        match self.play.ending {
            _ if is_covered => {}
            Some(Ending::Shown { ranks }) => {
                let header = self.play.header;
                let posted = shared.online.posted(header.id);
                let standing = Standing { ranked: header.is_ranked(), ranks, posted };
                let time = if player.preferences.reduced_motion { Millis(0) } else { shared.now };
                ending::draw(&self.play.world.game, standing, scene, time);
            }
            _ => {
                hud::draw_play(&mut self.play, scene, &legend, hud);
            }
        }
        if let Some((Press::Stick(way), age)) = press
            && player.is_steering_hero(&self.play)
        {
            let world = &self.play.world;
            let home =
                world.looks.placement(&hud.frame(self.play.pointer())).grid_cell(world.game.pos());
            press_cue::mark_hero(
                scene,
                home,
                way,
                (!player.preferences.reduced_motion).then_some(age),
            );
        }
        let has_button_row = !is_covered && !self.play.is_ending_shown();
        player.draw(scene, Some(&legend), has_button_row, Some(&self.play), shared);
        self.draw_money_and_time(scene, is_covered, player, shared);
    }

    /// With no menu open.
    pub(crate) fn describe(&self, words: &mut ScreenWords, player: &Player, shared: &Shared) {
        if words.map(&self.play, player.preferences, shared.keys) {
            words.buttons(&self.legend(player, shared), shared.keys);
        }
    }

    fn legend(&self, player: &Player, shared: &Shared) -> Legend {
        let (controls, zoom) = (&shared.controls, player.preferences.zoom);
        let is_b_free = !controls.presses.would_repeat(Switch::B, shared.now);
        let potion = self.potion_on_offer(shared).filter(|_| is_b_free);
        hud::legend(&self.play, controls.is_chording(), potion, zoom, shared.keys)
    }

    /// `is_covered` says that the play screen's own button row is out of sight.
    fn draw_money_and_time(
        &self,
        scene: &mut Scene,
        is_covered: bool,
        player: &Player,
        shared: &Shared,
    ) {
        // The play screen shows them on its bottom row.
        if shared.credits.is_announced(shared.now) && (is_covered || self.play.is_ending_shown()) {
            shared.credit_status().announce(scene);
        }
        let is_frozen = time_to_pay(player, shared.now).is_some();
        if let Some(seconds) = self.play.seconds_left(shared.policy).filter(|_| !is_frozen) {
            let layout = shared.layout();
            let bottom = if is_covered { scene.size().rows() } else { layout.buttons().bottom() };
            credits::draw_time_left(seconds, scene, bottom - 1);
            if self.is_offering_time(player, shared) && !is_covered {
                shared.credit_status().offer_time(scene, layout.viewport().bottom() - 1);
            }
        }
        if let Some(left) = self.countdown(player, shared) {
            play_on::draw_still_there(left, scene);
        }
    }
}
