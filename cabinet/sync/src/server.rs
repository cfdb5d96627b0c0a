//! The King List server, as a cabinet calls it. Every call is bounded in time and in size.

use std::sync::Arc;
use std::time::Duration;

use naqbu_records::PageAddress;
use naqbu_wire::{CabinetInfo, FloodPage, MAX_REPLY_BYTES, Overview, routes};
use serde::Serialize;
use serde::de::DeserializeOwned;
use ureq::http::Response;
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};
use ureq::typestate::WithBody;
use ureq::{Agent, Body, Proxy, ProxyProtocol};

use crate::address::{Address, PlainHttp};
use crate::error::{CallError, printable};
use crate::settings::{SyncSettings, SyncSettingsError};

/// For a whole call: the look-up, the connection, TLS, and the last byte of the answer.
const TIMEOUT: Duration = Duration::from_secs(15);

/// A server to call.
pub struct Server {
    address: Address,
    /// The whole `Authorization` header.
    bearer: Option<String>,
    agent: Agent,
    timeout: Duration,
    wants_reports: bool,
}

impl Server {
    /// Checks the settings, without using the network. There is no server while sync is off.
    pub fn new(settings: &SyncSettings) -> Result<Option<Self>, SyncSettingsError> {
        let Some(url) = &settings.url else { return Ok(None) };
        let bad_key = |key| move |cause| SyncSettingsError { key, cause };
        let plain_http = match (settings.allow_plain_http, &settings.proxy) {
            (true, _) => PlainHttp::Anywhere,
            (false, None) => PlainHttp::OnLoopback,
            (false, Some(_)) => PlainHttp::Never,
        };
        let address =
            Address::parse(url, plain_http).map_err(|bad| bad_key("url")(bad.to_string()))?;
        let bearer = settings.token.as_ref().map(|token| bearer(token.reveal()));
        let bearer = bearer.transpose().map_err(bad_key("token"))?;
        #[expect(deprecated, reason = "ring lacks only post-quantum key exchange")]
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()))
            .root_certs(roots(settings).map_err(bad_key("ca_file"))?)
            .build();
        let agent = Agent::config_builder()
            .tls_config(tls)
            // Left unset, it would come from the environment.
            .proxy(settings.proxy.as_deref().map(proxy).transpose().map_err(bad_key("proxy"))?)
            // A redirected POST becomes a GET, whose success would prove nothing.
            .max_redirects(0)
            .http_status_as_error(false)
            .user_agent(concat!("naqbu/", env!("CARGO_PKG_VERSION")))
            .build()
            .new_agent();
        let timeout = settings.timeout.map_or(TIMEOUT, |timeout| timeout.min(TIMEOUT));
        Ok(Some(Self { address, bearer, agent, timeout, wants_reports: settings.report }))
    }

    /// The address of its public page.
    pub fn page(&self) -> &PageAddress {
        self.address.page()
    }

    /// Calls the server and tries the token. It gives what the server knows of this cabinet, in
    /// words that are safe to print.
    pub fn check(&self) -> Result<String, CallError> {
        if self.bearer.is_none() {
            self.overview()?;
        }
        let CabinetInfo { name, hidden, .. } = self.get(routes::CABINET)?;
        let message = if hidden { ", and hides its scores" } else { "" };
        Ok(format!("{} knows this cabinet as {}{message}", self.page(), printable(&name)))
    }

    pub(crate) fn has_token(&self) -> bool {
        self.bearer.is_some()
    }

    pub(crate) fn wants_reports(&self) -> bool {
        self.wants_reports
    }

    /// The address of a path below its URL, unless that is too long to show.
    pub(crate) fn link(&self, path: &str) -> Option<PageAddress> {
        self.address.url_of(path).as_str().try_into().ok()
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, route: &str) -> Result<T, CallError> {
        let call = self.agent.get(self.address.url_of(route));
        read(self.timed(call).header("Authorization", self.bearer()?).call()?)
    }

    pub(crate) fn post<T: DeserializeOwned>(
        &self,
        route: &str,
        body: &impl Serialize,
    ) -> Result<T, CallError> {
        let call = self.agent.post(self.address.url_of(route));
        send(self.timed(call).header("Authorization", self.bearer()?), body)
    }

    pub(crate) fn post_public<T: DeserializeOwned>(
        &self,
        route: &str,
        body: &impl Serialize,
    ) -> Result<T, CallError> {
        send(self.timed(self.agent.post(self.address.url_of(route))), body).map_err(as_public)
    }

    pub(crate) fn overview(&self) -> Result<Overview, CallError> {
        self.get_public(routes::OVERVIEW)
    }

    pub(crate) fn flood_board(&self) -> Result<FloodPage, CallError> {
        self.get_public(routes::FLOOD_BOARD)
    }

    fn get_public<T: DeserializeOwned>(&self, route: &str) -> Result<T, CallError> {
        let mut call = self.agent.get(self.address.url_of(route));
        // Only a cabinet is told the hidden names.
        if let Some(bearer) = &self.bearer {
            call = call.header("Authorization", bearer);
        }
        read(self.timed(call).call()?).map_err(as_public)
    }

    fn timed<B>(&self, call: ureq::RequestBuilder<B>) -> ureq::RequestBuilder<B> {
        call.config().timeout_global(Some(self.timeout)).build()
    }

    fn bearer(&self) -> Result<&str, CallError> {
        self.bearer.as_deref().ok_or(CallError::NoToken)
    }
}

