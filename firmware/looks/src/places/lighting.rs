//! Works out a view's backdrop: the light on each square, and what the era does to its letter.

use naqbu_render::colour::{hex, multiply};
use naqbu_render::{Edge, Form, Letter, Paper, Rgb888, RgbColor, Weight};
use naqbu_rules::{Game, Pos, Sight, Square, Terrain};

use super::foreground::Foreground;
use super::scenery::{self, PatternPoint};
use super::sky::Sky;
use super::style::{Era, Feature, Palette, PlaceLook, SquareColours, WaterLayout};
use super::walls::WallFeet;
use super::{deep, dream, town};
use crate::Style;
use crate::camera::View;
use crate::canvas::{Backdrop, Point, SquareInfo, SquareKind};
use crate::colours::{below_white, dim, ega, lit, mix};
use crate::maths::{WHOLE, between, byte, length, part, ramp, smooth};

/// The share of full light that a lit room has of its own, and that anything in sight has.
const ROOM_LIGHT: i32 = 236;
const LEAST_LIGHT: i32 = 170;

/// Everything that the backdrop depends on.
pub(crate) struct Lighting<'a> {
    game: &'a Game,
    look: PlaceLook,
    sky: Sky,
    style: Style,
    has_scenery: bool,
    hero: Pos,
    reach: i32,
    salt: u32,
    /// How far the colours stray from one part of the floor to another.
    marbling: i32,
}

impl<'a> Lighting<'a> {
    pub(crate) fn new(game: &'a Game, style: Style, has_scenery: bool) -> Self {
        let (look, salt) = (super::look_in(game), game.seed() as u32 ^ game.depth().0);
        let (sky, reach) = (Sky::over(game), super::torch_reach(game));
        let marbling = deep::marbling(game.site(), &look);
        Self { game, look, sky, style, has_scenery, hero: game.pos(), reach, salt, marbling }
    }

    pub(crate) fn bake(&self, view: View, backdrop: &mut Backdrop, foreground: &mut Foreground) {
        backdrop.reset(view);
        foreground.reset(self.game);
        let feet = WallFeet::within(view.squares(), self.game);
        for pos in view.squares().squares() {
            let (square, spot) = (self.game.square(pos), PatternPoint::new(pos, self.salt));
            let mut tile = self.tile(pos, &square, spot, &feet);
            if tile.ground == SquareKind::Dark {
                tile.has_foreground = foreground.stands_on(pos);
                self.add_dark(backdrop, pos, tile, spot);
                continue;
            }
            tile.has_foreground = foreground.note(pos, &square, &self.look);
            let mut surface = self.surface(pos, &square, tile, spot);
            if self.marbling > 0 {
                let turn = deep::vein(spot, self.marbling);
                surface.paper = deep::turned(surface.paper, turn);
                surface.ink = deep::turned(surface.ink, turn);
            }
            let letter =
                (!tile.has_foreground).then(|| self.letter(view, pos, &square, tile, surface.ink));
            backdrop.add(tile, Paper { colour: surface.paper, edge: self.edge(tile) }, letter);
            let is_river = || self.water_layout() == Some(WaterLayout::River);
            if tile.water > 0 && (tile.in_sight || is_river()) {
                backdrop.add_rippling(pos);
            }
        }
    }

    fn water_layout(&self) -> Option<WaterLayout> {
        self.look.water.map(|water| water.layout)
    }

    fn tile(&self, pos: Pos, square: &Square, spot: PatternPoint, feet: &WallFeet) -> SquareInfo {
        let ground = match square.terrain {
            _ if square.sight == Sight::Unknown => SquareKind::Dark,
            Terrain::Wall | Terrain::Building(_) => SquareKind::Wall,
            Terrain::Floor | Terrain::Passage | Terrain::Road | Terrain::Water | Terrain::Palm => {
                SquareKind::Floor
            }
            _ => SquareKind::Fixture,
        };
        let by_wall = ground != SquareKind::Wall && feet.contains(pos);
        let way = Point::from(pos) - self.hero.into();
        // Squares are twice as tall as wide. The pool of light is half way between round on screen
        // and round in squares.
        let distance = length(way.x * 3 / 4, way.y * 5 / 4);
        let torchlight = byte(smooth(ramp(distance, self.reach, 0)));
        let in_sight = square.sight == Sight::InView;
        let mut tile = SquareInfo { ground, in_sight, by_wall, torchlight, ..Default::default() };
        tile.water = byte(match self.water_layout() {
            Some(WaterLayout::Mapped) if square.terrain == Terrain::Water => WHOLE,
            // Every square of a passage touches a wall, so all of it would be water.
            Some(WaterLayout::Pools | WaterLayout::Moat)
                if square.terrain == Terrain::Passage && spot.blotches(4) < 150 =>
            {
                0
            }
            Some(layout) => scenery::water_depth(layout, spot, tile),
            None => 0,
        });
        tile
    }

