//! The cabinets that may post, and their tokens.

use anyhow::{Context, ensure};
use naqbu_wire::{CabinetInfo, Venue};
use sha2::{Digest, Sha256};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::lists::VenueId;
use super::sql::{self, Value};
use super::{CabinetNumber, Db, Result, Store, labels, venues};

/// A cabinet's or an operator's secret. It is random, so a fast hash protects it as well as a slow one would.
pub(crate) struct Token(pub(crate) String);

impl Token {
    pub(super) fn generate() -> anyhow::Result<Self> {
        super::random().map(Self::of).context("cannot make a token")
    }

    pub(super) fn of(bytes: [u8; 16]) -> Self {
        Self(format!("naqbu_{:032x}", u128::from_be_bytes(bytes)))
    }

    pub(super) fn hash(&self) -> Value {
        Sha256::digest(&self.0).as_slice().into()
    }
}

/// A row of `cabinets`.
pub(crate) struct Cabinet {
    pub(crate) id: CabinetNumber,
    pub(super) venue: Option<VenueId>,
    pub(crate) info: CabinetInfo,
    pub(crate) revoked: bool,
}

const SELECT: &str = "SELECT id, name, venue, revoked, hidden,
    (SELECT name FROM venues WHERE venues.id = venue) AS venue_name FROM cabinets";

impl Cabinet {
    fn read(row: &AnyRow) -> Result<Self> {
        let info = CabinetInfo {
            name: row.try_get("name")?,
            venue: sql::parsed(row, "venue_name")?,
            hidden: sql::flag(row, "hidden")?,
        };
        let (id, venue) = (CabinetNumber(row.try_get("id")?), VenueId::read(row, "venue")?);
        Ok(Self { id, venue, info, revoked: sql::flag(row, "revoked")? })
    }
}

async fn find(db: &mut Db, column: &str, value: Value) -> Result<Option<Cabinet>> {
    let rows = sql::run(db, &format!("{SELECT} WHERE {column} = $1"), [value]).await?;
    rows.first().map(Cabinet::read).transpose()
}

pub(super) async fn with_name(db: &mut Db, name: &str) -> Result<Option<Cabinet>> {
    find(db, "name", name.into()).await
}

/// Like [`with_name`], for an operator's command.
pub(super) async fn named(db: &mut Db, name: &str) -> anyhow::Result<Cabinet> {
    let cabinet = with_name(db, name).await?;
    cabinet.with_context(|| format!("there is no cabinet named {name:?}; see `cabinet list`"))
}

pub(super) async fn insert(
    db: &mut Db,
    name: &str,
    venue: Option<VenueId>,
    token_hash: Value,
) -> Result<()> {
    let insert = "INSERT INTO cabinets (id, name, venue, token_hash)
        VALUES ((SELECT coalesce(max(id), 0) + 1 FROM cabinets), $1, $2, $3)";
    sql::run(db, insert, [name.into(), VenueId::value(venue), token_hash]).await.map(drop)
}

/// Replaces a cabinet's token, revoked or not.
pub(super) async fn set_token(
    db: &mut Db,
    cabinet: CabinetNumber,
    token_hash: Value,
) -> Result<()> {
    let update = "UPDATE cabinets SET token_hash = $1, revoked = 0 WHERE id = $2";
    sql::run(db, update, [token_hash, cabinet.into()]).await.map(drop)
}

pub(super) async fn set_venue(
    db: &mut Db,
    cabinet: CabinetNumber,
    venue: Option<VenueId>,
) -> Result<()> {
    let update = "UPDATE cabinets SET venue = $1 WHERE id = $2";
    sql::run(db, update, [VenueId::value(venue), cabinet.into()]).await.map(drop)
}

impl Store {
    /// Whose token this is, even if it is revoked.
    pub(crate) async fn cabinet_with_token(&self, token: &Token) -> Result<Option<Cabinet>> {
        find(&mut *self.readers.acquire().await?, "token_hash", token.hash()).await
    }

    /// Every cabinet, oldest first.
    pub(crate) async fn cabinets(&self) -> Result<Vec<Cabinet>> {
        let select = format!("{SELECT} ORDER BY id");
        let rows = sql::run(&mut *self.readers.acquire().await?, &select, []).await?;
        rows.iter().map(Cabinet::read).collect()
    }

    pub(crate) async fn add_cabinet(
        &self,
        name: &str,
        venue: Option<&Venue>,
    ) -> anyhow::Result<Token> {
        labels::ensure_visible(name)?;
        let token = Token::generate()?;
        let mut db = self.write().await?;
        ensure!(
            with_name(&mut db, name).await?.is_none(),
            "there is already a cabinet named {name:?}; `cabinet renew` gives it a new token"
        );
        let venue = venues::id_of_any(&mut db, venue).await?;
        insert(&mut db, name, venue, token.hash()).await?;
        db.commit().await?;
        Ok(token)
    }

    /// Replaces a cabinet's token, revoked or not.
    pub(crate) async fn renew_token(&self, name: &str) -> anyhow::Result<Token> {
        let token = Token::generate()?;
        let mut db = self.write().await?;
        let cabinet = named(&mut db, name).await?;
        set_token(&mut db, cabinet.id, token.hash()).await?;
        db.commit().await?;
        Ok(token)
    }

    pub(crate) async fn revoke_token(&self, name: &str) -> anyhow::Result<()> {
        let mut db = self.write().await?;
        let cabinet = named(&mut db, name).await?;
        let update = "UPDATE cabinets SET revoked = 1 WHERE id = $1";
        sql::run(&mut db, update, [cabinet.id.into()]).await?;
        Ok(db.commit().await?)
    }
}
