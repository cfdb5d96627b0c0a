//! Routes, exploring and running.

use crate::support::*;

#[test]
fn exploring_uncovers_the_floor_gathers_its_loot_and_ends() {
    for seed in 0..count(25, 1000) {
        let depth = 1 + seed as u32 % 9;
        let mut game = on_empty_floor(seed, Class::Warrior, depth).finish();
        while let Explore::Do(command) = game.explore() {
            game.play(command);
            game.stage().clear_monsters();
            assert!(game.turn() < Turn(2000), "seed {seed}");
        }
        assert_eq!(game.explore(), Explore::Done, "seed {seed}");
        assert_eq!(game.depth(), Depth(depth), "seed {seed}");
        assert_eq!(game.wanted_loot().count(), 0, "seed {seed}");
        let mut whole = game.clone();
        whole.stage().reveal();
        let open = whole.distances_from(game.pos());
        let mut reachable = Rect::MAP.squares().filter(|&pos| open.steps(pos).is_some());
        assert!(reachable.all(|pos| game.terrain(pos).is_some()), "seed {seed}");
        assert!(game.distances_from(game.pos()).steps(game.stairs_down().unwrap()).is_some());
    }
}

#[test]
fn exploring_goes_round_a_creature_or_says_that_it_cannot() {
    for seed in 0..count(25, 1000) {
        let mut game = on_empty_floor(seed, Class::Warrior, 2).finish();
        for spot in Rect::new(0, 0, 8, 2).squares() {
            let (east, south) = (6 + 11 * spot.x - game.pos().x, 11 + 11 * spot.y - game.pos().y);
            game.dummy(MonsterKind::YellowJelly, east, south);
        }
        for step in 0.. {
            let Explore::Do(command) = game.explore() else { break };
            let events = game.play(command);
            assert_eq!(count_events!(events, Event::Hit { .. } | Event::Missed { .. }), 0);
            game.stage().turn_and_kills(Turn(0), 0).food(2000);
            assert!(step < 3000, "seed {seed}");
        }
    }
}

#[test]
fn a_route_is_shortest_and_enters_only_the_door_it_is_for() {
    let town = Stage::town_with(1, Class::Warrior, Building::Sage).clear_monsters().finish();
    let pairs = town.lots().iter().flat_map(|from| town.lots().iter().map(move |to| (from, to)));
    for (from, to) in pairs.filter(|(from, to)| from != to) {
        let mut game = town.clone();
        game.stage().move_to(from.door);
        let route = game.route_to(to.door).unwrap();
        let map = game.distances_from(from.door);
        let doorstep = to.door.neighbours().filter_map(|pos| map.steps(pos)).min();
        assert_eq!(Some(route.length - 1), doorstep);
        let events: Vec<Event> =
            route.steps.iter().flat_map(|&step| game.play(Command::Step(step))).collect();
        assert_eq!(count_events!(events, Event::Entered(_)), 1);
        assert_eq!(game.building_here(), Some(to.building));
    }
}

#[test]
fn there_is_no_route_through_the_unknown() {
    let game = on_empty_floor(1, Class::Warrior, 2).finish();
    let stairs = on_empty_floor(1, Class::Warrior, 2).reveal().finish().stairs_down().unwrap();
    assert_eq!(game.stairs_down(), None);
    assert_eq!(game.route_to(stairs), None);
    assert_eq!(game.distances_from(game.pos()).steps(stairs), None);
    assert!(game.landmarks().all(|landmark| game.sight(landmark.pos) != Sight::Unknown));
}

#[test]
fn a_run_follows_a_corridor_round_its_bends_to_a_door_or_junction() {
    let mut bends = 0;
    for seed in 0..10 {
        let mut game = on_empty_floor(seed, Class::Warrior, 2).reveal().finish();
        let ways = |game: &Game, pos: Pos| {
            pos.neighbours().take(4).filter(|&next| is_walkable(game, next)).count()
        };
        for door in Rect::MAP.squares().filter(|&pos| is_door(&game, pos)).collect::<Vec<_>>() {
            let passage =
                door.neighbours().take(4).find(|&pos| game.terrain(pos) == Some(Terrain::Passage));
            let mut heading = passage.and_then(|passage| door.towards(passage));
            game.stage().move_to(door).turn_and_kills(Turn(0), 0);
            while let Some(direction) = heading {
                game.play(Command::Step(direction));
                heading = game.run_step(direction);
                bends += usize::from(heading.is_some_and(|next| next != direction));
                let should_stop = is_door(&game, game.pos()) || ways(&game, game.pos()) != 2;
                assert_eq!(heading.is_none(), should_stop, "seed {seed}");
            }
        }
    }
    assert!(bends > 50);
}

#[test]
fn a_run_across_a_room_stops_at_loot_creatures_and_walls() {
    let run_east = |mut game: Game| {
        let start = game.pos();
        while game.apply(EAST).is_ok() && game.run_step(Direction::East) == Some(Direction::East) {}
        game.pos().x - start.x
    };
    let mut blocked = warrior(1).finish();
    blocked.dummy(MonsterKind::YellowJelly, 9, 0);
    let games = [
        warrior(1).item(ItemKind::Robe, 4, 0).finish(),
        warrior(1).gold_pile(Gold(5), 6, 0).finish(),
        blocked,
        warrior(1).finish(),
    ];
    assert_eq!(games.map(run_east), [4, 6, 8, 15]);
}

#[test]
fn routes_keep_out_of_a_jellys_reach() {
    let mut game = warrior(1).finish();
    game.stage().monster(MonsterKind::YellowJelly, 3, 0);
    let (mut pos, jelly) = (game.pos(), game.pos().offset(3, 0));
    for step in game.route_to(pos.offset(6, 0)).unwrap().steps {
        pos = pos.step(step);
        assert!(pos.distance(jelly) > 1);
    }
}
