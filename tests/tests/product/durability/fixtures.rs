//! Files as each format's release wrote them, which every later release must read the same.
//!
//! `NAQBU_WRITE_FIXTURES=1 cargo test -p naqbu-tests --test product fixtures` writes those of
//! the present format. Once a format is released, its files are never written again.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use naqbu_host::Config;
use naqbu_records::{
    Admission, ChosenName, Contact, ContactStroke, Currency, DeviceId, EventPlan, FileKind,
    FloodCredit, FloodRequest, HouseId, Modes, Money, Prices, ReplayState, Reply, Request,
    Schedule, ScoredRun, ServiceReply, ServiceRequest, SettingOverride, StoreSummary, Switch,
    Takings, TakingsDelta, Tier, Tiers, Visibility, WeekTime, Weekday, Wiring,
};
use naqbu_rules::Command;
use naqbu_store::{Backup, Calendar, Day, Inspection, ServerToken, Store, StoreOptions};
use naqbu_tests::stored::{
    SEAL, begin_flood, end_flood, end_runs, explorer, house_with_estate, insert_coins, open,
    operate, run_id, save_hero, serve, winner_at_market,
};
use tempfile::TempDir;

use super::{copy_of, exported, offer};

const STATE: [&str; 3] = ["naqbu.db", "naqbu.good", "naqbu.settings"];
const BACKUP: &str = "cabinet.naqbu-backup";
const HOUSE: &str = "Ea.naqbu-house";
const CONTENTS: &str = "contents.txt";
const EA: HouseId = HouseId(1);

/// Every format's folder, the present one last.
static FORMATS: LazyLock<[PathBuf; 2]> = LazyLock::new(|| {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let folders = ["format-1", "format-2"].map(|name| fixtures.join(name));
    if env::var_os("NAQBU_WRITE_FIXTURES").is_some() {
        write(&folders[1]);
    }
    folders
});

fn today() -> Option<Day> {
    Day::new(2026, 12, 25)
}

fn options() -> StoreOptions {
    StoreOptions { calendar: Calendar::new(today), ..StoreOptions::default() }
}

fn store_in(disk: &Path) -> Store {
    Store::open_with(disk, options()).unwrap()
}

fn write(folder: &Path) {
    let disk = tempfile::tempdir().unwrap();
    let (config, deny) = (disk.path().join("naqbu.toml"), disk.path().join("deny.txt"));
    fs::write(&config, "[coins]\ntime_limit_minutes = 5\n[cabinet]\nname = 'Harbour Bar'").unwrap();
    let mut schedule = Schedule::default();
    schedule.set(WeekTime::new(Weekday::Friday, 17.into()), Admission::Free);
    let tier = Tier { coins: 4.try_into().unwrap(), credits: 5.try_into().unwrap() };
    let tiers = Tiers([Some(tier), None, None]);
    fs::write(deny, "zorblat").unwrap();
    let mut store = Config::load(&config).unwrap().open_store(disk.path(), |_| options()).unwrap();
    let mut wiring = Wiring::default();
    let contact = Contact { device: DeviceId(9), code: 288, stroke: ContactStroke::Press };
    wiring.learn(&[(Switch::A, contact)]);
    for choice in [
        SettingOverride::FreePlay(false),
        SettingOverride::FixedSeed(Some(u64::MAX)),
        SettingOverride::Modes(Some(Modes::FloodFirst)),
        SettingOverride::CoinValue(Some(Money(50))),
        SettingOverride::Currency(Currency::new("GBP").unwrap()),
        SettingOverride::Tiers(tiers),
        SettingOverride::DayEnds(4.into()),
        SettingOverride::Schedule(schedule),
        SettingOverride::Name(ChosenName::new("Snug")),
        SettingOverride::DailyBackups(3),
    ] {
        serve(&mut store, Request::Override(choice));
    }
    insert_coins(&mut store, 6);
    play_the_flood(&mut store);
    operate(&mut store, ServiceRequest::Collect);
    let prices = Prices { tiers, coin_value: Some(Money(50)), ..Prices::default() };
    let takings = Takings { coins: 2, ..Takings::default() };
    serve(&mut store, Request::Bank(TakingsDelta { takings, prices }));
    let (address, token) = ("https://kings.invalid".into(), "made-up".into());
    store.handle().set_membership(Some(&ServerToken { address, token, is_typed: true })).unwrap();
    operate(&mut store, ServiceRequest::EndGuide);
    end_runs(&mut store, 1, 3, |run| (run.into(), format!("Anu{run}")));
    save_hero(&mut store, house_with_estate(2, None), winner_at_market());
    save_hero(&mut store, house_with_estate(EA.0, Some("Ea")), explorer(1, 2));
    let hide = ServiceRequest::Hide(run_id(3), Visibility::Hidden);
    for request in [ServiceRequest::SetCode(Some(SEAL)), ServiceRequest::Wire(wiring), hide] {
        operate(&mut store, request);
    }
    let put = |name, bytes: &[u8]| fs::write(folder.join(name), bytes).unwrap();
    fs::create_dir_all(folder).unwrap();
    put(BACKUP, &exported(&mut store, ServiceRequest::Backup));
    put(HOUSE, &exported(&mut store, ServiceRequest::Export(EA)));
    put(CONTENTS, contents(disk.path(), &mut store).as_bytes());
    store.finish();
    drop(store);
    STATE.iter().for_each(|name| put(name, &fs::read(disk.path().join(name)).unwrap()));
}

