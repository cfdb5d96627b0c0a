//! Houses and guests: which are kept, which are archived or forgotten, and how they are listed.

use naqbu_records::{
    GUEST_SLOTS, HOUSE_ROOM, HOUSE_ROWS, House, HouseFilter, HouseId, HousePage, HouseQuery,
    Listing, RunHeader, ScoredRun,
};
use naqbu_rules::{Family, Name};
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::record::Flaw;
use crate::singletons::locks::SealHash;
use crate::tables::censor::Censor;
use crate::tables::heroes;
use crate::transaction::{TableRecord, Transaction, key};

/// No cabinet is played this often, and counting on from it cannot overflow.
const MOST_PLAYED: i64 = 1 << 60;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct HouseRecord {
    pub house: House,
    pub seal_hash: Option<SealHash>,
    /// The living hero as last saved, so that a list need not read the snapshot.
    pub hero: Option<ScoredRun>,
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
pub(crate) enum Category {
    Archive,
    Sealed,
    GuestHero,
    GuestEstate,
    /// These are kept as sealed houses are, but never take the room of one.
    PaidGuest,
}

impl TableRecord for HouseRecord {
    const TABLE: &str = "houses";
    const KEYS: &[&str] = &["house", "place", "played", "name"];
    const IS_STORED_TWICE: bool = true;

    fn keys(&self) -> Vec<Value> {
        let name = self.name().as_str().to_uppercase();
        vec![key(self.house.id.0), (self.category() as u8).into(), self.played.into(), name.into()]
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
        let (seal_hash, hero, lost_hero, archived, is_paid_for) = Default::default();
        Self { house, seal_hash, hero, lost_hero, archived, played: 0, is_paid_for }
    }

    /// Sets `is_paid_for` if the house or its living hero shows a payment. A free heir's run shows
    /// none, so only the end of a run clears it.
    pub fn note_payment(&mut self, hero: Option<RunHeader>) {
        let is_paid = |hero: RunHeader| hero.account.paid || hero.account.seconds_left.is_some();
        self.is_paid_for |= self.house.free_heir || hero.is_some_and(is_paid);
    }

    pub fn name(&self) -> Name {
        let of_hero = self.hero.map(|hero| hero.score.name);
        let of_forebear = self.house.estate.as_ref().map(Family::name);
        self.house.name.or(of_hero).or(of_forebear).unwrap_or_default()
    }

    pub fn is_guest(&self) -> bool {
        self.house.name.is_none() && self.seal_hash.is_none()
    }

    fn category(&self) -> Category {
        match (self.is_guest(), self.is_paid_for, self.hero) {
            (true, false, Some(_)) => Category::GuestHero,
            (true, false, None) => Category::GuestEstate,
            _ if self.archived => Category::Archive,
            (true, true, _) => Category::PaidGuest,
            (false, ..) => Category::Sealed,
        }
    }

    pub fn listing(&self) -> Listing {
        let (house, sealed) = (self.house.id, self.seal_hash.is_some());
        Listing { house, name: self.name(), sealed, hero: self.hero }
    }

    fn public_listing(&self, censor: &Censor<'_>) -> Listing {
        let hero = self.hero.map(|hero| hero.with(|score| score.name = censor.masked(score.name)));
        Listing { name: censor.masked(self.name()), hero, ..self.listing() }
    }
}

pub(crate) fn find(tx: &Transaction<'_>, house: HouseId) -> Result<Option<HouseRecord>> {
    tx.find(key(house.0))
}

/// Stores the house as the most recently played. The least recently played may be archived or
/// forgotten.
pub(crate) fn put_as_latest(tx: &Transaction<'_>, mut record: HouseRecord) -> Result<()> {
    let latest = tx.ids("SELECT ifnull(max(played), 0) FROM houses WHERE place > 0", [])?[0];
    if record.played != latest || latest == 0 {
        record.played = latest.saturating_add(1).min(MOST_PLAYED - 1);
    }
    record.archived = false;
    if put(tx, &record)? { make_room(tx) } else { Ok(()) }
}

/// Stores the house as it is. A guest who has left nothing is forgotten.
pub(crate) fn put(tx: &Transaction<'_>, record: &HouseRecord) -> Result<bool> {
    if record.is_guest() && record.hero.is_none() && record.house.estate.is_none() {
        return forget(tx, record.house.id).map(|()| true);
    }
    tx.put(record)
}

fn forget(tx: &Transaction<'_>, house: HouseId) -> Result<()> {
    heroes::discard(tx, house)?;
    tx.run("DELETE FROM houses WHERE house = ?", [key(house.0)])
}

pub(crate) fn make_room(tx: &Transaction<'_>) -> Result<()> {
    let surplus = |category: Category, room: usize| {
        let query =
            "SELECT rowid FROM houses WHERE place = ? ORDER BY played DESC LIMIT -1 OFFSET ?";
        tx.ids(query, [category as u32, room as u32])
    };
    let old = [surplus(Category::Sealed, HOUSE_ROOM)?, surplus(Category::PaidGuest, HOUSE_ROOM)?];
    for id in old.concat() {
        tx.put(&HouseRecord { archived: true, ..tx.at(id)? })?;
    }
    // The guest in play has a slot too, so that merely starting a game costs nobody theirs.
    let rooms = [(Category::GuestHero, GUEST_SLOTS + 1), (Category::GuestEstate, GUEST_SLOTS)];
    for (category, room) in rooms {
        for id in surplus(category, room)? {
            forget(tx, tx.at::<HouseRecord>(id)?.house.id)?;
        }
    }
    Ok(())
}

/// The houses that can be continued: neither the archive, nor a guest who has been replaced.
fn in_use() -> String {
    let guests = Category::GuestHero as u8;
    format!(
        "houses WHERE place > 0 AND rowid NOT IN (SELECT rowid FROM houses WHERE place = {guests}
         ORDER BY played DESC LIMIT -1 OFFSET {GUEST_SLOTS})"
    )
}

pub(crate) fn count_in_use(tx: &Transaction<'_>) -> Result<u32> {
    tx.count(&in_use(), [])
}

pub(crate) fn count(tx: &Transaction<'_>, category: Category) -> Result<u32> {
    tx.count("houses WHERE place = ?", [category as u8])
}

/// The most recently played of those that are not a guest's estate.
pub(crate) fn latest(tx: &Transaction<'_>, censor: &Censor<'_>) -> Result<Option<Listing>> {
    let query = "SELECT rowid FROM houses WHERE place IN (?, ?, ?) ORDER BY played DESC LIMIT 1";
    let places =
        [Category::Sealed, Category::GuestHero, Category::PaidGuest].map(|category| category as u8);
    let latest = tx.ids(query, places)?.pop();
    latest.map(|id| Ok(tx.at::<HouseRecord>(id)?.public_listing(censor))).transpose()
}

pub(crate) fn page(
    tx: &Transaction<'_>,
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
            (format!("houses WHERE place = {}", Category::Archive as u8), BY_NAME)
        }
    };
    let select = format!("SELECT rowid FROM {filter} ORDER BY {order} LIMIT {HOUSE_ROWS} OFFSET ?");
    let mut rows = heapless::Vec::new();
    for id in tx.ids(&select, [query.skip])? {
        rows.push(tx.at::<HouseRecord>(id)?.public_listing(censor)).ok();
    }
    Ok(HousePage { query, total: tx.count(&filter, [])?, rows })
}
