//! The named scenes of the service menu, with the answers that a store would give.

use naqbu_records::{
    Books, Contact, ContactStroke, Contents, Date, Denial, DeviceId, Entrance, EntryList,
    EntryPage, EntryQuery, FileKind, Folder, Health, HouseFilter, HouseId, HousePage, HouseQuery,
    Listing, LocalTime, Millis, Origin, Reply, Reset, RunHeader, RunId, Score, ServiceReply,
    SettingOverride, Switch, Takings, Visibility,
};
use naqbu_rules::Direction;
use naqbu_ui::input::{Gesture, PlayerInput};

use super::screens::{Staging, still, veteran};
use crate::effect::Effect;
use crate::input::{Input, Signal, Standing};
use crate::machine::Machine;
use crate::operator::{
    ClockField, Confirmation, HouseTask, Notice, ServiceAction, ServicePage, Trouble,
};
use crate::words::names::suggest;

const ENCODER: DeviceId = DeviceId(1);

pub(super) const SCREENS: &[Staging] = &[
    still("service", |m| open(m, &[])),
    still("service-call", troubled),
    still("service-notices", |m| {
        troubled(m);
        open(m, &[]);
    }),
    still("service-notice", |m| {
        troubled(m);
        open(m, &[ServicePage::Notice(Notice::Host(Trouble::Config))]);
    }),
    still("service-code", |m| {
        m.shared.summary.has_code = true;
        open(m, &[]);
        (0..6).for_each(|_| m.obey(PlayerInput::Gesture(Gesture::Push(Direction::North))));
        answer(m, ServiceReply::Denied(Denial::Wrong { tries_left: 4 }));
    }),
    still("service-controls", |m| open(m, &[ServicePage::Controls])),
    still("service-wizard", |m| {
        m.operator
            .note_input(Input::Signal(Signal::Plugged(ENCODER, Standing::Unknown)), &mut m.shared);
        open(m, &[ServicePage::Wizard]);
    }),
    still("service-wizard-step", |m| {
        m.operator
            .note_input(Input::Signal(Signal::Plugged(ENCODER, Standing::Unknown)), &mut m.shared);
        open(m, &[ServicePage::Wizard]);
        m.operator.ask_first_switch(m.shared.now);
        for code in [0, 1, 2, 3, 4, 5, 4] {
            let contact = Contact { device: ENCODER, code, stroke: ContactStroke::Press };
            m.operator.note_input(Input::Signal(Signal::Closed(contact)), &mut m.shared);
            m.operator.note_input(Input::Signal(Signal::Opened(contact)), &mut m.shared);
            m.tick(m.shared.now + Millis(200));
        }
    }),
    still("service-switch-test", |m| {
        open(m, &[ServicePage::SwitchTest]);
        m.operator.note_input(Input::Signal(Signal::Jammed(Switch::F)), &mut m.shared);
        for switch in [Switch::Up, Switch::Left, Switch::Up, Switch::A] {
            m.operator.note_input(Input::Press(switch), &mut m.shared);
        }
        m.input(m.shared.now, Input::Press(Switch::C));
    }),
    still("service-switches", |m| {
        m.operator.note_input(Input::Signal(Signal::Jammed(Switch::Up)), &mut m.shared);
        open(m, &[ServicePage::Switches]);
    }),
    still("service-display", |m| open(m, &[ServicePage::Display])),
    still("service-pattern", |m| open(m, &[ServicePage::Pattern])),
    still("service-coins", |m| {
        m.shared.override_setting(SettingOverride::FreePlay(false));
        open(m, &[ServicePage::Coins]);
    }),
    still("service-books", |m| books(m, 0)),
    still("service-weeks", |m| books(m, 2)),
    still("service-clock", |m| {
        let date = Date { year: 2026, month: 3, day: 2 };
        let clock = Some(LocalTime { date, hour: 17, minute: 30 });
        open(m, &[ServicePage::Books]);
        answer(m, ServiceReply::Books(Books { clock, ..Books::default() }));
        perform(m, ServicePage::Clock(ClockField::Day).open());
    }),
    still("service-game", |m| open(m, &[ServicePage::Game])),
    still("service-seed", |m| {
        m.shared.override_setting(SettingOverride::FixedSeed(Some(1983)));
        open(m, &[ServicePage::Game, ServicePage::Seed(1)]);
    }),
    still("service-names", |m| open(m, &[ServicePage::Names])),
    still("service-entries", entries),
    still("service-entry", |m| {
        entries(m);
        perform(m, ServiceAction::Pick(0));
    }),
    still("service-rename", |m| {
        entries(m);
        perform(m, ServiceAction::Pick(0));
        perform(m, ServicePage::Rename.open());
    }),
    still("service-houses", houses),
    still("service-new-seal", |m| {
        houses(m);
        perform(m, ServiceAction::Pick(0));
    }),
    still("service-network", |m| {
        super::online::in_trouble(m);
        open(m, &[ServicePage::Network]);
    }),
    still("service-data", |m| open(m, &[ServicePage::Data])),
    still("service-backup", |m| {
        open(m, &[ServicePage::Data]);
        perform(m, ServiceAction::Backup);
        let path = "/media/naqbu/usb/harbour-bar-3f9a1c-2026-03-01-1.naqbu-backup"
            .try_into()
            .unwrap_or_default();
        let effect =
            m.operator.take_outcome(Reply::Service(ServiceReply::Written(path)), &mut m.shared);
        m.apply(effect);
    }),
    still("service-files", files),
    still("service-import", |m| {
        files(m);
        perform(m, ServiceAction::Pick(0));
        let origin = Origin::Another("Station Arcade (b04e77)".try_into().unwrap_or_default());
        answer(m, ServiceReply::Checked(Contents::Backup { origin, houses: 41, scores: 1260 }));
    }),
    still("service-resets", |m| open(m, &[ServicePage::Resets])),
    still("service-confirm", |m| {
        open(m, &[ServicePage::Resets, ServicePage::Confirm(Confirmation::Reset(Reset::Houses))])
    }),
    still("service-lock", |m| open(m, &[ServicePage::Lock])),
];

