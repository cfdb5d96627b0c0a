//! Fixed-point arithmetic for motion. Lengths and amounts are in 256ths.

use naqbu_records::Millis;

/// All of an amount, or one cell of a length.
pub(crate) const WHOLE: i32 = 256;

/// A direction, or a point in a cycle, in 65,536ths of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Angle(pub(crate) u16);

impl Angle {
    pub(crate) const QUARTER: Self = Self(1 << 14);

    /// `part` of a turn that is cut into `parts`; it wraps, and may be negative.
    #[inline]
    pub(crate) const fn turns(part: i32, parts: i32) -> Self {
        Self((((part as i64) << 16) / parts as i64) as u16)
    }

    /// How far round a cycle of `period` milliseconds the time is.
    #[inline]
    pub(crate) const fn cycle(time: Millis, period: u32) -> Self {
        Self::turns((time.0 % period as u64) as i32, period as i32)
    }

    /// The direction of (x, y), clockwise from the right, to about a third of a degree.
    pub(crate) fn toward(x: i32, y: i32) -> Self {
        let (low, high) = (x.abs().min(y.abs()), x.abs().max(y.abs()).max(1));
        let slope = low * WHOLE / high;
        // The arctangent on one octant is close to a line plus a parabola.
        let octant = slope * 32 + slope * (WHOLE - slope) * 89 / 2048;
        let quadrant = if y.abs() > x.abs() { (1 << 14) - octant } else { octant };
        let half = if x < 0 { (1 << 15) - quadrant } else { quadrant };
        Self((if y < 0 { -half } else { half }) as u16)
    }

    /// From -256 to 256.
    #[inline]
    pub(crate) const fn sin(self) -> i32 {
        (self.fine_sin() + 32) >> 6
    }

    /// From -256 to 256.
    #[inline]
    pub(crate) const fn cos(self) -> i32 {
        Self(self.0.wrapping_add(Self::QUARTER.0)).sin()
    }

    /// How far round it is, from 0 to 255.
    #[inline]
    pub(crate) const fn progress(self) -> i32 {
        (self.0 >> 8) as i32
    }

    /// The sine moved up to run from 0 to 256.
    #[inline]
    pub(crate) const fn wave(self) -> i32 {
        (self.sin() + WHOLE) / 2
    }

    /// The point `radius` away, as (x, y). It has half the `y`, so that circles look round.
    #[inline]
    pub(crate) const fn reach(self, radius: i32) -> (i32, i32) {
        let cos = Self(self.0.wrapping_add(Self::QUARTER.0)).fine_sin();
        ((cos * radius) >> 14, (self.fine_sin() * radius) >> 15)
    }

    /// From -16,384 to 16,384: a parabola, corrected by its own square.
    #[inline]
    const fn fine_sin(self) -> i32 {
        let along = (self.0 & 0x7fff) as i32;
        let parabola = (along * (0x8000 - along)) >> 14;
        let height = parabola + (((((parabola * parabola) >> 14) - parabola) * 230) >> 10);
        if self.0 & 0x8000 == 0 { height } else { -height }
    }
}

impl core::ops::Add for Angle {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl core::ops::Neg for Angle {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

/// `amount` 256ths of `value`.
#[inline]
pub(crate) const fn part(value: i32, amount: i32) -> i32 {
    value * amount / WHOLE
}

/// `from` at 0 and `to` at 256.
#[inline]
pub(crate) const fn between(from: i32, to: i32, amount: i32) -> i32 {
    from + part(to - from, amount)
}

/// How far `value` has come from `start` to `end`, held within 0 to 256. It may run downwards.
#[inline]
pub(crate) fn ramp(value: i32, start: i32, end: i32) -> i32 {
    if start == end {
        return if value < start { 0 } else { WHOLE };
    }
    ((value - start) * WHOLE / (end - start)).clamp(0, WHOLE)
}

/// Starts and ends gently.
#[inline]
pub(crate) const fn smooth(amount: i32) -> i32 {
    amount * amount * (3 * WHOLE - 2 * amount) / (WHOLE * WHOLE)
}

/// Starts fast and ends gently.
#[inline]
pub(crate) const fn ease_out(amount: i32) -> i32 {
    WHOLE - part(WHOLE - amount, WHOLE - amount)
}

/// Rises from nothing to all at 128, and falls back to nothing at 256.
#[inline]
pub(crate) const fn arch(amount: i32) -> i32 {
    4 * amount * (WHOLE - amount) / WHOLE
}

/// An amount as the colour functions take it.
#[inline]
pub(crate) fn byte(amount: i32) -> u8 {
    amount.clamp(0, 255) as u8
}

/// The length of (x, y), within 3%.
#[inline]
pub(crate) fn length(x: i32, y: i32) -> i32 {
    let (low, high) = (x.abs().min(y.abs()), x.abs().max(y.abs()));
    high.max(high - high / 8 + low / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sines_are_within_one_256th() {
        for step in 0..=u16::MAX {
            let exact = (f64::from(step) / 65536.0 * core::f64::consts::TAU).sin() * 256.0;
            assert!((f64::from(Angle(step).sin()) - exact).abs() < 1.0, "{step}");
        }
    }

    #[test]
    fn a_point_on_a_circle_gives_back_its_angle_and_radius() {
        for step in (0..=u16::MAX).step_by(97) {
            let (x, y) = Angle(step).reach(10_000);
            let error = Angle::toward(x, 2 * y).0.wrapping_sub(step) as i16;
            assert!(error.abs() < 110, "{step} is out by {error}");
            assert!((length(x, 2 * y) - 10_000).abs() <= 310, "{step}");
        }
    }

    #[test]
    fn a_ramp_holds_at_both_ends_whichever_way_it_runs() {
        assert_eq!([5, 15, 25].map(|value| ramp(value, 10, 20)), [0, 128, 256]);
        assert_eq!([5, 15, 25].map(|value| ramp(value, 20, 10)), [256, 128, 0]);
    }
}
