//! Names and single runs: the word filter, the operator's commands, and a cabinet's own choices.

use naqbu_wire::*;

use crate::fleet::*;

fn deaths(names: &[&str]) -> Vec<Run> {
    names.iter().zip(1..).map(|(name, id)| death(id, name)).collect()
}

fn hide_own(fleet: &Fleet, token: &str, hiding: Hiding) -> HidingAck {
    let body = serde_json::to_string(&hiding).unwrap();
    ask(fleet.address(), "POST", routes::HIDING, Some(token), &body).json()
}

fn the_word_filter_applies_and_the_operator_can_overrule_it(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    fleet.post_all(&token, &deaths(&["Fuckface", "Sh1thead II", "Cassandra"]));
    assert_eq!(fleet.names("kills"), ["Cassandra"]);
    assert_eq!(fleet.operate(&["name", "show", "Fuckface"]), "fuckface is shown again (runs: 1)");
    assert_eq!(fleet.names("kills"), ["Fuckface", "Cassandra"]);
    fleet.operate(&["name", "hide", "fuckface"]);
    assert_eq!(fleet.names("kills?venue=Ur"), ["Cassandra"]);
}

fn a_hidden_name_takes_its_lookalikes_and_is_told_only_to_cabinets(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    fleet.post_all(&token, &deaths(&["Zorblat", "Zorblat2", "Z0rblat IV", "Zorb"]));
    assert_eq!(fleet.operate(&["name", "hide", "Zorblat"]), "zorblat is hidden (runs: 3)");
    assert_eq!(stored(fleet.post(&token, &death(9, "ZORBL4T99"))), Ranks::default());
    assert_eq!(fleet.names("kills"), ["Zorb"]);

    assert_eq!(fleet.overview_for(&token).hidden_names, ["zorblat".parse().unwrap()]);
    assert_eq!(fleet.get(routes::OVERVIEW).json::<Overview>().hidden_names, []);
    assert_eq!(fleet.overview_for("naqbu_unknown").hidden_names, []);
    fleet.operate(&["cabinet", "revoke", "one"]);
    assert_eq!(fleet.overview_for(&token).hidden_names, []);

    fleet.operate(&["name", "show", "Zorblat2"]);
    assert_eq!(fleet.names("kills"), ["Zorblat2", "Zorb"]);
    fleet.operate(&["name", "show", "Zorblat"]);
    assert_eq!(fleet.names("kills").len(), 5);
}

fn a_renamed_score_renames_its_houses_runs(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    let of_house = |run| Run { house: HouseId(1), ..run };
    let rich = of_house(Run { gold: 9000, ..death(2, "Zorblat II") });
    let fierce = of_house(Run { kills: 900, ..death(3, "Anu") });
    fleet.post_all(&token, &[victory(1, "Zorblat"), rich.clone(), fierce, death(4, "Zorblat")]);
    stored(fleet.post(&token, &Run { revision: Revision(2), ..victory(1, "Etana") }));
    duplicate(fleet.post(&token, &rich));
    assert_eq!(fleet.names("deepest"), ["Etana", "Zorblat"]);
    assert_eq!(fleet.names("richest"), ["Etana II", "Zorblat"]);
    assert_eq!(fleet.names("kills"), ["Anu", "Zorblat"]);
}

fn one_run_is_hidden_alone(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    let card = fleet.post_for_card(&token, &victory(1, "Ea"));
    fleet.post(&token, &Run { house: HouseId(1), ..death(2, "Ea II") });
    let link = format!("https://example.org/list{}?board=kills", card.path());
    for id in [card.to_string(), link, RunId(1).to_string()] {
        assert_eq!(fleet.operate(&["run", "hide", &id]), format!("run {card} is hidden"));
        assert_eq!(fleet.names("deepest?venue=Ur"), ["Ea II"]);
        assert!(fleet.names("swiftest").is_empty());
        fleet.operate(&["run", "show", &id]);
        assert_eq!(fleet.entries("deepest")[0].card, Some(card));
    }

    fleet.operate(&["run", "hide", &card.to_string()]);
    stored(fleet.post(&token, &Run { revision: Revision(2), depth: 11, ..victory(1, "Ea") }));
    hide_own(&fleet, &token, Hiding { show_runs: vec![RunId(1)], ..Hiding::default() });
    assert_eq!(fleet.names("deepest"), ["Ea II"]);
}

fn a_cabinet_hides_only_its_own(fleet: Fleet) {
    let (one, two) = (fleet.add_cabinet("one", "Ur"), fleet.add_cabinet("two", "Ur"));
    fleet.post_all(&one, &deaths(&["Ea", "Zorblat", "Z0rblat"]));
    fleet.post(&two, &death(4, "Zorblat II"));
    let (runs, names) = (vec![RunId(1), RunId(4), RunId(9)], vec!["Zorblat".parse().unwrap()]);
    let hiding = Hiding { hide_runs: runs.clone(), hide_names: names.clone(), ..Hiding::default() };
    for _ in 0..2 {
        assert_eq!(hide_own(&fleet, &one, hiding.clone()).unknown_runs, runs[1..]);
        fleet.post(&one, &death(5, "Zorblat5"));
        assert_eq!(fleet.names("kills"), ["Zorblat II"]);
    }
    assert_eq!(fleet.overview_for(&two).hidden_names, []);
    hide_own(&fleet, &one, Hiding { show_runs: runs, show_names: names, ..Hiding::default() });
    assert_eq!(fleet.names("kills"), ["Ea", "Zorblat", "Z0rblat", "Zorblat II", "Zorblat5"]);
}

