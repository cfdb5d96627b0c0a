//! The operator's commands, run as programs.

#[path = "support/fake_programs.rs"]
mod fake_programs;

use std::fs;
use std::io::Write;
use std::os::unix::net::UnixDatagram;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use naqbu_machine::Direction;
use naqbu_records::{
    Currency, FloodBegin, FloodCredit, FloodEnd, FloodGame, FloodRequest, House, HouseId,
    HouseUpdate, Money, Payment, Posting, Prices, Reply, Request, RunId, Score, ScoredRun, Seal,
    ServiceRequest, SettingOverride, Takings, TakingsDelta,
};
use naqbu_rules::{Class, Depth, FloodResult, Gold, Name, Numeral, Points, Replay, Turn};
use naqbu_store::{Inspection, ServerToken, Store};
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use serde_json::{Value, json};
use strum::VariantArray;
use tempfile::TempDir;

/// No framebuffer has this name, so a game started here draws on nobody's screen.
const NO_DISPLAY: &str = "[display]\ndevice = 'none'\n";

struct Cabinet(TempDir);

/// The exit status, then what was printed, and what was said on stderr.
type Outcome = (i32, String, String);

impl Cabinet {
    fn new() -> Self {
        let cabinet = Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        cabinet.configure("");
        cabinet
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn configure(&self, text: &str) {
        fs::write(self.path("naqbu.toml"), format!("{NO_DISPLAY}{text}")).unwrap();
    }

    /// Puts a program on its path, which runs these lines of shell.
    fn fake(&self, program: &str, lines: &str) {
        fake_programs::install(&self.path("bin"), program, lines);
    }

    fn store(&self, requests: impl IntoIterator<Item = Request>) {
        let mut store = Store::open(&self.path("state")).unwrap();
        for request in requests {
            assert!(!matches!(store.serve(&request), Reply::Failed(_)));
        }
    }

    fn command(&self, words: &str) -> Command {
        // Every command must make do with a small stack, and without cargo's larger ones for threads.
        let mut command = Command::new("/bin/sh");
        // It must never find this computer's own `nmcli` or `systemctl`.
        command.env("PATH", self.path("bin"));
        command.args(["-c", "ulimit -s 1024 && exec \"$@\"", "sh"]).env_remove("RUST_MIN_STACK");
        command.arg(env!("CARGO_BIN_EXE_naqbu-cabinet"));
        command.current_dir(self.0.path()).args(["--config=naqbu.toml", "--state-dir=state"]);
        command.args(words.split_whitespace());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn answering(&self, words: &str, answer: &str) -> Outcome {
        let mut child = self.command(words).spawn().unwrap();
        // It may have finished without reading.
        child.stdin.take().unwrap().write_all(answer.as_bytes()).ok();
        finish(child)
    }

    /// Gives the question that was asked.
    fn agreeing_at_a_terminal(&self, words: &str) -> String {
        let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        unlockpt(&keyboard).unwrap();
        let terminal = ioctl_tiocgptpeer(&keyboard, OpenptFlags::RDWR | OpenptFlags::NOCTTY);
        rustix::io::write(&keyboard, b"y\n").unwrap();
        finish(self.command(words).stdin(terminal.unwrap()).spawn().unwrap()).2
    }

    fn run(&self, words: &str) -> Outcome {
        self.answering(words, "")
    }

    #[track_caller]
    fn print(&self, words: &str) -> String {
        let (status, printed, said) = self.run(words);
        assert_eq!((status, &*said), (0, ""));
        printed
    }

    fn status(&self) -> Value {
        serde_json::from_str(&self.print("status --json")).unwrap()
    }

    /// The verdict and the words of each of one check's findings.
    fn doctor(&self, check: &str) -> String {
        let report: Value = serde_json::from_str(&self.run("doctor --json").1).unwrap();
        let findings = report["findings"].as_array().unwrap().iter();
        let lines = findings.filter(|found| found["check"] == check).map(|found| {
            assert_eq!(found["fix"].is_null(), found["verdict"] == "ok", "{found}");
            format!("{}: {}\n", found["verdict"].as_str().unwrap(), found["what"].as_str().unwrap())
        });
        lines.collect()
    }

    /// Runs the game, and returns with it the first line that it gives systemd.
    fn start(&self) -> (Game, String) {
        let folder = tempfile::tempdir().unwrap();
        let socket = folder.path().join("notify");
        let systemd = UnixDatagram::bind(&socket).unwrap();
        systemd.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        let game = Game(self.command("").env("NOTIFY_SOCKET", socket).spawn().unwrap());
        let mut notice = [0; 4096];
        let length = systemd.recv(&mut notice).unwrap();
        (game, String::from_utf8_lossy(&notice[..length]).into_owned())
    }
}

struct Game(Child);

impl Drop for Game {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn finish(child: Child) -> Outcome {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn assert_refused((status, printed, said): Outcome, reason: &str) {
    assert_eq!((status, &*printed, said.lines().count()), (1, "", 1), "{said}");
    assert_says(&said, reason);
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "{text}");
}

fn death(id: u128, name: &str) -> Request {
    let house = House::new(HouseId(id), Default::default());
    let score = Score {
        name: Name::new(name).unwrap(),
        numeral: Numeral(1),
        class: Class::Warrior,
        depth: Depth(3),
        level: 4,
        kills: 20,
        turns: Turn(900),
        gold: Gold(75),
        won: false,
        inherited: false,
    };
    let run = ScoredRun { id: RunId(id), house: house.id, ranked: true, score };
    let update = HouseUpdate { house, new_seal: None, takings: TakingsDelta::default() };
    Request::End(update, run, Posting::Post)
}

fn coins(coins: u32) -> Request {
    let takings = Takings { coins, paid_starts: 1, seconds_played: 150, ..Takings::default() };
    Request::Bank(TakingsDelta { takings, ..TakingsDelta::default() })
}

#[test]
fn check_config_shows_each_source_and_fails_on_a_mistake() {
    let cabinet = Cabinet::new();
    cabinet.configure("[coins]\nfree_play = false\ncoins_per_credit = 2");
    assert_says(&cabinet.print("check-config"), "coins_per_credit = 2                 # line 5");
    assert!(!cabinet.path("state").exists());
    cabinet.store([Request::Override(SettingOverride::CoinsPerCredit(3.try_into().unwrap()))]);
    let overruled = "coins_per_credit = 3                 # service menu, over line 5";
    assert!(cabinet.print("check-config").contains(overruled));

    let misspelt = "naqbu.toml:4: there is no key `freeplay`; the nearest is `free_play`";
    for (text, reason) in [
        ("[coins]\nfreeplay = false", misspelt),
        ("[sync]\nurl = 'http://kings.invalid'", "naqbu.toml:4: [sync] url: "),
        ("[controls]\nprofiles = 'absent'", "[controls] profiles: cannot read "),
    ] {
        cabinet.configure(text);
        assert_refused(cabinet.run("check-config"), reason);
        assert!(cabinet.doctor("config").starts_with("fail: "));
        assert!(cabinet.status()["problems"][0].as_str().unwrap().contains(reason));
    }
}

#[test]
fn check_config_counts_the_words_and_every_command_reports_a_skipped_one() {
    let cabinet = Cabinet::new();
    fs::write(cabinet.path("deny.txt"), "gallu, asag\n1. zorblat").unwrap();
    fs::write(cabinet.path("allow.txt"), "gallup").unwrap();
    let printed = cabinet.print("check-config");
    assert!(printed.contains("deny.txt: 3 words\n") && printed.contains("allow.txt: 1 word\n"));

    fs::write(cabinet.path("deny.txt"), "asag\ngallu zorblat").unwrap();
    let reason = "deny.txt:2: skipped `gallu zorblat`";
    let (status, printed, said) = cabinet.run("check-config");
    assert!(status == 1 && said.contains(reason), "{said}");
    assert!(printed.contains("deny.txt: 1 word\n"));
    let finding = cabinet.doctor("config");
    assert!(finding.starts_with("fail: ") && finding.contains(reason), "{finding}");
    assert!(cabinet.status()["problems"][0].as_str().unwrap().contains(reason));
}

#[test]
fn check_config_and_doctor_warn_of_a_setting_that_does_nothing() {
    let cabinet = Cabinet::new();
    for (text, advice) in [
        ("[sync]\ntoken = 'hush'", "naqbu.toml:4: `token` does nothing without `url`"),
        ("[coins]\ncoins_per_credit = 2", "naqbu.toml:4: `coins_per_credit` does nothing in free"),
    ] {
        cabinet.configure(text);
        let (status, _, said) = cabinet.run("check-config");
        assert!(status == 0 && said.contains(advice), "{said}");
        assert!(cabinet.doctor("config").contains(advice), "{advice}");
    }
    cabinet.store([Request::Override(SettingOverride::FreePlay(false))]);
    assert!(cabinet.doctor("config").starts_with("ok: "));
}

#[test]
fn an_undecodable_byte_in_a_profile_matters_only_outside_a_comment() {
    let cabinet = Cabinet::new();
    cabinet.configure("[controls]\nprofiles = 'pads'");
    fs::create_dir(cabinet.path("pads")).unwrap();
    let profile = cabinet.path("pads/mine.toml");
    fs::write(&profile, b"# caf\xe9\nname = 'Mine'\n[switches]").unwrap();
    cabinet.print("check-config");
    fs::write(&profile, b"# caf\xe9\nname = 'Caf\xe9'\n[switches]").unwrap();
    assert_refused(cabinet.run("check-config"), "mine.toml:2: this line has a byte that is not");
}

#[test]
fn status_and_audit_report_what_is_stored_and_names_stay_text() {
    let cabinet = Cabinet::new();
    let problems = &cabinet.status()["problems"];
    assert_eq!(problems.as_array().unwrap().last().unwrap(), "the game is not running");
    assert_refused(cabinet.run("audit"), "nothing is stored in state");
    let names = ["Ea", "007", "1E5", "MAR1", "True"];
    cabinet.store((1..).zip(names).map(|(id, name)| death(id, name)).chain([coins(4)]));

    let status = cabinet.status();
    let fields =
        ["running", "credits", "coins", "scores", "outbox"].map(|name| status[name].clone());
    assert_eq!(json!(fields), json!([false, 3, 4, 5, 5]));
    assert!(cabinet.print("status").contains("\ncredits                  3\n"));

    let books = cabinet.print("audit");
    assert_eq!(books.lines().nth(1), Some("lifetime,,4,0,0,1,2"));
    let scores = cabinet.print("audit scores");
    assert_eq!(scores.lines().nth(1), Some("Ea,1,Warrior,3,4,20,900,75,false,false,true"));
    let shown: Vec<_> = scores.lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(shown, ["name", "Ea", "'007", "'1E5", "'MAR1", "'True"]);
    for table in [books, scores, cabinet.print("audit houses")] {
        let mut widths = table.lines().map(|line| line.split(',').count());
        let heading = widths.next().unwrap();
        assert!(widths.all(|width| width == heading), "{table}");
    }
}

#[test]
fn status_and_audit_count_the_flood_apart() {
    let cabinet = Cabinet::new();
    let first = FloodCredit::first(RunId(9));
    let begin = |credit| {
        let (payment, takings) = (Payment::Credit, TakingsDelta::default());
        FloodRequest::Begin(FloodBegin { credit, payment, event: None, takings })
    };
    let (class, name) = (Class::Warrior, Name::new("007").unwrap());
    let result = FloodResult {
        points: Points(4200),
        depth: Depth(3),
        ticks: 950,
        kills: 20,
        class,
        won: false,
    };
    let game = FloodGame { id: first.game, name, result, event: None, ranked: true };
    let replay = Replay::new(1, class);
    let end = FloodEnd { game, continues: 0, is_named: true, posting: Posting::Keep, replay };
    let requests = [
        begin(first),
        FloodRequest::End(end),
        begin(first.next()),
        FloodRequest::Abandon(first.next()),
    ];
    cabinet.store([coins(4)].into_iter().chain(requests.map(Request::Flood)));

    let status = cabinet.status();
    let fields = [
        "credits",
        "descent_paid_starts",
        "flood_paid_starts",
        "flood_continues",
        "returned_credits",
        "flood_games",
    ];
    assert_eq!(json!(fields.map(|name| status[name].clone())), json!([2, 1, 2, 1, 1, 1]));
    assert_eq!(cabinet.print("audit books").lines().nth(1), Some("lifetime,,4,0,0,3,2"));
    assert_eq!(
        cabinet.print("audit games").lines().take(3).collect::<Vec<_>>(),
        [
            "period,from,game,free_starts,paid_starts,continues,returned_credits,minutes_played",
            "lifetime,,descent,0,1,0,0,2",
            "lifetime,,flood,0,2,1,1,0",
        ]
    );
    let flood = cabinet.print("audit flood");
    let row = flood.lines().nth(1).unwrap();
    assert!(row.starts_with("'007,") && row.ends_with(",Warrior,4200,3,20,95,false,false,true"));
}

#[test]
fn restore_checks_first_and_replaces_nothing_unless_told_to() {
    let cabinet = Cabinet::new();
    assert_refused(cabinet.run("backup one"), "nothing is stored");
    cabinet.store([death(1, "Ea")]);
    cabinet.print("backup one");
    cabinet.store([death(2, "Anu")]);
    let whole = fs::read(cabinet.path("one")).unwrap();
    fs::write(cabinet.path("cut"), &whole[..whole.len() - 1]).unwrap();

    assert_refused(cabinet.run("restore --yes cut"), "cut");
    assert_refused(cabinet.run("restore one"), "--yes");
    assert_refused(cabinet.answering("restore one", "n\n"), "nothing was restored");
    let mut waiting = cabinet.command("restore one").spawn().unwrap();
    let _never_closed = waiting.stdin.take();
    assert_refused(finish(waiting), "--yes");
    assert_eq!(cabinet.status()["scores"], 2);

    assert_eq!(cabinet.answering("restore one", "Y\n").0, 0);
    assert_eq!(cabinet.status()["scores"], 1);
    cabinet.store([death(2, "Anu")]);
    cabinet.print("restore --yes one");
    assert_eq!(cabinet.status()["scores"], 1);
    fs::remove_dir_all(cabinet.path("state")).unwrap();
    cabinet.print("restore one");
    assert_eq!(cabinet.status()["scores"], 1);
}

#[test]
fn the_question_before_a_restore_says_whose_backup_it_is_and_the_undo_is_exact() {
    let (here, there) = (Cabinet::new(), Cabinet::new());
    here.store([coins(2)]);
    there.store([coins(42)]);
    let id = |cabinet: &Cabinet| cabinet.status()["cabinet_id"].as_str().unwrap()[..6].to_owned();
    let (own_id, their_id, theirs) = (id(&here), id(&there), there.path("theirs"));
    assert!(there.print("backup theirs").contains(&format!("from cabinet {their_id}")));
    here.print("backup own");
    assert!(here.agreeing_at_a_terminal("restore own").contains("That is this cabinet"));
    let restore = format!("restore {}", theirs.display());
    assert_refused(here.answering(&restore, "n\n"), "from another cabinet");
    let asked = here.agreeing_at_a_terminal(&restore);
    assert_says(&asked, &format!("ANOTHER cabinet: this is cabinet {own_id}"));
    assert_eq!((id(&here), here.status()["coins"].clone()), (their_id, json!(44)));
    let asked = here.agreeing_at_a_terminal("restore state/naqbu.before-restore");
    assert_says(&asked, "It undoes the last restore");
    assert_eq!((id(&here), here.status()["coins"].clone()), (own_id, json!(2)));
}

#[test]
#[ignore = "needs a machine whose keyboard and console the game may take"]
fn a_cabinet_restored_on_a_new_card_starts_on_its_old_settings() {
    let (old, new) = (Cabinet::new(), Cabinet::new());
    old.configure("[coins]\nfree_play = false\n[cabinet]\nname = 'Harbour Bar'");
    fs::write(old.path("deny.txt"), "zorblat").unwrap();
    drop(old.start());
    assert!(old.print("backup all").contains("from Harbour Bar ("));
    new.print(&format!("restore {}", old.path("all").display()));
    let printed = new.print("check-config");
    assert_says(&printed, "free_play = false                    # restored backup");
    assert_says(&printed, "denied by a restored backup: 1 word");
    assert!(new.start().1.contains("coin mode"));
    assert_eq!(new.status()["cabinet_name"], "Harbour Bar");
}

#[test]
#[ignore = "needs unshare, mount and libfaketime"]
fn a_likely_date_that_nothing_vouches_for_is_not_believed_until_the_operator_confirms_it() {
    let cabinet = Cabinet::new();
    cabinet.store([coins(1)]);
    let offline = |words: &str| {
        let script = "mount -t tmpfs tmpfs /run && PATH=/none LD_PRELOAD=$FAKE_CLOCK exec \"$@\"";
        let plain = cabinet.command(words);
        let mut command = Command::new("unshare");
        command.args(["--mount", "--map-root-user", "sh", "-c", script, "sh"]);
        command.arg(plain.get_program()).args(plain.get_args()).current_dir(cabinet.0.path());
        command.env("FAKE_CLOCK", "/usr/$LIB/faketime/libfaketimeMT.so.1");
        command.envs([("FAKETIME", "@2041-06-15 12:00:00"), ("FAKETIME_DONT_FAKE_MONOTONIC", "1")]);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    assert!(offline("status --json").contains("\"clock_set\":false"));
    assert!(offline("doctor").contains("WARN  clock"));
    assert!(offline("confirm-clock").starts_with("Today is 2041-06-15."));
    assert!(offline("audit").contains("\nday,2041-06-15,"));
}

#[test]
fn a_forgotten_code_is_cleared() {
    let cabinet = Cabinet::new();
    let code = Seal::new([Direction::VARIANTS[0]; Seal::MOVES]);
    cabinet.store([Request::Service(ServiceRequest::SetCode(Some(code)))]);
    let has_code = || Inspection::open(&cabinet.path("state")).unwrap().has_code().unwrap();
    assert!(has_code());
    cabinet.print("clear-code");
    assert!(!has_code());
}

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

#[test]
fn audit_gives_money_and_collections() {
    let cabinet = Cabinet::new();
    cabinet.configure("[coins]\ncoin_value = 2\ncurrency = 'EUR'");
    let prices = Prices { coin_value: Some(Money(50)), ..Prices::default() };
    let takings = Takings { coins: 3, ..Takings::default() };
    let pounds = Request::Override(SettingOverride::Currency(Currency::new("£").unwrap()));
    let collect = Request::Service(ServiceRequest::Collect);
    cabinet.store([pounds, coins(4), Request::Bank(TakingsDelta { takings, prices }), collect]);
    let money = cabinet.print("audit money");
    assert_says(&money, "\nlifetime,,7,1.50,GBP,4\nsince reset,,0,0.00,GBP,0\n");
    let collections = cabinet.print("audit collections");
    let rows: Vec<Vec<_>> = collections.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!((rows.len(), rows[0].len(), rows[1][0]), (2, rows[1].len(), "1"));
    assert_eq!(rows[1][3..], ["7", "1.50", "GBP", "4", "0", "0", "1", "2"]);
}

/// A cabinet that had three coins when an update began, and whose tally has these marks.
fn on_trial(marks: &str) -> Cabinet {
    let cabinet = Cabinet::new();
    cabinet.store([coins_in(3)]);
    fs::create_dir(cabinet.path("copy")).unwrap();
    fs::copy(cabinet.path("state/naqbu.db"), cabinet.path("copy/naqbu.db")).unwrap();
    for folder in ["state", "copy"] {
        fs::write(cabinet.path(folder).join("trial-tally"), marks).unwrap();
    }
    cabinet
}

fn coins_in(coins: u32) -> Request {
    let takings = Takings { coins, ..Takings::default() };
    Request::Bank(TakingsDelta { takings, ..TakingsDelta::default() })
}

fn coins_booked(cabinet: &Cabinet) -> u32 {
    Inspection::open(&cabinet.path("state")).unwrap().books(None).unwrap().lifetime.coins
}

#[test]
fn a_failed_updates_state_stays_only_if_it_is_whole_and_gets_the_coin_that_it_lacks_once() {
    let cabinet = on_trial("cc");
    let check = || cabinet.run("keep-state copy");
    cabinet.store([coins_in(1)]);
    for _ in 0..2 {
        cabinet.print("keep-state copy");
        assert_eq!(coins_booked(&cabinet), 5);
    }

    let database = cabinet.path("state/naqbu.db");
    let whole = fs::read(&database).unwrap();
    let mut newer = whole.clone();
    // The last byte of SQLite's `user_version`.
    newer[63] = 100;
    fs::write(&database, newer).unwrap();
    assert_refused(check(), "is in format 100");
    fs::write(&database, &whole[..whole.len() - 1024]).unwrap();
    assert_refused(check(), "is damaged");
    cabinet.store([coins_in(9)]);
    assert_refused(check(), "damaged and repaired");
    fs::remove_dir_all(cabinet.path("state")).unwrap();
    cabinet.store([coins_in(9)]);
    assert_refused(check(), "another cabinet's");
}

#[test]
fn a_tally_is_booked_at_the_cabinets_prices_whatever_a_power_cut_added_to_it() {
    let cabinet = on_trial("ccs\0\0ccc");
    cabinet.configure("[coins]\ncoins_per_credit = 2\n");
    cabinet.store([Request::Override(SettingOverride::CoinValue(Some(Money(20))))]);
    cabinet.print("book-tally state/trial-tally");
    let store = Inspection::open(&cabinet.path("state")).unwrap();
    let (books, purse) = (store.books(None).unwrap().lifetime, store.credits().unwrap());
    assert_eq!((books.coins, books.service_credits, books.money), (8, 1, Money(100)));
    assert_eq!((purse.credits, purse.coins), (6, 1));
}

#[test]
fn a_state_with_less_than_it_had_before_the_update_does_not_stay() {
    let cabinet = on_trial("c");
    Store::open(&cabinet.path("copy")).unwrap().serve(&coins_in(1));
    assert_refused(cabinet.run("keep-state copy"), "lacks money from before");
    assert_eq!(coins_booked(&cabinet), 3);
}

#[test]
fn a_backup_from_a_trial_that_was_undone_drops_no_later_coin() {
    for marks in ["", "cccc"] {
        let cabinet = on_trial(marks);
        let takings = Takings { seconds_played: 1, ..Takings::default() };
        let play = || Request::Bank(TakingsDelta { takings, ..TakingsDelta::default() });
        cabinet.store(marks.chars().map(|_| coins_in(1)).chain([play(), play(), play()]));
        cabinet.print("backup of-trial");
        fs::remove_dir_all(cabinet.path("state")).unwrap();
        fs::rename(cabinet.path("copy"), cabinet.path("state")).unwrap();
        cabinet.print("book-tally state/trial-tally");
        cabinet.store([coins_in(10)]);
        cabinet.print("restore --yes of-trial");
        assert_eq!(coins_booked(&cabinet) as usize, 13 + marks.len());
    }
}
