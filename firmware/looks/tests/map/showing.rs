//! Each thing has its own look, and the map says what it should.

use std::collections::{BTreeSet, HashMap, HashSet};

use naqbu_looks::{Frame, Pointer, Showcase, Style, item_colour, name_shimmer, tier_colour};
use naqbu_records::Millis;
use naqbu_render::{Form, Layer, Rgb888, RgbColor, Scene, Weight};
use naqbu_rules::stage::Stage;
use naqbu_rules::{
    Appearance, Bonus, Class, Command, Depth, Direction, Event, Game, ItemKind, ItemView,
    MonsterKind, Pos, PotionColor, Rect, Start, Tier,
};

use crate::{Viewing, home, on_layer, squares, walls};

fn marks(scene: &Scene) -> impl Iterator<Item = char> {
    on_layer(scene, Layer::Mark).map(|letter| letter.glyph)
}

fn hall(depth: u32) -> Viewing {
    Viewing::new(depth, Stage::arena(1, Class::Warrior, Depth(depth)).level(25).finish())
}

#[test]
fn scenes_have_their_own_names_and_show_what_they_name() {
    let mut names = HashSet::new();
    for showcase in Showcase::all() {
        let viewing = Viewing::of(showcase);
        let shows = |event: &Event| match (showcase, *event) {
            (Showcase::Incantation(named), Event::Cast { incantation, .. }) => named == incantation,
            (
                Showcase::Item(named),
                Event::Zapped { wand: item, .. }
                | Event::Shot { ammunition: item, .. }
                | Event::Consumed { item, .. },
            ) => item.kind == Some(named),
            (Showcase::Prayer(named), Event::Prayed { god, .. }) => named == god,
            (Showcase::Boon(named), Event::Offered { shrine, .. }) => named == shrine,
            (Showcase::Cast(named), Event::CreatureCast { spell, .. }) => named == spell,
            (Showcase::Melee, Event::LevelGained(_)) => true,
            (Showcase::Worst, Event::Cast { .. }) => true,
            (Showcase::Floor(_) | Showcase::Swell(_), Event::Stepped { .. }) => true,
            (Showcase::Borer, Event::BorerStirred(_)) => true,
            _ => false,
        };
        let is_still = matches!(
            showcase,
            Showcase::Town(_) | Showcase::Monsters(_) | Showcase::Wonder(_) | Showcase::Loot
        );
        assert!(is_still || viewing.game.events().iter().any(shows), "{showcase}");
        assert!(names.insert(viewing.name));
    }
    for name in ["town", "floor-10", "spell-word-of-marduk", "wand-frost-bolts"] {
        assert!(names.contains(name), "{name}");
    }
}

#[test]
fn the_monster_scenes_show_all_forty_five() {
    let groups = Showcase::all().filter(|showcase| matches!(showcase, Showcase::Monsters(_)));
    let creatures = groups.flat_map(|showcase| Viewing::of(showcase).game.creatures());
    let seen: HashSet<_> = creatures
        .map(|creature| if creature.is_image { MonsterKind::ImageOfEnki } else { creature.kind })
        .collect();
    assert_eq!(seen.len(), 45);
}

#[test]
fn every_creature_leaves_marks_or_light_that_no_other_does() {
    let mut styles = HashMap::new();
    for &kind in MonsterKind::ALL {
        // This floor has no weather to get in the way.
        let mut viewing = hall(3);
        viewing.game.stage().monster(kind, 13, 5);
        (0..6).for_each(|_| viewing.apply(Command::Wait, 100));
        let mut style = BTreeSet::new();
        for after in (4000..8000).step_by(400) {
            let scene = viewing.paint_after(after);
            style.extend(on_layer(&scene, Layer::Mark).map(|mark| (mark.glyph, mark.ink)));
        }
        // The first glow is the one that every creature has.
        let cell = viewing.cell(viewing.game.creatures()[0].pos);
        let scene = viewing.paint_after(4000);
        let glows = scene.map.letters().iter().filter(|letter| letter.form == Form::Glow);
        let inks = glows.filter(|glow| home(glow) == cell).skip(1).map(|glow| glow.ink);
        style.extend(inks.filter(|&ink| ink != Rgb888::BLACK).map(|ink| (' ', ink)));
        assert!(!style.is_empty(), "{kind:?}");
        assert_eq!(styles.insert(style, kind), None, "{kind:?}");
    }
}

#[test]
fn a_blow_shows_its_whole_damage_as_one_number() {
    let mut viewing = hall(3);
    let foe = viewing.game.stage().monster(MonsterKind::Shrieker, 1, 0).unwrap();
    viewing.game.stage().monster_health(foe, 9000, 9000).item(ItemKind::Ration, 3, -1);
    viewing.apply(Command::Step(Direction::East), 10);
    let hits = viewing.game.events().iter().filter_map(|event| match *event {
        Event::Hit { damage, .. } => Some(damage),
        _ => None,
    });
    let total: u32 = hits.clone().sum();
    assert!(hits.count() > 1 && total > 9);
    let shown: String = marks(&viewing.paint_after(600)).filter(char::is_ascii_digit).collect();
    assert_eq!(shown, total.to_string());
}

