//! Answers what the machine asks on behalf of players.

use naqbu_records::{
    HouseUpdate, NameVerdict, OpenHouse, Posting, Reply, Request, Run, RunId, ScoredRun,
    StoreFault, StoreSummary, fitted,
};

use crate::error::Result;
use crate::open::inner::StoreInner;
use crate::open::{flood, service};
use crate::options::StoreOptions;
use crate::singletons::locks::{LockId, SealHash};
use crate::singletons::money::Accounts;
use crate::singletons::table::{OffersGuide, Overrides, ServiceCode};
use crate::tables::censor::Censor;
use crate::tables::flood::boards::Boards;
use crate::tables::flood::summary;
use crate::tables::houses::{self, Category, HouseRecord};
use crate::tables::score_record::ScoreRecord;
use crate::tables::{boards, books, heroes, scores};
use crate::transaction::Transaction;

pub(crate) fn answer(store: &mut StoreInner, request: &Request) -> Result<Reply> {
    if let (Request::Save(update, _) | Request::Record(update, ..), Some(saved)) =
        (request, &mut store.saved_on_overlay)
    {
        saved.insert(update.house.id);
    }
    match request {
        Request::Summary => {
            store.crash_file.set(None);
            store.return_cut_off_credits().ok();
            let summary = store.transact(summary)?;
            let (health, has_new_settings) = (store.health(), store.has_new_settings);
            let daily_backup = store.daily_backups.status.clone();
            Ok(Reply::Summary(StoreSummary { health, has_new_settings, daily_backup, ..summary }))
        }
        Request::Override(choice) => {
            let trusted_policy = store.start.as_ref().and_then(|start| start.trusted_policy);
            store.write(|tx, _| {
                let name = tx.singleton()?;
                tx.change(|choices: &mut Overrides| {
                    choices.make(*choice);
                    trusted_policy.into_iter().for_each(|it| choices.drop_same_as(it, &name));
                })?;
                Ok(Reply::Stored)
            })
        }
        Request::Bank(takings) => store.write(|tx, options| {
            books::add_takings(tx, *takings, &options.calendar).map(|()| Reply::Stored)
        }),
        Request::Save(update, run) => {
            store.crash_file.set(Some(update.house.id));
            store.write(|tx, options| save(tx, apply_update(tx, options, update)?, run))?;
            Ok(Reply::Stored)
        }
        Request::Record(update, run, posting) => store.write(|tx, options| {
            let house = save(tx, apply_update(tx, options, update)?, run)?;
            enter_score(tx, options, &house, run.scored(), *posting)
        }),
        Request::End(update, run, posting) => {
            store.crash_file.set(None);
            store.write(|tx, options| {
                let house = end_run(tx, apply_update(tx, options, update)?, run.id)?;
                enter_score(tx, options, &house, *run, *posting)
            })
        }
        Request::Open(request) => open(store, *request),
        Request::Houses(query) => {
            store.read_names(|tx, censor| houses::page(tx, *query, censor).map(Reply::Houses))
        }
        Request::Board(query) => {
            store.read_names(|tx, censor| boards::page(tx, *query, censor).map(Reply::Board))
        }
        Request::CheckName(name) => {
            let is_allowed = store
                .read_names(|_, censor| Ok(censor.allows(name.as_str())))
                .unwrap_or_else(|_| store.options.words.allows(name.as_str()));
            Ok(Reply::Name(if is_allowed { NameVerdict::Allowed } else { NameVerdict::Refused }))
        }
        Request::Flood(request) => flood::answer(store, request).map(Reply::Flood),
        // The host answers these itself.
        Request::Online(_) | Request::System(_) => Ok(Reply::Failed(StoreFault::Unavailable)),
        Request::Service(request) => service::answer(store, request).map(Reply::Service),
    }
}

