//! The operator's page, in a real browser.

use std::path::Path;

use naqbu_wire::*;
use serde_json::json;

use crate::browser::Browser;
use crate::fleet::*;
use crate::fleet_calls::*;

const HOSTILE: &str = r#""><img src=x onerror=alert(1)><script>&"#;

/// Fills in the form that has the first of these fields, and presses its button.
fn submit(browser: &mut Browser, fields: &[(&str, &str)], button: &str) {
    browser.follow(&format!(
        "const fields = {};
         const form = document.querySelector(`[name=${{fields[0][0]}}]:not([type=hidden])`).form;
         for (const [name, value] of fields) form.elements[name].value = value;
         [...form.querySelectorAll('button')].find(button => button.textContent == {}).click()",
        json!(fields),
        json!(button)
    ));
}

fn sign_in(fleet: &Fleet, key: &str) -> Browser {
    let mut browser = Browser::start();
    browser.open(&format!("http://{}/fleet", fleet.address()));
    submit(&mut browser, &[("key", key)], "Sign in");
    browser
}

fn texts(browser: &mut Browser, selector: &str) -> serde_json::Value {
    browser.evaluate(&format!(
        "[...document.querySelectorAll('{selector}')].map(it => it.textContent)"
    ))
}

#[test]
#[ignore = "needs Chromium"]
fn the_fleets_page_works_at_every_width_and_names_stay_text() {
    let fleet = Backend::sqlite().serve(&[]);
    let wide = "W".repeat(40);
    for (id, name) in [(1, HOSTILE), (2, &wide)] {
        let token = fleet.add_cabinet(name, name);
        let mut report = report(&[("2026-12-29", 1_000_000), ("2026-12-30", 999_999)]);
        report.condition.version = name.to_owned();
        report.condition.problems.push(Fault::new(FaultKind::StuckSwitch, &name.repeat(5)));
        fleet.report(&token, &report);
        fleet.post(&token, &death(id, "WWWWWWWWWWWW LXXXVIII"));
    }
    let mut browser = sign_in(&fleet, &fleet.add_operator(HOSTILE, None));
    assert_eq!(browser.evaluate("document.cookie"), "");

    let mut event = [
        ("event", HOSTILE),
        ("from", "2027-01-02T20:00"),
        ("to", "2027-01-02T18:00"),
        ("zone", ""),
    ];
    submit(&mut browser, &event, "Add the tournament");
    assert_eq!(
        texts(&mut browser, ".refused"),
        json!(["Nothing was changed: an event must end after it begins."])
    );
    event[2].1 = "2027-01-02T23:00";
    submit(&mut browser, &event[1..], "Add the tournament");
    assert!(
        fleet
            .operate(&["event", "list"])
            .starts_with(&format!("{HOSTILE}\tcoming\t2027-01-02T20:00:00Z"))
    );
    browser.complaints.retain(|it| it["entry"]["source"] != "network");

    for width in [320, 390, 1920] {
        browser.resize(width, 800);
        assert_eq!(browser.evaluate("document.documentElement.scrollWidth"), width);
        let spilt = "[...document.querySelectorAll('section, li, nav, a, button, td, form')]
            .filter(box => box.scrollWidth > box.clientWidth && box.clientWidth).map(box => box.outerHTML)";
        assert_eq!(browser.evaluate(spilt), json!([]), "at {width}");
        let small =
            "[...document.querySelectorAll('button, select, nav a, input:not([type=hidden])')]
            .filter(box => box.offsetHeight && box.offsetHeight < 44).map(box => box.outerHTML)";
        assert_eq!(browser.evaluate(small), json!([]), "at {width}");
    }
    assert_eq!(texts(&mut browser, ".ailing .cabinet"), json!([HOSTILE, wide]));
    assert_eq!(browser.evaluate("document.scripts.length + document.images.length"), 0);

    browser.follow("document.querySelector('.items [value=hide_run]').click()");
    assert_eq!(
        (texts(&mut browser, ".notice"), fleet.names("kills").len()),
        (json!(["The run is hidden."]), 1)
    );
    submit(&mut browser, &[("name", "wwwwwwwwwwww")], "Hide");
    assert_eq!(fleet.names("kills").len(), 0);
    submit(&mut browser, &[("venue", HOSTILE)], "Show");
    assert_eq!(texts(&mut browser, "h1 small, #cabinets .cabinet"), json!([HOSTILE, HOSTILE]));
    assert!(browser.complaints.is_empty(), "{:?}", browser.complaints);
    browser.follow("document.querySelector('[value=sign_out]').click()");
    assert_eq!(texts(&mut browser, "button"), json!(["Sign in"]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_cabinets_link_leads_through_signing_in_to_its_approval() {
    let fleet = Backend::sqlite().serve(&[]);
    let (key, pairing) = (fleet.add_operator("owner", None), fleet.begin_pairing(HOSTILE));
    let mut browser = Browser::start();
    browser.resize(320, 800);
    browser.open(&format!("http://{}{}", fleet.address(), pairing.code.path()));
    submit(&mut browser, &[("key", "a slip")], "Sign in");
    submit(&mut browser, &[("key", &key)], "Sign in");
    submit(&mut browser, &[("at", "Ur")], "Add the cabinet");
    assert_eq!(texts(&mut browser, "#cabinets .cabinet, #cabinets .venue"), json!([HOSTILE, "Ur"]));
    assert!(matches!(fleet.poll(&pairing), PairingStatus::Approved { .. }));
}

/// Twelve weeks of a cabinet that is busiest at weekends.
fn books(size: u64, is_free: bool) -> Vec<DayTakings> {
    let today = UnixTime(NEW_YEAR as i64 - 1).day();
    let day = |ago: u32| {
        let (day, ago) = (today.minus(ago), u64::from(ago));
        let weekend = if day.0 - day.monday().0 >= 4 { 2 } else { 1 };
        let games = size * weekend * (150 - ago + (ago / 7 * size * 37) % 60) / 100;
        let plays = |games: u64, seconds: u64| {
            let (free_starts, paid_starts) = if is_free { (games, 0) } else { (0, games) };
            Plays { free_starts, paid_starts, seconds_played: games * seconds, ..Plays::default() }
        };
        let (flood, descent) = (plays(games, 230), plays(games / 4, 800));
        let coins = 2 * (flood.paid_starts + descent.paid_starts);
        DayTakings { day, takings: Takings { coins, service_credits: 0, descent, flood } }
    };
    (0..84).map(day).collect()
}

/// With `NAQBU_PICTURES=1` it renews the manual's screenshots.
#[test]
#[ignore = "needs Chromium"]
fn the_fleets_page_has_its_pictures_taken() {
    let fleet = Backend::sqlite().serve(&[]);
    let cabinets = [
        ("upstairs", "Quay of Ur", 7, None),
        ("lobby", "Eridu Arcade", 19, Some(Fault::new(FaultKind::StuckSwitch, "Up, A"))),
        ("back bar", "The Reed House", 11, Some(Fault::new(FaultKind::NoDisplay, ""))),
        ("by the door", "Eridu Arcade", 23, None),
        ("front window", "Quay of Ur", 13, None),
        ("staff room", "The Reed House", 3, None),
    ];
    fleet.now.fetch_sub(3 * 3600, std::sync::atomic::Ordering::Relaxed);
    let heroes = ["Enheduanna", "Adapa", "Siduri", "Kubaba", "Enkidu", "Puabi"];
    for ((name, venue, size, fault), hero) in cabinets.into_iter().zip(heroes) {
        let (token, mut report) = (fleet.add_cabinet(name, venue), report(&[]));
        report.takings = books(size, name == "staff room");
        report.condition.uptime_seconds = size as u32 * 20_000;
        report.condition.problems.extend(fault);
        fleet.report(&token, &report);
        fleet.store_flood(&token, &flood(size.into(), hero, &novice(size, 0)));
        fleet.wait(if name == "upstairs" { 9000 } else { 0 });
    }
    let when = ["--from=2027-01-02T18:00", "--to=2027-01-02T23:00"];
    fleet.operate(
        &[
            &["event", "add", "New Year Cup", "--venue=Eridu Arcade", "--venue=Quay of Ur"],
            &when[..],
        ]
        .concat(),
    );

    let folder = match std::env::var_os("NAQBU_PICTURES") {
        Some(_) => Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/pictures"),
        None => env!("CARGO_TARGET_TMPDIR").into(),
    };
    let mut browser = sign_in(&fleet, &fleet.add_operator("Ninsun", None));
    assert_eq!(texts(&mut browser, ".ailing .cabinet"), json!(["upstairs", "back bar", "lobby"]));
    for (file, width, height, section) in [
        ("fleet.png", 1920, 1080, "header"),
        ("fleet-phone.png", 390, 844, "header"),
        ("fleet-phone-takings.png", 320, 844, "#takings"),
        ("fleet-phone-events.png", 390, 844, "#events"),
        ("fleet-phone-join.png", 390, 560, "#join"),
    ] {
        browser.resize(width, height);
        browser.evaluate(&format!("document.querySelector('{section}').scrollIntoView()"));
        std::fs::write(folder.join(file), browser.screenshot()).unwrap();
    }
}
