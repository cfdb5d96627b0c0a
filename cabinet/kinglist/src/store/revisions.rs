//! What a post does to the run with its id: adds it, revises it, or is refused.

use std::collections::HashMap;

use naqbu_wire::{HeroName, HiddenName, Impossible, Run, RunId};

use super::flood::{FloodPost, KnownReplays};
use super::lists::VenueId;
use super::runs::{self, Player, StoredRun};
use super::{Arrival, Cabinet, CabinetNumber, Db, Result, RunNumber, sql};

/// A run, and whose token it came with.
pub(crate) struct Post {
    pub(super) sender: CabinetNumber,
    venue: Option<VenueId>,
    pub(super) run: Run,
    pub(super) flood: Option<FloodPost>,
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
pub(super) struct KnownRun {
    pub(super) stored: StoredRun,
    pub(super) sender_is_revoked: bool,
}

impl KnownRun {
    /// The run after `post`, or nothing if `post` is no newer.
    pub(super) fn revised(&self, post: &Post) -> Result<Option<StoredRun>, Refusal> {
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
pub(super) fn first_revision(
    post: Post,
    number: RunNumber,
    arrival: Arrival,
    replays: &mut KnownReplays,
) -> Result<StoredRun, Refusal> {
    let Post { sender, venue, run, flood } = post;
    match &flood {
        None => run.check()?,
        Some(flood) if !flood.has_replay() => return Err(Refusal::NoReplay),
        Some(flood) if replays.is_copy(flood) => return Err(Refusal::Copied),
        Some(flood) => replays.add(number, flood),
    }
    let flood = flood.map(|flood| flood.stored);
    Ok(StoredRun { number, player: Player::of(&run), sender, venue, arrival, run, flood })
}

/// Whether a revision changes the letters of the name and nothing else, as an operator's does.
pub(super) fn is_renaming(old: &Run, new: &Run) -> bool {
    old.name.letters() != new.name.letters()
        && *new == Run { revision: new.revision, name: new.name.clone(), ..old.clone() }
}

/// Gives the new name to the house's other runs that bear the old one, and returns their ids.
pub(super) async fn rename_house(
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

pub(super) async fn look_up(db: &mut Db, posts: &[Post]) -> Result<HashMap<RunId, KnownRun>> {
    let ids = posts.iter().map(|post| [runs::id_value(post.run.run.0)]).collect();
    let select = "SELECT runs.*, (SELECT revoked FROM cabinets WHERE id = sender) AS revoked
        FROM runs WHERE id IN ({rows})";
    let known = |row| {
        let stored = StoredRun::read(row)?;
        Ok((stored.run.run, KnownRun { stored, sender_is_revoked: sql::flag(row, "revoked")? }))
    };
    sql::run_for(db, select, ids).await?.iter().map(known).collect()
}
