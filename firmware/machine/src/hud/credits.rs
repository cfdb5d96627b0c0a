//! What the cabinet says about money and time.

use naqbu_records::{Admission, GameMode, Health, Millis, Policy, Purse, WeekTime};
use naqbu_render::{Area, Rgb888, Scene};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::text::{Clock, Counted, Figure, Line, width};
use naqbu_ui::theme;

use crate::words::prices;

/// With no more seconds than these left, the clock turns to a warning.
const SHORT_OF_TIME: u32 = 60;
/// Where there is room for one offer, each has this long.
const OFFER_TURN: Millis = Millis(4000);

#[derive(Clone, Copy)]
pub(crate) struct CreditStatus {
    pub purse: Purse,
    pub policy: Policy,
    pub health: Health,
    /// What the schedule says of this hour.
    pub admission: Admission,
    pub time: Option<WeekTime>,
}

impl CreditStatus {
    /// In free play, or in a free hour.
    pub(crate) fn is_free(self) -> bool {
        self.policy.free_play || self.admission == Admission::Free
    }

    /// Whether no game may begin. One that has begun can still be paid for.
    pub(crate) fn is_closed(self) -> bool {
        self.admission == Admission::Closed
    }

    pub(crate) fn can_play(self) -> bool {
        self.is_free() || self.purse.credits > 0
    }

    /// Whether to show prices in money, or the better ones for more coins.
    pub(crate) fn shows_price_list(self) -> bool {
        self.asks_for_coins() && prices::has_price_list(self.policy)
    }

    fn asks_for_coins(self) -> bool {
        !self.is_free() && self.trouble().is_none()
    }

    /// `Opens at 17:00`, while it is closed.
    pub(crate) fn opening(self) -> Line {
        match prices::end_of_period(self.policy, self.time) {
            Some(time) => Line::of(format_args!("Opens at {time}")),
            None => Line::of("Until further notice"),
        }
    }

    pub(crate) fn can_buy_time(self) -> bool {
        self.can_play() && self.trouble().is_none()
    }

    /// How long a credit plays, if there is a limit.
    pub(crate) fn minutes(self) -> Option<u32> {
        self.policy.seconds_a_credit().filter(|_| !self.is_free()).map(|seconds| seconds / 60)
    }

