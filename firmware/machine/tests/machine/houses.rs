//! Many players at one cabinet: guests, seals, parking, walking away and whose settings are whose.

use naqbu_machine::{Key, Setup, Shell};
use naqbu_records::{
    House, Policy, Preferences, Ranking, Reset, ScoredRun, ServiceRequest, SettingOverride,
};
use naqbu_rules::{Class, God, Gold, MonsterKind, Name, Numeral};

use crate::fixtures::{Staging, arena, as_guest, die, doomed, in_arena, on_tombstone};
use crate::largest::largest_score;
use crate::storage::{Disk, SEAL, TestStore};
use crate::tester::Tester;

const WRONG: &str = "up up left right down down";

fn open_house(tester: &mut Tester) {
    tester.taps("start down a");
    tester.taps(SEAL);
}

fn seal_house(tester: &mut Tester) {
    tester.choose("Seal your house");
    tester.tap_times(SEAL, 2);
}

/// On the title, with one sealed house whose hero is parked.
fn sealed_and_parked() -> Tester {
    let mut tester = arena(Class::Asipu).play();
    tester.choose_from_more("Park hero");
    seal_house(&mut tester);
    assert_eq!((tester.screen(), tester.store.sealed_houses()), ("title", 1));
    tester
}

/// On the title, with one sealed house whose hero has died leaving 600 gold.
fn sealed_with_dead_hero() -> Tester {
    let mut game = doomed();
    game.stage().god(God::Gula);
    let mut tester = Tester::playing(game);
    die(&mut tester);
    seal_house(&mut tester);
    tester.assert_shows("The house of Adapa is yours");
    tester.taps("b");
    tester.choose("Leave");
    tester
}

#[test]
fn only_its_seal_opens_a_house() {
    let mut tester = sealed_and_parked();
    tester.taps("start down a");
    tester.taps(WRONG);
    assert_eq!((tester.screen(), tester.machine.game().is_some()), ("seal", false));
    tester.assert_shows("4 tries are left");
    tester.taps(SEAL);
    assert_eq!((tester.screen(), tester.hero().class), ("play", Class::Asipu));
}

#[test]
fn a_seal_looks_the_same_whatever_its_moves() {
    let [first, second] = ["up left down", "right right up"].map(|moves| {
        let mut tester = sealed_and_parked();
        tester.taps("start down a");
        tester.taps(moves);
        tester.text()
    });
    assert_eq!(first, second);
}

#[test]
fn a_locked_house_says_how_long_it_stays_locked() {
    let mut tester = sealed_and_parked().listening();
    tester.taps("start down a");
    tester.tap_times(WRONG, 5);
    tester.assert_said("locked for 5:00");
    tester.wait(10_000);
    tester.assert_shows("locked for 4:50");
}

#[test]
fn a_new_seal_is_given_twice_and_a_slip_can_be_erased() {
    let mut tester = in_arena();
    tester.choose_from_more("Seal your house");
    tester.taps(SEAL);
    tester.taps(WRONG);
    tester.assert_shows("Those two were not the same");
    assert_eq!(tester.store.sealed_houses(), 0);

    tester.taps(SEAL);
    tester.taps("down b");
    tester.taps(SEAL);
    assert_eq!((tester.screen(), tester.store.sealed_houses()), ("sealed", 1));
    tester.store.service(ServiceRequest::Reset(Reset::Houses));
    tester.taps("b left");
    tester.wait(4000);
    assert!(!tester.store.listings()[0].sealed, "later saves do not carry the seal again");
}

#[test]
fn a_guest_who_seals_a_house_first_names_it() {
    let mut tester = as_guest(arena(Class::Warrior).finish());
    tester.choose_from_more("Seal your house");
    tester.types("Ea");
    tester.taps("start");
    tester.tap_times(SEAL, 2);
    assert_eq!(tester.store.house().name, Name::new("Ea").ok());
}

#[test]
fn no_new_game_or_new_hero_takes_anothers_estate() {
    for row in ["New game", "Make a hero"] {
        let mut tester = sealed_with_dead_hero();
        tester.taps("start");
        tester.choose(row);
        if tester.screen() == "name" {
            tester.types("Adapa");
            tester.taps("start");
        }
        assert_eq!((tester.game().bank().balance, tester.hero().numeral), (Gold(0), Numeral(1)));
        assert_eq!(tester.store.counts().houses, 2);
    }
}

