//! Cabinets' reports, and the health and takings that follow from them.

use naqbu_wire::*;
use serde_json::json;
use sqlx::{Connection, Row};

use crate::fleet::*;
use crate::fleet_calls::*;

fn coins(weeks: &[Takings]) -> Vec<u64> {
    weeks.iter().map(|week| week.coins).collect()
}

fn the_down_and_the_unwell_come_first(fleet: Fleet) {
    let [well, unwell, down, _never, retired] =
        ["a", "b", "c\"\\", "d", "e"].map(|name| fleet.add_cabinet(name, "Ur"));
    let key = fleet.add_operator("owner", None);
    fleet.report(&down, &report(&[]));
    fleet.report(&retired, &report(&[]));
    fleet.operate(&["cabinet", "revoke", "e"]);
    fleet.wait(301);
    fleet.report(&well, &report(&[]));
    let problems =
        json!([{"kind": "stuck_switch", "detail": "Up"}, {"kind": "no_display"}, {"kind": "bees"}]);
    let newer = json!({"version": "9", "uptime_seconds": 5, "problems": problems, "colour": "red"});
    fleet.send(&unwell, routes::REPORT, &newer).json::<ReportAck>();

    let FleetStatus { counts, cabinets, .. } = fleet.overview_of_fleet(&key, "");
    assert_eq!(counts, HealthCounts { down: 1, unwell: 1, well: 1, unknown: 2 });
    let order =
        cabinets.iter().map(|cabinet| format!("{} {}", cabinet.name, cabinet.health.word()));
    assert_eq!(
        Vec::from_iter(order),
        ["c\"\\ down", "b unwell", "a well", "d unknown", "e unknown"]
    );
    let metrics = fleet.get("/metrics").body;
    for line in [
        r#"cabinets{health="down"} 1"#,
        r#"cabinet_up{cabinet="c\"\\",venue="Ur"} 0"#,
        r#"cabinet_up{cabinet="a",venue="Ur"} 1"#,
        r#"cabinet_problems{cabinet="b",venue="Ur",kind="stuck_switch"} 1"#,
        r#"cabinet_problems{cabinet="b",venue="Ur",kind="no_display"} 1"#,
        r#"cabinet_problems{cabinet="b",venue="Ur",kind="other"} 1"#,
        r#"cabinet_uptime_seconds{cabinet="b",venue="Ur",version="9"} 5"#,
    ] {
        assert!(metrics.contains(&format!("\nnaqbu_kinglist_{line}\n")), "{line} in {metrics}");
    }
    assert!(!metrics.contains(r#"cabinet="e""#));

    fleet.report(&unwell, &report(&[]));
    assert_eq!(fleet.overview_of_fleet(&key, "").counts.well, 2);
}

fn takings_add_up_however_they_are_sent(fleet: Fleet) {
    let [one, two, far] = [("one", "Ur"), ("two", "Ur"), ("=far", "Uruk")]
        .map(|(name, venue)| fleet.add_cabinet(name, venue));
    let key = fleet.add_operator("owner", None);
    // The 28th is a Monday, and the server's day is the 31st.
    let earlier = report(&[("2026-12-27", 10), ("2026-12-28", 2)]);
    let later =
        report(&[("2026-12-28", 6), ("2027-01-01", 100), ("2027-01-02", 999), ("1999-01-01", 999)]);
    let changes = [&earlier, &later, &later, &earlier].map(|sent| fleet.report(&one, sent));
    assert_eq!(
        changes.map(|receipts| receipts.before != receipts.after),
        [true, true, false, false]
    );
    crate::program::at_once(4, |_| {
        fleet.report(&two, &report(&[("2026-12-30", 1000), ("2026-12-30", 4)]))
    });
    fleet.report(&far, &report(&[("2026-12-21", 5000)]));

    let all = fleet.overview_of_fleet(&key, "?weeks=2");
    assert_eq!(all.weeks, ["2026-12-21", "2026-12-28"].map(|day| day.parse().unwrap()));
    assert_eq!((coins(&all.takings), all.takings[1].flood.paid_starts), (vec![5010, 1106], 553));
    let of_venues = all.venues.iter().map(|venue| coins(&venue.takings));
    assert_eq!(Vec::from_iter(of_venues), [[5000, 0], [10, 1106]]);
    let of_one = all.cabinets.iter().find(|cabinet| cabinet.name == "one").unwrap();
    assert_eq!(coins(&of_one.takings), [10, 106]);

    let csv = |by: &str| {
        let text = fleet.get_with(&key, &format!("/fleet.csv?weeks=2&by={by}")).body;
        Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split(',').take(4)).join(" ")))
    };
    let by_cabinet = [
        "week venue cabinet coins",
        r#"2026-12-21 "Ur" "one" 10"#,
        r#"2026-12-28 "Ur" "one" 106"#,
        r#"2026-12-28 "Ur" "two" 1000"#,
        r#"2026-12-21 "Uruk" "'=far" 5000"#,
    ];
    assert_eq!(csv("cabinet"), by_cabinet);
    assert_eq!(csv("week")[1..], ["2026-12-21   5010", "2026-12-28   1106"]);
    fleet.operate(&["venue", "rename", "Uruk", "Ur"]);
    assert_eq!(csv("venue")[1..], [r#"2026-12-21 "Ur"  5010"#, r#"2026-12-28 "Ur"  1106"#]);
}

fn stored_reports_stay_within_bounds(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    for hundreds in 0..10 {
        let today = UnixTime(NEW_YEAR as i64).day().0 + 100 * hundreds;
        let days = Vec::from_iter((today - 100..today).map(|day| Day(day).to_string()));
        fleet.report(&token, &report(&Vec::from_iter(days.iter().map(|day| (day.as_str(), 2)))));
        fleet.wait(100 * 86_400);
    }
    let rows = tokio::runtime::Runtime::new().unwrap().block_on(async {
        let mut db = crate::faults::connect(&fleet).await;
        let count = "SELECT (SELECT count(*) FROM reports), (SELECT count(*) FROM takings),
            (SELECT count(*) FROM venue_takings)";
        let row = sqlx::query(count).fetch_one(&mut db).await.unwrap();
        db.close().await.unwrap();
        [0, 1, 2].map(|column| row.get::<i64, _>(column))
    });
    assert!(matches!(rows, [1, 372..=378, 54]), "{rows:?}");

    let with = |change: fn(&mut Report)| {
        let mut report = report(&[("2027-01-01", 1)]);
        change(&mut report);
        fleet.send(&token, routes::REPORT, &report)
    };
    with(|report| report.condition.version = "\n".into()).is_refusal(400, "version");
    with(|report| report.takings[0].takings.coins = u64::MAX).is_refusal(400, "1,000,000");
    with(|report| report.takings = vec![report.takings[0]; 101]).is_refusal(400, "100 days");
    with(|report| report.condition.problems = vec![Fault::new(FaultKind::Disk, ""); 17])
        .is_refusal(400, "16 problems");
    with(|report| {
        report.condition.problems = vec![Fault { kind: FaultKind::Disk, detail: "\0".into() }]
    })
    .is_refusal(400, "one line");
}

fn every_cabinet_is_on_some_page(fleet: Fleet) {
    let names = Vec::from_iter((100..160).map(|number| number.to_string()));
    fleet.copies[0].add_cabinets(names.iter().map(|name| (name.clone(), "Ur".to_owned()))).unwrap();
    let key = fleet.add_operator("owner", None);
    let pages = ["?page=1", "?page=7"].map(|query| fleet.overview_of_fleet(&key, query));
    assert_eq!((pages[1].page, pages[1].pages), (2, 2));
    assert!(pages.iter().flat_map(|page| &page.cabinets).map(|cabinet| &cabinet.name).eq(&names));
}

on_both_databases!(
    the_down_and_the_unwell_come_first,
    takings_add_up_however_they_are_sent,
    stored_reports_stay_within_bounds,
    every_cabinet_is_on_some_page,
);
