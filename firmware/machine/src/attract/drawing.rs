//! Attract mode as a picture, and as words.

use naqbu_records::GameMode;
use naqbu_render::{Area, Scene};
use naqbu_ui::card_layout::footnote_row;
use naqbu_ui::input::{Button, KeyLayout};
use naqbu_ui::legend::Legend;
use naqbu_ui::page::Cursor;
use naqbu_ui::screen_layout::legend_rows;
use naqbu_ui::target::Target;
use naqbu_ui::text::Line;

use super::boards::Boards;
use super::bot_run::Purpose;
use super::{Attract, Phase, captions};
use crate::action::Menu;
use crate::flood;
use crate::flood::hud::HudExtras;
use crate::hud::{self, HudFrame};
use crate::player::Player;
use crate::screen_words::ScreenWords;
use crate::screens::{closed, title};
use crate::shared::Shared;
use crate::words::prices;
use crate::world::World;

const LESSON: &str = "LESSON";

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
            Phase::Title { .. } if player.menus.top().is_some_and(Menu::has_cards) => {
                credits.draw(credits.line_at(shared.now), None, scene, footnote_row(scene))
            }
            Phase::Title { .. } | Phase::Boards(Boards { shown: None, .. }) if !is_covered => {
                let line =
                    if credits.shows_price_list() { credits.balance() } else { credits.line() };
                credits.draw(
                    line,
                    credits.limit(shared.games()),
                    scene,
                    title::credits_row(scene.size()),
                )
            }
            Phase::Title { .. } if shared.credits.is_announced(shared.now) => {
                credits.announce(scene)
            }
            Phase::Boards(Boards { lesson: None, .. }) => {
                credits.draw_beside_buttons(scene, shared.now)
            }
            _ => {}
        }
    }

    /// With no menu open.
    pub(crate) fn describe(&self, words: &mut ScreenWords, shared: &Shared) {
        let credits = shared.credit_status();
        if self.is_closed() {
            words.heading.add("Closed");
            words.prose.add(credits.opening());
            closed::kept_credits(credits).iter().for_each(|kept| words.focus.add(kept));
        } else if self.is_on_title() {
            if credits.shows_price_list() {
                words.prose.add(prices::offers(credits.policy, "\n"));
            }
            let press = Line::of(format_args!("Press {}", Button::Start.name(shared.keys)));
            words.title(credits.notice_if_unplayable().unwrap_or(&press));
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
                draw_title(scene, player, shared)
            }
            Phase::Closed => {
                let time = (!player.preferences.reduced_motion).then_some(shared.now);
                closed::draw(scene, time, hud.credits)
            }
            Phase::Boards(Boards { shown: Some(turn), lesson: Some(lesson), .. }) => {
                draw_game(&mut lesson.world, LESSON, scene, hud, shared);
                captions::draw_lesson(lesson, turn.board, scene, hud);
            }
            &mut Phase::Boards(ref boards @ Boards { shown: Some(turn), .. }) => {
                let tab = turn.board.tab(shared.games(), &shared.summary.flood);
                let age = boards.age(turn, shared.now);
                player.draw_menu(Menu::KING_LIST, Cursor { tab, row: 0 }, age, scene, None, shared);
            }
            Phase::Bot(run) => match run.purpose {
                Purpose::Watch => draw_game(&mut run.world, "WATCHING", scene, hud, shared),
                Purpose::Demo { since, .. } => {
                    draw_game(&mut run.world, "DEMO", scene, hud, shared);
                    captions::draw_demo(run, shared.now - since, scene, hud);
                }
            },
        }
    }
}

/// A game that nobody is playing, with its own kind of HUD and its `label` along the bottom.
fn draw_game(world: &mut World, label: &str, scene: &mut Scene, hud: HudFrame, shared: &Shared) {
    let Some(points) = world.game.flood().map(|flood| flood.points()) else {
        return hud::draw_bot_run(world, scene, label, hud);
    };
    let rival = shared.summary.flood.name_to_beat(None, points);
    flood::hud::draw(
        world,
        scene,
        hud,
        HudExtras { rival, is_lesson: label == LESSON, ..HudExtras::default() },
    );
    let (screen, rows) = (scene.size().area(), legend_rows(scene.size()));
    let foot = Area { row: screen.rows - rows, rows, ..screen };
    hud::draw_demo_banner(&world.game, label, scene, foot, hud);
}

fn draw_title(scene: &mut Scene, player: &Player, shared: &Shared) {
    let age = (!player.preferences.reduced_motion).then(|| shared.transition.title_age(shared.now));
    match player.menus.top() {
        Some(menu) if menu.has_cards() => title::draw_backdrop(scene, age),
        Some(_) => title::draw(scene, age, None),
        None => {
            let press = Line::of(format_args!("PRESS {}", Button::Start.name(shared.keys)));
            scene.regions.add(scene.size().area(), Target::Button(Button::Start).into());
            title::draw(
                scene,
                age,
                Some(shared.credit_status().notice_if_unplayable().unwrap_or(&press)),
            );
            if shared.games().contains(&GameMode::Flood) {
                title::standings::draw(scene, &shared.summary.flood, age);
            }
            if shared.credit_status().shows_price_list() {
                title::price_list::draw(scene, shared.policy);
            }
        }
    }
}
