//! Which names may be shown. It is asked as they are read, so a change applies to old names too.

use naqbu_rules::Name;
use naqbu_words::{Lookalikes, WordFilter};

use crate::error::Result;
use crate::singletons::names::RemovedNames;
use crate::singletons::table::HiddenByServer;
use crate::transaction::Transaction;

pub(crate) struct Censor<'a> {
    words: &'a WordFilter,
    hidden: Vec<Lookalikes>,
}

impl<'a> Censor<'a> {
    pub fn new(tx: &Transaction<'_>, words: &'a WordFilter) -> Result<Self> {
        let (mut censor, HiddenByServer(names)) = (Self::own(tx, words)?, tx.singleton()?);
        censor.hidden.extend(names.iter().map(|name| Lookalikes::of(name)));
        Ok(censor)
    }

    /// By this cabinet's lists alone, without the names that the server has hidden.
    pub fn own(tx: &Transaction<'_>, words: &'a WordFilter) -> Result<Self> {
        let names: RemovedNames = tx.singleton()?;
        Ok(Self { words, hidden: names.removed().map(|name| Lookalikes::of(name)).collect() })
    }

    pub fn allows(&self, text: &str) -> bool {
        !Lookalikes::any_include(&self.hidden, text) && self.words.allows(text)
    }

    /// A house must stay where its owner can find it, so a refused name keeps its initial.
    pub fn masked(&self, name: Name) -> Name {
        let text = name.as_str();
        if self.allows(text) {
            return name;
        }
        let (initial, rest) = text.split_at(1);
        Name::new(&format!("{initial}{}", "x".repeat(rest.len()))).unwrap_or_default()
    }
}
