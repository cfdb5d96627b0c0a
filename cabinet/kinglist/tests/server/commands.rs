//! The program itself: its defaults, its output, its errors and its signals.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::fleet::*;
use crate::program::{Serving, at_once, kinglist};

/// Its stdout if it succeeded, else its stderr.
fn run(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = kinglist().current_dir(folder).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn with_no_options_it_serves_a_file_that_holds_no_token() {
    let folder = TempDir::new().unwrap();
    let server = Serving::start(kinglist().current_dir(&folder));
    let printed = run(folder.path(), &["cabinet", "add", "lobby", "--venue", "Ur"]).unwrap();
    let token = printed.strip_suffix('\n').unwrap();
    assert_eq!(ask(server.address, "GET", "/v1/cabinet", Some(token), "").status, 200);
    assert!(folder.path().join("kinglist.db").exists());
    for file in folder.path().read_dir().unwrap() {
        let bytes = std::fs::read(file.unwrap().path()).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains(&token[6..]));
    }
    assert!(run(folder.path(), &["serve", "--help"]).unwrap().contains("default: 127.0.0.1:8750"));
}

#[test]
fn cabinets_added_at_once_to_a_new_file_are_all_listed() {
    let folder = TempDir::new().unwrap();
    let run = |command: &[&str]| {
        run(folder.path(), &[command, &["--database", "sqlite:a list é.db"]].concat()).unwrap()
    };
    at_once(4, |index| run(&["cabinet", "add", &index.to_string()]));
    run(&["cabinet", "add", "back room", "--venue", "Ur"]);
    run(&["cabinet", "revoke", "back room"]);
    run(&["cabinet", "hide", "back room"]);
    let list = run(&["cabinet", "list"]);
    assert_eq!(list.matches("\t-\tvalid\tshown\n").count(), 4);
    assert!(list.ends_with("back room\tUr\trevoked\thidden\n"), "{list}");
    assert!(folder.path().join("a list é.db").exists());
}

#[test]
fn a_venue_typed_in_another_case_is_the_same_venue() {
    let folder = TempDir::new().unwrap();
    run(folder.path(), &["cabinet", "add", "one", "--venue", "Café Ur"]).unwrap();
    run(folder.path(), &["cabinet", "add", "two", "--venue", "CAFÉ ur"]).unwrap();
    let list = run(folder.path(), &["cabinet", "list"]).unwrap();
    assert_eq!(list.matches("\tCafé Ur\t").count(), 2, "{list}");
}

#[test]
fn another_programs_database_is_refused_untouched() {
    let folder = TempDir::new().unwrap();
    let cabinets = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/format-1/naqbu.db");
    let file = folder.path().join("kinglist.db");
    std::fs::copy(cabinets, &file).unwrap();
    let refusal = run(folder.path(), &["cabinet", "add", "one"]).unwrap_err();
    assert!(refusal.contains("is not a King List database"), "{refusal}");
    assert!(std::fs::read(file).unwrap() == std::fs::read(cabinets).unwrap());
}

#[test]
fn bad_input_gets_one_message_that_names_the_cause() {
    let folder = TempDir::new().unwrap();
    let fails = |arguments: &[&str], cause: &str| {
        let message = run(folder.path(), arguments).unwrap_err();
        assert!(message.contains(cause), "{arguments:?}: {message}");
        assert!(!message.contains("hunter2"), "{arguments:?}: {message}");
    };
    fails(&["cabinet", "list"], "there is no database at");
    run(folder.path(), &["cabinet", "add", "one"]).unwrap();
    fails(&["cabinet", "add", "one"], "already a cabinet");
    fails(&["cabinet", "add", "a\tb"], "visible characters");
    fails(&["cabinet", "add", "two", "--venue", ""], "visible characters");
    fails(&["cabinet", "revoke", "two"], "no cabinet named");
    fails(&["name", "hide", "a-b"], "letters A to Z");
    fails(&["name", "show", "Ea"], "not hidden");
    fails(&["cabinet", "add", "two", "--venue", "\u{200b}\u{3164}"], "visible characters");
    fails(&["cabinet", "add", "\u{2800}"], "visible characters");
    fails(&["cabinet", "move", "one", "\u{feff}"], "visible characters");
    fails(&["cabinet", "move", "two", "Ur"], "no cabinet named");
    fails(&["venue", "rename", "Ur", "Uruk"], "no venue named");
    fails(&["run", "hide", "7"], "16 digits");
    fails(&["run", "hide", "0123456789abcdef"], "no run with");
    fails(&["serve", "--listen", "nowhere"], "--listen");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    fails(&["serve", "--listen", &taken.local_addr().unwrap().to_string()], "cannot listen");

    let no_server =
        format!("postgres://ea:hunter2@localhost/list?host={}", folder.path().display());
    let notes = "These are somebody's notes, and not a database.".repeat(20);
    std::fs::write(folder.path().join("notes"), &notes).unwrap();
    for (database, cause) in [
        ("mysql://ea:hunter2@localhost/list", "`sqlite:FILE` or"),
        ("sqlite::memory:", "needs a file"),
        ("sqlite:notes", "not a database"),
        ("sqlite:missing/folder.db", "unable to open"),
        (&no_server, "cannot open postgres://localhost/list"),
    ] {
        fails(&["cabinet", "add", "two", "--database", database], cause);
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("notes")).unwrap(), notes);
}

#[test]
fn sigterm_lets_a_post_under_way_finish() {
    let folder = TempDir::new().unwrap();
    let token = run(folder.path(), &["cabinet", "add", "one"]).unwrap();
    let mut server = Serving::start(kinglist().current_dir(&folder));
    let (head, body) = (post_head(token.trim()), batch(&[death(1, "Ea")]));
    let head = format!("{head}Expect: 100-continue\r\nContent-Length: {}\r\n\r\n", body.len());
    let mut stream = send_raw(server.address, &head);
    stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();

    kill_process(Pid::from_child(&server.process), Signal::TERM).unwrap();
    while TcpStream::connect(server.address).is_ok() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    stream.write_all(body.as_bytes()).unwrap();
    assert!(read_to_close(stream).contains(r#""status":"stored""#));
    assert!(server.process.wait().unwrap().success());
}
