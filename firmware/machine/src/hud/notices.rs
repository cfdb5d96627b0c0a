//! What is laid over the map for a while: labels, the Upgrade frame, hints and prompts.
//!
//! Each goes to the half of the map that the hero is not in.

use naqbu_looks::{Frame, UpgradeFrame, accent, tier_colour};
use naqbu_records::{Millis, Preferences};
use naqbu_render::colour::hex;
use naqbu_render::{Area, Rgb888, Scene};
use naqbu_rules::{Command, Game, Site};
use naqbu_ui::input::{Button, KeyLayout};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::target::Target;
use naqbu_ui::text::{Line, Text, width, wrap};
use naqbu_ui::theme;

use super::HudFrame;
use crate::play::Play;
use crate::words::advice::Advice;
use crate::words::recap::recap;
use crate::world::{Label, World};

const LABEL_LIFE: Millis = Millis(2200);
const UPGRADE_SIZE: (i16, i16) = (24, 11);
/// The rows between a note and the map's edge.
const NOTE_MARGIN: i16 = 2;
const HINT_PAPER: Rgb888 = hex(0x14285c);

/// The part of the screen that shows the map.
#[derive(Clone, Copy)]
pub(super) struct MapArea {
    area: Area,
    /// The terminal's cell that the hero is in.
    hero: (i16, i16),
}

impl MapArea {
    pub fn of(world: &World, frame: &Frame) -> Self {
        let hero = world.looks.placement(frame).terminal_cell(world.game.pos());
        Self { area: frame.viewport, hero }
    }

    /// Centred, `margin` rows from the edge that is further from the hero.
    fn strip(self, columns: i16, rows: i16, margin: i16) -> Area {
        let (middle, halfway) = self.area.centre();
        let (upper, lower) = (self.area.row + margin, self.area.bottom() - margin - rows);
        let top = if self.hero.1 >= halfway { upper } else { lower };
        Area::new(middle - columns / 2, top.min(self.area.bottom() - rows).max(0), columns, rows)
    }
}

pub(super) fn draw_upgrade(world: &World, scene: &mut Scene, map: MapArea, hud: HudFrame) {
    let Some((item, Some(since))) = world.moments.upgrade else { return };
    let Some(kind) = item.kind else { return };
    let (age, MapArea { area: map, hero: (column, row) }) = (hud.now - since, map);
    if age >= UpgradeFrame::DURATION || world.game.foes_in_view() {
        return;
    }
    let ((least_columns, rows), name) = (UPGRADE_SIZE, Line::of(item.name()));
    let fits = width(&name) <= least_columns - 2;
    let caption = &if fits { name } else { Line::of(item.short_name()) };
    let columns = least_columns.max(width(caption) + 2);
    let left = if column < map.centre().0 { column + 3 } else { column - 2 - columns };
    let inside = left.min(map.right() - columns).max(map.column);
    // With no room beside the hero, it goes over or under.
    let row = match (inside == left, row < map.centre().1) {
        (true, _) => row,
        (false, true) => row + 2 + rows / 2,
        (false, false) => row - 2 - rows / 2,
    };
    let top = (row - rows / 2).clamp(map.row, map.bottom() - rows);
    let area = Area::new(inside, top, columns, rows);
    let (tier, colour) = (item.tier, tier_colour(item.tier));
    let age = if hud.settings.reduced_motion { UpgradeFrame::DURATION } else { age };
    UpgradeFrame { area, kind, tier, colour, caption }.draw(scene, age);
}

pub(super) fn draw_label(world: &World, scene: &mut Scene, map: MapArea, hud: HudFrame) {
    let label = world.moments.label.filter(|(_, since)| hud.now - *since < LABEL_LIFE);
    if let Some((label, _)) = label.filter(|_| hud.settings.event_labels) {
        let (words, paper) = label_words(label, &world.game);
        let area = map.strip(map.area.columns.min(width(&words) + 4), 1, 0);
        Pen::on(scene, area, paper).centre(0, bold(theme::NIGHT), words);
    }
}

