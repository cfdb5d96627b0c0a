//! The player's open menus as a picture, and as words.

use naqbu_looks::Budget;
use naqbu_records::Millis;
use naqbu_render::Scene;
use naqbu_ui::input::Button;
use naqbu_ui::legend::Legend;
use naqbu_ui::page::{Cursor, Shape};
use naqbu_ui::page_layout::{self, Viewing};
use naqbu_ui::text::Line;

use super::{Player, may_spend, press_cue};
use crate::action::Menu;
use crate::controls::Press;
use crate::hud::{self, HudFrame};
use crate::play::{Mode, Play};
use crate::screen_words::ScreenWords;
use crate::screens::backdrop::Sky;
use crate::screens::{name, play_on};
use crate::shared::Shared;
use crate::site;

impl Player {
    /// What the buttons do in the top menu.
    pub(crate) fn legend(&self, play: Option<&Play>, shared: &Shared) -> Option<Legend> {
        match self.menus.top()? {
            Menu::Name => Some(name::legend(&self.draft, shared.keys)),
            Menu::Seal => self.sealing.as_ref().map(|sealing| sealing.entry.legend()),
            menu => {
                let legend = self.page(menu, self.menus.cursor(), play, shared).legend();
                let credits = shared.credit_status();
                let is_for_sale = matches!(menu, Menu::PlayOn { .. })
                    || matches!(menu, Menu::Price(_)) && !credits.is_closed();
                let wants_start = is_for_sale && credits.can_play() && !may_spend(shared);
                Some(match wants_start {
                    true => {
                        legend.without(Button::A).urging(Button::Start, "Enter", "Spend a credit")
                    }
                    false => legend,
                })
            }
        }
    }

    pub(crate) fn hud_frame(&self, budget: Budget, shared: &Shared) -> HudFrame {
        HudFrame {
            now: shared.now,
            settings: self.preferences,
            budget,
            keys: shared.keys,
            credits: shared.credit_status(),
            announces_credits: shared.credits.is_announced(shared.now),
            layout: shared.layout().at(self.preferences.zoom),
            hides_advice: self.menus.top().is_some() || shared.transition.is_arriving(shared.now),
        }
    }

    /// Draws the top tablet, any popup over it, and the buttons, unless the screen beneath
    /// `has_button_row` of its own.
    pub(crate) fn draw(
        &self,
        scene: &mut Scene,
        legend: Option<&Legend>,
        has_button_row: bool,
        play: Option<&Play>,
        shared: &Shared,
    ) {
        let all = self.menus.all();
        let tablet = all.iter().rposition(|open| self.is_tablet(open.menu, play, shared));
        let popup = all.len().checked_sub(1).filter(|&top| Some(top) != tablet);
        for open in [tablet, popup].into_iter().flatten().map(|index| all[index]) {
            self.draw_menu(open.menu, open.cursor, shared.now - open.since, scene, play, shared);
        }
        let press = shared.controls.presses.shown(shared.now).map(|(press, _)| press);
        let button = press.and_then(Press::button);
        let is_listed = legend.zip(button).is_some_and(|(legend, button)| legend.has(button));
        let is_hero_shown = play.is_some_and(|play| self.is_steering_hero(play));
        match press {
            Some(Press::Stick(_)) if is_hero_shown => {}
            Some(press) if !is_listed => press_cue::mark_corner(scene, press),
            _ => {}
        }
        match legend {
            Some(legend) if !has_button_row => {
                legend.clone().pressing(button).draw_at_foot(scene, shared.keys)
            }
            // A popup has covered the button row's regions, which are now its own.
            Some(legend) if popup.is_some() => {
                legend.mark(scene, shared.layout().buttons(), shared.keys)
            }
            _ => {}
        }
    }

    /// Whether the stick moves the hero, who then shows its presses.
    pub(crate) fn is_steering_hero(&self, play: &Play) -> bool {
        self.menus.top().is_none() && play.mode == Mode::Walking && play.ending.is_none()
    }

    pub(crate) fn draw_menu(
        &self,
        menu: Menu,
        cursor: Cursor,
        age: Millis,
        scene: &mut Scene,
        play: Option<&Play>,
        shared: &Shared,
    ) {
        match (menu, play) {
            (Menu::Name, _) => name::draw(&self.draft, scene),
            (Menu::PlayOn { until }, _) => {
                play_on::draw(scene, until - shared.now, shared.credit_status(), shared.keys)
            }
            (Menu::Map, Some(play)) => site::draw_page(&play.world.game, play.world.goal(), scene),
            (Menu::Seal, _) => self.sealing.iter().for_each(|it| it.draw(scene, shared.now)),
            _ => {
                let page = self.page(menu, cursor, play, shared);
                if page.shape == Shape::ScoreList {
                    Sky::MIDNIGHT.paint(scene, Millis(0), scene.size().area().inset(1));
                }
                page_layout::draw(&page, scene, self.viewing(age, shared));
            }
        }
    }

    pub(crate) fn viewing(&self, age: Millis, shared: &Shared) -> Viewing {
        let style = hud::style_of(self.preferences);
        Viewing { age, style, keys: shared.keys, pointer: shared.monitor.pointer }
    }

    /// The heading of the top menu that fills the screen.
    pub(crate) fn tablet_title(&self, play: Option<&Play>, shared: &Shared) -> Option<Line> {
        let open = self.menus.all().iter().rfind(|open| self.is_tablet(open.menu, play, shared))?;
        Some(self.page(open.menu, open.cursor, play, shared).title)
    }

    /// Describes `menu`, which is the top one.
    pub(crate) fn describe(
        &self,
        menu: Menu,
        words: &mut ScreenWords,
        play: Option<&Play>,
        shared: &Shared,
    ) {
        match (menu, play) {
            (Menu::Title, _) => words.heading.add("Main menu"),
            (Menu::Ending, Some(play)) => words.ending(play),
            _ => {}
        }
        match (menu, &self.sealing) {
            (Menu::Name, _) => words.name(&self.draft),
            // As of the last input, or a lock's clock would be read out every second.
            (Menu::Seal, Some(seal)) => words.seal(&seal.entry, seal.words(shared.last_input)),
            _ => words.page(&self.page(menu, self.menus.cursor(), play, shared)),
        }
        self.legend(play, shared).iter().for_each(|legend| words.buttons(legend, shared.keys));
    }
}
