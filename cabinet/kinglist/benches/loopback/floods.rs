//! Whole Flood games, posted with their replays.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use naqbu_bot::{Skill, play_flood};
use naqbu_rules::Class;
use naqbu_wire::{Acks, Batch, CabinetId, FloodRun, Outcome, ReplayBytes, Revision, RunId, routes};

use crate::load::{Load, POSTERS, send};
use crate::players;
use crate::program::at_once;

/// So many games that the expert wins, which are the longest kind. Each has a seed of its own,
/// which no other `round` uses.
pub fn play(count: usize, round: u32) -> Vec<FloodRun> {
    let (began, next_seed) = (Instant::now(), AtomicU64::new(u64::from(round) << 32));
    let won = |seed: u64| {
        let (game, replay) = play_flood(seed, Class::ALL[seed as usize % 2], Skill::Expert);
        let result = game.flood()?.result();
        result.won.then(|| FloodRun {
            run: RunId(
                u128::from(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15)) << 64 | u128::from(u64::MAX),
            ),
            revision: Revision(1),
            cabinet: CabinetId(players::cabinet_of(seed) as u128),
            name: format!("Hero{}", seed % 10_000_019).parse().unwrap(),
            result: result.into(),
            replay: ReplayBytes(replay.to_bytes().to_vec()),
            began_seconds_ago: Some(result.seconds()),
        })
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(count);
    let games = at_once(threads, |_| {
        let seeds = std::iter::repeat_with(|| next_seed.fetch_add(1, Ordering::Relaxed));
        Vec::from_iter(seeds.filter_map(won).take(count.div_ceil(threads)))
    });
    eprintln!("played {count} won Flood games in {:.0?}", began.elapsed());
    games.concat()
}

/// Posts them one to a request, flat out, and returns how many a second were verified and stored.
pub fn post(load: &Load, games: &[FloodRun]) -> f64 {
    let began = Instant::now();
    let stored = load.drive(POSTERS, None, Duration::MAX, |agent, server, turn| {
        let game = games.get(turn as usize)?;
        let token = &load.tokens[game.cabinet.0 as usize];
        let Acks { acks, .. } =
            send(agent, server, routes::FLOODS, token, &Batch { runs: vec![game] })?;
        let Outcome::Stored { ranks } = acks[0].outcome else { panic!("{acks:?}") };
        let ranks = ranks.flood?;
        (ranks.verified && (ranks.all_time.is_some() || players::is_rude(&game.name))).then_some(())
    });
    assert_eq!(stored.len(), games.len());
    stored.len() as f64 / began.elapsed().as_secs_f64()
}
