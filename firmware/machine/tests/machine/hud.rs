//! The close view's HUD, and what is laid over the map.

use naqbu_machine::{Mode, Monitor, Seeding, Setup};
use naqbu_records::{Millis, Zoom};
use naqbu_render::{Layer, Point, Rgb888, RgbColor, Scale, Scene, Wings};
use naqbu_rules::stage::Stage;
use naqbu_rules::{Class, Depth, Game, Gold, MonsterKind, Start, Trait};
use naqbu_scenes::{NamedScene, Showing};

use crate::fixtures::{
    DESKTOP, FULL_HD, SIDEWAYS, SQUARISH, Staging, UPRIGHT, arena, coin_mode, on_floor, title_with,
};
use crate::pages::with_largest_values;
use crate::tester::{Tester, checked_text, quick_or_full};

/// One screen for each arrangement of the HUD.
pub const SHAPES: [(&str, Monitor); 7] = [
    ("wings", FULL_HD),
    ("ultra-wide", Monitor::new(3440, 1440)),
    ("narrow", Monitor::new(720, 240)),
    ("upright", Monitor::new(1080, 1920)),
    ("wings-touch", SIDEWAYS),
    ("squarish-touch", SQUARISH),
    ("upright-touch", UPRIGHT),
];

/// The text across the wings and the terminal, with large letters and without the map.
pub fn whole_width(scene: &Scene) -> String {
    let large = scene.map.letters().iter();
    let large = Vec::from_iter(
        large.filter(|it| it.layer == Layer::Overlay && it.scale.y >= 2 * Scale::ONE.y),
    );
    let letter = |column, row| {
        let cell = scene.wings.get(column, row).or(scene.terminal.get(column, row));
        let over = large.iter().find(|it| (it.column, it.row) == (column, row));
        over.map(|it| it.glyph).or(cell.map(|it| it.glyph)).unwrap_or(' ')
    };
    let (grid, wing) = (scene.size(), scene.wings.columns());
    let line = |row| String::from_iter((-wing..grid.columns() + wing).map(|x| letter(x, row)));
    (0..grid.rows()).map(|row| line(row).trim_end().to_owned() + "\n").collect()
}

fn shown(name: &str, zoom: Zoom, monitor: Monitor, age: u64) -> Showing {
    let mut showing = Showing::new(NamedScene::parse(name).unwrap(), zoom);
    showing.machine.set_monitor(monitor);
    showing.compose();
    showing.tick(Millis(age));
    showing
}

/// How many of a row's cells have paper of some colour.
fn coloured(scene: &Scene, row: i16, is_it: fn(Rgb888) -> bool) -> usize {
    (0..80).filter_map(|x| scene.terminal.get(x, row)).filter(|cell| is_it(cell.paper)).count()
}

fn is_green(paper: Rgb888) -> bool {
    paper.g() > 100 && paper.r() < 90 && paper.b() < 100
}

fn is_red(paper: Rgb888) -> bool {
    paper.r() > 150 && paper.g() < 100 && paper.b() < 100
}

#[test]
fn the_close_hud_matches_its_snapshots() {
    for (shape, monitor) in SHAPES {
        let text = whole_width(shown("unique", Zoom::Close, monitor, 1000).compose());
        insta::assert_snapshot!(format!("close-{shape}"), text);
    }
}

#[test]
fn every_arrangement_holds_the_largest_values_and_a_crowd() {
    let mut stage = Stage::arena(1, Class::Asipu, Depth(4));
    for (place, &kind) in (0..).zip(&MonsterKind::ALL[12..43]) {
        stage.monster(kind, 3 + place % 10, place / 10 - 1);
    }
    let mut tester = Tester::playing(with_largest_values(stage));
    for (shape, monitor) in SHAPES {
        tester.machine.set_monitor(monitor);
        let text = whole_width(tester.scene());
        let has_pad_under_map = shape == "upright-touch";
        let belongings: &[&str] =
            if has_pad_under_map { &["Pack"] } else { &["AC ", "PACK", "more"] };
        for words in ["/9999", "SP ", "FOOD Weak", "LV 30", "WWWWWWWWWWWW", "9,223P", "⌂"]
            .iter()
            .chain(belongings)
        {
            assert!(text.contains(words), "{shape} has no {words:?}:\n{text}");
        }
        assert_eq!(tester.scene().chart.patches().is_empty(), has_pad_under_map, "{shape}");
        assert_eq!(tester.scene().treatment.wings, Wings::default(), "{shape} has ornament");
    }
}

