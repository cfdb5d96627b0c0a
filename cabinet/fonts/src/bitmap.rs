//! Letters from the PC's bitmap fonts, with the diacritics that they lack composed.

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{Drawable, Point};
use embedded_graphics::text::{Baseline, Text};
use u8g2_fonts::types::{FontColor, VerticalPosition};
use u8g2_fonts::{FontRenderer, fonts};

use crate::glyph_bitmap::{GlyphBitmap, SOLID};

const VGA: FontRenderer = FontRenderer::new::<fonts::u8g2_font_pxplusibmvga8_m_all>();
const VGA_BASELINE: i32 = 12;
pub const WIDTH: i32 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BitmapFont {
    /// 8 by 16.
    Vga,
    /// 8 by 8.
    Cga,
}

struct Diacritic {
    letters: &'static str,
    bases: &'static str,
    /// Rows of eight pixels, the leftmost in the highest bit.
    rows: &'static [u8],
    below: bool,
}

#[rustfmt::skip]
const DIACRITICS: [Diacritic; 5] = [
    Diacritic { letters: "āēīūĀĒĪŪ", bases: "aeiuAEIU", rows: &[0b0111_1100], below: false },
    Diacritic { letters: "âêîûÂÊÎÛ", bases: "aeiuAEIU", rows: &[0b0011_1000, 0b0110_1100], below: false },
    Diacritic { letters: "šŠ", bases: "sS", rows: &[0b0110_1100, 0b0011_1000], below: false },
    Diacritic { letters: "ḫḪ", bases: "hH", rows: &[0b0100_0100, 0b0011_1000], below: true },
    Diacritic { letters: "ṣṭṢṬ", bases: "stST", rows: &[0b0001_1000], below: true },
];

/// Letters that the fonts lack, and a near twin that they have.
const TWINS: (&str, &str) = ("‘’“”–−—▶◀‹›", "''\"\"---►◄<>");

impl BitmapFont {
    pub const fn height(self) -> i32 {
        match self {
            Self::Vga => 16,
            Self::Cga => 8,
        }
    }

    pub fn draw(self, letter: char) -> Option<GlyphBitmap> {
        let counterpart = |letters: &str, others: &str| {
            let mut pairs = letters.chars().zip(others.chars());
            pairs.find_map(|(own, other)| (own == letter).then_some(other))
        };
        let composed = || {
            let find =
                |mark: &'static Diacritic| Some((mark, counterpart(mark.letters, mark.bases)?));
            let (mark, base) = DIACRITICS.iter().find_map(find)?;
            Some(self.compose(base, self.stored(base)?, mark))
        };
        self.stored(letter)
            .or_else(composed)
            .or_else(|| self.stored(counterpart(TWINS.0, TWINS.1)?))
    }

    fn stored(self, letter: char) -> Option<GlyphBitmap> {
        let mut canvas = GlyphBitmap::blank(WIDTH, self.height());
        match self {
            Self::Vga => {
                let (origin, ink) =
                    (Point::new(0, VGA_BASELINE), FontColor::Transparent(BinaryColor::On));
                VGA.render(letter, origin, VerticalPosition::Baseline, ink, &mut canvas).ok()?;
            }
            Self::Cga => {
                let font = &ibm437::IBM437_8X8_BOLD;
                let unknown = font.glyph_mapping.index(char::REPLACEMENT_CHARACTER);
                if !letter.is_ascii() && font.glyph_mapping.index(letter) == unknown {
                    return None;
                }
                let (text, style) = (letter.to_string(), MonoTextStyle::new(font, BinaryColor::On));
                let Ok(_) = Text::with_baseline(&text, Point::zero(), style, Baseline::Top)
                    .draw(&mut canvas);
            }
        }
        Some(canvas)
    }

    fn compose(self, base: char, mut canvas: GlyphBitmap, mark: &Diacritic) -> GlyphBitmap {
        const X_HEIGHT_ROW: [i32; 2] = [5, 2];
        if base == 'i' {
            canvas.fill(0..WIDTH, 0..X_HEIGHT_ROW[self as usize], 0);
        }
        let rows = mark.rows.len() as i32;
        let top = if mark.below {
            (canvas.inked_rows().end + 1).min(canvas.height - rows).max(canvas.inked_rows().end)
        } else {
            while canvas.inked_rows().start < 2 {
                canvas = shortened(&canvas);
            }
            (canvas.inked_rows().start - 1 - rows).max(0)
        };
        // With one row to spare, a mark keeps its last.
        let shown = &mark.rows[(top + rows - canvas.height).max(0) as usize..];
        for (y, bits) in (top..).zip(shown) {
            for x in (0..WIDTH).filter(|x| bits << x & 0x80 != 0) {
                canvas.set(x, y, SOLID);
            }
        }
        canvas
    }
}

/// A capital made a row shorter, by dropping the row that is most like the one above it.
fn shortened(canvas: &GlyphBitmap) -> GlyphBitmap {
    let difference =
        |&y: &i32| (0..WIDTH).filter(|&x| canvas.get(x, y) != canvas.get(x, y - 1)).count();
    let inked = canvas.inked_rows();
    let dropped = (inked.start + 1..inked.end - 1).min_by_key(difference).unwrap_or(inked.start);
    GlyphBitmap::from_fn(WIDTH, canvas.height, |x, y| canvas.get(x, y - i32::from(y <= dropped)))
}
