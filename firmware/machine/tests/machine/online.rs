//! What the screens make of the host's news from the server.

use naqbu_records::{
    Board, BoardQuery, Delivery, Freshness, HouseId, Network, RunId, Score, ScoredRun, WorldPage,
    WorldRank,
};
use naqbu_rules::stage::Stage;
use naqbu_rules::{Class, Depth, Gold, MonsterKind, Numeral, Turn};

use crate::fixtures::{Staging, die, doomed, on_tombstone};
use crate::largest::longest_name;
use crate::tester::Tester;

/// Has the host say that the run which has just ended got this far.
fn deliver(tester: &mut Tester, delivery: Delivery) {
    let server = "https://kings.example.org/".try_into().ok();
    tester.store.sync_status.network =
        Network { server, world: Some(Freshness::Live), ..Network::default() };
    tester.store.sync_status.latest = Some((tester.store.score().id, delivery));
    tester.machine.announce_news();
    tester.wait(100);
}

fn ranked(place: u32, is_this_run: bool) -> Delivery {
    Delivery::Ranked([Some(WorldRank { place, is_this_run }); 4])
}

#[test]
fn the_tombstone_follows_its_run_to_the_server_and_no_other_run() {
    let mut tester = Tester::playing(doomed()).with_largest_replies();
    die(&mut tester);
    tester.assert_hides("World rank");
    for (delivery, words) in [
        (Delivery::Waiting, "Sending your run"),
        (Delivery::Refused, "refused this run"),
        (ranked(9_999_999, true), " No. 9,999,999"),
        (ranked(9_999_999, false), " best 9,999,999"),
    ] {
        deliver(&mut tester, delivery);
        tester.assert_shows(words);
    }
    tester.store.sync_status.latest = Some((RunId(77), Delivery::Waiting));
    tester.machine.announce_news();
    tester.wait(100);
    tester.assert_hides("World rank");
}

#[test]
fn the_narrower_stone_holds_the_whole_epitaph() {
    let mut killers = 0;
    for (&kind, floor) in MonsterKind::ALL.iter().zip((1..=10).cycle()) {
        let stage = Stage::arena(2, Class::Warrior, Depth(floor)).hp(1).with_monster(kind, 1, 0);
        let mut tester = stage.play().with_largest_replies();
        tester.hold("b");
        for _ in 0..60 {
            if tester.hero().hp.now > 0 {
                tester.taps("a");
            }
        }
        tester.wait(3000);
        if tester.screen() == "tombstone" {
            deliver(&mut tester, ranked(1, true));
            tester.assert_shows(&format!("{} ft", floor * 50));
            killers += 1;
        }
    }
    assert!(killers > MonsterKind::ALL.len() / 2, "{killers}");
}

#[test]
fn both_lists_hold_the_longest_names_and_largest_numbers() {
    let mut tester = on_tombstone();
    let run = tester.store.score();
    let entry = |place: u32| ScoredRun {
        id: RunId(run.id.0 + u128::from(place)),
        house: HouseId(run.house.0 + u128::from(place)),
        score: Score {
            name: longest_name(),
            numeral: Numeral(88),
            depth: Depth(2_147_483_646 >> (3 * place)),
            level: 30,
            kills: u64::MAX >> (6 * place),
            turns: Turn(u64::MAX >> (6 * place)),
            gold: Gold(u64::MAX >> (6 * place)),
            won: place % 3 == 1,
            inherited: true,
            ..run.score
        },
        ..run
    };
    deliver(&mut tester, Delivery::Waiting);
    (0..10).for_each(|place| tester.store.add_score(entry(place)));
    tester.choose("King List");
    for board in Board::ALL {
        let rows = (0..10).map(|place| (place + 1, entry(place).score)).collect();
        let query = BoardQuery { board, self_made_only: false };
        tester.store.sync_status.board = Some(WorldPage { query, rows });
        tester.machine.announce_news();
        tester.wait(3000);
        let text = tester.text();
        let world = |line: &str| line.chars().skip(40).collect::<String>();
        let names = text.lines().map(world).filter(|line| line.contains("WWWWWWWWWWWW "));
        assert_eq!(names.count(), 10, "{text}");
        tester.taps("right");
    }
}
