//! Where to go: through each floor, home to shop, and down again.

use naqbu_rules::{
    Category, Command, Depth, Game, Gold, Hunger, ItemKind, ItemView, MAP_HEIGHT, MAP_WIDTH,
    MonsterKind, Pos, Shrine, Terrain, Trait,
};

use crate::gear;
use crate::situation::Situation;
use crate::town::{Market, TownVisit};
use crate::walk::{WALKING_DEPTH, WalkPurpose, Walker, needs_recall};

/// Decisions after which a floor that is still not cleared is left as it is.
const PATIENCE: u32 = 2500;

/// A trip home is worth this much gold in hand for each floor of the way.
const TRIP_GOLD_PER_FLOOR: u64 = 110;
/// Trips home for supplies from one floor, besides the one when it is cleared.
const MOST_SUPPLY_TRIPS: u8 = 2;
/// Gear that sells for less is not worth a detour.
const WORTH_CARRYING: Gold = Gold(15);
/// Slots kept for things of use.
const SLOTS_IN_RESERVE: u32 = 2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Journey {
    /// The floor that the counts below are for.
    deepest: Depth,
    decisions: u32,
    supply_trips: u8,
    patrols: i16,
    /// It has nothing left to explore, so searching it again can be skipped.
    cleared: bool,
    homeward: bool,
    visit: TownVisit,
    market: Market,
}

impl Journey {
    pub fn decide(&mut self, now: &Situation, walker: &mut Walker) -> Option<Command> {
        let game = now.game;
        if game.deepest() != self.deepest {
            *self = Self { deepest: game.deepest(), ..Self::default() };
        }
        if game.depth().is_town() {
            self.homeward = false;
            return self.visit.decide(now, walker).or_else(|| set_out(now, walker));
        }
        self.visit.end();
        if now.hero.recall_turns.is_some() {
            return Some(Command::Rest);
        }

        let may_make_trip = !self.homeward && self.supply_trips < MOST_SUPPLY_TRIPS;
        if may_make_trip && is_out_of_supplies(now) && can_return(game) {
            self.supply_trips += 1;
            self.homeward = true;
        }
        if self.homeward {
            go_home(now, walker)
        } else if game.depth() < self.deepest {
            descend(game, walker).or_else(|| explore(now, walker))
        } else {
            self.clear(now, walker)
                .or_else(|| self.market.decide(now, walker))
                .or_else(|| self.move_on(now, walker))
        }
    }

    fn clear(&mut self, now: &Situation, walker: &mut Walker) -> Option<Command> {
        self.decisions = self.decisions.saturating_add(1);
        if self.cleared {
            return None;
        }
        let is_patient = self.decisions < PATIENCE;
        let command = match is_patient {
            true => hunt(now.game, walker).or_else(|| explore(now, walker)),
            false if now.game.stairs_down().is_none() => explore(now, walker),
            false => None,
        };
        self.cleared = command.is_none() && now.game.stairs_down().is_some();
        command
    }

    fn move_on(&mut self, now: &Situation, walker: &mut Walker) -> Option<Command> {
        // On an empty floor a scroll can wake nobody, and carry the hero into no trouble.
        if let Some(reading) = now.sample(Category::Scroll) {
            return Some(reading);
        }
        let is_worth_a_trip = now.game.restock_due() && can_afford_trip(now);
        if is_worth_a_trip && self.deepest != Depth::BOTTOM && can_return(now.game) {
            self.homeward = true;
            return go_home(now, walker);
        }
        ride_borer(now.game, walker)
            .or_else(|| descend(now.game, walker))
            .or_else(|| self.patrol(now.game, walker))
    }

    /// Criss-crosses a floor that has no way on, to meet whoever is left on it.
    fn patrol(&mut self, game: &Game, walker: &mut Walker) -> Option<Command> {
        /// Strides that share no factor with the map's size, and so reach all of it.
        const STRIDE: (i16, i16) = (37, 13);
        const NEAR_ENOUGH: u16 = 4;
        walker.resume(game, WalkPurpose::Patrol, |_| true).or_else(|| {
            self.patrols = (self.patrols + 1) % MAP_WIDTH;
            let aim =
                Pos::new(self.patrols * STRIDE.0 % MAP_WIDTH, self.patrols * STRIDE.1 % MAP_HEIGHT);
            walker.seek(game, WalkPurpose::Patrol, |pos| pos.distance(aim) <= NEAR_ENOUGH)
        })
    }
}

