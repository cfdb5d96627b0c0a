//! A winner's choice, and what the store holds at each moment that the power could go.

use naqbu_machine::{Budget, Key, Monitor, PointingDevice, Setup};
use naqbu_records::{
    House, HouseId, Preferences, Purse, Run, RunAccount, RunHeader, RunId, Score, SettingOverride,
};
use naqbu_render::Scene;
use naqbu_rules::stage::Stage;
use naqbu_rules::{Class, Depth, Fate, Game, Gold, MonsterKind, Name, Status};

use crate::coins::{coin_mode, credits};
use crate::rig::{Rig, checked_text};
use crate::runs::die;
use crate::store::{Condition, Store};

fn facing_enki() -> Store {
    let mut game =
        Stage::arena(1, Class::Warrior, Depth::BOTTOM).level(25).gold(Gold(700)).finish();
    let enki = game.stage().monster(MonsterKind::Enki, 1, 0).unwrap();
    game.stage().monster_health(enki, 1, 300).hold(enki, 100);
    let house = House::new(HouseId(900), Preferences { hints: false, ..Preferences::default() });
    let meter = RunAccount { paid: true, seconds_played: 0, seconds_left: Some(100) };
    let header = RunHeader { meter, ..RunHeader::new(RunId(901), house.id) };
    Store::holding(house, Run { header, game })
}

fn win(rig: &mut Rig) {
    while rig.game().fate() == Fate::Alive {
        rig.taps("right");
    }
    rig.wait(5000);
    assert_eq!(rig.screen(), "victory");
}

fn at_victory(setup: Setup) -> Rig {
    let mut rig = Rig::resuming(setup, facing_enki());
    win(&mut rig);
    rig
}

/// Cuts the power, and takes Continue.
fn after_power_cut(rig: Rig) -> Rig {
    let mut rig = Rig::on_title(rig.store);
    rig.taps("start down a");
    rig.wait(5000);
    rig
}

fn go_on(rig: &mut Rig) {
    rig.choose("Go on down");
    rig.wait(3000);
    assert_eq!(rig.screen(), "play");
}

fn go_down(rig: &mut Rig) {
    let way = rig.game().pos().towards(rig.game().stairs_down().unwrap()).unwrap();
    rig.push(way);
    rig.taps("a");
    rig.wait(2000);
}

/// The one score, and the house's wins and deaths.
fn records(rig: &Rig) -> (Score, u32, u32) {
    let ([(_, score)], [house]) = (&rig.store.ended[..], &rig.store.houses[..]) else {
        panic!("{} scores and {} houses", rig.store.ended.len(), rig.store.houses.len());
    };
    (*score, house.wins, house.deaths)
}

fn restage(mut rig: Rig, change: impl FnOnce(&mut Game)) -> Rig {
    change(&mut rig.store.parked[0].1.game);
    Rig::resuming(Setup::default(), rig.store)
}

fn beside_a_killer(game: &mut Game) {
    game.stage().clear_monsters().move_to_largest_room().hp(1).monster(MonsterKind::Zaqiqu, 1, 0);
}

#[test]
fn a_winner_who_has_not_chosen_can_still_go_on_and_has_won_once() {
    let mut rig = at_victory(Setup::default());
    let won = records(&rig);
    assert!(won.0.won && (won.1, won.2) == (1, 0));
    for walks_away in [false, true, false] {
        if walks_away {
            rig.wait(600_000);
            assert!(!matches!(rig.screen(), "victory" | "play"));
        }
        rig = after_power_cut(rig);
        assert_eq!((rig.screen(), records(&rig)), ("victory", won));
    }
    rig.key(Key::Char('x'));
    go_on(&mut rig);
    let rig = after_power_cut(rig);
    assert_eq!((rig.screen(), records(&rig)), ("play", won));
    assert!(rig.game().stairs_down().is_some());
}

#[test]
fn a_new_depth_is_recorded_at_once_and_a_death_below_settles_the_house_once() {
    let mut rig = at_victory(Setup::default());
    let (won, ..) = records(&rig);
    go_on(&mut rig);
    go_down(&mut rig);
    let deeper = Score { depth: Depth(11), ..won };
    assert_eq!(records(&rig), (deeper, 1, 0));
    assert!(rig.store.houses[0].estate.is_none(), "the goods are still the hero's");

    let mut rig = restage(rig, beside_a_killer);
    die(&mut rig);
    rig.assert_shows("who beat Enki");
    assert_eq!(records(&rig), (deeper, 1, 1));
    let (house, policy) = (&rig.store.houses[0], Setup::default().policy);
    let experience = rig.game().clone().stage().experience();
    let share = experience * u64::from(policy.inherit_experience.percent()) / 100;
    assert_eq!(house.estate.as_ref().map(|estate| estate.experience()), Some(share));
    assert!(rig.store.parked.is_empty() && !house.free_heir);
}

