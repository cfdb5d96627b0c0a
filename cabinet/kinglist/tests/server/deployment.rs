//! What stands around the server: PostgreSQL's TLS and outages, the proxy, and the unit.

use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Arc;
use std::time::Duration;

use naqbu_kinglist::Embedded;
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::fleet::*;
use crate::postgres::Postgres;

fn shipped(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../systemd/kinglist").join(file)
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(output.status.success(), "{text}{}", String::from_utf8_lossy(&output.stderr));
    text
}

/// Makes `NAME.crt` and `NAME.key`, self-signed for localhost.
fn certify(openssl: &mut Command, name: &str) {
    let options = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost \
         -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE \
         -keyout {name}.key -out {name}.crt"
    );
    output(openssl.args(options.split_whitespace()));
}

#[test]
#[ignore = "needs PostgreSQL and openssl"]
fn postgres_is_reached_over_verified_tls() {
    let port = free_port();
    let mut postgres = Postgres::create(&[
        "listen_addresses=127.0.0.1",
        &format!("port={port}"),
        "ssl=on",
        "ssl_cert_file=../own.crt",
        "ssl_key_file=../own.key",
    ]);
    for name in ["own", "other"] {
        certify(&mut postgres.command("openssl".into()), name);
    }
    postgres.start();
    let trusting = |name: &str| {
        let options = format!("sslmode=verify-full&sslrootcert={}", postgres.folder().display());
        let database = format!("postgres://postgres@localhost:{port}/postgres");
        Embedded::start(&format!("{database}?{options}/{name}.crt"))
    };
    assert_eq!(ask(trusting("own").unwrap().address(), "GET", "/healthz", None, "").status, 200);
    let refusal = trusting("other").err().unwrap().to_string();
    assert!(refusal.contains("certificate"), "{refusal}");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn an_outage_of_the_database_is_reported_and_outlived() {
    let mut postgres = Postgres::create(&[]);
    postgres.start();
    let fleet = Backend { url: postgres.new_database(), copies: 1, _keep: Arc::new(()) }.serve(&[]);
    let token = fleet.add_cabinet("one", "Ur");
    stored(fleet.post(&token, &death(1, "Ea")));

    postgres.stop();
    fleet.get("/healthz").is_refusal(503, "database");
    fleet.post_text(&token, &batch(&[death(2, "Anu")])).is_refusal(503, "database");
    assert_eq!(fleet.get("/").status, 503);
    assert!(fleet.get("/metrics").body.contains("naqbu_kinglist_database_up 0"));

    postgres.start();
    // Each pooled connection may fail once before it is replaced.
    assert!((0..12).any(|_| fleet.post_text(&token, &batch(&[death(2, "Anu")])).status == 200));
    assert_eq!(fleet.names("kills"), ["Ea", "Anu"]);
}

struct Nginx(Child);

impl Drop for Nginx {
    fn drop(&mut self) {
        kill_process(Pid::from_child(&self.0), Signal::TERM).unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
#[ignore = "needs nginx, openssl and curl"]
fn the_shipped_proxy_carries_posts_and_keeps_metrics_private() {
    let (fleet, folder, port) =
        (Backend::sqlite().serve(&[]), TempDir::new().unwrap(), free_port());
    certify(Command::new("openssl").current_dir(&folder), "own");
    let site = std::fs::read_to_string(shipped("nginx.conf"))
        .unwrap()
        .replace("127.0.0.1:8750", &fleet.address().to_string())
        .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
        .replace("/etc/letsencrypt/live/kinglist.example.org/fullchain.pem", "own.crt")
        .replace("/etc/letsencrypt/live/kinglist.example.org/privkey.pem", "own.key");
    let kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let temporary = kinds.map(|kind| format!("{kind}_temp_path {kind};")).concat();
    let main = "daemon off; master_process off; pid pid; events {}";
    let config = format!("{main} http {{ access_log off; {temporary}\n{site} }}");
    std::fs::write(folder.path().join("nginx.conf"), config).unwrap();
    let mut nginx = Command::new("nginx");
    nginx.env("PATH", std::env::var("PATH").unwrap() + ":/usr/sbin");
    nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path());
    let mut nginx = Nginx(nginx.spawn().unwrap());
    while TcpStream::connect(("127.0.0.1", port)).is_err() {
        assert_eq!(nginx.0.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(20));
    }

    let curl = |path: &str, options: &[&str]| {
        let mut curl = Command::new("curl");
        curl.current_dir(&folder).args(["-sSi", "--noproxy", "*", "--cacert", "own.crt"]);
        output(curl.args(options).arg(format!("https://localhost:{port}{path}")))
    };
    let token = fleet.add_cabinet("one", "Ur");
    let posted = curl("/v1/runs", &["--oauth2-bearer", &token, "-d", &batch(&[death(1, "Nabu")])]);
    assert!(posted.contains(r#""status":"stored""#), "{posted}");
    assert!(curl("/", &[]).contains("Nabu"));
    assert!(curl("/metrics", &[]).starts_with("HTTP/1.1 404"));
}

#[test]
#[ignore = "needs systemd-analyze"]
fn the_unit_is_hardened() {
    let mut analyze = Command::new("systemd-analyze");
    // In tenths: an exposure of 1.5 out of 10.
    analyze.args(["security", "--offline=true", "--threshold=15"]);
    output(analyze.arg(shipped("naqbu-kinglist.service")));
}

#[test]
fn the_settings_file_shows_every_option_with_its_default() {
    let help = output(crate::program::kinglist().args(["serve", "--help"]));
    let settings = std::fs::read_to_string(shipped("naqbu-kinglist.default")).unwrap();
    let options: Vec<_> = help.split("[env: ").skip(1).collect();
    assert_eq!(options.len(), settings.matches("\n#NAQBU").count());
    for option in options {
        let name = option.split(['=', ']']).next().unwrap();
        let default = option.split("[default: ").nth(1).unwrap().split(']').next().unwrap();
        assert!(settings.contains(&format!("#{name}='{default}'")), "{name}={default}");
    }
}
