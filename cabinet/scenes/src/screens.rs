//! How each screen is reached for its named scene.

use naqbu_machine::stage::{Action, Lesson, Menu, Picking, Stage, Transfer};
use naqbu_records::{Board, BoardPage, BoardQuery, FloodBoard, Measure};
use naqbu_rules::stage::Piece;
use naqbu_rules::{
    Building, Class, Command, Depth, Direction, Gold, ItemKind, ItemView, Service, Shrine, Slot,
};
use naqbu_ui::input::{Button, Gesture};

use crate::games::{die, floor, page, show_ending, step_east, stock, veteran, win};
use crate::staging::{Staging, moving, still};
use crate::{flood_boards, online};

pub(crate) const SCREENS: &[Staging] = &[
    still("title", |_| {}),
    moving("opening", |_| {}, |s| s.replay_opening()),
    still("title-list", |s| s.open(Menu::Title)),
    still("title-flood", |s| {
        s.open(Menu::Title);
        s.perform(Action::Tab(1));
    }),
    still("class", |s| s.perform(Action::ChooseClass(None))),
    still("title-scores", flood_boards::fill),
    still("title-event", |s| {
        flood_boards::fill(s);
        s.open(Menu::Title);
        s.perform(Action::Tab(2));
    }),
    still("kinglist-flood", |s| {
        flood_boards::fill(s);
        s.perform(Action::ShowBoard(FloodBoard::AllTime));
    }),
    still("name", |s| s.perform(Action::MakeHero)),
    still("calling", |s| {
        s.worship();
        s.open(Menu::Calling);
    }),
    still("settings", |s| s.open(Menu::Settings)),
    still("kinglist", |s| {
        let query = BoardQuery { board: Board::of(Measure::Deepest), self_made_only: false };
        s.board(BoardPage { query, rows: Default::default() });
        s.open(Menu::KingList { self_made_only: false });
    }),
    still("demo", |s| s.demonstrate()),
    still("hint", |s| s.perform(Action::NewGame)),
    still("heir", |s| {
        die(s);
        show_ending(s);
        s.perform(Action::Heir);
    }),
    still("wheel", |s| press(s, Button::Start)),
    still("look", |s| press(s, Button::B)),
    still("aim", |s| press(s, Button::C)),
    still("stairs", on_the_stairs),
    still("pack", |s| page(s, Menu::Pack)),
    still("pack-gear", |s| {
        page(s, Menu::Pack);
        s.perform(Action::Tab(1));
    }),
    still("verbs", |s| {
        page(s, Menu::Pack);
        s.open(Menu::Verbs(Slot(0)));
    }),
    still("pick", |s| page(s, Menu::Pick(Picking::Use))),
    still("about", |s| page(s, Menu::About(ItemView::of(ItemKind::PasuAxe)))),
    still("item-guide", |s| page(s, Menu::ItemGuide)),
    still("more", |s| page(s, Menu::More)),
    still("travel", |s| {
        s.play(floor(Depth::TOWN));
        s.open(Menu::Travel);
    }),
    still("cast", |s| page(s, Menu::Cast)),
    still("ranged", |s| page(s, Menu::Ranged)),
    still("explored", |s| page(s, Menu::Explored)),
    still("shrine", |s| page(s, Menu::Shrine(Shrine::Gestinanna))),
    still("help", |s| page(s, Menu::Help)),
    still("descent-guide", |s| page(s, Menu::DescentGuide(Lesson::Recall))),
    still("invitation", |s| {
        let mut game = floor(Depth(4));
        game.stage().clear_monsters();
        s.play(game);
        s.offer_lesson(Lesson::Recall);
    }),
    still("your-god", |s| page(s, Menu::YourGod)),
    still("details", |s| {
        let game = veteran();
        let pos = game.foes().first().map_or(game.pos(), |foe| foe.pos);
        page(s, Menu::Details(pos));
    }),
    still("history", history),
    still("explain", |s| {
        history(s);
        s.explain_latest();
    }),
    still("shop", |s| door(s, Building::Weaponsmith)),
    still("shop-sell", |s| {
        door(s, Building::GeneralStore);
        s.perform(Action::Tab(1));
    }),
    still("armory", |s| door(s, Building::Armory)),
    still("temple", |s| door(s, Building::Temple)),
    still("alchemist", |s| door(s, Building::AlchemyShop)),
    still("magic-shop", |s| door(s, Building::MagicShop)),
    still("market", |s| door(s, Building::BlackMarket)),
    still("guild", |s| door(s, Building::Guild)),
    still("sage", |s| door(s, Building::Sage)),
    still("home", |s| door(s, Building::Home)),
    still("confirm", |s| {
        door(s, Building::Home);
        s.perform(Action::Tab(2));
        s.open(Menu::Confirm(Service::Obelisk));
    }),
    still("bank", |s| door(s, Building::Bank)),
    still("amount", |s| {
        door(s, Building::Bank);
        s.open(Menu::Amount(Transfer::Deposit, Gold(300)));
    }),
    moving("upgrade", |s| alone_with(s, Piece::weapon(ItemKind::AnbarBlade, 9, 9)), step_east),
    moving("identify", |s| alone_with(s, ItemKind::Enlightenment.into()), try_the_find),
    still("tombstone", |s| {
        die(s);
        show_ending(s);
    }),
    still("victory", |s| {
        win(s);
        show_ending(s);
    }),
    still("kinglist-world", |s| {
        s.play(veteran());
        online::both_boards(s);
    }),
    still("tombstone-posted", |s| {
        die(s);
        online::posted(s);
    }),
    still("victory-posted", |s| {
        win(s);
        online::posted(s);
    }),
    moving("arrival-town", |_| {}, |s| s.perform(Action::NewGame)),
    moving("arrival-recall", recalling, |s| s.command(Command::Wait)),
    moving("arrival-tombstone", die, show_ending),
    moving("arrival-victory", win, show_ending),
    moving("tablet-open", |s| s.play(veteran()), |s| s.open(Menu::Pack)),
    moving("tablet-page", |s| page(s, Menu::Pack), |s| s.perform(Action::Tab(1))),
    moving("tablet-close", |s| page(s, Menu::Pack), |s| s.perform(Action::Resume)),
];

