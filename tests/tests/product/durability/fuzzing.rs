//! Every reader of a file, given damaged ones. Whatever is accepted is then played.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use crc::{CRC_32_ISCSI, Crc};
use naqbu_bot::{Bot, Goal};
use naqbu_host::{Config, ConfigFile, Engine, Playback, Storage};
use naqbu_machine::{Budget, HeroStatus, Key, Setup};
use naqbu_records::Switch::{A, B, Coin, Down, Start};
use naqbu_records::{
    FileKind, FloodCredit, HouseId, Millis, Request, RunHeader, ServiceReply, ServiceRequest,
    SettingOverride,
};
use naqbu_rules::{Game, InheritanceRules};
use naqbu_store::{Inspection, Store};
use naqbu_tests::fuzz::{MOST_ALLOCATED, Mutator, extremes};
use naqbu_tests::stored::{
    begin_flood, end_flood, end_runs, explorer, house_with_estate, insert_coins, open, operate,
    run_id, save_hero, serve, winner_at_market,
};
use naqbu_tests::{Masher, count};
use tempfile::TempDir;

use super::{copy_of, exported, offer};

const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);
const HEADER: usize = 16;
const GUEST: HouseId = HouseId(7);
/// The tags of an item and a hero, then the hero's header and parts.
type HeroEntry = ([u8; 2], RunHeader, Vec<Vec<u8>>);

/// Runs every seed, and names each that panics. A case says whether its input was accepted.
fn fuzz(quick: u64, full: u64, mut case: impl FnMut(&mut Mutator) -> bool) {
    let (cases, mut accepted, mut panicked) = (count(quick, full), 0, Vec::new());
    for seed in 0..cases {
        match catch_unwind(AssertUnwindSafe(|| case(&mut Mutator::new(seed)))) {
            Ok(was_accepted) => accepted += u64::from(was_accepted),
            Err(_) => panicked.push(seed),
        }
    }
    println!("{accepted} of {cases} were accepted");
    assert_eq!(panicked, [0; 0], "these seeds panicked");
    assert!((cases / 20..cases - cases / 20).contains(&accepted), "the damage is too even");
}

fn within_memory_limit<T>(read: impl FnOnce() -> T) -> T {
    let mut outcome = None;
    let used = allocation_counter::measure(|| outcome = Some(read()));
    assert!(used.bytes_max < MOST_ALLOCATED, "{used:?}");
    outcome.unwrap()
}

fn record(version: [u8; 4], payload: &[u8]) -> Vec<u8> {
    let fields = [*b"NAQB", version, (payload.len() as u32).to_le_bytes()].concat();
    let crc = CRC.checksum(&[&fields, payload].concat());
    [&fields, &crc.to_le_bytes()[..], payload].concat()
}

/// Changes a value in a record, and makes its checksum good again.
fn forge(intact: &[u8], dice: &mut Mutator) -> Vec<u8> {
    let mut payload = intact[HEADER..].to_vec();
    match postcard::from_bytes::<HeroEntry>(&payload) {
        Ok((tags @ [0, 3], header, mut parts)) if dice.below(20) > 0 => {
            let part = dice.below(parts.len()).min(dice.below(3));
            parts[part] = forge(&parts[part], dice);
            payload = postcard::to_extend(&(tags, header, parts), Vec::new()).unwrap();
        }
        _ => dice.value(&mut payload),
    }
    record(intact[4..8].try_into().unwrap(), &payload)
}

/// Forges one record of a backup or a house's file, and the file's ending to match.
fn forge_file(mut intact: &[u8], dice: &mut Mutator) -> Vec<u8> {
    if dice.below(10) == 0 {
        let mut bytes = intact.to_vec();
        dice.bytes(&mut bytes);
        return bytes;
    }
    let mut records = Vec::new();
    while let Some(length) = intact.get(8..12) {
        let length = HEADER + u32::from_le_bytes(length.try_into().unwrap()) as usize;
        records.push(intact.split_off(..length).unwrap().to_vec());
    }
    records.pop();
    let [at, other] = [0; 2].map(|_| dice.below(records.len()));
    match dice.below(20) {
        0 => records[at] = records[other].clone(),
        1 => records.swap(at, other),
        _ => records[at.max(other)] = forge(&records[at.max(other)], dice),
    }
    let link = |chain: u32, record: &Vec<u8>| {
        CRC.checksum(&[&chain.to_le_bytes(), &record[12..HEADER]].concat())
    };
    let ending = postcard::to_extend(&(1_u8, records.iter().fold(0, link)), Vec::new()).unwrap();
    [records.concat(), record(1_u32.to_le_bytes(), &ending)].concat()
}

