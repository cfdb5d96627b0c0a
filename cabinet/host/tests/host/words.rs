use naqbu_host::Config;
use naqbu_words::WordFilter;

use crate::config::as_editors_save;
use crate::config_folder::ConfigFolder;

/// The filter that these lists give, or the message with the folder left out.
fn filter(deny: impl AsRef<[u8]>, allow: impl AsRef<[u8]>) -> Result<WordFilter, String> {
    Ok(ConfigFolder::new().write("deny.txt", deny).write("allow.txt", allow).load("")?.words)
}

/// The filter that a cabinet starts with on this deny list, and what it tells the operator.
fn boot(deny: impl AsRef<[u8]>) -> (WordFilter, String) {
    let folder = ConfigFolder::new();
    let (config, report) = folder.write("deny.txt", deny).boot();
    (config.words, folder.relative(report.unwrap_or_default()))
}

#[track_caller]
fn judge(filter: &WordFilter, refused: &str, allowed: &str) {
    let let_through: Vec<_> = refused.split(", ").filter(|name| filter.allows(name)).collect();
    let kept_out: Vec<_> = allowed.split(", ").filter(|name| !filter.allows(name)).collect();
    assert!(let_through.is_empty() && kept_out.is_empty(), "{let_through:?} {kept_out:?}");
}

#[test]
fn real_names_that_hold_a_rude_word_stay_and_rude_compounds_do_not() {
    judge(
        &WordFilter::default(),
        "Shit, Shitty, Shithead, Shitwizard, Eatshit, Holyshit, Xxshitxx, Bobsh1t, Boobs, Bigboobs, \
         B00bies, Nazi, Nazis, Neonazi, Naziboy, Dickhead, Mrbigdick, Alsucksdick, Cocksucker, \
         Pornstar, Gayporn, Sexy, Sexgod, Analsex, Myanus, Rapist, Irapeyou, Wanker, Fuku, Fukoff, \
         Pissbaby, Slutty, Dildos, Nicetits, Twatface, Bigass, Assface, Cumlord, Shit99, Shiiiit, \
         Assblaster, Pornwalrus, Analprobe",
        "Mahboob, Ignazio, Yoshito, Harshit, MAHBOOB, harshit, Harshit99, Kingyoshito, Ashit, Ishit, \
         Shital, Shittu, Lakshit, Toshitaka, Mehboob, Boobalan, Nazira, Nazish, Shahnazi, Anastazia, \
         Pornthip, Supaporn, Fukumi, Fuqiang, Phukan, Karapet, Serapela, Dildora, Kikelomo, Yasemen, \
         Semenya, Stefanus, Anuska, Analia, Doganalp, Wankhede, Nwankwo, Chinkara, Clitus, Sexton, \
         Titsiana, Tiit, Jaap, Glasscock, Baldick, Vandyke, Assad, Hassan, Titus, Cumali, Diana1, \
         Ana123",
    );
}

#[test]
fn an_odd_line_works_as_its_writer_meant() {
    let plain = filter("zorblat", "").unwrap();
    for line in [
        "1. zorblat",
        "12)\tzorblat",
        "3.zorblat",
        "- zorblat",
        "• zorblat",
        "* zorblat",
        "zorblat (rude)",
        "zorblat [rude, in Akkadian]",
        "zorblat!",
        "«zorblat»，",
    ] {
        assert_eq!(boot(line), (plain.clone(), String::new()), "{line}");
    }
    let (words, report) = boot("s&m\n\"bad wolf\"\nred-cap\n屄\nдурак");
    assert_eq!(report, "");
    judge(
        &words,
        "S&M, SM, BigS&M, Badwolf, Mrbadwolf, Redcaps, 大屄, Durak, Придурак",
        "Yasmin, Osman, Smith, Wolf, Bianca, Abigail",
    );
}

