//! Seals, and the lock that follows five wrong ones.

use std::collections::BTreeMap;

use naqbu_records::{Denial, Entrance, HouseId, LOCK_TIME, Millis, SEAL_TRIES, Seal};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Result, entropy};

/// A salted hash of a seal.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Secret {
    salt: [u8; 16],
    hash: [u8; 32],
}

impl Secret {
    pub fn new(seal: Seal) -> Result<Self> {
        Ok(Self::salted(entropy()?.to_be_bytes(), seal))
    }

    fn salted(salt: [u8; 16], seal: Seal) -> Self {
        let hash = Sha256::new().chain_update(salt).chain_update(seal.secret()).finalize();
        Self { salt, hash: hash.into() }
    }

    fn fits(&self, seal: Seal) -> bool {
        *self == Self::salted(self.salt, seal)
    }
}

/// What a seal opens.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Door {
    /// The service menu, by the buttons that anybody can reach.
    Panel,
    House(u128),
    /// The service menu, from inside the cabinet.
    TestSwitch,
}

impl From<Entrance> for Door {
    fn from(entrance: Entrance) -> Self {
        match entrance {
            Entrance::Panel => Self::Panel,
            Entrance::TestSwitch => Self::TestSwitch,
        }
    }
}

impl From<HouseId> for Door {
    fn from(house: HouseId) -> Self {
        Self::House(house.0)
    }
}

/// How many wrong seals in a row each door has had.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct WrongTries(BTreeMap<Door, u8>);

/// The locks are kept in memory, so that they hold on a disk that cannot be written.
pub(super) struct Locks {
    pub tries: WrongTries,
    /// When each door was locked. One that was locked before this boot counts from power-on.
    since: BTreeMap<Door, Millis>,
}

impl Locks {
    pub fn new(tries: WrongTries) -> Self {
        Self { tries, since: BTreeMap::new() }
    }

    /// Trying no seal only asks how the lock stands.
    pub fn try_seal(
        &mut self,
        door: Door,
        secret: Secret,
        seal: Option<Seal>,
        now: Millis,
    ) -> Result<(), Denial> {
        self.release_expired(now);
        let mut wrong = self.tries.0.get(&door).copied().unwrap_or(0);
        if let (Some(seal), ..SEAL_TRIES) = (seal, wrong) {
            if secret.fits(seal) {
                self.unlock(door);
                return Ok(());
            }
            wrong += 1;
            self.tries.0.insert(door, wrong);
            self.since.insert(door, now);
        }
        Err(match SEAL_TRIES.saturating_sub(wrong) {
            0 => Denial::Locked { wait: opens_at(&self.since, door) - now },
            tries_left => Denial::Wrong { tries_left },
        })
    }

    pub fn unlock(&mut self, door: Door) {
        self.tries.0.remove(&door);
        self.since.remove(&door);
    }

    pub fn release_expired(&mut self, now: Millis) {
        let Self { tries: WrongTries(tries), since } = self;
        tries.retain(|&door, &mut wrong| wrong < SEAL_TRIES || now < opens_at(since, door));
        since.retain(|door, _| tries.contains_key(door));
    }
}

fn opens_at(since: &BTreeMap<Door, Millis>, door: Door) -> Millis {
    since.get(&door).copied().unwrap_or(Millis(0)) + LOCK_TIME
}
