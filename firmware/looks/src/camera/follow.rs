//! The close view's movement: it glides after the hero, and draws back for a room or a foe.

use naqbu_records::{Millis, Zoom};
use naqbu_render::{Area, Magnification, Point as GridPoint, Projection};
use naqbu_rules::{Game, Pos, Rect};

use super::framing::{Subjects, reach};
use super::glide::Glide;
use super::{Placement, View};
use crate::maths::WHOLE;
use crate::point::Point;

/// It comes closer again only after there has been room for this many turns, and this long after
/// it last changed, so that it does not pump. For as long after that, only a foe draws it back.
const CALM_TURNS: u8 = 6;
const CALM_TIME: Millis = Millis(3000);
/// Steps at least this close together are a run, which the view leads by so many squares.
const RUNNING: Millis = Millis(130);
const LEAD: Point = Point::new(5 * WHOLE, 5 * WHOLE / 2);

type Pan = Glide<220>;

#[derive(Clone, Debug)]
pub(super) struct Follow {
    zoom: Zoom,
    viewport: Area,
    /// The place on the floor that is in the middle of the viewport.
    centre: [Pan; 2],
    magnification: Glide<420>,
    /// For how many turns a closer view would have done.
    calm_turns: u8,
    /// Where the hero or the cursor last moved to, and when.
    focus: (Pos, Millis),
}

/// The sizes that a zoom may take, from the closest.
const fn sizes(zoom: Zoom) -> &'static [i32] {
    match zoom {
        Zoom::Whole | Zoom::Wide => &[5 * WHOLE / 4],
        Zoom::Close => &[2 * WHOLE, 7 * WHOLE / 4, 3 * WHOLE / 2],
        Zoom::Closest => &[5 * WHOLE / 2],
    }
}

impl Follow {
    pub(super) fn new(zoom: Zoom, viewport: Area, focus: Pos) -> Self {
        let Point { x, y } = focus.into();
        Self {
            zoom,
            viewport,
            centre: [x, y].map(Pan::resting_at),
            magnification: Glide::resting_at(sizes(zoom)[0]),
            calm_turns: 0,
            focus: (focus, Millis(0)),
        }
    }

    /// Already at rest on the hero.
    pub(super) fn framing(zoom: Zoom, viewport: Area, game: &Game) -> Self {
        let mut follow = Self::new(zoom, viewport, game.pos());
        follow.after_turn(game, Millis(0));
        follow.cut();
        follow
    }

    pub(super) const fn fitted(&self) -> (Zoom, Area) {
        (self.zoom, self.viewport)
    }

    /// On a new floor, keeps the size and the hero's place on screen until the next turn, so that the
    /// old floor can turn into the new around the hero.
    pub(super) fn carry_over(&mut self, hero: Pos) {
        let Point { x, y } = Point::from(hero) + (self.target() - self.focus.0.into());
        (self.centre, self.focus.0) = ([x, y].map(Pan::resting_at), hero);
        self.calm_turns = CALM_TURNS;
        self.cut();
    }

    pub(super) fn after_turn(&mut self, game: &Game, now: Millis) {
        let subjects = Subjects::of(game);
        let (wanted, current) = (self.size_for(&subjects), self.magnification.target());
        let is_quiet = subjects.foes.is_none();
        let has_room = wanted > current && is_quiet;
        self.calm_turns = if has_room { self.calm_turns.saturating_add(1) } else { 0 };
        let is_settled = now - self.magnification.since() >= CALM_TIME;
        // A corridor leads to a room, for which it might have to draw back again at once.
        let comes_in = self.calm_turns >= CALM_TURNS && is_settled && subjects.is_in_a_room();
        let has_just_come_in = self.magnification.is_rising() && !is_settled;
        if comes_in || (wanted < current && !(has_just_come_in && is_quiet)) {
            self.magnification.send(wanted, now);
        }
        self.aim(&subjects, now);
    }

    /// Keeps the cursor in the middle, or with none goes back to the hero.
    pub(super) fn look_at(&mut self, game: &Game, cursor: Option<Pos>, now: Millis) {
        let hero = Subjects::of(game);
        self.aim(&cursor.map_or(hero, |cursor| hero.with_cursor(cursor)), now);
    }

