//! Reports of health and takings, for a cabinet whose operator has opted in.

use naqbu_records::{Health, Millis, Problems, Switch};
use naqbu_store::{Day, StoreHandle, StoreReport};
use naqbu_wire::{Condition, DayTakings, Fault, FaultKind, Report, ReportAck, routes};

use crate::error::CallError;
use crate::receipts::ReceiptKeeper;
use crate::server::Server;

/// The server keeps 53 weeks.
const MOST_DAYS: u32 = 53 * 7;

#[derive(Default)]
pub(crate) struct Reporter {
    /// The latest day that has been sent, and how often the receipts had differed by then.
    sent: Option<(Day, u32)>,
}

impl Reporter {
    /// Sends every day at first and after the receipts have differed, and otherwise the new ones.
    pub fn send(
        &mut self,
        (uptime, problems): (Millis, &Problems),
        server: &Server,
        store: &StoreHandle,
        receipts: &mut ReceiptKeeper,
    ) -> Result<(), CallError> {
        // A store that has failed is what most needs reporting.
        let stored = store.report(MOST_DAYS).unwrap_or_default();
        let condition = Condition {
            version: env!("CARGO_PKG_VERSION").into(),
            uptime_seconds: (uptime.0 / 1000).try_into().unwrap_or(u32::MAX),
            problems: faults(problems, &stored),
        };
        let mismatches = receipts.mismatches;
        let since = self.sent.filter(|&(_, then)| then == mismatches).map(|(day, _)| day);
        let days = stored.days.iter().filter(|&&(day, _)| Some(day) >= since);
        let days = Vec::from_iter(days.filter_map(|&(day, takings)| {
            Some(DayTakings { day: day.to_string().parse().ok()?, takings: takings.into() })
        }));
        for takings in days.chunks(Report::MOST_DAYS).chain(days.is_empty().then_some(&[][..])) {
            let report = Report { condition: condition.clone(), takings: takings.to_vec() };
            let ack: ReportAck = server.post(routes::REPORT, &report)?;
            receipts.note(ack.receipts, store)?;
        }
        // A day that is dated ahead, by a clock that was wrong, must not hold back today's.
        let latest = stored.days.first().map(|&(day, _)| day).min(stored.today);
        self.sent = latest.map(|day| (day, mismatches));
        Ok(())
    }
}

/// The config's mistake is not quoted, since its line may hold a secret.
fn faults(problems: &Problems, stored: &StoreReport) -> Vec<Fault> {
    let disk = match problems.disk {
        Health::Sound => "",
        Health::Full => "it is full",
        Health::ReadOnly => "it is read-only",
        Health::Volatile => "saves will be lost at power-off",
        Health::Unusable => "the store cannot be used",
    };
    let listed = |all: &[Switch]| Vec::from_iter(all.iter().map(|it| it.label())).join(", ");
    let (stuck, silent) = (listed(&problems.stuck), listed(&problems.silent));
    let all = [
        (problems.no_display, FaultKind::NoDisplay, ""),
        (!stuck.is_empty(), FaultKind::StuckSwitch, &stuck),
        (!silent.is_empty(), FaultKind::SilentSwitch, &silent),
        (problems.no_controls, FaultKind::Controls, "none are plugged in"),
        (problems.taken_controls, FaultKind::Controls, "another program has taken one"),
        (problems.untaught_controls, FaultKind::Controls, "an encoder has not been taught"),
        (!disk.is_empty(), FaultKind::Disk, disk),
        (stored.has_damage, FaultKind::Damage, ""),
        (problems.bad_config, FaultKind::Config, ""),
        (stored.today.is_none() && disk.is_empty(), FaultKind::Clock, ""),
    ];
    let found = all.into_iter().filter(|&(is_so, ..)| is_so);
    found.map(|(_, kind, detail)| Fault::new(kind, detail)).collect()
}
