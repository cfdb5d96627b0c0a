//! Bad tokens, bad requests, slow clients and floods.

use naqbu_wire::*;

use crate::fleet::*;

fn posting_needs_a_live_token(fleet: Fleet) {
    let (token, body) = (fleet.add_cabinet("one", "Ur"), batch(&[death(1, "Ea")]));
    let info = fleet.cabinet_info(&token);
    assert_eq!(info, CabinetInfo { name: "one".into(), venue: "Ur".parse().ok(), hidden: false });
    ask(fleet.address(), "POST", routes::RUNS, None, &body).is_refusal(401, "Bearer");
    fleet.post_text(&token[..token.len() - 1], &body).is_refusal(401, "does not know");

    fleet.operate(&["cabinet", "revoke", "one"]);
    for _ in &fleet.copies {
        fleet.post_text(&token, &body).is_refusal(401, "revoked");
    }
    assert_eq!(fleet.count_runs(), 0);
    stored(fleet.post(&fleet.operate(&["cabinet", "renew", "one"]), &death(1, "Ea")));
    fleet.post_text(&token, &body).is_refusal(401, "does not know");
}

fn malformed_requests_are_told_why(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    for body in ["", "<html>", "{}", r#"{"runs":[],"x":1}"#, &"[".repeat(50_000)] {
        fleet.post_text(&token, body).is_refusal(400, "not a batch");
    }
    let unlabelled = batch(&[death(1, "Ea")]).replace("]}", r#",{"run":"7"}]}"#);
    fleet.post_text(&token, &unlabelled).is_refusal(400, "runs[1]: run");
    assert_eq!(fleet.count_runs(), 0);
    assert_eq!(fleet.post_text(&token, &batch(&[])).json::<Acks>().acks, []);

    fleet.get("/v1/boards/tallest").is_refusal(404, "deepest, swiftest");
    fleet.get("/v1/boards/kills?limit=0").is_refusal(400, "1 to 100");
    fleet.get("/v1/boards/kills?limit=357").is_refusal(400, "1 to 100");
    fleet.get("/v1/boards/kills?selfmade=true").is_refusal(400, "self_made");
    fleet.get("/v1/boards?period=week").is_refusal(400, "month");
    fleet.get("/v1/boards?venue=%00").is_refusal(400, "venue");
    fleet.get("/v2/boards").is_refusal(404, "openapi");
    assert_eq!(fleet.get("/?utm_source=poster&venue=").status, 200);
}

fn oversize_bodies_are_refused_unread(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    let too_many = batch(&vec![death(1, "Ea"); MAX_BATCH + 1]);
    fleet.post_text(&token, &too_many).is_refusal(413, "100 runs");
    let padded = |length: usize| r#"{"runs":[]}"#.to_owned() + &" ".repeat(length - 11);
    assert_eq!(fleet.post_text(&token, &padded(MAX_REQUEST_BYTES)).status, 200);
    fleet.post_text(&token, &padded(MAX_REQUEST_BYTES + 1)).is_refusal(413, "bytes");
    fleet.post_text(&token, &padded(4 << 20)).is_refusal(413, "bytes");

    let head = post_head(&token);
    let promised = format!("{head}Content-Length: 1000000000\r\n\r\n");
    let chunked = format!("{head}Transfer-Encoding: chunked\r\n\r\n20000\r\n{}", padded(70_000));
    for request in [promised, chunked] {
        let reply = read_to_close(send_raw(fleet.address(), &request));
        assert!(reply.starts_with("HTTP/1.1 413"), "{reply}");
    }
}

fn slow_clients_are_dropped_and_delay_nobody(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    let head = post_head(&token);
    let half_a_body = format!("{head}Content-Length: 100\r\n\r\n{{");
    let [silent, in_headers, in_body] =
        ["", &head, &half_a_body].map(|text| send_raw(fleet.address(), text));
    stored(fleet.post(&token, &death(1, "Ea")));
    assert_eq!((read_to_close(silent), read_to_close(in_headers)), (String::new(), String::new()));
    assert!(read_to_close(in_body).starts_with("HTTP/1.1 408"));
}

fn a_flood_is_refused_and_spares_everyone_else(fleet: Fleet) {
    let (loud, quiet) = (fleet.add_cabinet("loud", "Ur"), fleet.add_cabinet("quiet", "Ur"));
    let copy = fleet.address();
    let flood = |method, path, token, body: &str| {
        let mut replies = (0..1000).map(|_| ask(copy, method, path, token, body)).enumerate();
        let (allowed, refusal) = replies.find(|(_, reply)| reply.status == 429).expect("a refusal");
        let wait: u64 = refusal.headers["retry-after"].to_str().unwrap().parse().unwrap();
        assert!((1..=10).contains(&wait));
        allowed
    };
    let hundred = batch(&vec![death(1, "Ea"); MAX_BATCH]);
    assert!((5..30).contains(&flood("POST", routes::RUNS, Some(&loud), &hundred)));
    assert!(flood("GET", routes::CABINET, Some("mistyped"), "") >= 60);
    assert!(flood("GET", routes::OVERVIEW, None, "") >= 60);

    assert_eq!(ask(copy, "POST", routes::RUNS, Some(&quiet), &hundred).status, 200);
    assert_eq!(ask(copy, "GET", "/healthz", None, "").status, 200);
    let proxied = "GET /v1/boards HTTP/1.0\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n";
    assert!(read_to_close(send_raw(copy, proxied)).starts_with("HTTP/1.0 200"));
}

fn metrics_count_runs_and_requests(fleet: Fleet) {
    let (token, copy) = (fleet.add_cabinet("one", "Ur"), fleet.address());
    let runs = [death(1, "Ea"), death(1, "Ea"), death(1, "Ea"), Run { level: 0, ..death(2, "Ea") }];
    ask(copy, "POST", routes::RUNS, Some(&token), &batch(&runs));
    ask(copy, "GET", "/v1/boards/kills", None, "");
    ask(copy, "GET", "/anything", None, "");
    let metrics = ask(copy, "GET", "/metrics", None, "").body;
    for line in [
        "database_up 1",
        "runs 1",
        r#"posted_runs_total{status="stored"} 1"#,
        r#"posted_runs_total{status="duplicate"} 2"#,
        r#"posted_runs_total{status="rejected"} 1"#,
        r#"requests_total{route="/v1/boards/{board}",code="200"} 1"#,
        r#"requests_total{route="other",code="404"} 1"#,
        r#"request_duration_seconds_count{route="/v1/runs"} 1"#,
        r#"request_duration_seconds_bucket{route="/v1/runs",le="+Inf"} 1"#,
    ] {
        assert!(metrics.contains(&format!("\nnaqbu_kinglist_{line}\n")), "{line} in {metrics}");
    }
    let prefix = r#"naqbu_kinglist_request_duration_seconds_bucket{route="other",le=""#;
    let bounds = metrics.lines().filter_map(|line| line.strip_prefix(prefix)?.split('"').next());
    let bounds = bounds.collect::<Vec<_>>().join(" ");
    assert_eq!(bounds, "0.001 0.002 0.005 0.01 0.02 0.05 0.2 1 5 +Inf");
}

on_both_databases!(
    posting_needs_a_live_token,
    malformed_requests_are_told_why,
    oversize_bodies_are_refused_unread,
    slow_clients_are_dropped_and_delay_nobody "--client-timeout=2",
    a_flood_is_refused_and_spares_everyone_else "--post-rate=1" "--read-rate=1",
    metrics_count_runs_and_requests,
);
