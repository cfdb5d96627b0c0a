//! What lies behind Eridu's doors.

use naqbu_rules::{Bonus, Building, Command, Game, Gold, Offer, Service, ShelfSlot, ShopView, Tab};
use naqbu_ui::input::Key;
use naqbu_ui::page::{Shape, UPGRADE};
use naqbu_ui::text::{Counted, Figure, Line};

use super::belongings::{carried_row, item_row, loadout};
use super::keepers::shopfront;
use super::letters;
use crate::action::{Action, Menu, Page, Row, Transfer};
use crate::words::messages::service_name;
use crate::world::World;

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
enum ShopTab {
    Buy,
    Sell,
    Pack,
}

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
enum HomeTab {
    Store,
    Take,
    Improve,
}

const SMALL_STEP: Gold = Gold(10);
const LARGE_STEP: Gold = Gold(100);

pub(super) fn door(page: &mut Page, building: Building, world: &World) {
    let (about, game) = (building.row(), &world.game);
    page.head(Shape::Tablet, about.name);
    if !game.depth().is_town() {
        page.title.add(format_args!(" · {}", game.site()));
    } else if !about.keeper.is_empty() {
        page.title.add(format_args!(" · {}", about.keeper));
    }
    page.aside = Line::of(format_args!("{} gold", Figure(game.hero().gold.0)));
    page.back.0 = "Leave";
    match (building, game.shop()) {
        (_, Some(wares)) => shop(page, &wares, world),
        (Building::Home, _) => home(page, game),
        (Building::Bank, _) => bank(page, game),
        _ => {
            services(page, game);
            if page.rows.is_empty() {
                page.paragraph("\"You carry nothing that needs a name. Come back when you do.\"");
            }
        }
    }
    let in_focus = match page.focus().and_then(|row| row.inspect) {
        Some(Action::Open(Menu::About(item))) => Some(item),
        _ => None,
    };
    page.shopfront = Some(shopfront(building, in_focus));
}

/// The row of the dearest upgrade that the hero can afford, in a shop just entered.
pub(crate) fn upgrade_row(game: &Game) -> Option<usize> {
    let (shop, gold) = (game.shop()?, game.hero().gold);
    let wares = shop.wares.iter().enumerate();
    let upgrades = wares.filter(|(_, ware)| ware.is_upgrade && ware.price <= gold);
    upgrades.max_by_key(|(_, ware)| ware.price).map(|(row, _)| row)
}

fn shop(page: &mut Page, shop: &ShopView, world: &World) {
    let game = &world.game;
    let tab = page.tabs(&[ShopTab::Buy, ShopTab::Sell, ShopTab::Pack], Into::into);
    match tab {
        ShopTab::Buy => wares(page, shop, world),
        ShopTab::Sell => {
            for (carried, key) in game.pack().zip(letters()) {
                let price = game.sell_price(carried.slot).unwrap_or_default();
                let row = carried_row(carried).value(format_args!("{price} gold")).key(key);
                let row = if carried.tab == Tab::Junk { Row { tag: "junk", ..row } } else { row };
                let sell = Action::Trade(Command::Sell(carried.slot));
                page.explained_row(row.does("Sell", sell), carried.item.description());
            }
            if page.rows.is_empty() {
                page.paragraph("You have nothing to sell.");
            }
        }
        ShopTab::Pack => {
            loadout(page, game);
            for carried in game.pack() {
                let row =
                    carried_row(carried).does("About", Action::Open(Menu::About(carried.item)));
                page.explained_row(row, carried.item.description());
            }
        }
    }
    let sell_junk = Action::Trade(Command::SellJunk);
    if game.pack().any(|carried| carried.tab == Tab::Junk) {
        page.extra = Some(("Sell all junk", "J", sell_junk));
    }
    if tab != ShopTab::Sell {
        page.shortcut(Key::Char('s'), Action::Tab(ShopTab::Sell as usize));
    }
    page.shortcut(Key::Char('J'), sell_junk);
    page.shortcut(Key::Char('I'), Action::Tab(ShopTab::Pack as usize));
    page.shortcut(Key::Enter, Action::Back);
}

