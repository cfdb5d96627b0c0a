//! Framebuffers in memory, with a monitor that shows what a player would see.

use std::io::{self, ErrorKind};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex, MutexGuard};

use naqbu_fonts::Painter;
use naqbu_render::{Bitfield, FramePage, PixelFormat, Rgb888, RgbColor, Scene, Surface};

use super::Display;
use super::device::{Device, FramebufferInfo, Framebuffers, ModeReader};
use super::geometry::VideoMode;
use super::watcher::Watcher;
use crate::journal::Journal;
use crate::node::Node;

/// What fills a fake's memory before anything is drawn.
pub const UNTOUCHED: u8 = 0xa5;

/// A tightly packed single page in the usual format for its depth.
pub fn mode(width: u32, height: u32, bits_per_pixel: u32) -> VideoMode {
    let colours = match bits_per_pixel {
        16 => [(11, 5), (5, 6), (0, 5), (0, 0)],
        _ => [(16, 8), (8, 8), (0, 8), (0, 0)],
    };
    VideoMode {
        width,
        height,
        virtual_height: height,
        offset: (0, 0),
        stride: width * bits_per_pixel / 8,
        memory_length: u32::MAX,
        pan_step: 1,
        true_colour: true,
        bits_per_pixel,
        channels: colours.map(|(offset, length)| Bitfield::new(offset, length)),
    }
}

pub fn two_pages() -> VideoMode {
    VideoMode { virtual_height: 960, ..mode(640, 480, 32) }
}

pub struct Card {
    candidate: FramebufferInfo,
    pub mode: VideoMode,
    /// What it answers a pan with, if not success.
    pub refusal: Option<ErrorKind>,
    /// The output stays dark until a pan, as a new DRM one does in graphics mode.
    pub is_off: bool,
    /// The monitor shows a copy of the memory, which a flush renews.
    pub shows_a_copy: bool,
    pub forbidden: bool,
}

/// The cards of a pretend machine, by number.
#[derive(Clone, Default)]
pub struct Cards(Arc<Mutex<Vec<Card>>>);

impl Cards {
    pub fn all(&self) -> MutexGuard<'_, Vec<Card>> {
        self.0.lock().unwrap()
    }

    pub fn add(&self, number: u32, name: &str, mode: VideoMode) {
        let node = Node { number, path: format!("/dev/fb{number}").into(), inode: 0 };
        let candidate = FramebufferInfo { node, name: name.into() };
        let (refusal, is_off, shows_a_copy, forbidden) = Default::default();
        self.all().push(Card { candidate, mode, refusal, is_off, shows_a_copy, forbidden });
    }

    fn with<T>(&self, wanted: &FramebufferInfo, act: impl FnOnce(&mut Card) -> T) -> io::Result<T> {
        let mut cards = self.all();
        let card = cards.iter_mut().find(|card| card.candidate == *wanted);
        card.map(act).ok_or(ErrorKind::NotFound.into())
    }
}

impl Framebuffers for Cards {
    type Device = Mapping;

    fn candidates(&self) -> Vec<FramebufferInfo> {
        self.all().iter().map(|card| card.candidate.clone()).collect()
    }

    fn open(&self, node: &Node) -> io::Result<Mapping> {
        let cards = self.all();
        let card = cards.iter().find(|card| card.candidate.node == *node).unwrap();
        if card.forbidden {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let memory = vec![UNTOUCHED; (card.mode.stride * card.mode.virtual_height) as usize];
        let (candidate, copy) = (card.candidate.clone(), card.shows_a_copy.then(|| memory.clone()));
        Ok(Mapping { cards: self.clone(), candidate, mode: card.mode, memory, copy })
    }
}

pub struct Mapping {
    cards: Cards,
    pub candidate: FramebufferInfo,
    mode: VideoMode,
    pub memory: Vec<u8>,
    copy: Option<Vec<u8>>,
}

impl Mapping {
    fn present_mode(&self) -> VideoMode {
        self.cards.with(&self.candidate, |card| card.mode).unwrap()
    }

