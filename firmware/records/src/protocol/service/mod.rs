//! What the service menu asks of the store.

mod books;

use core::num::NonZeroU16;

use heapless::{String, Vec};
use naqbu_rules::Name;

pub use self::books::*;
use super::Denial;
use crate::{EventName, FloodGame, GameMode, HouseId, Millis, RunId, ScoredRun, Seal, Wiring};

/// How many runs a page of entries lists.
pub const ENTRY_ROWS: usize = 14;
/// How many files of one kind are offered.
pub const FILE_ROWS: usize = 24;

/// A file's name within its folder.
pub type FileName = String<255>;
/// What a cabinet is called, with the start of its id.
pub type CabinetName = String<140>;
/// One plain sentence from the host. It cuts a longer one short.
pub type Sentence = String<240>;

/// The operator's work for the store. What does not say otherwise is answered by
/// [`ServiceReply::Done`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "the firmware has no heap")]
pub enum ServiceRequest {
    /// Check the operator's code. Each entrance locks by itself as a house does, by this time since
    /// power-on. It must work on a disk that cannot be written. Answered by `Done` or
    /// [`ServiceReply::Denied`].
    TryCode(Entrance, Seal, Millis),
    /// Set or remove the operator's code.
    SetCode(Option<Seal>),
    /// Answered by [`ServiceReply::DamageNotices`].
    DamageNotices,
    /// The operator has read the damage notices.
    ClearDamageNotices,
    /// Keep what the wizard was taught, in place of the old. The lobby brings it back.
    Wire(Wiring),
    /// Answered by [`ServiceReply::Books`].
    Books,
    /// Keep [`Books::since_reset`] as a collection, and start it again. Answered by
    /// [`ServiceReply::Collected`], or refused if it is empty.
    Collect,
    /// First boot's guide has been finished or skipped.
    EndGuide,
    /// Answered by [`ServiceReply::Entries`].
    Entries(EntryQuery),
    /// Take a run off the boards, or put it back.
    Hide(RunId, Visibility),
    /// Change the name on a run's score, and wherever else its house has that name. The word list
    /// does not bind the operator.
    Rename(RunId, Name),
    /// Refuse a name and its lookalikes here, and hide them among this cabinet's runs on the server.
    RemoveName(Name),
    /// Undo [`Self::RemoveName`].
    AllowName(Name),
    /// Give a sealed house a new seal, and unlock it.
    Reseal(HouseId, Seal),
    /// Bring a house back from the archive, as the most recently played.
    Recall(HouseId),
    /// Write the whole cabinet to a new file. Answered by [`ServiceReply::Written`].
    Backup,
    /// Write one house and its hero to a new file. Answered by [`ServiceReply::Written`].
    Export(HouseId),
    /// Answered by [`ServiceReply::Files`].
    Files(FileKind),
    /// Check a file whole, and change nothing. Answered by [`ServiceReply::Checked`].
    Check(FileKind, FileName),
    /// Check a file again and take it in. A backup leaves this cabinet its own taught wiring,
    /// unless it has none.
    Import(FileKind, FileName),
    /// Forget one thing.
    Reset(Reset),
    /// Begin the cabinet's own event now, in place of its last.
    StartEvent(EventPlan),
    /// End the cabinet's own event now.
    EndEvent,
    /// Take the cabinet's own event and its board off the screen.
    RemoveEvent,
    /// Answered as the request that began this job would have been, or by
    /// [`ServiceReply::Working`] again. A file is taken in only by this request.
    Follow(StickJob),
}

/// Names one piece of work on the USB stick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StickJob(pub u64);

/// An event as the operator sets it up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EventPlan {
    /// What players see it as.
    pub name: EventName,
    /// Every game in it has this seed.
    pub seed: u64,
    /// How long it runs, which needs the clock. With none it runs until the operator ends it.
    pub hours: Option<NonZeroU16>,
}

/// How the service menu was asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Entrance {
    /// B, C and D held together, which anybody can do.
    #[default]
    Panel,
    /// The switch inside the cabinet.
    TestSwitch,
}

/// The store's answer to a [`ServiceRequest`], unless the store itself has failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "the firmware has no heap")]
pub enum ServiceReply {
    /// It is on disk.
    Done,
    /// That is not the code.
    Denied(Denial),
    /// What was damaged or lost since the operator last read of it, newest first.
    DamageNotices(Vec<Sentence, 4>),
    /// The bookkeeping.
    Books(Books),
    /// This collection is on disk.
    Collected(Collection),
    /// A page of runs.
    Entries(EntryPage),
    /// The file is safely at this path.
    Written(Sentence),
    /// What could be imported.
    Files(Folder),
    /// The file is sound, and holds this.
    Checked(Contents),
    /// Nothing was changed, for this reason: no stick, no room on it, a damaged file.
    Refused(Sentence),
    /// The USB stick has yet to answer. Other requests may go ahead of [`ServiceRequest::Follow`].
    Working(StickJob),
}

/// Which ranked runs to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryList {
    /// All, newest first.
    Recent,
    /// Those in the top ten of any board, by name.
    OnBoards,
    /// Those that the operator hid, newest first.
    Hidden,
}

/// Which page of runs to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntryQuery {
    /// The game.
    pub mode: GameMode,
    /// The list.
    pub list: EntryList,
    /// How many to pass over.
    pub skip: u32,
}

/// One page of runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryPage {
    /// What was asked.
    pub query: EntryQuery,
    /// How many the whole list holds.
    pub total: u32,
    /// Those on this page.
    pub rows: Vec<(Entry, Visibility), ENTRY_ROWS>,
}

/// A score of either game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the games")]
pub enum Entry {
    Descent(ScoredRun),
    Flood(FloodGame),
}

impl Entry {
    /// What hides or renames it.
    pub fn id(self) -> RunId {
        match self {
            Self::Descent(run) => run.id,
            Self::Flood(game) => game.id,
        }
    }

    /// The name on it.
    pub fn name(self) -> Name {
        match self {
            Self::Descent(run) => run.score.name,
            Self::Flood(game) => game.name,
        }
    }
}

/// Whether the operator lets a run be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// It may be seen.
    Shown,
    /// This run is hidden.
    Hidden,
    /// Every run of its name is, by [`ServiceRequest::RemoveName`]. Only a list says this.
    NameRemoved,
}

/// What a file on the USB stick holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A whole cabinet.
    Backup,
    /// One house.
    House,
}

/// The files of one kind on the USB stick or, in the mirror, in the exports folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Folder {
    /// Where that is.
    pub path: Sentence,
    /// Newest first.
    pub files: Vec<FileName, FILE_ROWS>,
}

/// What importing a file would bring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    /// A whole cabinet.
    Backup {
        /// Which one.
        origin: Origin,
        /// Archived ones too.
        houses: u32,
        /// Finished runs.
        scores: u32,
    },
    /// One house.
    House {
        /// As it would be listed.
        listing: super::Listing,
        /// The same house as it stands here, if it does.
        replaces: Option<super::Listing>,
    },
}

/// Which cabinet a backup is of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// This one.
    Here,
    /// One of this name.
    Another(CabinetName),
}

/// What can be forgotten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reset {
    /// Every finished run and game of the Flood, here and on the server.
    Scores,
    /// Every house and guest, with its hero and estate.
    Houses,
    /// The count since reset, which enters no collection. The rest of the books stay.
    Books,
    /// The purse.
    Credits,
    /// Every [`SettingOverride`](crate::SettingOverride), and the settings that a backup brought, so that the config
    /// file's values hold again.
    Choices,
}
