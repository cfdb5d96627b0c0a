//! A made-up computer, for the mirror and the tests. It touches nothing outside itself.

use naqbu_records::{
    Card, CardUpdate, ClockSource, Date, LocalTime, Millis, OrderKind, OrderState, Ssid,
    SystemClock, SystemOrder, SystemQuery, SystemStatus, Wifi, WifiLogin, WifiNetwork,
    WifiSecurity, WifiState, fitted,
};

use super::{System, WifiRefusal, check_password, zone_page};

/// How long an order takes.
const DELAY: Millis = Millis(1000);
const PASSWORD: &str = "gilgamesh";
/// Each with its signal. One with none is hidden.
const NETWORKS: [(&str, Option<u8>, WifiSecurity); 4] = [
    ("The Crown", Some(82), WifiSecurity::Password),
    ("Market Square", Some(55), WifiSecurity::Open),
    ("Office", Some(31), WifiSecurity::Unsupported),
    ("Cellar", None, WifiSecurity::Password),
];
const ZONES: [&str; 12] = [
    "Africa/Cairo",
    "Africa/Lagos",
    "America/Chicago",
    "America/Los_Angeles",
    "America/New_York",
    "Asia/Baghdad",
    "Asia/Tokyo",
    "Australia/Sydney",
    "Etc/UTC",
    "Europe/Berlin",
    "Europe/London",
    "Pacific/Auckland",
];

/// Its clock stands still, so that a script always shows the same.
pub struct SimulatedSystem {
    /// Places in [`NETWORKS`].
    joined: Option<usize>,
    saved: [bool; NETWORKS.len()],
    clock: SystemClock,
    update: CardUpdate,
    /// The order under way, and when it will be done.
    pending: Option<(SystemOrder, Millis)>,
    latest: Option<(OrderKind, OrderState)>,
}

impl Default for SimulatedSystem {
    fn default() -> Self {
        let time = LocalTime { date: Date { year: 2026, month: 6, day: 1 }, hour: 12, minute: 0 };
        let source = Some(ClockSource::HardwareClock);
        let clock = SystemClock { time, source, zone: fitted("Etc/UTC") };
        let (joined, saved, update, pending, latest) = Default::default();
        Self { joined, saved, clock, update, pending, latest }
    }
}

impl System for SimulatedSystem {
    fn answer(&mut self, query: &SystemQuery, now: Millis) -> SystemStatus {
        if let Some((order, _)) =
            self.pending.take_if(|(_, due)| now >= *due || query.order.is_some())
        {
            let outcome = self.carry_out(&order);
            let state =
                outcome.map_or_else(|why| OrderState::Failed(fitted(why)), |()| OrderState::Done);
            self.latest = Some((order.kind(), state));
        }
        if let Some(order) = &query.order {
            self.pending = Some((order.clone(), now + DELAY));
            self.latest = Some((order.kind(), OrderState::Working));
        }
        let version = fitted(env!("CARGO_PKG_VERSION"));
        let card =
            Card { version: version.clone(), update: self.update.clone(), ..Card::default() };
        SystemStatus {
            is_simulated: true,
            version,
            order: self.latest.clone(),
            wifi: Some(self.wifi()),
            clock: Some(self.clock.clone()),
            zones: query.zones.as_ref().map(|query| zone_page(&ZONES, query)),
            card: Some(card),
        }
    }
}

impl SimulatedSystem {
    fn carry_out(&mut self, order: &SystemOrder) -> Result<(), WifiRefusal> {
        match order {
            SystemOrder::Join(login) => self.join(login)?,
            SystemOrder::Forget(ssid) => {
                let network = find(ssid)?;
                self.saved[network] = false;
                self.joined.take_if(|joined| *joined == network);
            }
            SystemOrder::SetTime(time) => {
                (self.clock.time, self.clock.source) = (*time, Some(ClockSource::Operator));
            }
            SystemOrder::SetZone(zone) => self.clock.zone = zone.clone(),
            SystemOrder::Update => self.update = CardUpdate::NoneFound,
            SystemOrder::Scan | SystemOrder::Restart | SystemOrder::ShutDown => {}
        }
        Ok(())
    }

    fn join(&mut self, WifiLogin { ssid, password, .. }: &WifiLogin) -> Result<(), WifiRefusal> {
        password.iter().try_for_each(check_password)?;
        let network = find(ssid)?;
        match (NETWORKS[network].2, password) {
            (WifiSecurity::Unsupported, _) => return Err(WifiRefusal::Unsupported),
            (WifiSecurity::Password, None) if !self.saved[network] => {
                return Err(WifiRefusal::NoPassword);
            }
            (WifiSecurity::Password, Some(typed)) if typed.0 != PASSWORD => {
                return Err(WifiRefusal::WrongPassword);
            }
            _ => (self.joined, self.saved[network]) = (Some(network), true),
        }
        Ok(())
    }

    fn wifi(&self) -> Wifi {
        let ssid = |network: usize| Ssid::new(NETWORKS[network].0).unwrap_or_default();
        let mut order: [usize; NETWORKS.len()] = std::array::from_fn(|network| network);
        order.sort_unstable_by_key(|&it| (self.joined != Some(it), !self.saved[it], it));
        let networks = order.into_iter().filter_map(|network| {
            let ((_, signal, security), is_saved) = (NETWORKS[network], self.saved[network]);
            let listed = WifiNetwork { ssid: ssid(network), signal, security, is_saved };
            (signal.is_some() || is_saved).then_some(listed)
        });
        let state = match (&self.pending, self.joined) {
            (Some((SystemOrder::Join(_), _)), _) => WifiState::Joining,
            (_, Some(network)) => WifiState::Joined(ssid(network)),
            (_, None) => WifiState::Idle,
        };
        let address = matches!(state, WifiState::Joined(_)).then(|| fitted("192.0.2.17"));
        Wifi { state, address, networks: networks.collect(), ..Wifi::default() }
    }
}

fn find(ssid: &Ssid) -> Result<usize, WifiRefusal> {
    NETWORKS.iter().position(|(name, ..)| ssid.0 == name.as_bytes()).ok_or(WifiRefusal::NotFound)
}
