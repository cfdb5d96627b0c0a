//! The memory store's answers to the service menu. All that it lists is as long and large as can be.

use naqbu_records::{
    Books, CabinetName, Contents, Date, Denial, ENTRY_ROWS, EntryPage, FILE_ROWS, FileKind, Folder,
    HouseId, LOCK_TIME, Listing, LocalTime, Origin, Reset, RunId, SEAL_TRIES, Score, Seal,
    Sentence, ServiceReply, ServiceRequest, Takings, Visibility, Wiring,
};

use naqbu_rules::{Class, Depth, Gold, Name, Numeral, Turn};

use crate::store::Store;

pub const ENTRIES: u32 = 20;

#[derive(Default)]
pub struct Office {
    pub code: Option<Seal>,
    pub wiring: Wiring,
    pub archived: Vec<HouseId>,
    pub has_mishaps: bool,
    pub has_no_stick: bool,
    pub has_bad_files: bool,
    /// Each change that was asked for.
    pub tasks: Vec<ServiceRequest>,
    wrong_codes: u8,
}

/// Wraps as badly as any, and has letters that no font has.
pub fn long_sentence() -> Sentence {
    let word = format!("{}…\n", "w".repeat(36));
    word.repeat(6).as_str().try_into().unwrap()
}

pub fn long_name() -> CabinetName {
    format!("{} (ffffff)", "W".repeat(32)).as_str().try_into().unwrap()
}

pub fn entry(place: u32) -> Score {
    Score {
        run: RunId(place.into()),
        house: HouseId(place.into()),
        name: Name::new("WWWWWWWWWWWW").unwrap(),
        numeral: Numeral(88),
        class: Class::Asipu,
        depth: Depth(u32::MAX - 1),
        level: u8::MAX,
        kills: u64::MAX,
        turns: Turn(u64::MAX),
        gold: Gold(u64::MAX),
        won: true,
        inherited: true,
        ranked: true,
    }
}

fn books() -> Books {
    let most = 9_999_999;
    let takings = Takings {
        coins: most,
        service_credits: most,
        free_starts: u32::MAX,
        paid_starts: most,
        seconds_played: most * 60,
    };
    let dated = |day| (Date { year: 2026, month: 12, day }, takings);
    let (days, weeks) = ((1..=7).map(dated).collect(), (1..=52).map(dated).collect());
    let clock =
        Some(LocalTime { date: Date { year: 2028, month: 1, day: 31 }, hour: 23, minute: 0 });
    Books { lifetime: takings, since_reset: takings, undated: takings, days, weeks, clock }
}

impl Store {
    pub fn serve(&mut self, request: ServiceRequest) -> ServiceReply {
        use ServiceRequest::{Backup, Check, Export, Files};
        let office = &mut self.office;
        let reply = match &request {
            Backup | Export(_) | Files(_) if office.has_no_stick => {
                return ServiceReply::Refused("There is no USB stick.".try_into().unwrap());
            }
            Check(..) if office.has_bad_files => return ServiceReply::Refused(long_sentence()),
            ServiceRequest::TryCode(_, code, _) => return office.try_code(*code),
            ServiceRequest::DamageNotices => {
                let count = if office.has_mishaps { 4 } else { 0 };
                return ServiceReply::DamageNotices((0..count).map(|_| long_sentence()).collect());
            }
            ServiceRequest::Books => return ServiceReply::Books(books()),
            &ServiceRequest::Entries(query) => {
                let row = |place| (entry(place), Visibility::Hidden);
                let rows = (query.skip..ENTRIES).take(ENTRY_ROWS).map(row).collect();
                return ServiceReply::Entries(EntryPage { query, total: ENTRIES, rows });
            }
            Files(_) => {
                let name = |index| format!("{index:x>255}").as_str().try_into().unwrap();
                let files = (0..FILE_ROWS).map(name).collect();
                return ServiceReply::Files(Folder { path: long_sentence(), files });
            }
            Check(FileKind::Backup, _) => {
                let origin = Origin::Another(long_name());
                return ServiceReply::Checked(Contents::Backup {
                    origin,
                    houses: u32::MAX,
                    scores: 1,
                });
            }
            Check(FileKind::House, _) => {
                let hero = entry(0);
                let listing =
                    Listing { house: hero.house, name: hero.name, sealed: true, hero: Some(hero) };
                return ServiceReply::Checked(Contents::House { listing, replaces: Some(listing) });
            }
            Backup | Export(_) => ServiceReply::Written(long_sentence()),
            _ => ServiceReply::Done,
        };
        match &request {
            ServiceRequest::SetCode(code) => office.code = *code,
            ServiceRequest::Wire(wiring) => office.wiring = wiring.clone(),
            ServiceRequest::ClearDamageNotices => office.has_mishaps = false,
            ServiceRequest::Reset(Reset::Choices) => self.choices.clear(),
            _ => {}
        }
        office.tasks.push(request);
        reply
    }
}

impl Office {
    fn try_code(&mut self, code: Seal) -> ServiceReply {
        if self.code == Some(code) && self.wrong_codes < SEAL_TRIES {
            return ServiceReply::Done;
        }
        self.wrong_codes += 1;
        ServiceReply::Denied(match SEAL_TRIES.saturating_sub(self.wrong_codes) {
            0 => Denial::Locked { wait: LOCK_TIME },
            tries_left => Denial::Wrong { tries_left },
        })
    }
}
