//! The machine joined to its store.

use naqbu_audio::{RecordingError, Speaker, WavRecorder};
use naqbu_machine::{
    Announcement, Budget, Heard, Input, KeyLayout, Machine, Monitor, Narration, Pointing, Setup,
    Status, Trouble,
};
use naqbu_records::{Millis, Problems};
use naqbu_render::Scene;
use naqbu_rules::Replay;
use naqbu_store::{CrashMarker, Store};
use naqbu_sync::{CallMode, SyncSettings, Syncer};

use crate::router::RequestSource;
use crate::storage::{Storage, StoreConnection};
use crate::system::{SimulatedSystem, System, UpdateRestart};

/// Devices that are missing this soon after power-on may only be slow to appear.
const DEVICES_APPEAR: Millis = Millis(15_000);

/// The devices that a cabinet needs and has not found.
#[derive(Clone, Copy, Debug, Default)]
#[expect(missing_docs, reason = "plain words")]
pub struct Missing {
    pub display: bool,
    pub controls: bool,
}

/// A running machine. Only starting it, [`Engine::wait_for_store`] and [`Engine::shut_down`]
/// allocate or wait, unless the storage is [`Storage::Immediate`].
pub struct Engine {
    machine: Box<Machine>,
    scene: Box<Scene>,
    now: Millis,
    missing: Missing,
    system: Box<dyn System>,
    update_restart: UpdateRestart,
    _crash_marker: CrashMarker,
    syncer: Syncer,
    connection: StoreConnection,
}

impl Engine {
    /// Powers the machine on, in a simulated computer.
    pub fn start(setup: Setup, storage: Storage) -> Self {
        Self::start_on(setup, storage, Box::<SimulatedSystem>::default())
    }

    /// Powers the machine on, in this computer.
    pub fn start_on(setup: Setup, storage: Storage, mut system: Box<dyn System>) -> Self {
        let mut machine = Box::new(Machine::new(setup));
        let _crash_marker = CrashMarker(storage.store().and_then(Store::crash_file));
        let mode = match storage {
            Storage::Immediate(_) => CallMode::Immediate,
            Storage::Background(_) | Storage::None => CallMode::Background,
        };
        let syncer = Syncer::new(storage.store().map(Store::handle), mode);
        let (scene, now, missing, update_restart) = Default::default();
        let source = &mut RequestSource { machine: &mut machine, system: &mut *system, now };
        let connection = StoreConnection::new(storage, syncer.handle(), source);
        Self {
            machine,
            scene,
            now,
            missing,
            system,
            update_restart,
            _crash_marker,
            syncer,
            connection,
        }
    }

    /// Starts to sync with the server that is configured or joined. Bad settings do not stop the
    /// game: the operator is told.
    pub fn start_sync(&mut self, settings: &SyncSettings) {
        self.syncer.start(settings);
    }

    /// Passes on something that happened at the controls.
    pub fn input(&mut self, at: Millis, input: Input) {
        self.update_restart.note_input(at, input);
        let Input::Point(pointing) = input else { return self.machine.input(at, input) };
        // A tap is looked up in the scene, which a script may not have composed yet.
        if !matches!(pointing, Pointing::Move(..)) {
            self.machine.tick(at);
            self.machine.compose(&mut self.scene, Budget::FULL);
        }
        self.machine.point(at, pointing, &self.scene);
    }

    /// Says what the machine is shown on, and what can point at it.
    pub fn set_monitor(&mut self, monitor: Monitor) {
        self.machine.set_monitor(monitor);
    }

    /// Shows a recorded game of the Flood, unless a game is in play.
    pub fn watch(&mut self, replay: Replay) {
        self.machine.watch(replay);
    }

    /// Tells the screen which keys to name.
    pub fn set_key_layout(&mut self, layout: KeyLayout) {
        self.machine.set_key_layout(layout);
    }

    /// Puts a trouble on the service menu's first page, in these words, or with none takes it off.
    pub fn tell_operator(&mut self, trouble: Trouble, words: Option<&str>) {
        self.machine.tell_operator(trouble, words);
    }

    /// Says which devices are missing, for the reports to the server.
    pub fn set_missing(&mut self, missing: Missing) {
        self.missing = missing;
    }

    /// Moves the machine on to `now`, and carries its requests and the store's replies.
    pub fn tick(&mut self, now: Millis) {
        self.machine.tick(now);
        self.now = now;
        self.exchange();
        self.update_restart.tick(&self.machine, &mut *self.system, now);
        let missing = if now >= DEVICES_APPEAR { self.missing } else { Missing::default() };
        let (no_display, no_controls) = (missing.display, missing.controls);
        if self.syncer.tick(now, || Problems { no_display, no_controls, ..self.machine.problems() })
        {
            self.machine.announce_news();
            self.exchange();
        }
    }

    fn exchange(&mut self) {
        let (machine, system, now) = (&mut *self.machine, &mut *self.system, self.now);
        self.connection.exchange(self.syncer.handle(), &mut RequestSource { machine, system, now });
    }

    /// Ticks at the same time until the store's thread has answered everything, so that a virtual
    /// clock cannot outrun a slow disk.
    pub fn wait_for_store(&mut self) {
        while self.connection.is_busy() {
            std::thread::yield_now();
            self.tick(self.now);
        }
    }

    /// What the screen shows as of the last tick. Composing never changes the run.
    pub fn compose(&mut self, budget: Budget) -> &Scene {
        self.machine.compose(&mut self.scene, budget);
        &self.scene
    }

    /// The terminal as text. A magnified map, and the Flood's large letters, are given as the whole
    /// view would show them.
    pub fn text(&mut self) -> String {
        let is_floods_end = self.status().screen == "game-over";
        if !self.compose(Budget::FULL).projection.is_magnified() && !is_floods_end {
            return self.scene.plain_text().to_string();
        }
        let mut whole = Box::<Scene>::default();
        self.machine.compose_whole(&mut whole);
        whole.plain_text().to_string()
    }

    /// Gives all that there has been to hear since the last call.
    pub fn listen(&mut self, narration: Narration, hear: impl FnMut(Heard)) {
        self.machine.listen(narration, hear);
    }

    /// Passes a frame's sound to a speaker. A `transcript` gets every announcement, spoken or not.
    pub fn play_sound(
        &mut self,
        speaker: &mut Speaker,
        mut transcript: Option<&mut dyn FnMut(Announcement)>,
    ) {
        self.machine.set_has_voice(speaker.has_voice());
        speaker.set_ambience(self.machine.ambience());
        let narration = transcript.as_ref().map_or(Narration::WhenSpoken, |_| Narration::Always);
        self.listen(narration, |heard| {
            if let (Heard::Announcement(words), Some(transcript)) = (heard, &mut transcript) {
                transcript(words);
            }
            speaker.play(heard);
        });
    }

    /// Brings a recording up to `now`, ready for what [`Engine::listen`] gives.
    pub fn record_until(
        &mut self,
        wav: &mut WavRecorder,
        now: Millis,
    ) -> Result<(), RecordingError> {
        wav.catch_up(now, self.machine.ambience())?;
        self.machine.set_has_voice(wav.has_voice());
        Ok(())
    }

    /// Which screen is up, and where the hero is.
    pub fn status(&self) -> Status {
        self.machine.status()
    }

    /// The machine, to look at.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Saves the hero and waits for the disk.
    pub fn shut_down(mut self) {
        let (machine, system, now) = (&mut *self.machine, &mut *self.system, self.now);
        self.connection.finish(self.syncer.handle(), &mut RequestSource { machine, system, now });
    }
}
