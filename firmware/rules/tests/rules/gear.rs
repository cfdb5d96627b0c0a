//! Names, tiers, picking up, upgrades, junk and full containers.

use ItemKind::*;

use crate::support::*;

fn view(piece: Piece) -> ItemView {
    let mut game = warrior(1).finish();
    let slot = game.give(piece);
    game.carried(slot).unwrap().item
}

fn tabs(game: &Game, kind: ItemKind) -> Vec<Tab> {
    game.pack().filter(|stack| stack.item.kind == Some(kind)).map(|stack| stack.tab).collect()
}

/// Covers the floor in torches until it takes no more.
fn litter(game: &mut Game) {
    for spot in Rect::new(-6, -6, 13, 13).squares() {
        game.stage().item(Torch, spot.x, spot.y);
    }
}

#[test]
fn enchantment_earns_an_epithet() {
    let epithets = [(0, 0), (2, 1), (1, 2), (2, 2), (3, 3), (6, 3), (7, 3), (3, 7)]
        .map(|(hit, damage)| view(Piece::weapon(MittuMace, hit, damage)).epithet());
    let [keen, cruel, dread] = [Epithet::Keen, Epithet::Cruel, Epithet::Dread].map(Some);
    assert_eq!(epithets, [None, keen, cruel, cruel, dread, dread, keen, cruel]);
    assert_eq!(view(Piece::weapon(Dagger, 2, 1)).to_string(), "Keen Patru dagger (+2,+1)");
    assert_eq!(view(Piece::armor(ChainMail, 1)).to_string(), "Warded Chain mail [+1]");
    assert_eq!(view(FrostBolts.into()).to_string(), "Wand of Frost Bolts");
}

#[test]
fn tiers_rise_with_points_and_deeper_kinds_need_more() {
    for kind in [Dagger, MittuMace] {
        let legendary = (tuning::LEGENDARY_POINTS + kind.row().floor.0) as u8;
        let first_of =
            |tier| (0..).find(|&points| view(Piece::weapon(kind, points, 0)).tier == tier).unwrap();
        let firsts: Vec<u8> = Tier::all().map(first_of).collect();
        assert_eq!(firsts, [0, 1, legendary / 2, legendary * 3 / 4, legendary]);
    }
}

#[test]
fn legendary_pieces_take_names_from_myth() {
    let weapons = [
        (Dagger, "Gilgameš's dagger"),
        (PasuAxe, "Gilgameš's axe"),
        (KakkuMace, "Šarur mace"),
        (Spear, "Ninurta's spear"),
        (LongBow, "Marduk's bow"),
        (Sling, "Ninurta's sling"),
        (Crossbow, "Ninurta's crossbow"),
        (SibirruRod, "Šargaz rod"),
        (MittuMace, "Marduk's mace"),
        (HassinnuAxe, "Enkidu's axe"),
    ];
    weapons.into_iter().for_each(|(kind, name)| {
        assert_eq!(view(Piece::weapon(kind, 30, 30)).name().to_string(), name)
    });
    for kind in kinds_of(Category::Armor) {
        let expected = if kind <= SiriamCoat { "Enkidu's " } else { "Melammu " };
        assert!(view(Piece::armor(kind, 30)).name().to_string().starts_with(expected));
    }
}

#[test]
fn walking_takes_gold_scrolls_ammunition_stacks_and_better_gear_only() {
    let is_taken = |kind| {
        let mut game = warrior(1).wear(Sling).item(kind, 1, 0).finish();
        game.play(EAST);
        game.square(game.pos()).item.is_none()
    };
    let supplies = [Blessing, IronShot, Ration, CureLight];
    for kind in supplies.into_iter().chain([LongSword, ChainMail, Lantern, LongBow, MagicMissile]) {
        assert!(is_taken(kind), "{kind:?}");
    }
    for kind in [Arrow, SlimeMold, Speed, Dagger, ShortSword, Robe, Torch, Sling] {
        assert!(!is_taken(kind), "{kind:?}");
    }
}

#[test]
fn an_upgrade_goes_straight_on_and_the_old_piece_is_junk() {
    let mut game = warrior(1).item(Piece::weapon(LongSword, 1, 0), 1, 0).finish();
    assert_eq!(count_events!(game.play(EAST), Event::Upgraded(item) if item.tier == Tier::Fine), 1);
    assert_eq!(game.worn(GearSlot::Weapon).unwrap().kind, Some(LongSword));
    assert_eq!(tabs(&game, ShortSword), vec![Tab::Junk]);
    game.play(Command::Use(game.find(ShortSword).unwrap()));
    let better = game.carried(game.find(LongSword).unwrap()).unwrap();
    assert!(better.is_upgrade && better.tab == Tab::Gear);
}

#[test]
fn the_ranged_slot_keeps_its_kind_of_tool() {
    for (worn, found, ends_with) in [
        (Sling, FrostBolts, Sling),
        (Sling, LongBow, LongBow),
        (MagicMissile, Crossbow, MagicMissile),
        (MagicMissile, FrostBolts, FrostBolts),
    ] {
        let mut game = warrior(1).wear(worn).item(found, 1, 0).finish();
        game.play(EAST);
        assert_eq!(game.worn(GearSlot::Ranged).unwrap().kind, Some(ends_with));
        assert_eq!([game.count_of(worn), game.count_of(found)], [1, 1]);
    }
}

