//! Routes a finger or the mouse to whatever it has landed on.

use naqbu_records::Millis;
use naqbu_render::{Layer, Letter, Offset, Point, Scene, UNIT};
use naqbu_rules::{Direction, Pos};

use super::{Machine, Screen};
use crate::action::Action;
use crate::controls::{Button, Fingers, Gesture, Stroke};
use crate::input::{Input, Pixel, Pointing};
use crate::menus::Cue;
use crate::setup::{PointingDevice, Shell, Zooming};
use crate::ui::target::Target;
use crate::ui::theme;

/// A second click within this long makes a double click.
const DOUBLE_CLICK: Millis = Millis(280);
/// The cabinet's mouse pointer hides after this long at rest.
const POINTER_LIFE: Millis = Millis(5000);
/// A tap may wander this share of the screen's shorter side.
const SLOP_SHARE: u32 = 50;

type Cell = (i16, i16);

#[derive(Default)]
pub(super) struct Touch {
    fingers: Fingers,
    /// What the first finger came down on, until it has done its work.
    pressed: Option<Target>,
    /// The cell that a drag last reached.
    dragged_to: Cell,
    /// A tap on bare floor, waiting to see whether it is half of a double click.
    first_click: Option<(Pos, Millis)>,
    hover: Option<(Pixel, Millis)>,
}

impl Machine {
    /// Tells the machine what a finger or the mouse did. `scene` must have just been composed,
    /// since what a tap means depends on what is under it.
    pub fn point(&mut self, at: Millis, pointing: Pointing, scene: &Scene) {
        self.tick(at);
        self.overhear(Input::Point(pointing));
        match pointing {
            Pointing::Down(finger, pixel) => {
                if self.touch.fingers.land(finger, pixel, self.now) {
                    self.press(pixel, scene);
                }
            }
            Pointing::Move(finger, pixel) => {
                self.touch.hover = Some((pixel, self.now));
                let slop = self.monitor.width.min(self.monitor.height) / SLOP_SHARE;
                match self.touch.fingers.moved(finger, pixel, slop) {
                    Some(Stroke::Drag(pixel)) => self.drag(self.cell_under(pixel, scene)),
                    Some(Stroke::Pinch(zooming, pixel)) if self.is_on_the_map() => {
                        self.last_input = self.now;
                        self.zoom(zooming, Some(self.cell_under(pixel, scene)));
                    }
                    _ => {}
                }
            }
            Pointing::Up(finger) => {
                let Some(pixel) = self.touch.fingers.lift(finger) else { return };
                let cell = self.cell_under(pixel, scene);
                // The screen may have changed under the finger.
                if let Some(target) =
                    self.touch.pressed.take().filter(|&was| was == target_at(cell, scene))
                {
                    self.tap(target, cell);
                }
            }
            Pointing::Lost(finger) => {
                self.touch.fingers.lift(finger);
                self.touch.pressed = None;
            }
            Pointing::Wheel(zooming, pixel) => self.roll(zooming, self.cell_under(pixel, scene)),
        }
    }

    pub(super) fn tick_touch(&mut self) {
        if let Some(Target::Step(direction)) = self.touch.pressed
            && self.touch.fingers.resting_for(self.now) >= Some(self.setup.timings.walk.delay)
        {
            self.touch.pressed = None;
            self.obey(Cue::Gesture(Gesture::Run(direction)));
        }
        if let Some((square, _)) =
            self.touch.first_click.take_if(|(_, at)| self.now >= *at + DOUBLE_CLICK)
        {
            self.on_play(|play| play.tap_square(square));
        }
    }

    /// A desktop has a pointer of its own.
    pub(super) fn draw_mouse_pointer(&self, scene: &mut Scene) {
        let ours =
            self.setup.shell == Shell::Cabinet && self.monitor.pointer == PointingDevice::Mouse;
        let Some((pixel, _)) =
            self.touch.hover.filter(|(_, at)| ours && self.now < *at + POINTER_LIFE)
        else {
            return;
        };
        let (fine, unit) = (self.locate(pixel, scene), i32::from(UNIT));
        let (column, row) = self.cell_under(pixel, scene);
        let offset = Offset::new(fine.x.rem_euclid(unit), fine.y.rem_euclid(unit) - unit / 3);
        let arrow = Letter::mark(column, row, offset, '↖', theme::BRIGHT);
        let shadow = Letter::glow(
            column,
            row,
            naqbu_render::Scale::round(3 * UNIT as u16),
            theme::NIGHT,
            220,
        );
        for letter in
            [Letter { offset, ..shadow }, Letter { weight: naqbu_render::Weight::Bold, ..arrow }]
        {
            scene.map.push(Letter { layer: Layer::Overlay, ..letter });
        }
    }

