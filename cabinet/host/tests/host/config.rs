use std::path::Path;

use naqbu_host::{Config, ConfigFile, Keyboard};
use naqbu_machine::Gate;
use naqbu_records::{
    ChosenName, Currency, ExperienceShare, Millis, Minutes, Modes, Money, Percent, Policy,
    SettingOverride,
};
use strum::EnumCount;

use crate::config_folder::ConfigFolder;

const SHIPPED: &str = include_str!("../../../../assets/config/naqbu.toml");
const SAMPLE: &str = "# café\n[controls]\nstick = 4\nkeyboard = \"roguelike\"\n\n[timings]\nsteer_ms = 90\n[display]\npage_flip = false\n";

/// The settings that these bytes give, each with where it came from.
fn printout(bytes: impl AsRef<[u8]>, choices: &[SettingOverride]) -> Result<String, String> {
    let folder = ConfigFolder::new();
    Ok(folder.relative(folder.load(bytes)?.effective(choices)))
}

fn load(bytes: impl AsRef<[u8]>) -> Result<Config, String> {
    ConfigFolder::new().load(bytes)
}

fn settings(text: &str) -> Vec<String> {
    let printout = printout(text, &[]).unwrap();
    printout.lines().map(|line| line.split('#').next().unwrap().trim().to_owned()).collect()
}

/// Text in each encoding that is read, and with each kind of line end.
pub fn as_editors_save(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    vec![
        marked.clone().into_bytes(),
        marked.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
    ]
}

#[test]
fn keys_reach_the_machine_and_the_rest_keep_their_defaults() {
    let config = load(SAMPLE).unwrap();
    let setup = config.setup().unwrap();
    assert_eq!((setup.gate, config.controls.keyboard), (Gate::FourWay, Keyboard::Roguelike));
    assert_eq!((setup.timings.steer, setup.timings.debounce), (Millis(90), Millis(10)));
    assert!(!config.display.page_flip);
    assert_ne!(setup.id_entropy, config.setup().unwrap().id_entropy);
}

