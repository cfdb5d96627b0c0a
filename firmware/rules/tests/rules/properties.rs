//! What holds whatever is done: storage, refusals, and the conservation of goods.

use rand_core::Rng;

use crate::support::*;

/// Plays well enough to get about, and in between presses anything at all.
pub struct Monkey(rand_pcg::Pcg32);

impl Monkey {
    pub fn new(seed: u64) -> Self {
        Self(rand_pcg::Pcg32::new(seed, 0))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn command(&mut self, game: &Game) -> Command {
        match self.below(10) {
            0..5 => self.purposeful(game).unwrap_or(Command::Wait),
            5 => self.trade(game),
            _ => self.wild(game),
        }
    }

    fn purposeful(&mut self, game: &Game) -> Option<Command> {
        let towards = |goal| game.route_to(goal)?.first().map(Command::Step);
        match (game.foes().first(), game.explore()) {
            (Some(foe), _) => towards(foe.pos),
            (None, Explore::Do(command)) => Some(command),
            _ => Some(towards(game.stairs_down()?).unwrap_or(Command::Descend)),
        }
    }

    fn slot(&mut self, game: &Game) -> Slot {
        Slot(self.below(game.pack().count() + 2) as u8)
    }

    fn trade(&mut self, game: &Game) -> Command {
        let (slot, shelf) = (self.slot(game), ShelfSlot(self.below(12) as u8));
        let gold = Gold(self.pick(&[0, 1, 50, 700, u64::MAX]));
        let service = self.pick(Service::VARIANTS);
        self.pick(&[
            Command::Buy(shelf),
            Command::Buy(shelf),
            Command::Sell(slot),
            Command::SellJunk,
            Command::Deposit(gold),
            Command::Withdraw(gold),
            Command::Store(slot),
            Command::Take(shelf),
            Command::Order(service),
            Command::Enter,
        ])
    }

    fn wild(&mut self, game: &Game) -> Command {
        let near = game.pos().offset(self.below(9) as i16 - 4, self.below(9) as i16 - 4);
        let foe = game.creatures().first().map_or(near, |creature| creature.pos);
        let target = self.pick(&[near, foe, foe, Pos::new(i16::MIN, i16::MAX)]);
        let (slot, direction) = (self.slot(game), self.pick(Direction::VARIANTS));
        let cast = Command::Cast {
            incantation: self.pick(Incantation::ALL),
            target: self.pick(&[Some(target), Some(target), None]),
        };
        self.pick(&[
            Command::Step(direction),
            Command::Step(direction),
            Command::Wait,
            Command::Rest,
            Command::Descend,
            Command::Ascend,
            Command::PickUp,
            Command::PickUp,
            Command::Drop(slot),
            Command::DropJunk,
            Command::Use(slot),
            Command::Use(slot),
            Command::Fire(target),
            Command::Zap { slot, target },
            cast,
            cast,
            Command::Pray,
            Command::Offer,
        ])
    }
}

/// A sturdy hero with a mixed pack; class, god and floor vary with the seed.
pub fn adventurer(seed: u64) -> Game {
    let mut monkey = Monkey::new(!seed);
    let (class, god) = (monkey.pick(Class::ALL), Some(monkey.pick(God::ALL)));
    let floor = Some(Depth((seed * 7 % 11) as u32));
    let mut game = Game::new(Start { god, floor, ..Start::new(seed, class) });
    game.stage().max_hp(monkey.pick(&[300, 9000])).gold(Gold(5000));
    (0..25).for_each(|_| _ = game.stage().give(monkey.pick(ItemKind::ALL)));
    game
}

/// How many pieces the hero carries and wears.
fn owned(game: &Game) -> u32 {
    let worn = GearSlot::VARIANTS.iter().filter_map(|&slot| game.worn(slot));
    game.pack().map(|carried| carried.item).chain(worn).map(|item| u32::from(item.count)).sum()
}

#[test]
fn saving_and_loading_at_any_turn_changes_nothing() {
    for seed in 0..count(22, 400) {
        let (mut game, mut monkey) = (adventurer(seed), Monkey::new(seed));
        let mut twin = game.clone();
        for step in 0..400 {
            twin = reloaded(&twin);
            assert_eq!(twin.creatures(), game.creatures(), "seed {seed}, step {step}");
            assert_eq!(twin.explore(), game.explore(), "seed {seed}, step {step}");
            let command = monkey.command(&game);
            let answer = game.apply(command);
            assert_eq!(twin.apply(command), answer);
            assert!(is_same(&game, &twin), "seed {seed}, step {step}");
            assert!(answer.is_err() || game.events() == twin.events(), "seed {seed}, step {step}");
        }
        let loaded = reloaded(&game);
        assert!(Rect::MAP.squares().all(|pos| loaded.square(pos) == game.square(pos)));
    }
}

#[test]
fn random_commands_never_panic_and_a_refusal_changes_nothing() {
    let mut turns = 0;
    for seed in 0..count(33, 1000) {
        let (mut game, mut monkey) = (adventurer(seed), Monkey::new(seed));
        for _ in 0..1500 {
            let (before, command) = (game.clone(), monkey.command(&game));
            if game.apply(command).is_err() {
                assert!(is_same(&game, &before), "seed {seed}: {command:?}");
                assert_eq!(game.events(), before.events(), "seed {seed}: {command:?}");
            }
        }
        turns += reloaded(&game).turn().0;
    }
    assert!(turns > 10_000);
}

#[test]
fn trades_move_gold_by_their_price_and_goods_by_their_count() {
    let goods = |game: &Game| {
        i64::from(owned(game)) + game.home().map(|(_, item)| i64::from(item.count)).sum::<i64>()
    };
    for seed in 0..count(20, 500) {
        let (mut game, mut monkey) =
            (Game::new(Start::new(seed, Class::Warrior)), Monkey::new(seed));
        game.stage().level(1 + (seed % 30) as u8).gold(Gold(20_000)).empty_pack();
        let (mut gold, mut pieces) = (20_000, goods(&game));
        let worn = [ItemKind::ShortSword, ItemKind::SoftLeather, ItemKind::Torch];
        let starting_gear: u64 = worn.iter().map(|kind| kind.row().value.0).sum();
        for _ in 0..1500 {
            if monkey.below(25) == 0 {
                game.stage().move_to_door(monkey.pick(Building::ALL));
            }
            if game.apply(monkey.trade(&game)).is_ok() {
                for event in game.events() {
                    match *event {
                        Event::Bought { item, price } => {
                            (gold, pieces) = (gold - price.0, pieces + i64::from(item.count))
                        }
                        Event::Sold { item, price } => {
                            (gold, pieces) = (gold + price.0, pieces - i64::from(item.count))
                        }
                        Event::Ordered { price, .. } => gold -= price.0,
                        _ => {}
                    }
                }
            }
            assert_eq!((game.score().gold, goods(&game)), (Gold(gold), pieces), "seed {seed}");
            assert!(gold <= 20_000 + starting_gear);
        }
    }
}

#[test]
fn picking_up_dropping_and_wearing_never_lose_an_item_however_full_things_are() {
    let pieces = |game: &Game| {
        let lying = game.landmarks().map(|landmark| match landmark.kind {
            LandmarkKind::Item(item) => u32::from(item.count),
            _ => 0,
        });
        lying.sum::<u32>() + owned(game)
    };
    for seed in 0..count(20, 500) {
        let (mut game, mut monkey) = (warrior(seed).finish(), Monkey::new(seed));
        let home = game.pos();
        for _ in 0..200 {
            let piece = Piece::stack(monkey.pick(ItemKind::ALL), monkey.pick(&[1, 40, 99]));
            if game.stage().give(piece).is_none() {
                game.stage().item(piece, monkey.below(5) as i16 - 2, monkey.below(5) as i16 - 2);
            }
        }
        let before = pieces(&game);
        for _ in 0..600 {
            let (slot, step) =
                (monkey.slot(&game), Command::Step(monkey.pick(Direction::VARIANTS)));
            let is_gear = game
                .carried(slot)
                .is_some_and(|carried| GearSlot::of(carried.item.category).is_some());
            let wear = if is_gear { Command::Use(slot) } else { Command::DropJunk };
            _ = game.apply(monkey.pick(&[step, step, Command::PickUp, Command::Drop(slot), wear]));
            if game.pos().distance(home) > 2 {
                game.stage().move_to(home);
            }
            assert_eq!(pieces(&game), before, "seed {seed}");
        }
    }
}

#[test]
fn a_damaged_record_is_refused_or_plays_on_without_panic() {
    let (mut refused, mut played) = (0, 0);
    for seed in 0..count(11, 220) {
        let (game, mut monkey) = (adventurer(seed), Monkey::new(seed));
        let floors: Vec<FloorRecord> = game.floor_records().cloned().collect();
        for _ in 0..400 {
            let mut bytes = [encode(game.run_record()), encode(&floors[0])];
            let record = &mut bytes[monkey.below(2)];
            // Most of a floor is terrain; what follows it deserves as much damage.
            let span = monkey.pick(&[record.len(), record.len().min(600)]);
            let at = record.len() - 1 - monkey.below(span);
            record[at] = monkey.pick(&[0, 1, 0x7f, 0xff, record[at] ^ 1, record[at] ^ 0x10]);
            let Ok(run) = postcard::from_bytes(&bytes[0]) else { continue };
            let Ok(floor) = postcard::from_bytes(&bytes[1]) else { continue };
            let Ok(mut loaded) = Game::restore(run, floors[1..].iter().cloned().chain([floor]))
            else {
                refused += 1;
                continue;
            };
            (0..25).for_each(|_| _ = loaded.apply(monkey.command(&loaded)));
            played += usize::from(loaded.hero().hp.max > 0);
        }
    }
    assert!(refused > 100 && played > 100, "{refused} refused, {played} played");
}

#[test]
fn a_missing_or_doubled_floor_is_refused() {
    let game = on_empty_floor(1, Class::Warrior, 3).finish();
    let floors = || game.floor_records().cloned();
    let run = || game.run_record().clone();
    assert_eq!(Game::restore(run(), floors().skip(1)).err(), Some(Invalid::FloorMissing(Depth(3))));
    let doubled = floors().chain(floors());
    assert_eq!(Game::restore(run(), doubled).err(), Some(Invalid::FloorTwice(Depth(3))));
}