/// Most of these tests' time would otherwise go in waiting for the disk.
fn quick_disk() -> TempDir {
    tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap()
}

/// A guest whom the bot has played for so many turns.
fn veteran(seed: u64, turns: u32) -> Game {
    let mut game = explorer(seed, 2 * seed as u32);
    game.stage().level(20).max_hp(5000).hp(5000);
    play_on(&mut game, turns);
    game
}

fn play_on(game: &mut Game, turns: u32) {
    let mut bot = Bot::new(Goal::Win);
    for _ in 0..turns {
        let Some(command) = bot.decide(game) else { break };
        game.apply(command).ok();
    }
}

/// A small cabinet with one of everything.
fn stocked_store(disk: &Path) -> Store {
    let mut store = Store::open(disk).unwrap();
    serve(&mut store, Request::Override(SettingOverride::FreePlay(false)));
    insert_coins(&mut store, 3);
    end_runs(&mut store, 1, 2, |run| (GUEST.0, format!("Ea{run}")));
    operate(&mut store, ServiceRequest::StartEvent(Default::default()));
    begin_flood(&mut store, FloodCredit::first(run_id(3)), None);
    end_flood(&mut store, 3, "Gula", None);
    save_hero(&mut store, house_with_estate(GUEST.0, None), veteran(1, 50));
    store
}

/// Plays the guest's hero and heir by the bot, then the cabinet through its panel.
fn play(mut store: Store, dice: &mut Mutator) -> Option<HeroStatus> {
    if let Some((house, run)) = open(&mut store, GUEST) {
        let mut estate = house.estate;
        if let Some(mut run) = run {
            play_on(&mut run.game, 40);
            let rules = InheritanceRules { bank: true, experience_percent: 10 };
            estate = estate.into_iter().chain([run.game.bequeath(rules)]).nth(dice.below(2));
        }
        estate.into_iter().for_each(|family| play_on(&mut Game::new(family.heir(1)), 10));
    }
    operate(&mut store, ServiceRequest::Books);
    mash_panel(Engine::start(Setup::default(), Storage::Immediate(store)), dice)
}

fn mash_panel(engine: Engine, dice: &mut Mutator) -> Option<HeroStatus> {
    let mut playback = Playback::at_rate(engine, 4);
    playback.tap(&[Coin]);
    playback.key(Key::Char('k'));
    playback.wait(Millis(1000));
    playback.engine.compose(Budget::FULL);
    let opening = [&[B][..], &[Start], &[Down], &[A], &[A], &[A]];
    let mashing = Masher::new(dice.below(1000) as u64).map(|(switches, _)| switches);
    for switches in opening.into_iter().chain(mashing).take(16) {
        playback.tap(switches);
        playback.engine.compose(Budget::FULL);
    }
    playback.engine.status().hero
}

#[test]
fn the_fuzzing_reaches_the_stored_hero_through_the_panel() {
    let disk = quick_disk();
    let hero = play(stocked_store(disk.path()), &mut Mutator::new(0)).unwrap();
    assert!(hero.turn > veteran(1, 50).turn());
}

fn import(kind: FileKind, intact: &[u8], dice: &mut Mutator) -> bool {
    let disk = quick_disk();
    let name = offer(disk.path(), "file", &forge_file(intact, dice));
    let mut store = Store::open(disk.path()).unwrap();
    let reply = within_memory_limit(|| operate(&mut store, ServiceRequest::Import(kind, name)));
    let view = Inspection::open(disk.path()).unwrap();
    view.verify().unwrap();
    if reply == ServiceReply::Done {
        play(store, dice);
    } else {
        assert_eq!(view.counts().unwrap(), Default::default(), "{reply:?}");
    }
    reply == ServiceReply::Done
}

#[test]
fn exported_houses() {
    let disk = quick_disk();
    let mut store = Store::open(disk.path()).unwrap();
    let veterans = [0, 1, 2, 4].map(|seed| veteran(seed, 100 * seed as u32));
    let files = veterans.into_iter().chain([winner_at_market()]).map(|game| {
        save_hero(&mut store, house_with_estate(GUEST.0, None), game);
        exported(&mut store, ServiceRequest::Export(GUEST))
    });
    let files: Vec<_> = files.collect();
    fuzz(300, 20_000, |dice| import(FileKind::House, &files[dice.below(files.len())], dice));
}