#[test]
fn the_games_on_offer_follow_the_coins_unless_they_are_listed() {
    use naqbu_records::GameMode::{Descent, Flood};
    for (text, expected) in [
        ("", &[Descent, Flood][..]),
        ("[coins]\nfree_play = false", &[Flood, Descent]),
        ("[coins]\nfree_play = false\n[game]\nmodes = ['descent', 'flood']", &[Descent, Flood]),
        ("[game]\nmodes = [\n  'Flood',\n  'descent',\n]", &[Flood, Descent]),
        ("[game]\nmodes = ['descent']", &[Descent]),
        ("[game]\nmodes = 'flood'", &[Flood]),
    ] {
        assert_eq!(load(text).unwrap().policy.modes(), expected, "{text}");
        let printed = printout(text, &[]).unwrap();
        assert_eq!(load(printed).unwrap().policy.modes(), expected, "{text}");
    }
    for (value, cause) in [
        ("[]", r#"as in ["flood", "descent"], or else "auto", not an empty list"#),
        ("['flood', 'flood']", "each once"),
        ("['flod']", r#"not "flod""#),
        ("[['flood']]", "`modes` takes a list of names"),
        ("'flood', 'descent'", r#"write the list as in ["flood", "descent"]"#),
        ("[flood, descent]", r#"write the list as in ["flood", "descent"]"#),
    ] {
        let mistake = load(format!("[game]\nmodes = {value}")).unwrap_err();
        assert!(mistake.contains(":2: ") && mistake.contains(cause), "{mistake}");
    }
}

#[test]
fn the_shipped_file_sets_nothing_and_shows_every_default() {
    assert_eq!(printout(SHIPPED, &[]), printout("", &[]));
    let is_setting = |line: &&str| !line.starts_with("# ") && !line.is_empty();
    let shown: Vec<_> =
        SHIPPED.lines().filter(is_setting).map(|line| line.trim_start_matches('#')).collect();
    let mut defaults = settings("");
    defaults.retain(|line| !line.is_empty());
    assert_eq!(shown, defaults);
}

#[test]
fn the_manual_lists_every_key() {
    let manual = include_str!("../../../../docs/configuration.md");
    for setting in settings("") {
        if let Some((key, default)) = setting.split_once(" = ") {
            assert!(manual.contains(&format!("| `{key}` | `{default}` |")), "{setting}");
        }
    }
}

#[test]
fn every_timing_key_sets_a_timing_of_its_own() {
    let mut numbered = String::new();
    for (number, line) in (1000..).zip(settings("")) {
        numbered += &match line.split_once("_ms = ") {
            Some((key, _)) => format!("{key}_ms = {number}\n"),
            None => line + "\n",
        };
    }
    let config = load(&numbered).unwrap();
    assert_eq!(settings(&numbered), numbered.lines().collect::<Vec<_>>());
    let timings = format!("{:?}", config.controls.timings);
    assert_eq!(
        timings.matches("Millis(").count(),
        numbered.matches("_ms").count() + numbered.matches("_seconds").count()
    );
}

#[test]
fn every_choice_of_the_service_menu_has_a_key_and_wins_over_it() {
    let text = "[coins]\ntiers = '3 for 2 coins'\n[hours]\nschedule = 'Sun closed'";
    let Policy { tiers, schedule, .. } = load(text).unwrap().policy;
    let choices: [_; SettingOverride::COUNT] = [
        SettingOverride::FreePlay(false),
        SettingOverride::CoinsPerCredit(3.try_into().unwrap()),
        SettingOverride::TimeLimit(Some(Minutes(15.try_into().unwrap()))),
        SettingOverride::InheritBank(false),
        SettingOverride::InheritExperience(ExperienceShare::Tenth),
        SettingOverride::AllowGods(false),
        SettingOverride::AllowPosting(false),
        SettingOverride::FixedSeed(Some(u64::MAX)),
        SettingOverride::WatchMode(true),
        SettingOverride::SideMargin(Percent(4)),
        SettingOverride::TopMargin(Percent(7)),
        SettingOverride::BurnInShift(true),
        SettingOverride::Bottomless(false),
        SettingOverride::Volume(Percent(30)),
        SettingOverride::AttractSound(false),
        SettingOverride::Rotate(naqbu_records::Rotate::By270),
        SettingOverride::Modes(Some(Modes::FloodOnly)),
        SettingOverride::CoinValue(Some(Money(50))),
        SettingOverride::Currency(Currency::new("EUR").unwrap()),
        SettingOverride::Tiers(tiers),
        SettingOverride::DayEnds(4.into()),
        SettingOverride::Schedule(schedule),
        SettingOverride::Name(ChosenName::new("Snug")),
        SettingOverride::DailyBackups(0),
    ];
    for choice in choices {
        let printout = printout("", &[choice]).unwrap();
        let chosen: Vec<_> =
            printout.lines().filter(|line| line.ends_with("# service menu")).collect();
        let [line] = chosen[..] else { panic!("{chosen:?}") };
        let setting = line.split('#').next().unwrap().trim().to_owned();
        assert!(!settings("").contains(&setting), "{setting} is the default");
        let config = load(&printout).unwrap();
        let name = config.name.as_deref().and_then(ChosenName::new);
        assert_eq!(
            Policy { name, ..config.setup().unwrap().policy },
            Policy::default().with(&[choice])
        );
    }
}

#[test]
fn the_printout_says_where_each_value_came_from_and_reads_back() {
    let text = format!("{SAMPLE}device = 'a \"b\"'\n[coins]\nfree_play = true");
    let printout = printout(&text, &[SettingOverride::FreePlay(false)]).unwrap();
    let source =
        |key| printout.lines().find(|line| line.starts_with(key)).unwrap().split("# ").last();
    assert_eq!((source("steer_ms"), source("debounce_ms")), (Some("line 7"), Some("default")));
    assert_eq!(source("free_play = false"), Some("service menu, over line 12"));
    let (config, again) = (load(text).unwrap(), load(&printout).unwrap());
    assert_eq!((again.controls, again.display), (config.controls, config.display));
}

#[test]
fn secrets_keep_their_case_and_are_never_shown() {
    let text = "[sync]\nurl = ' HTTPS://Kings.Example/Eridu '\ntoken = ' SeCret '\nproxy = 'http://me:SeCret@proxy:3128'";
    let config = load(text).unwrap();
    assert_eq!(config.sync.url.as_deref(), Some("https://kings.example/Eridu"));
    assert_eq!(config.sync.token.as_ref().unwrap().reveal(), "SeCret");
    let mistakes = ["token = SeCret", "token = 'SeCret too'", "token = 'SeCret", "url = 'SeCret'"];
    let messages = mistakes.map(|line| load(format!("[sync]\n{line}")).unwrap_err());
    let printed = [config.effective(&[]).to_string(), format!("{:?}", config.sync.token)];
    for shown in messages.iter().chain(&printed) {
        assert!(!shown.to_lowercase().contains("secret"), "{shown}");
    }
}

#[test]
fn paths_start_from_the_configs_folder() {
    let folder = ConfigFolder::new();
    let config = folder.load("[data]\nusb_folder = 'out'\n[controls]\nprofiles = '/p'").unwrap();
    assert_eq!(config.usb, Some(folder.path("out")));
    assert_eq!(config.controls.profiles, Some("/p".into()));
}

#[test]
fn any_editors_file_reads_the_same() {
    let sample = format!("{SAMPLE}[game]\ninherit_experience = 10\nfixed_seed = \"off\"");
    let typed = [
        sample.replace(" = ", "\u{a0}=\t"),
        sample.replace("\"roguelike\"", "“ RogueLike ”").replace("\"off\"", "‘Off’"),
        sample.replace("4", "\" 4\"").replace("90", "90.0").replace("10", "'10 %'"),
        sample.to_uppercase().replace('_', "-"),
    ];
    let clean = printout(&sample, &[]).unwrap();
    for variant in as_editors_save(&sample).into_iter().chain(typed.map(Vec::from)) {
        assert_eq!(printout(&variant, &[]).as_ref(), Ok(&clean), "{variant:?}");
    }
}

/// What is said of a text whose last line is wrong. The message must name that line.
fn mistake(text: &str) -> String {
    let (message, line) = (load(text).unwrap_err(), text.lines().count());
    message.strip_prefix(&format!("naqbu.toml:{line}: ")).expect(&message).to_owned()
}

fn last_key(text: &str) -> &str {
    text.lines().last().unwrap().split_once(" = ").unwrap().0
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (text, message) in [
        ("[display]\nstick = 4", "`stick` belongs under [controls]"),
        ("[controls]\r\nstick = \r\n", "`stick` has no value"),
        ("[controls]\nstick = 4\nstick = 8", "`stick` is set twice"),
        ("[coins]\nfree_play: false", "a line is `key = value`, a [section], or a comment after #"),
        ("[coins", "a section is written on its own line, as in [coins]"),
        ("[coins]\n[coins]", "[coins] is already on line 1; put its keys there"),
        ("[sync]\nurl = \"https://a", "the value of `url` must end at its closing quote"),
        ("[sync]\nca_file = \"C:\\ca\"", "write the value of `ca_file` in 'single quotes'"),
        ("[sync]\nurl = https://a", "the value of `url` needs \"quotes\""),
        ("[coins]\ntime_limit_minutes = off", "the value of `time_limit_minutes` needs \"quotes\""),
        ("stick = 4", "`stick` belongs under [controls]"),
        ("controls = 4", "write the section as [controls]"),
        ("\n[contols]", "there is no section [contols]; the nearest is [controls]"),
        (
            "[names]\ndeny_list = 'rude.txt'",
            "`deny_list` is rude.txt, which cannot be read: No such file or directory (os error 2)",
        ),
        ("[controls]\nstick = [4]", "`stick` takes a single value, not this array"),
        ("[controls]\nstick = 4\nSTICK = 8", "`stick` is already set on line 2"),
        (
            "[controls]\nanalogue_on_percent = 30",
            "`analogue_off_percent` (35) must be less than `analogue_on_percent` (30)",
        ),
    ] {
        assert_eq!(mistake(text), message);
    }
}

#[test]
fn a_wrong_value_is_told_what_it_must_be() {
    let coins = "a whole number of coins from 1 to 255";
    let minutes = "a whole number of minutes from 1 to 255, or \"off\"";
    let milliseconds = |least| format!("a whole number of milliseconds from {least} to 10000");
    for (text, wanted, found) in [
        ("[coins]\nfree_play = 'maybe'", "true or false", "\"maybe\""),
        ("[coins]\nfree_play = no", "true or false", "\"no\"; write false"),
        ("[coins]\nfree_play = 'On'", "true or false", "\"On\"; write true"),
        ("[coins]\nfree_play = 0", "true or false", "\"0\"; write false"),
        ("[coins]\nfree_play = flase # paid", "true or false", "\"flase\""),
        ("[coins]\ncoins_per_credit = 0", coins, "\"0\""),
        ("[coins]\ncoins_per_credit = two", coins, "\"two\""),
        ("[coins]\ntime_limit_minutes = 10 min", minutes, "\"10 min\""),
        ("[controls]\nstick = 6", "4 or 8", "\"6\""),
        ("[timings]\nrun_step_ms = 0", &milliseconds(1), "\"0\""),
        ("[timings]\nsteer_ms = 0.5", &milliseconds(0), "\"0.5\""),
    ] {
        assert_eq!(mistake(text), format!("`{}` must be {wanted}, not {found}", last_key(text)));
    }
}

#[test]
fn advice_on_an_unknown_name_never_leads_to_another_mistake_or_another_meaning() {
    let nearest = |key, section| format!("; the nearest is `{key}` under [{section}]");
    let in_minutes = nearest("time_limit_minutes", "coins") + ", which is in minutes";
    let opposite = nearest("hints", "players") + ", which means the opposite";
    let tiers = "; write `tiers = [\"2 credits for 1 coin\"]` under [coins]";
    for (text, advice) in [
        ("[controls]\n\nstik = 4", nearest("stick", "controls")),
        ("[timings]\nsteer = 4", nearest("steer_ms", "timings")),
        ("[game]\nposting = false", nearest("allow_posting", "game")),
        ("[coins]\nfreeplay = no", nearest("free_play", "coins")),
        ("[coins]\nfree play = false", nearest("free_play", "coins")),
        ("[coins]\ntime_limit_seconds = 90", in_minutes),
        ("[coins]\ndisable_hints = true", opposite),
        ("[coins]\ncredits_per_coin = 2", tiers.into()),
        ("[coins]\ncoin_mode = true", "; coin mode is `free_play = false` under [coins]".into()),
        ("[names]\nlanguage = 'fr'", "; [names] has `deny_list`, `allow_list`".into()),
    ] {
        assert_eq!(mistake(text), format!("there is no key `{}`{advice}", last_key(text)));
    }
    assert!(mistake("[video]").starts_with("there is no section [video]; the sections are ["));
}

#[test]
fn an_undecodable_byte_is_harmless_in_a_comment_and_a_mistake_in_a_value() {
    let voice = "[sound]\nvoice = 'é#1'".as_bytes();
    let config = load([b"# caf\xe9\n", voice, b" # \x93\xff\n"].concat()).unwrap();
    assert_eq!(config.sound.voice.name.as_deref(), Some("é#1"));
    for line in
        [&b"voice = 'caf\xe9'"[..], b"voice = '#\xe9'", b"voice = \x93en\x94", b"v\xf6ice = 1"]
    {
        let message =
            "naqbu.toml:3: this line has a byte that is not UTF-8; save the file as UTF-8";
        assert_eq!(load([b"# \xe9\n[sound]\n", line].concat()), Err(message.into()));
    }
}

#[test]
fn a_file_that_is_no_config_is_refused_whole() {
    let too_large = "naqbu.toml: is larger than the limit of 64 KiB";
    assert_eq!(load("#".repeat(65_537)), Err(too_large.into()));
    let unmarked_utf16 = SAMPLE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [vec![0; 100], unmarked_utf16] {
        assert_eq!(load(bytes), Err("naqbu.toml: is not a text file; save it as UTF-8".into()));
    }
}

#[test]
fn only_a_missing_file_means_the_defaults() {
    let folder = tempfile::tempdir().unwrap();
    let missing = folder.path().join("absent.toml");
    let usual = |file: &Path| ConfigFile::Usual(file.to_owned()).check(folder.path());
    assert_eq!(usual(&missing).unwrap().policy, Policy::default());
    let message = Config::load(&missing).unwrap_err().to_string();
    assert!(message.contains("absent.toml: cannot be read"));
    assert!(usual(folder.path()).is_err());
}
