//! The Help pages and the Descent guide. A line that starts `# ` is a heading.

use naqbu_ui::input::{Button, KeyLayout};
use naqbu_ui::page::{Page, PageAction};
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub(crate) enum Topic {
    Controls,
    #[strum(serialize = "The map")]
    Map,
    #[strum(serialize = "Staying alive")]
    Survival,
    #[strum(serialize = "Eridu")]
    Town,
    Credits,
}

impl Topic {
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn write(self, page: &mut Page<impl PageAction>, keys: KeyLayout) {
        match self {
            Self::Controls if keys == KeyLayout::Roguelike => page.paragraph(KEYS),
            Self::Controls => write_controls(page, keys),
            Self::Map => page.paragraph(MAP),
            Self::Survival => page.paragraph(SURVIVAL),
            Self::Town => page.paragraph(TOWN),
            Self::Credits => page.paragraph(CREDITS),
        }
    }
}

fn write_controls(page: &mut Page<impl PageAction>, keys: KeyLayout) {
    use Button::{A, B, C, D, E, F, Start};
    let [a, b, c, d, e, f, start] = [A, B, C, D, E, F, Start].map(|button| button.name(keys));
    page.paragraph(format_args!(
        "# On the map
Stick          Walk. Push into a monster to attack, or a door to open.
{a}              Explore, approach, hit or take: the bottom row says which.
{b}              Look around. At half health, drink a healing potion.
{c}              Aim at the nearest foe; again to fire.
{d}              Your pack.
{start}          The wheel: explore, travel, cast, pray, rest and more.

# With {b} held
Stick          Run until something turns up.
Tap {a}          Wait a turn and search the walls.
Hold {a}         Rest until healed.

# In a list
Up and down pick a row; left and right turn a tab or change a value.
{a} chooses, {b} goes back, and {c} tells you about an item.

# If the panel has them
{e} offers your best healing potion, and {f} explores."
    ));
}

const KEYS: &str = "\
# Moving
arrows hjklyubn  walk or attack     Shift + those  run
> <              take stairs        . s            wait and search
R                rest               5              act here
o                explore            t              travel
;                look               Enter          the wheel

# Fighting
f  fire; f again for the nearest    v    pick a missile
W  fill the ranged slot             a z  zap a wand
c  cast                             p    pray

# Things
i    pack          g ,  pick up     w  wear or wield    d  drop
q    quaff         r    read        E  eat              x  use anything
/    item guide    m    the map

# The rest
M Ctrl-P  earlier messages          F  reduced motion   V  event labels
Ctrl-S    save now                  Ctrl-X  park the hero and leave
+ -       zoom in and out           0       the whole screen";

const MAP: &str = "\
# Places
@  you              .  floor            #  wall
>  stairs down      <  stairs up        + '  doors, shut and open
_  a shrine         1-9  doors in Eridu ▲  the obelisk

