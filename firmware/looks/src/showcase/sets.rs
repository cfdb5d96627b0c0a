//! The games that the named scenes are played in.

use naqbu_rules::stage::{Piece, Stage, find_wonder};
use naqbu_rules::{
    Class, Command, Depth, Game, Gold, ItemKind, MonsterKind, Place, Pos, Power, Rect, Spell,
    Start, Terrain, TownStage, Trait, Wonder,
};

/// Seeds whose largest lit room is roomy and near the middle of the floor, from 50 ft down.
const FLOOR_SEEDS: [u64; 10] = [366, 759, 65, 462, 566, 1023, 164, 263, 95, 1242];
/// How far around its room the hero has explored, in how many short walks, and how well fed.
const EXPLORED_REACH: u16 = 27;
const FORAYS: u32 = 170;
const FED: u32 = 2400;
const TOWN_SEED: u64 = 1;
/// Where creatures stand, east and south of the hero.
const PLACES: [(i16, i16); 6] = [(6, -1), (-6, 2), (5, 2), (-5, -2), (2, -3), (-1, 3)];
/// Enough that nobody dies in a scene that is not about dying.
const STURDY: u32 = 400;

pub(super) fn town(stage: TownStage) -> Game {
    let level = (1..).find(|&level| TownStage::at_level(level) == stage).unwrap_or(1);
    let mut game = Game::new(Start::new(TOWN_SEED, Class::Warrior));
    game.stage().level(level);
    game
}

fn natives(depth: Depth) -> impl Iterator<Item = MonsterKind> + Clone {
    let depth = if depth.is_deep() { Place::of(depth).depth().min(Depth(9)) } else { depth };
    MonsterKind::all()
        .filter(move |kind| kind.row().floor == depth && !kind.row().has(Trait::Image))
}

/// The hero alone in the largest lit room, with the halls around it remembered.
fn empty_room(depth: Depth, class: Class) -> Game {
    let seed = FLOOR_SEEDS[(depth.0 as usize - 1) % FLOOR_SEEDS.len()];
    let start = |seed| Start { floor: Some(depth), ..Start::new(seed, class) };
    let found = (seed..).find_map(|seed| if_suitable(Game::new(start(seed)), None));
    let mut game = found.unwrap_or_else(|| town(TownStage::ReedHuts));
    game.stage().clear_monsters().move_to_largest_room();
    explore_around(&mut game);
    game
}

/// The game, if its floor is of this kind and, in the Deep, has a large room near the middle.
fn if_suitable(game: Game, wonder: Option<Wonder>) -> Option<Game> {
    const LARGE: i16 = 15;
    if !game.depth().is_deep() {
        return Some(game);
    }
    let mut scout = game.clone();
    let is_central = |pos: Pos| pos.distance(Rect::MAP.centre()) <= 9;
    let middle = scout.stage().clear_monsters().move_to_largest_room().rooms().iter().any(|room| {
        room.width() >= LARGE && is_central(room.centre()) && room.top > 11 && room.bottom < 22
    });
    (middle && game.site().wonder == wonder && is_central(scout.pos())).then_some(game)
}

fn explore_around(game: &mut Game) {
    let (room, shown) = (game.pos(), Rect::around(game.pos(), EXPLORED_REACH));
    for _ in 0..FORAYS {
        let is_unexplored = |square| shown.contains(square) && game.is_frontier(square);
        let Some(route) = game.route_to_nearest(is_unexplored) else { break };
        for &step in &route.steps {
            game.stage().clear_monsters();
            game.apply(Command::Step(step)).ok();
        }
    }
    game.stage().clear_monsters().move_to(room).food(FED);
}

/// A rare floor as it was made, from its largest room. The vault's double has come to meet the hero.
pub(super) fn wonder(wonder: Wonder) -> Game {
    let start = |seed| Start {
        floor: Some(find_wonder(seed, wonder, Depth(20))),
        ..Start::new(seed, Class::Warrior)
    };
    let found = (0..).find_map(|seed| if_suitable(Game::new(start(seed)), Some(wonder)));
    let mut game = found.unwrap_or_else(|| town(TownStage::ReedHuts));
    game.stage().move_to_largest_room().remember_within(EXPLORED_REACH);
    if wonder == Wonder::Vault {
        game.stage().clear_monsters();
        place(&mut game, [MonsterKind::ClayWarrior], &PLACES);
    }
    game
}

pub(super) fn borer() -> Game {
    let mut game = empty_room(Depth(16), Class::Warrior);
    game.stage().monster(MonsterKind::Borer, 1, 0);
    game
}

/// Those who cast are held for the scene's one turn, so that it shows only its own spell.
fn place(game: &mut Game, kinds: impl IntoIterator<Item = MonsterKind>, places: &[(i16, i16)]) {
    for (kind, &(east, south)) in kinds.into_iter().zip(places) {
        let square = within_room(game, east, south);
        let mut stage = game.stage();
        if let Some(id) = stage.monster(kind, square.x, square.y) {
            stage.hold(id, u16::from(!kind.row().spells.is_empty()));
        }
    }
}

/// The way so far east and south, or as far as there is floor.
fn within_room(game: &Game, east: i16, south: i16) -> Pos {
    let reach = |length: i16, step: (i16, i16)| {
        let is_floor = |&steps: &i16| {
            game.terrain(game.pos().offset(step.0 * steps, step.1 * steps)) == Some(Terrain::Floor)
        };
        (1..=length.abs()).take_while(is_floor).last().unwrap_or(0) * length.signum()
    };
    Pos::new(reach(east, (east.signum(), 0)), reach(south, (0, south.signum())))
}