fn summary(tx: &Transaction<'_>, options: &StoreOptions) -> Result<StoreSummary> {
    let censor = &Censor::new(tx, &options.words)?;
    let label = tx.label()?;
    Ok(StoreSummary {
        overrides: tx.singleton::<Overrides>()?.0,
        purse: tx.singleton::<Accounts>()?.purse,
        has_code: tx.singleton::<ServiceCode>()?.0.is_some(),
        wiring: tx.singleton()?,
        cabinet: fitted(&label),
        name: fitted(label.name.unwrap_or_default()),
        is_new: tx.singleton::<OffersGuide>()?.0,
        time: options.calendar.week_time(),
        houses: houses::count_in_use(tx)?,
        guest_estates: houses::count(tx, Category::GuestEstate)?,
        latest: houses::latest(tx, censor)?,
        flood: summary::summary(Boards { tx, calendar: &options.calendar }, censor)?,
        ..StoreSummary::default()
    })
}

/// Adds the takings, and gives the house's record as it is now to be.
fn apply_update(
    tx: &Transaction<'_>,
    options: &StoreOptions,
    HouseUpdate { house, new_seal, takings }: &HouseUpdate,
) -> Result<HouseRecord> {
    books::add_takings(tx, *takings, &options.calendar)?;
    let stored = houses::find(tx, house.id)?;
    let was_guest = stored.as_ref().is_none_or(HouseRecord::is_guest);
    let mut record = stored.unwrap_or_else(|| HouseRecord::new(house.clone()));
    (record.house, record.lost_hero) = (house.clone(), false);
    if let (None, Some(seal)) = (record.seal_hash, new_seal) {
        record.seal_hash = Some(SealHash::new(*seal)?);
    }
    if was_guest && !record.is_guest() {
        scores::move_to_sealed_house(tx, house.id)?;
    }
    Ok(record)
}

fn save(tx: &Transaction<'_>, mut record: HouseRecord, run: &Run) -> Result<HouseRecord> {
    record.hero = Some(run.scored());
    record.note_payment(Some(run.header));
    heroes::save(tx, run)?;
    houses::put_as_latest(tx, record.clone()).map(|()| record)
}

fn end_run(tx: &Transaction<'_>, mut record: HouseRecord, run: RunId) -> Result<HouseRecord> {
    // An end that comes late must not discard an heir who has been saved meanwhile.
    if record.hero.take_if(|hero| hero.id == run).is_some() {
        heroes::discard(tx, record.house.id)?;
    }
    record.is_paid_for &= record.hero.is_some();
    record.note_payment(None);
    houses::put_as_latest(tx, record.clone()).map(|()| record)
}

fn enter_score(
    tx: &Transaction<'_>,
    options: &StoreOptions,
    house: &HouseRecord,
    run: ScoredRun,
    posting: Posting,
) -> Result<Reply> {
    let record = ScoreRecord {
        run,
        of_sealed_house: !house.is_guest(),
        lives_on: house.hero.is_some_and(|hero| hero.id == run.id),
        posting: posting == Posting::Post,
        ..scores::find(tx, run.id)?.unwrap_or(ScoreRecord::new(run))
    };
    scores::enter(tx, record)?;
    boards::ranks(tx, run.id, &Censor::new(tx, &options.words)?).map(Reply::Ended)
}

fn open(store: &mut StoreInner, OpenHouse { house, seal, now }: OpenHouse) -> Result<Reply> {
    const LOST: Reply = Reply::Failed(StoreFault::Damaged);
    // A hero whose death could not be stored would be back after the next boot.
    if !store.health().can_store() {
        return Ok(Reply::Failed(StoreFault::Unavailable));
    }
    let Some(record) = store.transact(|tx, _| houses::find(tx, house))? else {
        return Ok(LOST);
    };
    // So would one whose save is in an overlay's read-only layer.
    if record.hero.is_some()
        && store.saved_on_overlay.as_ref().is_some_and(|it| !it.contains(&house))
    {
        return Ok(Reply::Failed(StoreFault::Unavailable));
    }
    if let Some(denial) = store.try_seal(LockId::House(house.0), record.seal_hash, seal, now)? {
        return Ok(Reply::Denied(denial));
    }
    store.crash_file.set(Some(house));
    store.transact(|tx, _| {
        Ok(match houses::find(tx, house)? {
            Some(record) if record.lost_hero => {
                houses::put(tx, &HouseRecord { lost_hero: false, ..record })?;
                LOST
            }
            Some(HouseRecord { house, hero, .. }) => {
                let run = hero.map(|_| heroes::load(tx, house.id)).transpose()?;
                Reply::Opened(house, run)
            }
            None => LOST,
        })
    })
}
