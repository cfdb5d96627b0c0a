//! Many cabinets reporting, while an operator reads the fleet's page.

use std::net::SocketAddr;
use std::time::{Duration, Instant, SystemTime};

use naqbu_kinglist::Embedded;
use naqbu_wire::{
    Condition, DayTakings, Fault, FaultKind, Report, ReportAck, Takings, UnixTime, routes,
};

use crate::load::{Load, POSTERS, send};

const CABINETS_TO_A_VENUE: u32 = 10;
/// All that the page shows at first.
const DAYS_STORED: u32 = 84;
const DAYS_IN_A_REPORT: u32 = 7;
const PAGES_A_SECOND: u32 = 4;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Fleet {
    tokens: Vec<String>,
    key: String,
}

pub struct Measured {
    pub reports_a_minute: f64,
    pub slowest_page: Duration,
    pub metrics: Duration,
}

/// One cabinet in a hundred has a problem. Today's takings grow with `extra`.
fn report(cabinet: u32, days: u32, extra: u32) -> Report {
    let today = UnixTime::from(SystemTime::now()).day();
    let day = |ago: u32| {
        let figure = 1 + (cabinet * 31 + ago * 7) % 90 + if ago == 0 { extra } else { 0 };
        DayTakings { day: today.minus(ago), takings: Takings::from_fn(|_| figure.into()) }
    };
    let stuck = cabinet.is_multiple_of(100).then(|| Fault::new(FaultKind::StuckSwitch, "Up"));
    let condition = Condition {
        version: "0.1.0".into(),
        uptime_seconds: cabinet,
        problems: Vec::from_iter(stuck),
    };
    Report { condition, takings: (0..days).map(day).collect() }
}

impl Fleet {
    pub fn add(server: &Embedded, cabinets: u32) -> Self {
        let named =
            |number| (format!("cabinet {number}"), format!("Bar {}", number / CABINETS_TO_A_VENUE));
        let tokens = server.add_cabinets((0..cabinets).map(named)).unwrap();
        Self {
            tokens,
            key: server.operate(&["operator", "add", "owner"]).unwrap().trim().to_owned(),
        }
    }

    fn read(&self, agent: &ureq::Agent, url: String) -> Duration {
        let began = Instant::now();
        let mut reply =
            agent.get(url).header("authorization", format!("Bearer {}", self.key)).call().unwrap();
        let body = reply.body_mut().with_config().read_to_string().unwrap();
        assert!(reply.status() == 200 && body.contains("0.1.0"), "{body}");
        began.elapsed()
    }

    /// Nothing if there is no such cabinet.
    fn send(
        &self,
        agent: &ureq::Agent,
        server: SocketAddr,
        cabinet: u32,
        report: &Report,
    ) -> Option<ReportAck> {
        send(agent, server, routes::REPORT, self.tokens.get(cabinet as usize)?, report)
    }

    pub fn store_takings(&self, load: &Load) {
        let began = Instant::now();
        let filled = load.drive(8, None, Duration::MAX, |agent, server, cabinet| {
            self.send(agent, server, cabinet, &report(cabinet, DAYS_STORED, 0))
        });
        assert_eq!(filled.len(), self.tokens.len());
        eprintln!(
            "stored {DAYS_STORED} days of {} cabinets in {:.0?}",
            filled.len(),
            began.elapsed()
        );
    }

    /// Each `round` raises today's takings above the last's.
    pub fn measure(&self, load: &Load, time: Duration, round: u32) -> Measured {
        let cabinets = self.tokens.len() as u32;
        let (reports, pages) = std::thread::scope(|scope| {
            let reading = scope.spawn(|| {
                load.drive(1, Some(PAGES_A_SECOND), time, |agent, server, _| {
                    Some(self.read(agent, format!("http://{server}/fleet")))
                })
            });
            let clients = POSTERS.min(cabinets.div_ceil(60) as usize);
            let reports =
                load.drive(clients, Some(cabinets.div_ceil(60)), time, |agent, server, turn| {
                    let cabinet = turn % cabinets;
                    let extra = 100 * round + 1 + turn / cabinets;
                    self.send(agent, server, cabinet, &report(cabinet, DAYS_IN_A_REPORT, extra))
                });
            (reports.len(), reading.join().unwrap())
        });
        Measured {
            reports_a_minute: 60.0 * reports as f64 / time.as_secs_f64(),
            slowest_page: pages.into_iter().max().unwrap_or_default(),
            metrics: self
                .read(&crate::program::agent(), format!("http://{}/metrics", load.servers[0])),
        }
    }
}
