//! Houses and guests: who is kept, who makes way, and how they are listed.

use naqbu_records::{
    GUEST_SLOTS, HOUSE_ROOM, HOUSE_ROWS, House, HouseFilter, HouseId, HousePage, HouseQuery,
    Listing, RunHeader, Score,
};
use naqbu_rules::{Family, Name};
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};

use super::censor::Censor;
use super::locks::Secret;
use super::record::Flaw;
use super::session::{Filed, Session, key};
use super::{Result, heroes};

/// No cabinet is played this often, and counting on from it cannot overflow.
const MOST_PLAYED: i64 = 1 << 60;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct HouseRecord {
    pub house: House,
    pub secret: Option<Secret>,
    /// The living hero as last saved, so that a list need not read the snapshot.
    pub hero: Option<Score>,
    /// The hero's saves were damaged, and the player has yet to be told.
    pub lost_hero: bool,
    pub archived: bool,
    /// Higher is more recent.
    pub played: i64,
    /// A credit has gone into its living hero, or it is owed a free heir.
    pub is_paid_for: bool,
}

/// The `place` column.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Archive,
    Sealed,
    GuestHero,
    GuestEstate,
    /// These are kept as sealed houses are, but never take the room of one.
    PaidGuest,
}

impl Filed for HouseRecord {
    const TABLE: &str = "houses";
    const KEYS: &[&str] = &["house", "place", "played", "name"];
    const HAS_TWIN: bool = true;

    fn keys(&self) -> Vec<Value> {
        let name = self.name().as_str().to_uppercase();
        vec![key(self.house.id.0), (self.place() as u8).into(), self.played.into(), name.into()]
    }

    fn check(&self) -> Result<(), Flaw> {
        let is_own = self.hero.is_none_or(|hero| hero.house == self.house.id);
        if !is_own || !(0..MOST_PLAYED).contains(&self.played) {
            return Err(Flaw::Misfiled);
        }
        self.house.estate.iter().try_for_each(Family::validate).map_err(Flaw::impossible)
    }
}

impl HouseRecord {
    pub fn new(house: House) -> Self {
        let (secret, hero, lost_hero, archived, is_paid_for) = Default::default();
        Self { house, secret, hero, lost_hero, archived, played: 0, is_paid_for }
    }

    /// Takes account of the house and of its living hero. A free heir has no mark of their own, so
    /// only the end of a run clears this.
    pub fn note_payment(&mut self, hero: Option<RunHeader>) {
        let is_paid = |hero: RunHeader| hero.meter.paid || hero.meter.seconds_left.is_some();
        self.is_paid_for |= self.house.free_heir || hero.is_some_and(is_paid);
    }

    pub fn name(&self) -> Name {
        let of_hero = self.hero.map(|hero| hero.name);
        let of_forebear = self.house.estate.as_ref().map(Family::name);
        self.house.name.or(of_hero).or(of_forebear).unwrap_or_default()
    }

    pub fn is_guest(&self) -> bool {
        self.house.name.is_none() && self.secret.is_none()
    }

    fn place(&self) -> Place {
        match (self.is_guest(), self.is_paid_for, self.hero) {
            (true, false, Some(_)) => Place::GuestHero,
            (true, false, None) => Place::GuestEstate,
            _ if self.archived => Place::Archive,
            (true, true, _) => Place::PaidGuest,
            (false, ..) => Place::Sealed,
        }
    }

    pub fn listing(&self) -> Listing {
        let (house, sealed) = (self.house.id, self.secret.is_some());
        Listing { house, name: self.name(), sealed, hero: self.hero }
    }

    fn public_listing(&self, censor: &Censor<'_>) -> Listing {
        let hero = self.hero.map(|hero| Score { name: censor.masked(hero.name), ..hero });
        Listing { name: censor.masked(self.name()), hero, ..self.listing() }
    }
}

pub(super) fn find(session: &Session<'_>, house: HouseId) -> Result<Option<HouseRecord>> {
    session.find(key(house.0))
}