#[test]
fn the_seal_leads_to_the_heir_with_the_familys_calling() {
    for row in ["Heir", "Make a hero"] {
        let mut tester = sealed_with_dead_hero();
        open_house(&mut tester);
        tester.choose(row);
        if tester.screen() == "name" {
            tester.taps("start");
        }
        let hero = tester.hero();
        assert_eq!(hero.numeral, Numeral(2));
        assert_eq!(hero.class, Class::Asipu);
        assert_eq!(hero.god, Some(God::Gula));
        assert_eq!((tester.game().bank().balance, tester.store.counts().houses), (Gold(600), 1));
    }
}

#[test]
fn a_house_left_open_shuts_itself() {
    let mut tester = sealed_with_dead_hero();
    open_house(&mut tester);
    tester.wait(61_000);
    tester.taps("start");
    tester.choose("Make a hero");
    tester.taps("start");
    assert_eq!(tester.game().bank().balance, Gold(0));
}

#[test]
fn a_guests_estate_outlasts_a_power_cut_on_the_tombstone_and_the_hero_does_not() {
    let mut tester = Tester::on_title(on_tombstone().store);
    tester.taps("start");
    tester.assert_hides("Continue");
    tester.choose_each(&["Take up an estate", "Adapa", "Heir"]);
    assert_eq!((tester.hero().numeral, tester.game().bank().balance), (Numeral(2), Gold(600)));
}

#[test]
fn a_fixed_seed_neither_takes_the_estate_nor_spoils_it() {
    let mut store = sealed_with_dead_hero().store;
    let estate = store.house().estate;
    let posted = store.counts().outbox;
    store.set(SettingOverride::FixedSeed(Some(77)));
    let mut tester = Tester::on_title(store);
    open_house(&mut tester);
    tester.choose("Heir");
    assert_eq!((tester.game().seed(), tester.game().bank().balance), (77, Gold(0)));
    assert_eq!(tester.store.hero().header.ranking, Ranking::Practice);

    tester.store.edit(|_, run| {
        run.game = doomed();
        run.game.stage().gold(Gold(1));
    });
    let mut tester = Tester::on_title(tester.store);
    open_house(&mut tester);
    tester.wait(4000);
    die(&mut tester);
    assert_eq!((tester.store.house().estate, tester.store.counts().outbox), (estate, posted));
}

#[test]
fn five_hundred_houses_are_found_by_page_and_by_initial() {
    let mut store = TestStore::default();
    for index in 0..500_u32 {
        let initial = char::from(b'A' + (index % 26) as u8);
        let name = Name::new(&format!("{initial}WWWWWWWW{index:03}")).unwrap();
        let run = largest_score(index).with(|it| it.name = name);
        store.add_score(ScoredRun { ranked: false, ..run });
    }
    let mut tester = Tester::on_title(store);
    tester.taps("start down a");
    tester.assert_shows("1 to 14 of 500");
    tester.choose("Next page");
    tester.assert_shows("15 to 28 of 500");
    assert!(tester.focused_row().unwrap().contains("485"));
    tester.taps("right");
    tester.assert_shows("1 to 14 of 80");
}

#[test]
fn the_recap_says_how_things_stand_and_closing_it_costs_no_turn() {
    let stage = arena(Class::Warrior).hp(5).with_monster(MonsterKind::Pazuzu, 1, 0);
    let mut tester = Tester::on_title(stage.play().store);
    tester.taps("start down a");
    tester.wait(30_000);
    tester.assert_shows_each(&["Welcome back, Adapa", "5 of 24 hit points", "Pazuzu"]);
    tester.taps("a");
    assert_eq!((tester.turn().0, tester.text().contains("Welcome back")), (0, false));
}

#[test]
fn walking_away_parks_the_hero_after_a_countdown() {
    for (opening, patience) in [("left", 60_000), ("left d", 120_000)] {
        let mut tester = in_arena();
        tester.taps(opening);
        let pos = tester.pos();
        tester.wait(patience - 500);
        assert_ne!(tester.screen(), "countdown");
        tester.wait(200);
        tester.assert_shows("Still there?");
        tester.wait(19_700);
        assert_eq!(tester.screen(), "countdown");
        tester.wait(300);
        assert_eq!((tester.screen(), tester.store.hero().game.pos()), ("title", pos));
    }
}

