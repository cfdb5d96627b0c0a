//! What stands at the head of a shop's page.

use naqbu_looks::Object;
use naqbu_render::Rgb888;

use crate::picture::Picture;

#[derive(Clone, Copy)]
pub struct Shopfront {
    /// The colour of the shop's sign, for the frame.
    pub sign: Rgb888,
    /// A deeper one, for the walls, the awning and the keeper's clothes.
    pub cloth: Rgb888,
    pub keeper: &'static Picture,
    /// Left out on an upright screen.
    pub greeting: &'static str,
    pub object: (Object, Rgb888),
}
