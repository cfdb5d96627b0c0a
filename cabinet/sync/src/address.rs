//! The server's URL, and the rule that a token crosses a network only under TLS.

use std::net::IpAddr;

use naqbu_records::PageAddress;
use ureq::http::Uri;

/// A URL that is safe to call and to show to players. It ends in a slash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address(PageAddress);

/// Whether `http://` may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlainHttp {
    /// A proxy would carry even a loopback address over the network.
    Never,
    OnLoopback,
    Anywhere,
}

/// None of these repeats the URL, which might hold a password.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadAddress {
    #[error("it is not an address such as https://scores.example.org")]
    Malformed,
    #[error("players see the address, so it cannot hold a user name, a password, `?` or `#`")]
    Revealing,
    #[error("it is longer than 199 characters")]
    TooLong,
    #[error(
        "http:// would send the token unencrypted; use https://, or set allow_plain_http = true"
    )]
    Unencrypted,
}

impl Address {
    pub fn parse(url: &str, plain_http: PlainHttp) -> Result<Self, BadAddress> {
        if url.contains(['@', '?', '#']) {
            return Err(BadAddress::Revealing);
        }
        let uri = url.parse::<Uri>().ok().filter(|_| url.is_ascii());
        let uri = uri.ok_or(BadAddress::Malformed)?;
        let scheme = uri.scheme_str().filter(|scheme| matches!(*scheme, "http" | "https"));
        let (scheme, authority) = scheme.zip(uri.authority()).ok_or(BadAddress::Malformed)?;
        // A port that is out of range would silently become the default one.
        let has_bad_port = authority.as_str() != authority.host() && authority.port().is_none();
        if has_bad_port || authority.host().is_empty() {
            return Err(BadAddress::Malformed);
        }
        let may_be_plain = match plain_http {
            PlainHttp::Never => false,
            PlainHttp::OnLoopback => is_loopback(authority.host()),
            PlainHttp::Anywhere => true,
        };
        if scheme != "https" && !may_be_plain {
            return Err(BadAddress::Unencrypted);
        }
        let page = format!("{scheme}://{authority}{}/", uri.path().trim_end_matches('/'));
        page.as_str().try_into().map(Self).map_err(|_| BadAddress::TooLong)
    }

    pub fn page(&self) -> &PageAddress {
        &self.0
    }

    pub fn url_of(&self, route: &str) -> String {
        format!("{}{}", self.0, route.trim_start_matches('/'))
    }
}

fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host.eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| address.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_http_needs_loopback_or_permission() {
        let passes = |url, plain_http| Address::parse(url, plain_http).is_ok();
        for url in ["http://127.0.0.1:80", "http://127.9.9.9", "http://[::1]:1", "HTTP://LocalHost"]
        {
            assert!(passes(url, PlainHttp::OnLoopback) && !passes(url, PlainHttp::Never), "{url}");
        }
        for url in [
            "http://example.org",
            "HTTP://example.org",
            "http://192.0.2.1",
            "http://0.0.0.0",
            "http://[2001:db8::1]",
            "http://localhost.example.org",
            "http://127.0.0.1.example.org",
            "http://example.org/localhost",
        ] {
            let refusal = Address::parse(url, PlainHttp::OnLoopback);
            assert_eq!(refusal, Err(BadAddress::Unencrypted), "{url}");
            assert!(passes(url, PlainHttp::Anywhere), "{url}");
        }
        assert!(passes("https://example.org", PlainHttp::Never));
    }

    #[test]
    fn routes_go_below_the_path_with_or_without_its_slash() {
        for url in ["https://example.org:8443/kings", "https://example.org:8443/kings/"] {
            let address = Address::parse(url, PlainHttp::Never).unwrap();
            assert_eq!(address.page(), "https://example.org:8443/kings/");
            assert_eq!(address.url_of("/v1/runs"), "https://example.org:8443/kings/v1/runs");
        }
    }

    #[test]
    fn what_cannot_be_called_or_shown_is_refused() {
        let long = format!("https://example.org/{}", "a".repeat(180));
        for (url, why) in [
            ("example.org", BadAddress::Malformed),
            ("ftp://example.org", BadAddress::Malformed),
            ("https://", BadAddress::Malformed),
            ("https://:80", BadAddress::Malformed),
            ("https://example.org:99999", BadAddress::Malformed),
            ("https://example.org/a b", BadAddress::Malformed),
            ("https://example.org/é", BadAddress::Malformed),
            ("http://localhost@example.org", BadAddress::Revealing),
            ("https://example.org/?token=secret", BadAddress::Revealing),
            ("https://example.org/#top", BadAddress::Revealing),
            (&long, BadAddress::TooLong),
        ] {
            assert_eq!(Address::parse(url, PlainHttp::Anywhere), Err(why), "{url}");
        }
    }
}
