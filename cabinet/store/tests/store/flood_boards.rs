//! The Flood's boards, replays and events.

use std::fs;

use crc::{CRC_32_ISCSI, CRC_32_ISO_HDLC, Crc};
use naqbu_records::FloodBoard::{AllTime, Event, Today};
use naqbu_records::{
    EntryList, EntryQuery, EventId, EventPlan, EventState, FloodBegin, FloodEnd, FloodRanks,
    GameMode, Posting, ReplayState, Reset, RunId, ServiceReply, ServiceRequest, Visibility,
};
use naqbu_rules::{Name, Points};

use crate::test_flood::{Clock, credit, ending, paid};
use crate::test_store::{TestStore, database, restore_to};

/// Each rank, with whether it is the name's best and the points of the row above.
fn places(ranks: FloodRanks) -> Vec<(u32, bool, Option<u32>)> {
    ranks.0.iter().map(|it| (it.rank, it.is_best, it.next_above.map(|it| it.points.0))).collect()
}

fn recent_names(store: &mut TestStore) -> Vec<String> {
    store.summary().flood.recent_names.iter().map(Name::to_string).collect()
}

fn begin_in(store: &mut TestStore, event: EventId, game: u128) -> Option<EventId> {
    store.begin(FloodBegin { event: Some(event), ..paid(credit(game, 0)) }).1
}

fn ending_in(event: EventId, id: u128, name: &str, points: u32) -> FloodEnd {
    let mut end = ending(id, name, points);
    end.game.event = Some(event);
    end
}

#[test]
fn each_name_has_its_best_game_and_ties_go_to_the_earlier() {
    let clock = Clock::default();
    let mut store = clock.store();
    clock.set(0);
    assert_eq!(places(store.finish(ending(1, "Ea", 500))), [(1, true, None); 2]);
    store.finish(ending(2, "Anu", 70_000));
    store.begin(paid(credit(3, 0)));
    clock.set(24);
    assert_eq!(places(store.finish(ending(3, "Bel", 500))), [(3, true, Some(500))]);
    let ranks = store.finish(ending(4, "EA", 400));
    assert_eq!(places(ranks), [(4, false, Some(500)), (1, true, None)]);
    let mut unranked = ending(5, "Zu", 90_000);
    unranked.game.ranked = false;
    assert_eq!(places(store.finish(unranked)), []);

    assert_eq!([AllTime, Today].map(|board| store.top(board)), [vec![2, 1, 3], vec![4]]);
    assert_eq!(recent_names(&mut store), ["EA", "Bel", "Anu"]);
    let flood = store.summary().flood;
    let to_beat = |points| flood.name_to_beat(None, Points(points)).map(|it| it.points.0);
    assert_eq!([0, 400, 401, 70_001].map(to_beat), [Some(400), Some(400), Some(500), None]);

    clock.set(None);
    store.finish(ending(6, "Gula", 1));
    assert_eq!(store.top(Today), [6]);
}

#[test]
fn a_name_comes_later_and_changes_nothing_else() {
    let mut store = TestStore::new();
    store.finish(ending(1, "Ea", 900));
    let unnamed = || FloodEnd { is_named: false, ..ending(2, "Ea", 500) };
    assert!(store.finish(unnamed()).makes_a_board());
    assert_eq!(places(store.finish(ending(2, "Anu", 9999)))[0], (2, true, Some(900)));
    store.finish(unnamed());
    assert_eq!(recent_names(&mut store), ["Anu", "Ea"]);
}

#[test]
fn names_are_refused_hidden_renamed_and_erased() {
    let mut store = TestStore::new();
    for (id, name, points) in [(1, "Ea", 1), (2, "Ea", 9), (3, "Anu", 5), (4, "Zorblat", 7)] {
        store.finish(ending(id, name, points));
    }
    store.inner.handle().set_hidden_by_server(&[Name::new("zorblat").unwrap()]).unwrap();
    assert_eq!(places(store.finish(ending(5, "Fuck", 8))), []);
    assert_eq!(places(store.finish(ending(3, "Anu", 5)))[0], (2, true, Some(9)));
    assert_eq!(recent_names(&mut store), ["Anu", "Ea"]);

    store.service_done(ServiceRequest::Hide(RunId(2), Visibility::Hidden));
    store.finish(ending(2, "Ea", 9));
    assert_eq!(store.top(AllTime), [3, 1]);
    let lists = [EntryList::OnBoards, EntryList::Recent, EntryList::Hidden].map(|list| {
        let query = EntryQuery { mode: GameMode::Flood, list, skip: 0 };
        let ServiceReply::Entries(page) = store.service(ServiceRequest::Entries(query)) else {
            panic!("no entries")
        };
        page.rows.iter().map(|(entry, _)| entry.id().0).collect::<Vec<_>>()
    });
    assert_eq!(lists, [vec![3, 1], vec![5, 4, 3, 2, 1], vec![2]]);

    store.service_done(ServiceRequest::Hide(RunId(2), Visibility::Shown));
    store.service_done(ServiceRequest::Rename(RunId(4), Name::new("Zu").unwrap()));
    assert_eq!(store.top(Today), [2, 4, 3]);
    store.service_done(ServiceRequest::Reset(Reset::Scores));
    assert_eq!((store.summary().flood, store.count("replays")), (Default::default(), 0));
}

