//! What a player does with a phone: their run's card, a search, and a page far down a board.

use naqbu_wire::{Ack, Board, MAX_BATCH, Outcome};

use crate::load::Load;
use crate::players;

const SAMPLED_RUNS: u64 = 2000;
const ROWS_ON_A_PAGE: u32 = 50;

/// The addresses that lead to runs sampled evenly from all that are stored, and so of every rank.
pub fn paths(load: &Load, stored: u64) -> Vec<String> {
    let mut numbers =
        Vec::from_iter((0..SAMPLED_RUNS).map(|sample| sample * stored / SAMPLED_RUNS));
    numbers.retain(|&number| !players::is_rude(&players::run(number).name));
    let acks = numbers.chunks(MAX_BATCH).flat_map(|numbers| load.post_again(numbers));
    numbers
        .iter()
        .zip(acks)
        .zip(0..)
        .flat_map(|((&number, ack), turn)| ways_to(number, ack, turn))
        .collect()
}

fn ways_to(number: u64, Ack { card, outcome, .. }: Ack, turn: usize) -> [String; 5] {
    let (Some(card), Outcome::Duplicate { ranks }) = (card, outcome) else {
        panic!("run {number} is not stored");
    };
    let places = Vec::from_iter(Board::ALL.iter().filter_map(|&it| Some((it, ranks.on(it)?))));
    let (board, place) = places[turn % places.len()];
    let board = format!("/?board={:?}", board.measure).to_lowercase();
    let name = players::run(number).name.to_string();
    let start = &name[..1 + turn % name.len()];
    let venue = players::cabinet_of(number) as u64 % players::VENUES;
    [
        card.path(),
        format!("{board}&name={name}"),
        format!("{board}&name={start}&after={card}"),
        format!("{board}&name={start}&venue=Venue{venue}"),
        format!("{board}&page={}", place.rank.div_ceil(ROWS_ON_A_PAGE)),
    ]
}
