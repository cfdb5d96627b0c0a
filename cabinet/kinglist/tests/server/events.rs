//! Tournaments and Today's Flood, by the server's clock.

use std::cmp::Reverse;

use naqbu_wire::*;

use crate::fleet::*;
use crate::fleet_calls::*;

const HOUR: u64 = 3600;

fn event_for(fleet: &Fleet, token: &str, name: &str) -> Option<CabinetEvent> {
    fleet.status(token).events.into_iter().find(|own| own.standings.event.name == name)
}

fn standings(fleet: &Fleet, id: EventId) -> Standings {
    fleet.get(&format!("/v1/events/{id}?limit=100")).json()
}

fn a_tournament_runs_across_two_venues_with_one_offline_for_a_while(fleet: Fleet) {
    let [ur, uruk, kish] = ["Ur", "Uruk", "Kish"].map(|venue| fleet.add_cabinet(venue, venue));
    let when = ["--from=2027-01-01T01:00Z", "--to=2027-01-01T04:00+01:00"];
    fleet.operate(&[&["event", "add", "Cup", "--venue=Ur", "--venue=uruk"], &when[..]].concat());
    let listed = "Cup\tcoming\t2027-01-01T01:00:00Z\t2027-01-01T03:00:00Z\t1000000\tUr\tUruk";
    assert_eq!(fleet.operate(&["event", "list"]), listed);

    fleet.wait(HOUR);
    assert_eq!(event_for(&fleet, &ur, "Cup").unwrap().seed, None);
    fleet.wait(1);
    let cup = event_for(&fleet, &ur, "Cup").unwrap();
    let (id, seed) = (cup.standings.event.id, cup.seed.unwrap());
    assert_eq!(event_for(&fleet, &uruk, "Cup").unwrap().seed, Some(seed));
    assert_eq!(event_for(&fleet, &kish, "Cup"), None);
    for public in ["/v1/events".to_owned(), format!("/v1/events/{id}"), "/".to_owned()] {
        assert!(!fleet.get(&public).body.contains(&String::from(seed)));
    }

    // The seed is random, so only games that are not copies of each other are played.
    let (referee, mut whims) = (Backend::sqlite().serve(&["--post-rate=0"]), 0..);
    let referee_token = referee.add_cabinet("referee", "Ur");
    let mut game = |name: &str, began_seconds_ago| {
        let mut games = whims.by_ref().map(|whim| flood(whim.into(), name, &novice(seed.0, whim)));
        let is_new = |game: &FloodRun| {
            matches!(referee.post_flood(&referee_token, game), Outcome::Stored { .. })
        };
        FloodRun { began_seconds_ago, ..games.find(is_new).unwrap() }
    };
    let mut counted = Vec::new();
    let mut posts = |token: &str, game: FloodRun, counts: bool| {
        let ranks = fleet.store_flood(token, &game);
        assert_eq!(
            (ranks.event, ranks.in_event.is_some()),
            (counts.then_some(id), counts),
            "{}",
            game.name
        );
        assert_eq!(ranks.all_time, None);
        counted.extend(counts.then_some(game));
    };

    // Uruk goes offline here. Ur plays on, and Kish has come by the seed but is not in the event.
    fleet.wait(HOUR);
    posts(&ur, game("Ea", Some(600)), true);
    posts(&ur, game("NoClock", None), true);
    posts(&ur, game("ClockJumped", Some(u32::MAX)), true);
    posts(&kish, game("Outsider", Some(600)), false);

    // Uruk is back, 40 minutes after the end.
    fleet.wait(HOUR + 2400);
    assert_eq!(standings(&fleet, id).event.state, EventState::Closing);
    assert_eq!(event_for(&fleet, &uruk, "Cup").unwrap().seed, None);
    posts(&uruk, game("Offline", Some(5000)), true);
    posts(&uruk, game("LastSecond", Some(2401)), true);
    posts(&uruk, game("AfterTheEnd", Some(2400)), false);
    posts(&uruk, game("CannotTell", None), false);
    fleet.wait(1200);
    posts(&uruk, game("PastGrace", Some(7000)), false);

    let renamed =
        FloodRun { revision: Revision(2), name: "Enki".parse().unwrap(), ..counted[0].clone() };
    assert_eq!(fleet.store_flood(&ur, &renamed).event, Some(id));
    counted[0] = renamed;
    counted.sort_by_key(|game| Reverse(game.result.points));
    for _ in &fleet.copies {
        let Standings { event, entries } = standings(&fleet, id);
        assert_eq!(event.state, EventState::Final);
        let expected = counted.iter().map(|game| (&game.name, Some(game.result)));
        assert!(entries.iter().map(|row| (&row.name, row.flood)).eq(expected), "{entries:?}");
        assert_eq!(event_for(&fleet, &uruk, "Cup").unwrap().standings.entries, entries);
    }
    for (rank, game) in (1..).zip(&counted) {
        assert_eq!(
            duplicate(fleet.post_flood(&ur, game)).flood.unwrap().in_event.unwrap().rank,
            rank
        );
    }
    assert_eq!(fleet.flood_board(""), []);

    // As after an outage or a restore. It lets in no game that began late or elsewhere.
    assert!(fleet.operate(&["event", "admit", "Cup"]).ends_with("(games: 1)"));
    let names = names_of(&standings(&fleet, id).entries);
    assert!(names.len() == counted.len() + 1 && names.contains(&"PastGrace".into()));

    fleet.operate(&["event", "remove", "Cup"]);
    fleet.get(&format!("/v1/events/{id}")).is_refusal(404, "no such event");
    assert_eq!(fleet.operate(&["event", "list"]), "");
}

