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
    /// The sound of points scored at this multiplier. Each is higher than the last.
    pub fn chain(multiplier: u8) -> Self {
        use Cue::*;
        const STEPS: [Cue; 8] = [Chain1, Chain2, Chain3, Chain4, Chain5, Chain6, Chain7, Chain8];
        STEPS[usize::from(multiplier).clamp(1, STEPS.len()) - 1]
    }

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

    /// Points are scored with the chain at ×1.
    Chain1(60, 0): 40 SQUARE D5 50 73, 100 SQUARE A5 110 73, 100 BELL A5 160 23;
    /// Points are scored with the chain at ×2.
    Chain2(60, 0): 40 SQUARE E5 50 76, 100 SQUARE B5 110 76, 100 BELL B5 160 24;
    /// Points are scored with the chain at ×3.
    Chain3(60, 0): 40 SQUARE G5 50 79, 100 SQUARE D6 110 79, 100 BELL D6 160 25;
    /// Points are scored with the chain at ×4.
    Chain4(60, 0): 40 SQUARE A5 50 82, 100 SQUARE E6 110 82, 100 BELL E6 160 26;
    /// Points are scored with the chain at ×5.
    Chain5(60, 0): 40 SQUARE C6 50 85, 100 SQUARE G6 110 85, 100 BELL G6 160 27;
    /// Points are scored with the chain at ×6.
    Chain6(60, 0): 40 SQUARE D6 50 88, 100 SQUARE A6 110 88, 100 BELL A6 160 28;
    /// Points are scored with the chain at ×7.
    Chain7(60, 0): 40 SQUARE E6 50 91, 100 SQUARE B6 110 91, 100 BELL B6 160 29;
    /// Points are scored with the chain at ×8.
    Chain8(60, 0): 40 SQUARE G6 50 94, 100 SQUARE D7 110 94, 100 BELL D7 160 30;
    /// The chain is broken.
    ChainBroken(400, 0): 140 SQUARE A5>A3 300 84, 140 SCUFF A7>A5 60 50, 440 BUZZ A2 120 40;
    /// A foe marks the squares of its next blow.
    Marked(150, 0): 40 THIN_PULSE F5>B5 70 100, 130 THIN_PULSE F5>B5 110 100, 40 BUZZ F3>B3 200 44;
    /// A marked blow falls on bare ground.
    BlowMissed(120, 1): 0 WIND A6>A4 70 50, 30 DRUM E3>A1 130 56, 150 BELL E6 90 30;
    /// A marked blow falls on the hero.
    BlowLanded(200, 0): 0 DRUM A3>A1 260 84, 0 SCUFF A6>A3 120 76, 0 BUZZ B2>A1 300 60, 90 GONG F2 360 44;
    /// The hero strikes a foe who is open.
    DoubleBlow(120, 0): 0 DRUM A4>A2 70 66, 0 SCUFF A7>A5 60 56, 90 DRUM E4>A1 160 70, 90 BELL A5 220 48, 90 BELL E6 220 34;
    /// The water comes within a second or two.
    WaterNear(700, 0): 0 DROP D4>D5 70 76, 110 DROP A3>A4 90 70, 0 DRUM A2>A1 140 40;
    /// The water wells up.
    WaterCame(2000, 0): 0 WIND A2>A5 900 100, 0 GONG D2 1000 58, 150 DROP D3>D4 90 60, 330 DROP A3>A4 80 56, 480 DROP D4>D5 70 52, 300 WIND A5>A3 1000 60;
    /// The water hurts the hero.
    WaterHurt(300, 1): 0 DROP A4>A2 160 90, 0 WIND A5>A3 200 70, 120 DROP D3>D4 70 60, 0 BUZZ D3>A2 160 36;
    /// A foe drowns.
    Drowned(200, 2): 0 DROP A4>D4 60 44, 90 DROP E4>A3 60 40, 190 DROP A3>D3 90 40;
    /// The guardian falls, and the stairs open.
    StairsOpen(1000, 0): 120 GONG G2 700 44, 260 SQUARE G4 70 80, 340 SQUARE B4 70 80, 420 SQUARE D5 70 80, 500 SQUARE G5 320 90, 500 BELL G6 400 30;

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