/// Whatever asks for a password on a public route is not the King List.
fn as_public(error: CallError) -> CallError {
    if error == CallError::BadToken { CallError::NotKingList } else { error }
}

fn send<T: DeserializeOwned>(
    call: ureq::RequestBuilder<WithBody>,
    body: &impl Serialize,
) -> Result<T, CallError> {
    let body = serde_json::to_vec(body).expect("a request holds only text, numbers and flags");
    read(call.content_type("application/json").send(body)?)
}

fn read<T: DeserializeOwned>(mut response: Response<Body>) -> Result<T, CallError> {
    // The header's other form is a date, which means nothing to a cabinet with no clock.
    let seconds = |header: &ureq::http::HeaderValue| header.to_str().ok()?.trim().parse().ok();
    let retry_after =
        response.headers().get("Retry-After").and_then(seconds).map(Duration::from_secs);
    match response.status().as_u16() {
        200 => {
            let body = response.body_mut().with_config().limit(MAX_REPLY_BYTES as u64);
            serde_json::from_slice(&body.read_to_vec()?).map_err(|_| CallError::NotKingList)
        }
        300..=399 => Err(CallError::Redirected),
        401 => Err(CallError::BadToken),
        429 | 503 => Err(CallError::Busy { retry_after }),
        ..300 | 511 => Err(CallError::NotKingList),
        status => Err(CallError::Status(status)),
    }
}

pub(crate) fn is_token(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic())
}

fn bearer(token: &str) -> Result<String, String> {
    let why = "a token is one word of ASCII, as `naqbu-kinglist cabinet add` prints it";
    is_token(token).then(|| format!("Bearer {token}")).ok_or_else(|| why.to_owned())
}

fn proxy(url: &str) -> Result<Proxy, String> {
    let proxy = Proxy::new(url).ok().filter(|proxy| proxy.protocol() == ProxyProtocol::Http);
    proxy.ok_or_else(|| "it is not an address such as http://proxy.example.org:3128".to_owned())
}

/// Private authorities, if there are any, are the only ones trusted.
fn roots(settings: &SyncSettings) -> Result<RootCerts, String> {
    let Some(text) = settings.authority()? else { return Ok(RootCerts::WebPki) };
    let roots: Vec<_> = parse_pem(text.as_bytes())
        .map_while(Result::ok)
        .filter_map(|item| if let PemItem::Certificate(root) = item { Some(root) } else { None })
        .filter(|root| rustls::RootCertStore::empty().add(root.der().into()).is_ok())
        .collect();
    if roots.is_empty() {
        let file = settings.ca_file.clone().unwrap_or_else(|| "the restored one".into());
        return Err(format!("{} holds no certificate in PEM form", file.display()));
    }
    Ok(RootCerts::new_with_certs(&roots))
}
