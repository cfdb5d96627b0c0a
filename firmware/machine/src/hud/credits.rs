//! What the cabinet says about money and time.

use naqbu_records::{Health, Millis, Policy, Purse};
use naqbu_render::{Area, Rgb888, Scene};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::text::{Clock, Counted, Figure, Line, width};
use naqbu_ui::theme;

/// With no more seconds than these left, the clock turns to a warning.
const SHORT_OF_TIME: u32 = 60;

#[derive(Clone, Copy)]
pub(crate) struct CreditStatus {
    pub purse: Purse,
    pub policy: Policy,
    pub health: Health,
}

impl CreditStatus {
    pub(crate) fn can_play(self) -> bool {
        self.policy.free_play || self.purse.credits > 0
    }

    pub(crate) fn can_buy_time(self) -> bool {
        self.can_play() && self.trouble().is_none()
    }

    /// How long a credit plays, if there is a limit.
    pub(crate) fn minutes(self) -> Option<u32> {
        self.policy.seconds_a_credit().map(|seconds| seconds / 60)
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
        match (self.policy.free_play, owed) {
            (true, _) => "",
            (false, true) => "free",
            (false, false) => "1 credit",
        }
    }

    /// What stands in place of "press Start" while there is nothing to start with.
    pub(crate) fn demand(self) -> Option<&'static str> {
        let words = if self.trouble().is_some() { "OUT OF ORDER" } else { "INSERT COIN" };
        (!self.can_play()).then_some(words)
    }

    pub(crate) fn line(self) -> Line {
        let mut line = Line::default();
        let (Purse { credits, coins }, price) = (self.purse, self.policy.coins_per_credit.get());
        if self.policy.free_play {
            line.add("FREE PLAY");
        }
        if !self.policy.free_play || credits > 0 || coins > 0 {
            line.join(" · ", format_args!("CREDITS {}", Figure(credits.into())));
        }
        if coins > 0 {
            line.add(format_args!(" + {coins}/{price}"));
        } else if price > 1 && !self.policy.free_play && self.trouble().is_none() {
            line.join(" · ", format_args!("{} a credit", Counted(price.into(), "coin")));
        }
        line
    }

    /// On the title's sky, with any trouble after it.
    pub(crate) fn draw(self, scene: &mut Scene, row: i16) {
        let mut line = self.line();
        let trouble = self.trouble();
        if let Some(trouble) = trouble {
            let consequence = if self.policy.free_play { "Not saving" } else { "No coins" };
            line.join(" · ", format_args!("{consequence}: {trouble}"));
        } else if let Some(minutes) = self.minutes() {
            line.join(" · ", format_args!("{} of play", Counted(minutes.into(), "minute")));
        }
        let colour = if trouble.is_some() { theme::WARNING } else { theme::GOLD };
        let area = Area::new(0, row, scene.size().columns(), 2);
        Pen::over(scene, area).centred_prose(0, bold(colour), &line);
    }

    /// In the middle of the button row, where that has room.
    pub(crate) fn draw_beside_buttons(self, scene: &mut Scene) {
        let (line, size) = (self.line(), scene.size());
        let area = Area::new((size.columns() - width(&line)) / 2, size.rows() - 1, width(&line), 1);
        Pen::on(scene, area, theme::NIGHT).text(0, 0, bold(theme::GOLD), line);
    }

    /// At the end of `row`, while a hero's time is running out.
    pub(crate) fn offer_time(self, scene: &mut Scene, row: i16) {
        let how = if self.can_play() { "COIN, OR MORE MENU" } else { "INSERT COIN" };
        let words = Line::of(format_args!("{how}: +{} MIN", self.minutes().unwrap_or(0)));
        draw_at_right(scene, row, theme::WARNING, &words);
    }

    /// Over any screen, for a moment.
    pub(crate) fn announce(self, scene: &mut Scene) {
        self.announce_on(scene, 0);
    }

    /// The same, at the end of `row`.
    pub(crate) fn announce_on(self, scene: &mut Scene, row: i16) {
        draw_at_right(scene, row, theme::GOLD, &self.line());
    }
}

/// The time limit, at the end of `row`.
pub(crate) fn draw_time_left(seconds: u32, scene: &mut Scene, row: i16) {
    let paper = if seconds <= SHORT_OF_TIME { theme::WARNING } else { theme::QUIET };
    draw_at_right(scene, row, paper, &Line::of(Clock(seconds.into())));
}

/// The countdown for a player who seems to have gone.
pub(crate) fn draw_countdown(left: Millis, scene: &mut Scene) {
    if scene.size().area().contains(scene.chart.area().column, 0) {
        scene.chart.clear();
    }
    let (middle, halfway) = scene.size().area().centre();
    let mut pen = Pen::on(scene, Area::new(middle - 22, halfway - 6, 45, 11), theme::PLAQUE);
    pen.frame(theme::WARNING);
    pen.centre(2, bold(theme::BRIGHT), "Still there?");
    pen.large(4, theme::WARNING, &Line::of(left.0.div_ceil(1000)));
    pen.centre(7, theme::TEXT, "Touch the stick or any button to play on.");
    pen.centre(8, theme::TEXT, "If not, your hero is parked, unharmed.");
}

fn draw_at_right(scene: &mut Scene, row: i16, paper: Rgb888, words: &str) {
    let columns = width(words) + 2;
    let area = Area::new(scene.size().columns() - columns, row, columns, 1);
    Pen::on(scene, area, paper).centre(0, bold(theme::NIGHT), words);
}
