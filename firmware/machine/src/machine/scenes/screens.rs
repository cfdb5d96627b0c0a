//! How each screen is reached for its named scene.

use naqbu_looks::Transition;
use naqbu_records::{Board, BoardPage, BoardQuery, Millis, Ranks};
use naqbu_rules::stage::Piece;
use naqbu_rules::{
    Building, Class, Command, Depth, Direction, Fate, Game, God, Gold, ItemKind, ItemView,
    MonsterKind, Service, Shrine, Slot, Status, Turn,
};

use super::{floor, online};
use crate::action::Action;
use crate::controls::{Button, Gesture};
use crate::machine::curtain::Curtain;
use crate::machine::{Machine, Screen};
use crate::menus::{Cue, Menu, Picking, Transfer};
use crate::play::Ending;
use crate::words::help::Lesson;
use crate::world::Note;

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
            m.curtain = Curtain::default();
            m.curtain.raise(Transition::Opening, m.now);
        },
    ),
    still("title-list", |m| m.open(Menu::Front)),
    still("name", Machine::make_hero),
    still("calling", |m| {
        m.draft.worships = true;
        m.open(Menu::Calling);
    }),
    still("settings", |m| m.open(Menu::Settings)),
    still("kinglist", |m| {
        let query = BoardQuery { board: Board::Deepest, self_made_only: false };
        m.board = Some(BoardPage { query, rows: Default::default() });
        m.open(Menu::KingList { self_made_only: false });
    }),
    still("demo", |m| m.demonstrate(Millis(u64::MAX))),
    still("hint", Machine::start_as_guest),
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
        m.open(Menu::Verbs(Slot(0)));
    }),
    still("pick", |m| page(m, Menu::Pick(Picking::Use))),
    still("about", |m| page(m, Menu::About(ItemView::of(ItemKind::PasuAxe)))),
    still("item-guide", |m| page(m, Menu::ItemGuide)),
    still("more", |m| page(m, Menu::More)),
    still("travel", |m| {
        m.stage_game(floor(Depth::TOWN));
        m.open(Menu::Travel);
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
        m.stage_game(game);
        if let Screen::Play(play) = &mut m.screen {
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
        m.open(Menu::Explain(latest.unwrap_or(Note::Said(""))));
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
        m.open(Menu::Confirm(Service::Obelisk));
    }),
    still("bank", |m| door(m, Building::Bank)),
    still("amount", |m| {
        door(m, Building::Bank);
        m.open(Menu::Amount(Transfer::Deposit, Gold(300)));
    }),
    moving(
        "upgrade",
        |m| alone_with(m, Piece::weapon(ItemKind::AnbarBlade, 9, 9)),
        |m| m.command(Command::Step(Direction::East)),
    ),
    moving(
        "identify",
        |m| alone_with(m, ItemKind::Enlightenment.into()),
        |m| {
            m.command(Command::Step(Direction::East));
            m.command(Command::PickUp);
            let strange =
                m.game().and_then(|game| game.pack().find(|carried| carried.item.kind.is_none()));
            strange.into_iter().for_each(|carried| m.command(Command::Use(carried.slot)));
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
        m.stage_game(veteran());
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
    moving("arrival-town", |_| {}, Machine::start_as_guest),
    moving("arrival-recall", recalling, |m| m.command(Command::Wait)),
    moving("arrival-tombstone", die, show_ending),
    moving("arrival-victory", win, show_ending),
    moving("tablet-open", |m| m.stage_game(veteran()), |m| m.open(Menu::Pack)),
    moving("tablet-page", |m| page(m, Menu::Pack), |m| m.perform(Action::Tab(1))),
    moving("tablet-close", |m| page(m, Menu::Pack), Machine::close_menus),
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
    machine.stage_game(veteran());
    machine.open(menu);
}

fn press(machine: &mut Machine, button: Button) {
    machine.stage_game(veteran());
    machine.obey(Cue::Gesture(Gesture::Button(button)));
}

fn history(machine: &mut Machine) {
    machine.stage_game(veteran());
    (0..8).for_each(|_| machine.command(Command::Step(Direction::East)));
    machine.open(Menu::History);
}

fn door(machine: &mut Machine, building: Building) {
    let mut game = naqbu_rules::stage::Stage::town_with(1, Class::Warrior, building)
        .level(12)
        .gold(Gold(1840))
        .finish();
    stock(&mut game);
    game.stage().move_to_door(building);
    machine.stage_game(game);
    machine.open(Menu::Door(building));
}

fn on_the_stairs(machine: &mut Machine, mut game: Game) {
    game.stage().clear_monsters().move_to_stairs_down();
    machine.stage_game(game);
    [Direction::East, Direction::West]
        .into_iter()
        .for_each(|way| machine.command(Command::Step(way)));
}

fn alone_with(machine: &mut Machine, piece: Piece) {
    let mut game = floor(Depth(4));
    game.stage().clear_monsters().move_to_largest_room().item(piece, 1, 0);
    machine.stage_game(game);
}

/// One turn before a Word of Recall takes hold.
fn recalling(machine: &mut Machine) {
    let mut game = floor(Depth(5));
    let scroll = game.stage().clear_monsters().give(ItemKind::WordOfRecall);
    machine.stage_game(game);
    scroll.into_iter().for_each(|slot| machine.command(Command::Use(slot)));
    while machine.game().is_some_and(|game| game.hero().recall_turns > Some(1)) {
        machine.command(Command::Wait);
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
    machine.stage_game(game);
    for _ in 0..MOST_TURNS {
        let Some(command) = machine.game().filter(|game| game.fate() == Fate::Alive).map(next)
        else {
            return;
        };
        machine.command(command);
    }
}

pub(super) fn show_ending(machine: &mut Machine) {
    if let Screen::Play(play) = &mut machine.screen {
        play.ending = Some(Ending::Stored { shown_at: Millis(0), ranks: Some(Ranks::default()) });
    }
    machine.tick_run();
}
