//! Ranks without counting everyone above.
//!
//! Each ranked list is cut into buckets, each with a count of its standings, and the buckets are
//! gathered into wide buckets. A rank adds up the wide buckets above, the buckets above within one
//! wide bucket, and the standings above within one bucket: about two hundred rows for a million
//! players. The buckets are stored in the tables `spans` and `wide_spans`.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use naqbu_wire::{Board, EventId};
use sqlx::Row;

use super::lists::{ListId, ListPosition};
use super::runs::Player;
use super::standings::{self, Changes};
use super::{Db, Result, packed, sql};

/// A way of cutting the ranked lists. Every wide bucket starts where a narrow one does.
#[derive(Clone, Copy)]
enum BucketLevel {
    Narrow,
    Wide,
}

/// A row of either level.
#[derive(Clone, Copy)]
struct Bucket {
    start: ListPosition,
    players: i64,
}

impl Bucket {
    fn read(row: &sqlx::any::AnyRow) -> Result<Self> {
        Ok(Self { start: ListPosition::read(row, "start")?, players: row.try_get("players")? })
    }

    fn values(self) -> [sql::Value; 2] {
        [self.start.into(), self.players.into()]
    }
}

impl BucketLevel {
    const fn table(self) -> &'static str {
        match self {
            Self::Narrow => "spans",
            Self::Wide => "wide_spans",
        }
    }

    /// A bucket is cut to this many players when it has grown to twice as many.
    const fn size(self) -> i64 {
        match (self, cfg!(test)) {
            (Self::Narrow, false) => 32,
            (Self::Wide, false) => 2048,
            (Self::Narrow, true) => 2,
            (Self::Wide, true) => 6,
        }
    }

    /// SQL for the start of the bucket that holds `place`.
    fn start_of_place(self) -> String {
        let table = self.table();
        format!("(SELECT start FROM {table} WHERE start <= place ORDER BY start DESC LIMIT 1)")
    }

    /// Adds to the counts of some buckets, and returns those that changed.
    async fn add(self, db: &mut Db, totals: BTreeMap<ListPosition, i64>) -> Result<Vec<Bucket>> {
        let table = self.table();
        let add = format!(
            "INSERT INTO {table} VALUES {{rows}} ON CONFLICT (start)
             DO UPDATE SET players = {table}.players + excluded.players RETURNING start, players"
        );
        let changed = totals.into_iter().filter(|&(_, total)| total != 0);
        let rows = changed.map(|(start, players)| Bucket { start, players }.values()).collect();
        sql::run_for(db, &add, rows).await?.iter().map(Bucket::read).collect()
    }

    /// Cuts the buckets that have grown long, and drops the empty ones.
    async fn rebalance(self, db: &mut Db, buckets: Vec<Bucket>) -> Result<()> {
        let mut pieces = Vec::new();
        for bucket in buckets {
            if bucket.players >= 2 * self.size() {
                pieces.extend(match self {
                    Self::Narrow => cut_at_standings(db, bucket).await?,
                    Self::Wide => cut_at_narrow_buckets(db, bucket).await?,
                });
            } else if bucket.players == 0 && bucket.start != bucket.start.list.start() {
                let delete = match self {
                    Self::Narrow => {
                        "DELETE FROM spans WHERE start = $1
                         AND NOT EXISTS (SELECT 1 FROM wide_spans WHERE start = $1)"
                    }
                    Self::Wide => "DELETE FROM wide_spans WHERE start = $1",
                };
                sql::run(db, delete, [bucket.start.into()]).await?;
            }
        }
        let set = format!(
            "INSERT INTO {} VALUES {{rows}}
             ON CONFLICT (start) DO UPDATE SET players = excluded.players",
            self.table()
        );
        sql::run_for(db, &set, pieces.into_iter().map(Bucket::values).collect()).await.map(drop)
    }
}

/// Gives the world's all-time lists their first buckets, unless they have them.
pub(super) async fn start_lists(db: &mut Db) -> Result<()> {
    start(db, Board::ALL.map(ListId::ranked).into_iter().chain([ListId::FLOOD]).collect()).await
}