    fn add_dark(
        &self,
        backdrop: &mut Backdrop,
        pos: Pos,
        mut tile: SquareInfo,
        spot: PatternPoint,
    ) {
        if !self.has_scenery {
            tile.water = 0;
            let paper = Paper { colour: Rgb888::BLACK, edge: self.edge(tile) };
            return backdrop.add(tile, paper, None);
        }
        let mut paper = scenery::haze(&self.look, spot);
        if self.is_blocky() {
            paper.edge = Edge::Crisp;
        }
        if self.marbling > 0 {
            paper.colour = deep::turned(paper.colour, deep::vein(spot, self.marbling));
        }
        if self.look.era != Era::SixteenColours {
            let torch = multiply(self.look.torch, self.look.torch);
            paper.colour = lit(paper.colour, torch, i32::from(tile.torchlight) / 8);
        }
        if let Some(water) = self.look.water.filter(|_| tile.water > 0) {
            paper.colour = mix(paper.colour, dim(water.depths, 190), tile.water.into());
            backdrop.add_rippling(pos);
        }
        backdrop.add(tile, paper, None);
        let is_clear = !tile.by_wall && !tile.has_foreground;
        if let Some(mark) = scenery::ornament(&self.look, spot).filter(|_| is_clear) {
            backdrop.add_scenery(mark.letter(backdrop.view()));
        }
    }

    fn edge(&self, tile: SquareInfo) -> Edge {
        match (self.look.era, tile.ground) {
            (Era::SixteenColours | Era::EarlyThreeD, _) => Edge::Crisp,
            _ if self.is_blocky() => Edge::Crisp,
            (Era::Interlaced, _) => Edge::Smooth,
            (Era::Tube, SquareKind::Fixture) if tile.by_wall => Edge::Crisp,
            (_, SquareKind::Wall) => Edge::Crisp,
            _ => Edge::Smooth,
        }
    }

    /// Smooth paper under scanlines is the slowest thing to draw, and only the first floor has it.
    fn is_blocky(&self) -> bool {
        self.look.era == Era::Interlaced && self.game.depth().is_deep()
    }

    fn dreams(&self) -> bool {
        self.look.has(Feature::Dream) && !self.style.clean_display
    }

    fn surface(
        &self,
        pos: Pos,
        square: &Square,
        tile: SquareInfo,
        spot: PatternPoint,
    ) -> SquareColours {
        match self.look.era {
            Era::Tube => {
                let (material, daylight) =
                    town::material(self.game, &self.look, pos, square.terrain);
                let by_day =
                    self.in_sight(material, daylight, SquareInfo { by_wall: false, ..tile }, spot);
                town::finish(self.game, self.sky, pos, square.terrain, by_day)
            }
            Era::SixteenColours => sixteen_colours(&self.look, tile),
            _ if !tile.in_sight => self.remembered(square, tile, spot),
            _ => {
                let material =
                    if tile.ground == SquareKind::Wall { self.look.wall } else { self.look.floor };
                let own_light = if square.lit { ROOM_LIGHT } else { LEAST_LIGHT };
                self.in_sight(material, own_light, tile, spot)
            }
        }
    }

