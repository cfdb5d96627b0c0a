//! Which names may be shown. It is asked as they are read, so a change applies to old names too.

use naqbu_rules::Name;
use naqbu_words::WordFilter;

use crate::error::Result;
use crate::singletons::table::HiddenByServer;
use crate::transaction::Transaction;

pub(crate) struct Censor<'a> {
    words: &'a WordFilter,
    hidden: HiddenByServer,
}

impl<'a> Censor<'a> {
    pub fn new(tx: &Transaction<'_>, words: &'a WordFilter) -> Result<Self> {
        Ok(Self { words, hidden: tx.singleton()? })
    }

    pub fn allows(&self, text: &str) -> bool {
        !self.hidden.0.contains(&text.to_lowercase()) && self.words.allows(text)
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
