//! All that can go wrong with a call to the server, in words for the operator.

use std::io::ErrorKind;
use std::time::Duration;

use naqbu_records::{Millis, SyncError};
use naqbu_store::Unavailable;
use rustls::CertificateError;

use crate::settings::SyncSettingsError;

/// Why a call to the server failed. Nothing that it was carrying has left the outbox.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum CallError {
    #[error(transparent)]
    Settings(#[from] SyncSettingsError),
    #[error("this cabinet has not joined the server, so scores cannot be sent")]
    NoToken,
    #[error("the server does not accept this cabinet's token")]
    BadToken,
    #[error("the server's name cannot be looked up")]
    UnknownHost,
    #[error("the server cannot be reached ({0})")]
    Unreachable(String),
    #[error("the proxy would not connect to the server")]
    Proxy,
    #[error("the server did not answer in time")]
    TimedOut,
    #[error("the connection broke before the answer was complete")]
    CutOff,
    #[error("by this cabinet's clock, the server's certificate is expired or not yet valid")]
    CertificateDate,
    #[error("the server's certificate is not from a trusted authority, or is for another name")]
    Untrusted,
    #[error("no secure connection could be agreed with the server")]
    Handshake,
    #[error("the server redirects to another address")]
    Redirected,
    #[error("what answered is not a King List server; it may be a Wi-Fi login page")]
    NotKingList,
    #[error("the answer was far too large")]
    Oversize,
    #[error("the server is busy, and asks for a pause")]
    Busy { retry_after: Option<Duration> },
    #[error("the server answered with error {0}")]
    Status(u16),
    #[error("this cabinet's storage cannot be used")]
    Storage,
}

impl From<Unavailable> for CallError {
    fn from(_: Unavailable) -> Self {
        Self::Storage
    }
}

impl CallError {
    /// What the operator can do about it.
    pub fn remedy(&self) -> &'static str {
        match self {
            Self::Settings(_) => "Correct the [sync] section of the config, and restart.",
            Self::NoToken => "Join it on the service menu's Network page, or set [sync] token.",
            Self::BadToken => {
                "Join it again on the Network page, or set a new [sync] token and restart."
            }
            Self::UnknownHost | Self::Unreachable(_) | Self::TimedOut | Self::CutOff => {
                "Check the cable or the Wi-Fi, that the server is running, and its address."
            }
            Self::Proxy => "Check [sync] proxy.",
            Self::CertificateDate => {
                "This passes once the clock is set. If the clock is right, renew the certificate."
            }
            Self::Untrusted => {
                "Check the address. For a private authority, name its certificate as [sync] ca_file."
            }
            Self::Handshake => "Check that the server speaks HTTPS at that address and port.",
            Self::Redirected | Self::NotKingList | Self::Oversize | Self::Status(..500) => {
                "Check that the address is the server's own, and that the network needs no login."
            }
            Self::Busy { .. } | Self::Status(_) => "If it lasts, tell the server's operator.",
            Self::Storage => "Check that the disk has room and can be written.",
        }
    }

    /// Whether the cabinet's own settings are at fault, so that waiting will not help.
    pub(crate) fn needs_operator(&self) -> bool {
        matches!(self, Self::Settings(_) | Self::NoToken | Self::BadToken | Self::Untrusted)
    }

    /// Whether a batch might pass if it were smaller, or lacked one of its runs.
    pub(crate) fn may_be_caused_by_batch(&self) -> bool {
        matches!(self, Self::Status(400 | 413 | 422))
    }

    /// Whether the round's other calls are still worth making.
    pub(crate) fn spares_other_calls(&self) -> bool {
        matches!(self, Self::NoToken | Self::BadToken | Self::Status(_) | Self::Storage)
    }

    pub(crate) fn retry_after(&self) -> Option<Duration> {
        if let Self::Busy { retry_after } = self { *retry_after } else { None }
    }

    pub(crate) fn sync_error(&self, at: Millis) -> SyncError {
        let (remedy, needs_operator) = (self.remedy(), self.needs_operator());
        SyncError { at, words: fitted_ascii(self), remedy, needs_operator, is_over: false }
    }

    fn of_io(error: &std::io::Error) -> Self {
        if let Some(error) = error.get_ref().and_then(|inner| inner.downcast_ref()) {
            return Self::of_tls(error);
        }
        match error.kind() {
            ErrorKind::TimedOut | ErrorKind::WouldBlock => Self::TimedOut,
            ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset | ErrorKind::BrokenPipe => {
                Self::CutOff
            }
            // The standard library gives a failed look-up no kind of its own.
            _ if error.to_string().contains("lookup address") => Self::UnknownHost,
            kind => Self::Unreachable(kind.to_string()),
        }
    }

    fn of_tls(error: &rustls::Error) -> Self {
        use CertificateError::{Expired, ExpiredContext, NotValidYet, NotValidYetContext};
        use rustls::Error::{FailedToGetCurrentTime, InvalidCertificate};
        match error {
            InvalidCertificate(Expired | ExpiredContext { .. })
            | InvalidCertificate(NotValidYet | NotValidYetContext { .. })
            | FailedToGetCurrentTime => Self::CertificateDate,
            InvalidCertificate(_) => Self::Untrusted,
            _ => Self::Handshake,
        }
    }
}

/// The start of untrusted text, made safe for the screen and the journal.
pub(crate) fn printable(text: &str) -> String {
    fitted_ascii::<200>(text).to_string()
}

/// The same, for as much as fits.
pub(crate) fn fitted_ascii<const N: usize>(text: impl ToString) -> heapless::String<N> {
    let plain =
        |letter: char| if letter.is_ascii_graphic() || letter == ' ' { letter } else { '?' };
    text.to_string().chars().take(N).map(plain).collect()
}

impl From<ureq::Error> for CallError {
    fn from(error: ureq::Error) -> Self {
        use ureq::Error;
        match error {
            Error::Timeout(ureq::Timeout::Resolve) | Error::HostNotFound => Self::UnknownHost,
            Error::Timeout(_) => Self::TimedOut,
            Error::BodyExceedsLimit(_) | Error::LargeResponseHeader(..) => Self::Oversize,
            Error::Protocol(_) | Error::Http(_) => Self::NotKingList,
            Error::ConnectProxyFailed(_) => Self::Proxy,
            Error::Rustls(error) => Self::of_tls(&error),
            Error::Io(error) => Self::of_io(&error),
            other => Self::Unreachable(other.to_string()),
        }
    }
}
