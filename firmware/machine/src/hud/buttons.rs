//! What the buttons do on the map.

use naqbu_records::Zoom;
use naqbu_rules::{Carried, FireChoice};
use naqbu_ui::input::Button::{A, B, C, D, Start};
use naqbu_ui::input::KeyLayout;
use naqbu_ui::legend::Legend;

use crate::action::Action;
use crate::play::{Mode, Play, spoke};

/// `potion` is what B would drink.
pub(crate) fn legend(
    play: &Play,
    held_b: bool,
    potion: Option<Carried>,
    zoom: Zoom,
    keys: KeyLayout,
) -> Legend {
    let legend = Legend::default();
    match (play.mode, play.activity_name()) {
        _ if play.ending.is_some() => legend,
        (_, Some(activity)) if play.is_led_by_a() && keys != KeyLayout::Roguelike => {
            legend.with(A, "", "Go on").with(B, "Esc", format_args!("Stop {activity}"))
        }
        (_, Some(activity)) => legend.with(B, "Esc", format_args!("Stop {activity}")),
        (Mode::Walking, _) if play.coach.recap => legend.with(A, "Enter", "Play on"),
        (Mode::Walking, _) if held_b => {
            legend.with(A, ".", "Wait, or hold to rest").with(B, "Shift", "With the stick: run")
        }
        (Mode::Walking, _) => {
            let casts = matches!(play.missile(), Some(FireChoice::Incantation(_)));
            let fire = if casts { "Cast" } else { "Fire" };
            let act_button =
                if keys == KeyLayout::Roguelike { play.action_here() } else { play.act_button() };
            let legend = legend.with(A, "5", act_button).with(C, "f", fire).with(D, "i", "Pack");
            match play.stairs_prompt() {
                Some(_) => legend.with(A, "Enter", play.act_button()).with(B, "Esc", "Stay"),
                None if play.coach.lesson.is_some() => {
                    legend.with(A, "Enter", "Read").with(B, "Esc", "Skip")
                }
                None => {
                    let legend = legend.with(Start, "Enter", "Wheel");
                    match potion.map(|potion| potion.item.short_name()) {
                        Some(name) => legend.urging(B, "q", format_args!("Drink {name}")),
                        None => legend.with(B, ";", "Look"),
                    }
                }
            }
        }
        (Mode::Wheel(pointed), _) => {
            let view = if zoom.other() == Zoom::Whole { "Whole view" } else { "Close view" };
            let legend = legend.with(A, "Enter", <&str>::from(spoke(pointed)));
            legend.with(B, "Esc", "Back").with(D, "0", view)
        }
        (Mode::Look(_), _) => legend
            .with(A, "Enter", "Details")
            .with(B, "Esc", "Back")
            .with(C, "t", "Go there")
            .with(D, "Tab", "Next"),
        (Mode::Aim(missile, target), _) => {
            let legend = legend.with(B, "Esc", "Cancel").with(D, "Tab", "Next foe");
            match play.shot(missile, target) {
                Action::Do(_) => legend.with(A, "Enter", "Fire").with(C, "f", "Fire"),
                _ => legend,
            }
        }
    }
}
