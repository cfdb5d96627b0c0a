//! Who is down or unwell.

use maud::{Markup, html};
use naqbu_wire::{FaultKind, FleetCabinet, Health, UnixTime};

use super::FleetView;
use crate::page::words::{span, with_commas};

pub(super) fn in_words(health: Health) -> &'static str {
    match health {
        Health::Down => "Down",
        Health::Unwell => "Unwell",
        Health::Well => "Well",
        Health::Unknown => "No reports",
    }
}

fn fault_in_words(kind: FaultKind) -> &'static str {
    match kind {
        FaultKind::NoDisplay => "No display",
        FaultKind::StuckSwitch => "Stuck switch",
        FaultKind::SilentSwitch => "Silent switch",
        FaultKind::Controls => "Controls",
        FaultKind::Disk => "Disk",
        FaultKind::Damage => "Damaged data",
        FaultKind::Config => "Config file",
        FaultKind::Clock => "Date not set",
        FaultKind::Other => "Problem",
    }
}

pub(super) fn section(view: &FleetView) -> Markup {
    let (fleet, counts) = (&view.fleet, view.fleet.counts);
    let is_ailing =
        |cabinet: &&FleetCabinet| matches!(cabinet.health, Health::Down | Health::Unwell);
    let ailing: Vec<_> = fleet.cabinets.iter().filter(is_ailing).collect();
    let elsewhere = u64::from(counts.down + counts.unwell).saturating_sub(ailing.len() as u64);
    html! {
        ul.counts {
            @for health in Health::ALL {
                li.(health.word()).some[counts.of(health) > 0] {
                    b { (with_commas(counts.of(health))) } " " (in_words(health))
                }
            }
        }
        @if !ailing.is_empty() {
            ul.ailing { @for cabinet in ailing { (card(cabinet, fleet.now)) } }
        } @else if counts.well == 0 && elsewhere == 0 {
            p { "No cabinet reports yet. Set " code { "report = true" } " under " code { "[sync]" } " in its config." }
        } @else if elsewhere == 0 {
            p { "Every cabinet that reports is well." }
        }
        @if elsewhere > 0 {
            p { (with_commas(elsewhere)) " more need attention, on other pages." }
            (pages(view, "health"))
        }
    }
}

fn card(cabinet: &FleetCabinet, now: UnixTime) -> Markup {
    html! {
        li.(cabinet.health.word()) {
            h3 { bdi.cabinet { (cabinet.name) } span.state { (in_words(cabinet.health)) } }
            @if let Some(venue) = &cabinet.venue { bdi.venue { (venue) } }
            @if let Some(report) = &cabinet.report {
                @if cabinet.health == Health::Down {
                    p { b { "Last heard " (span(report.at.until(now))) " ago" } }
                }
                @for fault in &report.condition.problems {
                    p { b { (fault_in_words(fault.kind)) } @if !fault.detail.is_empty() { ": " bdi { (fault.detail) } } }
                }
            }
            p.faded { (about(cabinet)) }
        }
    }
}

/// Its version and uptime.
pub(super) fn about(cabinet: &FleetCabinet) -> String {
    cabinet.report.as_ref().map_or_else(String::new, |report| {
        let verb =
            if matches!(cabinet.health, Health::Well | Health::Unwell) { "up" } else { "was up" };
        let uptime = span(report.condition.uptime_seconds.into());
        format!("Version {}, {verb} {uptime}", report.condition.version)
    })
}

/// Links to the cabinets before and after these.
pub(super) fn pages(view: &FleetView, section: &str) -> Markup {
    let (page, pages) = (view.fleet.page, view.fleet.pages);
    let link = |page: u32| format!("fleet?{}&page={page}#{section}", view.query());
    html! {
        @if pages > 1 {
            nav.pages aria-label="Pages of cabinets" {
                @if page > 1 { a href=(link(page - 1)) rel="prev" { "Previous" } }
                span { "Page " (page) " of " (pages) }
                @if page < pages { a href=(link(page + 1)) rel="next" { "Next" } }
            }
        }
    }
}
