//! Many players at one cabinet: guests, seals, parking, walking away and whose settings are whose.

use naqbu_machine::{Key, Setup, Shell};
use naqbu_records::{House, HouseId, Policy, Posting, Preferences, Ranking, SettingOverride};
use naqbu_rules::{Class, God, Gold, MonsterKind, Name, Numeral};

use crate::rig::{Rig, arena};
use crate::runs::{as_guest, die, doomed};
use crate::store::{Condition, Store};

const SEAL: &str = "up up left right down left";
const WRONG: &str = "up up left right down down";
const MORE: &str = "start down+left a";

fn seal_house(rig: &mut Rig) {
    rig.choose("Seal your house");
    rig.taps(SEAL);
    rig.taps(SEAL);
}

/// On the title, with one sealed house whose hero is parked.
fn sealed_and_parked() -> Rig {
    let mut rig = Rig::playing(arena(Class::Asipu).finish());
    rig.taps(MORE);
    rig.choose("Park hero");
    seal_house(&mut rig);
    assert_eq!((rig.screen(), rig.store.seals.len()), ("title", 1));
    rig
}

/// On the title, with one sealed house whose hero has died leaving 600 gold.
fn sealed_and_bereaved() -> Rig {
    let mut game = doomed();
    game.stage().god(God::Gula);
    let mut rig = Rig::playing(game);
    die(&mut rig);
    seal_house(&mut rig);
    rig.assert_shows("The house of Adapa is yours");
    rig.taps("b");
    rig.choose("Leave");
    rig
}

#[test]
fn only_its_seal_opens_a_house() {
    let mut rig = sealed_and_parked();
    rig.taps("start down a");
    rig.taps(WRONG);
    assert_eq!((rig.screen(), rig.machine.game().is_some()), ("seal", false));
    rig.assert_shows("4 tries are left");
    rig.taps(SEAL);
    assert_eq!((rig.screen(), rig.game().hero().class), ("play", Class::Asipu));
}

#[test]
fn a_seal_looks_the_same_whatever_its_moves() {
    let [first, second] = ["up left down", "right right up"].map(|moves| {
        let mut rig = sealed_and_parked();
        rig.taps("start down a");
        rig.taps(moves);
        rig.text()
    });
    assert_eq!(first, second);
}

#[test]
fn a_locked_house_says_how_long_it_stays_locked() {
    let mut rig = sealed_and_parked().listening();
    rig.taps("start down a");
    (0..5).for_each(|_| rig.taps(WRONG));
    rig.assert_said("locked for 5:00");
    rig.wait(10_000);
    rig.assert_shows("locked for 4:50");
}

#[test]
fn a_new_seal_is_given_twice_and_a_slip_can_be_erased() {
    let mut rig = Rig::playing(arena(Class::Warrior).finish());
    rig.taps(MORE);
    rig.choose("Seal your house");
    rig.taps(SEAL);
    rig.taps(WRONG);
    rig.assert_shows("Those two were not the same");
    assert!(rig.store.seals.is_empty());

    rig.taps(SEAL);
    rig.taps("down b");
    rig.taps(SEAL);
    assert_eq!((rig.screen(), rig.store.seals.len()), ("sealed", 1));
    rig.taps("b left");
    rig.wait(4000);
    assert_eq!(rig.store.seals.len(), 1, "the seal is sent once, so that a reset stands");
}

#[test]
fn a_guest_who_seals_a_house_first_names_it() {
    let mut rig = as_guest(arena(Class::Warrior).finish());
    rig.taps(MORE);
    rig.choose("Seal your house");
    rig.types("Ea");
    rig.taps("start");
    rig.taps(SEAL);
    rig.taps(SEAL);
    assert_eq!(rig.store.houses[0].name, Name::new("Ea").ok());
}

#[test]
fn no_new_game_or_new_hero_takes_anothers_estate() {
    for row in ["New game", "Make a hero"] {
        let mut rig = sealed_and_bereaved();
        rig.taps("start");
        rig.choose(row);
        if rig.screen() == "name" {
            rig.types("Adapa");
            rig.taps("start");
        }
        assert_eq!((rig.game().bank().balance, rig.game().hero().numeral), (Gold(0), Numeral(1)));
        assert_eq!(rig.store.houses.len(), 2);
    }
}

