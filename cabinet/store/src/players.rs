//! Answers what the machine asks on behalf of players.

use naqbu_records::{
    Health, HouseUpdate, NameVerdict, OpenHouse, Posting, Reply, Request, Run, RunId, Score,
    StoreFault, StoreSummary,
};

use super::books::{self, Till};
use super::censor::Censor;
use super::houses::{self, HouseRecord, Place};
use super::keeper::Keeper;
use super::locks::Secret;
use super::scores::{self, ScoreRecord};
use super::session::Session;
use super::settings::CabinetLabel;
use super::singles::{Choices, Code};
use super::{Result, StoreOptions, boards, heroes, service};

pub(super) fn answer(keeper: &mut Keeper, request: &Request) -> Result<Reply> {
    match request {
        Request::Summary => {
            keeper.playing.set(None);
            let summary = keeper.transact(summary)?;
            let (health, has_new_settings) = (keeper.health(), keeper.has_new_settings);
            Ok(Reply::Summary(StoreSummary { health, has_new_settings, ..summary }))
        }
        Request::Choose(choice) => {
            let sound_policy = keeper.start.as_ref().and_then(|start| start.sound_policy);
            write(keeper, |session, _| {
                session.change(|choices: &mut Choices| {
                    choices.make(*choice);
                    sound_policy.into_iter().for_each(|policy| choices.drop_same_as(policy));
                })?;
                Ok(Reply::Stored)
            })
        }
        Request::Bank(tally) => write(keeper, |session, options| {
            books::bank(session, *tally, &options.calendar).map(|()| Reply::Stored)
        }),
        Request::Save(update, run) => {
            keeper.playing.set(Some(update.house.id));
            write(keeper, |session, options| save(session, options, update, run))?;
            Ok(Reply::Stored)
        }
        Request::Record(update, run, posting) => write(keeper, |session, options| {
            let house = save(session, options, update, run)?;
            enter_score(session, options, &house, run.score(), *posting)
        }),
        Request::End(update, score, posting) => {
            keeper.playing.set(None);
            write(keeper, |session, options| {
                let house = bury(session, options, update, score.run)?;
                enter_score(session, options, &house, *score, *posting)
            })
        }
        Request::Open(knock) => open(keeper, *knock),
        Request::Houses(query) => {
            show(keeper, |session, censor| houses::page(session, *query, censor).map(Reply::Houses))
        }
        Request::Board(query) => {
            show(keeper, |session, censor| boards::page(session, *query, censor).map(Reply::Board))
        }
        Request::CheckName(name) => {
            let is_allowed = show(keeper, |_, censor| Ok(censor.allows(name.as_str())))
                .unwrap_or_else(|_| keeper.options.words.allows(name.as_str()));
            Ok(Reply::Name(if is_allowed { NameVerdict::Allowed } else { NameVerdict::Refused }))
        }
        // The link answers these itself.
        Request::Online(_) => Ok(Reply::Failed(StoreFault::Unavailable)),
        Request::Service(request) => service::answer(keeper, request).map(Reply::Service),
    }
}

