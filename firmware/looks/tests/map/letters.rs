//! Letters stay letters, under every look and every budget.

use std::collections::HashSet;
use std::iter::successors;

use naqbu_looks::{Budget, Frame, Showcase};
use naqbu_render::{Layer, Letter, Rgb888, RgbColor, Scene, UNIT, can_draw};
use naqbu_rules::Depth;

use crate::{Viewing, home, squares};

const MOMENTS: [u64; 5] = [0, 130, 380, 900, 5000];

fn is_ground(letter: &Letter) -> bool {
    matches!(letter.glyph, '.' | '#' | '≈' | '♣')
}

fn check_letters(viewing: &Viewing, scene: &Scene) {
    let name = &viewing.name;
    for (square, (column, row)) in viewing.shown() {
        let shown = scene.plain_letter(column, row);
        assert!(viewing.allowed(square).contains(&shown), "{name}: {shown:?} at {square:?}");
    }
    assert_eq!(scene.map.dropped(), 0, "{name}");
    assert!(scene.map.letters().iter().all(|letter| can_draw(letter.glyph)), "{name}");
}

/// Signs in town are lettering on walls, which marks may cross.
fn check_uncovered(viewing: &Viewing, scene: &Scene) {
    let walkable =
        viewing.shown().filter(|&(square, _)| viewing.game.square(square).terrain.is_walkable());
    let walkable: HashSet<_> = walkable.map(|(_, cell)| cell).collect();
    let foreground = squares(scene).filter(|letter| !is_ground(letter)).map(home);
    let foreground: HashSet<_> = foreground.filter(|cell| walkable.contains(cell)).collect();
    let is_mark = |letter: &&Letter| letter.layer > Layer::Behind && letter.layer != Layer::Square;
    for mark in scene.map.letters().iter().filter(is_mark) {
        assert!(!foreground.contains(&home(mark)), "{}: {mark:?}", viewing.name);
    }
}

#[test]
fn every_square_keeps_its_letter_and_no_mark_falls_on_what_matters() {
    let check = |viewing: &mut Viewing| {
        for after in MOMENTS {
            let scene = viewing.paint_after(after);
            check_letters(viewing, &scene);
            check_uncovered(viewing, &scene);
        }
    };
    Viewing::all().for_each(|mut viewing| check(&mut viewing));
    Viewing::in_play(23, check);
}

#[test]
fn the_hero_is_the_brightest_letter_on_a_settled_map() {
    let brightness =
        |ink: Rgb888| 54 * u32::from(ink.r()) + 183 * u32::from(ink.g()) + 19 * u32::from(ink.b());
    for mut viewing in Viewing::all() {
        let scene = viewing.paint_after(4000);
        // A clay double has the hero's letter too.
        let cell = viewing.cell(viewing.game.pos());
        let hero = squares(&scene).find(|letter| home(letter) == cell).unwrap();
        assert_eq!(hero.ink, Rgb888::WHITE, "{}", viewing.name);
        for letter in scene.map.letters().iter().filter(|&letter| letter != hero) {
            assert!(brightness(letter.ink) < brightness(hero.ink), "{}: {letter:?}", viewing.name);
        }
    }
}

#[test]
fn shedding_drops_decoration_and_never_information() {
    let next = |&budget: &Budget| (budget > Budget::BARE).then(|| budget.step_down());
    for mut viewing in Viewing::all() {
        let mut counts = Vec::new();
        for budget in successors(Some(Budget::FULL), next) {
            let scene = viewing.paint(&Frame { budget, ..viewing.frame(380) });
            check_letters(&viewing, &scene);
            assert_eq!(viewing.looks.shed() == 0, budget == Budget::FULL, "{}", viewing.name);
            counts.push(scene.map.letters().len());
        }
        assert!(counts.first() > counts.last(), "{}: {counts:?}", viewing.name);
    }
}

#[test]
fn a_bolt_shows_its_line_under_the_barest_budget() {
    let mut viewing = Viewing::of(Showcase::Incantation(naqbu_rules::Incantation::Fire));
    let (column, row) = viewing.cell(viewing.game.pos().offset(2, 0));
    let [during, after] = [250, 5000].map(|after| {
        let scene = viewing.paint(&Frame { budget: Budget::BARE, ..viewing.frame(after) });
        scene.map.paper(column, row).colour
    });
    assert!(during.r() > after.r() + 40, "{during:?} against {after:?}");
}

#[test]
fn swells_and_the_sway_move_the_layers_apart_and_leave_everyone_on_their_square() {
    let swells = [8, 10].map(Depth).map(Showcase::Swell);
    for showcase in [Showcase::Floor(Depth(2))].into_iter().chain(swells) {
        let mut viewing = Viewing::of(showcase);
        let mut furthest_apart = 0;
        for after in (300..12_000).step_by(300) {
            let scene = viewing.paint_after(after);
            for letter in squares(&scene).filter(|letter| !is_ground(letter)) {
                let strayed = letter.offset.x.abs().max(letter.offset.y.abs());
                assert!(strayed < UNIT / 2, "{showcase}: {letter:?}");
            }
            let hero = squares(&scene).find(|letter| letter.glyph == '@').unwrap();
            let floor = squares(&scene).find(|letter| {
                letter.glyph == '.' && letter.row == hero.row && letter.column == hero.column - 1
            });
            furthest_apart = furthest_apart.max((hero.offset.x - floor.unwrap().offset.x).abs());
        }
        assert!(furthest_apart > UNIT / 8, "{showcase}: {furthest_apart}");
    }
}
