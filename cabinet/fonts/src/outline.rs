//! Letters from DejaVu's outlines. The rasteriser uses only plain IEEE arithmetic, so it gives
//! the same pixels on every CPU.

use ab_glyph::{Font, FontRef, Glyph, PxScale, point};
use dejavu::sans_mono;
use naqbu_render::Weight;

use crate::glyph_bitmap::GlyphBitmap;

/// DejaVu Sans Mono's measurements, in font units.
const ADVANCE: f32 = 1233.0;
const X_HEIGHT: f32 = 1120.0;
const ASCENT: f32 = 1901.0;
const LINE: f32 = 2384.0;
/// Below this many pixels across, strokes are about a pixel thick and need strengthening.
const SMALL_CELL: i32 = 12;

pub struct Outlines {
    regular: FontRef<'static>,
    bold: FontRef<'static>,
}

impl Outlines {
    pub fn new() -> Self {
        let parse = |bytes| FontRef::try_from_slice(bytes).expect("the built-in fonts are sound");
        Self { regular: parse(sans_mono::regular()), bold: parse(sans_mono::bold()) }
    }

    /// Blank if the font lacks the letter.
    pub fn draw(&self, letter: char, weight: Weight, width: i32, height: i32) -> GlyphBitmap {
        let bold = weight == Weight::Bold && self.bold.glyph_id(letter).0 != 0;
        let canvas =
            rasterise(if bold { &self.bold } else { &self.regular }, letter, width, height);
        match weight {
            Weight::Thin => thinned(&canvas),
            _ if width < SMALL_CELL => canvas.map(strengthened),
            _ => canvas,
        }
    }
}

fn rasterise(font: &FontRef, letter: char, width: i32, height: i32) -> GlyphBitmap {
    let mut canvas = GlyphBitmap::blank(width, height);
    let id = font.glyph_id(letter);
    // The baseline and the top of the small letters fall between rows of pixels, to be sharp.
    let x_height = (height as f32 * X_HEIGHT / LINE + 0.1).floor().max(1.0);
    let baseline = (height as f32 * ASCENT / LINE).round();
    let scale = PxScale { x: width as f32 * LINE / ADVANCE, y: x_height * LINE / X_HEIGHT };
    let glyph = narrowed(font, id.with_scale_and_position(scale, point(0.0, baseline)), width);
    if let Some(outline) = font.outline_glyph(glyph).filter(|_| id.0 != 0) {
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            let level = (coverage * 255.0 + 0.5) as u8;
            canvas.set(corner.x as i32 + x as i32, corner.y as i32 + y as i32, level);
        });
    }
    canvas
}

/// Letters are blended sixteen pixels at a time, so one that is barely wider is squeezed to fit,
/// which saves a strip. At 1080 lines that includes the walls' `#`, in both sizes.
fn narrowed(font: &FontRef, glyph: Glyph, width: i32) -> Glyph {
    let strips = width / 16 * 16;
    let is_barely_wider = (strips + 1..=strips + strips / 8).contains(&width);
    let Some(outline) = is_barely_wider.then(|| font.outline(glyph.id)).flatten() else {
        return glyph;
    };
    let (left, right) = (outline.bounds.min.x, outline.bounds.max.x);
    let per_unit = glyph.scale.x / LINE;
    if (right * per_unit).ceil() - (left * per_unit).floor() <= strips as f32 {
        return glyph;
    }
    let squeezed = per_unit.min((strips as f32 - 0.02) / (right - left));
    let x = ((width - strips) / 2 + strips / 2) as f32 - squeezed * (left + right) / 2.0;
    let scale = PxScale { x: squeezed * LINE, ..glyph.scale };
    Glyph { scale, position: point(x, glyph.position.y), ..glyph }
}

/// Lifts the middle greys, because light strokes blended without gamma look too faint.
fn strengthened(level: u8) -> u8 {
    let level = u32::from(level);
    (level + level * (255 - level) / 300) as u8
}

/// Shaves about a third off each stroke.
fn thinned(canvas: &GlyphBitmap) -> GlyphBitmap {
    let (shave, width) = ((canvas.width * 9).min(255) as u16, canvas.width as usize);
    // The faintest of each pixel's neighbours to the right and above, of which some are outside.
    let mut thin = GlyphBitmap::blank(canvas.width, canvas.height);
    let neighbours = canvas.levels.iter().skip(width + 1).zip(&canvas.levels);
    for (faintest, (&right, &above)) in thin.levels[width..].iter_mut().zip(neighbours) {
        *faintest = right.min(above);
    }
    thin.levels.chunks_exact_mut(width).for_each(|row| row[width - 1] = 0);
    for (level, &own) in thin.levels.iter_mut().zip(&canvas.levels) {
        *level = own - (u16::from(own.saturating_sub(*level)) * shave / 255) as u8;
    }
    thin
}
