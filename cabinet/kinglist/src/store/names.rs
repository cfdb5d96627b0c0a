//! Which names may be shown: the cabinets' word filter, the operator's lists, and each cabinet's own.
//!
//! SQL cannot tell a lookalike, so each posted spelling is judged here, and the refused ones are
//! kept in `blocked_names`.

use std::collections::{BTreeSet, HashMap, HashSet};

use naqbu_wire::HiddenName;
use naqbu_words::{Lookalikes, WordFilter};
use sqlx::Row;

use super::lists::VenueId;
use super::sql::{self, Value};
use super::{CabinetNumber, Db, Result};

/// A name's letters, as one cabinet posted them at one venue.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PostedName {
    pub(super) sender: CabinetNumber,
    pub(super) name: String,
    pub(super) venue: Option<VenueId>,
}

impl PostedName {
    /// SQL for the rows that have its [`Self::values`].
    pub(super) const MATCHES: &str = "sender = $1 AND name = $2 AND venue = $3";

    pub(super) fn values(&self) -> [Value; 3] {
        [self.sender.into(), self.name.as_str().into(), VenueId::value(self.venue)]
    }
}

/// The lists that hold for every cabinet.
pub(super) struct NameFilter {
    words: WordFilter,
    hidden: Vec<Lookalikes>,
    allowed: HashSet<String>,
    verdicts: HashMap<String, bool>,
}

impl NameFilter {
    pub(super) async fn load(db: &mut Db) -> Result<Self> {
        let select = "SELECT name, 1 AS hidden FROM hidden_names
            UNION ALL SELECT name, 0 FROM allowed_names";
        let (mut hidden, mut allowed) = (Vec::new(), HashSet::new());
        for row in sql::run(db, select, []).await? {
            let name: String = row.try_get("name")?;
            if sql::flag(&row, "hidden")? {
                hidden.push(Lookalikes::of(&name));
            } else {
                allowed.insert(name);
            }
        }
        Ok(Self { words: WordFilter::default(), hidden, allowed, verdicts: HashMap::new() })
    }

    pub(super) fn blocks(&mut self, name: &str) -> bool {
        *self.verdicts.entry(name.to_owned()).or_insert_with(|| {
            !self.allowed.contains(&name.to_ascii_lowercase())
                && (!self.words.allows(name) || self.hidden.iter().any(|it| it.include(name)))
        })
    }

    /// Those of `names` that are refused here, or by their own cabinet or venue.
    async fn refused(
        &mut self,
        db: &mut Db,
        mut names: BTreeSet<PostedName>,
    ) -> Result<BTreeSet<PostedName>> {
        let sources: BTreeSet<_> = names.iter().map(|it| (it.sender, it.venue)).collect();
        let sources = sources.into_iter().map(|(sender, at)| [sender.into(), VenueId::value(at)]);
        let select = "WITH asked (who, site) AS (VALUES {rows})
            SELECT who, site, name FROM asked CROSS JOIN cabinet_hidden_names WHERE sender = who
            UNION ALL
            SELECT who, site, name FROM asked CROSS JOIN venue_hidden_names WHERE venue = site";
        let mut own = HashMap::<_, Vec<Lookalikes>>::new();
        for row in sql::run_for(db, select, sources.collect()).await? {
            let source = (CabinetNumber(row.try_get("who")?), VenueId::read(&row, "site")?);
            own.entry(source).or_default().push(Lookalikes::of(&row.try_get::<String, _>("name")?));
        }
        names.retain(|&PostedName { sender, ref name, venue }| {
            let mut own = own.get(&(sender, venue)).into_iter().flatten();
            self.blocks(name) || own.any(|it| it.include(name))
        });
        Ok(names)
    }
}

async fn block(db: &mut Db, names: &BTreeSet<PostedName>) -> Result<()> {
    let insert = "INSERT INTO blocked_names VALUES {rows} ON CONFLICT DO NOTHING";
    sql::run_for(db, insert, names.iter().map(PostedName::values).collect()).await.map(drop)
}

/// Judges the names of runs that are being stored. It must come before they are ranked.
pub(super) async fn screen(db: &mut Db, names: BTreeSet<PostedName>) -> Result<()> {
    let refused = NameFilter::load(db).await?.refused(db, names).await?;
    block(db, &refused).await
}

/// The stored names that a change to the lists may affect.
#[derive(Clone, Copy)]
pub(super) struct Affected<'a> {
    /// Every cabinet's, if none.
    pub(super) sender: Option<CabinetNumber>,
    /// Every name, if none.
    pub(super) like: Option<&'a [HiddenName]>,
}

/// Judges stored names afresh, and returns those whose verdict has changed.
pub(super) async fn review(db: &mut Db, affected: Affected<'_>) -> Result<Vec<PostedName>> {
    let like = affected.like.map(|names| names.iter().map(|name| Lookalikes::of(name.as_str())));
    let like = like.map(Vec::from_iter);
    let is_affected =
        |name: &String| like.as_ref().is_none_or(|like| like.iter().any(|it| it.include(name)));
    let senders = match affected.sender {
        Some(sender) => vec![sender],
        None => {
            let rows = sql::run(db, "SELECT id FROM cabinets", []).await?;
            rows.iter().map(|row| row.try_get("id").map(CabinetNumber)).collect::<Result<_>>()?
        }
    };
    // Blocked names that no run bears any more are judged too, so that they can be freed.
    let select = "SELECT name, venue, 1 AS blocked FROM blocked_names WHERE sender = $1
        UNION ALL SELECT DISTINCT name, venue, 0 FROM runs WHERE sender = $1";
    let (mut filter, mut changed) = (NameFilter::load(db).await?, Vec::new());
    for sender in senders {
        let (mut names, mut before) = (BTreeSet::new(), BTreeSet::new());
        for row in sql::run(db, select, [sender.into()]).await? {
            let venue = VenueId::read(&row, "venue")?;
            let posted = PostedName { sender, name: row.try_get("name")?, venue };
            if is_affected(&posted.name) {
                before.extend(sql::flag(&row, "blocked")?.then(|| posted.clone()));
                names.insert(posted);
            }
        }
        let after = filter.refused(db, names).await?;
        block(db, &(&after - &before)).await?;
        for freed in before.difference(&after) {
            let delete = format!("DELETE FROM blocked_names WHERE {}", PostedName::MATCHES);
            sql::run(db, &delete, freed.values()).await?;
        }
        changed.extend(before.symmetric_difference(&after).cloned());
    }
    Ok(changed)
}
