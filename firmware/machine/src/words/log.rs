//! The message history. It keeps what happened, and words it only when it is read.

use heapless::Deque;
use naqbu_rules::{Disturbance, Event, Refusal, Turn};
use naqbu_ui::page::MAX_ROWS;

use crate::words::messages;

/// Something worth a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    Event(Event),
    Refused(Refusal),
    Stopped(Disturbance),
    Said(&'static str),
    /// A setting's name and its new value.
    Setting(&'static str, &'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub note: Note,
    /// How many times it happened. The damage in the note is the sum of them all.
    pub times: u16,
    /// How many creatures of the note's kind it tells of.
    pub creatures: u8,
    pub turn: Turn,
}

impl Entry {
    pub(crate) fn new(note: Note, turn: Turn) -> Self {
        Self { note, times: 1, creatures: 1, turn }
    }
}

/// When it is full, the oldest entry makes way.
#[derive(Default)]
pub(crate) struct Log {
    entries: Deque<Entry, MAX_ROWS>,
    /// How many of the newest have yet to be announced.
    unread: usize,
    /// How many of the newest came of one thing that the player did.
    news: usize,
    /// Whether that was the latest thing.
    is_fresh: bool,
}

impl Log {
    /// What has been said so far is no longer fresh.
    pub(crate) fn age(&mut self) {
        self.is_fresh = false;
    }

    pub(crate) fn add(&mut self, note: Note, turn: Turn) {
        self.push(Entry::new(note, turn));
    }

    pub(crate) fn push(&mut self, mut entry: Entry) {
        if messages::word(&entry).is_none() {
            return;
        }
        if !core::mem::replace(&mut self.is_fresh, true) {
            self.news = 0;
        }
        let is_event = matches!(entry.note, Note::Event(_));
        let repeated = self.entries.back_mut().filter(|last| last.note == entry.note);
        // The cabinet's own remarks are never listed twice running, however far apart they are.
        if let Some(last) = repeated.filter(|_| self.news > 0 || !is_event) {
            if is_event {
                entry.times = entry.times.saturating_add(last.times);
            }
            (*last, self.unread, self.news) = (entry, self.unread.max(1), self.news.max(1));
            return;
        }
        if self.entries.is_full() {
            self.entries.pop_front();
        }
        self.entries.push_back(entry).ok();
        (self.unread, self.news) = ((self.unread + 1).min(MAX_ROWS), self.news + 1);
    }

    /// What came of the last thing that gave any message, newest first.
    pub(crate) fn news(&self) -> impl Iterator<Item = &Entry> {
        self.newest_first().take(self.news)
    }

    /// Whether the player has done nothing since the news.
    pub(crate) fn is_fresh(&self) -> bool {
        self.is_fresh
    }

    pub(crate) fn take_unread(&mut self) -> usize {
        core::mem::take(&mut self.unread)
    }

    /// So many of the newest, in the order they came.
    pub(crate) fn latest(&self, count: usize) -> impl Iterator<Item = &Entry> {
        self.entries.iter().skip(self.entries.len().saturating_sub(count))
    }

    pub(crate) fn newest_first(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().rev()
    }
}