fn a_cabinets_hiding_is_bounded(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    let names = |from: usize, count: usize| {
        let hide_names = (from..from + count).map(|n| format!("n{n}").parse().unwrap()).collect();
        Hiding { hide_names, ..Hiding::default() }
    };
    let send = |body: &str| ask(fleet.address(), "POST", routes::HIDING, Some(&token), body);
    send(&serde_json::to_string(&names(0, MAX_BATCH + 1)).unwrap()).is_refusal(413, "100");
    send(r#"{"hide_names":["a-b"]}"#).is_refusal(400, "letters A to Z");
    for from in (0..MAX_OWN_HIDDEN_NAMES).step_by(MAX_BATCH) {
        let ack = hide_own(&fleet, &token, names(from, MAX_BATCH));
        assert_eq!(ack, HidingAck { receipts: ack.receipts, ..HidingAck::default() });
        assert_ne!(ack.receipts.before, ack.receipts.after);
    }
    let refused = hide_own(&fleet, &token, names(MAX_OWN_HIDDEN_NAMES - 1, 2)).refused_names;
    assert_eq!(refused, ["n1000".parse().unwrap()]);
}

fn a_forged_descent_is_refused(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    let (depth, gold) = (Run::LAST_FLOOR, u64::MAX);
    let forged = Run { level: 1, turns: 50, depth, gold, ..victory(1, "Ea") };
    rejected(fleet.post(&token, &forged), "higher level");
    rejected(fleet.post(&token, &Run { level: 30, ..forged.clone() }), "more gold");
    stored(fleet.post(&token, &death(1, "Ea")));
    rejected(fleet.post(&token, &Run { revision: Revision(2), gold, ..death(1, "Ea") }), "gold");

    // These are not impossible, so they wait for the operator, whether they are new or revised.
    let heir = Run { revision: Revision(2), level: 30, inherited: true, ..forged };
    let modest = Run { turns: 219, depth, ..victory(2, "Anu") };
    let cards = [&heir, &modest].map(|run| fleet.post_for_card(&token, run));
    stored(fleet.post(&token, &Run { turns: 220, ..victory(3, "Swift") }));
    for board in ["deepest", "swiftest", "kills", "richest"] {
        assert_eq!(fleet.names(board), ["Swift"]);
    }
    fleet.operate(&["run", "show", &cards[1].to_string()]);
    stored(fleet.post(&token, &Run { revision: Revision(2), level: 16, ..modest }));
    assert_eq!(fleet.names("swiftest"), ["Anu", "Swift"]);
}

fn no_claim_of_turns_makes_a_boundless_score_believed(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    let slow = |id| Run { turns: u64::MAX, inherited: true, ..victory(id, "Ea 65535") };
    stored(fleet.post(&token, &slow(1)));
    let deep = Run { revision: Revision(2), depth: Run::LAST_FLOOR, ..slow(1) };
    let rich = Run { gold: 1 << 40, won: false, ..slow(2) };
    let cards = [&deep, &rich, &Run { kills: u64::MAX, ..slow(3) }]
        .map(|run| fleet.post_for_card(&token, run));
    stored(fleet.post(&token, &Run { depth: 1_000_000, kills: 9600, ..victory(4, "Anu") }));
    for board in ["deepest", "swiftest", "kills", "richest"] {
        assert_eq!(fleet.names(board), ["Anu"]);
    }
    let page = fleet.get_with(&fleet.add_operator("owner", None), "/fleet").body;
    assert!(page.contains("Hard to believe: 1,099,511,627,776 gold"));

    // A house whose wealth has been believed is not asked about it again, but is about the rest.
    fleet.operate(&["run", "show", &cards[1].to_string()]);
    stored(fleet.post(&token, &Run { run: RunId(5), gold: 1 << 41, ..rich.clone() }));
    stored(fleet.post(&token, &Run { run: RunId(6), gold: 1 << 42, kills: 9601, ..rich }));
    assert_eq!(fleet.entries("richest")[0].gold, 1 << 41);
}

on_both_databases!(
    no_claim_of_turns_makes_a_boundless_score_believed,
    the_word_filter_applies_and_the_operator_can_overrule_it,
    a_hidden_name_takes_its_lookalikes_and_is_told_only_to_cabinets,
    a_renamed_score_renames_its_houses_runs,
    one_run_is_hidden_alone,
    a_cabinet_hides_only_its_own,
    a_cabinets_hiding_is_bounded,
    a_forged_descent_is_refused,
);
