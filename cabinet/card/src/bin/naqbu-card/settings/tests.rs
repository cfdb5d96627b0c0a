use std::os::unix::fs::PermissionsExt;

use super::*;

const SHIPPED: &str = include_str!("../../../../../../systemd/card/boot/naqbu.txt");
const FILE: &str = "/boot/firmware/naqbu.txt";
const PROFILE: &str = "/etc/NetworkManager/system-connections/naqbu-card-1.nmconnection";
const FILLED: &str = r##"# Mine
[wifi]
network = "Bar"  # the "good" one
password = "it's a\"#secret"
country = "GB"
[system]
time_zone = "America/New_York"
update_url = "https://example.org/naqbu.raucb?key=secret"
[sync]
url = "https://example.org"
token = "secret-token"
#proxy = "http://me:secret@example.org"
"##;

struct Card {
    places: Places,
    _folder: tempfile::TempDir,
}

impl Card {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let card = Self { places: Places::under(folder.path()), _folder: folder };
        let zones = "R d 1916 o\nZ America/New_York -5\nZ Europe/London 0\nL Europe/London GB\n";
        card.put("/usr/share/zoneinfo/tzdata.zi", zones);
        card.put("/usr/share/zoneinfo/America/New_York", "");
        card.put("/usr/share/zoneinfo/Europe/London", "");
        card.put("/usr/share/zoneinfo/iso3166.tab", "#code\tname\nGB\tBritain (UK)\n");
        card
    }

    fn put(&self, file: &str, contents: impl AsRef<[u8]>) {
        let file = self.places.at(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, contents).unwrap();
    }

    fn get(&self, file: &str) -> String {
        fs::read_to_string(self.places.at(file)).unwrap_or_default()
    }

    /// Returns the mistake that is shown.
    fn boot(&self) -> String {
        disk::remove(&self.places.volatile("")).unwrap();
        read(&self.places).unwrap();
        self.places.status().settings_mistake.unwrap_or_default()
    }

    fn boot_with(&self, text: impl AsRef<[u8]>) -> String {
        self.put(FILE, text);
        self.boot()
    }

    fn zone(&self) -> String {
        fs::read_link(self.places.at("/etc/localtime")).unwrap_or_default().display().to_string()
    }

    fn effects(&self) -> [String; 4] {
        let country = self.get("/etc/modprobe.d/naqbu-country.conf");
        [self.get(PROFILE), country, self.zone(), update_url(&self.places).unwrap_or_default()]
    }
}

#[test]
fn the_shipped_file_sets_nothing() {
    let card = Card::new();
    assert_eq!(card.boot_with(SHIPPED), "");
    assert_eq!(card.effects(), [""; 4]);
    assert!(!card.places.kept(WITHOUT_SECRETS).exists());
}

#[test]
fn every_setting_is_applied_and_the_config_keeps_its_line_numbers() {
    let card = Card::new();
    assert_eq!(card.boot_with(FILLED), "");
    let [profile, country, zone, address] = card.effects();
    assert!(
        profile.contains("ssid=66;97;114;\n") && profile.contains("psk=it's\\sa\\\\\"#secret\n")
    );
    assert!(profile.contains("wps-method=1\n"));
    assert_eq!(country, "options cfg80211 ieee80211_regdom=GB\n");
    assert_eq!(zone, "/usr/share/zoneinfo/America/New_York");
    assert_eq!(address, "https://example.org/naqbu.raucb?key=secret");
    let config = card.get(CONFIG);
    assert_eq!(config.lines().nth(10), Some("token = \"secret-token\""));
    assert!(!config.contains("wifi") && !config.contains("time_zone"));
    for file in [card.places.at(CONFIG), card.places.at(PROFILE), card.places.kept(APPLIED)] {
        assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o007, 0);
    }
}

