//! The standings against a plain sort of the runs. Under test, rank buckets and shortlists are
//! tiny, so that they split, empty, overflow and refill all the time.

#[expect(dead_code, reason = "the integration tests use the rest")]
#[path = "../../tests/support/postgres.rs"]
mod postgres;

use std::cmp::Reverse;
use std::collections::HashSet;

use naqbu_wire::{
    Board, CabinetId, Class, HeroName, HiddenName, HouseId, Measure, Outcome, Period, Rank,
    Revision, Run, RunId, Venue,
};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::*;

const VENUES: [Option<&str>; 4] = [Some("Ur"), Some("Ur"), Some("Uruk"), None];
/// Each spelling, and the name whose hiding covers it.
const NAMES: [(&str, &str); 6] = [
    ("ea", "ea"),
    ("EA", "ea"),
    ("Enki", "enki"),
    ("3nki2", "enki"),
    ("Anu", "anu"),
    ("Sin", "sin"),
];

struct Played {
    run: Run,
    cabinet: usize,
    month: Month,
}

#[derive(Default)]
struct Model {
    played: Vec<Played>,
    hidden_names: HashSet<String>,
    hidden_cabinets: HashSet<usize>,
    hidden_runs: HashSet<RunId>,
}

impl Model {
    fn board(&self, board: Board, self_made: bool, scope: &BoardScope) -> Vec<&Run> {
        let venue = scope.venue.as_ref().map(Venue::as_str);
        let counts = |played: &&Played| {
            let is_hidden = self.hidden_cabinets.contains(&played.cabinet)
                || self.hidden_runs.contains(&played.run.run)
                || NAMES.iter().any(|&(spelling, name)| {
                    spelling == played.run.name.letters() && self.hidden_names.contains(name)
                });
            let is_filtered = self_made && played.run.inherited;
            !is_hidden
                && !is_filtered
                && (board.measure != Measure::Swiftest || played.run.won)
                && (venue.is_none() || venue == VENUES[played.cabinet])
                && (board.period == Period::All || scope.month == played.month)
        };
        let mut runs: Vec<_> =
            self.played.iter().filter(counts).map(|played| &played.run).collect();
        match board.measure {
            Measure::Deepest => runs.sort_by_key(|run| Reverse((run.won, run.depth, run.level))),
            Measure::Swiftest => runs.sort_by_key(|run| run.turns),
            Measure::Kills => runs.sort_by_key(|run| Reverse(run.kills)),
            Measure::Richest => runs.sort_by_key(|run| Reverse(run.gold)),
        }
        let mut seen = HashSet::new();
        runs.retain(|run| seen.insert((run.cabinet, run.house)));
        runs
    }

    fn rename(&mut self, old: &Run, name: HeroName) -> Run {
        let house = |run: &Run| (run.cabinet, run.house, HiddenName::from(&run.name));
        for Played { run, .. } in &mut self.played {
            if house(run) == house(old) && name != old.name {
                run.name = name.clone();
            }
        }
        let sent = &mut self.played[old.run.0 as usize].run;
        sent.revision.0 += 1;
        sent.clone()
    }

    /// A new run or a revision, as the cabinet sends it.
    fn play(&mut self, rng: &mut Pcg32, month: Month) -> (usize, Run) {
        let mut below = |bound: usize| rng.next_u32() as usize % bound;
        let index = if below(3) == 0 { below(self.played.len() + 1) } else { self.played.len() };
        let old = self.played.get(index);
        let cabinet = old.map_or(below(VENUES.len()), |old| old.cabinet);
        let won = old.is_some_and(|old| old.run.won) || below(4) == 0;
        let name: HeroName = NAMES[below(NAMES.len())].0.parse().unwrap();
        if let Some(old) = old.map(|old| old.run.clone()).filter(|_| below(2) == 0) {
            return (cabinet, self.rename(&old, name));
        }
        let inherited = old.map_or(below(2) == 0, |old| old.run.inherited);
        let mut count = || [250, 251, 257, 1 << 63, u64::MAX - 9][below(5)] + below(9) as u64;
        let (kills, turns, gold) = (count(), count(), count());
        let (turns, gold) = (turns.max(kills / 2), if inherited { gold } else { gold % 100 });
        let sent = Run {
            run: RunId(index as u128),
            revision: Revision(old.map_or(0, |old| old.run.revision.0 + 1)),
            house: HouseId(below(15) as u128),
            cabinet: CabinetId(cabinet as u128),
            name,
            class: Class::Asipu,
            depth: if won { [10, 300, Run::LAST_FLOOR][below(3)] } else { below(11) as u32 },
            level: 12 + below(3) as u8,
            kills,
            turns,
            gold,
            won,
            inherited,
        };
        match self.played.get_mut(index) {
            Some(Played { run, .. }) if run.won => {
                *run = Run { kills: run.kills, turns: run.turns, gold: run.gold, ..sent.clone() };
            }
            Some(Played { run, .. }) => *run = sent.clone(),
            None => self.played.push(Played { run: sent.clone(), cabinet, month }),
        }
        (cabinet, sent)
    }
}

