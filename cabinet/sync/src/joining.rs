//! Joining a server by a short code, which its operator approves.

use naqbu_records::{Joining, Membership, Millis};
use naqbu_store::ServerToken;
use naqbu_wire::{Pairing, PairingPoll, PairingRequest, PairingStatus, routes};

use crate::error::{CallError, fitted_ascii};
use crate::server::{Server, is_token};
use crate::settings::SyncSettings;

const LONGEST_CODE_SECONDS: u32 = 3600;
const LONGEST_POLL_SECONDS: u32 = 60;

/// Why a cabinet has not joined.
#[derive(Debug, thiserror::Error)]
pub(crate) enum JoinError {
    #[error("The config holds this cabinet's token. Remove [sync] token to join by a code.")]
    Configured,
    #[error("No address was given.")]
    NoAddress,
    #[error("The address cannot be used: {0}.")]
    BadAddress(String),
    #[error("That server cannot be joined by a code. Check the address, or ask for a token.")]
    NoCodes,
    #[error("The code was not approved in time. Ask for a new one.")]
    Expired,
    #[error("Not joined: {0}. {remedy}", remedy = .0.remedy())]
    Call(#[from] CallError),
}

impl From<JoinError> for Joining {
    fn from(error: JoinError) -> Self {
        Self::Failed(fitted_ascii(error))
    }
}

/// A code that is waiting for approval.
pub(crate) struct Attempt {
    /// It has no token, so none can reach another server than its own.
    server: Server,
    is_typed: bool,
    pairing: Pairing,
    expires: Millis,
    pub next_poll: Millis,
}

impl Attempt {
    /// Asks the config's server for a code, or else the one that was typed.
    pub fn begin(
        settings: &SyncSettings,
        typed: Option<&str>,
        name: String,
        clock: impl Fn() -> Millis,
    ) -> Result<Self, JoinError> {
        if settings.in_force(None).1 == Membership::Configured {
            return Err(JoinError::Configured);
        }
        let typed = typed.map(str::trim).filter(|typed| !typed.is_empty());
        let typed =
            typed.map(|it| if it.contains("://") { it.into() } else { format!("https://{it}") });
        let url = settings.url.clone().or(typed);
        let server = Server::new(&SyncSettings { url, token: None, ..settings.clone() });
        let server = server.map_err(|error| match error.key {
            "url" => JoinError::BadAddress(error.cause),
            _ => CallError::from(error).into(),
        })?;
        let server = server.ok_or(JoinError::NoAddress)?;
        let pairing: Pairing = match server.post_public(routes::PAIRINGS, &PairingRequest { name })
        {
            Err(CallError::Status(404 | 405)) => return Err(JoinError::NoCodes),
            answer => answer?,
        };
        let now = clock();
        let expires = now + seconds(pairing.expires_in_seconds, LONGEST_CODE_SECONDS);
        let next_poll = now + seconds(pairing.poll_seconds, LONGEST_POLL_SECONDS);
        Ok(Self { server, is_typed: settings.url.is_none(), pairing, expires, next_poll })
    }

    pub fn shown(&self) -> Joining {
        let code = self.pairing.code;
        let page = self.server.link(&code.path()).unwrap_or_else(|| self.server.page().clone());
        Joining::Waiting { code: fitted_ascii(code), page, expires: self.expires }
    }

    /// Gives nothing while it is worth asking again. A lost call is simply made again.
    pub fn poll(&mut self, clock: impl Fn() -> Millis) -> Result<Option<ServerToken>, JoinError> {
        let is_last = clock() >= self.expires;
        let poll = PairingPoll { secret: self.pairing.secret.clone() };
        let asked = match self.server.post_public(routes::PAIRING_POLL, &poll) {
            Ok(PairingStatus::Approved { token, .. }) if is_token(&token.0) => {
                let (address, is_typed) = (self.server.page().to_string(), self.is_typed);
                return Ok(Some(ServerToken { address, token: token.0, is_typed }));
            }
            Ok(PairingStatus::Approved { .. }) => return Err(CallError::NotKingList.into()),
            Ok(PairingStatus::Waiting { .. }) if !is_last => None,
            Ok(PairingStatus::Waiting { .. } | PairingStatus::Expired) => {
                return Err(JoinError::Expired);
            }
            Err(error) if is_last => return Err(error.into()),
            Err(error) => error.retry_after(),
        };
        let asked = asked.map_or(0, |pause| pause.as_secs().try_into().unwrap_or(u32::MAX));
        let pause = seconds(self.pairing.poll_seconds.max(asked), LONGEST_POLL_SECONDS);
        self.next_poll = self.expires.min(clock() + pause);
        Ok(None)
    }
}

fn seconds(asked: u32, most: u32) -> Millis {
    Millis(u64::from(asked.clamp(1, most)) * 1000)
}
