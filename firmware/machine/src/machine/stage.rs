//! Arranging a machine by hand, as the named scenes do. A cabinet never uses it.

use naqbu_looks::{ArrivalView, Transition};
use naqbu_records::{
    BoardPage, Denial, Entrance, EventId, FloodCredit, HintsGiven, House, HouseId, HousePage,
    Millis, Payment, Policy, Ranks, Reply, Run, RunHeader, RunId, SettingOverride, StoreSummary,
    SyncStatus, SystemStatus, WeekTime,
};
use naqbu_rules::{Class, Command, Game, Replay};
use naqbu_ui::input::{Gesture, PlayerInput};

use super::Machine;
pub use crate::action::{Action, Menu, Picking, Purchase, Transfer};
use crate::controls::Timings;
use crate::effect::{Effect, NewFlood};
use crate::flood::{FloodSession, clock};
use crate::input::Input;
pub use crate::operator::{
    ClockField, Confirmation, GuideStep, HouseTask, Notice, ServiceAction, ServicePage,
    SystemAction, TextField,
};
use crate::play::{Ending, Play};
use crate::screen::Screen;
use crate::session::Session;
use crate::shared::{BookedBy, FloodPurchase, ScreenTransition};
use crate::words::Note;
pub use crate::words::help::Lesson;
pub use crate::words::names::suggest as suggest_name;
use crate::world::World;

/// See [`Machine::stage`]. What concerns a hero does nothing while there is none.
pub struct Stage<'a>(pub &'a mut Machine);

/// Time, and the change from one screen to the next.
impl Stage<'_> {
    /// The machine's time.
    pub fn now(&self) -> Millis {
        self.0.shared.now
    }

    /// Ends any transition, and moves the clock on without living through the time.
    pub fn skip(&mut self, span: Millis) {
        let shared = &mut self.0.shared;
        shared.transition = ScreenTransition::default();
        shared.transition.skip(shared.now);
        shared.now += span;
    }

    /// As [`Machine::tick`], with something done at the start of its first millisecond.
    pub fn tick_after(&mut self, now: Millis, first: impl FnOnce(&mut Stage)) {
        if self.0.advance_towards(now) {
            first(self);
            self.0.tick_parts();
            self.0.tick(now);
        }
    }

    /// Plays the title's opening again.
    pub fn replay_opening(&mut self) {
        self.0.shared.transition = ScreenTransition::default();
        self.0.shared.transition.raise(Transition::Opening, self.0.shared.now);
    }

    /// Plays a transition into the place on screen.
    pub fn arrive(&mut self, transition: fn(ArrivalView) -> Transition) {
        if let Some(world) = self.0.screen.world() {
            self.0.shared.transition.raise(transition(world.arrival_view()), self.0.shared.now);
        }
    }
}

/// Settings, and what a store would have answered.
impl Stage<'_> {
    /// Sets how large the map is.
    pub fn zoom(&mut self, zoom: naqbu_records::Zoom) {
        (self.0.shared.setup.preferences.zoom, self.0.player.preferences.zoom) = (zoom, zoom);
    }

    /// The operator's settings.
    pub fn policy(&mut self) -> &mut Policy {
        &mut self.0.shared.policy
    }

    /// Changes a setting as the service menu would.
    pub fn override_setting(&mut self, setting: SettingOverride) {
        self.0.shared.override_setting(setting);
    }

    /// How long the machine waits for things.
    pub fn timings(&mut self) -> &mut Timings {
        &mut self.0.shared.setup.timings
    }

    /// What the title knows of the store.
    pub fn summary(&mut self) -> &mut StoreSummary {
        &mut self.0.shared.summary
    }

    /// The cabinet's side of a board has been read.
    pub fn board(&mut self, page: BoardPage) {
        self.0.shared.board = Some(page);
    }

    /// The list under Continue has been read.
    pub fn houses(&mut self, page: HousePage) {
        self.0.shared.houses = Some(page);
    }

    /// The server has been heard from.
    pub fn sync_status(&mut self, status: SyncStatus) {
        self.0.take_sync_status(status);
    }

    /// The venue's clock is trusted, and shows this time.
    pub fn set_time(&mut self, time: WeekTime) {
        (self.0.shared.summary.time, self.0.shared.time) = (Some(time), Some(time));
    }

    /// The seal of the house being opened was refused.
    pub fn deny(&mut self, denial: Denial) {
        self.0.player.deny(denial, true, &mut self.0.shared);
    }

    /// Drops what the machine has asked of its store, so that it waits for no reply.
    pub fn forget_requests(&mut self) {
        while self.0.shared.store.take_next().is_some() {}
    }
}

