//! Attract mode as a picture, and as words.

use naqbu_records::Board;
use naqbu_render::Scene;
use naqbu_ui::input::{Button, KeyLayout};
use naqbu_ui::legend::Legend;
use naqbu_ui::page::Cursor;
use naqbu_ui::target::Target;
use naqbu_ui::text::Line;

use super::boards::Boards;
use super::bot_run::Purpose;
use super::{Attract, Phase, captions};
use crate::action::Menu;
use crate::hud::{self, HudFrame};
use crate::player::Player;
use crate::screen_words::ScreenWords;
use crate::screens::title;
use crate::shared::Shared;

impl Attract {
    pub(crate) fn draw(
        &mut self,
        scene: &mut Scene,
        hud: HudFrame,
        player: &Player,
        shared: &Shared,
    ) {
        let legend = player.legend(None, shared).or_else(|| self.legend(shared.keys));
        let is_covered = player.is_covered(None, shared);
        if !is_covered {
            self.draw_phase(scene, hud, player, shared);
        }
        let has_button_row = !is_covered && self.world().is_some();
        player.draw(scene, legend.as_ref(), has_button_row, None, shared);
        let credits = shared.credit_status();
        match self.phase {
            Phase::Title { .. } | Phase::Boards(Boards { shown: None, .. }) if !is_covered => {
                credits.draw(scene, title::credits_row(scene.size()))
            }
            Phase::Title { .. } if shared.credits.is_announced(shared.now) => {
                credits.announce(scene)
            }
            Phase::Boards(Boards { lesson: None, .. }) => credits.draw_beside_buttons(scene),
            _ => {}
        }
    }

    /// With no menu open.
    pub(crate) fn describe(&self, words: &mut ScreenWords, shared: &Shared) {
        if self.is_on_title() {
            let press = Line::of(format_args!("Press {}", Button::Start.name(shared.keys)));
            words.title(shared.credit_status().demand().unwrap_or(&press));
        }
    }

    fn legend(&self, keys: KeyLayout) -> Option<Legend> {
        match self.phase {
            Phase::Boards(Boards { shown: Some(_), lesson: None, .. }) => {
                Some(Legend::default().with(Button::Start, "Enter", "Play"))
            }
            _ => (keys != KeyLayout::Cabinet).then(Legend::default),
        }
    }

    fn draw_phase(&mut self, scene: &mut Scene, hud: HudFrame, player: &Player, shared: &Shared) {
        match &mut self.phase {
            Phase::Title { .. } | Phase::Boards(Boards { shown: None, .. }) => {
                let press = Line::of(format_args!("PRESS {}", Button::Start.name(shared.keys)));
                let invite =
                    player.menus.top().is_none().then(|| hud.credits.demand().unwrap_or(&press));
                let age = shared.transition.title_age(shared.now);
                scene.regions.add(scene.size().area(), Target::Button(Button::Start).into());
                title::draw(scene, (!player.preferences.reduced_motion).then_some(age), invite);
            }
            Phase::Boards(Boards { shown: Some(board), lesson: Some(lesson), .. }) => {
                hud::draw_bot_run(&mut lesson.world, scene, "LESSON", hud);
                captions::draw_lesson(lesson, Board::ALL[*board], scene, hud);
            }
            Phase::Boards(boards) => {
                let tab = boards.shown.unwrap_or_default();
                let age = boards.age(tab, shared.now);
                player.draw_menu(Menu::KING_LIST, Cursor { tab, row: 0 }, age, scene, None, shared);
            }
            Phase::Bot(run) => match run.purpose {
                Purpose::Watch => hud::draw_bot_run(&mut run.world, scene, "WATCHING", hud),
                Purpose::Demo { since, .. } => {
                    hud::draw_bot_run(&mut run.world, scene, "DEMO", hud);
                    captions::draw_demo(run, shared.now - since, scene, hud);
                }
            },
        }
    }
}
