//! Staying alive: healing, escaping and calling on every help.

use naqbu_rules::{Category, Class, Command, God, Incantation, ItemKind, Speed, Status};

use super::odds::Danger;
use crate::situation::Situation;

#[derive(Clone, Copy)]
pub(crate) struct Remedy {
    pub command: Command,
    pub heals: u32,
}

/// Every way of healing now, the cheapest first.
fn remedies(now: &Situation) -> impl Iterator<Item = Remedy> + Clone {
    let full = now.hero.hp.max;
    let potion = |kind: ItemKind| {
        (now.consume(kind), now.hero.me.healing(kind.row().healing().unwrap_or(0)))
    };
    let (wound, seal) = (now.wound(), Incantation::seal_healing(now.hero.level));
    [
        (prayer_to(now, &[God::Gula]), full / 2),
        (now.speak(Incantation::SealOfAsalluhi), now.hero.me.healing(seal)),
        (now.speak(Incantation::BitRimki), full),
        potion(ItemKind::CureLight),
        potion(ItemKind::CureSerious),
        potion(ItemKind::CureCritical),
    ]
    .into_iter()
    .filter_map(move |(command, heals)| Some(Remedy { command: command?, heals: heals.min(wound) }))
}

/// The remedy that heals most.
pub(crate) fn strongest_remedy(now: &Situation) -> Option<Remedy> {
    remedies(now).min_by_key(|remedy| u32::MAX - remedy.heals)
}

/// The cheapest remedy that does some good, for a lull in the fight.
pub(crate) fn cheap_remedy(now: &Situation) -> Option<Command> {
    remedies(now).next().map(|remedy| remedy.command)
}

/// What to do when the next turn could be the last.
pub(crate) fn rescue(now: &Situation, danger: Danger) -> Option<Command> {
    let remedy = strongest_remedy(now);
    let gains_ground = |remedy: &Remedy| {
        now.hero.hp.now + remedy.heals > danger.worst && 100 * remedy.heals >= 2 * danger.usual
    };
    let holds_ground = |remedy: &Remedy| 100 * remedy.heals > danger.usual;

    let heal_if = |test: &dyn Fn(&Remedy) -> bool| {
        remedy.filter(|remedy| test(remedy)).map(|remedy| remedy.command)
    };
    heal_if(&gains_ground)
        .or_else(|| escape(now))
        .or_else(|| heal_if(&holds_ground))
        .or_else(|| now.sample(Category::Scroll).filter(|_| 100 * now.hero.hp.now <= danger.usual))
}

fn escape(now: &Situation) -> Option<Command> {
    if now.game.depth().is_town() {
        return None;
    }
    let far = || now.consume(ItemKind::Teleportation);
    let near = || now.speak(Incantation::Namburbi).or_else(|| now.consume(ItemKind::PhaseDoor));
    let is_hard_to_escape = now
        .threats()
        .any(|foe| foe.kind.row().speed > Speed::Normal || !foe.kind.row().spells.is_empty());
    if is_hard_to_escape || now.threats().count() > 1 || strongest_remedy(now).is_none() {
        far().or_else(near)
    } else {
        near().or_else(far)
    }
}

/// Something that makes a grave fight easier, and is not already at work.
pub(crate) fn boost(now: &Situation) -> Option<Command> {
    const WARLIKE: [God; 4] = [God::Samas, God::Istar, God::Nergal, God::Ninurta];
    let unless = |status, kind| now.consume(kind).filter(|_| !now.is(status));
    let is_warrior = now.hero.class == Class::Warrior;
    unless(Status::Hasted, ItemKind::Speed)
        .or_else(|| prayer_to(now, &WARLIKE))
        .or_else(|| unless(Status::Heroic, ItemKind::Heroism).filter(|_| is_warrior))
        .or_else(|| unless(Status::Blessed, ItemKind::Blessing))
}

/// Holds or scatters a crowd.
pub(crate) fn control_crowd(now: &Situation) -> Option<Command> {
    const CROWD: usize = 3;
    let loose = now.threats().filter(|foe| !foe.held && now.distance(foe) <= 2).count();
    let spell =
        || now.speak(Incantation::WordOfEa).or_else(|| now.speak(Incantation::NetOfNingirsu));
    (loose >= CROWD).then(spell)?
}

fn prayer_to(now: &Situation, gods: &[God]) -> Option<Command> {
    let listens = now.hero.prayer_wait == 0 && now.hero.god.is_some_and(|god| gods.contains(&god));
    listens.then_some(Command::Pray)
}