#[test]
fn the_seal_leads_to_the_heir_with_the_familys_calling() {
    for row in ["Heir", "Make a hero"] {
        let mut rig = sealed_and_bereaved();
        rig.taps("start down a");
        rig.taps(SEAL);
        rig.choose(row);
        if rig.screen() == "name" {
            rig.taps("start");
        }
        let hero = rig.game().hero();
        assert_eq!(
            (hero.numeral, hero.class, hero.god),
            (Numeral(2), Class::Asipu, Some(God::Gula))
        );
        assert_eq!((rig.game().bank().balance, rig.store.houses.len()), (Gold(600), 1));
    }
}

#[test]
fn a_house_left_open_shuts_itself() {
    let mut rig = sealed_and_bereaved();
    rig.taps("start down a");
    rig.taps(SEAL);
    rig.wait(61_000);
    rig.taps("start");
    rig.choose("Make a hero");
    rig.taps("start");
    assert_eq!(rig.game().bank().balance, Gold(0));
}

#[test]
fn a_guests_estate_outlasts_a_power_cut_on_the_tombstone_and_the_hero_does_not() {
    let mut rig = Rig::playing(doomed());
    die(&mut rig);
    let mut rig = Rig::on_title(rig.store);
    rig.taps("start");
    assert!(!rig.text().contains("Continue"));
    rig.choose("Take up an estate");
    rig.choose("Adapa");
    rig.choose("Heir");
    assert_eq!((rig.game().hero().numeral, rig.game().bank().balance), (Numeral(2), Gold(600)));
}

#[test]
fn a_fixed_seed_neither_takes_the_estate_nor_spoils_it() {
    let mut store = sealed_and_bereaved().store;
    let estate = store.houses[0].estate.clone();
    store.choices.push(SettingOverride::FixedSeed(Some(77)));
    let mut rig = Rig::on_title(store);
    rig.taps("start down a");
    rig.taps(SEAL);
    rig.choose("Heir");
    assert_eq!((rig.game().seed(), rig.game().bank().balance), (77, Gold(0)));
    assert_eq!(rig.store.parked[0].1.header.ranking, Ranking::Practice);

    rig.store.parked[0].1.game = doomed();
    rig.store.parked[0].1.game.stage().gold(Gold(1));
    let mut rig = Rig::on_title(rig.store);
    rig.taps("start down a");
    rig.taps(SEAL);
    rig.wait(4000);
    die(&mut rig);
    assert_eq!((&rig.store.houses[0].estate, rig.store.posting), (&estate, Some(Posting::Keep)));
}

#[test]
fn five_hundred_houses_are_found_by_page_and_by_initial() {
    let mut store = Store::default();
    for index in 0..500_u32 {
        let initial = char::from(b'A' + (index % 26) as u8);
        let name = Name::new(&format!("{initial}WWWWWWWW{index:03}")).ok();
        store
            .houses
            .push(House { name, ..House::new(HouseId(index.into()), Preferences::default()) });
    }
    let mut rig = Rig::on_title(store);
    rig.taps("start down a");
    rig.assert_shows("1 to 14 of 500");
    rig.choose("Next page");
    rig.assert_shows("15 to 28 of 500");
    assert!(rig.focused_row().unwrap().contains("485"));
    rig.taps("right");
    rig.assert_shows("1 to 14 of 80");
}

#[test]
fn the_recap_says_how_things_stand_and_closing_it_costs_no_turn() {
    let mut stage = arena(Class::Warrior).hp(5);
    stage.monster(MonsterKind::Pazuzu, 1, 0);
    let mut rig = Rig::on_title(Rig::playing(stage.finish()).store);
    rig.taps("start down a");
    rig.wait(30_000);
    ["Welcome back, Adapa", "5 of 24 hit points", "Pazuzu"]
        .into_iter()
        .for_each(|words| rig.assert_shows(words));
    rig.taps("a");
    assert_eq!((rig.game().turn().0, rig.text().contains("Welcome back")), (0, false));
}

#[test]
fn walking_away_parks_the_hero_after_a_countdown() {
    for (opening, patience) in [("left", 60_000), ("left d", 120_000)] {
        let mut rig = Rig::playing(arena(Class::Warrior).finish());
        rig.taps(opening);
        let pos = rig.game().pos();
        rig.wait(patience - 500);
        assert_ne!(rig.screen(), "countdown");
        rig.wait(200);
        rig.assert_shows("Still there?");
        rig.wait(19_700);
        assert_eq!(rig.screen(), "countdown");
        rig.wait(300);
        assert_eq!((rig.screen(), rig.store.parked[0].1.game.pos()), ("title", pos));
    }
}

