//! Building a new screen out of an old one's letters.
//!
//! Old and new letters are paired off in reading order. Each new one sets out wearing its
//! partner's shape and colour, and takes its own as it lands. A [`Choreography`] says only when
//! each square's turn comes and which way its letters go.

use heapless::Vec;
use naqbu_render::colour::{add, dim, mix};
use naqbu_render::{Edge, GridSize, Layer, Letter, Offset, Paper, Rgb888, RgbColor, Scene};

use super::geometry::{
    LetterFlight, LetterPose, ScreenPoint, TransitionArea, is_hero, map_letters,
};
use super::snapshot::OldScreen;
use crate::maths::{WHOLE, arch, byte, part, ramp, smooth};
use crate::noise::square_hash;

/// When a new letter stops looking like the old one that it came from.
const UNMASKING: i32 = 176;
/// How strongly a front lights the paper, out of 256.
const FRONT_LIGHT: i32 = 84;

pub(super) struct Choreography {
    /// The colour of letters in mid-change, and of the front.
    pub light: Rgb888,
    /// A square's own progress.
    pub time: fn(&TransitionArea, ScreenPoint) -> i32,
    pub leave: fn(&TransitionArea, &LetterFlight) -> LetterPose,
    pub arrive: fn(&TransitionArea, &LetterFlight) -> LetterPose,
    /// No new letter is seen until its square's progress is past this.
    pub unseen_until: i32,
    /// How brightly a square is lit, given its own progress; from 0 to 256.
    pub front: fn(&TransitionArea, ScreenPoint, i32) -> i32,
    pub extras: Extras,
    /// Anything more that it draws.
    pub flourish: fn(&TransitionArea, &mut Scene),
}

/// A new floor is mostly dark, so empty squares borrow letters to show the movement's shape.
#[derive(Clone, Copy)]
pub(super) enum Extras {
    None,
    /// Wherever the front is.
    InFront,
    /// In this many of every 256 squares, which are gone before they land.
    Scattered(u8),
}

type Squares = Vec<(i16, i16), { GridSize::MAX_CELLS }>;

pub(super) fn play(
    scene: &mut Scene,
    old: &OldScreen,
    stage: &TransitionArea,
    choreography: &Choreography,
) {
    let had_letter = |&(column, row): &(i16, i16)| old.get(column, row).cell.glyph != ' ';
    let cells = || stage.area.cells().take(GridSize::MAX_CELLS);
    let sources: Squares = cells().filter(had_letter).collect();
    let has_letter = |&(column, row): &(i16, i16)| scene.map.plain_letter(column, row) != ' ';
    let targets: Squares = cells().filter(has_letter).collect();
    let mut morph =
        Morph { old, stage, choreography, sources: &sources, targets: &targets, next: 0 };

    for letter in map_letters(scene) {
        if stage.area.contains(letter.column, letter.row) && !is_hero(letter, stage.focus) {
            *letter = morph.arriving(*letter);
        }
    }
    for (index, &(column, row)) in sources.iter().enumerate() {
        show(scene, morph.leaving(index, column, row));
    }
    stage.area.cells().for_each(|(column, row)| morph.square(scene, column, row));
    (choreography.flourish)(stage, scene);
}

fn show(scene: &mut Scene, letter: Option<Letter>) {
    if let Some(letter) = letter.filter(|letter| letter.opacity > 0) {
        scene.map.push(Letter { layer: Layer::Mark, ..letter });
    }
}

struct Morph<'a> {
    old: &'a OldScreen,
    stage: &'a TransitionArea,
    choreography: &'a Choreography,
    sources: &'a [(i16, i16)],
    targets: &'a [(i16, i16)],
    /// The target after that of the last letter to arrive. Most letters come in reading order.
    next: usize,
}

