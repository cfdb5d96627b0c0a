//! Eridu: two rows of buildings facing a paved street, inside a wall, on the river.

use heapless::Vec;

use crate::random::{Rng, Stream};
use crate::state::{FloorRecord, Grid, Ground};
use crate::{Building, Depth, Direction, Family, Lot, Pos, Rect, tuning};

/// The town's part of the map, its wall included.
pub(crate) const TOWN: Rect = Rect::new(16, 5, 56, 24);
const INSIDE: Rect = TOWN.grown(-1);
const STREET_ROW: i16 = TOWN.top + 11;
/// Rows from the street to the nearest that a door may be.
const SETBACK: i16 = 3;
/// The highest row that the river reaches.
const SHORE_ROW: i16 = TOWN.top + 20;
const ZIGGURAT_WIDTH: i16 = 15;
const PALM_TRIES: u32 = 90;

/// The same for every hero of a family.
pub(crate) fn town(family: &Family) -> FloorRecord {
    let mut rng = Rng::new(family.town_seed, Stream::Floor(Depth::TOWN));
    let mut floor = FloorRecord::solid(Depth::TOWN);
    INSIDE.squares().for_each(|pos| floor.grid.set(pos, Ground::Floor));
    for pos in TOWN.squares() {
        floor.grid.light(pos);
        floor.grid.remember(pos);
    }
    flood_river(&mut floor.grid, &mut rng);

    let mut buildings: Vec<Building, 9> =
        Building::all().filter(|building| !Building::NINTH.contains(building)).collect();
    let has_ninth_door = rng.percent(tuning::NINTH_DOOR_PERCENT);
    buildings.extend(rng.pick(Building::NINTH.into_iter()).filter(|_| has_ninth_door));
    buildings.retain(|&building| building != Building::Temple);
    rng.shuffle(&mut buildings);
    buildings.insert(rng.between(1, 2) as usize, Building::Temple).ok();
    let (north, south) = buildings.split_at(4);
    build_row(&mut floor, &mut rng, north, Direction::South);
    build_row(&mut floor, &mut rng, south, Direction::North);

    pave(&mut floor, &mut rng);
    plant_palms(&mut floor.grid, &mut rng);
    if family.obelisk {
        raise_obelisk(&mut floor);
    }
    floor
}

/// The square just outside a door.
pub(crate) fn doorstep(lot: &Lot) -> Pos {
    lot.door.offset(0, (STREET_ROW - lot.door.y).signum())
}

/// The obelisk takes the place of a palm that has kept its square free.
pub(crate) fn raise_obelisk(floor: &mut FloorRecord) {
    if let Some(pos) = obelisk_site(floor) {
        floor.grid.set(pos, Ground::Obelisk);
    }
}

fn obelisk_site(floor: &FloorRecord) -> Option<Pos> {
    floor.lot(Building::Home).map(|home| Pos::new(home.area.right, doorstep(home).y))
}

fn flood_river(grid: &mut Grid, rng: &mut Rng) {
    let (mut shore, mut bend) = (SHORE_ROW + 1, TOWN.left + rng.between(4, 9));
    for x in TOWN.left..=TOWN.right {
        if x == bend {
            shore = if shore == SHORE_ROW + 1 {
                shore + if rng.one_in(2) { 1 } else { -1 }
            } else {
                SHORE_ROW + 1
            };
            bend += rng.between(4, 9);
        }
        (shore..=TOWN.bottom).for_each(|y| grid.set(Pos::new(x, y), Ground::Water));
    }
}

/// Spreads buildings along the street with their doors facing it, and a lane between each two.
fn build_row(floor: &mut FloorRecord, rng: &mut Rng, row: &[Building], facing: Direction) {
    let extra_width = if facing == Direction::South { 2 } else { 0 };
    let width_of = |building: Building| match building {
        Building::Temple => ZIGGURAT_WIDTH,
        _ => (building.row().sign.len() as i16 + 2).max(7) + extra_width,
    };
    let mut slack = INSIDE.width() - row.iter().map(|&building| width_of(building)).sum::<i16>();
    let mut left = INSIDE.left;
    for (index, &building) in row.iter().enumerate() {
        let lane = slack / ((row.len() - index) as i16 + 1);
        let lane = lane + rng.between(0, i16::from(lane > 2));
        let lot = site(rng, building, left + lane, width_of(building), facing);
        raise(&mut floor.grid, &lot);
        floor.lots.push(lot).ok();
        (slack, left) = (slack - lane, lot.area.right + 1);
    }
}

