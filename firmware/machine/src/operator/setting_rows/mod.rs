//! The operator's settings, as rows whose value turns.

mod table;

use naqbu_records::{Policy, SettingOverride};
use naqbu_ui::input::Turning;
use naqbu_ui::text::Line;

pub(super) use self::table::Group;
use self::table::SETTINGS;
use super::action::{Page, Row, ServiceAction, SettingRow};
use super::state::Context;

impl SettingRow {
    pub(super) fn turn(self, policy: Policy, turning: Turning) -> SettingOverride {
        (SETTINGS[self.0].turn)(policy, turning)
    }
}

impl Group {
    pub(super) fn add_to(self, page: &mut Page, context: &Context) {
        for (place, setting) in SETTINGS.iter().enumerate().filter(|(_, it)| it.group == self) {
            let turn = ServiceAction::Turn(SettingRow(place), Turning::Forward);
            let values = [context.policy, context.configured].map(setting.value);
            setting_row(page, Row::new(setting.name).does("Change", turn), setting.purpose, values);
        }
    }
}

/// Adds a row with the value in force, marked if the config file has another.
pub(super) fn setting_row(page: &mut Page, row: Row, purpose: &str, values: [Line; 2]) {
    let [value, configured] = values;
    if value == configured {
        page.explained_row(row.value(value), purpose);
    } else {
        let row = Row { tag: "changed here", ..row.value(value) };
        page.explained_row(row, format_args!("{purpose}\nThe config file says: {configured}."));
    }
}
