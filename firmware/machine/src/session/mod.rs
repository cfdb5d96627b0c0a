//! One hero in play, from the first step or a Continue until they are parked or their end is left.

mod drawing;
mod ending;
mod parking;
mod requests;
mod start;
mod time_limit;
mod view;

use naqbu_records::{Millis, ScoredRun, Seal, Switch, Zoom};
use naqbu_rules::{Carried, Command, Event, Tab};
use naqbu_ui::input::{KeyLayout, PlayerInput};

pub(crate) use self::time_limit::WARNINGS;
pub(crate) use self::view::Anchor;
use crate::action::{Action, Menu};
use crate::effect::Effect;
use crate::play::Play;
use crate::player::Player;
use crate::shared::{ParkReason, PendingRequest, Shared};
use crate::words::Note;
use crate::world::World;

pub(crate) struct Session {
    play: Play,
    on_disk: OnDisk,
    /// The seal that the player has just made, until the store has it.
    new_seal: Option<Seal>,
    /// A living winner's score, as last sent to the store.
    recorded: Option<ScoredRun>,
    /// Time played that has yet to make a whole second.
    unmetered: Millis,
    coins_for_time: Option<time_limit::CoinsForTime>,
}

/// How much of a run the store is known to hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum OnDisk {
    Nothing,
    Hero,
    /// A winner's hero too.
    Score,
}

impl Session {
    pub(crate) fn new(play: Play) -> Self {
        Self {
            play,
            on_disk: OnDisk::Nothing,
            new_seal: None,
            recorded: None,
            unmetered: Millis(0),
            coins_for_time: None,
        }
    }

    pub(crate) fn play(&self) -> &Play {
        &self.play
    }

    /// For setting up a named scene.
    pub(crate) fn stage(&mut self) -> &mut Play {
        &mut self.play
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        &mut self.play.world
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.play.ending.is_some()
    }

    /// Stops whatever the hero is doing automatically, and says whether there was anything.
    pub(crate) fn interrupt(&mut self) -> bool {
        self.play.interrupt()
    }

    /// One millisecond.
    pub(crate) fn tick(&mut self, player: &mut Player, shared: &mut Shared) -> Option<Effect> {
        if let Some(ending) = self.play.ending {
            return self.tick_ending(ending, player, shared);
        }
        if self.play.saving.due().is_some_and(|due| shared.now >= due) {
            shared.store.ask(PendingRequest::Save);
        }
        let is_free = player.menus.top().is_none()
            && !shared.transition.is_arriving(shared.now)
            && !shared.store.is_blocking_input();
        let action = is_free.then(|| self.play.tick(shared.now, &shared.setup.timings)).flatten();
        let effect = action.and_then(|action| self.perform(action, player, shared));
        self.tick_idle(player, shared);
        effect
    }

    /// What an input means with no menu open.
    pub(crate) fn meaning(&mut self, input: PlayerInput, shared: &mut Shared) -> Option<Action> {
        // One B too many, on the way out of a menu, must not cost a potion.
        if input == PlayerInput::B
            && !shared.controls.presses.has_repeated(Switch::B, shared.now)
            && let Some(potion) = self.potion_on_offer(shared)
        {
            shared.controls.presses.forget(Switch::B);
            return Some(self.play.drink(potion));
        }
        let (mode, action) = (self.play.mode_kind(), self.play.meaning(input, shared.setup.gate));
        if self.play.take_latch() {
            shared.controls.latch_stick();
        }
        if self.play.mode_kind() != mode {
            shared.change_screen();
        }
        action
    }

    /// What a tap on the play screen means.
    pub(crate) fn tap(
        &mut self,
        meaning: impl FnOnce(&mut Play) -> Option<Action>,
    ) -> Option<Action> {
        if self.has_ended() {
            return None;
        }
        self.play.coach.recap = false;
        self.play.take_over();
        meaning(&mut self.play)
    }

