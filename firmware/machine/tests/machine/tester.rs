//! Drives a machine through its inputs, reads its screen and serves its requests.

use naqbu_machine::{
    Budget, Direction, Finger, Input, Key, Machine, Monitor, Pixel, Pointing, Setup,
};
use naqbu_records::{House, HouseId, Millis, Preferences, Run, RunHeader, RunId, Switch};
use naqbu_render::{Area, Point, Rotation, Scene, Size, can_draw};
use naqbu_rules::{Depth, Game, HeroView, Pos, Turn};

use crate::audio::AudioLog;
use crate::largest::enlarge;
use crate::storage::{Disk, TestStore};

const FRAME: u64 = 16;

pub struct Tester {
    pub machine: Box<Machine>,
    pub store: TestStore,
    /// If there is one, it is added to after every frame.
    pub audio_log: Option<AudioLog>,
    scene: Box<Scene>,
    now: Millis,
}

impl Tester {
    /// At power-on.
    pub fn new(setup: Setup, store: TestStore) -> Self {
        let mut tester = Self {
            machine: Box::new(Machine::new(setup)),
            store,
            audio_log: None,
            scene: Box::default(),
            now: Millis(0),
        };
        tester.wait(FRAME);
        tester
    }

    /// At power-on, with an empty store.
    pub fn fresh(setup: Setup) -> Self {
        Self::new(setup, TestStore::default())
    }

    /// On the title, after the opening.
    pub fn on_title(store: TestStore) -> Self {
        Self::on_title_with(Setup::default(), store)
    }

    pub fn on_title_with(setup: Setup, store: TestStore) -> Self {
        let mut tester = Self::new(setup, store);
        tester.wait(5000);
        tester
    }

    /// Playing this game, with hints off.
    pub fn playing(game: Game) -> Self {
        Self::playing_with(Setup::default(), game)
    }

    pub fn playing_with(setup: Setup, game: Game) -> Self {
        let house = House::new(HouseId(900), Preferences { hints: false, ..setup.preferences });
        let header = RunHeader::new(RunId(901), house.id);
        Self::resuming(setup, TestStore::holding(house, Run { header, game }))
    }

    /// Playing the one guest in this store, after the recap.
    pub fn resuming(setup: Setup, store: TestStore) -> Self {
        let mut tester = Self::new(setup, store);
        tester.taps("start down a");
        tester.wait(4000);
        tester.taps("a");
        assert_eq!(tester.screen(), "play");
        tester
    }

    /// From now on the store's replies are as hard to fit on the screen as can be.
    pub fn with_largest_replies(mut self) -> Self {
        self.store.rewrite = enlarge;
        self
    }

    pub fn on(mut self, monitor: Monitor) -> Self {
        self.machine.set_monitor(monitor);
        self
    }

    pub fn wait(&mut self, span: u64) {
        let until = self.now + Millis(span);
        while self.now < until {
            self.now = until.min(self.now + Millis(FRAME));
            self.machine.tick(self.now);
            self.store.now = self.now;
            while self.store.disk != Disk::Stalled
                && let Some(request) = self.machine.take_request()
            {
                self.machine.reply(self.store.answer(&request));
            }
            self.audio_log.iter_mut().for_each(|audio_log| audio_log.listen(&mut self.machine));
        }
    }

    pub fn repair_disk_and_wait(&mut self, span: u64) {
        self.store.disk = Disk::Working;
        self.wait(span);
    }

    pub fn send(&mut self, input: Input) {
        self.machine.input(self.now, input);
    }

    /// Closes the switches in a chord such as `up+left`.
    pub fn hold(&mut self, chord: &str) {
        switches(chord).for_each(|switch| self.send(Input::Press(switch)));
    }

    pub fn release(&mut self, chord: &str) {
        switches(chord).for_each(|switch| self.send(Input::Release(switch)));
    }

    pub fn hold_for(&mut self, chord: &str, span: u64) {
        self.hold(chord);
        self.wait(span);
        self.release(chord);
    }

    /// Taps each chord in turn.
    pub fn taps(&mut self, chords: &str) {
        for chord in chords.split_whitespace() {
            self.hold_for(chord, 120);
            self.wait(300);
        }
    }

