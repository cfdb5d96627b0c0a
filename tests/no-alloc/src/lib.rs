//! The whole firmware with no operating system under it. If any crate in it used the heap, this
//! would not compile: there is no `#[global_allocator]`.

#![no_std]

use core::mem::{self, MaybeUninit};
use core::panic::PanicInfo;

use embedded_graphics::geometry::Size;
use naqbu_machine::{Budget, Input, Machine, Setup};
use naqbu_records::{Millis, Reply, Request, StoreFault, Switch};
use naqbu_render::{
    Face, FramePage, GridSize, Layout, Memory, PixelFormat, Renderer, Scene, Surface, Typefaces,
    Weight,
};

const WIDTH: u32 = 640;
const HEIGHT: u32 = 480;
const FORMAT: PixelFormat = PixelFormat::RGB565;
const STRIDE: usize = WIDTH as usize * FORMAT.bytes_per_pixel();
const ARENA_BYTES: usize = 16 << 20;
const FRAME: Millis = Millis(100);
/// Well into the first demo.
const ATTRACT_FRAMES: u32 = 700;

static mut ARENA: [MaybeUninit<u8>; ARENA_BYTES] = [MaybeUninit::uninit(); ARENA_BYTES];

unsafe extern "C" {
    safe fn abort() -> !;
}

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    abort()
}

/// Cuts the renderer's buffers from the front of a static array.
struct Arena(&'static mut [MaybeUninit<u8>]);

impl Memory for Arena {
    type Buffer<T: 'static> = &'static mut [T];

    fn lend<T: Copy + 'static>(&mut self, length: usize, value: T) -> &'static mut [T] {
        let needed = length * size_of::<T>() + align_of::<T>();
        let (bytes, rest) = mem::take(&mut self.0).split_at_mut(needed);
        self.0 = rest;
        // SAFETY: any bytes are a valid `MaybeUninit<T>`.
        let buffer = &mut unsafe { bytes.align_to_mut::<MaybeUninit<T>>() }.1[..length];
        buffer.fill(MaybeUninit::new(value));
        // SAFETY: every element has just been written.
        unsafe { buffer.assume_init_mut() }
    }
}

/// Real letters come from the host, so here each is a block.
struct Blocks;

impl Typefaces for Blocks {
    fn draw(&mut self, letter: char, _: Face, _: Weight, _: Size, coverage: &mut [u8]) {
        coverage.fill(if letter == ' ' { 0 } else { u8::MAX });
    }
}

/// What happened, for `main.c` to check.
#[repr(C)]
#[derive(Default)]
pub struct Outcome {
    demo_turns: u64,
    played_turns: u64,
    saves: u64,
    pixels: u64,
}

struct Cabinet {
    machine: Machine,
    scene: Scene,
    renderer: Renderer<Arena>,
    pixels: &'static mut [u8],
    now: Millis,
    outcome: Outcome,
}

impl Cabinet {
    fn run(&mut self, frames: u32) {
        for _ in 0..frames {
            self.now += FRAME;
            self.machine.tick(self.now);
            while let Some(request) = self.machine.take_request() {
                self.outcome.saves += u64::from(matches!(request, Request::Save(..)));
                self.machine.reply(Reply::Failed(StoreFault::Unavailable));
            }
            self.machine.compose(&mut self.scene, Budget::FULL);
            let mut surface = Surface::new(self.pixels, WIDTH, HEIGHT, STRIDE, FORMAT).unwrap();
            self.outcome.pixels +=
                self.renderer.draw(&self.scene, &mut surface, FramePage::default());
        }
    }

    fn tap(&mut self, switch: Switch) {
        self.machine.input(self.now, Input::Press(switch));
        self.run(1);
        self.machine.input(self.now, Input::Release(switch));
        self.run(20);
    }

    fn turns(&self) -> u64 {
        self.machine.status().hero.map_or(0, |hero| hero.turn.0)
    }
}

/// Plays attract mode, then starts a run and walks.
///
/// # Safety
///
/// It may be called only once, since it takes the arena for good.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn naqbu_play() -> Outcome {
    // SAFETY: the caller promises that nothing else has borrowed the arena.
    let mut arena =
        Arena(unsafe { core::slice::from_raw_parts_mut((&raw mut ARENA).cast(), ARENA_BYTES) });
    let mut cabinet = Cabinet {
        machine: Machine::new(Setup::default()),
        scene: Scene::default(),
        renderer: Renderer::new(
            Layout::new(WIDTH, HEIGHT, GridSize::STANDARD),
            &mut arena,
            &mut Blocks,
        ),
        pixels: arena.lend(STRIDE * HEIGHT as usize, 0),
        now: Millis(0),
        outcome: Outcome::default(),
    };
    cabinet.run(ATTRACT_FRAMES);
    cabinet.outcome.demo_turns = cabinet.turns();
    for switch in [Switch::Start, Switch::A, Switch::Down, Switch::Left, Switch::Up] {
        cabinet.tap(switch);
    }
    Outcome { played_turns: cabinet.turns(), ..cabinet.outcome }
}