/// A game, a continue that is cut off, and a game in an event.
fn play_the_flood(store: &mut Store) {
    let plan = EventPlan { name: "Friday".try_into().unwrap(), seed: 12, hours: 3.try_into().ok() };
    operate(store, ServiceRequest::StartEvent(plan));
    let (first, event) = (FloodCredit::first(run_id(11)), Some(summary(store).flood.events[0].id));
    begin_flood(store, first, None);
    end_flood(store, 11, "Gula", None);
    begin_flood(store, first.next(), None);
    serve(store, Request::Flood(FloodRequest::Abandon(first.next())));
    begin_flood(store, FloodCredit::first(run_id(12)), event);
    end_flood(store, 12, "Nabu", event);
}

fn summary(store: &mut Store) -> StoreSummary {
    let Reply::Summary(summary) = serve(store, Request::Summary) else { panic!("no summary") };
    summary
}

fn contents(disk: &Path, store: &mut Store) -> String {
    [settings(disk), records(disk), flood(disk, store), money(disk), hero(store)].concat()
}

/// Nothing, for a cabinet of format 1.
fn money(disk: &Path) -> String {
    let view = Inspection::open(disk).unwrap();
    let Takings { money, valued_coins, .. } = view.books(None).unwrap().lifetime;
    let added = (money, valued_coins, view.credits().unwrap().streak, view.membership().unwrap());
    let mut lines = Vec::from_iter((added != Default::default()).then(|| format!("{added:?}")));
    lines.extend(view.collections().unwrap().iter().map(|collection| format!("{collection:?}")));
    lines.into_iter().map(|line| line + "\n").collect()
}

