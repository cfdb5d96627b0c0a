use naqbu_records::{
    EntryList, EntryQuery, GameMode, Measure, RunId, Score, ScoredRun, ServiceReply,
    ServiceRequest, Visibility,
};
use naqbu_rules::{Depth, Gold, Name, Turn};

use crate::test_store::{TestStore, house_with_estate, score, sealing, update, with_kills};

#[test]
fn each_board_has_its_own_order() {
    let mut store = TestStore::new();
    let run = |id, name, won, depth, level, turns, kills, gold| {
        let (depth, turns, gold) = (Depth(depth), Turn(turns), Gold(gold));
        score(id, name).with(|it| *it = Score { won, depth, level, turns, kills, gold, ..*it })
    };
    store.end(run(1, "Slow", true, 10, 25, 9000, 10, 5));
    store.end(run(2, "Deep", false, u32::MAX, 30, 10, 256, 0));
    store.end(run(3, "Rich", false, 3, 2, 10, 255, u64::MAX));
    let ranks = store.end(run(4, "Quick", true, 10, 20, 4000, 10, 300));
    assert_eq!(ranks, [Some(2), Some(1), Some(4), Some(2)]);
    assert_eq!(store.board(Measure::Deepest, false), [1, 4, 2, 3]);
    assert_eq!(store.board(Measure::Swiftest, false), [4, 1]);
    assert_eq!(store.kills_board(), [2, 3, 1, 4], "a tie goes to the earlier run");
    assert_eq!(store.board(Measure::Richest, false), [3, 4, 1, 2]);
}

#[test]
fn a_name_holds_one_place_and_the_filter_shows_its_best_self_made_run() {
    let mut store = TestStore::new();
    store.end(with_kills(1, "Ea", 5));
    store.end(with_kills(2, "Anu", 7));
    store.end(with_kills(3, "EA", 9).with(|it| it.inherited = true));
    assert_eq!(store.end(with_kills(4, "ea", 6).with(|it| it.inherited = true))[2], None);
    assert_eq!(store.kills_board(), [3, 2]);
    assert_eq!(store.board(Measure::Kills, true), [2, 1]);
}

#[test]
fn an_unranked_run_is_on_no_board() {
    let mut store = TestStore::new();
    let victory = score(1, "Ea").with(|it| it.won = true);
    assert_eq!(store.end(ScoredRun { ranked: false, ..victory }), [None; 4]);
    assert_eq!(store.board(Measure::Deepest, false), []);
}

#[test]
fn ending_again_renames_the_run_and_gives_the_old_name_its_place_back() {
    let mut store = TestStore::new();
    store.end(with_kills(1, "Guest", 1));
    store.end(with_kills(2, "Guest", 5));
    store.end(with_kills(3, "Anu", 5));
    for _ in 0..2 {
        assert_eq!(store.end(with_kills(2, "Ea", 5))[2], Some(1));
        assert_eq!(store.kills_board(), [2, 3, 1]);
    }
    assert_eq!(store.count("scores"), 3);
}

#[test]
fn a_page_holds_the_top_ten_and_a_rank_goes_beyond_it() {
    let mut store = TestStore::new();
    for place in 1..=12 {
        let run = with_kills(place.into(), &format!("N{place}"), (100 - place).into());
        assert_eq!(store.end(run)[2], Some(place));
    }
    assert_eq!(store.kills_board(), Vec::from_iter(1..=10));
}

#[test]
fn a_house_holds_one_place_whatever_its_heroes_are_called_and_shares_it_with_no_namesake() {
    let mut store = TestStore::new();
    store.end_in(update(house_with_estate(1, 1)), with_kills(1, "Ea", 9));
    store.end(with_kills(2, "Ea", 1));
    assert_eq!(store.kills_board(), [1]);
    store.end_in(sealing(house_with_estate(1, 2), "Anu"), with_kills(3, "Anu", 5));
    assert_eq!(store.kills_board(), [1, 2], "its earlier run is now the house's");
    store.end_in(sealing(house_with_estate(4, 1), "Anu"), with_kills(4, "Anu", 3));
    assert_eq!(store.kills_board(), [1, 4, 2]);
}

#[test]
fn the_operator_hides_shows_and_renames_a_run() {
    let mut store = TestStore::new();
    let entries = |store: &mut TestStore, list| {
        let reply = store.service(ServiceRequest::Entries(EntryQuery {
            mode: GameMode::Descent,
            list,
            skip: 0,
        }));
        let ServiceReply::Entries(page) = reply else { panic!("no entries") };
        assert_eq!(page.total as usize, page.rows.len());
        page.rows.iter().map(|(entry, _)| entry.id().0).collect::<Vec<_>>()
    };
    store.end(with_kills(1, "Ea", 1));
    store.end(with_kills(2, "Ea", 9));
    store.end(with_kills(3, "Anu", 5));
    store.end(ScoredRun { ranked: false, ..score(4, "Bel") });

    store.service_done(ServiceRequest::Hide(RunId(2), Visibility::Hidden));
    assert_eq!((store.kills_board(), store.count("outbox")), (vec![3, 1], 2));
    assert_eq!(entries(&mut store, EntryList::Hidden), [2]);
    assert_eq!(entries(&mut store, EntryList::Recent), [3, 2, 1]);
    assert_eq!(entries(&mut store, EntryList::OnBoards), [3, 1]);

    store.service_done(ServiceRequest::Hide(RunId(2), Visibility::Shown));
    store.service_done(ServiceRequest::Rename(RunId(2), Name::new("Zu").unwrap()));
    assert_eq!((store.kills_board(), store.count("outbox")), (vec![2, 3, 1], 3));
    let reply = store.service(ServiceRequest::Hide(RunId(9), Visibility::Hidden));
    assert!(matches!(reply, ServiceReply::Refused(_)));
}
