//! How a page is being looked at.

use naqbu_looks::Style;
use naqbu_records::Millis;

use crate::input::KeyLayout;
use crate::screen_layout::PointingDevice;

/// What a page's look depends on besides the page.
#[derive(Clone, Copy)]
pub struct Viewing {
    /// How long this page, and this tab of it, has been open.
    pub age: Millis,
    pub style: Style,
    pub keys: KeyLayout,
    pub pointer: PointingDevice,
}