/// Nothing, for a cabinet that has never played it. What a change of the rules or of the time zone
/// would alter is left out.
fn flood(disk: &Path, store: &mut Store) -> String {
    let (view, summary) = (Inspection::open(disk).unwrap(), summary(store).flood);
    let takings = view.books(today()).unwrap().days[0].1.flood;
    let mut lines = Vec::from_iter((takings != Default::default()).then(|| format!("{takings:?}")));
    let events = summary.events.iter();
    lines.extend(events.clone().map(|event| format!("{} with seed {}", event.name, event.seed)));
    for row in
        [&summary.all_time, &summary.today].into_iter().chain(events.map(|it| &it.top)).flatten()
    {
        assert_ne!(row.replay, ReplayState::Missing);
        lines.push(format!("{:?}", row.game));
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

fn settings(disk: &Path) -> String {
    let view = Inspection::open(disk).unwrap();
    let (id, choices) = (view.cabinet_id().unwrap(), view.choices().unwrap());
    let (wiring, has_code) = (view.wiring().unwrap(), view.has_code().unwrap());
    format!("{id:?}\n{choices:?}\n{wiring:?}\ncode {has_code}\n")
}

fn records(disk: &Path) -> String {
    let view = Inspection::open(disk).unwrap();
    let (purse, today) = (view.credits().unwrap(), view.books(today()).unwrap().days[0]);
    // The fixtures list the Flood's figures, and money, apart from these.
    let counts = view.counts().unwrap();
    let mut text = format!("{purse:?}\n{} {:?}\n{counts:?}\n", today.0, today.1)
        .replace(&format!(", flood: {:?}", today.1.flood), "")
        .replace(&format!(", streak: {}", purse.streak), "")
        .replace(
            &format!(", money: {:?}, valued_coins: {}", today.1.money, today.1.valued_coins),
            "",
        )
        .replace(&format!(", flood_games: {}", counts.flood_games), "");
    for ScoredRun { id, house, score, ranked } in view.scores().unwrap() {
        // The fixtures list a run's ids among the fields of its score.
        let fields = format!("{score:?}").replace("Score { ", "").replace(" }", "");
        text += &format!("Score {{ run: {id:?}, house: {house:?}, {fields}, ranked: {ranked} }}\n");
    }
    for house in view.houses().unwrap() {
        text += &format!("{:?} {} sealed {}\n", house.house, house.name, house.sealed);
    }
    text
}

/// Ea's hero, who must also be able to play on.
fn hero(store: &mut Store) -> String {
    let (house, Some(mut run)) = open(store, EA).unwrap() else { panic!("no hero") };
    let game = &mut run.game;
    let (place, floors) = ((game.depth(), game.pos()), game.floor_records().count());
    let text =
        format!("{} death, {place:?}, {floors} floors, {:?}\n", house.deaths, game.hero().hp);
    game.apply(Command::Wait).unwrap();
    text
}

fn expected(folder: &Path) -> String {
    fs::read_to_string(folder.join(CONTENTS)).unwrap()
}

fn restored(folder: &Path) -> TempDir {
    let disk = tempfile::tempdir().unwrap();
    Backup::check(&folder.join(BACKUP)).unwrap().restore_to(disk.path(), options()).unwrap();
    disk
}

#[test]
fn the_database_the_good_copy_and_the_backup_each_give_the_same_cabinet() {
    for folder in FORMATS.iter() {
        for disk in [copy_of(folder, &STATE[..1]), copy_of(folder, &STATE[1..2]), restored(folder)]
        {
            let mut store = store_in(disk.path());
            assert_eq!(contents(disk.path(), &mut store), expected(folder));
            Inspection::open(disk.path()).unwrap().verify().unwrap();
            assert!(!summary(&mut store).is_new);
            assert!(!disk.path().join("naqbu.db.damaged-1").exists());
        }
    }
}

#[test]
fn the_spare_settings_and_the_house_give_their_parts_of_it() {
    for folder in FORMATS.iter() {
        let disk = copy_of(folder, &STATE[2..]);
        let mut store = store_in(disk.path());
        assert!(expected(folder).starts_with(&settings(disk.path())));
        let name = offer(disk.path(), HOUSE, &fs::read(folder.join(HOUSE)).unwrap());
        let reply = operate(&mut store, ServiceRequest::Import(FileKind::House, name));
        assert_eq!(reply, ServiceReply::Done);
        assert!(expected(folder).ends_with(&hero(&mut store)));
    }
}

#[test]
fn a_backup_of_format_2_brings_its_settings() {
    let mut config = Config::default();
    config.open_store(restored(&FORMATS[1]).path(), Config::store_options).unwrap();
    assert_eq!(config.name.as_deref(), Some("Harbour Bar"));
    assert!(config.policy.time_limit.is_some() && !config.words.allows("Zorblat"));
}

#[test]
fn the_present_format_is_still_written_byte_for_byte() {
    let [.., folder] = &*FORMATS;
    let disk = copy_of(folder, &STATE[..1]);
    let mut store = store_in(disk.path());
    for (request, name) in [(ServiceRequest::Backup, BACKUP), (ServiceRequest::Export(EA), HOUSE)] {
        let is_same = exported(&mut store, request) == fs::read(folder.join(name)).unwrap();
        assert!(is_same, "a stored type has changed; see docs/developing.md");
    }
}
