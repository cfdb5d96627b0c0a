//! The hero and the creatures.

mod afterimages;
mod aura;
mod style;
mod table;
mod traces;

use naqbu_render::colour::hex;
use naqbu_render::{Letter, Rgb888, RgbColor, Scale, Weight};
use naqbu_rules::{Creature, Game, MonsterKind, Status};

use self::aura::Wearer;
use self::style::{Aura, LetterMotion};
use self::table::{look_of, orbit};
use self::traces::Actor;
pub(crate) use self::traces::{REPLY, Traces};
use crate::budget::Decoration;
use crate::canvas::ParticlePath::Drift;
use crate::canvas::{Canvas, Particles, Point};
use crate::colours::{dim, legible, mix};
use crate::maths::{Angle, WHOLE, arch, between, part, ramp};
use crate::places::foreground::{dark_spot, readable};
use crate::places::{Era, PlaceLook};

const WOUND: Rgb888 = hex(0xff5040);
const SLEEP: Aura =
    Aura::Particles(Particles::new(&['☾'], 0xa8b8e0, 1, 2200, Drift(200, -260)).sized(160));
const KNOTS: &[(char, i32, i32)] = &[('╳', -200, 0), ('╳', 200, 0)];
const NET: Aura = Aura::Emblems { marks: KNOTS, ink: 0xb8d0ff, size: 128, beat: 0 };

/// The colour of a creature's letter.
pub fn creature_colour(kind: MonsterKind) -> Rgb888 {
    legible(look_of(kind).ink)
}

/// What lies on the floor behind those who have walked there.
pub(crate) fn draw_traces(canvas: &mut Canvas, game: &Game, look: &PlaceLook, traces: &Traces) {
    if canvas.affords(Decoration::Auras) {
        traces.draw_tracks(canvas, game.turn());
        if look.era == Era::Afterimages && !canvas.style.clean_display {
            let first = canvas.letters().len();
            traces.afterimages.draw(canvas, look.accent);
            // In the Flood's crowds, a strong copy would be taken for whoever left it.
            if game.flood().is_some() {
                canvas.letters()[first..].iter_mut().for_each(|copy| copy.opacity /= 2);
            }
        }
    }
}

/// The creatures and the hero. All their light is laid first, so that none washes out the dark spot
/// behind a neighbour.
pub(crate) fn draw(
    canvas: &mut Canvas,
    game: &Game,
    place: &PlaceLook,
    traces: &Traces,
    creatures: &[Creature],
) {
    let view = canvas.view;
    let shown = creatures.iter().filter(|creature| view.index(creature.pos).is_some());
    let is_hero_shown = view.index(game.pos()).is_some();
    shown.clone().for_each(|creature| draw_auras(canvas, game, traces, creature));
    if is_hero_shown {
        draw_heros_auras(canvas, game, place, traces);
    }
    shown.for_each(|creature| draw_creature(canvas, game, place, traces, creature));
    if is_hero_shown {
        draw_hero(canvas, game, place, traces);
    }
}

fn apparent_kind(creature: &Creature) -> MonsterKind {
    if creature.is_image { MonsterKind::ImageOfEnki } else { creature.kind }
}

fn wearer(game: &Game, creature: &Creature, shift: Point) -> Wearer {
    let at = Point::from(creature.pos) + shift;
    Wearer { square: creature.pos, at, hero: game.pos(), key: creature.id.0.into() }
}

fn draw_auras(canvas: &mut Canvas, game: &Game, traces: &Traces, creature: &Creature) {
    // All of the Flood's foes are in view at once, and its ground shows only marks and water.
    let is_flood = game.flood().is_some();
    if !(is_flood && creature.asleep) && canvas.affords(Decoration::Auras) {
        let look = look_of(apparent_kind(creature));
        let pose = traces.pose(Actor::Creature(creature.id), canvas);
        let wearer = wearer(game, creature, pose.shift);
        canvas.glow(wearer.at, 7 * WHOLE / 2, look.ink, 52);
        let states = [creature.asleep.then_some(SLEEP), creature.held.then_some(NET)];
        let auras = look.auras.iter().filter(|aura| !(is_flood && aura.changes_ground()));
        auras.chain(states.iter().flatten()).for_each(|aura| aura.draw(canvas, wearer));
    }
}

