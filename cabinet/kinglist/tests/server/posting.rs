//! Posts: ranks, revisions, ownership and races.

use std::collections::BTreeSet;

use naqbu_wire::*;
use serde_json::json;

use crate::fleet::*;
use crate::program::at_once;

fn a_posted_run_learns_its_rank(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    let rank = |rank, this_run| Some(Rank { rank, this_run });
    stored(fleet.post(&token, &victory(1, "Anu")));
    let ranks = stored(fleet.post(&token, &Run { gold: 9000, ..death(2, "Ea") }));
    let (first, second) = (rank(1, true), rank(2, true));
    assert_eq!(
        ranks,
        Ranks { deepest: second, swiftest: None, kills: second, richest: first, flood: None }
    );

    let heir = Run { house: HouseId(2), kills: 999, ..death(3, "Ea II") };
    let ranks = stored(fleet.post(&token, &heir));
    assert_eq!((ranks.kills, ranks.richest), (first, rank(1, false)));
    assert_eq!(duplicate(fleet.post(&token, &heir)), ranks);
    assert_eq!(fleet.count_runs(), 3);
}

fn the_highest_revision_stands(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    let revised = |revision, name| Run { revision: Revision(revision), ..death(1, name) };
    stored(fleet.post(&token, &revised(1, "Guest")));
    stored(fleet.post(&token, &Run { house: HouseId(7), ..revised(3, "Named") }));
    duplicate(fleet.post(&token, &revised(2, "Late")));
    duplicate(fleet.post(&token, &revised(3, "Same")));
    assert_eq!(fleet.names("deepest"), ["Named"]);

    let together = [revised(5, "Five"), revised(4, "Four"), revised(u32::MAX, "Last")];
    let outcomes = fleet.post_all(&token, &together);
    use Outcome::{Duplicate, Stored};
    assert!(matches!(outcomes[..], [Stored { .. }, Duplicate { .. }, Stored { .. }]));
    assert_eq!(fleet.names("deepest?venue=Ur"), ["Last"]);
    assert_eq!(fleet.count_runs(), 1);
}

fn going_on_down_changes_only_the_deepest_board(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    let rival = Run { level: 20, kills: 300, turns: 9500, gold: 6000, ..victory(1, "Anu") };
    fleet.post_all(&token, &[rival, victory(2, "Ea")]);
    assert_eq!(fleet.names("deepest"), ["Anu", "Ea"]);

    let (revision, depth, kills) = (Revision(2), Run::LAST_FLOOR, 90_000);
    let deep = Run { revision, depth, kills, turns: 500_000, gold: 1 << 60, ..victory(2, "Ea") };
    fleet.post_and_show(&token, &deep);
    let Entry { depth, kills, turns, gold, .. } = fleet.entries("deepest").remove(0);
    assert_eq!((depth, kills, turns, gold), (2_147_483_646, 200, 9000, 5000));
    assert_eq!(fleet.names("swiftest"), ["Ea", "Anu"]);
    assert_eq!(fleet.names("kills"), ["Anu", "Ea"]);
    assert_eq!(fleet.names("richest"), ["Anu", "Ea"]);
    rejected(fleet.post(&token, &Run { revision: Revision(3), ..death(2, "Ea") }), "victory");
}

fn a_bad_run_is_rejected_alone(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    let faults = [
        ("level", json!(31), "impossible score"),
        ("depth", json!(2_147_483_647_u32), "impossible score"),
        ("won", json!(true), "impossible score"),
        ("gold", json!(-1), "gold"),
        ("kills", json!(1e30), "kills"),
        ("name", json!("<script>"), "name"),
        ("name", json!("Ea\u{0}"), "name"),
        ("class", json!("x".repeat(5000)), "class"),
        ("house", json!("7"), "house"),
        ("email", json!("x"), "unknown field"),
    ];
    let spoil = |(field, value, _): &(&str, serde_json::Value, &str)| {
        let mut run = json!(death(2, "Bad"));
        run[field] = value.clone();
        run
    };
    let mut runs: Vec<_> = faults.iter().map(spoil).collect();
    runs.insert(3, json!(death(1, "Good")));
    let reply = fleet.post_text(&token, &json!({ "runs": runs }).to_string());
    assert!(reply.body.len() < 4000);
    let Acks { mut acks, .. } = reply.json();
    stored(acks.remove(3).outcome);
    assert_eq!(acks.len(), faults.len());
    acks.into_iter().zip(faults).for_each(|(ack, (.., cause))| rejected(ack.outcome, cause));
    assert_eq!((fleet.names("kills"), fleet.count_runs()), (vec!["Good".into()], 1));
}

