//! What is done to the whole screen. Changing any of it but the beam and the gleam repaints
//! much of the screen, so it should hold still from frame to frame.

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::Area;

/// The lettering.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Face {
    /// Anti-aliased outlines.
    #[default]
    Smooth,
    /// The blocky 8x16 of a DOS screen, with no shades between ink and paper.
    Dos,
    /// Outlines at a low resolution. The map's letters also snap to a coarse grid.
    Coarse,
}

/// A bright horizontal line with a glow trailing above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    /// The map's squares that it stays within.
    pub area: Area,
    /// How far it is below the top of `area`, in 256ths of a cell.
    pub depth: i16,
    /// Its colour.
    pub colour: Rgb888,
}

/// A slanted streak of light on the glass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gleam {
    /// From 0 (just off the left edge) to 65,535 (just off the right).
    pub progress: u16,
    /// The light added at its brightest.
    pub colour: Rgb888,
}

/// The spare width on either side of a wide screen. Black leaves either part out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wings {
    /// The glaze of the bricks at its brightest. Dark colours suit it, with channels up to about 60.
    pub wash: Rgb888,
    /// The rosettes and rules on them. About three times the wash suits it.
    pub ornament: Rgb888,
}

/// The effects that apply to the whole screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Treatment {
    /// The lettering of both layers.
    pub face: Face,
    /// How much every other scanline is dimmed, from 0 to 255 (black). About 50 is slight.
    pub scanlines: u8,
    /// How far red and blue part from green at the left and right edges, in 256ths of a cell's
    /// width; less towards the middle. About 24 shows at 1080 lines and leaves 480 sharp.
    pub fringe: u8,
    /// How far the corners' letters are drawn in, as on a curved tube, in 256ths of a cell.
    /// About 128 suits. The map's paper does not follow, so it should be smooth. Cells of under
    /// 16 lines have neither curvature nor scanlines.
    pub curvature: u8,
    /// The colour of a lit rim around the terminal or, if the map is magnified, of a bevelled pane over it.
    pub rim: Option<Rgb888>,
    /// A raster beam.
    pub beam: Option<Beam>,
    /// A gleam crossing the glass.
    pub gleam: Option<Gleam>,
    /// What stands beside the terminal.
    pub wings: Wings,
}

impl Treatment {
    /// Scanlines that are seen from a step back. They are the quickest to draw.
    pub const TUBE_SCANLINES: u8 = 112;

    /// Flat, steady, smooth letters, and black wings.
    pub const CLEAN: Self = Self {
        face: Face::Smooth,
        scanlines: 0,
        fringe: 0,
        curvature: 0,
        rim: None,
        beam: None,
        gleam: None,
        wings: Wings { wash: Rgb888::BLACK, ornament: Rgb888::BLACK },
    };
}
