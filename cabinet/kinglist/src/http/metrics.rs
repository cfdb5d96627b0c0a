//! What `/metrics` reports.

use std::time::Duration;

use axum::http::StatusCode;
use naqbu_wire::Outcome;
use prometheus_client::encoding::prometheus_text;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

const BUCKET_SECONDS: [f64; 9] = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.2, 1.0, 5.0];

type Labels<const N: usize> = [(&'static str, String); N];

/// What this copy has done since it started.
pub(super) struct Metrics {
    posted: Family<Labels<1>, Counter>,
    requests: Family<Labels<2>, Counter>,
    times: Family<Labels<1>, Histogram>,
}

impl Metrics {
    pub(super) fn new() -> Self {
        let posted = Family::<_, Counter>::default();
        // Each is reported as zero until it first happens.
        for status in ["stored", "duplicate", "rejected"] {
            posted.get_or_create_owned(&[("status", status.into())]);
        }
        let times = Family::<_, _>::new_with_constructor(|| Histogram::new(BUCKET_SECONDS));
        Self { posted, requests: Family::default(), times }
    }

    /// `route` is a pattern, never the client's own text.
    pub(super) fn count_request(&self, route: &str, status: StatusCode, time: Duration) {
        let route = ("route", route.to_owned());
        self.requests.get_or_create(&[route.clone(), ("code", status.as_str().into())]).inc();
        self.times.get_or_create(&[route]).observe(time.as_secs_f64());
    }

    pub(super) fn count_run(&self, outcome: &Outcome) {
        let status = match outcome {
            Outcome::Stored { .. } => "stored",
            Outcome::Duplicate { .. } => "duplicate",
            Outcome::Rejected { .. } => "rejected",
        };
        self.posted.get_or_create(&[("status", status.into())]).inc();
    }

    /// Prometheus's text format. `runs` is `None` if the database does not answer.
    pub(super) fn encode(
        &self,
        runs: Option<i64>,
        is_writable: bool,
        add_more: impl FnOnce(&mut Registry),
    ) -> String {
        let mut all = Registry::with_prefix("naqbu_kinglist");
        let is_up = ConstGauge::new(i64::from(runs.is_some()));
        all.register("database_up", "Whether the database answers", is_up);
        let is_writable = ConstGauge::new(i64::from(is_writable));
        all.register("database_writable", "Whether a post could be saved", is_writable);
        if let Some(runs) = runs {
            all.register("runs", "Runs in the database", ConstGauge::new(runs));
        }
        all.register("posted_runs", "Runs acknowledged, by status", self.posted.clone());
        all.register("requests", "Requests, by route and status code", self.requests.clone());
        all.register("request_duration_seconds", "Time to answer, by route", self.times.clone());
        add_more(&mut all);
        let mut text = String::new();
        prometheus_text::encode(&mut text, &all).expect("a String takes any text");
        text
    }
}
