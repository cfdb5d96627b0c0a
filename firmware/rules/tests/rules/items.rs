//! Potions, scrolls, food, wands and launchers.

use std::collections::HashSet;

use ItemKind::*;

use crate::incantations::assert_maps;
use crate::support::*;

/// The turns that an item's effect is given, over many uses.
fn durations(kind: ItemKind, status: Status) -> (u16, u16) {
    let mut game = warrior(1).finish();
    extremes((0..400).map(|_| {
        game.stage().status(status, 0).food(2000);
        let before = game.turn();
        game.consume(kind);
        game.status_turns(status) + (game.turn().0 - before.0) as u16
    }))
}

#[test]
fn healing_potions_heal_and_cure() {
    for (kind, amount, poison, confusion) in
        [(CureLight, 15, 5, 10), (CureSerious, 40, 0, 0), (CureCritical, 100, 0, 0)]
    {
        let mut game = warrior(1).max_hp(500).hp(5).finish();
        game.stage().status(Status::Poisoned, 10).status(Status::Confused, 10);
        assert!(game.consume(kind).contains(&Event::Healed(amount)));
        let left = [Status::Poisoned, Status::Confused].map(|status| game.status_turns(status));
        assert_eq!(left, [poison, confusion].map(|turns: u16| turns.saturating_sub(1)));
    }
}

#[test]
fn heroism_and_blessing_last_and_help_by_their_figures() {
    assert_eq!(durations(Heroism, Status::Heroic), (25, 40));
    assert_eq!(durations(Blessing, Status::Blessed), (12, 24));
    let figures = |game: &Game| {
        (game.chance_to_hit(middling_target()), game.hero().melee.bonus, game.hero().armor_class)
    };
    let mut game = warrior(1).hp(1).finish();
    let (aim, damage, armor) = figures(&game);
    let mut blessed = game.clone();
    blessed.consume(Blessing);
    assert!(game.consume(Heroism).contains(&Event::Healed(10)));
    assert_eq!(figures(&game), (aim + 12, damage + 3, armor));
    assert_eq!(figures(&blessed), (aim + 8, damage, armor + 5));
}

#[test]
fn speed_gives_two_actions_to_a_monsters_one() {
    assert_eq!(durations(Speed, Status::Hasted), (20, 30));
    let mut game = warrior(1).finish();
    game.consume(Speed);
    let id = game.stage().monster(MonsterKind::Gallu, 12, 0).unwrap();
    game.repeat(8, Command::Wait);
    assert_eq!(game.creature(id).unwrap().pos, game.pos().offset(8, 0));
}

#[test]
fn mapping_and_enlightenment_map() {
    for (kind, reach) in [(MagicMapping, 30), (Enlightenment, u16::MAX)] {
        let mut game = on_empty_floor(2, Class::Warrior, 2).finish();
        let slot = game.give(kind);
        assert_maps(game, Command::Use(slot), reach);
    }
}

#[test]
fn bad_potions_poison_stun_and_empty_the_stomach() {
    let mut game = warrior(1).finish();
    game.consume(SaltWater);
    assert_eq!(game.hero().hunger, Hunger::Hungry);
    game.consume(Sleep);
    assert_within(game.turn().0 as u16 - 1, tuning::PARALYSIS_TURNS);
    game.consume(SpoiledPotion);
    assert_eq!(game.status_turns(Status::Poisoned), tuning::SPOILED_POISON_TURNS - 1);
}

#[test]
fn phase_door_jumps_4_to_10_and_teleportation_far_but_never_into_a_secret_room() {
    let mut floors = (0..).map(|seed| on_empty_floor(seed, Class::Warrior, 2));
    let mut game = floors.find(|stage| stage.secret_door().is_some()).unwrap().reveal().finish();
    let (home, open) = (game.pos(), game.distances_from(game.pos()));
    let mut jumps = |kind| {
        extremes((0..300).map(|_| {
            game.stage().clear_monsters().move_to(home).empty_pack();
            game.consume(kind);
            assert!(open.steps(game.pos()).is_some());
            game.pos().distance(home)
        }))
    };
    assert_eq!(jumps(PhaseDoor), (4, 10));
    assert!(jumps(Teleportation).0 >= tuning::TELEPORT_LEAST);
}

