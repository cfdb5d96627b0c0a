//! ALSA, loaded when it is first wanted, so that neither the build nor the game needs it.
//!
//! The kernel's devices will not do without the library: a Pi's HDMI takes only IEC958 subframes,
//! which the library's plugins make. They are behind `default` and `sysdefault`, but not `plughw`.

#![expect(unsafe_code, reason = "a C library")]

mod cards;
#[cfg(test)]
mod tests;

use std::ffi::{CString, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::io::{Error, ErrorKind};
use std::ptr::null_mut;
use std::time::{Duration, Instant};

use libloading::Library;
use naqbu_sound::SAMPLE_RATE;
use naqbu_text::log;

use self::cards::Cards;
use crate::output::{Output, TIMEOUT};

const LIBRARY: &str = "libasound.so.2";
const PLAYBACK: c_int = 0;
const NONBLOCK: c_int = 1;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_INTERLEAVED: c_int = 3;
/// HDMI has no mono.
const CHANNELS: usize = 2;
const LATENCY_MICROSECONDS: c_uint = 60_000;
const WAIT_MILLISECONDS: c_int = 100;
/// How often to look for a better device than the one in use.
const REVIEW_PERIOD: Duration = Duration::from_secs(2);
/// The kernel's ENOTSUPP, which the C library cannot name.
const NOTHING_PLUGGED_IN: c_int = -524;

type Pcm = *mut c_void;
type Text = *const c_char;
/// Takes a file, line, function, error number, format and `va_list`.
type ErrorHandler = extern "C" fn(Text, c_int, Text, c_int, Text, *mut c_void);

macro_rules! functions {
    ($($name:ident($($argument:ty),*) -> $result:ty;)*) => {
        struct Functions {
            $($name: unsafe extern "C" fn($($argument),*) -> $result,)*
        }

        impl Functions {
            fn load() -> Result<Self, libloading::Error> {
                // SAFETY: the library has no initialisers that matter, these are its functions'
                // signatures, and it is never unloaded.
                unsafe {
                    let library = Box::leak(Box::new(Library::new(LIBRARY)?));
                    Ok(Self { $($name: *library.get(stringify!($name).as_bytes())?,)* })
                }
            }
        }
    };
}

functions! {
    snd_config_update_free_global() -> c_int;
    snd_lib_error_set_local(ErrorHandler) -> *const c_void;
    snd_pcm_close(Pcm) -> c_int;
    snd_pcm_open(*mut Pcm, Text, c_int, c_int) -> c_int;
    snd_pcm_recover(Pcm, c_int, c_int) -> c_int;
    snd_pcm_set_params(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
    snd_pcm_wait(Pcm, c_int) -> c_int;
    snd_pcm_writei(Pcm, *const c_void, c_ulong) -> c_long;
}

/// Plays through the device of this name, or else through the best that opens.
pub struct Alsa {
    wanted: Option<String>,
    cards: Cards,
    device: Option<Device>,
    next_review: Instant,
    functions: Option<&'static Functions>,
}

impl Alsa {
    /// Nothing is loaded or opened yet.
    pub fn new(wanted: Option<String>) -> Self {
        let cards = Cards::of_this_machine();
        Self { wanted, cards, device: None, next_review: Instant::now(), functions: None }
    }

    fn functions(&mut self) -> Result<&'static Functions, String> {
        let missing = |_| format!("{LIBRARY} is not installed");
        let functions = match self.functions {
            Some(functions) => functions,
            None => Box::leak(Box::new(Functions::load().map_err(missing)?)),
        };
        Ok(*self.functions.insert(functions))
    }

    /// Takes up the first of these that opens, and names it. If none does, the one in use stays.
    fn open_first(&mut self, names: Vec<String>) -> Result<String, String> {
        /// Or each search for a device would write a page to the journal.
        extern "C" fn ignore(_: Text, _: c_int, _: Text, _: c_int, _: Text, _: *mut c_void) {}

        let alsa = self.functions()?;
        // SAFETY: `ignore` reads nothing. The configuration is counted by reference, and is freed
        // because it was read for the cards that were there at the time.
        unsafe {
            (alsa.snd_lib_error_set_local)(ignore);
            (alsa.snd_config_update_free_global)();
        }
        let mut refusals = Vec::new();
        for name in names {
            let text = CString::new(&*name).map_err(|_| "the device's name holds a NUL")?;
            match Device::open(alsa, text) {
                Ok(device) => {
                    self.device = Some(device);
                    return Ok(name);
                }
                Err(code) => refusals.push(format!("{name}: {}", explain(code))),
            }
        }
        Err(refusals.join("; "))
    }

    /// A monitor can be switched on or off while the sound goes to another device.
    fn review(&mut self) {
        self.next_review = Instant::now() + REVIEW_PERIOD;
        let Some(device) = &self.device else { return };
        let better = self.cards.better_than(&device.name.to_string_lossy());
        if !better.is_empty()
            && let Ok(name) = self.open_first(better)
        {
            log(format_args!("sound: playing through {name}"));
        }
    }
}

impl Output for Alsa {
    fn open(&mut self) -> Result<String, String> {
        self.device = None;
        if let Some(name) = &self.wanted {
            return self.open_first(vec![name.clone()]);
        }
        self.functions()?;
        let names = self.cards.choices().into_iter().map(|choice| choice.name).collect();
        self.open_first(names).map_err(|refusals| {
            if self.cards.names().is_empty() { "there is no sound card".into() } else { refusals }
        })
    }

    fn play(&mut self, samples: &[i16]) -> Result<(), String> {
        if self.wanted.is_none() && Instant::now() >= self.next_review {
            self.review();
        }
        let frames: Vec<_> = samples.iter().map(|&sample| [sample; CHANNELS]).collect();
        let outcome = self.device.as_ref().ok_or("it is closed")?.write(&frames);
        outcome.inspect_err(|_| self.device = None)
    }
}

/// A device name for each card, in the kernel's order.
pub fn sound_cards() -> Vec<String> {
    Cards::of_this_machine().names()
}

struct Device {
    alsa: &'static Functions,
    name: CString,
    /// Open until the device is dropped.
    pcm: Pcm,
}

impl Device {
    fn open(alsa: &'static Functions, name: CString) -> Result<Self, c_int> {
        const MAY_RESAMPLE: c_int = 1;
        let checked = |code| if code < 0 { Err(code) } else { Ok(()) };
        let mut pcm = null_mut();
        // SAFETY: both pointers outlive the call.
        checked(unsafe { (alsa.snd_pcm_open)(&raw mut pcm, name.as_ptr(), PLAYBACK, NONBLOCK) })?;
        let device = Self { alsa, name, pcm };
        // SAFETY: it is open.
        checked(unsafe {
            (alsa.snd_pcm_set_params)(
                pcm,
                FORMAT_S16,
                ACCESS_INTERLEAVED,
                CHANNELS as c_uint,
                SAMPLE_RATE,
                MAY_RESAMPLE,
                LATENCY_MICROSECONDS,
            )
        })?;
        Ok(device)
    }

    fn write(&self, mut frames: &[[i16; CHANNELS]]) -> Result<(), String> {
        const SILENTLY: c_int = 1;
        let (Self { alsa, pcm, .. }, deadline) = (self, Instant::now() + TIMEOUT);
        loop {
            // SAFETY: it is open, with frames of this layout, and it reads no more than it is told.
            let code = unsafe {
                match (alsa.snd_pcm_writei)(*pcm, frames.as_ptr().cast(), frames.len() as c_ulong) {
                    written @ 1.. => {
                        frames = frames.get(written as usize..).unwrap_or_default();
                        0
                    }
                    code if code == 0 || error(code as c_int).kind() == ErrorKind::WouldBlock => {
                        // If the wait fails, so will the next write.
                        (alsa.snd_pcm_wait)(*pcm, WAIT_MILLISECONDS);
                        0
                    }
                    code => (alsa.snd_pcm_recover)(*pcm, code as c_int, SILENTLY),
                }
            };
            match code {
                ..0 => return Err(explain(code)),
                _ if frames.is_empty() => return Ok(()),
                _ if Instant::now() > deadline => return Err("it has stalled".into()),
                _ => {}
            }
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: it is open, and is not used again.
        unsafe { (self.alsa.snd_pcm_close)(self.pcm) };
    }
}

fn error(code: c_int) -> Error {
    Error::from_raw_os_error(-code)
}

fn explain(code: c_int) -> String {
    match error(code).kind() {
        _ if code == NOTHING_PLUGGED_IN => "nothing that plays sound is plugged into it".into(),
        ErrorKind::NotFound => "there is no such device, or this user may not use it".into(),
        ErrorKind::ResourceBusy => "another program is using it".into(),
        _ => error(code).to_string(),
    }
}