    /// A material under its own light and the hero's.
    fn in_sight(
        &self,
        material: Palette,
        own_light: i32,
        tile: SquareInfo,
        spot: PatternPoint,
    ) -> SquareColours {
        let (is_wall, speckle) = (tile.ground == SquareKind::Wall, (spot.bits() >> 24) as i32);
        let torch = match self.look.era {
            Era::EarlyThreeD => i32::from(tile.torchlight) & !0x3f,
            Era::HighDefinition | Era::Tube => i32::from(tile.torchlight) / 2,
            _ => tile.torchlight.into(),
        };
        let blend =
            if is_wall || self.look.era == Era::EarlyThreeD { speckle } else { spot.blotches(5) };
        let mut paper = mix(material.papers[0], material.papers[1], blend);
        let mut ink = material.ink;
        if let Some(water) = self.look.water {
            paper = mix(paper, water.depths, tile.water.into());
            ink = mix(ink, water.gleam, i32::from(tile.water) / 2);
        }
        let corner_shade =
            if tile.by_wall && self.look.era != Era::HighDefinition { 56 } else { 0 };
        let light = between(own_light - corner_shade, WHOLE, torch);
        let caught = match self.look.era {
            _ if is_wall => 150,
            Era::CastShadows => 140,
            _ => 116,
        };
        // Torchlight partly replaces a square's own colour, or amber on blue would be grey.
        // Where there is other light, only the centre of the torchlight shows.
        let has_other_light = own_light > LEAST_LIGHT && self.look.era != Era::CastShadows;
        let warmth = if has_other_light { part(torch, torch) } else { torch };
        let warmth = part(warmth, WHOLE - i32::from(tile.water) * 2 / 3);
        let flame = multiply(self.look.torch, self.look.torch);
        let paper = lit(dim(paper, light - warmth * 2 / 3), flame, part(warmth, caught));
        let ink = mix(dim(ink, light + 24 - speckle / 8), self.look.torch, warmth * 3 / 4);
        SquareColours { paper, ink: below_white(ink) }
    }

    fn remembered(&self, square: &Square, tile: SquareInfo, spot: PatternPoint) -> SquareColours {
        let (memory, speckle) = (self.look.memory, (spot.bits() >> 28) as i32);
        if tile.ground == SquareKind::Wall {
            let paper = 62 + speckle;
            let paper = dim(memory, if self.dreams() { paper * 2 / 3 } else { paper });
            return SquareColours { paper, ink: dim(memory, 215 + 2 * speckle) };
        }
        let mut paper = dim(memory, if square.lit { 38 } else { 24 });
        if let Some(water) = self.look.water {
            paper = mix(paper, dim(water.depths, 150), tile.water.into());
        }
        SquareColours { paper, ink: dim(memory, 210) }
    }

    fn letter(
        &self,
        view: View,
        pos: Pos,
        square: &Square,
        tile: SquareInfo,
        ink: Rgb888,
    ) -> Letter {
        let (column, row) = view.cell(pos);
        let mut letter = Letter::new(column, row, square.terrain.glyph(), ink);
        if self.look.era == Era::Tube {
            town::write_sign(self.game, pos, square.terrain, &mut letter);
        }
        if self.style.clean_display {
            return letter;
        }
        if self.dreams() {
            letter.shear = dream::lean(pos);
            if tile.ground == SquareKind::Wall && !tile.in_sight {
                dream::slump(&mut letter, pos, self.hero, WHOLE);
            }
        }
        match self.look.era {
            Era::Denoising => letter.weight = weight_by_distance(tile),
            Era::Recursion if tile.ground == SquareKind::Wall => {
                letter.form = Form::Mosaic(self.surroundings(pos))
            }
            _ => {}
        }
        letter
    }

    /// The nine squares around a wall, as the hero knows them, the hero among them.
    fn surroundings(&self, pos: Pos) -> [u8; 9] {
        core::array::from_fn(|index| {
            let square = pos.offset(index as i16 % 3 - 1, index as i16 / 3 - 1);
            if square == self.hero {
                return b'@';
            }
            u8::try_from(self.game.terrain(square).map_or('#', Terrain::glyph)).unwrap_or(b'#')
        })
    }
}

fn weight_by_distance(tile: SquareInfo) -> Weight {
    match tile.torchlight {
        _ if !tile.in_sight => Weight::Thin,
        70.. => Weight::Bold,
        1.. => Weight::Regular,
        0 => Weight::Thin,
    }
}

/// With sixteen colours, light is a choice between them.
fn sixteen_colours(look: &PlaceLook, tile: SquareInfo) -> SquareColours {
    let near = tile.in_sight && tile.torchlight > 60;
    let (paper, ink) = match (tile.ground, tile.in_sight) {
        (SquareKind::Wall, true) if near => (Rgb888::BLACK, ega::YELLOW),
        (SquareKind::Wall, true) => (Rgb888::BLACK, look.wall.ink),
        (SquareKind::Wall, false) => (Rgb888::BLACK, look.memory),
        (_, true) if tile.water > 0 => (ega::BLUE, ega::LIGHT_CYAN),
        (_, false) if tile.water > 0 => (hex(0x000055), ega::DARK_GREY),
        (_, true) if near => (Rgb888::BLACK, ega::YELLOW),
        (_, true) => (Rgb888::BLACK, ega::GREY),
        (_, false) => (Rgb888::BLACK, ega::DARK_GREY),
    };
    SquareColours { paper, ink }
}