    fn press(&mut self, pixel: Pixel, scene: &Scene) {
        let cell = self.cell_under(pixel, scene);
        let counts = !self.controls.is_deaf(self.now) && !self.is_used_up(false);
        (self.touch.pressed, self.touch.dragged_to) =
            (counts.then(|| target_at(cell, scene)), cell);
    }

    fn drag(&mut self, cell: Cell) {
        let from = core::mem::replace(&mut self.touch.dragged_to, cell);
        match self.touch.pressed {
            None | Some(Target::Step(_) | Target::Button(_)) => {}
            Some(_) if self.is_on_the_map() => self.pan(from.0 - cell.0, from.1 - cell.1),
            Some(_) => {
                let way = if cell.1 < from.1 { Direction::South } else { Direction::North };
                (0..cell.1.abs_diff(from.1)).for_each(|_| self.scroll(way));
            }
        }
    }

    fn roll(&mut self, zooming: Zooming, cell: Cell) {
        if self.is_on_the_map() {
            self.last_input = self.now;
            self.zoom(zooming, Some(cell));
        } else if !self.is_used_up(false) {
            self.scroll(if zooming == Zooming::In { Direction::North } else { Direction::South });
        }
    }

    /// As a held stick does, it stops at the ends of a list and enters no seal.
    fn scroll(&mut self, way: Direction) {
        self.obey(Cue::Gesture(Gesture::Repeat(way)));
    }

    fn tap(&mut self, target: Target, cell: Cell) {
        let press = |button| Cue::Gesture(Gesture::Button(button));
        match target {
            Target::Cover => {}
            Target::Button(button) => self.obey(press(button)),
            Target::Arrow(direction) | Target::Step(direction) => {
                self.obey(Cue::Gesture(Gesture::Push(direction)))
            }
            Target::Row(row) => {
                self.open_menus().focus(row.into());
                self.obey(press(Button::A));
            }
            Target::Tab(tab) => self.obey(Cue::Tab(tab)),
            Target::Letter(place) => {
                let draft =
                    if self.service.is_open() { &mut self.service.draft } else { &mut self.draft };
                draft.cursor = place.into();
                self.obey(press(Button::A));
            }
            Target::Spoke(direction) => self.on_play(|play| play.tap_spoke(direction)),
            Target::Map => self.tap_map(cell),
            Target::Key(key) => self.on_play(|play| play.tap_key(key)),
            Target::Carried(slot) => self.on_play(|play| play.tap_carried(slot)),
            Target::Creature(index) => self.on_play(|play| play.tap_creature(index.into())),
        }
    }

    fn tap_map(&mut self, (column, row): Cell) {
        let Some(play) = self.screen.play() else { return };
        let corner = self.view.shown.unwrap_or_default();
        let square = play.world.square_at(corner.column + column, corner.row + row);
        if self.touch.first_click.take().is_some_and(|(first, _)| first.distance(square) <= 1) {
            self.reset_view();
        } else if self.is_view_moved() && play.is_bare_floor(square) {
            self.touch.first_click = Some((square, self.now));
        } else {
            self.on_play(|play| play.tap_square(square));
        }
    }

    fn on_play(&mut self, meaning: impl FnOnce(&mut crate::play::Play) -> Option<Action>) {
        let free = self.is_on_the_map() && !self.clerk.is_holding_the_screen();
        let Screen::Play(play) = &mut self.screen else { return };
        if free && play.ending.is_none() {
            play.coach.recap = false;
            meaning(play).into_iter().for_each(|action| self.perform(action));
        }
    }

    fn locate(&self, Pixel { x, y }: Pixel, scene: &Scene) -> Point {
        scene.mounting().locate(
            self.monitor.size(),
            scene.framing.drift,
            Point::new(x.into(), y.into()),
        )
    }

    fn cell_under(&self, pixel: Pixel, scene: &Scene) -> Cell {
        let Point { x, y } = self.locate(pixel, scene);
        let cell = |fine: i32| fine.div_euclid(UNIT.into()).clamp(-1000, 1000) as i16;
        (cell(x), cell(y))
    }
}

fn target_at((column, row): Cell, scene: &Scene) -> Target {
    scene.regions.at(column, row).and_then(Target::of).unwrap_or(Target::Cover)
}
