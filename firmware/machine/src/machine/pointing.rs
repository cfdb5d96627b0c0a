//! Routes a finger or the mouse to whatever it has landed on.

use naqbu_records::Millis;
use naqbu_render::{Point, Scene};
use naqbu_rules::{Direction, Pos};
use naqbu_ui::input::{Gesture, PlayerInput};
use naqbu_ui::target::Target;

use super::Machine;
use super::pointer_marks::{Cell, cell_under};
use crate::action::Action;
use crate::controls::{FingerMotion, Fingers, STILL_HELD};
use crate::input::{Input, Pixel, Pointing, Zooming};
use crate::play::Play;
use crate::screen::Screen;
use crate::session::Anchor;

/// A second click within this long makes a double click.
const DOUBLE_CLICK: Millis = Millis(280);
/// A tap may wander this share of the screen's shorter side.
const SLOP_SHARE: u32 = 50;
/// How many cells apart the halves of a double click may be.
const DOUBLE_CLICK_REACH: u16 = 2;

#[derive(Default)]
pub(super) struct Touch {
    fingers: Fingers,
    /// What the first finger came down on, until it has done its work.
    pressed: Option<Target>,
    /// The cell that a drag last reached.
    dragged_to: Cell,
    /// A tap on bare floor, which may prove to be half of a double click. The camera has moved
    /// by then, so it is the cell that is compared and not the square.
    first_click: Option<(Cell, Millis)>,
    /// The Flood's touch key for a direction, while a finger is on it.
    held: Option<Direction>,
}

impl Machine {
    /// Tells the machine what a finger or the mouse did. `scene` must have just been composed,
    /// since what a tap means depends on what is under it.
    pub fn point(&mut self, at: Millis, pointing: Pointing, scene: &Scene) {
        self.tick(at);
        self.operator.note_input(Input::Point(pointing), &mut self.shared);
        let (now, monitor) = (self.shared.now, self.shared.monitor);
        let under = |pixel| cell_under(pixel, scene, monitor);
        match pointing {
            Pointing::Down(finger, pixel) => {
                if self.touch.fingers.land(finger, pixel, now) {
                    self.pointer_marks.landed = Some((pixel, now));
                    self.press(under(pixel), scene);
                    self.act_on_landing(under(pixel), self.square_under(pixel, scene));
                }
            }
            Pointing::Move(finger, pixel) => {
                self.pointer_marks.hover = Some((pixel, now));
                let slop = monitor.width.min(monitor.height) / SLOP_SHARE;
                match self.touch.fingers.moved(finger, pixel, slop) {
                    Some(FingerMotion::Drag(pixel)) => self.drag(under(pixel)),
                    Some(FingerMotion::Pinch(zooming, pixel)) if self.is_on_the_map() => {
                        self.zoom(zooming, pixel, scene);
                    }
                    _ => {}
                }
            }
            Pointing::Up(finger) => {
                let Some(pixel) = self.touch.fingers.lift(finger) else { return };
                // The screen may have changed under the finger.
                let target = target_at(under(pixel), scene);
                if self.touch.pressed.take() == Some(target) {
                    self.tap(target, under(pixel), self.square_under(pixel, scene));
                }
            }
            Pointing::Lost(finger) => {
                self.touch.fingers.lift(finger);
                self.touch.pressed = None;
            }
            Pointing::Wheel(zooming, pixel) => self.turn_mouse_wheel(zooming, pixel, scene),
        }
    }

    pub(super) fn tick_touch(&mut self) {
        let now = self.shared.now;
        if let Some(Target::Step(direction)) = self.touch.pressed
            && self.touch.fingers.resting_for(now) >= Some(self.shared.setup.timings.walk.delay)
        {
            self.touch.pressed = None;
            self.route(PlayerInput::Gesture(Gesture::Run(direction)));
        }
        self.touch.held.take_if(|_| self.touch.fingers.resting_for(now).is_none());
        if let Some(direction) = self.touch.held
            && now.0.is_multiple_of(STILL_HELD.0)
            && self.is_fighting_flood()
        {
            self.route(PlayerInput::Gesture(Gesture::Repeat(direction)));
        }
    }

    /// In a fight of the Flood, a tap counts when the finger lands and not when it lifts.
    fn act_on_landing(&mut self, cell: Cell, square: Option<Pos>) {
        let is_fighting = self.is_fighting_flood();
        let target = self.touch.pressed.take_if(|_| is_fighting);
        self.touch.held = if let Some(Target::Step(way)) = target { Some(way) } else { None };
        target.into_iter().for_each(|target| self.tap(target, cell, square));
    }

    fn press(&mut self, cell: Cell, scene: &Scene) {
        let counts = !self.shared.controls.is_deaf(self.shared.now) && !self.wake(false);
        let is_double = self.touch.first_click.take().is_some_and(|(first, at)| {
            let apart = first.0.abs_diff(cell.0).max(first.1.abs_diff(cell.1));
            self.shared.now < at + DOUBLE_CLICK && apart <= DOUBLE_CLICK_REACH
        });
        self.touch.pressed = (counts && !is_double).then(|| target_at(cell, scene));
        self.touch.dragged_to = cell;
        if is_double && self.is_on_the_map() {
            self.perform(Action::ResetView);
        }
    }

