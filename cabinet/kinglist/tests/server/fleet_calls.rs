//! Flood games, reports and operators' requests, as the tests make them.

use std::sync::atomic::Ordering;

use naqbu_bot::{FloodPlayer, Skill};
use naqbu_rules::{Command, FloodCommand, Game, Replay};
use naqbu_wire::*;

use crate::fleet::*;

/// Plays until the game ends, with what `input` gives after each tick.
pub fn play(seed: u64, mut input: impl FnMut(&Game) -> Option<FloodCommand>) -> Replay {
    let class = naqbu_rules::Class::Warrior;
    let (mut game, mut replay) = (Game::new_flood(seed, class), Replay::new(seed, class));
    while game.apply(Command::Flood(FloodCommand::Tick)).is_ok() {
        replay.record(FloodCommand::Tick);
        let accepted = input(&game).filter(|&input| game.apply(Command::Flood(input)).is_ok());
        accepted.into_iter().for_each(|input| replay.record(input));
    }
    replay
}

/// The novice's game. Each `whim` plays a seed in its own way.
pub fn novice(seed: u64, whim: u64) -> Replay {
    let mut player = FloodPlayer::new(Skill::Novice, whim);
    play(seed, |game| player.next(game))
}

/// An honest post of a game that has just ended.
pub fn flood(id: u128, name: &str, replay: &Replay) -> FloodRun {
    FloodRun {
        run: RunId(id),
        revision: Revision(1),
        cabinet: CabinetId(1),
        name: name.parse().unwrap(),
        result: naqbu_rules::replay(replay).unwrap().into(),
        replay: ReplayBytes(replay.to_bytes().to_vec()),
        began_seconds_ago: None,
    }
}

/// A well cabinet's report of so many coins on each of these days, a Flood game for every two.
pub fn report(coins: &[(&str, u64)]) -> Report {
    let day = |&(day, coins): &(&str, u64)| {
        let flood = Plays { paid_starts: coins / 2, ..Plays::default() };
        DayTakings {
            day: day.parse().unwrap(),
            takings: Takings { coins, flood, ..Takings::default() },
        }
    };
    let condition =
        Condition { version: "0.1.0".into(), uptime_seconds: 600, problems: Vec::new() };
    Report { condition, takings: coins.iter().map(day).collect() }
}

pub fn names_of(entries: &[Entry]) -> Vec<String> {
    entries.iter().map(|entry| entry.name.to_string()).collect()
}

impl Fleet {
    pub fn wait(&self, seconds: u64) {
        self.now.fetch_add(seconds, Ordering::Relaxed);
    }

    pub fn send(&self, token: &str, path: &str, body: &impl serde::Serialize) -> Reply {
        ask(self.address(), "POST", path, Some(token), &serde_json::to_string(body).unwrap())
    }

    pub fn flood_ack(&self, token: &str, game: &FloodRun) -> Ack {
        self.send(token, routes::FLOODS, &Batch { runs: vec![game] }).json::<Acks>().acks.remove(0)
    }

    pub fn post_flood(&self, token: &str, game: &FloodRun) -> Outcome {
        self.flood_ack(token, game).outcome
    }

    /// Posts a game that must be stored.
    #[track_caller]
    pub fn store_flood(&self, token: &str, game: &FloodRun) -> FloodRanks {
        stored(self.post_flood(token, game)).flood.unwrap()
    }

    pub fn flood_board(&self, query: &str) -> Vec<Entry> {
        self.get(&format!("{}{query}", routes::FLOOD_BOARD)).json::<FloodPage>().entries
    }

    pub fn status(&self, token: &str) -> CabinetStatus {
        self.get_with(token, routes::CABINET).json()
    }

    pub fn report(&self, token: &str, report: &Report) -> Receipts {
        self.send(token, routes::REPORT, report).json::<ReportAck>().receipts
    }

    /// Returns the key.
    pub fn add_operator(&self, name: &str, venue: Option<&str>) -> String {
        let venue = venue.map(|venue| format!("--venue={venue}"));
        self.operate(&Vec::from_iter(["operator", "add", name].into_iter().chain(venue.as_deref())))
    }

    pub fn get_with(&self, key: &str, path: &str) -> Reply {
        ask(self.address(), "GET", path, Some(key), "")
    }

    pub fn overview_of_fleet(&self, key: &str, query: &str) -> FleetStatus {
        self.get_with(key, &format!("{}{query}", routes::FLEET)).json()
    }

    /// Sends one of the fleet page's forms with a key, and returns the status.
    pub fn act(&self, key: &str, form: &str) -> u16 {
        ask(self.address(), "POST", "/fleet", Some(key), form).status
    }
}