    pub(super) fn zoom_to(&mut self, zoom: Zoom, game: &Game, now: Millis) {
        let subjects = Subjects::of(game);
        self.zoom = zoom;
        self.magnification.send(self.size_for(&subjects), now);
        self.aim(&subjects, now);
    }

    /// Brings a square to one of the terminal's cells, until the next turn.
    pub(super) fn pin(&mut self, square: Pos, (column, row): (i16, i16), now: Millis) {
        let way = Area::new(column, row, 1, 1).middle() - self.viewport.middle();
        self.send(Point::from(square) - self.on_floor(way), now);
    }

    /// Moves it at once by so many of the terminal's cells, until the next turn.
    pub(super) fn pan(&mut self, east: i16, south: i16) {
        let way = self.on_floor(GridPoint::new(east.into(), south.into()) * WHOLE);
        let Point { x, y } = self.target() + way;
        let far = Point::from(Pos::new(Rect::MAP.right, Rect::MAP.bottom));
        self.centre = [x.clamp(0, far.x), y.clamp(0, far.y)].map(Pan::resting_at);
    }

    /// Ends every glide.
    pub(super) fn cut(&mut self) {
        self.centre = self.centre.map(|axis| Pan::resting_at(axis.target()));
        self.magnification = Glide::resting_at(self.magnification.target());
    }

    /// As of `now`, or with no time as it will come to rest.
    pub(super) fn placement(&self, now: Option<Millis>) -> Placement {
        let now = now.unwrap_or(Millis(u64::MAX));
        let centre = Point::new(self.centre[0].at(now), self.centre[1].at(now));
        let magnification = Magnification::new(self.magnification.at(now));
        // A square more on each side, so that light blends right up to the viewport's edge. A
        // glow reaches over twice as many columns as rows, so there are two more across.
        let shown = reach(self.viewport, magnification);
        let (across, down) = ((shown.x * 9 / 8 / WHOLE + 3) as i16, (shown.y / WHOLE + 2) as i16);
        let ((column, row), middle) = (self.viewport.centre(), centre.square());
        let cells = Area::new(column - across, row - down, 2 * across + 1, 2 * down + 1);
        let Point { x, y } = centre - middle.into();
        let centre = cells.middle() + GridPoint::new(x, y);
        Placement {
            view: View::new(middle.offset(-across, -down), cells),
            projection: Some(Projection { viewport: self.viewport, magnification, centre }),
        }
    }

    fn size_for(&self, subjects: &Subjects) -> i32 {
        let sizes = sizes(self.zoom);
        let holds = |&&size: &&i32| subjects.fit(self.viewport, Magnification::new(size));
        *sizes.iter().find(holds).unwrap_or(&sizes[sizes.len() - 1])
    }

    fn aim(&mut self, subjects: &Subjects, now: Millis) {
        let (from, moved_at) = self.focus;
        let (focus, mut lead) = (subjects.focus, Point::default());
        if from != focus {
            self.focus = (focus, now);
        }
        if from.distance(focus) == 1 && now - moved_at <= RUNNING {
            lead = Point::new(
                LEAD.x * i32::from(focus.x - from.x),
                LEAD.y * i32::from(focus.y - from.y),
            );
        }
        let size = Magnification::new(self.magnification.target());
        self.send(subjects.centre(self.target(), lead, self.viewport, size), now);
        // Gliding after a teleport would leave the hero off the screen.
        let (way, shown) = (Point::from(focus) - from.into(), reach(self.viewport, size));
        if way.x.abs() > shown.x || way.y.abs() > shown.y {
            self.cut();
        }
    }

    fn send(&mut self, Point { x, y }: Point, now: Millis) {
        self.centre[0].send(x, now);
        self.centre[1].send(y, now);
    }

    fn target(&self) -> Point {
        Point::new(self.centre[0].target(), self.centre[1].target())
    }

    fn on_floor(&self, GridPoint { x, y }: GridPoint) -> Point {
        let size = Magnification::new(self.magnification.target());
        Point::new(size.reduce(x), size.reduce(y))
    }
}
