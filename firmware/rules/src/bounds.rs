//! What no Descent that began in town can score. Each bound follows from the tables and errs on the
//! generous side, so that a real run is never refused.

use strum::VariantArray;

use crate::content::{favor, prices};
use crate::play::experience_for;
use crate::state::MOST_MONSTERS;
use crate::{Category, Depth, Gold, ItemKind, MAX_LEVEL, MonsterKind, Rect, Score, Trait, tuning};

/// Why no game could have produced a [`Score`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Impossible {
    #[error("levels run from 1 to {MAX_LEVEL}")]
    Level,
    #[error("the last floor is {}", Depth::LAST.0)]
    Depth,
    #[error("only a winner goes below floor {}", Depth::BOTTOM.0)]
    DeepWithoutVictory,
    #[error("a victory needs floor {} and a kill", Depth::BOTTOM.0)]
    VictoryWithoutEnki,
    #[error("killing Enki alone brings a hero to a higher level")]
    WinnersLevel,
    #[error("a higher level than its kills allow without an inheritance")]
    UnearnedLevel,
    #[error("too few turns to have come so far")]
    TooSwift,
    #[error("more kills than its turns allow")]
    Kills,
    #[error("more gold than its floors hold, without an inheritance")]
    Gold,
}

/// A way in which a [`Score`] that the rules allow is too good to believe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Doubt {
    /// Won sooner than a hasted hero could cross half of each floor, with no walls and no fighting.
    /// The stairs are put far apart, so only lucky teleports make that possible.
    Swift,
    /// Below the millionth floor. A borer about doubles the depth at best, and the turns are not
    /// counted after the victory, so no figure bounds it.
    Deep,
    /// More kills than twenty full floors for each that there is. Wanderers never stop coming.
    Kills,
    /// More gold than a founder could own. An heir's has gained interest for any number of lives.
    Rich,
}

/// Haste gives this many.
const MOST_ACTIONS_A_TURN: u64 = 2;

impl Score {
    /// Refuses what the rules cannot produce. An heir may start with any gold and level, and a
    /// winner's depth and level go on growing after the other figures have stopped.
    pub fn check(&self) -> Result<(), Impossible> {
        let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
        require((1..=MAX_LEVEL).contains(&self.level), Impossible::Level)?;
        require(self.depth <= Depth::LAST, Impossible::Depth)?;
        if self.won {
            require(self.depth >= Depth::BOTTOM && self.kills > 0, Impossible::VictoryWithoutEnki)?;
            let from_enki = u64::from(MonsterKind::Enki.row().experience);
            require(experience_for(self.level + 1) > from_enki, Impossible::WinnersLevel)?;
        } else {
            require(!self.depth.is_deep(), Impossible::DeepWithoutVictory)?;
            let earned = self.kills.saturating_mul(most_experience_for_a_kill());
            let could_reach = self.inherited || experience_for(self.level) <= earned;
            require(could_reach, Impossible::UnearnedLevel)?;
        }
        // A floor takes a move and a stair, and a hasted hero has two actions a turn.
        require(self.turns.0 >= self.depth.min(Depth::BOTTOM).0.into(), Impossible::TooSwift)?;
        // Summoners refill a floor, and one action can clear it.
        let actions = self.turns.0.saturating_mul(MOST_ACTIONS_A_TURN).saturating_add(1);
        require(self.kills <= actions.saturating_mul(MOST_MONSTERS as u64), Impossible::Kills)?;
        let could_own = self.inherited || self.gold <= most_gold(self.depth.min(Depth::BOTTOM));
        require(could_own, Impossible::Gold)
    }

    /// Every reason to disbelieve it, whatever its other figures claim.
    pub fn doubts(self) -> impl Iterator<Item = Doubt> {
        let floors = u64::from(Depth::BOTTOM.0);
        let steps = floors * Rect::MAP.width() as u64 / 2;
        Doubt::VARIANTS.iter().copied().filter(move |doubt| match doubt {
            Doubt::Swift => self.won && self.turns.0 < steps / MOST_ACTIONS_A_TURN,
            Doubt::Deep => self.depth > Depth(1_000_000),
            Doubt::Kills => self.kills > 20 * floors * MOST_MONSTERS as u64,
            Doubt::Rich => self.inherited && self.gold > most_gold(Depth::BOTTOM),
        })
    }
}

fn most_experience_for_a_kill() -> u64 {
    let rows = MonsterKind::all().map(MonsterKind::row);
    let before_victory = rows.filter(|row| !row.has(Trait::LastFoe) && !row.floor.is_deep());
    before_victory.map(|row| row.experience.into()).max().unwrap_or(0)
}

/// Until the victory a floor is filled once and monsters drop nothing, and each new floor brings
/// one gift and one payment of interest at most. Things count at their full worth, of which shops
/// pay only a part, and the starting gear counts as one more floor's things.
fn most_gold(deepest: Depth) -> Gold {
    let things = |depth: Depth| {
        let found = tuning::GEAR_PER_FLOOR + tuning::SUPPLIES_PER_FLOOR;
        let with_gift = found + tuning::SECRET_GEAR + tuning::SECRET_SUPPLIES + 1;
        Gold(u64::from(with_gift) * dearest_find(Depth(depth.0 + tuning::SECRET_LOOT_DEEPER)))
    };
    let [.., (best_interest, _)] = prices::VAULT_INTEREST;
    (1..=deepest.0).map(Depth).fold(tuning::STARTING_GOLD + things(Depth::TOWN), |owned, depth| {
        let pile = Gold(u64::from(tuning::GOLD_PER_FLOOR.1) * u64::from(depth.rating()));
        let pile = pile.percent_rounded_up(favor::NIDABA_GOLD_PERCENT);
        let piles = Gold(pile.0 * u64::from(tuning::GOLD_PILES));
        (owned + piles + things(depth)).percent_rounded_up(100 + best_interest)
    })
}

fn dearest_find(depth: Depth) -> u64 {
    let pluses = tuning::ENCHANTMENT_POINTS + depth.rating() + u32::from(tuning::GREAT_POINTS.1);
    let worth = |kind: ItemKind| match kind.row().category() {
        Category::Ammunition => kind.row().value.0 * u64::from(tuning::AMMUNITION_FOUND.1),
        _ => kind.row().value.0 + u64::from(pluses) * tuning::WORTH_PER_PLUS.0,
    };
    ItemKind::all().filter(|kind| kind.row().floor <= depth).map(worth).max().unwrap_or(0)
}
