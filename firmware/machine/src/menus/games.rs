//! The large cards that begin a game: one for each game and running event, then one for each class.

use naqbu_records::{EventId, EventSummary, GameMode};
use naqbu_render::Rgb888;
use naqbu_render::colour::hex;
use naqbu_rules::Class;
use naqbu_ui::card::{Canvas, Card};
use naqbu_ui::input::{Key, Turning};
use naqbu_ui::page::Shape;
use naqbu_ui::text::{Line, Text};
use naqbu_ui::theme;

use super::{Context, Settings};
use crate::action::{Action, Page, Row, Setting};
use crate::hud::credits::CreditStatus;
use crate::screens::title::{heroes, scenery};
use crate::words::events::{self, EVENT_COLOUR, FLOOD_COLOUR};

/// What one of the title's cards starts.
#[derive(Clone, Copy)]
pub(super) enum Offer<'a> {
    Game(GameMode),
    Event(&'a EventSummary),
}

impl<'a> Offer<'a> {
    /// The operator's games in their order, and then the events.
    pub(super) fn all(context: &Context<'a>) -> impl Iterator<Item = Self> {
        let has_flood = context.games.contains(&GameMode::Flood);
        let events = context.summary.flood.running_events().filter(move |_| has_flood);
        context.games.iter().copied().map(Self::Game).chain(events.map(Self::Event))
    }

    pub(super) fn card(self, credits: CreditStatus) -> (Card, Row) {
        let price = credits.price(false);
        let flood = |event| Row::new("Play").value(price).does("Play", Action::ChooseClass(event));
        match self {
            Self::Game(GameMode::Descent) => (
                descent(credits.minutes()),
                Row::new("New game").value(price).does("Play", Action::NewGame),
            ),
            Self::Game(GameMode::Flood) => {
                (card("THE FLOOD", "5 MINUTES", FLOOD, FLOOD_COLOUR, scenery::flood), flood(None))
            }
            Self::Event(event) => {
                let (name, progress) = (events::name(event), events::progress(event));
                (card(&name, &progress, EVENT, EVENT_COLOUR, scenery::event), flood(Some(event.id)))
            }
        }
    }
}

const FLOOD: &str = "Outrun the water.\nSet the high score.";
const EVENT: &str = "A 5-minute Flood,\nthe same for all.";

/// `minutes` is how long a credit plays, if there is a limit.
fn descent(minutes: Option<u32>) -> Card {
    let (length, about) = match minutes {
        Some(minutes) => {
            let unit = if minutes == 1 { "MINUTE" } else { "MINUTES" };
            let length = Line::of(format_args!("{minutes} {unit} A CREDIT"));
            (length, "Pay on for longer.\nYour hero is saved.")
        }
        None => (Line::of("AN HOUR OR MORE"), "No clock to beat.\nYour hero is saved."),
    };
    card("THE DESCENT", &length, about, theme::WARNING, scenery::descent)
}

fn card(
    name: &str,
    subtitle: &str,
    description: &str,
    colour: Rgb888,
    picture: fn(&mut Canvas),
) -> Card {
    let (name, subtitle, description) = (Text::of(name), Text::of(subtitle), Text::of(description));
    Card { name, subtitle, description, colour, picture }
}

pub(super) fn classes(page: &mut Page, event: Option<EventId>, context: &Context) {
    page.head(Shape::Cards { heading: "CHOOSE YOUR HERO" }, "Choose your hero");
    let price = context.credits.price(false);
    page.cards(Class::ALL.iter().map(|&class| {
        let card = match class {
            Class::Warrior => {
                let about = "Hard to kill, and\nhits hard up close.";
                card("WARRIOR", "BEST TO BEGIN WITH", about, theme::DANGER, heroes::warrior)
            }
            Class::Asipu => {
                let about = "Frail, but deadly\nfrom a distance.";
                card("ĀŠIPU", "THE EXORCIST", about, hex(0x58e0d0), heroes::asipu)
            }
        };
        (card, Row::new("Begin").value(price).does("Begin", Action::StartFlood(class, event)))
    }));
    let Settings { policy, preferences, .. } = context.settings;
    let is_own_event = matches!(event, Some(EventId::Cabinet(_)));
    if context.online.status.network.server.is_some() && policy.allow_posting && !is_own_event {
        let label = if preferences.post_scores { "Post score: on" } else { "Post score: off" };
        let change = Action::Change(Setting::PostScores, Turning::Forward);
        page.extra = Some((label, "P", change));
        ['p', 'P'].into_iter().for_each(|letter| page.shortcut(Key::Char(letter), change));
    }
    page.start_chooses();
}
