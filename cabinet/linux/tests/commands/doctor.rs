//! `doctor`, and what a running game says of itself.

use super::*;

#[test]
fn doctor_fails_with_a_fix_for_each_problem() {
    let cabinet = Cabinet::new();
    cabinet.store([death(1, "Ea")]);
    let (status, printed, _) = cabinet.run("doctor");
    assert_eq!(status, 1, "{printed}");
    assert_says(&printed, "FAIL  display");
    assert_says(&printed, "Fix: ");
    assert!(cabinet.doctor("storage").ends_with("ok: state is sound (houses: 0, scores: 1)\n"));
    assert!(cabinet.doctor("server").starts_with("ok: sync is off"));

    // The connection is taken and dropped, so nothing answers.
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap();
    cabinet.configure(&format!("[sync]\nurl = 'http://{address}'\ntoken = 'hush'"));
    std::thread::spawn(move || server.incoming().for_each(drop));
    assert!(cabinet.doctor("server").starts_with("fail: "));
    assert!(!cabinet.run("doctor").1.contains("hush"));

    cabinet.configure("");
    fs::write(cabinet.path("state/naqbu.db"), [7; 8192]).unwrap();
    fs::remove_file(cabinet.path("state/naqbu.db-wal")).ok();
    assert!(cabinet.doctor("storage").contains("fail: state/naqbu.db"));
    assert_eq!(cabinet.status()["scores"], Value::Null);
}

#[test]
fn doctor_says_what_the_service_menu_lacks_to_set_the_computer_up() {
    let cabinet = Cabinet::new();
    assert!(cabinet.doctor("polkit").starts_with("warn: polkit is not installed"));
    cabinet.fake("nmcli", "echo GENERAL.TYPE:wifi; echo 'GENERAL.STATE:30 (disconnected)'");
    assert!(cabinet.doctor("network").starts_with("ok: Wi-Fi has joined no network"));
}

#[test]
fn the_report_describes_the_cabinet_and_holds_no_secret() {
    let cabinet = Cabinet::new();
    cabinet.store([coins(7)]);
    // The connection is taken and dropped, so nothing answers.
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let place = server.local_addr().unwrap();
    std::thread::spawn(move || server.incoming().for_each(drop));
    let address = format!("https://{place}/");
    let joined = ServerToken { address: address.clone(), token: "hushjoin".into(), is_typed: true };
    Store::open(&cabinet.path("state")).unwrap().handle().set_membership(Some(&joined)).unwrap();
    let journal = "frames are late; hushconfig hushjoin hush0123456789abcdef0123456789abcdef \
                   wifi.psk=hushwifi https://me:hushlogin@updates.invalid/new?sig=hushquery";
    cabinet.fake("journalctl", &format!("echo '{journal}'"));

    let sync = format!("[sync]\nurl = '{address}'\nproxy = 'http://me:hushproxy@{place}'\n");
    for token in ["token = 'hushconfig'", "token = “hushconfig"] {
        cabinet.configure(&format!("{sync}{token}"));
        assert_says(&cabinet.run("doctor --report report.txt").1, "The report is in report.txt");
        let report = fs::read_to_string(cabinet.path("report.txt")).unwrap();
        assert!(!report.contains("hush"), "{report}");
        let wanted = ["Linux version", "MemTotal", "  display  ", "\"coins\": 7", "free_play = "];
        for words in wanted.into_iter().chain(["frames are late", "@updates.invalid/new?"]) {
            assert_says(&report, words);
        }
    }
    let stored_parts = |direction: usize| {
        let code = Seal::new([Direction::VARIANTS[direction]; Seal::MOVES]);
        cabinet.store([Request::Service(ServiceRequest::SetCode(Some(code)))]);
        cabinet.run("doctor --report report.txt");
        let report = fs::read_to_string(cabinet.path("report.txt")).unwrap();
        let is_live =
            |part: &&str| ["Board", "Kernel", "Storage"].iter().any(|it| part.starts_with(it));
        String::from_iter(report.split("\n== ").filter(|part| !is_live(part)))
    };
    assert_eq!(stored_parts(0), stored_parts(1), "the operator's code leaves a trace");
    assert_refused(cabinet.run("doctor --report state/naqbu.db"), "is in the way");
    assert_refused(cabinet.run("doctor --report absent/report.txt"), "cannot write absent/");
    assert_eq!(cabinet.status()["coins"], 7);
}

#[test]
#[ignore = "needs a machine whose keyboard and console the game may take"]
fn a_running_game_reports_itself_and_never_falls_to_free_play() {
    let cabinet = Cabinet::new();
    cabinet.configure("[coins]\nfree_play = false");
    cabinet.store([coins(3)]);
    let (game, line) = cabinet.start();
    let ready = "READY=1\nSTATUS=On the title screen; coin mode, 2 credits";
    assert!(line.starts_with(ready), "{line}");
    let status = cabinet.status();
    assert_eq!(json!([status["responding"], status["screen"]]), json!([true, "title"]));
    assert_eq!(json!([status["display"], status["ready"]]), json!([false, false]));
    cabinet.fake("pkcheck", &format!("[ \"$4\" = {} ]", game.0.id()));
    assert!(cabinet.doctor("polkit").starts_with("ok: "));
    cabinet.fake("pkcheck", "exit 2");
    assert!(cabinet.doctor("polkit").starts_with("warn: polkit does not allow"));
    cabinet.print("backup live");
    assert_refused(cabinet.run("restore --yes live"), "stop it first");
    assert_refused(cabinet.run("clear-code"), "stop it first");
    assert_refused(cabinet.run(""), "in use");
    drop(game);

    cabinet.configure("[coins]\nfree_play = flase");
    let line = cabinet.start().1;
    assert!(line.contains("coin mode") && line.contains("naqbu.toml:4"), "{line}");

    // Coin mode is now the service menu's choice alone, in a store that cannot be opened.
    cabinet.configure("[coins]\nfree_play = true");
    cabinet.store([Request::Override(SettingOverride::FreePlay(false))]);
    drop(cabinet.start());
    cabinet.configure("");
    fs::remove_file(cabinet.path("state/naqbu.db")).unwrap();
    fs::create_dir(cabinet.path("state/naqbu.db")).unwrap();
    assert_says(&cabinet.start().1, "coin mode");
}