#[test]
fn it_reads_alike_however_it_was_saved_or_typed() {
    let clean = Card::new();
    clean.boot_with(FILLED);
    let windows = format!("\u{feff}{}", FILLED.replace('\n', "\r\n"));
    let curled = FILLED.replace("= \"", "= “").replace("\"\n", "”\n").replace('\'', "’");
    let loose = FILLED
        .replace("[wifi]", " [Wi-Fi] ")
        .replace("network = \"Bar\"", "Network=Bar")
        .replace("\"GB\"", "uk")
        .replace("time_zone = \"America/New_York\"", "time zone = 'new york'")
        .replace("\"secret-token\"", "secret-token");
    for bytes in [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into_bytes(),
        FILLED.replace('\n', "\r").replace(" = ", "\u{a0}=\t").into_bytes(),
        curled.into_bytes(),
        loose.into_bytes(),
    ] {
        let card = Card::new();
        assert_eq!(card.boot_with(bytes), "");
        assert_eq!(card.effects(), clean.effects());
        assert!(card.get(CONFIG).contains("\"secret-token\"\n"));
    }
}

#[test]
fn secrets_leave_the_partition_and_stay_in_force() {
    let card = Card::new();
    card.put("/boot/firmware/.Trashes/501/naqbu.txt", FILLED);
    card.put("/boot/firmware/naqbu.txt.bak", FILLED);
    card.boot_with(FILLED);
    let before = (card.effects(), card.get(CONFIG));
    // As after a power cut in the middle of the rewriting.
    disk::remove(&card.places.at(FILE)).unwrap();
    assert_eq!(card.boot(), "");
    wipe_secrets(&card.places).unwrap();
    let left = card.get(FILE);
    assert!(!left.contains("secret") && left.contains("url = \"https://example.org\"\r\n"));
    assert_eq!(disk::list(&card.places.boot_partition()).len(), 1);

    assert_eq!(card.boot(), "");
    assert_eq!((card.effects(), card.get(CONFIG)), before);
    assert!(!card.places.kept(WITHOUT_SECRETS).exists());
    card.boot_with(left.replace("#proxy", "proxy"));
    assert!(card.get(CONFIG).contains("\nproxy = \"http://me:secret@example.org\""));
    assert!(
        Card::new().boot_with(left).starts_with("naqbu.txt, line 4: this card has stored nothing")
    );
}

#[test]
fn a_secret_that_could_not_be_stored_is_not_wiped() {
    let card = Card::new();
    card.put("/etc/naqbu", "a file, where a folder is needed");
    assert!(card.boot_with(FILLED).starts_with("naqbu.txt could not be applied"));
    assert!(wipe_secrets(&card.places).is_err());
    assert_eq!(card.get(FILE), FILLED);
}

#[test]
fn a_mistake_names_its_line_and_undoes_nothing() {
    for (right, wrong, told) in [
        (
            "password = ",
            "pasword = ",
            "line 4: there is no such setting in this section; the nearest is `password`",
        ),
        ("#secret\"", "#secret", "line 4: "),
        ("\"it's a\\\"#secret\"", "secret", "line 4: a Wi-Fi password has 8 to 63"),
        ("\"Bar\"", "\"\"", "line 4: there is a password, but no `network`"),
        ("Bar", "Cafe\u{301}", "line 3: an accent is stored apart"),
        (
            "Bar",
            "酒吧酒吧酒吧酒吧酒吧酒",
            "line 3: a network's name has at most 32 letters, or fewer",
        ),
        ("\"GB\"", "England", "line 5: `country` must be"),
        ("country = ", "country: ", "line 5: write it as name = \"value\""),
        ("country", "network", "line 5: `network` is already set on line 3"),
        (
            "New_York",
            "New_Yrok",
            "line 7: there is no such time zone; the nearest is \"America/New_York\"",
        ),
        ("America/New_York", "../../../etc/shadow", "line 7: there is no such time zone"),
        ("https://example.org/", "example.org/", "line 8: `update_url` must begin"),
        ("# Mine", "{\\rtf1", "is rich text"),
    ] {
        let card = Card::new();
        card.boot_with(FILLED);
        let before = card.effects();
        let mistake = card.boot_with(FILLED.replace(right, wrong));
        assert!(mistake.contains(told) && !mistake.contains("secret"), "{wrong}: {mistake}");
        assert_eq!(card.effects(), before, "{wrong}");
    }
    let latin_1 = Card::new().boot_with(b"[wifi]\nnetwork = \"Caf\xe9\"\n");
    assert!(latin_1.contains("line 2: this line has a byte that is not UTF-8"));
}

