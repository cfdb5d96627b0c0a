//! Checks a Flood game by playing its replay, on threads that answer no requests.

mod fingerprint;

use std::num::NonZero;
use std::sync::Arc;

use naqbu_rules::{BadReplay, Depth, Replay};
use naqbu_wire::{FloodRun, FloodScore};
use tokio::sync::Semaphore;

pub(crate) use fingerprint::Fingerprint;
use fingerprint::FingerprintBuilder;

/// Games that may be waiting for a thread, or on one.
const MOST_WAITING: usize = 256;

/// Why a Flood game is rejected.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadGame {
    #[error(transparent)]
    Replay(#[from] BadReplay),
    #[error("that is not its replay's result, which is {} points on floor {}", .0.points, .0.depth)]
    Forged(FloodScore),
    #[error("the Flood's floors run from 1 to 10")]
    Depth,
    #[error("the rules could not play this replay")]
    Crashed,
}

/// A game that may be stored, with its fingerprint unless another version of the rules made it.
pub(crate) type Verdict = Result<(FloodRun, Option<Fingerprint>), BadGame>;

pub(crate) fn verify(game: FloodRun) -> Verdict {
    // A game that is only being renamed needs no replay, and a new one without is refused later.
    if game.replay.0.is_empty() {
        return Ok((game, None));
    }
    let replay = match Replay::read(&game.replay.0) {
        Err(BadReplay::OtherVersion) => {
            let is_a_floor = (1..=Depth::BOTTOM.0).contains(&game.result.depth);
            return if is_a_floor { Ok((game, None)) } else { Err(BadGame::Depth) };
        }
        read => read?,
    };
    let mut builder = FingerprintBuilder::new(&replay);
    let result = naqbu_rules::replay_watching(&replay, |game| builder.watch(game))?.into();
    if result != game.result {
        return Err(BadGame::Forged(result));
    }
    Ok((game, Some(builder.finish())))
}

/// Too many games are waiting.
pub(crate) struct Busy;

/// Plays one game at a time for each core.
pub(crate) struct Verifier {
    places: Arc<Semaphore>,
    threads: Arc<Semaphore>,
}

impl Verifier {
    pub(crate) fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Self { places: Semaphore::new(MOST_WAITING).into(), threads: Semaphore::new(cores).into() }
    }

    pub(crate) async fn verify(&self, game: FloodRun) -> Result<Verdict, Busy> {
        let place = self.places.clone().try_acquire_owned().map_err(|_| Busy)?;
        let thread = self.threads.clone().acquire_owned().await.map_err(|_| Busy)?;
        let playing = tokio::task::spawn_blocking(move || {
            // They are held here, since the work goes on even if its request is dropped.
            let _held = (place, thread);
            verify(game)
        });
        Ok(playing.await.unwrap_or(Err(BadGame::Crashed)))
    }
}
