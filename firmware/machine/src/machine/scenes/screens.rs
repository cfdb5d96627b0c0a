//! How each screen is reached for its named scene.

use naqbu_looks::Transition;
use naqbu_records::{Board, BoardPage, BoardQuery, Millis, Ranks};
use naqbu_rules::stage::Piece;
use naqbu_rules::{
    Building, Class, Command, Depth, Direction, Fate, Game, God, Gold, ItemKind, ItemView,
    MonsterKind, Service, Shrine, Slot, Status, Turn,
};
use naqbu_ui::input::{Button, Gesture, PlayerInput};

use super::{command, floor, online, open, stage_game, staged_play};
use crate::action::{Action, Menu, Picking, Transfer};
use crate::machine::Machine;
use crate::play::Ending;
use crate::screen::Screen;
use crate::shared::ScreenTransition;
use crate::words::Note;
use crate::words::help::Lesson;

pub(super) struct Staging {
    pub name: &'static str,
    /// Done beforehand, and left to settle.
    pub set_up: fn(&mut Machine),
    /// Done as the scene begins.
    pub cue: fn(&mut Machine),
}

pub(super) const fn still(name: &'static str, set_up: fn(&mut Machine)) -> Staging {
    Staging { name, set_up, cue: |_| {} }
}

const fn moving(name: &'static str, set_up: fn(&mut Machine), cue: fn(&mut Machine)) -> Staging {
    Staging { name, set_up, cue }
}

pub(super) const SCREENS: &[Staging] = &[
    still("title", |_| {}),
    moving(
        "opening",
        |_| {},
        |m| {
            m.shared.transition = ScreenTransition::default();
            m.shared.transition.raise(Transition::Opening, m.shared.now);
        },
    ),
    still("title-list", |m| open(m, Menu::Title)),
    still("name", |m| m.perform(Action::MakeHero)),
    still("calling", |m| {
        m.player.draft.worships = true;
        open(m, Menu::Calling);
    }),
    still("settings", |m| open(m, Menu::Settings)),
    still("kinglist", |m| {
        let query = BoardQuery { board: Board::Deepest, self_made_only: false };
        m.shared.board = Some(BoardPage { query, rows: Default::default() });
        open(m, Menu::KingList { self_made_only: false });
    }),
    still("demo", |m| {
        if let Screen::Attract(attract) = &mut m.screen {
            attract.demonstrate(Millis(u64::MAX), &mut m.shared);
        }
    }),
    still("hint", |m| m.perform(Action::NewGame)),
    still("wheel", |m| press(m, Button::Start)),
    still("look", |m| press(m, Button::B)),
    still("aim", |m| press(m, Button::C)),
    still("stairs", |m| on_the_stairs(m, floor(Depth(1)))),
    still("pack", |m| page(m, Menu::Pack)),
    still("pack-gear", |m| {
        page(m, Menu::Pack);
        m.perform(Action::Tab(1));
    }),
    still("verbs", |m| {
        page(m, Menu::Pack);
        open(m, Menu::Verbs(Slot(0)));
    }),
    still("pick", |m| page(m, Menu::Pick(Picking::Use))),
    still("about", |m| page(m, Menu::About(ItemView::of(ItemKind::PasuAxe)))),
    still("item-guide", |m| page(m, Menu::ItemGuide)),
    still("more", |m| page(m, Menu::More)),
    still("travel", |m| {
        stage_game(m, floor(Depth::TOWN));
        open(m, Menu::Travel);
    }),
    still("cast", |m| page(m, Menu::Cast)),
    still("ranged", |m| page(m, Menu::Ranged)),
    still("explored", |m| page(m, Menu::Explored)),
    still("shrine", |m| page(m, Menu::Shrine(Shrine::Gestinanna))),
    still("help", |m| page(m, Menu::Help)),
    still("descent-guide", |m| page(m, Menu::DescentGuide(Lesson::Recall))),
    still("invitation", |m| {
        let mut game = floor(Depth(4));
        game.stage().clear_monsters();
        stage_game(m, game);
        if let Some(play) = staged_play(m) {
            play.coach.lesson = Some(Lesson::Recall);
        }
    }),
    still("your-god", |m| page(m, Menu::YourGod)),
    still("details", |m| {
        let game = veteran();
        let pos = game.foes().first().map_or(game.pos(), |foe| foe.pos);
        page(m, Menu::Details(pos));
    }),
    still("history", history),
    still("explain", |m| {
        history(m);
        let latest = m
            .screen
            .world()
            .and_then(|world| world.log.newest_first().next())
            .map(|entry| entry.note);
        open(m, Menu::Explain(latest.unwrap_or(Note::Said(""))));
    }),
    still("shop", |m| door(m, Building::Weaponsmith)),
    still("shop-sell", |m| {
        door(m, Building::GeneralStore);
        m.perform(Action::Tab(1));
    }),
    still("market", |m| door(m, Building::BlackMarket)),
    still("guild", |m| door(m, Building::Guild)),
    still("sage", |m| door(m, Building::Sage)),
    still("home", |m| door(m, Building::Home)),
    still("confirm", |m| {
        door(m, Building::Home);
        m.perform(Action::Tab(2));
        open(m, Menu::Confirm(Service::Obelisk));
    }),
    still("bank", |m| door(m, Building::Bank)),
    still("amount", |m| {
        door(m, Building::Bank);
        open(m, Menu::Amount(Transfer::Deposit, Gold(300)));
    }),
    moving(
        "upgrade",
        |m| alone_with(m, Piece::weapon(ItemKind::AnbarBlade, 9, 9)),
        |m| command(m, Command::Step(Direction::East)),
    ),
    moving(
        "identify",
        |m| alone_with(m, ItemKind::Enlightenment.into()),
        |m| {
            command(m, Command::Step(Direction::East));
            command(m, Command::PickUp);
            let strange =
                m.game().and_then(|game| game.pack().find(|carried| carried.item.kind.is_none()));
            strange.into_iter().for_each(|carried| command(m, Command::Use(carried.slot)));
        },
    ),
    still("tombstone", |m| {
        die(m);
        show_ending(m);
    }),
    still("victory", |m| {
        win(m);
        show_ending(m);
    }),
    still("kinglist-world", |m| {
        stage_game(m, veteran());
        online::both_boards(m);
    }),
    still("tombstone-posted", |m| {
        die(m);
        show_ending(m);
        online::posted(m);
    }),
    still("victory-posted", |m| {
        win(m);
        show_ending(m);
        online::posted(m);
    }),
    moving("arrival-town", |_| {}, |m| m.perform(Action::NewGame)),
    moving("arrival-recall", recalling, |m| command(m, Command::Wait)),
    moving("arrival-tombstone", die, show_ending),
    moving("arrival-victory", win, show_ending),
    moving("tablet-open", |m| stage_game(m, veteran()), |m| open(m, Menu::Pack)),
    moving("tablet-page", |m| page(m, Menu::Pack), |m| m.perform(Action::Tab(1))),
    moving("tablet-close", |m| page(m, Menu::Pack), |m| m.perform(Action::Resume)),
];

