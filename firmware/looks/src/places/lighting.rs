//! Works out a view's backdrop: the light on each square, and what the era does to its letter.

use naqbu_render::{Edge, Form, Letter, Paper, Rgb888, RgbColor, Weight};
use naqbu_rules::{Game, Pos, Sight, Square, Terrain};

use super::foreground::Foreground;
use super::scenery::{self, PatternPoint, Patterns};
use super::sky::Sky;
use super::style::{Era, Feature, PlaceLook, SquareColours, WaterLayout};
use super::walls::SquareSet;
use super::{deep, denoising, dream, flood, frost, shadows, strange, surfaces, town};
use crate::Style;
use crate::camera::View;
use crate::canvas::{Backdrop, Mark, Point, SquareInfo, SquareKind};
use crate::colours::{dim, mix};
use crate::maths::{WHOLE, byte, length, ramp, smooth};

/// Everything that the backdrop depends on.
pub(crate) struct Lighting<'a> {
    game: &'a Game,
    look: PlaceLook,
    sky: Sky,
    /// Only in the town's era.
    eridu: Option<town::Streets>,
    style: Style,
    has_scenery: bool,
    hero: Pos,
    reach: i32,
    salt: u32,
    /// How far the colours stray from one part of the floor to another.
    marbling: i32,
    /// The whirlpool gives the dark its colours instead.
    has_whirlpool: bool,
}

impl<'a> Lighting<'a> {
    pub(crate) fn new(game: &'a Game, style: Style, has_scenery: bool) -> Self {
        let (look, salt) = (super::look_in(game), game.seed() as u32 ^ game.depth().0);
        let (sky, reach) = (Sky::over(game), super::torch_reach(game));
        let marbling = deep::marbling(game.site(), &look);
        let eridu = (look.era == Era::Tube).then(|| town::Streets::of(game));
        let has_whirlpool = strange::has_whirlpool(game, style);
        Self {
            game,
            look,
            sky,
            style,
            has_scenery,
            hero: game.pos(),
            reach,
            salt,
            marbling,
            has_whirlpool,
            eridu,
        }
    }

    pub(crate) fn bake(&self, view: View, backdrop: &mut Backdrop, foreground: &mut Foreground) {
        backdrop.reset(view);
        foreground.reset(self.game);
        let feet = SquareSet::wall_feet(view.squares(), self.game);
        let edge = (self.look.era == Era::Denoising)
            .then(|| denoising::KnownEdge::within(view.squares(), self.game));
        let patterns = Patterns::new(self.salt);
        for pos in view.squares().squares() {
            let spot = patterns.at(pos);
            if self.game.sight(pos) == Sight::Unknown {
                let mut tile = self.tile(pos, Sight::Unknown, Terrain::Wall, spot, &feet);
                tile.has_foreground = foreground.stands_on(pos);
                tile.noise = edge.as_ref().map_or(0, |edge| edge.noise(pos));
                self.add_dark(backdrop, foreground, pos, tile, spot);
                continue;
            }
            let square = self.game.square(pos);
            let mut tile = self.tile(pos, square.sight, square.terrain, spot, &feet);
            tile.has_foreground = foreground.note(pos, &square, &self.look);
            let mut surface = self.surface(pos, &square, tile, spot);
            if self.marbling > 0 {
                let turn = deep::vein(spot, self.marbling);
                surface.paper = deep::turned(surface.paper, turn);
                surface.ink = deep::turned(surface.ink, turn);
            }
            if self.game.flood().is_some() {
                surface = flood::muted(&self.look, surface, tile.ground);
            }
            let letter =
                (!tile.has_foreground).then(|| self.letter(view, pos, &square, tile, surface.ink));
            backdrop.add(pos, tile, Paper { colour: surface.paper, edge: self.edge(tile) }, letter);
            let is_river = || self.water_layout() == Some(WaterLayout::River);
            if tile.water > 0 && (tile.in_sight || is_river()) {
                backdrop.add_rippling(pos);
            }
        }
    }

    fn water_layout(&self) -> Option<WaterLayout> {
        self.look.water.map(|water| water.layout)
    }