fn wares(page: &mut Page, shop: &ShopView, world: &World) {
    let (rank, game) = (shop.patronage.row(), &world.game);
    page.paragraph(rank.name);
    if rank.discount_percent > 0 {
        page.prose.add(format_args!(": {}% off", rank.discount_percent));
    }
    if let Some(next) = shop.patronage.next().map(|next| next.row()) {
        let (more, percent) = (next.spent - shop.spent, next.discount_percent);
        page.prose.add(format_args!(". Spend {more} more here for {percent}% off."));
    }
    let restocking = match game.depth().is_town() {
        true => "More will come when you have been deeper than ever.",
        false => "Another stall may have some.",
    };
    for shelf in (0..shop.shelves).map(ShelfSlot) {
        let key = "1234567890".chars().nth(shelf.0.into());
        let Some(ware) = shop.wares.iter().find(|ware| ware.shelf == shelf) else {
            // It keeps its row for the rest of the visit, or one more press would buy its neighbour.
            if world.has_bought_from(shelf) {
                page.explained_row(Row::new("  Sold out").available(false).key(key), restocking);
            }
            continue;
        };
        let have = match (ware.owned, ware.item.bonus) {
            (0, _) => Line::of(ware.item.stats()),
            (owned, Bonus::NONE) => Line::of(format_args!("have {owned}")),
            (owned, _) => Line::of(format_args!("{}, have {owned}", ware.item.stats())),
        };
        let row = Row { tag: if ware.is_upgrade { UPGRADE } else { "" }, ..item_row(ware.item) }
            .value(format_args!("{have} {:>6} gold", ware.price))
            .available(ware.price <= game.hero().gold);
        let left =
            ware.left.map_or(Line::default(), |left| Line::of(format_args!("\n{left} left.")));
        let row = row.key(key).does("Buy", Action::Trade(Command::Buy(ware.shelf)));
        page.explained_row(row, format_args!("{}{left}", ware.item.description()));
    }
    if page.rows.is_empty() {
        page.paragraph(format_args!("\nEverything is sold. {restocking}"));
    }
}

fn home(page: &mut Page, game: &Game) {
    let (shelves, pack) = (game.home_slots(), game.pack_slots());
    let tab = page.tabs(&[HomeTab::Store, HomeTab::Take, HomeTab::Improve], Into::into);
    page.paragraph(format_args!(
        "Shelves: {} of {}. Pack: {} of {}.",
        shelves.now, shelves.max, pack.now, pack.max
    ));
    match tab {
        HomeTab::Store => game.pack().zip(letters()).for_each(|(carried, key)| {
            let store = Action::Trade(Command::Store(carried.slot));
            let row = carried_row(carried).key(key).does("Store", store);
            page.explained_row(row, carried.item.description());
        }),
        HomeTab::Take => game.home().zip(letters()).for_each(|((shelf, item), key)| {
            let row = item_row(item).key(key).does("Take", Action::Trade(Command::Take(shelf)));
            page.explained_row(row, item.description());
        }),
        HomeTab::Improve => services(page, game),
    }
    if page.rows.is_empty() {
        page.paragraph(match tab {
            HomeTab::Store => "\nYour pack is empty.",
            HomeTab::Take => {
                "\nThe shelves are bare. What you leave here waits for you, or for your heir."
            }
            HomeTab::Improve => "\nThe house lacks nothing.",
        });
    }
    for Offer { service, .. } in game.offers() {
        page.shortcut(Key::Char(service_key(service)), Action::Open(Menu::Confirm(service)));
    }
}

