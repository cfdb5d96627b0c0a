//! Saving posted runs.

use std::collections::{BTreeSet, HashMap};

use naqbu_wire::{
    EventId, HeroName, HiddenName, Impossible, Outcome, Rank, Ranks, Receipts, Run, RunId,
};

use super::flood::{FloodPost, Originals};
use super::flood_row::StoredFlood;
use super::lists::{ListId, VenueId};
use super::runs::{self, Player, StoredRun};
use super::{
    Arrival, Cabinet, Db, Result, Store, cards, doubts, names, rank_index, ranking, receipts,
    shortlists, sql,
};

/// A run, and whose token it came with.
pub(crate) struct Post {
    sender: i64,
    venue: Option<VenueId>,
    run: Run,
    flood: Option<FloodPost>,
}

impl Post {
    pub(crate) fn new(sender: &Cabinet, run: Run) -> Self {
        Self { sender: sender.id, venue: sender.venue, run, flood: None }
    }

    pub(crate) fn of_flood(sender: &Cabinet, flood: FloodPost) -> Self {
        let run = flood.run.clone();
        Self { flood: Some(flood), ..Self::new(sender, run) }
    }
}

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
    number: i64,
    player: Player,
    flood: Option<StoredFlood>,
}

impl RunKey {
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

/// Why a run is not stored.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("impossible score: {0}")]
    Impossible(#[from] Impossible),
    #[error("this run belongs to another cabinet")]
    OtherCabinet,
    #[error("this run was posted with another token, which has not been revoked")]
    OtherToken,
    #[error("this run was won, and a victory cannot be undone")]
    VictoryUndone,
    #[error("this id belongs to a run of the other game")]
    OtherGame,
    #[error("this replay is a copy of one that was posted before")]
    Copied,
    #[error("a new game of the Flood needs its replay")]
    NoReplay,
}

/// A run as the transaction has it so far.
struct KnownRun {
    stored: StoredRun,
    sender_is_revoked: bool,
}

impl KnownRun {
    fn key(&self) -> RunKey {
        RunKey { number: self.stored.number, player: self.stored.player, flood: self.stored.flood }
    }

    /// The run after `post`, or nothing if `post` is no newer.
    fn revised(&self, post: &Post) -> Result<Option<StoredRun>, Refusal> {
        let (old, mut run) = (&self.stored.run, post.run.clone());
        if run.cabinet != old.cabinet {
            return Err(Refusal::OtherCabinet);
        }
        if post.flood.is_some() != self.stored.flood.is_some() {
            return Err(Refusal::OtherGame);
        }
        if run.revision <= old.revision {
            return Ok(None);
        }
        if post.sender != self.stored.sender && !self.sender_is_revoked {
            return Err(Refusal::OtherToken);
        }
        if post.flood.is_some() {
            run = Run { revision: run.revision, name: run.name, house: run.house, ..old.clone() };
        }
        if old.won && !run.won {
            return Err(Refusal::VictoryUndone);
        }
        if old.won {
            (run.kills, run.turns, run.gold) = (old.kills, old.turns, old.gold);
            run.inherited = old.inherited;
        }
        if post.flood.is_none() {
            run.check()?;
        }
        // A cabinet that has moved since leaves its runs where they were played.
        let venue = if post.sender == self.stored.sender { self.stored.venue } else { post.venue };
        let (player, sender) = (Player::of(&run), post.sender);
        Ok(Some(StoredRun { player, sender, venue, run, ..self.stored }))
    }
}

/// A post whose id is new, as it is to be stored.
fn first_revision(
    post: Post,
    number: i64,
    arrival: Arrival,
    originals: &mut Originals,
) -> Result<StoredRun, Refusal> {
    let Post { sender, venue, run, flood } = post;
    match &flood {
        None => run.check()?,
        Some(flood) if !flood.has_replay() => return Err(Refusal::NoReplay),
        Some(flood) if originals.has(flood) => return Err(Refusal::Copied),
        Some(flood) => originals.add(number, flood),
    }
    let flood = flood.map(|flood| flood.stored);
    Ok(StoredRun { number, player: Player::of(&run), sender, venue, arrival, run, flood })
}

/// Whether a revision changes the letters of the name and nothing else, as an operator's does.
fn is_renaming(old: &Run, new: &Run) -> bool {
    old.name.letters() != new.name.letters()
        && *new == Run { revision: new.revision, name: new.name.clone(), ..old.clone() }
}

/// Gives the new name to the house's other runs that bear the old one, and returns their ids.
async fn rename_house(
    db: &mut Db,
    known: &mut HashMap<RunId, KnownRun>,
    old: &HeroName,
    renamed: &StoredRun,
) -> Result<Vec<RunId>> {
    let select = "SELECT * FROM runs WHERE player = $1";
    for stored in runs::read_all(sql::run(db, select, [renamed.player.0.into()]).await?)? {
        known.entry(stored.run.run).or_insert(KnownRun { stored, sender_is_revoked: false });
    }
    let old = HiddenName::from(old);
    let bears_it = |other: &&mut StoredRun| {
        other.player == renamed.player && HiddenName::from(&other.run.name) == old
    };
    let rename = |other: &mut StoredRun| {
        other.run.name = HeroName::new(renamed.run.score().name, other.run.score().numeral);
        other.run.run
    };
    Ok(known.values_mut().map(|known| &mut known.stored).filter(bears_it).map(rename).collect())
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
    pub(crate) async fn save_posts(&self, posts: Vec<Post>, arrival: Arrival) -> Result<Saved> {
        let mut db = self.write().await?;
        let count_before = runs::count(&mut db).await?;
        let mut known = look_up(&mut db, &posts).await?;
        let floods = posts.iter().filter_map(|post| post.flood.as_ref());
        let mut originals = Originals::load(&mut db, floods.collect()).await?;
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
                None => first_revision(post, count + 1, arrival, &mut originals).map(Some),
            };
            let stored = match stored {
                Ok(Some(stored)) => stored,
                Ok(None) => {
                    results.push(PostResult::Duplicate(known[&id].key()));
                    continue;
                }
                Err(refusal) => {
                    results.push(PostResult::Rejected(refusal));
                    continue;
                }
            };
            count = count.max(stored.number);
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
            let run = KnownRun { stored, sender_is_revoked: false };
            results.push(PostResult::Stored(run.key()));
            known.insert(id, run);
        }

        let mut changed: Vec<_> = changed.iter().map(|id| known[id].stored.clone()).collect();
        changed.sort_by_key(|run| run.number);
        doubts::hold(&mut db, doubtful).await?;
        runs::save(&mut db, &changed).await?;
        cards::add(&mut db, Vec::from_iter(changed.iter().map(|stored| stored.run.run))).await?;
        names::screen(&mut db, changed.iter().map(StoredRun::posted_name).collect()).await?;
        originals.save(&mut db).await?;
        sql::run(&mut db, "UPDATE ledger SET runs = $1", [count.into()]).await?;
        let select = "SELECT * FROM shown_runs WHERE number > $1";
        let new_runs = runs::read_all(sql::run(&mut db, select, [count_before.into()]).await?)?;
        let short = ranking::update(&mut db, new_runs, &changed_players).await?;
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
