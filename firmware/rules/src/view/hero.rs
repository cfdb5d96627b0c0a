//! The hero and the run.

use strum::VariantArray;

use crate::{
    Class, Depth, Dice, Fate, Game, God, Gold, Grade, Hunger, Incantation, Meter, Might,
    MonsterKind, Name, Numeral, Place, Pos, RunTotals, Site, Status, Turn, tuning,
};

/// The hero's melee round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Melee {
    /// The weapon's dice.
    pub dice: Dice,
    /// Added to them: enchantment, strength and heroism.
    pub bonus: u32,
    /// Added to the sum by gods and shrines, in percent.
    pub extra_percent: u32,
    /// Blows in a round.
    pub blows: u32,
}

/// The hero at this moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the side panel's rows")]
pub struct HeroView {
    pub name: Name,
    pub numeral: Numeral,
    pub class: Class,
    pub god: Option<God>,
    pub title: &'static str,
    pub pos: Pos,
    pub level: u8,
    /// The way from this level to the next; full at the last.
    pub progress: Meter,
    pub hp: Meter,
    /// A warrior's `max` is 0.
    pub sp: Meter,
    pub food: Meter,
    pub hunger: Hunger,
    pub gold: Gold,
    pub armor_class: u32,
    pub light_radius: u32,
    pub melee: Melee,
    /// Turns until a Word of Recall works.
    pub recall_turns: Option<u16>,
    /// Turns until the god listens again; 0 when ready.
    pub prayer_wait: u16,
    /// Deaths that Ereškigal will refuse.
    pub reprieves: u8,
    /// Blows that Šarur will guide.
    pub guided_hits: u8,
    /// The me mastered in the Deep.
    pub me: Grade,
}

/// What the King List records. A winner's kills, turns and gold stay those of the victory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[expect(missing_docs, reason = "the boards' columns")]
pub struct Score {
    pub name: Name,
    pub numeral: Numeral,
    pub class: Class,
    /// The deepest floor reached.
    pub depth: Depth,
    pub level: u8,
    pub kills: u64,
    pub turns: Turn,
    /// Carried and banked.
    pub gold: Gold,
    pub won: bool,
    pub inherited: bool,
}

impl Game {
    /// The hero's figures.
    pub fn hero(&self) -> HeroView {
        let hero = &self.run.hero;
        HeroView {
            name: self.run.family.name,
            numeral: self.run.family.numeral,
            class: hero.class,
            god: hero.god,
            title: hero.class.title(hero.level),
            pos: hero.pos,
            level: hero.level,
            progress: hero.progress(),
            hp: Meter { now: hero.hp, max: hero.max_hp() },
            sp: Meter { now: hero.sp, max: hero.max_sp() },
            food: Meter { now: hero.food, max: tuning::FOOD_MOST },
            hunger: hero.hunger(),
            gold: hero.gold,
            armor_class: hero.armor_class(),
            light_radius: hero.light_radius(),
            melee: hero.melee(),
            recall_turns: (hero.recall_turns > 0).then_some(hero.recall_turns),
            prayer_wait: hero.prayer_wait,
            reprieves: hero.boons.reprieves,
            guided_hits: hero.boons.guided_hits,
            me: hero.me,
        }
    }

    /// Where the hero stands.
    pub fn pos(&self) -> Pos {
        self.run.hero.pos
    }

    /// The floor the hero is on.
    pub fn depth(&self) -> Depth {
        self.run.depth
    }

    /// What the hero's floor is, and is called.
    pub fn site(&self) -> Site {
        Site { depth: self.run.depth, wonder: self.floor.wonder }
    }

    /// The place the hero is in, or the one that a floor of the Deep echoes.
    pub fn place(&self) -> Place {
        Place::of(self.run.depth)
    }

    /// The deepest floor reached.
    pub fn deepest(&self) -> Depth {
        self.run.deepest
    }

    /// Turns played.
    pub fn turn(&self) -> Turn {
        self.run.turn
    }

    /// The seed that the run began from.
    pub fn seed(&self) -> u64 {
        self.run.seed
    }

    /// How the run stands. Everything stays readable after it ends.
    pub fn fate(&self) -> Fate {
        self.run.fate
    }

    /// What the run has come to, in the Deep as well.
    pub fn totals(&self) -> RunTotals {
        let run = &self.run;
        RunTotals { kills: run.kills, turns: run.turn, gold: run.hero.gold + run.family.bank }
    }

    /// The run's score so far.
    pub fn score(&self) -> Score {
        let run = &self.run;
        let RunTotals { kills, turns, gold } = run.victory.unwrap_or(self.totals());
        Score {
            name: run.family.name,
            numeral: run.family.numeral,
            class: run.hero.class,
            depth: run.deepest,
            level: run.hero.level,
            kills,
            turns,
            gold,
            won: run.victory.is_some(),
            inherited: run.inherited,
        }
    }

    /// The turns left of a timed effect; 0 without it.
    pub fn status_turns(&self, status: Status) -> u16 {
        self.run.hero.turns_of(status)
    }

    /// Every timed effect on the hero, with its turns left.
    pub fn statuses(&self) -> impl Iterator<Item = (Status, u16)> + Clone + '_ {
        let all = Status::VARIANTS.iter().map(|&status| (status, self.status_turns(status)));
        all.filter(|&(_, turns)| turns > 0)
    }

    /// The incantations that the hero has learned.
    pub fn incantations(&self) -> impl Iterator<Item = Incantation> + Clone + '_ {
        Incantation::all().filter(|&incantation| self.run.hero.knows(incantation))
    }

    /// Those that can be spoken right now.
    pub fn castable(&self) -> impl Iterator<Item = Incantation> + Clone + '_ {
        self.incantations().filter(|&incantation| self.check_casting(incantation).is_ok())
    }

    /// Whether more rest would bring nothing.
    pub fn is_rested(&self) -> bool {
        let hero = &self.run.hero;
        hero.hp >= hero.max_hp()
            && hero.sp >= hero.max_sp()
            && !self.statuses().any(|(status, _)| status.is_bad())
    }

    /// The chance, in percent, that one of the hero's blows hits this kind of monster.
    pub fn chance_to_hit(&self, kind: MonsterKind) -> u32 {
        self.run.hero.melee_chance(kind, self.depth())
    }

    /// The chance, in percent, that a shot from the ready launcher hits it.
    pub fn chance_to_shoot(&self, kind: MonsterKind) -> u32 {
        self.run.hero.shot_chance(kind, self.depth())
    }

    /// The chance, in percent, that one of its blows hits the hero.
    pub fn chance_to_be_hit(&self, kind: MonsterKind) -> u32 {
        self.run.hero.chance_to_be_hit(kind, self.depth())
    }

    /// What this floor makes of that kind of monster.
    pub fn might(&self, kind: MonsterKind) -> Might {
        Might::of(kind, self.depth())
    }

    /// Whether the hero has seen this kind of monster.
    pub fn has_met(&self, kind: MonsterKind) -> bool {
        self.run.met >> kind as u8 & 1 == 1
    }
}
