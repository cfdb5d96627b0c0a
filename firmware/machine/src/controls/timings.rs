//! Every control timing in one place. They are starting values, untested on hardware.

use naqbu_records::Millis;

/// When a held control first repeats, and how often after that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    /// From the first action to the second.
    pub delay: Millis,
    /// Between later actions.
    pub interval: Millis,
}

/// How the stick and buttons are timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timings {
    /// A switch acts on its first edge and is read again after this.
    pub debounce: Millis,
    /// The least that a coin closes its switch for, and that the switch is open between two coins.
    pub coin_pulse: Millis,
    /// How long one direction waits for a second to make a diagonal.
    pub diagonal_grace: Millis,
    /// The same with foes in view.
    pub wary_diagonal_grace: Millis,
    /// How long a changed direction must hold before it steers.
    pub steer: Millis,
    /// How long after centring the opposite direction is taken for the spring's bounce.
    pub spring_back: Millis,
    /// Walking with the stick held.
    pub walk: Repeat,
    /// The same with foes in view.
    pub wary_walk: Repeat,
    /// Between blows with the stick held.
    pub attack: Millis,
    /// Between steps when running, travelling or exploring.
    pub run_step: Millis,
    /// Between turns when resting.
    pub rest_turn: Millis,
    /// How long A and B are held together to rest.
    pub rest_hold: Millis,
    /// Moving through a list with the stick held.
    pub list: Repeat,
    /// How long a new screen ignores input.
    pub new_screen: Millis,
    /// The same for the tombstone and the victory.
    pub ending_screen: Millis,
    /// A switch that has been closed this long is ignored until it opens.
    pub stuck: Millis,
    /// How long B, C and D are held to open the service menu.
    pub service_hold: Millis,
    /// How long a player may do nothing before the countdown starts, and the title's settings lapse.
    pub idle: Millis,
    /// The same with a page open.
    pub idle_reading: Millis,
    /// From then until the hero is parked; and how long a game whose time is up waits for a credit.
    pub countdown: Millis,
}

impl Default for Timings {
    fn default() -> Self {
        let repeat = |delay, interval| Repeat { delay: Millis(delay), interval: Millis(interval) };
        Self {
            debounce: Millis(10),
            coin_pulse: Millis(6),
            diagonal_grace: Millis(60),
            wary_diagonal_grace: Millis(100),
            steer: Millis(80),
            spring_back: Millis(60),
            walk: repeat(250, 110),
            wary_walk: repeat(400, 300),
            attack: Millis(350),
            run_step: Millis(40),
            rest_turn: Millis(10),
            rest_hold: Millis(600),
            list: repeat(350, 100),
            new_screen: Millis(150),
            ending_screen: Millis(1600),
            stuck: Millis(30_000),
            service_hold: Millis(5000),
            idle: Millis(60_000),
            idle_reading: Millis(120_000),
            countdown: Millis(20_000),
        }
    }
}
