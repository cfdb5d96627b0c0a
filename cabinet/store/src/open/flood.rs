//! Answers what the machine asks for the Flood.

use naqbu_records::{FloodCredit, FloodReply, FloodRequest, Posting};

use crate::error::Result;
use crate::open::inner::StoreInner;
use crate::singletons::money::Accounts;
use crate::tables::censor::Censor;
use crate::tables::flood::boards::Boards;
use crate::tables::flood::{credits, games, replays, retention};

pub(crate) fn answer(store: &mut StoreInner, request: &FloodRequest) -> Result<FloodReply> {
    store.crash_file.set(None);
    if let FloodRequest::End(end) = request {
        store.unsettled.take_if(|game| *game == end.game.id);
        store.unsettled =
            (end.posting == Posting::Later).then_some(end.game.id).or(store.unsettled);
    }
    match request {
        FloodRequest::Begin(begin) => {
            // Afterwards this credit could not be told from those that were cut off.
            store.return_cut_off_credits()?;
            store.write(|tx, options| {
                let event = credits::begin(tx, *begin, &options.calendar)?;
                Ok(FloodReply::Begun { purse: tx.singleton::<Accounts>()?.purse, event })
            })
        }
        FloodRequest::End(end) => store.write(|tx, options| {
            let credit = FloodCredit { game: end.game.id, continues: end.continues };
            games::enter(tx, end, credits::close(tx, credit, end.game.event, &options.calendar)?)?;
            let boards = Boards { tx, calendar: &options.calendar };
            retention::make_room(boards)?;
            boards.ranks(end.game.id, &Censor::new(tx, &options.words)?).map(FloodReply::Ended)
        }),
        FloodRequest::Abandon(credit) => store.write(|tx, options| {
            credits::give_back(tx, |open| open == *credit, &options.calendar)?;
            Ok(FloodReply::Abandoned(tx.singleton::<Accounts>()?.purse))
        }),
        FloodRequest::Replay(game) => {
            store.transact(|tx, _| replays::load(tx, *game).map(FloodReply::Replay))
        }
    }
}