#[test]
fn light_makes_a_corridor_bright() {
    let mut game = on_empty_floor(1, Class::Warrior, 2).reveal().finish();
    let passage = game.first_square(Terrain::Passage);
    game.stage().move_to(passage);
    assert!(!game.square(passage).lit);
    game.consume(Light);
    assert!(game.square(passage).lit && passage.neighbours().all(|pos| game.square(pos).lit));
}

#[test]
fn recall_takes_15_to_30_turns_to_town_and_back_to_the_deepest_floor() {
    let waits = (0..200).map(|seed| {
        let mut game = warrior(seed).finish();
        game.consume(WordOfRecall);
        while game.hero().recall_turns.is_some() {
            assert_eq!(game.depth(), Depth(5));
            game.play(Command::Wait);
        }
        let home = Event::Arrived { depth: Depth::TOWN, how: Arrival::Recall, first_visit: false };
        assert!(game.events().contains(&home));
        game.turn().0
    });
    assert_eq!(extremes(waits), (15, 30));

    let mut game = warrior(1).max_hp(999).floor(Depth(2)).floor(Depth::TOWN).finish();
    game.consume(WordOfRecall);
    let second = game.give(WordOfRecall);
    game.refuses(Command::Use(second), Refusal::AlreadyRecalling);
    game.repeat(30, Command::Wait);
    assert_eq!(game.depth(), Depth(5));
}

#[test]
fn enchant_scrolls_add_one_point() {
    let mut game = warrior(1).finish();
    (0..30).for_each(|_| _ = game.consume(EnchantWeapon));
    let Bonus { hit, damage, .. } = game.worn(GearSlot::Weapon).unwrap().bonus;
    assert!(hit + damage == 30 && hit > 0 && damage > 0);
    game.consume(EnchantArmor);
    assert_eq!(game.hero().armor_class, 3 + 1);
}

#[test]
fn aggravation_wakes_everything() {
    let mut game = warrior(1).finish();
    let id = game.stage().monster(MonsterKind::YellowJelly, 15, 0).unwrap();
    game.stage().lull(id);
    game.consume(AggravateMonster);
    assert!(!game.creature(id).unwrap().asleep);
}

#[test]
fn food_feeds_up_to_a_full_stomach() {
    for (kind, before, after) in [
        (Ration, 100, 2600),
        (SlimeMold, 100, 1600),
        (Ration, tuning::FOOD_MOST - 9, tuning::FOOD_MOST),
    ] {
        let mut game = warrior(1).food(before).finish();
        game.consume(kind);
        assert_eq!(game.hero().food.now, after - 1);
    }
}

#[test]
fn wands_do_their_dice_a_tenth_less_for_warriors_and_a_fifth_more_for_the_asipu() {
    for (kind, count, sides) in
        [(MagicMissile, 3, 4), (StinkingCloud, 12, 1), (LightningBolts, 4, 8), (FrostBolts, 6, 8)]
    {
        let [weak, strong] = [Class::Warrior, Class::Asipu].map(|class| {
            let mut game = Stage::arena(1, class, Depth(5)).wear(Piece::wand(kind, 250)).finish();
            game.dummy(MonsterKind::Gidim, 6, 2);
            game.damages(250, Command::Fire(game.pos().offset(6, 2)))
        });
        // Both heroes throw the same dice, and a fifth more, rounded up, can be undone exactly.
        let throws: Vec<u32> = strong.iter().map(|damage| damage * 5 / 6).collect();
        assert_dice(&throws, count, sides, 0);
        assert_eq!(strong, throws.iter().map(|throw| (throw * 6).div_ceil(5)).collect::<Vec<_>>());
        assert_eq!(weak, throws.iter().map(|throw| (throw * 9).div_ceil(10)).collect::<Vec<_>>());
    }
}

#[test]
fn a_wand_spends_its_charges() {
    let mut game = warrior(1).finish();
    let (slot, target) = (game.give(Piece::wand(MagicMissile, 1)), game.pos().offset(2, 2));
    game.refuses(Command::Fire(target), Refusal::NothingReady);
    game.refuses(Command::Zap { slot, target: game.pos() }, Refusal::NoTarget);
    game.refuses(Command::Zap { slot: Slot(0), target }, Refusal::NotAWand);
    game.play(Command::Zap { slot, target });
    game.refuses(Command::Zap { slot, target }, Refusal::NoCharges);
    assert_eq!(game.carried(slot).unwrap().tab, Tab::Junk);
}

