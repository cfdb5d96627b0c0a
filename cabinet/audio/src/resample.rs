//! From one sample rate to another.

/// Draws straight lines between the samples, which is enough for speech and for near rates.
pub(crate) fn resample(
    mut samples: impl Iterator<Item = i16>,
    rate: u32,
    new_rate: u32,
) -> impl Iterator<Item = i16> {
    let (mut from, mut to, mut along) = (0, 0, new_rate);
    std::iter::from_fn(move || {
        while along >= new_rate {
            (from, to, along) = (to, i64::from(samples.next()?), along - new_rate);
        }
        let sample = from + (to - from) * i64::from(along) / i64::from(new_rate);
        along = along.saturating_add(rate);
        Some(sample as i16)
    })
}
