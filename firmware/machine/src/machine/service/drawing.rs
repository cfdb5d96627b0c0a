//! Draws the service menu, and frames every picture as the operator has asked.

use naqbu_records::{Health, Millis};

use naqbu_render::{Area, Framing, Inset, Scene};

use crate::machine::{Machine, Screen};
use crate::menus::Menu;
use crate::screens::name;
use crate::service::{Leaf, Notice, PATTERN_PLAQUE, Trouble, draw_panel};
use crate::ui::layout::tablet;
use crate::ui::legend::Legend;
use crate::ui::page::{Page, Shape};
use crate::ui::pen::{Pen, bold};
use crate::ui::plan::legend_rows;
use crate::ui::text::Line;
use crate::ui::theme;

/// Between two steps of the burn-in shift.
const DRIFT_PERIOD: Millis = Millis(60_000);

impl Machine {
    pub(in crate::machine) fn draw_service(&self, leaf: Leaf, scene: &mut Scene) {
        let service = &self.service;
        let page = self.page(Menu::Service(leaf), service.menus.cursor());
        let legend = match leaf {
            Leaf::Code | Leaf::NewCode | Leaf::NewSeal => {
                service.draw_signet(leaf, scene, self.now);
                service.signet.entry.legend()
            }
            Leaf::Rename => {
                name::draw(&service.draft, scene);
                name::legend(&service.draft, self.keys)
            }
            Leaf::Pattern => return self.draw_pattern(&page, scene),
            _ => {
                if page.shape == Shape::Popup {
                    self.draw_blank_tablet(scene);
                }
                self.draw_menu(Menu::Service(leaf), page.cursor, Millis(0), scene);
                draw_panel(leaf, scene, &self.context());
                if service.wizard.is_teaching() && leaf == Leaf::Wizard {
                    Legend::default()
                } else {
                    page.legend()
                }
            }
        };
        legend.draw_at_foot(scene, self.keys);
    }

    /// With the heading of the page beneath, which for a player's export is Settings.
    fn draw_blank_tablet(&self, scene: &mut Scene) {
        let mut open = self.menus.all().iter().chain(self.service.menus.all()).rev();
        if let Some(open) = open.find(|open| self.is_tablet(open.menu)) {
            tablet(scene, &self.page(open.menu, open.cursor).title, &self.credits().line());
        }
    }

    fn draw_pattern(&self, page: &Page, scene: &mut Scene) {
        let (middle, halfway) = scene.size().area().centre();
        let plaque = Area {
            column: middle - PATTERN_PLAQUE.columns / 2,
            row: halfway - PATTERN_PLAQUE.rows / 2,
            ..PATTERN_PLAQUE
        };
        let mut pen = Pen::on(scene, plaque, theme::PLAQUE);
        pen.frame(theme::GOLD);
        pen.centre(0, bold(theme::GOLD), format_args!(" {} ", page.title));
        let mut inside = pen.part(3, 1, PATTERN_PLAQUE.columns - 6, PATTERN_PLAQUE.rows - 2);
        inside.prose(1, theme::TEXT, &page.prose);
        page.legend().write(&mut inside.row(0, 7), self.keys);
        scene.framing.test_pattern = Some(plaque);
    }

    /// What would go unnoticed until it was too late is said on the title too.
    pub(in crate::machine) fn call_operator(&self, scene: &mut Scene) {
        let notice = match self.health() {
            _ if !matches!(self.screen, Screen::Title { .. }) || self.menus.top().is_some() => {
                return;
            }
            Health::Volatile => Notice::Disk,
            _ if self.service.troubles.has(Trouble::Config) => Notice::Host(Trouble::Config),
            // With no other control, nobody could open the service menu to read it.
            _ if self.service.troubles.has(Trouble::Controls)
                && !self.service.sockets.has_controls_besides(|_| false) =>
            {
                Notice::Host(Trouble::Controls)
            }
            _ => return,
        };
        let mut pen = Pen::on(
            scene,
            Area::new(0, 0, scene.size().columns(), legend_rows(scene.size())),
            theme::NIGHT,
        );
        let headline = notice.headline(self.health());
        pen.centred_prose(
            0,
            theme::WARNING,
            &Line::of(format_args!("{headline}. Operator: see the service menu.")),
        );
    }

    pub(in crate::machine) fn framing(&self) -> Framing {
        let drifts = self.policy.burn_in_shift;
        let (sides, ends) = (self.policy.side_margin.0, self.policy.top_margin.0);
        Framing {
            rotation: crate::rotation_of(self.policy.rotation),
            inset: Inset { sides, ends, drifts },
            drift: if drifts { (self.now.0 / DRIFT_PERIOD.0) as u16 } else { 0 },
            test_pattern: None,
        }
    }
}
