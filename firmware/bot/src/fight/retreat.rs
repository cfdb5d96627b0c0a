//! Choosing where to fight, and the way out.

use naqbu_rules::{Game, Pos, Route, Speed, Status, Terrain};

use crate::situation::Situation;

/// The longest walk to a corridor that is worth taking with foes behind.
const LONGEST_RETREAT: u16 = 12;
/// Steps of a route that are checked for foes; by then they are behind.
const STEPS_CHECKED: usize = 5;

/// Whether foes can come at this square only one at a time from either side.
pub(crate) fn is_narrow(game: &Game, pos: Pos) -> bool {
    pos.neighbours().filter(|&next| game.terrain(next).is_none_or(Terrain::is_walkable)).count()
        <= 2
}

/// The way to a narrow place that the hero would reach first.
pub(crate) fn retreat(now: &Situation) -> Option<Route> {
    let is_ours =
        |pos: Pos| now.threats().all(|foe| foe.pos.distance(pos) > now.hero.pos.distance(pos));
    let route = now.game.route_to_nearest(|pos| is_narrow(now.game, pos) && is_ours(pos))?;
    let longest = if can_outrun(now) { LONGEST_RETREAT } else { 2 };
    (route.length <= longest && is_clear(now, &route)).then_some(route)
}

/// The way to the stairs up, if no foe would get a blow in.
pub(crate) fn flight(now: &Situation) -> Option<Route> {
    let stairs = now.game.stairs_up().filter(|_| can_outrun(now))?;
    now.game.route_to(stairs).filter(|route| is_clear(now, route))
}

pub(crate) fn can_outrun(now: &Situation) -> bool {
    let pace = if now.is(Status::Hasted) { Speed::Double } else { Speed::Normal };
    !now.is(Status::Confused) && now.threats().all(|foe| foe.kind.row().speed <= pace)
}

fn is_clear(now: &Situation, route: &Route) -> bool {
    let mut pos = now.hero.pos;
    route.steps.iter().take(STEPS_CHECKED).all(|&step| {
        pos = pos.step(step);
        now.threats().all(|foe| foe.pos.distance(pos) > 1) && now.game.creature_at(pos).is_none()
    })
}
