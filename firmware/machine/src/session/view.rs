//! The player's hand on the camera: zooming, dragging and choosing a view. None touches the run.

use naqbu_looks::Budget;
use naqbu_records::{Millis, Zoom};
use naqbu_rules::Pos;
use strum::VariantArray;

use super::Session;
use crate::input::Zooming;
use crate::player::Player;
use crate::shared::Shared;

/// A square that is to stay under the cursor, and the terminal's cell where that is.
#[derive(Clone, Copy)]
pub(crate) struct Anchor {
    pub square: Pos,
    pub cell: (i16, i16),
}

impl Session {
    /// One step in or out.
    pub(crate) fn zoom(
        &mut self,
        zooming: Zooming,
        anchor: Option<Anchor>,
        player: &mut Player,
        shared: &Shared,
    ) {
        let step = player.preferences.zoom as usize;
        let step = if zooming == Zooming::In { step + 1 } else { step.wrapping_sub(1) };
        let Some(&zoom) = Zoom::VARIANTS.get(step) else { return };
        self.change_view(zoom, player, shared.now);
        if let Some(Anchor { square, cell }) = anchor {
            let hud = player.hud_frame(Budget::FULL, shared);
            self.play.world.fit(hud.frame(self.play.pointer()), hud.layout);
            self.play.world.looks.pin(square, cell, shared.now);
        }
    }

    /// Whether there is a zoom or a drag to undo.
    pub(crate) fn is_view_moved(&self, player: &Player) -> bool {
        player.preferences.zoom != Zoom::Whole || self.play.world.looks.is_dragged()
    }

    pub(super) fn change_view(&mut self, zoom: Zoom, player: &mut Player, now: Millis) {
        player.preferences.zoom = zoom;
        if zoom == Zoom::Whole {
            self.play.world.looks.recentre();
        }
        self.play.note_change(now);
    }
}
