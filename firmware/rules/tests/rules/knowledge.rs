//! The view tells nothing that the hero does not know.

use crate::properties::{Monkey, adventurer};
use crate::support::*;

/// Everything that the public view says.
fn everything_told(game: &Game) -> String {
    let squares: Vec<Square> = Rect::MAP.squares().map(|pos| game.square(pos)).collect();
    let pack: Vec<_> =
        game.pack().map(|carried| (carried, game.sell_price(carried.slot))).collect();
    let landmarks: Vec<Landmark> = game.landmarks().collect();
    let paths: Vec<ShotPath> =
        Rect::around(game.pos(), 3).squares().map(|pos| game.shot_path(pos)).collect();
    let actions = (game.explore(), game.context_action(), game.best_healing());
    let advice = (actions, game.foes_in_view(), game.junk_price());
    format!("{:?}", (squares, game.creatures(), pack, landmarks, paths, advice, game.hero()))
}

#[test]
fn what_lies_out_of_sight_changes_nothing_in_the_view() {
    for seed in 0..20 {
        let mut game = on_empty_floor(seed, Class::Warrior, 4).remember_within(30).finish();
        let before = everything_told(&game);
        let here = game.pos();
        let is_dark =
            |pos: Pos| Rect::around(pos, 1).squares().all(|near| game.sight(near) != Sight::InView);
        let mut hidden = game.known_squares();
        hidden.retain(|&pos| game.terrain(pos) == Some(Terrain::Passage) && is_dark(pos));
        for pos in hidden.into_iter().step_by(9).take(8) {
            let (east, south) = (pos.x - here.x, pos.y - here.y);
            game.stage().item(ItemKind::MittuMace, east, south).gold_pile(Gold(9), east, south);
            game.stage().monster(MonsterKind::Gallu, east, south);
        }
        assert!(game.stage().census().count() > 0);
        assert!(everything_told(&game) == before, "seed {seed}");
    }
}

#[test]
fn unknown_potions_and_scrolls_differ_only_in_their_look() {
    let told = |kind| {
        let mut game = at_door(1, Building::AlchemyShop, 0);
        game.stage().level(30).hp(1);
        let slot = game.give(kind);
        let carried = game.carried(slot).unwrap();
        assert_eq!(game.find(kind), None);
        assert_eq!(game.count_of(kind), 0);
        assert_eq!(game.appearance_of(kind), None);
        assert_eq!(carried.item.to_string(), carried.item.appearance.unwrap().name());
        let item = ItemView { appearance: None, ..carried.item };
        let trade = (game.sell_price(slot), game.best_healing(), game.shop());
        format!("{:?}", (slot, item, carried.tab, item.description().to_string(), trade))
    };
    for category in [Category::Potion, Category::Scroll] {
        let unknown = kinds_of(category).filter(|&kind| kind != ItemKind::CureLight);
        let views: Vec<String> = unknown.map(told).collect();
        assert!(views.windows(2).all(|pair| pair[0] == pair[1]));
    }
}

#[test]
fn in_play_only_what_is_perceived_is_shown_or_told() {
    for seed in 0..count(12, 300) {
        let (mut game, mut monkey) = (adventurer(seed), Monkey::new(seed));
        let mut announced: Vec<CreatureId> =
            game.creatures().iter().map(|creature| creature.id).collect();
        for _ in 0..500 {
            if game.apply(monkey.command(&game)).is_err() {
                continue;
            }
            for event in game.events() {
                match *event {
                    Event::Sighted { who, .. } => announced.push(who.id),
                    Event::CreatureStepped { who, .. }
                    | Event::Hit { who, .. }
                    | Event::Killed(who)
                    | Event::Woke(who)
                    | Event::Struck { by: who, .. }
                    | Event::CreatureCast { by: who, .. } => {
                        assert!(announced.contains(&who.id), "seed {seed}: {event:?}");
                    }
                    _ => {}
                }
                assert!(!format!("{event:?}").contains("ImageOfEnki"));
            }
            let senses =
                |pos: Pos| game.hero().god == Some(God::Nanna) && pos.distance(game.pos()) <= 3;
            let is_seen = |pos| game.sight(pos) == Sight::InView;
            assert!(game.creatures().iter().all(|one| is_seen(one.pos) || senses(one.pos)));
            assert!(game.last_seen().all(|(_, pos)| !is_seen(pos)), "seed {seed}");
        }
    }
}

#[test]
fn corridors_are_seen_by_the_heros_light_and_then_remembered() {
    for (light, radius) in [(ItemKind::Torch, 2), (ItemKind::Lantern, 4), (ItemKind::NuruStone, 5)]
    {
        let mut game = on_empty_floor(1, Class::Warrior, 2).wear(light).reveal().finish();
        let is_passage = |pos| game.terrain(pos) == Some(Terrain::Passage);
        let runs_east = |pos: &Pos| (0..7).all(|east| is_passage(pos.offset(east, 0)));
        let start = Rect::MAP.squares().find(runs_east).unwrap();
        game.stage().move_to(start);
        assert_eq!(game.sight(start.offset(radius, 0)), Sight::InView);
        assert_eq!(game.sight(start.offset(radius + 1, 0)), Sight::Remembered);
    }
}

#[test]
fn a_creature_is_remembered_where_it_was_last_seen_until_that_square_is_seen_again() {
    let mut game = on_empty_floor(1, Class::Warrior, 2).finish();
    let (start, id) = (game.pos(), game.dummy(MonsterKind::Gallu, 0, 0));
    let spot = game.creature(id).unwrap().pos;
    game.stage().move_to_stairs_down().remove(id);
    assert_eq!(game.square(spot).last_seen, Some(MonsterKind::Gallu));
    game.stage().move_to(start);
    assert_eq!(game.square(spot).last_seen, None);
}

#[test]
fn a_door_opened_in_the_dark_lets_the_light_behind_it_through_at_once() {
    let ambush = |seed| {
        let game = on_empty_floor(seed, Class::Warrior, 1).reveal().finish();
        let is_passage = |pos| game.terrain(pos) == Some(Terrain::Passage);
        let door = Rect::MAP.squares().find(|&pos| {
            game.terrain(pos) == Some(Terrain::ClosedDoor)
                && game.square(pos.offset(1, 0)).lit
                && (1..=5).all(|west| is_passage(pos.offset(-west, 0)))
        })?;
        Some((game, door))
    };
    let (mut game, door) = (0..).find_map(ambush).unwrap();
    game.stage().move_to(door.offset(-5, 0)).monster(MonsterKind::Gallu, 6, 0);
    assert_eq!(game.sight(door), Sight::Remembered);
    game.play(Command::Wait);
    assert_eq!(game.terrain(door), Some(Terrain::OpenDoor));
    assert_eq!(game.sight(door.offset(1, 0)), Sight::InView);
}
