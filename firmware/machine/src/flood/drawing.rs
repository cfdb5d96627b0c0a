//! A game of the Flood as a picture, and as words.

use naqbu_render::{Area, Scene};
use naqbu_rules::{Direction, FloodView, Game};
use naqbu_ui::input::{Button, KeyLayout};
use naqbu_ui::legend::Legend;
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::text::{Capital, Figure, Line};
use naqbu_ui::theme;

use super::ending::{self, Ending, Report};
use super::hud::{self, HudExtras};
use super::{FloodSession, Phase};
use crate::controls::Press;
use crate::draft::LETTERS;
use crate::hud::HudFrame;
use crate::player::{may_spend, press_cue};
use crate::screen_words::ScreenWords;
use crate::screens::play_on::Countdown;
use crate::screens::sign::PostedRun;
use crate::shared::Shared;
use crate::words::One;
use crate::words::spoken::Offset;

const LET_GO: &str = "Let go of the buttons for a moment";

impl FloodSession {
    pub(crate) fn draw(&mut self, scene: &mut Scene, frame: HudFrame, shared: &Shared) {
        let press = shared.controls.presses.shown(shared.now);
        let button = press.and_then(|(press, _)| press.button());
        let is_refusing = shared.controls.presses.page_guard.is_refusing(shared.now);
        let legend = match self.phase {
            Phase::Continue { .. } if is_refusing => {
                self.legend(shared).without(Button::A).without(Button::B)
            }
            Phase::Over(_) if is_refusing => Legend::default(),
            _ => self.legend(shared),
        };
        let legend = legend.pressing(button);
        if let (Phase::Over(ending), Some(report)) = (&self.phase, self.report(shared)) {
            ending::draw(ending, &report, scene, frame, shared);
            legend.draw_at_foot(scene, shared.keys);
            if is_refusing {
                let screen = scene.size().area();
                let foot = Area { row: screen.rows - 1, rows: 1, ..screen };
                Pen::on(scene, foot, theme::NIGHT).centre(0, bold(theme::BRIGHT), LET_GO);
            }
        } else {
            let extras = HudExtras {
                rival: self.run.rival(shared),
                is_ranked: self.run.is_ranked(),
                selected: Some(self.run.selected),
                ..HudExtras::default()
            };
            hud::draw(&mut self.run.world, scene, frame, extras);
            if let Phase::Continue { until } = self.phase {
                let (offer, credits) = (&offer(shared), shared.credit_status());
                let note = "The boards keep your first score.";
                Countdown { title: "CONTINUE?", left: until - shared.now, offer, note }
                    .draw(scene, credits);
            }
            hud::draw_buttons(&self.run.world, &legend, button, scene, frame);
        }
        match press {
            Some((Press::Stick(way), age)) if self.is_fighting() => {
                let world = &self.run.world;
                let home = world.looks.placement(&hud::frame(frame)).grid_cell(world.game.pos());
                press_cue::mark_hero(
                    scene,
                    home,
                    way,
                    (!frame.settings.reduced_motion).then_some(age),
                );
            }
            Some((press, _)) if !button.is_some_and(|button| legend.has(button)) => {
                press_cue::mark_corner(scene, press)
            }
            _ => {}
        }
        if shared.credits.is_announced(shared.now) || self.is_offering_paid_game(shared) {
            let row = if self.is_map_hidden() { 0 } else { scene.size().rows() - 1 };
            shared.credit_status().announce_on(scene, row, shared.now);
        }
    }

    pub(crate) fn describe(&self, words: &mut ScreenWords, shared: &Shared) {
        let (game, Some(report)) = (&self.run.world.game, self.report(shared)) else { return };
        let Some(flood) = game.flood() else { return };
        match (&self.phase, flood.offers()) {
            (Phase::Playing, Some(offers)) => {
                let (boon, number) = (offers[self.run.selected.index()], self.run.selected.index());
                words.heading.add("Choose a boon");
                words.aside.add(format_args!("Score {}", Figure(flood.points().0.into())));
                let (name, purpose) = (boon.row().name, boon.row().words);
                words.focus.add(format_args!("{name}\n{purpose}\n{} of 3", number + 1));
            }
            (Phase::Playing, None) => describe_fight(game, flood, words, shared.keys),
            (Phase::LastBlow { .. }, _) => return,
            (Phase::Continue { .. }, _) => {
                words.heading.add("Continue?");
                words.prose.add(offer(shared));
            }
            (Phase::Over(ending), _) => describe_end(ending, &report, words, shared),
        }
        let legend = if self.is_fighting() { hud::plain_legend() } else { self.legend(shared) };
        words.buttons(&legend, shared.keys);
    }

