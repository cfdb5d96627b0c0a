//! The machine's side of the store: one request at a time, each built when the host takes it.

use heapless::Deque;
use naqbu_records::{
    BoardQuery, House, HouseId, HouseQuery, HouseUpdate, Millis, OpenHouse, Ranks, Reply, Request,
    Run, Seal, SettingOverride, StoreFault, StoreSummary, TakingsDelta,
};
use naqbu_rules::Name;

use super::arrears::{Arrears, Obituary};
use super::presence::Parting;
use super::{Machine, Screen};
use crate::play::OnDisk;

/// How often the disk's health is read, and failed writes are tried again.
const ROUNDS: Millis = Millis(10_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Errand {
    Summary,
    Choose,
    Bank,
    Save,
    /// Save, and then leave for the title.
    Park(Parting),
    End,
    /// Store an end that failed before.
    Arrears,
    Houses(HouseQuery),
    Open(HouseId, Option<Seal>),
    CheckName(Name),
    Board(BoardQuery),
    /// Whatever the service menu wants next.
    Service,
    Online,
}

impl Errand {
    /// Whether the screen must hold still until it is done: commit, then show.
    fn holds_the_screen(self) -> bool {
        matches!(self, Self::Park(_) | Self::Open(..) | Self::End | Self::CheckName(_))
    }
}

/// What a request in flight is writing, besides a hero or a score.
#[derive(Clone, Copy)]
enum Cargo {
    None,
    TakingsDelta(TakingsDelta),
    /// A tally, and the seal of the house in play.
    Seal(TakingsDelta),
    SettingOverride(SettingOverride),
}

#[derive(Default)]
pub(super) struct Clerk {
    /// Holds at most one errand of each kind, so it cannot fill.
    waiting: Deque<Errand, 16>,
    sent: Option<(Errand, Cargo)>,
    pub arrears: Arrears,
    is_failing: bool,
    next_round: Millis,
    /// A staged scene has no store, and asks nothing of one.
    is_absent: bool,
}

impl Clerk {
    pub(super) fn absent() -> Self {
        Self { is_absent: true, ..Self::default() }
    }

    /// A newer errand of the same kind takes the place of one that is still waiting.
    pub(super) fn ask(&mut self, errand: Errand) {
        if self.is_absent {
            return;
        }
        let kind = core::mem::discriminant(&errand);
        match self.waiting.iter_mut().find(|other| core::mem::discriminant(*other) == kind) {
            Some(waiting) => *waiting = errand,
            None => _ = self.waiting.push_back(errand),
        }
    }

    pub(super) fn is_holding_the_screen(&self) -> bool {
        let sent = self.sent.iter().map(|(errand, _)| errand);
        self.waiting.iter().chain(sent).any(|errand| errand.holds_the_screen())
    }

    /// Whether the last write failed, or the store could not even be read.
    pub(super) fn is_failing(&self) -> bool {
        self.is_failing
    }
}

impl Machine {
    /// The next piece of work for the store. There is none until the last has had its reply.
    pub fn take_request(&mut self) -> Option<Request> {
        while self.clerk.sent.is_none() {
            let errand = self.clerk.waiting.pop_front()?;
            if let Some(request) = self.request_for(errand) {
                let cargo = match &request {
                    Request::Bank(tally) => Cargo::TakingsDelta(*tally),
                    Request::Save(update, _)
                    | Request::End(update, ..)
                    | Request::Record(update, ..) => {
                        if let Some(play) = self.screen.play().filter(|_| errand != Errand::Arrears)
                        {
                            self.clerk.arrears.follow(play.header.id, update);
                        }
                        match update.new_seal {
                            Some(_) => Cargo::Seal(update.tally),
                            None => Cargo::TakingsDelta(update.tally),
                        }
                    }
                    Request::Choose(choice) => Cargo::SettingOverride(*choice),
                    _ => Cargo::None,
                };
                self.clerk.sent = Some((errand, cargo));
                return Some(request);
            }
        }
        None
    }

    /// Hands over the store's answer to the last request.
    pub fn reply(&mut self, reply: Reply) {
        let Some((errand, cargo)) = self.clerk.sent.take() else { return };
        self.unload(cargo, !matches!(reply, Reply::Failed(_)));
        match (reply, errand) {
            (reply, Errand::Service) => self.service_reply(reply),
            (Reply::Failed(fault), _) => self.errand_failed(errand, fault),
            (Reply::Summary(summary), _) => self.take_summary(summary),
            (Reply::Board(page), _) => self.take_board(page),
            (Reply::Online(news), _) => self.hear(news),
            (Reply::Houses(page), _) => self.houses = Some(page),
            (Reply::Opened(house, run), _) => self.enter_house(house, run),
            (Reply::Denied(denial), Errand::Open(_, seal)) => self.denied(denial, seal.is_some()),
            (Reply::Name(verdict), _) => self.name_checked(verdict),
            (Reply::Ended(ranks), Errand::Arrears) => {
                if let Some(run) = self.clerk.arrears.oldest().map(|paid| paid.score.run) {
                    self.clerk.arrears.settle(run);
                    self.ending_stored_late(run, ranks);
                }
                self.clerk.ask(Errand::Arrears);
            }
            (Reply::Ended(ranks), _) => {
                let run = self.screen.play().map(|play| play.header.id);
                run.into_iter().for_each(|run| self.clerk.arrears.settle(run));
                self.kept(errand, cargo, Some(ranks));
            }
            (Reply::Stored, Errand::Park(_) | Errand::Save) => self.kept(errand, cargo, None),
            (Reply::Stored | Reply::Denied(_) | Reply::Service(_), _) => {}
        }
    }

    /// A write is on disk, with its places if it held a score.
    fn kept(&mut self, errand: Errand, cargo: Cargo, ranks: Option<Ranks>) {
        self.seal_stored(cargo);
        if let Screen::Play(play) = &mut self.screen {
            play.on_disk =
                play.on_disk.max(if ranks.is_some() { OnDisk::Score } else { OnDisk::Hero });
        }
        match errand {
            Errand::End => self.ending_stored(ranks),
            Errand::Park(parting) => self.parked(parting),
            Errand::Save => self.note_save(true),
            _ => {}
        }
    }

    /// Asks for anything unsaved to be stored now, as before a shutdown.
    pub fn save_now(&mut self) {
        self.retry_wiring();
        self.retry_writes();
        if self.screen.play().is_some_and(|play| play.save_at.is_some() || !self.till.is_empty()) {
            self.clerk.ask(Errand::Save);
        }
    }

    pub(super) fn tick_clerk(&mut self) {
        if self.now < self.clerk.next_round {
            return;
        }
        self.clerk.next_round = self.now + ROUNDS;
        self.retry_wiring();
        if self.clerk.is_failing {
            self.retry_writes();
        }
        if self.clerk.is_failing || self.screen.play().is_none_or(|play| play.ending.is_some()) {
            self.clerk.ask(Errand::Summary);
        }
    }

    fn retry_writes(&mut self) {
        [Errand::Arrears, Errand::Bank, Errand::Choose]
            .into_iter()
            .for_each(|errand| self.clerk.ask(errand));
    }

    /// Only a [`Screen::Play`] has a house and a run id, so a demo has nothing to send.
    fn request_for(&mut self, errand: Errand) -> Option<Request> {
        match errand {
            Errand::Summary => Some(Request::Summary),
            Errand::Choose => self.unstored_choices.first().copied().map(Request::Choose),
            Errand::Bank => {
                let takings = match &self.screen {
                    Screen::Play(play) if play.ending.is_none() => self.till.send_receipts(),
                    _ => self.till.send_all(),
                };
                (!takings.is_empty()).then(|| Request::Bank(self.tally(takings)))
            }
            Errand::Save | Errand::Park(_) => {
                let play = self.screen.play().filter(|play| play.ending.is_none())?;
                let is_news = play.score().won && play.recorded != Some(play.score());
                self.save_request(is_news)
            }
            Errand::End if self.living_winner().is_some() => self.save_request(true),
            Errand::Arrears if self.is_owed_a_record() => self.save_request(true),
            Errand::End => {
                let Obituary { house, new_seal, score, posting, .. } = self.obituary()?;
                let takings = self.till.send_all();
                let update = HouseUpdate { house, new_seal, tally: self.tally(takings) };
                Some(Request::End(update, score, posting))
            }
            Errand::Arrears => {
                let Obituary { house, new_seal, score, posting, .. } =
                    self.clerk.arrears.oldest()?.clone();
                Some(Request::End(
                    HouseUpdate { house, new_seal, tally: TakingsDelta::default() },
                    score,
                    posting,
                ))
            }
            Errand::Houses(query) => Some(Request::Houses(query)),
            Errand::Open(house, seal) => {
                Some(Request::Open(OpenHouse { house, seal, now: self.now }))
            }
            Errand::CheckName(name) => Some(Request::CheckName(name)),
            Errand::Board(query) => Some(Request::Board(query)),
            Errand::Service => self.service.desk.request(),
            Errand::Online => Some(Request::Online(self.sync_query())),
        }
    }

    /// Whether the oldest end that failed is the victory of a hero who is still here to be kept.
    fn is_owed_a_record(&self) -> bool {
        let owed = self.clerk.arrears.oldest().map(|owed| owed.score.run);
        self.living_winner().is_some_and(|play| Some(play.header.id) == owed)
    }

    fn save_request(&mut self, with_score: bool) -> Option<Request> {
        let posting = self.posting(self.screen.play()?);
        let Screen::Play(play) = &mut self.screen else { return None };
        play.save_at = None;
        if with_score {
            play.recorded = Some(play.score());
        }
        let house = House { preferences: self.preferences, ..play.house.clone() };
        let (run, new_seal) =
            (Run { header: play.header, game: play.world.game.clone() }, play.new_seal);
        let takings = self.till.send_all();
        let update = HouseUpdate { house, new_seal, tally: self.tally(takings) };
        Some(if with_score {
            Request::Record(update, run, posting)
        } else {
            Request::Save(update, run)
        })
    }

    fn unload(&mut self, cargo: Cargo, stored: bool) {
        match (cargo, stored) {
            (Cargo::None, _) => return,
            (Cargo::TakingsDelta(tally) | Cargo::Seal(tally), true) => self.settle_till(tally),
            (Cargo::TakingsDelta(_) | Cargo::Seal(_), false) => self.till.take_back(),
            (Cargo::SettingOverride(choice), true) => self.choice_stored(choice),
            (Cargo::SettingOverride(_), false) => {}
        }
        match (self.clerk.is_failing, stored) {
            // The lobby says what is wrong with the disk.
            (false, false) => self.clerk.ask(Errand::Summary),
            (true, true) => {
                self.retry_writes();
                self.clerk.ask(Errand::Summary);
            }
            _ => {}
        }
        self.clerk.is_failing = !stored;
    }

    fn take_summary(&mut self, summary: StoreSummary) {
        let unsaved = self.screen.play().is_some_and(|play| play.save_at.is_some());
        self.clerk.is_failing &= unsaved
            || !(self.till.is_empty()
                && self.unstored_choices.is_empty()
                && self.clerk.arrears.oldest().is_none());
        self.summary = summary;
        self.renew_policy();
    }

    fn seal_stored(&mut self, cargo: Cargo) {
        if let (Cargo::Seal(_), Screen::Play(play)) = (cargo, &mut self.screen) {
            play.new_seal = None;
        }
    }

    fn note_save(&mut self, stored: bool) {
        if let Screen::Play(play) = &mut self.screen {
            play.note_save(stored, self.now);
        }
    }

    fn errand_failed(&mut self, errand: Errand, fault: StoreFault) {
        if let Screen::Play(play) = &mut self.screen {
            play.recorded = None;
        }
        match errand {
            Errand::Save => self.note_save(false),
            Errand::Park(parting) => {
                self.note_save(false);
                self.not_parked(parting);
            }
            Errand::End => {
                // A late end would bury a winner whom the store already has, alive.
                let is_safe =
                    self.living_winner().is_some_and(|play| play.on_disk == OnDisk::Score);
                if let Some(obituary) = self.obituary().filter(|_| !is_safe) {
                    self.clerk.arrears.owe(obituary);
                }
                self.ending_stored(None);
            }
            Errand::Open(..) | Errand::Houses(_) => {
                self.clerk.ask(Errand::Summary);
                self.report_fault(fault);
            }
            // Play must go on without a store, and what it cannot keep it cannot show to others.
            Errand::CheckName(_) => self.name_checked(naqbu_records::NameVerdict::Allowed),
            Errand::Summary => self.clerk.is_failing = true,
            Errand::Service
            | Errand::Choose
            | Errand::Bank
            | Errand::Arrears
            | Errand::Board(_)
            | Errand::Online => {}
        }
    }
}
