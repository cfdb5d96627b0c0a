//! The eight gifts and prayers.

use crate::incantations::assert_maps;
use crate::support::*;

fn devotee(god: God) -> Game {
    warrior(1).god(god).finish()
}

/// What a prayer takes from monsters of these kinds with 1,000 hit points each.
fn smitten<const N: usize>(god: God, kinds: [MonsterKind; N]) -> [u32; N] {
    let mut game = devotee(god);
    let dummies = kinds.map(|kind| game.dummy(kind, 4, 0));
    dummies.iter().for_each(|&id| _ = game.stage().monster_health(id, 900, 1000));
    let events = game.play(Command::Pray);
    dummies.map(|id| damage_to(id, &events))
}

/// The least and most damage of a dagger +46, which is 47 to 50 unaided.
pub fn dagger_damage(game: &mut Game) -> (u32, u32) {
    game.stage().wear(Piece::weapon(ItemKind::Dagger, 99, 46));
    game.dummy(MonsterKind::GiantRat, 1, 0);
    extremes(game.damages(100, EAST))
}

#[test]
fn a_prayer_needs_a_god_and_comes_back_after_400_turns() {
    warrior(1).finish().refuses(Command::Pray, Refusal::NoGod);
    let mut game = devotee(God::Nabu);
    game.play(Command::Pray);
    game.wait_while(|game| game.turn() < Turn(399));
    game.refuses(Command::Pray, Refusal::PrayedTooSoon(1));
    game.play(Command::Wait);
    game.play(Command::Pray);
}

#[test]
fn samas_lights_maps_and_burns() {
    let mut game = warrior(1).god(God::Samas).wear(ItemKind::Lantern).finish();
    assert_eq!(game.hero().light_radius, 5);
    game.play(Command::Pray);
    game.wait_while(|game| game.hero().light_radius == 12);
    assert_eq!((game.turn(), game.hero().light_radius), (Turn(60), 5));
    assert_eq!(smitten(God::Samas, [MonsterKind::Gallu, MonsterKind::Zombie]), [200, 400]);
    assert_maps(on_empty_floor(1, Class::Warrior, 2).god(God::Samas).finish(), Command::Pray, 20);
}

#[test]
fn nanna_senses_within_three_squares_even_in_the_dark() {
    let mut sensed_unseen = 0;
    for seed in 0..12 {
        let mut game = on_empty_floor(seed, Class::Warrior, 9).god(God::Nanna).reveal().finish();
        let passage = game.first_square(Terrain::Passage);
        game.stage().move_to(passage);
        let spots = Rect::new(-4, -4, 9, 9).squares().step_by(3);
        spots.for_each(|spot| _ = game.dummy(MonsterKind::Gallu, spot.x, spot.y));
        for (_, pos) in game.stage().census().collect::<Vec<_>>() {
            let (is_seen, is_near) = (game.sight(pos) == Sight::InView, pos.distance(passage) <= 3);
            assert_eq!(game.creature_at(pos).is_some(), is_seen || is_near);
            sensed_unseen += usize::from(is_near && !is_seen);
        }
    }
    assert!(sensed_unseen > 0);
}

#[test]
fn nanna_shows_the_halls_and_who_is_in_them() {
    assert_maps(on_empty_floor(1, Class::Warrior, 2).god(God::Nanna).finish(), Command::Pray, 20);
    let mut game = on_empty_floor(1, Class::Warrior, 2).god(God::Nanna).finish();
    (-4..=4).for_each(|step| _ = game.dummy(MonsterKind::Gallu, 8 * step, 9 * (step % 2)));
    game.play(Command::Pray);
    for (_, pos) in game.stage().census().collect::<Vec<_>>() {
        let is_shown = game.creature_at(pos).is_some() || game.square(pos).last_seen.is_some();
        assert_eq!(is_shown, pos.distance(game.pos()) <= 20 || game.sight(pos) == Sight::InView);
    }
    assert!(game.last_seen().count() > 0);
}

#[test]
fn istar_adds_a_fifth_and_her_fury_another() {
    let mut game = warrior(1).god(God::Istar).wear(ItemKind::LamellarCoat).finish();
    assert_eq!(dagger_damage(&mut game.clone()), (57, 60));
    let calm = game.chance_to_hit(middling_target());
    game.play(Command::Pray);
    assert_eq!((game.status_turns(Status::Furious) + 1, game.hero().armor_class), (20, 12));
    assert_eq!(game.chance_to_hit(middling_target()), calm + 20);
    game.stage().status(Status::Furious, 999);
    assert_eq!(dagger_damage(&mut game), (66, 70));
}

#[test]
fn gula_doubles_recovery_and_restores_half() {
    let mut game = warrior(1).god(God::Gula).max_hp(1000).hp(1).finish();
    game.play(Command::Wait);
    assert_eq!(game.hero().hp.now, 1 + 2 * tuning::HP_REGAIN_PER_MILLE);
    game.stage().status(Status::Poisoned, 9);
    assert!(game.play(Command::Pray).contains(&Event::Healed(500)));
    assert_eq!(game.status_turns(Status::Poisoned), 0);
}

#[test]
fn nabu_reads_scrolls_on_pick_up_and_names_the_pack() {
    let mut game = devotee(God::Nabu);
    game.stage().item(ItemKind::Teleportation, 1, 0).item(ItemKind::Speed, 1, 0);
    assert!(!game.knows(ItemKind::Teleportation));
    game.play(EAST);
    game.play(Command::PickUp);
    assert!(game.knows(ItemKind::Teleportation) && !game.knows(ItemKind::Speed));
    game.play(Command::Pray);
    assert!(game.knows(ItemKind::Speed) && !game.knows(ItemKind::Sleep));
}

#[test]
fn nergal_halves_poison_and_plagues_all_but_himself() {
    let mut game = warrior(1).god(God::Nergal).status(Status::Poisoned, 10).finish();
    game.wait_while(|game| game.status_turns(Status::Poisoned) > 0);
    assert_eq!(game.turn(), Turn(5));
    let kinds = [MonsterKind::Gallu, MonsterKind::Zombie, MonsterKind::Nergal];
    assert_eq!(smitten(God::Nergal, kinds), [200, 200, 0]);
}

#[test]
fn nidaba_adds_a_quarter_to_gold_and_packs_two_rations() {
    let mut game = warrior(1).god(God::Nidaba).gold(Gold(0)).gold_pile(Gold(200), 1, 0).finish();
    game.play(EAST);
    game.play(Command::Pray);
    assert_eq!((game.hero().gold, game.count_of(ItemKind::Ration)), (Gold(250), 2 + 2));
}

#[test]
fn ninurta_aims_truer_and_doubles_three_hits() {
    let mut game = devotee(God::Ninurta);
    let plain = warrior(1).finish().chance_to_hit(middling_target());
    assert_eq!(game.chance_to_hit(middling_target()), plain + 10);
    game.stage().wear(Piece::weapon(ItemKind::Dagger, 0, 46));
    game.dummy(MonsterKind::GiantRat, 1, 0);
    game.play(Command::Pray);
    let doubled: Vec<bool> =
        game.damages(40, EAST).into_iter().map(|damage| damage >= 2 * 47).collect();
    assert_eq!(doubled[..5], [true, true, true, false, false]);
}