impl Morph<'_> {
    fn flight(&self, column: i16, row: i16, partner: (i16, i16), time: i32) -> LetterFlight {
        let (home, partner) = (ScreenPoint::of(column, row), ScreenPoint::of(partner.0, partner.1));
        let chances = square_hash(column.into(), row.into(), 1);
        LetterFlight { home, partner, time, chances }
    }

    /// The `index`th of `count`, matched with one of `others`.
    fn partner(&self, index: usize, count: usize, others: &[(i16, i16)]) -> (i16, i16) {
        others.get(index * others.len() / count.max(1)).copied().unwrap_or(self.stage.focus)
    }

    fn posed(&self, letter: Letter, flight: &LetterFlight, pose: LetterPose) -> Letter {
        if pose.presence == 0 || !self.stage.shows(pose.at) {
            return Letter { opacity: 0, ..letter };
        }
        let moved = pose.at - flight.home;
        Letter {
            glyph: pose.crumb.unwrap_or(letter.glyph),
            ink: mix(letter.ink, self.choreography.light, byte(arch(flight.time) * 3 / 4)),
            opacity: byte(part(letter.opacity.into(), pose.presence)),
            offset: letter.offset + Offset::new(moved.x, moved.y / 2),
            shear: letter.shear.saturating_add(pose.shear as i16),
            scale: pose.scale(letter.scale),
            ..letter
        }
    }

    fn arriving(&mut self, letter: Letter) -> Letter {
        let Letter { column, row, .. } = letter;
        let time = (self.choreography.time)(self.stage, ScreenPoint::of(column, row));
        if time >= WHOLE {
            return letter;
        }
        if letter.layer != Layer::Square {
            let presence = ramp(time, UNMASKING, WHOLE);
            return Letter { opacity: byte(part(letter.opacity.into(), presence)), ..letter };
        }
        if time <= self.choreography.unseen_until {
            return Letter { opacity: 0, ..letter };
        }
        let index = match self.targets.get(self.next) {
            Some(&target) if target == (column, row) => self.next,
            _ => self.targets.partition_point(|&(x, y)| (y, x) < (row, column)),
        };
        self.next = index + 1;
        let source = self.partner(index, self.targets.len(), self.sources);
        let flight = self.flight(column, row, source, time);
        let pose = (self.choreography.arrive)(self.stage, &flight);
        if pose.presence == 0 {
            return Letter { opacity: 0, ..letter };
        }
        let disguised = match self.old.get(source.0, source.1).letter(column, row) {
            Some(old) if time < UNMASKING => {
                // Many letters may set out from one, and a crowd of solid blocks would be a flash.
                let glyph = if ('▀'..='▟').contains(&old.glyph) { '▪' } else { old.glyph };
                let ink = mix(old.ink, letter.ink, byte(time * WHOLE / UNMASKING));
                Letter { glyph, ink, ..old }
            }
            _ => letter,
        };
        self.posed(disguised, &flight, pose)
    }

    fn leaving(&self, index: usize, column: i16, row: i16) -> Option<Letter> {
        let letter = self.old.get(column, row).letter(column, row)?;
        let time = (self.choreography.time)(self.stage, ScreenPoint::of(column, row));
        let target = self.partner(index, self.sources.len(), self.targets);
        let flight = self.flight(column, row, target, time);
        (time < WHOLE)
            .then(|| self.posed(letter, &flight, (self.choreography.leave)(self.stage, &flight)))
    }

    /// Changes one square's paper, and lends it a letter if it is an extra.
    fn square(&self, scene: &mut Scene, column: i16, row: i16) {
        let home = ScreenPoint::of(column, row);
        let time = (self.choreography.time)(self.stage, home);
        let front = (self.choreography.front)(self.stage, home, time);
        if time >= WHOLE && front == 0 {
            return;
        }
        if time == 0 && front == 0 {
            let Paper { colour, edge } = self.old.get(column, row).paper();
            let edge = if colour == Rgb888::BLACK { Edge::Smooth } else { edge };
            return scene.map.set_paper(column, row, Paper { colour, edge });
        }
        let (shown, strength) = if time < WHOLE / 2 {
            (self.old.get(column, row).paper(), WHOLE - 2 * time)
        } else {
            (scene.map.paper(column, row), 2 * time - WHOLE)
        };
        let glow = dim(self.choreography.light, byte(part(front, FRONT_LIGHT)));
        let colour = add(dim(shown.colour, byte(smooth(strength))), glow);
        let is_crowded = matches!(self.choreography.extras, Extras::None);
        let soft = (front > 0 && !is_crowded) || shown.colour == Rgb888::BLACK;
        // Under a whole screen of flying letters, shading the faded paper is not worth its cost.
        let hidden = is_crowded && front == 0 && strength < WHOLE * 7 / 8;
        let edge = match (hidden, soft) {
            (true, _) => Edge::Crisp,
            (false, true) => Edge::Smooth,
            (false, false) => shown.edge,
        };
        scene.map.set_paper(column, row, Paper { colour, edge });

        if is_crowded {
            return;
        }
        let chances = square_hash(column.into(), row.into(), 2);
        let was_empty = self.old.get(column, row).cell.glyph == ' ';
        let presence = match self.choreography.extras {
            Extras::InFront if was_empty || time >= WHOLE / 2 => front,
            Extras::Scattered(share) if was_empty && (chances as u8) < share => arch(time),
            _ => 0,
        };
        if presence > WHOLE / 16 && scene.map.plain_letter(column, row) == ' ' {
            show(scene, Some(self.extra(column, row, chances, time, presence)));
        }
    }

    fn extra(&self, column: i16, row: i16, chances: u32, time: i32, presence: i32) -> Letter {
        let source = self.partner((chances >> 16) as usize, 1 << 16, self.sources);
        let glyph = self.old.get(source.0, source.1).letter(0, 0).map_or('·', |old| old.glyph);

        let letter = Letter::new(column, row, glyph, self.choreography.light);
        let flight = self.flight(column, row, source, time);
        let mut pose = (self.choreography.arrive)(self.stage, &flight);
        if pose.presence == 0 && matches!(self.choreography.extras, Extras::InFront) {
            pose = (self.choreography.leave)(self.stage, &flight);
        }
        self.posed(letter, &flight, pose.faded(presence * 3 / 4))
    }
}
