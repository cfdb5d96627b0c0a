use std::cell::RefCell;
use std::fs;

use anyhow::bail;

use super::*;
use crate::boot::BootKind;
use crate::disk;

/// Its bundles are text: a version, which may be followed by " torn", or else "foreign".
struct Card {
    places: Places,
    installed: RefCell<Vec<String>>,
    _folder: tempfile::TempDir,
}

impl Installer for Card {
    fn verify(&self, source: &Source) -> Result<String> {
        let text = fs::read_to_string(source.argument())?;
        ensure!(text != "foreign", "{source} is foreign.");
        Ok(text.replace(" torn", ""))
    }

    fn give_up_other_slot(&self) -> Result<()> {
        Ok(())
    }

    fn install(&self, source: &Source, progress: &mut dyn FnMut(u8)) -> Result<()> {
        let text = fs::read_to_string(source.argument())?;
        self.installed.borrow_mut().push(text.clone());
        progress(40);
        assert!(matches!(self.places.status().update, Update::Installing { percent: 40, .. }));
        if text.ends_with("torn") { bail!("It is torn.") } else { Ok(()) }
    }
}

impl Card {
    fn running_5(stick: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let places = Places::under(folder.path());
        let card = Self { places, installed: RefCell::default(), _folder: folder };
        card.put("/usr/lib/naqbu-card/version", "5\n");
        stick.iter().for_each(|(name, text)| card.put(&format!("/media/naqbu/usb/{name}"), text));
        card.boot(BootKind::Proven);
        card
    }

    fn put(&self, file: &str, text: &str) {
        disk::replace(&self.places.at(file), text.as_bytes(), disk::PUBLIC).unwrap();
    }

    fn boot(&self, kind: BootKind) {
        self.put(
            "/proc/cmdline",
            &format!("rauc.slot=A naqbu_boot={kind:?}\n").to_lowercase().replace("=a", "=A"),
        );
        disk::remove(&self.places.volatile("")).unwrap();
        fs::create_dir_all(self.places.kept("")).unwrap();
        crate::start(&self.places).unwrap();
    }

    fn look(&self, unasked: bool) -> Update {
        run(&self.places, self, unasked).unwrap();
        self.places.status().update
    }
}

fn ready(version: &str) -> Update {
    Update::Ready { version: version.into() }
}

#[test]
fn the_newest_signed_file_is_installed_once() {
    let card = Card::running_5(&[
        ("._z.raucb", "99"),
        ("a.raucb", "foreign"),
        ("b (1).RAUCB", "10"),
        ("c.raucb", "9"),
        ("d.txt", "99"),
    ]);
    assert_eq!([card.look(true), card.look(false)], [ready("10"), ready("10")]);
    assert_eq!(card.installed.take(), ["10"]);
}

#[test]
fn an_older_or_foreign_file_is_not_installed_even_when_asked() {
    let card = Card::running_5(&[("a.raucb", "4"), ("b.raucb", "5")]);
    assert_eq!(card.look(false), Update::NoneFound);
    card.put("/media/naqbu/usb/c.raucb", "foreign");
    assert_eq!(
        card.look(false),
        Update::Failed { reason: "c.raucb on the stick is foreign.".into() }
    );
    assert!(card.installed.take().is_empty());
}

#[test]
fn one_that_was_rolled_back_is_installed_again_only_when_asked() {
    let card = Card::running_5(&[("a.raucb", "6")]);
    assert_eq!(card.look(true), ready("6"));
    card.boot(BootKind::Fallback);
    assert_eq!(card.places.status().failed_version.as_deref(), Some("6"));
    assert!(matches!(card.look(true), Update::Failed { .. }));
    assert_eq!(card.look(false), ready("6"));
}

#[test]
fn one_that_will_not_install_is_tried_three_times() {
    let card = Card::running_5(&[("a.raucb", "6 torn")]);
    (0..5).for_each(|_| assert!(matches!(card.look(true), Update::Failed { .. })));
    assert_eq!(card.installed.take().len(), 3);
}

#[test]
fn a_system_on_trial_never_overwrites_the_one_that_works() {
    let card = Card::running_5(&[("a.raucb", "6")]);
    card.boot(BootKind::Trial);
    assert!(matches!(card.look(false), Update::Failed { .. }));
    assert!(card.installed.take().is_empty());
}

#[test]
fn a_system_that_is_not_the_one_checked_does_not_start() {
    let card = Card::running_5(&[("a.raucb", "6")]);
    assert_eq!(card.look(true), ready("6"));
    card.put("/proc/cmdline", "rauc.slot=B naqbu_boot=trial\n");
    for (installed, starts) in [("4", false), ("6", true)] {
        card.put("/usr/lib/naqbu-card/version", installed);
        assert_eq!(crate::start(&card.places).is_ok(), starts);
    }
}

#[test]
fn nothing_is_installed_without_a_data_partition() {
    let card = Card::running_5(&[("a.raucb", "6")]);
    card.put("/run/naqbu-card/no-data", "");
    assert!(matches!(card.look(true), Update::Failed { .. }));
    assert!(card.installed.take().is_empty());
}
