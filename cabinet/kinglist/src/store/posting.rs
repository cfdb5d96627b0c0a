//! Saving posted runs.

use std::collections::{BTreeSet, HashMap};

use naqbu_wire::{Outcome, Rank, Ranks, Run, RunId};

use super::lists::{ListId, VenueId};
use super::runs::{self, Player, StoredRun};
use super::{Cabinet, Db, Month, Result, Store, rank_index, ranking, shortlists, sql};

/// A possible run, and whose token it came with.
pub(crate) struct Post {
    sender: i64,
    venue: Option<VenueId>,
    run: Run,
}

impl Post {
    pub(crate) fn new(sender: &Cabinet, run: Run) -> Self {
        Self { sender: sender.id, venue: sender.venue, run }
    }
}

/// What became of a [`Post`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum PostResult {
    Stored(RunKey),
    Duplicate(RunKey),
    Rejected(Conflict),
}

/// Identifies a stored run and its player.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunKey {
    number: i64,
    player: Player,
}

/// Why a run cannot replace the one with its id.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Conflict {
    #[error("this run belongs to another cabinet")]
    OtherCabinet,
    #[error("this run was posted with another token, which has not been revoked")]
    OtherToken,
    #[error("this run was won, and a victory cannot be undone")]
    VictoryUndone,
}

/// A run as the transaction has it so far.
struct KnownRun {
    stored: StoredRun,
    sender_is_revoked: bool,
}

impl KnownRun {
    fn key(&self) -> RunKey {
        RunKey { number: self.stored.number, player: self.stored.player }
    }

    /// The run after `post`, or nothing if `post` is no newer.
    fn revised(&self, post: &Post) -> Result<Option<StoredRun>, Conflict> {
        let (old, mut run) = (&self.stored.run, post.run.clone());
        if run.cabinet != old.cabinet {
            return Err(Conflict::OtherCabinet);
        }
        if run.revision <= old.revision {
            return Ok(None);
        }
        if post.sender != self.stored.sender && !self.sender_is_revoked {
            return Err(Conflict::OtherToken);
        }
        if old.won && !run.won {
            return Err(Conflict::VictoryUndone);
        }
        if old.won {
            (run.kills, run.turns, run.gold) = (old.kills, old.turns, old.gold);
            run.inherited = old.inherited;
        }
        Ok(Some(stored_run(Post { run, ..*post }, self.stored.number, self.stored.month)))
    }
}

fn stored_run(Post { sender, venue, run }: Post, number: i64, month: Month) -> StoredRun {
    StoredRun { number, player: Player::of(&run), sender, venue, month, run }
}

async fn look_up(db: &mut Db, posts: &[Post]) -> Result<HashMap<RunId, KnownRun>> {
    let ids = posts.iter().map(|post| [runs::id_value(post.run.run.0)]).collect();
    let select = "SELECT runs.*, (SELECT revoked FROM cabinets WHERE id = sender) AS revoked
        FROM runs WHERE id IN ({rows})";
    let known = |row| {
        let stored = StoredRun::read(row)?;
        Ok((stored.run.run, KnownRun { stored, sender_is_revoked: sql::flag(row, "revoked")? }))
    };
    sql::run_for(db, select, ids).await?.iter().map(known).collect()
}

impl Store {
    /// Saves runs in order, in one transaction that is on disk before this returns.
    pub(crate) async fn save_posts(
        &self,
        posts: Vec<Post>,
        month: Month,
    ) -> Result<Vec<PostResult>> {
        let mut db = self.write().await?;
        let count_before = runs::count(&mut db).await?;
        let mut known = look_up(&mut db, &posts).await?;

        let mut count = count_before;
        let (mut changed, mut changed_players) = (BTreeSet::new(), BTreeSet::new());
        let mut results = Vec::with_capacity(posts.len());
        for post in posts {
            let id = post.run.run;
            let stored = match known.get(&id).map(|old| (old, old.revised(&post))) {
                None => {
                    count += 1;
                    stored_run(post, count, month)
                }
                Some((old, Ok(Some(revised)))) => {
                    changed_players.extend([old.stored.player, revised.player]);
                    revised
                }
                Some((old, Ok(None))) => {
                    results.push(PostResult::Duplicate(old.key()));
                    continue;
                }
                Some((_, Err(conflict))) => {
                    results.push(PostResult::Rejected(conflict));
                    continue;
                }
            };
            changed.insert((stored.number, id));
            let run = KnownRun { stored, sender_is_revoked: false };
            results.push(PostResult::Stored(run.key()));
            known.insert(id, run);
        }

        let changed: Vec<_> = changed.iter().map(|(_, id)| known[id].stored.clone()).collect();
        runs::save(&mut db, &changed).await?;
        sql::run(&mut db, "UPDATE ledger SET runs = $1", [count.into()]).await?;
        let select = "SELECT * FROM shown_runs WHERE number > $1";
        let new_runs = runs::read_all(sql::run(&mut db, select, [count_before.into()]).await?)?;
        let short = ranking::update(&mut db, new_runs, &changed_players).await?;
        shortlists::refill(&mut db, &short).await?;
        db.commit().await?;
        Ok(results)
    }

    /// Adds the players' ranks to some results. It only reads, so it holds up no writer.
    pub(crate) async fn outcomes(&self, results: &[PostResult]) -> Result<Vec<Outcome>> {
        let player = |result: &PostResult| match result {
            PostResult::Stored(key) | PostResult::Duplicate(key) => Some(key.player),
            PostResult::Rejected(_) => None,
        };
        let players: BTreeSet<_> = results.iter().filter_map(player).collect();
        let ranked = rank_index::ranks(&mut *self.readers.acquire().await?, &players).await?;
        let rank = |key: RunKey, board| {
            let &(place, rank) = ranked.get(&(key.player, ListId::ranked(board)))?;
            Some(Rank { rank, this_run: place.run == key.number })
        };
        let ranks = |key| Ranks::from_fn(|board| rank(key, board));
        let outcome = |result: &PostResult| match *result {
            PostResult::Stored(key) => Outcome::Stored { ranks: ranks(key) },
            PostResult::Duplicate(key) => Outcome::Duplicate { ranks: ranks(key) },
            PostResult::Rejected(conflict) => Outcome::Rejected { reason: conflict.to_string() },
        };
        Ok(results.iter().map(outcome).collect())
    }
}
