//! A explores, approaches and finds the stairs, and B drinks.

use naqbu_machine::{KeyLayout, Seeding, Setup};
use naqbu_rules::{Class, Depth, Fate, Gold, ItemKind, MonsterKind, Shrine, Turn};

use crate::fixtures::{Staging, UPRIGHT, above_an_empty_floor, arena, in_arena, on_floor};
use crate::tester::{Tester, quick_or_full};

/// Hammers A until the hero is on this floor.
#[track_caller]
fn hammer_down_to(tester: &mut Tester, depth: Depth) {
    for _ in 0..4000 {
        if tester.depth() == depth {
            return;
        }
        let before = tester.depth();
        tester.hammer("a", 150, 1);
        assert!(tester.depth() >= before, "A went up");
    }
    panic!("A gets no further:\n{}", tester.text());
}

#[test]
fn a_alone_leads_from_the_town_through_three_floors() {
    for seed in 0..quick_or_full(6, 100) {
        let mut game = on_floor(seed, Depth::TOWN);
        game.stage().level(12).max_hp(60_000);
        hammer_down_to(&mut Tester::playing(game), Depth(4));
    }
}

#[test]
fn nothing_on_a_floor_holds_a_for_good() {
    use MonsterKind::{Borer, FloatingEye, Shrieker, Trader, YellowJelly};
    let kinds = [FloatingEye, YellowJelly, Shrieker, Trader, Borer];
    for (seed, kind) in (0..quick_or_full(10, 100)).zip(kinds.into_iter().cycle()) {
        let mut game = on_floor(seed, Depth(2));
        let stage = game.stage().clear_monsters().level(12).max_hp(60_000).move_to_largest_room();
        stage.gold(Gold(0)).shrine(Shrine::Girra).food(300).monster(kind, 2, 0);
        hammer_down_to(&mut Tester::playing(game), Depth(3));
    }
}

#[test]
fn a_does_not_stop_its_own_exploring_and_b_does() {
    let start = || {
        let mut game = on_floor(3, Depth(1));
        game.stage().clear_monsters();
        let mut tester = Tester::playing(game);
        tester.assert_shows("A  Explore");
        tester.hammer("a", 100, 1);
        tester
    };
    let (mut patient, mut hasty) = (start(), start());
    patient.wait(700);
    hasty.hammer("a", 100, 7);
    assert!(hasty.turn() > Turn(15));
    assert_eq!((hasty.pos(), hasty.turn()), (patient.pos(), patient.turn()));
    let turn = hasty.turn();
    hasty.taps("b");
    assert_eq!((hasty.screen(), hasty.turn()), ("play", turn));
}

#[test]
fn a_approaches_a_step_at_a_time_and_then_hits() {
    let stage = arena(Class::Warrior).level(20).with_monster(MonsterKind::Shrieker, 3, 0);
    let mut tester = stage.play();
    let start = tester.pos();
    for steps in 1..=2 {
        tester.assert_shows("A  Approach shrieker");
        tester.taps("a");
        assert_eq!(tester.pos(), start.offset(steps, 0));
    }
    tester.assert_shows("A  Hit shrieker");
}

#[test]
fn a_does_not_approach_a_floating_eye() {
    let mut tester = arena(Class::Warrior).with_monster(MonsterKind::FloatingEye, 3, 0).play();
    tester.assert_shows("A  Walk to stairs");
}

#[test]
fn an_approach_over_the_stairs_does_not_take_them() {
    let floor = arena(Class::Warrior).finish();
    for (stairs, inward) in [(floor.stairs_up(), 1), (floor.stairs_down(), -1)] {
        let stairs = stairs.unwrap();
        let stage = arena(Class::Warrior).level(20).move_to(stairs.offset(0, inward));
        let mut tester = stage.with_monster(MonsterKind::Shrieker, 4 * inward, -inward).play();
        tester.taps("a a");
        assert_eq!(tester.depth(), Depth(2));
    }
}

#[test]
fn a_goes_back_down_only_after_waiting_on_the_stairs() {
    let mut tester = Tester::playing(above_an_empty_floor(Depth::TOWN));
    tester.types(">.<");
    tester.wait(3000);
    tester.taps("a a a");
    assert_eq!(tester.depth(), Depth::TOWN);
    hammer_down_to(&mut tester, Depth(1));
}

