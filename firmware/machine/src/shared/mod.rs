//! What every part of the machine may use: the time, the settings, the money and the way to the
//! store. It knows none of the parts.

mod credits;
mod flood_writes;
mod requests;
mod seeds;
mod store_client;
mod transition;
mod unsaved_results;

use core::mem::discriminant;

use heapless::Vec;
use naqbu_records::{
    Admission, BoardPage, GameMode, Health, HousePage, Millis, Modes, Policy, SettingOverride,
    StoreSummary, SyncOrder, Takings, TakingsDelta, WeekTime,
};
use naqbu_render::{Framing, Inset};
use naqbu_rules::Depth;
use naqbu_ui::input::KeyLayout;
use naqbu_ui::screen_layout::{Monitor, ScreenLayout};
use strum::EnumCount;

use self::credits::Credits;
use self::flood_writes::FloodWrites;
pub(crate) use self::flood_writes::{BookedBy, FloodPurchase};
use self::seeds::Seeds;
pub(crate) use self::store_client::{ParkReason, PendingRequest, Serial, StoreClient, Written};
pub(crate) use self::transition::ScreenTransition;
pub(crate) use self::unsaved_results::RunResult;
use self::unsaved_results::UnsavedResults;
use crate::controls::Controls;
use crate::hud::credits::CreditStatus;
use crate::online::Online;
use crate::setup::{Seeding, Setup, rotation_of};

/// Between two steps of the burn-in shift.
const DRIFT_PERIOD: Millis = Millis(60_000);

/// At most one of each kind, so it cannot fill.
type Overrides = Vec<SettingOverride, { SettingOverride::COUNT }>;

pub(crate) struct Shared {
    pub setup: Setup,
    pub keys: KeyLayout,
    pub monitor: Monitor,
    /// Whether the host can speak.
    pub has_voice: bool,
    pub now: Millis,
    pub last_input: Millis,
    pub controls: Controls,
    pub transition: ScreenTransition,
    pub seeds: Seeds,
    /// Where the next demo starts. It outlasts attract mode, so that every era has its turn.
    pub demo_floor: Depth,
    /// Whether the demo has played all of the first game's floors, and is on the second's.
    pub is_second_games_demo: bool,
    pub credits: Credits,
    /// The operator's settings: the configured ones, as changed at the cabinet.
    pub policy: Policy,
    unstored_overrides: Overrides,
    /// By the venue's clock, as far as the schedule has been followed.
    pub time: Option<WeekTime>,
    summary_at: Millis,
    pub store: StoreClient,
    pub unsaved_results: UnsavedResults,
    pub flood_writes: FloodWrites,
    /// This and the next three are the store's latest answers.
    pub summary: StoreSummary,
    pub board: Option<BoardPage>,
    pub houses: Option<HousePage>,
    pub online: Online,
}

impl Shared {
    pub(crate) fn new(setup: Setup) -> Self {
        Self {
            setup,
            keys: KeyLayout::default(),
            monitor: Monitor::default(),
            has_voice: true,
            now: Millis(0),
            last_input: Millis(0),
            controls: Controls::new(setup.timings, setup.gate),
            transition: ScreenTransition::default(),
            seeds: Seeds::new(&setup),
            demo_floor: Depth::FIRST,
            is_second_games_demo: false,
            credits: Credits::default(),
            policy: setup.policy,
            unstored_overrides: Overrides::new(),
            time: None,
            summary_at: Millis(0),
            store: StoreClient::default(),
            unsaved_results: UnsavedResults::default(),
            flood_writes: FloodWrites::default(),
            summary: StoreSummary::default(),
            board: None,
            houses: None,
            online: Online::default(),
        }
    }

    /// Whatever is held must be released before it counts on the screen that has just come up.
    pub(crate) fn change_screen(&mut self) {
        self.controls.change_screen(self.now, self.setup.timings.new_screen);
    }

    pub(crate) fn layout(&self) -> ScreenLayout {
        ScreenLayout::new(self.monitor, self.framing())
    }

    pub(crate) fn framing(&self) -> Framing {
        let drifts = self.policy.burn_in_shift;
        let (sides, ends) = (self.policy.side_margin.0, self.policy.top_margin.0);
        Framing {
            rotation: rotation_of(self.policy.rotation),
            inset: Inset { sides, ends, drifts },
            drift: if drifts { (self.now.0 / DRIFT_PERIOD.0) as u16 } else { 0 },
            test_pattern: None,
        }
    }

    /// The command line's seed comes before the operator's.
    pub(crate) fn run_seed(&mut self) -> u64 {
        match (self.setup.seeding, self.policy.fixed_seed) {
            (Seeding::Drawn(_), Some(seed)) => seed,
            _ => self.seeds.run_seed(),
        }
    }

