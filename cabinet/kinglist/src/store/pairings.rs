//! Cabinets that are waiting to join, and those that leave.
//!
//! A cabinet's token is a hash of its pairing's secret, and only a hash of that token is stored. So
//! whoever holds the secret can be told the token again and again, and the database holds neither.

use anyhow::{Context, bail, ensure};
use naqbu_wire::{Pairing, PairingCode, PairingStatus, Secret, UnixTime, Venue};
use sha2::{Digest, Sha256};
use sqlx::Row;

use super::lists::VenueId;
use super::{Db, Result, Store, Token, cabinets, labels, random, sql, venues};

/// How long a code can be approved.
const LIFETIME_SECONDS: u32 = 600;
const POLL_SECONDS: u32 = 3;
/// One more than this pushes out the oldest, so that a full table turns nobody away.
const MOST_WAITING: i64 = if cfg!(test) { 3 } else { 10_000 };

/// An operator's answer to a cabinet's code.
pub(crate) struct Approval {
    pub(crate) code: PairingCode,
    pub(crate) naming: Naming,
    /// With none, a cabinet that is replaced stays where it is.
    pub(crate) venue: Option<Venue>,
}

/// Which cabinet it becomes.
pub(crate) enum Naming {
    /// A new one, with the name that it suggested.
    Suggested,
    New(String),
    /// The one with this name, whose token stops working.
    Replacing(String),
}

impl Naming {
    /// A cabinet's own suggestion never chooses which is replaced.
    pub(crate) fn of(name: Option<String>, replaces: bool) -> anyhow::Result<Self> {
        Ok(match (name, replaces) {
            (None, false) => Self::Suggested,
            (None, true) => bail!("give the name of the cabinet that this one replaces"),
            (Some(name), false) => Self::New(name),
            (Some(name), true) => Self::Replacing(name),
        })
    }
}

fn token_of(Secret(secret): &Secret) -> Token {
    let hash = Sha256::new_with_prefix("naqbu pairing").chain_update(secret).finalize();
    Token::of(hash.as_chunks().0[0])
}

async fn add_new(
    db: &mut Db,
    name: &str,
    venue: Option<VenueId>,
    token_hash: sql::Value,
) -> anyhow::Result<()> {
    labels::ensure_label(name)?;
    ensure!(
        cabinets::with_name(db, name).await?.is_none(),
        "there is already a cabinet named {name:?}; give another name, or say that this replaces it"
    );
    Ok(cabinets::insert(db, name, venue, token_hash).await?)
}

impl Store {
    pub(crate) async fn begin_pairing(&self, name: &str, now: UnixTime) -> Result<Pairing> {
        let secret = Secret(format!("{:032x}", u128::from_be_bytes(random()?)));
        let name = Some(name.trim()).filter(|name| labels::ensure_label(name).is_ok());
        let mut db = self.write().await?;
        sql::run(&mut db, "DELETE FROM pairings WHERE expires <= $1", [now.0.into()]).await?;
        let push_out =
            "DELETE FROM pairings WHERE number <= (SELECT max(number) FROM pairings) - $1";
        sql::run(&mut db, push_out, [(MOST_WAITING - 1).into()]).await?;
        let insert = "INSERT INTO pairings
            VALUES ((SELECT coalesce(max(number), 0) + 1 FROM pairings), $1, $2, $3, $4)
            ON CONFLICT (code) DO NOTHING RETURNING code";
        let code = loop {
            let code = PairingCode::from_bits(u64::from_be_bytes(random()?));
            let values = [
                sql::Value::Text(code.to_string()),
                token_of(&secret).hash(),
                name.unwrap_or_default().into(),
                now.plus(LIFETIME_SECONDS.into()).0.into(),
            ];
            if !sql::run(&mut db, insert, values).await?.is_empty() {
                break code;
            }
        };
        db.commit().await?;
        Ok(Pairing {
            code,
            secret,
            expires_in_seconds: LIFETIME_SECONDS,
            poll_seconds: POLL_SECONDS,
        })
    }

