//! The named scenes of the service menu, with the answers that a store would give.

use naqbu_machine::stage::{Confirmation, HouseTask, Notice, ServiceAction, ServicePage, Stage};
use naqbu_machine::{Familiarity, Input, Signal, Trouble};
use naqbu_records::{
    Books, Contact, ContactStroke, Contents, Date, Denial, DeviceId, Entry, EntryList, EntryPage,
    EntryQuery, EventId, EventState, EventSummary, FileKind, FloodGame, FloodRow, Folder, GameMode,
    GameTakings, Health, HouseFilter, HousePage, HouseQuery, Listing, Millis, Origin, ReplayState,
    Reply, Reset, ServiceReply, SettingOverride, Switch, Takings, Visibility,
};
use naqbu_rules::{Depth, Direction, FloodResult, Points};
use naqbu_ui::input::Gesture;

use crate::games::guests_run;
use crate::staging::{Staging, still};

const ENCODER: DeviceId = DeviceId(1);

pub(crate) const SCREENS: &[Staging] = &[
    still("service", |s| open(s, &[])),
    still("service-call", troubled),
    still("service-notices", |s| {
        troubled(s);
        open(s, &[]);
    }),
    still("service-notice", |s| {
        troubled(s);
        open(s, &[ServicePage::Notice(Notice::Host(Trouble::Config))]);
    }),
    still("service-code", |s| {
        s.summary().has_code = true;
        open(s, &[]);
        (0..6).for_each(|_| s.gesture(Gesture::Push(Direction::North)));
        answer(s, ServiceReply::Denied(Denial::Wrong { tries_left: 4 }));
    }),
    still("service-controls", |s| open(s, &[ServicePage::Controls])),
    still("service-wizard", wizard),
    still("service-wizard-step", |s| {
        wizard(s);
        s.begin_wiring();
        for code in [0, 1, 2, 3, 4, 5, 4] {
            let contact = Contact { device: ENCODER, code, stroke: ContactStroke::Press };
            s.sense(Input::Signal(Signal::Closed(contact)));
            s.sense(Input::Signal(Signal::Opened(contact)));
            s.0.tick(s.now() + Millis(200));
        }
    }),
    still("service-switch-test", |s| {
        open(s, &[ServicePage::SwitchTest]);
        s.sense(Input::Signal(Signal::Jammed(Switch::F)));
        for switch in [Switch::Up, Switch::Left, Switch::Up, Switch::A] {
            s.sense(Input::Press(switch));
        }
        s.0.input(s.now(), Input::Press(Switch::C));
    }),
    still("service-switches", |s| {
        s.sense(Input::Signal(Signal::Jammed(Switch::Up)));
        open(s, &[ServicePage::Switches]);
    }),
    still("service-display", |s| open(s, &[ServicePage::Display])),
    still("service-pattern", |s| open(s, &[ServicePage::Pattern])),
    still("service-coins", |s| {
        s.override_setting(SettingOverride::FreePlay(false));
        open(s, &[ServicePage::Coins]);
    }),
    still("service-books", |s| books(s, 0)),
    still("service-weeks", |s| books(s, 2)),
    still("service-books-by-game", |s| books(s, 3)),
    still("service-game", |s| open(s, &[ServicePage::Game])),
    still("service-seed", |s| {
        s.override_setting(SettingOverride::FixedSeed(Some(1983)));
        open(s, &[ServicePage::Game, ServicePage::Seed(1)]);
    }),
    still("service-new-event", |s| open(s, &[ServicePage::Game, ServicePage::NewEvent])),
    still("service-event", event),
    still("service-names", |s| open(s, &[ServicePage::Names])),
    still("service-entries", entries),
    still("service-entry", |s| {
        entries(s);
        s.operate(ServiceAction::Pick(0));
    }),
    still("service-rename", |s| {
        entries(s);
        s.operate(ServiceAction::Pick(0));
        s.operate(ServicePage::Rename.open());
    }),
    still("service-houses", houses),
    still("service-new-seal", |s| {
        houses(s);
        s.operate(ServiceAction::Pick(0));
    }),
    still("service-network", |s| {
        crate::online::in_trouble(s);
        open(s, &[ServicePage::Network]);
    }),
    still("service-data", |s| open(s, &[ServicePage::Data])),
    still("service-backup", |s| {
        open(s, &[ServicePage::Data]);
        s.operate(ServiceAction::Backup);
        let path = "/media/naqbu/usb/harbour-bar-3f9a1c-2026-03-01-1.naqbu-backup";
        s.answer_task(Reply::Service(ServiceReply::Written(path.try_into().unwrap_or_default())));
    }),
    still("service-files", files),
    still("service-import", |s| {
        files(s);
        s.operate(ServiceAction::Pick(0));
        let origin = Origin::Another("Station Arcade (b04e77)".try_into().unwrap_or_default());
        answer(s, ServiceReply::Checked(Contents::Backup { origin, houses: 41, scores: 1260 }));
    }),
    still("service-resets", |s| open(s, &[ServicePage::Resets])),
    still("service-confirm", |s| {
        open(s, &[ServicePage::Resets, ServicePage::Confirm(Confirmation::Reset(Reset::Houses))])
    }),
    still("service-lock", |s| open(s, &[ServicePage::Lock])),
];

