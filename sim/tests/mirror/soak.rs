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
