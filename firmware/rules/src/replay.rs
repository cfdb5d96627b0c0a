//! A game of the Flood as its seed, class and commands.
//!
//! The bytes are `NQFR`, the rules version (2 bytes), the seed (8), the class (1), the number of
//! entries (2), the entries, and a CRC-32 of all that (4); numbers are little-endian. An entry is
//! one byte: the ticks that came first in its high half, and an input, or none, in its low half.
//! Every version keeps the first six bytes and the last four as they are.

use crc::{CRC_32_ISO_HDLC, Crc};
use heapless::Vec;

use crate::{BoonSlot, Class, Command, Direction, FloodCommand, FloodResult, Game, Refusal};

const MAGIC: [u8; 4] = *b"NQFR";
const CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
const FRAME_BYTES: usize = 17 + 4;
const MOST_ENTRIES: usize = Replay::MOST_BYTES - FRAME_BYTES;
const ONE_TICK: u8 = 0x10;
const NO_INPUT: u8 = 0x0f;
const ONLY_TICKS: u8 = 0xff;

/// The inputs, by their codes.
const INPUTS: [FloodCommand; NO_INPUT as usize] = {
    use {Direction::*, FloodCommand::*};
    [
        Step(North),
        Step(NorthEast),
        Step(East),
        Step(SouthEast),
        Step(South),
        Step(SouthWest),
        Step(West),
        Step(NorthWest),
        Act,
        Pray,
        Fire,
        Drink,
        Choose(BoonSlot::First),
        Choose(BoonSlot::Second),
        Choose(BoonSlot::Third),
    ]
};

// The longest game at the highest rate of input fits.
const _: () = assert!(2 * crate::MOST_TICKS as usize <= MOST_ENTRIES);

/// Why a replay proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum BadReplay {
    #[error("the replay is larger than 16 KiB")]
    TooLarge,
    #[error("this is not a replay of the Flood")]
    NotAReplay,
    #[error("the replay has been changed or cut short")]
    Damaged,
    #[error("the replay was made by another version of the rules")]
    OtherVersion,
    #[error("the replay's input is faster than a person's")]
    TooFast,
    #[error("the replay holds a move that the rules refuse")]
    Impossible,
    #[error("the replay goes on after the game's end")]
    PastTheEnd,
    #[error("the replay stops before the game's end")]
    Unfinished,
}

/// The first credit of a Flood game.
#[derive(Clone, Debug)]
pub struct Replay {
    seed: u64,
    class: Class,
    entries: Vec<u8, MOST_ENTRIES>,
    /// A continue has been taken, so nothing more is recorded.
    continued: bool,
}

impl PartialEq for Replay {
    fn eq(&self, other: &Self) -> bool {
        (self.seed, self.class, &self.entries) == (other.seed, other.class, &other.entries)
    }
}

impl Eq for Replay {}

impl Replay {
    /// The most that [`Self::to_bytes`] gives and [`Self::read`] takes.
    pub const MOST_BYTES: usize = 16 * 1024;
    /// Raised whenever the same commands could give another game.
    pub const RULES_VERSION: u16 = 2;

    /// The replay of a game that has just begun.
    pub const fn new(seed: u64, class: Class) -> Self {
        Self { seed, class, entries: Vec::new(), continued: false }
    }

    /// The game's seed.
    pub const fn seed(&self) -> u64 {
        self.seed
    }

    /// The hero's class.
    pub const fn class(&self) -> Class {
        self.class
    }

    /// Adds a command that the game accepted. A continue, and all after it, is left out.
    pub fn record(&mut self, command: FloodCommand) {
        self.continued |= command == FloodCommand::PlayOn;
        if self.continued {
            return;
        }
        let code = INPUTS.iter().position(|&input| input == command).map(|code| code as u8);
        let waiting = self.entries.last_mut().filter(|entry| **entry & NO_INPUT == NO_INPUT);
        match (code, waiting) {
            (Some(code), Some(entry)) => *entry = *entry & !NO_INPUT | code,
            (None, Some(entry)) if *entry != ONLY_TICKS => *entry += ONE_TICK,
            (code, _) => _ = self.entries.push(code.unwrap_or(ONE_TICK | NO_INPUT)),
        }
    }

