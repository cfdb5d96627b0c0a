//! The bestiary.

use super::abilities::BlowEffect::{Confuse, Drain, Paralyze, Poison, Steal};
use super::abilities::Spell::*;
use super::abilities::Trait::*;
use super::abilities::Verb::*;
use super::abilities::{Blow, BlowEffect, Element, MonsterRow, Speed, Verb};
use crate::Depth;
use crate::units::dice;

const FIRE: BlowEffect = BlowEffect::Element(Element::Fire);
const COLD: BlowEffect = BlowEffect::Element(Element::Cold);

const fn monster(
    glyph: char,
    name: &'static str,
    floor: u32,
    hp: (u8, u8),
    armor: u32,
    experience: u32,
) -> MonsterRow {
    MonsterRow {
        name,
        short_name: name,
        glyph,
        floor: Depth(floor),
        hp: dice(hp.0, hp.1),
        armor,
        experience,
        blows: &[],
        speed: Speed::Normal,
        erratic_percent: 0,
        casts_one_in: 0,
        spells: &[],
        traits: &[],
        sighting: "",
    }
}

const fn blow(verb: Verb, count: u8, sides: u8) -> Blow {
    Blow { verb, dice: dice(count, sides), effect: None }
}

const fn blow_with(verb: Verb, count: u8, sides: u8, effect: BlowEffect) -> Blow {
    Blow { verb, dice: dice(count, sides), effect: Some(effect) }
}