fn site(rng: &mut Rng, building: Building, left: i16, width: i16, facing: Direction) -> Lot {
    let (front, height) = match (building, facing) {
        (Building::Temple, _) => (STREET_ROW - SETBACK - 1, 6),
        (_, Direction::South) => (STREET_ROW - SETBACK - rng.between(0, 1), rng.between(4, 5)),
        _ => (STREET_ROW + SETBACK, rng.between(3, 4)),
    };
    let top = if facing == Direction::South { front - height + 1 } else { front };
    let area = Rect::new(left, top, width, height);
    let off_centre = if building == Building::Temple { 0 } else { rng.between(-1, 1) };
    let door = Pos::new(area.centre().x + off_centre, front);
    let sign =
        Pos::new(left + (width - building.row().sign.len() as i16) / 2, front - facing.delta().1);
    Lot { building, area, door, sign }
}

fn raise(grid: &mut Grid, lot: &Lot) {
    for pos in lot.area.squares() {
        let from_side = (pos.x - lot.area.left).min(lot.area.right - pos.x);
        let from_front = (pos.y - lot.door.y).abs();
        let back_row = i16::from(from_front == lot.area.height() - 1);
        let cut = match lot.building {
            Building::Temple => from_front / 2 * 2 + back_row * 2,
            Building::Sage | Building::MagicShop | Building::AlchemyShop => back_row * 2,
            Building::Home | Building::GeneralStore | Building::Guild => back_row,
            _ => 0,
        };
        if from_side >= cut {
            grid.set(pos, Ground::Building);
        }
    }
    grid.set(lot.door, Ground::Entrance);
}

/// The street, a path to each door, the square around the stairs, and a jetty down the widest lane.
fn pave(floor: &mut FloorRecord, rng: &mut Rng) {
    let stairs = Pos::new(TOWN.centre().x + rng.between(-4, 4), STREET_ROW);
    let street = Rect { top: STREET_ROW, bottom: STREET_ROW, ..INSIDE };
    let square = Rect::new(stairs.x - 4, stairs.y - 1, 9, 3);
    let path =
        |x, y: i16| Rect { left: x, right: x, top: y.min(STREET_ROW), bottom: y.max(STREET_ROW) };
    let paths = floor.lots.iter().map(doorstep).map(|step| path(step.x, step.y));
    let southern = floor.lots.iter().filter(|lot| lot.door.y > STREET_ROW).map(|lot| lot.area);
    let pairs = southern.clone().zip(southern.skip(1));
    let lanes = pairs.map(|(west, east)| (east.left - west.right, west.right.midpoint(east.left)));
    let jetty = lanes.max().map(|(_, x)| path(x, INSIDE.bottom));
    for pos in paths.chain([street, square]).chain(jetty).flat_map(Rect::squares) {
        floor.grid.set(pos, Ground::Road);
    }
    floor.grid.set(stairs, Ground::StairsDown);
    if let Some(pos) = obelisk_site(floor) {
        floor.grid.set(pos, Ground::Palm);
    }
}

/// Each has open ground all round it, so none can close a way.
fn plant_palms(grid: &mut Grid, rng: &mut Rng) {
    for _ in 0..PALM_TRIES {
        let x = rng.between(INSIDE.left, INSIDE.right);
        let pos = Pos::new(x, rng.between(INSIDE.top, INSIDE.bottom));
        let is_open = |pos: Pos| grid.ground(pos) == Ground::Floor;
        if is_open(pos) && pos.neighbours().all(is_open) {
            grid.set(pos, Ground::Palm);
        }
    }
}
