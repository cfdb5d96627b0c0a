//! The map's promises, checked on the scenes that it paints.

mod deep;
mod depths;
mod eras;
mod letters;
mod marks;
mod motion;
mod showing;

use naqbu_bot::{Bot, Goal};
use naqbu_looks::{Frame, Looks, Showcase};
use naqbu_records::{Millis, Zoom};
use naqbu_render::{Layer, Letter, Scene};
use naqbu_rules::{Class, Command, Depth, Game, Pos, Rect, Sight, Start};

/// A game, and the looks that have watched it up to `now`.
#[derive(Clone)]
struct Viewing {
    name: String,
    game: Box<Game>,
    looks: Box<Looks>,
    now: Millis,
}

impl Viewing {
    fn new(name: impl ToString, game: Game) -> Self {
        let mut looks = Box::<Looks>::default();
        looks.enter(&game, Millis(0));
        Self { name: name.to_string(), game: Box::new(game), looks, now: Millis(0) }
    }

    /// Just after the scene's command.
    fn of(showcase: Showcase) -> Self {
        let mut viewing = Self::new(showcase, showcase.game());
        showcase.perform(&mut viewing.game);
        viewing.now = showcase.start();
        viewing.looks.observe(&viewing.game, viewing.now);
        viewing
    }

    /// A floor's scene before its command, with the hero alone on it.
    fn emptied(depth: Depth) -> Self {
        let mut game = Showcase::Floor(depth).game();
        game.stage().clear_monsters();
        Self::new(depth, game)
    }

    fn all() -> impl Iterator<Item = Self> {
        Showcase::all().map(Self::of)
    }

    /// The bot plays each floor, and `check` sees every `stride`th turn.
    fn in_play(stride: usize, mut check: impl FnMut(&mut Self)) {
        for depth in (1..=10).map(Depth) {
            let class = if depth.0 % 2 == 0 { Class::Asipu } else { Class::Warrior };
            let game = Game::new(Start { floor: Some(depth), ..Start::new(11, class) });
            let (mut viewing, mut bot) = (Self::new(depth, game), Bot::new(Goal::Entertain));
            for turn in 0..300 {
                let Some(command) = bot.decide(&viewing.game) else { break };
                viewing.apply(command, 40);
                if turn % stride == 0 {
                    check(&mut viewing);
                }
            }
        }
    }

    fn apply(&mut self, command: Command, after: u64) {
        self.now += Millis(after);
        if self.game.apply(command).is_ok() {
            self.looks.observe(&self.game, self.now);
        }
    }

    fn frame(&self, after: u64) -> Frame {
        Frame::at(self.now + Millis(after))
    }

    fn paint(&mut self, frame: &Frame) -> Box<Scene> {
        let mut scene = Box::<Scene>::default();
        self.looks.paint(&self.game, frame, &mut scene);
        self.looks.grade(&self.game, frame, &mut scene);
        scene
    }

    fn paint_after(&mut self, after: u64) -> Box<Scene> {
        self.paint(&self.frame(after))
    }

    fn paint_close(&mut self, after: u64) -> Box<Scene> {
        let frame =
            Frame { zoom: Zoom::Close, viewport: Frame::CLOSE_VIEWPORT, ..self.frame(after) };
        self.looks.fit(&self.game, &frame, Frame::VIEWPORT);
        self.paint(&frame)
    }

    fn cell(&self, square: Pos) -> (i16, i16) {
        self.looks.placement(&Frame::at(Millis(0))).grid_cell(square)
    }

    /// The squares in the viewport, with their cells.
    fn shown(&self) -> impl Iterator<Item = (Pos, (i16, i16))> + '_ {
        let squares = Rect::MAP.squares().map(|square| (square, self.cell(square)));
        squares.filter(|&(_, (column, row))| Frame::VIEWPORT.contains(column, row))
    }

    /// The letters that the rules allow a square to show.
    fn allowed(&self, pos: Pos) -> Vec<char> {
        let square = self.game.square(pos);
        // A market's stall is a door with no roof to write on.
        let signs =
            self.game.lots().iter().filter(|_| self.game.depth().is_town()).flat_map(|lot| {
                (0..).map(|east| lot.sign.offset(east, 0)).zip(lot.building.row().sign.chars())
            });
        if pos == self.game.pos() {
            vec!['@']
        } else if let Some(creature) = self.game.creature_at(pos) {
            vec![creature.kind.row().glyph]
        } else if let Some(kind) = square.last_seen {
            let stairs = Some(square.terrain.glyph()).filter(|glyph| "<>".contains(*glyph));
            vec![stairs.unwrap_or(kind.row().glyph)]
        } else if square.sight == Sight::Unknown {
            vec![' ']
        } else if let Some((_, letter)) = signs.into_iter().find(|&(place, _)| place == pos) {
            vec![letter]
        } else {
            let lying = square.item.map(|item| item.glyph()).or(square.gold.map(|_| '$'));
            let terrain =
                Some(square.terrain.glyph()).filter(|&glyph| glyph != '.' || lying.is_none());
            lying.into_iter().chain(terrain).collect()
        }
    }
}

fn home(letter: &Letter) -> (i16, i16) {
    (letter.column, letter.row)
}

fn on_layer(scene: &Scene, layer: Layer) -> impl Iterator<Item = &Letter> {
    scene.map.letters().iter().filter(move |letter| letter.layer == layer)
}

fn squares(scene: &Scene) -> impl Iterator<Item = &Letter> {
    on_layer(scene, Layer::Square)
}

fn walls(scene: &Scene) -> impl Iterator<Item = &Letter> {
    squares(scene).filter(|letter| letter.glyph == '#')
}