async fn start(db: &mut Db, lists: BTreeSet<ListId>) -> Result<()> {
    for table in [BucketLevel::Narrow, BucketLevel::Wide].map(BucketLevel::table) {
        let rows = lists.iter().map(|list| [list.start().into(), 0_i64.into()]);
        let insert = format!("INSERT INTO {table} VALUES {{rows}} ON CONFLICT (start) DO NOTHING");
        sql::run_for(db, &insert, rows.collect()).await?;
    }
    Ok(())
}

/// Drops the buckets of some lists whose standings have been deleted.
pub(super) async fn forget(db: &mut Db, lists: Range<ListId>) -> Result<()> {
    for table in [BucketLevel::Narrow, BucketLevel::Wide].map(BucketLevel::table) {
        let delete = format!("DELETE FROM {table} WHERE start >= $1 AND start < $2");
        sql::run(db, &delete, [lists.start.start().into(), lists.end.start().into()]).await?;
    }
    Ok(())
}

/// Brings the buckets into line with the standings.
pub(super) async fn recount(db: &mut Db, changes: Changes) -> Result<()> {
    let lists = changes.iter().map(|(place, _)| place.list);
    start(db, lists.filter(|list| list.is_ranked_on_demand()).collect()).await?;
    let locate = format!(
        "WITH changes (place, change) AS (VALUES {{rows}})
         SELECT {} AS narrow, {} AS wide, change FROM changes",
        BucketLevel::Narrow.start_of_place(),
        BucketLevel::Wide.start_of_place()
    );
    let changes = changes.iter().map(|&(place, change)| [place.into(), change.into()]).collect();
    let (mut narrow, mut wide) = (BTreeMap::new(), BTreeMap::new());
    for row in sql::run_for(db, &locate, changes).await? {
        let change: i64 = row.try_get("change")?;
        *narrow.entry(ListPosition::read(&row, "narrow")?).or_default() += change;
        *wide.entry(ListPosition::read(&row, "wide")?).or_default() += change;
    }
    // Narrow first: a wide bucket is cut by their counts.
    for (level, totals) in [(BucketLevel::Narrow, narrow), (BucketLevel::Wide, wide)] {
        let changed = level.add(db, totals).await?;
        level.rebalance(db, changed).await?;
    }
    Ok(())
}

async fn cut_at_standings(db: &mut Db, mut rest: Bucket) -> Result<Vec<Bucket>> {
    let size = BucketLevel::Narrow.size();
    let mut pieces = Vec::new();
    while rest.players >= 2 * size {
        pieces.push(Bucket { players: size, ..rest });
        let start = standings::place_after(db, rest.start, size).await?;
        rest = Bucket { start, players: rest.players - size };
    }
    pieces.push(rest);
    Ok(pieces)
}

async fn cut_at_narrow_buckets(db: &mut Db, wide: Bucket) -> Result<Vec<Bucket>> {
    let select = "SELECT start, players FROM spans WHERE start >= $1 AND start < coalesce(
        (SELECT start FROM wide_spans WHERE start > $1 ORDER BY start LIMIT 1), $2) ORDER BY start";
    let size = BucketLevel::Wide.size();
    let mut pieces: Vec<Bucket> = Vec::new();
    for row in sql::run(db, select, [wide.start.into(), wide.start.list.end().into()]).await? {
        let narrow = Bucket::read(&row)?;
        match pieces.last_mut() {
            Some(piece) if piece.players < size => piece.players += narrow.players,
            _ => pieces.push(narrow),
        }
    }
    Ok(pieces)
}

/// How many players a ranked list has.
pub(super) async fn count(db: &mut Db, list: ListId) -> Result<u32> {
    let select = "SELECT coalesce(sum(players), 0) AS players FROM wide_spans
        WHERE start >= $1 AND start < $2";
    let rows = sql::run(db, select, [list.start().into(), list.end().into()]).await?;
    sql::integer(sql::only(&rows)?, "players")
}

