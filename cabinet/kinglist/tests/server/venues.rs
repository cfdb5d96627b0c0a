//! Venues: their spellings, renaming, and cabinets that move.

use naqbu_wire::*;

use crate::fleet::*;

fn every_spelling_of_a_venue_is_that_venue(fleet: Fleet) {
    for (id, spelling) in (1..).zip(["Joe's Café", "JOE’S  CAFE\u{301}", "joescafé"]) {
        fleet.post(&fleet.add_cabinet(&id.to_string(), spelling), &death(id, "Ea"));
    }
    assert_eq!(fleet.operate(&["venue", "list"]), "Joe's Café");
    let page: BoardPage = fleet.get("/v1/boards/kills?venue=joes+caf%C3%A9").json();
    assert_eq!((page.entries.len(), page.venue), (3, "Joe's Café".parse().ok()));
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

on_both_databases!(
    every_spelling_of_a_venue_is_that_venue,
    a_venue_is_renamed_or_merged,
    a_cabinet_moves_with_or_without_its_runs,
);
