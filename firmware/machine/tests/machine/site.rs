//! The site map.

use naqbu_bot::{Bot, Goal};
use naqbu_looks::{Frame, LAST_SEEN, Sky, trade_colour};
use naqbu_machine::{Monitor, Setup};
use naqbu_records::Zoom;
use naqbu_render::colour::dim;
use naqbu_render::{Layer, Rgb888, RgbColor};
use naqbu_rules::stage::Piece;
use naqbu_rules::{
    Building, Class, Command, Depth, Fate, Game, Gold, ItemKind, MonsterKind, Pos, Rect, Sight,
    Start, Status, Turn,
};

use crate::fixtures::{FULL_HD, arena, at_door, on_floor};
use crate::tester::{Tester, quick_or_full, wing_text};

/// In the whole view, whose wings hold only the site map.
fn wide(game: Game) -> Tester {
    let mut setup = Setup::default();
    setup.preferences.zoom = Zoom::Whole;
    Tester::playing_with(setup, game).on(FULL_HD)
}

fn is_charted(tester: &mut Tester, colour: Rgb888) -> bool {
    tester.scene().chart.patches().iter().any(|patch| patch.colour == colour)
}

fn compass(tester: &mut Tester) -> Vec<String> {
    let text = wing_text(tester.scene());
    let rows = text.lines().skip(1).map(str::trim);
    rows.take_while(|row| !row.is_empty()).map(String::from).collect()
}

#[test]
fn the_goal_is_the_way_down_until_travel_has_another_and_arrival_is_three_dashes() {
    let stage = arena(Class::Warrior).item(Piece::weapon(ItemKind::Dagger, 9, 9), 6, -3);
    let mut tester = wide(stage.item(ItemKind::Robe, -1, -4).finish());
    let listed = compass(&mut tester);
    assert!(listed[0].starts_with('>') && listed[0].ends_with('◄'), "{listed:?}");
    assert!(listed.contains(&"| ENE  6".to_owned()), "{listed:?}");
    assert!(!listed.iter().any(|line| line.starts_with('[')), "a common robe is not notable");

    tester.taps("start up+right a");
    tester.choose("Stairs up");
    tester.wait(3000);
    assert_eq!(compass(&mut tester)[0], "< ---   ◄");
    tester.taps("right");
    assert!(compass(&mut tester)[0].starts_with('>'));
}

#[test]
fn a_bearing_is_green_when_near_brown_further_and_grey_beyond() {
    let colours = [3, 20, 28].map(|distance| {
        let mut game = arena(Class::Warrior).move_to_stairs_down().finish();
        let stairs = game.pos();
        game.stage().move_to(stairs.offset(-distance, 0));
        wide(game).scene().wings.get(-10, 1).unwrap().ink
    });
    assert!(colours[0].g() > colours[0].r() && colours[1].r() > colours[1].g(), "{colours:?}");
    assert!(colours[2].r() == colours[2].g() || colours[2].r() < 0x60, "{colours:?}");
}

#[test]
fn with_no_way_down_the_goal_is_enki_once_he_has_been_seen() {
    let mut game = on_floor(1, Depth(10));
    game.stage().clear_monsters().move_to_largest_room();
    assert!(!compass(&mut wide(game.clone())).iter().any(|line| line.contains('◄')));
    game.stage().monster(MonsterKind::Enki, 0, -1);
    assert_eq!(compass(&mut wide(game))[0], "E N    1◄");
}

#[test]
fn a_creature_out_of_sight_stays_black_on_purple_until_its_square_is_seen_again() {
    let ghosts = |game: &Game| {
        let mut tester = Tester::playing(game.clone());
        tester.types("F");
        let close = tester.scene().map.letters().iter().filter(|it| it.layer == Layer::Front);
        let close: String = close.filter(|it| it.ink == Rgb888::BLACK).map(|it| it.glyph).collect();
        tester.types("0");
        let scene = tester.scene();
        let cells = Frame::VIEWPORT.cells().filter_map(|(x, y)| scene.terminal.get(x, y));
        let is_purple = |paper: Rgb888| paper.b() > 150 && paper.r() > 120 && paper.g() < 110;
        let ghosts = cells.filter(|cell| is_purple(cell.paper) && cell.ink == Rgb888::BLACK);
        assert_eq!(ghosts.map(|cell| cell.glyph).collect::<String>(), close);
        close
    };
    let mut game = on_floor(1, Depth(5));
    let mut stage = game.stage().clear_monsters().reveal().move_to_largest_room();
    let id = stage.monster(MonsterKind::Lahmu, 1, 0);
    let room = game.pos();
    assert_eq!(ghosts(&game), "");
    let out_of_sight = Rect::around(room, 16).squares().filter(|&pos| {
        game.terrain(pos).is_some_and(|terrain| terrain.is_walkable())
            && game.sight(pos) != Sight::InView
    });
    // The close view shows few rows.
    let nearest = out_of_sight.min_by_key(|pos| pos.distance(room) + 2 * pos.y.abs_diff(room.y));
    game.stage().move_to(nearest.unwrap());
    assert_eq!(ghosts(&game), "o");
    assert!(is_charted(&mut wide(game.clone()), LAST_SEEN));
    game.stage().move_to(room).remove(id.unwrap());
    assert_eq!(ghosts(&game), "");
}