fn bank(page: &mut Page, game: &Game) {
    let account = game.bank();
    let balance = Figure(account.balance.0);
    page.paragraph(format_args!("Your family has {balance} gold in the vault."));
    match account.interest_percent {
        0 => page.prose.add(" The bank pays no interest on what lies under the Abzu."),
        percent => page.prose.add(format_args!(
            " It earns {percent}% whenever you return from a new deepest floor."
        )),
    }
    for (transfer, key, purpose) in [
        (Transfer::Deposit, 'd', "No thief can reach it here, and it does not die with you."),
        (Transfer::Withdraw, 'w', "Shops and shrines take only what you carry."),
    ] {
        let most = transfer.most(game);
        let row = Row::new(<&str>::from(transfer)).available(most > Gold(0)).key(key);
        let ask_amount = Action::Open(Menu::Amount(transfer, most.min(LARGE_STEP)));
        page.explained_row(row.opens(ask_amount), purpose);
    }
    services(page, game);
}

impl Transfer {
    fn most(self, game: &Game) -> Gold {
        match self {
            Self::Deposit => game.hero().gold,
            Self::Withdraw => game.bank().balance,
        }
    }
}

pub(super) fn amount(page: &mut Page, transfer: Transfer, gold: Gold, game: &Game) {
    let (verb, most) = (<&str>::from(transfer), transfer.most(game));
    page.head(Shape::Popup, verb);
    let limit = Figure(most.0);
    page.paragraph(format_args!("◄ ► by {SMALL_STEP}, ▲ ▼ by {LARGE_STEP}, up to {limit}."));
    let command = match transfer {
        Transfer::Deposit => Command::Deposit(gold),
        Transfer::Withdraw => Command::Withdraw(gold),
    };
    page.row(Row::new(format_args!("{} gold", Figure(gold.0))).does(verb, Action::Agree(command)));
    let set = |gold: Gold| Action::Swap(Menu::Amount(transfer, gold.min(most)));
    page.stick_actions =
        Some([gold + LARGE_STEP, gold + SMALL_STEP, gold - LARGE_STEP, gold - SMALL_STEP].map(set));
    page.extra = Some(("All", "a", set(most)));
    page.shortcut(Key::Char('a'), set(most));
}

fn services(page: &mut Page, game: &Game) {
    for offer in game.offers() {
        let row = Row::new(service_name(offer.service))
            .value(format_args!("{} gold", offer.price))
            .available(offer.price <= game.hero().gold)
            .key(service_key(offer.service));
        let confirm = Action::Open(Menu::Confirm(offer.service));
        page.explained_row(row.does("Buy", confirm), what_it_gives(offer));
    }
}

pub(super) fn confirm(page: &mut Page, service: Service, game: &Game) {
    page.head(Shape::Popup, service_name(service));
    let Some(offer) = game.offers().find(|offer| offer.service == service) else { return };
    page.paragraph(what_it_gives(offer));
    let pay = Row::new(format_args!("Pay {} gold", offer.price))
        .available(offer.price <= game.hero().gold);
    page.row(pay.key('y').does("Pay", Action::Agree(Command::Order(service))));
    page.row(Row::new("Not now").key('n').opens(Action::Back));
}

fn service_key(service: Service) -> char {
    match service {
        Service::Shelves | Service::Vault => 'U',
        Service::Pack => 'P',
        Service::Obelisk => 'O',
        Service::EnchantWeapon | Service::Identify => '1',
        Service::EnchantArmor => '2',
    }
}

fn what_it_gives(Offer { service, gives, .. }: Offer) -> Line {
    match service {
        Service::Shelves => {
            Line::of(format_args!("Room for {gives} things at home, for you and your heirs."))
        }
        Service::Pack => Line::of(format_args!("A pack of {gives} slots. Scrolls never take one.")),
        Service::Obelisk => Line::of(
            "It stands by your door, and puts you back exactly where you left the dungeon.",
        ),
        Service::Vault => {
            Line::of(format_args!("Interest rises to {gives}%, for you and your heirs."))
        }
        Service::EnchantWeapon => {
            Line::of("+1 to hit and damage on the weapon in your hand, for good.")
        }
        Service::EnchantArmor => Line::of("+1 on the armor you wear, for good."),
        Service::Identify => Line::of(format_args!(
            "You carry {} that you cannot name.",
            Counted(gives.into(), "kind")
        )),
    }
}