#[test]
fn the_health_bar_is_two_rows_tall_and_as_long_as_the_health() {
    for (hp, is_it, cells) in [(24, is_green as fn(_) -> _, 27), (18, is_green, 20), (6, is_red, 6)]
    {
        let mut tester = Stage::arena(1, Class::Warrior, Depth(5)).hp(hp).play().on(FULL_HD);
        assert_eq!([0, 1].map(|row| coloured(tester.scene(), row, is_it)), [cells; 2], "{hp}");
    }
}

#[test]
fn the_gauge_points_at_the_floor_in_town_in_the_descent_and_in_the_deep() {
    let marked = |game: Game| {
        let mut tester = Tester::playing(game).on(FULL_HD);
        let text = whole_width(tester.scene());
        let gauge = Vec::from_iter(
            text.lines().map(|line| String::from_iter(line.chars().skip(87).take(5))),
        );
        let row = gauge.iter().position(|band| band.starts_with('►')).expect(&text);
        (row, gauge[row].replace(['►', ' '], ""), gauge[25].contains('█'))
    };
    let deep = |depth| {
        let mut game = on_floor(1, Depth(depth));
        game.stage().gone_on();
        game
    };
    assert_eq!(marked(Game::new(Start::new(1, Class::Warrior))), (6, "⌂".into(), true));
    assert_eq!(marked(on_floor(1, Depth(4))), (13, "4".into(), true));
    assert_eq!(marked(on_floor(1, Depth(10))), (25, "█▀▀▀".into(), true));
    assert_eq!(marked(deep(11)), (7, "11".into(), false));
    assert_eq!(marked(deep(1_000_050)), (25, "0050".into(), false));
}

#[test]
fn a_foe_the_minimap_and_the_gear_answer_a_tap_with_or_without_wings() {
    for monitor in [DESKTOP, Monitor { width: 640, height: 480, ..DESKTOP }] {
        let stage = arena(Class::Warrior).with_monster(MonsterKind::FloatingEye, 5, 0);
        let mut tester = stage.play().on(monitor);
        let minimap = tester.scene().chart.area().centre();
        let cells = [
            (minimap, "map"),
            (tester.cell_of("e floating"), "details"),
            (tester.cell_of("AC "), "pack"),
        ];
        for (cell, screen) in cells {
            tester.tap_cell(cell);
            assert_eq!(tester.screen(), screen);
            tester.back_to_the_map();
        }
    }
}

#[test]
fn a_unique_has_a_card_at_first_and_a_bar_while_in_view() {
    // Seven tenths of his health, on bars of 56 and 54 cells.
    for (zoom, filled) in [(Zoom::Close, 39), (Zoom::Whole, 37)] {
        let mut showing = shown("unique", zoom, FULL_HD, 1000);
        assert!(whole_width(showing.compose()).contains("PAZUZU"));
        showing.tick(Millis(4000));
        let text = whole_width(showing.compose());
        let row =
            text.lines().skip(3).position(|line| line.contains("Pazuzu, King of")).expect(&text);
        assert!(!text.contains("PAZUZU"));
        assert_eq!(coloured(showing.compose(), row as i16 + 4, is_red), filled);
        showing.machine.stage().change_game(|game| _ = game.stage().clear_monsters());
        assert_eq!(coloured(showing.compose(), row as i16 + 4, is_red), 0);
    }
}

#[test]
fn a_uniques_bar_goes_to_the_bottom_row_rather_than_cover_loot() {
    let bars = |rows: &[i16]| {
        let mut stage = Stage::arena(1, Class::Warrior, Depth(4));
        stage.monster(MonsterKind::Pazuzu, 2, 0);
        let stage = rows.iter().fold(stage, |it, &south| it.gold_pile(Gold(5), -3, south));
        let mut tester = stage.play();
        // Any further out, the hall's own stairs are at the edges.
        tester.types("+");
        tester.scene();
        tester.wait(1000);
        let text = whole_width(tester.scene());
        let is_wide = text.lines().skip(3).any(|line| line.contains("Pazuzu, King of"));
        (is_wide, text.lines().last().unwrap().contains("Pazuzu"))
    };
    assert_eq!(bars(&[]), (true, false));
    assert_eq!(bars(&Vec::from_iter(-7..=7)), (false, true));
}

