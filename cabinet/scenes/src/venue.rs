//! The named scenes of houses and coins.

use std::num::NonZeroU8;

use naqbu_machine::stage::{Action, Menu, Purchase, Stage, suggest_name};
use naqbu_records::{
    Denial, Health, HouseFilter, HouseId, HousePage, HouseQuery, Listing, Millis, Minutes, Purse,
};
use naqbu_rules::Direction;
use naqbu_ui::input::Gesture;

use crate::games::{die, guests_run, page, veteran};
use crate::staging::{Staging, still};

pub(crate) const SCREENS: &[Staging] = &[
    still("title-coins", coin_mode),
    still("out-of-order", |s| {
        coin_mode(s);
        s.summary().health = Health::Full;
    }),
    still("coin", |s| {
        coin_mode(s);
        s.summary().purse = Purse { coins: 1, ..Purse::default() };
        s.open(Menu::Price(Purchase::Guest));
    }),
    still("continue", houses),
    still("seal", |s| {
        houses(s);
        s.perform(Action::Continue(HouseId(0)));
        s.deny(Denial::Wrong { tries_left: 4 });
        (0..3).for_each(|_| s.gesture(Gesture::Push(Direction::North)));
    }),
    still("house", |s| {
        die(s);
        s.leave();
        s.open(Menu::House);
    }),
    still("recap", |s| {
        s.play(veteran());
        s.recap();
    }),
    still("parking", |s| page(s, Menu::Parking)),
    still("time-limit", |s| {
        coin_mode(s);
        s.policy().time_limit = Some(Minutes(NonZeroU8::MIN));
        s.play(veteran());
    }),
    still("continue-countdown", |s| {
        coin_mode(s);
        s.policy().time_limit = NonZeroU8::new(5).map(Minutes);
        s.play(veteran());
        s.run_out_of_time();
    }),
    still("time-up", |s| {
        coin_mode(s);
        s.open(Menu::TimeUp(HouseId(0), suggest_name(0)));
    }),
    still("countdown", |s| {
        s.play(veteran());
        s.timings().idle = Millis(0);
    }),
];

fn coin_mode(stage: &mut Stage) {
    stage.policy().free_play = false;
    stage.policy().coins_per_credit = NonZeroU8::MIN.saturating_add(1);
}

fn houses(stage: &mut Stage) {
    stage.play(veteran());
    stage.leave();
    let listing = |index: u8| {
        let name = suggest_name(index.into());
        let hero = (index != 2).then(|| guests_run(index));
        Listing { house: HouseId(index.into()), name, sealed: index % 3 != 1, hero }
    };
    let query = HouseQuery { filter: HouseFilter::Recent, skip: 0 };
    stage.houses(HousePage { query, total: 6, rows: (0..6).map(listing).collect() });
    stage.open(Menu::Houses { skip: 0 });
}
