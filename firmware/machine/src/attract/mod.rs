//! What the machine does when no hero is in play: the title, the boards and their lessons, the demo
//! and watch mode.

mod boards;
mod bot_run;
mod captions;
mod card;
mod control_panel;
mod demo_game;
mod drawing;
mod lesson;
mod press;

use naqbu_looks::Transition;
use naqbu_records::{Admission, FloodBoard, GameMode, Millis};
use naqbu_rules::{Depth, Direction};
use naqbu_ui::input::{Gesture, Key, PlayerInput, Turning};

use self::boards::{Boards, StandIns};
use self::bot_run::{BotRun, Purpose};
use crate::action::{Action, Menu, Setting};
use crate::menus::title_shortcut;
use crate::player::Player;
use crate::setup::Mode;
use crate::shared::Shared;
use crate::world::World;

/// On the title, from the last input to the boards.
pub(crate) const FIRST_WAIT: Millis = Millis(30_000);
/// On the title, between rounds.
const ROUND_WAIT: Millis = Millis(16_000);
const DEMO: Millis = Millis(36_000);
/// The stick held down this long on the title turns on spoken mode. A stuck one does so only once.
const SPEECH_HOLD: core::ops::Range<Millis> = Millis(2000)..Millis(15_000);

pub(crate) struct Attract {
    phase: Phase,
    stand_ins: StandIns,
}

#[expect(clippy::large_enum_variant, reason = "the firmware has no heap to box a world in")]
enum Phase {
    Title { until: Millis },
    Boards(Boards),
    Bot(BotRun),
    Closed,
}

impl Attract {
    pub(crate) fn title(now: Millis) -> Self {
        Self { phase: Phase::Title { until: now + FIRST_WAIT }, stand_ins: StandIns::default() }
    }

    pub(crate) fn watch(&mut self, shared: &mut Shared) {
        let run =
            BotRun::watched(shared.games()[0], shared.run_seed(), shared.setup.floor, shared.now);
        self.start_bot(run, shared);
    }

    pub(crate) fn demonstrate(&mut self, since: Millis, until: Millis, shared: &mut Shared) {
        let (seed, floor) = (shared.seeds.demo_seed(), shared.demo_floor);
        let purpose = Purpose::Demo { since, until };
        let games = shared.games();
        let game = games[usize::from(shared.is_second_games_demo) % games.len()];
        self.start_bot(BotRun::demo(game, seed, floor, purpose, shared.now), shared);
    }

