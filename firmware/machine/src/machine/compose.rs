//! Turns the machine's state into a scene.

use naqbu_looks::Budget;
use naqbu_records::Millis;
use naqbu_render::Scene;

use super::attract::{Billing, board_at};
use super::{Machine, Screen};
use crate::controls::Button;
use crate::hud::{self, Moment, credits};
use crate::menus::Menu;
use crate::play::Ending;
use crate::screens::ending::{self, Standing};
use crate::screens::{name, play_on, title};
use crate::ui::layout::{self, Viewing};
use crate::ui::legend::Legend;
use crate::ui::page::Cursor;
use crate::ui::target::Target;
use crate::ui::text::Line;

impl Machine {
    /// Replaces the last frame in `scene` with this one. It never changes the run, so a host may
    /// compose as seldom as it likes.
    pub fn compose(&mut self, scene: &mut Scene, budget: Budget) {
        let plan = self.plan();
        let setting = self.screen.world_mut().map(|world| {
            world.fit(plan.viewport());
            world.setting()
        });
        let line_up = scene.size() == plan.grid && self.window_size().is_none();
        self.curtain.leave(scene, setting, line_up, self.preferences.reduced_motion);
        scene.reset(plan.grid, plan.wings);
        scene.framing = self.framing();
        match self.service.leaf() {
            Some(leaf) => self.draw_service(leaf, scene),
            None => self.draw_game(scene, budget),
        }
        if let (Some(window), Some(legend)) = (self.crop_to_window(scene), self.legend())
            && let Screen::Play(play) = &self.screen
        {
            hud::zoomed::draw(play, scene, window, &legend, self.moment(budget));
            self.draw_money_and_time(scene, true);
        }
        self.draw_mouse_pointer(scene);
    }

    fn draw_game(&mut self, scene: &mut Scene, budget: Budget) {
        let open = self.menus.all();
        let tablet = open.iter().rposition(|open| self.is_tablet(open.menu));
        let popup = open.len().checked_sub(1).filter(|&top| Some(top) != tablet);
        let legend = self.legend();
        let legend_drawn = tablet.is_none() && self.draw_screen(scene, legend.as_ref(), budget);
        for index in [tablet, popup].into_iter().flatten() {
            let open = self.menus.all()[index];
            self.draw_menu(open.menu, open.cursor, self.now - open.since, scene);
        }
        match legend {
            Some(legend) if !legend_drawn => legend.draw_at_foot(scene, self.keys),
            // A popup has covered the button row's regions, which are now its own.
            Some(legend) if popup.is_some() => legend.mark(scene, self.plan().buttons(), self.keys),
            _ => {}
        }
        self.draw_money_and_time(scene, tablet.is_some());
        self.call_operator(scene);
        self.curtain.draw(scene, self.now);
    }

    /// These lie over everything but a transition. `covered` says that the screen's own button row is
    /// out of sight.
    fn draw_money_and_time(&self, scene: &mut Scene, covered: bool) {
        match self.screen {
            Screen::Title { .. } if !covered => {
                self.credits().draw(scene, title::credits_row(scene.size()))
            }
            Screen::Boards { .. } => self.credits().draw_beside_buttons(scene),
            Screen::Show(_) => {}
            _ if self.is_announcing_credits() => self.credits().announce(scene),
            _ => {}
        }
        if let Some(seconds) = self.seconds_left().filter(|_| self.time_to_pay().is_none()) {
            let row =
                if covered { scene.size().rows() - 1 } else { self.plan().buttons().bottom() - 1 };
            credits::draw_time_left(seconds, scene, row);
            if self.is_offering_time() && !covered {
                self.credits().offer_time(scene, self.plan().viewport().bottom() - 1);
            }
        }
        if let Some(left) = self.countdown() {
            credits::draw_countdown(left, scene);
        }
    }

    pub(super) fn legend(&self) -> Option<Legend> {
        match (self.menus.top(), &self.screen) {
            (Some(Menu::Name), _) => Some(name::legend(&self.draft, self.keys)),
            (Some(Menu::Seal), _) => self.sealing.as_ref().map(|sealing| sealing.entry.legend()),
            (Some(menu), _) => Some(self.page(menu, self.menus.cursor()).legend()),
            (None, Screen::Play(play)) => {
                Some(hud::legend(play, self.controls.is_chording(), self.keys))
            }
            (None, Screen::Boards { .. }) => {
                Some(Legend::default().with(Button::Start, "Enter", "Play"))
            }
            (None, _) if self.keys != crate::KeyLayout::Cabinet => Some(Legend::default()),
            (None, _) => None,
        }
    }

    fn moment(&self, budget: Budget) -> Moment {
        Moment {
            now: self.now,
            settings: self.preferences,
            budget,
            keys: self.keys,
            credits: self.credits(),
            plan: self.plan(),
            is_hushed: self.menus.top().is_some() || self.curtain.is_arriving(self.now),
            is_zoomed: self.window_size().is_some(),
        }
    }

    /// Draws what lies under the menus, and says whether it has a button row of its own.
    fn draw_screen(&mut self, scene: &mut Scene, legend: Option<&Legend>, budget: Budget) -> bool {
        let moment = self.moment(budget);
        let moving = !moment.settings.reduced_motion;
        match &mut self.screen {
            Screen::Title { .. } => {
                let press = Line::of(format_args!("PRESS {}", Button::Start.name(self.keys)));
                let invite =
                    self.menus.top().is_none().then(|| moment.credits.demand().unwrap_or(&press));
                scene.regions.add(scene.size().area(), Target::Button(Button::Start).into());
                title::draw(scene, moving.then(|| self.curtain.title_age(self.now)), invite);
            }
            Screen::Boards { since, .. } => {
                let (tab, age) = board_at(self.now - *since).unwrap_or_default();
                self.draw_menu(
                    Menu::KingList { self_made_only: false },
                    Cursor { tab, row: 0 },
                    age,
                    scene,
                );
            }
            Screen::Show(show) => {
                let billing = if show.billing == Billing::Watch { "WATCHING" } else { "DEMO" };
                hud::draw_show(&mut show.world, scene, billing, moment);
                return true;
            }
            Screen::Play(play) => match (play.ending, legend) {
                (Some(Ending::Shown { ranks }), _) => {
                    ending::draw(
                        &play.world.game,
                        Standing {
                            ranked: play.header.is_ranked(),
                            ranks,
                            abroad: self.online.abroad(play.header.id),
                        },
                        scene,
                        if moving { self.now } else { Millis(0) },
                    );
                }
                (_, Some(legend)) => {
                    hud::draw_play(play, scene, legend, moment);
                    return true;
                }
                (_, None) => {}
            },
        }
        false
    }

    pub(super) fn draw_menu(&self, menu: Menu, cursor: Cursor, age: Millis, scene: &mut Scene) {
        match menu {
            Menu::Name => name::draw(&self.draft, scene),
            Menu::PlayOn { until } => {
                play_on::draw(scene, until - self.now, self.credits(), self.keys)
            }
            Menu::Map => self
                .screen
                .world()
                .into_iter()
                .for_each(|world| crate::site::draw_page(&world.game, world.goal(), scene)),
            Menu::Seal => self.sealing.iter().for_each(|sealing| sealing.draw(scene, self.now)),
            _ => {
                let viewing = Viewing {
                    age,
                    style: hud::style_of(self.preferences),
                    keys: self.keys,
                    pointer: self.monitor.pointer,
                };
                layout::draw(&self.page(menu, cursor), scene, viewing);
            }
        }
    }
}
