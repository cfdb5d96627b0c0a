//! A number on its way to another, which keeps its speed when it is sent somewhere else.

use naqbu_records::Millis;

/// The whole of a glide's time.
const END: i64 = 1 << 10;

/// It takes `MILLIS` to arrive, along a cubic that ends at rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glide<const MILLIS: u64> {
    from: i32,
    /// How far it would go in the whole time, at the speed that it set out with.
    speed: i32,
    to: i32,
    since: Millis,
}

impl<const MILLIS: u64> Glide<MILLIS> {
    pub(super) const fn resting_at(value: i32) -> Self {
        Self { from: value, speed: 0, to: value, since: Millis(0) }
    }

    pub(super) const fn target(&self) -> i32 {
        self.to
    }

    /// Whether it was last sent to a higher number.
    pub(super) const fn is_rising(&self) -> bool {
        self.to > self.from
    }

    /// When it was last sent somewhere.
    pub(super) const fn since(&self) -> Millis {
        self.since
    }

    pub(super) fn send(&mut self, to: i32, now: Millis) {
        if to == self.to {
            return;
        }
        let (time, way) = (self.time(now), i64::from(self.to - self.from));
        let coasting = i64::from(self.speed) * (END - time) * (END - 3 * time);
        let speed = (6 * way * time * (END - time) + coasting) / (END * END);
        *self = Self { from: self.at(now), speed: speed as i32, to, since: now };
    }

    pub(super) fn at(&self, now: Millis) -> i32 {
        let (time, way) = (self.time(now), i64::from(self.to - self.from));
        let coasting = i64::from(self.speed) * time * (END - time).pow(2);
        self.from + ((way * time * time * (3 * END - 2 * time) + coasting) / END.pow(3)) as i32
    }

    fn time(&self, now: Millis) -> i64 {
        (now - self.since).0.min(MILLIS) as i64 * END / MILLIS as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_arrives_on_time_and_a_new_target_makes_no_jolt() {
        let mut glide = Glide::<200>::resting_at(0);
        glide.send(4000, Millis(1000));
        let (before, midway) = (glide.at(Millis(1090)), glide.at(Millis(1100)));
        glide.send(8000, Millis(1100));
        assert_eq!((midway, glide.at(Millis(1100))), (2000, 2000));
        let after = glide.at(Millis(1110));
        assert!((after - midway).abs_diff(midway - before) < 40, "{before} {after}");
        assert_eq!([1300, 9000].map(|now| glide.at(Millis(now))), [8000; 2]);
    }
}
