//! What is laid over the map for a while: labels, the Upgrade frame, hints and prompts.
//!
//! Each goes where it covers neither the hero, a foe nor another of them.

use naqbu_looks::{UpgradeFrame, accent, tier_colour};
use naqbu_records::{Millis, Preferences};
use naqbu_render::colour::hex;
use naqbu_render::{Area, Rgb888, Scene};
use naqbu_rules::{Command, Game, Site};
use naqbu_ui::input::{Button, KeyLayout};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::target::Target;
use naqbu_ui::text::{Line, Text, width, wrap};
use naqbu_ui::theme;

use super::map_area::{MapArea, Side};
use super::{HudFrame, unique};
use crate::play::Play;
use crate::words::advice::Advice;
use crate::words::recap::recap;
use crate::world::{Label, World};

const LABEL_LIFE: Millis = Millis(2200);
/// From the largest. The first is only for the close view.
const UPGRADE_SIZES: [(i16, i16); 4] = [(28, 16), (24, 11), (24, 9), (24, 7)];
/// The rows between a note and the map's edge.
const NOTE_MARGIN: i16 = 2;
const HINT_PAPER: Rgb888 = hex(0x14285c);

pub(super) fn draw_moments(world: &World, scene: &mut Scene, map: &mut MapArea, hud: HudFrame) {
    let has_card = unique::draw_card(world, scene, map, hud);
    draw_upgrade(world, scene, map, hud);
    let is_news = |&(label, since): &(Label, Millis)| {
        hud.now - since < LABEL_LIFE && !(label == Label::Boss && has_card)
    };
    if let Some((label, _)) = world.moments.label.filter(is_news)
        && hud.settings.event_labels
    {
        draw_label(label, &world.game, scene, map);
    }
}

fn draw_upgrade(world: &World, scene: &mut Scene, map: &mut MapArea, hud: HudFrame) {
    let Some((item, Some(since))) = world.moments.upgrade else { return };
    let (Some(kind), age) = (item.kind, hud.now - since) else { return };
    if age >= UpgradeFrame::DURATION || world.game.foes_in_view() {
        return;
    }
    let (name, short_name) = (Line::of(item.name()), Line::of(item.short_name()));
    let sizes = &UPGRADE_SIZES[usize::from(!hud.layout.is_close())..];
    let placed = sizes.iter().find_map(|&(least_columns, rows)| {
        let caption = if width(&name) <= least_columns - 2 { &name } else { &short_name };
        Some((map.claim_beside_hero(least_columns.max(width(caption) + 2), rows)?, caption))
    });
    let Some((area, caption)) = placed else { return };
    let (tier, colour) = (item.tier, tier_colour(item.tier));
    let age = if hud.settings.reduced_motion { UpgradeFrame::DURATION } else { age };
    UpgradeFrame { area, kind, tier, colour, caption }.draw(scene, age);
}

fn draw_label(label: Label, game: &Game, scene: &mut Scene, map: &mut MapArea) {
    let (words, paper) = label_words(label, game);
    let size = (map.columns().min(width(&words) + 4), 1);
    if let Some(area) = map.claim_strip(size, map.side_for(Side::Top), 0) {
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

pub(super) fn draw_advice(play: &Play, scene: &mut Scene, map: &mut MapArea, hud: HudFrame) {
    let words = advice(play, hud.settings, hud.keys).filter(|_| !hud.hides_advice);
    let Some(words) = words else { return };
    let room = map.columns() - 2 - 2 * NOTE_MARGIN;
    let lines = || wrap(&words, room);
    let (columns, rows) = (lines().map(width).max().unwrap_or(0), lines().count() as i16);
    let size = (columns + 4, rows);
    let area = match map.claim_strip(size, map.side_for(Side::Bottom), NOTE_MARGIN) {
        Some(area) => area,
        // What waits for an answer must be seen, even in a crowd.
        None if play.is_asking() || play.coach.recap => map.claim_far_edge(size),
        None => return,
    };
    let mut pen = Pen::on(scene, area, HINT_PAPER);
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
    if let Some(words) = play.opening_words(settings, keys) {
        return Some(words);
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
pub(crate) fn draw_demo_banner(
    game: &Game,
    label: &str,
    scene: &mut Scene,
    area: Area,
    hud: HudFrame,
) {
    let mut pen = Pen::on(scene, area, theme::NIGHT);
    let x = pen.chip(0, 0, theme::GOLD, label);
    let end = pen.text(x + 1, 0, bold(accent(game.site())), game.site());
    let ink = bold(theme::blinking((!hud.settings.reduced_motion).then_some(hud.now)));
    let press = Line::of(format_args!("PRESS {}", Button::Start.name(hud.keys)));
    let last = pen.rows() - 1;
    let invitation = hud.credits.notice_if_unplayable().unwrap_or(&press);
    let mut rest = pen.right(last, ink, format_args!("► {invitation} ◄"));
    let room = if last == 0 { rest.columns() - end - 1 } else { rest.columns() };
    let credits = Some(hud.credits.line_at(hud.now)).filter(|line| width(line) <= room);
    let credits = credits.unwrap_or_else(|| hud.credits.balance());
    if last == 0 {
        rest.right(0, bold(theme::GOLD), format_args!("{credits} "));
    } else {
        rest.text(0, 0, bold(theme::GOLD), credits);
    }
}