    pub(crate) async fn pairing_status(
        &self,
        secret: &Secret,
        now: UnixTime,
    ) -> Result<PairingStatus> {
        let token = token_of(secret);
        // In this order, an approval that comes between the two readings is seen by the second.
        let select = "SELECT expires FROM pairings WHERE token_hash = $1 AND expires > $2";
        let values = [token.hash(), now.0.into()];
        let waiting = sql::run(&mut *self.readers.acquire().await?, select, values).await?;
        if let Some(row) = waiting.first() {
            let expires_in_seconds = now.until(UnixTime(row.try_get("expires")?)) as u32;
            return Ok(PairingStatus::Waiting { expires_in_seconds });
        }
        Ok(match self.cabinet_with_token(&token).await?.filter(|cabinet| !cabinet.revoked) {
            Some(found) => PairingStatus::Approved { token: Secret(token.0), cabinet: found.info },
            None => PairingStatus::Expired,
        })
    }

    /// It goes by the token, so that one which has just replaced it is spared.
    pub(crate) async fn give_up_token(&self, token: &Token) -> Result<()> {
        let mut db = self.write().await?;
        let update = "UPDATE cabinets SET revoked = 1 WHERE token_hash = $1";
        sql::run(&mut db, update, [token.hash()]).await?;
        db.commit().await
    }

    /// Returns the cabinet's name. With `only_at`, it can only join that venue, or replace one there.
    pub(crate) async fn approve_pairing(
        &self,
        Approval { code, naming, venue }: Approval,
        only_at: Option<&Venue>,
        now: UnixTime,
    ) -> anyhow::Result<String> {
        let mut db = self.write().await?;
        let take =
            "DELETE FROM pairings WHERE code = $1 AND expires > $2 RETURNING token_hash, name";
        let rows =
            sql::run(&mut db, take, [sql::Value::Text(code.to_string()), now.0.into()]).await?;
        let row = rows.first().with_context(|| {
            format!("no cabinet is waiting with the code {code}; check its screen for a new one")
        })?;
        let token_hash = sql::Value::Bytes(row.try_get("token_hash")?);

        let own = venues::id_named(&mut db, only_at).await?;
        let venue = venues::id_of_any(&mut db, venue.as_ref()).await?.or(own);
        ensure!(own.is_none() || venue == own, "this key opens only its own venue");
        let name = match naming {
            Naming::Suggested => {
                let name: String = row.try_get("name")?;
                ensure!(!name.is_empty(), "that cabinet has no name of its own, so give it one");
                add_new(&mut db, &name, venue, token_hash).await.map(|()| name)?
            }
            Naming::New(name) => add_new(&mut db, &name, venue, token_hash).await.map(|()| name)?,
            Naming::Replacing(name) => {
                labels::ensure_label(&name)?;
                let old = cabinets::with_name(&mut db, &name).await?;
                let old = old.filter(|old| own.is_none() || old.venue == own);
                let old =
                    old.with_context(|| format!("there is no cabinet named {name:?} to replace"))?;
                cabinets::set_token(&mut db, old.id, token_hash).await?;
                cabinets::set_venue(&mut db, old.id, venue.or(old.venue)).await?;
                name
            }
        };
        db.commit().await?;
        Ok(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Database, IfMissing};

    #[tokio::test]
    async fn a_crowd_pushes_out_the_oldest_and_cannot_grow_the_table() {
        let folder = tempfile::tempdir().unwrap();
        let database =
            Database::new(&format!("sqlite:{}/list.db", folder.path().display())).unwrap();
        let (store, now) = (Store::open(&database, IfMissing::Create).await.unwrap(), UnixTime(0));
        let (mut asked, mut waiting) = (Vec::new(), Vec::new());
        for _ in 0..5 {
            asked.push(store.begin_pairing("", now).await.unwrap());
        }
        for Pairing { secret, .. } in &asked {
            waiting
                .push(store.pairing_status(secret, now).await.unwrap() != PairingStatus::Expired);
        }
        assert_eq!(waiting, [false, false, true, true, true]);
        store.close().await;
    }
}
