//! Boards: orderings, filters and hiding.

use std::sync::atomic::Ordering;

use naqbu_wire::*;

use crate::fleet::*;

fn each_board_has_its_order_and_one_run_a_player(fleet: Fleet) {
    let runs = [
        Run { depth: 10, level: 30, kills: 500, ..death(1, "Near") },
        Run { turns: 12_000, ..victory(2, "Slow") },
        victory(3, "Swift"),
        Run { level: 5, gold: 7000, ..death(4, "Rich") },
        Run { house: HouseId(4), gold: 8000, inherited: true, ..death(5, "Rich II") },
        death(6, "Plain"),
    ];
    fleet.post_all(&fleet.add_cabinet("one", "Ur"), &runs);
    assert_eq!(fleet.names("deepest"), ["Slow", "Swift", "Near", "Rich", "Plain"]);
    assert_eq!(fleet.names("swiftest"), ["Swift", "Slow"]);
    assert_eq!(fleet.names("kills"), ["Near", "Slow", "Swift", "Rich", "Plain"]);
    assert_eq!(fleet.names("richest?limit=2"), ["Rich II", "Slow"]);
    assert_eq!(fleet.names("richest?limit=2&self_made=true"), ["Rich", "Slow"]);

    let Overview { boards, .. } = fleet.get(routes::OVERVIEW).json();
    assert_eq!(boards.len(), 8);
    for page in boards {
        let board = format!("{:?}?self_made={}", page.board, page.self_made).to_lowercase();
        assert_eq!(page.entries, fleet.entries(&board));
        assert!(page.entries.iter().zip(1..).all(|(entry, rank)| entry.rank == rank));
    }
}

fn counts_keep_all_sixty_four_bits(fleet: Fleet) {
    let counts = [u64::MAX, u64::MAX - 1, 1 << 63, (1 << 63) - 1, (1 << 53) + 1, 500];
    let run =
        |n: u64| Run { kills: n, turns: n, gold: n, inherited: true, ..victory(n.into(), "Ea") };
    let token = fleet.add_cabinet("one", "Ur");
    counts[..5].iter().for_each(|&count| _ = fleet.post_and_show(&token, &run(count)));
    fleet.post(&token, &run(counts[5]));
    assert!(fleet.entries("kills").iter().map(|entry| entry.kills).eq(counts));
    assert!(fleet.entries("richest").iter().map(|entry| entry.gold).eq(counts));
    assert!(fleet.entries("swiftest").iter().rev().map(|entry| entry.turns).eq(counts));
    assert!(fleet.get("/?board=richest").body.contains("18,446,744,073,709,551,614 gold"));
}

fn a_venue_has_boards_of_its_own(fleet: Fleet) {
    fleet.post(&fleet.add_cabinet("one", "Ur"), &death(1, "Ea"));
    fleet.post(&fleet.add_cabinet("two", "Café & Bar"), &death(2, "Anu"));
    fleet.post(&fleet.add_cabinet("three", "Ur"), &death(3, "Sin"));
    fleet.post(&fleet.operate(&["cabinet", "add", "four"]), &death(4, "Nabu"));
    assert_eq!(fleet.names("kills"), ["Ea", "Anu", "Sin", "Nabu"]);
    assert_eq!(fleet.names("kills?venue=Ur"), ["Ea", "Sin"]);
    assert_eq!(fleet.names("kills?venue=Caf%C3%A9+%26+Bar"), ["Anu"]);
    assert_eq!(fleet.entries("kills")[3].venue, None);
    assert_eq!(fleet.get("/v1/boards?venue=Ur").json::<Overview>().boards[0].entries.len(), 2);
    fleet.get("/v1/boards/kills?venue=Akkad").is_refusal(404, "venue");
}

fn the_month_turns_at_midnight_utc(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    fleet.post(&token, &victory(1, "Ea"));
    assert_eq!(fleet.names("deepest?period=month"), ["Ea"]);

    fleet.now.store(NEW_YEAR, Ordering::Relaxed);
    assert!(fleet.names("deepest?period=month").is_empty());
    fleet.post(&token, &Run { house: HouseId(1), ..death(2, "Ea II") });
    fleet.post(&token, &Run { revision: Revision(2), depth: 11, ..victory(1, "Ea") });
    assert_eq!(fleet.names("deepest?period=month&venue=Ur"), ["Ea II"]);
    assert_eq!(fleet.names("deepest"), ["Ea"]);

    fleet.now.store(NEW_YEAR + 365 * 86_400, Ordering::Relaxed);
    assert!(fleet.names("deepest?period=month").is_empty());
}

fn a_hidden_name_leaves_every_board_and_can_return(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    let earlier = Run { house: HouseId(1), ..death(2, "Polite") };
    fleet.post_all(&token, &[victory(1, "Rude II"), earlier, death(3, "Ruder")]);
    assert_eq!(fleet.operate(&["name", "hide", "RUDE"]), "rude is hidden (runs: 1)");
    assert_eq!(stored(fleet.post(&token, &victory(4, "rUDE"))), Ranks::default());
    assert_eq!(fleet.names("deepest?venue=Ur&period=month"), ["Polite", "Ruder"]);
    assert!(!fleet.get("/").body.contains("Rude II"));
    let Overview { boards, hidden_names } = fleet.overview_for(&token);
    assert_eq!(hidden_names, ["rude".parse().unwrap()]);
    assert!(boards.iter().flat_map(|page| &page.entries).all(|entry| !entry.won));
    assert_eq!(fleet.operate(&["name", "list"]), "rude");

    fleet.operate(&["name", "show", "rude"]);
    assert_eq!(fleet.names("deepest"), ["Rude II", "rUDE", "Ruder"]);
    assert!(fleet.overview_for(&token).hidden_names.is_empty());
}

fn a_hidden_cabinet_gives_back_the_places_it_took(fleet: Fleet) {
    let (fair, cheat) = (fleet.add_cabinet("fair", "Ur"), fleet.add_cabinet("cheat", "Akkad"));
    fleet.post_all(&fair, &(0..120).map(|id| death(id, "Fair")).collect::<Vec<_>>());
    fleet.post_all(&cheat, &(1000..1500).map(|id| victory(id, "Cheat")).collect::<Vec<_>>());
    let boards = ["kills?limit=100", "deepest?limit=100&self_made=true&period=month"];

    fleet.operate(&["cabinet", "hide", "cheat"]);
    assert_eq!(stored(fleet.post(&cheat, &victory(2000, "Cheat"))), Ranks::default());
    boards.iter().for_each(|board| assert_eq!(fleet.names(board), ["Fair"; 100]));
    assert_eq!(duplicate(fleet.post(&fair, &death(119, "Fair"))).kills.unwrap().rank, 120);
    assert!(!fleet.get("/").body.contains("Akkad"));
    assert!(fleet.cabinet_info(&cheat).hidden);

    fleet.operate(&["cabinet", "show", "cheat"]);
    boards.iter().for_each(|board| assert_eq!(fleet.names(board), ["Cheat"; 100]));
    assert_eq!(duplicate(fleet.post(&fair, &death(119, "Fair"))).kills.unwrap().rank, 621);
}

on_both_databases!(
    each_board_has_its_order_and_one_run_a_player,
    counts_keep_all_sixty_four_bits,
    a_venue_has_boards_of_its_own,
    the_month_turns_at_midnight_utc,
    a_hidden_name_leaves_every_board_and_can_return,
    a_hidden_cabinet_gives_back_the_places_it_took,
);
