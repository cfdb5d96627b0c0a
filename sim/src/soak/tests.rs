use std::time::Duration;

use naqbu_bot::Goal;
use naqbu_rules::{Class, Depth, Game, Harm, MonsterKind, Score, Start, Turn};

use super::report::SoakReport;
use super::run::{BalanceNotes, SoakEnding, SoakRun};
use super::{play_seeds, targets};

#[test]
fn the_bot_plays_each_class_to_an_end() {
    let is_full = naqbu_tests::is_full();
    for &class in Class::ALL {
        let report = play_seeds(class, None, Goal::Win, 0..if is_full { 1000 } else { 10 });
        assert_eq!(report.wins + report.deaths, report.runs, "{report}");
        assert!(report.wins > 0, "{report}");
        if is_full {
            assert_eq!(targets::missed(&report), [""; 0], "{report}");
        }
    }
}

/// A run that ended on `floor`, with an upgrade on every floor and a legendary on every third.
fn run(ending: SoakEnding, floor: u32, level: u8) -> SoakRun {
    let blank = Game::new(Start::new(0, Class::Warrior)).score();
    let notes = BalanceNotes {
        enki_turns: (floor == 10).then_some(12),
        upgrades: (1..=floor).map(Depth).collect(),
        floors_with_legendary: (1..=floor).step_by(3).map(Depth).collect(),
    };
    let score = Score { depth: Depth(floor), level, turns: Turn(u64::from(floor) * 100), ..blank };
    SoakRun { seed: 7, ending, score: Some(score), notes }
}

fn death(by: MonsterKind, floor: u32) -> SoakRun {
    run(SoakEnding::Died(Harm::Blow(by), Depth(floor)), floor, 10)
}

fn balanced() -> Vec<SoakRun> {
    let wins = [22, 24, 27].map(|level| run(SoakEnding::Won, 10, level));
    let deaths = [4, 7, 9].map(|floor| death(MonsterKind::Gallu, floor));
    wins.into_iter().chain(deaths).chain([death(MonsterKind::Enki, 10)]).collect()
}

fn report(runs: &[SoakRun]) -> SoakReport {
    SoakReport::new(Class::Warrior, runs, Duration::from_secs(2))
}

#[test]
fn a_report_sums_up_its_runs() {
    let report = report(&balanced());
    assert_eq!((report.runs, report.wins, report.deaths, report.stuck), (7, 3, 4, 0));
    assert_eq!((report.deaths_by_floor[&1], report.deaths_by_floor[&4]), (0, 1));
    assert_eq!((report.median_win_level, report.median_win_turns), (Some(24), Some(1000)));
    assert_eq!((report.killers["gallû"], report.enki_death_percent), (3, 25.0));
    assert_eq!((report.upgrades_per_floor, report.turns_per_second), (1.0, 3000));
    assert_eq!(targets::missed(&report), [""; 0]);
    assert!(targets::missed_speed(&report).is_some());
}

#[test]
fn each_missed_target_is_named() {
    type Spoiler = fn(&mut Vec<SoakRun>);
    let cases: [(&str, Spoiler); 9] = [
        ("seeds [7] were stuck", |runs| runs.push(run(SoakEnding::Stuck, 10, 20))),
        ("of runs won", |runs| runs.extend(vec![run(SoakEnding::Won, 10, 24); 4])),
        ("first floor", |runs| runs.push(death(MonsterKind::Jackal, 1))),
        ("one floor took 40.0%", |runs| runs.push(death(MonsterKind::Gallu, 4))),
        ("level 22 to 28", |runs| runs.push(run(SoakEnding::Won, 10, 28))),
        ("took 9 turns", |runs| runs.iter_mut().for_each(|run| run.notes.enki_turns = Some(9))),
        ("Enki caused 0.0%", |runs| runs[6] = death(MonsterKind::Gidim, 10)),
        ("0.00 upgrades", |runs| runs.iter_mut().for_each(|run| run.notes.upgrades.clear())),
        ("had a legendary", |runs| {
            runs.iter_mut().for_each(|run| run.notes.floors_with_legendary.clear())
        }),
    ];
    for (words, spoil) in cases {
        let mut runs = balanced();
        spoil(&mut runs);
        let missed = targets::missed(&report(&runs));
        assert!(matches!(&missed[..], [miss] if miss.contains(words)), "{words}: {missed:?}");
    }
}