/// A transaction that counts as play if it changes anything.
pub(super) fn write<T>(
    keeper: &mut Keeper,
    work: impl Fn(&Session<'_>, &StoreOptions) -> Result<T>,
) -> Result<T> {
    let (writes, now) = (keeper.writes, keeper.uptime);
    let value = keeper.transact(work)?;
    if keeper.writes != writes {
        keeper.upkeep.note_play(now);
        // An idle cabinet writes nothing, so a lock that has run out is stored as open only now.
        keeper.with_locks(|locks| locks.release_expired(now)).ok();
    }
    Ok(value)
}

/// A transaction that reads names for the screen.
pub(super) fn show<T>(
    keeper: &mut Keeper,
    read: impl Fn(&Session<'_>, &Censor<'_>) -> Result<T>,
) -> Result<T> {
    keeper.transact(|session, options| read(session, &Censor::new(session, &options.words)?))
}

fn summary(session: &Session<'_>, options: &StoreOptions) -> Result<StoreSummary> {
    Ok(StoreSummary {
        choices: session.single::<Choices>()?.0,
        purse: session.single::<Till>()?.purse,
        has_code: session.single::<Code>()?.0.is_some(),
        wiring: session.single()?,
        cabinet: service::cut_to_fit(CabinetLabel::of(session)?),
        health: Health::Sound,
        has_new_settings: false,
        houses: houses::count_in_use(session)?,
        guest_estates: houses::count(session, Place::GuestEstate)?,
        latest: houses::latest(session, &Censor::new(session, &options.words)?)?,
    })
}

/// Banks the tally, and gives the house's record as it is now to be.
fn take_update(
    session: &Session<'_>,
    options: &StoreOptions,
    HouseUpdate { house, new_seal, tally }: &HouseUpdate,
) -> Result<HouseRecord> {
    books::bank(session, *tally, &options.calendar)?;
    let stored = houses::find(session, house.id)?;
    let was_guest = stored.as_ref().is_none_or(HouseRecord::is_guest);
    let mut record = stored.unwrap_or_else(|| HouseRecord::new(house.clone()));
    (record.house, record.lost_hero) = (house.clone(), false);
    if let (None, Some(seal)) = (record.secret, new_seal) {
        record.secret = Some(Secret::new(*seal)?);
    }
    if was_guest && !record.is_guest() {
        scores::adopt(session, house.id)?;
    }
    Ok(record)
}

fn save(
    session: &Session<'_>,
    options: &StoreOptions,
    update: &HouseUpdate,
    run: &Run,
) -> Result<HouseRecord> {
    let mut record =
        HouseRecord { hero: Some(run.score()), ..take_update(session, options, update)? };
    record.note_payment(Some(run.header));
    heroes::save(session, run)?;
    houses::keep(session, record.clone()).map(|()| record)
}

fn bury(
    session: &Session<'_>,
    options: &StoreOptions,
    update: &HouseUpdate,
    run: RunId,
) -> Result<HouseRecord> {
    let mut record = take_update(session, options, update)?;
    // An end that comes late must not bury an heir who has been saved meanwhile.
    if record.hero.take_if(|hero| hero.run == run).is_some() {
        heroes::discard(session, record.house.id)?;
    }
    record.is_paid_for &= record.hero.is_some();
    record.note_payment(None);
    houses::keep(session, record.clone()).map(|()| record)
}

fn enter_score(
    session: &Session<'_>,
    options: &StoreOptions,
    house: &HouseRecord,
    score: Score,
    posting: Posting,
) -> Result<Reply> {
    let record = ScoreRecord {
        score,
        of_sealed_house: !house.is_guest(),
        lives_on: house.hero.is_some_and(|hero| hero.run == score.run),
        posting: posting == Posting::Post,
        ..scores::find(session, score.run)?.unwrap_or(ScoreRecord::new(score))
    };
    scores::enter(session, record)?;
    boards::ranks(session, score.run, &Censor::new(session, &options.words)?).map(Reply::Ended)
}

fn open(keeper: &mut Keeper, OpenHouse { house, seal, now }: OpenHouse) -> Result<Reply> {
    const LOST: Reply = Reply::Failed(StoreFault::Damaged);
    // A hero whose death could not be stored would be back after the next boot.
    if !keeper.health().can_store() {
        return Ok(Reply::Failed(StoreFault::Unavailable));
    }
    let Some(record) = keeper.transact(|session, _| houses::find(session, house))? else {
        return Ok(LOST);
    };
    if let Some(denial) = keeper.try_seal(house.into(), record.secret, seal, now)? {
        return Ok(Reply::Denied(denial));
    }
    keeper.playing.set(Some(house));
    keeper.transact(|session, _| {
        Ok(match houses::find(session, house)? {
            Some(record) if record.lost_hero => {
                houses::put(session, &HouseRecord { lost_hero: false, ..record })?;
                LOST
            }
            Some(HouseRecord { house, hero, .. }) => {
                let run = hero.map(|_| heroes::load(session, house.id)).transpose()?;
                Reply::Opened(house, run)
            }
            None => LOST,
        })
    })
}
