//! The public pages in Chromium, on a small phone, a usual one and a large screen.

use naqbu_wire::{Run, routes};
use serde_json::json;
use tempfile::TempDir;

use crate::browser::Browser;
use crate::fleet::*;
use crate::page::{add_tournament, crowd, flood_card};
use crate::program::{Serving, kinglist};

const SCREENS: [(u32, u32); 3] = [(320, 568), (390, 844), (1920, 1080)];
const HOSTILE: &str = r#""><img src=x onerror=alert(1)><script>&"#;
pub const NAMES: &str = "[...document.querySelectorAll('li .name')].map(name => name.textContent)";

/// Each word or number that is split over two lines, or is off the screen.
const BROKEN_WORDS: &str = r#"{
    const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; text = texts.nextNode();) {
        if (text.parentElement.closest('option, noscript')) continue;
        for (const word of text.data.matchAll(/[\w,]+/g)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const boxes = [...range.getClientRects()];
            const row = (text.parentElement.closest('li, dd, a.event') ?? document.body).getBoundingClientRect();
            const isOutside = boxes.some(box => box.left < row.left || box.right > row.right);
            // No screen holds a venue of forty letters with no space.
            if (isOutside || boxes.length > 1 && word[0].length < 40) broken.push(word[0]);
        }
    }
    broken
}"#;

fn click(browser: &mut Browser, label: &str) {
    browser.follow(&format!("[...document.links].find(a => a.text == {}).click()", json!(label)));
}

fn widest() -> Run {
    let (depth, kills, turns, gold) = (Run::LAST_FLOOR, u64::MAX, u64::MAX, u64::MAX);
    Run { depth, kills, turns, gold, inherited: true, ..victory(9001, "WWWWWWWWWWWW LXXXVIII") }
}

#[test]
#[ignore = "needs Chromium"]
fn names_and_numbers_stay_whole_and_stay_text() {
    let fleet = Backend::sqlite().serve(&[]);
    let wide = fleet.post_and_show(&fleet.add_cabinet("wide", &"W".repeat(40)), &widest());
    let token = fleet.add_cabinet("hostile", HOSTILE);
    let hostile = fleet.post_for_card(&token, &victory(9002, "Ashurbanipal XXXVIII"));
    fleet.post_all(&token, &crowd(1010));
    let (event, seed) = add_tournament(&fleet, &token, HOSTILE, &[]);
    let flood = flood_card(&fleet, &token, 9003, "Ashurbanipal", seed);
    let search = format!("/?{}", serde_urlencoded::to_string([("name", HOSTILE)]).unwrap());
    let mut paths = ["/", "/?board=richest", "/?page=21", "/no/page"].map(String::from).to_vec();
    paths.extend([wide.path(), hostile.path(), flood.path(), search, format!("/?event={event}")]);

    let mut browser = Browser::start();
    for path in &paths {
        browser.open(&format!("http://{}{path}", fleet.address()));
        for (width, height) in SCREENS {
            browser.resize(width, height);
            assert_eq!(browser.evaluate("document.documentElement.scrollWidth"), width, "{path}");
            assert_eq!(browser.evaluate(BROKEN_WORDS), json!([]), "{path} at {width}");
        }
        assert_eq!(
            browser.evaluate("[document.scripts.length, document.images.length]"),
            json!([1, 1])
        );
        assert_eq!(browser.evaluate("document.images[0].naturalWidth > 0"), true);
        assert_eq!(
            browser.evaluate("getComputedStyle(document.body).backgroundColor"),
            "rgb(4, 7, 22)"
        );
        let explains = "['arcade game', 'This hero beat Enki'].every(it => document.body.innerText.includes(it))";
        assert_eq!(browser.evaluate(explains), true);
    }
    assert_eq!(browser.evaluate("document.querySelector('h1 bdi').textContent"), HOSTILE);
    assert_eq!(browser.evaluate("document.querySelector('li .venue').textContent"), HOSTILE);
    assert_eq!(browser.evaluate("document.querySelector('li .date').textContent"), "31 Dec 2026");
    browser
        .complaints
        .retain(|it| !it["entry"]["url"].as_str().is_some_and(|url| url.ends_with("/no/page")));
    assert!(browser.complaints.is_empty(), "{:?}", browser.complaints);
}

