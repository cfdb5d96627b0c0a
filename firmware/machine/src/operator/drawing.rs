//! The service menu as a picture, and as words.

use naqbu_render::{Area, Scene};
use naqbu_ui::input::{Button, KeyLayout};
use naqbu_ui::legend::Legend;
use naqbu_ui::page::{Cursor, Shape};
use naqbu_ui::page_layout::{self, Viewing};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::text::Line;
use naqbu_ui::theme;

use super::action::{Page, ServicePage};
use super::panel::draw_panel;
use super::state::{Context, Operator};
use super::{hours_grid, pages};
use crate::controls::Press;
use crate::player::press_cue;
use crate::screen_words::ScreenWords;
use crate::screens::name;
use crate::shared::Shared;

/// The columns and rows that the test pattern leaves for its words.
const PATTERN_PLAQUE: (i16, i16) = (42, 10);

impl Operator {
    /// `title_beneath` heads the player's own page, which a popup lies over if the service menu has
    /// no page of its own under it.
    pub(crate) fn draw(
        &self,
        scene: &mut Scene,
        viewing: Viewing,
        title_beneath: Option<Line>,
        shared: &Shared,
    ) {
        let Some(id) = self.menus.top() else { return };
        let context = self.context(shared);
        let page = pages::build(id, self.menus.cursor(), &context);
        let press = shared.controls.presses.shown(shared.now).map(|(press, _)| press);
        let button = press.and_then(Press::button);
        match id {
            ServicePage::Code | ServicePage::NewCode | ServicePage::NewSeal => {
                self.code_entry.entry.draw(scene, self.code_words(id, shared.now))
            }
            ServicePage::Rename | ServicePage::EventName => name::draw(&self.draft, scene),
            ServicePage::Typing(field) => self.keyboard.draw(scene, &self.prompt(field)),
            ServicePage::Hours => {
                page_layout::draw(&page, scene, viewing);
                hours_grid::draw(scene, &context);
            }
            ServicePage::JoinQr => {
                page_layout::draw(&page, scene, viewing);
                let room = scene.size().area();
                shared.online.joining_qr.iter().for_each(|qr| _ = qr.draw(scene, room));
            }
            ServicePage::Pattern => {
                draw_pattern(&page, scene, button, shared.keys);
                return mark_unlisted(scene, press, &page.legend());
            }
            _ => {
                if page.shape == Shape::Popup
                    && let Some(title) = self.tablet_title(&context).or(title_beneath)
                {
                    page_layout::tablet(scene, &title, &context.credits.line());
                }
                page_layout::draw(&page, scene, viewing);
                draw_panel(id, scene, &context);
            }
        }
        let is_teaching = id == ServicePage::Wizard && self.wizard.is_teaching();
        let legend =
            if is_teaching { Legend::default() } else { self.legend(id, &page, shared.keys) };
        mark_unlisted(scene, press, &legend);
        legend.pressing(button).draw_at_foot(scene, shared.keys);
    }

    pub(crate) fn describe(&self, words: &mut ScreenWords, shared: &Shared) {
        let Some(id) = self.menus.top() else { return };
        let page = pages::build(id, self.menus.cursor(), &self.context(shared));
        match id {
            // As of the last input, or a lock's clock would be read out every second.
            ServicePage::Code | ServicePage::NewCode | ServicePage::NewSeal => {
                words.seal(&self.code_entry.entry, self.code_words(id, shared.last_input))
            }
            ServicePage::Rename | ServicePage::EventName => words.name(&self.draft),
            ServicePage::Typing(field) => words.keyboard(&self.keyboard, &self.prompt(field)),
            _ => words.page(&page),
        }
        words.buttons(&self.legend(id, &page, shared.keys), shared.keys);
    }

    fn legend(&self, id: ServicePage, page: &Page, keys: KeyLayout) -> Legend {
        match id {
            ServicePage::Code | ServicePage::NewCode | ServicePage::NewSeal => {
                self.code_entry.entry.legend()
            }
            ServicePage::Rename | ServicePage::EventName => name::legend(&self.draft, keys),
            ServicePage::Typing(_) => self.keyboard.legend(keys),
            ServicePage::Hours => self.hours.legend(),
            _ => page.legend(),
        }
    }

    fn tablet_title(&self, context: &Context) -> Option<Line> {
        let is_tablet = |id| pages::build(id, Cursor::default(), context).is_tablet();
        let open = self.menus.all().iter().rfind(|open| is_tablet(open.menu))?;
        Some(pages::build(open.menu, open.cursor, context).title)
    }
}

/// Shows a press that the button row does not.
fn mark_unlisted(scene: &mut Scene, press: Option<Press>, legend: &Legend) {
    if let Some(press) = press.filter(|press| !press.button().is_some_and(|it| legend.has(it))) {
        press_cue::mark_corner(scene, press);
    }
}

fn draw_pattern(page: &Page, scene: &mut Scene, pressed: Option<Button>, keys: KeyLayout) {
    let ((middle, halfway), (columns, rows)) = (scene.size().area().centre(), PATTERN_PLAQUE);
    let plaque = Area::new(middle - columns / 2, halfway - rows / 2, columns, rows);
    let mut pen = Pen::on(scene, plaque, theme::PLAQUE);
    pen.frame(theme::GOLD);
    pen.centre(0, bold(theme::GOLD), format_args!(" {} ", page.title));
    let mut inside = pen.part(3, 1, columns - 6, rows - 2);
    inside.prose(1, theme::TEXT, &page.prose);
    page.legend().pressing(pressed).write(&mut inside.row(0, 7), keys);
    scene.framing.test_pattern = Some(plaque);
}