    /// Why nothing can be stored.
    pub(crate) fn trouble(self) -> Option<&'static str> {
        match self.health {
            Health::Sound | Health::Volatile => None,
            Health::Full => Some("the storage is full"),
            Health::ReadOnly => Some("the storage is read-only"),
            Health::Unusable => Some("the storage has failed"),
        }
    }

    /// What goes beside a row that starts a life.
    pub(crate) fn price(self, owed: bool) -> &'static str {
        match (self.is_free(), owed) {
            (true, _) => "",
            (false, true) => "free",
            (false, false) => "1 credit",
        }
    }

    /// What stands in place of "press Start" while there is nothing to start with.
    pub(crate) fn notice_if_unplayable(self) -> Option<&'static str> {
        match self.trouble() {
            _ if self.is_closed() => Some("CLOSED"),
            _ if self.can_play() => None,
            Some(_) => Some("OUT OF ORDER"),
            None => Some("INSERT COIN"),
        }
    }

    /// The credits, and what one costs.
    pub(crate) fn line(self) -> Line {
        self.line_at(Millis(0))
    }

    /// The same, with each offer in its turn.
    pub(crate) fn line_at(self, now: Millis) -> Line {
        let (mut line, policy) = (self.balance(), self.policy);
        let has_price = self.shows_price_list() || policy.coins_per_credit.get() > 1;
        if !has_price || !self.asks_for_coins() || self.purse.coins > 0 {
            return line;
        }
        let turn = (now.0 / OFFER_TURN.0) as usize % policy.prices().offers().count().max(1);
        match policy.prices().offers().nth(turn) {
            Some(offer) if offer.credits.get() > 1 => {
                line.join(" · ", prices::brief_offer(policy, offer))
            }
            Some(offer) => line
                .join(" · ", format_args!("{} a credit", prices::cost(policy, offer.coins.get()))),
            None => {}
        }
        line
    }

    /// The credits alone.
    pub(crate) fn balance(self) -> Line {
        let mut line = Line::default();
        let Purse { credits, coins, .. } = self.purse;
        if self.is_free() {
            line.add("FREE PLAY");
        }
        if !self.is_free() || credits > 0 || coins > 0 {
            line.join(" · ", format_args!("CREDITS {}", Figure(credits.into())));
        }
        if coins > 0 {
            line.add(format_args!(" + {coins}/{}", self.policy.coins_per_credit));
        }
        line
    }

    /// How long a credit plays, which only the Descent limits.
    pub(crate) fn limit(self, games: &[GameMode]) -> Option<Line> {
        let minutes = self.minutes().filter(|_| games.contains(&GameMode::Descent))?;
        let game = if games.len() > 1 { "Descent: " } else { "" };
        Some(Line::of(format_args!("{game}{} of play", Counted(minutes.into(), "minute"))))
    }

    /// On the title's sky: `line`, and any trouble or `limit` after it.
    pub(crate) fn draw(self, mut line: Line, limit: Option<Line>, scene: &mut Scene, row: i16) {
        let trouble = self.trouble();
        if let Some(trouble) = trouble {
            let consequence = if self.is_free() { "Not saving" } else { "No coins" };
            line.join(" · ", format_args!("{consequence}: {trouble}"));
        } else if let Some(limit) = limit {
            line.join(" · ", limit);
        } else if self.is_free()
            && !self.policy.free_play
            && let Some(end) = prices::end_of_period(self.policy, self.time)
        {
            line.join(" · ", format_args!("free until {end}"));
        }
        let colour = if trouble.is_some() { theme::WARNING } else { theme::GOLD };
        let area = Area::new(0, row, scene.size().columns(), 2);
        Pen::over(scene, area).centred_prose(0, bold(colour), &line);
    }

    /// In the middle of the button row, where that has room.
    pub(crate) fn draw_beside_buttons(self, scene: &mut Scene, now: Millis) {
        let (line, size) = (self.line_at(now), scene.size());
        let area = Area::new((size.columns() - width(&line)) / 2, size.rows() - 1, width(&line), 1);
        Pen::on(scene, area, theme::NIGHT).text(0, 0, bold(theme::GOLD), line);
    }

    /// At the end of `row`, while a hero's time is running out.
    pub(crate) fn offer_time(self, scene: &mut Scene, row: i16) {
        let price = prices::cost(self.policy, self.policy.coins_per_credit.get());
        let how = match self.policy.coin_value {
            _ if self.can_play() => Line::of("COIN, OR MORE MENU"),
            Some(_) => Line::of(format_args!("INSERT {price}")),
            None => Line::of("INSERT COIN"),
        };
        let words = Line::of(format_args!("{how}: +{} MIN", self.minutes().unwrap_or(0)));
        draw_at_right(scene, row, theme::WARNING, &words);
    }

    /// For a moment, over a screen whose top row has no words.
    pub(crate) fn announce(self, scene: &mut Scene) {
        self.announce_on(scene, 0, Millis(0));
    }

    /// The same, at the end of `row`.
    pub(crate) fn announce_on(self, scene: &mut Scene, row: i16, now: Millis) {
        draw_at_right(scene, row, theme::GOLD, &self.line_at(now));
    }
}

/// The time limit, at the end of `row`.
pub(crate) fn draw_time_left(seconds: u32, scene: &mut Scene, row: i16) {
    let paper = if seconds <= SHORT_OF_TIME { theme::WARNING } else { theme::QUIET };
    draw_at_right(scene, row, paper, &Line::of(Clock(seconds.into())));
}

fn draw_at_right(scene: &mut Scene, row: i16, paper: Rgb888, words: &str) {
    let columns = width(words) + 2;
    let area = Area::new(scene.size().columns() - columns, row, columns, 1);
    Pen::on(scene, area, paper).centre(0, bold(theme::NIGHT), words);
}
