//! The band along the top of the title, for what must not wait until the service menu is opened.

use naqbu_records::Health;
use naqbu_render::{Area, Rgb888, Scene};
use naqbu_ui::input::Button;
use naqbu_ui::pen::Pen;
use naqbu_ui::screen_layout::{is_narrow, legend_rows};
use naqbu_ui::text::{Text, abridged, wrap};
use naqbu_ui::theme;

use super::action::{Notice, Trouble};
use super::state::{NoticeText, Operator};
use crate::shared::Shared;

impl Operator {
    pub(crate) fn draw_on_title(&self, scene: &mut Scene, shared: &Shared) {
        let Some((words, ink)) = self.title_words(shared) else { return };
        // So many rows are clear of the banner.
        let (columns, most_rows) = (scene.size().columns(), if is_narrow(scene) { 5 } else { 2 });
        let rows_of = |words: &str| wrap(words, columns).count() as i16;
        let lengths = (1..=columns * most_rows).rev().step_by(8);
        let mut shortened =
            lengths.map(|letters| NoticeText::of(abridged(&words, letters as usize)));
        let words = shortened.find(|words| rows_of(words) <= most_rows).unwrap_or_default();
        let area = Area::new(0, 0, columns, rows_of(&words).max(legend_rows(scene.size())));
        Pen::on(scene, area, theme::NIGHT).centred_prose(0, ink, &words);
    }

    fn title_words(&self, shared: &Shared) -> Option<(NoticeText, Rgb888)> {
        let health = shared.health();
        let has_controls = || self.devices.has_controls_besides(|_| false);
        let mistake = self.computer.card().and_then(|card| card.settings_mistake.as_ref());
        let notice = match (health, mistake, &self.troubles[Trouble::Config as usize]) {
            (Health::Volatile, ..) => Notice::Disk,
            // Whoever edited a file may have no way into the service menu until it is put right.
            (_, Some(mistake), _) => {
                return Some((Text::of(format_args!("Card settings: {mistake}")), theme::WARNING));
            }
            (.., Some(mistake)) => {
                let headline = Notice::Host(Trouble::Config).headline(health);
                return Some((Text::of(format_args!("{headline}. {mistake}")), theme::WARNING));
            }
            // With no other control, nobody could open the service menu to read it.
            _ if self.has_trouble(Trouble::Controls) && !has_controls() => {
                Notice::Host(Trouble::Controls)
            }
            _ if self.paused_guide.is_some() && shared.summary.has_code => {
                let words = "Set-up is not finished. Operator: hold B, C and D to go on.";
                return Some((Text::of(words), theme::GOOD));
            }
            _ if self.is_guide_on_offer(shared) && !shared.credit_status().is_closed() => {
                let start = Button::Start.name(shared.keys);
                let words =
                    format_args!("This cabinet is new. Press {start} to set it up, or to play.");
                return Some((Text::of(words), theme::GOOD));
            }
            _ => return None,
        };
        let words = format_args!("{}. Operator: see the service menu.", notice.headline(health));
        Some((Text::of(words), theme::WARNING))
    }
}
