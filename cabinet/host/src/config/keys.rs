//! Every key of the config file, one row each.

use super::Config;
use super::value::Value::{
    self, Address, Angle, Backups, Currency, Device, Flag, Hour, Interval, Keyboard, Margin, Modes,
    Name, Path, Percent, Price, Schedule, Seconds, Secret, Seed, Share, Span, Stick, Tiers,
    TimeLimit, View, Volume, WordsPerMinute, Worth,
};

pub(super) struct Key {
    pub section: &'static str,
    pub name: &'static str,
    pub value: fn(&mut Config) -> Value<'_>,
}

const fn key(
    section: &'static str,
    name: &'static str,
    value: fn(&mut Config) -> Value<'_>,
) -> Key {
    Key { section, name, value }
}

/// A key's or a section's name as this table spells it.
pub(super) fn canonical(name: &str) -> String {
    name.trim().to_lowercase().replace('-', "_")
}

const COINS: &str = "coins";
pub(super) const FREE_PLAY: &str = "free_play";
pub(super) const DENY_LIST: &str = "deny_list";
pub(super) const ALLOW_LIST: &str = "allow_list";
pub(super) const SYNC: &str = "sync";
pub(super) const CA_FILE: &str = "ca_file";
pub(super) const ANALOGUE_ON: &str = "analogue_on_percent";
pub(super) const ANALOGUE_OFF: &str = "analogue_off_percent";

