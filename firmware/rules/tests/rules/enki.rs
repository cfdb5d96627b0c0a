//! The last foe and his images.

use crate::support::*;

/// Enki beside a mighty warrior, before he has raised his images.
fn facing_enki(seed: u64) -> (Game, CreatureId) {
    let stage = Stage::arena(seed, Class::Warrior, Depth::BOTTOM).level(25).max_hp(60_000);
    let mut game = stage.wear(Piece::weapon(ItemKind::Dagger, 99, 0)).finish();
    let id = game.stage().monster(MonsterKind::Enki, 1, 0).unwrap();
    (game, id)
}

fn figure(game: &Game, is_image: bool) -> Creature {
    game.creatures().into_iter().find(|creature| creature.is_image == is_image).unwrap()
}

fn strike(game: &mut Game, target: Creature) -> Vec<Event> {
    let side = target.pos.neighbours().find(|&pos| game.creature_at(pos).is_none()).unwrap();
    game.stage().move_to(side).status(Status::Confused, 0).status(Status::Hasted, 99);
    game.play(Command::Step(side.towards(target.pos).unwrap()))
}

#[test]
fn he_has_300_hit_points_and_opens_with_two_images_that_pass_for_him() {
    let (mut game, _) = facing_enki(1);
    let events = game.play(Command::Wait);
    assert_eq!(count_events!(events, Event::ImageRose(who) if who.kind == MonsterKind::Enki), 2);
    let figures = game.creatures();
    assert_eq!((figures.len(), figures.iter().filter(|figure| figure.is_image).count()), (3, 2));
    let full = Meter { now: 300, max: 300 };
    assert!(figures.iter().all(|figure| figure.kind == MonsterKind::Enki && figure.health == full));
}

#[test]
fn neither_ids_nor_order_tell_which_is_the_god() {
    let (mut kept_his_id, mut is_listed_first) = (0, 0);
    for seed in 0..300 {
        let (mut game, id) = facing_enki(seed);
        game.play(Command::Wait);
        kept_his_id += usize::from(figure(&game, false).id == id);
        is_listed_first += usize::from(!game.creatures()[0].is_image);
    }
    assert_rate(kept_his_id, 300, 100.0 / 3.0);
    assert_rate(is_listed_first, 300, 100.0 / 3.0);
}

#[test]
fn an_image_cannot_hurt_splashes_at_a_blow_and_counts_for_nothing() {
    let (mut game, id) = facing_enki(1);
    game.stage().remove(id).monster(MonsterKind::ImageOfEnki, 1, 0);
    let events = game.repeat(100, Command::Wait);
    let misses = count_events!(events, Event::Dodged { by, .. } if by.kind == MonsterKind::Enki);
    assert_eq!(misses, events.len());
    let experience = game.stage().experience();
    assert_eq!(count_events!(game.play(EAST), Event::ImageSplashed(_)), 1);
    assert_eq!(game.creatures().len(), 0);
    assert_eq!(game.score().kills, 0);
    assert_eq!(game.stage().experience(), experience);
}

#[test]
fn a_blow_makes_him_slip_into_an_image_and_ends_the_flurry() {
    let (mut hits_taken, mut slips) = (0, 0);
    for seed in 0..100 {
        let (mut game, _) = facing_enki(seed);
        game.stage().status(Status::Hasted, 99);
        game.play(Command::Wait);
        let god = figure(&game, false);
        let events = strike(&mut game, god);
        hits_taken += count_events!(events, Event::Hit { .. });
        if let Some(slip) = events.iter().position(|event| matches!(event, Event::SlippedAway(_))) {
            slips += 1;
            let rest = &events[slip..];
            assert_eq!(count_events!(rest, Event::Hit { .. } | Event::Missed { .. }), 0);
            assert_eq!(count_events!(rest, Event::ImageSplashed(_)), 0);
            assert!(game.creature(god.id).unwrap().is_image);
            assert!(game.creature(god.id).unwrap().health.now < 300);
        }
    }
    assert_rate(slips, hits_taken, tuning::ENKI_SLIP_PERCENT);
}

