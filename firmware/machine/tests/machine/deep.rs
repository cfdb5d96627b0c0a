//! A winner's choice, and what the store holds at each moment that the power could go.

use naqbu_machine::{Key, Monitor, Setup};
use naqbu_records::{
    House, HouseId, Preferences, Run, RunAccount, RunHeader, RunId, ScoredRun, SettingOverride,
};
use naqbu_rules::stage::Stage;
use naqbu_rules::{Class, Depth, Fate, Game, Gold, MonsterKind, Status};

use crate::fixtures::{UPRIGHT, coin_mode, die};
use crate::largest::longest_name;
use crate::storage::{Disk, TestStore};
use crate::tester::Tester;

fn facing_enki() -> TestStore {
    let mut game =
        Stage::arena(1, Class::Warrior, Depth::BOTTOM).level(25).gold(Gold(700)).finish();
    let enki = game.stage().monster(MonsterKind::Enki, 1, 0).unwrap();
    game.stage().monster_health(enki, 1, 300).hold(enki, 100);
    let house = House::new(HouseId(900), Preferences { hints: false, ..Preferences::default() });
    let account = RunAccount { paid: true, seconds_played: 0, seconds_left: Some(100) };
    let header = RunHeader { account, ..RunHeader::new(RunId(901), house.id) };
    TestStore::holding(house, Run { header, game })
}

fn win(tester: &mut Tester) {
    while tester.game().fate() == Fate::Alive {
        tester.taps("right");
    }
    tester.wait(5000);
    assert_eq!(tester.screen(), "victory");
}

fn at_victory(setup: Setup) -> Tester {
    let mut tester = Tester::resuming(setup, facing_enki());
    win(&mut tester);
    tester
}

/// Cuts the power, and takes Continue.
fn after_power_cut(tester: Tester) -> Tester {
    let mut tester = Tester::on_title(tester.store);
    tester.taps("start down a");
    tester.wait(5000);
    tester
}

fn go_on(tester: &mut Tester) {
    tester.choose("Go on down");
    tester.wait(3000);
    assert_eq!(tester.screen(), "play");
}

fn go_down(tester: &mut Tester) {
    let way = tester.pos().towards(tester.game().stairs_down().unwrap()).unwrap();
    tester.push(way);
    tester.taps("a");
    tester.wait(2000);
}

/// The one score, and the house's wins and deaths.
fn records(tester: &mut Tester) -> (ScoredRun, u32, u32) {
    let house = tester.store.house();
    (tester.store.score(), house.wins, house.deaths)
}

fn resume_changed(mut tester: Tester, change: impl FnOnce(&mut Game)) -> Tester {
    tester.store.edit(|_, run| change(&mut run.game));
    Tester::resuming(Setup::default(), tester.store)
}

fn beside_a_killer(game: &mut Game) {
    game.stage().clear_monsters().move_to_largest_room().hp(1).monster(MonsterKind::Zaqiqu, 1, 0);
}

#[test]
fn a_winner_who_has_not_chosen_can_still_go_on_and_has_won_once() {
    let mut tester = at_victory(Setup::default());
    let won = records(&mut tester);
    assert!(won.0.score.won && (won.1, won.2) == (1, 0));
    for walks_away in [false, true, false] {
        if walks_away {
            tester.wait(600_000);
            assert!(!matches!(tester.screen(), "victory" | "play"));
        }
        tester = after_power_cut(tester);
        assert_eq!((tester.screen(), records(&mut tester)), ("victory", won));
    }
    tester.key(Key::Char('x'));
    go_on(&mut tester);
    let mut tester = after_power_cut(tester);
    assert_eq!((tester.screen(), records(&mut tester)), ("play", won));
    assert!(tester.game().stairs_down().is_some());
}

#[test]
fn a_new_depth_is_recorded_at_once_and_a_death_below_settles_the_house_once() {
    let mut tester = at_victory(Setup::default());
    let (won, ..) = records(&mut tester);
    go_on(&mut tester);
    go_down(&mut tester);
    let deeper = won.with(|it| it.depth = Depth(11));
    assert_eq!(records(&mut tester), (deeper, 1, 0));
    assert!(tester.store.house().estate.is_none(), "the goods are still the hero's");

    let mut tester = resume_changed(tester, beside_a_killer);
    die(&mut tester);
    tester.assert_shows("who beat Enki");
    assert_eq!(records(&mut tester), (deeper, 1, 1));
    let (house, policy) = (tester.store.house(), Setup::default().policy);
    let experience = tester.game().clone().stage().experience();
    let share = experience * u64::from(policy.inherit_experience.percent()) / 100;
    assert_eq!(house.estate.as_ref().map(|estate| estate.experience()), Some(share));
    assert!(tester.store.counts().parked_heroes == 0 && !house.free_heir);
}