    /// Presses a switch once in each `period`.
    pub fn hammer(&mut self, chord: &str, period: u64, times: usize) {
        for _ in 0..times {
            self.hold_for(chord, period / 2);
            self.wait(period - period / 2);
        }
    }

    pub fn tap_times(&mut self, chord: &str, times: usize) {
        (0..times).for_each(|_| self.taps(chord));
    }

    pub fn push(&mut self, direction: Direction) {
        let chords =
            ["up", "up+right", "right", "down+right", "down", "down+left", "left", "up+left"];
        self.taps(chords[direction as usize]);
    }

    pub fn key(&mut self, key: Key) {
        self.send(Input::Key(key));
        self.wait(50);
    }

    pub fn types(&mut self, letters: &str) {
        letters.chars().for_each(|letter| self.key(Key::Char(letter)));
    }

    pub fn point(&mut self, pointing: Pointing) {
        self.machine.compose(&mut self.scene, Budget::FULL);
        self.machine.point(self.now, pointing, &self.scene);
    }

    /// Where these words begin, in the wings or on the terminal, looking from the bottom up.
    #[track_caller]
    pub fn cell_of(&mut self, words: &str) -> (i16, i16) {
        let text = self.seen_text();
        let (scene, wing) = (&self.scene, self.scene.wings.columns());
        let letter = |column, row| {
            scene.wings.get(column, row).map_or(scene.plain_letter(column, row), |cell| cell.glyph)
        };
        let screen = scene.size().area();
        let cells = (0..screen.rows)
            .rev()
            .flat_map(|row| (-wing..screen.columns + wing).map(move |column| (column, row)));
        let mut found = cells.filter(|&(column, row)| {
            (column..).zip(words.chars()).all(|(x, wanted)| letter(x, row) == wanted)
        });
        let is_live = |&(column, row): &(i16, i16)| scene.regions.at(column, row).is_some();
        found.find(is_live).unwrap_or_else(|| panic!("{words:?} cannot be touched:\n{text}"))
    }

    /// The screen's own pixel in the middle of a cell.
    pub fn pixel_of(&mut self, (column, row): (i16, i16)) -> Pixel {
        self.text();
        let (mounting, monitor) = (self.scene.mounting(), self.machine.monitor());
        let screen = Size::new(monitor.width, monitor.height);
        let Point { x, y } = mounting.layout(screen).cell_bounds(column, row).center();
        let (right, bottom) = (monitor.width as i32 - 1, monitor.height as i32 - 1);
        let (x, y) = match mounting.rotation {
            Rotation::None => (x, y),
            Rotation::Quarter => (right - y, x),
            Rotation::Half => (right - x, bottom - y),
            Rotation::ThreeQuarters => (y, bottom - x),
        };
        Pixel { x: x as u16, y: y as u16 }
    }

    #[track_caller]
    pub fn pixel_at(&mut self, words: &str) -> Pixel {
        let cell = self.cell_of(words);
        self.pixel_of(cell)
    }

    pub fn tap_cell(&mut self, cell: (i16, i16)) {
        let pixel = self.pixel_of(cell);
        self.tap_pixel(pixel);
    }

    pub fn tap_pixel(&mut self, pixel: Pixel) {
        self.point(Pointing::Down(Finger(0), pixel));
        self.wait(80);
        self.point(Pointing::Up(Finger(0)));
        self.wait(400);
    }

    #[track_caller]
    pub fn touch(&mut self, words: &str) {
        let cell = self.cell_of(words);
        self.tap_cell(cell);
    }

    pub fn touch_each(&mut self, places: &[&str]) {
        places.iter().for_each(|words| self.touch(words));
    }

    /// Moves down the open list to the row with these words.
    pub fn focus(&mut self, words: &str) {
        for _ in 0..70 {
            if self.focused_row().is_some_and(|row| row.contains(words)) {
                return;
            }
            self.taps("down");
        }
        panic!("no row says {words:?}:\n{}", self.text());
    }

    pub fn choose(&mut self, words: &str) {
        self.focus(words);
        self.taps("a");
    }

    pub fn choose_each(&mut self, rows: &[&str]) {
        rows.iter().for_each(|words| self.choose(words));
    }

    /// From the map, by way of the wheel.
    pub fn choose_from_more(&mut self, words: &str) {
        self.taps("start down+left a");
        self.choose(words);
    }

