//! What the screens say, and that all of it fits.

use naqbu_machine::{KeyLayout, Monitor};
use naqbu_records::{Board, BoardPage, Measure, Millis, Reply, Request, Score, Zoom};
use naqbu_render::Size;
use naqbu_rules::stage::{Piece, Stage};
use naqbu_rules::{
    Building, Category, Class, Depth, Game, God, Gold, ItemKind, MonsterKind, Shrine, Turn,
};
use naqbu_scenes::{NamedScene, Showing};

use crate::fixtures::{SQUARISH, Staging, UPRIGHT, arena, at_door, on_tombstone};
use crate::hud::SHAPES;
use crate::largest::{largest_score, longest_name};
use crate::tester::{Tester, checked_text};

const LAYOUTS: [KeyLayout; 3] = [KeyLayout::Cabinet, KeyLayout::Panel, KeyLayout::Roguelike];

fn staged_text(scene: NamedScene, keys: KeyLayout, monitor: Monitor) -> String {
    let mut showing = Showing::new(scene, Zoom::Whole);
    showing.machine.set_key_layout(keys);
    showing.machine.set_monitor(monitor);
    checked_text(showing.compose());
    showing.tick(Millis(200));
    assert!(showing.machine.take_request().is_none(), "{scene} wants a store");
    checked_text(showing.compose())
}

/// Refresh with `INSTA_UPDATE=always cargo test --workspace --test machine`.
#[test]
fn screens_match_their_snapshots() {
    let screens = NamedScene::all().take_while(|scene| scene.to_string() != "arrival-1");
    let moves = |name: &str| {
        name == "opening" || name.starts_with("arrival-") || name.starts_with("tablet-")
    };
    for scene in screens.filter(|scene| !moves(&scene.to_string())) {
        insta::assert_snapshot!(
            scene.to_string(),
            staged_text(scene, KeyLayout::Cabinet, Monitor::default())
        );
        insta::assert_snapshot!(
            format!("{scene}-upright"),
            staged_text(scene, KeyLayout::Cabinet, UPRIGHT)
        );
    }
}

#[test]
fn every_scene_fits_in_every_key_layout_and_has_its_own_name() {
    for scene in NamedScene::all() {
        assert_eq!(NamedScene::parse(&scene.to_string()), Some(scene));
        for monitor in [Monitor::default(), UPRIGHT, Monitor::new(480, 640), SQUARISH] {
            LAYOUTS.into_iter().for_each(|keys| _ = staged_text(scene, keys, monitor));
        }
    }
}

#[test]
fn every_scene_fits_in_the_close_view_on_every_shape_of_screen() {
    for scene in NamedScene::all() {
        let mut showing = Showing::new(scene, Zoom::Close);
        showing.tick(Millis(200));
        for (_, monitor) in SHAPES {
            showing.machine.set_monitor(monitor);
            checked_text(showing.compose());
        }
    }
}

/// In pixels, so that it holds for whatever a page or the HUD puts in its outermost cells.
#[test]
fn upright_nothing_touches_the_screens_edge() {
    let sizes = [(1080, 1920), (720, 1280), (800, 1280), (480, 640), (1280, 1600), (2160, 3840)];
    for (name, zoom) in [("site-map", Zoom::Close), ("site-map", Zoom::Whole), ("map", Zoom::Close)]
    {
        let mut showing = Showing::new(NamedScene::parse(name).unwrap(), zoom);
        for (width, height) in sizes {
            showing.machine.set_monitor(Monitor::new(width, height));
            let scene = showing.compose();
            let (layout, grid) = (scene.mounting().layout(Size::new(width, height)), scene.size());
            let first = layout.cell_bounds(0, 0);
            let end = layout.cell_bounds(grid.columns(), grid.rows()).top_left;
            let margins =
                [first.top_left.x, first.top_left.y, width as i32 - end.x, height as i32 - end.y];
            let least = first.size.width as i32 / 2;
            assert!(margins.iter().all(|&it| it >= least), "{name} {width}x{height}: {margins:?}");
            assert_eq!(scene.wings.columns(), 0);
        }
    }
}

/// The longest of everything, and the largest numbers.
pub fn with_largest_values(stage: Stage<Game>) -> Game {
    use naqbu_rules::Status::{Blessed, Furious, Hasted, Heroic, Poisoned, Sunlit};
    let most = u64::MAX / 2;
    let mut stage = stage.level(30).max_hp(9999).gold(Gold(most)).turn_and_kills(Turn(most), most);
    stage = stage.god(God::Samas).food(1).wear(Piece::weapon(ItemKind::HassinnuAxe, 99, 99));
    stage = stage.wear(Piece::armor(ItemKind::SoftLeather, 3));
    stage = stage.wear(Piece::weapon(ItemKind::Crossbow, 99, 99));
    for status in [Poisoned, Hasted, Heroic, Blessed, Furious, Sunlit] {
        stage = stage.status(status, 60);
    }
    for &kind in ItemKind::ALL.iter().rev() {
        let piece = match kind.row().category() {
            Category::Potion | Category::Scroll | Category::Ammunition | Category::Food => {
                Piece::stack(kind, 99)
            }
            _ => kind.into(),
        };
        stage = stage.learn(kind);
        stage.give(piece);
    }
    let mut game = stage.finish();
    game.rename(longest_name(), None);
    game
}