#[test]
fn junk_is_what_is_worse_spent_or_known_bad_but_not_the_best_launcher_of_a_kind() {
    let mut game = warrior(1).wear(Crossbow).learn(Sleep).finish();
    _ = [Sling.into(), Piece::weapon(Sling, 1, 0)].map(|piece| game.give(piece));
    _ = [Crossbow, Sleep, SaltWater, Dagger].map(|kind| game.give(kind));
    assert_eq!(tabs(&game, Sling), [Tab::Junk, Tab::Gear]);
    assert_eq!(tabs(&game, Crossbow), [Tab::Junk]);
    game.play(Command::DropJunk);
    let left: Vec<Option<ItemKind>> = game.pack().map(|carried| carried.item.kind).collect();
    assert_eq!(left, vec![Some(CureLight), None, Some(Ration), Some(Sling)]);
    assert_eq!(game.square(game.pos()).pile, 4);
    game.refuses(Command::DropJunk, Refusal::NoJunk);
}

#[test]
fn what_was_dropped_is_not_taken_again_in_passing() {
    let mut game = warrior(1).finish();
    let slot = game.give(Blessing);
    game.play(Command::Drop(slot));
    game.play(EAST);
    assert_eq!(count_events!(game.play(WEST), Event::Underfoot { .. }), 1);
    assert_eq!(game.explore(), Explore::Done);
    game.play(Command::PickUp);
    assert_eq!(game.pack().count(), 3);
}

#[test]
fn a_full_pack_has_22_slots_and_still_takes_scrolls_and_stacks() {
    let mut game = warrior(1).item(Speed, 1, 0).item(Blessing, 1, 0).item(Ration, 1, 0).finish();
    game.fill_pack();
    game.play(EAST);
    assert_eq!(game.pack_slots(), Meter { now: 22, max: 22 });
    assert_eq!(game.pack().count(), 23);
    assert_eq!(game.count_of(Ration), 3);
    game.refuses(Command::PickUp, Refusal::PackFull);
    assert_eq!(game.square(game.pos()).pile, 1);
}

#[test]
fn with_a_full_pack_an_upgrade_changes_places_with_the_old_piece() {
    let mut game = warrior(1).item(LongSword, 1, 0).finish();
    game.fill_pack();
    game.play(EAST);
    assert_eq!(game.count_of(LongSword), 1);
    assert_eq!(game.square(game.pos()).item.unwrap().kind, Some(ShortSword));
}

#[test]
fn a_full_floor_destroys_nothing() {
    let mut game = warrior(1).empty_pack().god(God::Nidaba).wear(Sling).finish();
    game.stage().shrine(Shrine::Pabilsag).gold(Gold(999));
    litter(&mut game);
    let shots = game.give(Piece::stack(IronShot, 99));
    game.refuses(Command::Drop(shots), Refusal::FloorFull);
    game.fill_pack();
    game.refuses(Command::Pray, Refusal::PackFull);
    game.refuses(Command::Offer, Refusal::PackFull);
    (0..99).for_each(|_| _ = game.play(Command::Fire(game.pos().offset(1, 0))));
    assert_rate(game.ammunition() as usize, 99, tuning::RECOVERABLE_PERCENT);
}

#[test]
fn a_full_pile_spills_onto_the_next_square() {
    let mut game = warrior(1).finish();
    game.fill_pack();
    game.play(Command::DropJunk);
    let piles: Vec<u8> =
        Rect::around(game.pos(), 1).squares().map(|pos| game.square(pos).pile).collect();
    assert_eq!((piles.iter().sum::<u8>(), piles.iter().max()), (20, Some(&8)));
}

#[test]
fn acting_here_goes_pick_up_shrine_fire_eat_wait() {
    let mut game = warrior(1).food(100).wear(MagicMissile).finish();
    game.stage().item(Speed, 0, 0).shrine(Shrine::Girra).gold(Gold(999));
    let foe = game.dummy(MonsterKind::Gallu, 4, 0);
    let mut done = Vec::new();
    for action in 0..5 {
        if action == 3 {
            game.stage().remove(foe);
        }
        done.push(game.context_action().command());
        game.play(done[action]);
    }
    let eat = Command::Use(game.find(Ration).unwrap());
    let fire = Command::Fire(game.pos().offset(4, 0));
    assert_eq!(done, [Command::PickUp, Command::Offer, fire, eat, Command::Wait]);
    game.stage().move_to_stairs_down();
    assert_eq!(game.context_action(), ContextAction::Descend);
}

#[test]
fn fire_uses_the_ready_slot_then_an_incantation_then_the_weakest_wand() {
    let mut game = asipu(1, 1).wear(Sling).finish();
    let [_, _, shots] = [FrostBolts, MagicMissile, IronShot].map(|kind| game.give(kind));
    assert_eq!(game.fire_choice().unwrap().short_name().to_string(), "Sling");
    game.play(Command::Drop(shots));
    assert_eq!(game.fire_choice(), Some(FireChoice::Incantation(Incantation::Fire)));
    game.stage().sp(0);
    assert_eq!(game.fire_choice().unwrap().short_name().to_string(), "Magic Missile");
}

#[test]
fn the_best_healing_is_the_least_that_is_enough_among_known_potions() {
    let mut game = warrior(1).max_hp(200).learn(CureSerious).finish();
    _ = [CureSerious, CureCritical].map(|kind| game.give(kind));
    for (hp, kind) in [(190, CureLight), (170, CureSerious), (1, CureSerious)] {
        game.stage().hp(hp);
        assert_eq!(game.best_healing().unwrap().item.kind, Some(kind));
    }
}