fn one_cabinet_cannot_touch_anothers_run_or_house(fleet: Fleet) {
    let (one, two) = (fleet.add_cabinet("one", "Ur"), fleet.add_cabinet("two", "Ur"));
    let own = Run { run: RunId(0xfeed), house: HouseId(0xbeef), ..death(1, "Ea") };
    stored(fleet.post(&one, &own));
    let revised = Run { revision: Revision(9), name: "Other".parse().unwrap(), ..own.clone() };
    let moved = Run { cabinet: CabinetId(2), ..revised.clone() };
    rejected(fleet.post(&two, &moved), "another cabinet");
    rejected(fleet.post(&two, &revised), "another token");
    stored(fleet.post(&two, &Run { cabinet: CabinetId(2), house: own.house, ..victory(2, "Anu") }));
    assert_eq!(fleet.names("deepest"), ["Anu", "Ea"]);

    for public in ["/", "/v1/boards", "/metrics"].map(|path| fleet.get(path).body) {
        let ids = [own.run.to_string(), own.house.to_string(), own.cabinet.to_string()];
        assert!(!ids.iter().any(|id| public.contains(id)));
    }
}

fn a_restored_backup_posts_no_duplicates(fleet: Fleet) {
    let (old, new) = (fleet.add_cabinet("old", "Ur"), fleet.add_cabinet("new", "Ur"));
    let backup = [death(1, "Ea"), victory(2, "Anu")];
    fleet.post_all(&old, &backup);
    for outcome in fleet.post_all(&new, &backup) {
        duplicate(outcome);
    }
    stored(fleet.post(&new, &Run { house: HouseId(1), depth: 5, ..death(3, "Ea II") }));
    fleet.operate(&["cabinet", "revoke", "old"]);
    stored(fleet.post(&new, &Run { revision: Revision(2), depth: 12, ..victory(2, "Anu") }));
    assert_eq!(fleet.names("deepest"), ["Anu", "Ea II"]);
    assert_eq!(fleet.count_runs(), 3);
}

/// One of a house's many deaths.
fn in_house(house: u64, id: u64) -> Run {
    Run { house: HouseId(house.into()), ..death(id.into(), "Ea") }
}

fn racing_posts_store_each_run_once(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    let run = |id: u64| Run { kills: id, level: 1, ..in_house(id % 10, id) };
    let outcomes = at_once(6, |_| Vec::from_iter((0..30).map(|id| fleet.post(&token, &run(id)))));
    let is_stored = |outcome: &&Outcome| matches!(outcome, Outcome::Stored { .. });
    assert_eq!(outcomes.concat().iter().filter(is_stored).count(), 30);
    assert_eq!(fleet.count_runs(), 30);

    at_once(6, |thread| {
        for revision in (2..62).filter(|revision| *revision as usize % 6 == thread) {
            let kills = 100 + u64::from(revision);
            fleet.post(&token, &Run { revision: Revision(revision), kills, ..run(0) });
            if thread == 0 {
                fleet.operate(&["name", ["hide", "show"][(revision / 6 + 1) as usize % 2], "Ea"]);
            }
        }
    });
    for board in ["kills", "kills?venue=Ur&period=month"] {
        let kills: Vec<_> = fleet.entries(board).iter().map(|entry| entry.kills).collect();
        assert_eq!(kills, [161, 29, 28, 27, 26, 25, 24, 23, 22, 21]);
    }
    let ranks = (0..10).map(|id| duplicate(fleet.post(&token, &run(id))).kills.unwrap().rank);
    assert_eq!(ranks.collect::<BTreeSet<_>>(), (1..=10).collect());
}

fn a_backlog_of_ten_thousand_drains_within_the_default_limits(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    let run = |id: u64| Run { gold: id, ..in_house(id % 1500, id) };
    let outcomes = fleet.post_all(&token, &(0..10_000).map(run).collect::<Vec<_>>());
    assert!(outcomes.iter().all(|outcome| matches!(outcome, Outcome::Stored { .. })));
    assert_eq!(fleet.count_runs(), 10_000);
    for (id, rank) in [(9999, 1), (9000, 1000), (8500, 1500)] {
        let ranks = duplicate(fleet.post(&token, &run(id)));
        assert_eq!(ranks.richest, Some(Rank { rank, this_run: true }));
    }
}

on_both_databases!(
    a_posted_run_learns_its_rank,
    the_highest_revision_stands,
    going_on_down_changes_only_the_deepest_board,
    a_bad_run_is_rejected_alone,
    one_cabinet_cannot_touch_anothers_run_or_house,
    a_restored_backup_posts_no_duplicates,
    racing_posts_store_each_run_once,
    a_backlog_of_ten_thousand_drains_within_the_default_limits,
);
