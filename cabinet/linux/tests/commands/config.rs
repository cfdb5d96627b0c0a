//! `check-config`.

use super::*;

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
