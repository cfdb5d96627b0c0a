//! Answers what the service menu asks.

use naqbu_records::{
    BOOK_COLLECTIONS, Books, Collection, EventId, EventState, Purse, Reset, RunId, ServiceReply,
    ServiceRequest, Takings, Visibility, WorldTop, fitted,
};
use naqbu_rules::Name;

use crate::error::Result;
use crate::open::inner::StoreInner;
use crate::open::stick;
use crate::options::StoreOptions;
use crate::singletons::events::{End, Event, Events};
use crate::singletons::locks::{LockId, SealHash};
use crate::singletons::money::{Accounts, Restores};
use crate::singletons::names::RemovedNames;
use crate::singletons::settings::RestoredSettings;
use crate::singletons::table::{Notices, OffersGuide, Overrides, ServiceCode};
use crate::system::calendar::Day;
use crate::system::entropy::entropy;
use crate::tables::books::{self, Ledger};
use crate::tables::censor::Censor;
use crate::tables::collections::{self, CollectionRecord};
use crate::tables::flood::games;
use crate::tables::houses::{self, HouseRecord};
use crate::tables::score_record::ScoreRecord;
use crate::tables::{entries, renaming, scores, withdrawals};
use crate::transaction::Transaction;

type Answer = Result<ServiceReply>;

const GONE: &str = "That is no longer on this cabinet.";
const NO_CLOCK: &str =
    "The cabinet does not know the time. Set its clock, or let the event run until you end it.";

pub(crate) fn answer(store: &mut StoreInner, request: &ServiceRequest) -> Answer {
    store.crash_file.set(None);
    match *request {
        ServiceRequest::TryCode(entrance, seal, now) => {
            let ServiceCode(seal_hash) = store.transact(|tx, _| tx.singleton())?;
            let denial = store.try_seal(entrance.into(), seal_hash, Some(seal), now)?;
            Ok(denial.map_or(ServiceReply::Done, ServiceReply::Denied))
        }
        ServiceRequest::SetCode(seal) => {
            let done =
                change(store, |tx| tx.set(ServiceCode(seal.map(SealHash::new).transpose()?)))?;
            let lock_ids = [LockId::Panel, LockId::TestSwitch];
            store.with_locks(|locks| lock_ids.map(|lock_id| locks.unlock(lock_id))).map(|_| done)
        }
        ServiceRequest::DamageNotices => {
            let Notices(notices) = store.transact(|tx, _| tx.singleton())?;
            Ok(ServiceReply::DamageNotices(first(notices.iter().map(fitted))))
        }
        ServiceRequest::ClearDamageNotices => change(store, |tx| tx.set(Notices::default())),
        ServiceRequest::Wire(ref wiring) => change(store, |tx| tx.set(wiring.clone())),
        ServiceRequest::Books => store.transact(|tx, options| {
            let books = books::ledger(tx, options.calendar.business_day())?.into();
            let collections = first(collections::latest(tx, BOOK_COLLECTIONS)?.into_iter());
            Ok(ServiceReply::Books(Books { collections, ..books }))
        }),
        ServiceRequest::Collect => {
            let reply = store.write(collect)?;
            if matches!(reply, ServiceReply::Collected(_)) {
                store.maintenance.renew_copy();
                store.daily_backups.renew();
            }
            Ok(reply)
        }
        ServiceRequest::EndGuide => change(store, |tx| tx.set(OffersGuide(false))),
        ServiceRequest::Entries(query) => store.transact(|tx, options| {
            let censor = Censor::new(tx, &options.words)?;
            entries::page(tx, query, &censor, &options.calendar).map(ServiceReply::Entries)
        }),
        ServiceRequest::Hide(run, visibility) => {
            store.write(|tx, _| hide(tx, run, visibility != Visibility::Shown).map(done_if_found))
        }
        ServiceRequest::Rename(run, name) => {
            store.write(|tx, _| renaming::rename(tx, run, name).map(done_if_found))
        }
        ServiceRequest::RemoveName(name) => set_removed(store, name, true),
        ServiceRequest::AllowName(name) => set_removed(store, name, false),
        ServiceRequest::StartEvent(ref plan) => store.write(|tx, options| {
            let end = match (plan.hours, options.calendar.now()) {
                (None, _) => End::WhenTold,
                (Some(hours), Some(now)) => End::At(now.after_hours(hours.get())),
                (Some(_), None) => return Ok(refused(NO_CLOCK)),
            };
            let id = EventId::Cabinet(entropy()? as u64);
            let (name, world) = (plan.name.clone(), WorldTop::new());
            let event = Event { id, name, seed: plan.seed, end, world };
            tx.change(|events: &mut Events| events.set_own(event))?;
            Ok(ServiceReply::Done)
        }),
        ServiceRequest::EndEvent => store.write(|tx, options| {
            let (now, clock) = (options.calendar.now(), tx.singleton()?);
            let is_on = |event: &&mut Event| {
                let state = event.state(clock, &options.calendar);
                event.is_own() && state.is_some_and(|state| state != EventState::Ended)
            };
            tx.change(|Events(events)| {
                events.iter_mut().filter(is_on).for_each(|event| event.end = End::Told(now))
            })?;
            Ok(ServiceReply::Done)
        }),
        ServiceRequest::RemoveEvent => {
            change(store, |tx| tx.change(|Events(events)| events.retain(|event| !event.is_own())))
        }
        ServiceRequest::Reseal(house, seal) => {
            let reply = store.write(|tx, _| match houses::find(tx, house)? {
                Some(record) if record.is_guest() => Ok(refused("A guest has no seal.")),
                Some(record) => {
                    tx.put(&HouseRecord { seal_hash: Some(SealHash::new(seal)?), ..record })?;
                    Ok(ServiceReply::Done)
                }
                None => Ok(refused(GONE)),
            })?;
            store.with_locks(|locks| locks.unlock(LockId::House(house.0))).map(|()| reply)
        }
        ServiceRequest::Recall(house) => store.write(|tx, _| match houses::find(tx, house)? {
            Some(record) => houses::put_as_latest(tx, record).map(|()| ServiceReply::Done),
            None => Ok(refused(GONE)),
        }),
        ServiceRequest::Reset(what) => {
            let done = change(store, |tx| reset(tx, what))?;
            store.maintenance.renew_copy();
            store.review_settings().map(|()| done)
        }
        ServiceRequest::Backup => stick::back_up(store),
        ServiceRequest::Export(house) => {
            Ok(stick::export(store, house)?.unwrap_or_else(|| refused(GONE)))
        }
        ServiceRequest::Files(kind) => Ok(stick::list(store, kind)),
        ServiceRequest::Check(kind, ref name) => Ok(stick::check(store, kind, name.clone())),
        ServiceRequest::Import(kind, ref name) => Ok(stick::import(store, kind, name.clone())),
        ServiceRequest::Follow(job) => stick::follow(store, job),
    }
}

