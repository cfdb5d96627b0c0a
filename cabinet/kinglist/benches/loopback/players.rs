//! Made-up runs. A run follows from its number alone, so that it can be posted again.

use naqbu_wire::{CabinetId, Class, HeroName, HouseId, Revision, Run, RunId};
use naqbu_words::WordFilter;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

pub const CABINETS: u64 = 50;
pub const VENUES: u64 = 10;

pub fn cabinet_of(number: u64) -> usize {
    (number % CABINETS) as usize
}

/// The word filter refuses a few of the numbered names, and their runs are stored without a rank.
pub fn is_rude(name: &HeroName) -> bool {
    !WordFilter::default().allows(name.letters())
}

/// Half the runs are by players who never return, which makes the boards long.
pub fn run(number: u64) -> Run {
    let mut rng = Pcg32::seed_from_u64(number);
    let id = u128::from(rng.next_u64()) << 64 | u128::from(number);
    let mut below = |bound: u64| rng.next_u64() % bound;
    let (won, is_regular) = (below(30) == 0, below(2) == 0);
    let depth = if won { 10 + below(3) * below(20) } else { 1 + below(10).min(below(10)) };
    let house: u128 = if is_regular { below(500).into() } else { id };
    // A search must stay quick for the name that a fifth of all players leave unchanged.
    let name =
        if house.is_multiple_of(5) { "Adapa".into() } else { format!("Hero{}", house % 100_000) };
    Run {
        run: RunId(id),
        revision: Revision(1),
        house: HouseId(house),
        cabinet: CabinetId(cabinet_of(number) as u128),
        name: name.parse().unwrap(),
        class: if below(2) == 0 { Class::Warrior } else { Class::Asipu },
        depth: depth as u32,
        level: (2 + depth + below(6)).min(30) as u8,
        kills: depth + below(depth * 40),
        turns: depth * 300 + below(5000),
        gold: below(depth * 2000),
        won,
        inherited: is_regular && below(4) != 0,
    }
}

/// One of the ways to read a board, the page and the cabinets' overview among them.
pub fn board_path(number: u64) -> String {
    let mut rng = Pcg32::seed_from_u64(number);
    let mut pick = |choices: &[&str]| choices[rng.next_u32() as usize % choices.len()].to_owned();
    let board = pick(&["deepest", "swiftest", "kills", "richest"]);
    let venue = pick(&["", &format!("&venue=Venue{}", number % VENUES)]);
    let scope = format!("period={}{venue}", pick(&["all", "month"]));
    let self_made = pick(&["true", "false"]);
    pick(&[
        &format!("/v1/boards?{scope}"),
        &format!("/v1/boards/{board}?{scope}&self_made={self_made}&limit=100"),
        &format!("/?board={board}&{scope}&self_made={self_made}"),
    ])
}