/// Goes to where a creature was last seen.
pub(crate) fn hunt(game: &Game, walker: &mut Walker) -> Option<Command> {
    let quarry = game
        .last_seen()
        .filter(|(kind, _)| !kind.row().has(Trait::Rooted) || !kind.row().spells.is_empty());
    quarry.clone().next()?;
    walker.seek(game, WalkPurpose::Hunt, |pos| quarry.clone().any(|(_, seen)| seen == pos))
}

/// Uncovers the floor, gathers what is of use or can be sold, and visits the shrine.
fn explore(now: &Situation, walker: &mut Walker) -> Option<Command> {
    let game = now.game;
    let has_room = now.free_slots() > SLOTS_IN_RESERVE;
    let has_loot = |pos| {
        let square = game.square(pos);
        let sells =
            || has_room && game.pile(pos).any(|item| is_merchandise(&item) && fits(game, &item));
        (square.pile > 0 || square.gold.is_some())
            && (game.wanted_loot().any(|wanted| wanted == pos) || sells())
    };
    let has_boon = |pos| {
        matches!(game.terrain(pos), Some(Terrain::Shrine(shrine)) if is_lasting(shrine))
            && now.hero.gold >= Shrine::price(game.depth())
    };
    if has_boon(now.hero.pos) {
        return Some(Command::Offer);
    }
    if game.square(now.hero.pos).pile > 0 && has_loot(now.hero.pos) {
        return Some(Command::PickUp);
    }
    let is_worth_a_visit = |pos| game.is_frontier(pos) || has_loot(pos) || has_boon(pos);
    walker.seek(game, WalkPurpose::Explore, is_worth_a_visit)
}

fn is_merchandise(item: &ItemView) -> bool {
    item.charges != Some(0) && gear::resale(item) >= WORTH_CARRYING
}

/// Scrolls have one stack of a kind, which a long stay in the Deep can fill.
fn fits(game: &Game, item: &ItemView) -> bool {
    const FULL_STACK: u32 = 99;
    let held = item.kind.map_or(0, |kind| game.count_of(kind));
    item.category != Category::Scroll || held + u32::from(item.count) <= FULL_STACK
}

fn is_lasting(shrine: Shrine) -> bool {
    use Shrine::*;
    matches!(shrine, An | Ereskigal | Girra | Zababa | Ningiszida)
}

fn can_afford_trip(now: &Situation) -> bool {
    now.hero.gold + now.game.junk_price()
        >= Gold(TRIP_GOLD_PER_FLOOR * u64::from(now.game.depth().rating()))
}

/// The Deep is too far to walk back to, so a trip home from it takes a scroll each way.
fn can_return(game: &Game) -> bool {
    !game.deepest().is_deep() || game.count_of(ItemKind::WordOfRecall) >= 2
}

/// Walks into the floor's borer, if one has been seen.
fn ride_borer(game: &Game, walker: &mut Walker) -> Option<Command> {
    let in_view = game.creatures().into_iter().map(|creature| (creature.kind, creature.pos));
    let (_, pos) = in_view.chain(game.last_seen()).find(|&(kind, _)| kind == MonsterKind::Borer)?;
    walker.reach(game, pos)
}

fn is_out_of_supplies(now: &Situation) -> bool {
    let game = now.game;
    let is_famished = now.hero.hunger >= Hunger::Hungry && game.best_food().is_none();
    let is_cornered =
        game.find(ItemKind::PhaseDoor).is_none() && game.find(ItemKind::Teleportation).is_none();
    is_famished || ((is_cornered || game.best_healing().is_none()) && can_afford_trip(now))
}

fn go_home(now: &Situation, walker: &mut Walker) -> Option<Command> {
    let game = now.game;
    let recall = now.consume(ItemKind::WordOfRecall).filter(|_| game.depth() > WALKING_DEPTH);
    recall.or_else(|| take_stairs(game, walker, Terrain::StairsUp)).or_else(|| explore(now, walker))
}

fn set_out(now: &Situation, walker: &mut Walker) -> Option<Command> {
    if now.hero.recall_turns.is_some() {
        return Some(Command::Rest);
    }
    let recall = now.consume(ItemKind::WordOfRecall).filter(|_| needs_recall(now.game));
    recall.or_else(|| descend(now.game, walker))
}

fn descend(game: &Game, walker: &mut Walker) -> Option<Command> {
    take_stairs(game, walker, Terrain::StairsDown)
}

/// Walks to these stairs and takes them.
fn take_stairs(game: &Game, walker: &mut Walker, stairs: Terrain) -> Option<Command> {
    let is_down = stairs == Terrain::StairsDown;
    if game.terrain(game.pos()) == Some(stairs) {
        return Some(if is_down { Command::Descend } else { Command::Ascend });
    }
    walker.seek(game, WalkPurpose::Stairs, |pos| game.terrain(pos) == Some(stairs))
}
