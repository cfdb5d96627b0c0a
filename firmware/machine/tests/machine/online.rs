//! What the screens make of the host's news from the server.

use naqbu_records::{
    Board, BoardQuery, BoardRow, Delivery, Freshness, Network, Score, WorldPage, WorldRank,
};
use naqbu_rules::stage::Stage;
use naqbu_rules::{Class, Depth, Gold, MonsterKind, Name, Numeral, Turn};

use crate::rig::Rig;
use crate::runs::{die, doomed};

/// Has the host say that the run which has just ended got this far.
fn deliver(rig: &mut Rig, delivery: Delivery) {
    let server = "https://kings.example.org/".try_into().ok();
    rig.store.news.network = Network { server, world: Some(Freshness::Live), ..Network::default() };
    rig.store.news.latest = Some((rig.store.ended[0].1.run, delivery));
    rig.machine.announce_news();
    rig.wait(100);
}

fn ranked(place: u32, is_this_run: bool) -> Delivery {
    Delivery::Ranked([Some(WorldRank { place, is_this_run }); 4])
}

#[test]
fn the_tombstone_follows_its_run_to_the_server_and_no_other_run() {
    let mut rig = Rig::playing(doomed());
    die(&mut rig);
    assert!(!rig.text().contains("World rank"));
    for (delivery, words) in [
        (Delivery::Waiting, "Sending your run"),
        (Delivery::Refused, "refused this run"),
        (ranked(9_999_999, true), " No. 9,999,999"),
        (ranked(9_999_999, false), " best 9,999,999"),
    ] {
        deliver(&mut rig, delivery);
        rig.assert_shows(words);
    }
    rig.store.news.latest = Some((naqbu_records::RunId(77), Delivery::Waiting));
    rig.machine.announce_news();
    rig.wait(100);
    assert!(!rig.text().contains("World rank"));
}

#[test]
fn the_narrower_stone_holds_the_whole_epitaph() {
    let mut killers = 0;
    for (&kind, floor) in MonsterKind::ALL.iter().zip((1..=10).cycle()) {
        let mut stage = Stage::arena(2, Class::Warrior, Depth(floor)).hp(1);
        stage.monster(kind, 1, 0);
        let mut rig = Rig::playing(stage.finish());
        rig.hold("b");
        for _ in 0..60 {
            if rig.game().hero().hp.now > 0 {
                rig.taps("a");
            }
        }
        rig.wait(3000);
        if rig.screen() == "tombstone" {
            deliver(&mut rig, ranked(1, true));
            rig.assert_shows(&format!("{} ft", floor * 50));
            killers += 1;
        }
    }
    assert!(killers > MonsterKind::ALL.len() / 2, "{killers}");
}

#[test]
fn both_lists_hold_the_longest_names_and_largest_numbers() {
    let mut rig = Rig::playing(doomed());
    die(&mut rig);
    let (house, score) = rig.store.ended[0].clone();
    let entry = |place: u32| Score {
        name: Name::new("WWWWWWWWWWWW").unwrap(),
        numeral: Numeral(88),
        depth: Depth(2_147_483_646 >> (3 * place)),
        level: 30,
        kills: u64::MAX >> (6 * place),
        turns: Turn(u64::MAX >> (6 * place)),
        gold: Gold(u64::MAX >> (6 * place)),
        won: place % 3 == 1,
        inherited: true,
        ..score
    };
    rig.store.ended = (0..10).map(|place| (house.clone(), entry(place))).collect();
    deliver(&mut rig, Delivery::Waiting);
    rig.choose("King List");
    for board in [Board::Deepest, Board::Swiftest, Board::Kills, Board::Richest] {
        let rows = (0..10).map(|place| (place + 1, BoardRow::from(&entry(place)))).collect();
        let query = BoardQuery { board, self_made_only: false };
        rig.store.news.board = Some(WorldPage { query, rows });
        rig.machine.announce_news();
        rig.wait(3000);
        let text = rig.text();
        let world = |line: &str| line.chars().skip(40).collect::<String>();
        let names = text.lines().map(world).filter(|line| line.contains("WWWWWWWWWWWW "));
        assert_eq!(names.count(), 10, "{text}");
        rig.taps("right");
    }
}
