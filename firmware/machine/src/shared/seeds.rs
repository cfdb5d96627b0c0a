//! Ids, seeds and names, all drawn from the entropy that the host gave at power-on.

use naqbu_rules::{God, Name};
use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::setup::{Seeding, Setup};
use crate::words::names;

pub(crate) struct Seeds {
    next_id: u128,
    shared_seed: Option<u64>,
    runs: Pcg32,
    /// Apart from `runs`, so that time spent in attract mode changes no run.
    demos: Pcg32,
    names: Pcg32,
}

impl Seeds {
    pub(crate) fn new(setup: &Setup) -> Self {
        let (entropy, shared_seed) = match setup.seeding {
            Seeding::Drawn(entropy) => (entropy, None),
            Seeding::Shared(seed) => (seed, Some(seed)),
        };
        let [runs, demos, names] = [1, 2, 3].map(|stream| Pcg32::new(entropy, stream));
        Self { next_id: setup.id_entropy, shared_seed, runs, demos, names }
    }

    pub(crate) fn id(&mut self) -> u128 {
        self.next_id = self.next_id.wrapping_add(1);
        self.next_id
    }

    pub(crate) fn run_seed(&mut self) -> u64 {
        self.shared_seed.unwrap_or_else(|| self.runs.next_u64())
    }

    pub(crate) fn demo_seed(&mut self) -> u64 {
        self.demos.next_u64()
    }

    pub(crate) fn god(&mut self) -> God {
        God::ALL[self.names.next_u32() as usize % God::COUNT]
    }

    pub(crate) fn name(&mut self) -> Name {
        names::suggest(self.names.next_u64())
    }
}
