//! How many connections each address holds.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::limits::Client;

type Counts = Arc<Mutex<HashMap<Client, u32>>>;

#[derive(Default)]
pub(super) struct OpenConnections(Counts);

/// Counts against its address until it is dropped.
pub(super) struct OpenConnection(Counts, Client);

impl OpenConnections {
    /// Nothing if the client holds `most` already.
    pub(super) fn admit(&self, client: Client, most: u32) -> Option<OpenConnection> {
        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let count = counts.entry(client).or_default();
        (*count < most).then(|| {
            *count += 1;
            OpenConnection(self.0.clone(), client)
        })
    }
}

impl Drop for OpenConnection {
    fn drop(&mut self) {
        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(count @ 2..) = counts.remove(&self.1) {
            counts.insert(self.1, count - 1);
        }
    }
}
