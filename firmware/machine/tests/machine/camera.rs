//! The close view, over the bot's play.

use naqbu_machine::{Input, Key, Mode, Monitor, Seeding, Setup};
use naqbu_render::{Layer, Point, Rectangle, Scene, Size};
use naqbu_rules::{Depth, Game};

use crate::fixtures::{FULL_HD, on_floor};
use crate::tester::{Tester, quick_or_full, wing_text};

/// Calls `check` on each frame of the bot's play from each of the ten floors.
fn watch(monitor: Monitor, setup: Setup, mut check: impl FnMut(&Game, &Scene, Rectangle)) {
    for floor in 1..=10 {
        let (floor, seeding) = (Some(Depth(floor)), Seeding::Shared(u64::from(floor)));
        let mut tester =
            Tester::fresh(Setup { mode: Mode::Watch, floor, seeding, ..setup }).on(monitor);
        for _ in 0..quick_or_full(400, 4000) {
            tester.wait(32);
            let scene = tester.scene().clone();
            let Some(game) = tester.machine.game() else { continue };
            check(game, &scene, tester.machine.status().hero_box.expect("the hero is on screen"));
        }
    }
}

#[test]
fn the_hero_is_large_and_near_the_middle_and_the_view_does_not_pump() {
    let middle_half = Rectangle::new(Point::new(480, 270), Size::new(960, 540));
    let (mut heights, mut central) = (Vec::new(), 0);
    watch(FULL_HD, Setup::default(), |_, _, hero| {
        heights.push(hero.size.height);
        let corners = [hero.top_left, hero.bottom_right().unwrap()];
        central += usize::from(corners.iter().all(|&corner| middle_half.contains(corner)));
    });
    let mut ways = Vec::from_iter(heights.windows(2).map(|pair| pair[1].cmp(&pair[0])));
    ways.retain(|way| way.is_ne());
    ways.dedup();
    let (frames, seconds) = (heights.len(), heights.len() * 32 / 1000);
    heights.sort_unstable();
    let (median, percent) = (heights[frames / 2], central * 100 / frames);
    println!("{seconds} s: median {median} pixels, {percent}% central, {} reversals", ways.len());
    assert!(median >= 60 && percent >= 90, "{median} pixels, {percent}% central");
    assert!(ways.len() <= seconds / 4, "{} reversals in {seconds} s", ways.len());
}

#[test]
fn the_hero_keeps_their_place_on_screen_down_a_stair() {
    let mut game = on_floor(1, Depth(3));
    game.stage().clear_monsters().move_to_stairs_down();
    let mut tester = Tester::playing(game).on(FULL_HD);
    let before = tester.pixel_beside(0, 0);
    tester.types(">");
    assert_eq!((tester.depth(), tester.pixel_beside(0, 0)), (Depth(4), before));
}

#[test]
fn the_hud_comes_and_goes_with_the_wipe_of_a_page() {
    let mut tester = Tester::playing(on_floor(1, Depth(3))).on(FULL_HD);
    let has_health = |tester: &mut Tester| {
        let mut letters = tester.scene().map.letters().iter();
        letters.any(|it| it.glyph == '♥' && it.opacity > 0)
    };
    let has_gear = |tester: &mut Tester| wing_text(tester.scene()).contains("GEAR");
    assert!(has_health(&mut tester) && has_gear(&mut tester));
    for (key, is_shown_at_first) in [(Key::Char('i'), true), (Key::Escape, false)] {
        tester.send(Input::Key(key));
        assert_eq!([has_health(&mut tester), has_gear(&mut tester)], [is_shown_at_first; 2]);
        tester.wait(1000);
        assert_eq!([has_health(&mut tester), has_gear(&mut tester)], [!is_shown_at_first; 2]);
    }
}

#[test]
fn a_foe_in_view_is_on_screen_or_has_a_marker() {
    let mut marked = 0;
    for monitor in [FULL_HD, Monitor::new(720, 240), Monitor::new(1080, 1920)] {
        watch(monitor, Setup::default(), |game, scene, hero| {
            let layout = scene.mounting().layout(monitor.size());
            let viewport = scene.projection.viewport;
            let first = layout.cell_bounds(viewport.column, viewport.row).top_left;
            let end = layout.cell_bounds(viewport.right(), viewport.bottom()).top_left;
            for foe in game.foes() {
                let way = Point::new(
                    (foe.pos.x - game.pos().x).into(),
                    (foe.pos.y - game.pos().y).into(),
                );
                let middle = hero.center() + way.component_mul(Point::zero() + hero.size);
                if !Rectangle::with_corners(first, end).contains(middle) {
                    let mut markers =
                        scene.map.letters().iter().filter(|it| it.layer == Layer::Overlay);
                    assert!(
                        markers.any(|it| it.glyph == foe.kind.row().glyph),
                        "{foe:?} {monitor:?}"
                    );
                    marked += 1;
                }
            }
        });
    }
    assert!(marked > 0, "no foe was ever off screen, so no marker was checked");
}

#[test]
fn reduced_motion_cuts_so_the_view_moves_only_with_a_turn() {
    let mut setup = Setup::default();
    setup.preferences.reduced_motion = true;
    let mut last = None;
    watch(FULL_HD, setup, |game, _, hero| {
        let moment = (game.seed(), game.depth(), game.turn(), game.pos());
        if let Some((_, before)) = last.replace((moment, hero)).filter(|(then, _)| *then == moment)
        {
            assert_eq!(before, hero, "{moment:?}");
        }
    });
}
