//! Taking a credit for the Flood, and then either counting it as played or returning it.

use std::num::NonZeroU8;

use naqbu_records::{
    EventId, EventState, FloodBegin, FloodCredit, Payment, Prices, Takings, TakingsDelta,
};

use crate::error::Result;
use crate::singletons::events::Events;
use crate::singletons::flood_credits::{Began, BegunGame};
use crate::singletons::money::Accounts;
use crate::singletons::server_clock::{EventMoment, ServerClock};
use crate::system::calendar::Calendar;
use crate::tables::books;
use crate::tables::flood::games;
use crate::transaction::Transaction;

/// Takes the credit, unless that has been done, and gives the event that the game counts for.
pub(crate) fn begin(
    tx: &Transaction<'_>,
    FloodBegin { credit, payment, event, takings }: FloodBegin,
    calendar: &Calendar,
) -> Result<Option<EventId>> {
    books::add_takings(tx, takings, calendar)?;
    let mut accounts: Accounts = tx.singleton()?;
    let known = accounts.flood_credits.find(credit.game).copied();
    if let Some(game) = known.filter(|game| game.continues >= credit.continues) {
        return Ok(game.event);
    }
    if let (0, Some(ended)) = (credit.continues, games::find(tx, credit.game)?) {
        return Ok(ended.game.event);
    }
    // A credit that was not there to take must not be returned later.
    let payment = if accounts.purse.credits == 0 { Payment::Free } else { payment };
    let game = known.map_or_else(|| beginning_now(tx, credit, event, calendar), Ok)?;
    let game = BegunGame { continues: credit.continues, open: Some(payment), ..game };
    accounts.flood_credits.put(game);
    tx.set(accounts)?;
    book(tx, credit.takings(payment), calendar).map(|()| game.event)
}

/// Counts the credit as played, and says how its game began. A game that began while the store was
/// failing is taken to have begun now.
pub(crate) fn close(
    tx: &Transaction<'_>,
    credit: FloodCredit,
    event: Option<EventId>,
    calendar: &Calendar,
) -> Result<BegunGame> {
    let mut accounts: Accounts = tx.singleton()?;
    let Some(game) = accounts.flood_credits.find(credit.game) else {
        return beginning_now(tx, credit, event, calendar);
    };
    // An end that comes late must leave a later continue open.
    if game.continues <= credit.continues {
        game.open = None;
    }
    let game = *game;
    tx.set(accounts).map(|()| game)
}

/// Returns each open credit that `is_cut_off`.
pub(crate) fn give_back(
    tx: &Transaction<'_>,
    is_cut_off: impl Fn(FloodCredit) -> bool,
    calendar: &Calendar,
) -> Result<()> {
    let mut accounts: Accounts = tx.singleton()?;
    let open = |game: &mut BegunGame| {
        let credit = FloodCredit { game: game.id, continues: game.continues };
        game.open.take_if(|_| is_cut_off(credit))
    };
    let returned = accounts.flood_credits.0.iter_mut().filter_map(open).map(Payment::returned);
    let Some(returned) = returned.reduce(Takings::and) else { return Ok(()) };
    tx.set(accounts)?;
    book(tx, returned, calendar)
}

fn beginning_now(
    tx: &Transaction<'_>,
    FloodCredit { game: id, continues }: FloodCredit,
    event: Option<EventId>,
    calendar: &Calendar,
) -> Result<BegunGame> {
    let (Events(events), mut clock) = (tx.singleton()?, tx.singleton::<ServerClock>()?);
    let state = |id| events.iter().find(|event| event.id == id)?.state(clock, calendar);
    let event = event.filter(|&id| matches!(state(id), Some(EventState::Running { .. })));
    let mut began = Began { at: None, day: calendar.board_day() };
    if let Some(EventId::Server(_)) = event {
        began.at = EventMoment::now(clock, calendar);
        clock.remember(calendar);
        tx.set(clock)?;
    }
    Ok(BegunGame { id, began, event, continues, open: None })
}

/// At the highest price, odd coins stay as they are whatever the real one is.
fn book(tx: &Transaction<'_>, takings: Takings, calendar: &Calendar) -> Result<()> {
    books::add_takings(tx, TakingsDelta { takings, prices: Prices::flat(NonZeroU8::MAX) }, calendar)
}
