//! The guardian's bar, the name to beat, the boons in hand, and whatever needs saying.

use naqbu_records::Millis;
use naqbu_render::colour::hex;
use naqbu_render::{Area, Rgb888, Scene};
use naqbu_rules::{Depth, Refusal};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::text::{Capital, Figure, Line, width, wrap};
use naqbu_ui::theme;

use super::lessons::{TO_THE_STAIRS, lesson};
use super::{HudContext, HudExtras, next_goal};
use crate::hud::bars::{fill, track};
use crate::words::{Entry, Note, flood, messages};
use crate::world::Banner;

const BANNER_LIFE: Millis = Millis(1600);
const MESSAGE_LIFE: Millis = Millis(2500);
/// The columns of a large letter, a space and the longest word of a boon's name.
const NAMED_BOON: i16 = 12;
const GUARDIAN: Rgb888 = hex(0xb02418);

pub(super) fn draw_guardian(
    HudContext { flood, large_text, .. }: HudContext,
    scene: &mut Scene,
    area: Area,
) {
    let Some(guardian) = flood.guardian() else { return };
    let (mut pen, row) = (Pen::on(scene, area, track(GUARDIAN)), guardian.kind.row());
    for y in 0..area.rows {
        fill(&mut pen.row(0, y), guardian.health, GUARDIAN, track(GUARDIAN));
    }
    let words = Line::of(format_args!("{} {}", row.glyph, Capital(row.short_name)));
    large_text.write(&mut pen, theme::BRIGHT, &words);
}

pub(super) fn draw_rival(context: HudContext, extras: HudExtras, scene: &mut Scene, area: Area) {
    let (flood, figure) = (context.flood, |points: u32| Line::of(Figure(points.into())));
    let (caption, points, name) = match extras.rival {
        Some(rival) => ("TO BEAT", figure(rival.points.0), Line::of(rival.name)),
        None if extras.is_ranked && flood.is_result_final() => {
            ("ON THE", Line::of("BOARDS"), figure(flood.result().points.0))
        }
        None => ("NEXT", Line::of("GOAL"), figure(next_goal(flood.points()).0)),
    };
    let small = width(caption).max(width(&points));
    if area.rows > 2 {
        let mut pen = Pen::on(scene, area, theme::NIGHT);
        context.large_text.write(&mut pen.part(0, 0, area.columns, 2), theme::TEXT, &name);
        return pen.centre(2, bold(theme::QUIET), format_args!("{caption} {points}"));
    }
    let columns = (small + 3 + 2 * width(&name)).min(area.columns);
    let mut pen =
        Pen::on(scene, Area { column: area.right() - columns, columns, ..area }, theme::NIGHT);
    pen.text(1, 0, theme::QUIET, caption);
    pen.text(1, 1, bold(theme::GOLD), points);
    context.large_text.write(
        &mut pen.part(small + 2, 0, columns - small - 2, 2),
        theme::TEXT,
        &name,
    );
}

/// By name where there is room, and otherwise by their letters.
pub(super) fn draw_boons(HudContext { flood, large_text, .. }: HudContext, pen: &mut Pen) {
    let taken = flood.boons();
    let firsts = taken.iter().enumerate().filter(|&(place, boon)| !taken[..place].contains(boon));
    let boons = firsts.map(|(_, boon)| match taken.iter().filter(|&other| other == boon).count() {
        1 => (boon, Line::default()),
        times => (boon, Line::of(format_args!("×{times}"))),
    });
    if pen.rows() <= 3 {
        let mut letters = Line::default();
        boons.for_each(|(boon, times)| {
            letters.join(" ", format_args!("{}{times}", boon.row().glyph))
        });
        pen.centred_prose(0, bold(theme::GOLD), &letters);
        return;
    }
    let pitch = if 2 * boons.clone().count() as i16 <= pen.rows() && pen.columns() >= NAMED_BOON {
        2
    } else {
        1
    };
    for (y, (boon, times)) in (0..).step_by(pitch as usize).zip(boons) {
        large_text.write(
            &mut pen.part(0, y, pitch, pitch),
            theme::GOLD,
            &Line::of(boon.row().glyph),
        );
        let x = if pen.columns() >= NAMED_BOON { pitch + 1 } else { 1 };
        let name = wrap(boon.row().name, pen.columns() - x).last().unwrap_or_default();
        let end = pen.text(x, y + pitch - 1, theme::TEXT, Capital(name));
        let (x, y) = if pitch > 1 { (x, y) } else { (end.min(pen.columns() - width(&times)), y) };
        pen.text(x, y, bold(theme::GOLD), times);
    }
}

