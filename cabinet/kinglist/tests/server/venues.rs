//! Venues: their spellings, renaming, and cabinets that move.

use naqbu_wire::*;

use crate::fleet::*;
use crate::page::flood_card;

fn every_spelling_of_a_venue_is_that_venue(fleet: Fleet) {
    for (id, spelling) in (1..).zip(["Joe's Café", "JOE’S  CAFE\u{301}", "joescafé"]) {
        fleet.post(&fleet.add_cabinet(&id.to_string(), spelling), &death(id, "Ea"));
    }
    assert_eq!(fleet.operate(&["venue", "list"]), "Joe's Café");
    let page: BoardPage = fleet.get("/v1/boards/kills?venue=joes+caf%C3%A9").json();
    assert_eq!((page.entries.len(), page.venue.clone()), (3, "Joe's Café".parse().ok()));
    assert_eq!(
        fleet.get("/v1/boards/flood?venue=joescaf%C3%A9").json::<FloodPage>().venue,
        page.venue
    );
}

fn past_a_hundred_venues_a_name_is_typed_instead_of_chosen(fleet: Fleet) {
    for number in 1..=100 {
        fleet.add_cabinet(&number.to_string(), &format!("Bar {number}"));
    }
    assert!(fleet.get("/").body.contains(r#"<option value="Bar 100">"#));
    fleet.post(&fleet.add_cabinet("last", "Ur"), &death(1, "Ea"));
    let page = fleet.get("/?venue=ur").body;
    assert!(page.contains(r#"type="search" name="venue" value="Ur""#), "{page}");
    assert!(page.contains("Ur · all time") && !page.contains("<option"), "{page}");
}

fn a_venue_is_renamed_or_merged(fleet: Fleet) {
    let (one, two) = (fleet.add_cabinet("one", "Urk"), fleet.add_cabinet("two", "Akkad"));
    fleet.post(&one, &death(1, "Ea"));
    fleet.post(&two, &victory(2, "Anu"));
    assert_eq!(fleet.operate(&["venue", "rename", "urk", "URUK"]), "urk is now URUK");
    fleet.operate(&["venue", "rename", "uruk", "Uruk"]);
    assert_eq!(fleet.entries("kills?venue=Uruk")[0].venue, "Uruk".parse().ok());
    fleet.get("/v1/boards/kills?venue=Urk").is_refusal(404, "venue");

    assert_eq!(fleet.operate(&["venue", "rename", "Uruk", "akkad"]), "Uruk is now Akkad");
    fleet.post(&one, &death(3, "Sin"));
    fleet.add_cabinet("three", "Kish");
    assert_eq!(fleet.names("kills?venue=Akkad&period=month&self_made=true"), ["Anu", "Ea", "Sin"]);
    assert!(fleet.names("kills?venue=Kish").is_empty());
    assert_eq!(fleet.operate(&["venue", "list"]), "Akkad\nKish");
    for link in ["/tv?venue=Urk", "/?venue=uruk"] {
        assert!(fleet.get(link).body.contains("Akkad · all time"), "{link}");
    }
}

fn a_cabinet_moves_with_or_without_its_runs(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    fleet.post(&token, &victory(1, "Ea"));
    assert_eq!(fleet.operate(&["cabinet", "move", "one", "Kish"]), "one is now at Kish");
    let deeper = Run { revision: Revision(2), depth: 11, ..victory(1, "Ea") };
    fleet.post_all(&token, &[deeper, death(2, "Anu")]);
    assert_eq!(fleet.names("kills?venue=Ur"), ["Ea"]);
    assert_eq!(fleet.names("kills?venue=Kish"), ["Anu"]);
    assert_eq!(fleet.operate(&["venue", "list"]), "Kish\nUr");

    fleet.operate(&["cabinet", "move", "one", "kish", "--with-runs"]);
    assert_eq!(fleet.names("kills?venue=Kish&period=month"), ["Ea", "Anu"]);
    assert_eq!(fleet.operate(&["venue", "list"]), "Kish");
}

fn the_floods_boards_follow_their_games(fleet: Fleet) {
    let (one, two) = (fleet.add_cabinet("one", "Ur"), fleet.add_cabinet("two", "Kish"));
    let card = flood_card(&fleet, &one, 1, "Ea", 1);
    flood_card(&fleet, &two, 2, "Anu", 2);
    let has = |venue: &str, players: &str| {
        for period in ["all", "month"] {
            let html = fleet.get(&format!("/?board=flood&venue={venue}&period={period}")).body;
            assert!(html.contains(players), "{venue} {period}");
        }
    };
    fleet.operate(&["cabinet", "move", "one", "Uruk"]);
    assert_eq!(fleet.operate(&["venue", "list"]), "Kish\nUr\nUruk");
    assert!(fleet.get(&card.path()).body.contains("1st at"));
    fleet.operate(&["cabinet", "move", "one", "Uruk", "--with-runs"]);
    has("Ur", "still blank");
    has("Uruk", "1 to 1 of 1 player");
    fleet.operate(&["venue", "rename", "Uruk", "Kish"]);
    has("Kish", "1 to 2 of 2 players");
    flood_card(&fleet, &fleet.add_cabinet("three", "Akkad"), 3, "Sin", 3);
    has("Akkad", "1 to 1 of 1 player");
}

fn a_venues_hidden_names_hold_for_the_runs_played_there(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    fleet.add_cabinet("two", "Kish");
    let [at_ur, at_kish] = ["Ur", "Kish"].map(|venue| fleet.add_operator(venue, Some(venue)));
    fleet.post_all(&token, &[death(1, "Zorblat"), death(2, "Ea")]);
    assert_eq!(fleet.act(&at_ur, "action=hide_name&name=Zorblat"), 303);
    fleet.operate(&["cabinet", "move", "one", "Kish"]);
    fleet.post(&token, &death(3, "Zorblat"));
    assert_eq!(fleet.act(&at_kish, "action=hide_name&name=Ea"), 303);
    assert_eq!(fleet.names("kills?venue=Ur"), ["Ea"]);
    assert_eq!(fleet.names("kills?venue=Kish"), ["Zorblat"]);
    assert_eq!(fleet.act(&at_ur, "action=hide_name&name=Ea"), 303);
    assert_eq!(fleet.names("kills"), ["Zorblat"]);

    fleet.operate(&["cabinet", "move", "one", "Kish", "--with-runs"]);
    assert_eq!(fleet.names("kills"), ["Zorblat", "Zorblat"]);
    fleet.operate(&["cabinet", "move", "one", "Ur"]);
    fleet.post(&token, &death(4, "Zorblat"));
    fleet.operate(&["venue", "rename", "Kish", "Ur"]);
    assert_eq!(fleet.names("kills"), [""; 0]);
    assert_eq!(fleet.act(&at_ur, "action=show_name&name=Ea"), 303);
    assert_eq!(fleet.names("kills?venue=Ur"), ["Ea"]);
}

on_both_databases!(
    the_floods_boards_follow_their_games,
    a_venues_hidden_names_hold_for_the_runs_played_there,
    every_spelling_of_a_venue_is_that_venue,
    past_a_hundred_venues_a_name_is_typed_instead_of_chosen,
    a_venue_is_renamed_or_merged,
    a_cabinet_moves_with_or_without_its_runs,
);
