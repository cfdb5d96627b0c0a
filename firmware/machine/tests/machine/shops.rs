//! Shopfronts, and where a shop's focus begins.

use naqbu_machine::Monitor;
use naqbu_rules::stage::Stage;
use naqbu_rules::{Building, Class, Game, Gold, Ware};

use crate::fixtures::{Staging, UPRIGHT, at_door};
use crate::tester::Tester;

/// The letters and colours of a part of the shopfront.
fn cells(tester: &mut Tester, columns: std::ops::Range<i16>) -> String {
    let terminal = &tester.scene().terminal;
    let cells =
        (3..12).flat_map(|row| columns.clone().map(move |column| terminal.get(column, row)));
    format!("{:?}", Vec::from_iter(cells))
}

#[test]
fn every_door_has_its_own_keeper_and_colour_and_something_turning() {
    for (monitor, right) in [(Monitor::default(), 79), (UPRIGHT, 44)] {
        let (mut keepers, mut papers) = (Vec::new(), Vec::new());
        for &building in Building::ALL {
            let mut tester = at_door(building).clear_monsters().play().on(monitor);
            tester.taps("a");
            let keeper: Vec<String> = tester
                .text()
                .lines()
                .skip(3)
                .take(11)
                .map(|row| row.chars().take(20).collect())
                .collect();
            let paper = tester.scene().terminal.get(1, 20).unwrap().paper;
            assert!(!keepers.contains(&keeper) && !papers.contains(&paper), "{building:?}");
            keepers.push(keeper);
            papers.push(paper);
            let object = cells(&mut tester, right - 21..right);
            tester.wait(700);
            assert_ne!(object, cells(&mut tester, right - 21..right), "{building:?}");
        }
    }
}

fn armory_with(gold: u64) -> Game {
    let stage = Stage::town_with(1, Class::Warrior, Building::Armory).level(12);
    stage.clear_monsters().gold(Gold(gold)).move_to_door(Building::Armory).finish()
}

/// The cheapest first.
fn upgrades() -> Vec<Ware> {
    let mut wares = Vec::from_iter(armory_with(0).shop().unwrap().wares);
    wares.retain(|ware| ware.is_upgrade);
    wares.sort_by_key(|ware| ware.price);
    assert!(wares.len() > 1);
    wares
}

#[test]
fn a_shop_opens_on_the_dearest_upgrade_that_the_hero_can_afford() {
    for ware in upgrades() {
        let mut tester = Tester::playing(armory_with(ware.price.0));
        tester.taps("a");
        assert!(tester.focused_row().unwrap().contains(&ware.item.to_string()));
        tester.wait(500);
        tester.taps("a");
        assert_eq!(tester.hero().gold, Gold(0));
    }
    let mut tester = Tester::playing(armory_with(upgrades()[0].price.0 - 1));
    tester.taps("a");
    assert!(tester.focused_row().unwrap().contains("Soft leather"));
}

#[test]
fn hammering_a_on_the_way_in_does_not_buy_the_upgrade() {
    for gap in [40, 130, 300] {
        let mut tester = Tester::playing(armory_with(5000));
        for _ in 0..20 {
            tester.hold_for("a", 60);
            tester.wait(gap);
        }
        assert_eq!((tester.screen(), tester.hero().gold), ("shop", Gold(5000)));
    }
}
