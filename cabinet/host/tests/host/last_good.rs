use std::fs;

use naqbu_host::Config;
use naqbu_machine::Gate;
use naqbu_records::Policy;

use crate::config_folder::ConfigFolder;

const PAID: &str = "[controls]\nstick = 4\n[coins]\nfree_play = false\ncoins_per_credit = 2\n";

/// Every key's value and source, the text that they came from, and the words.
fn settings(config: &Config) -> impl PartialEq + std::fmt::Debug {
    (config.effective(&[]).to_string(), &config.texts, &config.words)
}

#[test]
fn a_mistake_leaves_the_last_good_settings_and_words_in_force() {
    let folder = ConfigFolder::new();
    let (good, trouble) = folder.write("deny.txt", "gallu").boot_on(PAID);
    assert_eq!((trouble, good.words.allows("Gallu")), (None, false));

    for _ in 0..2 {
        let (config, trouble) = folder.boot_on("[coins]\nfree_play = true\n[controls]\nstik = 8");
        assert_eq!(settings(&config), settings(&good));
        assert!(trouble.unwrap().contains("naqbu.toml:4: there is no key `stik`"));
        assert!(!folder.passes_check());
    }
}

#[test]
fn a_mistake_in_a_list_does_not_discard_a_change_to_the_config() {
    for (list, report, word) in [
        (&b"zorblat\nx"[..], "deny.txt:2: ", "Zorblat"),
        (&[0; 9], "deny.txt: is not a text file", "Gallu"),
    ] {
        let folder = ConfigFolder::new();
        folder.write("deny.txt", "gallu").boot_on("");
        folder.write("deny.txt", list);
        // The change is also the last good one from now on.
        for text in [PAID, "oops"] {
            let (config, trouble) = folder.boot_on(text);
            assert_eq!((config.policy.free_play, config.controls.gate), (false, Gate::FourWay));
            assert!(!config.words.allows(word));
            assert!(trouble.unwrap().contains(report));
        }
    }
}

#[test]
fn a_mistake_in_the_config_does_not_discard_a_change_to_a_list() {
    let folder = ConfigFolder::new();
    folder.write("deny.txt", "gallu").boot_on(PAID);
    let words = folder.write("deny.txt", "zorblat").boot_on("oops").0.words;
    assert_eq!((words.allows("Zorblat"), words.allows("Gallu")), (false, true));
    // A folder that was lost takes no words with it.
    for file in ["naqbu.toml", "deny.txt"] {
        fs::remove_file(folder.path(file)).unwrap();
    }
    assert!(!folder.boot().0.words.allows("Gallu"));
}

#[test]
fn a_file_with_nearly_the_right_name_is_reported() {
    for (stray, meant) in [
        ("Deny.txt", Some("deny.txt")),
        ("deny.txt.txt", Some("deny.txt")),
        ("deny", Some("deny.txt")),
        ("ALLOW.TXT.rtf", Some("allow.txt")),
        ("naqbu.toml.txt", Some("naqbu.toml")),
        ("deny.txt.dpkg-old", None),
        ("deny.txt~", None),
    ] {
        let folder = ConfigFolder::new();
        folder.write("deny.txt", "# none yet").write(stray, "gallu");
        let (config, trouble) = folder.boot_on(PAID);
        let stray = folder.path(stray).display().to_string();
        let report = meant.map(|meant| {
            format!("{stray}: is not read; move what it holds to {meant}, or delete it.")
        });
        assert_eq!((trouble, config.controls.gate), (report, Gate::FourWay));
    }
}

#[test]
fn only_saying_so_ends_coin_mode() {
    let folder = ConfigFolder::new();
    let (paid, _) = folder.boot_on(PAID);
    for length in 0..PAID.find("false").unwrap() + "false".len() {
        let (config, trouble) = folder.boot_on(&PAID[..length]);
        assert_eq!(settings(&config), settings(&paid), "cut at {length}");
        assert!(trouble.is_some() && !folder.passes_check(), "cut at {length}");
    }
    fs::remove_file(folder.path("naqbu.toml")).unwrap();
    let (config, trouble) = folder.boot();
    assert_eq!(settings(&config), settings(&paid));
    assert!(trouble.unwrap().contains("write `free_play = true`"));

    for text in ["[coins]\nfree_play = true", ""] {
        let (config, trouble) = folder.boot_on(text);
        assert_eq!((config.policy.free_play, trouble), (true, None));
    }
}

#[test]
fn a_broken_file_with_no_copy_gives_the_defaults_in_coin_mode() {
    for text in [
        &*format!("{PAID}[display]\npage_flop = true"),
        "[coins]\nfree_play = flase",
        "\0\0\0\0",
        "[coins]\nfree_play = true\ncoins_per_credit = 0",
        "[controls]\nstik = 4",
    ] {
        let folder = ConfigFolder::new();
        let (config, trouble) = folder.write("deny.txt", "gallu").boot_on(text);
        assert_eq!(config.policy, Policy { free_play: false, ..Policy::default() }, "{text}");
        assert_eq!((config.controls.gate, config.words.allows("Gallu")), (Gate::EightWay, false));
        assert!(trouble.unwrap().ends_with("Running on the defaults, in coin mode."));
        // The operator never chose coin mode, so it ends with the mistake.
        assert!(folder.boot_on("").0.policy.free_play);
    }
}

#[test]
fn with_the_copy_unreadable_play_is_free_only_if_the_file_says_so() {
    let folder = ConfigFolder::new();
    folder.write("state", "not a folder");
    for (text, free) in
        [("", false), ("[controls]\nstik = 4", false), ("coins.free_play = true", true)]
    {
        let (config, trouble) = folder.boot_on(text);
        assert_eq!((config.policy.free_play, trouble.is_none()), (free, free), "{text}");
    }
}

#[test]
fn a_copy_that_cannot_be_renewed_does_not_bring_free_play_back() {
    let folder = ConfigFolder::new();
    folder.boot_on("[coins]\nfree_play = true");
    fs::create_dir(folder.path("state/last-good/naqbu.new")).unwrap();
    folder.boot_on(PAID);
    assert!(!folder.boot_on(format!("{PAID}oops")).0.policy.free_play);
}

#[test]
fn an_unchanged_config_is_not_copied_again() {
    let folder = ConfigFolder::new();
    folder.boot_on(PAID);
    let copy = fs::File::open(folder.path("state/last-good/naqbu.toml")).unwrap();
    copy.set_modified(std::time::UNIX_EPOCH).unwrap();
    folder.boot();
    let copy = fs::metadata(folder.path("state/last-good/naqbu.toml")).unwrap();
    assert_eq!(copy.modified().unwrap(), std::time::UNIX_EPOCH);
}