#[test]
fn a_game_counts_for_an_event_if_it_began_inside_it() {
    let clock = Clock::default();
    let mut store = clock.store();
    let timed = EventPlan { hours: 2.try_into().ok(), ..EventPlan::default() };
    assert!(matches!(store.service(ServiceRequest::StartEvent(timed)), ServiceReply::Refused(_)));
    clock.set(0);
    let event = store.start_event(2);
    let state_at = |store: &mut TestStore, hours| {
        clock.set(hours);
        store.summary().flood.event(event).map(|event| event.state)
    };
    assert_eq!(state_at(&mut store, None), Some(EventState::AwaitingClock));
    assert_eq!(begin_in(&mut store, event, 1), None);
    let running = EventState::Running { seconds_left: Some(3600) };
    assert_eq!(state_at(&mut store, Some(1)), Some(running));
    assert_eq!(begin_in(&mut store, event, 2), Some(event));
    assert_eq!(state_at(&mut store, Some(2)), Some(EventState::Ended));
    assert_eq!(places(store.finish(ending_in(event, 2, "Ea", 5))), [(1, true, None)]);
    assert_eq!(begin_in(&mut store, event, 3), None);
    assert_eq!(places(store.finish(ending_in(event, 3, "Anu", 9))), []);
    assert_eq!([Event(event), AllTime].map(|board| store.top(board)), [vec![2], vec![]]);

    assert_eq!(state_at(&mut store, Some(2 + 7 * 24 - 1)), Some(EventState::Ended));
    assert_eq!(state_at(&mut store, Some(2 + 7 * 24)), None);
}

#[test]
fn an_event_needs_no_clock_if_the_operator_ends_it() {
    let mut store = Clock::default().store();
    let first = store.start_event(0);
    store.finish(ending_in(first, 1, "Ea", 5));
    store.service_done(ServiceRequest::EndEvent);
    assert_eq!((begin_in(&mut store, first, 2), store.top(Event(first))), (None, vec![1]));
    let second = store.start_event(0);
    assert_eq!((store.summary().flood.events.len(), store.top(Event(second))), (1, vec![]));
    store.service_done(ServiceRequest::RemoveEvent);
    assert!(store.summary().flood.events.is_empty());
}

#[test]
fn a_replay_of_other_rules_is_kept_and_marked() {
    const HEADER: usize = 16;
    let mut store = TestStore::new();
    let end = ending(1, "Ea", 5);
    store.finish(end.clone());
    assert_eq!(store.replay(1).as_ref(), Some(&end.replay));

    let mut record: Vec<u8> =
        store.sql().query_row("SELECT record FROM replays", [], |row| row.get(0)).unwrap();
    let (start, sum_at) = (record.len() - end.replay.to_bytes().len(), record.len() - 4);
    record[start + 4] += 1;
    let sum = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&record[start..sum_at]);
    record[sum_at..].copy_from_slice(&sum.to_le_bytes());
    let sum = Crc::<u32>::new(&CRC_32_ISCSI).checksum(&[&record[..12], &record[HEADER..]].concat());
    record[12..HEADER].copy_from_slice(&sum.to_le_bytes());
    store.sql().execute("UPDATE replays SET record = ?", [record]).unwrap();

    store.inspect().backup(&store.file("copy"), None).unwrap();
    let elsewhere = tempfile::tempdir().unwrap();
    restore_to(&elsewhere, &store.file("copy"));
    let mut store = TestStore::open(elsewhere);
    assert_eq!(store.summary().flood.all_time[0].replay, ReplayState::Unverified);
    assert_eq!(store.replay(1), None);
}

