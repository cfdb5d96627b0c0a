//! Every cue, one row each.

use strum::VariantArray;

use crate::instruments::*;
use crate::pitch::Pitch;
use crate::voice::Note;

pub(crate) struct CueRow {
    /// It does not sound again for so many milliseconds.
    pub rest: u16,
    /// Each time it is played up to so many strings higher, so that it does not get tiresome.
    pub spread: u8,
    pub notes: &'static [Note],
}

/// A row is `Name(rest, spread)` and its notes. A note is `delay INSTRUMENT pitch length loudness`,
/// and the pitch may slide: `A4>C5`.
macro_rules! cues {
    (@last $pitch:ident) => { Pitch::named(stringify!($pitch)) };
    (@last $pitch:ident $to:ident) => { cues!(@last $to) };
    ($($(#[$doc:meta])* $name:ident($rest:literal, $spread:literal):
        $($delay:literal $instrument:ident $pitch:ident $(> $to:ident)? $length:literal $loudness:literal),+;)*) => {
        /// A short sound that says what has happened.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
        pub enum Cue {
            $($(#[$doc])* $name,)*
        }

        static ROWS: &[CueRow] = &[$(CueRow {
            rest: $rest,
            spread: $spread,
            notes: &[$(Note {
                instrument: $instrument,
                delay: $delay,
                length: $length,
                pitch: cues!(@last $pitch),
                slide_to: cues!(@last $pitch $($to)?),
                loudness: $loudness,
            }),+],
        },)*];
    };
}

impl Cue {
    pub(crate) fn row(self) -> &'static CueRow {
        &ROWS[self as usize]
    }
}

// What a foe does comes a moment late, so that it is heard as the answer to the hero's move.
cues! {
    /// A footfall.
    Step(95, 3): 0 SCUFF G5 20 30, 0 DRUM D3>A2 20 12;
    /// A wall is in the way.
    Bump(280, 0): 0 DRUM A3>D3 50 30, 0 SCUFF D4 30 40;
    /// A door swings.
    Door(150, 1): 0 BUZZ D3>A3 90 16, 110 DRUM G3>D3 30 26, 110 SCUFF A5 15 24;
    /// A secret door is found.
    Secret(400, 0): 0 BELL D5 60 36, 90 BELL E5 60 36, 180 BELL A5 60 40, 270 BELL E6 240 36;
    /// Down the stairs.
    StairsDown(400, 0): 0 LUTE A4 110 46, 130 LUTE G4 110 46, 260 LUTE E4 110 46, 390 LUTE D4 110 48, 520 LUTE A3 300 56, 520 DRUM D3>A2 90 24;
    /// Up the stairs.
    StairsUp(400, 0): 0 LUTE A3 110 46, 130 LUTE D4 110 46, 260 LUTE E4 110 46, 390 LUTE G4 110 48, 520 LUTE A4 300 56;
    /// Someone is suddenly elsewhere.
    Teleport(250, 0): 0 SHIMMER D4>D6 260 44, 120 SHIMMER A4>A6 260 28, 0 WIND D5>D7 300 20;

    /// The hero's blow lands.
    Hit(60, 2): 0 DRUM A4>A2 60 48, 0 SCUFF E6>E5 45 44;
    /// The hero's blow misses.
    Miss(80, 2): 0 WIND A6>A5 60 30;
    /// A foe falls.
    Kill(90, 0): 50 BLIP A4>A3 110 60, 150 DRUM E3>A2 90 54, 150 SCUFF A4 60 50;
    /// A missile flies.
    Shot(60, 1): 0 LUTE D3 40 48, 10 WIND D7>D6 90 18;
    /// The hero is hurt.
    Hurt(90, 1): 110 BUZZ E3>A2 110 62, 110 DRUM E4>G2 80 58, 110 SCUFF A4 50 60;
    /// A foe's blow misses.
    Dodge(120, 2): 110 WIND D5>G4 50 48;
    /// A foe comes into view.
    Foe(1500, 0): 0 FM_BASS E3 70 76, 120 FM_BASS F3 150 82;
    /// A great one comes into view.
    Boss(2500, 0): 0 GONG E2 1100 66, 0 GONG B2 1100 40, 420 REED E4 260 66, 720 REED F4 260 70, 1020 REED E4 520 66;
    /// Health, food or time is running out.
    Danger(900, 0): 200 SQUARE B5 90 100, 320 SQUARE F5 90 100, 480 SQUARE B5 90 100, 600 SQUARE F5 150 100;
    /// Poison, a theft, or some other ill.
    Affliction(400, 0): 160 SHIMMER F4>B3 320 66, 160 SHIMMER B4>F4 320 40;
    /// The hero dies.
    Death(3000, 0): 0 GONG A2 1800 62, 0 DRUM A3>A1 220 60, 500 LYRE E5 400 68, 900 LYRE D5 400 64, 1300 LYRE C5 400 62, 1700 LYRE B4 500 58, 2300 LYRE A4 1200 62, 2300 LYRE A3 1200 52;
    /// The game is won.
    Victory(4000, 0): 0 GONG G2 1800 36, 0 LYRE G3 500 52, 70 LYRE D4 500 52, 140 LYRE G4 500 52, 420 REED G4 300 60, 760 REED A4 140 60, 930 REED D5 300 64, 1270 REED B4 140 60, 1440 REED C5 300 64, 1440 LYRE F3 600 52, 1780 REED F5 300 64, 2120 REED G5 1200 66, 2120 LYRE G3 1400 56, 2190 LYRE D4 1400 56, 2260 LYRE B4 1400 56, 2330 BELL G6 600 22;

    /// A bolt or a wand.
    Bolt(90, 1): 0 SHIMMER A6>A4 170 46, 0 BLIP E6>E4 120 30;
    /// Fire.
    Flame(120, 1): 0 WIND A3>A5 280 90, 40 SCUFF A6 30 36, 130 SCUFF E6 30 30, 0 BUZZ A2>E3 200 30;
    /// Thunder, or the earth shaking.
    Thunder(300, 0): 0 SCUFF A6>A4 90 72, 0 DRUM A3>A1 200 60, 40 WIND A3>A2 700 80, 60 GONG D2 500 36;
    /// Any other incantation, or a scroll.
    Spell(150, 0): 0 SHIMMER D5 110 40, 70 SHIMMER A5 110 36, 140 SHIMMER D6 110 32, 210 SHIMMER E6 260 28;
    /// A foe's spell.
    Hex(200, 1): 90 SHIMMER B5>F4 240 48, 90 BUZZ F3>B2 200 24;
    /// A god answers.
    Prayer(600, 0): 0 GLASS D4 800 60, 120 GLASS A4 700 56, 240 GLASS D5 600 52, 360 GLASS A5 600 46;
    /// Health comes back.
    Heal(300, 0): 140 GLASS G5 110 50, 240 GLASS B5 110 46, 340 GLASS D6 200 44;
    /// A potion goes down.
    Drink(200, 1): 0 DROP D4>A4 50 56, 90 DROP E4>C5 50 56, 180 DROP G4>E5 60 52;
    /// Food goes down.
    Eat(300, 1): 0 SCUFF A5 40 52, 130 SCUFF F5 40 48, 260 SCUFF G5 40 40;
    /// The hero gains a level.
    LevelUp(800, 0): 220 SQUARE G4 80 76, 310 SQUARE C5 80 76, 400 SQUARE D5 80 76, 490 SQUARE G5 380 82, 490 LYRE G3 500 64, 520 LYRE D4 500 60, 490 BELL G6 300 22;

    /// Something is picked up.
    Loot(90, 0): 0 LUTE D5 50 44, 70 LUTE A5 90 48;
    /// Something is put down or put on.
    Handle(90, 1): 0 DRUM D4>A3 30 28, 0 SCUFF A5 25 30;
    /// Gold changes hands.
    Gold(80, 2): 0 BELL A6 30 28, 55 BELL D7 30 24, 120 BELL B6 90 22;
    /// An upgrade, a gift or a name learned.
    Treasure(500, 0): 80 BELL G5 70 40, 160 BELL D6 70 38, 240 BELL G6 70 34, 320 BELL A6 300 32, 80 LYRE G4 500 56;

    /// A coin is counted, and is not yet a credit.
    Coin(40, 0): 0 BELL A5 120 76, 0 BLIP A5 60 60;
    /// A credit is gained.
    Credit(40, 0): 0 BLIP D5 60 90, 70 BLIP A5 60 90, 140 BLIP D6 160 90, 140 BELL D6 320 70;
    /// A run begins or is taken up.
    Begin(600, 0): 0 LYRE G3 500 48, 55 LYRE D4 500 48, 110 LYRE G4 500 48, 165 LYRE A4 500 48, 220 LYRE D5 600 52;
    /// The focus moves.
    Move(35, 0): 0 BLIP A5 14 34;
    /// A page opens, or a value changes.
    Choose(50, 0): 0 BLIP D5 30 46, 45 BLIP A5 45 46;
    /// A page closes.
    Back(50, 0): 0 BLIP A4 30 44, 45 BLIP D4 45 44;
    /// That cannot be done.
    Refuse(200, 0): 0 BUZZ D3 50 44, 100 BUZZ D3 80 44;
}
