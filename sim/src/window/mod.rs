//! The cabinet in a desktop window.

mod gamepads;
mod keyboard;
mod latin_keys;
mod mirror;
mod output;
mod pointer;
mod screen;
mod switches;
#[cfg(target_os = "linux")]
mod x11;

use std::panic;

use anyhow::{Context, Result, anyhow};
use naqbu_host::{Storage, default_state_dir};
use naqbu_machine::Mode;
use naqbu_rules::Replay;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use crate::cli::{CommonOptions, WindowOptions};
use crate::launch::Launcher;
use mirror::Mirror;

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
    let mirror = Mirror::start(launch, replay, options, common)?;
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
            mirror.shut_down();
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
