//! Seals, and the lock that follows five wrong ones.

use std::collections::BTreeMap;

use naqbu_records::{Denial, Entrance, LOCK_TIME, Millis, SEAL_TRIES, Seal};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::error::Result;
use crate::system::entropy::entropy;

/// A salted hash of a seal.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct SealHash {
    salt: [u8; 16],
    hash: [u8; 32],
}

impl SealHash {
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

/// Which lock a seal is tried on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum LockId {
    /// The service menu, by the buttons that anybody can reach.
    Panel,
    House(u128),
    /// The service menu, from inside the cabinet.
    TestSwitch,
}

impl From<Entrance> for LockId {
    fn from(entrance: Entrance) -> Self {
        match entrance {
            Entrance::Panel => Self::Panel,
            Entrance::TestSwitch => Self::TestSwitch,
        }
    }
}

/// How many wrong seals in a row each lock has had.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WrongTries(BTreeMap<LockId, u8>);

/// The locks are kept in memory, so that they hold on a disk that cannot be written.
pub(crate) struct Locks {
    pub tries: WrongTries,
    /// When each lock closed. One that closed before this boot counts from power-on.
    since: BTreeMap<LockId, Millis>,
}

impl Locks {
    pub fn new(tries: WrongTries) -> Self {
        Self { tries, since: BTreeMap::new() }
    }

    /// Trying no seal only asks how the lock stands.
    pub fn try_seal(
        &mut self,
        lock_id: LockId,
        seal_hash: SealHash,
        seal: Option<Seal>,
        now: Millis,
    ) -> Result<(), Denial> {
        self.release_expired(now);
        let mut wrong = self.tries.0.get(&lock_id).copied().unwrap_or(0);
        if let (Some(seal), ..SEAL_TRIES) = (seal, wrong) {
            if seal_hash.fits(seal) {
                self.unlock(lock_id);
                return Ok(());
            }
            wrong += 1;
            self.tries.0.insert(lock_id, wrong);
            self.since.insert(lock_id, now);
        }
        Err(match SEAL_TRIES.saturating_sub(wrong) {
            0 => Denial::Locked { wait: opens_at(&self.since, lock_id) - now },
            tries_left => Denial::Wrong { tries_left },
        })
    }

    pub fn unlock(&mut self, lock_id: LockId) {
        self.tries.0.remove(&lock_id);
        self.since.remove(&lock_id);
    }

    pub fn release_expired(&mut self, now: Millis) {
        let Self { tries: WrongTries(tries), since } = self;
        tries.retain(|&lock_id, &mut wrong| wrong < SEAL_TRIES || now < opens_at(since, lock_id));
        since.retain(|lock_id, _| tries.contains_key(lock_id));
    }
}

fn opens_at(since: &BTreeMap<LockId, Millis>, lock_id: LockId) -> Millis {
    since.get(&lock_id).copied().unwrap_or(Millis(0)) + LOCK_TIME
}
