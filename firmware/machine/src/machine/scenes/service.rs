//! The named scenes of the service menu, with the answers that a store would give.

use naqbu_records::{
    Books, Contact, ContactStroke, Contents, Date, Denial, DeviceId, Entrance, EntryList,
    EntryPage, EntryQuery, FileKind, Folder, Health, HouseFilter, HouseId, HousePage, HouseQuery,
    Listing, LocalTime, Millis, Origin, Reply, Reset, RunHeader, RunId, Score, ServiceReply,
    SettingOverride, Switch, Takings, Visibility,
};

use super::screens::{Staging, still, veteran};
use crate::action::Action;
use crate::input::{Input, Signal, Standing};
use crate::machine::Machine;
use crate::service::{ClockField, Deed, HouseErrand, Leaf, Loss, Notice, Trouble};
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
        open(m, &[Leaf::Notice(Notice::Host(Trouble::Config))]);
    }),
    still("service-code", |m| {
        m.summary.has_code = true;
        open(m, &[]);
        m.try_code(naqbu_records::Seal::new([naqbu_rules::Direction::North; 6]));
        answer(m, ServiceReply::Denied(Denial::Wrong { tries_left: 4 }));
    }),
    still("service-controls", |m| open(m, &[Leaf::Controls])),
    still("service-wizard", |m| {
        m.overhear(Input::Signal(Signal::Plugged(ENCODER, Standing::Unknown)));
        open(m, &[Leaf::Wizard]);
    }),
    still("service-wizard-step", |m| {
        m.overhear(Input::Signal(Signal::Plugged(ENCODER, Standing::Unknown)));
        open(m, &[Leaf::Wizard]);
        m.service.wizard.begin(m.now);
        for code in [0, 1, 2, 3, 4, 5, 4] {
            let contact = Contact { device: ENCODER, code, stroke: ContactStroke::Press };
            m.overhear(Input::Signal(Signal::Closed(contact)));
            m.overhear(Input::Signal(Signal::Opened(contact)));
            m.tick(m.now + Millis(200));
        }
    }),
    still("service-switch-test", |m| {
        open(m, &[Leaf::SwitchTest]);
        m.overhear(Input::Signal(Signal::Jammed(Switch::F)));
        for switch in [Switch::Up, Switch::Left, Switch::Up, Switch::A] {
            m.overhear(Input::Press(switch));
        }
        m.input(m.now, Input::Press(Switch::C));
    }),
    still("service-switches", |m| {
        m.overhear(Input::Signal(Signal::Jammed(Switch::Up)));
        open(m, &[Leaf::Switches]);
    }),
    still("service-display", |m| open(m, &[Leaf::Display])),
    still("service-pattern", |m| open(m, &[Leaf::Pattern])),
    still("service-coins", |m| {
        m.choose(SettingOverride::FreePlay(false));
        open(m, &[Leaf::Coins]);
    }),
    still("service-books", |m| books(m, 0)),
    still("service-weeks", |m| books(m, 2)),
    still("service-clock", |m| {
        let date = Date { year: 2026, month: 3, day: 2 };
        m.service.time = Some(LocalTime { date, hour: 17, minute: 30 });
        open(m, &[Leaf::Books, Leaf::Clock(ClockField::Day)]);
    }),
    still("service-game", |m| open(m, &[Leaf::Game])),
    still("service-seed", |m| {
        m.choose(SettingOverride::FixedSeed(Some(1983)));
        open(m, &[Leaf::Game, Leaf::Seed(1)]);
    }),
    still("service-names", |m| open(m, &[Leaf::Names])),
    still("service-entries", entries),
    still("service-entry", |m| {
        entries(m);
        m.do_deed(Deed::Pick(0));
    }),
    still("service-rename", |m| {
        entries(m);
        m.do_deed(Deed::Pick(0));
        m.open_leaf(Leaf::Rename);
    }),
    still("service-houses", houses),
    still("service-new-seal", |m| {
        houses(m);
        m.do_deed(Deed::Pick(0));
    }),
    still("service-network", |m| {
        super::online::in_trouble(m);
        open(m, &[Leaf::Network]);
    }),
    still("service-data", |m| open(m, &[Leaf::Data])),
    still("service-backup", |m| {
        open(m, &[Leaf::Data]);
        m.do_deed(Deed::Backup);
        let path = "/media/naqbu/usb/harbour-bar-3f9a1c-2026-03-01-1.naqbu-backup"
            .try_into()
            .unwrap_or_default();
        answer(m, ServiceReply::Written(path));
    }),
    still("service-files", files),
    still("service-import", |m| {
        files(m);
        m.do_deed(Deed::Pick(0));
        let origin = Origin::Another("Station Arcade (b04e77)".try_into().unwrap_or_default());
        answer(m, ServiceReply::Checked(Contents::Backup { origin, houses: 41, scores: 1260 }));
    }),
    still("service-resets", |m| open(m, &[Leaf::Resets])),
    still("service-confirm", |m| {
        open(m, &[Leaf::Resets, Leaf::Confirm(Loss::Reset(Reset::Houses))])
    }),
    still("service-lock", |m| open(m, &[Leaf::Lock])),
];

fn open(machine: &mut Machine, leaves: &[Leaf]) {
    machine.summary.cabinet = "Harbour Bar (3f9a1c)".try_into().unwrap_or_default();
    machine.open_service(Entrance::TestSwitch);
    leaves.iter().for_each(|&leaf| machine.open_leaf(leaf));
}

fn answer(machine: &mut Machine, reply: ServiceReply) {
    machine.service.desk.request();
    machine.service_reply(Reply::Service(reply));
}

fn troubled(machine: &mut Machine) {
    let mistake = "naqbu.toml:2: there is no key `stik`; the nearest is `stick`";
    machine.tell_operator(Trouble::Config, Some(mistake));
    machine.summary.health = Health::Volatile;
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
    open(machine, &[Leaf::Books]);
    machine.perform_service(Action::Tab(tab));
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
    open(machine, &[Leaf::Entries { skip: 0 }]);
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
    open(machine, &[Leaf::Houses { errand: HouseErrand::Reseal, skip: 0 }]);
    machine.service.desk.request();
    machine.service_reply(Reply::Houses(page));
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
    open(machine, &[Leaf::Files(FileKind::Backup)]);
    answer(machine, ServiceReply::Files(folder));
}
