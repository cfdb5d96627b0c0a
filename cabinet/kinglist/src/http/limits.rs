//! Rate limits. Each copy of the server keeps its own.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::http::HeaderMap;

/// An idle client may usually spend this much time's allowance at once.
const BURST: Duration = Duration::from_secs(60);
/// Clients remembered, which bounds the memory.
const MOST_KEYS: usize = 100_000;

/// Whom a request counts against: an IPv4 address, or an IPv6 network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Client(IpAddr);

impl Client {
    /// Believes `X-Forwarded-For` only as far back as it was written by `proxies`.
    pub(super) fn of(peer: IpAddr, headers: &HeaderMap, proxies: &[IpAddr]) -> Self {
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lines.flat_map(|line| line.to_str().unwrap_or_default().rsplit(','));
        let mut address = peer.to_canonical();
        while proxies.contains(&address)
            && let Some(Ok(earlier)) = hops.next().map(|hop| hop.trim().parse::<IpAddr>())
        {
            address = earlier.to_canonical();
        }
        Self::at(address)
    }

    pub(super) fn at(address: IpAddr) -> Self {
        let address = address.to_canonical();
        match address {
            IpAddr::V4(_) => Self(address),
            IpAddr::V6(host) => Self(Ipv6Addr::from_bits(host.to_bits() >> 64 << 64).into()),
        }
    }

    /// For IPv6 the whole /48, since one subscriber may hold all of that.
    pub(super) fn site(self) -> Self {
        let IpAddr::V6(network) = self.0 else { return self };
        Self(Ipv6Addr::from_bits(network.to_bits() >> 80 << 80).into())
    }
}

/// How long until the request would be allowed.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct TooSoon(pub(super) Duration);

/// Allows each key so many units a second.
pub(super) struct RateLimiter<K> {
    /// None means no limit.
    unit: Option<Duration>,
    /// An idle key may spend this much time's allowance at once.
    burst: Duration,
    /// When each key will have its whole burst again.
    refilled_at: Mutex<HashMap<K, Instant>>,
}

impl<K: Eq + Hash> RateLimiter<K> {
    pub(super) fn new(per_second: u32) -> Self {
        let unit = Duration::from_secs(1).checked_div(per_second);
        Self { unit, burst: BURST, refilled_at: Mutex::default() }
    }

    /// Allows so many units at once, and then one in each `unit` of time.
    pub(super) fn with_burst(at_once: u32, unit: Duration) -> Self {
        Self { unit: Some(unit), burst: unit * at_once, refilled_at: Mutex::default() }
    }

    /// Spends `units`, or nothing if the key has not got them.
    pub(super) fn spend(&self, key: K, units: u32, now: Instant) -> Result<(), TooSoon> {
        let Some(unit) = self.unit else { return Ok(()) };
        let mut refilled_at = self.refilled_at.lock().unwrap_or_else(PoisonError::into_inner);
        if refilled_at.len() >= MOST_KEYS {
            // Keep the clients that have used the most of their allowance.
            refilled_at.retain(|_, when| *when > now + self.burst / 2);
            if refilled_at.len() >= MOST_KEYS / 2 {
                refilled_at.clear();
            }
        }
        let when = refilled_at.entry(key).or_insert(now);
        let then = now.max(*when) + unit * units;
        if then > now + self.burst {
            return Err(TooSoon(then - (now + self.burst)));
        }
        *when = then;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_allowed_and_then_the_rate() {
        let (limiter, start) = (RateLimiter::new(10), Instant::now());
        assert_eq!(limiter.spend('a', 600, start), Ok(()));
        assert_eq!(limiter.spend('a', 5, start), Err(TooSoon(Duration::from_millis(500))));
        assert_eq!(limiter.spend('b', 5, start), Ok(()));
        assert_eq!(limiter.spend('a', 5, start + Duration::from_millis(500)), Ok(()));
        assert!(limiter.spend('a', 601, start + Duration::from_secs(3600)).is_err());
    }

    #[test]
    fn a_crowd_neither_grows_the_table_nor_frees_a_flooder() {
        let (limiter, now) = (RateLimiter::new(10), Instant::now());
        limiter.spend(0, 600, now).unwrap();
        (1..MOST_KEYS + 10).for_each(|key| limiter.spend(key, 1, now).unwrap());
        assert!(limiter.refilled_at.lock().unwrap().len() <= MOST_KEYS);
        assert!(limiter.spend(0, 1, now).is_err());
    }

    #[test]
    fn only_a_proxy_may_say_who_the_client_is() {
        let proxies = ["127.0.0.1".parse().unwrap()];
        for (peer, forwarded, client) in [
            ("192.0.2.1", "192.0.2.9", "192.0.2.1"),
            ("127.0.0.1", "192.0.2.8, 192.0.2.9", "192.0.2.9"),
            ("::ffff:127.0.0.1", "192.0.2.9, 127.0.0.1", "192.0.2.9"),
            ("127.0.0.1", "192.0.2.8, unknown", "127.0.0.1"),
            ("127.0.0.1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
        ] {
            let mut headers = HeaderMap::new();
            headers.insert("x-forwarded-for", forwarded.parse().unwrap());
            let found = Client::of(peer.parse().unwrap(), &headers, &proxies);
            assert_eq!(found, Client(client.parse().unwrap()), "{peer} {forwarded}");
        }
    }
}
