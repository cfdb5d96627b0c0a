//! What `doctor` says of Wi-Fi, the game's permissions and the card image.

use std::fs;
use std::path::Path;

use naqbu_card::status::{CardStatus, Update};
use naqbu_records::{Wifi, WifiState};

use crate::finding::Finding;
use crate::system::programs::Programs;
use crate::system::wifi;

const POLKIT_RULE: &str = "/usr/share/polkit-1/rules.d/60-naqbu.rules";
const WIFI_ADAPTERS: &str = "/sys/class/ieee80211";
/// One rule grants everything, so one action stands for all.
const SAMPLE_ACTION: &str = "org.freedesktop.login1.power-off";
const REFLASH: &str = "Update the card, or back up and write the image again.";

pub fn network(programs: &Programs, card: Option<&CardStatus>) -> Finding {
    let has_adapter = fs::read_dir(WIFI_ADAPTERS).into_iter().flatten().next().is_some();
    describe(wifi::read(programs, card), has_adapter)
}

fn describe(wifi: Wifi, has_adapter: bool) -> Finding {
    let cable = if wifi.cable_address.is_some() { "; a cable is connected" } else { "" };
    let state = match wifi.state {
        WifiState::Unavailable(_) if !has_adapter => "has no adapter",
        WifiState::Unavailable(why) => {
            let what = format!("Wi-Fi cannot be set up from the stick{cable}. {why}");
            let fix = "`apt install network-manager`, and `systemctl enable --now NetworkManager`.";
            return Finding::warn(what, fix).on_card("Read `journalctl -u NetworkManager`.");
        }
        WifiState::Off => "is off until you look for networks in the service menu",
        WifiState::Idle => "has joined no network",
        WifiState::Joining => "is joining a network",
        WifiState::Joined(_) => "has joined a network",
    };
    let note = wifi.note.map(|note| format!(". {note}")).unwrap_or_default();
    Finding::ok(format_args!("Wi-Fi {state}{cable}{note}"))
}

/// Polkit itself is asked about a running game. Otherwise the rule's file is looked for.
pub fn permissions(programs: &Programs, game: Option<u64>) -> Finding {
    let lost = "the service menu cannot set up Wi-Fi, set the time zone, restart or shut down";
    if programs.find("pkcheck").is_none() {
        let what = format!("polkit is not installed, so {lost}");
        return Finding::warn(what, "`apt install polkitd`").on_card(REFLASH);
    }
    let ask = |pid: u64| {
        programs.run("pkcheck", &["--action-id", SAMPLE_ACTION, "--process", &pid.to_string()])
    };
    match game.map(ask) {
        Some(Ok(_)) => Finding::ok("polkit lets the game set up the computer"),
        None if Path::new(POLKIT_RULE).exists() => Finding::ok("polkit has the game's rule"),
        _ => {
            let fix = format!(
                "Install the package again for {POLKIT_RULE}, and run the game as naqbu.service."
            );
            Finding::warn(format_args!("polkit does not allow it, so {lost}"), fix).on_card(REFLASH)
        }
    }
}

/// The mistake in the settings file is not quoted, since its line may hold a password.
pub fn card(status: &CardStatus) -> Vec<Finding> {
    let mut findings = vec![Finding::ok(format_args!("this is the card image {}", status.version))];
    if status.settings_mistake.is_some() {
        let fix = "The service menu shows its line. Correct it on a computer, and start again.";
        findings.push(Finding::warn("the card's naqbu.txt has a mistake", fix));
    }
    if let Some(version) = &status.failed_version {
        let what = format!("version {version} did not start, so the card went back");
        findings.push(Finding::warn(what, "Send `doctor --report FILE` to whoever made it."));
    }
    if let Update::Failed { reason } = &status.update {
        let what = format!("the last update failed: {reason}");
        findings.push(Finding::warn(what, "Try it again from the service menu."));
    }
    findings
}

#[cfg(test)]
mod tests {
    use naqbu_records::fitted;

    use super::*;
    use crate::finding::Severity;

    #[test]
    fn networkmanager_is_missed_only_where_there_is_an_adapter() {
        let wifi = Wifi { state: WifiState::Unavailable(fitted("Absent.")), ..Wifi::default() };
        assert_eq!(describe(wifi.clone(), false).verdict, Severity::Ok);
        let found = describe(wifi, true);
        assert!(found.verdict == Severity::Warn && found.what.ends_with("Absent."), "{found:?}");
    }

    #[test]
    fn a_rollback_and_a_settings_mistake_are_warned_of_and_the_mistake_is_not_quoted() {
        let (failed_version, settings_mistake) = (Some("1.1".into()), Some("hush".into()));
        let said = card(&CardStatus { failed_version, settings_mistake, ..CardStatus::default() });
        assert_eq!(said.iter().filter(|found| found.verdict == Severity::Warn).count(), 2);
        assert!(!format!("{said:?}").contains("hush"));
    }
}
