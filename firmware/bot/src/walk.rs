//! Following a route, which is far cheaper than finding it again at every step.

use heapless::HistoryBuf;
use naqbu_rules::{Command, Creature, Depth, Game, Pos, Route};

/// Setting out on the same walk this often of late is dithering.
const DITHERING: usize = 5;

/// Why the hero is walking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WalkPurpose {
    Explore,
    Hunt,
    Chase,
    Patrol,
    Retreat,
    Flee,
    Stairs,
    Reach(Pos),
}

#[derive(Clone, Debug)]
struct Walk {
    purpose: WalkPurpose,
    route: Route,
    steps_taken: usize,
    /// Where the last step should have led.
    expected: (Depth, Pos),
    /// It has been begun and dropped too often, so this time it is seen through.
    is_committed: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Walker {
    walk: Option<Walk>,
    /// Where the latest walks began and were to end.
    departures: HistoryBuf<(Pos, Pos), 32>,
}

impl Walker {
    /// The next step of the walk with this purpose, if it is under way, unobstructed and its goal
    /// still `wanted`.
    pub fn resume(
        &mut self,
        game: &Game,
        purpose: WalkPurpose,
        wanted: impl FnOnce(Pos) -> bool,
    ) -> Option<Command> {
        let walk = self.walk.as_mut().filter(|walk| {
            walk.purpose == purpose
                && walk.expected == (game.depth(), game.pos())
                && wanted(walk.route.goal)
        })?;
        let step = *walk.route.steps.get(walk.steps_taken)?;
        let next = game.pos().step(step);
        if game.creature_at(next).is_some() {
            return None;
        }
        walk.steps_taken += 1;
        walk.expected.1 = next;
        Some(Command::Step(step))
    }

    /// The next step of a walk that must not be dropped again. Two aims that each come into view on
    /// the way to the other would otherwise keep the hero pacing between them for ever.
    pub fn resume_committed(&mut self, game: &Game) -> Option<Command> {
        let purpose = self.walk.as_ref().filter(|walk| walk.is_committed)?.purpose;
        self.resume(game, purpose, |_| true)
    }

    /// Whether the hero stands at the end of the walk with this purpose.
    pub fn has_finished(&self, game: &Game, purpose: WalkPurpose) -> bool {
        self.walk.as_ref().is_some_and(|walk| {
            walk.purpose == purpose
                && (walk.expected.0, walk.route.goal) == (game.depth(), game.pos())
        })
    }

    /// Sets out. The first step attacks whatever leaves no way round.
    pub fn begin(&mut self, game: &Game, purpose: WalkPurpose, route: Route) -> Option<Command> {
        let step = route.first()?;
        let expected = (game.depth(), game.pos().step(step));
        let departure = (game.pos(), route.goal);
        self.departures.write(departure);
        let is_committed =
            self.departures.iter().filter(|&&earlier| earlier == departure).count() >= DITHERING;
        self.walk = Some(Walk { purpose, route, steps_taken: 1, expected, is_committed });
        Some(Command::Step(step))
    }

    /// A step towards the nearest square that is `wanted`.
    pub fn seek(
        &mut self,
        game: &Game,
        purpose: WalkPurpose,
        wanted: impl Fn(Pos) -> bool,
    ) -> Option<Command> {
        self.resume(game, purpose, &wanted)
            .or_else(|| self.begin(game, purpose, game.route_to_nearest(&wanted)?))
    }

    /// A step towards a foe. The walk can be resumed if its way leads out of sight of the foe.
    pub fn chase(&mut self, game: &Game, foe: &Creature) -> Option<Command> {
        self.seek(game, WalkPurpose::Chase, |pos| pos == foe.pos)
    }

    /// A step towards one square.
    pub fn reach(&mut self, game: &Game, goal: Pos) -> Option<Command> {
        self.seek(game, WalkPurpose::Reach(goal), |pos| pos == goal)
    }
}

/// From here up, the stairs are a better way home than a scroll.
pub(crate) const WALKING_DEPTH: Depth = Depth(2);

/// Whether the way between the town and the deepest floor is too long to walk.
pub(crate) fn needs_recall(game: &Game) -> bool {
    game.deepest() > WALKING_DEPTH
}
