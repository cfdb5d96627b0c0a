//! The shape of floors and of the town, and secret doors.

use crate::support::*;

/// The squares reached from the hero by straight steps, secret doors counting as open.
fn reached_without_diagonals(
    game: &Game,
    secret_door: Option<Pos>,
) -> impl Fn(Pos) -> bool + use<> {
    let index = |pos: Pos| (pos.y * MAP_WIDTH + pos.x) as usize;
    let mut reached = vec![false; (MAP_WIDTH * MAP_HEIGHT) as usize];
    let mut edge = vec![game.pos()];
    while let Some(pos) = edge.pop() {
        let is_open = is_walkable(game, pos) || Some(pos) == secret_door;
        if is_open && !std::mem::replace(&mut reached[index(pos)], true) {
            edge.extend(pos.neighbours().take(4));
        }
    }
    move |pos| reached[index(pos)]
}

fn walkable(game: &Game) -> impl Iterator<Item = Pos> {
    Rect::MAP.squares().filter(|&pos| is_walkable(game, pos))
}

#[test]
fn every_square_stair_and_room_is_reachable_without_diagonal_steps() {
    for seed in 0..count(150, 10_000) {
        let mut game =
            Game::new(Start { god: Some(God::Gula), ..Start::new(seed, Class::Warrior) });
        for depth in (1..=10).map(Depth) {
            let stage = game.stage().floor(depth).reveal();
            let (rooms, secret_door) = (stage.rooms().to_vec(), stage.secret_door());
            let is_reached = reached_without_diagonals(&game, secret_door);
            let at = format!("seed {seed}, {depth}");
            assert!((11..=15).contains(&rooms.len()), "{at}");
            let inside = Rect::MAP.grown(-1);
            assert!(walkable(&game).all(|pos| is_reached(pos) && inside.contains(pos)), "{at}");
            assert!(rooms.iter().all(|room| room.squares().any(&is_reached)), "{at}");

            let is_in_the_open = reached_without_diagonals(&game, None);
            assert_eq!(game.stairs_up(), Some(game.pos()), "{at}");
            assert!(game.square(game.pos()).lit, "{at}");
            let leads_on = game.stairs_down().is_some_and(&is_in_the_open);
            assert_eq!(leads_on, depth < Depth::BOTTOM, "{at}");
            let shut_away = rooms.iter().filter(|room| !room.squares().any(&is_in_the_open));
            assert_eq!(shut_away.count(), usize::from(secret_door.is_some()), "{at}");
        }
    }
}

#[test]
fn every_town_fits_the_screen_and_its_doors_are_reachable() {
    let towns = count(600, 10_000);
    let mut ninth_doors = Vec::new();
    for seed in 0..towns {
        let game = Game::new(Start::new(seed, Class::Warrior));
        let is_reached = reached_without_diagonals(&game, None);
        assert!(walkable(&game).all(is_reached) && game.stairs_down().is_some(), "seed {seed}");
        assert!(game.known_squares().into_iter().eq(game.bounds().squares()));
        assert_eq!((game.bounds().width(), game.bounds().height()), (56, 24));
        let buildings: Vec<Building> = game.lots().iter().map(|lot| lot.building).collect();
        assert!(Building::ALL[..8].iter().all(|building| buildings.contains(building)));
        for &Lot { building, door, sign, .. } in game.lots() {
            assert_eq!(game.terrain(door), Some(Terrain::Entrance(building)), "seed {seed}");
            for east in 0..building.row().sign.len() as i16 {
                let under = game.terrain(sign.offset(east, 0));
                assert_eq!(under, Some(Terrain::Building(building)), "seed {seed}");
            }
        }
        ninth_doors.extend(buildings.into_iter().filter(|building| building.row().door == '9'));
    }
    assert_rate(ninth_doors.len(), towns as usize, tuning::NINTH_DOOR_PERCENT);
    assert!(Building::NINTH.iter().all(|building| ninth_doors.contains(building)));
}

