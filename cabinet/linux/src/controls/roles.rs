//! What each device is to be used as.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::Result;
use evdev::{BusType, KeyCode};
use naqbu_host::{Analogue, Controls, Keyboard, TouchPanel};
use naqbu_machine::Familiarity;
use naqbu_records::{Contact, ContactStroke, DeviceId, Switch, Wiring};

use super::contact_map::ContactMap;
use super::device::{Control, Identity};
use super::profile::{ControlStroke, Profile, load_profiles};
use super::typing;

/// The buttons of joysticks, gamepads and boards that say no more than "button".
pub const GAME_BUTTONS: [RangeInclusive<u16>; 3] = [0x100..=0x10f, 0x120..=0x13f, 0x2c0..=0x2e7];
/// Digits, letters and the number pad, but none of the keys that work a computer's volume or power.
const TYPING_KEYS: [RangeInclusive<u16>; 1] = [KeyCode::KEY_1.0..=KeyCode::KEY_KPDOT.0];
/// A to D and Start.
const FEWEST_BUTTONS: usize = 5;

/// What a device's buttons and axes mean.
#[derive(Debug)]
pub enum ControlMeaning {
    Panel(ContactMap<Switch>),
    Keyboard,
}

/// What a device is used as.
#[derive(Debug)]
pub struct DeviceRole {
    pub meaning: ControlMeaning,
    pub name: String,
    pub familiarity: Familiarity,
}

/// How devices are to be understood.
#[derive(Debug)]
pub struct DeviceRules {
    profiles: Vec<Profile>,
    analogue: Analogue,
    keyboard: Keyboard,
    pub touch: TouchPanel,
    /// How long a switch is closed before it is taken to be stuck.
    pub stuck: Duration,
    /// It wins over the profiles.
    pub taught: Wiring,
}

impl DeviceRules {
    pub fn load(settings: &Controls) -> Result<Self> {
        let profiles = load_profiles(settings.profiles.as_deref())?;
        let &Controls { analogue, keyboard, touch, .. } = settings;
        let stuck = Duration::from_millis(settings.timings.stuck.0);
        Ok(Self { profiles, analogue, keyboard, touch, stuck, taught: Wiring::default() })
    }

    /// If the operator's profiles cannot be used, it says why and goes on without them.
    pub fn load_or_built_in(settings: &Controls, report: impl FnOnce(String)) -> Result<Self> {
        Self::load(settings).or_else(|mistake| {
            report(format!("{mistake:#}. Using the built-in controller profiles."));
            Self::load(&Controls { profiles: None, ..settings.clone() })
        })
    }

    /// None for a device that is no control at all.
    pub fn role(&self, device: &Identity, id: DeviceId) -> Option<DeviceRole> {
        let role = |meaning, name: &str, familiarity| DeviceRole {
            meaning,
            name: name.into(),
            familiarity,
        };
        let taught = self.taught.of(id).map(|(switch, contact)| (switch, contact.into()));
        let taught = ControlMeaning::Panel(ContactMap::new(taught, device, self.analogue));
        if self.taught.knows(id) {
            return Some(role(taught, "taught in the wizard", Familiarity::Known));
        }
        if self.keyboard == Keyboard::Roguelike && typing::is_keyboard(device) {
            return Some(role(ControlMeaning::Keyboard, "roguelike keyboard", Familiarity::Known));
        }
        // A Pi lists the television's remote, arrow keys and all, as a device on the CEC bus.
        if device.bus == BusType::BUS_CEC {
            return None;
        }
        let Some(profile) = self.profiles.iter().find(|profile| profile.fits(device)) else {
            let unknown = role(taught, "an unknown encoder", Familiarity::Unknown);
            return is_encoder(device).then_some(unknown);
        };
        let contact_map = ContactMap::new(profile.contacts(), device, self.analogue);
        let is_whole =
            Switch::ESSENTIAL.iter().all(|&needed| contact_map.labels().any(|has| has == needed));
        let familiarity = match (is_whole, profile.guess) {
            (false, _) if is_encoder(device) => Familiarity::Unknown,
            (true, true) => Familiarity::Guessed,
            _ => Familiarity::Known,
        };
        Some(role(ControlMeaning::Panel(contact_map), &profile.name, familiarity))
    }

    /// Every button and both ends of every axis, for the wizard to choose among.
    pub fn contacts(&self, device: &Identity, id: DeviceId) -> ContactMap<Contact> {
        let buttons = device.buttons.iter().map(|&code| (code, ContactStroke::Press));
        let ends = |&code| [(code, ContactStroke::Negative), (code, ContactStroke::Positive)];
        let contacts = buttons
            .chain(device.axes.keys().flat_map(ends))
            .map(|(code, stroke)| Contact { device: id, code, stroke });
        ContactMap::new(contacts.map(|contact| (contact, contact.into())), device, self.analogue)
    }
}

impl From<Contact> for ControlStroke {
    fn from(Contact { code, stroke, .. }: Contact) -> Self {
        let control = if stroke == ContactStroke::Press { Control::Button } else { Control::Axis };
        Self { control: control(code), stroke }
    }
}

/// Whether a panel could be wired to it. A mouse or a tablet may have buttons enough.
fn is_encoder(device: &Identity) -> bool {
    let among = |ranges: &[RangeInclusive<u16>]| {
        ranges.iter().map(|range| device.buttons.range(range.clone()).count()).sum::<usize>()
    };
    let points = [KeyCode::BTN_LEFT, KeyCode::BTN_TOUCH, KeyCode::BTN_STYLUS];
    (among(&GAME_BUTTONS) >= FEWEST_BUTTONS || among(&TYPING_KEYS) >= Switch::ESSENTIAL.len())
        && !points.iter().any(|&button| device.has(button.into()))
}
