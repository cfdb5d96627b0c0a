//! The cabinet in a desktop window.

mod gamepads;
mod keyboard;
mod latin_keys;
mod output;
mod pointer;
mod screen;
mod switches;
#[cfg(target_os = "linux")]
mod x11;

use std::io::{self, Write};
use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use naqbu_audio::Speaker;
use naqbu_host::{Engine, Pacer, StatusLine, Storage, default_state_dir};
use naqbu_machine::{Announcement, Input, KeyLayout, Mode, PointingDevice, Signal};
use naqbu_records::{Millis, Switch};
use naqbu_rules::Replay;
use signal_hook::consts::TERM_SIGNALS;
use strum::VariantArray;
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{Key, ModifiersState, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::{Fullscreen, WindowId};

use crate::cli::{CommonOptions, WindowOptions};
use crate::launch::Launcher;
use crate::picture::Size;
use gamepads::Gamepads;
use keyboard::{KeyPress, Keyboard};
use latin_keys::AlphabetGuess;
use pointer::DesktopPointer;
use screen::WindowScreen;
use switches::{InputSource, Switches};

/// Plays until the window closes or a signal asks it to stop, then saves.
pub fn run(options: &WindowOptions, common: &CommonOptions) -> Result<()> {
    let mode = if options.watch { Mode::Watch } else { Mode::Arcade };
    let state_dir = common.state_dir.clone().map_or_else(default_state_dir, Ok)?;
    let launch = Launcher { mode, ..common.launch(state_dir, Storage::Background)? };
    open(launch, None, options, common)
}

/// Closes when the replay ends or is stopped. It leaves the player's saves alone.
pub fn show_replay(replay: Replay, common: &CommonOptions) -> Result<()> {
    let state_dir = tempfile::tempdir().context("cannot make a temporary state folder")?;
    let mut launch = common.launch(state_dir.path().to_owned(), Storage::Background)?;
    (launch.config.sync, launch.offers_guide) = Default::default();
    open(launch, Some(replay), &WindowOptions::default(), common)
}

fn open(
    launch: Launcher,
    replay: Option<Replay>,
    options: &WindowOptions,
    common: &CommonOptions,
) -> Result<()> {
    let event_loop = connect()?;
    let (mut engine, config) = launch.start()?;
    let is_for_a_replay = replay.is_some();
    replay.into_iter().for_each(|replay| engine.watch(replay));
    let mirror = Mirror {
        gamepads: Gamepads::start(&config.controls, engine.machine().wiring())?,
        engine,
        launch,
        coin_pulse: config.controls.timings.coin_pulse,
        speaker: Speaker::start(&config.sound),
        announces: options.announce,
        pacer: Pacer::start(),
        switches: Switches::default(),
        has_focus: true,
        alphabet: AlphabetGuess::default(),
        keyboard: Keyboard::new(options.keys.unwrap_or_default()),
        pointer: DesktopPointer::new(common.monitor().pointer.max(PointingDevice::Mouse)),
        modifiers: ModifiersState::empty(),
        already_down: Vec::new(),
        size: common.size,
        screen: None,
        traces: options.trace,
        last_traced: None,
        is_for_a_replay,
        is_told_to_stop: Arc::default(),
    };
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, mirror.is_told_to_stop.clone())?;
    }
    let mut app = App { mirror: Some(mirror), outcome: Ok(()) };
    if let Err(error) = event_loop.run_app(&mut app) {
        app.save();
        return app.outcome.and(Err(anyhow!("the display was lost: {error}")));
    }
    app.outcome
}

