//! The one kind of solid: a stack of level ellipses. It turns about the upright axis, so each
//! line of the picture is one ellipse seen edge on, and can be worked out directly.

use super::material::Material;
use crate::maths::{Angle, WHOLE, between, length, part, ramp};

/// A model is this tall, and about as wide.
pub(super) const MODEL_HEIGHT: i32 = 48;
/// Where the light comes from: the left, above and the front. Its length is 256.
const LIGHT: [i32; 3] = [-120, -130, 185];
/// Half way between the light and the eye.
const GLINT: [i32; 3] = [-65, -70, 238];

/// A height from the top, a distance right of the axis, and a half width.
pub(super) type Slice = (i8, i8, i8);

#[derive(Clone, Copy)]
pub(super) struct SolidPart {
    pub material: &'static Material,
    slices: &'static [Slice],
    /// Its depth, in sixteenths of its width.
    depth: i32,
    /// How far in front of the axis it is.
    forward: i32,
    /// How many there are, evenly around the axis.
    pub copies: i32,
}

pub(super) const fn round(material: &'static Material, slices: &'static [Slice]) -> SolidPart {
    SolidPart { material, slices, depth: 16, forward: 0, copies: 1 }
}

pub(super) const fn oval(material: &'static Material, slices: &'static [Slice]) -> SolidPart {
    SolidPart { depth: 10, ..round(material, slices) }
}

pub(super) const fn flat(material: &'static Material, slices: &'static [Slice]) -> SolidPart {
    SolidPart { depth: 3, ..round(material, slices) }
}

impl SolidPart {
    pub const fn times(self, copies: i32) -> Self {
        Self { copies, ..self }
    }

    pub const fn forward(self, forward: i32) -> Self {
        Self { forward, ..self }
    }

    /// The ellipse at `height`, turned by `angle`. All lengths are in 256ths of a model's unit.
    /// It is never narrower than `thinnest`, so that a blade edge on is still a line.
    pub fn section(&self, height: i32, angle: Angle, thinnest: i32) -> Option<Section> {
        let fine = |value: i8| i32::from(value) * WHOLE;
        let spans = |pair: &&[Slice]| (fine(pair[0].0)..fine(pair[1].0)).contains(&height);
        let pair = self.slices.windows(2).find(spans)?;
        let [(top, top_x, top_width), (foot, foot_x, foot_width)] = [pair[0], pair[1]];
        let down = ramp(height, fine(top), fine(foot));
        let offset = between(fine(top_x), fine(foot_x), down);
        let wide = between(fine(top_width), fine(foot_width), down).max(thinnest);
        let deep = (wide * self.depth / 16).max(thinnest);
        let (cos, sin) = (angle.cos(), angle.sin());
        let radius = (part(wide, cos).pow(2) + part(deep, sin).pow(2)).isqrt().max(1);
        Some(Section {
            middle: part(offset, cos) + self.forward * sin,
            nearness: self.forward * cos - part(offset, sin),
            radius,
            axes: (wide, deep),
            turn: (cos, sin),
            rightmost: (wide * cos / radius, deep * sin / radius),
            flare: ((fine(foot_width) - fine(top_width)) / i32::from(foot - top))
                .clamp(-2 * WHOLE, 2 * WHOLE),
            height: height / WHOLE,
        })
    }
}

pub(super) struct Section {
    /// Where its centre is across the picture, and how far each way it reaches.
    pub middle: i32,
    pub radius: i32,
    nearness: i32,
    axes: (i32, i32),
    turn: (i32, i32),
    /// The cosine and sine of the point on it that is furthest right in the picture.
    rightmost: (i32, i32),
    /// How fast it widens downwards.
    flare: i32,
    height: i32,
}

/// A point on the surface.
#[derive(Clone, Copy)]
pub(super) struct SurfacePoint {
    pub nearness: i32,
    /// From 0 to 256, and beyond in a highlight.
    pub light: i32,
    pub material: &'static Material,
}

impl Section {
    /// The front of it at `x`, which is within its radius of its middle.
    pub fn spot(&self, x: i32, material: &'static Material) -> SurfacePoint {
        let across = ((x - self.middle) * WHOLE / self.radius).clamp(-WHOLE, WHOLE);
        let bulge = (WHOLE * WHOLE - across * across).isqrt();
        let ((wide, deep), (cos, sin)) = (self.axes, self.turn);
        let own_x = (across * self.rightmost.0 - bulge * self.rightmost.1) / WHOLE;
        let own_z = (bulge * self.rightmost.0 + across * self.rightmost.1) / WHOLE;

        // Blades are shaded as if fuller than they are, or a flat face would be all one letter.
        let (out_x, out_z) = (part((deep + wide / 4).min(wide), own_x), part(wide, own_z));
        let level = length(out_x, out_z).max(1);
        let normal = [
            (out_x * cos + out_z * sin) / level,
            -self.flare * deep / wide,
            (out_z * cos - out_x * sin) / level,
        ];
        let size = length(WHOLE, normal[1]);
        let facing = |way: [i32; 3]| {
            ((normal[0] * way[0] + normal[1] * way[1] + normal[2] * way[2]) / size).clamp(0, WHOLE)
        };
        let diffuse = between(material.glow, WHOLE - 24, facing(LIGHT));
        let highlight = (0..4).fold(facing(GLINT), |power, _| part(power, power));
        let relief = material.pattern.relief(Angle::toward(own_x, own_z), self.height);
        SurfacePoint {
            nearness: self.nearness + part(part(deep, own_z), cos) - part(part(wide, own_x), sin),
            light: diffuse + part(highlight, material.shine) + relief,
            material,
        }
    }
}