#[test]
fn he_trades_places_with_the_hero() {
    let (mut game, id) = facing_enki(1);
    let (mine, his) = (game.pos(), game.pos().offset(1, 0));
    game.stage().force_spell(id, Spell::TradePlaces);
    assert_eq!((game.pos(), game.creature(id).unwrap().pos), (his, mine));
    assert!(game.events().iter().any(|event| event.disturbance() == Some(Disturbance::Teleport)));
}

#[test]
fn he_uses_both_blows_and_all_four_spells_one_turn_in_four() {
    let (mut game, _) = facing_enki(1);
    game.play(Command::Wait);
    let mut events = Vec::new();
    for _ in 0..800 {
        for image in game.creatures().into_iter().filter(|figure| figure.is_image) {
            game.stage().remove(image.id);
        }
        game.refresh();
        events.extend(game.play(Command::Wait));
    }
    assert_rate(count_events!(events, Event::CreatureCast { .. }), 800, 25);
    for &listed in MonsterKind::Enki.row().spells {
        let casts = count_events!(events, Event::CreatureCast { spell, .. } if spell == listed);
        assert!(casts > 0, "{listed:?}");
    }
    const COLD: Option<Element> = Some(Element::Cold);
    let cold_hits = count_events!(
        events,
        Event::Struck { verb: Verb::Hits, element: COLD, damage: 2..=16, .. }
    );
    assert!(cold_hits > 0);
    assert!(count_events!(events, Event::Struck { verb: Verb::Lashes, damage: 2..=20, .. }) > 0);
}

#[test]
fn the_net_and_the_word_treat_images_as_they_do_him() {
    for incantation in [Incantation::NetOfNingirsu, Incantation::WordOfEa] {
        let mut game =
            Stage::arena(1, Class::Asipu, Depth::BOTTOM).level(25).max_hp(60_000).finish();
        game.stage().monster(MonsterKind::Enki, 12, 0);
        game.play(Command::Wait);
        let events = game.play(Command::Cast { incantation, target: None });
        assert_eq!(count_events!(events, Event::Held(_) | Event::StoodFirm(_)), 3);
    }
}

#[test]
fn killing_him_wins_and_his_images_fall() {
    let (mut game, _) = facing_enki(1);
    game.play(Command::Wait);
    let god = figure(&game, false);
    game.stage().monster_health(god.id, 1, 300);
    assert_eq!(strike(&mut game, god).last(), Some(&Event::Won));
    assert!(game.fate() == Fate::Won && game.score().won && game.creatures().is_empty());
    game.refuses(Command::Wait, Refusal::RunOver);
}

#[test]
fn wounds_do_not_weaken_his_breath() {
    let (mut game, id) = facing_enki(1);
    let breathe = |_| {
        game.stage().hp(u32::MAX).monster_health(id, 1, 300).force_spell(id, Spell::BreatheFrost);
        game.hero().hp.max - game.hero().hp.now
    };
    let Dice { count, sides } = tuning::ENKI_BREATH_DAMAGE;
    assert_dice(&(0..200).map(breathe).collect::<Vec<_>>(), count.into(), sides.into(), 0);
}

#[test]
fn he_strikes_through_an_image_that_is_in_his_way() {
    let (mut game, id) = facing_enki(1);
    game.stage().remove(id).monster(MonsterKind::Enki, 15, 0);
    game.play(Command::Wait);
    let image = figure(&game, true);
    game.stage().remove(image.id);
    game.dummy(MonsterKind::ImageOfEnki, 1, 0);
    game.play(Command::Wait);
    assert_eq!(figure(&game, false).pos, game.pos().offset(1, 0));
}

#[test]
fn he_mends_out_of_view_and_wholly_when_the_hero_leaves() {
    let mut game = on_empty_floor(1, Class::Warrior, 2).finish();
    let (hall, id) = (game.pos(), game.stage().monster(MonsterKind::Enki, 0, 0).unwrap());
    game.stage().monster_health(id, 1, 300).move_to_stairs_down();
    game.play(Command::Wait);
    game.stage().move_to(hall);
    assert_eq!(figure(&game, false).health.now, 1 + tuning::ENKI_MENDS);
    game.stage().floor(Depth::FIRST).floor(Depth(2));
    assert!(figure(&game, false).health.is_full());
}
