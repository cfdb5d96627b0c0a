//! Whoever is at the stick, from the title to their leaving: their settings, the menus that they
//! have open, and the hero that they are making. Attract mode and a session both borrow it.

mod drawing;
mod flood;
mod heroes;
mod houses;
pub(crate) mod press_cue;
mod sealing;

use naqbu_looks::Transition;
use naqbu_records::{House, Preferences, Switch};
use naqbu_ui::input::{PlayerInput, Turning};
use naqbu_ui::page::Cursor;
use naqbu_ui::stack::MenuStack;

pub(crate) use self::heroes::{may_begin, may_spend};
use self::sealing::Sealing;
use crate::action::{Action, Menu, Page, Setting};
use crate::draft::{Draft, NameAction};
use crate::effect::Effect;
use crate::menus::{AnyBoard, Context, Settings};
use crate::play::Play;
use crate::shared::{PendingRequest, Shared};
use crate::words::messages;

pub(crate) struct Player {
    /// They go into the house with each save.
    pub preferences: Preferences,
    pub menus: MenuStack<Menu>,
    pub draft: Draft,
    /// A house that has been opened and has no hero yet.
    pub open_house: Option<House>,
    sealing: Option<Sealing>,
}

impl Player {
    pub(crate) fn new(preferences: Preferences) -> Self {
        let (menus, draft) = Default::default();
        Self { preferences, menus, draft, open_house: None, sealing: None }
    }

    /// The next person finds nothing of this one's.
    pub(crate) fn forget(&mut self, shared: &Shared) {
        self.menus.clear();
        (self.preferences, self.open_house, self.sealing) = (shared.setup.preferences, None, None);
    }

    /// What an input means to `menu`, which is the top one.
    pub(crate) fn meaning(
        &mut self,
        menu: Menu,
        input: PlayerInput,
        play: Option<&Play>,
        shared: &mut Shared,
    ) -> Option<Action> {
        match menu {
            Menu::Name => Some(match self.steer_name(input, shared)? {
                NameAction::Accept => Action::AcceptName,
                NameAction::Back => Action::Back,
                NameAction::ChooseClass => Action::Open(Menu::Calling),
                NameAction::TurnGod(turning) => Action::Change(Setting::God, turning),
            }),
            Menu::Seal => self.steer_seal(input, shared),
            _ if self.menus.absorbs(input, shared.now) => None,
            _ => {
                let page = self.page(menu, self.menus.cursor(), play, shared);
                self.menus.steer(&page, input)
            }
        }
    }

    /// Carries out an action that needs no hero. A session takes the others first.
    pub(crate) fn perform(
        &mut self,
        action: Action,
        play: Option<&Play>,
        shared: &mut Shared,
    ) -> Option<Effect> {
        let now = shared.now;
        match action {
            Action::Open(menu) => self.open(menu, play, shared),
            Action::Swap(menu) => self.rearrange(|menus| menus.swap(menu, now), play, shared),
            Action::Back => self.back(play, shared),
            Action::Resume => self.close_menus(play, shared),
            Action::Tab(tab) => {
                if let Some(Menu::Houses { .. }) = self.menus.top() {
                    self.menus.swap(Menu::Houses { skip: 0 }, now);
                }
                self.menus.turn_to(tab, now);
                if !self.menus.top().is_some_and(Menu::has_cards) {
                    shared.transition.raise(Transition::TabletPage, now);
                }
                self.fetch_page(shared);
            }
            Action::Change(setting, turning) => self.change(setting, turning, shared),
            Action::NewGame => return self.start_as_guest(play, shared),
            Action::ChooseClass(event) => self.choose_class(event, shared),
            Action::StartFlood(class, event) => return self.start_flood(class, event, shared),
            Action::ShowBoard(board) => {
                self.open(Menu::KING_LIST, play, shared);
                let tab = AnyBoard::Flood(board).tab(shared.games(), &shared.summary.flood);
                self.menus.turn_to(tab, now);
            }
            Action::Watch(game) => shared.store.ask(PendingRequest::Replay(game)),
            Action::MakeHero => self.make_hero(play, shared),
            Action::Heir => return self.start_heir_of_open_house(shared),
            Action::AcceptName => shared.store.ask(PendingRequest::CheckName(self.draft.name()?)),
            Action::Continue(house) => self.try_house(house, play, shared),
            Action::Leave => return Some(Effect::ToTitle),
            Action::ExportHouse => {
                let house = play.map(|play| &play.house).or(self.open_house.as_ref());
                return Some(Effect::ExportHouse(house.map(|house| house.id)));
            }
            Action::LoadHouse => return Some(Effect::LoadHouse),
            _ => {}
        }
        None
    }

