//! A game together with all that is remembered only for showing it.

mod flood_moments;
mod moments;
mod sound_queue;

use naqbu_looks::{Frame, Looks, Placement, Transition};
use naqbu_records::{Millis, Zoom};
use naqbu_rules::{Arrival, Command, Depth, Event, Game, Pos, Refusal, ShelfSlot};
use naqbu_ui::screen_layout::ScreenLayout;

pub(crate) use self::flood_moments::{Banner, ChainChange};
pub(crate) use self::moments::{Label, Moments};
pub(crate) use self::sound_queue::{SoundQueue, is_alarming, is_unique};
use crate::words::{Log, Note, summary};

pub(crate) struct World {
    pub game: Game,
    pub looks: Looks,
    pub log: Log,
    pub moments: Moments,
    /// How its map was last laid out.
    frame: Frame,
    pub sound_queue: SoundQueue,
    /// Where Travel last set out for, until the hero has been there or leaves the floor.
    goal: Option<(Depth, Pos)>,
    /// A bit for each shelf that the hero has bought from since going in at a shop's door.
    bought_from: u16,
}

impl World {
    pub(crate) fn new(game: Game, now: Millis) -> Self {
        let mut world = Self {
            game,
            looks: Looks::new(),
            log: Log::default(),
            moments: Moments::default(),
            frame: Frame::at(now),
            sound_queue: SoundQueue::default(),
            goal: None,
            bought_from: 0,
        };
        world.looks.enter(&world.game, now);
        world.record_events(now);
        world
    }

    pub(crate) fn apply(&mut self, command: Command, now: Millis) -> Result<(), Refusal> {
        let left = self.game.pos();
        // A press that comes too fast is not lost, but tried again.
        self.game.apply(command).inspect_err(|&refusal| {
            if refusal != Refusal::TooFast {
                self.sound_queue.refuse(refusal)
            }
        })?;
        let here = (self.game.depth(), self.game.pos());
        self.goal.take_if(|&mut (depth, pos)| depth != here.0 || (pos == left && pos != here.1));
        match command {
            Command::Buy(shelf) => self.bought_from |= 1 << shelf.0,
            Command::Step(_) | Command::Enter => self.bought_from = 0,
            _ => {}
        }
        self.observe_events(now);
        Ok(())
    }

    pub(crate) fn has_bought_from(&self, shelf: ShelfSlot) -> bool {
        self.bought_from >> shelf.0 & 1 == 1
    }

    /// Takes in the events of the command just carried out.
    pub(crate) fn observe_events(&mut self, now: Millis) {
        self.looks.observe(&self.game, now);
        self.record_events(now);
    }

    pub(crate) fn goal(&self) -> Option<Pos> {
        self.goal.map(|(_, pos)| pos)
    }

    pub(crate) fn set_goal(&mut self, goal: Pos) {
        self.goal = Some((self.game.depth(), goal));
    }

    /// Sets the camera up for frames like this one, on this screen.
    pub(crate) fn fit(&mut self, frame: Frame, layout: ScreenLayout) {
        self.frame = frame;
        self.looks.fit(&self.game, &frame, layout.at(Zoom::Whole).viewport());
    }

    /// Where the squares are at this time, as the map was last laid out.
    pub(crate) fn placement(&self, now: Millis) -> Placement {
        self.looks.placement(&Frame { now, ..self.frame })
    }

    /// Says something that no turn brought about.
    pub(crate) fn remark(&mut self, note: Note) {
        self.log.age();
        self.log.add(note, self.game.turn());
    }

    /// The transition into the floor that the last command led to, if it led to one.
    pub(crate) fn arrival(&self) -> Option<Transition> {
        let how = self.game.events().iter().find_map(|event| match event {
            Event::Arrived { how, .. } => Some(*how),
            _ => None,
        });
        Some(match how? {
            Arrival::Start | Arrival::Down => self.first_arrival(),
            Arrival::Up => Transition::Return(self.arrival_view()),
            Arrival::Recall | Arrival::Obelisk | Arrival::Borer => {
                Transition::Recall(self.arrival_view())
            }
        })
    }

    /// The transition with which a run begins here.
    pub(crate) fn first_arrival(&self) -> Transition {
        if self.game.depth().is_town() {
            Transition::Town
        } else {
            Transition::Descend(self.arrival_view())
        }
    }

    pub(crate) fn arrival_view(&self) -> naqbu_looks::ArrivalView {
        let placement = self.placement(self.frame.now);
        let (viewport, hero) = (placement.painted(), placement.grid_cell(self.game.pos()));
        naqbu_looks::ArrivalView { place: self.game.site().era(), viewport, hero }
    }

    fn record_events(&mut self, now: Millis) {
        self.log.age();
        summary::of(self.game.events(), self.game.turn()).for_each(|entry| self.log.push(entry));
        for &event in self.game.events() {
            self.moments.notice(event, now);
            self.sound_queue.notice(event);
        }
    }
}
