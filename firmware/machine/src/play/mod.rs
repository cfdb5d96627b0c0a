//! A player's run: the hero on the map, and what the stick is doing with them.

mod activity;
mod coach;
mod keys;
mod onward;
mod pointing;
mod saving;
mod stopping;
mod tapping;
mod walking;
mod wheel;

use core::mem::{Discriminant, discriminant, take};

use naqbu_records::{
    House, Millis, Policy, Preferences, Ranking, Ranks, Run, RunHeader, ScoredRun,
};
use naqbu_rules::{Command, Event, Fate, FireChoice, GearSlot, Incantation, Pos, Refusal, Terrain};
use naqbu_ui::input::{Key, PlayerInput};

use self::activity::Activity;
pub(crate) use self::coach::Coach;
use self::onward::Onward;
pub(crate) use self::saving::Saving;
use self::stopping::{MOST_ROOTED, Rooted};
pub(crate) use self::walking::ActButton;
pub(crate) use self::wheel::{Spoke, spoke};
use crate::action::Action;
use crate::controls::{Handling, Stance, Timings};
use crate::input::Gate;
use crate::words::Note;
use crate::world::World;

/// The last blow stays on screen this long, however quick the store is.
const ENDING_DELAY: Millis = Millis(1100);
/// A paid life that ends in fewer seconds than these earns a free heir.
const SHORT_LIFE: u32 = 180;
/// With no more seconds than these left, more time is on offer.
pub(crate) const LAST_MINUTE: u32 = 60;

pub(crate) struct Play {
    pub world: World,
    pub house: House,
    pub header: RunHeader,
    pub mode: Mode,
    pub coach: Coach,
    pub ending: Option<Ending>,
    /// A free hour has lifted the time limit.
    pub is_untimed: bool,
    pub saving: Saving,
    activity: Option<Activity>,
    hold: Hold,
    onward: Onward,
    /// The stick must centre before it counts again; the machine tells the controls.
    latch: bool,
    last_command_at: Millis,
    /// The square of the last arrival, until the hero leaves it.
    arrived_on: Option<Pos>,
    /// Stairs that automatic movement has left the hero on, unasked. Nothing offers to take them.
    left_on: Option<Pos>,
    /// A bolt that the player has chosen for Fire.
    favourite: Option<Incantation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Walking,
    Wheel(naqbu_rules::Direction),
    Look(Pos),
    Aim(FireChoice, Pos),
}

/// What a held stick or key is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Hold {
    /// Nothing, until it is let go.
    Spent,
    Stepped,
    /// It has stepped more than once, so it is owed a reason if it stops.
    Walking,
    Attacking,
}

/// The end of a run is stored before it is shown. `ranks` is `None` if storing failed.
#[derive(Clone, Copy)]
pub(crate) enum Ending {
    Storing { shown_at: Millis },
    Stored { shown_at: Millis, ranks: Option<Ranks> },
    Shown { ranks: Option<Ranks> },
}

impl Play {
    pub(crate) fn pointer(&self) -> naqbu_looks::Pointer {
        match self.mode {
            Mode::Look(cursor) => naqbu_looks::Pointer::Look(cursor),
            Mode::Aim(_, target) => naqbu_looks::Pointer::Aim { target },
            Mode::Walking | Mode::Wheel(_) => naqbu_looks::Pointer::None,
        }
    }

    pub(crate) fn new(house: House, run: Run, now: Millis) -> Self {
        // A hero is saved on arrival, and so is often continued on the stairs that lead back.
        let arrived_on = run.game.stairs_up().filter(|&stairs| stairs == run.game.pos());
        Self {
            world: World::new(run.game, now),
            house,
            header: run.header,
            mode: Mode::Walking,
            coach: Coach::default(),
            ending: None,
            is_untimed: false,
            saving: Saving::UpToDate,
            activity: None,
            hold: Hold::Spent,
            onward: Onward::default(),
            latch: false,
            last_command_at: now,
            arrived_on,
            left_on: None,
            favourite: None,
        }
    }

