//! `status` and `audit`.

use super::*;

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
