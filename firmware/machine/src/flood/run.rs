//! One game being played: the floors, the choices between them, and the recording.

use naqbu_records::{EventId, GameTakings, Millis, Rival, Takings};
use naqbu_rules::{
    BoonSlot, FloodCommand, FloodStage, FloodView, Game, Points, Pos, Refusal, Replay,
    TICKS_PER_SECOND,
};
use naqbu_sound::Cue;
use naqbu_ui::input::{Key, PlayerInput};

use super::clock::{self, TickTimer};
use super::hud::next_goal;
use super::steering::{Steering, pushed};
use crate::shared::Shared;
use crate::words::Note;
use crate::world::{Banner, World};

/// A, still being hammered from the fight, takes no boon until the cards have been up this long.
const TIME_TO_SEE_CARDS: Millis = Millis(700);

pub(super) struct FloodRun {
    pub world: World,
    pub replay: Replay,
    pub event: Option<EventId>,
    /// The boon that has the focus.
    pub selected: BoonSlot,
    is_ranked: bool,
    clock: TickTimer,
    steering: Steering,
}

impl FloodRun {
    pub(super) fn new(
        game: Game,
        replay: Replay,
        event: Option<EventId>,
        is_ranked: bool,
        now: Millis,
    ) -> Self {
        let (world, clock, steering) =
            (World::new(game, now), TickTimer::default(), Steering::default());
        Self { world, replay, event, selected: BoonSlot::Second, is_ranked, clock, steering }
    }

    pub(super) fn is_ranked(&self) -> bool {
        self.is_ranked
    }

    pub(super) fn stage(&self) -> FloodStage {
        self.world.game.flood().map_or(FloodStage::Dead, |flood| flood.stage())
    }

    pub(super) fn is_over(&self) -> bool {
        matches!(self.stage(), FloodStage::Dead | FloodStage::Won)
    }

    /// The next name to beat, while the score can still count.
    pub(super) fn rival(&self, shared: &Shared) -> Option<Rival> {
        let flood = self.world.game.flood().filter(|it| !it.is_result_final() && self.is_ranked)?;
        shared.summary.flood.name_to_beat(self.event, flood.points())
    }

    /// One millisecond.
    pub(super) fn tick(&mut self, shared: &mut Shared) {
        if self.clock.is_tick_due(&self.world, shared)
            && self.command(FloodCommand::Tick, shared).is_ok()
        {
            let ticks = self.world.game.flood().map_or(0, |flood| flood.ticks());
            if ticks.is_multiple_of(TICKS_PER_SECOND) {
                let second = GameTakings { seconds_played: 1, ..GameTakings::default() };
                shared.credits.count(Takings::of_flood(second));
            }
        }
        let is_out_of_time = |flood: FloodView| flood.choice_ticks_left() == 0;
        match self.stage() {
            FloodStage::Fighting => self.follow_steering(shared),
            FloodStage::Choosing if self.world.game.flood().is_some_and(is_out_of_time) => {
                self.choose(shared)
            }
            _ => {}
        }
    }

    pub(super) fn steer(&mut self, input: PlayerInput, shared: &mut Shared) {
        if self.stage() == FloodStage::Choosing {
            return self.steer_cards(input, shared);
        }
        self.steering.steer(input, &self.world.game, shared.now, &shared.setup.timings);
        self.follow_steering(shared);
    }

    pub(super) fn tap(&mut self, square: Pos, shared: &mut Shared) {
        if self.stage() == FloodStage::Fighting {
            self.steering.tap(square, &self.world.game, shared.now);
            self.follow_steering(shared);
        }
    }

    /// Gives the rules a command, and records it if they take it.
    pub(super) fn command(
        &mut self,
        command: FloodCommand,
        shared: &mut Shared,
    ) -> Result<(), Refusal> {
        let (rival, stage, before) = (self.rival(shared), self.stage(), self.points());
        clock::apply(command, &mut self.world, shared)?;
        self.replay.record(command);
        let (points, goal) = (self.points(), next_goal(before));
        let news = match rival {
            Some(rival) => (points > rival.points).then_some(Banner::Passed(rival.name)),
            None => (points >= goal).then_some(Banner::Reached(goal)),
        };
        if let Some(news) = news {
            self.world.moments.flood.banner = Some((news, shared.now));
            self.world.sound_queue.sound(Cue::Treasure);
        }
        if self.stage() != stage {
            (self.steering, self.selected) = (Steering::default(), BoonSlot::Second);
            shared.controls.latch_stick();
        }
        Ok(())
    }

    fn points(&self) -> Points {
        self.world.game.flood().map_or(Points(0), |flood| flood.points())
    }

    fn follow_steering(&mut self, shared: &mut Shared) {
        if TickTimer::is_paused(&self.world, shared) {
            return;
        }
        let (now, game) = (shared.now, &self.world.game);
        let Some(command) = self.steering.next(game, now, &shared.setup.timings) else { return };
        match self.command(command, shared) {
            Err(Refusal::TooFast) => return,
            Ok(()) | Err(Refusal::Blocked) => {}
            Err(refusal) => {
                self.world.remark(Note::Refused(refusal));
                self.world.moments.flood.banner = Some((Banner::Refused(refusal), now));
            }
        }
        self.steering.settle(now);
    }

    fn steer_cards(&mut self, input: PlayerInput, shared: &mut Shared) {
        if shared.now < self.world.moments.flood.floor_done + TIME_TO_SEE_CARDS {
            return;
        }
        let place = match input {
            PlayerInput::A | PlayerInput::START | PlayerInput::Key(Key::Enter | Key::Char(' ')) => {
                return self.choose(shared);
            }
            PlayerInput::Tab(card) => Some(card.into()),
            // The cards lie side by side, or on an upright screen one above another.
            _ => pushed(input).map(|way| way.delta()).and_then(|(east, south)| {
                let step = if east == 0 { south } else { east };
                self.selected.index().checked_add_signed(step.into())
            }),
        };
        if let Some(&slot) = place.and_then(|place| BoonSlot::ALL.get(place)) {
            self.selected = slot;
            self.world.sound_queue.sound(Cue::Move);
        }
    }

    fn choose(&mut self, shared: &mut Shared) {
        self.command(FloodCommand::Choose(self.selected), shared).ok();
    }
}
