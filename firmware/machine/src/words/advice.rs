//! A newcomer's first-time hints, and a word in hindsight for the tombstone.

use naqbu_rules::{
    Carried, Category, ContextAction, Creature, Depth, Disturbance, Effect, Explore, Game, Harm,
    Hunger, Incantation, ItemKind, Power, Status, Tab, Trait,
};
use naqbu_ui::input::{Button, KeyLayout};
use naqbu_ui::text::Text;
use strum::VariantArray;

pub(crate) type Advice = Text<160>;

/// Most urgent first. Each one's place is its stored bit, so add only at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub(crate) enum Hint {
    Heal,
    Attack,
    Eat,
    Stairs,
    Explore,
    Fire,
    Rest,
    Unknown,
}

impl Hint {
    /// In [`naqbu_records::HintsGiven`].
    pub(crate) fn bit(self) -> u32 {
        1 << self as u32
    }

    /// Whether the game calls for it. What A would do depends on more than the game.
    pub(crate) fn applies(self, game: &Game) -> bool {
        let (hero, below, calm) = (game.hero(), !game.depth().is_town(), !game.foes_in_view());
        match self {
            Self::Heal => healing_needed(game).is_some(),
            Self::Attack => below && game.foes().iter().any(|foe| !is_best_left_alone(foe)),
            Self::Eat => matches!(game.context_action(), ContextAction::Eat(_)),
            Self::Stairs => !below,
            Self::Explore => below && calm && game.explore() != Explore::Done,
            Self::Fire => below && game.nearest_target().is_some() && game.fire_choice().is_some(),
            Self::Rest => calm && hero.hp.percent() <= 70 && can_rest(game),
            Self::Unknown => calm && game.pack().any(|carried| carried.item.kind.is_none()),
        }
    }

    pub(crate) fn words(self, game: &Game, keys: KeyLayout) -> Advice {
        let goal = if self == Self::Explore { goal(game) } else { "" };
        if keys == KeyLayout::Roguelike {
            return Text::of(format_args!("{goal}{}", self.roguelike_words()));
        }
        let [a, b, c, d] =
            [Button::A, Button::B, Button::C, Button::D].map(|button| button.name(keys));
        match self {
            Self::Heal => {
                Text::of(format_args!("You are badly hurt. {b} drinks your best healing potion."))
            }
            Self::Attack => Text::of(format_args!(
                "Letters are monsters. Push into one to attack, or press {a} to fight it."
            )),
            Self::Eat => Text::of(format_args!("You are hungry. With no foe in view, {a} eats.")),
            Self::Stairs => Text::of(format_args!(
                "You are the @. Press {a} to walk to the stairs >, and again to go down. The numbered doors are shops."
            )),
            Self::Explore => {
                Text::of(format_args!("{goal}Press {a} and your hero explores for you."))
            }
            Self::Fire => Text::of(format_args!(
                "You can strike from afar: {c} takes aim, and {c} again lets fly."
            )),
            Self::Rest => Text::of(format_args!(
                "All is quiet. Hold {b} and {a} together to rest until healed."
            )),
            Self::Unknown => Text::of(format_args!(
                "Strange potions and scrolls are learned by trying them. {d} opens your pack."
            )),
        }
    }

    fn roguelike_words(self) -> &'static str {
        match self {
            Self::Heal => "You are badly hurt. Press q and drink a Cure potion.",
            Self::Attack => "Letters are monsters. Move into one to attack it.",
            Self::Eat => "You are hungry. Press E to eat.",
            Self::Stairs => {
                "You are the @. Walk onto the stairs > and press Enter to go down. The numbered doors are shops."
            }
            Self::Explore => "Press o and your hero explores for you; ? lists every key.",
            Self::Fire => "You can strike from afar: f takes aim, and f again lets fly.",
            Self::Rest => "All is quiet. Press R to rest until healed.",
            Self::Unknown => {
                "Strange potions and scrolls are learned by trying them. Press i for your pack."
            }
        }
    }
}

/// The best known healing potion, once half the hero's health is gone.
pub(crate) fn healing_needed(game: &Game) -> Option<Carried> {
    game.best_healing().filter(|_| game.hero().hp.percent() <= 50)
}

/// An eye or a jelly, which cannot follow and hurts whoever comes close.
pub(crate) fn is_best_left_alone(foe: &Creature) -> bool {
    foe.kind.row().has(Trait::Rooted) && foe.kind.row().has_harmful_blow()
}

/// Whether a rest would heal, and not be cut short at once.
fn can_rest(game: &Game) -> bool {
    let was_hurt =
        game.events().iter().any(|event| event.disturbance() == Some(Disturbance::Damage));
    !was_hurt && game.status_turns(Status::Poisoned) == 0 && game.hero().hunger < Hunger::Starving
}

/// What there is to find on this floor, as a sentence and a space.
fn goal(game: &Game) -> &'static str {
    match game.depth() {
        Depth::BOTTOM if !game.score().won => "Find Enki. ",
        depth if depth == Depth::LAST || game.stairs_down().is_some() => "",
        _ => "Find the next stairs >. ",
    }
}

/// What the dead hero could have done, from what they knew and carried.
pub(crate) fn hindsight(game: &Game, harm: Harm) -> Advice {
    let escape = game.pack().map(|carried| carried.item).find(|item| {
        let power = item.kind.map(|kind| kind.row().power);
        matches!(power, Some(Power::Scroll(Effect::Phase(_) | Effect::Teleport)))
    });
    let cure = [Incantation::BitRimki, Incantation::SealOfAsalluhi].into_iter().find(|&cure| {
        game.incantations().any(|known| known == cure) && cure.row().cost <= game.hero().sp.now
    });
    let mut unknown = game.pack().filter(|carried| carried.item.kind.is_none());
    let untried = unknown.any(|carried| carried.item.category == Category::Potion);
    let better = game.pack().find(|carried| carried.is_upgrade && carried.tab == Tab::Gear);

    if harm == Harm::Starvation {
        let ration = ItemKind::Ration.row().name;
        match game.best_food() {
            Some(food) => {
                Text::of(format_args!("There was a {} in the pack all along.", food.item))
            }
            None => Text::of(format_args!("A {ration} costs next to nothing in Eridu.")),
        }
    } else if let Some(potion) = game.best_healing() {
        Text::of(format_args!("A {} was still in the pack. Drink sooner.", potion.item))
    } else if let Some(cure) = cure {
        Text::of(format_args!("There was breath enough left to cast {}.", cure.row().name))
    } else if let Some(scroll) = escape.filter(|_| harm != Harm::Poison) {
        Text::of(format_args!("A {scroll} in the pack would have got you out."))
    } else if let Some(gear) = better {
        Text::of(format_args!("Better gear lay unused in the pack: {}.", gear.item))
    } else if untried {
        Text::of("An untasted potion was in the pack. With nothing to lose, drink.")
    } else {
        Text::of(general_advice(harm))
    }
}

fn general_advice(harm: Harm) -> &'static str {
    match harm {
        Harm::Blow(kind) if kind.row().has(Trait::Rooted) => {
            "It could not have followed you. Shoot such things, or leave them be."
        }
        Harm::Blow(kind) if kind.row().has(Trait::Pack) => {
            "In a passage, a pack has to come at you one at a time."
        }
        Harm::Spell(..) => "Spells need a clear line. Step round a corner and let the caster come.",
        Harm::Poison => "Healing potions also fight poison. The Temple always has some.",
        _ => "Rest between fights, and spend gold on armor and potions in Eridu.",
    }
}