/// Stores the house as the most recently played. The least recently played may have to make way.
pub(super) fn keep(session: &Session<'_>, mut record: HouseRecord) -> Result<()> {
    let latest = session.ids("SELECT ifnull(max(played), 0) FROM houses WHERE place > 0", [])?[0];
    if record.played != latest || latest == 0 {
        record.played = latest.saturating_add(1).min(MOST_PLAYED - 1);
    }
    record.archived = false;
    if put(session, &record)? { make_room(session) } else { Ok(()) }
}

/// Stores the house as it is. A guest who has left nothing is forgotten.
pub(super) fn put(session: &Session<'_>, record: &HouseRecord) -> Result<bool> {
    if record.is_guest() && record.hero.is_none() && record.house.estate.is_none() {
        return forget(session, record.house.id).map(|()| true);
    }
    session.put(record)
}

fn forget(session: &Session<'_>, house: HouseId) -> Result<()> {
    heroes::discard(session, house)?;
    session.run("DELETE FROM houses WHERE house = ?", [key(house.0)])
}

pub(super) fn make_room(session: &Session<'_>) -> Result<()> {
    let surplus = |place: Place, room: usize| {
        let query =
            "SELECT rowid FROM houses WHERE place = ? ORDER BY played DESC LIMIT -1 OFFSET ?";
        session.ids(query, [place as u32, room as u32])
    };
    for id in [surplus(Place::Sealed, HOUSE_ROOM)?, surplus(Place::PaidGuest, HOUSE_ROOM)?].concat()
    {
        session.put(&HouseRecord { archived: true, ..session.at(id)? })?;
    }
    // The guest in play has a slot too, so that merely starting a game costs nobody theirs.
    for (place, room) in [(Place::GuestHero, GUEST_SLOTS + 1), (Place::GuestEstate, GUEST_SLOTS)] {
        for id in surplus(place, room)? {
            forget(session, session.at::<HouseRecord>(id)?.house.id)?;
        }
    }
    Ok(())
}

/// The houses that can be continued: neither the archive, nor a guest who has been replaced.
fn in_use() -> String {
    let guests = Place::GuestHero as u8;
    format!(
        "houses WHERE place > 0 AND rowid NOT IN (SELECT rowid FROM houses WHERE place = {guests}
         ORDER BY played DESC LIMIT -1 OFFSET {GUEST_SLOTS})"
    )
}

pub(super) fn count_in_use(session: &Session<'_>) -> Result<u32> {
    session.count(&in_use(), [])
}

pub(super) fn count(session: &Session<'_>, place: Place) -> Result<u32> {
    session.count("houses WHERE place = ?", [place as u8])
}

/// The most recently played of those that are not a guest's estate.
pub(super) fn latest(session: &Session<'_>, censor: &Censor<'_>) -> Result<Option<Listing>> {
    let query = "SELECT rowid FROM houses WHERE place IN (?, ?, ?) ORDER BY played DESC LIMIT 1";
    let places = [Place::Sealed, Place::GuestHero, Place::PaidGuest].map(|place| place as u8);
    let latest = session.ids(query, places)?.pop();
    latest.map(|id| Ok(session.at::<HouseRecord>(id)?.public_listing(censor))).transpose()
}

pub(super) fn page(
    session: &Session<'_>,
    query: HouseQuery,
    censor: &Censor<'_>,
) -> Result<HousePage> {
    const BY_NAME: &str = "name, played DESC";
    let (filter, order) = match query.filter {
        HouseFilter::Recent => (in_use(), "played DESC"),
        HouseFilter::Initials(first, last) => {
            (format!("{} AND unicode(name) BETWEEN {first} AND {last}", in_use()), BY_NAME)
        }
        HouseFilter::Archived => {
            (format!("houses WHERE place = {}", Place::Archive as u8), BY_NAME)
        }
    };
    let select = format!("SELECT rowid FROM {filter} ORDER BY {order} LIMIT {HOUSE_ROWS} OFFSET ?");
    let mut rows = heapless::Vec::new();
    for id in session.ids(&select, [query.skip])? {
        rows.push(session.at::<HouseRecord>(id)?.public_listing(censor)).ok();
    }
    Ok(HousePage { query, total: session.count(&filter, [])?, rows })
}
