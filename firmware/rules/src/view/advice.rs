//! What the buttons would do now.

use core::fmt;

use crate::state::Item;
use crate::{
    Building, Carried, Category, Command, Creature, Game, Gold, Hunger, Incantation, ItemView, Pos,
    Shrine, Slot, Terrain, tuning,
};

/// What Fire would use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FireChoice {
    /// The launcher or wand in the ranged slot.
    Ready(ItemView),
    /// An aimed incantation.
    Incantation(Incantation),
    /// A wand from the pack.
    Wand(Slot, ItemView),
}

impl FireChoice {
    /// The command that fires it at a square.
    pub const fn command(self, target: Pos) -> Command {
        match self {
            Self::Ready(_) => Command::Fire(target),
            Self::Incantation(incantation) => Command::Cast { incantation, target: Some(target) },
            Self::Wand(slot, _) => Command::Zap { slot, target },
        }
    }

    /// Its name where room is short.
    pub fn short_name(self) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self::Ready(item) | Self::Wand(_, item) => write!(f, "{}", item.short_name()),
            Self::Incantation(incantation) => f.write_str(incantation.row().short_name),
        })
    }
}

/// What would come of a shot at a creature in view, for all the hero knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShotOutlook {
    /// It gets there.
    Clear,
    /// It may not, but it can still hurt something.
    Unclear,
    /// It ends at a wall or a door.
    Blocked,
    /// It falls short.
    OutOfRange,
}

/// What acting where the hero stands would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each names a command")]
pub enum ContextAction {
    PickUp(ItemView),
    Offer { shrine: Shrine, price: Gold },
    Descend,
    Ascend,
    Enter(Building),
    Fire { with: FireChoice, at: Creature },
    Eat(Carried),
    Wait,
}

impl ContextAction {
    /// The command that does it.
    pub const fn command(self) -> Command {
        match self {
            Self::PickUp(_) => Command::PickUp,
            Self::Offer { .. } => Command::Offer,
            Self::Descend => Command::Descend,
            Self::Ascend => Command::Ascend,
            Self::Enter(_) => Command::Enter,
            Self::Fire { with, at } => with.command(at.pos),
            Self::Eat(food) => Command::Use(food.slot),
            Self::Wait => Command::Wait,
        }
    }
}

impl Game {
    /// The first that applies: pick up, shrine, stairs or door, fire, eat, wait.
    pub fn context_action(&self) -> ContextAction {
        if let Some(index) = self.next_to_pick_up() {
            return ContextAction::PickUp(self.describe(self.floor.loot[index].item));
        }
        match self.terrain(self.pos()) {
            Some(Terrain::Shrine(shrine)) => {
                ContextAction::Offer { shrine, price: Shrine::price(self.depth()) }
            }
            Some(Terrain::StairsDown) => ContextAction::Descend,
            Some(Terrain::StairsUp) => ContextAction::Ascend,
            Some(Terrain::Entrance(building)) => ContextAction::Enter(building),
            _ => self.action_on_bare_floor(),
        }
    }

    /// What acting would do if there were nothing underfoot.
    pub fn action_on_bare_floor(&self) -> ContextAction {
        self.fire_or_eat().unwrap_or(ContextAction::Wait)
    }

    fn fire_or_eat(&self) -> Option<ContextAction> {
        if self.foes_in_view() {
            let (at, with) = (self.nearest_target()?, self.fire_choice()?);
            return Some(ContextAction::Fire { at, with });
        }
        let is_hungry = self.run.hero.hunger() >= Hunger::Hungry;
        self.best_food().filter(|_| is_hungry).map(ContextAction::Eat)
    }

    /// What Fire would use: the loaded ranged slot, else an aimed incantation, else the weakest wand.
    pub fn fire_choice(&self) -> Option<FireChoice> {
        self.loaded_ranged_slot()
            .or_else(|| self.bolt_to_cast().map(FireChoice::Incantation))
            .or_else(|| {
                let (slot, wand) = self.charged_wands().min_by_key(|(_, wand)| wand.merit())?;
                Some(FireChoice::Wand(slot, self.describe(wand)))
            })
    }

    /// What firing at a square would come to, or `None` if no creature to shoot is seen there. It
    /// follows the line that the shot itself would take.
    pub fn shot_outlook(&self, missile: FireChoice, target: Pos) -> Option<ShotOutlook> {
        let mut flight = self.aim(target).take_while(|&pos| self.seems_open(pos));
        let mut end = self.pos();
        let meets_creature = flight.any(|pos| {
            end = pos;
            self.seems_occupied(pos)
        });
        let bursts_over_it = missile == FireChoice::Incantation(Incantation::Maqlu)
            && end.distance(target) <= Incantation::BURST_REACH;
        self.seems_occupied(target).then(|| {
            if self.has_clear_shot(target) {
                ShotOutlook::Clear
            } else if meets_creature || bursts_over_it {
                ShotOutlook::Unclear
            } else if self.pos().distance(target) > tuning::SHOT_RANGE {
                ShotOutlook::OutOfRange
            } else {
                ShotOutlook::Blocked
            }
        })
    }

    /// Everything that could be fired now.
    pub fn fire_choices(&self) -> impl Iterator<Item = FireChoice> + Clone + '_ {
        let bolts = self.castable().filter(|bolt| bolt.row().aimed).map(FireChoice::Incantation);
        let wands =
            self.charged_wands().map(|(slot, wand)| FireChoice::Wand(slot, self.describe(wand)));
        self.loaded_ranged_slot().into_iter().chain(bolts).chain(wands)
    }

    /// The weakest known healing potion that would heal the hero fully, else the strongest.
    pub fn best_healing(&self) -> Option<Carried> {
        let wound = self.run.hero.max_hp() - self.run.hero.hp;
        let known = self.run.hero.slots().filter(|(_, item)| self.knows(item.kind));
        let potions = known.filter_map(|(slot, item)| {
            Some((self.run.hero.me.healing(item.kind.row().healing()?), slot))
        });
        let (_, slot) =
            potions.clone().filter(|&(amount, _)| amount >= wound).min().or(potions.max())?;
        self.carried(slot)
    }

    /// The food to eat first: the least filling.
    pub fn best_food(&self) -> Option<Carried> {
        let food = self.run.hero.slots().filter(|(_, item)| item.category() == Category::Food);
        self.carried(food.min_by_key(|(_, item)| item.kind.row().value)?.0)
    }

    fn loaded_ranged_slot(&self) -> Option<FireChoice> {
        let ready =
            self.run.hero.ranged.filter(|item| item.charges > 0 || self.ammunition() > 0)?;
        Some(FireChoice::Ready(self.describe(ready)))
    }

    /// The hardest-hitting bolt while half the spell points would remain, then the cheapest.
    fn bolt_to_cast(&self) -> Option<Incantation> {
        let hero = &self.run.hero;
        let bolts = self.castable().filter(|incantation| incantation.row().aimed);
        let is_affordable = |bolt: &Incantation| hero.sp - bolt.row().cost >= hero.max_sp() / 2;
        let affordable = bolts.clone().filter(is_affordable);
        let hardest = affordable.max_by_key(|bolt| bolt.row().damage.twice_mean());
        hardest.or(bolts.min_by_key(|bolt| bolt.row().cost))
    }

    fn charged_wands(&self) -> impl Iterator<Item = (Slot, Item)> + Clone + '_ {
        self.run.hero.slots().filter(|(_, item)| item.charges > 0)
    }
}
