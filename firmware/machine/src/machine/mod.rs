//! The machine itself: which screen is up, and the clock that drives it.

mod actions;
mod arrears;
mod attract;
mod clerk;
mod compose;
mod curtain;
mod deep;
mod doors;
mod hands;
mod hearing;
mod lots;
mod online;
mod policy;
mod presence;
mod runs;
mod scenes;
mod service;
mod till;
mod time_limit;
mod touch;
mod view;

use naqbu_looks::Transition;
use naqbu_records::{BoardPage, House, HousePage, Millis, Policy, Preferences, StoreSummary};
use naqbu_rules::{Depth, Game, Pos, Turn};

use self::attract::Show;
use self::clerk::{Clerk, Errand};
use self::curtain::Curtain;
use self::hearing::Hearing;
pub use self::hearing::{Announcement, Heard, Narration, Urgency};
use self::lots::Lots;
pub(crate) use self::online::Online;
use self::policy::Choices;
pub(crate) use self::presence::Parting;
pub use self::scenes::NamedScene;
use self::till::Till;
use self::touch::Touch;
use self::view::View;
use crate::controls::Controls;
use crate::menus::{Draft, Menus, Sealing};
use crate::play::Play;
use crate::service::Service;
use crate::setup::{KeyLayout, Mode, Monitor, Setup};
use crate::ui::plan::Plan;
use crate::world::World;

/// After a longer gap between ticks, the rest is skipped: a stalled host must not walk the hero on.
const MOST_CATCH_UP: Millis = Millis(250);

/// The whole cabinet but its devices. A host feeds it input, time and replies, and takes
/// requests and scenes from it.
pub struct Machine {
    setup: Setup,
    keys: KeyLayout,
    monitor: Monitor,
    touch: Touch,
    view: View,
    now: Millis,
    last_input: Millis,
    controls: Controls,
    screen: Screen,
    menus: Menus,
    curtain: Curtain,
    clerk: Clerk,
    lots: Lots,
    hearing: Hearing,
    summary: StoreSummary,
    policy: Policy,
    unstored_choices: Choices,
    /// Those of whoever is at the stick. They go into the house with each save.
    preferences: Preferences,
    till: Till,
    service: Service,
    board: Option<BoardPage>,
    online: Online,
    houses: Option<HousePage>,
    /// A house that has been opened and has no hero yet.
    open_house: Option<House>,
    sealing: Option<Sealing>,
    draft: Draft,
    demo_floor: Depth,
    /// The machine's own time at the host's time zero; only a staged scene has a past.
    epoch: Millis,
    /// A staged scene that has yet to begin.
    cued: Option<NamedScene>,
}

#[expect(clippy::large_enum_variant, reason = "the firmware has no heap to box a world in")]
enum Screen {
    Title {
        attract_at: Millis,
    },
    /// The King List, showing itself board by board.
    Boards {
        since: Millis,
        board: usize,
    },
    Show(Show),
    Play(Play),
}

/// What a script or a monitor can ask about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// `title`, `kinglist`, `demo`, `watch`, `play`, `tombstone`, `victory` or a menu's name.
    pub screen: &'static str,
    /// While the screen is `service`, its page or the wizard's step.
    pub page: Option<&'static str>,
    /// Whole credits, as shown.
    pub credits: u32,
    /// Finished runs that the server has yet to acknowledge.
    pub outbox: u32,
    /// Present while a hero or the demo is on screen.
    pub hero: Option<HeroStatus>,
}

/// Where the hero on screen stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeroStatus {
    /// The floor.
    pub floor: Depth,
    /// Turns taken.
    pub turn: Turn,
    /// The square.
    pub pos: Pos,
    /// Hit points left.
    pub hp: u32,
}

impl Machine {
    /// The machine at power-on, which is time zero.
    pub fn new(setup: Setup) -> Self {
        let mut machine = Self {
            setup,
            keys: KeyLayout::default(),
            monitor: Monitor::default(),
            touch: Touch::default(),
            view: View::default(),
            now: Millis(0),
            last_input: Millis(0),
            controls: Controls::new(setup.timings, setup.gate),
            screen: Screen::Title { attract_at: attract::FIRST_WAIT },
            menus: Menus::default(),
            curtain: Curtain::default(),
            clerk: Clerk::default(),
            lots: Lots::new(&setup),
            hearing: Hearing::default(),
            summary: StoreSummary::default(),
            policy: setup.policy,
            unstored_choices: Choices::new(),
            preferences: setup.preferences,
            till: Till::default(),
            service: Service::default(),
            board: None,
            online: Online::default(),
            houses: None,
            open_house: None,
            sealing: None,
            draft: Draft::default(),
            demo_floor: Depth::FIRST,
            epoch: Millis(0),
            cued: None,
        };
        machine.clerk.ask(Errand::Summary);
        match setup.mode {
            Mode::Arcade if setup.preferences.reduced_motion => {
                _ = machine.curtain.skip(machine.now)
            }
            Mode::Arcade => machine.curtain.raise(Transition::Opening, machine.now),
            Mode::Watch => machine.watch(),
        }
        machine
    }

