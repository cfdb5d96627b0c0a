//! The server that this cabinet has joined by a code.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A server's address, and the token that it gave.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ServerToken {
    /// The only server that may be shown the token.
    pub address: String,
    /// The secret.
    pub token: String,
    /// Whether the address was typed at the cabinet, and not taken from the config.
    pub is_typed: bool,
}

impl fmt::Debug for ServerToken {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("ServerToken").field("address", &self.address).finish_non_exhaustive()
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Membership {
    pub server: Option<ServerToken>,
    /// Whether it came with a backup.
    pub is_restored: bool,
}

impl Membership {
    /// Takes a backup's, unless this cabinet joined by itself. One of its own daily backups, which
    /// hold no token, takes none away.
    pub fn merge(&mut self, backup: Self, is_own_backup: bool) {
        let joined_here = self.server.is_some() && !self.is_restored;
        if !joined_here && (backup.server.is_some() || !is_own_backup) {
            *self = Self { is_restored: backup.server.is_some(), ..backup };
        }
    }
}
