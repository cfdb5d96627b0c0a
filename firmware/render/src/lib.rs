//! Turns a scene of letters into pixels, and knows no rule of the game.
//!
//! A [`Scene`] is a [`Terminal`] of text over a [`MapLayer`] of lit paper and free letters, seen
//! through a screen-wide [`Treatment`]. Everything in it is measured in cells, so one scene suits
//! every screen. A [`Layout`] fits the cells to a screen, and a [`Renderer`] writes whatever has
//! changed to a [`Surface`].

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

pub mod colour;
mod draw;
mod output;
mod repertoire;
mod scene;

pub use draw::{Instructions, Memory, Renderer, Typefaces};
pub use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
pub use embedded_graphics::prelude::{Point, Size};
pub use embedded_graphics::primitives::Rectangle;
pub use output::{
    Bitfield, FormatError, FramePage, Layout, Mounting, PixelFormat, Surface, SurfaceError,
    draw_test_pattern,
};
pub use repertoire::{can_draw, repertoire};
pub use scene::{
    Area, Beam, Cell, Chart, Edge, Face, Form, Framing, Gleam, GridSize, Inset, Layer, Lens,
    Letter, Magnification, MapLayer, Offset, Paper, Patch, Projection, Regions, Rotation, Scale,
    Scene, Tag, Terminal, Treatment, UNIT, Weight, WingText, Wings,
};
