//! What `doctor` says of sound and speech. A cabinet may do without both, so neither ever fails.

use naqbu_audio::{Alsa, Output, sound_cards, try_voice};
use naqbu_host::Config;

use crate::finding::Finding;

pub fn diagnose(config: &Config, is_running: bool) -> Vec<Finding> {
    vec![device(config, is_running), voice(config)]
}

fn device(config: &Config, is_running: bool) -> Finding {
    let (wanted, cards) = (&config.sound.device, sound_cards());
    if wanted.is_none() && cards.is_empty() {
        return Finding::ok("there is no sound card, so the cabinet is silent");
    }
    let cards = if cards.is_empty() { "none".to_owned() } else { cards.join(", ") };
    // Opening a device that the game has would fail, or would name some other card.
    if is_running {
        let journal = "`journalctl -u naqbu -g sound:` says which the game plays through";
        return Finding::ok(format_args!("cards: {cards}; {journal}"));
    }
    match Alsa::new(wanted.clone()).open() {
        Ok(device) => Finding::ok(format_args!("it will play through {device}; cards: {cards}")),
        Err(cause) => Finding::warn(
            format_args!("it will be silent ({cause}); cards: {cards}"),
            "`apt install libasound2`, and set [sound] output to \"auto\" or one of the cards.",
        )
        .on_card("Set [sound] output to \"auto\" or one of the cards, in the card's naqbu.txt."),
    }
}

fn voice(config: &Config) -> Finding {
    let Err(cause) = try_voice(&config.sound.voice) else {
        return Finding::ok("spoken mode has its voice");
    };
    let fix = "`apt install espeak-ng`, and set [sound] voice to \"auto\" or one that it lists.";
    Finding::warn(format_args!("spoken mode is silent, because {cause}"), fix)
        .on_card("Set [sound] voice to \"auto\", in the card's naqbu.txt.")
}