fn draw_creature(
    canvas: &mut Canvas,
    game: &Game,
    place: &PlaceLook,
    traces: &Traces,
    creature: &Creature,
) {
    let look = look_of(apparent_kind(creature));
    let pose = traces.pose(Actor::Creature(creature.id), canvas);
    let wearer = wearer(game, creature, pose.shift);
    dark_spot(canvas, wearer.at);
    let (column, row) = canvas.view.cell(creature.pos);
    let mut letter = Letter::new(column, row, creature.kind.row().glyph, look.ink);
    (letter.weight, letter.offset) = (Weight::Bold, pose.shift.into());
    if canvas.style.moves_letters() && !creature.held {
        look.motion.apply(&mut letter, canvas, wearer.phase());
        swell(&mut letter, part(pose.hurt, 80));
    }
    letter.ink = readable(mix(letter.ink, Rgb888::WHITE, pose.hurt), place, canvas);
    canvas.put(letter);
}

fn draw_heros_auras(canvas: &mut Canvas, game: &Game, place: &PlaceLook, traces: &Traces) {
    let at = Point::from(game.pos()) + traces.pose(Actor::Hero, canvas).shift;
    match place.era {
        Era::HighDefinition => canvas.glow(at, 13 * WHOLE, place.torch, 64),
        _ => canvas.glow(at, 4 * WHOLE, place.torch, 56),
    }
    if canvas.affords(Decoration::Auras) {
        let wearer = Wearer { square: game.pos(), at, hero: game.pos(), key: 0 };
        game.statuses().for_each(|(status, _)| aura_of(status).draw(canvas, wearer));
    }
}

fn draw_hero(canvas: &mut Canvas, game: &Game, place: &PlaceLook, traces: &Traces) {
    let pose = traces.pose(Actor::Hero, canvas);
    let (column, row) = canvas.view.cell(game.pos());
    let ink = mix(Rgb888::WHITE, WOUND, pose.hurt);
    // In the blocky faces a bold @ is a blot.
    let is_blocky =
        matches!(place.era, Era::SixteenColours | Era::EarlyThreeD) && !canvas.style.clean_display;
    let weight = if is_blocky { Weight::Regular } else { Weight::Bold };
    canvas.put(Letter { weight, offset: pose.shift.into(), ..Letter::new(column, row, '@', ink) });
}

const fn aura_of(status: Status) -> Aura {
    match status {
        Status::Poisoned => Aura::Particles(
            Particles::new(&['°', '◦'], 0x98f040, 3, 1400, Drift(0, -380)).spread(260),
        ),
        Status::Paralyzed => NET,
        Status::Asleep => SLEEP,
        Status::Confused => orbit('✧', 0xff98e8, 3, 340, 1300),
        Status::Hasted => orbit('•', 0xf8f080, 2, 340, 520),
        Status::Heroic => {
            Aura::Particles(Particles::new(&['✦'], 0xffa040, 2, 1100, Drift(0, -380)).spread(280))
        }
        Status::Blessed => {
            Aura::Emblems { marks: &[('○', 0, -150)], ink: 0xffe890, size: 128, beat: 20 }
        }
        Status::Furious => Aura::Halo { colour: 0xff3020, width: 1100, period: 700 },
        Status::Sunlit => orbit('∙', 0xffd850, 12, 480, 14_000),
    }
}

fn swell(letter: &mut Letter, amount: i32) {
    letter.scale = Scale::uniform(letter.scale.x + (amount & !0xf) as u16);
}

impl LetterMotion {
    fn apply(self, letter: &mut Letter, canvas: &Canvas, phase: Angle) {
        let round = |period| canvas.cycle(period) + phase;
        // Something brief at the start of each cycle.
        let moment = |period| arch(ramp(round(period).progress(), 0, 48));
        match self {
            Self::Steady => {}
            Self::Breathe(period) => {
                swell(letter, part(round(period).wave(), 40));
                letter.ink = dim(letter.ink, between(225, WHOLE, round(period).wave() & !0xf));
            }
            Self::Writhe(period) => letter.shear = (part(round(period).sin(), 72) & !0xf) as i16,
            Self::Twitch(period) => {
                let jerk = moment(period);
                letter.offset += Point::new(part(jerk, 30), -part(jerk, 22)).into();
            }
            Self::Fade(period) => {
                let wave = round(period).wave();
                letter.ink = dim(letter.ink, between(170, WHOLE, wave & !0xf));
                letter.weight = if wave < 90 { Weight::Regular } else { Weight::Bold };
            }
            Self::Hover(period) => {
                letter.offset += Point::new(0, part(round(period).sin(), 22) - 14).into()
            }
            Self::Glint(period) => letter.ink = mix(letter.ink, Rgb888::WHITE, moment(period)),
        }
    }
}