    pub(crate) fn name(&self) -> &'static str {
        match &self.phase {
            Phase::Title { .. } => "title",
            Phase::Boards(_) => "kinglist",
            Phase::Bot(run) => run.name(),
            Phase::Closed => "closed",
        }
    }

    pub(crate) fn is_on_title(&self) -> bool {
        matches!(self.phase, Phase::Title { .. })
    }

    pub(crate) fn is_closed(&self) -> bool {
        matches!(self.phase, Phase::Closed)
    }

    pub(crate) fn is_on_boards(&self) -> bool {
        matches!(self.phase, Phase::Boards(_))
    }

    /// Whether a demo or a lesson is on screen. Their captions are laid out for the close view.
    pub(crate) fn is_performing(&self) -> bool {
        let is_watched = matches!(self.phase, Phase::Bot(BotRun { purpose: Purpose::Watch, .. }));
        self.world().is_some() && !is_watched
    }

    pub(crate) fn world(&self) -> Option<&World> {
        match &self.phase {
            Phase::Title { .. } | Phase::Closed => None,
            Phase::Boards(boards) => boards.lesson.as_ref().map(|lesson| &lesson.world),
            Phase::Bot(run) => Some(&run.world),
        }
    }

    pub(crate) fn world_mut(&mut self) -> Option<&mut World> {
        match &mut self.phase {
            Phase::Title { .. } | Phase::Closed => None,
            Phase::Boards(boards) => boards.lesson.as_mut().map(|lesson| &mut lesson.world),
            Phase::Bot(run) => Some(&mut run.world),
        }
    }

    /// Begins the title's wait again.
    pub(crate) fn stay_on_title(&mut self, now: Millis) {
        if let Phase::Title { until } = &mut self.phase {
            *until = now + FIRST_WAIT;
        }
    }

    pub(crate) fn tick(&mut self, player: &mut Player, shared: &mut Shared) {
        let now = shared.now;
        if now >= shared.last_input + shared.setup.timings.idle {
            player.forget(shared);
        }
        if self.is_closed() != (shared.admission() == Admission::Closed) {
            let title = Phase::Title { until: now + FIRST_WAIT };
            self.phase = if self.is_closed() { title } else { Phase::Closed };
            player.forget(shared);
            shared.transition.raise(Transition::TabletClose, now);
        }
        match &mut self.phase {
            Phase::Closed => {}
            Phase::Title { until } => {
                let is_reading = player.menus.top().is_some_and(|menu| menu != Menu::Title);
                if now >= *until && !is_reading && !player.preferences.reduced_motion {
                    player.menus.clear();
                    if shared.policy.watch_mode {
                        self.watch(shared);
                    } else {
                        self.phase = Phase::Boards(Boards::new(shared));
                    }
                }
            }
            Phase::Boards(boards) if boards.is_over(now) => {
                self.demonstrate(now, now + DEMO, shared)
            }
            Phase::Boards(boards) => boards.tick(&mut self.stand_ins, shared),
            Phase::Bot(BotRun { purpose: Purpose::Demo { until, .. }, .. }) if now >= *until => {
                let floor = shared.demo_floor;
                shared.demo_floor =
                    if floor == Depth::BOTTOM { Depth::FIRST } else { floor.below() };
                shared.is_second_games_demo ^= floor == Depth::BOTTOM;
                self.phase = Phase::Title { until: now + ROUND_WAIT };
                shared.transition.raise(Transition::TabletClose, now);
            }
            Phase::Bot(run) => match (run.tick(shared), run.purpose) {
                (true, _) => {}
                (false, Purpose::Demo { since, until }) => self.demonstrate(since, until, shared),
                (false, Purpose::Watch) => self.watch(shared),
            },
        }
    }

    /// Lets a fresh input bring back the title, and says whether that is all that it does.
    pub(crate) fn wake(
        &mut self,
        is_start: bool,
        has_skipped: bool,
        player: &mut Player,
        shared: &mut Shared,
    ) -> bool {
        match &self.phase {
            Phase::Bot(BotRun { purpose: Purpose::Watch, .. })
                if shared.setup.mode == Mode::Watch && !is_start => {}
            Phase::Closed => {}
            Phase::Title { .. } if !has_skipped => {
                self.stay_on_title(shared.now);
                return false;
            }
            _ => {
                *self = Self::title(shared.now);
                shared.change_screen();
                if is_start {
                    player.open(Menu::Title, None, shared);
                }
            }
        }
        true
    }

    /// What an input means with no menu open.
    pub(crate) fn meaning(input: PlayerInput, player: &Player, shared: &Shared) -> Option<Action> {
        match input {
            PlayerInput::B | PlayerInput::Key(Key::Escape) => None,
            PlayerInput::Gesture(Gesture::Button(_)) => Some(Action::Open(Menu::Title)),
            PlayerInput::Gesture(Gesture::Repeat(Direction::South))
                if !player.preferences.speech
                    && SPEECH_HOLD.contains(&(shared.now - shared.last_input)) =>
            {
                Some(Action::Change(Setting::Speech, Turning::Forward))
            }
            PlayerInput::Gesture(_) | PlayerInput::Tab(_) => None,
            PlayerInput::Key(key) => Some(key_meaning(key, shared)),
        }
    }

    fn start_bot(&mut self, run: BotRun, shared: &mut Shared) {
        shared.transition.raise(run.world.first_arrival(), shared.now);
        self.phase = Phase::Bot(run);
    }
}

/// A key that means nothing else is the guide's way into the Descent, where that comes first.
fn key_meaning(key: Key, shared: &Shared) -> Action {
    let (games, cards) = (shared.games(), Action::Open(Menu::Title));
    let is_flood_first = games[0] == GameMode::Flood;
    match (title_shortcut(key, &shared.summary), shared.summary.latest) {
        (Some(Action::MakeHero), _) if !games.contains(&GameMode::Descent) => cards,
        (Some(Action::Open(Menu::KingList { .. })), _) if is_flood_first => {
            Action::ShowBoard(FloodBoard::AllTime)
        }
        (Some(action), _) => action,
        (None, _) if is_flood_first => cards,
        (None, None) => Action::MakeHero,
        (None, Some(latest)) if key == Key::Enter => Action::Continue(latest.house),
        (None, Some(_)) => cards,
    }
}