    fn drag(&mut self, cell: Cell) {
        let from = core::mem::replace(&mut self.touch.dragged_to, cell);
        match self.touch.pressed {
            None | Some(Target::Step(_) | Target::Button(_)) => {}
            Some(_) if self.is_on_the_map() => {
                if let Screen::Session(session) = &mut self.screen {
                    session.world_mut().looks.pan(from.0 - cell.0, from.1 - cell.1);
                }
            }
            Some(_) => {
                let way = if cell.1 < from.1 { Direction::South } else { Direction::North };
                (0..cell.1.abs_diff(from.1)).for_each(|_| self.scroll(way));
            }
        }
    }

    fn turn_mouse_wheel(&mut self, zooming: Zooming, pixel: Pixel, scene: &Scene) {
        if self.is_on_the_map() {
            self.zoom(zooming, pixel, scene);
        } else if !self.wake(false) {
            self.scroll(if zooming == Zooming::In { Direction::North } else { Direction::South });
        }
    }

    fn zoom(&mut self, zooming: Zooming, pixel: Pixel, scene: &Scene) {
        self.shared.last_input = self.shared.now;
        let cell = cell_under(pixel, scene, self.shared.monitor);
        let square =
            self.square_under(pixel, scene).filter(|_| target_at(cell, scene) == Target::Map);
        if let Screen::Session(session) = &mut self.screen {
            let anchor = square.map(|square| Anchor { square, cell });
            session.zoom(zooming, anchor, &mut self.player, &self.shared);
        }
    }

    fn square_under(&self, Pixel { x, y }: Pixel, scene: &Scene) -> Option<Pos> {
        let (screen, pixel) = (self.shared.monitor.size(), Point::new(x.into(), y.into()));
        let cell =
            scene.mounting().square_at(screen, scene.framing.drift, &scene.projection, pixel);
        Some(self.screen.world()?.placement(self.shared.now).square_at(cell))
    }

    /// As a held stick does, it stops at the ends of a list and enters no seal.
    fn scroll(&mut self, way: Direction) {
        self.route(PlayerInput::Gesture(Gesture::Repeat(way)));
    }

    fn tap(&mut self, target: Target, cell: Cell, square: Option<Pos>) {
        match target {
            Target::Cover => {}
            Target::Button(button) => self.route(PlayerInput::Gesture(Gesture::Button(button))),
            Target::Arrow(way) | Target::Step(way) => {
                self.route(PlayerInput::Gesture(Gesture::Push(way)))
            }
            Target::Row(row) => {
                match self.operator.is_open() {
                    true => self.operator.focus_row(row.into()),
                    false => self.player.menus.focus(row.into()),
                }
                self.route(PlayerInput::A);
            }
            Target::Card(card) => {
                self.route(PlayerInput::Tab(card));
                self.route(PlayerInput::A);
            }
            Target::Tab(tab) => self.route(PlayerInput::Tab(tab)),
            Target::Letter(place) => {
                match &mut self.screen {
                    _ if self.operator.is_open() => self.operator.focus_letter(place.into()),
                    Screen::Flood(flood) => flood.focus_letter(place.into()),
                    _ => self.player.draft.cursor = place.into(),
                }
                self.route(PlayerInput::A);
            }
            Target::Spoke(direction) => self.on_play(|play| play.tap_spoke(direction)),
            Target::Map => square.into_iter().for_each(|square| self.tap_map(cell, square)),
            Target::Key(key) => self.on_play(|play| play.tap_key(key)),
            Target::Carried(slot) => self.on_play(|play| play.tap_carried(slot)),
            Target::Creature(index) => self.on_play(|play| play.tap_creature(index.into())),
        }
    }

    fn tap_map(&mut self, cell: Cell, square: Pos) {
        if let Screen::Flood(flood) = &mut self.screen {
            return flood.tap_square(square, &mut self.shared);
        }
        let Some(session) = self.screen.session() else { return };
        if session.is_view_moved(&self.player) && session.play().is_bare_floor(square) {
            self.touch.first_click = Some((cell, self.shared.now));
        }
        self.on_play(|play| play.tap_square(square));
    }

    fn on_play(&mut self, meaning: impl FnOnce(&mut Play) -> Option<Action>) {
        let is_free = self.is_on_the_map() && !self.shared.store.is_blocking_input();
        let session = self.screen.session_mut().filter(|_| is_free);
        if let Some(action) = session.and_then(|it| it.tap(meaning)) {
            self.perform(action);
        }
    }
}

fn target_at((column, row): Cell, scene: &Scene) -> Target {
    scene.regions.at(column, row).and_then(Target::of).unwrap_or(Target::Cover)
}