#[test]
fn any_input_dismisses_the_countdown_at_no_cost() {
    for switch in ["up", "left+down", "a", "b", "c", "d", "e", "f", "start", "coin"] {
        let mut rig = Rig::playing(arena(Class::Warrior).finish());
        rig.wait(70_000);
        rig.taps(switch);
        assert_eq!((rig.screen(), rig.game().turn().0), ("play", 0), "{switch}");
    }
}

#[test]
fn a_stuck_switch_is_not_a_player() {
    for switch in ["left", "a", "coin"] {
        let mut rig = Rig::playing(arena(Class::Warrior).finish());
        rig.hold(switch);
        rig.wait(81_000);
        assert_eq!(rig.screen(), "title", "{switch}");
    }
}

#[test]
fn a_house_does_not_stand_open_because_the_disk_has_failed() {
    let mut rig = Rig::playing(arena(Class::Warrior).finish());
    rig.store.condition = Condition::Failing;
    rig.wait(81_000);
    assert_eq!(rig.screen(), "title");
}

#[test]
fn a_houses_settings_leave_and_return_with_it() {
    let mut rig = Rig::playing(arena(Class::Warrior).finish());
    rig.types("F");
    rig.wait(81_000);
    rig.taps("start");
    rig.choose("Settings");
    rig.focus("Reduced motion");
    assert!(rig.focused_row().unwrap().contains("off"));
    rig.choose("Clean display");
    rig.taps("b");
    rig.choose("Continue");
    rig.wait(4000);
    rig.taps("left");
    rig.wait(4000);
    let Preferences { reduced_motion, clean_display, hints, .. } = rig.store.houses[0].preferences;
    assert_eq!((reduced_motion, clean_display, hints), (true, true, false));
}

#[test]
fn a_passer_by_cannot_switch_attract_off() {
    let mut rig = Rig::on_title(Store::default());
    rig.types("F");
    rig.wait(59_000);
    assert_eq!(rig.screen(), "title");
    rig.wait(2000);
    assert_eq!(rig.screen(), "kinglist");
}

#[test]
fn inheritance_is_the_operators_except_in_the_mirror() {
    for (shell, choices) in
        [(Shell::Cabinet, vec![]), (Shell::Mirror, vec![SettingOverride::InheritBank(false)])]
    {
        let mut rig = Rig::new(Setup { shell, ..Setup::default() }, Store::default());
        rig.taps("start");
        rig.choose("Settings");
        rig.choose("Heirs inherit bank gold");
        assert_eq!(rig.store.choices, choices);
    }
}

#[test]
fn gods_and_posting_need_both_the_house_and_the_operator() {
    for (house, operator) in [(true, true), (true, false), (false, true)] {
        let policy = Policy { allow_gods: operator, allow_posting: operator, ..Policy::default() };
        let mut store = Rig::playing(doomed()).store;
        let preferences = &mut store.houses[0].preferences;
        (preferences.gods, preferences.post_scores) = (house, house);
        let mut rig = Rig::resuming(Setup { policy, ..Setup::default() }, store);
        die(&mut rig);
        assert_eq!(rig.store.posting == Some(Posting::Post), house && operator);
        rig.choose("Heir");
        assert_eq!(rig.game().hero().god.is_some(), house && operator);
    }
}

#[test]
fn a_forbidden_name_is_refused_and_another_suggested() {
    let mut rig = as_guest(doomed());
    die(&mut rig);
    rig.choose("Enter your name");
    rig.types("Rude");
    rig.key(Key::Enter);
    rig.assert_shows("That name cannot be used here");
    assert_eq!(rig.store.ended[0].1.name.as_str(), "Adapa");
}

#[test]
fn a_death_that_the_disk_refused_still_stands() {
    let mut rig = Rig::playing(doomed());
    rig.store.condition = Condition::Full;
    die(&mut rig);
    rig.assert_shows("This run could not be");
    rig.taps("b start down a");
    assert_eq!((rig.screen(), rig.machine.status().hero), ("fault", None));
    rig.store.condition = Condition::Sound;
    rig.wait(11_000);
    assert_eq!((rig.store.parked.len(), rig.store.ended.len()), (0, 1));
}
