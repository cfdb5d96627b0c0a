//! `restore`, and the other commands that change what is stored.

use super::*;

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
