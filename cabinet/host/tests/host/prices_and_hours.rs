//! The config's keys for money and for the week.

use naqbu_records::{Admission, Hour, Money, Policy, Schedule, SettingOverride, WeekTime, Weekday};
use strum::VariantArray;

use crate::config_folder::ConfigFolder;

fn policy(section: &str, line: &str) -> Result<Policy, String> {
    Ok(ConfigFolder::new().load(format!("[{section}]\n{line}"))?.policy)
}

fn printed(policy: Policy, key: &str) -> String {
    let mut config = naqbu_host::Config::default();
    config.policy = policy;
    let printout = config.effective(&[]).to_string();
    let line = printout.lines().find(|line| line.starts_with(&format!("{key} = "))).unwrap();
    line.split('#').next().unwrap().trim().to_owned()
}

#[test]
fn prices_and_hours_are_read_as_people_type_them() {
    let two_tiers = r#"["3 credits for 2 coins", "8 credits for 5 coins"]"#;
    let happy_hour = r#"["Mon-Fri 17:00-19:00 free"]"#;
    for (section, key, spellings, expected) in [
        ("coins", "coin_value", &["0.5", "0.50", "'0,50'", "' .5 '"][..], "0.50"),
        ("coins", "coin_value", &["100", "100.0", "100.00"], "100.00"),
        ("coins", "currency", &["'gbp'", "“£”"], "\"GBP\""),
        (
            "coins",
            "tiers",
            &["['3 games for 2 coins', '5 Coins = 8 Credits']", "'3 for 2 coins, 8 for 5 tokens'"],
            two_tiers,
        ),
        ("hours", "day_ends", &["4", "'4 AM'", "'04:00'", "04:00:00", "'4.00'"], "\"04:00\""),
        ("hours", "day_ends", &["'midnight'", "'12am'", "24"], "\"00:00\""),
        (
            "hours",
            "schedule",
            &[
                "'weekdays 17-19 free'",
                "['Free Monday to Friday from 5 pm – 7 pm']",
                "['Mon, Tues, Wed, Thurs & Fridays 17.00-19.00 FREE']",
                "[\n  'every day 5pm-7pm free', # happy hour\n  'Sat-Sun paid all day',\n]",
            ],
            happy_hour,
        ),
        (
            "hours",
            "schedule",
            &["'Sun 11pm-2am closed'"],
            r#"["Mon 00:00-02:00 closed", "Sun 23:00-24:00 closed"]"#,
        ),
        ("hours", "schedule", &["[]", "'off'", "['closed', 'Thu-Wed paid']"], "[]"),
    ] {
        for spelling in spellings {
            let read = policy(section, &format!("{key} = {spelling}")).unwrap();
            assert_eq!(printed(read, key), format!("{key} = {expected}"), "{spelling}");
        }
    }
    assert_eq!(policy("coins", "coin_value = 0.29").unwrap().coin_value, Some(Money(29)));
}

#[test]
fn a_mistake_in_prices_or_hours_is_named() {
    for (section, line, cause) in [
        ("coins", "coin_value = '1,000'", "from 0.01 to 10000 with no sign"),
        ("coins", "coin_value = '50p'", "as in 0.50, not \"50p\""),
        ("coins", "coin_value = -1", "from 0.01"),
        ("coins", "coin_value = 0,50", "needs \"quotes\""),
        ("coins", "currency = 'euro'", "three letters"),
        ("coins", "tiers = ['3 for 2']", "has \"3 for 2\"; write a tier as"),
        ("coins", "tiers = ['3 for 0 coins']", "each from 1 to 255"),
        ("coins", "tiers = '3 for 2 coins, 4 for 2 coins'", "another tier for as many coins"),
        (
            "coins",
            "tiers = '3 for 2 coins, 5 for 3 coins, 7 for 4 coins, 9 for 5 coins'",
            "at most 3",
        ),
        ("coins", "tiers = [3 for 2]", "write the list as in [\"3 credits"),
        ("hours", "day_ends = '04:30'", "must be a whole hour"),
        ("hours", "day_ends = 25", "must be a whole hour"),
        ("hours", "schedule = ['Sun closed', 'Mon 9-17']", "has \"Mon 9-17\": a rule says paid"),
        ("hours", "schedule = 'Mon 9:30-17 free'", "\"9:30\" is not a whole hour"),
        ("hours", "schedule = 'Mon 5-7pm free'", "needs am or pm after both"),
        ("hours", "schedule = 'Mon 17:00 free'", "needs an end"),
        ("hours", "schedule = 'closed except Mon'", "\"except\" is not a day"),
        ("hours", "schedule = [\n'Sun closed'\n'Mon free'\n]", "a comma"),
        ("data", "daily_backups = 15", "from 0 to 14"),
    ] {
        let mistake = policy(section, line).unwrap_err();
        assert!(mistake.starts_with("naqbu.toml:") && mistake.contains(cause), "{mistake}");
    }
}

#[test]
fn any_schedule_is_printed_as_rules_that_read_back() {
    let monday = WeekTime::new(Weekday::Monday, Hour::default());
    for stride in [1, 5, 8, 24, 50, 168] {
        let mut schedule = Schedule::default();
        for hour in 0..168 {
            let admission = Admission::VARIANTS[(hour / stride + 1) % 3];
            schedule.set(monday.plus_minutes(60 * hour as u64), admission);
        }
        let written = Policy::default().with(&[SettingOverride::Schedule(schedule)]);
        assert_eq!(policy("hours", &printed(written, "schedule")), Ok(written));
    }
}