#[test]
fn uniques_are_at_home_and_the_rest_near_their_depth() {
    for seed in 0..count(30, 1000) {
        let mut game = Game::new(Start::new(seed, Class::Warrior));
        let people = game.creatures();
        assert!(people.iter().all(|one| one.kind.row().floor.is_town() && !one.friendly));
        for depth in (1..=10).map(Depth) {
            let kinds: Vec<MonsterKind> =
                game.stage().floor(depth).census().map(|(kind, _)| kind).collect();
            for &kind in MonsterKind::ALL {
                let (row, present) =
                    (kind.row(), kinds.iter().filter(|&&other| other == kind).count());
                if row.has(Trait::Unique) {
                    assert_eq!(present, usize::from(row.floor == depth), "seed {seed}, {kind:?}");
                } else if present > 0 {
                    let near = depth.0.saturating_sub(4).max(1)..=(depth.0 + 1).min(9);
                    assert!(near.contains(&row.floor.0), "seed {seed}, {kind:?}");
                }
            }
        }
    }
}

#[test]
fn a_floor_depends_on_the_seed_alone_and_stays_as_it_was_left() {
    let mut game = on_empty_floor(5, Class::Warrior, 3).finish();
    let other = on_empty_floor(5, Class::Asipu, 7).level(9).floor(Depth(3)).reveal().finish();
    game.stage().reveal().move_to_largest_room();
    assert!(Rect::MAP.squares().all(|pos| game.terrain(pos) == other.terrain(pos)));

    game.play(Command::Drop(Slot(0)));
    let landmarks: Vec<Landmark> = game.landmarks().collect();
    game.stage().move_to_stairs_down().max_hp(999);
    let stairs = game.pos();
    game.play(Command::Descend);
    let arrival = Event::Arrived { depth: Depth(3), how: Arrival::Up, first_visit: false };
    assert_eq!(game.play(Command::Ascend)[0], arrival);
    assert_eq!((game.pos(), game.stage().census().count()), (stairs, 0));
    assert_eq!(game.landmarks().collect::<Vec<_>>(), landmarks);
}

/// A hero in plain sight of a secret door, so many squares from it.
fn facing_a_secret(seed: u64, distance: i16) -> Option<(Game, Pos)> {
    let stage = on_empty_floor(seed, Class::Warrior, 1).wear(ItemKind::NuruStone).reveal();
    let (door, mut game) = (stage.secret_door()?, stage.finish());
    let open = game.distances_from(game.pos());
    let sides = [-distance, distance].map(|east| door.offset(east, 0));
    let spot = sides.into_iter().find(|&pos| open.steps(pos).is_some())?;
    game.stage().move_to(spot);
    (game.sight(door) == Sight::InView).then_some((game, door))
}

#[test]
fn some_floors_have_a_secret_door_that_passes_for_wall_until_walked_into() {
    let secrets =
        (0..400).filter(|&seed| on_empty_floor(seed, Class::Warrior, 1).secret_door().is_some());
    assert_rate(secrets.count(), 400, tuning::SECRET_ROOM_PERCENT);
    let (mut game, door) = (0..).find_map(|seed| facing_a_secret(seed, 1)).unwrap();
    assert_eq!(game.terrain(door), Some(Terrain::Wall));
    let step = Command::Step(game.pos().towards(door).unwrap());
    assert_eq!(game.play(step), [Event::SecretFound(door)]);
    assert_eq!((game.terrain(door), game.turn()), (Some(Terrain::ClosedDoor), Turn(0)));
}

#[test]
fn each_square_quarters_the_chance_to_notice_and_waiting_and_samas_double_it() {
    let cases = [
        (1, Command::Rest, None, 1.0),
        (2, Command::Rest, None, 0.25),
        (2, Command::Wait, None, 0.5),
        (3, Command::Wait, Some(God::Samas), 0.25),
        (5, Command::Wait, Some(God::Samas), 0.0),
    ];
    for (distance, command, god, share) in cases {
        let games = (0..).filter_map(|seed| facing_a_secret(seed, distance)).take(300);
        let found = games.filter_map(|(mut game, _)| {
            god.into_iter().for_each(|god| _ = game.stage().god(god));
            game.play(command).into_iter().find(|event| matches!(event, Event::SecretFound(_)))
        });
        assert_rate(found.count(), 300, share * f64::from(tuning::NOTICE_PERCENT));
    }
}

#[test]
fn the_hero_moves_first_on_arriving() {
    let mut game = on_empty_floor(1, Class::Warrior, 1).move_to_stairs_down().finish();
    game.stage().monster(MonsterKind::Gallu, 0, 0);
    game.stage().floor(Depth(2)).clear_monsters();
    for (command, blows) in [(Command::Ascend, 0), (Command::Wait, 1)] {
        let events = game.play(command);
        assert_eq!(count_events!(events, Event::Struck { .. } | Event::Dodged { .. }), blows);
    }
}