async fn compare_boards(store: &Store, model: &Model) {
    for venue in [None, Some("Ur"), Some("Uruk")] {
        for (period, month) in [(Period::All, 1), (Period::Month, 1), (Period::Month, 2)] {
            let (boards, month) = (Board::ALL.map(|board| Board { period, ..board }), Month(month));
            let lists = boards.map(|board| [(board, false), (board, true)]).concat();
            let scope = BoardScope { venue: venue.map(|venue| venue.parse().unwrap()), month };
            for page in store.boards(&scope, &lists, MAX_ROWS).await.unwrap().unwrap() {
                let board = Board { period, ..Board::of(page.board) };
                let best = model.board(board, page.self_made, &scope);
                let top = best.iter().take(MAX_ROWS.into());
                let expected = Vec::from_iter(top.map(|r| (&r.name, r.depth, r.kills, r.gold)));
                let found = page.entries.iter().map(|e| (&e.name, e.depth, e.kills, e.gold));
                assert_eq!(Vec::from_iter(found), expected, "{:?} {venue:?} {month:?}", page.board);
            }
        }
    }
}

/// Reads a list in short pages, and searches it a few rows at a time.
async fn compare_pages(
    store: &Store,
    model: &Model,
    board: Board,
    self_made: bool,
    venue: Option<&str>,
) {
    let scope = BoardScope { venue: venue.map(|venue| venue.parse().unwrap()), month: Month(1) };
    let known = match &scope.venue {
        Some(venue) => store.venue(venue).await.unwrap(),
        None => None,
    };
    let month = (board.period == Period::Month).then_some(scope.month);
    let list = Ranking::Descent(board.measure).list(self_made, month, known.map(|venue| venue.id));
    let best = model.board(board, self_made, &scope);
    let is_filtered = venue.is_some() || month.is_some() || self_made;
    let mut reader = store.reader().await.unwrap();
    let ListLength { players, is_whole } = reader.list_length(list).await.unwrap();
    assert!(!is_whole || players as usize == best.len());
    assert!(is_whole || is_filtered && players >= MAX_ROWS.into());
    let label = |run: &ListedRun| (run.card, run.entry.rank);
    let labels = |runs: &[(&&Run, u32)]| {
        Vec::from_iter(runs.iter().map(|&(run, rank)| (card_of(run.run), rank)))
    };
    let whole = reader.copy_whole(list).await.unwrap();
    for (copy, players) in [(None, players), (Some(&whole), best.len() as u32)] {
        let mut paged = Vec::new();
        for skipped in (0..players + 5).step_by(5) {
            let page = match copy {
                Some(copy) => reader.page_of_copy(copy, skipped, 5).await,
                None => reader.list_page(list, skipped, 5).await,
            };
            paged.extend(page.unwrap().iter().map(label));
        }
        let mut wanted = Vec::from_iter(best.iter().zip(1..=players));
        assert_eq!(paged, labels(&wanted));

        let (start, mut found) = ("E".parse().unwrap(), Vec::new());
        loop {
            let after = found.last().map(|&(card, _)| card);
            let page = match copy {
                Some(copy) => reader.search_copy(copy, &start, after, 4).await.unwrap(),
                None => reader.search(list, &start, after, 4).await.unwrap(),
            };
            found.extend(page.iter().map(label));
            if page.is_empty() {
                break;
            }
        }
        wanted.retain(|(run, _)| run.name.letters().starts_with(['e', 'E']));
        wanted.sort_by_key(|(run, _)| HiddenName::from(&run.name));
        assert_eq!(found, labels(&wanted));
    }
    drop(reader);

    let kept = Vec::from_iter(best.iter().zip(1..=players));
    let paged = labels(&kept);
    for &(run, rank) in kept.iter().step_by(7).filter(|_| !is_filtered) {
        let card = store.run_card(card_of(run.run), Some(board.measure)).await.unwrap().unwrap();
        let near = paged.iter().copied().filter(|&(_, other)| other.abs_diff(rank) <= 2);
        assert_eq!(Vec::from_iter(card.neighbours.iter().map(label)), Vec::from_iter(near));
    }
}

