//! The running machine, fed with the window's keys, pointer and gamepads and drawn in it.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::Result;
use naqbu_audio::Speaker;
use naqbu_host::{Engine, Pacer, StatusLine};
use naqbu_machine::{Announcement, Input, KeyLayout, PointingDevice, Signal};
use naqbu_records::{Millis, Switch};
use naqbu_rules::Replay;
use signal_hook::consts::TERM_SIGNALS;
use strum::VariantArray;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{Key, ModifiersState, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::Fullscreen;

use super::gamepads::Gamepads;
use super::keyboard::{KeyPress, Keyboard};
use super::latin_keys::AlphabetGuess;
use super::pointer::DesktopPointer;
use super::screen::WindowScreen;
use super::switches::{InputSource, Switches};
use crate::cli::{CommonOptions, WindowOptions};
use crate::launch::Launcher;
use crate::picture::Size;

pub struct Mirror {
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
    pub fn start(
        launch: Launcher,
        replay: Option<Replay>,
        options: &WindowOptions,
        common: &CommonOptions,
    ) -> Result<Self> {
        let (mut engine, config) = launch.start()?;
        let is_for_a_replay = replay.is_some();
        replay.into_iter().for_each(|replay| engine.watch(replay));
        let mirror = Self {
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
        Ok(mirror)
    }

    /// Saves whatever is unsaved.
    pub fn shut_down(self) {
        self.engine.shut_down();
    }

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

    pub fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        self.screen = Some(WindowScreen::open(event_loop, self.size)?);
        self.show_layout();
        Ok(())
    }

    pub fn handle(&mut self, event: WindowEvent, event_loop: &ActiveEventLoop) -> Result<()> {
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

    pub fn play_until_next_frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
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