    pub(crate) fn open(&mut self, menu: Menu, play: Option<&Play>, shared: &mut Shared) {
        let now = shared.now;
        self.rearrange(|menus| menus.push(menu, now), play, shared);
    }

    pub(crate) fn back(&mut self, play: Option<&Play>, shared: &mut Shared) {
        self.rearrange(MenuStack::pop, play, shared);
    }

    pub(crate) fn close_menus(&mut self, play: Option<&Play>, shared: &mut Shared) {
        if self.menus.top().is_some() {
            self.rearrange(MenuStack::clear, play, shared);
        }
    }

    pub(crate) fn has_open(&self, menu: Menu) -> bool {
        self.menus.all().iter().any(|open| open.menu == menu)
    }

    pub(crate) fn settings(&self, shared: &Shared) -> Settings {
        Settings {
            preferences: self.preferences,
            policy: shared.policy,
            shell: shared.setup.shell,
            has_voice: shared.has_voice,
        }
    }

    pub(crate) fn change(&mut self, setting: Setting, turning: Turning, shared: &mut Shared) {
        let turned = setting.turn(turning, shared.policy, &mut self.preferences, &mut self.draft);
        turned.into_iter().for_each(|setting| shared.override_setting(setting));
    }

    /// Whether a menu fills the screen.
    pub(crate) fn is_covered(&self, play: Option<&Play>, shared: &Shared) -> bool {
        self.menus.all().iter().any(|open| self.is_tablet(open.menu, play, shared))
    }

    fn steer_name(&mut self, input: PlayerInput, shared: &mut Shared) -> Option<NameAction> {
        self.draft.note_pace(shared.controls.presses.has_repeated(Switch::A, shared.now));
        self.draft.steer(input, || shared.seeds.name())
    }

    fn is_tablet(&self, menu: Menu, play: Option<&Play>, shared: &Shared) -> bool {
        self.page(menu, Cursor::default(), play, shared).is_tablet()
    }

    fn page(&self, menu: Menu, cursor: Cursor, play: Option<&Play>, shared: &Shared) -> Page {
        let context = Context {
            play,
            games: shared.games(),
            can_watch: play.is_none() && self.has_open(menu),
            summary: &shared.summary,
            board: shared.board.as_ref(),
            online: &shared.online,
            houses: shared.houses.as_ref(),
            open_house: self.open_house.as_ref(),
            settings: self.settings(shared),
            credits: shared.credit_status(),
            draft: &self.draft,
            keys: shared.keys,
            layout: shared.layout(),
        };
        let mut page = Page::build(cursor, context.layout.grid, |page| menu.fill(page, &context));
        if self.menus.shows_outcome(menu) {
            page.outcome =
                play.and_then(|play| messages::word(play.world.log.newest_first().next()?));
        }
        page
    }

    /// Changes which menus are open, with the wipe that suits.
    fn rearrange(
        &mut self,
        change: impl FnOnce(&mut MenuStack<Menu>),
        play: Option<&Play>,
        shared: &mut Shared,
    ) {
        let (was_covered, old_top) = (self.is_covered(play, shared), self.menus.top());
        change(&mut self.menus);
        let tops = [old_top, self.menus.top()];
        if let [Some(Menu::Amount(..)), Some(Menu::Amount(..))] = tops {
            return;
        }
        let is_tablet = |top: Option<Menu>| top.is_some_and(|it| self.is_tablet(it, play, shared));
        let wipe = match (was_covered, self.is_covered(play, shared)) {
            (false, true) => Some(Transition::TabletOpen),
            (true, false) => Some(Transition::TabletClose),
            _ => tops.into_iter().all(is_tablet).then_some(Transition::TabletPage),
        };
        if let Some(wipe) = wipe {
            shared.transition.raise(wipe, shared.now);
        }
        shared.change_screen();
        self.fetch_page(shared);
    }

    fn fetch_page(&self, shared: &mut Shared) {
        let Some(menu) = self.menus.top() else { return };
        let cursor = self.menus.cursor();
        let board = menu.board(cursor).map(PendingRequest::Board);
        if let Some(request) = board.or(menu.houses(cursor).map(PendingRequest::Houses)) {
            shared.store.ask(request);
        }
    }
}