#[test]
fn the_service_menus_choices_hold_until_the_line_changes() {
    let card = Card::new();
    card.boot_with(FILLED);
    let starred = card.get("/var/lib/naqbu-card/without-secrets.txt");
    disk::remove(&card.places.at(PROFILE)).unwrap();
    disk::replace_with_link(&card.places.at("/etc/localtime"), "Tokyo").unwrap();
    card.boot_with(&starred);
    assert_eq!((card.get(PROFILE), card.zone()), (String::new(), "Tokyo".into()));
    card.boot_with(FILLED.replace("America/New_York", "london"));
    assert!(card.get(PROFILE).contains("psk=") && card.zone().ends_with("Europe/London"));
    card.boot_with(SHIPPED);
    assert_eq!(card.get(PROFILE), "");
}

#[test]
fn ssh_is_offered_only_while_a_public_key_is_there() {
    let card = Card::new();
    let keys = || card.get("/run/naqbu-card/authorized_keys");
    card.put("/boot/firmware/._id.pub", [0, 5]);
    card.put("/boot/firmware/id.pub.txt", "\u{feff}ssh-ed25519 AAAA me\r\n");
    assert_eq!((card.boot(), keys()), (String::new(), "ssh-ed25519 AAAA me\n".into()));
    card.put("/boot/firmware/id.pub.txt", "-----BEGIN OPENSSH PRIVATE KEY-----");
    assert!(card.boot().starts_with("id.pub.txt holds a private key") && keys().is_empty());
}

#[test]
fn lists_and_certificates_reach_the_game_and_a_misnamed_file_is_reported() {
    let card = Card::new();
    card.put("/boot/firmware/Deny.txt.txt", "gallu\r\n");
    card.put("/boot/firmware/Ours.pem", "certificate");
    card.put("/boot/firmware/naqbu.txt.txt", FILLED);
    assert!(card.boot().starts_with("naqbu.txt.txt is not read"));
    assert_eq!(
        [card.get("/etc/naqbu/deny.txt"), card.get("/etc/naqbu/Ours.pem")],
        ["gallu\n", "certificate"]
    );
}

#[test]
fn a_secret_with_a_quote_missing_is_removed_and_its_line_is_still_a_mistake() {
    let card = Card::new();
    let text = "[wifi]\nnetwork = \"Bar\"\npassword = \"hunter22\n#token = 'hunter23\n";
    assert!(card.boot_with(text).contains("both quotes"));
    let rewrite = fs::read_to_string(card.places.kept(WITHOUT_SECRETS)).unwrap();
    assert!(!rewrite.contains("hunter"), "{rewrite}");
    assert!(card.boot_with(rewrite).contains("both quotes"));
    assert_eq!(card.get(PROFILE), "");
}

#[test]
fn the_country_is_the_time_zones_unless_the_file_names_one() {
    let card = Card::new();
    card.put(
        "/usr/share/zoneinfo/zone.tab",
        "# TZ\nGB\t+51\tEurope/London\nUS\t+40\tAmerica/New_York\tEast\n",
    );
    let country = || {
        let shown = card.places.status().wifi_country.unwrap_or_default();
        assert_eq!(card.effects()[1].trim_end().rsplit('=').next(), Some(&*shown));
        shown
    };
    card.boot_with("[system]\ntime_zone = 'New York'");
    assert_eq!(country(), "US");
    for (zone, expected) in [("GB", "GB"), ("Etc/UTC", ""), ("America/New_York", "US")] {
        let link = format!("../usr/share/zoneinfo/{zone}");
        disk::replace_with_link(&card.places.at("/etc/localtime"), &link).unwrap();
        store_country(&card.places).unwrap();
        assert_eq!(country(), expected);
    }
    card.boot_with("[wifi]\ncountry = 'GB'");
    assert_eq!(country(), "GB");
    card.boot_with(SHIPPED);
    assert_eq!(country(), "US");
}

#[test]
fn the_code_is_cleared_once_for_each_new_value() {
    let card = Card::new();
    card.put("/var/lib/naqbu/naqbu.db", "");
    let clears = |value: &str| {
        let line = format!("clear_code = \"{value}\"");
        assert_eq!(card.boot_with(SHIPPED.replace("clear_code = \"\"", &line)), "");
        fs::remove_file(card.places.at("/var/lib/naqbu/clear-code")).is_ok()
    };
    let boots = ["", "1 May", "1 May", "2 May", "", ""].map(clears);
    assert_eq!(boots, [false, true, false, true, false, false]);
}