#[test]
fn any_input_dismisses_the_countdown_at_no_cost() {
    for switch in ["up", "left+down", "a", "b", "c", "d", "e", "f", "start", "coin"] {
        let mut tester = in_arena();
        tester.wait(70_000);
        tester.taps(switch);
        assert_eq!((tester.screen(), tester.turn().0), ("play", 0), "{switch}");
    }
}

#[test]
fn a_stuck_switch_is_not_a_player() {
    for switch in ["left", "a", "coin"] {
        let mut tester = in_arena();
        tester.hold(switch);
        tester.wait(81_000);
        assert_eq!(tester.screen(), "title", "{switch}");
    }
}

#[test]
fn a_house_does_not_stand_open_because_the_disk_has_failed() {
    let mut tester = in_arena();
    tester.store.disk = Disk::Failing;
    tester.wait(81_000);
    assert_eq!(tester.screen(), "title");
}

#[test]
fn a_houses_settings_leave_and_return_with_it() {
    let mut tester = in_arena();
    tester.types("F");
    tester.wait(81_000);
    tester.taps("start");
    tester.choose("Settings");
    tester.focus("Reduced motion");
    assert!(tester.focused_row().unwrap().contains("off"));
    tester.choose("Clean display");
    tester.taps("b");
    tester.choose("Continue");
    tester.wait(4000);
    tester.taps("left");
    tester.wait(4000);
    let Preferences { reduced_motion, clean_display, hints, .. } = tester.store.house().preferences;
    assert_eq!((reduced_motion, clean_display, hints), (true, true, false));
}

#[test]
fn a_passer_by_cannot_switch_attract_off() {
    let mut tester = Tester::on_title(TestStore::default());
    tester.types("F");
    tester.wait(59_000);
    assert_eq!(tester.screen(), "title");
    tester.wait(2000);
    assert_eq!(tester.screen(), "kinglist");
}

#[test]
fn inheritance_is_the_operators_except_in_the_mirror() {
    let change = SettingOverride::InheritBank(false);
    for (shell, choices) in [(Shell::Cabinet, vec![]), (Shell::Mirror, vec![change])] {
        let mut tester = Tester::fresh(Setup { shell, ..Setup::default() });
        tester.taps("start");
        tester.choose_each(&["Settings", "Heirs inherit bank gold"]);
        assert_eq!(tester.store.inspect().choices().unwrap(), choices);
    }
}

#[test]
fn gods_and_posting_need_both_the_house_and_the_operator() {
    for (house, operator) in [(true, true), (true, false), (false, true)] {
        let policy = Policy { allow_gods: operator, allow_posting: operator, ..Policy::default() };
        let mut store = Tester::playing(doomed()).store;
        store.edit(|House { preferences, .. }, _| {
            (preferences.gods, preferences.post_scores) = (house, house)
        });
        let mut tester = Tester::resuming(Setup { policy, ..Setup::default() }, store);
        die(&mut tester);
        assert_eq!(tester.store.counts().outbox, u32::from(house && operator));
        tester.choose("Heir");
        assert_eq!(tester.hero().god.is_some(), house && operator);
    }
}

#[test]
fn a_forbidden_name_is_refused_and_another_suggested() {
    let mut tester = as_guest(doomed());
    die(&mut tester);
    tester.choose("Enter your name");
    tester.types("Shit");
    tester.key(Key::Enter);
    tester.assert_shows("That name cannot be used here");
    assert_eq!(tester.store.score().score.name.as_str(), "Adapa");
}

#[test]
fn a_death_that_the_disk_refused_still_stands() {
    let mut tester = Tester::playing(doomed());
    tester.store.disk = Disk::Full;
    die(&mut tester);
    tester.assert_shows("This run could not be");
    tester.taps("b start down a");
    assert_eq!((tester.screen(), tester.machine.status().hero), ("fault", None));
    tester.repair_disk_and_wait(11_000);
    assert_eq!((tester.store.counts().parked_heroes, tester.store.counts().scores), (0, 1));
}
