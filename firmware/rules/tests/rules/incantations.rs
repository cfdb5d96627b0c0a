//! The twelve incantations.

use Incantation::*;

use crate::support::*;

fn speak(incantation: Incantation) -> Command {
    Command::Cast { incantation, target: None }
}

/// The damage to each of the dummies over many castings.
fn damages<const N: usize>(
    game: &mut Game,
    command: Command,
    dummies: [CreatureId; N],
) -> [Vec<u32>; N] {
    let cast = |_| {
        game.refresh();
        game.play(command)
    };
    let casts: Vec<Vec<Event>> = (0..300).map(cast).collect();
    dummies.map(|id| casts.iter().map(|events| damage_to(id, events)).collect())
}

#[test]
fn each_needs_its_level_its_points_and_a_clear_head() {
    for &incantation in Incantation::ALL {
        let IncantationRow { level, cost, .. } = *incantation.row();
        let mut game = asipu(1, level).sp(cost - 1).finish();
        let command = game.aimed(incantation, 5);
        game.refuses(command, Refusal::NeedsSpellPoints(cost));
        game.stage().sp(cost).status(Status::Confused, 3);
        if incantation != BitRimki {
            game.refuses(command, Refusal::Confused);
        }
        game.stage().status(Status::Confused, 0).food(1);
        assert_eq!(count_events!(game.play(command), Event::Cast { .. }), 1);
        assert_eq!(game.hero().sp.now, 0, "a starving hero regains nothing");
        warrior(1).level(30).finish().refuses(command, Refusal::UnknownIncantation);
        if level > 1 {
            asipu(1, level - 1).finish().refuses(command, Refusal::UnknownIncantation);
        }
    }
    asipu(1, 1).finish().refuses(speak(Fire), Refusal::NoTarget);
}

#[test]
fn fire_and_marduk_hit_the_first_in_line() {
    for (incantation, level, (count, sides, bonus)) in
        [(Fire, 1, (3, 4, 0)), (Fire, 15, (3, 4, 7)), (WordOfMarduk, 9, (6, 8, 0))]
    {
        let mut game = asipu(1, level).finish();
        let dummies = [game.dummy(MonsterKind::Gidim, 3, 0), game.dummy(MonsterKind::Gidim, 5, 0)];
        let command = game.aimed(incantation, 5);
        let [first, second] = damages(&mut game, command, dummies);
        assert_dice(&first, count, sides, bonus);
        assert_eq!(extremes(second), (0, 0));
        let (from, to) = (game.pos(), game.pos().offset(3, 0));
        assert_eq!(game.events()[0], Event::Cast { incantation, from, to });
    }
}

#[test]
fn light_shows_the_whole_of_a_dark_room() {
    let mut rooms = (0..).flat_map(|seed| {
        let stage = on_empty_floor(seed, Class::Asipu, 9).level(3).reveal();
        let (rooms, game) = (stage.rooms().to_vec(), stage.finish());
        rooms.into_iter().map(move |room| (game.clone(), room))
    });
    let (mut game, room) = rooms
        .find(|(game, room)| {
            game.terrain(room.centre()) == Some(Terrain::Floor) && !game.square(room.centre()).lit
        })
        .unwrap();
    game.stage().move_to(room.centre());
    game.play(speak(LightOfSamas));
    let mut floor = room.squares().filter(|&pos| game.terrain(pos) == Some(Terrain::Floor));
    assert!(floor.all(|pos| game.square(pos).lit));
}

#[test]
fn the_seal_heals_15_and_2_a_level_and_cures_poison() {
    let mut game = asipu(1, 10).max_hp(200).hp(1).status(Status::Poisoned, 9).finish();
    assert!(game.play(speak(SealOfAsalluhi)).contains(&Event::Healed(35)));
    assert_eq!(game.status_turns(Status::Poisoned), 0);
}

#[test]
fn namburbi_moves_the_caster_a_short_way() {
    let mut game = asipu(1, 7).finish();
    let home = game.pos();
    let jumps = (0..200).map(|_| {
        game.stage().move_to(home).sp(99);
        game.play(speak(Namburbi));
        game.pos().distance(home)
    });
    assert_eq!(span_of(jumps), tuning::BLINK_REACH);
}

/// Checks that a command maps exactly the halls within `reach` of the hero.
#[track_caller]
pub fn assert_maps(mut game: Game, command: Command, reach: u16) {
    let (before, mut whole) = (game.clone(), game.clone());
    whole.stage().reveal();
    game.play(command);
    let is_new = |&pos: &Pos| before.terrain(pos).is_none() && game.sight(pos) != Sight::InView;
    for pos in whole.known_squares().into_iter().filter(is_new) {
        assert_eq!(game.terrain(pos).is_some(), pos.distance(game.pos()) <= reach, "{pos:?}");
    }
    assert!(game.known_squares().len() > before.known_squares().len());
}

