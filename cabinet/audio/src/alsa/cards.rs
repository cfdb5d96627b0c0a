//! The sound cards, and the order in which `output = "auto"` tries them.

use std::fs;
use std::path::{Path, PathBuf};

const MOST_CARDS: u8 = 32;
const EDID_BLOCK_BYTES: usize = 128;
const CTA_EXTENSION: u8 = 2;
/// In the fourth byte of that extension. A monitor that takes any sound must set it.
const BASIC_AUDIO: u8 = 0x40;

/// How likely a device is to be heard, the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// A monitor with speakers, or on a desktop what the user has chosen.
    Preferred,
    /// A socket that may have something in it.
    Ordinary,
    /// An HDMI port with no speakers behind it, which may open all the same.
    Silent,
}

/// A device to try.
#[derive(Debug)]
pub struct DeviceChoice {
    pub name: String,
    pub rank: Rank,
}

/// Where the kernel describes the cards and the monitors.
pub struct Cards {
    classes: PathBuf,
    /// Whether ALSA's `default` leads to PipeWire or PulseAudio.
    has_sound_server: bool,
}

impl Cards {
    pub fn of_this_machine() -> Self {
        let sockets = std::env::var_os("XDG_RUNTIME_DIR").map(PathBuf::from);
        let has = |socket| sockets.as_ref().is_some_and(|folder| folder.join(socket).exists());
        Self {
            classes: "/sys/class".into(),
            has_sound_server: has("pipewire-0") || has("pulse/native"),
        }
    }

    /// In the kernel's order.
    fn ids(&self) -> impl Iterator<Item = String> {
        let id = |card| fs::read_to_string(self.classes.join(format!("sound/card{card}/id"))).ok();
        (0..MOST_CARDS).filter_map(id).map(|id| id.trim().to_owned())
    }

    /// A device name for each card, in the kernel's order.
    pub fn names(&self) -> Vec<String> {
        self.ids().map(|id| device_name(&id)).collect()
    }

    /// ALSA's `default` and every card, the best first.
    pub fn choices(&self) -> Vec<DeviceChoice> {
        let card = |id: String| DeviceChoice { name: device_name(&id), rank: self.rank(&id) };
        let mut choices: Vec<_> = self.ids().map(card).collect();
        // Unless it has been set up, `default` is the first card.
        let rank = match choices.first() {
            _ if self.has_sound_server => Rank::Preferred,
            Some(first) => first.rank.max(Rank::Ordinary),
            None => Rank::Ordinary,
        };
        choices.insert(0, DeviceChoice { name: "default".into(), rank });
        choices.sort_by_key(|choice| choice.rank);
        choices
    }

    /// The names that are likelier to be heard than this one is now, the best first.
    pub fn better_than(&self, name: &str) -> Vec<String> {
        let choices = self.choices();
        let rank = choices.iter().find(|choice| choice.name == name).map(|choice| choice.rank);
        let better = choices.into_iter().filter(|choice| Some(choice.rank) < rank);
        better.map(|choice| choice.name).collect()
    }

    fn rank(&self, id: &str) -> Rank {
        // A Pi 3 has one port, and later boards two.
        let port = match id {
            "vc4hdmi" | "vc4hdmi0" => "-HDMI-A-1",
            "vc4hdmi1" => "-HDMI-A-2",
            _ => return Rank::Ordinary,
        };
        let connectors = fs::read_dir(self.classes.join("drm")).into_iter().flatten().flatten();
        let mut ports =
            connectors.filter(|entry| entry.file_name().to_string_lossy().ends_with(port));
        if ports.any(|port| has_speakers(&port.path())) { Rank::Preferred } else { Rank::Silent }
    }
}

fn device_name(id: &str) -> String {
    format!("sysdefault:CARD={id}")
}