    #[inline(always)]
    fn tile(
        &self,
        pos: Pos,
        sight: Sight,
        terrain: Terrain,
        spot: PatternPoint,
        feet: &SquareSet,
    ) -> SquareInfo {
        let ground = match terrain {
            _ if sight == Sight::Unknown => SquareKind::Dark,
            Terrain::Wall | Terrain::Building(_) => SquareKind::Wall,
            Terrain::Floor | Terrain::Passage | Terrain::Road | Terrain::Water | Terrain::Palm => {
                SquareKind::Floor
            }
            _ => SquareKind::Fixture,
        };
        let by_wall = ground != SquareKind::Wall && feet.contains(pos);
        let way = self.way_to(pos);
        // Squares are twice as tall as wide. The pool of light is half way between round on screen
        // and round in squares.
        let distance = length(way.x * 3 / 4, way.y * 5 / 4);
        let torchlight =
            if distance < self.reach { byte(smooth(ramp(distance, self.reach, 0))) } else { 0 };
        let in_sight = sight == Sight::InView;
        let mut tile = SquareInfo { ground, in_sight, by_wall, torchlight, ..Default::default() };
        tile.evenly_lit = self.look.era == Era::HighDefinition;
        tile.water = byte(match self.water_layout() {
            Some(WaterLayout::Mapped) if terrain == Terrain::Water => WHOLE,
            // Every square of a passage touches a wall, so all of it would be water.
            Some(WaterLayout::Pools | WaterLayout::Moat)
                if terrain == Terrain::Passage && spot.blotches(4) < 150 =>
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
        foreground: &Foreground,
        pos: Pos,
        mut tile: SquareInfo,
        spot: PatternPoint,
    ) {
        if !self.has_scenery {
            tile.water = 0;
            let paper = Paper { colour: Rgb888::BLACK, edge: self.edge(tile) };
            return backdrop.add(pos, tile, paper, None);
        }
        // That era all but blacks the dark out, so under the whirlpool no pattern in it would show.
        let mut paper = match self.look.era {
            Era::Lensing if self.has_whirlpool => scenery::even_haze(&self.look),
            _ => scenery::haze(&self.look, spot),
        };
        if self.is_blocky() {
            paper.edge = Edge::Crisp;
        }
        if self.marbling > 0 && !self.has_whirlpool {
            paper.colour = deep::turned(paper.colour, deep::vein(spot, self.marbling));
        }
        paper.colour = match self.look.era {
            Era::CastShadows => shadows::dark_in_pool(&self.look, paper.colour, self.way_to(pos)),
            _ => surfaces::unexplored(&self.look, paper.colour, tile),
        };
        if self.game.flood().is_some() {
            paper.colour = flood::muted_ground(paper.colour);
        }
        if let Some(water) = self.look.water.filter(|_| tile.water > 0) {
            paper.colour = mix(paper.colour, dim(water.depths, 190), tile.water.into());
            backdrop.add_rippling(pos);
        }
        backdrop.add(pos, tile, paper, None);
        let is_clear = !tile.by_wall && !tile.has_foreground;
        let fits = |mark: &Mark| is_clear && (mark.size <= WHOLE || !foreground.stands_near(pos));
        // In the Flood a wave means the water.
        let suits = |mark: &Mark| mark.glyph != '≈' || self.game.flood().is_none();
        if let Some(mark) = scenery::ornament(&self.look, spot).filter(fits).filter(suits) {
            backdrop.add_scenery(mark.letter(backdrop.view()));
        }
    }

    fn edge(&self, tile: SquareInfo) -> Edge {
        match (self.look.era, tile.ground) {
            (Era::SixteenColours | Era::EarlyThreeD, _) => Edge::Crisp,
            _ if self.is_blocky() => Edge::Crisp,
            (_, SquareKind::Wall) if self.game.flood().is_some() => Edge::Crisp,
            (Era::Interlaced | Era::Denoising, _) => Edge::Smooth,
            (Era::FrostedGlass, _) if !tile.in_sight => Edge::Smooth,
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
        let look = &self.look;
        if let Some(streets) = &self.eridu {
            let (material, daylight) = streets.material(look, pos, square.terrain);
            let tile = SquareInfo { by_wall: false, ..tile };
            let by_day = surfaces::under_light(look, material, daylight, tile, spot);
            return streets.finish(self.game, self.sky, pos, square.terrain, by_day);
        }
        let colours = match look.era {
            Era::SixteenColours => return surfaces::sixteen_colours(look, tile),
            _ if tile.in_sight => surfaces::in_sight(look, square.lit, tile, spot),
            _ => surfaces::remembered(look, square.lit, tile, spot),
        };
        match look.era {
            Era::CastShadows => shadows::in_pool(look, colours, tile, self.way_to(pos)),
            Era::FrostedGlass if !tile.in_sight => frost::misted(look, colours, tile),
            _ => colours,
        }
    }

    fn way_to(&self, pos: Pos) -> Point {
        Point::from(pos) - self.hero.into()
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
        // A floor's dot would not be seen to lean.
        if self.dreams() && tile.ground == SquareKind::Wall {
            if tile.in_sight {
                letter.shear = dream::lean(pos);
            } else {
                dream::slump(&mut letter, pos, self.hero, WHOLE);
            }
        }
        match self.look.era {
            Era::Interlaced | Era::CastShadows if tile.in_sight => letter.weight = Weight::Bold,
            Era::Denoising => denoising::weigh(&mut letter, tile, self.way_to(pos)),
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
