//! Saving posted runs.

use std::collections::BTreeSet;

use naqbu_wire::{EventId, Outcome, Rank, Ranks, Receipts};

use super::flood::KnownReplays;
use super::flood_row::StoredFlood;
use super::lists::ListId;
use super::revisions::{
    KnownRun, Post, Refusal, first_revision, is_renaming, look_up, rename_house,
};
use super::runs::{self, Player, StoredRun};
use super::{
    Arrival, Result, RunNumber, Store, cards, doubts, names, rank_index, receipts, reranking,
    shortlists, sql,
};

/// What became of a [`Post`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum PostResult {
    Stored(RunKey),
    Duplicate(RunKey),
    Rejected(Refusal),
}

/// Identifies a stored run and its player.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunKey {
    number: RunNumber,
    player: Player,
    flood: Option<StoredFlood>,
}

impl RunKey {
    fn of(stored: &StoredRun) -> Self {
        Self { number: stored.number, player: stored.player, flood: stored.flood }
    }

    fn event(self) -> Option<EventId> {
        self.flood?.event()
    }
}

/// What a transaction did.
pub(crate) struct Saved {
    /// One for each post.
    pub(crate) results: Vec<PostResult>,
    /// Those of each post's token.
    pub(crate) receipts: Vec<Receipts>,
}

impl Store {
    /// Saves runs in order, in one transaction that is on disk before this returns.
    pub(crate) async fn save_posts(&self, posts: Vec<Post>, arrival: Arrival) -> Result<Saved> {
        let mut db = self.write().await?;
        let count_before = runs::count(&mut db).await?;
        let mut known = look_up(&mut db, &posts).await?;
        let floods = posts.iter().filter_map(|post| post.flood.as_ref());
        let mut replays = KnownReplays::load(&mut db, floods.collect()).await?;
        let senders: Vec<_> = posts.iter().map(|post| post.sender).collect();
        let receipts = receipts::renew(&mut db, &senders, &senders).await?;

        let mut count = count_before;
        let (mut changed, mut changed_players) = (BTreeSet::new(), BTreeSet::new());
        let (mut results, mut doubtful) = (Vec::with_capacity(posts.len()), Vec::new());
        for post in posts {
            let id = post.run.run;
            let old = known.get(&id);
            // A stored run stays a duplicate, even if the bounds have since grown tighter.
            let stored = match old {
                Some(old) => old.revised(&post),
                None => first_revision(post, RunNumber(count + 1), arrival, &mut replays).map(Some),
            };
            let stored = match stored {
                Ok(Some(stored)) => stored,
                Ok(None) => {
                    results.push(PostResult::Duplicate(RunKey::of(&known[&id].stored)));
                    continue;
                }
                Err(refusal) => {
                    results.push(PostResult::Rejected(refusal));
                    continue;
                }
            };
            count = count.max(stored.number.0);
            doubtful.extend(doubts::is_doubtful(&stored).then(|| stored.clone()));
            if let Some(old) = old.map(|old| old.stored.clone()) {
                changed_players.extend([old.player, stored.player]);
                // In the Flood a new name makes another player, and the old name's games stay theirs.
                if old.flood.is_none() && is_renaming(&old.run, &stored.run) {
                    changed
                        .extend(rename_house(&mut db, &mut known, &old.run.name, &stored).await?);
                }
            }
            changed.insert(id);
            results.push(PostResult::Stored(RunKey::of(&stored)));
            known.insert(id, KnownRun { stored, sender_is_revoked: false });
        }

        let mut changed: Vec<_> = changed.iter().map(|id| known[id].stored.clone()).collect();
        changed.sort_by_key(|run| run.number);
        doubts::hold(&mut db, doubtful).await?;
        runs::save(&mut db, &changed).await?;
        cards::add(&mut db, Vec::from_iter(changed.iter().map(|stored| stored.run.run))).await?;
        names::screen(&mut db, changed.iter().map(StoredRun::posted_name).collect()).await?;
        replays.save(&mut db).await?;
        sql::run(&mut db, "UPDATE ledger SET runs = $1", [count.into()]).await?;
        let select = "SELECT * FROM shown_runs WHERE number > $1";
        let new_runs = runs::read_all(sql::run(&mut db, select, [count_before.into()]).await?)?;
        let short = reranking::update(&mut db, new_runs, &changed_players).await?;
        shortlists::refill(&mut db, &short).await?;
        db.commit().await?;
        Ok(Saved { results, receipts })
    }

    /// Adds the players' ranks to some results. It only reads, so it holds up no writer.
    pub(crate) async fn outcomes(&self, results: &[PostResult]) -> Result<Vec<Outcome>> {
        let player = |result: &PostResult| match result {
            PostResult::Stored(key) | PostResult::Duplicate(key) => Some((key.player, key.event())),
            PostResult::Rejected(_) => None,
        };
        let players: BTreeSet<_> = results.iter().filter_map(player).collect();
        let ranked = rank_index::ranks(&mut *self.readers.acquire().await?, &players).await?;
        let rank = |key: RunKey, list| {
            let &(place, rank) = ranked.get(&(key.player, list))?;
            Some(Rank { rank, this_run: place.run == key.number })
        };
        let ranks = |key: RunKey| Ranks {
            flood: key.flood.map(|flood| flood.ranks(|list| rank(key, list))),
            ..Ranks::from_fn(|board| rank(key, ListId::ranked(board)))
        };
        let outcome = |result: &PostResult| match *result {
            PostResult::Stored(key) => Outcome::Stored { ranks: ranks(key) },
            PostResult::Duplicate(key) => Outcome::Duplicate { ranks: ranks(key) },
            PostResult::Rejected(refusal) => Outcome::Rejected { reason: refusal.to_string() },
        };
        Ok(results.iter().map(outcome).collect())
    }
}
