//! Events' seeds. Each follows from one secret, so every copy of the server and every backup agrees
//! on it. Today's Flood has no row at all: its id is its day.

use naqbu_wire::{Day, Seed};
use sha2::{Digest, Sha256};
use sqlx::Row;

use super::{Db, Result, labels, sql};

/// A daily seed's lowest bits are its day, so that its games are recognised however late they come.
const DAY_BITS: u64 = 0xffff;

/// The upper half of a tournament's seed. The lower half is a signature, so that its games are
/// recognised even by a backup from before the tournament was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TournamentKey(pub(super) u32);

/// Whose seed a game has.
pub(super) enum Origin {
    Daily(Day),
    Tournament(TournamentKey),
    Ordinary,
}

pub(super) struct Seeds(Vec<u8>);

impl Seeds {
    pub(super) async fn load(db: &mut Db) -> Result<Self> {
        sql::only(&sql::run(db, "SELECT secret FROM daily_secret", []).await?)?
            .try_get("secret")
            .map(Self)
    }

    fn hash(&self, parts: &[&[u8]]) -> u64 {
        let hash = Sha256::new_with_prefix(&self.0).chain_update(parts.concat()).finalize();
        u64::from_be_bytes(hash.as_chunks().0[0])
    }

    pub(super) fn daily(&self, day: Day) -> Seed {
        Seed(self.hash(&[&day.0.to_be_bytes()]) & !DAY_BITS | u64::from(day.0) & DAY_BITS)
    }

    /// The keys that tournaments with this name take, one after another.
    pub(super) fn keys(&self, name: &str) -> impl Iterator<Item = TournamentKey> {
        let name = labels::folded(name);
        (0..u32::MAX).map(move |turn| {
            TournamentKey(self.hash(&[b"name", &turn.to_be_bytes(), name.as_bytes()]) as u32)
        })
    }

    pub(super) fn tournament(&self, TournamentKey(key): TournamentKey) -> Seed {
        Seed(u64::from(key) << 32 | self.hash(&[b"key", &key.to_be_bytes()]) >> 32)
    }

    pub(super) fn origin(&self, seed: Seed) -> Origin {
        let (day, key) = (Day((seed.0 & DAY_BITS) as u32), TournamentKey((seed.0 >> 32) as u32));
        match seed {
            _ if seed == self.daily(day) => Origin::Daily(day),
            _ if seed == self.tournament(key) => Origin::Tournament(key),
            _ => Origin::Ordinary,
        }
    }
}