fn open(machine: &mut Machine, pages: &[ServicePage]) {
    machine.shared.summary.cabinet = "Harbour Bar (3f9a1c)".try_into().unwrap_or_default();
    machine.carry_out(Effect::OpenService(Entrance::TestSwitch));
    pages.iter().for_each(|&id| perform(machine, id.open()));
}

fn perform(machine: &mut Machine, action: ServiceAction) {
    machine.operator.perform(action, &mut machine.shared);
}

fn answer(machine: &mut Machine, reply: ServiceReply) {
    machine.operator.take_reading(Reply::Service(reply), &mut machine.shared);
}

fn troubled(machine: &mut Machine) {
    let mistake = "naqbu.toml:2: there is no key `stik`; the nearest is `stick`";
    machine.tell_operator(Trouble::Config, Some(mistake));
    machine.shared.summary.health = Health::Volatile;
}

fn books(machine: &mut Machine, tab: usize) {
    let takings = |coins: u32| Takings {
        coins,
        service_credits: coins / 90,
        free_starts: coins / 9,
        paid_starts: coins / 2,
        seconds_played: coins * 260,
    };
    let mondays = [(3, 2), (2, 23), (2, 16), (2, 9), (2, 2), (1, 26), (1, 19), (1, 12), (1, 5)];
    let mut books = Books {
        lifetime: takings(2914),
        since_reset: takings(388),
        undated: takings(14),
        ..Books::default()
    };
    for ((month, day), coins) in mondays.into_iter().zip([61, 327, 402, 0, 455, 390, 371, 438, 456])
    {
        books.weeks.push((Date { year: 2026, month, day }, takings(coins))).ok();
    }
    open(machine, &[ServicePage::Books]);
    perform(machine, ServiceAction::Tab(tab));
    answer(machine, ServiceReply::Books(books));
}

fn score(index: u8) -> Score {
    Score { name: suggest(index.into()), ..RunHeader::new(RunId(0), HouseId(0)).score(&veteran()) }
}

fn entries(machine: &mut Machine) {
    let query = EntryQuery { list: EntryList::OnBoards, skip: 0 };
    let mut page = EntryPage { query, total: 4, rows: Default::default() };
    for index in 0..4 {
        let visibility = if index == 2 { Visibility::Hidden } else { Visibility::Shown };
        page.rows.push((score(index), visibility)).ok();
    }
    open(machine, &[ServicePage::Entries { skip: 0 }]);
    answer(machine, ServiceReply::Entries(page));
}

fn houses(machine: &mut Machine) {
    let query = HouseQuery { filter: HouseFilter::Recent, skip: 0 };
    let mut page = HousePage { query, total: 3, rows: Default::default() };
    for (index, hero) in (0..3).map(|index| (index, score(index))) {
        let listing =
            Listing { house: hero.house, name: hero.name, sealed: index != 1, hero: Some(hero) };
        page.rows.push(listing).ok();
    }
    open(machine, &[ServicePage::Houses { task: HouseTask::Reseal, skip: 0 }]);
    machine.operator.take_reading(Reply::Houses(page), &mut machine.shared);
}

fn files(machine: &mut Machine) {
    let mut folder =
        Folder { path: "/media/naqbu/usb".try_into().unwrap_or_default(), ..Folder::default() };
    for name in [
        "station-arcade-b04e77-2026-03-01-1.naqbu-backup",
        "harbour-bar-3f9a1c-2026-02-01-1.naqbu-backup",
    ] {
        folder.files.push(name.try_into().unwrap_or_default()).ok();
    }
    open(machine, &[ServicePage::Files(FileKind::Backup)]);
    answer(machine, ServiceReply::Files(folder));
}