table! {
    /// A kind of monster.
    MonsterKind => MonsterRow {
        VillageIdiot: monster('p', "village idiot", 0, (1, 4), 1, 0).erratic(75)
            .blows(&[blow(Drools, 0, 0)])
            .seen("The village idiot is counting clouds, and has lost his place."),
        Wretch: monster('p', "pitiful looking wretch", 0, (1, 4), 1, 0).called("pitiful wretch").erratic(50)
            .blows(&[blow(Begs, 0, 0)])
            .seen("A wretch shuffles from door to door, asking for barley."),
        Merchant: monster('p', "aimless looking merchant", 0, (2, 4), 2, 0).called("aimless merchant").erratic(50)
            .blows(&[blow(Hits, 1, 2), blow_with(Touches, 0, 0, Steal)])
            .seen("A merchant with nothing to sell drifts a little too close."),
        GratefulTownsperson: monster('p', "grateful townsperson", 0, (2, 4), 1, 0).called("grateful neighbor")
            .speed(Speed::Double).is(&[Friendly])
            .seen("A neighbor calls your name and hurries over, carrying a bundle."),
        Dog: monster('C', "scruffy little dog", 0, (1, 6), 1, 0).erratic(30)
            .blows(&[blow(Bites, 1, 2)])
            .seen("A scruffy little dog has decided that this street is his."),
        GiantRat: monster('r', "giant rat", 1, (1, 5), 1, 1)
            .blows(&[blow(Bites, 1, 3)])
            .seen("Whiskers part the reeds: a rat as long as your arm."),
        LesserUtukku: monster('q', "lesser utukku", 1, (2, 6), 3, 3).is(&[Demon])
            .blows(&[blow(Hits, 1, 5)])
            .seen("A scrap of smoke grows knees and elbows: a lesser utukku."),
        Jackal: monster('j', "jackal", 1, (1, 7), 2, 1).is(&[Pack])
            .blows(&[blow(Bites, 1, 3)])
            .seen("One jackal yips, and others answer."),
        WormMass: monster('w', "white worm mass", 1, (3, 4), 1, 2).speed(Speed::Half).erratic(60)
            .blows(&[blow_with(Bites, 1, 2, Poison)])
            .seen("What you took for spilled curds is a knot of white worms."),
        Kusarikku: monster('H', "Kusarikku, the Bull-Man", 2, (6, 4), 4, 30).called("Kusarikku")
            .speed(Speed::Double).erratic(20).is(&[Unique])
            .blows(&[blow(Gores, 1, 5)])
            .seen("A hoof scrapes stone. Kusarikku, the Bull-Man, keeps this gate."),
        Urmahlullu: monster('H', "Urmahlullu, the Lion-Man", 2, (7, 4), 4, 30).called("Urmahlullu")
            .speed(Speed::Double).erratic(20).is(&[Unique])
            .blows(&[blow(Mauls, 1, 7)])
            .seen("Four paws and two fists: Urmahlullu, the Lion-Man, is on watch."),
        CaveSpider: monster('S', "cave spider", 2, (1, 4), 2, 1).speed(Speed::Double).is(&[Pack])
            .blows(&[blow(Bites, 1, 4)])
            .seen("Silk brushes your face, and the floor is suddenly all legs."),
        FloatingEye: monster('e', "floating eye", 2, (5, 8), 2, 4).is(&[Rooted])
            .blows(&[blow_with(Gazes, 0, 0, Paralyze)])
            .seen("An eye with no head turns your way. Best not to stand close."),
        Utukku: monster('q', "utukku", 2, (3, 9), 4, 9).is(&[Demon])
            .blows(&[blow(Hits, 1, 8)])
            .seen("Your flame shrinks from a full-grown utukku."),
        GalluWhelp: monster('o', "gallû whelp", 3, (4, 8), 5, 10).is(&[Pack, Demon])
            .blows(&[blow(Hits, 1, 8)])
            .seen("Gallû whelps shove each other forward, each wanting first bite."),
        Gallu: monster('o', "gallû", 3, (5, 8), 6, 15).is(&[Pack, Demon])
            .blows(&[blow(Hits, 1, 8)])
            .seen("The gallû, bailiffs of the underworld, have come to collect."),
        Humbaba: monster('P', "Humbaba, Guardian of the Cedars", 3, (10, 10), 8, 90).called("Humbaba").is(&[Unique])
            .blows(&[blow(Hits, 1, 10), blow(Hits, 1, 10)])
            .seen("You smell resin. Humbaba, Guardian of the Cedars, fills the hall."),
        YellowJelly: monster('J', "yellow jelly", 3, (10, 8), 1, 15).is(&[Rooted])
            .blows(&[blow_with(Touches, 1, 6, Poison)])
            .seen("A sandal is slowly dissolving inside a yellow jelly."),
        Lamashtu: monster('B', "Lamashtu, Daughter of Anu", 4, (15, 10), 10, 150).called("Lamashtu").is(&[Unique, Demon])
            .blows(&[blow(Hits, 1, 5), blow_with(Touches, 0, 0, Steal)]).casts(4, &[MagicMissile, Heal, Blink])
            .seen("A lullaby, badly meant. Lamashtu, Daughter of Anu, is near."),
        BlackGallu: monster('o', "black gallû", 4, (6, 10), 10, 20).is(&[Pack, Demon])
            .blows(&[blow(Hits, 1, 10)])
            .seen("Iron clinks in step: black gallû hold the road."),
        Zombie: monster('z', "zombified human", 4, (10, 10), 6, 18).speed(Speed::Half).is(&[Dead])
            .blows(&[blow(Hits, 1, 8), blow(Hits, 1, 8)])
            .seen("A traveler died on this road and has not stopped walking."),
        ShadowCultist: monster('p', "shadow cultist", 4, (6, 10), 9, 25)
            .blows(&[blow(Hits, 1, 8)]).casts(5, &[MagicMissile, Confusion])
            .seen("Under a hood, a cultist is saying a prayer backwards."),
        Shrieker: monster(',', "shrieker mushroom patch", 4, (1, 3), 1, 1).called("shrieker patch").is(&[Rooted, Shrieks])
            .seen("These mushrooms have mouths, and they are drawing breath."),
        PlagueHound: monster('C', "plague hound", 5, (6, 8), 8, 30).speed(Speed::Double).is(&[Pack])
            .blows(&[blow(Bites, 1, 8)])
            .seen("A wet cough, then many: the plague hounds have your scent."),
        ClayGiant: monster('P', "clay giant", 5, (12, 10), 12, 60)
            .blows(&[blow(Hits, 1, 12), blow(Stamps, 1, 10)])
            .seen("The riverbank stands up, still bearing its maker's thumbprints."),
        Lahmu: monster('o', "lahmu", 5, (13, 10), 12, 50)
            .blows(&[blow(Hits, 2, 8), blow(Hits, 2, 8)])
            .seen("A lahmu shakes the river from its six great curls."),
        Lilu: monster('G', "lilû", 5, (2, 6), 5, 8).speed(Speed::Triple).erratic(75).is(&[Demon])
            .blows(&[blow_with(Touches, 1, 2, Confuse)])
            .seen("A draught giggles past your ear. That was a lilû."),
        BasaltGiant: monster('P', "basalt giant", 6, (15, 10), 16, 85)
            .blows(&[blow(Hits, 1, 12), blow(Hits, 1, 12), blow(Crushes, 3, 4)])
            .seen("Stone grinds on stone as a basalt giant turns its head."),
        Edimmu: monster('V', "edimmu", 6, (14, 10), 12, 95).is(&[Dead])
            .blows(&[blow_with(Claws, 1, 6, Paralyze), blow_with(Bites, 1, 8, Poison)])
            .seen("Nobody poured water for this edimmu, and it is very thirsty."),
        PriestOfKur: monster('p', "priest of Kur", 6, (10, 10), 12, 110)
            .blows(&[blow(Hits, 1, 10)]).casts(4, &[MagicMissile, Confusion, Heal, Summon])
            .seen("A priest of Kur looks you over as he would a sacrificial sheep."),
        Pazuzu: monster('B', "Pazuzu, King of the Wind Demons", 6, (35, 10), 20, 550).called("Pazuzu").is(&[Unique, Demon])
            .blows(&[blow(Hits, 1, 12), blow(Hits, 1, 12), blow(Hits, 1, 10)])
            .seen("Grit stings your eyes. Pazuzu, King of the Wind Demons, has landed."),
        Zaqiqu: monster('G', "zaqiqu dream-spirit", 7, (15, 10), 14, 200).is(&[BendsLight, Dead])
            .blows(&[blow_with(Gazes, 2, 6, Paralyze)]).casts(3, &[MindBlast, Confusion])
            .seen("You have dreamed of this zaqiqu before, and it remembers."),
        GalluWarden: monster('o', "gallû warden", 7, (10, 10), 16, 68).is(&[Pack, Demon])
            .blows(&[blow(Hits, 1, 12), blow(Hits, 1, 12)])
            .seen("An order is barked, and gallû wardens wheel to face you."),
        FireVortex: monster('v', "fire vortex", 7, (9, 9), 10, 100).speed(Speed::Double).erratic(50)
            .blows(&[blow_with(Engulfs, 3, 8, FIRE)])
            .seen("The jewels flash orange around a spinning pillar of flame."),
        Illusionist: monster('p', "illusionist", 7, (6, 8), 12, 120).speed(Speed::Double).is(&[Blinks])
            .blows(&[blow(Hits, 2, 2), blow_with(Touches, 1, 6, Confuse)]).casts(3, &[Blink, Confusion])
            .seen("An illusionist bows, a moment after his shadow does."),
        Etemmu: monster('W', "etemmu", 8, (15, 10), 18, 280).is(&[Dead])
            .blows(&[blow(Hits, 1, 8), blow_with(Touches, 1, 8, Drain)]).casts(8, &[Confusion])
            .seen("Your breath smokes. An etemmu wants the years you have lived."),
        Basmu: monster('R', "young bašmu", 8, (29, 10), 25, 300)
            .blows(&[blow_with(Bites, 2, 8, Poison), blow(Crushes, 1, 10), blow_with(Bites, 1, 8, Poison)])
            .seen("Two horns cut the black water: a bašmu, and only half grown."),
        Asakku: monster('X', "asakku rock-demon", 8, (24, 10), 25, 400).is(&[Pack, Demon])
            .blows(&[blow(Hits, 1, 12), blow(Bites, 2, 8)])
            .seen("Those boulders were farther off a moment ago. Asakku."),
        Mushussu: monster('d', "young mušḫuššu", 9, (30, 10), 28, 450)
            .blows(&[blow(Claws, 1, 9), blow_with(Bites, 2, 10, FIRE)]).casts(8, &[BreatheFire])
            .seen("You know the mušḫuššu from glazed bricks. This one is breathing."),
        Serpent: monster('R', "the Serpent", 9, (26, 10), 26, 1100).speed(Speed::Double).is(&[Unique, ShedsSkin])
            .blows(&[blow_with(Bites, 2, 10, Poison), blow(Coils, 2, 8), blow_with(Bites, 1, 10, Poison)]).casts(6, &[Blink])
            .seen("Here is the Serpent, thief of youth, not a day older for it."),
        Gidim: monster('G', "gidim shade", 9, (30, 10), 30, 600).is(&[BendsLight, Dead])
            .blows(&[blow_with(Touches, 1, 12, Drain)]).casts(4, &[MindBlast, Blink, FrostBolt])
            .seen("There is one shadow too many in this hall: a gidim."),
        MawOfKur: monster('Q', "Maw of Kur", 9, (6, 8), 1, 250).is(&[Rooted, BendsLight])
            .casts(2, &[Summon, Blink])
            .seen("The ground has lips here. Shut this Maw of Kur before it speaks."),
        Nergal: monster('B', "Nergal, Lord of Plague", 9, (30, 10), 30, 3000).called("Nergal").is(&[Unique, Plaguebearer])
            .blows(&[blow_with(Hits, 2, 8, FIRE), blow(Whips, 2, 8)]).casts(6, &[BreatheFire, Summon])
            .seen("Your brow burns and your joints ache. Nergal, Lord of Plague, is home."),
        Enki: monster('E', "Enki, Lord of the Abzu", 10, (30, 10), 30, 3000).called("Enki").is(&[Unique, LastFoe])
            .blows(&[blow_with(Hits, 2, 8, COLD), blow(Lashes, 2, 10)]).casts(4, &[Images, TradePlaces, BreatheFrost, Confusion])
            .seen("Enki, Lord of the Abzu, laughs. If you want the me, come and take them."),
        ImageOfEnki: monster('E', "image of Enki", 10, (1, 1), 10, 0).is(&[Image])
            .seen("The water stands up and wears Enki's face."),

        ClayWarrior: monster('@', "clay double", 11, (30, 10), 25, 2000).is(&[Double])
            .blows(&[blow(Hits, 2, 8), blow(Hits, 2, 8), blow(Hits, 2, 8)])
            .seen("Someone took great pains over this statue of you. It has drawn your weapon."),
        ClayAsipu: monster('@', "clay double", 11, (20, 10), 18, 2000).is(&[Double])
            .blows(&[blow(Hits, 2, 8)]).casts(2, &[FrostBolt, MindBlast, Blink])
            .seen("A statue of you clears its throat, and begins one of your incantations."),
        Trader: monster('p', "trader of the Deep", 11, (2, 4), 1, 0).is(&[Friendly, Rooted])
            .seen("A trader looks up from the scales, not at all surprised to see you."),
        Borer: monster('§', "borer", 11, (2, 4), 1, 0).is(&[Friendly, Rooted, Bores])
            .seen("A borer, all bronze and spiral, waits with its nose in the floor."),
    }
}

impl MonsterKind {
    /// Those of the original game's field guide.
    pub const GUIDE: &'static [Self] = Self::ALL.split_at(Self::ClayWarrior as usize).0;
    /// Those met only in the Deep.
    pub const DEEP: &'static [Self] = Self::ALL.split_at(Self::ClayWarrior as usize).1;
}