#[test]
fn near_the_stairs_the_next_floor_is_inset_and_its_frame_warns_of_a_creature() {
    for foe in [None, Some(MonsterKind::Lahmu)] {
        let mut game = on_floor(2, Depth(4));
        let mut stage = game.stage().clear_monsters().move_to_stairs_down();
        foe.into_iter().for_each(|kind| _ = stage.monster(kind, 1, 0).unwrap());
        assert!(!wing_text(wide(game.clone()).scene()).contains('↓'), "the floor below is unknown");
        game.apply(Command::Descend).unwrap();
        game.stage().clear_monsters();
        let mut tester = wide(game.clone());
        let text = wing_text(tester.scene());
        let top = text.lines().position(|line| line.contains("↑1")).unwrap() as i16;
        let frame = tester.scene().wings.get(-13, top).unwrap().ink;
        assert_eq!(frame.b() < frame.r(), foe.is_some(), "{text}");
        assert_eq!(text.lines().take(12).any(|line| line.contains('o')), foe.is_some(), "{text}");
        game.apply(Command::Ascend).unwrap();
        assert!(wing_text(wide(game).scene()).contains("↓1"));
    }
}

#[test]
fn the_towns_minimap_gives_each_building_its_own_colour() {
    let mut tester = wide(Game::new(Start::new(1, Class::Warrior)));
    let buildings: Vec<Building> = tester.game().lots().iter().map(|lot| lot.building).collect();
    for building in buildings {
        assert!(is_charted(&mut tester, dim(trade_colour(building), 170)), "{building:?}");
    }
}

#[test]
fn the_wing_and_the_map_page_name_the_building_and_the_speed() {
    let mut tester = wide(at_door(Building::Armory).status(Status::Hasted, 9).finish());
    let text = wing_text(tester.scene());
    assert!(text.contains("Armory") && text.contains("Speed 2000"), "{text}");
    tester.machine.set_monitor(Monitor::default());
    tester.choose_from_more("Map");
    tester.assert_shows_each(&["Armory", "Speed 2,000", "2 ---", "Stairs down"]);
}

#[test]
fn day_night_and_rain_all_pass_over_eridu() {
    let mut game = Game::new(Start::new(1, Class::Warrior));
    let skies: Vec<Sky> = (0..400)
        .map(|step| {
            game.stage().turn_and_kills(Turn(16 * step), 0);
            Sky::over(&game)
        })
        .collect();
    assert_eq!((skies[0].hour, skies[0].rains), ("Morning", false));
    assert!(skies.iter().any(|sky| sky.hour == "Night") && skies.iter().any(|sky| sky.rains));
}

#[test]
fn the_close_views_minimap_shows_as_little_as_holds_what_has_been_seen() {
    let dots = |game: &Game| {
        let chart = Tester::playing(game.clone()).on(FULL_HD).scene().chart.clone();
        assert!(chart.patches().iter().any(|patch| patch.colour == Rgb888::WHITE), "no hero");
        chart.patches()[0].bounds[2]
    };
    let mut game = on_floor(1, Depth(5));
    assert_eq!(dots(&game), 36);
    game.stage().reveal();
    assert_eq!(dots(&game), 88);
}

/// The wings and the minimap in both views, the map itself and the Map page.
fn map_views(game: &Game) -> impl PartialEq + use<> {
    let mut tester = wide(game.clone());
    let in_play = (tester.scene().wings.clone(), tester.scene().chart.clone(), tester.text());
    let close = Tester::playing(game.clone()).on(FULL_HD).scene().clone();
    tester.types("m");
    tester.wait(500);
    (in_play, (close.wings, close.chart, close.terminal), tester.scene().clone())
}

/// Whatever the bot has or has not seen, the views are the same after everything that it cannot
/// see has changed; and the minimap has no dot for an unknown square.
#[test]
fn the_map_views_reveal_nothing_that_the_hero_does_not_know() {
    for seed in 0..quick_or_full(12, 300) {
        let (mut game, mut bot) =
            (on_floor(seed, Depth(1 + seed as u32 % 10)), Bot::new(Goal::Entertain));
        for _ in 0..20 + seed * 37 % 400 {
            let mut next = game.clone();
            bot.decide(&game).into_iter().for_each(|command| _ = next.apply(command));
            if next.fate() != Fate::Alive || next.depth().is_town() {
                break;
            }
            game = next;
        }
        let (before, here) = (map_views(&game), game.pos());
        let mut changed = game.clone();
        let is_hidden =
            |pos: Pos| Rect::around(pos, 2).squares().all(|near| game.sight(near) != Sight::InView);
        let rooms: Vec<Pos> = changed.stage().rooms().iter().map(|room| room.centre()).collect();
        let hidden: Vec<Pos> = rooms.into_iter().filter(|&pos| is_hidden(pos)).collect();
        assert!(!hidden.is_empty());
        for pos in hidden {
            let (east, south) = (pos.x - here.x, pos.y - here.y);
            let legend = Piece::weapon(ItemKind::Dagger, 9, 9);
            let mut stage =
                changed.stage().item(legend, east, south).gold_pile(Gold(9), east, south);
            // The store refuses a floor with two Enkis.
            let has_enki = stage.census().any(|(kind, _)| kind == MonsterKind::Enki);
            let kind = if has_enki { MonsterKind::Pazuzu } else { MonsterKind::Enki };
            stage.monster(kind, east, south);
        }
        assert!(map_views(&changed) == before, "seed {seed}");

        let mut tester = wide(game.clone());
        tester.types("m");
        for patch in tester.scene().chart.patches() {
            let [x, y, width, _] = patch.bounds.map(i16::from);
            let is_known = (x..x + width).all(|x| game.sight(Pos::new(x, y)) != Sight::Unknown);
            assert!(is_known, "seed {seed}");
        }
    }
}
