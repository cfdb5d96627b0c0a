//! Which operator is asking, and whether another site made their browser ask.
//!
//! A program sends its key with each request. A browser trades the key for a session, in a cookie
//! that scripts cannot read and other sites' forms do not carry. Each form also holds a proof that
//! follows from the session.

use axum::http::{HeaderMap, header};
use naqbu_wire::Venue;
use sha2::{Digest, Sha256};

use crate::http::App;
use crate::http::error::ApiError;
use crate::http::limits::Client;
use crate::http::requests::{bearer, refuse_token};
use crate::store::{Operator, SESSION_SECONDS, Token};

const COOKIE: &str = "naqbu_fleet";

pub(in crate::http) struct Access {
    pub(in crate::http) operator: Operator,
    /// None if the key itself was sent.
    pub(super) session: Option<Token>,
}

fn session_in(headers: &HeaderMap) -> Option<Token> {
    let lines = headers.get_all(header::COOKIE).iter().filter_map(|line| line.to_str().ok());
    let mut cookies =
        lines.flat_map(|line| line.split(';')).filter_map(|one| one.trim().split_once('='));
    cookies.find(|(name, _)| *name == COOKIE).map(|(_, value)| Token(value.to_owned()))
}

impl Access {
    pub(in crate::http) async fn of(
        app: &App,
        client: Client,
        headers: &HeaderMap,
    ) -> Result<Self, ApiError> {
        let (operator, session) = match (bearer(headers), session_in(headers)) {
            (Some(key), _) => (app.store.operator_with_key(&key).await?, None),
            (None, Some(session)) => {
                (app.store.operator_with_session(&session, app.now()).await?, Some(session))
            }
            (None, None) => (None, None),
        };
        let message = "this needs an operator's key, as `Authorization: Bearer KEY`";
        operator
            .map(|operator| Self { operator, session })
            .ok_or_else(|| refuse_token(app, client, message))
    }

    /// The venue to show, given the one asked for. None is all of them.
    pub(super) async fn venue(
        &self,
        app: &App,
        asked: Option<&Venue>,
    ) -> Result<Option<Venue>, ApiError> {
        let own = self.operator.venue.clone();
        let Some(asked) = asked else { return Ok(own) };
        let known = app.store.venue(asked).await?.map(|known| known.name);
        if own.is_some() && known != own {
            return Err(ApiError::forbidden("this key opens only its own venue"));
        }
        known.map(Some).ok_or_else(ApiError::no_such_venue)
    }

    /// What a form must send back. A key needs none, since no browser sends one by itself.
    pub(super) fn proof(&self) -> String {
        let proof = |Token(session): &Token| {
            let hash = Sha256::new_with_prefix("naqbu form").chain_update(session).finalize();
            format!("{:032x}", u128::from_be_bytes(hash.as_chunks().0[0]))
        };
        self.session.as_ref().map(proof).unwrap_or_default()
    }

    /// Hashes are compared, so that the time taken says nothing of the proof.
    pub(super) fn is_proved_by(&self, sent: &str) -> bool {
        self.session.is_none() || Sha256::digest(sent) == Sha256::digest(self.proof())
    }
}

/// Whether the browser says that another origin's page sent this.
pub(super) fn is_cross_site(headers: &HeaderMap) -> bool {
    headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none")
}

/// The `Set-Cookie` that begins a session, or ends one.
pub(super) fn cookie(session: Option<&Token>, request: &HeaderMap) -> String {
    let (value, seconds) = session.map_or(("", 0), |Token(value)| (value, SESSION_SECONDS));
    let is_https = request.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
    let secure = if is_https { "; Secure" } else { "" };
    format!("{COOKIE}={value}; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}")
}
