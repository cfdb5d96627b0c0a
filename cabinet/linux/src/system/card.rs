//! What the card image's services have written for the game.

use std::path::Path;

use naqbu_card::status::{CardStatus, Update};
use naqbu_records::{Card, CardUpdate, fitted};
use naqbu_text::read_file;

const LONGEST_STATUS: u64 = 64 * 1024;

/// None unless this is the card image.
pub fn read(file: &Path) -> Option<CardStatus> {
    if !file.exists() {
        return None;
    }
    let text = read_file(file, LONGEST_STATUS).map_err(|why| why.to_string());
    let status = text.and_then(|text| serde_json::from_str(&text).map_err(|why| why.to_string()));
    Some(status.unwrap_or_else(|why| {
        let reason = format!("The card's status is unreadable: {why}.");
        CardStatus { update: Update::Failed { reason }, ..CardStatus::default() }
    }))
}

pub(super) fn for_screen(status: CardStatus) -> Card {
    Card {
        version: fitted(status.version),
        update: match status.update {
            Update::Unchecked => CardUpdate::Unchecked,
            Update::Looking => CardUpdate::Looking,
            Update::NoneFound => CardUpdate::NoneFound,
            Update::Installing { version, percent } => {
                CardUpdate::Installing(fitted(version), percent.min(100))
            }
            Update::Ready { version } => CardUpdate::Ready(fitted(version)),
            Update::Failed { reason } => CardUpdate::Failed(fitted(reason)),
        },
        failed_version: status.failed_version.map(fitted),
        settings_mistake: status.settings_mistake.map(fitted),
        has_cleared_code: status.has_cleared_code,
    }
}