/// A warning, or else fresh news, a lesson or a message.
pub(super) fn draw_prompt(context: HudContext, scene: &mut Scene, area: Area) {
    let HudContext { world, flood, hud, large_text } = context;
    let moments = &world.moments.flood;
    let banner = moments.banner.filter(|&(_, since)| hud.now < since + BANNER_LIFE);
    let banner = banner.and_then(|(banner, _)| banner_words(banner, context));
    let large = match (lesson(&world.game, flood, hud.keys), banner) {
        (Some(lesson), banner) if lesson.is_urgent || banner.is_none() => {
            Some((lesson.words, if lesson.is_urgent { theme::WARNING } else { theme::BRIGHT }))
        }
        (_, banner) => banner,
    };
    let centred = |columns: i16, rows| {
        let columns = columns.min(area.columns);
        Area::new(area.column + (area.columns - columns) / 2, area.row, columns, rows)
    };
    if let Some((words, colour)) = large {
        let mut pen = Pen::on(scene, centred(2 * width(&words) + 4, area.rows), theme::PLAQUE);
        return large_text.write(&mut pen, colour, &words);
    }
    let message = moments.message.filter(|&(_, since)| hud.now < since + MESSAGE_LIFE);
    let entry = message.map(|(event, _)| Entry::new(Note::Event(event), world.game.turn()));
    if let Some((words, colour)) = entry.as_ref().and_then(messages::word) {
        let rows = wrap(&words, area.columns).count() as i16;
        if rows <= area.rows {
            let mut pen = Pen::on(scene, centred(width(&words) + 2, rows), theme::NIGHT);
            pen.centred_prose(0, bold(colour), &words);
        }
    }
}

fn banner_words(
    banner: Banner,
    HudContext { world, flood, .. }: HudContext,
) -> Option<(Line, Rgb888)> {
    let words = |words: &str, colour| Some((Line::of(words), colour));
    match banner {
        Banner::Arrived if world.game.depth() == Depth::FIRST => None,
        Banner::Arrived => Some((Line::of(Capital(world.game.site())), theme::GOLD)),
        Banner::WaterCame => words("THE WATER IS HERE!", theme::MAGIC),
        Banner::StairsOpen if world.game.depth() == Depth::BOTTOM => None,
        Banner::StairsOpen => words("THE STAIRS ARE OPEN", theme::GOOD),
        Banner::Enki(phase) => words(flood::enki_phase(phase), theme::MAGIC),
        Banner::Passed(name) => Some((Line::of(format_args!("You pass {name}!")), theme::GOLD)),
        Banner::Reached(points) => {
            Some((Line::of(format_args!("{} POINTS!", Figure(points.0.into()))), theme::GOLD))
        }
        Banner::OutOfReach if flood.stairs_open() => words(TO_THE_STAIRS, theme::GOOD),
        Banner::OutOfReach => words("TOO FAR! MOVE CLOSER", theme::BRIGHT),
        Banner::Refused(Refusal::NotCharged) => words("Kills earn a prayer", theme::TEXT),
        Banner::Refused(refusal) => Some((Line::of(refusal), theme::TEXT)),
    }
}