/// No two keys have the same name.
#[rustfmt::skip]
pub(super) const KEYS: &[Key] = &[
    key(COINS,      FREE_PLAY,                |c| Flag(&mut c.policy.free_play)),
    key(COINS,      "coins_per_credit",       |c| Price(&mut c.policy.coins_per_credit)),
    key(COINS,      "tiers",                  |c| Tiers(&mut c.policy.tiers)),
    key(COINS,      "coin_value",             |c| Worth(&mut c.policy.coin_value)),
    key(COINS,      "currency",               |c| Currency(&mut c.policy.currency)),
    key(COINS,      "time_limit_minutes",     |c| TimeLimit(&mut c.policy.time_limit)),
    key("hours",    "schedule",               |c| Schedule(&mut c.policy.schedule)),
    key("hours",    "day_ends",               |c| Hour(&mut c.policy.day_ends)),
    key("game",     "modes",                  |c| Modes(&mut c.policy.modes)),
    key("game",     "inherit_bank",           |c| Flag(&mut c.policy.inherit_bank)),
    key("game",     "inherit_experience",     |c| Share(&mut c.policy.inherit_experience)),
    key("game",     "allow_gods",             |c| Flag(&mut c.policy.allow_gods)),
    key("game",     "allow_posting",          |c| Flag(&mut c.policy.allow_posting)),
    key("game",     "bottomless",             |c| Flag(&mut c.policy.bottomless)),
    key("game",     "fixed_seed",             |c| Seed(&mut c.policy.fixed_seed)),
    key("game",     "watch_mode",             |c| Flag(&mut c.policy.watch_mode)),
    key("players",  "reduced_motion",         |c| Flag(&mut c.preferences.reduced_motion)),
    key("players",  "event_labels",           |c| Flag(&mut c.preferences.event_labels)),
    key("players",  "post_scores",            |c| Flag(&mut c.preferences.post_scores)),
    key("players",  "gods",                   |c| Flag(&mut c.preferences.gods)),
    key("players",  "hints",                  |c| Flag(&mut c.preferences.hints)),
    key("players",  "clean_display",          |c| Flag(&mut c.preferences.clean_display)),
    key("players",  "view",                   |c| View(&mut c.preferences.zoom)),
    key("players",  "speech",                 |c| Flag(&mut c.preferences.speech)),
    key("controls", "stick",                  |c| Stick(&mut c.controls.gate)),
    key("controls", "keyboard",               |c| Keyboard(&mut c.controls.keyboard)),
    key("controls", "touch_rotate",           |c| Angle(&mut c.controls.touch.rotation)),
    key("controls", "touch_mirror",           |c| Flag(&mut c.controls.touch.mirrored)),
    key("controls", "profiles",               |c| Path(&mut c.controls.profiles)),
    key("controls", ANALOGUE_ON,              |c| Percent(&mut c.controls.analogue.on_percent)),
    key("controls", ANALOGUE_OFF,             |c| Percent(&mut c.controls.analogue.off_percent)),
    key("timings",  "debounce_ms",            |c| Span(&mut c.controls.timings.debounce)),
    key("timings",  "coin_pulse_ms",          |c| Span(&mut c.controls.timings.coin_pulse)),
    key("timings",  "diagonal_grace_ms",      |c| Span(&mut c.controls.timings.diagonal_grace)),
    key("timings",  "wary_diagonal_grace_ms", |c| Span(&mut c.controls.timings.wary_diagonal_grace)),
    key("timings",  "steer_ms",               |c| Span(&mut c.controls.timings.steer)),
    key("timings",  "spring_back_ms",         |c| Span(&mut c.controls.timings.spring_back)),
    key("timings",  "walk_delay_ms",          |c| Interval(&mut c.controls.timings.walk.delay)),
    key("timings",  "walk_repeat_ms",         |c| Interval(&mut c.controls.timings.walk.interval)),
    key("timings",  "wary_walk_delay_ms",     |c| Interval(&mut c.controls.timings.wary_walk.delay)),
    key("timings",  "wary_walk_repeat_ms",    |c| Interval(&mut c.controls.timings.wary_walk.interval)),
    key("timings",  "attack_repeat_ms",       |c| Interval(&mut c.controls.timings.attack)),
    key("timings",  "run_step_ms",            |c| Interval(&mut c.controls.timings.run_step)),
    key("timings",  "rest_turn_ms",           |c| Interval(&mut c.controls.timings.rest_turn)),
    key("timings",  "rest_hold_ms",           |c| Interval(&mut c.controls.timings.rest_hold)),
    key("timings",  "list_delay_ms",          |c| Interval(&mut c.controls.timings.list.delay)),
    key("timings",  "list_repeat_ms",         |c| Interval(&mut c.controls.timings.list.interval)),
    key("timings",  "new_screen_ms",          |c| Span(&mut c.controls.timings.new_screen)),
    key("timings",  "ending_screen_ms",       |c| Span(&mut c.controls.timings.ending_screen)),
    key("timings",  "idle_seconds",           |c| Seconds(&mut c.controls.timings.idle)),
    key("timings",  "idle_reading_seconds",   |c| Seconds(&mut c.controls.timings.idle_reading)),
    key("timings",  "countdown_seconds",      |c| Seconds(&mut c.controls.timings.countdown)),
    key("timings",  "stuck_seconds",          |c| Seconds(&mut c.controls.timings.stuck)),
    key("timings",  "service_hold_seconds",   |c| Seconds(&mut c.controls.timings.service_hold)),
    key("display",  "device",                 |c| Device(&mut c.display.device)),
    key("display",  "page_flip",              |c| Flag(&mut c.display.page_flip)),
    key("display",  "side_margin_percent",    |c| Margin(&mut c.policy.side_margin)),
    key("display",  "top_margin_percent",     |c| Margin(&mut c.policy.top_margin)),
    key("display",  "rotate",                 |c| Angle(&mut c.policy.rotation)),
    key("display",  "burn_in_shift",          |c| Flag(&mut c.policy.burn_in_shift)),
    key("sound",    "volume_percent",         |c| Volume(&mut c.policy.volume)),
    key("sound",    "attract_sound",          |c| Flag(&mut c.policy.attract_sound)),
    key("sound",    "output",                 |c| Device(&mut c.sound.device)),
    key("sound",    "voice",                  |c| Device(&mut c.sound.voice.name)),
    key("sound",    "words_per_minute",       |c| WordsPerMinute(&mut c.sound.voice.words_per_minute)),
    key("names",    DENY_LIST,                |c| Path(&mut c.lists.deny)),
    key("names",    ALLOW_LIST,               |c| Path(&mut c.lists.allow)),
    key("data",     "usb_folder",             |c| Path(&mut c.usb)),
    key("data",     "daily_backups",          |c| Backups(&mut c.policy.daily_backups)),
    key(SYNC,       "url",                    |c| Address(&mut c.sync.url)),
    key(SYNC,       "token",                  |c| Secret(&mut c.sync.token)),
    key(SYNC,       CA_FILE,                  |c| Path(&mut c.sync.ca_file)),
    key(SYNC,       "allow_plain_http",       |c| Flag(&mut c.sync.allow_plain_http)),
    key(SYNC,       "proxy",                  |c| Address(&mut c.sync.proxy)),
    key(SYNC,       "report",                 |c| Flag(&mut c.sync.report)),
    key("cabinet",  "name",                   |c| Name(&mut c.name)),
];