/// The player and their hero.
impl Stage<'_> {
    /// Does what a menu's row would.
    pub fn perform(&mut self, action: Action) {
        self.forget_requests();
        self.0.perform(action);
    }

    /// Opens a menu.
    pub fn open(&mut self, menu: Menu) {
        self.perform(Action::Open(menu));
    }

    /// Does what the stick or a button would.
    pub fn gesture(&mut self, gesture: Gesture) {
        self.forget_requests();
        self.0.route(PlayerInput::Gesture(gesture));
    }

    /// The hero being made is to have a god.
    pub fn worship(&mut self) {
        self.0.player.draft.worships = true;
    }

    /// Starts a demo that never ends.
    pub fn demonstrate(&mut self) {
        if let Screen::Attract(attract) = &mut self.0.screen {
            attract.demonstrate(self.0.shared.now, Millis(u64::MAX), &mut self.0.shared);
        }
    }

    /// Puts this game on screen, for a guest who has had every hint.
    pub fn play(&mut self, game: Game) {
        let house = House::new(HouseId(0), self.0.player.preferences);
        let hints_given = HintsGiven(u32::MAX);
        let header = RunHeader { hints_given, ..RunHeader::new(RunId(0), house.id) };
        let mut play = Play::new(house, Run { header, game }, self.now());
        play.world.moments = Default::default();
        self.0.screen = Screen::Session(Session::new(play));
    }

    /// Starts a game of the Flood, as its card on the title does.
    pub fn start_flood(&mut self, class: Class, event: Option<EventId>) {
        self.0.carry_out(Effect::StartFlood(NewFlood { class, event }));
    }

    /// Puts this game of the Flood on screen, as if it had been started in free play.
    pub fn play_flood(&mut self, game: Game) {
        let Machine { screen, player, shared, .. } = &mut *self.0;
        let (credit, class) = (FloodCredit::first(RunId(0)), game.hero().class);
        let purchase = FloodPurchase { credit, payment: Payment::Free, class, event: None };
        let mut session = FloodSession::start(purchase, BookedBy::Store, None, player, shared);
        *session.world_mut() = World::new(game, shared.now);
        *screen = Screen::Flood(session);
    }

    /// Shows a replay, as a row of a board does.
    pub fn watch(&mut self, replay: Replay) {
        self.0.carry_out(Effect::Watch(replay));
    }

    /// Gives the hero a command.
    pub fn command(&mut self, command: Command) {
        if let Screen::Session(session) = &mut self.0.screen {
            session.command(command, &mut self.0.player, &mut self.0.shared);
        } else if let (Command::Flood(command), Some(world)) = (command, self.0.screen.world_mut())
        {
            clock::apply(command, world, &mut self.0.shared).ok();
        }
    }

    /// Changes the game on screen, and shows the events that follow.
    pub fn change_game(&mut self, change: impl FnOnce(&mut Game)) {
        if let Some(world) = self.0.screen.world_mut() {
            change(&mut world.game);
            world.observe_events(self.0.shared.now);
        }
    }

    /// Opens the explanation of the newest message.
    pub fn explain_latest(&mut self) {
        let latest = self.0.screen.world().and_then(|world| world.log.newest_first().next());
        self.open(Menu::Explain(latest.map_or(Note::Said(""), |entry| entry.note)));
    }

    /// Offers a page of the Descent guide.
    pub fn offer_lesson(&mut self, lesson: Lesson) {
        self.change_play(|play| play.coach.lesson = Some(lesson));
    }

    /// Reminds the player where they were, as on Continue.
    pub fn recap(&mut self) {
        self.change_play(|play| play.coach.recap = true);
    }

    /// Uses up the hero's time.
    pub fn run_out_of_time(&mut self) {
        self.change_play(|play| play.header.account.seconds_left = Some(0));
        if let Screen::Session(session) = &mut self.0.screen {
            session.ask_for_time(&mut self.0.player, &mut self.0.shared);
        }
    }

    /// Shows the tombstone or the victory of a run that has ended, with these places.
    pub fn show_ending(&mut self, ranks: Ranks) {
        let ending = Ending::Stored { shown_at: Millis(0), ranks: Some(ranks) };
        self.change_play(|play| play.ending = Some(ending));
        self.0.tick_screen();
    }

    /// Returns to the title. The house of a run that has ended stays open.
    pub fn leave(&mut self) {
        let Machine { screen, player, shared, .. } = &*self.0;
        let result = screen.session().and_then(|session| session.result(player, shared.policy));
        self.0.leave_for_title();
        self.0.player.open_house = result.map(|result| result.house);
    }

    fn change_play(&mut self, change: impl FnOnce(&mut Play)) {
        self.0.screen.session_mut().map(Session::stage).map(change);
    }
}

/// The operator.
impl Stage<'_> {
    /// Opens the service menu, as the Test switch does.
    pub fn open_service(&mut self) {
        self.0.carry_out(Effect::OpenService(Entrance::TestSwitch));
    }

    /// Does what one of its rows would.
    pub fn operate(&mut self, action: ServiceAction) {
        let effect = self.0.operator.perform(action, &mut self.0.shared);
        self.0.apply(effect);
    }

    /// Makes it a cabinet at its first boot.
    pub fn make_new(&mut self) {
        (self.0.shared.setup.offers_guide, self.0.shared.summary.is_new) = (true, true);
    }

    /// Answers what was last asked of the computer.
    pub fn answer_system(&mut self, status: SystemStatus) {
        self.forget_requests();
        self.0.operator.system_query(&self.0.shared);
        self.0.operator.take_system_status(Some(status));
    }

    /// Lets the switch test and the wizard hear an input that steers nothing.
    pub fn sense(&mut self, input: Input) {
        self.0.operator.note_input(input, &mut self.0.shared);
    }

    /// Takes the wizard to its first switch.
    pub fn begin_wiring(&mut self) {
        self.0.operator.ask_first_switch(self.0.shared.now);
    }

    /// Answers what the page on screen has asked to read.
    pub fn answer_reading(&mut self, reply: Reply) {
        self.0.operator.take_reading(reply, &mut self.0.shared);
    }

    /// Answers the task that is under way.
    pub fn answer_task(&mut self, reply: Reply) {
        let effect = self.0.operator.take_outcome(reply, &mut self.0.shared);
        self.0.apply(effect);
    }
}