    /// Begins a new run, which is saved at once.
    pub(crate) fn greet(&mut self, now: Millis, settings: Preferences) {
        self.saving.bring_forward(now);
        self.arrived_on = Some(self.world.game.pos());
        self.advise(now, settings);
    }

    pub(crate) fn name(&self) -> &'static str {
        match (self.ending, self.mode) {
            (Some(Ending::Shown { .. }), _) if self.world.game.fate() == Fate::Won => "victory",
            (Some(Ending::Shown { .. }), _) => "tombstone",
            (_, Mode::Walking) => "play",
            (_, Mode::Wheel(_)) => "wheel",
            (_, Mode::Look(_)) => "look",
            (_, Mode::Aim(..)) => "aim",
        }
    }

    pub(crate) fn scored(&self) -> ScoredRun {
        self.header.scored(&self.world.game)
    }

    /// The house as the ended run leaves it.
    pub(crate) fn house_after_run(&self, policy: Policy) -> House {
        let (game, account) = (&self.world.game, self.header.account);
        let (won, is_dead) = (game.score().won, matches!(game.fate(), Fate::Dead(_)));
        let estate = match self.header.ranking {
            Ranking::Practice => self.house.estate.clone(),
            Ranking::Ranked | Ranking::Restored => Some(game.bequeath(policy.inheritance())),
        };
        House {
            estate,
            deaths: self.house.deaths.saturating_add(u32::from(is_dead)),
            free_heir: account.paid && !won && account.seconds_played < SHORT_LIFE,
            ..self.house.clone()
        }
    }

    /// Something that is saved has changed.
    pub(crate) fn note_change(&mut self, now: Millis) {
        if self.ending.is_none() {
            self.saving.note_change(now);
        }
    }

    pub(crate) fn is_ending_shown(&self) -> bool {
        matches!(self.ending, Some(Ending::Shown { .. }))
    }

    pub(crate) fn mode_kind(&self) -> Discriminant<Mode> {
        discriminant(&self.mode)
    }

    pub(crate) fn take_latch(&mut self) -> bool {
        take(&mut self.latch)
    }

    pub(crate) fn handling(&self, gate: Gate) -> Handling {
        match self.mode {
            Mode::Wheel(_) if gate == Gate::FourWay => Handling::List,
            Mode::Wheel(_) | Mode::Look(_) | Mode::Aim(..) => Handling::Pointer,
            Mode::Walking if self.hold == Hold::Attacking => Handling::Hero(Stance::Attacking),
            Mode::Walking if self.world.game.foes_in_view() => Handling::Hero(Stance::Wary),
            Mode::Walking => Handling::Hero(Stance::Easy),
        }
    }

    /// What a gesture or a key means on the map.
    pub(crate) fn meaning(&mut self, input: PlayerInput, gate: Gate) -> Option<Action> {
        self.take_over();
        // The press that closes the recap must not cost a turn.
        let closes_recap = take(&mut self.coach.recap)
            && matches!(input, PlayerInput::A | PlayerInput::Key(Key::Enter));
        match (self.mode, input) {
            _ if self.ending.is_some() || closes_recap => None,
            (Mode::Walking, PlayerInput::Gesture(gesture)) => self.walking_meaning(gesture),
            (Mode::Walking, PlayerInput::Key(key)) => self.key_meaning(key),
            (Mode::Walking, PlayerInput::Tab(_)) => None,
            (Mode::Wheel(pointed), _) => self.wheel_meaning(pointed, input, gate),
            (Mode::Look(cursor), _) => self.look_meaning(cursor, input),
            (Mode::Aim(missile, target), _) => self.aim_meaning(missile, target, input),
        }
    }

    /// The player has given a new order, so whatever follows is not A's choice.
    pub(crate) fn take_over(&mut self) {
        self.onward.is_leading = false;
    }

    /// Lets time pass with no menu open, and gives whatever the hero does automatically.
    pub(crate) fn tick(&mut self, now: Millis, timings: &Timings) -> Option<Action> {
        self.world.moments.uncover(now);
        self.continue_activity(now, timings)
    }

    /// Gives the hero a command, and says whether it was carried out.
    pub(crate) fn command(&mut self, command: Command, now: Millis, settings: Preferences) -> bool {
        self.last_command_at = now;
        let rooted: Rooted = self.world.game.rooted_creatures().take(MOST_ROOTED).collect();
        if let Err(refusal) = self.world.apply(command, now) {
            self.activity = None;
            if refusal != Refusal::Blocked {
                self.world.remark(Note::Refused(refusal));
            }
            return false;
        }
        self.update_favourite(command);
        self.note_stairs_underfoot();
        self.stop_if_disturbed(&rooted);
        let (arrived, here) = (self.world.arrival().is_some(), self.world.game.pos());
        self.arrived_on = Some(here).filter(|_| arrived || self.arrived_on == Some(here));
        self.onward.note_command(here, arrived);
        self.note_change(now);
        if arrived {
            self.saving.bring_forward(now);
        }
        // Counted here, once, the win is stored with the hero who made it.
        if self.world.game.fate() == Fate::Won {
            self.house.wins = self.house.wins.saturating_add(1);
        }
        if self.world.game.fate() == Fate::Alive {
            self.advise(now, settings);
        } else {
            self.ending = Some(Ending::Storing { shown_at: now + ENDING_DELAY });
            self.saving.send();
            self.coach = Coach::default();
        }
        true
    }

    /// The store has answered a save.
    pub(crate) fn note_save(&mut self, is_stored: bool, now: Millis) {
        let news = if is_stored { self.saving.succeed() } else { self.saving.fail(now) };
        news.into_iter().for_each(|words| self.world.remark(Note::Said(words)));
        if self.ending.is_some() {
            self.saving.send();
        }
    }

    /// What is left of the time limit, while one applies.
    pub(crate) fn seconds_left(&self, policy: Policy) -> Option<u32> {
        let limit =
            policy.seconds_a_credit().filter(|_| self.ending.is_none() && !self.is_untimed)?;
        Some(self.header.account.seconds_left.map_or(limit, |left| left.min(limit + LAST_MINUTE)))
    }

    /// Whether more time is on offer.
    pub(crate) fn is_short_of_time(&self, policy: Policy) -> bool {
        self.seconds_left(policy).is_some_and(|left| left <= LAST_MINUTE)
    }

    /// Whether a note over the map waits for A.
    pub(crate) fn is_asking(&self) -> bool {
        self.coach.recap || self.stairs_prompt().is_some() || self.coach.lesson.is_some()
    }

    /// The stairs that the hero has just stepped onto, while the question is still open.
    pub(crate) fn stairs_prompt(&self) -> Option<Command> {
        let game = &self.world.game;
        let reached = game.events().iter().any(|event| matches!(event, Event::Reached(_)));
        let is_open = reached && !self.coach.stairs_declined && self.left_on.is_none();
        match game.terrain(game.pos()).filter(|_| is_open)? {
            Terrain::StairsDown => Some(Command::Descend),
            Terrain::StairsUp => Some(Command::Ascend),
            _ => None,
        }
    }

    /// Casting a bolt makes it the favourite only while nothing is ready, and readying something ends that.
    fn update_favourite(&mut self, command: Command) {
        let game = &self.world.game;
        let readies_a_weapon = |event: &Event| match event {
            Event::Equipped(item) => GearSlot::of(item.category) == Some(GearSlot::Ranged),
            _ => false,
        };
        if game.events().iter().any(readies_a_weapon) {
            self.favourite = None;
        } else if let Command::Cast { incantation, target: Some(_) } = command
            && !matches!(game.fire_choice(), Some(FireChoice::Ready(_)))
        {
            self.favourite = Some(incantation);
        }
    }

    fn end_hold(&mut self) {
        (self.hold, self.latch) = (Hold::Spent, true);
    }
}