/// Connects to the desktop. winit panics when one of the libraries that it loads is missing.
fn connect() -> Result<EventLoop<()>> {
    let is_unset = |name| std::env::var_os(name).is_none_or(|value| value.is_empty());
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let attempt = panic::catch_unwind(|| {
        let builder = &mut EventLoop::builder();
        // Except on macOS this is not the first thread, whose stack may be too small.
        #[cfg(windows)]
        winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(builder, true);
        // Wayland shares this setting.
        #[cfg(all(unix, not(target_os = "macos")))]
        winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(builder, true);
        builder.build()
    });
    panic::set_hook(hook);
    let cause = match attempt {
        Ok(Ok(event_loop)) => return Ok(event_loop),
        _ if cfg!(target_os = "linux") && is_unset("DISPLAY") && is_unset("WAYLAND_DISPLAY") => {
            "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)".to_owned()
        }
        // What comes before the last colon is a place in winit's source.
        Ok(Err(error)) => error.to_string().rsplit(": ").next().unwrap_or_default().to_owned(),
        Err(_) => "a library is missing; on Debian, install libxkbcommon-x11-0".to_owned(),
    };
    Err(anyhow!("cannot open a window: {cause}. `script` and `shot` work without one"))
}

/// What the event loop calls.
struct App {
    /// It is gone once it has saved.
    mirror: Option<Mirror>,
    outcome: Result<()>,
}

struct Mirror {
    engine: Engine,
    launch: Launcher,
    coin_pulse: Millis,
    speaker: Speaker,
    announces: bool,
    pacer: Pacer,
    gamepads: Gamepads,
    switches: Switches,
    /// Gamepads are read whichever window is in front.
    has_focus: bool,
    alphabet: AlphabetGuess,
    keyboard: Keyboard,
    pointer: DesktopPointer,
    modifiers: ModifiersState,
    /// Keys that were down when focus arrived. X11 makes up a press for each and then repeats it,
    /// and none of that counts until the key has been let go.
    already_down: Vec<PhysicalKey>,
    size: Option<Size>,
    screen: Option<WindowScreen>,
    traces: bool,
    last_traced: Option<StatusLine>,
    is_for_a_replay: bool,
    is_told_to_stop: Arc<AtomicBool>,
}

impl Mirror {
    fn frame(&mut self) -> Result<()> {
        if self.launch.restart_if_wanted(&mut self.engine)? {
            self.show_layout();
        }
        self.read_gamepads();
        let Some(screen) = &mut self.screen else { return Ok(()) };
        self.engine.set_monitor(screen.fit().monitor(self.pointer.device));
        self.engine.tick(self.pacer.begin_frame());
        self.gamepads.rewire(self.engine.machine().wiring());
        let mut print = |words: Announcement| _ = writeln!(io::stdout(), "{words}");
        self.engine.play_sound(&mut self.speaker, self.announces.then_some(&mut print));
        screen.paint(self.engine.compose(self.pacer.budget()))?;
        self.pacer.end_frame();
        if self.traces {
            let status = self.engine.status().into();
            if self.last_traced.replace(status) != Some(status) {
                writeln!(io::stdout(), "{status}")?;
            }
        }
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent, is_synthetic: bool, event_loop: &ActiveEventLoop) {
        let code = match event.physical_key {
            PhysicalKey::Code(code) => Some(code),
            PhysicalKey::Unidentified(_) => None,
        };
        if !event.state.is_pressed() {
            self.already_down.retain(|key| *key != event.physical_key);
            let inputs = code.map(|code| self.keyboard.release(code));
            return self.send(inputs.unwrap_or_default());
        }
        if is_synthetic {
            self.already_down.push(event.physical_key);
        }
        if self.already_down.contains(&event.physical_key) {
            return;
        }
        let latin = code.and_then(|code| {
            let (typed, unshifted) = (event.logical_key.as_ref(), event.key_without_modifiers());
            self.alphabet.latin_for(code, typed, unshifted.as_ref(), self.modifiers.shift_key())
        });
        let meaning = latin.map_or(event.logical_key.as_ref(), Key::Character);
        match meaning {
            Key::Named(NamedKey::F1 | NamedKey::F11) if event.repeat => {}
            Key::Named(NamedKey::F1) => {
                let inputs = self.keyboard.switch_layout();
                self.send(inputs);
                self.show_layout();
            }
            Key::Named(NamedKey::F11) => self.toggle_full_screen(),
            Key::Character("q" | "Q") if self.modifiers.control_key() => event_loop.exit(),
            _ => {
                let (modifiers, is_repeat) = (self.modifiers, event.repeat);
                let inputs = self.keyboard.press(&KeyPress { code, meaning, modifiers, is_repeat });
                self.send(inputs);
            }
        }
    }

