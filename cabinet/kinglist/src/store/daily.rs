//! Today's Flood. It has no row: its id is its day, and its seed follows from that and a secret, so
//! every copy of the server and every backup agrees on it.

use naqbu_wire::{Day, Seed};
use sha2::{Digest, Sha256};
use sqlx::Row;

use super::{Db, Result, sql};

/// A seed's lowest bits are its day, so that a game is known for a daily one however late it comes.
const DAY_BITS: u64 = 0xffff;

pub(super) async fn seed(db: &mut Db, day: Day) -> Result<Seed> {
    let rows = sql::run(db, "SELECT secret FROM daily_secret", []).await?;
    let secret: Vec<u8> = sql::only(&rows)?.try_get("secret")?;
    let hash = Sha256::new().chain_update(secret).chain_update(day.0.to_be_bytes()).finalize();
    Ok(Seed(u64::from_be_bytes(hash.as_chunks().0[0]) & !DAY_BITS | u64::from(day.0) & DAY_BITS))
}

/// The day whose seed this is.
pub(super) async fn day_of(db: &mut Db, candidate: Seed) -> Result<Option<Day>> {
    let day = Day((candidate.0 & DAY_BITS) as u32);
    Ok((seed(db, day).await? == candidate).then_some(day))
}
