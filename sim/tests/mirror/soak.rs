use serde_json::Value;

use crate::{output, run};

fn soak(options: &[&str]) -> Value {
    serde_json::from_str(&output(&[&["soak", "--json"], options].concat(), "")).unwrap()
}

#[test]
fn the_json_accounts_for_every_run() {
    let report = soak(&["--runs", "3", "--class", "asipu"]);
    let by_floor = report["deaths_by_floor"].as_object().unwrap();
    let deaths: u64 = by_floor.values().map(|count| count.as_u64().unwrap()).sum();
    assert_eq!((&report["runs"], &report["stuck"]), (&3.into(), &0.into()));
    assert_eq!(report["wins"].as_u64().unwrap() + deaths, 3);
    for field in ["median_win_turns", "median_win_level"] {
        assert_eq!(report.get(field).unwrap().is_null(), deaths == 3, "{field}");
    }
}

#[test]
fn seeds_run_onward_from_the_one_given_and_wrap() {
    let turns = |seed, runs| soak(&["--seed", seed, "--runs", runs])["turns"].as_u64().unwrap();
    let last = "18446744073709551615";
    assert_eq!(turns(last, "2"), turns(last, "1") + turns("0", "1"));
}

#[test]
fn a_failed_check_prints_the_table_and_names_the_miss() {
    let checked = run(&["soak", "--runs", "1", "--check"], "");
    assert_eq!(checked.status.code(), Some(1));
    assert!(String::from_utf8(checked.stdout).unwrap().contains("Deaths by floor"));
    assert!(String::from_utf8(checked.stderr).unwrap().contains("of runs won"));
}

#[test]
fn the_floods_json_accounts_for_every_game() {
    let report = soak(&["--mode", "flood", "--player", "masher", "--runs", "3"]);
    let by_floor = report["deaths_by_floor"].as_object().unwrap();
    assert_eq!(by_floor.values().map(|count| count.as_u64().unwrap()).sum::<u64>(), 3);
    assert_eq!([&report["runs"], &report["wins"], &report["stuck"]], [3, 0, 0]);
    assert!(
        ["median_seconds", "median_score"].iter().all(|field| report[field].as_u64() > Some(0))
    );
}

#[test]
fn a_soak_refuses_the_other_games_options_and_names_a_missed_target() {
    let cases = [
        (&["--player", "novice"][..], "--mode flood"),
        (&["--mode", "flood", "--deep"], "--deep"),
        (&["--mode", "flood", "--floor", "11"], "floors 1 to 10"),
        (&["--mode", "flood", "--player", "masher", "--boons"], "--boons"),
        (&["--mode", "flood", "--player", "expert", "--check"], "percent of wins"),
    ];
    for (options, words) in cases {
        let refused = run(&[&["soak", "--runs", "1"], options].concat(), "");
        assert_eq!(refused.status.code(), Some(1));
        assert!(String::from_utf8(refused.stderr).unwrap().contains(words), "{options:?}");
    }
}
