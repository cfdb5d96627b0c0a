//! The fleet's figures, for Prometheus.

use naqbu_wire::{FleetCabinet, Health, Takings, Venue, VenueTakings};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;

type Gauges = Family<Vec<(&'static str, String)>, Gauge>;

fn gauges(all: &mut Registry, name: &str, help: &str) -> Gauges {
    let gauges = Gauges::default();
    all.register(name, help, gauges.clone());
    gauges
}

fn venue_label(venue: Option<&Venue>) -> (&'static str, String) {
    ("venue", venue.map(Venue::to_string).unwrap_or_default())
}

/// A cabinet's labels, and some more.
fn labels(cabinet: &FleetCabinet, more: &[(&'static str, &str)]) -> Vec<(&'static str, String)> {
    let own = [("cabinet", cabinet.name.clone()), venue_label(cabinet.venue.as_ref())];
    own.into_iter().chain(more.iter().map(|&(name, value)| (name, value.to_owned()))).collect()
}

pub(super) fn register_health(all: &mut Registry, cabinets: &[FleetCabinet]) {
    let counts = gauges(all, "cabinets", "Cabinets, by health");
    for health in Health::ALL {
        let count = cabinets.iter().filter(|cabinet| cabinet.health == health).count();
        counts.get_or_create(&vec![("health", health.word().to_owned())]).set(count as i64);
    }
    let up = gauges(all, "cabinet_up", "Whether it has reported in the last five minutes");
    let heard = gauges(all, "cabinet_last_report_timestamp_seconds", "When it last reported");
    let uptime =
        gauges(all, "cabinet_uptime_seconds", "How long it had run then, with its version");
    let problems = gauges(all, "cabinet_problems", "The problems that it had then, by kind");
    for cabinet in cabinets.iter().filter(|cabinet| cabinet.health != Health::Unknown) {
        let Some(report) = &cabinet.report else { continue };
        up.get_or_create(&labels(cabinet, &[])).set((cabinet.health != Health::Down).into());
        heard.get_or_create(&labels(cabinet, &[])).set(report.at.0);
        let versioned = labels(cabinet, &[("version", &report.condition.version)]);
        uptime.get_or_create(&versioned).set(report.condition.uptime_seconds.into());
        for fault in &report.condition.problems {
            problems.get_or_create(&labels(cabinet, &[("kind", fault.kind.word())])).inc();
        }
    }
}

/// Each `takings` is of this week alone.
pub(super) fn register_takings(
    all: &mut Registry,
    cabinets: &[FleetCabinet],
    venues: &[VenueTakings],
) {
    let coins = gauges(all, "cabinet_week_coins", "Coins that it has taken since Monday");
    for cabinet in cabinets.iter().filter(|cabinet| cabinet.report.is_some()) {
        let taken: Takings = cabinet.takings.iter().copied().sum();
        coins.get_or_create(&labels(cabinet, &[])).set(taken.coins.cast_signed());
    }
    let figures = gauges(all, "venue_week_takings", "Each figure of its books since Monday");
    for VenueTakings { venue, takings } in venues {
        let taken: Takings = takings.iter().copied().sum();
        for (name, figure) in Takings::NAMES.into_iter().zip(taken.figures()) {
            let labels = vec![venue_label(venue.as_ref()), ("figure", name.to_owned())];
            figures.get_or_create(&labels).set(figure.cast_signed());
        }
    }
}
