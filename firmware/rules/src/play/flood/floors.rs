//! Starting a game, and going from floor to floor.

use heapless::Vec;

use super::Play;
use crate::flood::layout::Layout;
use crate::flood::populate::populate;
use crate::flood::state::{Choice, Flood, FloorState, FoeState, Powers};
use crate::flood::tuning::{self, on_floor};
use crate::flood::water::WaterState;
use crate::flood::{BoonSlot, FLOOD_FLOOR, FloodEvent, Points, Tally};
use crate::random::{Rng, Stream};
use crate::state::Item;
use crate::units::share;
use crate::{Arrival, Boon, Class, Depth, Event, Fate, Game, Gold, ItemKind, Start};

impl Game {
    /// Begins a game of the Flood. [`Self::events`] then holds the arrival.
    pub fn new_flood(seed: u64, class: Class) -> Self {
        let mut game = Self::new(Start::new(seed, class));
        game.log.clear();
        let hero = &mut game.run.hero;
        hero.pack.clear();
        hero.gold = Gold(0);
        hero.ranged = (class == Class::Warrior).then_some(Item::one(ItemKind::Sling));
        hero.rolled_hp += tuning::EXTRA_HEALTH;
        hero.hp = hero.max_hp();
        game.run.family.lore.learn(crate::flood::populate::DRAUGHT);
        let powers = Powers {
            draughts: tuning::DRAUGHTS_AT_START,
            shots: tuning::of_class(class).shots,
            prayer_charge: tuning::PRAYER_COST,
            ..Powers::default()
        };
        game.flood = Some(Flood {
            floor: game.enter_flood_floor(Depth::FIRST, Arrival::Start, &powers),
            powers,
            choice: None,
            tally: None,
            chain: Default::default(),
            points: Points(0),
            points_on_arrival: Points(0),
            ticks: 0,
            last_tick: tuning::MOST_TICKS,
            inputs_left: tuning::INPUT_BURST,
            result: None,
        });
        game
    }

    fn enter_flood_floor(&mut self, depth: Depth, how: Arrival, powers: &Powers) -> FloorState {
        let mut rng = Rng::new(self.run.seed, Stream::FloodFloor(depth));
        let layout = Layout::new(&mut rng, depth);
        self.floor = layout.floor(depth);
        let guardian = populate(&mut self.floor, &mut rng, &layout);
        (self.run.depth, self.run.deepest, self.run.hero.pos) = (depth, depth, layout.start);
        self.see_whole_floor();
        self.emit(Event::Arrived { depth, how, first_visit: true });
        let calm =
            on_floor(depth, tuning::CALM) + tuning::ENLIL_TICKS * powers.times_taken(Boon::Enlil);
        // The first blow on a floor is the hero's.
        let awake = self.floor.monsters.iter().filter(|monster| !monster.asleep);
        let loses_turn = depth == Depth::FIRST;
        let first =
            FoeState { cooldown: tuning::FIRST_COOLDOWN, loses_turn, ..FoeState::default() };
        FloorState {
            ground: layout.ground,
            stairs: layout.stairs,
            water: WaterState::new(&layout, calm, on_floor(depth, tuning::RISE)),
            guardian,
            foes: awake.map(|monster| (monster.id, first)).collect(),
            marks: Vec::new(),
            enki: None,
            enki_cooldown: 0,
            ticks_in_water: 0,
            hurt: false,
            any_drowned: false,
        }
    }

    /// Nothing on a floor of the Flood is ever out of view.
    pub(crate) fn see_whole_floor(&mut self) {
        let floor = &mut self.floor;
        self.sight = FLOOD_FLOOR.squares().filter(|&pos| floor.grid.tile(pos).is_known()).collect();
        floor.loot.iter_mut().for_each(|loot| loot.seen = true);
        floor.gold.iter_mut().for_each(|pile| pile.seen = true);
        for monster in &mut floor.monsters {
            monster.in_view = true;
            self.run.met |= 1 << monster.apparent_kind() as u8;
        }
        self.mark_squares();
    }
}

impl Play<'_> {
    pub(super) fn arrive(&mut self, depth: Depth, how: Arrival) {
        self.flood.floor = self.game.enter_flood_floor(depth, how, &self.flood.powers);
        self.flood.points_on_arrival = self.flood.points;
        self.flood.powers.shots = self.flood.powers.most_shots(self.game.run.hero.class);
        self.flood.chain.restart_timer();
    }

    pub(super) fn take_stairs(&mut self) {
        self.finish_floor();
        self.flood.choice = Some(Choice { offers: self.draw_offers(), ticks: 0 });
    }

    pub(super) fn finish_floor(&mut self) {
        let floor = &mut self.flood.floor;
        floor.marks.clear();
        let cleared = self.game.floor.monsters.is_empty() && !floor.any_drowned;
        let tally = Tally::new(self.game.depth(), floor.water.ticks_left(), !floor.hurt, cleared);
        self.flood.points += tally.total();
        self.flood.tally = Some(tally);
        self.emit(FloodEvent::FloorDone);
    }

    /// The order comes from the seed alone, so everyone in an event is offered much the same.
    pub(super) fn draw_offers(&self) -> [Boon; 3] {
        let mut boons: [Boon; Boon::COUNT] = core::array::from_fn(|index| Boon::ALL[index]);
        Rng::new(self.game.run.seed, Stream::Boons(self.game.depth())).shuffle(&mut boons);
        let mut left =
            boons.into_iter().filter(|&boon| self.times_taken(boon) < boon.row().most.into());
        core::array::from_fn(|_| left.next().unwrap_or(Boon::Zababa))
    }

    pub(super) fn choose(&mut self, slot: BoonSlot) {
        let Some(choice) = self.flood.choice.take() else { return };
        self.grant(choice.offers[slot.index()]);
        self.game.heal(share(self.game.run.hero.max_hp(), tuning::STAIR_HEALING_PERCENT));
        if self.times_taken(Boon::Ninazu) > 0 {
            self.flood.powers.draughts =
                (self.flood.powers.draughts + 1).min(tuning::MOST_DRAUGHTS);
        }
        self.arrive(self.game.depth().below(), Arrival::Down);
    }

    pub(super) fn grant(&mut self, boon: Boon) {
        if self.flood.powers.boons.push(boon).is_err() {
            return;
        }
        self.emit(FloodEvent::BoonTaken(boon));
        match boon {
            Boon::An => self.game.grant_boon(crate::Shrine::An),
            Boon::Ereskigal => self.game.grant_boon(crate::Shrine::Ereskigal),
            _ => {}
        }
    }

    pub(super) fn play_on(&mut self) {
        self.game.run.fate = Fate::Alive;
        self.game.run.hero.hp = self.game.run.hero.max_hp();
        let flood = &mut *self.flood;
        flood.powers.draughts = flood.powers.draughts.max(tuning::DRAUGHTS_AT_START);
        flood.powers.prayer_charge = tuning::PRAYER_COST;
        (flood.points, flood.chain) = (flood.points_on_arrival, Default::default());
        flood.last_tick = flood.ticks + tuning::MOST_TICKS;
        self.arrive(self.game.depth(), Arrival::Start);
    }
}