#[test]
fn the_view_follows_the_cursor_to_any_corner_and_comes_back() {
    let mut viewing = Viewing::of(Showcase::Floor(Depth(5)));
    let hero_cell = viewing.cell(viewing.game.pos());
    for corner in [Pos::new(0, 0), Pos::new(Rect::MAP.right, Rect::MAP.bottom)] {
        let frame = Frame { pointer: Pointer::Look(corner), ..viewing.frame(0) };
        let scene = viewing.paint(&frame);
        let (column, row) = viewing.looks.placement(&frame).grid_cell(corner);
        assert!(Frame::VIEWPORT.contains(column, row));
        let cursor = on_layer(&scene, Layer::Front).map(home);
        assert_eq!(cursor.collect::<Vec<_>>(), [(column, row); 4]);
    }
    viewing.paint_after(0);
    assert_eq!(viewing.cell(viewing.game.pos()), hero_cell);
}

#[test]
fn aiming_marks_each_square_of_the_shot() {
    let mut viewing = hall(3);
    let target = viewing.game.pos().offset(7, 3);
    let scene = viewing.paint(&Frame { pointer: Pointer::Aim { target }, ..viewing.frame(0) });
    let dots = scene.map.letters().iter().filter(|letter| letter.glyph == '•').map(home);
    let path: Vec<_> =
        viewing.game.shot_path(target).iter().map(|&square| viewing.cell(square)).collect();
    assert!(path.len() >= 7);
    assert_eq!(dots.collect::<Vec<_>>(), path);
}

#[test]
fn the_town_is_shown_whole_wherever_the_hero_stands() {
    let mut viewing = Viewing::of(Showcase::all().next().unwrap());
    let bounds = viewing.game.bounds();
    viewing.game.stage().move_to(Pos::new(bounds.left + 1, bounds.top + 1));
    viewing.apply(Command::Wait, 10);
    let shown = viewing.shown().filter(|&(square, _)| bounds.contains(square));
    assert_eq!(shown.count(), bounds.squares().count());
}

#[test]
fn the_magic_shop_gains_a_wisp_every_six_levels_up_to_four() {
    for (level, wisps) in [(1, 1), (5, 1), (6, 2), (12, 3), (18, 4), (19, 4)] {
        let mut game = Showcase::all().next().unwrap().game();
        game.stage().level(level).clear_monsters();
        let mut viewing = Viewing::new(level, game);
        let stars =
            |after| marks(&viewing.paint_after(after)).filter(|&glyph| glyph == '✦').count();
        let most = (0..3600).step_by(150).map(stars).max();
        assert_eq!(most, Some(wisps), "level {level}");
    }
}

#[test]
fn eras_change_the_letters_themselves() {
    let scene = |depth| Viewing::of(Showcase::Floor(Depth(depth))).paint_after(500);
    assert!(walls(&scene(9)).all(|letter| matches!(letter.form, Form::Mosaic(_))));
    let garden = scene(7);
    let floors = || squares(&garden).filter(|letter| letter.glyph == '.');
    for weight in [Weight::Bold, Weight::Regular, Weight::Thin] {
        assert!(floors().any(|letter| letter.weight == weight), "{weight:?}");
    }
    for depth in 1..=10 {
        let has_afterimage = marks(&scene(depth)).any(|glyph| glyph == '@');
        assert_eq!(has_afterimage, depth == 8, "floor {depth}");
    }
}

#[test]
fn at_fifty_feet_new_squares_draw_in_on_alternate_lines() {
    let start = Start { floor: Some(Depth(1)), ..Start::new(3, Class::Warrior) };
    let mut viewing = Viewing::new(1, Game::new(start));
    viewing.game.stage().remember_within(30);
    viewing.apply(Command::Wait, 10);
    let mut interlaced = |after| {
        let scene = viewing.paint_after(after);
        squares(&scene).filter(|letter| letter.form == Form::AlternateLines).count()
    };
    assert!(interlaced(100) > 50);
    assert_eq!(interlaced(1000), 0);
}

#[test]
fn tiers_epithets_and_potions_each_have_their_own_colour() {
    let distinct = |colours: Vec<_>| colours.iter().collect::<HashSet<_>>().len() == colours.len();
    assert!(distinct(Tier::ALL.iter().map(|&tier| tier_colour(tier)).collect()));
    let (dagger, potion) = (ItemView::of(ItemKind::Dagger), ItemView::of(ItemKind::Sleep));
    let bonuses = [(0, 0, 0), (2, 0, 0), (0, 2, 0), (3, 3, 0), (0, 0, 1)]
        .map(|(hit, damage, armor)| Bonus { hit, damage, armor });
    assert!(distinct(bonuses.map(|bonus| item_colour(&ItemView { bonus, ..dagger })).to_vec()));
    let appearances = PotionColor::all().map(|colour| Some(Appearance::Potion(colour)));
    let potions = appearances.map(|appearance| item_colour(&ItemView { appearance, ..potion }));
    assert!(distinct(potions.collect()));
}

#[test]
fn only_rare_and_better_names_shimmer() {
    for &tier in Tier::ALL {
        let moves = |style| {
            let differs = |now| name_shimmer(tier, 3, Millis(now), style) != tier_colour(tier);
            (0..3000).step_by(50).any(differs)
        };
        assert_eq!(moves(Style::default()), tier >= Tier::Rare);
        assert!(!moves(Style { reduced_motion: true, clean_display: false }));
    }
}
