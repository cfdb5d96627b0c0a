use naqbu_records::Denial::{Locked, Wrong};
use naqbu_records::{
    Entrance, HOUSE_ROOM, HOUSE_ROWS, HouseFilter, HouseId, LOCK_TIME, Millis, NameVerdict, Reply,
    Request, Reset, ScoredRun, ServiceReply, ServiceRequest, StoreFault,
};
use naqbu_rules::Name;

use crate::test_store::{
    OTHER_SEAL, SEAL, TestStore, hero, house_with_estate, pass_a_turn, score, sealed_hero, sealing,
    with_kills,
};

/// A store whose house 1 was locked at this uptime.
fn locked_at(now: u64) -> TestStore {
    let mut store = TestStore::new();
    store.save(&sealed_hero(1, "Ea"));
    for tries_left in (1..5).rev() {
        assert_eq!(store.denial(1, Some(OTHER_SEAL), now), Some(Wrong { tries_left }));
    }
    assert_eq!(store.denial(1, Some(OTHER_SEAL), now), Some(Locked { wait: LOCK_TIME }));
    store
}

#[test]
fn only_its_seal_opens_a_house_and_asking_costs_no_try() {
    let mut store = TestStore::new();
    store.save(&sealed_hero(1, "Ea"));
    for _ in 0..2 {
        for _ in 0..6 {
            assert_eq!(store.denial(1, None, 0), Some(Wrong { tries_left: 5 }));
        }
        assert_eq!(store.denial(1, Some(OTHER_SEAL), 0), Some(Wrong { tries_left: 4 }));
        assert_eq!(store.denial(1, Some(SEAL), 0), None);
    }
}

#[test]
fn a_seal_is_stored_salted_and_a_later_save_cannot_replace_it() {
    let mut store = TestStore::new();
    let (mut update, run) = sealed_hero(1, "Ea");
    update.new_seal = Some(OTHER_SEAL);
    let records = [&mut store, &mut TestStore::new()].map(|store| -> Vec<u8> {
        store.save(&(update.clone(), run.clone()));
        store.sql().query_row("SELECT record FROM houses", [], |row| row.get(0)).unwrap()
    });
    assert_ne!(records[0], records[1]);
    assert!(!records[0].windows(6).any(|bytes| bytes == OTHER_SEAL.secret()));
    store.save(&sealed_hero(1, "Ea"));
    assert_eq!(store.denial(1, Some(SEAL), 0), Some(Wrong { tries_left: 4 }));
}

#[test]
fn five_wrong_seals_lock_that_house_alone_for_five_minutes_even_after_fifty_days() {
    for then in [1000, u64::from(u32::MAX) - 1000] {
        let mut store = locked_at(then);
        store.save(&sealed_hero(2, "Anu"));
        assert_eq!(store.denial(2, Some(SEAL), then), None);
        let end = then + LOCK_TIME.0;
        assert_eq!(store.denial(1, Some(SEAL), end - 1), Some(Locked { wait: Millis(1) }));
        assert_eq!(store.denial(1, Some(OTHER_SEAL), end), Some(Wrong { tries_left: 4 }));
        assert_eq!(store.denial(1, Some(SEAL), end), None);
    }
}

#[test]
fn a_power_cycle_neither_lifts_a_lock_nor_forgets_wrong_tries() {
    let mut store = locked_at(9_000_000).restart();
    assert_eq!(store.denial(1, Some(SEAL), 0), Some(Locked { wait: LOCK_TIME }));
    assert_eq!(store.denial(1, Some(OTHER_SEAL), LOCK_TIME.0), Some(Wrong { tries_left: 4 }));
    assert_eq!(store.restart().denial(1, None, 0), Some(Wrong { tries_left: 4 }));
}

#[test]
fn a_lock_that_ran_out_before_later_play_does_not_come_back_at_the_next_boot() {
    let mut store = locked_at(0);
    store.inner.set_uptime(LOCK_TIME);
    store.insert_coins(1);
    assert_eq!(store.restart().denial(1, Some(SEAL), 0), None);
}

#[test]
fn the_operator_can_reseal_a_locked_house_and_their_own_code_locks_too() {
    let mut store = locked_at(0);
    store.service_done(ServiceRequest::Reseal(HouseId(1), OTHER_SEAL));
    assert_eq!(store.denial(1, Some(SEAL), 0), Some(Wrong { tries_left: 4 }));
    assert_eq!(store.denial(1, Some(OTHER_SEAL), 0), None);

    store.service_done(ServiceRequest::SetCode(Some(SEAL)));
    assert!(store.summary().has_code);
    for _ in 0..5 {
        store.service(ServiceRequest::TryCode(Entrance::Panel, OTHER_SEAL, Millis(0)));
    }
    let denied = ServiceReply::Denied(Locked { wait: LOCK_TIME });
    assert_eq!(store.service(ServiceRequest::TryCode(Entrance::Panel, SEAL, Millis(0))), denied);
    store.service_done(ServiceRequest::TryCode(Entrance::Panel, SEAL, LOCK_TIME));
    store.service_done(ServiceRequest::SetCode(None));
    assert!(!store.summary().has_code);
}