#[test]
fn choosing_an_heir_retires_the_winner() {
    let mut rig = after_power_cut(at_victory(Setup::default()));
    let won = records(&rig);
    rig.choose("Heir");
    let rig = after_power_cut(rig);
    assert_eq!((rig.game().depth(), records(&rig)), (Depth::TOWN, won));
    assert!(rig.game().score().inherited && rig.store.parked.len() == 1);
}

#[test]
fn going_on_costs_no_credit_and_the_time_limit_carries_on() {
    let store = Store { purse: Purse { credits: 1, coins: 0 }, ..facing_enki() };
    let mut rig = Rig::resuming(coin_mode(1, 5), store);
    win(&mut rig);
    let left = |rig: &Rig| rig.store.parked[0].1.header.meter.seconds_left.unwrap();
    let at_victory = left(&rig);
    go_on(&mut rig);
    go_down(&mut rig);
    assert!((at_victory - 8..at_victory).contains(&left(&rig)) && credits(&rig) == 1);
}

#[test]
fn with_the_deep_closed_a_victory_ends_the_run_but_nobody_below_is_turned_out() {
    let closed = vec![SettingOverride::Bottomless(false)];
    let mut rig =
        Rig::resuming(Setup::default(), Store { choices: closed.clone(), ..facing_enki() });
    win(&mut rig);
    let mut undecided = at_victory(Setup::default());
    undecided.store.choices = closed.clone();
    for mut rig in [rig, after_power_cut(undecided)] {
        assert!(!rig.text().contains("Go on down"));
        assert!(rig.store.parked.is_empty() && rig.store.houses[0].estate.is_some());
        assert_eq!(records(&rig).1, 1);
    }

    let mut rig = at_victory(Setup::default());
    go_on(&mut rig);
    rig.store.choices = closed;
    let mut rig = Rig::resuming(Setup::default(), rig.store);
    go_down(&mut rig);
    assert_eq!(records(&rig).0.depth, Depth(11));
}

#[test]
fn a_victory_that_could_not_be_stored_is_stored_later_with_its_hero() {
    for goes_on in [false, true] {
        let mut rig = Rig::resuming(Setup::default(), facing_enki());
        rig.store.condition = Condition::Full;
        win(&mut rig);
        if goes_on {
            go_on(&mut rig);
        }
        rig.store.condition = Condition::Sound;
        rig.wait(12_000);
        let rig = after_power_cut(rig);
        assert_eq!(rig.screen(), if goes_on { "play" } else { "victory" });
        assert!(matches!(records(&rig), (Score { won: true, .. }, 1, 0)));
    }
}

#[test]
fn the_largest_depth_is_shown_whole_on_every_screen() {
    fn check(rig: &mut Rig) {
        let upright = Monitor { width: 1080, height: 1920, pointer: PointingDevice::Touch };
        for monitor in [upright, Monitor::default()] {
            let mut scene = Box::<Scene>::default();
            rig.machine.set_monitor(monitor);
            rig.wait(3000);
            rig.machine.compose(&mut scene, Budget::FULL);
            let text = checked_text(&scene);
            assert!(text.contains("107,374,182,300"), "{text}");
        }
    }
    let mut rig = restage(at_victory(Setup::default()), |game| {
        game.rename(Name::new("WWWWWWWWWWWW").unwrap(), None);
        let stage = game.stage().floor(Depth::LAST.above()).clear_monsters().move_to_stairs_down();
        stage
            .level(30)
            .status(Status::Heroic, 40)
            .status(Status::Blessed, 40)
            .status(Status::Hasted, 40);
    });
    rig.taps("a");
    check(&mut rig);

    let other = House::new(HouseId(1), Preferences::default());
    let header = RunHeader::new(RunId(2), other.id);
    let mut store = Store::holding(other, Run { header, game: rig.game().clone() });
    store.houses.extend(rig.store.houses.clone());
    store.parked.extend(rig.store.parked.clone());
    let mut summary = Rig::on_title(store);
    summary.taps("start down a");
    check(&mut summary);

    let mut rig = restage(rig, beside_a_killer);
    die(&mut rig);
    check(&mut rig);
    rig.choose("King List");
    check(&mut rig);
}

#[test]
fn a_failed_write_does_not_bury_a_winner_who_is_already_stored() {
    let mut rig = Rig::on_title(at_victory(Setup::default()).store);
    // The disk fills before the title has heard of it.
    rig.store.condition = Condition::Full;
    rig.taps("start down a");
    rig.wait(5000);
    rig.choose("Leave");
    rig.store.condition = Condition::Sound;
    rig.wait(21_000);
    assert_eq!(rig.store.parked.len(), 1);
}
