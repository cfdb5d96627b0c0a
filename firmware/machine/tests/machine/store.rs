//! A store in memory, which a test can read, stall and break.

use naqbu_records::{
    Board, BoardPage, Denial, HOUSE_ROWS, Health, House, HouseFilter, HouseId, HousePage,
    HouseQuery, HouseUpdate, LOCK_TIME, Listing, NameVerdict, OpenHouse, Posting, Purse, Ranks,
    Reply, Request, Run, SEAL_TRIES, Score, Seal, SettingOverride, StoreFault, StoreSummary,
    SyncStatus, Takings, TakingsDelta,
};

use crate::office::{Office, long_name};

#[derive(Default)]
pub struct Store {
    pub choices: Vec<SettingOverride>,
    /// The most recently played last.
    pub houses: Vec<House>,
    pub seals: Vec<(HouseId, Seal)>,
    pub wrong_seals: u8,
    pub parked: Vec<(House, Run)>,
    pub ended: Vec<(House, Score)>,
    pub posting: Option<Posting>,
    pub news: SyncStatus,
    pub purse: Purse,
    pub books: Takings,
    pub condition: Condition,
    pub office: Office,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Condition {
    #[default]
    Sound,
    /// Takes no requests.
    Stalled,
    /// Can be read and not written.
    Full,
    Failing,
}

impl Store {
    pub fn holding(house: House, run: Run) -> Self {
        Self { houses: vec![house.clone()], parked: vec![(house, run)], ..Self::default() }
    }

    pub fn answer(&mut self, request: Request) -> Reply {
        let writes = matches!(
            request,
            Request::Choose(_)
                | Request::Bank(_)
                | Request::Save(..)
                | Request::End(..)
                | Request::Record(..)
        );
        if self.condition == Condition::Failing || (self.condition == Condition::Full && writes) {
            return Reply::Failed(StoreFault::Unavailable);
        }
        match request {
            Request::Summary => return Reply::Summary(self.summary()),
            Request::Choose(choice) => {
                self.choices.retain(|other| <&str>::from(other) != <&str>::from(choice));
                self.choices.push(choice);
            }
            Request::Bank(tally) => self.bank(tally),
            Request::Save(update, run) => {
                let house = self.keep(update);
                self.parked.retain(|(other, _)| other.id != house.id);
                self.parked.push((house, run));
            }
            Request::End(update, score, posting) => {
                let house = self.keep(update);
                self.parked.retain(|(_, run)| run.header.id != score.run);
                self.ended.retain(|(_, other)| other.run != score.run);
                self.ended.push((house, score));
                self.posting = Some(posting);
                return Reply::Ended(Ranks([Some(1), None, Some(u32::MAX), Some(2)]));
            }
            Request::Record(update, run, posting) => {
                let house = update.house.clone();
                let reply = self.answer(Request::End(update, run.score(), posting));
                self.parked.retain(|(other, _)| other.id != house.id);
                self.parked.push((house, run));
                return reply;
            }
            Request::Houses(query) => return Reply::Houses(self.page(query)),
            Request::Open(knock) => return self.open(knock),
            Request::Service(request) => return Reply::Service(self.serve(request)),
            Request::Online(_) => return Reply::Online(self.news.clone()),
            Request::CheckName(name) if name.as_str() == "Rude" => {
                return Reply::Name(NameVerdict::Refused);
            }
            Request::CheckName(_) => return Reply::Name(NameVerdict::Allowed),
            Request::Board(query) => {
                let listed = |score: &Score| {
                    (score.won || query.board != Board::Swiftest)
                        && !(query.self_made_only && score.inherited)
                };
                let rows =
                    self.ended.iter().map(|(_, score)| *score).filter(listed).take(10).collect();
                return Reply::Board(BoardPage { query, rows });
            }
        }
        Reply::Stored
    }

    fn bank(&mut self, tally: TakingsDelta) {
        (self.purse, self.books) = (self.purse.after(tally), self.books.and(tally.takings));
    }

    fn keep(&mut self, HouseUpdate { house, new_seal, tally }: HouseUpdate) -> House {
        self.bank(tally);
        self.seals.extend(new_seal.map(|seal| (house.id, seal)));
        self.houses.retain(|other| other.id != house.id);
        self.houses.push(house.clone());
        house
    }

    fn hero_of(&self, house: HouseId) -> Option<&Run> {
        self.parked.iter().map(|(_, run)| run).find(|run| run.header.house == house)
    }

    fn listings(&self) -> impl Iterator<Item = Listing> + Clone {
        self.houses.iter().rev().filter_map(|house| {
            let hero = self.hero_of(house.id).map(Run::score);
            let last = house.estate.as_ref().map(|family| family.name());
            let name = house.name.or(hero.map(|hero| hero.name)).or(last)?;
            Some(Listing { house: house.id, name, sealed: house.name.is_some(), hero })
        })
    }

    fn summary(&self) -> StoreSummary {
        let is_estate = |listing: &Listing| !listing.sealed && listing.hero.is_none();
        StoreSummary {
            choices: self.choices.iter().copied().collect(),
            purse: self.purse,
            has_code: self.office.code.is_some(),
            wiring: self.office.wiring.clone(),
            health: if self.condition == Condition::Full { Health::Full } else { Health::Sound },
            cabinet: long_name(),
            has_new_settings: false,
            houses: self.listings().count() as u32,
            guest_estates: self.listings().filter(is_estate).count() as u32,
            latest: self.listings().find(|listing| !is_estate(listing)),
        }
    }

    fn page(&self, query: HouseQuery) -> HousePage {
        let shelved = self.listings().filter(|listing| match query.filter {
            HouseFilter::Recent => true,
            HouseFilter::Initials(from, to) => {
                (from..=to).contains(&listing.name.as_str().as_bytes()[0])
            }
            HouseFilter::Archived => self.office.archived.contains(&listing.house),
        });
        let rows = shelved.clone().skip(query.skip as usize).take(HOUSE_ROWS).collect();
        HousePage { query, total: shelved.count() as u32, rows }
    }

    fn open(&mut self, knock: OpenHouse) -> Reply {
        let seal = self.seals.iter().find(|(id, _)| *id == knock.house).map(|(_, seal)| *seal);
        if seal != knock.seal || self.wrong_seals >= SEAL_TRIES {
            self.wrong_seals += u8::from(knock.seal.is_some());
            return Reply::Denied(match SEAL_TRIES.saturating_sub(self.wrong_seals) {
                0 => Denial::Locked { wait: LOCK_TIME },
                tries_left => Denial::Wrong { tries_left },
            });
        }
        let house = self.houses.iter().find(|house| house.id == knock.house).unwrap();
        Reply::Opened(house.clone(), self.hero_of(house.id).cloned())
    }
}
