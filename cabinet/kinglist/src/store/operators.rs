//! The people who may see the fleet, their keys, and their browsers' sessions.

use anyhow::{Context, ensure};
use naqbu_wire::{Day, UnixTime, Venue};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::lists::VenueId;
use super::sql::{self, Value};
use super::{Db, OperatorNumber, Result, Store, Token, labels, venues};

/// How long a browser stays signed in.
pub(crate) const SESSION_SECONDS: i64 = 14 * Day::SECONDS;
/// An operator who signs in once more than this ends the oldest session.
const MOST_SESSIONS: i64 = 20;

/// A row of `operators`.
pub(crate) struct Operator {
    pub(crate) id: OperatorNumber,
    pub(crate) name: String,
    /// The only venue that they may see and change, if there is one.
    pub(crate) venue: Option<Venue>,
    pub(crate) revoked: bool,
}

impl Operator {
    fn read(row: &AnyRow) -> Result<Self> {
        let venue = sql::parsed(row, "venue_name")?;
        // Otherwise a key whose venue had gone would open every venue.
        if venue.is_none() && VenueId::read(row, "venue")?.is_some() {
            return Err(sql::damaged("venue"));
        }
        let (id, name) = (OperatorNumber(row.try_get("id")?), row.try_get("name")?);
        Ok(Self { id, name, venue, revoked: sql::flag(row, "revoked")? })
    }
}

async fn select(db: &mut Db, rest: &str, values: Vec<Value>) -> Result<Vec<Operator>> {
    let select = format!(
        "SELECT id, name, venue, revoked,
         (SELECT name FROM venues WHERE venues.id = venue) AS venue_name FROM operators {rest}"
    );
    sql::run(db, &select, values).await?.iter().map(Operator::read).collect()
}

impl Store {
    /// Returns the new key. A revoked operator's name may be used again.
    pub(crate) async fn add_operator(
        &self,
        name: &str,
        venue: Option<&Venue>,
    ) -> anyhow::Result<Token> {
        labels::ensure_label(name)?;
        let key = Token::generate()?;
        let mut db = self.write().await?;
        let venue = VenueId::value(venues::id_named(&mut db, venue).await?);
        let known = select(&mut db, "WHERE name = $1", vec![name.into()]).await?;
        ensure!(
            known.iter().all(|operator| operator.revoked),
            "there is already an operator named {name:?}; revoke that key first"
        );
        let upsert = "INSERT INTO operators (id, name, venue, key_hash)
            VALUES ((SELECT count(*) + 1 FROM operators), $1, $2, $3) ON CONFLICT (name)
            DO UPDATE SET venue = excluded.venue, key_hash = excluded.key_hash, revoked = 0";
        sql::run(&mut db, upsert, [name.into(), venue, key.hash()]).await?;
        db.commit().await?;
        Ok(key)
    }

    /// Stops the key, and signs out every browser that used it.
    pub(crate) async fn revoke_operator(&self, name: &str) -> anyhow::Result<()> {
        let mut db = self.write().await?;
        let found = select(&mut db, "WHERE name = $1", vec![name.into()]).await?.pop();
        let missing = || format!("there is no operator named {name:?}; see `operator list`");
        let id = found.with_context(missing)?.id;
        sql::run(&mut db, "UPDATE operators SET revoked = 1 WHERE id = $1", [id.into()]).await?;
        sql::run(&mut db, "DELETE FROM sessions WHERE operator = $1", [id.into()]).await?;
        Ok(db.commit().await?)
    }

    /// Every operator, oldest first.
    pub(crate) async fn operators(&self) -> Result<Vec<Operator>> {
        select(&mut *self.readers.acquire().await?, "ORDER BY id", Vec::new()).await
    }

    /// Whose key this is, unless it is revoked.
    pub(crate) async fn operator_with_key(&self, key: &Token) -> Result<Option<Operator>> {
        let mut db = self.readers.acquire().await?;
        Ok(select(&mut db, "WHERE key_hash = $1 AND revoked = 0", vec![key.hash()]).await?.pop())
    }

    /// Whose session this is, unless it has ended.
    pub(crate) async fn operator_with_session(
        &self,
        session: &Token,
        now: UnixTime,
    ) -> Result<Option<Operator>> {
        let rest = "WHERE id = (SELECT operator FROM sessions WHERE hash = $1 AND expires > $2)";
        let mut db = self.readers.acquire().await?;
        Ok(select(&mut db, rest, vec![session.hash(), now.0.into()]).await?.pop())
    }

    /// Returns a new session, or nothing if the key does not work.
    pub(crate) async fn sign_in(
        &self,
        key: &Token,
        now: UnixTime,
    ) -> anyhow::Result<Option<Token>> {
        // A bad key must not hold up the writers.
        let Some(operator) = self.operator_with_key(key).await? else { return Ok(None) };
        let (session, expires) = (Token::generate()?, now.plus(SESSION_SECONDS));
        let mut db = self.write().await?;
        let delete = "DELETE FROM sessions WHERE expires <= $1 OR operator = $2 AND hash NOT IN
            (SELECT hash FROM sessions WHERE operator = $2 ORDER BY expires DESC LIMIT $3)";
        let values = [now.0.into(), operator.id.into(), (MOST_SESSIONS - 1).into()];
        sql::run(&mut db, delete, values).await?;
        // The key may have been revoked since it was read.
        let insert = "INSERT INTO sessions
            SELECT $1, id, $2 FROM operators WHERE key_hash = $3 AND revoked = 0";
        sql::run(&mut db, insert, [session.hash(), expires.0.into(), key.hash()]).await?;
        db.commit().await?;
        Ok(Some(session))
    }

    pub(crate) async fn sign_out(&self, session: &Token) -> Result<()> {
        let mut db = self.write().await?;
        sql::run(&mut db, "DELETE FROM sessions WHERE hash = $1", [session.hash()]).await?;
        db.commit().await
    }
}