#[test]
fn old_games_and_replays_are_let_go_but_never_a_boards() {
    let mut store = Clock::default().store();
    store.finish(ending(1, "Ea", 900));
    store.finish(ending(2, "Anu", 800));
    store.service_done(ServiceRequest::Hide(RunId(2), Visibility::Hidden));
    for id in 3..60 {
        let posting = if id == 5 { Posting::Post } else { Posting::Keep };
        store.finish(FloodEnd { posting, ..ending(id, "Bel", 100 - id as u32) });
    }
    // Rows that no board reads stand in for thousands of games.
    let fill = "WITH RECURSIVE n (id) AS (SELECT ?1 UNION ALL SELECT id + 1 FROM n LIMIT ?2)
        INSERT INTO flood_games SELECT id, id, '', 0, 0, '', 0, '', '' FROM n";
    store.sql().execute(fill, [1000, 498]).unwrap();
    store.finish(ending(60, "Zu", 1));
    let kept = (1..=60).filter(|&id| store.replay(id).is_some());
    assert_eq!(Vec::from_iter(kept), [1, 2, 3, 5, 59, 60]);

    store.sql().execute(fill, [2000, 5000 - 558 + 1]).unwrap();
    store.finish(ending(61, "Zu", 0));
    assert_eq!(store.count("flood_games"), 5000);
    assert_eq!(store.count("flood_games WHERE id <= 6"), 4);
    assert_eq!(store.count("flood_games WHERE id = 5"), 1, "it has yet to be sent");
    assert_eq!(store.top(AllTime), [1, 3, 60]);
}

#[test]
fn a_full_outbox_lets_its_lowest_score_go_but_not_a_new_one() {
    let mut store = Clock::default().store();
    store.finish(ending(1, "Ea", 900));
    store.finish(ending(2, "Ea", 10));
    let fill = "WITH RECURSIVE n (id) AS (SELECT 3 UNION ALL SELECT id + 1 FROM n LIMIT 998)
        INSERT INTO flood_outbox SELECT id, id, x'00', '' FROM n";
    store.sql().execute(fill, []).unwrap();
    store.finish(ending(3, "Ea", 1));
    assert_eq!(store.count("flood_outbox"), 1000);
    let waiting = [1, 2, 1001].map(|id| store.count(&format!("flood_outbox WHERE id = {id}")));
    assert_eq!(waiting, [1, 0, 1]);
}

#[test]
fn an_unsent_game_outlasts_a_restore_and_a_repair_with_its_replay() {
    let mut store = TestStore::new();
    store.finish(ending(1, "Ea", 5));
    let backup = store.file("copy");
    store.inspect().backup(&backup, None).unwrap();
    store.finish(ending(2, "Anu", 9));
    let folder = store.close();
    restore_to(&folder, &backup);
    fs::write(database(&folder), "").unwrap();
    let store = TestStore::open(folder);
    let unsent = store.inner.handle().flood_outbox(0, 10).unwrap();
    let replays = [1, 2].map(|id| ending(id, "Ea", 0).replay.to_bytes().to_vec());
    assert_eq!(Vec::from_iter(unsent.into_iter().map(|(_, game)| game.replay)), replays);
}

#[test]
fn a_backup_the_good_copy_and_a_repair_each_carry_everything() {
    let mut store = TestStore::new();
    let event = store.start_event(0);
    store.finish(ending(1, "Ea", 5));
    store.finish(ending_in(event, 2, "Anu", 9));
    store.inner.finish();
    let expected = store.summary().flood;
    let check = |store: &mut TestStore| {
        assert_eq!(store.summary().flood, expected);
        assert_eq!(store.replay(2), Some(ending(2, "Anu", 9).replay));
    };
    let backup = store.file("copy");
    store.inspect().backup(&backup, None).unwrap();
    for table in ["flood_games", "replays"] {
        store.sql().execute(&format!("UPDATE {table} SET record = x'00'"), []).unwrap();
        check(&mut store);
        store.inner.finish();
    }
    let folder = store.close();
    fs::write(database(&folder), "").unwrap();
    let mut store = TestStore::open(folder);
    check(&mut store);

    store.finish(ending(3, "Bel", 7));
    store.service_done(ServiceRequest::RemoveEvent);
    let (later, undo) = (store.summary().flood, store.file("naqbu.before-restore"));
    let folder = store.close();
    restore_to(&folder, &backup);
    let mut store = TestStore::open(folder);
    check(&mut store);
    let folder = store.close();
    restore_to(&folder, &undo);
    assert_eq!(TestStore::open(folder).summary().flood, later);
}