    fn is_offering_paid_game(&self, shared: &Shared) -> bool {
        matches!(self.phase, Phase::Over(Ending::OfferingAnother))
            && !shared.credit_status().is_free()
    }

    fn report<'a>(&'a self, shared: &'a Shared) -> Option<Report<'a>> {
        let (game, score_status) = (&self.run.world.game, &self.record.score_status);
        let (result, points) = game.flood().map(|flood| (flood.result(), flood.points()))?;
        Some(Report {
            game,
            result,
            points,
            name: self.record.name,
            score_status,
            posted: self.posted(shared),
        })
    }

    /// How the game is faring on its way to the world, once its name is settled.
    fn posted<'a>(&self, shared: &'a Shared) -> Option<PostedRun<'a>> {
        let is_settled = matches!(self.phase, Phase::Over(Ending::OfferingAnother));
        shared.online.posted(self.id()).filter(|_| is_settled)
    }

    fn legend(&self, shared: &Shared) -> Legend {
        let legend = Legend::default();
        match &self.phase {
            Phase::Playing if self.is_fighting() => {
                self.run.world.game.flood().map(hud::legend).unwrap_or_default()
            }
            Phase::Playing => legend.with(Button::A, "Enter", "Take it"),
            Phase::LastBlow { .. } => legend,
            Phase::Continue { .. } => {
                let legend = legend.with(Button::B, "Esc", "No");
                let button = if may_spend(shared) { Button::A } else { Button::Start };
                let credits = shared.credit_status();
                match credits.can_play() {
                    true if credits.is_free() => legend.urging(button, "Enter", "Play on, free"),
                    true => legend.urging(button, "Enter", "Spend a credit"),
                    false => legend,
                }
            }
            Phase::Over(ending) if self.posted(shared).is_some() => {
                ending.legend(self.record.purchase.class, shared).with(Button::D, "W", "Unpost")
            }
            Phase::Over(ending) => ending.legend(self.record.purchase.class, shared),
        }
    }
}

fn offer(shared: &Shared) -> Line {
    match shared.credit_status().can_play() {
        true => {
            Line::of(format_args!("Press {} to replay this floor", Button::Start.name(shared.keys)))
        }
        false => Line::of("Insert coin to replay this floor"),
    }
}

/// Under a mark, the ways off it. Otherwise the way to the stairs, or to the nearest foe.
fn describe_fight(game: &Game, flood: FloodView, words: &mut ScreenWords, keys: KeyLayout) {
    use Direction::{East, North, South, West};
    let here = game.pos();
    words.heading.add(format_args!("Floor {} of 10, {}", game.depth().0, game.site()));
    hud::lesson(game, flood, keys).iter().for_each(|lesson| words.prose.add(&lesson.words));
    if flood.is_marked(here) {
        for (way, name) in [(North, "north"), (East, "east"), (South, "south"), (West, "west")] {
            let there = here.step(way);
            let is_free = flood.ground().contains(there) && game.creature_at(there).is_none();
            if is_free && !flood.is_marked(there) {
                words.focus.join(" or ", name);
            }
        }
    } else if let Some(stairs) = flood.stairs().filter(|_| flood.stairs_open()) {
        words.focus.add(format_args!("Stairs, {}", Offset(here, stairs)));
    } else if let Some(foe) = game.foes().first() {
        words.focus.add(format_args!("{}, {}", Capital(One(foe.kind)), Offset(here, foe.pos)));
    }
}

fn describe_end(ending: &Ending, report: &Report, words: &mut ScreenWords, shared: &Shared) {
    let score = Figure(report.result.points.0.into());
    words.heading.add(format_args!("{}\n{}", report.headline(), report.cause()));
    words.aside.add(format_args!("Score {score}\n{}\n{}", report.rank(), report.gap()));
    report.world_rank().iter().for_each(|rank| words.prose.add(rank));
    if let Ending::OfferingAnother = ending {
        shared
            .credit_status()
            .notice_if_unplayable()
            .iter()
            .for_each(|notice| words.focus.add(notice));
    }
    let Ending::Naming(entry) = ending else { return };
    if entry.draft.refused {
        words.prose.add("That name cannot be used. ");
    }
    if entry.picked.is_some() {
        words.prose.add("Your name. Left and right pick one, and down spells your own.");
        return words.focus.add(entry.name());
    }
    let spelled = entry.draft.letters.chars().filter(|_| !entry.draft.suggested);
    spelled.for_each(|letter| words.prose.join(", ", letter.to_ascii_uppercase()));
    words.focus.add(char::from(LETTERS[entry.draft.cursor]));
}