    pub fn back_to_the_map(&mut self) {
        while self.screen() != "play" {
            self.taps("b");
        }
    }

    pub fn focused_row(&mut self) -> Option<String> {
        self.text().lines().find_map(|line| Some(line.split_once("│►")?.1.to_owned()))
    }

    pub fn screen(&self) -> &'static str {
        self.machine.status().screen
    }

    /// The service menu's page, or else the screen.
    pub fn page(&self) -> &'static str {
        self.machine.status().page.unwrap_or(self.screen())
    }

    pub fn game(&self) -> &Game {
        self.machine.game().expect("a hero is on screen")
    }

    pub fn hero(&self) -> HeroView {
        self.game().hero()
    }

    pub fn pos(&self) -> Pos {
        self.game().pos()
    }

    pub fn turn(&self) -> Turn {
        self.game().turn()
    }

    pub fn depth(&self) -> Depth {
        self.game().depth()
    }

    pub fn credits(&self) -> u32 {
        self.machine.status().credits
    }

    pub fn scene(&mut self) -> &Scene {
        self.text();
        &self.scene
    }

    /// The screen as text, checked for letters that are cut off or that no font has.
    /// As a script's `text` gives it: in the whole view, whichever is on screen.
    pub fn text(&mut self) -> String {
        let seen = self.seen_text();
        if !self.scene.projection.is_magnified() {
            return seen;
        }
        let mut whole = Box::<Scene>::default();
        self.machine.compose_whole(&mut whole);
        checked_text(&whole)
    }

    /// The terminal as it is on screen.
    pub fn seen_text(&mut self) -> String {
        self.machine.compose(&mut self.scene, Budget::FULL);
        checked_text(&self.scene)
    }

    /// The pixel in the middle of the square so far from the hero.
    pub fn pixel_beside(&mut self, east: i16, south: i16) -> Pixel {
        self.seen_text();
        let hero = self.machine.status().hero_box.expect("the hero is on screen");
        let (x, y) = match self.scene.mounting().rotation {
            Rotation::None => (east, south),
            Rotation::Quarter => (-south, east),
            Rotation::Half => (-east, -south),
            Rotation::ThreeQuarters => (south, -east),
        };
        let way = Point::new(x.into(), y.into()).component_mul(Point::zero() + hero.size);
        let Point { x, y } = hero.center() + way;
        Pixel { x: x as u16, y: y as u16 }
    }

    #[track_caller]
    pub fn assert_shows(&mut self, words: &str) {
        let text = self.text();
        assert!(text.contains(words), "{words:?} is not on the screen:\n{text}");
    }

    pub fn assert_shows_each(&mut self, phrases: &[&str]) {
        phrases.iter().for_each(|words| self.assert_shows(words));
    }

    #[track_caller]
    pub fn assert_hides(&mut self, words: &str) {
        let text = self.text();
        assert!(!text.contains(words), "{words:?} is on the screen:\n{text}");
    }
}

/// The left wing's rows, and then the right's.
pub fn wing_text(scene: &Scene) -> String {
    let wings = scene.wings.areas().into_iter();
    let rows = wings.flat_map(|wing| (0..wing.rows).map(move |row| Area { row, rows: 1, ..wing }));
    let letter = |(column, row)| scene.wings.get(column, row).map_or(' ', |cell| cell.glyph);
    rows.map(|row| row.cells().map(letter).collect::<String>() + "\n").collect()
}

pub fn checked_text(scene: &Scene) -> String {
    assert!(!wing_text(scene).contains('…'), "something is cut off:\n{}", wing_text(scene));
    let text =
        scene.plain_text().to_string().lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    assert!(!text.contains('…'), "something is cut off:\n{text}");
    assert_eq!(text.chars().find(|&letter| letter != '\n' && !can_draw(letter)), None, "\n{text}");
    text
}

fn switches(chord: &str) -> impl Iterator<Item = Switch> {
    chord.split('+').map(|name| name.parse().unwrap())
}

/// The first count by default, and the second when `NAQBU_FULL=1`.
pub fn quick_or_full(quick: u64, full: u64) -> u64 {
    if std::env::var_os("NAQBU_FULL").is_some_and(|value| value == "1") { full } else { quick }
}
