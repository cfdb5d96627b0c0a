//! Box drawing, drawn to the cell's edges so that it joins.

use std::ops::Range;

use crate::glyph_bitmap::{GlyphBitmap, SOLID};

/// For U+2500 to U+257F, the arms going up, right, down and left: `.` none, `l` light, `h` heavy
/// and `d` double.
#[rustfmt::skip]
const ARMS: [&[u8; 4]; 128] = [
    b".l.l", b".h.h", b"l.l.", b"h.h.", b".l.l", b".h.h", b"l.l.", b"h.h.", // ─━│┃┄┅┆┇
    b".l.l", b".h.h", b"l.l.", b"h.h.", b".ll.", b".hl.", b".lh.", b".hh.", // ┈┉┊┋┌┍┎┏
    b"..ll", b"..lh", b"..hl", b"..hh", b"ll..", b"lh..", b"hl..", b"hh..", // ┐┑┒┓└┕┖┗
    b"l..l", b"l..h", b"h..l", b"h..h", b"lll.", b"lhl.", b"hll.", b"llh.", // ┘┙┚┛├┝┞┟
    b"hlh.", b"hhl.", b"lhh.", b"hhh.", b"l.ll", b"l.lh", b"h.ll", b"l.hl", // ┠┡┢┣┤┥┦┧
    b"h.hl", b"h.lh", b"l.hh", b"h.hh", b".lll", b".llh", b".hll", b".hlh", // ┨┩┪┫┬┭┮┯
    b".lhl", b".lhh", b".hhl", b".hhh", b"ll.l", b"ll.h", b"lh.l", b"lh.h", // ┰┱┲┳┴┵┶┷
    b"hl.l", b"hl.h", b"hh.l", b"hh.h", b"llll", b"lllh", b"lhll", b"lhlh", // ┸┹┺┻┼┽┾┿
    b"hlll", b"llhl", b"hlhl", b"hllh", b"hhll", b"llhh", b"lhhl", b"hhlh", // ╀╁╂╃╄╅╆╇
    b"lhhh", b"hlhh", b"hhhl", b"hhhh", b".l.l", b".h.h", b"l.l.", b"h.h.", // ╈╉╊╋╌╍╎╏
    b".d.d", b"d.d.", b".dl.", b".ld.", b".dd.", b"..ld", b"..dl", b"..dd", // ═║╒╓╔╕╖╗
    b"ld..", b"dl..", b"dd..", b"l..d", b"d..l", b"d..d", b"ldl.", b"dld.", // ╘╙╚╛╜╝╞╟
    b"ddd.", b"l.ld", b"d.dl", b"d.dd", b".dld", b".ldl", b".ddd", b"ld.d", // ╠╡╢╣╤╥╦╧
    b"dl.l", b"dd.d", b"ldld", b"dldl", b"dddd", b".ll.", b"..ll", b"l..l", // ╨╩╪╫╬╭╮╯
    b"ll..", b"....", b"....", b"....", b"...l", b"l...", b".l..", b"..l.", // ╰╱╲╳╴╵╶╷
    b"...h", b"h...", b".h..", b"..h.", b".h.l", b"l.h.", b".l.h", b"h.l.", // ╸╹╺╻╼╽╾╿
];
const NONE: u8 = b'.';
const LIGHT: u8 = b'l';
const HEAVY: u8 = b'h';
const DOUBLE: u8 = b'd';

pub fn draw(letter: char, width: i32, height: i32) -> Option<GlyphBitmap> {
    let arms = **ARMS.get((letter as usize).checked_sub('─' as usize)?)?;
    let stroke = ((width.min(height / 2) + 3) / 9).max(1);
    let mut pen = BoxDrawer { canvas: GlyphBitmap::blank(width, height), stroke };
    match letter {
        '╭'..='╰' => pen.arc(arms),
        '╱'..='╳' => pen.diagonals(letter != '╲', letter != '╱'),
        _ => pen.junction(arms),
    }
    match letter {
        '┄'..='┇' => pen.dash(3, arms),
        '┈'..='┋' => pen.dash(4, arms),
        '╌'..='╏' => pen.dash(2, arms),
        _ => {}
    }
    Some(pen.canvas)
}

struct BoxDrawer {
    canvas: GlyphBitmap,
    stroke: i32,
}