fn drop_item(game: &mut Game, piece: impl Into<Piece>, east: i16, south: i16) {
    let way = within_room(game, east, south);
    game.stage().item(piece, way.x, way.y);
}

pub(super) fn exploring(depth: Depth) -> Game {
    let mut game =
        empty_room(depth, if depth.0.is_multiple_of(2) { Class::Asipu } else { Class::Warrior });
    let kinds = natives(depth).filter(|kind| !(depth.is_deep() && kind.row().has(Trait::Unique)));
    place(&mut game, kinds.take(4), &PLACES);
    let plus = depth.rating() as u8 / 2;
    drop_item(&mut game, ItemKind::CureSerious, -3, 1);
    drop_item(&mut game, ItemKind::MagicMapping, 3, -2);
    drop_item(&mut game, Piece::weapon(ItemKind::ShortSword, 2 + plus, plus), -8, -1);
    game.stage().gold_pile(Gold(40), 3, 1);
    game
}

/// A master āšipu with three foes who will outlast any spell. `variety` picks the floor.
pub(super) fn casting_range(variety: u32) -> Game {
    const FLOORS: [u32; 4] = [9, 8, 4, 10];
    let depth = Depth(FLOORS[variety as usize % FLOORS.len()]);
    let mut game = empty_room(depth, Class::Asipu);
    game.stage().level(25).gold(Gold(2000));
    let plain = [MonsterKind::Lahmu, MonsterKind::Zombie, MonsterKind::BlackGallu];
    place(&mut game, plain, &[(9, -1), (-5, 2), (4, 3)]);
    for foe in game.foes() {
        game.stage().monster_health(foe.id, STURDY, STURDY);
    }
    let wounded = game.hero().hp.max / 2;
    game.stage().hp(wounded);
    game
}

pub(super) fn holding(kind: ItemKind) -> Game {
    let mut game = casting_range(kind as u32);
    let fires = |launcher: &&ItemKind| matches!(launcher.row().power, Power::Launcher { ammunition, .. } if ammunition == kind);
    let mut stage = game.stage().empty_pack().learn(kind);
    stage.give(kind);
    match ItemKind::ALL.iter().find(fires) {
        Some(&launcher) => _ = stage.wear(launcher),
        None if matches!(kind.row().power, Power::Wand { .. }) => _ = stage.wear(kind),
        None => {}
    }
    game
}

pub(super) fn facing(caster: MonsterKind) -> Game {
    let mut game = empty_room(caster.row().floor, Class::Warrior);
    game.stage().max_hp(STURDY as u16);
    let way = within_room(&game, 8, -1);
    game.stage().monster(caster, way.x, way.y);
    game
}

/// Each depth's creatures in a bare hall, far enough apart to be told apart.
pub(super) fn parade(depth: Depth) -> Game {
    const RANKS: [(i16, i16); 6] = [(-11, -4), (11, -4), (-11, 4), (11, 4), (0, -5), (0, 5)];
    let mut game = match depth.is_town() {
        true => town(TownStage::ReedHuts),
        false => Stage::arena(1, Class::Warrior, depth).level(25).max_hp(STURDY as u16).finish(),
    };
    game.stage().clear_monsters();
    place(&mut game, natives(depth), &RANKS);
    raise_images(&mut game);
    game
}

fn raise_images(game: &mut Game) {
    if let Some(enki) = game.foes().iter().find(|foe| foe.kind.row().has(Trait::LastFoe)) {
        game.stage().force_spell(enki.id, Spell::Images);
    }
}

pub(super) fn melee() -> Game {
    let mut game = empty_room(Depth::FIRST, Class::Warrior);
    game.stage().wear(Piece::weapon(ItemKind::AnbarBlade, 20, 9));
    place(&mut game, [MonsterKind::Lahmu, MonsterKind::Jackal], &[(1, 0), (-3, 1)]);
    for foe in game.foes() {
        game.stage().monster_health(foe.id, 5, 5);
    }
    game
}

pub(super) fn hoard() -> Game {
    let mut stage = Stage::arena(1, Class::Warrior, Depth(4));
    for (east, points) in (-12..).step_by(6).zip([0, 1, 3, 4, 6]) {
        stage = stage.item(Piece::weapon(ItemKind::ShortSword, points, points), east, -5);
        stage = stage.item(Piece::weapon(ItemKind::Spear, 2 * points, 0), east, -2);
        stage = stage.item(Piece::armor(ItemKind::ChainMail, points), east, 2);
    }
    let small = ItemKind::ALL.iter().filter(|kind| {
        matches!(kind.row().power, Power::Potion(_) | Power::Wand { .. } | Power::Food(_))
    });
    for (east, &kind) in (-14..).step_by(2).zip(small) {
        stage = stage.item(kind, east, 5);
    }
    stage.finish()
}

pub(super) fn last_fight() -> Game {
    let mut game = empty_room(Depth::BOTTOM, Class::Asipu);
    game.stage().level(25).max_hp(STURDY as u16).reveal();
    let foes = [MonsterKind::Enki, MonsterKind::Nergal, MonsterKind::Gidim];
    place(&mut game, foes, &[(5, 0), (-7, 1), (-2, -3)]);
    raise_images(&mut game);
    game
}
