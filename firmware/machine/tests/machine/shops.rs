//! Shopfronts.

use naqbu_machine::Monitor;
use naqbu_rules::Building;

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