# Things
!  potion           ?  scroll           -  wand         ,  food
| / \\  weapons      [  armor            ~  light        $  gold
}  launcher         {  ammunition

# Creatures
Every letter is a creature. The side panel names those in view, and each name doubles as a health bar: it goes dark from the right.

# Light
Rooms are often lit; in a passage you see as far as your own light reaches. What you have seen stays on the map, dimmed. Your hero takes coins and anything plainly useful without being told.";

const SURVIVAL: &str = "\
# The aim
Go down ten floors and beat Enki. Nothing moves until you do, so take your time. Death is final, but an heir follows. A winner may go on down.

# Fights
Back into a passage, so that a pack must queue. Shoot or zap what is still far off. Leave floating eyes and jellies alone: they cannot follow.

# Health
Drink at half health, not at a tenth. Phase Door buys a few turns. Rest after every fight, and eat when the panel says Hungry.

# Growing
Clear each floor before the next: levels are what keep you alive. Try unknown potions and scrolls when nothing is in view. A name's color is its grade, from common through fine, rare and epic to legendary gold.";

const TOWN: &str = "\
# The doors
1  General Store   food, light and first aid
2  Armory          armor
3  Weaponsmith     weapons, launchers and ammunition
4  Temple          healing and blessings
5  Alchemy Shop    potions and ways out
6  Magic Shop      wands and enchantments
7  Home            shelves, a bigger pack, the obelisk
8  Bank            interest, and safety from thieves
9  In some towns   a black market, a guild or a sage

# Coming back
Return from a new deepest floor and the shelves are refilled, the bank pays out, and a neighbor may have something for you. Spend in one shop and its keeper lowers the prices. Every shop buys everything.";

const CREDITS: &str = "\
# Naqbu for the arcade
An independent build, after Naqbu by Luke Steuber, whose design it follows. Its code and words are its own, under the MIT License.

# The line it comes from
Moria, Rogue, Hack, Larn, NetHack, Omega, Angband and ADOM.

# The name
Naqbu is Akkadian for the deep spring, and for everything there is. The Epic of Gilgameš opens with a man who saw it.";

/// A note in the Descent guide. Each one's place is its stored bit, so add only at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[expect(missing_docs, reason = "public only for `stage`")]
pub enum Lesson {
    Recall,
    Incantations,
    Home,
    Inheritance,
    Saving,
    #[strum(serialize = "The Deep")]
    Deep,
    Backups,
}

impl Lesson {
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// In [`naqbu_records::HintsGiven`], whose first sixteen bits are for hints.
    pub(crate) fn bit(self) -> u32 {
        1 << 16 << self as u32
    }

    /// The line that invites a player to read it.
    pub(crate) fn teaser(self) -> &'static str {
        match self {
            Self::Recall => "It is a long climb back to the shops. There is a quicker way.",
            Self::Incantations => "Your incantations can do more than burn things.",
            Self::Home => "That much gold could do some lasting good at home.",
            Self::Inheritance => "Not everything has to die with you.",
            Self::Saving => "You can stop here and come back another day.",
            Self::Deep => "You have won, and nothing down here can undo that.",
            Self::Backups => "A hero who has come this far may be worth a copy.",
        }
    }

    pub(crate) fn text(self) -> &'static str {
        match self {
            Self::Recall => "\
# The way home
Read a Word of Recall below and, 15 to 30 turns later, you are in Eridu. Read another there and you are back on your deepest floor.

It is too slow to end a fight. For that, carry Phase Door or Teleportation.

# Where to get one
The General Store, the Temple and the Alchemy Shop all have it at times. Buy two: one for each way.",
            Self::Incantations => "\
# The āšipu's craft
There are twelve incantations, learned as you gain levels. Cast on the wheel lists yours. They cost spell points, which return with time and faster with rest.

Fire uses the last bolt that you chose. Namburbi is your way out of a corner, and the Seal of Asalluhi heals and cures poison, so keep a few points back. While confused, you can speak only Bīt rimki.",
            Self::Home => "\
# Door 7
The shelves at home keep whatever you leave there, for you or your heir. Gold buys more shelves, and a bigger pack.

# The obelisk
For 3000 gold it stands by your door for good. Walk into it and you are back exactly where you left the dungeon, with no scroll spent.",
            Self::Inheritance => "\
# What an heir gets
Shopkeepers remember the family, and nobody has to taste a potion twice. Anything shelved at home is still there. Settings decide whether savings and a little experience come too.

# What is lost
All that you carry. Bank spare gold and shelve spare gear before you go down. The King List marks runs that began with an inheritance.",
            Self::Saving => "\
# It saves itself
Your run is written down every few seconds, and at once on the stairs. Even a power cut costs only the last few steps.

# Leaving for now
Choose More on the wheel, then Park hero. Continue, on the title, brings you back to the same square. Guests wait there for anybody: the last eight, and all who have paid. Seal your house, under More, and it is kept for you alone.

Death is written down too, before you see it. There is no going back.",
            Self::Deep => "\
# Under the Abzu
Where the cabinet allows it, a winner may go on down, as far as 107,374,182,300 ft. The victory stands whatever happens. Only the Deepest board counts what you do there.

# What you gain
Monsters and loot grow with depth, and so do you: each of the hundred «me», the divine powers, that you master adds health, healing and magic. Some floors are rare ones, such as a market. A borer § takes you down many floors at once.

# What is behind you
Only the nearest floors stay as you left them. The others grow back empty, so drop nothing that you want, and carry two Words of Recall.",
            Self::Backups => "\
# A copy in a file
Your hero and your house can be exported to one file, to keep or to carry to another machine. Loading it puts them back as they were.

A hero who comes from a file plays on unranked, so that no copy undoes a death on the King List.",
        }
    }
}