/// Nothing is cut off in either view: a page upright or sideways, and the map on any screen.
fn assert_fits(tester: &mut Tester) {
    let shapes = if tester.screen() == "play" { &SHAPES[..] } else { &[] };
    for monitor in shapes.iter().map(|(_, it)| *it).chain([UPRIGHT, Monitor::default()]) {
        tester.machine.set_monitor(monitor);
        tester.text();
    }
}

/// Looks at every row of every tab of the open page, and at what C says of each.
fn read_through(tester: &mut Tester, tabs: usize) {
    let screen = tester.screen();
    for _ in 0..tabs {
        let first = tester.focused_row();
        for _ in 0..64 {
            assert_fits(tester);
            if tester.text().contains("About") && !tester.text().contains("Explain") {
                tester.taps("c");
                assert_fits(tester);
                if tester.screen() != screen {
                    tester.taps("b");
                }
            }
            tester.taps("down");
            if tester.focused_row() == first {
                break;
            }
        }
        if tabs > 1 {
            tester.taps("right");
        }
    }
    assert_eq!(tester.screen(), screen);
}

#[test]
fn the_map_and_its_menus_hold_the_longest_names_and_largest_numbers() {
    for keys in LAYOUTS {
        let mut stage = Stage::arena(1, Class::Asipu, Depth(4));
        for (place, &kind) in (0..).zip(&MonsterKind::ALL[12..43]) {
            stage.monster(kind, 3 + place % 10, place / 10 - 1);
        }
        let mut tester = Tester::playing(with_largest_values(stage));
        tester.machine.set_key_layout(keys);
        assert_fits(&mut tester);
        tester.assert_shows("more");
        let more = "start down+left a";
        for (opener, downs, tabs) in [
            ("d", 0, 3),
            ("start right", 0, 1),
            ("start up+left", 0, 1),
            (more, 0, 5),
            (more, 1, 7),
            (more, 2, 7),
            (more, 3, 1),
            (more, 4, 1),
            (more, 10, 1),
        ] {
            tester.taps(opener);
            tester.tap_times("down", downs);
            if opener != "d" {
                tester.taps("a");
            }
            read_through(&mut tester, tabs);
            tester.back_to_the_map();
        }
    }
}

#[test]
fn every_door_holds_them_too() {
    let doors = Building::ALL.iter().flat_map(|building| LAYOUTS.map(|keys| (building, keys)));
    for (&building, keys) in doors {
        let mut tester = Tester::playing(with_largest_values(at_door(building)));
        tester.machine.set_key_layout(keys);
        tester.taps("a");
        assert_ne!(tester.screen(), "play");
        read_through(&mut tester, 3);
        tester.taps("a");
        assert_fits(&mut tester);
    }
}

#[test]
fn every_monster_can_be_sighted_looked_at_fought_and_named_as_a_killer() {
    for &kind in MonsterKind::ALL {
        let mut game =
            Stage::arena(2, Class::Warrior, Depth(4)).hp(1).with_monster(kind, 1, 0).finish();
        game.rename(longest_name(), None);
        let mut tester = Tester::playing(game).with_largest_replies();
        tester.types(";");
        tester.wait(300);
        if tester.game().foes().is_empty() {
            tester.taps("right");
        }
        assert_fits(&mut tester);
        let is_image = kind == MonsterKind::ImageOfEnki;
        tester.assert_shows(if is_image { "Enki" } else { &kind.row().name[1..] });
        tester.taps("a");
        assert_fits(&mut tester);
        tester.assert_shows("armor");
        tester.taps("b b");
        tester.hold("b");
        for _ in 0..20 {
            tester.taps("a");
            assert_fits(&mut tester);
        }
    }
}

#[test]
fn every_shrine_and_god_fits_its_page() {
    for (&shrine, &god) in Shrine::ALL.iter().zip(God::ALL.iter().cycle()) {
        let mut tester = arena(Class::Warrior).god(god).gold(Gold(999)).shrine(shrine).play();
        tester.taps("a");
        assert_fits(&mut tester);
        tester.assert_shows(shrine.row().name);
        tester.taps("a start down+left a");
        tester.choose("Your god");
        assert_fits(&mut tester);
        tester.assert_shows(god.row().domain);
    }
}

/// Ten rows whose numbers run from the largest down to small ones.
fn full_board(_: &Request, reply: Reply) -> Reply {
    let Reply::Board(BoardPage { query, .. }) = reply else { return reply };
    let entry = |place: u32| {
        let (mut run, figure) = (largest_score(place), u64::MAX >> (6 * place));
        let (depth, won) = (Depth(u32::MAX >> place), place.is_multiple_of(2));
        let (kills, turns, gold) = (figure, Turn(figure), Gold(figure));
        run.score = Score { depth, level: 30, kills, turns, gold, won, ..run.score };
        run
    };
    let takes_losers = query.board != Board::of(Measure::Swiftest);
    let rows = (0..10).map(entry).filter(|run| run.score.won || takes_losers);
    Reply::Board(BoardPage { query, rows: rows.collect() })
}

#[test]
fn a_full_king_list_fits() {
    let mut tester = on_tombstone();
    tester.store.rewrite = full_board;
    tester.choose("King List");
    for board in ["deepest", "swiftest", "kills", "richest"] {
        tester.wait(3000);
        insta::assert_snapshot!(format!("full-board-{board}"), tester.text());
        tester.taps("right");
    }
}
