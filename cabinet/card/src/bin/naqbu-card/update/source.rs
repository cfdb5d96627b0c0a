//! Where updates come from, and what can be done with one.

use std::ffi::OsStr;
use std::fmt;
use std::path::PathBuf;

use anyhow::Result;

use crate::places::Places;
use crate::{disk, settings};

const STICK: &str = "/media/naqbu/usb";

/// It displays as the subject of a sentence, and never as the address, which may hold a secret.
pub enum Source {
    File(PathBuf),
    Address(String),
}

impl Source {
    /// The stick's come first.
    pub fn all(places: &Places) -> Vec<Self> {
        let files = disk::list_visible(&places.at(STICK)).into_iter();
        let bundles = files.filter(|(name, _)| name.ends_with(".raucb"));
        let address = settings::update_url(places).map(Self::Address);
        bundles.map(|(_, file)| Self::File(file)).chain(address).collect()
    }

    pub fn argument(&self) -> &OsStr {
        match self {
            Self::File(file) => file.as_os_str(),
            Self::Address(address) => address.as_ref(),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(file) => {
                write!(out, "{} on the stick", file.file_name().unwrap_or_default().display())
            }
            Self::Address(_) => out.write_str("The file at update_url"),
        }
    }
}

/// An error's outermost message is a sentence for the operator.
pub trait Installer {
    /// Checks the signature, and gives the version.
    fn verify(&self, source: &Source) -> Result<String>;

    /// Takes the slot that is not running out of the boot order.
    fn give_up_other_slot(&self) -> Result<()>;

    /// Writes that slot, and puts it first for a trial.
    fn install(&self, source: &Source, progress: &mut dyn FnMut(u8)) -> Result<()>;
}