fn todays_flood_is_the_same_everywhere_and_new_each_day(fleet: Fleet) {
    let [ur, uruk] = ["Ur", "Uruk"].map(|venue| fleet.add_cabinet(venue, venue));
    let today = |token| event_for(&fleet, token, "Today's Flood").unwrap();
    let (id, seed) = (today(&ur).standings.event.id, today(&ur).seed.unwrap());
    assert_eq!(today(&uruk), today(&ur));
    fleet.get(&format!("/v1/events/{}", id.0 + 1)).is_refusal(404, "no such event");
    let elsewhere = Backend::sqlite().serve(&[]);
    let stranger = elsewhere.add_cabinet("one", "Ur");
    assert_ne!(event_for(&elsewhere, &stranger, "Today's Flood").unwrap().seed, Some(seed));

    // A game that is under way at midnight belongs to the day on which it began.
    fleet.wait(5);
    assert_ne!(today(&ur).seed, Some(seed));
    assert_eq!(fleet.store_flood(&ur, &flood(1, "Ea", &novice(seed.0, 1))).event, Some(id));
    let yesterday = event_for(&fleet, &ur, "The Flood of 31 December 2026").unwrap();
    assert_eq!(names_of(&yesterday.standings.entries), ["Ea"]);
    assert_eq!(today(&ur).standings.entries, []);

    fleet.wait(1000 * 24 * HOUR);
    let practised = fleet.store_flood(&ur, &flood(2, "Anu", &play(seed.0, |_| None)));
    assert_eq!(practised, FloodRanks { verified: true, ..FloodRanks::default() });
    assert_eq!(names_of(&standings(&fleet, id).entries), ["Ea"]);
}

fn a_days_late_games_wait_for_the_operator(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    let today = event_for(&fleet, &token, "Today's Flood").unwrap();
    let (id, seed) = (today.standings.event.id, today.seed.unwrap());
    fleet.wait(48 * HOUR);
    let began_seconds_ago = Some(49 * HOUR as u32);
    let game = FloodRun { began_seconds_ago, ..flood(1, "Ea", &novice(seed.0, 1)) };
    let card = fleet.flood_ack(&token, &game).card.unwrap();
    assert!(fleet.get(&card.path()).body.contains("after its event had closed"));
    assert_eq!(standings(&fleet, id).entries, []);
    for unknown in ["Cup", "2027-01-09", "4707-11-29"] {
        assert!(fleet.copies[0].operate(&["event", "admit", unknown]).is_err(), "{unknown}");
    }
    fleet.operate(&["event", "admit", "2026-12-31"]);
    assert_eq!(names_of(&standings(&fleet, id).entries), ["Ea"]);
}

fn a_bad_event_is_refused_with_its_cause(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    let add = |name: &str, from: &str, to: &str, venue: &str| {
        fleet.copies[0]
            .operate(&["event", "add", name, "--from", from, "--to", to, "--venue", venue])
    };
    add("Cup", "now", "2027-01-02", "Ur").unwrap();
    for (name, from, to, venue, cause) in [
        ("Cup", "now", "2027-01-03", "Ur", "already an event"),
        ("\u{200b}", "now", "2027-01-03", "Ur", "visible"),
        ("a\tb", "now", "2027-01-03", "Ur", "visible"),
        ("TODAYS FLOOD", "now", "2027-01-03", "Ur", "server's own"),
        ("Other", "soon", "2027-01-03", "Ur", "not a time"),
        ("Other", "2027-01-03", "2027-01-02", "Ur", "end after it begins"),
        ("Other", "2026-01-01", "2026-01-02", "Ur", "over already"),
        ("Other", "now", "2029-01-01", "Ur", "366 days"),
        ("Other", "now", "2027-01-03", "Kish", "no venue named"),
    ] {
        let refusal = add(name, from, to, venue).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let added =
        (1..).take_while(|n| add(&n.to_string(), "now", "2027-01-02", "Ur").is_ok()).count();
    assert_eq!(added, 19);
    assert_eq!(fleet.status(&token).events.len(), MAX_CABINET_EVENTS);
    assert!(event_for(&fleet, &token, "Today's Flood").is_some());
}

on_both_databases!(
    a_tournament_runs_across_two_venues_with_one_offline_for_a_while,
    todays_flood_is_the_same_everywhere_and_new_each_day,
    a_days_late_games_wait_for_the_operator,
    a_bad_event_is_refused_with_its_cause,
);