/// Posts every run again, to learn every rank.
async fn compare_ranks(store: &Store, model: &Model, cabinets: &[Cabinet]) {
    let again = |played: &Played| Post::new(&cabinets[played.cabinet], played.run.clone());
    let posts = model.played.iter().map(again).collect();
    let saved = store.save_posts(posts, Arrival { month: Month(3), second: 0 }).await.unwrap();
    let outcomes = store.outcomes(&saved.results).await.unwrap();
    for board in Board::ALL {
        let best = model.board(board, false, &BoardScope { venue: None, month: Month(3) });
        for (Played { run, .. }, outcome) in model.played.iter().zip(&outcomes) {
            let Outcome::Duplicate { ranks } = outcome else { panic!("{outcome:?}") };
            let own = best.iter().position(|b| (b.cabinet, b.house) == (run.cabinet, run.house));
            let rank =
                own.map(|at| Rank { rank: at as u32 + 1, this_run: best[at].run == run.run });
            assert_eq!(ranks.on(board), rank, "{board:?} {run:?}");
        }
    }
}

/// The model's extreme runs arrive hidden, and are shown as by an operator.
async fn believe_all(store: &Store, model: &Model) {
    let mut db = store.write().await.unwrap();
    let hidden = sql::run(&mut db, "SELECT id FROM hidden_runs", []).await.unwrap();
    let mut held = Vec::from_iter(hidden.iter().map(|row| runs::read_id(row).unwrap()));
    held.retain(|run| !model.hidden_runs.contains(run));
    hiding::mark_runs(&mut db, &held, hiding::HiddenBy::Operator, Visibility::Shown).await.unwrap();
    db.commit().await.unwrap();
}

fn toggle<T: Eq + std::hash::Hash>(hidden: &mut HashSet<T>, item: T) -> Visibility {
    if hidden.remove(&item) {
        return Visibility::Shown;
    }
    hidden.insert(item);
    Visibility::Hidden
}

async fn agrees_with_the_model(mut new_database: impl FnMut(u64) -> String) {
    let seeds = if std::env::var_os("NAQBU_FULL").is_some() { 20 } else { 1 };
    for seed in 0..seeds {
        let database = Database::new(&new_database(seed)).unwrap();
        let store = Store::open(&database, IfMissing::Create).await.unwrap();
        for (index, venue) in VENUES.iter().enumerate() {
            let venue = venue.map(|venue| venue.parse().unwrap());
            store.add_cabinet(&index.to_string(), venue.as_ref()).await.unwrap();
        }
        let cabinets = store.cabinets().await.unwrap();
        let (mut rng, mut model) = (Pcg32::seed_from_u64(seed), Model::default());
        for step in 0..60 {
            let choice = rng.next_u32() as usize;
            if step % 6 == 3 {
                let cabinet = choice % VENUES.len();
                let visibility = toggle(&mut model.hidden_cabinets, cabinet);
                store.set_cabinet_visibility(&cabinet.to_string(), visibility).await.unwrap();
            } else if step % 12 == 4 {
                let run = RunId((choice % model.played.len()) as u128);
                let visibility = toggle(&mut model.hidden_runs, run);
                store.set_run_visibility(card_of(run), visibility).await.unwrap();
            } else if step % 6 == 5 {
                let name = NAMES[choice % NAMES.len()].1;
                let visibility = toggle(&mut model.hidden_names, name.to_owned());
                store.set_name_visibility(&name.parse().unwrap(), visibility).await.unwrap();
            } else {
                let month = Month(1 + step / 30);
                let played = (0..1 + choice % 25).map(|_| model.play(&mut rng, month));
                let posts = played.map(|(cabinet, run)| Post::new(&cabinets[cabinet], run));
                store.save_posts(posts.collect(), Arrival { month, second: 0 }).await.unwrap();
                believe_all(&store, &model).await;
            }
            compare_boards(&store, &model).await;
            compare_ranks(&store, &model, &cabinets).await;
            let period = if step % 5 == 0 { Period::Month } else { Period::All };
            let board = Board { period, ..Board::ALL[choice / 64 % Board::COUNT] };
            compare_pages(&store, &model, board, step % 7 == 0, (step % 4 == 0).then_some("Ur"))
                .await;
        }
        assert_eq!(store.count_runs().await.unwrap(), model.played.len() as i64);
        store.close().await;
    }
}

#[tokio::test]
async fn sqlite_agrees_with_the_model() {
    let folder = tempfile::tempdir().unwrap();
    agrees_with_the_model(|seed| format!("sqlite:{}/{seed}.db", folder.path().display())).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn postgres_agrees_with_the_model() {
    let postgres = postgres::Postgres::shared();
    agrees_with_the_model(|_| postgres.new_database()).await;
}
