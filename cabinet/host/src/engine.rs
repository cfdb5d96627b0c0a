//! The machine joined to its store.

use naqbu_machine::{
    Budget, Heard, Input, KeyLayout, Machine, Monitor, NamedScene, Narration, Pointing, Setup,
    Status, Trouble,
};
use naqbu_records::Millis;
use naqbu_render::Scene;
use naqbu_store::{CrashMarker, Store};

use crate::link::{Link, Storage};
use crate::sync::{Server, ServerError, Syncer};

/// A running machine. Only [`Engine::start`], [`Engine::staged`], [`Engine::join`] and
/// [`Engine::shut_down`] allocate or wait, unless the storage is [`Storage::Immediate`].
pub struct Engine {
    machine: Box<Machine>,
    scene: Box<Scene>,
    now: Millis,
    _crash_marker: CrashMarker,
    syncer: Syncer,
    link: Link,
}

impl Engine {
    /// Powers the machine on.
    pub fn start(setup: Setup, storage: Storage) -> Self {
        Self::around(Box::new(Machine::new(setup)), storage)
    }

    /// Plays a named scene from time zero, with no storage.
    pub fn staged(scene: NamedScene) -> Self {
        Self::around(Box::new(Machine::staged(scene)), Storage::None)
    }

    fn around(mut machine: Box<Machine>, storage: Storage) -> Self {
        let _crash_marker = CrashMarker(storage.store().and_then(Store::crash_file));
        let syncer = Syncer::new(&storage);
        let link = Link::new(storage, &syncer.desk, &mut machine);
        Self { machine, scene: Box::default(), now: Millis(0), _crash_marker, syncer, link }
    }

    /// Starts to sync with the server that [`Server::new`] gave, if it gave one. Bad settings do
    /// not stop the game: the operator is told.
    pub fn join(&mut self, server: Result<Option<Server>, ServerError>) {
        server.transpose().into_iter().for_each(|server| self.syncer.join(server));
    }

    /// Passes on something that happened at the controls.
    pub fn input(&mut self, at: Millis, input: Input) {
        let Input::Point(pointing) = input else { return self.machine.input(at, input) };
        // A finger means whatever is under it, and a script composes nothing unasked.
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

    /// Tells the screen which keys to name.
    pub fn set_key_layout(&mut self, layout: KeyLayout) {
        self.machine.set_key_layout(layout);
    }

    /// Puts a trouble on the service menu's first page, in these words, or with none takes it off.
    pub fn tell_operator(&mut self, trouble: Trouble, words: Option<&str>) {
        self.machine.tell_operator(trouble, words);
    }

    /// Moves the machine on to `now`, and carries its requests and the store's replies.
    pub fn tick(&mut self, now: Millis) {
        self.machine.tick(now);
        self.now = now;
        self.link.exchange(&self.syncer.desk, &mut self.machine, now);
        if self.syncer.tick(now) {
            self.machine.announce_news();
            self.link.exchange(&self.syncer.desk, &mut self.machine, now);
        }
    }

    /// What the screen shows as of the last tick. Composing never changes the run.
    pub fn compose(&mut self, budget: Budget) -> &Scene {
        self.machine.compose(&mut self.scene, budget);
        &self.scene
    }

    /// Gives all that there has been to hear since the last call.
    pub fn listen(&mut self, narration: Narration, hear: impl FnMut(Heard)) {
        self.machine.listen(narration, hear);
    }

    pub(crate) fn set_has_voice(&mut self, has_voice: bool) {
        self.machine.set_has_voice(has_voice);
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
        self.link.finish(&self.syncer.desk, &mut self.machine, self.now);
    }
}