fn label_words(label: Label, game: &Game) -> (Line, Rgb888) {
    match label {
        Label::Upgrade => (Line::of("UPGRADE"), theme::GOOD),
        Label::Gift => (Line::of("A GIFT"), theme::GOLD),
        Label::Depth(depth) => {
            let site = if depth == game.depth() { game.site() } else { Site::at(depth) };
            (Line::of(format_args!("{site} · {depth}")), theme::BRIGHT)
        }
        Label::Level(level) => (Line::of(format_args!("LEVEL {level}")), theme::GOLD),
        Label::Boss => (Line::of("A GREAT ONE IS NEAR"), theme::WARNING),
        Label::LowHealth => (Line::of("LOW HEALTH"), theme::DANGER),
        Label::Death => (Line::of("YOU HAVE DIED"), theme::DANGER),
        Label::Victory => (Line::of("VICTORY"), theme::GOLD),
    }
}

pub(super) fn draw_advice(play: &Play, scene: &mut Scene, map: MapArea, hud: HudFrame) {
    let words = advice(play, hud.settings, hud.keys).filter(|_| !hud.hides_advice);
    let Some(words) = words else { return };
    let lines = || wrap(&words, map.area.columns - 2 - 2 * NOTE_MARGIN);
    let (columns, rows) = (lines().map(width).max().unwrap_or(0), lines().count() as i16);
    let mut pen = Pen::on(scene, map.strip(columns + 4, rows, NOTE_MARGIN), HINT_PAPER);
    if play.is_asking() {
        pen.target(Target::Button(Button::A));
    }
    (0..rows).for_each(|y| pen.put(0, y, '▌', theme::GOLD));
    (0..).zip(lines()).for_each(|(y, line)| pen.centre(y, bold(theme::BRIGHT), line));
}

/// The recap, the stairs prompt, the Descent guide's invitation, or else a hint.
pub(crate) fn advice(play: &Play, settings: Preferences, keys: KeyLayout) -> Option<Text<400>> {
    if play.coach.recap {
        return Some(recap(&play.world.game));
    }
    let depth = play.world.game.depth();
    let words = match (play.stairs_prompt(), play.coach.lesson, play.coach.hint) {
        _ if play.ending.is_some() => return None,
        (Some(command), ..) => {
            let (way, to) = match command {
                Command::Descend => ("down", depth.below()),
                _ => ("up", depth.above()),
            };
            // A floor of the Deep is not named until the hero has seen it.
            let name = if to.is_deep() { Line::of(to) } else { Line::of(Site::at(to)) };
            Advice::of(format_args!("Take the stairs {way} to {name}?"))
        }
        (None, Some(lesson), _) => {
            Advice::of(format_args!("{} Read about it in the Descent guide?", lesson.teaser()))
        }
        (None, None, Some((hint, _))) if settings.hints => hint.words(&play.world.game, keys),
        _ => return None,
    };
    Some(Text::of(words))
}

/// In place of the button row while the bot plays.
pub(super) fn draw_demo_banner(game: &Game, label: &str, scene: &mut Scene, hud: HudFrame) {
    let mut pen = Pen::on(scene, hud.layout.buttons(), theme::NIGHT);
    let x = pen.chip(0, 0, theme::GOLD, label);
    pen.text(x + 1, 0, bold(accent(game.site())), game.site());
    let ink = bold(theme::blinking((!hud.settings.reduced_motion).then_some(hud.now)));
    let press = Line::of(format_args!("PRESS {}", Button::Start.name(hud.keys)));
    let last = pen.rows() - 1;
    let invitation = hud.credits.demand().unwrap_or(&press);
    let mut rest = pen.right(last, ink, format_args!("► {invitation} ◄"));
    if last == 0 {
        rest.right(0, bold(theme::GOLD), format_args!("{} ", hud.credits.line()));
    } else {
        rest.text(0, 0, bold(theme::GOLD), hud.credits.line());
    }
}