pub(crate) fn open(stage: &mut Stage, pages: &[ServicePage]) {
    stage.summary().cabinet = "Harbour Bar (3f9a1c)".try_into().unwrap_or_default();
    stage.open_service();
    pages.iter().for_each(|&id| stage.operate(id.open()));
}

pub(crate) fn answer(stage: &mut Stage, reply: ServiceReply) {
    stage.answer_reading(Reply::Service(reply));
}

fn wizard(stage: &mut Stage) {
    stage.sense(Input::Signal(Signal::Plugged(ENCODER, Familiarity::Unknown)));
    open(stage, &[ServicePage::Wizard]);
}

fn troubled(stage: &mut Stage) {
    let mistake = "naqbu.toml:2: there is no key `stik`; the nearest is `stick`";
    stage.0.tell_operator(Trouble::Config, Some(mistake));
    stage.summary().health = Health::Volatile;
}

/// What a cabinet might have taken with so many coins.
pub(crate) fn takings(coins: u32) -> Takings {
    Takings {
        coins,
        service_credits: coins / 90,
        free_starts: coins / 9,
        paid_starts: coins / 2,
        seconds_played: coins * 260,
        flood: GameTakings {
            free_starts: coins / 12,
            paid_starts: coins / 3,
            continues: coins / 14,
            returned_credits: coins / 300,
            seconds_played: coins * 80,
        },
        ..Takings::default()
    }
}

fn books(stage: &mut Stage, tab: usize) {
    let mondays = [(3, 2), (2, 23), (2, 16), (2, 9), (2, 2), (1, 26), (1, 19), (1, 12), (1, 5)];
    let dates = mondays.map(|(month, day)| Date { year: 2026, month, day });
    let weekly = [61, 327, 402, 0, 455, 390, 371, 438, 456].map(takings);
    let weeks = dates.into_iter().zip(weekly).collect();
    let [lifetime, since_reset, undated] = [2914, 388, 14].map(takings);
    let books = Books { lifetime, since_reset, undated, weeks, ..Books::default() };
    open(stage, &[ServicePage::Books]);
    stage.operate(ServiceAction::Tab(tab));
    answer(stage, ServiceReply::Books(books));
}

fn event(stage: &mut Stage) {
    let id = EventId::Cabinet(1);
    let row = |(index, points)| {
        let run = guests_run(index);
        let (points, class) = (Points(points), run.score.class);
        let result =
            FloodResult { points, depth: Depth(5), ticks: 2400, kills: 40, class, won: false };
        let game =
            FloodGame { id: run.id, name: run.score.name, result, event: Some(id), ranked: true };
        FloodRow { game, replay: ReplayState::Watchable }
    };
    let (name, top) = (
        "Friday".try_into().unwrap_or_default(),
        (0..).zip([48_250, 31_900, 8740]).map(row).collect(),
    );
    let state = EventState::Running { seconds_left: Some(5400) };
    stage.summary().flood.events = [EventSummary { id, name, seed: 1983, state, top }].into();
    open(stage, &[ServicePage::Game, ServicePage::Event]);
}

fn entries(stage: &mut Stage) {
    let query = EntryQuery { mode: GameMode::Descent, list: EntryList::OnBoards, skip: 0 };
    let visibility = |index| if index == 2 { Visibility::Hidden } else { Visibility::Shown };
    let rows = (0..4).map(|index| (Entry::Descent(guests_run(index)), visibility(index))).collect();
    open(stage, &[ServicePage::Entries { mode: query.mode, skip: 0 }]);
    answer(stage, ServiceReply::Entries(EntryPage { query, total: 4, rows }));
}

fn houses(stage: &mut Stage) {
    let query = HouseQuery { filter: HouseFilter::Recent, skip: 0 };
    let listing = |index| {
        let hero = guests_run(index);
        Listing { house: hero.house, name: hero.score.name, sealed: index != 1, hero: Some(hero) }
    };
    let rows = (0..3).map(listing).collect();
    open(stage, &[HouseTask::Reseal.page()]);
    stage.answer_reading(Reply::Houses(HousePage { query, total: 3, rows }));
}

fn files(stage: &mut Stage) {
    let path = "/media/naqbu/usb".try_into().unwrap_or_default();
    let names = [
        "station-arcade-b04e77-2026-03-01-1.naqbu-backup",
        "harbour-bar-3f9a1c-2026-02-01-1.naqbu-backup",
    ];
    let files = names.into_iter().map(|name| name.try_into().unwrap_or_default()).collect();
    open(stage, &[ServicePage::Files(FileKind::Backup)]);
    answer(stage, ServiceReply::Files(Folder { path, files }));
}