#[test]
fn the_other_ways_to_wait_still_wait() {
    let mut tester = in_arena();
    let start = tester.pos();
    tester.types(".5");
    tester.taps("start left a");
    tester.hold("b");
    tester.taps("a");
    assert_eq!((tester.pos(), tester.turn()), (start, Turn(4)));
}

#[test]
fn a_and_b_rest_even_if_a_is_first() {
    let mut tester = arena(Class::Warrior).hp(20).play();
    tester.hold("a");
    tester.wait(30);
    tester.hold("b");
    tester.wait(4000);
    assert!(tester.hero().hp.is_full());
}

fn with_health(hp: u32) -> Tester {
    arena(Class::Warrior).max_hp(100).hp(hp).play()
}

fn cures(tester: &Tester) -> u32 {
    tester.game().count_of(ItemKind::CureLight)
}

#[test]
fn at_half_health_b_drinks_and_the_other_buttons_stay() {
    with_health(51).assert_shows("B  Look");
    let mut tester = with_health(10);
    tester.assert_shows_each(&["B  Drink Cure Light", "C  Fire", "D  Pack", "START  Wheel"]);
    let before = cures(&tester);
    tester.taps("b b");
    assert_eq!((tester.screen(), cures(&tester)), ("play", before - 2));
}

#[test]
fn b_drinks_nothing_on_the_way_out_of_a_menu_or_in_a_chord() {
    let mut tester = with_health(10);
    let before = cures(&tester);
    tester.taps("d b b b b b");
    tester.wait(1000);
    tester.taps("b+right b+a");
    assert_eq!(cures(&tester), before);
}

#[test]
fn b_drinks_between_hammered_blows() {
    let stage = arena(Class::Warrior).max_hp(100).hp(10);
    let mut tester = stage.with_sturdy_monster(MonsterKind::Shrieker, 1, 0, 900).play();
    let before = cures(&tester);
    tester.hammer("a", 150, 4);
    tester.hold("b");
    tester.hammer("a", 150, 1);
    tester.release("b");
    assert_eq!((cures(&tester), tester.turn()), (before - 1, Turn(6)));
}

#[test]
fn the_potion_is_named_in_full_beside_any_foe() {
    for &kind in MonsterKind::ALL {
        let mut game = on_floor(3, Depth(7));
        game.stage().clear_monsters().move_to_largest_room().hp(10).monster(kind, 3, 0);
        let mut tester = Tester::playing(game);
        tester.assert_shows_each(&["B  Drink Cure Critical", "START  Wheel"]);
        tester.on(UPRIGHT).assert_shows_each(&["B  Drink Cure Critical", "START  Wheel"]);
    }
}

#[test]
fn the_roguelike_row_keeps_look() {
    let mut tester = with_health(10);
    tester.machine.set_key_layout(KeyLayout::Roguelike);
    tester.assert_shows_each(&[";  Look", "5  Wait"]);
}

/// A newcomer reads the button row, and presses B when it says to drink and otherwise A.
#[test]
fn a_newcomer_needs_no_wheel_on_the_first_three_floors() {
    for seed in 1..=3 {
        let mut tester = Tester::fresh(Setup { seeding: Seeding::Drawn(seed), ..Setup::default() });
        tester.taps("start a");
        let (mut presses, mut drinks, mut rests) = (0, 0, 0);
        while tester.depth() < Depth(4) && tester.game().fate() == Fate::Alive {
            let (text, game) = (tester.text(), tester.game());
            assert!(presses < 500, "seed {seed}:\n{text}");
            if text.contains("B  Stop") {
                tester.wait(400);
                continue;
            }
            let is_tired = !game.foes_in_view() && game.hero().hp.percent() <= 70;
            let turn = tester.turn();
            if is_tired && text.contains("A  Explore") {
                tester.hold_for("b+a", 700);
                rests += 1;
            } else if text.contains("B  Drink") {
                tester.taps("b");
                drinks += 1;
            }
            if tester.turn() == turn {
                tester.taps("a");
            }
            presses += 1;
        }
        println!(
            "seed {seed}: {presses} presses, {drinks} drinks, {rests} rests, {:?}",
            tester.depth()
        );
        assert!(tester.depth() >= Depth(3), "seed {seed}");
    }
}
