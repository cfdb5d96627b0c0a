//! Settings that are valid, but do nothing because another is missing.

use naqbu_records::{Admission, Policy, SettingOverride};

use super::{Config, ConfigFile};

impl ConfigFile {
    /// A warning for each line that has no effect once the service menu's choices are made.
    pub fn unused_settings(&self, config: &Config, choices: &[SettingOverride]) -> Vec<String> {
        let (policy, sync) = (config.policy.with(choices), &config.sync);
        let has_price = config.policy.coins_per_credit != Policy::default().coins_per_credit;
        let has_limit = config.policy.time_limit.is_some();
        let has_tiers = config.policy.tiers.iter().next().is_some();
        let has_idle_tier = policy.tiers.iter().any(|tier| !policy.prices().is_bargain(tier));
        let has_currency = !config.policy.currency.code().is_empty();
        let rules = config.texts.settings.get("schedule").map_or("", |(_, rules)| rules);
        let charges = policy.schedule.has(Admission::Free) || rules.to_lowercase().contains("paid");
        let is_offline = sync.url.is_none();
        let in_free_play = "does nothing in free play; coin mode is `free_play = false`";
        let without_gods = "does nothing while `allow_gods` is false";
        let without_url = "does nothing without `url`, the King List's address";
        let rules = [
            ("coins_per_credit", has_price && policy.free_play, in_free_play),
            ("time_limit_minutes", has_limit && policy.free_play, in_free_play),
            ("tiers", has_tiers && policy.free_play, in_free_play),
            ("tiers", has_idle_tier, "has a tier that gives no more than its coins buy without it"),
            (
                "currency",
                has_currency && policy.coin_value.is_none(),
                "does nothing without `coin_value`",
            ),
            (
                "schedule",
                charges && policy.free_play,
                "charges nothing in free play; coin mode is `free_play = false`",
            ),
            ("gods", config.preferences.gods && !policy.allow_gods, without_gods),
            ("token", is_offline && sync.token.is_some(), without_url),
        ];
        let warning = |(key, is_unused, why): (&str, bool, &str)| {
            let line = config.line_of(key).filter(|_| is_unused)?;
            Some(format!("{}:{line}: `{key}` {why}", self.path().display()))
        };
        rules.into_iter().filter_map(warning).collect()
    }
}