    /// Whether each game has a seed of its own, as it must to be ranked.
    pub(crate) fn draws_seeds(&self) -> bool {
        matches!(self.setup.seeding, Seeding::Drawn(_)) && self.policy.fixed_seed.is_none()
    }

    /// The games on offer, the preselected one first. The command line comes before the operator.
    pub(crate) fn games(&self) -> &'static [GameMode] {
        match (self.setup.first_game, self.policy.modes()) {
            (Some(GameMode::Flood), [GameMode::Descent, ..]) => Modes::FloodFirst.games(),
            (Some(GameMode::Descent), [GameMode::Flood, ..]) => Modes::DescentFirst.games(),
            (_, games) => games,
        }
    }

    /// Whether what is played now can be stored.
    pub(crate) fn health(&self) -> Health {
        match self.summary.health {
            Health::Sound | Health::Volatile if self.store.is_failing => Health::Unusable,
            health => health,
        }
    }

    pub(crate) fn credit_status(&self) -> CreditStatus {
        let unbooked = self.credits.unbooked(self.store.is_failing);
        let purse = self.summary.purse.after(self.at_todays_price(unbooked));
        let (policy, time) = (self.policy, self.time);
        CreditStatus { purse, policy, health: self.health(), admission: self.admission(), time }
    }

    /// No summary is read while a hero is in play, so the time runs on from the last.
    pub(crate) fn follow_clock(&mut self) {
        self.time = self.summary.time.map(|time| time.after(self.now - self.summary_at));
    }

    /// What the schedule says of this hour. With no clock it says nothing.
    pub(crate) fn admission(&self) -> Admission {
        self.time.map_or(Admission::Paid, |time| self.policy.schedule.at(time))
    }

    pub(crate) fn at_todays_price(&self, takings: Takings) -> TakingsDelta {
        TakingsDelta { takings, prices: self.policy.prices() }
    }

    /// Takes all the money and play time that the store does not have, for a request.
    pub(crate) fn send_takings(&mut self) -> TakingsDelta {
        let takings = self.credits.send_all();
        self.at_todays_price(takings)
    }

    /// A coin or a service credit.
    pub(crate) fn receive(&mut self, takings: Takings) {
        self.credits.receive(takings, self.now);
        self.store.ask(PendingRequest::Bank);
    }

    pub(crate) fn order_sync(&mut self, order: SyncOrder) {
        self.online.order = Some(order);
        self.store.ask(PendingRequest::Online);
    }

    /// With no id. It may be empty.
    pub(crate) fn cabinet_name(&self) -> &str {
        self.policy.name.as_ref().map_or(&self.summary.name, |name| name.as_str())
    }

    /// It holds at once, and even while the store cannot keep it.
    pub(crate) fn override_setting(&mut self, setting: SettingOverride) {
        replace(&mut self.unstored_overrides, setting);
        self.renew_policy();
        self.store.ask(PendingRequest::Override);
    }

    pub(crate) fn unstored_override(&self) -> Option<SettingOverride> {
        self.unstored_overrides.first().copied()
    }

    /// The store has dropped them all, so the configured settings hold.
    pub(crate) fn forget_overrides(&mut self) {
        self.unstored_overrides.clear();
        self.summary.overrides.clear();
        self.renew_policy();
    }

    /// The store has kept what a request wrote, or has failed to.
    pub(crate) fn note_write(&mut self, written: Written, is_stored: bool) {
        match (written, is_stored) {
            (Written::Nothing, _) => return,
            (Written::Takings(delta) | Written::TakingsAndSeal(delta), true) => {
                self.credits.settle(self.now);
                self.summary.purse = self.summary.purse.after(delta);
            }
            (Written::Takings(_) | Written::TakingsAndSeal(_), false) => self.credits.take_back(),
            (Written::Override(setting), true) => {
                replace(&mut self.summary.overrides, setting);
                self.unstored_overrides.retain(|other| *other != setting);
                self.store.ask(PendingRequest::Override);
            }
            (Written::Override(_), false) | (Written::Flood, _) => {}
        }
        self.store.note_write(is_stored);
    }

    /// A store that can be read again counts as failing until nothing is left to write.
    pub(crate) fn take_summary(&mut self, summary: StoreSummary, has_unsaved_hero: bool) {
        self.store.is_failing &= has_unsaved_hero
            || !self.credits.is_all_sent()
            || !self.unstored_overrides.is_empty()
            || !self.flood_writes.is_empty()
            || self.unsaved_results.oldest().is_some();
        (self.summary, self.summary_at) = (summary, self.now);
        self.renew_policy();
    }

    fn renew_policy(&mut self) {
        self.policy =
            self.setup.policy.with(&self.summary.overrides).with(&self.unstored_overrides);
    }
}

fn replace(overrides: &mut Overrides, setting: SettingOverride) {
    overrides.retain(|other| discriminant(other) != discriminant(&setting));
    overrides.push(setting).ok();
}
