//! What a descent turns up.

use std::collections::HashSet;

use crate::support::*;

/// Everything lying on a floor, and whether it is behind a secret door.
fn finds(game: &mut Game, depth: Depth) -> Vec<(ItemView, Pos, bool)> {
    game.stage().floor(depth).clear_monsters().reveal();
    let open = game.distances_from(game.pos());
    let items = game.landmarks().filter_map(|Landmark { pos, kind }| match kind {
        LandmarkKind::Item(item) => Some((item, pos, open.steps(pos).is_none())),
        _ => None,
    });
    items.collect()
}

fn is_weapon_or_armor(item: &ItemView) -> bool {
    matches!(item.category, Category::Weapon | Category::Armor)
}

#[test]
fn a_descent_gives_about_an_upgrade_a_floor_and_a_legendary_one_floor_in_three() {
    let runs = count(150, 1000);
    let (mut upgrades, mut floors_with_a_legend) = (0, 0);
    for seed in 0..runs {
        let mut game = Game::new(Start::new(seed, Class::Warrior));
        for depth in (1..=10).map(Depth) {
            let found = finds(&mut game, depth);
            floors_with_a_legend +=
                usize::from(found.iter().any(|(item, ..)| item.tier == Tier::Legendary));
            for (_, pos, _) in found.into_iter().filter(|(item, ..)| is_weapon_or_armor(item)) {
                game.stage().move_to(pos).empty_pack().clear_monsters();
                upgrades += count_events!(game.play(Command::PickUp), Event::Upgraded(_));
            }
        }
    }
    let per_floor = |total: usize| total as f64 / (10 * runs) as f64;
    let (upgrades, legends) = (per_floor(upgrades), per_floor(floors_with_a_legend));
    println!("a floor: {upgrades:.2} upgrades, a legendary on {legends:.2}");
    assert!((0.8..=1.25).contains(&upgrades), "{upgrades}");
    assert!((0.26..=0.41).contains(&legends), "{legends}");
}

#[test]
fn loot_follows_depth_and_is_better_in_secret_rooms() {
    let mut kinds = HashSet::new();
    // For the first three floors, the last three, and the first three's secret rooms.
    let mut gear: [Vec<ItemView>; 3] = Default::default();
    for seed in 0..120 {
        let mut game = Game::new(Start::new(seed, Class::Warrior));
        ItemKind::ALL.iter().for_each(|&kind| _ = game.stage().learn(kind));
        for floor in 1..=10 {
            for (item, _, is_secret) in finds(&mut game, Depth(floor)) {
                let row = item.kind.unwrap().row();
                let deeper = if is_secret { tuning::SECRET_LOOT_DEEPER } else { 0 };
                assert!(row.floor.0 <= floor + deeper);
                if let Power::Wand { charges, .. } = row.power {
                    assert!((charges.0..=charges.1).contains(&item.charges.unwrap().into()));
                }
                kinds.insert(item.kind.unwrap());
                match (floor, is_secret) {
                    _ if !is_weapon_or_armor(&item) => {}
                    (..=3, false) => gear[0].push(item),
                    (8.., false) => gear[1].push(item),
                    (..=3, true) => gear[2].push(item),
                    _ => {}
                }
            }
        }
    }
    let never_found: Vec<_> = ItemKind::all().filter(|kind| !kinds.contains(kind)).collect();
    assert_eq!(never_found, [ItemKind::Torch]);
    let mean = |measure: fn(&ItemView) -> u32| {
        gear.each_ref()
            .map(|items| f64::from(items.iter().map(measure).sum::<u32>()) / items.len() as f64)
    };
    for [shallow, deep, secret] in
        [mean(|item| item.bonus.points()), mean(|item| item.kind.unwrap().row().floor.0)]
    {
        assert!(deep > 1.5 * shallow && secret > shallow, "{shallow} {deep} {secret}");
    }
}
