//! The longest words and largest numbers that a store could reply with, for tests of layout.

use naqbu_records::{
    BOARD_ROWS, BOOK_COLLECTIONS, Books, CabinetName, Collection, Contents, Currency, Date,
    ENTRY_ROWS, Entry, EntryPage, EventId, FloodGame, FloodRow, FloodSummary, Folder, GameMode,
    GameTakings, HouseFilter, HouseId, HousePage, Listing, LocalTime, Money, Origin, Ranks,
    ReplayState, Reply, Request, RunId, Score, ScoredRun, Sentence, ServiceReply, StoreSummary,
    Takings, Visibility,
};
use naqbu_rules::{Class, Depth, FloodResult, Gold, Name, Numeral, Points, Turn};

/// How many runs every list of entries has.
pub const ENTRIES: u32 = 20;

pub fn longest_name() -> Name {
    Name::new("WWWWWWWWWWWW").unwrap()
}

/// Wraps as badly as any, and has letters that no font has.
pub fn long_sentence() -> Sentence {
    let word = format!("{}…\n", "w".repeat(36));
    word.repeat(6).as_str().try_into().unwrap()
}

fn long_cabinet_name() -> CabinetName {
    format!("{} (ffffff)", "W".repeat(32)).as_str().try_into().unwrap()
}

/// Its run and its house both have this id.
pub fn largest_score(id: u32) -> ScoredRun {
    ScoredRun {
        id: RunId(id.into()),
        house: HouseId(id.into()),
        ranked: true,
        score: Score {
            name: longest_name(),
            numeral: Numeral(88),
            class: Class::Asipu,
            depth: Depth(u32::MAX - 1),
            level: u8::MAX,
            kills: u64::MAX,
            turns: Turn(u64::MAX),
            gold: Gold(u64::MAX),
            won: true,
            inherited: true,
        },
    }
}

pub fn largest_flood_game(id: u32) -> FloodGame {
    let result = FloodResult {
        points: Points(u32::MAX),
        depth: Depth(10),
        ticks: 7200,
        kills: 999,
        class: Class::Asipu,
        won: true,
    };
    let event = Some(EventId::Cabinet(1));
    FloodGame { id: RunId(id.into()), name: longest_name(), result, event, ranked: true }
}

fn largest_entry(mode: GameMode, id: u32) -> Entry {
    match mode {
        GameMode::Descent => Entry::Descent(largest_score(id)),
        GameMode::Flood => Entry::Flood(largest_flood_game(id)),
    }
}

fn fill_events(mut flood: FloodSummary) -> FloodSummary {
    let row = |id| FloodRow { game: largest_flood_game(id), replay: ReplayState::Unverified };
    for event in &mut flood.events {
        (event.seed, event.top) = (u64::MAX, (0..BOARD_ROWS as u32).map(row).collect());
    }
    flood
}

fn largest_listing() -> Listing {
    let hero = largest_score(0);
    Listing { house: hero.house, name: hero.score.name, sealed: true, hero: Some(hero) }
}

fn largest_books() -> Books {
    let most = 9_999_999;
    let takings = Takings {
        coins: most,
        service_credits: most,
        free_starts: u32::MAX,
        paid_starts: most,
        seconds_played: most * 60,
        flood: GameTakings {
            free_starts: most,
            paid_starts: most,
            continues: most,
            returned_credits: most,
            seconds_played: most * 60,
        },
        ..Takings::default()
    };
    let dated = |day| (Date { year: 2026, month: 12, day }, takings);
    let (days, weeks) = ((1..=7).map(dated).collect(), (1..=52).map(dated).collect());
    let at = Some(LocalTime { date: dated(31).0, hour: 23, minute: 0 });
    let valued = Takings { money: Money(999_999_999_999), valued_coins: 1, ..takings };
    let collection = Collection { at, takings: valued, currency: Currency::new("CHF").unwrap() };
    let collections = (0..BOOK_COLLECTIONS).map(|_| collection).collect();
    Books { lifetime: takings, since_reset: takings, undated: takings, days, weeks, collections }
}

/// Keeps the kind of the store's reply, and makes what it holds as hard to fit as can be.
pub fn enlarge(_: &Request, reply: Reply) -> Reply {
    match reply {
        Reply::Summary(summary) => {
            let flood = fill_events(summary.flood);
            Reply::Summary(StoreSummary { cabinet: long_cabinet_name(), flood, ..summary })
        }
        Reply::Ended(_) => Reply::Ended(Ranks([Some(1), None, Some(u32::MAX), Some(2)])),
        Reply::Houses(HousePage { query, .. }) if query.filter == HouseFilter::Archived => {
            let rows = [Listing { hero: None, ..largest_listing() }].into();
            Reply::Houses(HousePage { query, total: 1, rows })
        }
        Reply::Service(reply) => Reply::Service(enlarge_service_reply(reply)),
        reply => reply,
    }
}

fn enlarge_service_reply(reply: ServiceReply) -> ServiceReply {
    use ServiceReply::{Books, Checked, DamageNotices, Entries, Files, Refused, Written};
    match reply {
        Books(_) => Books(largest_books()),
        Written(_) => Written(long_sentence()),
        Refused(_) => Refused(long_sentence()),
        Files(folder) => Files(Folder { path: long_sentence(), ..folder }),
        DamageNotices(notices) if !notices.is_empty() => {
            DamageNotices((0..4).map(|_| long_sentence()).collect())
        }
        Entries(EntryPage { query, .. }) => {
            let row = |id| (largest_entry(query.mode, id), Visibility::Hidden);
            let rows = (query.skip..ENTRIES).take(ENTRY_ROWS).map(row).collect();
            Entries(EntryPage { query, total: ENTRIES, rows })
        }
        Checked(Contents::Backup { .. }) => {
            let origin = Origin::Another(long_cabinet_name());
            Checked(Contents::Backup { origin, houses: u32::MAX, scores: 1 })
        }
        Checked(Contents::House { .. }) => {
            let listing = largest_listing();
            Checked(Contents::House { listing, replaces: Some(listing) })
        }
        reply => reply,
    }
}
