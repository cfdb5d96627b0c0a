use naqbu_records::{
    Board, EntryList, EntryQuery, RunId, Score, ServiceReply, ServiceRequest, Visibility,
};
use naqbu_rules::{Depth, Gold, Name, Turn};

use crate::test_store::{TestStore, bereaved, score, sealing, update};

#[test]
fn each_board_has_its_own_order() {
    let mut vault = TestStore::new();
    let run = |id, name, won, depth, level, turns, kills, gold| Score {
        won,
        depth: Depth(depth),
        level,
        turns: Turn(turns),
        kills,
        gold: Gold(gold),
        ..score(id, name)
    };
    vault.end(run(1, "Slow", true, 10, 25, 9000, 10, 5));
    vault.end(run(2, "Deep", false, u32::MAX, 30, 10, 256, 0));
    vault.end(run(3, "Rich", false, 3, 2, 10, 255, u64::MAX));
    let ranks = vault.end(run(4, "Quick", true, 10, 20, 4000, 10, 300));
    assert_eq!(ranks, [Some(2), Some(1), Some(4), Some(2)]);
    assert_eq!(vault.board(Board::Deepest, false), [1, 4, 2, 3]);
    assert_eq!(vault.board(Board::Swiftest, false), [4, 1]);
    assert_eq!(vault.board(Board::Kills, false), [2, 3, 1, 4], "a tie goes to the earlier run");
    assert_eq!(vault.board(Board::Richest, false), [3, 4, 1, 2]);
}

#[test]
fn a_name_holds_one_place_and_the_filter_shows_its_best_self_made_run() {
    let mut vault = TestStore::new();
    vault.end(Score { kills: 5, ..score(1, "Ea") });
    vault.end(Score { kills: 7, ..score(2, "Anu") });
    vault.end(Score { kills: 9, inherited: true, ..score(3, "EA") });
    assert_eq!(vault.end(Score { kills: 6, inherited: true, ..score(4, "ea") })[2], None);
    assert_eq!(vault.board(Board::Kills, false), [3, 2]);
    assert_eq!(vault.board(Board::Kills, true), [2, 1]);
}

#[test]
fn an_unranked_run_is_on_no_board() {
    let mut vault = TestStore::new();
    assert_eq!(vault.end(Score { ranked: false, won: true, ..score(1, "Ea") }), [None; 4]);
    assert_eq!(vault.board(Board::Deepest, false), []);
}

#[test]
fn ending_again_renames_the_run_and_gives_the_old_name_its_place_back() {
    let mut vault = TestStore::new();
    vault.end(Score { kills: 1, ..score(1, "Guest") });
    vault.end(Score { kills: 5, ..score(2, "Guest") });
    vault.end(Score { kills: 5, ..score(3, "Anu") });
    for _ in 0..2 {
        assert_eq!(vault.end(Score { kills: 5, ..score(2, "Ea") })[2], Some(1));
        assert_eq!(vault.board(Board::Kills, false), [2, 3, 1]);
    }
    assert_eq!(vault.count("scores"), 3);
}

#[test]
fn a_page_holds_the_top_ten_and_a_rank_goes_beyond_it() {
    let mut vault = TestStore::new();
    for place in 1..=12 {
        let run =
            Score { kills: (100 - place).into(), ..score(place.into(), &format!("N{place}")) };
        assert_eq!(vault.end(run)[2], Some(place));
    }
    assert_eq!(vault.board(Board::Kills, false), Vec::from_iter(1..=10));
}

#[test]
fn a_house_holds_one_place_whatever_its_heroes_are_called_and_shares_it_with_no_namesake() {
    let mut vault = TestStore::new();
    vault.end_in(update(bereaved(1, 1)), Score { kills: 9, ..score(1, "Ea") });
    vault.end(Score { kills: 1, ..score(2, "Ea") });
    assert_eq!(vault.board(Board::Kills, false), [1]);
    vault.end_in(sealing(bereaved(1, 2), "Anu"), Score { kills: 5, ..score(3, "Anu") });
    assert_eq!(vault.board(Board::Kills, false), [1, 2], "its earlier run is now the house's");
    vault.end_in(sealing(bereaved(4, 1), "Anu"), Score { kills: 3, ..score(4, "Anu") });
    assert_eq!(vault.board(Board::Kills, false), [1, 4, 2]);
}

#[test]
fn the_operator_hides_shows_and_renames_a_run() {
    let mut vault = TestStore::new();
    let entries = |vault: &mut TestStore, list| {
        let reply = vault.operate(ServiceRequest::Entries(EntryQuery { list, skip: 0 }));
        let ServiceReply::Entries(page) = reply else { panic!("no entries") };
        assert_eq!(page.total as usize, page.rows.len());
        page.rows.iter().map(|(score, _)| score.run.0).collect::<Vec<_>>()
    };
    vault.end(Score { kills: 1, ..score(1, "Ea") });
    vault.end(Score { kills: 9, ..score(2, "Ea") });
    vault.end(Score { kills: 5, ..score(3, "Anu") });
    vault.end(Score { ranked: false, ..score(4, "Bel") });

    vault.order(ServiceRequest::Hide(RunId(2), Visibility::Hidden));
    assert_eq!((vault.board(Board::Kills, false), vault.count("outbox")), (vec![3, 1], 2));
    assert_eq!(entries(&mut vault, EntryList::Hidden), [2]);
    assert_eq!(entries(&mut vault, EntryList::Recent), [3, 2, 1]);
    assert_eq!(entries(&mut vault, EntryList::OnBoards), [3, 1]);

    vault.order(ServiceRequest::Hide(RunId(2), Visibility::Shown));
    vault.order(ServiceRequest::Rename(RunId(2), Name::new("Zu").unwrap()));
    assert_eq!((vault.board(Board::Kills, false), vault.count("outbox")), (vec![2, 3, 1], 3));
    let reply = vault.operate(ServiceRequest::Hide(RunId(9), Visibility::Hidden));
    assert!(matches!(reply, ServiceReply::Refused(_)));
}
