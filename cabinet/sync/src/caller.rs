//! Makes whatever call is due, to whichever server the cabinet has just now.

use naqbu_records::{Joining, Membership};
use naqbu_store::{ServerToken, StoreHandle};
use naqbu_text::log;
use naqbu_wire::{CabinetInfo, routes};

use crate::error::CallError;
use crate::joining::{Attempt, JoinError};
use crate::round::Memory;
use crate::schedule::Schedule;
use crate::server::Server;
use crate::settings::SyncSettings;
use crate::state::{JoinStep, SyncHandle};
use crate::world;

pub(crate) struct Caller {
    handle: SyncHandle,
    store: StoreHandle,
    configured: SyncSettings,
    jitter_seed: u64,
    /// The configured settings, with what joining has added.
    in_force: SyncSettings,
    server: Option<Server>,
    memory: Memory,
    attempt: Option<Attempt>,
}

impl Caller {
    pub fn new(
        handle: SyncHandle,
        store: StoreHandle,
        configured: SyncSettings,
        jitter_seed: u64,
    ) -> Self {
        let first = configured.in_force(store.membership().ok().flatten().as_ref());
        let (in_force, server, memory, attempt) = Default::default();
        let mut caller =
            Self { handle, store, configured, jitter_seed, in_force, server, memory, attempt };
        caller.take_up(first);
        caller
    }

    /// Makes a round if one is due, and says whether it went wrong.
    pub fn make_round(&mut self) -> Option<CallError> {
        self.handle.call(self.server.as_ref()?, &self.store, &mut self.memory)
    }

    /// Takes joining a step further if that is due, and follows a change of the stored token.
    pub fn update_membership(&mut self) {
        let step = self.handle.state().take_join_step();
        if let Some((number, step)) = step {
            let joining = self.take_step(number, step).unwrap_or_else(|error| {
                self.attempt = None;
                error.into()
            });
            let next_poll = self.attempt.as_ref().map(|attempt| attempt.next_poll);
            self.handle.state().record_joining(number, joining, next_poll);
        }
        if std::mem::take(&mut self.handle.state().may_have_new_token) {
            self.reload();
            let token = self.handle.state().token_to_revoke.take();
            let Some((number, token)) = token else { return };
            let error = self.revoke(&token).err();
            if let Some(error) = &error {
                log(format_args!("sync: left {}, which could not be told: {error}", token.address));
            }
            self.handle.state().record_revoking(number, error);
        }
    }

    /// It is tried once. The cabinet has already left, whatever comes of it.
    fn revoke(&self, token: &ServerToken) -> Result<(), CallError> {
        let (settings, Membership::Joined) = self.configured.in_force(Some(token)) else {
            return Err(CallError::NoToken);
        };
        let server = Server::new(&settings)?.ok_or(CallError::NoToken)?;
        match server.post::<CabinetInfo>(routes::LEAVE, &()) {
            // A token that the server refuses has been revoked already.
            Ok(_) | Err(CallError::BadToken) => Ok(()),
            Err(error) => Err(error),
        }
    }

    fn take_step(&mut self, number: u32, step: JoinStep) -> Result<Joining, JoinError> {
        let handle = self.handle.clone();
        let clock = || handle.state().now;
        if let JoinStep::Ask(typed) = step {
            let name = self.store.cabinet_name().map_err(CallError::from)?.unwrap_or_default();
            let address = typed.as_deref().or(self.in_force.url.as_deref());
            let attempt = Attempt::begin(&self.configured, address, name, clock)?;
            return Ok(self.attempt.insert(attempt).shown());
        }
        let attempt = self.attempt.as_mut().ok_or(JoinError::Expired)?;
        // The operator may have given up during the call.
        match attempt.poll(clock)?.filter(|_| handle.state().is_current(number)) {
            Some(token) => self.keep(&token),
            None => Ok(attempt.shown()),
        }
    }

    fn keep(&mut self, token: &ServerToken) -> Result<Joining, JoinError> {
        self.store.set_membership(Some(token)).map_err(CallError::from)?;
        log(format_args!("sync: joined {}", token.address));
        self.attempt = None;
        self.reload();
        Ok(Joining::Done)
    }

    fn reload(&mut self) {
        let Ok(stored) = self.store.membership() else { return };
        let (settings, membership) = self.configured.in_force(stored.as_ref());
        if settings == self.in_force {
            return;
        }
        if settings.url != self.in_force.url || settings.token.is_none() {
            world::forget(&self.store);
        }
        self.take_up((settings, membership));
    }

    fn take_up(&mut self, (settings, membership): (SyncSettings, Membership)) {
        let server = Server::new(&settings);
        let mistake = server.as_ref().err().cloned().map(CallError::from);
        (self.in_force, self.server) = (settings, server.ok().flatten());
        self.memory = Memory::default();
        let mut state = self.handle.state();
        let page = self.server.as_ref().map(|server| server.page().clone());
        state.schedule = page.is_some().then(|| Schedule::new(self.jitter_seed));
        state.begin_with(page, membership);
        let message = mistake.and_then(|mistake| state.record_outcome(Some(&mistake)));
        drop(state);
        message.into_iter().for_each(log);
    }
}
