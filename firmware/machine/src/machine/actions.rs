//! Carries out an [`Action`].

use naqbu_looks::Transition;
use naqbu_rules::{Command, Event};

use super::clerk::Errand;
use super::{Machine, Parting, Screen};
use crate::action::Action;
use crate::menus::{Context, Menu};
use crate::play::Play;
use crate::ui::page::{Cursor, Page, Shape};
use crate::words::messages;
use crate::world::Note;

impl Machine {
    pub(super) fn perform(&mut self, action: Action) {
        match action {
            Action::Open(menu) => self.open(menu),
            Action::Swap(menu) => self.rearrange(|machine| machine.menus.swap(menu, machine.now)),
            Action::Back => self.rearrange(|machine| machine.menus.pop()),
            Action::Resume => self.close_menus(),
            Action::Tab(tab) => {
                if let Some(Menu::Houses { .. }) = self.menus.top() {
                    self.menus.swap(Menu::Houses { skip: 0 }, self.now);
                }
                self.menus.turn_to(tab, self.now);
                self.curtain.raise(Transition::TabletPage, self.now);
                self.fetch_page();
            }
            Action::Change(choice, turning) => self.change(choice, turning),
            Action::Do(command) => {
                self.close_menus();
                self.command(command);
            }
            Action::Trade(command) => {
                self.command(command);
                self.menus.show_outcome();
            }
            Action::Agree(command) => {
                self.perform(Action::Back);
                self.perform(Action::Trade(command));
            }
            Action::Aim(missile) => self.on_the_map(|play| play.aim(missile)),
            Action::Prefer(missile) => self.on_the_map(|play| play.prefer(missile)),
            Action::Run(direction) => self.on_the_map(|play| play.run(direction)),
            Action::Travel(goal) => self.on_the_map(|play| play.travel(goal)),
            Action::Explore => self.on_the_map(Play::explore),
            Action::Rest => self.on_the_map(Play::rest),
            Action::Look => self.on_the_map(Play::look),
            Action::ShowGear => {
                self.open(Menu::Pack);
                self.menus.turn_to(naqbu_rules::Tab::Gear as usize, self.now);
            }
            Action::Zoom(zooming) => self.zoom(zooming, None),
            Action::ResetView => self.reset_view(),
            Action::Say(words) => self.on_the_map(|play| play.world.remark(Note::Said(words))),
            Action::Save => {
                let now = self.now;
                self.on_the_map(|play| play.ask_to_save(now));
            }
            Action::Park => self.park(),
            Action::ParkUnsealed => self.park_for(Parting::Chosen),
            Action::DeclineTime => self.park_for(Parting::TimeUp),
            Action::AskSeal => self.ask_seal(),
            Action::BuyTime => self.buy_time(),
            Action::NewGame => self.start_as_guest(),
            Action::MakeHero => self.make_hero(),
            Action::AskName(naming) => self.ask_name(naming),
            Action::AcceptName => self.accept_name(),
            Action::Continue(house) => self.knock(house),
            Action::GoOn => self.go_on(),
            Action::Heir => self.start_as_heir(),
            Action::Leave => self.leave_for_title(),
            Action::Service(deed) => self.do_deed(deed),
        }
    }

    pub(super) fn open(&mut self, menu: Menu) {
        self.rearrange(|machine| machine.menus.push(menu, machine.now));
    }

    pub(super) fn close_menus(&mut self) {
        if self.menus.top().is_some() {
            self.rearrange(|machine| machine.menus.clear());
        }
    }

    pub(super) fn context(&self) -> Context<'_> {
        Context {
            play: self.screen.play(),
            summary: &self.summary,
            board: self.board.as_ref(),
            online: &self.online,
            houses: self.houses.as_ref(),
            open_house: self.open_house.as_ref(),
            settings: self.settings(),
            credits: self.credits(),
            is_offering_time: self.is_offering_time(),
            draft: &self.draft,
            keys: self.keys,
            service: &self.service,
            controls: &self.controls,
            configured: self.setup.policy,
            now: self.now,
            plan: self.plan(),
        }
    }

    pub(super) fn page(&self, menu: Menu, cursor: Cursor) -> Page {
        let mut page = menu.page(cursor, &self.context());
        page.scroll = crate::ui::layout::overflow(&page, self.plan().grid);
        if self.menus.shows_outcome(menu) {
            page.outcome = self
                .screen
                .world()
                .and_then(|world| messages::word(world.log.newest_first().next()?));
        }
        page
    }

    /// Gives the hero a command, and follows it wherever it leads.
    pub(super) fn command(&mut self, command: Command) {
        let Screen::Play(play) = &mut self.screen else { return };
        let done = play.command(command, self.now, self.preferences);
        if play.take_latch() {
            self.controls.latch_stick();
        }
        if !done {
            return;
        }
        let (ended, arrival) = (play.ending.is_some(), play.world.arrival());
        let door = play.world.game.events().iter().find_map(|event| match event {
            Event::Entered(building) => Some(Menu::Door(*building)),
            _ => None,
        });
        if ended {
            self.menus.clear();
            self.clerk.ask(Errand::End);
        } else if let Some(transition) = arrival {
            self.curtain.arrive(transition, &mut play.world.looks, self.now);
        } else if let Some(door) = door {
            self.open(door);
        }
    }

    fn on_the_map(&mut self, deed: impl FnOnce(&mut Play)) {
        self.close_menus();
        let Screen::Play(play) = &mut self.screen else { return };
        let mode = play.mode_kind();
        deed(play);
        if play.mode_kind() != mode {
            self.change_screen();
        }
    }

    /// Changes which menus are open, with the wipe that suits.
    fn rearrange(&mut self, change: impl FnOnce(&mut Self)) {
        let covered = self.is_covered();
        let top = self.menus.top();
        change(self);
        if matches!((top, self.menus.top()), (Some(Menu::Amount(..)), Some(Menu::Amount(..)))) {
            return;
        }
        let is_tablet = |menu| self.is_tablet(menu);
        let wipe = match (covered, self.is_covered()) {
            (false, true) => Some(Transition::TabletOpen),
            (true, false) => Some(Transition::TabletClose),
            _ => (top.is_some_and(is_tablet) && self.menus.top().is_some_and(is_tablet))
                .then_some(Transition::TabletPage),
        };
        if let Some(wipe) = wipe {
            self.curtain.raise(wipe, self.now);
        }
        self.change_screen();
        self.fetch_page();
    }

    fn is_covered(&self) -> bool {
        self.menus.all().iter().any(|open| self.is_tablet(open.menu))
    }

    pub(super) fn is_tablet(&self, menu: Menu) -> bool {
        matches!(self.page(menu, Cursor::default()).shape, Shape::Tablet | Shape::Roll)
    }

    fn fetch_page(&mut self) {
        if let Some(query) = self.menus.top().and_then(|menu| menu.board(self.menus.cursor())) {
            self.clerk.ask(Errand::Board(query));
        }
        if let Some(query) = self.menus.top().and_then(|menu| menu.houses(self.menus.cursor())) {
            self.clerk.ask(Errand::Houses(query));
        }
    }
}
