//! The settings in force: the operator's, and those of whoever is at the stick.

use core::mem::discriminant;

use heapless::Vec;
use naqbu_records::{Policy, SettingOverride};
use strum::EnumCount;

use super::clerk::Errand;
use super::{Machine, Screen};
use crate::action::Turning;
use crate::menus::{Setting, Settings};
use crate::world::Note;

/// At most one of each kind, so it cannot fill.
pub(super) type Choices = Vec<SettingOverride, { SettingOverride::COUNT }>;

fn replace(choices: &mut Choices, choice: SettingOverride) {
    choices.retain(|other| discriminant(other) != discriminant(&choice));
    choices.push(choice).ok();
}

impl Machine {
    /// The operator's settings: the configured ones, as changed at the cabinet.
    pub fn policy(&self) -> Policy {
        self.policy
    }

    /// It holds at once, and even while the store cannot keep it.
    pub(crate) fn choose(&mut self, choice: SettingOverride) {
        replace(&mut self.unstored_choices, choice);
        self.renew_policy();
        self.clerk.ask(Errand::Choose);
    }

    pub(super) fn choice_stored(&mut self, choice: SettingOverride) {
        replace(&mut self.summary.choices, choice);
        self.unstored_choices.retain(|other| *other != choice);
        self.clerk.ask(Errand::Choose);
    }

    pub(super) fn renew_policy(&mut self) {
        self.policy = self.setup.policy.with(&self.summary.choices).with(&self.unstored_choices);
    }

    pub(super) fn settings(&self) -> Settings {
        Settings {
            preferences: self.preferences,
            policy: self.policy,
            shell: self.setup.shell,
            has_voice: !self.hearing.has_no_voice,
        }
    }

    pub(super) fn change(&mut self, setting: Setting, turning: Turning) {
        if let Some(choice) =
            setting.turn(turning, self.policy, &mut self.preferences, &mut self.draft)
        {
            self.choose(choice);
        }
        let value = setting.value(self.settings(), &self.draft);
        if let Screen::Play(play) = &mut self.screen {
            play.note_change(self.now);
            if self.menus.top().is_none() {
                play.world.remark(Note::Setting(setting.name(), value));
            }
        }
    }
}
