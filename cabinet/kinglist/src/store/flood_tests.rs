//! The Flood's and the events' ranks against a plain sort, with tiny buckets as in `tests`.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::UNIX_EPOCH;

use naqbu_wire::{
    CabinetId, Class, EventId, FloodRun, FloodScore, Outcome, Rank, ReplayBytes, Revision, RunId,
};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::flood::FloodPost;
use super::*;

const LISTS: [Eligibility; 3] = [
    Eligibility::MainBoards,
    Eligibility::Event(EventId(20_000)),
    Eligibility::Event(EventId(20_001)),
];

fn game(run: usize, revision: u32, name: u32, points: u32) -> FloodRun {
    FloodRun {
        run: RunId(run as u128),
        revision: Revision(revision),
        cabinet: CabinetId(1),
        name: format!("Hero{name}").parse().unwrap(),
        result: FloodScore {
            points,
            class: Class::Asipu,
            depth: 1,
            kills: 0,
            ticks: 1,
            won: false,
        },
        replay: ReplayBytes(vec![0]),
        began_seconds_ago: None,
    }
}

#[tokio::test]
async fn ranks_agree_with_a_sort_through_new_games_and_renamings() {
    let folder = tempfile::tempdir().unwrap();
    let database = Database::new(&format!("sqlite:{}/list.db", folder.path().display())).unwrap();
    let store = Store::open(&database, IfMissing::Create).await.unwrap();
    store.add_cabinet("one", None).await.unwrap();
    let cabinet = store.cabinets().await.unwrap().remove(0);
    let (mut rng, mut games) = (Pcg32::seed_from_u64(1), Vec::<(FloodRun, Eligibility)>::new());
    for round in 1..=10 {
        let mut below = |bound: u32| rng.next_u32() % bound;
        for (old, _) in &mut games {
            if below(5) == 0 {
                *old = game(old.run.0 as usize, round, below(40), old.result.points);
            }
        }
        for _ in 0..20 {
            games.push((game(games.len(), round, below(40), below(50)), LISTS[below(3) as usize]));
        }
        let post = |(game, eligibility): &(FloodRun, Eligibility)| {
            Post::of_flood(&cabinet, FloodPost::new(game.clone(), None, *eligibility))
        };
        let saved =
            store.save_posts(games.iter().map(post).collect(), Arrival::at(UNIX_EPOCH)).await;
        let outcomes = store.outcomes(&saved.unwrap().results).await.unwrap();
        for ((game, eligibility), outcome) in games.iter().zip(outcomes) {
            let mut best = Vec::from_iter(
                games.iter().filter(|other| other.1 == *eligibility).map(|other| &other.0),
            );
            best.sort_by_key(|game| Reverse(game.result.points));
            let mut seen = HashSet::new();
            best.retain(|game| seen.insert(&game.name));
            let at = best.iter().position(|other| other.name == game.name).unwrap();
            let (Outcome::Stored { ranks } | Outcome::Duplicate { ranks }) = outcome else {
                panic!("{outcome:?}")
            };
            let found = ranks.flood.and_then(|ranks| ranks.all_time.xor(ranks.in_event));
            assert_eq!(
                found,
                Some(Rank { rank: at as u32 + 1, this_run: best[at].run == game.run })
            );
            if *eligibility == Eligibility::MainBoards {
                let list = Ranking::Flood.list(false, Some(Month::of(UNIX_EPOCH)), None);
                let row = store
                    .reader()
                    .await
                    .unwrap()
                    .list_page(list, at as u32, 1)
                    .await
                    .unwrap()
                    .remove(0);
                assert_eq!(row.card, card_of(best[at].run), "the month's list keeps everyone");
            }
        }
    }
    store.close().await;
}
