//! The control with which a player would give a command, for an onlooker to see.

use naqbu_records::Millis;
use naqbu_rules::{Category, Command, Direction, FloodCommand, Game};
use naqbu_ui::input::Button;

use crate::words::advice::healing_needed;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Control {
    Stick(Direction),
    Button(Button),
}

/// How a step is asked for: both ways walk and strike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stepping {
    ByStick,
    ByButton,
}

#[derive(Clone, Copy)]
pub(super) struct Press {
    pub control: Control,
    /// At most seven letters.
    pub verb: &'static str,
    /// What is cast or used.
    pub object: &'static str,
    pub at: Millis,
}

impl Press {
    /// `game` is as it was before the command.
    pub(super) fn of(command: Command, stepping: Stepping, game: &Game, at: Millis) -> Self {
        let [a, b, c, d, start] =
            [Button::A, Button::B, Button::C, Button::D, Button::Start].map(Control::Button);
        let kind_in = |slot| game.pack().find(|stack| stack.slot == slot)?.item.kind;
        let name_in = |slot| kind_in(slot).map_or("", |kind| kind.row().short_name);
        let (control, verb, object) = match command {
            Command::Step(way) if stepping == Stepping::ByStick => {
                let strikes = game.creature_at(game.pos().step(way)).is_some();
                (Control::Stick(way), if strikes { "ATTACK" } else { "MOVE" }, "")
            }
            Command::Step(_) => (a, if game.foes_in_view() { "FIGHT" } else { "EXPLORE" }, ""),
            Command::Fire(_) => (c, "FIRE", ""),
            Command::Zap { slot, .. } => (c, "FIRE", name_in(slot)),
            Command::Cast { incantation, target } => {
                // One that is not aimed is chosen on the wheel.
                (if target.is_some() { c } else { start }, "CAST", incantation.row().short_name)
            }
            Command::Use(slot) if healing_needed(game).is_some_and(|best| best.slot == slot) => {
                (b, "DRINK", name_in(slot))
            }
            Command::Use(slot) => {
                let category = kind_in(slot).map(|kind| kind.row().category());
                (d, if category == Some(Category::Potion) { "DRINK" } else { "USE" }, name_in(slot))
            }
            Command::Flood(FloodCommand::Step(way)) => {
                let (flood, to) = (game.flood(), game.pos().step(way));
                let verb =
                    match flood.is_some_and(|it| it.is_marked(game.pos()) && !it.is_marked(to)) {
                        _ if game.creature_at(to).is_some() => "ATTACK",
                        true => "DODGE",
                        false => "MOVE",
                    };
                (Control::Stick(way), verb, "")
            }
            Command::Flood(FloodCommand::Act) => (a, "STRIKE", ""),
            Command::Flood(FloodCommand::Pray) => (b, "PRAY", ""),
            Command::Flood(FloodCommand::Fire) => (c, "FIRE", ""),
            Command::Flood(FloodCommand::Drink) => (d, "DRINK", ""),
            Command::Flood(FloodCommand::Choose(_)) => (a, "CHOOSE", ""),
            Command::Descend => (a, "GO DOWN", ""),
            Command::PickUp => (a, "TAKE", ""),
            _ => (start, "WHEEL", ""),
        };
        Self { control, verb, object, at }
    }
}