/// Whether the monitor on this connector says that it plays sound. With none, the file is empty.
fn has_speakers(connector: &Path) -> bool {
    let edid = fs::read(connector.join("edid")).unwrap_or_default();
    let mut extensions = edid.chunks_exact(EDID_BLOCK_BYTES).skip(1);
    extensions.any(|block| block[0] == CTA_EXTENSION && block[3] & BASIC_AUDIO != 0)
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    const PI_3: [&str; 2] = ["Headphones", "vc4hdmi"];
    const PI_4: [&str; 3] = ["Headphones", "vc4hdmi0", "vc4hdmi1"];
    const PI_5_WITH_USB_CARD: [&str; 3] = ["vc4hdmi0", "vc4hdmi1", "Device"];

    /// A monitor with a CTA extension of revision 3, with or without basic audio.
    fn edid(has_speakers: bool) -> Vec<u8> {
        let mut edid = vec![0; 256];
        edid[1..7].fill(0xff);
        edid[126] = 1;
        edid[128..132].copy_from_slice(&[2, 3, 4, if has_speakers { 0xf1 } else { 0xb1 }]);
        edid
    }

    struct Board(Cards, TempDir);

    impl Board {
        fn with(ids: &[&str]) -> Self {
            let folder = tempfile::tempdir().unwrap();
            let board =
                Self(Cards { classes: folder.path().into(), has_sound_server: false }, folder);
            for (number, id) in ids.iter().enumerate() {
                board.write(&format!("sound/card{number}/id"), format!("{id}\n").as_bytes());
            }
            board
        }

        fn write(&self, file: &str, bytes: &[u8]) {
            let file = self.1.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, bytes).unwrap();
        }

        fn connect(&self, port: u8, edid: &[u8]) {
            self.write(&format!("drm/card1-HDMI-A-{port}/edid"), edid);
        }

        fn first(&self) -> String {
            self.0.choices().remove(0).name
        }
    }

    #[test]
    fn a_monitor_with_speakers_comes_first_on_every_pi_and_port() {
        for (ids, port, wanted) in [
            (&PI_3[..], 1, "sysdefault:CARD=vc4hdmi"),
            (&PI_4, 1, "sysdefault:CARD=vc4hdmi0"),
            (&PI_4, 2, "sysdefault:CARD=vc4hdmi1"),
            (&PI_5_WITH_USB_CARD, 2, "sysdefault:CARD=vc4hdmi1"),
        ] {
            let board = Board::with(ids);
            board.connect(port, &edid(true));
            assert_eq!(board.first(), wanted);
        }
    }

    #[test]
    fn a_monitor_without_speakers_comes_after_every_other_card() {
        for monitor in [&edid(false)[..], &edid(true)[..128], &edid(true)[..130], &[]] {
            let (pi_4, pi_5) = (Board::with(&PI_4), Board::with(&PI_5_WITH_USB_CARD));
            [&pi_4, &pi_5].iter().for_each(|board| board.connect(1, monitor));
            assert_eq!(pi_4.first(), "default");
            assert_eq!(pi_5.first(), "sysdefault:CARD=Device");
        }
    }

    #[test]
    fn the_sound_follows_a_monitor_that_is_switched_on_and_off() {
        let (board, monitor) = (Board::with(&PI_3), "sysdefault:CARD=vc4hdmi");
        assert!(board.0.better_than("default").is_empty());
        board.connect(1, &edid(true));
        assert_eq!(board.0.better_than("default"), [monitor]);
        assert!(board.0.better_than(monitor).is_empty());
        board.connect(1, &[]);
        assert_eq!(board.0.better_than(monitor), ["default", "sysdefault:CARD=Headphones"]);
    }

    #[test]
    fn a_desktops_own_choice_comes_before_the_monitor() {
        let mut board = Board::with(&PI_4);
        board.connect(1, &edid(true));
        board.0.has_sound_server = true;
        assert_eq!(board.first(), "default");
        assert!(board.0.better_than("default").is_empty());
    }
}
