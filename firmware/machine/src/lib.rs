//! What a player meets: controls, screens, attract mode and the life of a run.
//!
//! A host gives the [`Machine`] its [`Input`], the time and each [`Reply`], and takes each
//! [`Request`] and scene from it. It reads no clock, file or entropy of its own.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

mod action;
mod controls;
mod hud;
mod input;
mod machine;
mod menus;
mod play;
mod protocol;
mod records;
mod screens;
mod service;
mod setup;
mod site;
mod ui;
mod words;
mod world;

pub use controls::{Repeat, Timings};
pub use input::{Finger, Input, Key, Pixel, Pointing, Signal, Standing, Switch};
pub use machine::{
    Announcement, Heard, HeroStatus, Machine, NamedScene, Narration, Status, Urgency,
};
pub use naqbu_looks::{Budget, Millis};
pub use naqbu_rules::Direction;
pub use protocol::{
    BOARD_ROWS, BoardPage, BoardQuery, Denial, GUEST_SLOTS, HOUSE_ROOM, HOUSE_ROWS, Health,
    HousePage, HouseQuery, Keeping, Knock, LOCK_TIME, Listing, Lobby, NameVerdict, Posting, Ranks,
    Reply, Request, SEAL_TRIES, Shelf, StoreFault,
};
pub use protocol::{
    BOOK_DAYS, BOOK_WEEKS, Books, CabinetName, Contents, Date, ENTRY_ROWS, Entrance, EntryList,
    EntryPage, EntryQuery, FILE_ROWS, FileKind, FileName, Folder, LocalTime, Origin, Reset,
    Sentence, ServiceReply, ServiceRequest, Visibility,
};
pub use protocol::{
    Delivery, Enquiry, Feats, Freshness, Network, News, PageAddress, Setback, SyncOrder, WorldPage,
    WorldRank,
};
pub use records::{
    Board, Choice, Contact, DeviceId, ExperienceShare, HintsGiven, House, HouseId, Meter, Minutes,
    Percent, Policy, Preferences, Purse, Ranking, Rotate, Run, RunHeader, RunId, Score, Seal,
    Stroke, Takings, Tally, Wiring, Zoom,
};
pub use service::Trouble;
pub use setup::{Gate, KeyLayout, Mode, Monitor, PointingDevice, Seeding, Setup, Shell, Zooming};