    /// Lets time pass. It is lived a millisecond at a time, so the frame rate changes nothing.
    pub fn tick(&mut self, now: Millis) {
        let now = now + self.epoch;
        self.now = self.now.max(now - MOST_CATCH_UP);
        while self.now < now {
            self.now += Millis(1);
            self.take_cue();
            self.tick_clerk();
            self.read_controls();
            self.tick_touch();
            self.tick_service();
            match self.screen {
                _ if self.service.is_open() => {}
                Screen::Play(_) => self.tick_run(),
                _ => self.tick_attract(),
            }
        }
    }

    /// Says which keys the screen should name.
    pub fn set_key_layout(&mut self, layout: KeyLayout) {
        self.keys = layout;
    }

    /// Says what the machine is shown on. It changes the layout, and never a run.
    pub fn set_monitor(&mut self, monitor: Monitor) {
        self.monitor = monitor;
    }

    /// What it is shown on.
    pub fn monitor(&self) -> Monitor {
        self.monitor
    }

    /// The demo has no use for keys, so it keeps the room that they would take.
    fn plan(&self) -> Plan {
        let plan = Plan::new(self.monitor, self.framing());
        if let Screen::Show(_) = self.screen {
            Plan { pointer: Default::default(), ..plan }
        } else {
            plan
        }
    }

    /// Whether a hero is on screen with nothing open over the map.
    fn is_on_the_map(&self) -> bool {
        self.screen.play().is_some() && self.menus.top().is_none() && !self.service.is_open()
    }

    /// The menus that the controls are steering.
    fn open_menus(&mut self) -> &mut Menus {
        if self.service.is_open() { &mut self.service.menus } else { &mut self.menus }
    }

    /// What is on screen.
    pub fn status(&self) -> Status {
        let screen = match &self.screen {
            Screen::Title { .. } => "title",
            Screen::Boards { .. } => "kinglist",
            Screen::Show(show) => show.name(),
            Screen::Play(play) => play.name(),
        };
        let hero = self.game().map(|game| HeroStatus {
            floor: game.depth(),
            turn: game.turn(),
            pos: game.pos(),
            hp: game.hero().hp.now,
        });
        let screen = match self.countdown() {
            _ if self.service.is_open() => "service",
            Some(_) => "countdown",
            None => self.menus.top().and_then(|menu| menu.name()).unwrap_or(screen),
        };
        let page = self.service.page_name();
        Status { screen, page, credits: self.purse().credits, outbox: self.network().outbox, hero }
    }

    /// Whether a restore has brought settings that only a new start can take up, and the operator
    /// has left the menu.
    pub fn wants_restart(&self) -> bool {
        self.summary.has_new_settings && !self.service.is_open() && self.screen.play().is_none()
    }

    /// The game on screen, whether the player's or the demo's.
    pub fn game(&self) -> Option<&Game> {
        self.screen.world().map(|world| &world.game)
    }

    /// How many effects the last scene left out to stay within its budget.
    pub fn shed(&self) -> u32 {
        self.screen.world().map_or(0, |world| world.looks.shed())
    }

    /// Whatever is held must be released before it counts on the screen that has just come up.
    fn change_screen(&mut self) {
        self.controls.change_screen(self.now, self.setup.timings.new_screen);
    }
}

impl Screen {
    fn world(&self) -> Option<&World> {
        match self {
            Self::Show(show) => Some(&show.world),
            Self::Play(play) => Some(&play.world),
            Self::Title { .. } | Self::Boards { .. } => None,
        }
    }

    fn world_mut(&mut self) -> Option<&mut World> {
        match self {
            Self::Show(show) => Some(&mut show.world),
            Self::Play(play) => Some(&mut play.world),
            Self::Title { .. } | Self::Boards { .. } => None,
        }
    }

    fn play(&self) -> Option<&Play> {
        if let Self::Play(play) = self { Some(play) } else { None }
    }
}