    /// The commands, in order.
    pub fn commands(&self) -> impl Iterator<Item = FloodCommand> + Clone + '_ {
        self.entries.iter().flat_map(|&entry| {
            let ticks = core::iter::repeat_n(FloodCommand::Tick, (entry / ONE_TICK).into());
            ticks.chain(INPUTS.get(usize::from(entry & NO_INPUT)).copied())
        })
    }

    /// The replay as it is stored and sent.
    pub fn to_bytes(&self) -> Vec<u8, { Self::MOST_BYTES }> {
        let mut bytes = Vec::new();
        bytes.extend(MAGIC);
        bytes.extend(Self::RULES_VERSION.to_le_bytes());
        bytes.extend(self.seed.to_le_bytes());
        bytes.extend([self.class as u8]);
        bytes.extend((self.entries.len() as u16).to_le_bytes());
        bytes.extend(self.entries.iter().copied());
        bytes.extend(CHECKSUM.checksum(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`Self::to_bytes`] wrote, without playing it.
    pub fn read(bytes: &[u8]) -> Result<Self, BadReplay> {
        if bytes.len() > Self::MOST_BYTES {
            return Err(BadReplay::TooLarge);
        }
        if !bytes.starts_with(&MAGIC) {
            return Err(BadReplay::NotAReplay);
        }
        let (summed, sum) = bytes.split_last_chunk().ok_or(BadReplay::Damaged)?;
        if CHECKSUM.checksum(summed) != u32::from_le_bytes(*sum) {
            return Err(BadReplay::Damaged);
        }
        let after_magic = summed.get(MAGIC.len()..).and_then(<[u8]>::split_first_chunk);
        let (version, rest) = after_magic.ok_or(BadReplay::Damaged)?;
        if u16::from_le_bytes(*version) != Self::RULES_VERSION {
            return Err(BadReplay::OtherVersion);
        }
        Self::read_game(rest).ok_or(BadReplay::Damaged)
    }

    fn read_game(bytes: &[u8]) -> Option<Self> {
        let (seed, rest) = bytes.split_first_chunk()?;
        let (&[class, low, high], entries) = rest.split_first_chunk()?;
        // Only one encoding of a game is accepted, so that a copy cannot pass for another replay.
        let is_canonical = |(index, &entry): (usize, &u8)| match entries.get(index + 1) {
            _ if entry & NO_INPUT != NO_INPUT => true,
            Some(&next) => entry == ONLY_TICKS && next >= ONE_TICK,
            None => entry >= ONE_TICK,
        };
        let is_sound = entries.len() == usize::from(u16::from_le_bytes([low, high]))
            && entries.iter().enumerate().all(is_canonical);
        is_sound.then_some(Self {
            seed: u64::from_le_bytes(*seed),
            class: *Class::ALL.get(usize::from(class))?,
            entries: Vec::from_slice(entries).ok()?,
            continued: false,
        })
    }
}

/// Plays a replay through, and gives its result if it is one whole game.
pub fn replay(replay: &Replay) -> Result<FloodResult, BadReplay> {
    replay_watching(replay, |_| ())
}

/// Like [`replay`], and shows the game to `watch` after each command.
pub fn replay_watching(
    replay: &Replay,
    mut watch: impl FnMut(&Game),
) -> Result<FloodResult, BadReplay> {
    let mut game = Game::new_flood(replay.seed, replay.class);
    for command in replay.commands() {
        game.apply(Command::Flood(command)).map_err(|refusal| match refusal {
            Refusal::TooFast => BadReplay::TooFast,
            Refusal::RunOver => BadReplay::PastTheEnd,
            _ => BadReplay::Impossible,
        })?;
        watch(&game);
    }
    game.flood.and_then(|flood| flood.result).ok_or(BadReplay::Unfinished)
}