#[test]
fn eight_guests_stay_parked_and_one_who_only_plays_and_dies_displaces_nobody() {
    let mut store = TestStore::new();
    store.save(&sealed_hero(99, "Ea"));
    (1..=8).for_each(|id| store.save(&hero(id)));
    let mut first = hero(1);
    pass_a_turn(&mut first);
    store.save(&first);
    store.save(&hero(9));
    assert_eq!(store.listed(HouseFilter::Recent), [9, 1, 8, 7, 6, 5, 4, 3, 99]);
    store.end(score(9, "Ea"));
    assert_eq!(store.listed(HouseFilter::Recent), [9, 1, 8, 7, 6, 5, 4, 3, 2, 99]);
    let summary = store.summary();
    assert_eq!((summary.houses, summary.guest_estates), (10, 1));
    assert_eq!(summary.latest.unwrap().house, HouseId(1));

    (10..=11).for_each(|id| store.save(&hero(id)));
    assert_eq!(store.load(2).err(), Some(StoreFault::Damaged));
    assert_eq!(store.count("(SELECT DISTINCT house FROM parts)"), 10);
    (20..30).for_each(|id| _ = store.end(score(id, "Ea")));
    assert_eq!(store.summary().guest_estates, 8);
}

#[test]
fn beyond_five_hundred_the_least_recently_played_house_is_archived_with_its_hero() {
    let (mut store, room) = (TestStore::new(), HOUSE_ROOM as u32);
    store.save(&sealed_hero(1, "First"));
    let (house, score) = (house_with_estate(0, 1), score(0, "Ea"));
    for id in 2..=u128::from(room) + 1 {
        assert_eq!(store.count("houses WHERE place = 0"), 0);
        let house = naqbu_records::House { id: HouseId(id), ..house.clone() };
        let score = ScoredRun { id: naqbu_records::RunId(id), ..score };
        store.end_in(sealing(house, &format!("N{id}")), score);
    }
    assert_eq!((store.summary().houses, store.listed(HouseFilter::Archived)), (room, vec![1]));
    let last = store.page(HouseFilter::Recent, room - 1);
    assert_eq!((last.total, last.rows.len(), last.rows[0].house), (room, 1, HouseId(2)));
    assert_eq!(store.listed(HouseFilter::Recent).len(), HOUSE_ROWS);

    store.service_done(ServiceRequest::Recall(HouseId(1)));
    assert_eq!(store.listed(HouseFilter::Recent)[0], 1);
    assert_eq!(store.listed(HouseFilter::Archived), [2]);
    assert!(store.load(1).is_ok());
}

#[test]
fn houses_are_found_by_initial_in_any_letter_case() {
    let mut store = TestStore::new();
    for (id, name) in (1..).zip(["enki", "Zu", "Dumuzi", "7Sages", "Ea", "Bel"]) {
        store.save(&sealed_hero(id, name));
    }
    assert_eq!(store.listed(HouseFilter::Initials(b'C', b'E')), [3, 5, 1]);
    assert_eq!(store.listed(HouseFilter::Initials(b'0', b'B')), [4, 6]);
    assert_eq!(store.page(HouseFilter::Initials(b'C', b'E'), u32::MAX).total, 3);
}

#[test]
fn a_name_that_the_word_list_refuses_is_kept_off_every_screen() {
    let mut store = TestStore::new();
    for (name, expected) in [("Sh1t", NameVerdict::Refused), ("Shamash", NameVerdict::Allowed)] {
        let reply = store.inner.serve(&Request::CheckName(Name::new(name).unwrap()));
        assert!(matches!(reply, Reply::Name(verdict) if verdict == expected));
    }
    // As if it had been stored before the list had the word.
    let ranks = store.end_in(sealing(house_with_estate(1, 1), "Sh1t"), with_kills(1, "Sh1t", 9));
    assert_eq!(ranks, [None; 4]);
    assert_eq!(store.summary().latest.unwrap().name.as_str(), "Sxxx");
    assert_eq!(store.end(score(2, "Ea"))[2], Some(1));
    assert_eq!(store.kills_board(), [2]);
}

#[test]
fn each_reset_forgets_one_thing() {
    let resets = [Reset::Scores, Reset::Houses, Reset::Books, Reset::Credits, Reset::Choices];
    for reset in resets {
        let mut store = TestStore::new().into_venue(1);
        store.service_done(ServiceRequest::Reset(reset));
        let (summary, books) = (store.summary(), store.inspect().books(None).unwrap());
        let gone = [
            store.kills_board().is_empty(),
            summary.houses == 0 && store.count("parts") == 0,
            books.since_reset.is_empty(),
            summary.purse.credits == 0,
            summary.overrides.is_empty(),
        ];
        assert_eq!(gone, resets.map(|other| other == reset), "{reset:?}");
        let sending = [store.count("outbox"), store.count("withdrawals WHERE hidden")];
        let expected = if reset == Reset::Scores { [0, 1] } else { [1, 0] };
        assert_eq!((books.lifetime.coins, sending), (1, expected));
    }
}
