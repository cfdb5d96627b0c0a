//! The named scenes of houses and coins.

use core::num::NonZeroU8;

use naqbu_records::{
    Denial, Health, HouseFilter, HouseId, HousePage, HouseQuery, Listing, Millis, Minutes, Purse,
    Score,
};
use naqbu_rules::Direction;
use naqbu_ui::input::{Gesture, PlayerInput};

use super::screens::{Staging, die, page, still, veteran};
use super::{open, stage_game, staged_play};
use crate::action::{Action, Menu, Purchase};
use crate::machine::Machine;
use crate::screen::Screen;
use crate::words::names::suggest;

pub(super) const SCREENS: &[Staging] = &[
    still("title-coins", coin_mode),
    still("out-of-order", |m| {
        coin_mode(m);
        m.shared.summary.health = Health::Full;
    }),
    still("coin", |m| {
        coin_mode(m);
        m.shared.summary.purse = Purse { credits: 0, coins: 1 };
        open(m, Menu::Price(Purchase::Guest));
    }),
    still("continue", houses),
    still("seal", |m| {
        houses(m);
        m.perform(Action::Continue(HouseId(0)));
        m.player.deny(Denial::Wrong { tries_left: 4 }, true, &mut m.shared);
        (0..3).for_each(|_| m.obey(PlayerInput::Gesture(Gesture::Push(Direction::North))));
    }),
    still("house", |m| {
        die(m);
        let result = m.screen.session().and_then(|it| it.result(&m.player, m.shared.policy));
        m.leave_for_title();
        m.player.open_house = result.map(|result| result.house);
        open(m, Menu::House);
    }),
    still("recap", |m| {
        stage_game(m, veteran());
        if let Some(play) = staged_play(m) {
            play.coach.recap = true;
        }
    }),
    still("parking", |m| page(m, Menu::Parking)),
    still("time-limit", |m| {
        coin_mode(m);
        m.shared.policy.time_limit = Some(Minutes(NonZeroU8::MIN));
        stage_game(m, veteran());
    }),
    still("continue-countdown", |m| {
        coin_mode(m);
        m.shared.policy.time_limit = NonZeroU8::new(5).map(Minutes);
        stage_game(m, veteran());
        if let Some(play) = staged_play(m) {
            play.header.meter.seconds_left = Some(0);
        }
        if let Screen::Session(session) = &mut m.screen {
            session.ask_for_time(&mut m.player, &mut m.shared);
        }
    }),
    still("time-up", |m| {
        coin_mode(m);
        open(m, Menu::TimeUp(HouseId(0), suggest(0)));
    }),
    still("countdown", |m| {
        stage_game(m, veteran());
        m.shared.setup.timings.idle = Millis(0);
    }),
];

fn coin_mode(machine: &mut Machine) {
    machine.shared.policy.free_play = false;
    machine.shared.policy.coins_per_credit = NonZeroU8::MIN.saturating_add(1);
}

fn houses(machine: &mut Machine) {
    stage_game(machine, veteran());
    let veteran = machine.screen.play().map(|play| play.score());
    machine.leave_for_title();
    let listing = |index: u8| {
        let name = suggest(index.into());
        let hero = veteran.filter(|_| index != 2).map(|score| Score { name, ..score });
        Listing { house: HouseId(index.into()), name, sealed: index % 3 != 1, hero }
    };
    let query = HouseQuery { filter: HouseFilter::Recent, skip: 0 };
    machine.shared.houses =
        Some(HousePage { query, total: 6, rows: (0..6).map(listing).collect() });
    open(machine, Menu::Houses { skip: 0 });
}