#[test]
#[ignore = "needs Chromium"]
fn the_address_is_the_view() {
    let fleet = Backend::sqlite().serve(&[]);
    fleet.post_all(&fleet.add_cabinet("one", "Ur"), &crowd(60));
    let heir = Run { gold: 900, inherited: true, ..death(102, "Ea II") };
    fleet.post_all(&fleet.add_cabinet("hostile", HOSTILE), &[death(103, "Anu"), heir]);
    let names_it = |venue: &str, chosen: &str| {
        let (venue, chosen) = (json!(venue), json!(chosen));
        format!(
            "document.readyState == 'complete' && document.title.includes({venue})
             && document.querySelector('h1').textContent.includes({venue})
             && document.querySelector('select').value == {chosen}"
        )
    };

    let mut browser = Browser::start();
    for (width, height) in SCREENS {
        browser.resize(width, height);
        browser.open(&format!("http://{}/?board=richest", fleet.address()));
        let choose = format!(
            "const menu = document.querySelector('select'); menu.value = {};",
            json!(HOSTILE)
        );
        browser.follow(&(choose + "menu.dispatchEvent(new Event('change', { bubbles: true }))"));
        assert_eq!(browser.evaluate(&names_it(HOSTILE, HOSTILE)), true);
        assert_eq!(browser.evaluate(NAMES), json!(["Ea II", "Anu"]));
        browser.evaluate("history.back()");
        browser.wait_until(&names_it("The world", ""));
        browser.evaluate("history.forward()");
        browser.wait_until(&names_it(HOSTILE, HOSTILE));

        click(&mut browser, "This month");
        click(&mut browser, "No heirs");
        assert_eq!(browser.evaluate(NAMES), json!(["Anu"]));
        click(&mut browser, "Swiftest win");
        assert_eq!(browser.evaluate(NAMES), json!([]));
        let chosen = "[...document.querySelectorAll('[aria-current]')].map(link => link.text)";
        assert_eq!(browser.evaluate(chosen), json!(["Swiftest win", "This month", "No heirs"]));

        browser.open(&format!("http://{}/?board=kills", fleet.address()));
        browser.follow("const box = document.querySelector('[type=search]'); box.value = 'hero58'; box.form.requestSubmit()");
        click(&mut browser, "Hero58");
        assert_eq!(
            browser.evaluate("document.querySelector('.standing strong').textContent"),
            "58th"
        );
        click(&mut browser, "See the whole board");
        assert_eq!(
            browser.evaluate("document.querySelector(':target .name').textContent"),
            "Hero58"
        );
        click(&mut browser, "Previous");
        assert_eq!(browser.evaluate(NAMES)[0], "Hero1");
    }
    assert!(browser.complaints.is_empty(), "{:?}", browser.complaints);
}

#[test]
#[ignore = "needs Chromium"]
fn open_pages_stay_fresh_through_a_restart() {
    let folder = TempDir::new().unwrap();
    let operate = |command: &[&str]| {
        let output = kinglist().current_dir(&folder).args(command).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    };
    let token = operate(&["cabinet", "add", "one"]);
    let server = Serving::start(kinglist().current_dir(&folder));
    let address = server.address;
    let post = |run| {
        ask(address, "POST", routes::RUNS, Some(&token), &batch(&[run])).json::<naqbu_wire::Acks>()
    };
    let card = post(death(1, "Zorblat")).acks[0].card.unwrap();

    let mut browsers = ["/", "/tv", &card.path()].map(|path| {
        let mut browser = Browser::start();
        browser.resize(390, 844);
        browser.open(&format!("http://{address}{path}"));
        browser
    });
    browsers[0].evaluate("document.querySelector('[type=search]').value = 'half typed'");
    drop(server);
    for browser in &mut browsers {
        browser.wait_until("!document.getElementById('stale').hidden");
        assert_eq!(browser.evaluate(NAMES)[0], "Zorblat");
    }

    let again = ["serve", "--listen", &address.to_string()];
    let _server = Serving::start(kinglist().current_dir(&folder).args(again));
    post(death(2, "Anu"));
    operate(&["name", "hide", "Zorblat"]);
    let is_gone = "!document.documentElement.outerHTML.includes('Zorblat')
        && document.getElementById('stale').hidden";
    browsers.iter_mut().for_each(|browser| browser.wait_until(is_gone));
    browsers[..2].iter_mut().for_each(|browser| assert_eq!(browser.evaluate(NAMES)[0], "Anu"));
    assert_eq!(browsers[0].evaluate("document.querySelector('[type=search]').value"), "half typed");
}

#[test]
#[ignore = "needs Chromium"]
fn the_tv_fills_its_screen_and_cycles_even_inside_signage() {
    let fleet = Backend::sqlite().serve(&[]);
    let token = fleet.add_cabinet("one", &"W".repeat(40));
    fleet.post_all(&token, &crowd(20));
    fleet.post_and_show(&token, &widest());
    add_tournament(&fleet, &token, &"M".repeat(40), &[]);
    let tv = format!("http://{}/tv?seconds=1", fleet.address());

    let mut browser = Browser::start();
    browser.resize(1920, 1080);
    browser.open(&tv);
    let shown = "document.querySelector('.slide:not([hidden])')";
    let size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]";
    for board in
        ["Today's Flood", "Deepest", "Swiftest win", "Most kills", "Richest", &"M".repeat(40)]
    {
        browser.wait_until(&format!("{shown}.querySelector('h1').textContent == {}", json!(board)));
        assert_eq!(browser.evaluate(size), json!([1920, 1080]));
        let cut = format!(
            "[...{shown}.querySelectorAll('h1, .who, .figure')].filter(it => it.scrollWidth > it.clientWidth).length"
        );
        assert_eq!(browser.evaluate(&cut), 0, "{board}");
    }
    let letters =
        "parseFloat(getComputedStyle(document.querySelector('li:last-child .name')).fontSize)";
    assert!(browser.evaluate(letters).as_f64().unwrap() >= 54.0);
    assert_eq!(browser.evaluate("document.querySelector('figure').hidden"), false);

    // The frame's own requests show that it was allowed, and that its script runs.
    let requests = || {
        let metrics = fleet.get("/metrics").body;
        let count =
            metrics.lines().find_map(|line| line.split_once(r#"{route="/tv",code="200"} "#));
        count.unwrap().1.parse::<u32>().unwrap()
    };
    assert!(browser.complaints.is_empty(), "{:?}", browser.complaints);
    drop(browser);
    let (folder, before) = (TempDir::new().unwrap(), requests());
    let sign = folder.path().join("sign.html");
    std::fs::write(&sign, format!("<iframe sandbox=allow-scripts src='{tv}'></iframe>")).unwrap();
    let mut browser = Browser::start();
    browser.visit(&format!("file://{}", sign.display()));
    let has_refreshed = (0..300).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        requests() >= before + 2
    });
    assert!(has_refreshed);
}
