//! The creatures in view, each over a bar of its health.

use naqbu_looks::creature_colour;
use naqbu_render::colour::hex;
use naqbu_rules::Creature;
use naqbu_ui::pen::bold;
use naqbu_ui::target::Target;
use naqbu_ui::text::wrap;
use naqbu_ui::theme;

use crate::hud::bars::{FOE_HEALTH, rule};
use crate::hud::list::{INDENT, List, shown_of};

/// The nearest, in at most so many `rows`.
pub(super) fn draw(creatures: &[Creature], list: &mut List, rows: i16) {
    if creatures.is_empty() {
        return;
    }
    list.heading("IN VIEW");
    let columns = list.columns() - INDENT;
    let lines = |creature: &Creature| wrap(creature.kind.row().short_name, columns).count() as i16;
    let shown = shown_of(creatures.iter().map(|creature| lines(creature) + 1), rows - 1);
    for (index, creature) in (0..).zip(&creatures[..shown]) {
        let (about, lines) = (creature.kind.row(), lines(creature));
        let (ink, bar) = match (creature.foe, creature.asleep) {
            (true, false) => (bold(hex(0xff8a70)), FOE_HEALTH),
            _ => (theme::TEXT.into(), theme::QUIET),
        };
        let mut pen = list.next_rows(lines + 1);
        pen.target(Target::Creature(index));
        pen.put(0, 0, about.glyph, bold(creature_colour(creature.kind)));
        pen.part(INDENT, 0, columns, lines).prose(0, ink, about.short_name);
        rule(&mut pen.row(INDENT, lines), '▀', creature.health, bar);
    }
    list.more(creatures.len() - shown);
}