#[test]
fn a_line_that_cannot_be_understood_is_reported_and_skipped() {
    let rest = filter("asag\nbête", "").unwrap();
    for (line, cause) in [
        (
            "gallu zorblat",
            "is more than one word; put commas between words, or \"quotes\" round a phrase",
        ),
        ("zorblat - rude", "is more than one word"),
        ("gallu/zorblat", "has '/', which is no part of a word"),
        ("z*rblat", "has '*', and there are no wildcards"),
        ("Insults:", "has ':'"),
        ("[insults]", "has '['"),
        ("zorblat(s)", "has '('"),
        ("!zorblat", "has '!'"),
        ("x", "is not a word of two letters or more"),
        ("\u{30ede}", "has '\u{30ede}', which has no spelling in Latin letters"),
        ("ga\u{30ede}llu", "has '\u{30ede}'"),
    ] {
        let (words, report) = boot(format!("asag\n{line}\nbête"));
        let wanted = format!("deny.txt:2: skipped `{line}`: it {cause}");
        assert!(report.starts_with(&wanted), "{report}");
        assert_eq!(words, rest, "{line}");
    }
}

#[test]
fn an_undecodable_byte_costs_only_its_own_word() {
    let (words, report) = boot(["crétin\n".as_bytes(), b"gallu # caf\xe9"].concat());
    judge(&words, "Cretin, crétin, Gallu", "Cafe");
    assert_eq!(report, "");
    let (words, report) = boot(["crétin\n".as_bytes(), b"b\xeate, gallu"].concat());
    judge(&words, "Cretin, Gallu", "Bte");
    let cause = "it has a byte that is not UTF-8; save the file as UTF-8";
    assert_eq!(report, format!("deny.txt:2: skipped `b\u{fffd}te`: {cause}."));
}

#[test]
fn disguises_do_not_help_and_innocent_names_stay() {
    judge(
        &WordFilter::default(),
        "fuck, FUCK, xxFuckxx, FFuuuccck, fvck, f.u.c.k, F U C K, fück, ｆｕｃｋ, sh1t, 5H17, $h!t, \
         b1tch, s1ut, A55, BigAss, Ass69, 69ass, Asss, H1tl3r, 1488, ScunthorpeCunt, Grape Rape",
        "Adapa, Ea455, 8008, Cassandra, Assur, Ashurbanipal, Utnapishtim, Scunthorpe, Scunth0rpe, \
         Hancock, Dickens, Essex, Therapist, Titan, Class, Cl4ss, Bass Hit Arcade, Pen Island, \
         Nigeria, Nigel, Bob, Bobby, Matsushita, Japan, Raccoon, Spice, Šamaš, Café Köln, 東京, ",
    );
}

#[test]
fn the_operators_lists_add_to_the_built_in_ones_and_overrule_them() {
    let own = filter("gallu\n=asag # a demon\n'bad wolf'\n420\ncocktail", "gallup\ndick").unwrap();
    judge(
        &own,
        "G4LLUUU, MrGallus, Asag, BigAsag, Asag99, BadWolf, bad-wolf, Ea420, Cocktail, fuck",
        "Gallup, Galu, Lasagne, Amazon, Dick, Peacock",
    );
}

#[test]
fn the_shipped_lists_add_nothing() {
    let deny = include_str!("../../../../assets/words/deny.txt");
    let allow = include_str!("../../../../assets/words/allow.txt");
    assert_eq!(filter(deny, allow), Ok(Config::default().words));
}

#[test]
fn any_editors_list_reads_the_same() {
    let list = "gallu\n=asag\nbête\n";
    let typed = [" GALLU \n\n= Asag\t\nBe\u{302}te", "\"gallu\";\"=asag\";\nbete,,"];
    for variant in as_editors_save(list).into_iter().chain(typed.map(Vec::from)) {
        assert_eq!(filter(&variant, ""), filter(list, ""), "{variant:?}");
    }
    assert_eq!(filter("“bœuf”", ""), filter("boeuf", ""));
    assert_ne!(filter(list, ""), filter("", ""));
}

#[test]
fn a_file_that_is_no_list_is_a_mistake() {
    assert_eq!(filter("", [0; 9]), Err("allow.txt: is not a text file; save it as UTF-8".into()));
    let huge = "deny.txt: is larger than the limit of 256 KiB";
    assert_eq!(filter("word\n".repeat(60_000), ""), Err(huge.into()));
}