/// An āšipu at 300 ft with a god, foes in view and a well-stocked pack.
pub(super) fn veteran() -> Game {
    let mut game = Game::new(naqbu_rules::Start {
        floor: Some(Depth(6)),
        ..naqbu_rules::Start::new(6, Class::Asipu)
    });
    let mut stage =
        game.stage().level(17).god(God::Samas).clear_monsters().move_to_largest_room().reveal();
    stage.monster(MonsterKind::PriestOfKur, 4, -1);
    stage.monster(MonsterKind::Edimmu, -3, 2);
    stage.status(Status::Blessed, 18).gold(Gold(1840)).tally(Turn(4312), 121);
    stock(&mut game);
    game
}

fn stock(game: &mut Game) {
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

pub(super) fn page(machine: &mut Machine, menu: Menu) {
    stage_game(machine, veteran());
    open(machine, menu);
}

fn press(machine: &mut Machine, button: Button) {
    stage_game(machine, veteran());
    machine.obey(PlayerInput::Gesture(Gesture::Button(button)));
}

fn history(machine: &mut Machine) {
    stage_game(machine, veteran());
    (0..8).for_each(|_| command(machine, Command::Step(Direction::East)));
    open(machine, Menu::History);
}

fn door(machine: &mut Machine, building: Building) {
    let mut game = naqbu_rules::stage::Stage::town_with(1, Class::Warrior, building)
        .level(12)
        .gold(Gold(1840))
        .finish();
    stock(&mut game);
    game.stage().move_to_door(building);
    stage_game(machine, game);
    open(machine, Menu::Door(building));
}

fn on_the_stairs(machine: &mut Machine, mut game: Game) {
    game.stage().clear_monsters().move_to_stairs_down();
    stage_game(machine, game);
    [Direction::East, Direction::West]
        .into_iter()
        .for_each(|way| command(machine, Command::Step(way)));
}

fn alone_with(machine: &mut Machine, piece: Piece) {
    let mut game = floor(Depth(4));
    game.stage().clear_monsters().move_to_largest_room().item(piece, 1, 0);
    stage_game(machine, game);
}

/// One turn before a Word of Recall takes hold.
fn recalling(machine: &mut Machine) {
    let mut game = floor(Depth(5));
    let scroll = game.stage().clear_monsters().give(ItemKind::WordOfRecall);
    stage_game(machine, game);
    scroll.into_iter().for_each(|slot| command(machine, Command::Use(slot)));
    while machine.game().is_some_and(|game| game.hero().recall_turns > Some(1)) {
        command(machine, Command::Wait);
    }
}

pub(super) fn die(machine: &mut Machine) {
    let mut game = veteran();
    game.stage().clear_monsters().hp(1).monster(MonsterKind::Pazuzu, 1, 0);
    play_out(machine, game, |_| Command::Wait);
}

pub(super) fn win(machine: &mut Machine) {
    let mut game = floor(Depth::BOTTOM);
    let enki = game.stage().clear_monsters().level(24).tally(Turn(9871), 243).monster(
        MonsterKind::Enki,
        1,
        0,
    );
    enki.into_iter().for_each(|enki| _ = game.stage().monster_health(enki, 1, 300).hold(enki, 99));
    play_out(machine, game, |game| {
        let way = game.foes().first().and_then(|foe| game.pos().towards(foe.pos));
        way.map_or(Command::Wait, Command::Step)
    });
}

pub(super) fn play_out(machine: &mut Machine, game: Game, next: fn(&Game) -> Command) {
    const MOST_TURNS: usize = 200;
    stage_game(machine, game);
    for _ in 0..MOST_TURNS {
        let Some(next) = machine.game().filter(|game| game.fate() == Fate::Alive).map(next) else {
            return;
        };
        command(machine, next);
    }
}

pub(super) fn show_ending(machine: &mut Machine) {
    if let Some(play) = staged_play(machine) {
        play.ending = Some(Ending::Stored { shown_at: Millis(0), ranks: Some(Ranks::default()) });
    }
    machine.tick_screen();
}
