//! Many contacts as one switch, which is closed while any of them is.

use std::time::{Duration, Instant};

use naqbu_machine::Input;
use naqbu_records::Switch;
use strum::EnumCount;

#[derive(Clone, Copy, Default)]
struct Holders {
    count: u32,
    /// How many contacts were holding it when another pressed it again. They no longer keep it
    /// closed.
    passed_over: u32,
    closed_since: Option<Instant>,
}

pub struct SwitchMerger {
    switches: [Holders; Switch::COUNT],
    /// After this long closed, a switch is taken to be stuck.
    stuck: Duration,
}

impl SwitchMerger {
    pub fn new(stuck: Duration) -> Self {
        Self { switches: Default::default(), stuck }
    }

    /// What one contact's edge does to the panel. A second contact presses a closed switch again
    /// if the first is stuck, or if both are coin slots.
    pub fn merge(&mut self, input: Input, at: Instant) -> impl Iterator<Item = Input> + use<> {
        let edges = match input {
            Input::Press(switch) => {
                let holders = &mut self.switches[switch as usize];
                let presses_again = |since| switch == Switch::Coin || at - since >= self.stuck;
                let before = holders.closed_since;
                let presses = before.is_none_or(presses_again);
                if presses {
                    (holders.passed_over, holders.closed_since) = (holders.count, Some(at));
                }
                holders.count += 1;
                [before.map(|_| Input::Release(switch)), Some(input)]
                    .map(|edge| edge.filter(|_| presses))
            }
            Input::Release(switch) => {
                let holders = &mut self.switches[switch as usize];
                holders.count -= 1;
                let opens =
                    holders.count <= holders.passed_over && holders.closed_since.take().is_some();
                [opens.then_some(input), None]
            }
            _ => [Some(input), None],
        };
        edges.into_iter().flatten()
    }
}
