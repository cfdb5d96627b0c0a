//! Samples on their way from the sound thread to a device that calls back for them.

use std::sync::mpsc::{SyncSender, TrySendError, sync_channel};
use std::thread::sleep;
use std::time::{Duration, Instant};

use naqbu_sound::SAMPLE_RATE;

use crate::resample::resample;

/// 60 ms, which is how late a cue sounds.
const LENGTH: usize = SAMPLE_RATE as usize * 60 / 1000;
/// The sound thread polls for room, so that the device's thread never has to wake it.
const POLL: Duration = Duration::from_millis(2);

/// The sound thread's end.
pub(super) struct Queue(SyncSender<i16>);

impl Queue {
    /// Also gives the device's end, which fills a buffer of interleaved channels. That never waits
    /// or allocates, and gives silence for samples that are late.
    pub fn new(rate: u32, channels: usize) -> (Self, impl FnMut(&mut [f32]) + Send + 'static) {
        let (sender, receiver) = sync_channel(LENGTH);
        let waiting = std::iter::repeat_with(move || receiver.try_recv().unwrap_or(0));
        let mut samples = resample(waiting, SAMPLE_RATE, rate.max(1));
        let fill = move |buffer: &mut [f32]| {
            for (frame, sample) in buffer.chunks_mut(channels.max(1)).zip(&mut samples) {
                // Only the front pair of a surround set plays.
                let (front, others) = frame.split_at_mut(frame.len().min(2));
                front.fill(f32::from(sample) / 32768.0);
                others.fill(0.0);
            }
        };
        (Self(sender), fill)
    }

    /// Waits for room, for as long as `timeout`.
    pub fn push(&self, samples: &[i16], timeout: Duration) -> Result<(), String> {
        let deadline = Instant::now() + timeout;
        for &sample in samples {
            while let Err(refusal) = self.0.try_send(sample) {
                match refusal {
                    TrySendError::Disconnected(_) => return Err("it has gone".into()),
                    _ if Instant::now() >= deadline => return Err("it has stalled".into()),
                    _ => sleep(POLL),
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_front_channels_play_and_late_samples_are_silence() {
        let (queue, mut fill) = Queue::new(SAMPLE_RATE, 3);
        queue.push(&[16_384, -8192], Duration::ZERO).unwrap();
        let mut frames = [[9.0; 3]; 4];
        fill(frames.as_flattened_mut());
        assert_eq!(frames, [[0.0; 3], [0.5, 0.5, 0.0], [-0.25, -0.25, 0.0], [0.0; 3]]);
    }

    #[test]
    fn a_device_of_any_rate_plays_the_same_pitch() {
        // Fifty milliseconds at 400 Hz.
        let tone: Vec<i16> = (0..2400).map(|at| if at % 120 < 60 { 9000 } else { -9000 }).collect();
        for rate in [16_000, 44_100, 48_000, 96_000] {
            let (queue, mut fill) = Queue::new(rate, 1);
            queue.push(&tone, Duration::ZERO).unwrap();
            let mut played = vec![0.0; rate as usize / 10];
            played.chunks_mut(512).for_each(&mut fill);
            let (first, second) = played.split_at(played.len() / 2 + 2);
            let falls = first.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count();
            assert_eq!(falls, 20, "{rate}");
            assert!(first[first.len() - 4] < 0.0 && second[2..].iter().all(|&level| level == 0.0));
        }
    }

    #[test]
    fn a_device_that_stalls_or_goes_is_given_up() {
        let (queue, fill) = Queue::new(SAMPLE_RATE, 2);
        assert_eq!(queue.push(&[0; LENGTH + 1], POLL), Err("it has stalled".into()));
        drop(fill);
        assert_eq!(queue.push(&[0], POLL), Err("it has gone".into()));
    }
}