    pub(crate) fn perform(
        &mut self,
        action: Action,
        player: &mut Player,
        shared: &mut Shared,
    ) -> Option<Effect> {
        let now = shared.now;
        let mut on_map = |change: &dyn Fn(&mut Play)| self.on_the_map(change, player, shared);
        match action {
            Action::Aim(missile) => on_map(&|play| play.aim(missile)),
            Action::Prefer(missile) => on_map(&|play| play.prefer(missile)),
            Action::Run(direction) => on_map(&|play| play.run(direction)),
            Action::Travel(goal) => on_map(&|play| play.travel(goal)),
            Action::Explore => on_map(&Play::explore),
            Action::Rest => on_map(&Play::rest),
            Action::Look => on_map(&Play::look),
            Action::Say(words) => on_map(&|play| play.world.remark(Note::Said(words))),
            Action::Save => on_map(&|play| play.saving.ask(now)),
            Action::Do(command) => {
                player.close_menus(Some(&self.play), shared);
                self.command(command, player, shared);
            }
            Action::Trade(command) => {
                self.command(command, player, shared);
                player.menus.show_outcome();
            }
            Action::Agree(command) => {
                player.back(Some(&self.play), shared);
                return self.perform(Action::Trade(command), player, shared);
            }
            Action::ShowGear => {
                player.open(Menu::Pack, Some(&self.play), shared);
                player.menus.turn_to(Tab::Gear as usize, now);
            }
            Action::Change(setting, turning) => {
                player.change(setting, turning, shared);
                self.play.note_change(now);
                if player.menus.top().is_none() {
                    let value = setting.value(player.settings(shared), &player.draft);
                    self.play.world.remark(Note::Setting(setting.name(), value));
                }
            }
            Action::Zoom(zooming) => self.zoom(zooming, None, player, shared),
            Action::ResetView => self.change_view(Zoom::Whole, player, now),
            Action::SwitchView => self.change_view(player.preferences.zoom.other(), player, now),
            Action::Park => self.park(player, shared),
            Action::ParkUnsealed => shared.store.ask(PendingRequest::Park(ParkReason::Chosen)),
            Action::DeclineTime => shared.store.ask(PendingRequest::Park(ParkReason::TimeUp)),
            Action::AskName(naming) => self.ask_name(naming, player, shared),
            Action::AskSeal => self.ask_seal(player, shared),
            Action::SealHouse(seal) => self.seal_house(seal, player, shared),
            Action::BuyTime => self.buy_time(player, shared),
            Action::GoOn => self.go_on(player, shared),
            Action::Heir => return self.start_heir(player, shared),
            _ => return player.perform(action, Some(&self.play), shared),
        }
        None
    }

    /// Gives the hero a command, and follows it wherever it leads.
    pub(crate) fn command(&mut self, command: Command, player: &mut Player, shared: &mut Shared) {
        let play = &mut self.play;
        let is_done = play.command(command, shared.now, player.preferences);
        if play.take_latch() {
            shared.controls.latch_stick();
        }
        if !is_done {
            return;
        }
        let door = play.world.game.events().iter().find_map(|event| match event {
            Event::Entered(building) => Some(Menu::Door(*building)),
            _ => None,
        });
        if play.ending.is_some() {
            player.menus.clear();
            shared.store.ask(PendingRequest::End);
        } else if let Some(arrival) = play.world.arrival() {
            shared.transition.arrive(arrival, &mut play.world.looks, shared.now);
        } else if let Some(door) = door {
            player.open(door, Some(play), shared);
            if let Some(row) = crate::menus::upgrade_row(&play.world.game) {
                player.menus.suggest(row, shared.now);
            }
        }
    }

    /// The roguelike keys have `q` for it.
    fn potion_on_offer(&self, shared: &Shared) -> Option<Carried> {
        self.play.potion_on_offer().filter(|_| shared.keys != KeyLayout::Roguelike)
    }

    fn on_the_map(&mut self, change: &dyn Fn(&mut Play), player: &mut Player, shared: &mut Shared) {
        player.close_menus(Some(&self.play), shared);
        let mode = self.play.mode_kind();
        change(&mut self.play);
        if self.play.mode_kind() != mode {
            shared.change_screen();
        }
    }
}
