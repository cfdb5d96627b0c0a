//! The games that several scenes start from.

use naqbu_looks::Showcase;
use naqbu_machine::stage::{Menu, Stage, suggest_name};
use naqbu_records::{HouseId, Ranks, RunHeader, RunId, ScoredRun};
use naqbu_rules::stage::Piece;
use naqbu_rules::{
    Class, Command, Depth, Direction, Fate, Game, God, Gold, ItemKind, MonsterKind, Start, Status,
    TownStage, Turn,
};

pub(crate) fn floor(depth: Depth) -> Game {
    if depth.is_town() { Showcase::Town(TownStage::ReedHuts) } else { Showcase::Floor(depth) }
        .game()
}

/// An āšipu at 300 ft with a god, foes in view and a well-stocked pack.
pub(crate) fn veteran() -> Game {
    let mut game = Game::new(Start { floor: Some(Depth(6)), ..Start::new(6, Class::Asipu) });
    let mut scene =
        game.stage().level(17).god(God::Samas).clear_monsters().move_to_largest_room().reveal();
    scene.monster(MonsterKind::PriestOfKur, 4, -1);
    scene.monster(MonsterKind::Edimmu, -3, 2);
    scene.status(Status::Blessed, 18).gold(Gold(1840)).turn_and_kills(Turn(4312), 121);
    stock(&mut game);
    game
}

pub(crate) fn stock(game: &mut Game) {
    let pieces = [
        Piece::wand(ItemKind::LightningBolts, 7),
        Piece::weapon(ItemKind::LongBow, 5, 4),
        Piece::stack(ItemKind::Arrow, 31),
        Piece::stack(ItemKind::Speed, 2),
        ItemKind::Teleportation.into(),
        ItemKind::Robe.into(),
    ];
    pieces.into_iter().for_each(|piece| _ = game.stage().give(piece));
}

pub(crate) fn page(stage: &mut Stage, menu: Menu) {
    stage.play(veteran());
    stage.open(menu);
}

pub(crate) fn step_east(stage: &mut Stage) {
    stage.command(Command::Step(Direction::East));
}

pub(crate) fn veterans_run() -> ScoredRun {
    RunHeader::new(RunId(0), HouseId(0)).scored(&veteran())
}

/// The same, under the guest's name that this number stands for.
pub(crate) fn guests_run(index: u8) -> ScoredRun {
    veterans_run().with(|score| score.name = suggest_name(index.into()))
}

pub(crate) fn die(stage: &mut Stage) {
    let mut game = veteran();
    game.stage().clear_monsters().hp(1).monster(MonsterKind::Pazuzu, 1, 0);
    play_out(stage, game, |_| Command::Wait);
}

pub(crate) fn win(stage: &mut Stage) {
    let mut game = floor(Depth::BOTTOM);
    let mut scene = game.stage().clear_monsters().level(24).turn_and_kills(Turn(9871), 243);
    let enki = scene.monster(MonsterKind::Enki, 1, 0);
    enki.into_iter().for_each(|enki| _ = game.stage().monster_health(enki, 1, 300).hold(enki, 99));
    play_out(stage, game, |game| {
        let way = game.foes().first().and_then(|foe| game.pos().towards(foe.pos));
        way.map_or(Command::Wait, Command::Step)
    });
}

pub(crate) fn play_out(stage: &mut Stage, game: Game, next: fn(&Game) -> Command) {
    const MOST_TURNS: usize = 200;
    stage.play(game);
    for _ in 0..MOST_TURNS {
        let Some(next) = stage.0.game().filter(|game| game.fate() == Fate::Alive).map(next) else {
            return;
        };
        stage.command(next);
    }
}

pub(crate) fn show_ending(stage: &mut Stage) {
    stage.show_ending(Ranks::default());
}