fn change(store: &mut StoreInner, work: impl Fn(&Transaction<'_>) -> Result<()>) -> Answer {
    store.write(|tx, _| work(tx)).map(|()| ServiceReply::Done)
}

fn done_if_found(is_found: bool) -> ServiceReply {
    if is_found { ServiceReply::Done } else { refused(GONE) }
}

/// Says whether either game has a score with this id.
fn hide(tx: &Transaction<'_>, run: RunId, hidden: bool) -> Result<bool> {
    match scores::find(tx, run)? {
        Some(record) => scores::enter(tx, ScoreRecord { hidden, ..record }).map(|()| true),
        None => games::edit(tx, run, |record| record.hidden = hidden),
    }
}

fn set_removed(store: &mut StoreInner, name: Name, is_removed: bool) -> Answer {
    store.write(|tx, _| {
        let mut names: RemovedNames = tx.singleton()?;
        if !names.set(name, is_removed) {
            return Ok(refused("1,000 names are removed already. Put this one in the deny list."));
        }
        tx.set(names).map(|()| ServiceReply::Done)
    })
}

fn collect(tx: &Transaction<'_>, options: &StoreOptions) -> Answer {
    let takings = tx.singleton::<Accounts>()?.since_reset;
    if takings.is_empty() {
        return Ok(refused("There is nothing to collect."));
    }
    let (at, currency) = (options.calendar.local_time(), tx.policy(options)?.currency);
    let collection = Collection { at, takings, currency };
    tx.put(&CollectionRecord { id: entropy()?, collection })?;
    reset(tx, Reset::Books).map(|()| ServiceReply::Collected(collection))
}

fn reset(tx: &Transaction<'_>, what: Reset) -> Result<()> {
    let entry = |change: fn(&mut Accounts)| {
        tx.change(|restores: &mut Restores| restores.follow_reset(change))?;
        tx.change(|accounts: &mut Accounts| {
            change(accounts);
            accounts.entries = accounts.entries.saturating_add(1);
        })
    };
    match what {
        Reset::Scores => {
            withdrawals::withdraw_all(tx)?;
            tx.clear(&["scores", "standings", "flood_games", "replays"])
        }
        Reset::Houses => tx.clear(&["houses", "snapshots", "parts"]),
        Reset::Books => entry(|accounts| accounts.since_reset = Takings::default()),
        Reset::Credits => entry(|accounts| accounts.purse = Purse::default()),
        Reset::Choices => {
            tx.set(Overrides::default())?;
            tx.set(RestoredSettings::default())
        }
    }
}

fn refused(why: impl std::fmt::Display) -> ServiceReply {
    ServiceReply::Refused(fitted(why))
}

/// As many as fit.
fn first<T, const N: usize>(items: impl Iterator<Item = T>) -> heapless::Vec<T, N> {
    items.take(N).collect()
}

impl From<Ledger> for Books {
    fn from(Ledger { lifetime, since_reset, undated, days, weeks }: Ledger) -> Self {
        let dated = |(day, takings): (Day, Takings)| (day.into(), takings);
        let days = first(days.into_iter().map(dated));
        let weeks = first(weeks.into_iter().map(dated));
        Self { lifetime, since_reset, undated, days, weeks, ..Self::default() }
    }
}