    fn send(&mut self, inputs: Vec<Input>) {
        self.read_gamepads();
        let now = self.pacer.now();
        for input in inputs {
            // A key needs no debouncing, but its press and release may arrive together.
            let at = if input == Input::Press(Switch::Coin) { now - self.coin_pulse } else { now };
            self.deliver(InputSource::Window, at, input);
        }
    }

    fn read_gamepads(&mut self) {
        while let Some((age, input)) = self.gamepads.next_input() {
            let begins = matches!(input, Input::Press(_) | Input::Signal(Signal::Closed(_)));
            if self.has_focus || !begins {
                let at = Millis(self.pacer.now().0.saturating_sub(age.as_millis() as u64));
                self.deliver(InputSource::Gamepads, at, input);
            }
        }
    }

    fn deliver(&mut self, source: InputSource, at: Millis, input: Input) {
        if self.switches.should_forward(source, input) {
            self.engine.input(at, input);
        }
    }

    fn lose_focus(&mut self) {
        self.already_down.clear();
        let inputs = self.keyboard.release_all();
        self.send(inputs);
        self.has_focus = false;
        for &switch in Switch::VARIANTS {
            self.deliver(InputSource::Gamepads, self.pacer.now(), Input::Release(switch));
        }
    }

    fn show_layout(&mut self) {
        let layout = self.keyboard.layout();
        self.engine.set_key_layout(layout);
        let title = match layout {
            KeyLayout::Roguelike => "Naqbu: roguelike keys (F1 for the panel)",
            KeyLayout::Panel => "Naqbu: panel keys (F1 for roguelike)",
            KeyLayout::Cabinet => "Naqbu: encoder keys (F1 for roguelike)",
        };
        if let Some(screen) = &self.screen {
            screen.window().set_title(title);
        }
    }

    fn toggle_full_screen(&self) {
        if let Some(window) = self.screen.as_ref().map(WindowScreen::window) {
            window.set_fullscreen(window.fullscreen().xor(Some(Fullscreen::Borderless(None))));
        }
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        self.screen = Some(WindowScreen::open(event_loop, self.size)?);
        self.show_layout();
        Ok(())
    }

    fn handle(&mut self, event: WindowEvent, event_loop: &ActiveEventLoop) -> Result<()> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                self.key(&event, is_synthetic, event_loop);
            }
            WindowEvent::Focused(true) => self.has_focus = true,
            WindowEvent::Focused(false) => self.lose_focus(),
            WindowEvent::RedrawRequested => {
                self.screen.as_mut().map_or(Ok(()), WindowScreen::present)?
            }
            event => {
                let pointings = self.pointer.handle(&event);
                self.send(pointings.into_iter().map(Input::Point).collect());
            }
        }
        Ok(())
    }

    fn play_until_next_frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let is_replay_over = self.is_for_a_replay && self.engine.status().screen != "replay";
        if is_replay_over || self.is_told_to_stop.load(Ordering::Relaxed) {
            event_loop.exit();
        } else if !event_loop.exiting() && self.pacer.until_next_frame().is_zero() {
            self.frame()?;
        }
        let next_frame = Instant::now() + self.pacer.until_next_frame();
        event_loop.set_control_flow(ControlFlow::WaitUntil(next_frame));
        Ok(())
    }
}

impl App {
    /// An error ends the event loop.
    fn attempt(
        &mut self,
        event_loop: &ActiveEventLoop,
        step: impl FnOnce(&mut Mirror) -> Result<()>,
    ) {
        if let Some(Err(error)) = self.mirror.as_mut().map(step) {
            self.outcome = Err(error);
            event_loop.exit();
        }
    }

    fn save(&mut self) {
        if let Some(mirror) = self.mirror.take() {
            mirror.engine.shut_down();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(event_loop, |mirror| mirror.open(event_loop));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.attempt(event_loop, |mirror| mirror.handle(event, event_loop));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(event_loop, |mirror| mirror.play_until_next_frame(event_loop));
    }

    /// After Cmd+Q, macOS ends the process as soon as this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.save();
    }
}