    /// The visible pixels, row by row, read as the hardware would read them.
    pub fn picture(&self) -> Vec<Rgb888> {
        let mode = self.present_mode();
        assert!(!self.cards.with(&self.candidate, |card| card.is_off).unwrap(), "no signal");
        let [red, green, blue, alpha] = mode.channels;
        let format = PixelFormat::from_bitfields(mode.bits_per_pixel, red, green, blue, alpha);
        let format = format.unwrap();
        let shown = self.copy.as_ref().unwrap_or(&self.memory);
        let (left, top) = (mode.offset.0 as usize, mode.offset.1 as usize);
        let rows = shown.chunks(mode.stride as usize).skip(top).take(mode.height as usize);
        let pixels = rows.flat_map(|row| {
            row.chunks(format.bytes_per_pixel()).skip(left).take(mode.width as usize)
        });
        pixels.map(|pixel| format.decode(pixel)).collect()
    }
}

impl Device for Mapping {
    fn mode(&self) -> VideoMode {
        self.mode
    }

    fn mode_reader(&self) -> io::Result<ModeReader> {
        let (cards, candidate) = (self.cards.clone(), self.candidate.clone());
        Ok(Box::new(move || cards.with(&candidate, |card| card.mode)))
    }

    fn memory(&mut self) -> &mut [u8] {
        &mut self.memory
    }

    fn flush(&mut self) {
        if let Some(copy) = &mut self.copy {
            copy.copy_from_slice(&self.memory);
        }
    }

    fn pan(&mut self, top: u32) -> io::Result<()> {
        self.cards.with(&self.candidate, |card| {
            card.refusal.map_or(Ok(()), Err)?;
            (card.mode.offset.1, card.is_off) = (top, false);
            Ok(())
        })?
    }
}

/// The display thread's side of a pretend machine.
pub struct FakeWatcher {
    pub cards: Cards,
    pub journal: Receiver<String>,
    watcher: Watcher<Cards>,
}

impl FakeWatcher {
    pub fn new(settings: naqbu_host::Display) -> (Self, Display<Mapping>) {
        let (cards, (recorder, journal)) = (Cards::default(), Journal::recording());
        let (display, watcher) = Display::watching(cards.clone(), settings, recorder);
        (Self { cards, journal, watcher }, display)
    }

    pub fn scan(&mut self) {
        assert!(self.watcher.scan().is_ok());
    }
}

impl Display<Mapping> {
    pub fn mapping(&mut self) -> Option<&Mapping> {
        self.screen().unwrap().map(|screen| &screen.device)
    }
}

/// The scene as drawn into plain memory.
fn reference(scene: &Scene, VideoMode { width, height, .. }: VideoMode) -> Vec<Rgb888> {
    let format = PixelFormat::RGB_BYTES;
    let stride = width as usize * format.bytes_per_pixel();
    let mut bytes = vec![0; stride * height as usize];
    let mut surface = Surface::new(&mut bytes, width, height, stride, format).unwrap();
    Painter::mounted(width, height, scene.mounting()).draw(scene, &mut surface, FramePage::First);
    assert!(bytes.iter().any(|&level| level > 128), "a dark scene would prove nothing");
    bytes.chunks(format.bytes_per_pixel()).map(|pixel| format.decode(pixel)).collect()
}

pub fn assert_shows(display: &mut Display<Mapping>, scene: &Scene) {
    let mapping = display.mapping().expect("a screen");
    let mode = mapping.present_mode();
    // Five dithered bits can be off by a step and its rounding.
    let tolerance = if mode.bits_per_pixel == 16 { 16 } else { 0 };
    let (seen, wanted) = (mapping.picture(), reference(scene, mode));
    assert_eq!(seen.len(), wanted.len());
    let error = |(a, b): (&Rgb888, &Rgb888)| {
        a.r().abs_diff(b.r()).max(a.g().abs_diff(b.g())).max(a.b().abs_diff(b.b()))
    };
    let worst = seen.iter().zip(&wanted).map(error).max().unwrap();
    assert!(worst <= tolerance, "a channel is off by {worst} in {mode:?}");
}
