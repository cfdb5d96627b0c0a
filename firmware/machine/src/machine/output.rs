//! What the host takes each frame: a scene, and what there is to hear. Neither changes the run.

use core::mem::take;

use naqbu_looks::Budget;
use naqbu_records::Millis;
use naqbu_render::Scene;
use naqbu_sound::{Ambience, Heard};

use super::Machine;
use crate::audio::{Narration, Sources};
use crate::screen::Screen;

impl Machine {
    /// Replaces the last frame in `scene` with this one. A host may compose as seldom as it likes.
    pub fn compose(&mut self, scene: &mut Scene, budget: Budget) {
        self.begin_frame(scene);
        let (player, shared) = (&self.player, &mut self.shared);
        match &mut self.screen {
            screen if self.operator.is_open() => {
                let title_beneath = player.tablet_title(screen.play(), shared);
                self.operator.draw(scene, player.viewing(Millis(0), shared), title_beneath, shared);
                if let Screen::Session(session) = screen {
                    session.drop_window(shared.now);
                }
            }
            Screen::Attract(attract) => {
                attract.draw(scene, budget, player, shared);
                if attract.is_on_title() && player.menus.top().is_none() {
                    self.operator.draw_warning(scene, shared.health());
                }
                shared.transition.draw(scene, shared.now);
            }
            Screen::Session(session) => {
                session.draw(scene, budget, player, shared);
                shared.transition.draw(scene, shared.now);
                session.draw_zoomed(scene, budget, player, shared);
            }
        }
        self.touch.draw_mouse_pointer(scene, shared);
    }

    /// How many effects the last scene left out to stay within its budget.
    pub fn shed(&self) -> u32 {
        self.screen.world().map_or(0, |world| world.looks.shed())
    }

    /// The music and the volume.
    pub fn ambience(&self) -> Ambience {
        let Self { screen, operator, player, shared, .. } = self;
        Sources { screen, operator, player, shared }.ambience()
    }

    /// Gives all that there has been to hear since the last call: cues, then warnings, news and the
    /// screen. Each of these is bounded, so a host need never listen.
    pub fn listen(&mut self, narration: Narration, hear: impl FnMut(Heard)) {
        let Self { screen, operator, player, shared, listener, .. } = self;
        let news = screen.world_mut().map(|it| (take(&mut it.sound_queue), it.log.take_unread()));
        let (sounds, unread) = news.unwrap_or_default();
        let sources = Sources { screen, operator, player, shared };
        listener.listen(sources, narration, sounds, unread, hear);
    }

    /// Lets a transition keep what it needs of the last frame, and then empties the scene.
    fn begin_frame(&mut self, scene: &mut Scene) {
        let (player, shared) = (&self.player, &mut self.shared);
        let (layout, is_zoomed) = match &self.screen {
            Screen::Attract(attract) => (attract.layout(shared), false),
            Screen::Session(session) => {
                let is_zoomed = session.window_size(player, shared).is_some();
                (shared.layout(), is_zoomed && !self.operator.is_open())
            }
        };
        let setting = self.screen.world_mut().map(|world| {
            world.fit(layout.viewport());
            world.arrival_view()
        });
        let line_up = scene.size() == layout.grid && !is_zoomed;
        shared.transition.leave(scene, setting, line_up, player.preferences.reduced_motion);
        scene.reset(layout.grid, layout.wings);
        scene.framing = shared.framing();
    }
}