/// Chance seldom hits one field with one value, so this tries each in turn.
#[test]
fn every_number_of_a_hero_and_their_floor_at_its_largest() {
    let game = veteran(2, 60);
    let floor = game.floor_records().next().unwrap();
    let hero = postcard::to_extend(game.run_record(), Vec::new()).unwrap();
    let floor = postcard::to_extend(floor, Vec::new()).unwrap();
    let positions = |from, to| (from..to).step_by(count(13, 1) as usize);
    let heroes = positions(0, hero.len()).flat_map(|at| extremes(&hero, at));
    let floors = positions(floor.len() - 400, floor.len()).flat_map(|at| extremes(&floor, at));
    let bad_heroes = heroes.map(|bad| (bad, floor.clone()));
    let saves: Vec<_> = bad_heroes.chain(floors.map(|bad| (hero.clone(), bad))).collect();
    let mut saves = saves.iter();
    fuzz(saves.len() as u64, saves.len() as u64, |dice| {
        let (hero, floor) = saves.next().unwrap();
        let Ok((hero, [])) = postcard::take_from_bytes(hero) else { return false };
        let Ok((floor, [])) = postcard::take_from_bytes(floor) else { return false };
        let Ok(game) = Game::restore(hero, [floor]) else { return false };
        let disk = quick_disk();
        let mut store = Store::open(disk.path()).unwrap();
        save_hero(&mut store, house_with_estate(GUEST.0, None), game);
        play(store, dice);
        true
    });
}

#[test]
fn backups() {
    let disk = quick_disk();
    let intact = exported(&mut stocked_store(disk.path()), ServiceRequest::Backup);
    fuzz(100, 5000, |dice| import(FileKind::Backup, &intact, dice));
}

#[test]
fn databases() {
    let original = quick_disk();
    stocked_store(original.path()).finish();
    fuzz(100, 5000, |dice| {
        let disk = copy_of(original.path(), &["naqbu.db", "naqbu.good"]);
        let file = disk.path().join("naqbu.db");
        let tables = [
            "singles",
            "days",
            "houses",
            "snapshots",
            "parts",
            "scores",
            "outbox",
            "flood_games",
            "replays",
            "flood_outbox",
        ];
        if let Some(table) = tables.get(dice.below(tables.len() + 3)) {
            let sql = rusqlite::Connection::open(&file).unwrap();
            let rows = format!("SELECT record FROM {table} ORDER BY rowid");
            let mut rows = sql.prepare(&rows).unwrap();
            let rows: Vec<Vec<u8>> =
                rows.query_map([], |row| row.get(0)).unwrap().flatten().collect();
            let intact = &rows[dice.below(rows.len())];
            let twin = if tables[..3].contains(table) { ", twin = ?1" } else { "" };
            let update = format!("UPDATE {table} SET record = ?1{twin} WHERE record = ?2");
            sql.execute(&update, (forge(intact, dice), intact)).unwrap();
        } else {
            let mut bytes = fs::read(&file).unwrap();
            (0..=dice.below(4)).for_each(|_| dice.bytes(&mut bytes));
            fs::write(&file, bytes).unwrap();
        }
        // Damage can spell a newer format, which is refused.
        let Ok(store) = within_memory_limit(|| Store::open(disk.path())) else { return false };
        within_memory_limit(|| Inspection::open(disk.path()).and_then(|view| view.verify()).ok());
        play(store, dice);
        !disk.path().join("naqbu.db.damaged-1").exists()
    });
}

#[test]
fn configs() {
    let disk = quick_disk();
    let file = disk.path().join("naqbu.toml");
    let intact = Config::default().effective(&[]).to_string();
    let intact: Vec<_> =
        intact.lines().filter_map(|line| line.split('#').next()).map(str::trim).collect();
    fuzz(600, 60_000, |dice| {
        fs::write(&file, dice.text(&intact.join("\n"))).unwrap();
        let (config, trouble) =
            within_memory_limit(|| ConfigFile::Named(file.clone()).boot(disk.path()));
        if trouble.is_none() {
            mash_panel(Engine::start(config.setup().unwrap(), Storage::None), dice);
        }
        trouble.is_none()
    });
}

#[test]
fn word_lists() {
    let disk = quick_disk();
    let [file, list] = ["naqbu.toml", "list.txt"].map(|name| disk.path().join(name));
    fs::write(&file, "[names]\ndeny_list = 'list.txt'\nallow_list = 'list.txt'").unwrap();
    let intact = "# ours\ntiamat, =apsu; \"king u\"\nḫumbaba\tl33t\n1. zz-zz (rude)";
    fuzz(600, 60_000, |dice| {
        fs::write(&list, dice.text(intact)).unwrap();
        let Ok(config) = within_memory_limit(|| Config::load(&file)) else { return false };
        let name: String = String::from_utf8_lossy(&dice.text(intact)).chars().take(40).collect();
        within_memory_limit(|| config.words.allows(&name));
        config.skipped.is_empty()
    });
}
