//! What the sound thread plays through.

use std::time::Duration;

/// A device that takes nothing for this long has stalled. A wireless one is slow to wake.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(3);

/// A sound device. Only the sound thread calls it, so it may take as long as it likes.
pub trait Output {
    /// Opens a device and gives its name, or says why there is none.
    fn open(&mut self) -> Result<String, String>;

    /// Plays one channel at the synthesiser's rate, waiting until the device has room. After an
    /// error the device is closed.
    fn play(&mut self, samples: &[i16]) -> Result<(), String>;
}