#[test]
fn choosing_an_heir_retires_the_winner() {
    let mut tester = after_power_cut(at_victory(Setup::default()));
    let won = records(&mut tester);
    tester.choose("Heir");
    let mut tester = after_power_cut(tester);
    assert_eq!((tester.depth(), records(&mut tester)), (Depth::TOWN, won));
    assert!(tester.game().score().inherited && tester.store.counts().parked_heroes == 1);
}

#[test]
fn going_on_costs_no_credit_and_the_time_limit_carries_on() {
    let mut store = facing_enki();
    store.add_credits(1);
    let mut tester = Tester::resuming(coin_mode(1, 5), store);
    win(&mut tester);
    let left = |tester: &mut Tester| tester.store.hero().header.account.seconds_left.unwrap();
    let at_victory = left(&mut tester);
    go_on(&mut tester);
    go_down(&mut tester);
    assert!((at_victory - 8..at_victory).contains(&left(&mut tester)) && tester.credits() == 1);
}

#[test]
fn with_the_deep_closed_a_victory_ends_the_run_but_nobody_below_is_turned_out() {
    let closed = SettingOverride::Bottomless(false);
    let mut store = facing_enki();
    store.set(closed);
    let mut tester = Tester::resuming(Setup::default(), store);
    win(&mut tester);
    let mut undecided = at_victory(Setup::default());
    undecided.store.set(closed);
    for mut tester in [tester, after_power_cut(undecided)] {
        tester.assert_hides("Go on down");
        assert!(tester.store.counts().parked_heroes == 0 && tester.store.house().estate.is_some());
        assert_eq!(records(&mut tester).1, 1);
    }

    let mut tester = at_victory(Setup::default());
    go_on(&mut tester);
    tester.store.set(closed);
    let mut tester = Tester::resuming(Setup::default(), tester.store);
    go_down(&mut tester);
    assert_eq!(records(&mut tester).0.score.depth, Depth(11));
}

#[test]
fn a_victory_that_could_not_be_stored_is_stored_later_with_its_hero() {
    for goes_on in [false, true] {
        let mut tester = Tester::resuming(Setup::default(), facing_enki());
        tester.store.disk = Disk::Full;
        win(&mut tester);
        if goes_on {
            go_on(&mut tester);
        }
        tester.repair_disk_and_wait(12_000);
        let mut tester = after_power_cut(tester);
        assert_eq!(tester.screen(), if goes_on { "play" } else { "victory" });
        let (run, wins, deaths) = records(&mut tester);
        assert_eq!((run.score.won, wins, deaths), (true, 1, 0));
    }
}

#[test]
fn the_largest_depth_is_shown_whole_on_every_screen() {
    fn check(tester: &mut Tester) {
        for monitor in [UPRIGHT, Monitor::default()] {
            tester.machine.set_monitor(monitor);
            tester.wait(3000);
            tester.assert_shows("107,374,182,300");
        }
    }
    let mut tester = resume_changed(at_victory(Setup::default()), |game| {
        game.rename(longest_name(), None);
        let stage = game.stage().floor(Depth::LAST.above()).clear_monsters().move_to_stairs_down();
        let stage = stage.level(30).status(Status::Heroic, 40).status(Status::Blessed, 40);
        stage.status(Status::Hasted, 40);
    });
    tester.taps("a");
    check(&mut tester);

    let other = House::new(HouseId(1), Preferences::default());
    let header = RunHeader::new(RunId(2), other.id);
    let mut store = TestStore::holding(other, Run { header, game: tester.game().clone() });
    store.save(tester.store.house(), tester.store.hero());
    let mut summary = Tester::on_title(store);
    summary.taps("start down a");
    check(&mut summary);

    let mut tester = resume_changed(tester, beside_a_killer).with_largest_replies();
    die(&mut tester);
    check(&mut tester);
    tester.choose("King List");
    check(&mut tester);
}

#[test]
fn a_failed_write_does_not_bury_a_winner_who_is_already_stored() {
    let mut tester = Tester::on_title(at_victory(Setup::default()).store);
    // The disk fills before the title has heard of it.
    tester.store.disk = Disk::Full;
    tester.taps("start down a");
    tester.wait(5000);
    tester.choose("Leave");
    tester.repair_disk_and_wait(21_000);
    assert_eq!(tester.store.counts().parked_heroes, 1);
}