/// Where a ranked list goes on after its best `skipped`: a place, and how many more to skip there.
pub(super) async fn seek(db: &mut Db, list: ListId, skipped: i64) -> Result<(ListPosition, i64)> {
    let mut found = (list.start(), skipped);
    // The narrow buckets are read only as far as the next wide one.
    let next_wide = "coalesce((SELECT start FROM wide_spans
        WHERE start > $1 AND start < $2 ORDER BY start LIMIT 1), $2)";
    for (level, end) in [(BucketLevel::Wide, "$2"), (BucketLevel::Narrow, next_wide)] {
        let fields = format!("players, {}", packed::hex(db, "start"));
        let rest = format!("{} WHERE start >= $1 AND start < {end} ORDER BY start", level.table());
        let buckets =
            packed::select(db, &fields, &rest, [found.0.into(), list.end().into()]).await?;
        let (mut left, mut reached) = (found.1, None);
        for mut bucket in buckets.iter() {
            let players: i64 = bucket.parsed()?;
            reached = Some((bucket, left));
            left -= players;
            if left < 0 {
                break;
            }
        }
        if let Some((mut bucket, left)) = reached {
            found = (ListPosition::from_bytes(bucket.bytes()?), left);
        }
    }
    Ok(found)
}

/// SQL that adds a `rank` to each row of a query, whose `place` is on a ranked list.
pub(super) fn with_ranks(query: &str) -> String {
    // One statement sees one moment. A place's first eight bytes are its list. Each row adds only
    // the wide buckets since the row above it, so none is read twice.
    const DOWN_THE_LIST: &str = "(PARTITION BY substr(place, 1, 8) ORDER BY place)";
    format!(
        "WITH mine AS MATERIALIZED (SELECT *, {} AS narrow, {} AS wide FROM ({query}) AS found),
         steps AS MATERIALIZED (SELECT *, (SELECT coalesce(sum(players), 0) FROM wide_spans
                 WHERE start >= earlier AND start < wide) AS passed
             FROM (SELECT *, lag(wide, 1, substr(place, 1, 8)) OVER {DOWN_THE_LIST} AS earlier
                 FROM mine) AS ordered)
         SELECT *, CAST(sum(passed) OVER {DOWN_THE_LIST} AS BIGINT)
             + (SELECT coalesce(sum(players), 0) FROM spans WHERE start >= wide AND start < narrow)
             + (SELECT count(*) FROM standings AS above
                WHERE above.place >= narrow AND above.place <= steps.place) AS rank
         FROM steps",
        BucketLevel::Narrow.start_of_place(),
        BucketLevel::Wide.start_of_place()
    )
}

/// The place and rank of some players on each of the world's all-time lists that they are on, and
/// on the list of the event that is named with them.
pub(super) async fn ranks(
    db: &mut Db,
    players: &BTreeSet<(Player, Option<EventId>)>,
) -> Result<HashMap<(Player, ListId), (ListPosition, u32)>> {
    let select = with_ranks(
        "WITH asked (who, bound, gap, gap_end, event, event_end) AS (VALUES {rows})
         SELECT player, place FROM asked CROSS JOIN standings
         WHERE player = who AND (place < bound AND (place < gap OR place >= gap_end)
             OR place >= event AND place < event_end)",
    );
    let (end, gap) = (ListId::END_OF_RANKED, ListId::UNRANKED_GAP);
    let asked = |&(player, event): &(Player, Option<EventId>)| {
        let event = event.map(ListId::event).map_or(end..end, |list| list.start()..list.end());
        [
            player.0.into(),
            end.into(),
            gap.start.into(),
            gap.end.into(),
            event.start.into(),
            event.end.into(),
        ]
    };
    let rank = |row| {
        let place = ListPosition::read(row, "place")?;
        Ok(((Player::read(row)?, place.list), (place, sql::integer(row, "rank")?)))
    };
    let asked = players.iter().map(asked).collect();
    sql::run_for(db, &select, asked).await?.iter().map(rank).collect()
}