#[test]
fn launchers_multiply_their_own_ammunition() {
    for (launcher, ammunition, multiplier, sides) in [
        (Sling, IronShot, 2, 4),
        (QastuBow, Arrow, 2, 4),
        (LongBow, Arrow, 3, 4),
        (Crossbow, Bolt, 3, 5),
    ] {
        for (class, percent) in [(Class::Asipu, 100), (Class::Warrior, 110)] {
            let mut game =
                Stage::arena(1, class, Depth(5)).wear(Piece::weapon(launcher, 0, 1)).finish();
            let fire = Command::Fire(game.pos().offset(4, 0));
            game.dummy(MonsterKind::GiantRat, 4, 0);
            game.give(if ammunition == Arrow { Bolt } else { Arrow });
            game.refuses(fire, Refusal::NoAmmunition);
            game.give(Piece::stack(ammunition, 99));
            let expected: HashSet<u32> = (1..=sides)
                .map(|throw: u32| ((throw * multiplier + 1) * percent).div_ceil(100))
                .collect();
            assert_eq!(game.damages(99, fire).into_iter().collect::<HashSet<_>>(), expected);
            assert_eq!(game.ammunition(), 0);
            let lying = game.square(game.pos().offset(4, 0)).item.unwrap().count;
            assert_rate(lying.into(), 99, tuning::RECOVERABLE_PERCENT);
        }
    }
}

#[test]
fn a_shot_flies_through_its_target_to_a_creature_a_wall_or_its_range() {
    let mut game = warrior(1).finish();
    let here = game.pos();
    let end = |game: &Game, east, south| *game.shot_path(here.offset(east, south)).last().unwrap();
    assert_eq!(end(&game, 2, 0), here.offset(tuning::SHOT_RANGE as i16, 0));
    assert_eq!(end(&game, 0, 2), here.offset(0, 7));
    game.dummy(MonsterKind::Gallu, 3, 0);
    assert_eq!(end(&game, 6, 0), here.offset(3, 0));
    assert!(game.has_clear_shot(here.offset(3, 0)) && !game.has_clear_shot(here.offset(6, 0)));
}

#[test]
fn a_clear_shot_at_a_foe_in_view_always_lands() {
    for seed in 0..count(40, 1000) {
        let stage =
            on_empty_floor(seed, Class::Warrior, 3).move_to(Pos::new(seed as i16 * 7 % 88, 11));
        let mut game = stage.wear(Piece::wand(MagicMissile, 250)).finish();
        let mut in_view: Vec<Pos> = Rect::around(game.pos(), 12).squares().collect();
        in_view.retain(|&pos| game.sight(pos) == Sight::InView);
        for pos in in_view {
            let id = game.dummy(MonsterKind::Gallu, pos.x - game.pos().x, pos.y - game.pos().y);
            if let Some(target) = game.nearest_target() {
                let events = game.play(Command::Fire(target.pos));
                assert_eq!(hits(&events).len(), 1, "seed {seed} {pos:?}");
            }
            game.stage().remove(id).clear_monsters().wear(Piece::wand(MagicMissile, 9));
        }
    }
}

#[test]
fn appearances_are_shuffled_distinct_and_learned_by_use() {
    let disguised = || kinds_of(Category::Potion).chain(kinds_of(Category::Scroll));
    let looks = |seed| {
        let mut game = warrior(seed).empty_pack().finish();
        disguised().for_each(|kind| _ = game.give(kind));
        let named: Vec<_> = game.pack().filter_map(|carried| carried.item.kind).collect();
        assert_eq!(named, [CureLight]);
        game.pack().map(|carried| carried.item.appearance.unwrap().name()).collect::<Vec<_>>()
    };
    assert_eq!(looks(1).into_iter().collect::<HashSet<_>>().len(), 18);
    assert!(looks(1) == looks(1) && looks(1) != looks(2));
    for kind in disguised().filter(|&kind| kind != CureLight) {
        let mut game = warrior(1).finish();
        let events = game.consume(kind);
        assert_eq!(count_events!(events, Event::Identified(item) if item.kind == Some(kind)), 1);
        assert!(game.knows(kind));
    }
}
