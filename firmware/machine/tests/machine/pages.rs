//! What the screens say, and that all of it fits.

use naqbu_machine::{Budget, KeyLayout, Machine, Monitor, NamedScene, PointingDevice};
use naqbu_records::{HouseId, Millis, RunId, Score};
use naqbu_render::Scene;
use naqbu_rules::stage::{Piece, Stage};
use naqbu_rules::{
    Building, Category, Class, Depth, Game, God, Gold, ItemKind, MonsterKind, Name, Numeral,
    Shrine, Status, Turn,
};

use crate::rig::{Rig, arena, checked_text};
use crate::runs::{die, doomed};

const LAYOUTS: [KeyLayout; 3] = [KeyLayout::Cabinet, KeyLayout::Panel, KeyLayout::Roguelike];

const UPRIGHT: Monitor = Monitor { width: 1080, height: 1920, pointer: PointingDevice::Touch };

/// It has the narrowest wings.
const SQUARISH: Monitor = Monitor { width: 640, height: 480, pointer: PointingDevice::Touch };

fn staged_text(scene: NamedScene, keys: KeyLayout, monitor: Monitor) -> String {
    let (mut machine, mut picture) = (Box::new(Machine::staged(scene)), Box::<Scene>::default());
    machine.set_key_layout(keys);
    machine.set_monitor(monitor);
    machine.compose(&mut picture, Budget::FULL);
    checked_text(&picture);
    machine.tick(Millis(200));
    assert!(machine.take_request().is_none(), "{scene} wants a store");
    machine.compose(&mut picture, Budget::FULL);
    checked_text(&picture)
}

/// Refresh with `INSTA_UPDATE=always cargo test -p naqbu-machine`.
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

fn longest_name() -> Name {
    Name::new("WWWWWWWWWWWW").unwrap()
}

/// The longest of everything, and the largest numbers.
fn overgrown(stage: Stage<Game>) -> Game {
    let mut stage = stage
        .level(30)
        .max_hp(9999)
        .gold(Gold(u64::MAX / 2))
        .tally(Turn(u64::MAX / 2), u64::MAX / 2);
    stage = stage.god(God::Samas).food(1).wear(Piece::weapon(ItemKind::HassinnuAxe, 99, 99));
    stage = stage.wear(Piece::armor(ItemKind::SoftLeather, 3)).wear(Piece::weapon(
        ItemKind::Crossbow,
        99,
        99,
    ));
    for status in [
        Status::Poisoned,
        Status::Hasted,
        Status::Heroic,
        Status::Blessed,
        Status::Furious,
        Status::Sunlit,
    ] {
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

/// Nothing is cut off, upright or sideways.
fn assert_fits(rig: &mut Rig) {
    for monitor in [UPRIGHT, Monitor::default()] {
        rig.machine.set_monitor(monitor);
        rig.text();
    }
}

/// Looks at every row of every tab of the open page, and at what C says of each.
fn read_through(rig: &mut Rig, tabs: usize) {
    let screen = rig.screen();
    for _ in 0..tabs {
        let first = rig.focused_row();
        for _ in 0..64 {
            assert_fits(rig);
            if rig.text().contains("About") && !rig.text().contains("Explain") {
                rig.taps("c");
                assert_fits(rig);
                if rig.screen() != screen {
                    rig.taps("b");
                }
            }
            rig.taps("down");
            if rig.focused_row() == first {
                break;
            }
        }
        if tabs > 1 {
            rig.taps("right");
        }
    }
    assert_eq!(rig.screen(), screen);
}

#[test]
fn the_map_and_its_menus_hold_the_longest_names_and_largest_numbers() {
    for keys in LAYOUTS {
        let mut stage = Stage::arena(1, Class::Asipu, Depth(4));
        for (place, &kind) in (0..).zip(&MonsterKind::ALL[12..43]) {
            stage.monster(kind, 3 + place % 10, place / 10 - 1);
        }
        let mut rig = Rig::playing(overgrown(stage));
        rig.machine.set_key_layout(keys);
        assert_fits(&mut rig);
        rig.assert_shows("more");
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
            rig.taps(opener);
            rig.tap_times("down", downs);
            if opener != "d" {
                rig.taps("a");
            }
            read_through(&mut rig, tabs);
            while rig.screen() != "play" {
                rig.taps("b");
            }
        }
    }
}

#[test]
fn every_door_holds_them_too() {
    for (&building, keys) in
        Building::ALL.iter().flat_map(|building| LAYOUTS.map(|keys| (building, keys)))
    {
        let mut rig = Rig::playing(overgrown(
            Stage::town_with(1, Class::Warrior, building).move_to_door(building),
        ));
        rig.machine.set_key_layout(keys);
        rig.taps("a");
        assert_ne!(rig.screen(), "play");
        read_through(&mut rig, 3);
        rig.taps("a");
        assert_fits(&mut rig);
    }
}

#[test]
fn every_monster_can_be_sighted_looked_at_fought_and_named_as_a_killer() {
    for &kind in MonsterKind::ALL {
        let mut stage = Stage::arena(2, Class::Warrior, Depth(4)).hp(1);
        stage.monster(kind, 1, 0);
        let mut game = stage.finish();
        game.rename(longest_name(), None);
        let mut rig = Rig::playing(game);
        rig.taps("b");
        if rig.game().foes().is_empty() {
            rig.taps("right");
        }
        assert_fits(&mut rig);
        rig.assert_shows(if kind == MonsterKind::ImageOfEnki {
            "Enki"
        } else {
            &kind.row().name[1..]
        });
        rig.taps("a");
        assert_fits(&mut rig);
        rig.assert_shows("armor");
        rig.taps("b b");
        rig.hold("b");
        for _ in 0..20 {
            rig.taps("a");
            assert_fits(&mut rig);
        }
    }
}

#[test]
fn every_shrine_and_god_fits_its_page() {
    for (&shrine, &god) in Shrine::ALL.iter().zip(God::ALL.iter().cycle()) {
        let mut rig =
            Rig::playing(arena(Class::Warrior).god(god).gold(Gold(999)).shrine(shrine).finish());
        rig.taps("a");
        assert_fits(&mut rig);
        rig.assert_shows(shrine.row().name);
        rig.taps("a start down+left a");
        rig.choose("Your god");
        assert_fits(&mut rig);
        rig.assert_shows(god.row().domain);
    }
}

#[test]
fn a_full_king_list_fits() {
    let mut rig = Rig::playing(doomed());
    die(&mut rig);
    let (house, score) = rig.store.ended[0].clone();
    let entry = |place: u32| Score {
        run: RunId(place.into()),
        house: HouseId(place.into()),
        name: longest_name(),
        numeral: Numeral(88),
        depth: Depth(u32::MAX >> place),
        level: 30,
        kills: u64::MAX >> (6 * place),
        turns: Turn(u64::MAX >> (6 * place)),
        gold: Gold(u64::MAX >> (6 * place)),
        won: place.is_multiple_of(2),
        inherited: true,
        ..score
    };
    rig.store.ended = (0..10).map(|place| (house.clone(), entry(place))).collect();
    rig.choose("King List");
    for board in ["deepest", "swiftest", "kills", "richest"] {
        rig.wait(3000);
        insta::assert_snapshot!(format!("full-board-{board}"), rig.text());
        rig.taps("right");
    }
}