#[test]
fn the_gaze_maps_30_squares() {
    assert_maps(on_empty_floor(1, Class::Asipu, 2).level(12).finish(), speak(GazeOfSamas), 30);
}

#[test]
fn banishing_strikes_all_in_view_for_4d8() {
    let mut game = asipu(1, 15).finish();
    let dummies = [game.dummy(MonsterKind::Gallu, 14, 0), game.dummy(MonsterKind::Lahmu, -2, 5)];
    damages(&mut game, speak(Banishing), dummies)
        .iter()
        .for_each(|damages| assert_dice(damages, 4, 8, 0));
}

#[test]
fn area_spells_spare_what_is_out_of_view() {
    for incantation in [Banishing, UdugHul, NetOfNingirsu, WordOfEa] {
        let mut game = begun_on(1, Class::Asipu, Depth::FIRST);
        game.stage().level(25).clear_monsters();
        let east = if game.pos().x < 44 { 45 } else { -45 };
        let id = game.stage().monster(MonsterKind::GiantRat, east, 0).unwrap();
        let before: Vec<_> = game.stage().lull(id).census().collect();
        assert_eq!(count_events!(game.play(speak(incantation)), Event::Held(_)), 0);
        assert_eq!(game.stage().census().collect::<Vec<_>>(), before);
    }
}

#[test]
fn maqlu_bursts_two_squares_around_where_it_stops() {
    let mut game = asipu(1, 17).finish();
    let dummies = [0, 2, 3].map(|south| game.dummy(MonsterKind::Lahmu, 5, south));
    let command = game.aimed(Maqlu, 5);
    let [struck, near, far] = damages(&mut game, command, dummies);
    assert_dice(&struck, 5 + 2, 8, 0);
    assert_dice(&near, 2, 8, 0);
    assert_eq!(extremes(far), (0, 0));
}

#[test]
fn the_bath_heals_fully_and_ends_poison() {
    let mut game = asipu(1, 19).hp(1).status(Status::Poisoned, 9).finish();
    game.play(speak(BitRimki));
    assert!(game.hero().hp.is_full() && game.statuses().count() == 0);
}

#[test]
fn the_bath_is_the_one_rite_that_confusion_cannot_stop() {
    let mut game = asipu(1, 19).status(Status::Confused, 9).finish();
    assert_eq!(game.castable().collect::<Vec<_>>(), [BitRimki]);
    game.play(speak(BitRimki));
    assert_eq!(game.status_turns(Status::Confused), 0);
}

#[test]
fn the_net_holds_for_a_few_turns_and_uniques_for_fewer() {
    let turns_held = |seed, kind| {
        let mut game = asipu(seed, 21).finish();
        let id = game.stage().monster(kind, 10, 0).unwrap();
        game.play(speak(NetOfNingirsu));
        game.wait_while(|game| game.creature(id).unwrap().pos == game.pos().offset(10, 0));
        game.turn().0 as u16 - 1
    };
    let turns = (0..60).map(|seed| turns_held(seed, MonsterKind::Lahmu));
    assert_eq!(span_of(turns), tuning::NET_TURNS);
    assert_eq!(turns_held(1, MonsterKind::Humbaba), tuning::NET_UNIQUE_TURNS);
}

#[test]
fn udug_hul_doubles_against_demons_and_the_dead() {
    let mut game = asipu(1, 23).finish();
    let dummies = [(MonsterKind::Lahmu, 1), (MonsterKind::Asakku, 2), (MonsterKind::Etemmu, 3)]
        .map(|(kind, south)| game.dummy(kind, 4, south));
    let [plain, demon, dead] = damages(&mut game, speak(UdugHul), dummies);
    assert_dice(&plain, 6, 8, 0);
    for doubled in [demon, dead] {
        assert!(doubled.iter().all(|damage| damage % 2 == 0));
        assert_dice(&doubled.iter().map(|damage| damage / 2).collect::<Vec<_>>(), 6, 8, 0);
    }
}

#[test]
fn the_word_of_ea_sends_away_all_but_the_great() {
    let mut game = on_empty_floor(1, Class::Asipu, 2).level(25).finish();
    let [common, great] =
        [MonsterKind::Lahmu, MonsterKind::Pazuzu].map(|kind| game.dummy(kind, 0, 0));
    let (from, stood) = (game.creature(common).unwrap().pos, game.creature(great).unwrap().pos);
    let events = game.play(speak(WordOfEa));
    assert_eq!(count_events!(events, Event::StoodFirm(who) if who.id == great), 1);
    let census: Vec<_> = game.stage().census().collect();
    assert!(census[0].1.distance(from) >= tuning::TELEPORT_LEAST && census[1].1 == stood);
}
