//! Fills a store as play would, without the playing.

use naqbu_machine::Direction;
use naqbu_records::{
    EventId, FloodBegin, FloodCredit, FloodEnd, FloodGame, FloodRequest, House, HouseId,
    HouseUpdate, Millis, OpenHouse, Payment, Posting, Preferences, Reply, Request, Run, RunHeader,
    RunId, Score, ScoredRun, Seal, ServiceReply, ServiceRequest, Takings, TakingsDelta,
};
use naqbu_rules::stage::find_wonder;
use naqbu_rules::{
    Class, Depth, FloodCommand, FloodResult, Game, InheritanceRules, Name, Points, Replay, Start,
    Wonder,
};
use naqbu_store::Store;

/// Opens every house that is sealed here.
pub const SEAL: Seal = Seal::new([Direction::North; Seal::MOVES]);

/// Meets a request that must not fail.
pub fn serve(store: &mut Store, request: Request) -> Reply {
    let reply = store.serve(&request);
    assert!(!matches!(reply, Reply::Failed(_)), "the store failed");
    reply
}

/// Meets a request from the service menu.
pub fn operate(store: &mut Store, request: ServiceRequest) -> ServiceReply {
    let Reply::Service(reply) = serve(store, Request::Service(request)) else { panic!("no reply") };
    reply
}

/// Opens a house, if it can be.
pub fn open(store: &mut Store, house: HouseId) -> Option<(House, Option<Run>)> {
    match store.serve(&Request::Open(OpenHouse { house, seal: Some(SEAL), now: Millis(0) })) {
        Reply::Opened(house, run) => Some((house, run)),
        _ => None,
    }
}

/// A hero who has seen the town and so many floors, and stands on the last.
pub fn explorer(seed: u64, floors: u32) -> Game {
    let mut game = Game::new(Start::new(seed, [Class::Warrior, Class::Asipu][seed as usize % 2]));
    (1..=floors).for_each(|depth| _ = game.stage().floor(Depth(depth)));
    game
}

/// A hero who has beaten Enki and gone on down, so that the Deep's records are in use.
pub fn winner_at_market() -> Game {
    let floor = Some(find_wonder(1, Wonder::Market, Depth(11)));
    Game::new(Start { floor, ..Start::new(1, Class::Warrior) })
}

/// A house with no name, estate or takings.
pub fn new_house(id: HouseId) -> HouseUpdate {
    let house = House::new(id, Preferences::default());
    HouseUpdate { house, new_seal: None, takings: TakingsDelta::default() }
}

/// A house that has lost one hero. With a name it is sealed.
pub fn house_with_estate(id: u128, name: Option<&str>) -> HouseUpdate {
    let rules = InheritanceRules { bank: true, experience_percent: 5 };
    let house = House {
        name: name.map(|name| Name::new(name).unwrap()),
        estate: Some(explorer(0, 0).bequeath(rules)),
        deaths: 1,
        ..House::new(HouseId(id), Preferences::default())
    };
    HouseUpdate { house, new_seal: name.map(|_| SEAL), takings: TakingsDelta::default() }
}

/// Parks a house's hero, whose run has the house's id.
pub fn save_hero(store: &mut Store, update: HouseUpdate, game: Game) {
    let header = RunHeader::new(RunId(update.house.id.0), update.house.id);
    serve(store, Request::Save(update, Run { header, game }));
}

/// A numbered run's id, which takes as much room as a random one.
pub fn run_id(number: u32) -> RunId {
    RunId(u128::MAX / 2 + u128::from(number))
}

/// Ends so many ranked runs, numbered from `first`, each of the house and name that `player` gives.
pub fn end_runs(store: &mut Store, first: u32, count: u32, player: impl Fn(u32) -> (u128, String)) {
    let (model, hero) = (house_with_estate(0, None), explorer(0, 1).score());
    for run in first..first + count {
        let (house, name) = player(run);
        let (house, name) = (HouseId(house), Name::new(&name).unwrap());
        let score = Score { name, kills: u64::from(first + count - run), ..hero };
        let scored = ScoredRun { id: run_id(run), house, score, ranked: true };
        let update = HouseUpdate { house: House { id: house, ..model.house.clone() }, ..model };
        serve(store, Request::End(update, scored, Posting::Post));
    }
}

/// Takes a credit for a start or a continue of the Flood.
pub fn begin_flood(store: &mut Store, credit: FloodCredit, event: Option<EventId>) {
    let begin = FloodBegin { credit, payment: Payment::Credit, event, takings: Default::default() };
    serve(store, Request::Flood(FloodRequest::Begin(begin)));
}

/// Ends a game of the Flood, whose id and points follow from its number.
pub fn end_flood(store: &mut Store, number: u32, name: &str, event: Option<EventId>) {
    let (points, class) = (Points(100 * number), Class::Asipu);
    let result = FloodResult { points, depth: Depth(3), ticks: 2, kills: 12, class, won: false };
    let name = Name::new(name).unwrap();
    let game = FloodGame { id: run_id(number), name, result, event, ranked: true };
    let mut replay = Replay::new(number.into(), class);
    [FloodCommand::Tick, FloodCommand::Act, FloodCommand::Tick]
        .into_iter()
        .for_each(|it| replay.record(it));
    let end = FloodEnd { game, continues: 0, is_named: true, posting: Posting::Post, replay };
    serve(store, Request::Flood(FloodRequest::End(end)));
}

/// Counts these takings, at a coin a credit.
pub fn bank(store: &mut Store, takings: Takings) {
    serve(store, Request::Bank(TakingsDelta { takings, ..TakingsDelta::default() }));
}

/// Puts in so many coins.
pub fn insert_coins(store: &mut Store, coins: u32) {
    bank(store, Takings { coins, ..Takings::default() });
}