#[test]
fn every_uniques_card_fits_on_every_screen() {
    for &kind in MonsterKind::ALL.iter().filter(|kind| kind.row().has(Trait::Unique)) {
        for (shape, monitor) in SHAPES {
            let mut showing = shown("site-map", Zoom::Close, monitor, 0);
            showing.machine.stage().play(Stage::arena(1, Class::Warrior, Depth(4)).finish());
            showing.machine.stage().change_game(|game| _ = game.stage().monster(kind, 2, 0));
            showing.tick(Millis(1000));
            checked_text(showing.compose());
            let text = whole_width(showing.compose());
            assert!(text.contains(&kind.row().short_name.to_uppercase()), "{shape}:\n{text}");
        }
    }
}

#[test]
fn the_hud_is_the_same_whichever_of_three_is_the_real_enki() {
    let hud = |real| {
        let mut stage = Stage::arena(1, Class::Warrior, Depth(4));
        for place in 0..3 {
            let kind = if place == real { MonsterKind::Enki } else { MonsterKind::ImageOfEnki };
            let id = stage.monster(kind, 2 + place, place - 1).unwrap();
            if place == real {
                stage = stage.monster_health(id, 90, 200);
            }
        }
        let scene = stage.play().on(FULL_HD).scene().clone();
        let text = whole_width(&scene);
        let wide = text.lines().skip(3).filter(|it| it.contains("Enki, Lord")).count();
        assert_eq!(wide + text.lines().last().unwrap().matches("Enki").count(), 1, "{text}");
        (scene.terminal, scene.wings, scene.chart)
    };
    assert!(hud(0) == hud(1) && hud(1) == hud(2));
}

#[test]
fn the_upgrade_frame_is_as_large_as_fits_beside_the_hero() {
    for (shape, monitor) in SHAPES {
        let mut showing = shown("upgrade", Zoom::Close, monitor, 1000);
        let scene = showing.compose();
        let corner = |glyph| {
            let mut cells = scene.projection.viewport.cells();
            cells
                .find(|&(x, y)| scene.terminal.get(x, y).is_some_and(|it| it.glyph == glyph))
                .expect(shape)
        };
        let (first, last) = (corner('╭'), corner('╯'));
        let size = (last.0 + 1 - first.0, last.1 + 1 - first.1);
        assert!(
            size == (28, 16) || monitor.width < monitor.height || shape == "narrow",
            "{shape}: {size:?}"
        );
    }
}

#[test]
fn over_the_bots_play_no_notice_covers_the_hero_or_a_foe() {
    let mut with_a_notice = 0;
    for (floor, (shape, monitor)) in (1..=10).zip(SHAPES.into_iter().cycle()) {
        let (floor, seeding) = (Some(Depth(floor)), Seeding::Shared(floor.into()));
        let mut tester =
            Tester::fresh(Setup { mode: Mode::Watch, floor, seeding, ..Setup::default() })
                .on(monitor);
        tester.wait(3000);
        for _ in 0..quick_or_full(200, 2000) {
            tester.wait(96);
            let scene = tester.scene().clone();
            let (Some(game), Some(hero)) =
                (tester.machine.game(), tester.machine.status().hero_box)
            else {
                continue;
            };
            let viewport = scene.projection.viewport;
            let is_written = |(x, y)| viewport.contains(x, y) && scene.terminal.get(x, y).is_some();
            if !viewport.cells().any(is_written) {
                continue;
            }
            with_a_notice += 1;
            for pos in game.foes().iter().map(|foe| foe.pos).chain([game.pos()]) {
                let way = Point::new((pos.x - game.pos().x).into(), (pos.y - game.pos().y).into());
                let middle = hero.center() + way.component_mul(Point::zero() + hero.size);
                let fine = scene.mounting().locate(monitor.size(), 0, middle);
                let cell = (fine.x.div_euclid(256) as i16, fine.y.div_euclid(256) as i16);
                assert!(!is_written(cell), "{shape}, {pos:?}:\n{}", whole_width(&scene));
            }
        }
    }
    assert!(with_a_notice > 50, "only {with_a_notice} frames had a notice");
}

#[test]
fn a_change_of_credits_covers_no_message() {
    for (shape, monitor) in SHAPES.into_iter().chain([("small", Monitor::new(640, 480))]) {
        let mut tester = title_with(coin_mode(2, 0)).on(monitor);
        tester.taps("coin coin start a");
        tester.wait(1000);
        let announced = [tester.seen_text(), tester.text()];
        tester.wait(3000);
        for (with, without) in announced.into_iter().zip([tester.seen_text(), tester.text()]) {
            assert!(with.contains("CREDITS 0") && without.contains("Kingship"), "{shape}:\n{with}");
            assert!(with.lines().take(2).eq(without.lines().take(2)), "{shape}:\n{with}");
        }
    }
}
