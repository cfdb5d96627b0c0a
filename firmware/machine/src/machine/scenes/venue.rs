//! The named scenes of houses and coins.

use core::num::NonZeroU8;

use naqbu_records::{
    Denial, Health, HouseFilter, HouseId, HousePage, HouseQuery, Listing, Millis, Minutes, Purse,
    Score,
};

use naqbu_rules::Direction;

use super::screens::{Staging, die, page, still, veteran};
use crate::controls::Gesture;
use crate::machine::{Machine, Screen};
use crate::menus::{Cue, Menu, Purchase};
use crate::words::names::suggest;

pub(super) const SCREENS: &[Staging] = &[
    still("title-coins", coin_mode),
    still("out-of-order", |m| {
        coin_mode(m);
        m.summary.health = Health::Full;
    }),
    still("coin", |m| {
        coin_mode(m);
        m.summary.purse = Purse { credits: 0, coins: 1 };
        m.open(Menu::Fare(Purchase::Guest));
    }),
    still("continue", houses),
    still("seal", |m| {
        houses(m);
        m.knock(HouseId(0));
        m.denied(Denial::Wrong { tries_left: 4 }, true);
        (0..3).for_each(|_| m.obey(Cue::Gesture(Gesture::Push(Direction::North))));
    }),
    still("house", |m| {
        die(m);
        let house = m.obituary().map(|obituary| obituary.house);
        m.leave_for_title();
        m.open_house = house;
        m.open(Menu::House);
    }),
    still("recap", |m| {
        m.stage_game(veteran());
        if let Screen::Play(play) = &mut m.screen {
            play.coach.recap = true;
        }
    }),
    still("parking", |m| page(m, Menu::Parking)),
    still("time-limit", |m| {
        coin_mode(m);
        m.policy.time_limit = Some(Minutes(NonZeroU8::MIN));
        m.stage_game(veteran());
    }),
    still("continue-countdown", |m| {
        coin_mode(m);
        m.policy.time_limit = NonZeroU8::new(5).map(Minutes);
        m.stage_game(veteran());
        if let Screen::Play(play) = &mut m.screen {
            play.header.meter.seconds_left = Some(0);
        }
        m.ask_for_time();
    }),
    still("time-up", |m| {
        coin_mode(m);
        m.open(Menu::TimeUp(HouseId(0), suggest(0)));
    }),
    still("countdown", |m| {
        m.stage_game(veteran());
        m.setup.timings.idle = Millis(0);
    }),
];

fn coin_mode(machine: &mut Machine) {
    machine.policy.free_play = false;
    machine.policy.coins_per_credit = NonZeroU8::MIN.saturating_add(1);
}

fn houses(machine: &mut Machine) {
    machine.stage_game(veteran());
    let veteran = machine.screen.play().map(|play| play.score());
    machine.leave_for_title();
    let listing = |index: u8| {
        let name = suggest(index.into());
        let hero = veteran.filter(|_| index != 2).map(|score| Score { name, ..score });
        Listing { house: HouseId(index.into()), name, sealed: index % 3 != 1, hero }
    };
    let query = HouseQuery { filter: HouseFilter::Recent, skip: 0 };
    machine.houses = Some(HousePage { query, total: 6, rows: (0..6).map(listing).collect() });
    machine.open(Menu::Houses { skip: 0 });
}