/// Picks up the unknown thing that lies to the east, and uses it.
fn try_the_find(stage: &mut Stage) {
    step_east(stage);
    stage.command(Command::PickUp);
    let unknown = stage.0.game().and_then(|game| game.pack().find(|it| it.item.kind.is_none()));
    unknown.into_iter().for_each(|carried| stage.command(Command::Use(carried.slot)));
}

fn press(stage: &mut Stage, button: Button) {
    stage.play(veteran());
    stage.gesture(Gesture::Button(button));
}

fn history(stage: &mut Stage) {
    stage.play(veteran());
    (0..8).for_each(|_| step_east(stage));
    stage.open(Menu::History);
}

fn door(stage: &mut Stage, building: Building) {
    let town = naqbu_rules::stage::Stage::town_with(1, Class::Warrior, building);
    let mut game = town.level(12).gold(Gold(1840)).finish();
    stock(&mut game);
    game.stage().move_to_door(building);
    stage.play(game);
    stage.command(Command::Enter);
}

fn on_the_stairs(stage: &mut Stage) {
    let mut game = floor(Depth(1));
    game.stage().clear_monsters().move_to_stairs_down();
    stage.play(game);
    step_east(stage);
    stage.command(Command::Step(Direction::West));
}

fn alone_with(stage: &mut Stage, piece: Piece) {
    let mut game = floor(Depth(4));
    game.stage().clear_monsters().move_to_largest_room().item(piece, 1, 0);
    stage.play(game);
}

/// One turn before a Word of Recall takes hold.
fn recalling(stage: &mut Stage) {
    let mut game = floor(Depth(5));
    let scroll = game.stage().clear_monsters().give(ItemKind::WordOfRecall);
    stage.play(game);
    scroll.into_iter().for_each(|slot| stage.command(Command::Use(slot)));
    while stage.0.game().is_some_and(|game| game.hero().recall_turns > Some(1)) {
        stage.command(Command::Wait);
    }
}
