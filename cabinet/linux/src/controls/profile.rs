//! Controller profiles: which devices are controls, and which contact is which switch.

use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::{Hash, Hasher};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use evdev::{AbsoluteAxisCode, KeyCode};
use naqbu_records::{ContactStroke, Switch};
use naqbu_text::{Undecodable, line_at, read_text};
use serde::Deserialize;
use strum::VariantArray;

use super::device::{Control, Identity, ProductId};

macro_rules! built_in {
    ($($file:literal),*) => {
        [$(($file, include_str!(concat!("../../../../assets/controllers/", $file)))),*]
    };
}

/// The most particular first.
const BUILT_IN: [(&str, &str); 7] = built_in![
    "dragonrise.toml",
    "xin-mo.toml",
    "xinput-stick.toml",
    "xinput.toml",
    "gamepad.toml",
    "joystick.toml",
    "mame-keyboard.toml"
];

/// A real profile is under 1 KiB.
const SIZE_LIMIT: u64 = 64 * 1024;

/// One way to close a switch: a button, or one end of an axis, of whichever device has it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct ControlStroke {
    pub control: Control,
    pub stroke: ContactStroke,
}

impl TryFrom<String> for ControlStroke {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let suffixes = [
            ("-", ContactStroke::Negative),
            ("+", ContactStroke::Positive),
            (" trigger", ContactStroke::Trigger),
        ];
        let (name, stroke) = suffixes
            .into_iter()
            .find_map(|(suffix, stroke)| Some((text.strip_suffix(suffix)?, stroke)))
            .unwrap_or((&text, ContactStroke::Press));
        let control = Control::try_from(name.to_owned())?;
        match (control, stroke == ContactStroke::Press) {
            (Control::Axis(_), true) => Err(format!("write {name}-, {name}+ or {name} trigger")),
            (Control::Button(_), false) => Err(format!("{name} is a button, not an axis")),
            _ => Ok(Self { control, stroke }),
        }
    }
}

impl TryFrom<String> for Control {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        (name.parse().map(Control::Button).ok())
            .or_else(|| name.parse::<KeyCode>().ok().map(Control::from))
            .or_else(|| name.parse::<AbsoluteAxisCode>().ok().map(Control::from))
            .ok_or_else(|| format!("{name:?} is not a button's number or an evdev name"))
    }
}

impl TryFrom<String> for ProductId {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let hex = |digits| u16::from_str_radix(digits, 16).ok();
        text.split_once(':')
            .and_then(|(vendor, product)| hex(vendor).zip(hex(product)))
            .map(|(vendor, product)| Self { vendor, product })
            .ok_or_else(|| format!("{text:?} is not an id such as \"0079:0006\""))
    }
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
struct SwitchName(Switch);

impl Hash for SwitchName {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0 as u8).hash(hasher);
    }
}

impl TryFrom<String> for SwitchName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse().map(Self).map_err(|_| format!("{name:?} is not a switch"))
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Conditions {
    ids: Vec<ProductId>,
    needs: Vec<Control>,
    lacks: Vec<Control>,
}

/// The wiring of one kind of device.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub name: String,
    /// It may well be wrong, so the wizard offers itself.
    #[serde(default)]
    pub guess: bool,
    #[serde(default, rename = "match")]
    conditions: Conditions,
    switches: HashMap<SwitchName, Vec<ControlStroke>>,
}

impl Profile {
    fn parse(file: &Path, text: &str) -> Result<Self> {
        if let Some(line) = Undecodable::line_in_toml(text) {
            return Err(anyhow!("{}:{line}: {Undecodable}", file.display()));
        }
        toml::from_str(text).map_err(|error| {
            let line = line_at(text, error.span().map_or(0, |span| span.start));
            anyhow!("{}:{line}: {}", file.display(), error.message())
        })
    }

    /// Every contact, with the switch that it closes.
    pub fn contacts(&self) -> impl Iterator<Item = (Switch, ControlStroke)> {
        Switch::VARIANTS.iter().flat_map(|&switch| {
            let contacts = self.switches.get(&SwitchName(switch)).into_iter().flatten();
            contacts.map(move |&contact| (switch, contact))
        })
    }

    pub fn fits(&self, device: &Identity) -> bool {
        let Conditions { ids, needs, lacks } = &self.conditions;
        // Touch screens and motion sensors have axes too, so without an id a button must match.
        let recognised =
            |contact: ControlStroke| contact.stroke == ContactStroke::Press || !ids.is_empty();
        (ids.is_empty() || ids.contains(&device.id))
            && needs.iter().all(|&control| device.has(control))
            && !lacks.iter().any(|&control| device.has(control))
            && self
                .contacts()
                .any(|(_, contact)| recognised(contact) && device.has(contact.control))
    }
}

/// In the order that they are tried: the operator's from `folder`, by file name, and then the
/// built-in ones.
pub fn load_profiles(folder: Option<&Path>) -> Result<Vec<Profile>> {
    let mut profiles = folder.map(read_folder).transpose()?.unwrap_or_default();
    for (file, text) in BUILT_IN {
        profiles.push(Profile::parse(file.as_ref(), text)?);
    }
    Ok(profiles)
}

/// Notepad adds `.txt` to a name, and macOS writes a hidden companion beside each file.
fn is_profile(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    !name.starts_with('.') && name.trim_end_matches(".txt").ends_with(".toml")
}

fn read_folder(folder: &Path) -> Result<Vec<Profile>> {
    let unreadable = |path: &Path| format!("cannot read {}", path.display());
    let mut files = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>())
        .with_context(|| format!("[controls] profiles: {}", unreadable(folder)))?;
    files.retain(|file| is_profile(file));
    files.sort();
    let read = |file: &Path| {
        let source = File::open(file).with_context(|| unreadable(file))?;
        let text =
            read_text(source, SIZE_LIMIT).map_err(|why| anyhow!("{}: {why}", file.display()))?;
        Profile::parse(file, &text)
    };
    files.iter().map(|file| read(file)).collect()
}
