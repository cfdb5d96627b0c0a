//! Settings that are valid, but do nothing because another is missing.

use naqbu_records::{Policy, SettingOverride};

use super::{Config, ConfigFile};

impl ConfigFile {
    /// A warning for each line that has no effect once the service menu's choices are made.
    pub fn unused_settings(&self, config: &Config, choices: &[SettingOverride]) -> Vec<String> {
        let (policy, sync) = (config.policy.with(choices), &config.sync);
        let has_price = config.policy.coins_per_credit != Policy::default().coins_per_credit;
        let has_limit = config.policy.time_limit.is_some();
        let is_offline = sync.url.is_none();
        let in_free_play = "does nothing in free play; coin mode is `free_play = false`";
        let without_gods = "does nothing while `allow_gods` is false";
        let without_url = "does nothing without `url`, the King List's address";
        let rules = [
            ("coins_per_credit", has_price && policy.free_play, in_free_play),
            ("time_limit_minutes", has_limit && policy.free_play, in_free_play),
            ("gods", config.preferences.gods && !policy.allow_gods, without_gods),
            ("url", !is_offline && sync.token.is_none(), "posts no scores without `token`"),
            ("token", is_offline && sync.token.is_some(), without_url),
            ("ca_file", is_offline && sync.ca_file.is_some(), without_url),
            ("allow_plain_http", is_offline && sync.allow_plain_http, without_url),
            ("proxy", is_offline && sync.proxy.is_some(), without_url),
            ("report", is_offline && sync.report, without_url),
        ];
        let warning = |(key, is_unused, why): (&str, bool, &str)| {
            let line = config.line_of(key).filter(|_| is_unused)?;
            Some(format!("{}:{line}: `{key}` {why}", self.path().display()))
        };
        rules.into_iter().filter_map(warning).collect()
    }
}