impl BoxDrawer {
    fn thickness(&self, arm: u8) -> i32 {
        self.stroke
            * [NONE, LIGHT, HEAVY, DOUBLE].iter().position(|&kind| kind == arm).unwrap_or(0) as i32
    }

    /// The pixels that a line of this thickness takes up, across a cell's `length`.
    fn across(&self, length: i32, thickness: i32) -> Range<i32> {
        let start = (length - self.stroke) / 2 - (thickness - self.stroke) / 2;
        start..start + thickness
    }

    /// A bar from one edge, through a crossing line `crossing` thick.
    fn arm(&mut self, side: usize, thickness: i32, crossing: i32, level: u8) {
        let (width, height) = (self.canvas.width, self.canvas.height);
        let (columns, rows) = match side {
            0 => (self.across(width, thickness), 0..self.across(height, crossing).end),
            1 => (self.across(width, crossing).start..width, self.across(height, thickness)),
            2 => (self.across(width, thickness), self.across(height, crossing).start..height),
            _ => (0..self.across(width, crossing).end, self.across(height, thickness)),
        };
        self.canvas.fill(columns, rows, level);
    }

    /// Double arms are drawn solid, and then hollowed.
    fn junction(&mut self, arms: [u8; 4]) {
        let turned = |side: usize, quarters: usize| arms[(side + quarters) % 4];
        for (side, arm) in arms.into_iter().enumerate() {
            let crossing = self.thickness(turned(side, 1)).max(self.thickness(turned(side, 3)));
            self.arm(side, self.thickness(arm), crossing.max(self.stroke), SOLID);
        }
        for side in (0..4).filter(|&side| arms[side] == DOUBLE) {
            let leads_on = (1..4).any(|quarters| turned(side, quarters) == DOUBLE);
            self.arm(side, self.stroke, if leads_on { self.stroke } else { -self.stroke }, 0);
        }
        for side in (0..4).filter(|&side| arms[side] == LIGHT && turned(side, 2) == LIGHT) {
            self.arm(side, self.stroke, self.stroke, SOLID);
        }
    }

    fn dash(&mut self, dashes: i32, [up, ..]: [u8; 4]) {
        let (width, height) = (self.canvas.width, self.canvas.height);
        let length = if up == NONE { width } else { height };
        for end in (1..=dashes).map(|dash| dash * length / dashes) {
            let gap = end - (length / dashes / 3).max(1)..end;
            let (columns, rows) = if up == NONE { (gap, 0..height) } else { (0..width, gap) };
            self.canvas.fill(columns, rows, 0);
        }
    }

    /// Inks whatever is within half a stroke of a curve, given each pixel's distance from it.
    fn trace(&mut self, distance: impl Fn(f32, f32) -> f32) {
        let reach = self.stroke as f32 / 2.0 + 0.5;
        self.canvas = GlyphBitmap::from_fn(self.canvas.width, self.canvas.height, |x, y| {
            ((reach - distance(x as f32 + 0.5, y as f32 + 0.5)).clamp(0.0, 1.0) * 255.0) as u8
        });
    }

    fn arc(&mut self, [up, right, ..]: [u8; 4]) {
        let centre =
            |length: i32| self.across(length, self.stroke).start as f32 + self.stroke as f32 / 2.0;
        let (centre_x, centre_y) = (centre(self.canvas.width), centre(self.canvas.height));
        let radius = (centre_x.min(centre_y) - 0.5).max(0.0);
        self.trace(|x, y| {
            let x = radius - if right == NONE { centre_x - x } else { x - centre_x };
            let y = radius - if up == NONE { y - centre_y } else { centre_y - y };
            let outward = if x > 0.0 && y > 0.0 { (x * x + y * y).sqrt() } else { x.max(y) };
            (outward - radius).abs()
        });
    }

    fn diagonals(&mut self, rising: bool, falling: bool) {
        let (width, height) = (self.canvas.width as f32, self.canvas.height as f32);
        let length = (width * width + height * height).sqrt();
        self.trace(|x, y| {
            let from = |drawn: bool, x: f32| {
                if drawn { (x * height - y * width).abs() / length } else { f32::MAX }
            };
            from(falling, x).min(from(rising, width - x))
        });
    }
}
