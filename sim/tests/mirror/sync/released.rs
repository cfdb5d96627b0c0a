//! A cabinet of release 0.1.0, commit a4a6ca6, against today's server: the requests that it made,
//! and the fields that it reads from the answers. `.ci/released-cabinet` runs the program itself.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::proxy::FaultProxy;
use super::site::{flood_game, online, scored_run};

const POST: &str = "POST /v1/runs HTTP/1.1\r\ncontent-length: 272\r\nuser-agent: naqbu/0.1.0\r\n\
    accept: */*\r\nhost: 127.0.0.1:41037\r\nauthorization: Bearer TOKEN\r\n\
    content-type: application/json\r\n";
const RUNS: &str = r#"{"runs":[{"run":"02efc59e469f27304d86c0978e3f8ac0","revision":1,"house":"78230bd8145e206fd22bb86cf734a252","cabinet":"f73b8c5a1e411515e1621143ffbc44e3","name":"Ninkalla","class":"warrior","depth":1,"level":1,"kills":0,"turns":56,"gold":113,"won":false,"inherited":false}]}"#;
const BOARDS: &str = "GET /v1/boards HTTP/1.1\r\nuser-agent: naqbu/0.1.0\r\naccept: */*\r\n\
    host: 127.0.0.1:41037\r\n";
const CABINET: &str = "GET /v1/cabinet HTTP/1.1\r\nuser-agent: naqbu/0.1.0\r\naccept: */*\r\n\
    host: 127.0.0.1:41037\r\nauthorization: Bearer TOKEN\r\n";

/// That release's types. A word or a field that does not fit makes it discard the whole answer.
#[expect(dead_code, reason = "a field is checked by being read from the JSON")]
mod reader {
    use super::Deserialize;

    #[derive(Deserialize)]
    pub struct Acks {
        pub acks: Vec<Ack>,
    }

    #[derive(Deserialize)]
    pub struct Ack {
        pub run: String,
        pub revision: u32,
        #[serde(flatten)]
        pub outcome: Outcome,
    }

    #[derive(Deserialize)]
    #[serde(tag = "status", rename_all = "lowercase")]
    pub enum Outcome {
        Stored { ranks: Ranks },
        Duplicate { ranks: Ranks },
        Rejected { reason: String },
    }

    #[derive(Deserialize)]
    pub struct Ranks {
        pub deepest: Option<Rank>,
        swiftest: Option<Rank>,
        kills: Option<Rank>,
        richest: Option<Rank>,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    pub struct Rank {
        pub rank: u32,
        pub this_run: bool,
    }

    #[derive(Deserialize)]
    pub struct CabinetInfo {
        pub name: String,
        venue: Option<String>,
        pub hidden: bool,
    }

    #[derive(Deserialize)]
    pub struct Overview {
        pub boards: Vec<BoardPage>,
        hidden_names: Vec<String>,
    }

    #[derive(Deserialize)]
    pub struct BoardPage {
        pub board: Board,
        pub self_made: bool,
        pub period: Period,
        pub venue: Option<String>,
        pub entries: Vec<Entry>,
    }

    #[derive(Clone, Copy, PartialEq, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Board {
        Deepest,
        Swiftest,
        Kills,
        Richest,
    }

    #[derive(Clone, Copy, PartialEq, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Period {
        All,
        Month,
    }

    #[derive(Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Class {
        Warrior,
        Asipu,
    }

    #[derive(Deserialize)]
    pub struct Entry {
        rank: u32,
        pub name: String,
        class: Class,
        depth: u32,
        level: u8,
        kills: u64,
        turns: u64,
        gold: u64,
        won: bool,
        inherited: bool,
        venue: Option<String>,
    }
}

fn ask<T: DeserializeOwned>(proxy: &FaultProxy, token: &str, head: &str, body: &str) -> T {
    serde_json::from_str(&proxy.send(&head.replace("TOKEN", token), body)).unwrap()
}

#[test]
fn it_posts_checks_its_token_and_reads_the_boards_beside_a_cabinet_of_today() {
    use reader::Board::{Deepest, Kills, Richest, Swiftest};
    use reader::{Acks, CabinetInfo, Outcome, Overview, Period, Rank};
    let (proxy, site) = online();
    site.store_runs([scored_run(1, "Ea")]);
    site.store_floods([flood_game(2, "Wet")]);
    assert_eq!(site.sync().sent, 2);
    let token = &proxy.operate(&["cabinet", "add", "old", "--venue", "Ur"]);

    let post = |body: &str| ask::<Acks>(&proxy, token, POST, body).acks.remove(0);
    let ack = post(RUNS);
    assert_eq!((&*ack.run, ack.revision), ("02efc59e469f27304d86c0978e3f8ac0", 1));
    let Outcome::Stored { ranks } = ack.outcome else { panic!("it was not stored") };
    assert_eq!(ranks.deepest, Some(Rank { rank: 2, this_run: true }));
    assert!(matches!(post(RUNS).outcome, Outcome::Duplicate { .. }));
    let impossible = RUNS.replace("02ef", "03ef").replace(r#""level":1"#, r#""level":0"#);
    assert!(matches!(post(&impossible).outcome, Outcome::Rejected { .. }));

    let CabinetInfo { name, hidden, .. } = ask(&proxy, token, CABINET, "");
    assert_eq!((&*name, hidden), ("old", false));

    let Overview { boards, .. } = ask(&proxy, token, BOARDS, "");
    for board in [Deepest, Swiftest, Kills, Richest] {
        for self_made in [false, true] {
            let wanted = (board, self_made, Period::All, &None);
            let page =
                boards.iter().find(|it| (it.board, it.self_made, it.period, &it.venue) == wanted);
            let names = Vec::from_iter(page.unwrap().entries.iter().map(|entry| &*entry.name));
            assert!(board != Deepest || names == ["Ea", "Ninkalla"], "{names:?}");
            assert!(!names.contains(&"Wet"));
        }
    }
}
